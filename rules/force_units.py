"""Finding the load, the ship or the airfield that a force's unit names."""

from collections.abc import Callable, Sequence
from typing import Final

from rules.names import fold
from rules.records import Record
from rules.records.parts import AirfieldEntry, UnitEntry
from rules.references import Reference

CONDITION_LISTS: Final = ("without", "out_of_action")
"""The members of a unit that list systems of its class."""


def load_names(aircraft: Record) -> list[str]:
    """Return the name of each of an aircraft's ordnance loads, or its number if it has no name."""
    return [load["name"] or str(number) for number, load in enumerate(aircraft.get("loadouts") or (), 1)]


def find_load_index(aircraft: Record, chosen: str) -> int | None:
    """Return the index of the load that has this name, or else this number, or None."""
    names = load_names(aircraft)
    spellings = [*map(fold, names), *map(str, range(1, len(names) + 1))]
    return spellings.index(fold(chosen)) % len(names) if fold(chosen) in spellings else None


def find_carrier_index(
    unit: UnitEntry, units: Sequence[UnitEntry], class_name: Callable[[str], str]
) -> int | None:
    """Return the index of the first ship on the unit's side that its `aboard` names, or None."""
    names = {
        index: unit_name(ship, class_name) for index, ship in enumerate(units) if is_fleetmate(ship, unit)
    }
    return next((index for index, name in names.items() if fold(name) == fold(unit["aboard"] or "")), None)


def is_fleetmate(ship: UnitEntry, unit: UnitEntry) -> bool:
    """Return True if `ship` is a ship on the unit's side."""
    return ship["side"] == unit["side"] and Reference(ship["platform"]).collection == "ships"


def unit_name(unit: UnitEntry, class_name: Callable[[str], str]) -> str:
    """Return the name of a force's ship or aircraft, or else its class's, by calling `class_name`."""
    return unit["name"] or class_name(unit["platform"])


def find_airfield(unit: Record | UnitEntry, airfields: Sequence[AirfieldEntry]) -> AirfieldEntry | None:
    """Return the airfield of the unit's side that its `aboard` names, or None."""
    wanted = unit["side"], fold(unit["aboard"] or "")
    return next(
        (base for base in airfields if unit["aboard"] and (base["side"], fold(base["name"])) == wanted), None
    )
