"""Parses CSV and other text with a comma, semicolon, tab or bar between the cells."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from annexes.importing import limits
from annexes.importing.grids import Grid
from annexes.importing.layout import HEADER_WITHIN, is_heading
from annexes.importing.results import Unusable
from annexes.notation.export_marks import is_header

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


def parse_delimited(file: str, text: str) -> Grid:
    """Parse the text into a grid, with the separator that it declares or that is detected."""
    limits.check(text.count("\n"), limits.LINES, "lines")
    declared = _DECLARED.match(text)
    separator = declared[1] if declared and declared[1] in _SEPARATORS else detect_separator(text)
    text = text[declared.end() :] if declared else text
    try:
        return _parse_rows(Grid(file, separator=separator), text, strict=True)
    except Unusable as unusable:
        # A stray quotation mark does no harm so long as it joins no lines.
        if unusable.row is None:
            raise
        return _parse_rows(Grid(file, separator=separator), text, strict=False, doubtful_from=unusable.row)


def detect_separator(text: str) -> str:
    """Return the separator that yields the most headings, and after that the most rows of one length."""

    def score(separator: str) -> tuple[int, int]:
        """Return how many headings this separator yields, and how many rows share one length."""
        rows = first_rows(text, separator)
        headings = max((sum(map(is_heading, row[:100])) for row in rows if len(row) > 1), default=0)
        sideways = sum(is_heading(row[0]) for row in rows if len(row) > 1)
        alone = next((1 for row in rows[:1] if len(row) == 1 and is_heading(row[0])), 0)
        lengths = Counter(len(row) for row in rows if len(row) > 1)
        return max(headings, sideways, alone), max(lengths.values(), default=0)

    top = text[:20_000].partition("\n")[0]
    certain = (separator for separator in _SEPARATORS if any(map(is_header, first_rows(top, separator))))
    return next(certain, "") or max(_SEPARATORS, key=score)


def first_rows(text: str, separator: str) -> list[list[str]]:
    """Return the first non-empty rows, among which the header must be. Stop at a CSV error."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
        for row in islice(filter(any, reader), HEADER_WITHIN):
            rows += [row]
    return rows


def _parse_rows(sheet: Grid, text: str, *, strict: bool, doubtful_from: int = 0) -> Grid:
    """Parse CSV into `sheet` and return it, or raise `Unusable`. Unless `strict`, allow harmless quotes."""
    reader = csv.reader(io.StringIO(text), delimiter=sheet.separator, skipinitialspace=True, strict=strict)
    number = line = 0
    try:
        for number, cells in enumerate(reader, 1):
            if not strict and number >= doubtful_from and reader.line_num > line + 1:
                _check_quotes(cells, number, sheet.separator)
            line = reader.line_num
            sheet.append(number, [cell.strip() for cell in cells])
    except csv.Error as error:
        if "field limit" in str(error):
            limit = f"{limits.CELL_CHARACTERS:,} characters"
            message = f"A cell is longer than the limit of {limit}. Shorten it, or close its quotation."
            raise Unusable(message, line=line + 1) from None
        raise Unusable("It is not a table that can be read. Save it again as CSV.", row=number + 1) from None
    return sheet


def _check_quotes(cells: list[str], number: int, separator: str) -> None:
    """Raise `Unusable` if a cell has swallowed later rows, through a quotation mark that is never closed."""
    if any(separator in cell.partition("\n")[2] for cell in cells):
        raise Unusable("A quotation mark opens here and is never closed. Close it or remove it.", row=number)
