"""Validation that involves several of a record's fields."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

import rules
from annexes.models.columns import ALTITUDES
from annexes.problems import FieldPath
from annexes.schema.collections import Collection, collection_of
from annexes.store import documents
from annexes.writing.catalog import Catalog
from rules.collections import RULE_DATA
from rules.errors import quoted
from rules.force_units import find_carrier_index, find_load_index, is_fleetmate, load_names, unit_name
from rules.harpoon.mounts import carries_aircraft
from rules.messages import Message
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.records.others import ForceRecord
from rules.records.parts import UnitEntry
from rules.records.platforms import ShipRecord
from rules.records.weapons import MissileRecord
from rules.references import Reference

Fault = tuple[FieldPath, str]
Faults = Iterator[Fault]
Lookup = Callable[[str], Record | None]


def find_faults(
    collection: Collection, record: Record, lookup: Lookup, tables: Callable[[], rules.Tables]
) -> Faults:
    """Yield a field path and a message for each way in which the record is invalid."""
    for pair in collection.ordered_pairs:
        low, high = record[pair.low], record[pair.high]
        if low is not None and high is not None and low > high:
            first, second = collection.fields[pair.low].label, collection.fields[pair.high].label
            yield (pair.low,), f"{first} ({low}) cannot be above {second} ({high})."
    if record.get("variant_of") == record["key"]:
        yield ("variant_of",), "It cannot be a variant of itself."
    for index, mount in enumerate(record.get("mounts", ())):
        for arc in sorted({arc for arcs in mount["arcs"] for arc in arcs}.difference(tables().arcs)):
            yield ("mounts", index), f"The arc {arc} is not in the table of arcs."
    if collection.name in RULE_DATA:
        yield from (((), fault) for fault in rules.table_faults(collection.name, record))
    elif collection.name == "ships":
        yield from _ship_faults(cast(ShipRecord, record))
    elif collection.name == "missiles":
        yield from _missile_faults(cast(MissileRecord, record))
    elif collection.name == "forces":
        yield from _force_faults(cast(ForceRecord, record), lookup)


def split_faults(reference: str, record: Record, catalog: Catalog) -> tuple[list[Fault], list[Fault]]:
    """Return the record's faults as two lists: those that this write brings, and those stored already.

    An earlier version may have left some, and they must not stand in the way of every other edit.
    """
    collection = collection_of(reference)
    current = list(find_faults(collection, record, catalog.get, lambda: catalog.tables))
    old = set()
    if current and (stored := catalog.before(reference)):
        old = {text for _, text in find_faults(collection, stored, catalog.before, documents.tables)}
    new = [fault for fault in current if fault[1] not in old]
    return new, [fault for fault in current if fault[1] in old]


def _ship_faults(ship: ShipRecord) -> Faults:
    """Yield a fault if the printed damage row falls, and for each printed speed row that rises."""
    if any(first > second for first, second in pairwise(ship["printed_damage_row"] or [])):
        yield ("printed_damage_row",), "The figures of a damage row cannot fall."
    for name in ("printed_speed_row", "printed_submerged_speed_row"):
        if any(first < second for first, second in pairwise(ship[name] or [])):
            yield (name,), "Speed cannot rise with damage."


def _missile_faults(missile: MissileRecord) -> Faults:
    """Yield a fault if the missile's minimum altitude is above its maximum."""
    low, high, bands = missile["min_altitude"], missile["max_altitude"], list(ALTITUDES)
    if low and high and bands.index(low) > bands.index(high):
        yield ("min_altitude",), f"Min altitude ({low}) cannot be above Max altitude ({high})."


MOST_UNITS = 1000
"""A force prints sheets and counters for each of its units."""


def _force_faults(force: ForceRecord, lookup: Lookup) -> Faults:
    """Yield the faults of a force: too many sides or units, a repeated side, and each invalid unit."""
    sides = Counter(fold(side["name"]) for side in force["sides"])
    if len(sides) > 20 or any(uses > 1 for uses in sides.values()):
        yield ("sides",), "A force has at most 20 sides, each with a name of its own."
    if sum(unit["count"] for unit in force["units"]) > MOST_UNITS:
        yield ("units",), f"A force has at most {MOST_UNITS:,} ships and aircraft."
    for index, unit in enumerate(force["units"]):
        platform = lookup(unit["platform"]) if unit["platform"] else None
        if platform and (
            fault := _loadout_fault(unit, platform)
            or _aboard_fault(unit, force, lookup)
            or _start_fault(unit, platform)
        ):
            yield ("units", index), fault


def _loadout_fault(unit: UnitEntry, platform: Record) -> str | None:
    """Return why a force unit's ordnance load is invalid for its platform, or None."""
    if unit["weapons"] and (unit["loadout"] or "loadouts" not in platform):
        return "Only an aircraft can have its own load, and not with a listed one as well."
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
    """Return why a force's unit cannot be aboard the ship that it names, or None if it can or names none."""
    if not unit["aboard"]:
        return None
    if Reference(unit["platform"]).collection != "aircraft":
        return "Only an aircraft can be aboard a ship."

    def platform_name(reference: str) -> str:
        """Return the name of the referenced record, or "" if there is no such record."""
        return str((lookup(reference) or {}).get("name", ""))

    index = find_carrier_index(unit, force["units"], platform_name)
    if index is None:
        names = [unit_name(ship, platform_name) for ship in force["units"] if is_fleetmate(ship, unit)]
        hint = did_you_mean(unit["aboard"], names) or (f" It has {', '.join(names[:8])}." if names else "")
        return f"{unit['side']} has no ship called {quoted(unit['aboard'])}.{hint}"
    ship = lookup(force["units"][index]["platform"]) or {}
    is_submarine = ship.get("category") == "submarine"
    if is_submarine and not (ship["air_group"] or any(map(carries_aircraft, ship["mounts"]))):
        return f"{unit['aboard']} is a submarine with no pad or air group, so no aircraft can be aboard."
    return None
