"""Parses a text table whose columns are lined up with spaces."""

import re

from annexes.importing.grids import Grid
from annexes.importing.layout import HEADER_WITHIN, is_heading
from annexes.importing.results import Unusable
from rules.errors import quoted

_CELL = re.compile(r"\S+(?: \S+)*")


def parse_aligned_table(file: str, text: str) -> Grid | None:
    """Parse a table lined up with spaces. Return None if no early line has two headings set apart by them."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    headers = (index for index, (_, line) in enumerate(lines[:HEADER_WITHIN]) if _has_spaced_headings(line))
    start = next(headers, None)
    if start is None:
        return None
    sheet, header = Grid(file), list(_CELL.finditer(lines[start][1]))
    for number, line in lines[start:]:
        sheet.append(number, _align_cells(list(_CELL.finditer(line)), header, number))
    return sheet


def _has_spaced_headings(line: str) -> bool:
    """Return True if the line has no tab, and has two or more known headings set apart by runs of spaces."""
    return "\t" not in line and sum(map(is_heading, _CELL.findall(line[:2000]))) > 1


def _align_cells(matches: list[re.Match[str]], header: list[re.Match[str]], line_number: int) -> list[str]:
    """Return a row's cells, placed by overlap with the headings if too few. Raise `Unusable` if unclear."""
    if len(matches) == len(header) or (len(matches) == 1 and matches[0].start() < header[0].end()):
        return [cell[0] for cell in matches]
    cells = [""] * len(header)
    for cell in matches:
        start, end = cell.span()
        columns = [index for index, top in enumerate(header) if top.start() < end and start < top.end()]
        if len(columns) != 1 or cells[columns[0]]:
            advice = "Line it up, with two spaces between cells."
            raise Unusable(f"{quoted(cell[0])} is not under exactly one heading. {advice}", line=line_number)
        cells[columns[0]] = cell[0]
    return cells
