"""Differences as players read them, on the site and in errata: in labels, names and units."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annexes.fields import Choice, Declared, Link, ListOf
from annexes.reading.differences import Comparison, Difference, as_reference
from annexes.schema.collections import COLLECTIONS, Collection
from rules import words
from rules.display import display_value
from rules.messages import for_players, references_in
from rules.references import Reference

# A part's members that hold a user's own text, and those that say nothing to a reader.
_OWN_TEXT = {"name", "side", "aboard", "loadout", "area", "player", "orders", "number", "hull_number", "page"}
_UNSAID = {"id", "mounts", "basis"}


@dataclass(frozen=True)
class DiffRow:
    label: str
    old: str
    new: str


@dataclass(frozen=True)
class RecordDiff:
    """One record's differences, as text."""

    reference: Reference
    name: str
    action: str
    fields: list[DiffRow]
    derived: list[DiffRow]


def format_diffs(
    comparisons: Sequence[Comparison],
    find_names: Callable[[set[Reference]], Mapping[Reference, str]],
    unsaved: Mapping[str, str] | None = None,
    longest: int = 2000,
) -> list[RecordDiff]:
    """Return each comparison, abridged, as rows of text. `unsaved` names the records not stored yet."""
    briefs = [comparison.abridged() for comparison in comparisons]
    references = {reference for brief in briefs for reference in _references_in_diff(brief)}
    names = {str(reference): name for reference, name in find_names(references).items()}
    names.update(unsaved or {})
    diffs = []
    for brief in briefs:
        formatter = _DiffFormatter(COLLECTIONS[brief.reference.collection], names, longest)
        rows = [*map(formatter.entered_row, brief.fields)], [*map(formatter.derived_row, brief.derived)]
        diffs.append(RecordDiff(brief.reference, brief.name, brief.action, *rows))
    return diffs


@dataclass(frozen=True)
class _DiffFormatter:
    collection: Collection
    names: Mapping[str, str]
    longest: int

    def entered_row(self, difference: Difference) -> DiffRow:
        name, _, within = difference.field.partition(".")
        field = self.collection.fields[name]
        values = [_with_references(field, value) for value in (difference.old, difference.new)]
        if name == "citations" and within:
            return DiffRow(difference.label, *map(self._format, values))
        if name == "estimated" and difference.old and difference.new:
            lost = self._format_field(field, [mark for mark in values[0] if mark not in values[1]])
            gained = self._format_field(field, [mark for mark in values[1] if mark not in values[0]])
            return DiffRow("Estimate marks that differ", lost, gained)
        if within:
            label = field.label if name == "mounts" else for_players(difference.label, self.names)
            return DiffRow(label, *(self._format(value, within.rpartition(".")[2]) for value in values))
        return DiffRow(difference.label, *(self._format_field(field, value) for value in values))

    def derived_row(self, difference: Difference) -> DiffRow:
        """Return the label and the old and new text of a computed figure that changed."""
        name, label = difference.field.rpartition(".")[2], for_players(difference.label, self.names)
        values = (self._format(value, name) for value in (difference.old, difference.new))
        return DiffRow(label[:1].upper() + label[1:], *values)

    def _format_field(self, field: Declared, value: Any) -> str:
        if value and field.name == "estimated":
            return ", ".join(map(self.collection.label_of, value))
        if value and field.name == "citations":
            return "; ".join(
                f"{self.collection.label_of(name)}: {self._format(cited)}" for name, cited in value.items()
            )
        if isinstance(value, int | float):
            return words.format_figure(value, field.unit)
        element = field.item if isinstance(field, ListOf) else field
        is_choice = isinstance(element, Choice) or field.name == "damage_modifiers"
        return self._format(value, "" if is_choice else "name")

    def _format(self, value: object, name: str = "") -> str:
        """Return any value as text. `name` is the member that holds it, which gives a number's unit."""
        if isinstance(value, Mapping) and value:
            return self._format_part(value)
        if isinstance(value, list) and not all(isinstance(member, int | float) for member in value):
            between = "; " if isinstance(value[0], Mapping) else ", "
            return display_value(between.join(self._format(member, name) for member in value), self.longest)
        if isinstance(value, str):
            text = value if name in _OWN_TEXT else words.format_choice(value)
            return self.names.get(value) or display_value(text, self.longest)
        if isinstance(value, int | float):
            return words.format_figure(value, words.label_and_unit(name)[1])
        return display_value(value)

    def _format_part(self, part: Mapping[str, Any]) -> str:
        """Return a part, such as a mount or a unit, as its weapon line or a list of its members."""
        if "line" in part:
            return str(part["line"])
        members = {
            name: member for name, member in part.items() if member not in (None, []) and name not in _UNSAID
        }
        phrases = [
            self.names[members.pop(name)]
            for name, member in list(members.items())
            if isinstance(member, str) and member in self.names
        ]
        if phrases and "count" in members:
            phrases[0] = f"{members.pop('count')} × {phrases[0]}"
        phrases += (
            f"{words.label_and_unit(name)[0].lower()} {self._format(member, name)}"
            for name, member in members.items()
        )
        return ", ".join(phrases)


def _with_references(field: Declared, value: Any) -> Any:
    """Return the value with a reference for each bare key. Norway's key `no` would be misread."""
    if not value:
        return value
    if isinstance(field, Link):
        return f"{field.target}/{value}"
    if field.name == "sources":
        return [f"sources/{key}" for key in value]
    if field.name != "citations":
        return value
    if isinstance(value.get("source"), str):
        return value | {"source": f"sources/{value['source']}"}
    return {name: _with_references(field, cited) for name, cited in value.items()}


def _references_in_diff(comparison: Comparison) -> Iterator[Reference]:
    """Yield each record that the comparison's values or labels refer to."""
    fields = COLLECTIONS[comparison.reference.collection].fields
    for row in comparison.fields:
        field = fields[row.field.partition(".")[0]]
        yield from _find_references([_with_references(field, row.old), _with_references(field, row.new)])
    for row in [*comparison.fields, *comparison.derived]:
        yield from references_in(row.label)
    yield from _find_references([[row.old, row.new] for row in comparison.derived])


def _find_references(value: object) -> Iterator[Reference]:
    if isinstance(value, Mapping | list):
        for member in value.values() if isinstance(value, Mapping) else value:
            yield from _find_references(member)
    elif isinstance(value, str) and isinstance(reference := as_reference(value), Reference):
        yield reference
