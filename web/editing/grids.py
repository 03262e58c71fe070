"""Lists whose items have several members, edited as a grid: hulls, a force's units, a rule table's cells."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, ClassVar

from django import forms
from django.utils.datastructures import MultiValueDict

from annexes.fields import Declared, Figure, Flag, Nested, Text
from annexes.notation.values import format_field
from annexes.problems import AnnexError, FieldPath, InvalidValue
from annexes.schema.parts import Labels
from rules import words
from rules.records import Record
from web.editing.boxes import Box, clean_text, parse_text, widget_for

Cells = list[dict[str, str]]
"""The text in each row that is not empty, by column."""

_ROWS_WITHOUT_SCRIPT = 8
_ANY_NUMBER = Figure(minimum=-(10**9), maximum=10**9, places=9)
_CELL_KINDS: Mapping[str | None, Declared] = {"flag": Flag(), "whole": _ANY_NUMBER, "number": _ANY_NUMBER}


@dataclass(frozen=True)
class GridColumn:
    name: str
    label: str
    declared: Declared
    widget: forms.Widget
    formerly: str = ""
    """Its name when the page was sent, if the same form renames it."""


def grid_column(name: str, member: Declared, widget: forms.Widget | None = None) -> GridColumn:
    label = words.with_unit(member.label, member.unit)
    return GridColumn(name, label, member, widget or widget_for(member, blank=""))


class GridWidget(forms.Widget):
    """A table of inputs. Those of a column share one name, so a row can be added by copying the last."""

    template_name = "web/parts/grid.html"
    use_fieldset = True

    def __init__(self, columns: Sequence[GridColumn], spare: int, most: int, *, labelled: bool) -> None:
        super().__init__()
        self.columns, self.spare, self.most, self.labelled = columns, spare, most, labelled
        self.faults: dict[int, dict[str, str | None]] = {}
        """By a row's index, the text of each error, with its column if it has one."""

    def get_context(
        self, name: str, value: Cells | None, attrs: dict[str, object] | None
    ) -> dict[str, object]:
        shown = [*(value or []), *[{}] * self.spare]
        extra: Cells = [{}] * (_ROWS_WITHOUT_SCRIPT if self.labelled else 0)
        rows = [self._row_context(name, index, row) for index, row in enumerate([*shown, *extra])]
        context = {"name": name, "columns": self.columns, "labelled": self.labelled}
        return context | {"rows": rows[: len(shown)], "extra_rows": rows[len(shown) :]}

    def _row_context(self, name: str, index: int, row: Mapping[str, str]) -> dict[str, object]:
        """Return a row's number, its errors, and the label and input of each cell."""
        faults, cells = self.faults.get(index, {}), []
        for column in self.columns:
            attrs = {"aria-label": f"{column.label}, row {index + 1}"}
            if column.name in faults.values():
                attrs |= {"aria-invalid": "true", "aria-describedby": f"id_{name}_error"}
            box = column.widget.render(f"{name}.{column.name}", row.get(column.name), attrs)
            cells.append((column, box))
        return {"number": index + 1, "cells": cells, "errors": list(faults)}

    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> Cells:
        """Return the rows that are not empty. Raises `AnnexError` if there are far too many."""
        if not isinstance(data, MultiValueDict):
            return list(data.get(name, []))
        names = [column.name for column in self.columns]
        texts = [
            data.getlist(f"{name}.{column.name}") or data.getlist(f"{name}.{column.formerly}")
            for column in self.columns
        ]
        rows = (
            {name: text for name, cell in zip(names, row, strict=True) if (text := clean_text(cell))}
            for row in zip_longest(*texts)
        )
        filled = [row for row in rows if row]
        # Showing the form again, to say so beside the grid, would itself take minutes.
        if len(filled) > 2 * self.most:
            raise AnnexError(f"The form has {len(filled):,} rows where the limit is {self.most:,}.")
        return filled

    def value_omitted_from_data(self, data: Mapping[str, object], files: object, name: str) -> bool:
        """Return True if the data has no input of this grid at all."""
        return not any(key == name or key.startswith(f"{name}.") for key in data)

    def id_for_label(self, id_: str) -> str:
        return ""


