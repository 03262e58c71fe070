"""Validation that involves several of a record's fields."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

import rules
from annexes.models.columns import ALTITUDES
from annexes.problems import FieldPath
from annexes.schema.collections import Collection, collection_of
from annexes.store import documents
from annexes.writing.catalog import Catalog
from annexes.writing.force_checks import force_faults
from rules.collections import RULE_DATA
from rules.harpoon.units.condition import Lookup
from rules.records import Record
from rules.records.others import ForceRecord
from rules.records.platforms import ShipRecord
from rules.records.weapons import MissileRecord

Fault = tuple[FieldPath, str]
Faults = Iterator[Fault]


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
        yield from force_faults(cast(ForceRecord, record), lookup)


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
    """Yield a fault if the printed damage row falls, a speed row rises, or a hull's years run backwards."""
    for index, hull in enumerate(ship["hulls"]):
        if (first := hull["from_year"]) and (last := hull["to_year"]) and first > last:
            yield ("hulls", index), f"The years of {hull['name']} cannot run from {first} back to {last}."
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
