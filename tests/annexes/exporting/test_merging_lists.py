"""A list that was edited both in the catalog and in an exported copy."""

import pytest

from annexes.problems import Refused
from tests.annexes.exporting.editing import Book
from tests.annexes.maintaining import assert_compiled, bring_in, document, edit

OSLO = "ships/no-oslo"
GUNS, BOXES = "F/A(2)2 Mk33 76mm/50 C", "P/S(3)2 Box w/3 Penguin D"
TERNE, PORT = "F(6)1 Terne D", "P(1)1 Stingray F"


@pytest.fixture
def typed(fleet, export, tmp_path):
    """Export a workbook, and return a function that types over one cell and saves a copy."""
    book = Book(export("original.xlsx"))
    return lambda *cell: book.type(*cell).saved(tmp_path / "copy.xlsx")


def mounts():
    return [(mount["id"], mount["line"]) for mount in document(OSLO)["mounts"]]


def test_a_line_that_both_added_comes_once_and_a_moved_one_keeps_its_edit(typed):
    edit(OSLO, mounts=[BOXES, GUNS, TERNE])
    bring_in(typed("A Ships", "no-oslo", "Weapons", f"F(2)1 Mk33 76mm/50\n{BOXES}\n{TERNE}"))
    assert mounts() == [("m2", BOXES), ("m1", "F(2)1 Mk33 76mm/50 C"), ("m3", TERNE)]
    assert_compiled()


@pytest.mark.parametrize(
    ("reference", "ours", "cell", "message"),
    [
        (
            OSLO,
            {"mounts": [GUNS]},
            ("A Ships", "no-oslo", "Weapons", f"{GUNS}\nP(3)1 Box w/3 Penguin D"),
            f"Weapons (the entry {BOXES}) of Oslo: the catalog has nothing,"
            " and this copy has P(3)1 Box w/3 Penguin D.",
        ),
        (
            OSLO,
            {"sensors": ["DRBV-22, 2 TM-1226"]},
            ("A Ships", "no-oslo", "Sensors", "DRBV-22, 3 TM-1226"),
            "Sensors (an added entry) of Oslo: the catalog has 2 TM-1226 J, and this copy has 3 TM-1226 J.",
        ),
        (
            "forces/fjord",
            {"units": ["Blue: Oslo", "Blue: 2 Lynx w/ASW aboard Oslo"]},
            ("Forces", "fjord", "Units", "Blue: Oslo\nBlue: 3 Lynx w/ASW aboard Oslo"),
            "Units (the entry Blue: Lynx w/ASW aboard Oslo) of Fjord: the catalog has"
            " Blue: 2 Lynx w/ASW aboard Oslo, and this copy has Blue: 3 Lynx w/ASW aboard Oslo.",
        ),
    ],
)
def test_a_conflict_spells_the_item_as_the_file_does(typed, reference, ours, cell, message):
    edit(reference, **ours)
    with pytest.raises(Refused) as refusal:
        bring_in(typed(*cell))
    [error] = refusal.value.errors
    assert error.message.startswith(f"Conflict in {message} Both were changed.")


@pytest.mark.parametrize("suffix", ["xlsx", "json"])
def test_two_clubs_that_swap_exports_end_with_the_same_mounts(fleet, export, start_afresh, suffix):
    common = export(f"common.{suffix}")
    edit(OSLO, mounts=[GUNS, BOXES, TERNE])
    first = export(f"first.{suffix}")
    start_afresh()
    bring_in(common)
    edit(OSLO, mounts=[BOXES, PORT])
    second = export(f"second.{suffix}")
    bring_in(first)
    merged = mounts()
    # Both clubs gave m3 to a new mount, so neither keeps it.
    assert [number for number, _ in merged] == ["m2", "m4", "m5"]
    assert {line for _, line in merged} == {BOXES, TERNE, PORT}
    assert bring_in(first).change is None
    start_afresh()
    bring_in(common)
    bring_in(first)
    bring_in(second)
    assert mounts() == merged
