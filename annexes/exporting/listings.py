"""Ships, aircraft and forces as listings, laid out as the annexes print them (2.2.1, 2.2.2)."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from annexes.exporting.extract import Extract
from annexes.exporting.field_text import FieldFormatter
from annexes.fields import Choice, Declared, Flag, Number
from annexes.importing.labels import LISTING_COLLECTIONS, VERBATIM, parse_labels
from annexes.notation.cells import CellReader
from annexes.notation.export_marks import REVISION
from annexes.notation.forces import NO_TEAM, format_airfield
from annexes.notation.headings import COMPUTED, Heading
from annexes.notation.numerals import format_numeral
from annexes.notation.parsed_cell import FileStyle
from annexes.problems import InvalidValue
from annexes.schema.collections import Collection
from annexes.schema.parts import Parts
from rules.names import fold
from rules.records import Record
from rules.records.common_fields import PROVENANCE

WIDTH = 72
_HALF = 38
_ON_FIRST_LINE = {"ships": "type", "aircraft": "mission"}
_SAFE_TEXT = re.compile(r"[^\W_][^:\n]*")
_MARGIN = re.compile(r"(.*[^\s,]) ([A-Q](?:, ?[A-Q])*)")
_BREAKDOWN = {
    "damage": "printed_damage_row",
    "speed_kts": "printed_speed_row",
    "submerged_speed_kts": "printed_submerged_speed_row",
}

Readers = Callable[..., CellReader]
"""`_cell_reader`, cached for one export, since a reader keeps each text that it has parsed."""


def listings_chunks(extract: Extract) -> Iterator[bytes]:
    """Yield each exported ship, aircraft and force as a block of UTF-8 text in the annexes' layout."""
    formatter, readers, separator = FieldFormatter(extract), cache(_cell_reader), ""
    for collection in LISTING_COLLECTIONS:
        for reference, document in extract.documents_in(collection):
            lines = _Listing(collection, document, formatter, readers).lines(extract.origins[reference])
            yield (separator + "".join(f"{line}\n" for line in lines)).encode()
            separator = "\n\n"


