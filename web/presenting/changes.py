"""What a change did or would do, figure by figure, in labels, names and units."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from annexes.fields import Choice, Declared, Link, ListOf
from annexes.reading import Reader
from annexes.reading.differences import Comparison, Difference, compare
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.writing import Effect
from rules.display import shown
from rules.labels import in_words as in_a_sentence
from rules.labels import stem_and_unit
from rules.names import KEY
from rules.references import Reference
from web.presenting import words

MOST_SHOWN = 50
_LONGEST = 2000
# A part's members that hold a user's own text, and those that say nothing to a reader.
_OWN_TEXT = {"name", "side", "aboard", "loadout", "area", "player", "orders", "number", "hull_number", "page"}
_UNSAID = {"id", "mounts", "basis"}


@dataclass(frozen=True)
class Row:
    label: str
    old: str
    new: str


@dataclass(frozen=True)
class Worded:
    """One record's differences."""

    reference: Reference
    name: str
    action: str
    fields: list[Row]
    derived: list[Row]


@dataclass(frozen=True)
class Effects:
    shown: list[Worded]
    more: int


def compared(effects: Sequence[Effect]) -> Effects:
    """What a write would do."""
    new = {one.reference: one.after for one in effects[: 20 * MOST_SHOWN] if one.after and not one.before}
    unsaved = {str(reference): orjson.loads(body)["name"] for reference, body in new.items()}
    worded = in_words([*map(_comparison, effects[:MOST_SHOWN])], Reader(editor=True), unsaved)
    return Effects(worded, max(0, len(effects) - MOST_SHOWN))


def in_words(
    comparisons: Sequence[Comparison], reader: Reader, unsaved: Mapping[str, str] | None = None
) -> list[Worded]:
    briefs = [one.brief() for one in comparisons]
    references = {found for one in briefs for found in _references_of(one)}
    names = {str(reference): name for reference, name in reader.names(references).items()}
    worded = []
    for one in briefs:
        speaker = _Speaker(COLLECTIONS[one.reference.collection], {**names, **(unsaved or {})})
        rows = [*map(speaker.entered, one.fields)], [*map(speaker.derived, one.derived)]
        worded.append(Worded(one.reference, one.name, one.action, *rows))
    return worded


@dataclass(frozen=True)
class _Speaker:
    collection: Collection
    names: Mapping[str, str]

    def entered(self, difference: Difference) -> Row:
        name, _, within = difference.field.partition(".")
        field = self.collection.fields[name]
        values = [_linked(field, one) for one in (difference.old, difference.new)]
        if name == "citations" and within:
            return Row(f"Source of {self.collection.label_of(within)}", *map(self._said, values))
        if name == "estimated" and difference.old and difference.new:
            lost, gained = ([one for one in own if one not in other] for own, other in (values, values[::-1]))
            return Row("Estimate marks that differ", self._whole(field, lost), self._whole(field, gained))
        if within:
            label = field.label if name == "mounts" else self._label(difference.label)
            return Row(label, *(self._said(one, within.rpartition(".")[2]) for one in values))
        return Row(difference.label, *(self._whole(field, one) for one in values))

    def derived(self, difference: Difference) -> Row:
        name, label = difference.field.rpartition(".")[2], self._label(difference.label)
        values = (self._said(one, name) for one in (difference.old, difference.new))
        return Row(label[:1].upper() + label[1:], *values)

    def _label(self, text: str) -> str:
        """A difference's label ends in the names of the members that lead to it."""
        said = (
            self.names.get(word.strip("()")) or in_a_sentence(stem_and_unit(word)[0])
            if "_" in word or "/" in word
            else word
            for word in text.split(" ")
        )
        return " ".join(said)

    def _whole(self, field: Declared, value: Any) -> str:
        if value and field.name == "estimated":
            return ", ".join(map(self.collection.label_of, value))
        if value and field.name == "citations":
            return "; ".join(
                f"{self.collection.label_of(name)}: {self._said(one)}" for name, one in value.items()
            )
        if isinstance(value, int | float):
            return words.figure(value, field.unit)
        held = field.item if isinstance(field, ListOf) else field
        is_choice = isinstance(held, Choice) or field.name == "damage_modifiers"
        return self._said(value, "" if is_choice else "name")

    def _said(self, value: object, name: str = "") -> str:
        if isinstance(value, Mapping) and value:
            return self._part(value)
        if isinstance(value, list) and not all(isinstance(one, int | float) for one in value):
            between = "; " if isinstance(value[0], Mapping) else ", "
            return shown(between.join(self._said(one, name) for one in value), _LONGEST)
        if isinstance(value, str):
            text = value if name in _OWN_TEXT else words.choice(value)
            return self.names.get(value) or shown(text, _LONGEST)
        is_figure = isinstance(value, int | float)
        return words.figure(value, words.label_and_unit(name)[1]) if is_figure else shown(value)

    def _part(self, part: Mapping[str, Any]) -> str:
        if "line" in part:
            return str(part["line"])
        members = {name: one for name, one in part.items() if one not in (None, []) and name not in _UNSAID}
        said = [
            self.names[members.pop(name)]
            for name, one in list(members.items())
            if isinstance(one, str) and one in self.names
        ]
        if said and "count" in members:
            said[0] = f"{members.pop('count')} × {said[0]}"
        said += (
            f"{words.label_and_unit(name)[0].lower()} {self._said(one, name)}"
            for name, one in members.items()
        )
        return ", ".join(said)


def _linked(field: Declared, value: Any) -> Any:
    """The value with a reference for each bare key: Norway's key `no` would read as something else."""
    if not value:
        return value
    if isinstance(field, Link):
        return f"{field.target}/{value}"
    if field.name == "sources":
        return [f"sources/{key}" for key in value]
    if field.name == "citations" and isinstance(value.get("source"), str):
        return value | {"source": f"sources/{value['source']}"}
    return {name: _linked(field, one) for name, one in value.items()} if field.name == "citations" else value


def _references_of(comparison: Comparison) -> Iterator[Reference]:
    fields = COLLECTIONS[comparison.reference.collection].fields
    for row in comparison.fields:
        field = fields[row.field.partition(".")[0]]
        yield from _references([_linked(field, row.old), _linked(field, row.new)])
    for row in [*comparison.fields, *comparison.derived]:
        yield from _references([word.strip("()") for word in row.label.split(" ")])
    yield from _references([[row.old, row.new] for row in comparison.derived])


def _references(value: object) -> Iterator[Reference]:
    if isinstance(value, Mapping | list):
        for member in value.values() if isinstance(value, Mapping) else value:
            yield from _references(member)
    elif isinstance(value, str):
        reference = Reference(value)
        if reference.collection in COLLECTIONS and KEY.fullmatch(reference.key):
            yield reference


def _comparison(effect: Effect) -> Comparison:
    """A new record lists all that is known of it, so that a misread column shows."""
    if effect.before or not effect.after:
        return compare(effect.reference, effect.before, effect.after, effect.action.value)
    document = orjson.loads(effect.after)
    fields = [
        Difference(name, field.label, None, document[name])
        for name, field in COLLECTIONS[effect.reference.collection].fields.items()
        if name not in {"key", "name"} and document[name] not in (None, [], {})
    ]
    points = document["derived"].get("damage_points")
    derived = [] if points is None else [Difference("damage_points", "damage_points", None, points)]
    return Comparison(effect.reference, document["name"], effect.action.value, fields, derived)
