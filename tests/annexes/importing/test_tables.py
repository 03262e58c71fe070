import pytest

from annexes import importing
from annexes.drafts import Origin
from annexes.importing import limits
from tests.annexes.importing.reader import errors, read, values

PLAIN = "Name,Nation,Displacement,Speed\nOslo,Norway,1450,25.5\nKöln,Germany,2100,30\n"
SHIPS = [
    {"name": "Oslo", "nation": "Norway", "standard_tons": 1450, "speed_kts": 25.5},
    {"name": "Köln", "nation": "Germany", "standard_tons": 2100, "speed_kts": 30},
]
HEADER, OSLO, KOLN = PLAIN.splitlines()
LAYOUTS = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";").replace("25.5", "25,5").replace("1450", "1.450"),
    "declared separator": "sep=;\n" + PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "spaces after commas": PLAIN.replace(",", ", "),
    "carriage returns": PLAIN.replace("\n", "\r"),
    "title": f"Fleet list: North Sea\n\n{PLAIN}",
    "empty rows and columns": f",,,,\n,{HEADER}\n,{OSLO}\n,,,,\n,{KOLN}\n",
    "header again": f"{HEADER}\n{OSLO}\n{HEADER}\n{KOLN}\n",
    "header again, in capitals": f"{HEADER}\n{OSLO}\n{HEADER.upper()}\n{KOLN}\n",
    "total and note": f"{PLAIN}Total,,3550,\n\nSource: our club\n",
    "row of units": f"{HEADER}\n-,-,(tons),(kts)\n{OSLO}\n{KOLN}\n",
    "units said twice": f"{HEADER} (kts)\n,,-,kts\n{OSLO}\n{KOLN}\n",
    "on its side": "Ship,Oslo,Köln\nNation,Norway,Germany\nDisplacement,1450,2100\nSpeed,25.5,30\n",
    "on its side, blank corner": ",Oslo,Köln\nNation,Norway,Germany\nDisplacement,1450,2100\nSpeed,25.5,30\n",
    "markdown": "```\n" + f"|{HEADER}|\n|-,-,-,-|\n|{OSLO}|\n|{KOLN}|\n".replace(",", " | ") + "```\n",
    "lined up": "Name  Nation   Displacement  Speed\n"
    "Oslo  Norway   1,450 tons    25.5\n"
    "Köln  Germany  2100          30\n",
}


@pytest.mark.parametrize("name", ["table.csv", "table.txt"])
@pytest.mark.parametrize("text", LAYOUTS.values(), ids=list(LAYOUTS))
def test_layouts(text, name):
    assert values(text, name) == SHIPS
    assert {draft.collection for draft in read(text, name).drafts} == {"ships"}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Köln") for encoding in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
        ("cp1252", "Hvidbjørnen"),
        ("cp1252", "Álvaro de Bazán"),
        ("cp1250", "Błyskawica"),
        ("cp1251", "Киров"),
    ],
)
def test_encodings(encoding, name):
    assert values(f"Name,Nation\n{name},US\n".encode(encoding), annex="ships")[0]["name"] == name


def test_a_header_of_two_rows():
    text = "Name,Displacement,,Speed\n,Standard,Full,km/h\nOslo,1450,1700,50\n"
    assert values(text) == [{"name": "Oslo", "standard_tons": 1450, "full_load_tons": 1700, "speed_kts": 27}]


def test_a_blank_or_missing_cell_says_nothing():
    assert values(f"{HEADER}\nOslo,,1450\n") == [{"name": "Oslo", "standard_tons": 1450}]


def test_a_gap_in_a_lined_up_table():
    assert values("Name  Displacement  Speed\nOslo                25\n") == [
        {"name": "Oslo", "speed_kts": 25}
    ]
    assert "is not under exactly one heading" in errors("Name  Crew    Displacement\nOslo        25\n")[0]


def test_errors_name_the_cell_as_a_spreadsheet_shows_it():
    upright = errors(f"Title\n\n{HEADER}\nOslo,Norway,1450,15-18\n")
    sideways = errors("Name,Oslo,Köln\nDisplacement,1450,2100\nSpeed,25,15-18\n")
    message = 'Speed "15-18" is a range, where one figure is needed. Choose one.'
    assert upright == [f"table.csv, row 4, column Speed: {message}"]
    assert sideways == [f"table.csv, row 3, column C: {message}"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "It is empty"),
        (f"{HEADER}\nOslo,Norway,1,450,25\n", "more cells than the header"),
        (f'{HEADER}\n"Oslo,Norway,1450,25\n{KOLN}\n', "never closed"),
        ("Nation,Displacement,Speed\nNorway,1450,25\n", "No header was found"),
        ("Name,Range\nSeal,10\n", "Say which with --annex"),
        ("Name,Type,Displacement,Speed\nOslo,FF,1450,16/15\n", "not a submarine"),
        ("Name,Displacement,Displ\nOslo,1450,1500\n", "given twice"),
        (f"{PLAIN}A\0", "line 4: It holds a NUL"),
        (b"%PDF-1.4\n%\x93\x8c\x8b\x9e\n1 0 obj", "It is a PDF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "It is a picture"),
    ],
)
def test_what_is_refused(text, reason):
    [error] = errors(text)
    assert reason in error


