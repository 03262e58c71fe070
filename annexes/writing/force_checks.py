"""Validation of a force's sides, airfields and units."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from annexes.problems import FieldPath
from annexes.schema.parts.unit_lines import FORM
from annexes.schema.parts.unit_systems import AIRCRAFT_STORES
from rules.errors import quoted
from rules.force_units import (
    find_airfield,
    find_carrier_index,
    find_load_index,
    is_fleetmate,
    load_names,
    unit_name,
)
from rules.harpoon.mounts import carries_aircraft
from rules.harpoon.units.condition import Lookup, UnitCondition
from rules.messages import Message
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.records.others import ForceRecord
from rules.records.parts import UnitEntry
from rules.references import Reference
from rules.unit_condition import condition_faults

Faults = Iterator[tuple[FieldPath, str]]


MOST_UNITS = 1000
"""A force prints sheets and counters for each of its units."""


def force_faults(force: ForceRecord, lookup: Lookup) -> Faults:
    """Yield the faults of a force: too many sides or units, a repeated side, and invalid members."""
    sides = Counter(fold(side["name"]) for side in force["sides"])
    if len(sides) > 20 or any(uses > 1 for uses in sides.values()):
        yield ("sides",), "A force has at most 20 sides, each with a name of its own."
    if sum(unit["count"] for unit in force["units"]) > MOST_UNITS:
        yield ("units",), f"A force has at most {MOST_UNITS:,} ships and aircraft."
    yield from _airfield_faults(force, lookup)
    for index, unit in enumerate(force["units"]):
        if not (platform := lookup(unit["platform"]) if unit["platform"] else None):
            continue
        faults = {
            "loadout": _loadout_fault(unit, platform),
            "aboard": _aboard_fault(unit, force, lookup),
            "start": _start_fault(unit, platform),
        }
        yield from ((("units", index, member), fault) for member, fault in faults.items() if fault)
        if not any(faults.values()):
            yield from ((("units", index), fault) for fault in condition_faults(unit, platform, lookup))


def _airfield_faults(force: ForceRecord, lookup: Lookup) -> Faults:
    """Yield a fault for each airfield that has half a position, or the name of another base of its side."""
    ships = (unit for unit in force["units"] if Reference(unit["platform"]).collection == "ships")
    taken = {(ship["side"], fold(unit_name(ship, partial(_name_of, lookup)))) for ship in ships}
    for index, airfield in enumerate(force["airfields"]):
        side, name = airfield["side"], airfield["name"]
        if not fold(name):
            yield (
                ("airfields", index),
                f"An airfield's name needs a letter or a digit, and {quoted(name)} has none.",
            )
        elif (side, fold(name)) in taken:
            yield (
                ("airfields", index),
                f"{side} has another ship or airfield called {quoted(name)}. Rename one.",
            )
        elif (airfield["east_nm"] is None) != (airfield["north_nm"] is None):
            yield ("airfields", index), Message("A position needs both {east_nm} and {north_nm}.")
        taken.add((side, fold(name)))


def _name_of(lookup: Lookup, reference: str) -> str:
    """Return the name of the referenced record, or "" if there is no such record."""
    return str((lookup(reference) or {}).get("name", ""))


def _loadout_fault(unit: UnitEntry, platform: Record) -> str | None:
    """Return why a force unit's ordnance load is invalid for its platform, or None."""
    if unit["weapons"] and unit["loadout"]:
        return "An aircraft can have its own load or a listed one, but not both."
    for store in unit["weapons"] if "loadouts" in platform else ():
        weapon = Reference(store["weapon"])
        if weapon and weapon.collection not in AIRCRAFT_STORES:
            return Message("An aircraft cannot carry {}, which is a ship's missile.", weapon)
        if not store["count"]:
            return "An aircraft's own load cannot have 0 of a weapon. Leave the weapon out."
    if not unit["loadout"] or find_load_index(platform, unit["loadout"]) is not None:
        return None
    known = ", ".join(load_names(platform)) or "none"
    return f"{platform['name']} has no ordnance load {quoted(unit['loadout'])}. It has {known}."


def _start_fault(unit: UnitEntry, platform: Record) -> str | None:
    """Return why the unit's starting position, altitude or depth is invalid, or None."""
    if (unit["east_nm"] is None) != (unit["north_nm"] is None):
        return Message("A position needs both {east_nm} and {north_nm}.")
    if unit["altitude"] and Reference(unit["platform"]).collection != "aircraft":
        return f"Only an aircraft has an altitude, and {platform['name']} is a ship."
    if unit["depth"] not in (None, "surface") and platform.get("category") != "submarine":
        return f"Only a submarine has a depth, and {platform['name']} is none."
    return None


def _aboard_fault(unit: UnitEntry, force: ForceRecord, lookup: Lookup) -> str | None:
    """Return why a force's unit cannot be at the ship or airfield that it names, or None."""
    if not unit["aboard"]:
        return None
    if Reference(unit["platform"]).collection != "aircraft":
        return "Only an aircraft can be aboard a ship."
    if find_airfield(unit, force["airfields"]):
        return None
    class_name = partial(_name_of, lookup)
    index = find_carrier_index(unit, force["units"], class_name)
    if index is None:
        names = [unit_name(ship, class_name) for ship in force["units"] if is_fleetmate(ship, unit)]
        airfields = [airfield["name"] for airfield in force["airfields"] if airfield["side"] == unit["side"]]
        names = airfields + names
        hint = did_you_mean(unit["aboard"], names) or (f" It has {', '.join(names[:8])}." if names else "")
        if any(fold(unit["aboard"]).startswith(fold(name)) for name in names) and " " in unit["aboard"]:
            hint += f" A unit must read {FORM}."
        noun = "ship or airfield" if airfields else "ship"
        return f"{unit['side']} has no {noun} called {quoted(unit['aboard'])}.{hint}"
    if UnitCondition.of(force["units"][index]).disables(unit["platform"]):
        return (
            f"{unit['aboard']} is without {class_name(unit['platform'])} or has it out of action,"
            " so none can fly from her. Change her condition, or leave this unit out."
        )
    ship = lookup(force["units"][index]["platform"]) or {}
    is_submarine = ship.get("category") == "submarine"
    if is_submarine and not (ship["air_group"] or any(map(carries_aircraft, ship["mounts"]))):
        return f"{unit['aboard']} is a submarine with no pad or air group, so no aircraft can be aboard."
    return None
