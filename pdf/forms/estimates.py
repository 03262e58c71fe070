"""One mark in the head of a section, in place of a star on each of its figures."""

from collections.abc import Iterator
from dataclasses import replace

from pdf.forms.figures import NONE
from pdf.layout.cells import Cell, Run, Stack, Words
from pdf.layout.tables import Table
from rules.basis import MARKS

_STAR = MARKS["estimated"]


def merge_estimate_marks(table: Table, first: int = 1, last: int | None = None) -> Table:
    """Return the table with one star in its head, if every figure in columns `first:last` is an estimate."""
    span = range(len(table.columns))[first:last]
    cells = [row.cells[n] for row in table.rows for n in span]
    texts = [text for cell in cells for text in _texts_in(cell) if text not in ("", NONE)]
    if not texts or not all(_STAR in text for text in texts):
        return table
    title, *others = table.columns
    rows = [
        row._replace(cells=[_remove_stars(cell) if n in span else cell for n, cell in enumerate(row.cells)])
        for row in table.rows
    ]
    return replace(table, columns=[title._replace(label=f"{title.label} (all{_STAR})"), *others], rows=rows)


def _texts_in(cell: Cell) -> Iterator[str]:
    if isinstance(cell, Words):
        yield cell.text
    elif isinstance(cell, Stack | Run):
        yield from (text for part in cell.cells for text in _texts_in(part))


def _remove_stars(cell: Cell) -> Cell:
    if isinstance(cell, Stack | Run):
        return replace(cell, cells=[_remove_stars(part) for part in cell.cells])
    return Words(cell.text.replace(_STAR, ""), cell.style) if isinstance(cell, Words) else cell
