import json
from importlib import import_module
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from tests.rules.records import FLOGGER, FOXTROT, OSA, SEASPRITE, SPRUANCE, SYSTEMS, fitted, mounts
from tests.rules.shapes import assert_fits


def platform(record, systems=SYSTEMS):
    return rules.Platform("aircraft" if "loadouts" in record else "ships", record, systems)


def matchup(first, second, systems=None, **arguments):
    systems = SYSTEMS | (systems or {})
    pair = {"first": platform(first, systems), "second": platform(second, systems)}
    return rules.calculate("matchup", pair | arguments).result


def rows(side, part, *fields, **where):
    chosen = [row for row in side[part] if where.items() <= row.items()]
    return [tuple(row[field] for field in ("name", *fields)) for row in chosen]


def test_spruance_against_osa_is_the_extended_example():
    found = matchup(SPRUANCE, OSA)
    kinkaid, osa = found["first"], found["second"]
    assert (kinkaid["contact_nm"], kinkaid["contact_sensor"], osa["contact_nm"]) == (22, "SPS-55", 22)
    assert rows(kinkaid, "detections", "range_nm", "detect_pct", medium="radar") == [
        ("SPS-55", 22, 80),
        ("SPQ-9A", 13, 80),
        ("SPS-40", 6, 80),
    ]
    assert rows(kinkaid, "detections", "range_nm", medium="visual") == [("Lookouts", 14)]
    assert rows(kinkaid, "detections", "range_nm", "conditional", medium="esm") == [("ESM", 24, True)]
    assert rows(kinkaid, "weapons", "range_nm", "hit_pct", "damage", "sunk")[0] == (
        "Harpoon",
        60,
        75,
        46,
        True,
    )
    assert osa["damage_points"] == 10
    assert rows(osa, "defenses", "against", "range_nm", "terminal_hit_pct") == [("AK-230", "Harpoon", 1.6, 5)]
    assert rows(kinkaid, "defenses", "hit_pct")[0] == ("RIM-7M", 40)
    # 91 points leave 53 of 144, and reach the third column.
    assert rows(osa, "weapons", "range_nm", "ratio", "max_speed_kts")[0] == ("SS-N-2B", 25, 1.7, 16)
    assert (found["missing"], found["max_range_nm"]) == ([], 60)


def test_a_gun_has_a_row_for_each_half_of_its_range():
    found = matchup(SPRUANCE, OSA | {"armor": "medium"}, second_speed_kts=10)["first"]
    # 15 points × 1/2 for a 127 mm shell; further out, 8 points × 1/3 for the class below.
    assert rows(found, "weapons", "min_range_nm", "range_nm", "hit_pct", "damage", name="Mk45") == [
        ("Mk45", 6.25, 12.5, 60, 3),
        ("Mk45", 0, 6.25, 60, 8),
    ]


def test_below_the_layer_only_sonar_works_and_at_half_range():
    found = matchup(SPRUANCE, FOXTROT | {"anechoic_coating": True}, second_position="intermediate")
    assert rows(found["first"], "detections", "range_nm", conditional=False) == [("SQS-53", 4), ("SQS-53", 3)]
    assert rows(found["first"], "weapons", "hit_pct", "damage", "max_speed_kts") == [
        ("Mk46", 50, 22, 8),
        ("ASROC", 50, 22, 8),
    ]
    assert {row["medium"] for row in found["second"]["detections"]} == {"sonar", "convergence-zone"}


@pytest.mark.parametrize(("depth", "reach"), [("shallow", 4), ("deep", 8)])
def test_a_towed_sonar_lies_below_the_layer(depth, reach):
    towed = {"sonars/sqs-53": SYSTEMS["sonars/sqs-53"] | {"kind": "towed"}}
    assert matchup(SPRUANCE, FOXTROT, towed, second_position=depth)["first"]["contact_nm"] == reach


@pytest.mark.parametrize(("depth", "reach"), [("shallow", 1), ("intermediate", 0.5), ("deep", None)])
def test_mad(depth, reach):
    assert matchup(SEASPRITE, FOXTROT, second_position=depth)["first"]["contact_nm"] == reach


@pytest.mark.parametrize(("sea_state", "expected"), [(4, [("LN-66", 11, True)]), (5, [])])
def test_radar_finds_a_raised_mast_only_in_a_low_sea(sea_state, expected):
    found = matchup(SEASPRITE, FOXTROT, sea_state=sea_state)["first"]
    assert rows(found, "detections", "range_nm", "conditional", medium="radar") == expected


@pytest.mark.parametrize(("speed", "conditional"), [(5, False), (6, True)])
def test_a_periscope_is_raised_only_at_low_speed(speed, conditional):
    found = matchup(FOXTROT, OSA, first_speed_kts=speed)["first"]
    assert rows(found, "detections", "conditional", medium="visual") == [("Periscope", conditional)]


def test_a_submarine_launches_missiles_only_above_the_layer():
    boat = FOXTROT | {"mounts": mounts("(4)1 TT w/4 harpoon", "F(1)1 mk45")}
    fired = {
        depth: {row["name"] for row in matchup(boat, OSA, first_position=depth)["first"]["weapons"]}
        for depth in ("surface", "shallow", "intermediate")
    }
    assert fired == {"surface": {"Harpoon", "Mk45"}, "shallow": {"Harpoon"}, "intermediate": set()}


def test_a_ship_against_a_fast_high_fighter():
    found = matchup(SPRUANCE, FLOGGER, second_position="high")
    assert (found["first"]["contact_nm"], found["first"]["contact_sensor"]) == (120, "SPS-40")
    assert rows(found["first"], "weapons", "hit_pct") == [("RIM-7M", 10), ("Mk45", 0)]
    assert rows(found["second"], "weapons", "range_nm", "damage", "ratio") == [("Mk82", 0, 30, 0.2)]
    assert matchup(SPRUANCE, FLOGGER, second_loadout="intercept")["second"]["weapons"] == []


