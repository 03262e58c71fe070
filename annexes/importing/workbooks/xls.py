"""Reads .xls workbooks, as Excel saved them until 2003, with xlrd."""

import io
from typing import Any, Literal

import xlrd

from annexes.importing.grids import Grid
from annexes.importing.workbooks.cell_values import format_number, format_value, number_format_suffix
from annexes.notation.cells import ErrorCell


def read_sheets(file: str, content: bytes) -> list[Grid]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    suffixes = {
        style.xf_index: number_format_suffix(book.format_map[style.format_key].format_str)
        for style in book.xf_list
        if style.format_key in book.format_map
    }
    grids = []
    for sheet in book.sheets():
        grid = Grid(file, sheet.name, hidden=bool(sheet.visibility))
        for number, row in enumerate(sheet.get_rows(), 1):
            grid.append(number, [_cell_text(cell, book.datemode, suffixes) for cell in row])
        merged = [(top + 1, left + 1, bottom, right) for top, bottom, left, right in sheet.merged_cells]
        grid.fill_merged_cells(merged)
        grids.append(grid)
    return grids


def _cell_text(cell: Any, date_mode: Literal[0, 1], suffixes: dict[int, str]) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return ErrorCell(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        return format_value(moment.time() if cell.value < 1 else moment)
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return format_number(cell.value, suffixes.get(cell.xf_index, ""))
    return format_value(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
