"""An import changes only what its file says."""

import orjson
import pytest

from annexes import importing
from annexes.models import Name
from annexes.operations import imports
from annexes.problems import Kind, Refused
from annexes.reading import Reader
from annexes.writing import Policy, recompile
from tests.annexes.maintaining import add, bring_in, document, edit, enter_fleet, latest, thin_out

OSLO, FJORD = "ships/no-oslo", "forces/fjord"
SHORT = {
    "oslo.txt": "Oslo  FF\nNation: Norway\nSpeed: 26\n",
    "oslo.json": '[{"name": "Oslo", "nation": "no", "type": "FF", "speed_kts": 26, "standard_tons": 1450}]',
}


@pytest.fixture(autouse=True)
def _fleet(empty):
    thin_out()
    enter_fleet()


def load(name, text, **options):
    return bring_in(importing.Upload(name, text.encode()), **options)


def differing(before, reference):
    return {name for name, value in document(reference).items() if value != before[name]} - {"derived"}


@pytest.mark.parametrize("name", SHORT)
def test_a_short_record_changes_only_what_it_has(name):
    before = document(OSLO)
    load(name, SHORT[name])
    assert (differing(before, OSLO), document(OSLO)["speed_kts"]) == ({"speed_kts"}, 26)


@pytest.mark.parametrize("name", SHORT)
def test_replace_clears_the_rest(name, annex, tmp_path):
    (tmp_path / name).write_text(SHORT[name])
    assert annex("import", tmp_path / name, "--replace").code == 0
    assert [document(OSLO)[field] for field in ("speed_kts", "crew", "mounts")] == [26, None, []]


def test_a_section_replaces_that_list_alone():
    before = document(OSLO)
    load("oslo.txt", "Oslo\nNation: Norway\nSensors:\nTM-1226 J\n")
    assert differing(before, OSLO) == {"sensors"}
    assert document(OSLO)["sensors"] == [{"count": 1, "sensor": "radars/tm-1226"}]


def test_a_json_null_clears_its_field():
    load("oslo.json", '[{"key": "no-oslo", "crew": null, "mounts": []}]')
    assert [document(OSLO)[field] for field in ("speed_kts", "crew", "mounts")] == [25, None, []]


def test_a_new_estimate_leaves_the_other_marks():
    load("oslo.txt", "Oslo\nNation: Norway\nSpeed: 26\nEstimated: speed\n")
    assert document(OSLO)["estimated"] == ["speed_kts", "crew"]


def test_a_default_gives_way_to_a_stored_figure():
    file = importing.Upload("ships.csv", b"Name,Nation,Speed\nOslo,Norway,26\nStorm,Norway,36\n")
    imports.import_files([file], importing.Options(defaults={"crew": "19"}), Policy())
    assert (document(OSLO)["crew"], document("ships/no-storm")["crew"]) == (150, 19)


def test_a_forces_listing_keeps_the_sides_and_orders_that_it_leaves_out():
    sides = [{"name": "Blue", "orders": "Hold"}, {"name": "Red", "orders": "Raid"}]
    force = add("forces", "Ambush", sides=sides, units=["Blue: Oslo", "Red: Storm"])
    outcome = load("ambush.txt", "Ambush\nAnnex: forces\nSide: Red\nOslo\n")
    assert [side["orders"] for side in document(force)["sides"]] == ["Hold", "Raid"]
    assert [(unit["side"], unit["platform"]) for unit in document(force)["units"]] == [
        ("Blue", OSLO),
        ("Red", OSLO),
    ]
    assert any(notice.kind is Kind.KEPT and "Blue" in notice.text for notice in outcome.notices)


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        ([{"name": "Blue", "player": "Al"}, {"name": "Red"}], [("Al", "Hold"), (None, "Raid")]),
        ([{"name": "Red", "player": "Bo"}], [(None, "Hold"), ("Bo", "Raid")]),
        ([{"name": "Blue", "orders": None}, {"name": "Orange"}], [(None, None), (None, "Raid")]),
    ],
)
def test_a_json_side_keeps_the_members_that_it_omits(sides, expected):
    stored = [{"name": "Blue", "orders": "Hold"}, {"name": "Red", "orders": "Raid"}]
    force = add("forces", "Ambush", sides=stored, units=["Blue: Oslo", "Red: Storm"])
    load("forces.json", orjson.dumps([{"key": "ambush", "sides": sides}]).decode())
    assert [(side["player"], side["orders"]) for side in document(force)["sides"]] == expected


def test_a_short_listing_with_an_aircrafts_name_makes_no_ship():
    listing = "Lynx\nNation: Norway\nIn service: 1981\n"
    with pytest.raises(Refused, match="Annex: aircraft if it is, or Annex: ships if it is new"):
        load("new.txt", listing)
    load("new.txt", f"{listing}Annex: aircraft\n")
    assert document("aircraft/no-lynx")["in_service_year"] == 1981


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("forces.csv", "Name,Units\nFjord,Red: Storm\n"),
        ("fjord.txt", "Fjord\nAnnex: forces\nSide: Red\nStorm\n"),
        ("forces.json", orjson.dumps([{"name": "Fjord", "units": ["Red: Storm"]}]).decode()),
    ],
)
def test_a_name_alone_does_not_change_a_published_force(name, text, replace):
    before = latest()
    with pytest.raises(Refused, match=r"Fjord is a published force.*give its key, fjord"):
        load(name, text, replace=replace)
    assert latest() == before


@pytest.mark.parametrize("replace", [False, True])
def test_a_listing_with_its_key_changes_it_and_leaves_it_published(replace):
    load("fjord.txt", "Fjord\nAnnex: forces\nKey: fjord\nSide: Red\nStorm\n", replace=replace)
    force = document(FJORD)
    assert (force["published"], force["units"][-1]["platform"]) == (True, "ships/no-storm")


def test_a_plus_sign_makes_another_name():
    plain = add("aircraft", "F-14A Tomcat", nation="us", remarks="TF30")
    load("aircraft.csv", "Name,Nation,Remarks\nF-14A+ Tomcat,us,F110\n")
    assert document(plain)["remarks"] == "TF30"
    assert document("aircraft/us-f-14a-plus-tomcat")["remarks"] == "F110"
    assert [Reader().find(name) for name in ("F-14A Tomcat", "f14a+ tomcat", "F-14A Plus Tomcat")] == [
        plain,
        *["aircraft/us-f-14a-plus-tomcat"] * 2,
    ]


def test_an_upgrade_finds_a_stored_name_with_a_plus_sign():
    edit("aircraft/no-lynx", name="Lynx+")
    Name.objects.filter(text="Lynx+").update(folded="lynx")
    recompile(message="Upgrade")
    assert Reader().find("Lynx+") == "aircraft/no-lynx"
