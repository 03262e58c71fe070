"""Reads .ods workbooks with odfdo."""

import io
import re
from decimal import Decimal
from typing import Any

from annexes.importing import limits
from annexes.importing.grids import Grid
from annexes.importing.workbooks.cell_values import format_number, format_value
from annexes.notation.cells import ErrorCell, UncalculatedCell


def read_sheets(file: str, content: bytes) -> list[Grid]:
    import odfdo  # It is slow to load, and few files need it.

    document = odfdo.Document(io.BytesIO(content))
    grids = []
    for table in document.body.tables:
        grid = Grid(file, table.name or "", hidden=not document.get_table_displayed(table.name or ""))
        _fill_grid(grid, table)
        grids.append(grid)
    return grids


def _fill_grid(grid: Grid, table: Any) -> None:
    """Append the table's non-empty rows to the grid, expanding repeats, and fill in merged cells."""
    number, merged = 1, []
    for row in table.get_elements(".//table:table-row"):
        cells: list[str] = []
        column = 0
        for cell in row.children:
            repeats = cell.repeated or 1
            if cell.tag == "table:table-cell" and (text := _cell_text(cell)):
                limits.check(column + repeats, limits.COLUMNS, "columns")
                cells += [""] * (column - len(cells)) + [text] * repeats
                across, down = cell.span_area()
                if across > 1 or down > 1:
                    merged.append((number, column + 1, number + max(down, 1) - 1, column + max(across, 1)))
            column += repeats
        for repeat in range((row.repeated or 1) if cells else 0):
            grid.append(number + repeat, list(cells))
        number += row.repeated or 1
    grid.fill_merged_cells(merged)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if cell.get_attribute("calcext:value-type") == "error":
        return ErrorCell(cell.text_content or "#N/A")
    if value is None:
        if cell.formula and not cell.children:
            return UncalculatedCell(cell.formula.removeprefix("of:"))
        return format_value(cell.text_content)
    if cell.type == "percentage":
        return format_number(float(value), "%")
    if cell.type == "float":
        words = re.fullmatch(r"[-−\d.,'’\s]+((?![Ee][-+]?\d)[^\W\d].*)", cell.text_content.strip())
        return format_number(float(value), words[1] if words else "")
    return format_value(float(value) if isinstance(value, Decimal) else value)
