"""A platform as it stands in a matchup, and its figures, read so that what is lacking gets listed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, get_args

from rules.arguments import Platform
from rules.basis import MISSING, PRINTED
from rules.errors import RuleError, quoted
from rules.exact import exact, plain
from rules.harpoon.asks import SPEED_FIELDS, Altitude, Depth
from rules.harpoon.derived.derivers import DERIVERS
from rules.harpoon.line_of_sight import Height, height_of
from rules.harpoon.matchup.shape import Lack, Row
from rules.harpoon.weapon_summary import Target
from rules.labels import in_words
from rules.parts import chosen_load, load_names
from rules.records import Record
from rules.references import Reference
from rules.tables import Tables
from rules.working import Working
from rules.worksheet import Worksheet

Position = Literal["surface", Depth, Altitude]

BANDS = get_args(Altitude)
DEPTHS = get_args(Depth)

# The field to fill in when a derived value is unknown.
_SOURCES = dict.fromkeys(("damage_points", "size_class", "radar_size", "line_of_sight_row"), "standard_tons")
_SOURCES |= dict.fromkeys(("small_nm", "very_small_nm"), "large_nm")


@dataclass(frozen=True)
class Contender:
    """A record, derived afresh with the tables in use. Index it for a figure that may well be unknown."""

    reference: str
    sheet: Worksheet

    @classmethod
    def of(cls, reference: str, record: Record, related: Mapping[str, Record], tables: Tables) -> "Contender":
        entry = cls(reference, Worksheet(record, related, tables))
        DERIVERS[entry.collection].fill(entry.sheet)
        return entry

    @property
    def collection(self) -> str:
        return Reference(self.reference).collection

    def __getitem__(self, name: str) -> Any:
        return self.sheet[name]

    def linked(self, reference: str) -> "Contender":
        if reference not in self.sheet.related:
            raise RuleError(
                f"{self['name']} refers to {reference}, which is not among its included documents."
            )
        return Contender.of(reference, self.sheet.related[reference], self.sheet.related, self.sheet.tables)


@dataclass(frozen=True)
class Unit:
    entry: Contender
    position: str
    speed_field: str
    chosen_speed_kts: Fraction | None
    loads: tuple[Record, ...]
    loaded: bool

    @property
    def kind(self) -> Target:
        return "air" if self.position in BANDS else "submarine" if self.position in DEPTHS else "surface"

    @property
    def below_layer(self) -> bool:
        return self.position in DEPTHS[2:]

    @property
    def exposed(self) -> bool:
        """It is above the water, or can put a mast there."""
        return self.position not in DEPTHS[1:]

    @property
    def speed_kts(self) -> float | None:
        speed = self.entry[self.speed_field] if self.chosen_speed_kts is None else self.chosen_speed_kts
        return None if speed is None else plain(speed)


class Inquiry(Working):
    """The working of a whole matchup. Each row of the result starts its own basis."""

    def __init__(self, work: Working) -> None:
        super().__init__(work.tables)
        self.notes = work.notes
        self.missing: list[Lack] = []
        self.reasons: list[str] = []
        """Why the row's figures differ from its record's."""
        self._rule = "2.4"
        self._listed_pct: int | None = None

    def begin(self, rule: str, name: str, text: str, *figures: Any) -> None:
        """Starts the rows of the sensor or weapon with this name."""
        self.step(rule, name, text, *figures)
        self.basis, self._rule, self.reasons = PRINTED, rule, []
        self._listed_pct = None

    def modifiers(self, table: str, column: str, conditions: Mapping[str, bool]) -> int:
        start, total = len(self.notes), super().modifiers(table, column, conditions)
        applied = [f"{one.text}: {one.value:+}%." for one in self.notes[start:] if one.value]
        if applied and self._listed_pct is not None:
            self.reasons.append(f"Its own chance is {self._listed_pct}%.")
        self.reasons += applied
        return total

    def need(self, entry: Contender, name: str) -> Any:
        """A figure that the row cannot do without."""
        value = entry[name]
        if name.endswith("hit_pct"):
            self._listed_pct = value
        if value is not None and value != []:
            return self.step(
                self._rule, value, "{}: {}", entry["name"], in_words(name), basis=entry.sheet.basis_of(name)
            )
        lack: Lack = {"reference": entry.reference, "name": entry["name"], "field": _source(entry, name)}
        if lack not in self.missing:
            self.missing.append(lack)
        return self.step(
            self._rule, None, "{} lacks its {}", entry["name"], in_words(lack["field"]), basis=MISSING
        )

    def speed(self, unit: Unit) -> Fraction | None:
        if unit.chosen_speed_kts is not None:
            return unit.chosen_speed_kts
        speed = self.need(unit.entry, unit.speed_field)
        return None if speed is None else exact(speed)

    def height(self, unit: Unit) -> Height | None:
        """Its row of the Line of Sight tables."""
        if unit.kind == "air":
            return height_of(unit.position)
        row: Height | None = (
            "periscope" if unit.kind == "submarine" else self.need(unit.entry, "line_of_sight_row")
        )
        return row

    def row(
        self,
        rule: str,
        source: Contender | str,
        range_nm: float | None,
        note: str | None,
        least: float | None = None,
    ) -> Row:
        if least is None and isinstance(source, Contender) and source["min_range_nm"]:
            least = self.need(source, "min_range_nm")
        self.step(rule, range_nm, "Its reach, in nm")
        return {
            "name": source if isinstance(source, str) else source["name"],
            "reference": None if isinstance(source, str) else source.reference,
            "min_range_nm": least or 0,
            "range_nm": range_nm,
            "note": note,
            "why": " ".join(dict.fromkeys(self.reasons)) or None,
            "basis": self.basis,
        }


def _source(entry: Contender, name: str) -> str:
    field = _SOURCES.get(name) or entry.sheet.values.get("rating_needs", {}).get(name, [name])[0]
    return "printed_damage_points" if field == "standard_tons" and entry["displacement_tons"] else field


def place(
    tables: Tables,
    which: str,
    platform: Platform,
    position: str | None,
    speed_kts: Fraction | None,
    loadout: str,
) -> Unit:
    """`which` is the platform's argument, for errors to name."""
    reference = f"{platform.collection}/{platform.document.get('key', which)}"
    entry = Contender.of(reference, platform.document, platform.included, tables)
    allowed, usual = _positions(entry)
    position = position or usual
    if position not in allowed:
        raise RuleError(
            f"{which}_position must be one of {', '.join(allowed)} for {entry['name']}, not {position}.",
            f"{which}_position",
        )
    field = SPEED_FIELDS.get(position) or ("speed_kts" if position == "surface" else "submerged_speed_kts")
    if speed_kts is not None and entry[field] is not None and speed_kts > exact(entry[field]):
        raise RuleError(
            f"{which}_speed_kts must be at most {entry[field]}, the top speed of {entry['name']} there.",
            f"{which}_speed_kts",
        )
    loads = tuple(entry["ordnance_loads"] or ())
    if loadout:
        loads = (_load(entry, loadout, f"{which}_loadout"),)
    return Unit(entry, position, field, speed_kts, loads, loaded=bool(loadout) and loads[0]["loaded"])


