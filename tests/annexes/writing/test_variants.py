"""`Based on`, moving a stub to its annex, and a unit's own load and start."""

import pytest

from annexes import importing
from annexes.operations import imports, merging
from annexes.problems import AnnexError, Kind, Refused
from annexes.writing import Policy
from annexes.writing.linking import STUB
from tests.annexes.maintaining import add, assert_compiled, document, edit


def listing(text):
    return imports.import_files([importing.Upload("a.txt", text.encode())], importing.Options(), Policy())


def test_a_record_starts_as_a_copy_and_takes_the_differences(fleet):
    listing(
        "Kidd\nNation: United States\nBased on: Spruance\nSpeed: 31 kts\n"
        "Weapons:\n- Tomahawk\n- Mk16\n+ F(2)1 Mk26 w/24 RIM-7M //1 Mk91 D"
    )
    kidd, spruance = document("ships/us-kidd"), document("ships/us-spruance")
    assert (kidd["variant_of"], kidd["speed_kts"], kidd["crew"]) == ("us-spruance", 31, 296)
    assert kidd["printed_damage_points"] is None
    names = [{mount["name"] for mount in ship["mounts"]} for ship in (kidd, spruance)]
    assert (names[0] - names[1], names[1] - names[0]) == ({"Mk26"}, {"Mk143 ABL", "Mk16"})


def test_an_estimated_list_that_only_loses_a_line_is_still_an_estimate(fleet):
    edit("ships/us-spruance", estimated=["mounts"])
    listing("Kidd\nNation: United States\nBased on: Spruance\nWeapons:\n- Tomahawk")
    assert "mounts" in document("ships/us-kidd")["estimated"]


def test_a_stub_stops_saying_so_once_it_has_a_figure(fleet):
    add("guns", "Pike", remarks=STUB)
    edit("guns/pike", name="Pike II")
    assert document("guns/pike")["remarks"] == STUB
    edit("guns/pike", caliber_mm=57)
    assert document("guns/pike")["remarks"] is None


def test_a_line_that_is_not_there_cannot_be_removed(fleet):
    with pytest.raises(Refused, match=r"has no .Exocet. to remove"):
        listing("Kidd\nNation: United States\nBased on: Spruance\nWeapons:\n- Exocet")


def test_variant_of_copies_nothing_and_says_so(fleet):
    outcome = listing("Kidd\nNation: United States\nVariant of: Spruance\nSpeed: 31 kts")
    assert document("ships/us-kidd")["mounts"] == []
    assert Kind.BARE_VARIANT in [notice.kind for notice in outcome.notices]


@pytest.fixture
def misplaced(fleet):
    add("guns", "Penguin", in_service_year=1972, caliber_mm=280)
    add("ships", "Storm", nation="no", mounts=["P/S(3)2 Penguin"])


def test_a_stub_moves_to_another_annex_with_its_users(misplaced, annex):
    run = annex("move", "Penguin", "D")
    assert "Caliber (280) is left behind" in run.err + run.out
    assert document("guns/penguin") is None
    assert document("missiles/penguin")["in_service_year"] == 1972
    assert document("ships/no-storm")["mounts"][0]["weapon"] == "missiles/penguin"
    assert_compiled()


def test_a_stub_merges_into_a_weapon_of_another_annex(misplaced):
    merging.merge_records("guns/penguin", "missiles/harpoon")
    assert document("ships/no-storm")["mounts"][0]["weapon"] == "missiles/harpoon"
    assert "Penguin" in document("missiles/harpoon")["aliases"]


def test_a_weapon_does_not_become_a_sensor(misplaced):
    with pytest.raises(AnnexError, match="but not to"):
        merging.move_record("guns/penguin", "radars")


def units(*lines):
    return document(add("forces", "Trial", units=list(lines)))["units"]


def test_an_aircraft_carries_a_load_of_its_own(fleet, annex, tmp_path):
    [own, listed] = units("Blue: SH-2F w/1 Mk46, 2 drop tank", "Blue: SH-2F w/2")
    assert own["weapons"] == [
        {"count": 1, "weapon": "torpedoes/mk46"},
        {"count": 2, "weapon": "air-ordnance/drop-tank"},
    ]
    assert (own["loadout"], listed["loadout"], listed["weapons"]) == (None, "2", [])
    assert_compiled()
    assert "forces/trial" in annex("delete", "air-ordnance/drop-tank").err


def test_a_start_is_typed_as_a_range_and_bearing(fleet):
    found = units(
        "Red: Osa II @ 10 nm 090 from Kinkaid, course 270, 36 kts",
        'Blue: Spruance "Kinkaid"',
        "Red: Foxtrot @ bearing 180 4000 yds from Osa II, periscope depth",
        "Blue: SH-2F @ 10 nm NW of Kinkaid, low, heading north",
    )
    assert [(unit["east_nm"], unit["north_nm"]) for unit in found] == [
        (10, 0),
        (0, 0),
        (10, -2),
        (-7.07, 7.07),
    ]
    assert (found[0]["course_deg"], found[0]["speed_kts"], found[2]["depth"]) == (270, 36, "periscope")
    assert (found[3]["altitude"], found[3]["course_deg"]) == ("low", 0)
    assert_compiled()


@pytest.mark.parametrize("suffix", ["txt", "xlsx", "json"])
def test_loads_and_starts_go_out_and_come_back(fleet, annex, tmp_path, suffix):
    before = units("Blue: SH-2F w/1 Mk46, 2 drop tank @ 1.5 W 3 S, course 5, 90 kts, very low")
    file = tmp_path / f"out.{suffix}"
    assert annex("export", file, "--force", "trial").code == 0
    run = annex("import", file)
    assert (run.code, document("forces/trial")["units"]) == (0, before)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            "Red: Osa II @ 10 nm 090 from Kincaid",
            "No other unit or airfield is called .Kincaid.. Did you mean",
        ),
        ("Red: Osa II @ 10 nm 400 from Kinkaid", "from 0 to 360"),
        ("Red: Osa II @ somewhere", "in its start"),
        ("Red: Osa II @ low", "Only an aircraft has an altitude"),
        ("Red: Osa II @ deep", "Only a submarine has a depth"),
        ("Red: Osa II w/2 Mk46", "Osa II has no launcher for Mk46"),
    ],
)
def test_a_bad_start_or_load_says_why(fleet, line, cause):
    with pytest.raises(Refused, match=cause):
        units('Blue: Spruance "Kinkaid"', line)


def test_positions_cannot_count_from_each_other(fleet):
    with pytest.raises(Refused, match="each placed relative to the other"):
        units("Blue: Spruance @ 1 nm 090 from Osa II", "Red: Osa II @ 1 nm 270 from Spruance")
