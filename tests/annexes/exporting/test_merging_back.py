"""Copies of one export, edited apart and imported one after the other."""

import orjson
import pytest

from annexes.operations import merging, releasing
from annexes.problems import Refused
from annexes.writing import apply
from tests.annexes.exporting.editing import Book
from tests.annexes.maintaining import add, assert_compiled, bring_in, document, edit, latest

OSLO = "ships/no-oslo"
SHIPS, SPEED = "A Ships", "Speed (kts)"


@pytest.fixture
def copy(fleet, export):
    original = export("original.xlsx", force="fjord")
    return lambda: Book(original)


def test_two_people_edit_one_record_and_both_edits_stand(fleet, export, tmp_path):
    original = export("original.xlsx")
    first = Book(original).type(SHIPS, "no-oslo", SPEED, 26).type(SHIPS, "no-storm", "Sensors", None)
    second = (
        Book(original).type(SHIPS, "no-oslo", "Crew", 120).append(SHIPS, {"Name": "Hauk", "Nation": "Norway"})
    )
    second.row("Table cells", Table="damage-ratio", Row=0, Column="roll_6")["Value"].value = "1"
    first.row("Table cells", Table="damage-ratio", Row=0, Column="roll_5")["Value"].value = 0
    files = first.saved(tmp_path / "first.xlsx"), second.saved(tmp_path / "second.xlsx")
    for file in files:
        bring_in(file)
    oslo, row = document(OSLO), document("tables/damage-ratio")["rows"][0]
    assert (oslo["speed_kts"], oslo["crew"], oslo["estimated"]) == (26, 120, [])
    assert document("ships/no-storm")["sensors"] == []
    assert document("ships/no-hauk")["name"] == "Hauk"
    assert (row["roll_5"], row["roll_6"]) == (0, 1)
    assert bring_in(*files).change is None
    assert_compiled()


def test_two_copies_go_in_with_one_import(copy, tmp_path):
    first = copy().type(SHIPS, "no-oslo", SPEED, 26).saved(tmp_path / "first.xlsx")
    with pytest.raises(Refused, match="Conflict in Speed"):
        bring_in(first, copy().type(SHIPS, "no-oslo", SPEED, 27).saved(tmp_path / "second.xlsx"))
    bring_in(first, copy().type(SHIPS, "no-oslo", "Crew", 120).saved(tmp_path / "third.xlsx"))
    assert (document(OSLO)["speed_kts"], document(OSLO)["crew"]) == (26, 120)


def test_two_edits_of_one_cell_are_a_conflict_that_shows_both(copy, tmp_path):
    bring_in(copy().type(SHIPS, "no-oslo", SPEED, 26).saved(tmp_path / "first.xlsx"))
    second = copy().type(SHIPS, "no-oslo", SPEED, 27).type(SHIPS, "no-oslo", "Crew", 19)
    before = latest()
    with pytest.raises(Refused) as refusal:
        bring_in(second.saved(tmp_path / "second.xlsx"))
    [error] = refusal.value.errors
    assert (error.place.sheet, error.place.row, error.place.column) == (SHIPS, 2, SPEED)
    assert all(word in error.message for word in ("Conflict", "26", "27"))
    assert latest() == before


def test_untouched_rows_survive_renames_merges_and_deletions_since(copy, tmp_path):
    edit("guns/mk33-76mm-50", name="Bofors")
    edit(OSLO, sensors=["TM-1226"])
    edit("aircraft/no-lynx", name="Sea Lynx")
    apply(delete=["radars/drbv-22"])
    merging.merge_records("missiles/penguin", "missiles/terne")
    outcome = bring_in(copy().type(SHIPS, "no-oslo", SPEED, 26).saved(tmp_path / "late.xlsx"))
    assert [effect.reference for effect in outcome.effects if effect.action == "updated"] == [OSLO]
    oslo = document(OSLO)
    assert (oslo["speed_kts"], oslo["sensors"]) == (26, [{"count": 1, "sensor": "radars/tm-1226"}])
    assert oslo["mounts"][1]["loads"][0]["weapon"] == "missiles/terne"


