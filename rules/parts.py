"""Finding the load or the ship that a force's unit names."""

from collections.abc import Callable, Sequence

from rules.names import fold
from rules.records import Record
from rules.records.parts import UnitEntry
from rules.references import Reference


def load_names(aircraft: Record) -> list[str]:
    """What each of an aircraft's ordnance loads goes by: its name, or else its number."""
    return [load["name"] or str(number) for number, load in enumerate(aircraft.get("loadouts") or (), 1)]


def chosen_load(aircraft: Record, chosen: str) -> int | None:
    """The index of the load that has this name, or else this number."""
    names = load_names(aircraft)
    spellings = [*map(fold, names), *map(str, range(1, len(names) + 1))]
    return spellings.index(fold(chosen)) % len(names) if fold(chosen) in spellings else None


def carrier_of(unit: UnitEntry, units: Sequence[UnitEntry], class_name: Callable[[str], str]) -> int | None:
    """The index of the ship that an aircraft is aboard: its side's first that goes by that name."""
    names = {index: goes_by(one, class_name) for index, one in enumerate(units) if is_fleetmate(one, unit)}
    return next((index for index, name in names.items() if fold(name) == fold(unit["aboard"] or "")), None)


def is_fleetmate(ship: UnitEntry, unit: UnitEntry) -> bool:
    """Whether `ship` is a ship on the unit's side."""
    return ship["side"] == unit["side"] and Reference(ship["platform"]).collection == "ships"


def goes_by(unit: UnitEntry, class_name: Callable[[str], str]) -> str:
    """A unit's own name, or else its class's."""
    return unit["name"] or class_name(unit["platform"])
