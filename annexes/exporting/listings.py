"""Ships, aircraft and forces as listings, laid out as the annexes print them (2.2.1, 2.2.2)."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from annexes.exporting.extract import Extract
from annexes.exporting.spelling import Speller
from annexes.fields import Choice, Declared, Flag, Number
from annexes.importing.labels import LISTED, VERBATIM, labels_in
from annexes.notation.cells import CellReader
from annexes.notation.exports import REVISION
from annexes.notation.headings import COMPUTED, Heading
from annexes.notation.meaning import Style
from annexes.notation.numerals import written
from annexes.problems import Unfit
from annexes.schema.collections import Collection
from annexes.schema.parts import Parts
from rules.records import Record
from rules.records.common_fields import PROVENANCE

WIDTH = 72
_HALF = 38
_ON_FIRST_LINE = {"ships": "type", "aircraft": "mission"}
_PLAIN = re.compile(r"[^\W_][^:\n]*")
_MARGIN = re.compile(r"(.*[^\s,]) ([A-Q](?:, ?[A-Q])*)")
_BREAKDOWN = {
    "damage": "printed_damage_row",
    "speed_kts": "printed_speed_row",
    "submerged_speed_kts": "printed_submerged_speed_row",
}

Readers = Callable[..., CellReader]
"""`_cell_reader`, cached for one export, since a reader keeps each text that it has parsed."""


def listings_chunks(extract: Extract) -> Iterator[bytes]:
    speller, readers, between = Speller(extract), cache(_cell_reader), ""
    for collection in LISTED:
        for reference, document in extract.of(collection):
            lines = _Listing(collection, document, speller, readers).lines(extract.origins[reference])
            yield (between + "".join(f"{line}\n" for line in lines)).encode()
            between = "\n\n"


class _Listing:
    def __init__(self, collection: Collection, document: Record, speller: Speller, readers: Readers) -> None:
        self.collection, self._readers = collection, readers
        self.record, self.derived = collection.record_of(document), document["derived"]
        self.texts = {name: speller.text(collection, self.record, name) for name in collection.fields}

    def lines(self, origin: str) -> Iterator[str]:
        """The listing's lines. Each step takes the fields that it writes out of `texts`."""
        yield from self._heading()
        yield f"{REVISION}: {origin}"
        last = {name: self.texts.pop(name) for name in ("remarks", *PROVENANCE)}
        breakdown = list(self._breakdown())
        yield from self._figures()
        if self.collection.name == "forces":
            yield from self._sides()
        for parts in self.collection.parts:
            if text := self.texts.pop(parts.name, ""):
                yield f"{parts.label}:"
                yield from self._part_lines(parts, text.split("\n"))
        yield from breakdown
        for name, text in last.items():
            yield from self._labelled(name, text)

    def _heading(self) -> Iterator[str]:
        kind = _ON_FIRST_LINE.get(self.collection.name, "")
        name = self.texts.pop("name")
        if not _PLAIN.fullmatch(name):
            yield from _verbatim("Name", name)
        elif kind and self._is_plain(kind, self.texts[kind]):
            yield _justified(name, self.texts.pop(kind))
        else:
            yield name
        yield _side_by_side(f"Key: {self.texts.pop('key')}", f"Annex: {self.collection.name}")

    def _figures(self) -> Iterator[str]:
        """The labelled figures, with short ones two to a line."""
        short, long = [], []
        for name, field in self.collection.fields.items():
            if name not in self.texts or isinstance(field, Parts) or name == "sides":
                continue
            text = self._stated(name, field)
            if text and isinstance(field, Number | Flag | Choice):
                short.append(f"{field.label}: {text}")
            elif (
                len(lines := self._labelled(name, text)) == 1 and len(lines[0]) < _HALF and name != "aliases"
            ):
                short += lines
            else:
                long += lines
        for index in range(0, len(short), 2):
            yield _side_by_side(*short[index : index + 2])
        yield from long

    def _stated(self, name: str, field: Declared) -> str:
        text = self.texts.pop(name)
        if name == "printed_damage_points" and not text and self.derived.get("damage_points") is not None:
            return f"{self.derived['damage_points']} {COMPUTED}"
        if name == "critical_armor" and not text and "armo" in (self.record["remarks"] or "").lower():
            # Otherwise a remark on critical hit armor would set it.
            return "[]"
        with_unit = text and isinstance(field, Number) and field.unit not in {"", "year", "points"}
        return f"{text} {field.unit}".replace(" %", "%").replace("long tons", "tons") if with_unit else text

    def _breakdown(self) -> Iterator[str]:
        computed = self.derived.get("breakdown") or {}
        rows = []
        for member, name in _BREAKDOWN.items():
            printed = self.texts.pop(name, "") and self.record[name]
            if figures := printed or computed.get(member):
                row = "".join(f" {written(figure):>5}" for figure in figures)
                ending = ("" if member == "damage" else "  Sinks") + ("" if printed else f"  {COMPUTED}")
                rows.append(f"{self.collection.fields[name].label + ':':11}{row}{ending}")
        yield from ["Damage and Speed Breakdown:", *rows] if rows else []

    def _sides(self) -> Iterator[str]:
        """Each side with its units, as a referee would type it, where that keeps their order."""
        sides, units = self.record["sides"], self.record["units"]
        lines = self.texts["units"].split("\n") if units else []
        order = [side["name"] for side in sides]
        if not all(_PLAIN.fullmatch(name) and '"' not in name and ";" not in name for name in order):
            yield from _verbatim("Sides", self.texts["sides"])
            return
        runs = [name for name, _ in groupby(unit["side"] for unit in units)]
        own = [line.removeprefix(f"{unit['side']}: ") for unit, line in zip(units, lines, strict=True)]
        by_side = runs == [name for name in order if name in runs] and all(map(_PLAIN.fullmatch, own))
        for side in sides:
            yield f"Side: {side['name']}"
            if by_side:
                yield from (
                    line for unit, line in zip(units, own, strict=True) if unit["side"] == side["name"]
                )
            for label in ("Player", "Orders"):
                yield from _verbatim(label, side[label.lower()] or "")
        if by_side:
            del self.texts["units"]

    def _part_lines(self, parts: Parts, lines: list[str]) -> Iterator[str]:
        """The lines of a list of parts, with annex letters in the margin and misreadable lines set off."""
        reader = self._readers(self.collection, parts.name, literal=False)
        as_typed = all(reader.lines([line]).values == {parts.name: [line]} for line in lines)
        for line in lines:
            # Loads are named before a colon, and a line that starts like a label would end the list.
            is_safe = not line.startswith(("#", VERBATIM, "{")) and not any(
                one.fields for one in labels_in(line, LISTED)
            )
            text = line if as_typed and is_safe else f"{VERBATIM} {line}"
            found = _MARGIN.fullmatch(text)
            yield _justified(*found.groups()) if found else text

    def _labelled(self, name: str, text: str) -> list[str]:
        label = self.collection.fields[name].label
        if name != "remarks" and self._is_plain(name, text):
            return [f"{label}: {text}"]
        return _verbatim(label, text)

    def _is_plain(self, name: str, text: str) -> bool:
        """Whether the text reads back unchanged beside its label, as "unknown" or "Mk 1*" would not."""
        if not _PLAIN.fullmatch(text):
            return False
        try:
            readers = (self._readers(self.collection, name, literal=literal) for literal in (False, True))
            typed, literal = (reader(text).values for reader in readers)
        except Unfit:
            return False
        return typed == literal and not text.endswith((",", ";"))


def _cell_reader(collection: Collection, name: str, *, literal: bool) -> CellReader:
    return CellReader(collection, Heading(name, 0), Style(".", literal=literal))


def _verbatim(label: str, text: str) -> list[str]:
    return [f"{label}:", *(f"{VERBATIM} {line}".rstrip() for line in text.split("\n"))] if text else []


def _justified(left: str, right: str) -> str:
    return f"{left}    {right:>{max(0, WIDTH - len(left) - 4)}}"


def _side_by_side(left: str, right: str = "") -> str:
    return f"{left:{_HALF - 4}}    {right}".rstrip()
