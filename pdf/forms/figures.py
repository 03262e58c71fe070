"""A document's values as they are printed: marked with their basis, and in the table's distances."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import Any, cast

import rules
from pdf.drawing.fonts import Style
from pdf.job import DISTANCES, Job
from pdf.layout.cells import BODY, UNKNOWN, Blank, Cell, Words
from rules.basis import MARKS
from rules.display import format_number
from rules.figures import Figure, resolve
from rules.harpoon.needed_figures import is_moot
from rules.harpoon.units.condition import UnitCondition
from rules.harpoon.units.platforms import Aircraft, Ship
from rules.harpoon.units.systems import Weapon
from rules.labels import label_for, split_unit
from rules.records import Record
from rules.records.shapes import SHAPES
from rules.references import Reference

NONE = "–"

_INCHES = {"yds": 36, "nm": 72_000}  # The game's nautical mile is 2,000 yards (1.4.2).
_TURNS = {
    "yards_per_tactical_turn": 1,
    "nm_per_tactical_turn": 1,
    "nm_per_phase": 0.5,
    "nm_per_intermediate_turn": 20,
}
_PER_INCH = {"inches": Decimal(1), "centimeters": Decimal("2.54")}


def format_value(value: Any) -> str:
    """Return a value as text: Yes or No, a number, or a list with commas."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        return format_number(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(format_value, value))
    return str(value)


def with_count(count: int, name: str) -> str:
    """Return `2 × name`, or just the name if the count is 1."""
    return name if count == 1 else f"{count} × {name}"


def with_units(job: Job, label: str) -> str:
    """Return the label with `{nm}` and `{yds}` replaced by the units that this job prints distances in."""
    unit = DISTANCES[job.distances]
    return label.format(nm=unit, yds="yds" if unit == "nm" else unit)


def format_distance(job: Job, value: float, unit: str) -> str:
    """Format a distance without its unit, scaled to the tabletop if the job asks for that."""
    if job.distances == "nm":
        return _format_rounded(Decimal(str(value)), 0) if value >= 100 else format_number(value)
    length = Decimal(str(value)) * _INCHES[unit] * _PER_INCH[job.distances] / job.scale
    # Tenths are as fine as a ruler reads, but a short distance must not round to 0.
    return _format_rounded(length, 0 if length >= 100 else 1 if length >= 1 else 1 - length.adjusted())


def format_move(job: Job, speed_kts: float, span: str) -> str:
    """Format the distance that a speed covers. `span` is a key of the `movement` calculator's result."""
    result = job.calculate("movement", speed_kts=speed_kts)
    if job.distances != "nm":  # Yards are the finest unit that the result has.
        return format_distance(job, result["yards_per_tactical_turn"] * _TURNS[span], "yds")
    places = 0 if span.startswith("yards") or result[span] >= 100 else 1 if result[span] >= 10 else 2
    return _format_rounded(Decimal(str(result[span])), places)


def _format_rounded(value: Decimal, places: int) -> str:
    return format_number(float(value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)))


@cache
def _field_names(collection: str) -> set[str]:
    """Return the names of the collection's stored fields and derived values."""
    return {*SHAPES[collection].__annotations__, *rules.DERIVED_TYPES[collection].__annotations__}


def figure_cell(figure: Figure[int], unit: str = "") -> Cell:
    """Return a cell of the figure with its basis mark, or an empty box if it is unknown."""
    return UNKNOWN if figure.value is None else Words(f"{figure.value}{unit}{MARKS.get(figure.basis, '')}")


