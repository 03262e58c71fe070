""".xlsx, read by openpyxl.

Its read-only sheets hide merged cells, and read the whole sheet once more to learn its size. Its full sheets
make room for every cell of a merge. The parser beneath both has none of these faults.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any, cast
from xml.etree.ElementTree import Element, iterparse

from defusedxml.ElementTree import iterparse as defused_iterparse
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, MERGE_TAG, ROW_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.merge import MergeCells

from annexes.importing import limits
from annexes.importing.grids import Grid
from annexes.importing.workbooks.typed import cell_of, formatted, shown_after
from annexes.notation.cells import Faulty, Uncalculated

# It warns of each feature that it would drop on saving, and nothing is saved here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")
# Spreadsheets escape only control characters and the underscore. openpyxl has already undone the underscore
# in a shared string, so its own `unescape` would read a typed `_x0041_` as "A".
_ESCAPE = re.compile(r"_x(005F|00[01][0-9A-F])_")


class _Parser(WorkSheetParser):
    """Tells a formula that has no stored value from an empty cell."""

    never_calculated = False

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell = super().parse_cell(element)
        is_lacking = (cell["value"] is None and element.get("t") != "str") or (
            self.never_calculated and cell["value"] == 0
        )
        if is_lacking and element.find(FORMULA_TAG) is not None:
            cell["value"], cell["data_type"] = f"={element.findtext(FORMULA_TAG)}", "f"
        return cell


def sheets_in(file: str, content: bytes) -> list[Grid]:
    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    with reader.archive as archive:
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(archive, reader.wb)
        # XlsxWriter stores 0 for each formula, and asks for this. openpyxl reports it even if absent.
        settings = archive.read(reader.parser.workbook_part_name)
        never_calculated = bool(re.search(rb"fullCalcOnLoad=.(?:1|true)", settings))
        grids = []
        for sheet, part in reader.parser.find_sheets():
            if part.target in reader.valid_files and "chartsheet" not in part.Type:
                grid = Grid(file, sheet.name, hidden=sheet.state != "visible")
                _filled(grid, reader, part.target, never_calculated)
                grids.append(grid)
        return grids


def _filled(grid: Grid, reader: ExcelReader, part: str, never_calculated: bool) -> None:
    book: Any = reader.wb
    merged: Sequence[CellRange] = []
    parser: Any = _Parser(
        part, reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
    )
    parser.never_calculated = never_calculated
    sheet: Any = SimpleNamespace(parent=book)
    unit_of = cache(lambda style: shown_after(ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format))
    for element in _elements(reader.archive, part):
        if element.tag == ROW_TAG:
            number, parsed = parser.parse_row(element)
            filled = {cell["column"]: _cell(cell, unit_of) for cell in parsed if cell["value"] is not None}
            width = max(filled, default=0)
            limits.check(number * width, limits.CELLS, "cells, from A1 to the last that is filled")
            grid.append(number, [filled.get(column, "") for column in range(1, width + 1)])
            element.clear()
        elif element.tag == MERGE_TAG:
            merged = cast(Any, MergeCells.from_tree(element)).mergeCell
    grid.merge([(one.min_row, one.min_col, one.max_row, one.max_col) for one in merged])


def _elements(archive: zipfile.ZipFile, part: str) -> Iterator[Any]:
    """defusedxml reads up to the root, and refuses any entity. The quicker parser then reads it all."""
    with archive.open(part) as source:
        next(defused_iterparse(source, events=["start"]))
    with archive.open(part) as source:
        yield from (element for _, element in iterparse(source))


def _cell(cell: dict[str, Any], unit_of: Callable[[int], str]) -> str:
    value, kind = cell["value"], cell["data_type"]
    if kind in ("e", "f"):
        return Faulty(value) if kind == "e" else Uncalculated(value)
    if kind == "n" and cell["style_id"]:
        return formatted(value, unit_of(cell["style_id"]))
    return cell_of(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value) if kind == "s" else value)
