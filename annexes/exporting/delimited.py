"""A sheet as CSV."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator

from annexes.exporting.sheets import ExportTable
from annexes.importing import limits
from annexes.notation.export_marks import escape_cell
from annexes.notation.numerals import format_numeral


def csv_chunks(sheet: ExportTable) -> Iterator[bytes]:
    """Yield the sheet as UTF-8 CSV, a line at a time, with text guarded against being read as a formula."""
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    yield codecs.BOM_UTF8 + _csv_line(column.heading for column in sheet.columns)
    for row in sheet.checked_rows(limits.CELL_CHARACTERS - 1, "CSV"):
        cells = (escape_cell(value) if isinstance(value, str) else format_numeral(value) for value, _ in row)
        yield _csv_line(cells)


def _csv_line(cells: Iterable[str]) -> bytes:
    text = io.StringIO()
    # A spreadsheet that also splits at semicolons would find a formula in an unquoted `a; =1+1`.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(cells)
    return text.getvalue().encode()
