"""The working of a rule: its steps, each with a section and a basis."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar

from rules.basis import PRINTED, RULEBOOK, Basis, weakest
from rules.errors import RuleError
from rules.exact import json_number, to_fraction
from rules.messages import Message, Term
from rules.tables import Tables

T = TypeVar("T")
StepKind = Literal["rule", "entered", "derived"]


@dataclass(frozen=True)
class Step:
    """What was done, the JSON-ready value that it gave, the rule's section, and the step's basis."""

    text: str
    value: Any
    rule: str
    basis: Basis
    kind: StepKind = "rule"
    field: str = ""
    """The input that an `entered` or `derived` step uses."""


class Note(NamedTuple):
    """A step whose text is not yet formatted, since compiling a catalog never reads it."""

    rule: str
    value: Any
    text: str
    figures: tuple[Any, ...]
    basis: Basis
    kind: StepKind = "rule"

    def as_step(self) -> Step:
        """Return the `Step`, with the figures formatted into its text and a JSON-ready value."""
        text = self.text.format(*map(_to_json_value, self.figures)) if self.figures else self.text
        field = "" if self.kind == "rule" else self.figures[0]
        return Step(text, _to_json_value(self.value), self.rule, self.basis, self.kind, field)


class Working:
    """Reads tables for a rule and records its steps, each with the basis of the cells that it used."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.notes: list[Note] = []
        self.basis: Basis = PRINTED
        self._read: Basis = PRINTED

    def step(self, rule: str, value: T, text: str, *figures: Any, basis: Basis = RULEBOOK) -> T:
        """Record a step and return its value. `figures` fill the braces of `text`."""
        basis, self._read = weakest(basis, self._read), PRINTED
        self.basis = weakest(self.basis, basis)
        self.notes.append(Note(rule, value, text, figures, basis))
        return value

    def rests_on(self, basis: Basis) -> None:
        """Note that the next step uses a figure with this basis, and so can be no stronger."""
        self._read = weakest(self._read, basis)

    def rows(self, table: str) -> Mapping[str, Any]:
        """Return a rule table's rows by name, with no step and no effect on the basis."""
        return self.tables.table(table).rows

    def has_cell(self, table: str, row: str, column: str) -> bool:
        """Return True if the rule table has this row, and its cell in this column is not empty."""
        return self.rows(table).get(row, {}).get(column) is not None

    def cell(self, table: str, row: str, column: str) -> Any:
        """Return a cell's value, and pass its basis to the next step. Raise `RuleError` if it is empty."""
        source = self.tables.table(table)
        if not self.has_cell(table, row, column):
            heading = source.headings.get(column, column)
            raise RuleError(_fill_in_message(f"row {row}, column {heading} of {source.name}", table))
        self.rests_on(source.basis_of(row, column))
        return source.rows[row][column]

    def cell_or_none(self, table: str, row: str, column: str) -> Any:
        """Return the cell as `cell` does, noting its basis, or None if the table has no value there."""
        return self.cell(table, row, column) if self.has_cell(table, row, column) else None

    def whole(self, table: str, row: str, column: str) -> int:
        """Return `cell` as an int."""
        return int(self.cell(table, row, column))

    def number(self, table: str, row: str, column: str) -> Fraction:
        """Return `cell` as a fraction."""
        cell = self.cell(table, row, column)
        return Fraction(cell) if isinstance(cell, str) else to_fraction(cell)

    def band(self, table: str, column: str, value: Fraction | int, among: Iterable[str] | None = None) -> str:
        """Return the name of the row with the highest `column` that `value` reaches, or else of the lowest.

        The answer rests on that row's edge, and on any edge that a house rule moved past it.
        """
        source = self.tables.table(table)
        rows = tuple(among or source.rows)
        edges = self.tables.remember(("edges", table, column, rows), lambda: self._edges(table, column, rows))
        if not edges:
            heading = source.headings.get(column, column)
            raise RuleError(_fill_in_message(f"column {heading} of {source.name}", table))
        place = max(0, bisect_right(edges, value, key=lambda edge: edge[0]) - 1)
        for index, (edge, name, moved_from) in enumerate(edges):
            if index == place or (moved_from is not None and (moved_from <= value) != (edge <= value)):
                self.rests_on(source.basis_of(name, column))
        return edges[place][1]

    def _edges(
        self, table: str, column: str, rows: Iterable[str]
    ) -> list[tuple[Fraction, str, Fraction | None]]:
        """Return (edge, row name, shipped edge if that differs) for each row, from the lowest edge up."""
        source, edges = self.tables.table(table), []
        for name in (row for row in rows if self.has_cell(table, row, column)):
            edge, shipped = source.rows[name][column], source.shipped_rows.get(name, {}).get(column)
            moved_from = None if shipped is None or shipped == edge else to_fraction(shipped)
            edges.append((to_fraction(edge), name, moved_from))
        return sorted(edges, key=lambda edge: edge[:2])

    def modifiers(self, table: str, column: str, conditions: Mapping[str, bool]) -> int:
        """Return the sum of a column over the rows whose conditions hold, with a step for each."""
        source = self.tables.table(table)
        return sum(
            self.step(source.rule, self.whole(table, row, column), source.rows[row].get("meaning") or row)
            for row, holds in conditions.items()
            if holds
        )


def _to_json_value(value: Any) -> Any:
    if isinstance(value, Fraction):
        return json_number(value, 6)
    if isinstance(value, Mapping):
        return {name: _to_json_value(member) for name, member in value.items()}
    return [_to_json_value(item) for item in value] if isinstance(value, list | tuple) else value


def _fill_in_message(cells: str, table: str) -> Message:
    """Return the message that asks for a rule table's empty cells."""
    return Message("Fill in {}{} first.", cells, Term(f" (tables/{table})", ""))