def placed_near(tables: Tables, platform: Platform, position: str | None) -> Unit:
    """The platform with all its loads, at that depth or altitude or else the nearest that it can reach."""
    unit = place(tables, "unit", platform, None, None, "")
    allowed, order = _positions(unit.entry)[0], get_args(Position)
    if position is None or position not in order:
        return unit
    nearest = min(allowed, key=lambda one: abs(order.index(one) - order.index(position)))
    return place(tables, "unit", platform, nearest, None, "")


def helicopters_of(ship: Unit) -> list[tuple[Unit, int]]:
    """Each type on a ship's pads or in her air group, at Low altitude, with its number."""
    sheet, counts = ship.entry.sheet, Counter[str]()
    for one in [*(sheet["mounts"] or ()), *(sheet["air_group"] or ())]:
        counts[one.get("aircraft") or one.get("weapon") or ""] += one["count"]
    return [
        (
            place(
                sheet.tables,
                "helicopter",
                Platform("aircraft", sheet.related[one], sheet.related),
                None,
                None,
                "",
            ),
            count,
        )
        for one, count in counts.items()
        if sheet.related.get(one, {}).get("kind") == "helicopter"
    ]


def _positions(entry: Contender) -> tuple[list[str], str]:
    """Where it can be, and where it is unless the user says."""
    if entry.collection == "aircraft":
        bands = [band["altitude"] for band in entry["altitudes"]] or list(BANDS)
        usual = "low" if entry["kind"] == "helicopter" else "medium"
        return bands, usual if usual in bands else bands[-1]
    if entry["category"] == "submarine":
        return ["surface", *DEPTHS[: DEPTHS.index(entry["deepest_level"]) + 1]], "periscope"
    return ["surface"], "surface"


def _load(entry: Contender, wanted: str, argument: str) -> Record:
    if (index := chosen_load(entry.sheet.record, wanted)) is None:
        listed = ", ".join(load_names(entry.sheet.record)) or "none"
        raise RuleError(
            f"{argument} {quoted(wanted)} is no ordnance load of {entry['name']}. It has {listed}.", argument
        )
    load: Record = entry["ordnance_loads"][index]
    return load
