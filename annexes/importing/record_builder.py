"""Gathers the cells of one row or listing into a draft's values, with their errors and notices."""

from collections.abc import Callable, Mapping
from typing import Any

from annexes.fields import Choice, Declared, Text
from annexes.importing.results import Reading
from annexes.notation.cells import CellReader
from annexes.notation.figures import UNPLACED
from annexes.notation.headings import vocabulary
from annexes.notation.parsed_cell import ParsedCell
from annexes.problems import InvalidValue, Kind, Place, Remark
from annexes.schema.collections import Collection
from annexes.schema.parts import Parts
from rules.errors import quoted
from rules.harpoon.shared_types import SPEED_FIELDS, band_of_top_speed
from rules.names import fold
from rules.records import Record

_HITS = {"SAM": "air_hit_pct", "SSM": "surface_hit_pct"}


class RecordBuilder:
    """Collects the values of one row or listing.

    A `spot` is a column's or a line's number, and `place` locates one.
    """

    def __init__(self, collection: Collection, reading: Reading, place: Callable[[int], Place]) -> None:
        self.collection, self.reading, self.place = collection, reading, place
        self.values: dict[str, Any] = {}
        self.spots: dict[str, int] = {}
        self.broken = False
        self._implied: dict[str, object] = {}
        self._pair: int | None = None

    def add_cell(self, reader: CellReader, cell: str, spot: int) -> None:
        """Parse a cell and store its values, or record an error if it is invalid."""
        try:
            self.add_parsed(reader(cell), cell, spot)
        except InvalidValue as unfit:
            self.error(f"{reader.field.label} {quoted(cell)} {unfit.message}", spot, reader.name)

    def add_parsed(self, parsed: ParsedCell, cell: str, spot: int) -> None:
        """Store the values of a parsed cell, with a notice if it had to be interpreted."""
        for name, value in parsed.values.items():
            if name in self.values:
                self._merge_repeated_field(name, value, spot)
            else:
                self.values[name], self.spots[name] = value, spot
        self._implied |= parsed.implied
        if parsed.kinds:
            self._report_interpretation(parsed, cell, spot)

    def error(self, message: str, spot: int, *path: str) -> None:
        """Record an error at `spot`, and mark the record as broken."""
        self.reading.errors.append(Remark(message, self.place(spot), path))
        self.broken = True

    def finish(self, catalog: Callable[[], Mapping[str, Record]] = dict) -> dict[str, object]:
        """Return the record's values, after settling those that depend on its other cells.

        `catalog` gives the stored systems and aircraft, in case a figure needs one's role or kind.
        """
        for noun in sorted(UNPLACED & self.values.keys()):
            self._assign_vague_figure(noun, catalog)
        if self._implied:
            self.values = self._implied | self.values
        if self._pair is not None and self._cannot_dive():
            cell = quoted(self.place(self._pair).text)
            message = f"{cell} has two speeds, but this is not a submarine. Keep one."
            self.error(message, self._pair, "speed_kts")
            del self.values["speed_kts"], self.values["submerged_speed_kts"]
        fields_for = self._resolve_field_names
        if estimated := self.values.get("estimated"):
            self.values["estimated"] = [name for typed in estimated for name in fields_for(typed)]
        if isinstance(cited := self.values.get("citations"), dict):
            self.values["citations"] = {name: cited[typed] for typed in cited for name in fields_for(typed)}
        return self.values

    def _assign_vague_figure(self, noun: str, catalog: Callable[[], Mapping[str, Record]]) -> None:
        """Move a plain Speed or Hit to the fields for the record's kind or role, with a notice or error."""
        value, spot = self.values.pop(noun), self.spots[noun]
        deciding = "kind" if noun == "speed" else "role"
        field, choice = self.collection.fields.get(deciding), self.values.get(deciding)
        if isinstance(field, Choice):
            stored = {} if choice else self._find_stored(catalog())
            choice = field.spellings.get(fold(choice)) if choice else stored.get(deciding)
        if noun == "speed":
            names = [SPEED_FIELDS[band_of_top_speed(value, choice)]]
        else:
            names = [name for role, name in _HITS.items() if not field or role in (choice or "")]
        names = [name for name in names if name in self.collection.fields]
        if not names:
            message = f"{value} could be its air or its surface hit chance. Give its role, or say which."
            self.error(message, spot)
            return
        for name in names:
            self.values.setdefault(name, value)
            self.spots.setdefault(name, spot)
        description = " and ".join(_format_field(self.collection.fields[name], value) for name in names)
        self.reading.notice(Kind.PLACED, f"The one {noun} figure is read as {description}.", self.place(spot))

    def _find_stored(self, documents: Mapping[str, Record]) -> Record:
        """Return the stored document that has this record's key or name, or {} if there is none."""
        key, name = self.values.get("key"), fold(str(self.values.get("name") or ""))
        for reference, document in documents.items():
            if reference.startswith(f"{self.collection.name}/") and (
                document["key"] == key or name in map(fold, [document["name"], *document["aliases"]])
            ):
                return document
        return {}

    def _merge_repeated_field(self, name: str, value: object, spot: int) -> None:
        """Append a second value to a list or multi-line field. Elsewhere, report an error if it differs."""
        field, earlier = self.collection.fields.get(name, self.collection.fields["name"]), self.values[name]
        if isinstance(field, Parts):
            # One entry past the limit is enough for the write path to refuse, and copying more takes long.
            self.values[name] = earlier + value if len(earlier) <= field.most else earlier
        elif value == earlier:
            return
        elif joins_cells(field):
            self.values[name] = f"{earlier}\n{value}"
        else:
            message = f"{field.label} is given twice, as {quoted(earlier)} and {quoted(value)}. Keep one."
            self.error(message, spot, name)

    def _report_interpretation(self, parsed: ParsedCell, cell: str, spot: int) -> None:
        """Add a notice of how a cell was read, unless its field is undecided. Remember any pair of speeds."""
        if Kind.PAIR in parsed.kinds and "submerged_speed_kts" in parsed.values:
            self._pair = spot
        if parsed.values.keys() & UNPLACED:
            return
        fields = self.collection.fields
        stated = (name for name in parsed.values if name in fields)
        description = ", ".join(_format_field(fields[name], parsed.values[name]) for name in stated)
        kind = min(parsed.kinds, key=list(Kind).index)
        self.reading.notice(kind, f"{quoted(cell)} is read as {description or 'unknown'}.", self.place(spot))

    def _cannot_dive(self) -> bool:
        """Return True if the record states a type or category, and nothing in it suggests a submarine."""
        words = " ".join(str(self.values.get(name) or "") for name in ("type", "category")).upper()
        can_dive = "SS" in words or "SUB" in words or self.values.get("submerged_tons")
        return bool(words.strip()) and not can_dive

    def _resolve_field_names(self, typed: object) -> list[object]:
        """Return the fields that a typed name or label stands for, or the text itself if it is not known.

        "Displacement" stands for whichever displacements the record gives.
        """
        words = vocabulary(self.collection)
        heading = isinstance(typed, str) and typed not in words.fields and words.find(typed)
        if not heading:
            return [typed]
        family = words.families.get(heading.name)
        if family and (heading.vague or (heading.rank and heading.name not in self.values)):
            return [name for name in family.members if name in self.values] or [heading.name]
        return [heading.name]


def joins_cells(field: Declared) -> bool:
    """Return True if several cells for the field are joined, as Guns and Missiles are into weapons."""
    return isinstance(field, Parts) or (isinstance(field, Text) and field.lines)


def _format_field(field: Declared, value: object) -> str:
    """Return the field's label, the value and its unit, such as `speed 33 kts`."""
    shown = f"{value:,}" if isinstance(value, int | float) and field.unit else quoted(value)
    if field.unit in ("", "year") and isinstance(value, int | float):
        return f"{field.label.lower()} {value}"
    return f"{field.label.lower()} {shown} {field.unit}".rstrip()