def test_a_fighter_against_a_helicopter():
    found = matchup(FLOGGER, SEASPRITE, second_loadout="ASW")["first"]
    # Its radar has 30 nm against a small target, and half of that looking down.
    assert found["contact_nm"] == 15
    assert rows(found, "weapons", "range_nm", "hit_pct") == [("AA-7", 19, 40), ("Cannon", 3, 50)]
    assert rows(matchup(FLOGGER, SEASPRITE, first_position="high")["first"], "weapons") == [("Cannon",)]


def test_it_lists_what_it_lacks_instead_of_guessing():
    systems = {"missiles/harpoon": SYSTEMS["missiles/harpoon"] | {"surface_hit_pct": None, "guidance": None}}
    found = matchup(SPRUANCE, OSA | {"standard_tons": None}, systems)
    assert [(lack["reference"], lack["field"]) for lack in found["missing"]] == [
        ("ships/ly-osa-ii", "standard_tons"),
        ("missiles/harpoon", "guidance"),
    ]
    assert rows(found["first"], "weapons", "hit_pct", "damage", "sunk", "basis")[0] == (
        "Harpoon",
        None,
        46,
        None,
        "missing",
    )
    assert {row["range_nm"] for row in found["first"]["detections"] if row["medium"] == "radar"} == {None}


@pytest.mark.parametrize(
    ("second", "arguments"),
    [
        (OSA, {"second_position": "deep"}),
        (FOXTROT, {"second_position": "very-deep"}),
        (SEASPRITE, {"second_position": "high"}),
        (OSA, {"second_speed_kts": 37}),
        (FLOGGER, {"second_loadout": "nuclear"}),
    ],
)
def test_an_impossible_situation_names_its_argument(second, arguments):
    with pytest.raises(rules.RuleError, match=second["name"]) as caught:
        matchup(SPRUANCE, second, **arguments)
    assert [caught.value.argument] == list(arguments)


def test_names_are_found_through_the_catalog():
    catalog = {"Spruance": platform(SPRUANCE), "Osa II": platform(OSA)}
    answer = rules.calculate("matchup", {"first": "Spruance", "second": "Osa II"}, find_platform=catalog.get)
    assert answer.result == matchup(SPRUANCE, OSA)


ODD_SYSTEMS = {
    "radars/vampir": {"name": "Vampir", "types": ["passive-ir"]},
    "asw-weapons/asroc": {"name": "RBU", "kind": "mortar", "max_range_nm": 3, "hit_pct": 30, "damage": 9},
    "torpedoes/set-65": SYSTEMS["torpedoes/set-65"]
    | {"guidance": "SR", "slow_speed_kts": 20, "slow_range_nm": 12},
    "air-ordnance/mk82": {"name": "ARM", "kind": "missile", "guidance": "ARM", "speed_kts": 900, "damage": 9},
}
PLATFORMS = st.sampled_from(
    [
        *(SPRUANCE, OSA, FOXTROT, FLOGGER | {"irst": True}, SEASPRITE | {"flir": True}),
        OSA | {"armor": "light", "sensors": fitted("sensor", "radars/vampir")},
    ]
)


@given(PLATFORMS, PLATFORMS, st.booleans(), st.floats(0, 0.6), st.integers(0, 10**6))
def test_any_pair_with_any_gaps_gives_the_declared_result(first, second, odd, share, seed):
    random = Random(seed)

    def gapped(record):
        kept = ("name", "key", "loadouts")
        return {
            name: value if name in kept or random.random() > share else None for name, value in record.items()
        }

    systems = SYSTEMS | ODD_SYSTEMS if odd else ODD_SYSTEMS | SYSTEMS
    systems = {reference: gapped(record) for reference, record in systems.items()}
    pair = {"first": platform(gapped(first), systems), "second": platform(gapped(second), systems)}
    answer = rules.calculate("matchup", pair)
    assert_fits(answer.result, rules.CALCULATORS["matchup"].result_type)
    assert json.loads(json.dumps(answer.as_dict())) == answer.as_dict()
    unknown = [
        row
        for side in ("first", "second")
        for row in answer.result[side]["weapons"]
        if row["range_nm"] is None
    ]
    assert answer.result["missing"] or not unknown


def test_a_straight_running_torpedo_cannot_hit_below_periscope_depth():
    straight = {"torpedoes/mk46": SYSTEMS["torpedoes/mk46"] | {"guidance": "SR"}}
    shallow, periscope = (
        matchup(SPRUANCE, FOXTROT, straight, second_position=depth)["first"]
        for depth in ("shallow", "periscope")
    )
    assert "cannot hit below Periscope depth" in rows(shallow, "cannot_fire", "why", name="Mk46")[0][1]
    assert (len(rows(periscope, "weapons", name="Mk46")), rows(shallow, "weapons", name="Mk46")) == (1, [])


@pytest.mark.parametrize(("hydrofoil", "conditions"), [(True, ["in-the-water"]), (False, [])])
def test_a_torpedo_hits_a_hydrofoil_only_in_the_water(hydrofoil, conditions):
    weapons = matchup(FOXTROT, OSA | {"hydrofoil": hydrofoil})["first"]["weapons"]
    assert next(row["conditions"] for row in weapons if row["name"] == "SET-65") == conditions


def test_a_matchup_with_too_many_defenses_is_refused(monkeypatch):
    monkeypatch.setattr(import_module("rules.harpoon.matchup.calculator"), "_MOST_DEFENSES", 1)
    with pytest.raises(rules.RuleError, match="pairs of a missile and a defense"):
        matchup(SPRUANCE, OSA)
