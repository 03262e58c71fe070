"""A program finds codes and numbers for all that it needs, which the calculators take as they are."""

import pytest

from examples.salvo import Referee
from tests.web.visiting import write


def test_a_weapon_says_what_it_is_and_what_its_rate_is_for(api):
    weapons = {weapon["name"]: weapon for weapon in api.read("ships/us-spruance/")["derived"]["weapons"]}
    codes = [
        (weapons[name]["weapon_class"], weapons[name]["rate_per"])
        for name in ("Mk15 Phalanx", "Harpoon", "Mk46")
    ]
    assert codes == [("gun", "mount"), ("missile", "weapon-line"), ("torpedo", None)]


@pytest.mark.parametrize(
    ("guidance", "limit", "each"),
    [
        ("Cmd", "one-missile", 1),
        ("TVM", "several-missiles", None),
        ("SARH", "one-target", None),
        ("IRH", "none", None),
    ],
)
def test_a_directors_limit_is_a_code(api, guidance, limit, each):
    write("missiles", name="Teal", guidance=guidance)
    needs = api.read("missiles/teal/")["derived"]["guidance_needs"]
    assert (needs["director_limit"], needs["missiles_per_director"]) == (limit, each)


def test_a_missile_has_a_radar_size_and_its_altitudes_an_order(api):
    write("missiles", name="Teal", min_altitude="medium", max_altitude="very-high")
    names = ("radar_size", "min_altitude_level", "max_altitude_level", "line_of_sight_row")
    assert [api.read("missiles/teal/")["derived"][name] for name in names] == [
        "small",
        2,
        4,
        "medium-altitude",
    ]
    assert api.read("missiles/harpoon/")["derived"]["radar_size"] == "very-small"


def test_an_air_launched_missile_has_a_band_too(api):
    write("air-ordnance", name="Teal", kind="missile")
    write("air-ordnance", name="Tern", kind="missile", seaskimmer=True)
    found = [api.read(f"air-ordnance/{key}/")["derived"] for key in ("teal", "tern")]
    rows = [(derived["line_of_sight_row"], derived["basis"]["line_of_sight_row"]) for derived in found]
    assert rows == [("low", "estimated"), ("very-low", "rulebook")]


def test_an_infrared_scanner_sees_no_small_target_further_than_a_large_one(api):
    write("radars", name="Owl", types=["passive-ir"], large_nm=11)
    derived = api.read("radars/owl/")["derived"]
    assert [derived[f"{size}_nm"] for size in ("large", "small", "very_small")] == [11, 11, 11]


@pytest.mark.parametrize(
    ("address", "ours", "theirs"),
    [
        ("horizon/?medium=radar&observer=small-ship&target=", "medium-altitude", "medium"),
        ("detection/?large_nm=9&observer=low&target=large-ship&types=", "surface", "passive-ir"),
        ("armor/?armor=light&damage=15&caliber_mm=127&weapon=", "shell", "gun"),
    ],
)
def test_calculators_take_the_documents_spellings(api, address, ours, theirs):
    assert api.read(f"calc/{address}{theirs}") == api.read(f"calc/{address}{ours}")


def test_the_example_resolves_a_salvo_through_to_critical_hits(api):
    class Local(Referee):
        def get(self, path, **parameters):
            return api.read(
                f"{path}/", **{name: value for name, value in parameters.items() if value is not None}
            )

    write("ships", key="ly-osa-ii", mounts=["F(1)1 Box w/1 Harpoon"])
    # Every shot at the missile misses on a 100, until it is the missile's turn to hit on a 1.
    events, rolls = [], {100: 100, 6: 6, 10: 1}
    for event in Local("", rolls.get).salvo("ly-osa-ii", "us-spruance"):
        events.append(event)
        rolls[100] = 1 if event.get("weapon") == "Mk15 Phalanx" else rolls[100]
    # Phalanx keeps its 80% against a seaskimmer, less 10% for a Very Small target (6.3.2.1).
    assert [event["hit_pct"] for event in events if event.get("weapon") == "Mk15 Phalanx"] == [70]
    assert {"event": "impact", "hits": 1, "damage": 46} in events
    expected = api.read("calc/damage-ratio/", damage=46, remaining_before=144, roll=6)["result"][
        "critical_hits"
    ]
    assert [event["event"] for event in events].count("critical-hit") == expected > 0
