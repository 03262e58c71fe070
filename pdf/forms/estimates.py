"""One mark in the head of a section, in place of a star on each of its figures."""

from collections.abc import Iterator
from dataclasses import replace

from pdf.forms.figures import NONE
from pdf.layout.cells import Cell, Run, Stack, Words
from pdf.layout.tables import Table
from rules.basis import MARKS

_STAR = MARKS["estimated"]


def marked_once(table: Table, first: int = 1, last: int | None = None) -> Table:
    """If every figure in the columns `first` to before `last` is an estimate, say so in the head alone."""
    span = range(len(table.columns))[first:last]
    cells = [row.cells[at] for row in table.rows for at in span]
    texts = [text for cell in cells for text in _texts(cell) if text not in ("", NONE)]
    if not texts or not all(_STAR in text for text in texts):
        return table
    title, *others = table.columns
    rows = [
        row._replace(cells=[_bare(cell) if at in span else cell for at, cell in enumerate(row.cells)])
        for row in table.rows
    ]
    return replace(table, columns=[title._replace(label=f"{title.label} (all{_STAR})"), *others], rows=rows)


def _texts(cell: Cell) -> Iterator[str]:
    if isinstance(cell, Words):
        yield cell.text
    elif isinstance(cell, Stack | Run):
        yield from (text for part in cell.cells for text in _texts(part))


def _bare(cell: Cell) -> Cell:
    if isinstance(cell, Stack | Run):
        return replace(cell, cells=[_bare(part) for part in cell.cells])
    return Words(cell.text.replace(_STAR, ""), cell.style) if isinstance(cell, Words) else cell