class GridBox(Box):
    """A list of objects, with a row for each and a column for each member."""

    widget: GridWidget
    columns_of_members: ClassVar[Mapping[str, str]] = {}
    """The column that shows a member, where several share one."""

    def __init__(self, declared: Declared, columns: Sequence[GridColumn], *, spare: int = 1) -> None:
        most = declared.most if isinstance(declared, Nested) else 0
        super().__init__(declared, GridWidget(columns, spare, most, labelled=self.labelled_rows), wide=True)
        self.columns = {column.name: column for column in columns}

    def to_python(self, value: Any) -> Cells:
        """Return the rows of typed text as a list, not yet parsed."""
        return list(value or [])

    def format_value(self, value: Any, labels: Labels) -> Cells:
        rows = ({name: item[name] for name in self.columns if item.get(name) is not None} for item in value)
        return [{name: self._format_cell(name, cell, labels) for name, cell in row.items()} for row in rows]

    def _format_cell(self, name: str, cell: Any, labels: Labels) -> str:
        if name == "source":
            return labels(f"sources/{cell}")
        return format_field(self.columns[name].declared, cell)

    def parse(self, typed: Cells) -> Any:
        return [
            {name: self._parse_cell(index, name, row.get(name, "")) for name in self.columns}
            for index, row in enumerate(typed)
        ]

    def _parse_cell(self, row_index: int, column_name: str, text: str) -> object:
        try:
            return parse_text(self.columns[column_name].declared, text)
        except InvalidValue as unfit:
            label = self.columns[column_name].label
            self.mark_fault((row_index, column_name), f"{label} {unfit.message}")
            raise InvalidValue(f"({label}, row {row_index + 1}) {unfit.message}") from None

    def _column_of(self, member: object) -> GridColumn | None:
        return self.columns.get(self.columns_of_members.get(str(member), str(member)))

    def mark_fault(self, path: FieldPath, text: str) -> None:
        """Show an error at the row that `path` leads to, and at its cell if the path names a member."""
        if path and isinstance(path[0], int):
            column = self._column_of(path[1]) if path[1:] else None
            self.widget.faults.setdefault(path[0], {})[text] = column.name if column else None

    def error_prefix(self, path: FieldPath, typed: Cells) -> str:
        return f"Row {path[0] + 1}: " if path and isinstance(path[0], int) else ""

    def as_text(self, typed: Cells) -> str:
        return "\n".join(" | ".join(row.values()) for row in typed)

    def item_text(self, item: Record, member: str | None, labels: Labels) -> str:
        row = self.format_value([item], labels)[0]
        column = self._column_of(member)
        return row.get(column.name, "") if column else self.as_text([row])

    def item_position(self, step: int, member: str | None) -> str:
        column = self._column_of(member)
        return f"row {step + 1}" + (f", {column.label}" if column else "")


class CitationGrid(GridBox):
    """A record's citations, with the cited field in the first column."""

    def format_value(self, value: Mapping[str, Record], labels: Labels) -> Cells:
        return super().format_value([{"field": name, **citation} for name, citation in value.items()], labels)

    def parse(self, typed: Cells) -> dict[str, Record]:
        """Return the citations by field name. Raises `InvalidValue` for a missing or repeated field."""
        rows = super().parse(typed)
        cited = {row.pop("field"): row for row in rows}
        if None in cited or len(cited) < len(rows):
            raise InvalidValue("need a figure in each row, and each figure only once.")
        return cited

    def item_at(self, value: Mapping[str, Record], step: str) -> Record | None:
        return value.get(step)

    def item_text(self, item: Record, member: str | None, labels: Labels) -> str:
        return self.as_text(super().format_value([item], labels))

    def item_position(self, step: object, member: str | None) -> str:
        """Return the cited field's name, which is `step`."""
        return str(step)


class TableGrid(GridBox):
    """A rule table's rows. A cell that does not suit its column stays text, for the write path to refuse."""

    def __init__(self, declared: Declared, columns: Sequence[GridColumn], rows: Sequence[Record]) -> None:
        """Set the help text, and remember the stored cells so that untouched ones keep their values."""
        super().__init__(declared, columns)
        self.help_text = (
            "An empty cell is unknown. To remove a row, empty it."
            if columns
            else "Name the columns and save. Then the cells appear here."
        )
        # Reading a cell that nobody touched could turn 3 into "3", and so into a house rule.
        self._untouched = {
            (name, format_field(Text(), cell)): cell for row in rows for name, cell in row.items()
        }

    def _format_cell(self, name: str, cell: object, labels: Labels) -> str:
        return format_field(Text(), cell)

    def _parse_cell(self, index: int, name: str, text: str) -> object:
        """Parse a cell. An unchanged one keeps its stored value, and an invalid one stays text."""
        column = self.columns[name]
        if (column.formerly or name, text) in self._untouched:
            return self._untouched[column.formerly or name, text]
        with suppress(InvalidValue):
            return parse_text(column.declared, text)
        return text


def cell_field(column: Record) -> Declared:
    """Return the declared field that parses and formats the cells of a rule table's column."""
    return _CELL_KINDS.get(column.get("kind")) or Text()