def test_a_copy_that_renames_a_ship_of_a_force_goes_in_twice(copy, tmp_path):
    file = copy().type(SHIPS, "no-oslo", "Name", "Bergen").type("Forces", "fjord", "Units", "Blue: Oslo")
    bring_in(file.saved(tmp_path / "renamed.xlsx"))
    assert bring_in(tmp_path / "renamed.xlsx").change is None
    assert document("forces/fjord")["units"][0]["platform"] == OSLO


def test_a_name_that_another_record_has_taken_since_is_not_guessed(fleet, export):
    file = export("ships.csv")
    edit("radars/drbv-22", name="Old set")
    edit("radars/tm-1226", name="DRBV-22")
    with pytest.raises(Refused, match="fits several records: radars/drbv-22, radars/tm-1226"):
        bring_in(file)


def test_an_untouched_row_survives_the_merge_of_two_namesakes(fleet, export):
    add("radars", "TM-1226", key="twin")
    edit(OSLO, sensors=["twin"])
    file = export("original.xlsx", force="fjord")
    merging.merge_records("radars/twin", "radars/tm-1226")
    assert bring_in(file).change is None


def test_an_edit_to_a_record_that_was_deleted_since_is_a_conflict(copy, tmp_path):
    apply(delete=["forces/fjord", OSLO])
    with pytest.raises(Refused, match=f"{OSLO} was deleted after"):
        bring_in(copy().type(SHIPS, "no-oslo", "Crew", 19).saved(tmp_path / "late.xlsx"))


def test_a_new_use_of_a_record_that_was_deleted_since_is_a_conflict(fleet, export, tmp_path):
    add("aircraft", "Alouette", nation="no")
    edit(OSLO, mounts=["Aft Pad(1)1 Alouette"])
    book = Book(export("original.xlsx", force="fjord")).type(SHIPS, "no-oslo", "Air group", "2 Alouette")
    edit(OSLO, mounts=[])
    apply(delete=["aircraft/no-alouette"])
    with pytest.raises(Refused, match="aircraft/no-alouette was deleted or merged after"):
        bring_in(book.saved(tmp_path / "late.xlsx"))


def test_a_mount_keeps_its_id_when_a_line_is_added_above_it(copy, tmp_path):
    book = copy()
    lines = book.cell(SHIPS, "no-oslo", "Weapons").value
    bring_in(
        book.type(SHIPS, "no-oslo", "Weapons", f"F(6)1 Rack w/6 Terne\n{lines}").saved(tmp_path / "a.xlsx")
    )
    assert [mount["id"] for mount in document(OSLO)["mounts"]] == ["m3", "m1", "m2"]


def test_a_copied_row_without_its_key_is_a_new_record(copy, tmp_path):
    book = copy()
    row = {heading: cell.value for heading, cell in book.row(SHIPS, Key="no-oslo").items()}
    bring_in(book.append(SHIPS, row | {"Name": "Bergen", "Key": None}).saved(tmp_path / "a.xlsx"))
    assert document("ships/no-bergen")["standard_tons"] == 1450
    assert document(OSLO)["name"] == "Oslo"


def test_an_export_of_an_old_release_takes_nothing_back(fleet, export):
    releasing.create_release("1988")
    edit(OSLO, speed_kts=26)
    file = export("old.xlsx", release="1988", force="fjord")
    assert Book(file).cell(SHIPS, "no-oslo", SPEED).value == 25
    assert bring_in(file).change is None


def test_csv_and_json_copies_merge_back_too(fleet, export):
    table, dump = export("ships.csv"), export("all.json")
    table.write_bytes(table.read_bytes().replace(b'"1450"', b'"1500"'))
    data = orjson.loads(dump.read_bytes())
    data["collections"]["ships"][0]["speed_kts"] = 26
    dump.write_bytes(orjson.dumps(data))
    bring_in(table)
    bring_in(dump)
    assert (document(OSLO)["standard_tons"], document(OSLO)["speed_kts"]) == (1500, 26)
