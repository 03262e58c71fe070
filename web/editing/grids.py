"""Lists whose items have several members, edited as a grid: hulls, a force's units, a rule table's cells."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from annexes.fields import Declared, Figure, Flag, Nested, Text
from annexes.notation.values import format_field
from annexes.problems import AnnexError, FieldPath, InvalidValue
from annexes.schema.parts import Labels
from annexes.schema.parts.units import Units
from rules.records import Record
from web.editing.boxes import Box, clean_text, parse_text

Cells = list[dict[str, str]]
"""The text in each row that is not empty, by column."""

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


class GridWidget(forms.Widget):
    """A table of inputs. Those of a column share one name, so a row can be added by copying the last."""

    template_name = "web/parts/grid.html"
    use_fieldset = True

    def __init__(self, columns: Sequence[GridColumn], spare: int, most: int) -> None:
        super().__init__()
        self.columns, self.spare, self.most = columns, spare, most

    def get_context(
        self, name: str, value: Cells | None, attrs: dict[str, object] | None
    ) -> dict[str, object]:
        rows = []
        for number, row in enumerate([*(value or []), *[{}] * self.spare], 1):
            inputs = []
            for column in self.columns:
                label = {"aria-label": f"{column.label}, row {number}"}
                inputs.append(column.widget.render(f"{name}.{column.name}", row.get(column.name), label))
            rows.append(inputs)
        return {"name": name, "columns": self.columns, "rows": rows}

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

    def __init__(self, declared: Declared, columns: Sequence[GridColumn], *, spare: int = 1) -> None:
        most = declared.most if isinstance(declared, Nested) else 0
        super().__init__(declared, GridWidget(columns, spare, most), wide=True)
        self.columns = {column.name: column for column in columns}

    def to_python(self, value: Any) -> Cells:
        """Return the rows of typed text as a list, not yet parsed."""
        return list(value or [])

    def format_value(self, value: Any, labels: Labels) -> Cells:
        rows = ({name: item[name] for name in self.columns if item.get(name) is not None} for item in value)
        return [{name: self._format_cell(name, cell, labels) for name, cell in row.items()} for row in rows]

    def _format_cell(self, name: str, cell: Any, labels: Labels) -> str:
        if name == "platform":
            return labels(cell)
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
            raise InvalidValue(
                f"({self.columns[column_name].label}, row {row_index + 1}) {unfit.message}"
            ) from None

    def error_prefix(self, path: FieldPath, typed: Cells) -> str:
        return f"Row {path[0] + 1}: " if path and isinstance(path[0], int) else ""

    def as_text(self, typed: Cells) -> str:
        return "\n".join(" | ".join(row.values()) for row in typed)

    def item_text(self, item: Record, member: str | None, labels: Labels) -> str:
        [row] = self.format_value([item], labels)
        return row.get(member, "") if member and member in self.columns else self.as_text([row])

    def item_position(self, step: int, member: str | None) -> str:
        return f"row {step + 1}" + (f", {self.columns[member].label}" if member in self.columns else "")


class UnitGrid(GridBox):
    """A force's units. Each one's start, and a load of its own, are typed as in a listing."""

    declared: Units

    def format_value(self, value: list[Record], labels: Labels) -> Cells:
        """Return a row of text for each of the force's units, with its start and own load spelled out."""
        return super().format_value([self.declared.with_text_fields(unit, labels) for unit in value], labels)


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