@dataclass(frozen=True)
class Figures:
    """A document's values by path, such as `breakdown.damage.2`, as play uses them."""

    job: Job
    document: Record
    reference: Reference
    unit: Ship | Aircraft | None = None
    """The ship or aircraft whose document this is, if it differs from its class."""

    @classmethod
    def of(cls, job: Job, reference: str | None) -> "Figures":
        """Return a record's figures, or with no reference those of a blank form."""
        return cls(job, job.document(reference) if reference else {}, Reference(reference or ""))

    @classmethod
    def of_unit(cls, job: Job, unit: Ship | Aircraft) -> "Figures":
        """Return the figures of a ship or aircraft with its own condition and loads."""
        listed = cls.of(job, unit.reference)
        if unit is listed.platform:
            return listed
        # A unit has only Harpoon's derived values.
        stored, own = listed.document["derived"], cast(Record, unit.document)
        derived = stored | own["derived"] | {"basis": stored["basis"] | own["derived"]["basis"]}
        return cls(job, own | {"derived": derived}, unit.reference, unit)

    @property
    def is_blank(self) -> bool:
        return not self.document

    def has(self, name: str) -> bool:
        """Return True if its collection has this field or derived value. A blank form has them all."""
        return self.is_blank or name in self.document or name in _field_names(self.reference.collection)

    def is_moot(self, name: str) -> bool:
        """Return True if the field does not apply to this record, and so is printed as a dash."""
        return is_moot(self.reference.collection, self.document, name)

    def __getitem__(self, path: str) -> Any:
        """Return the value at a dotted path, or None if unknown. Raises `KeyError` for no such field."""
        name, *steps = path.split(".")
        if not self.has(name):
            raise KeyError(f"A record of {self.reference.collection} has no {name}.")
        value, _ = resolve(self.document, name)
        for step in steps:
            if value is not None:
                value = value[step] if isinstance(value, dict) else value[int(step)]
        return value

    def get(self, name: str) -> Any:
        """Return a figure that only some collections have, and None for the others."""
        return self[name] if self.has(name) else None

    @property
    def platform(self) -> Ship | Aircraft:
        """Return the record as the rules' `Ship` or `Aircraft`."""
        return self.unit or self.job.catalog.platform(self.reference)

    @property
    def condition(self) -> UnitCondition:
        """Return how the unit differs from its class. A class, or a blank form, has an empty condition."""
        return self.unit.condition if self.unit else UnitCondition()

    @property
    def ship(self) -> Ship:
        """Return the record as the rules' `Ship`."""
        ship = self.platform
        assert isinstance(ship, Ship)
        return ship

    @property
    def aircraft(self) -> Aircraft:
        """Return the record as the rules' `Aircraft`."""
        aircraft = self.platform
        assert isinstance(aircraft, Aircraft)
        return aircraft

    @property
    def weapon(self) -> Weapon:
        """Return the record as the rules' `Weapon`."""
        return self.job.catalog.system(self.reference, Weapon)

    def linked(self, field: str, collection: str) -> "Figures":
        """Return the figures of the record in `collection` whose key this field holds, or blank ones."""
        return Figures.of(self.job, self[field] and f"{collection}/{self[field]}")

    def mark(self, path: str) -> str:
        """Return the sign of a value's basis, such as `*`. A member of a derived value may have its own."""
        name, *steps = path.split(".")
        member_basis = steps and self.document.get("derived", {}).get("basis", {}).get(f"{name}.{steps[0]}")
        return MARKS.get(member_basis or resolve(self.document, name)[1], "")

    def text(self, path: str, unit: str = "") -> str | None:
        """Format the value with its basis mark and the `unit`, or return None if it is unknown."""
        value = self[path]
        if value is None or value == []:
            return None
        stored_unit = split_unit(path)[1]
        if stored_unit in ("nm", "yds"):
            text = format_distance(self.job, value, stored_unit)
        else:
            text = format_value(value) + {"%": "%", "deg": "°"}.get(stored_unit, "")
        return text and f"{text}{self.mark(path)} {with_units(self.job, unit)}".rstrip()

    def cell(self, path: str, unit: str = "", style: Style = BODY) -> Cell:
        """Return the value's `text` as a cell, or an empty box if it is unknown."""
        text = self.text(path, unit)
        return self._unknown() if text is None else Words(text, style)

    def move(self, speed: str, span: str) -> str | None:
        """Format the distance covered at the speed at that path, with its mark, or return None if unknown."""
        return None if self[speed] is None else format_move(self.job, self[speed], span) + self.mark(speed)

    def words(self, path: str) -> str | None:
        """Format a choice or a list of them as players say it, with its mark, or return None if unknown."""
        value = self[path]
        if not value:
            return None
        return ", ".join(map(label_for, [value] if isinstance(value, str) else value)) + self.mark(path)

    def choice(self, path: str, style: Style = BODY) -> Cell:
        """Return the choice's `words` as a cell, or an empty box if it is unknown."""
        words = self.words(path)
        return self._unknown() if words is None else Words(words, style)

    def traits(self, labels: Mapping[str, str]) -> list[str]:
        """Return the labels of the yes/no fields that are yes, each with its basis mark."""
        return [label + self.mark(field) for field, label in labels.items() if self[field]]

    def _unknown(self) -> Cell:
        """Return an empty box, or on a blank form just the room to write."""
        return Blank(stroke=0) if self.is_blank else UNKNOWN