class _Listing:
    """Formats one record. `texts` holds the text of each field that is not yet written."""

    def __init__(
        self, collection: Collection, document: Record, formatter: FieldFormatter, readers: Readers
    ) -> None:
        self.collection, self._readers = collection, readers
        self.record, self.derived = collection.record_of(document), document["derived"]
        self.texts = {name: formatter.format(collection, self.record, name) for name in collection.fields}

    def lines(self, origin: str) -> Iterator[str]:
        """Yield the listing's lines. Each step removes the fields that it writes from `texts`."""
        yield from self._heading_lines()
        yield f"{REVISION}: {origin}"
        last = {name: self.texts.pop(name) for name in ("remarks", *PROVENANCE)}
        breakdown = list(self._breakdown_lines())
        yield from self._figure_lines()
        if self.collection.name == "forces":
            yield from self._side_lines()
        for parts in self.collection.parts:
            if text := self.texts.pop(parts.name, ""):
                yield f"{parts.label}:"
                yield from self._part_lines(parts, text.split("\n"))
        yield from breakdown
        for name, text in last.items():
            yield from self._field_lines(name, text)

    def _heading_lines(self) -> Iterator[str]:
        """Yield the lines of name, type or mission, key and annex, popping those fields from `texts`."""
        kind = _ON_FIRST_LINE.get(self.collection.name, "")
        name = self.texts.pop("name")
        if not _SAFE_TEXT.fullmatch(name):
            yield from _verbatim_block("Name", name)
        elif kind and self._reads_back(kind, self.texts[kind]):
            yield _justify(name, self.texts.pop(kind))
        else:
            yield name
        yield _two_columns(f"Key: {self.texts.pop('key')}", f"Annex: {self.collection.name}")

    def _figure_lines(self) -> Iterator[str]:
        """Yield the remaining simple fields as `Label: value` lines, with short ones two to a line."""
        short, long = [], []
        for name, field in self.collection.fields.items():
            if name not in self.texts or isinstance(field, Parts) or name in ("sides", "airfields"):
                continue
            text = self._pop_value_text(name, field)
            is_figure = text and isinstance(field, Number | Flag | Choice)
            lines = [f"{field.label}: {text}"] if is_figure else self._field_lines(name, text)
            if is_figure or (len(lines) == 1 and len(lines[0]) < _HALF and name != "aliases"):
                short += lines
            else:
                long += lines
        for index in range(0, len(short), 2):
            yield _two_columns(*short[index : index + 2])
        yield from long

    def _pop_value_text(self, name: str, field: Declared) -> str:
        """Pop a field's text from `texts`, adding its unit. Empty damage points give the computed ones."""
        text = self.texts.pop(name)
        if name == "printed_damage_points" and not text and self.derived.get("damage_points") is not None:
            return f"{self.derived['damage_points']} {COMPUTED}"
        if name == "critical_armor" and not text and "armo" in (self.record["remarks"] or "").lower():
            # Otherwise a remark on critical hit armor would set it.
            return "[]"
        with_unit = text and isinstance(field, Number) and field.unit not in {"", "year", "points"}
        return f"{text} {field.unit}".replace(" %", "%").replace("long tons", "tons") if with_unit else text

    def _breakdown_lines(self) -> Iterator[str]:
        """Yield the damage and speed breakdown: the printed rows, popped from `texts`, or computed ones."""
        computed = self.derived.get("breakdown") or {}
        rows = []
        for member, name in _BREAKDOWN.items():
            printed = self.texts.pop(name, "") and self.record[name]
            if figures := printed or computed.get(member):
                row = "".join(f" {format_numeral(figure):>5}" for figure in figures)
                ending = ("" if member == "damage" else "  Sinks") + ("" if printed else f"  {COMPUTED}")
                rows.append(f"{self.collection.fields[name].label + ':':11}{row}{ending}")
        yield from ["Damage and Speed Breakdown:", *rows] if rows else []

    def _side_lines(self) -> Iterator[str]:
        """Yield each side with its team, player and orders, and its airfields and units if in order.

        Units so written leave `texts`. If a side's name could be misread, the sides go out verbatim.
        """
        sides, units = self.record["sides"], self.record["units"]
        lines = self.texts["units"].split("\n") if units else []
        order = [side["name"] for side in sides]
        if not all(_SAFE_TEXT.fullmatch(name) and '"' not in name and ";" not in name for name in order):
            yield from _verbatim_block("Sides", self.texts["sides"])
            yield from _verbatim_block("Airfields", self.texts["airfields"])
            return
        bare = [line.removeprefix(f"{unit['side']}: ") for unit, line in zip(units, lines, strict=True)]
        by_side = _is_in_order(units, order) and all(map(_is_safe_unit, bare))
        airfields = self.record["airfields"]
        listed = airfields if _is_in_order(airfields, order) else []
        for name, side in zip(order, sides, strict=True):
            yield f"Side: {name}"
            yield from _side_label("Team", side["team"] or "")
            for airfield in (airfield for airfield in listed if airfield["side"] == name):
                yield from _side_label("Airfield", format_airfield(airfield, with_side=False))
            if by_side:
                yield from (line for unit, line in zip(units, bare, strict=True) if unit["side"] == name)
            for label in ("Player", "Orders"):
                yield from _verbatim_block(label, side[label.lower()] or "")
        if not listed:
            yield from _verbatim_block("Airfields", self.texts["airfields"])
        if by_side:
            del self.texts["units"]

    def _part_lines(self, parts: Parts, lines: list[str]) -> Iterator[str]:
        """Yield a list's lines with annex letters in the margin, marking misreadable ones as verbatim."""
        reader = self._readers(self.collection, parts.name, literal=False)
        as_typed = all(reader.parse_part_lines([line]).values == {parts.name: [line]} for line in lines)
        for line in lines:
            # Loads are named before a colon, and a line that starts like a label would end the list.
            is_safe = not line.startswith(("#", VERBATIM, "{")) and not any(
                label.fields for label in parse_labels(line, LISTING_COLLECTIONS)
            )
            text = line if as_typed and is_safe else f"{VERBATIM} {line}"
            margin = _MARGIN.fullmatch(text)
            yield _justify(*margin.groups()) if margin else text

    def _field_lines(self, name: str, text: str) -> list[str]:
        """Return a field as a `Label: text` line, or a verbatim block for remarks and misreadable text."""
        label = self.collection.fields[name].label
        if name != "remarks" and self._reads_back(name, text):
            return [f"{label}: {text}"]
        return _verbatim_block(label, text)

    def _reads_back(self, name: str, text: str) -> bool:
        """Return True if the text imports unchanged beside its label, as "unknown" or "Mk 1*" would not."""
        if not _SAFE_TEXT.fullmatch(text):
            return False
        try:
            readers = (self._readers(self.collection, name, literal=literal) for literal in (False, True))
            typed, literal = (reader(text).values for reader in readers)
        except InvalidValue:
            return False
        return typed == literal and not text.endswith((",", ";"))


def _is_in_order(items: list[Record], sides: list[str]) -> bool:
    """Return True if units or airfields come side by side, in the order of these sides."""
    runs = [name for name, _ in groupby(item["side"] for item in items)]
    return runs == [name for name in sides if name in runs]


def _is_safe_unit(line: str) -> bool:
    """Return True if a unit's line would be read as one under its side, and not as a label."""
    return bool(_SAFE_TEXT.fullmatch(line.replace(" out of action: ", " ", 1)))


def _side_label(label: str, text: str) -> list[str]:
    """Return a side's `Label: text` line, or a verbatim block for text that could be misread there."""
    is_safe = _SAFE_TEXT.fullmatch(text) and fold(text) not in NO_TEAM and not text.endswith((",", ";"))
    return [f"{label}: {text}"] if is_safe else _verbatim_block(label, text)


def _cell_reader(collection: Collection, name: str, *, literal: bool) -> CellReader:
    """Return the importer's parser for one field. With `literal`, it takes text just as it stands."""
    return CellReader(collection, Heading(name, 0), FileStyle(".", literal=literal))


def _verbatim_block(label: str, text: str) -> list[str]:
    """Return the label's line and then each line of the text marked as verbatim, or nothing for no text."""
    return [f"{label}:", *(f"{VERBATIM} {line}".rstrip() for line in text.split("\n"))] if text else []


def _justify(left: str, right: str) -> str:
    """Return one line with `left` at its start and `right` against the right margin."""
    return f"{left}    {right:>{max(0, WIDTH - len(left) - 4)}}"


def _two_columns(left: str, right: str = "") -> str:
    return f"{left:{_HALF - 4}}    {right}".rstrip()
