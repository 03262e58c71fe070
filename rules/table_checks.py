"""Validation of rule tables. Each check yields a message for each fault."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeGuard

from rules.errors import quoted
from rules.messages import Message, Term
from rules.names import fold
from rules.records import Record
from rules.tables import rows_by_name

Rows = Mapping[str, Record]
Check = Callable[[Rows], Iterable[str]]

_FRACTION = re.compile(r"\d{1,6}(/[1-9]\d{0,5})?", re.ASCII)
_USUAL_BOUNDS = (0, 100_000)


@dataclass(frozen=True)
class Needs:
    """What the code requires of a shipped table, beyond keeping its columns, rows and filled cells.

    A figure lies from 0 to 100,000 unless `bounds` says otherwise. A row that a user adds must fill the
    `added_rows_fill` columns; if that is None, the rules would never read the row, so it is refused. `wants`
    says whether a cell, given by row and column, is needed. If so, an empty one is a gap or a fault.
    """

    bounds: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    added_rows_fill: tuple[str, ...] | None = None
    checks: tuple[Check, ...] = ()
    wants: Callable[[Rows, str, str], bool] = lambda rows, row, column: True


def is_number(value: object) -> TypeGuard[float]:
    """Return True for an int or a finite float, but not for a bool."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and not isinstance(value, bool)


_KINDS: Mapping[str, tuple[str, Callable[[Any], Any]]] = {
    "text": ("text", lambda cell: isinstance(cell, str) or is_number(cell)),
    "whole": ("a whole number", lambda cell: is_number(cell) and cell == int(cell)),
    "number": ("a number", is_number),
    "fraction": (
        "a number or a fraction such as 1/3",
        lambda cell: _FRACTION.fullmatch(cell) if isinstance(cell, str) else is_number(cell),
    ),
    "flag": ("true or false", lambda cell: isinstance(cell, bool)),
}


def rule_table_faults(table: Record, shipped: Record | None, needs: Needs) -> list[str]:
    """Return the faults in a table's columns, or else its cells, or else its rows, or else by `needs`."""
    faults = [*_column_faults(table, shipped)] or [*_cell_faults(table)]
    if faults or shipped is None:
        return faults
    rows = rows_by_name(table)
    faults = [*_row_faults(rows, shipped, needs), *_bound_faults(rows, shipped, needs)]
    return faults or [fault for check in needs.checks for fault in check(rows)]


def rising(column: str, *names: str, strictly: bool = True) -> Check:
    """Return a check that these rows' cells go up in this order, so that their bands cannot overlap."""

    def rising_faults(rows: Rows) -> Iterator[str]:
        for low, high in pairwise(names):
            below, above = rows[low][column], rows[high][column]
            if below > above or (strictly and below == above):
                text = "The bands overlap: {} of row {} ({}) must be above that of {} ({})."
                yield Message(text, Term(column), high, above, low, below)

    return rising_faults


def distinct(column: str) -> Check:
    """Return a check that no two rows have the same figure in this column."""

    def duplicate_faults(rows: Rows) -> Iterator[str]:
        for figure, times in Counter(row.get(column) for row in rows.values()).items():
            if figure is not None and times > 1:
                yield Message("The bands overlap: {} rows have {} as their {}.", times, figure, Term(column))

    return duplicate_faults


def starts_at(column: str, name: str, most: int) -> Check:
    """Return a check that this row's cell is at most `most`, so that nothing lies below the lowest band."""

    def gap_below_faults(rows: Rows) -> Iterator[str]:
        if rows[name][column] > most:
            yield Message("There is a gap below row {}: its {} must be {}.", name, Term(column), most)

    return gap_below_faults


def duplicate_names(names: Iterable[str]) -> list[str]:
    """Return the names that come more than once, ignoring case and hyphens. A sign or a point counts."""
    seen: dict[str, list[str]] = {}
    for name in names:
        seen.setdefault(fold(name) if name[:1].isalpha() else name, []).append(name)
    return [same[0] for same in seen.values() if len(same) > 1]


