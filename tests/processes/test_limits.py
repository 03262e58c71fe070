"""Each limit on files, at its real size, in a process with a cap on its memory and on its processor time."""

import io
import os
import zipfile
from pathlib import Path

import openpyxl
import pytest

from annexes.importing import limits

pytestmark = pytest.mark.skipif(
    os.name != "posix" or bool(os.environ.get("DATABASE_URL")),
    reason="needs POSIX's caps, and only one database",
)

CAPS = {"MOST_MEMORY": str(1500 * 2**20), "MOST_SECONDS": "30"}
SHEET = "xl/worksheets/sheet1.xml"


def text(folder, name, content):
    (folder / name).write_text(content, encoding="utf-8")
    return folder / name


def too_many_files(folder):
    for number in range(limits.FILES + 1):
        text(folder, f"{number}.csv", "Name\nOslo\n")
    return folder


def too_large(folder):
    with (folder / "ships.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    return folder / "ships.csv"


def workbook(folder, rows):
    """Write an ordinary workbook with this XML for its rows, and return its path."""
    plain = io.BytesIO()
    openpyxl.Workbook().save(plain)
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(folder / "ships.xlsx", "w", zipfile.ZIP_DEFLATED) as packed,
    ):
        for name in set(source.namelist()) - {SHEET}:
            packed.writestr(name, source.read(name))
        with packed.open(SHEET, "w") as sheet:
            sheet.write(
                b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
            )
            sheet.writelines(rows)
            sheet.write(b"</sheetData></worksheet>")
    return folder / "ships.xlsx"


FAR_APART = [b'<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>']
PAST_THE_LIMIT = {
    "files": too_many_files,
    "bytes": too_large,
    "unpacked": lambda folder: workbook(folder, [b" " * 10**6] * (limits.UNPACKED_BYTES // 10**6 + 1)),
    "far apart": lambda folder: workbook(folder, FAR_APART),
    "rows": lambda folder: text(folder, "ships.csv", "Name,Nation\n" + "Oslo,no\n" * (limits.ROWS + 1)),
    "records": lambda folder: text(
        folder, "ships.json", "[" + '{"name":"a"},' * limits.ROWS + '{"name":"a"}]'
    ),
    "empty objects": lambda folder: text(folder, "ships.json", "[" + "{}," * 33_000_000 + "{}]"),
    "lines": lambda folder: text(
        folder, "ships.txt", "Oslo\nNation: Norway\nRemarks:\n" + "a\n" * limits.LINES
    ),
    "columns": lambda folder: text(folder, "ships.csv", "Name" + ",x" * limits.COLUMNS + "\nOslo\n"),
    "cells": lambda folder: text(
        folder, "ships.csv", "Name,Crew\n" + ("1," * 999 + "1\n") * (limits.CELLS // 1000 + 1)
    ),
    "characters": lambda folder: text(
        folder, "ships.csv", "Name,Crew\nOslo," + "1" * (limits.CELL_CHARACTERS + 1)
    ),
    "weapon lines": lambda folder: text(
        folder, "ships.txt", "Oslo\nNation: Norway\nWeapons:\n" + "F(1)1 Gun\n" * 100_000
    ),
}


@pytest.fixture(scope="module")
def installation(with_fleet):
    return with_fleet()


@pytest.mark.parametrize("limit", PAST_THE_LIMIT)
def test_input_past_a_limit_is_refused_within_the_caps(installation, tmp_path, limit):
    path, script = PAST_THE_LIMIT[limit](tmp_path), Path(__file__).with_name("confined.py")
    done = installation.attempt("import", path, "--annex", "ships", script=script, **CAPS)
    assert (done.returncode, "limit of" in done.stderr) == (1, True), done.stderr[-1000:]
