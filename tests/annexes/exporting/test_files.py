"""What the exported files hold and look like."""

import csv
import io
import re

import openpyxl
import orjson
import pytest

from annexes import exporting
from annexes.operations import releasing
from annexes.problems import AnnexError, NotFound
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.viewers import OPERATOR
from tests.annexes.exporting.editing import Book
from tests.annexes.maintaining import add, assert_documents, bring_in, document, edit

pytestmark = pytest.mark.usefixtures("fleet")
SHIPS = "A Ships"
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "a; =1+1"]


def test_the_workbook_is_ready_to_edit(export):
    book = Book(export("all.xlsx"))
    assert book.book.sheetnames[:3] == ["Read me", SHIPS, "B Aircraft"]
    assert len(book.book.sheetnames) == len(COLLECTIONS) + 2
    sheet, oslo = book.book[SHIPS], book.row(SHIPS, Key="no-oslo")
    assert sheet.freeze_panes == "B2"
    assert all(cell.comment.text for cell in sheet[1])
    assert oslo["Standard displacement (long tons)"].value == 1450
    assert oslo["Damage points (computed)"].value == 57
    assert oslo["Weapons"].value == "F/A(2)2 Mk33 76mm/50 C\nP/S(3)2 Box w/3 Penguin D"
    assert (oslo["Crew"].fill.fill_type, oslo["Speed (kts)"].fill.fill_type) == ("solid", None)
    lists = {
        heading: rule.formula1
        for heading, cell in oslo.items()
        for rule in sheet.data_validations.dataValidation
        if cell.coordinate in rule.sqref
    }
    assert lists["Hydrofoil"] == '"yes,no"'
    assert lists["Category"] == '"combatant,aviation,merchant,auxiliary,submarine"'
    # Excel will not open a file with a longer list.
    assert all(len(rule.formula1) < 255 for tab in book.book for rule in tab.data_validations.dataValidation)
    assert lists["Nation"].startswith("'Nations'!$A$2:")


def test_text_never_becomes_a_formula(export):
    for number, text in enumerate(FORMULAS):
        add("abbreviations", text, key=f"term-{number}", meaning=text)
    book = Book(export("all.xlsx"))
    assert {cell.data_type for sheet in book.book for row in sheet for cell in row} == {"s", "n"}
    assert [
        book.cell("P Abbreviations", f"term-{number}", "Meaning").value for number in range(5)
    ] == FORMULAS
    text = export("abbreviations.csv").read_text(encoding="utf-8-sig")
    meanings = [row["Meaning"] for row in csv.DictReader(io.StringIO(text)) if row["Key"].startswith("term-")]
    assert meanings == ["'=1+1", "'+1+1", "'-1+1", "'@SUM(A1)", "a; =1+1"]
    assert '"a; =1+1"' in text


def test_a_listing_reads_like_the_book(export):
    text = re.sub(r"(?m)^(Revision: rev) .*", r"\1", export("all.txt").read_text(encoding="utf-8"))
    assert (
        "Oslo                                                                  FF\n"
        "Key: no-oslo                          Annex: ships\n"
        "Revision: rev\n"
        "Nation: Norway                        Category: combatant\n"
        "Standard displacement: 1450 tons      Speed: 25 kts\n"
        "Crew: 150                             Damage points: 57 (computed)\n"
        "Weapons:\n"
        "F/A(2)2 Mk33 76mm/50                                                   C\n"
    ) in text
    assert "Side: Blue\nOslo\nLynx w/ASW aboard Oslo\n" in text


def test_a_force_goes_with_all_that_it_uses_and_nothing_else(export, start_afresh):
    file, expected = export("fjord.xlsx", force="fjord"), documents.bodies()
    start_afresh()
    bring_in(file)
    unused = {"ships/no-storm", "radars/tm-1226", "missiles/terne"}
    assert_documents({reference: body for reference, body in expected.items() if reference not in unused})


def test_a_release_is_exported_as_it_was(export):
    releasing.create_release("1988")
    before = document("ships/no-oslo")
    edit("ships/no-oslo", speed_kts=30)
    add("ships", "Hauk", nation="no")
    dump = orjson.loads(export("old.json", release="1988").read_bytes())
    assert [ship["key"] for ship in dump["collections"]["ships"]] == ["no-oslo", "no-storm"]
    assert (dump["collections"]["ships"][0], dump["release"]) == (before, "1988")


def test_a_download_leaves_secret_forces_out_unless_told():
    def forces(force=None, secret=True, **reader):
        book = openpyxl.load_workbook(
            io.BytesIO(
                exporting.workbook_bytes(exporting.ExportOptions(Reader(**reader), force, secret=secret))
            ),
            read_only=True,
        )
        return [row[0] for row in book["Forces"].iter_rows(min_row=2, values_only=True)]

    releasing.create_release("1988")
    add("forces", "Ambush", units=["Red: Storm"])
    assert forces() == forces(viewer=OPERATOR, secret=False) == ["Fjord"]
    assert forces(viewer=OPERATOR) == ["Ambush", "Fjord"]
    edit("forces/fjord", published=False)
    assert forces(release="1988") == []
    for name in ("Ambush", "Ambusch"):
        with pytest.raises(NotFound) as refusal:
            forces(force=name)
        assert str(refusal.value) == f'No force is called "{name}".'


def test_a_value_that_no_cell_can_hold_is_refused_and_not_cut_short(export, tmp_path):
    edit("ships/no-oslo", hulls=[{"name": f"{number} {'x' * 40}"} for number in range(900)])
    with pytest.raises(AnnexError, match=r"Hulls of ships/no-oslo is longer than the 32,767.*\.json"):
        export("all.xlsx")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("all.pdf", "Cannot export to a .pdf"),
        ("all.csv", "holds one annex"),
        ("c.csv", "holds one annex"),
        ("missing/all.json", "Cannot write"),
    ],
)
def test_a_bad_target_is_refused(export, tmp_path, target, message):
    with pytest.raises(AnnexError, match=message):
        export(target)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_never_mixes_two_exports(export):
    ships = export("folder") / "ships.csv"
    whole = ships.read_bytes()
    with pytest.raises(AnnexError, match="Name another folder"):
        export("folder", gaps=True)
    assert ships.read_bytes() == whole
