"""Reads .xlsx workbooks with openpyxl's worksheet parser.

openpyxl's read-only sheets hide merged cells, and read the whole sheet once more to learn its size. Its full
sheets make room for every cell of a merge. The parser beneath both has none of these faults.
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
from annexes.importing.workbooks.cell_values import format_number, format_value, number_format_suffix
from annexes.notation.cells import ErrorCell, UncalculatedCell

# It warns of each feature that it would drop on saving, and nothing is saved here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")
# Spreadsheets escape only control characters and the underscore. openpyxl has already undone the underscore
# in a shared string, so its own `unescape` would read a typed `_x0041_` as "A".
_ESCAPE = re.compile(r"_x(005F|00[01][0-9A-F])_")


class _Parser(WorkSheetParser):
    """A worksheet parser that tells a formula with no stored value from an empty cell."""

    never_calculated = False

    def parse_cell(self, element: Element) -> dict[str, Any]:
        """Return openpyxl's cell, with the formula as its value and type "f" if it was never calculated."""
        cell = super().parse_cell(element)
        is_empty = cell["value"] is None and element.get("t") != "str"
        is_lacking = is_empty or (self.never_calculated and cell["value"] == 0)
        if is_lacking and element.find(FORMULA_TAG) is not None:
            cell["value"], cell["data_type"] = f"={element.findtext(FORMULA_TAG)}", "f"
        return cell


def read_sheets(file: str, content: bytes) -> list[Grid]:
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
                _fill_grid(grid, reader, part.target, never_calculated)
                grids.append(grid)
        return grids


def _fill_grid(grid: Grid, reader: ExcelReader, part: str, never_calculated: bool) -> None:
    """Append the rows of the worksheet at `part` in the archive to the grid, and fill in merged cells."""
    book: Any = reader.wb
    merged: Sequence[CellRange] = []
    parser: Any = _Parser(
        part, reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
    )
    parser.never_calculated = never_calculated
    sheet: Any = SimpleNamespace(parent=book)
    unit_of = cache(
        lambda style: number_format_suffix(ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format)
    )
    for element in _iter_elements(reader.archive, part):
        if element.tag == ROW_TAG:
            number, parsed = parser.parse_row(element)
            cells = (cell for cell in parsed if cell["value"] is not None)
            filled = {cell["column"]: _cell_text(cell, unit_of) for cell in cells}
            width = max(filled, default=0)
            limits.check(number * width, limits.CELLS, "cells, from A1 to the last that is filled")
            grid.append(number, [filled.get(column, "") for column in range(1, width + 1)])
            element.clear()
        elif element.tag == MERGE_TAG:
            merged = cast(Any, MergeCells.from_tree(element)).mergeCell
    grid.fill_merged_cells([(area.min_row, area.min_col, area.max_row, area.max_col) for area in merged])


def _iter_elements(archive: zipfile.ZipFile, part: str) -> Iterator[Any]:
    """Yield the XML elements of a file in the archive, refusing any that declares an entity.

    defusedxml reads only up to the root, since parsing it all would slow a large sheet by over a third.
    """
    with archive.open(part) as source:
        next(defused_iterparse(source, events=["start"]))
    with archive.open(part) as source:
        yield from (element for _, element in iterparse(source))


def _cell_text(cell: dict[str, Any], suffix_of_style: Callable[[int], str]) -> str:
    value, kind = cell["value"], cell["data_type"]
    if kind in ("e", "f"):
        return ErrorCell(value) if kind == "e" else UncalculatedCell(value)
    if kind == "n" and cell["style_id"]:
        return format_number(value, suffix_of_style(cell["style_id"]))
    return format_value(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), value) if kind == "s" else value)
