"""kinds.xlsx, .xls and .ods are `kinds()` below, as LibreOffice saved it with its formulas calculated."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from annexes.importing import limits
from tests.annexes.importing.reader import errors, read, values

SHIPS = [["Name", "Nation", "Displacement"], ["Oslo", "Norway", 1450]]
OSLO = {"name": "Oslo", "nation": "Norway", "standard_tons": 1450}


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def kinds():
    book = workbook(
        Missiles=[
            ["Our missiles"],
            ["Name", "Nation", "Max range", "Surface hit", "Speed", "Pop-up", "Remarks"],
            ["Seal", "US", 10.5, 0.6, "=2*300", True, "Two  spaces\nand a line"],
            [66, None, datetime.date(2020, 1, 5), 55, "=1/0", False, '=""'],
        ],
        Notes=[["Painted in 1990"]],
        Old=SHIPS,
    )
    book["Missiles"].merge_cells("A1:G1")
    book["Missiles"].merge_cells("B3:B4")
    book["Missiles"]["D3"].number_format = "0%"
    book["Old"].sheet_state = "hidden"
    return book


@pytest.mark.parametrize("name", ["kinds.xlsx", "kinds.xls", "kinds.ods"])
def test_each_kind_of_cell(name):
    reading = read(Path(__file__).with_name(name).read_bytes(), name)
    assert [draft.values for draft in reading.drafts] == [
        {"name": "Seal", "nation": "US", "max_range_nm": 10.5, "surface_hit_pct": 60, "speed_kts": 600}
        | {"pop_up": True, "remarks": "Two  spaces\nand a line"},
        {"name": "66", "nation": "US", "surface_hit_pct": 55, "pop_up": False},
    ]
    date, error = map(str, reading.errors)
    assert date.startswith(
        f'{name}, sheet Missiles, row 4, column Max range: Max range "2020-01-05" is a date'
    )
    assert error.startswith(f'{name}, sheet Missiles, row 4, column Speed: Speed "#DIV/0!" is a spreadsheet')
    assert [(notice.topic, notice.place.sheet) for notice in reading.notices] == [
        ("Sheets skipped", "Notes"),
        ("Sheets skipped", "Old"),
    ]


def test_a_formula_with_no_stored_value():
    assert (
        'row 3, column Speed: Speed "=2*300" is a formula with no stored'
        in errors(saved(kinds()), "a.xlsx")[0]
    )


def test_each_sheet_has_its_own_collection():
    book = workbook(**{"Sheet1": SHIPS, "F Torpedoes": [["Name"], ["Seal"]], "Read me": SHIPS, "Empty": []})
    assert [draft.collection for draft in read(saved(book), "a.xlsx").drafts] == ["ships", "torpedoes"]


def test_a_stored_number_has_a_decimal_point_whatever_the_text_shows():
    book = workbook(Torpedoes=[["Name", "Range"], ["A", 1.25], ["B", "2,5"], ["C", 0.1 + 0.2]])
    assert [row["range_nm"] for row in values(saved(book), "a.xlsx")] == [1.25, 2.5, 0.3]


def test_a_name_merged_down_makes_one_record():
    rows = [[*SHIPS[0], "Weapons"], ["Escorts"], [*SHIPS[1], "F(1)1 A"], [None, None, None, "A(1)1 B"]]
    book = workbook(Ships=rows)
    for cells in ("A2:D2", "A3:A4", "B3:B4"):
        book["Ships"].merge_cells(cells)
    assert values(saved(book), "a.xlsx") == [OSLO | {"mounts": ["F(1)1 A", "A(1)1 B"]}]


def test_a_far_cell_counts_only_if_it_is_filled():
    book = workbook(Ships=SHIPS)
    book["Ships"]["XFD1048576"].number_format = "0.0"
    assert values(saved(book), "a.xlsx") == [OSLO]
    book["Ships"]["XFD1048576"] = "x"
    assert "limit of 10,000,000 cells" in errors(saved(book), "a.xlsx")[0]


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "when unpacked" in errors(saved(kinds()), "a.xlsx")[0]


def test_the_bytes_tell_the_kind_of_file():
    assert values(saved(workbook(Ships=SHIPS)), "a.csv") == [OSLO]
    assert values("Name\tNation\tDisplacement\nOslo\tNorway\t1450\n", "a.xls") == [OSLO]


@pytest.mark.parametrize("name", ["kinds.xlsx", "kinds.xls", "kinds.ods"])
def test_a_file_cut_short(name):
    [error] = errors(Path(__file__).with_name(name).read_bytes()[:1500], name)
    assert "damaged" in error


def test_a_workbook_with_no_table():
    reading = read(saved(workbook(One=[["Hello"]], Two=[["There"]])), "a.xlsx")
    assert reading.fatal
    assert [error.place.sheet for error in reading.errors] == ["One", "Two"]


def test_a_sheet_that_declares_an_xml_entity_is_refused():
    original = zipfile.ZipFile(io.BytesIO(saved(workbook(Torpedoes=[["Name", "Range"], ["Seal", 10]]))))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as copy:
        for name in original.namelist():
            declaration = b'<!DOCTYPE worksheet [<!ENTITY a "b">]>' if "worksheets/" in name else b""
            copy.writestr(name, original.read(name).replace(b"<worksheet", declaration + b"<worksheet", 1))
    [error] = errors(content.getvalue(), "book.xlsx")
    assert "It is damaged" in error