def _column_faults(table: Record, shipped: Record | None) -> Iterator[str]:
    """Yield a fault if there are no columns, one is repeated, or a shipped one is lost or changed."""
    columns = table.get("columns") or []
    if not columns:
        yield "A table needs columns. The first names the row."
        return
    for name in duplicate_names(column["name"] for column in columns):
        yield f"Column {name} comes twice."
    if shipped is None:
        return
    kinds = {column["name"]: column.get("kind") for column in columns}
    for column in shipped["columns"]:
        if column["name"] not in kinds:
            yield f"The rules need the column {column['name']}."
        elif kinds[column["name"]] != column["kind"]:
            yield f"Column {column['name']} must stay of the kind {column['kind']}."
    if columns[0]["name"] != shipped["columns"][0]["name"]:
        yield f"The first column must be {shipped['columns'][0]['name']}, which names the row."


def _cell_faults(table: Record) -> Iterator[str]:
    """Yield a fault for each unnamed or repeated row, and each cell of the wrong type or in no column."""
    kinds = {column["name"]: column.get("kind") for column in table["columns"]}
    first, rows = table["columns"][0]["name"], table.get("rows") or []
    for number, row in enumerate(rows, 1):
        name = row.get(first)
        if name is None or name == "":
            yield f"Row {number} has no {first}, which names it."
            name = number
        for column, cell in row.items():
            if column not in kinds:
                yield f"Row {name} has a cell in {column}, which is not a column."
            elif cell is not None and kinds[column] in _KINDS:
                wanted, fits = _KINDS[kinds[column]]
                if not fits(cell):
                    yield _bad_cell(name, column, wanted, cell)
    for name in duplicate_names(str(row[first]) for row in rows if row.get(first) is not None):
        yield f"Row {name} comes twice."


def _row_faults(rows: Rows, shipped: Record, needs: Needs) -> Iterator[str]:
    """Yield a fault for each shipped row that is gone, forbidden new row, and required cell left empty."""
    shipped_rows = rows_by_name(shipped)
    # The headings of a missing table's rows are a suggestion, so its owner may replace them.
    if not (shipped["basis"] == "missing" and needs.added_rows_fill is not None):
        yield from (f"The rules need the row {name}." for name in shipped_rows if name not in rows)
    for name, row in rows.items():
        required: Iterable[str] = needs.added_rows_fill or ()
        if name in shipped_rows:
            known = (column for column, cell in shipped_rows[name].items() if cell is not None)
            required = [column for column in known if needs.wants(rows, name, column)]
        elif needs.added_rows_fill is None:
            yield f"This table cannot take the new row {name}. The rows are {', '.join(shipped_rows)}."
        empty = (Term(column) for column in required if row.get(column) is None)
        yield from (Message("Row {} needs its {}.", name, column) for column in empty)


def _bound_faults(rows: Rows, shipped: Record, needs: Needs) -> Iterator[str]:
    """Yield a fault for each number outside its column's bounds, and each non-text in a text column."""
    for column in shipped["columns"]:
        low, high = needs.bounds.get(column["name"], _USUAL_BOUNDS)
        for name, row in rows.items():
            cell = row.get(column["name"])
            if cell is None or column["kind"] == "flag":
                continue
            if column["kind"] == "text":
                if not isinstance(cell, str) and column is not shipped["columns"][0]:
                    yield _bad_cell(name, column["name"], "text", cell)
            elif not low <= (Fraction(cell) if isinstance(cell, str) else cell) <= high:
                yield _bad_cell(name, column["name"], f"from {low:,} to {high:,}", cell)


def _bad_cell(row: object, column: str, wanted: str, cell: object) -> Message:
    return Message("Row {}, column {} must be {}, not {}.", row, Term(column), wanted, quoted(cell))