def test_a_text_that_starts_as_a_bitmap_does_is_read():
    assert (
        read("BMS Oslo    FF\nDisplacement: 1450\nSpeed: 25\n", "ships.txt").drafts[0].values["name"]
        == "BMS Oslo"
    )


def test_a_file_named_after_its_collection():
    assert read("Name,Range\nSeal,10\n", "Torpedoes.csv").drafts[0].collection == "torpedoes"


@pytest.mark.parametrize("header", ["Name,Nation,Crew", "Nation,Name,Speed", "Name,Nation,Speed (km/h)"])
def test_a_second_table_is_not_read_under_the_first_header(header):
    reading = read(f"Name,Nation,Speed\nOslo,Norway,25\n\n{header}\nStorm,Norway,19\n", annex="ships")
    assert reading.fatal
    assert (reading.errors[0].place.row, reading.errors[0].message[:14]) == (4, "A second table")


def test_a_mapped_column_keeps_the_unit_in_its_brackets():
    options = {"annex": "ships", "mapping": {"Fahrt [km/h] max.": "speed"}}
    assert values("Name,Fahrt [km/h] max.\nKöln,50\n", **options) == [{"name": "Köln", "speed_kts": 27}]


def test_map_and_set():
    options = {"annex": "A", "mapping": {"Schiff": "name", "Fahrt (km/h)": "speed", "Notes": "ignore"}}
    found = values("Schiff,Fahrt (km/h),Notes\nKöln,50,x\n", **options, settings={"Country": "Germany"})
    assert found == [{"name": "Köln", "speed_kts": 27, "nation": "Germany"}]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"annex": "shps"}, "Did you mean ships?"),
        ({"mapping": {"Sped": "speed"}}, 'No column is headed "Sped"'),
        ({"mapping": {"Speed": "velocity"}, "annex": "ships"}, "which ships do not have"),
        ({"settings": {"colour": "grey"}}, 'no field "colour"'),
        ({"settings": {"crew": "many"}}, "holds no figure"),
    ],
)
def test_an_option_that_cannot_work_stops_the_import(options, reason):
    reading = read(PLAIN, **options)
    assert reading.fatal
    assert reason in reading.errors[0].message


def test_an_exported_row_has_a_base_and_its_blanks_clear():
    text = "Name,Speed,Remarks,Size (computed),Key,Revision\nOslo,,'=x,small,no-oslo,rev e1:7\nNew,,,,,\n"
    exported, added = read(text, "ships.csv").drafts
    assert exported.origin == Origin("e1", 7)
    assert exported.values == {"name": "Oslo", "key": "no-oslo", "speed_kts": None, "remarks": "=x"}
    assert (added.origin, added.values) == (None, {"name": "New"})


def test_a_blank_among_the_gaps_clears_nothing():
    text = "Name,Speed,Crew,Displacement,Key,Revision (gaps)\nOslo,,150 (estimated),1450,no-oslo,rev e1:7\n"
    assert values(text, "ships.csv") == [{"name": "Oslo", "standard_tons": 1450, "key": "no-oslo"}]


def test_cells_of_rule_tables():
    text = "Table;Row;Column;Value\nSizes;small;limit;4,5\nSizes;large;limit;\nSizes;small;Limit;5\n"
    reading = read(text)
    assert reading.drafts[0].values == {
        "name": "Sizes",
        "cells": [{"row": "small", "column": "limit", "value": "4.5"}],
    }
    assert errors(text) == ["table.csv, row 4, column Value: Value is for the same cell as row 2. Keep one."]


def test_a_folder_skips_what_is_no_data(tmp_path):
    for name in ("ships.csv", "~$ships.csv", ".hidden.csv", "photo.png"):
        (tmp_path / name).write_text(PLAIN, encoding="utf-8")
    reading = importing.read_files([tmp_path, tmp_path / "absent.csv"])
    assert [draft.values for draft in reading.drafts] == SHIPS
    assert [notice.place.file for notice in reading.notices] == [str(tmp_path / "photo.png")]
    assert "cannot be read" in reading.errors[0].message


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROWS", "LINES", "COLUMNS", "CELLS", "CELL_CHARACTERS"])
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    reading = read(PLAIN)
    assert reading.fatal
    assert "limit of 2 " in reading.errors[0].message


def test_progress():
    calls = []
    read(
        "Name\n" + "".join(f"S{n}\n" for n in range(1100)),
        "ships.csv",
        progress=lambda *call: calls.append(call),
    )
    assert calls == [("ships.csv", 500), ("ships.csv", 1000)]
