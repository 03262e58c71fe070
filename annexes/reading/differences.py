"""What differs between two versions of a document, field by field."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import orjson

from annexes.schema.collections import COLLECTIONS
from rules.records import Record
from rules.references import Reference

_NO_PART: Record = {}
_NAMING = ("name", "id", "weapon", "sensor", "aircraft", "platform", "altitude")
_RESTATING = {
    *("basis", "displacement_tons", "damage_points_by_scheme", "movement", "submerged_movement"),
    *("weapons", "payload_weapon", "ordnance_loads", "mount_directors", "bearings", "armor_effects"),
    *("rating_needs", "top_speed_kts"),
}
"""Derived values that repeat, for programs, what an entered figure or another record says."""


@dataclass(frozen=True, slots=True)
class Difference:
    """One value, old and new. An unknown one is None, and a part or citation that one side lacks is `{}`."""

    field: str
    label: str
    old: object
    new: object


@dataclass(frozen=True, slots=True)
class Comparison:
    """What one change did to one record. One that is new or gone has no differences listed."""

    reference: Reference
    name: str
    action: str
    fields: list[Difference]
    derived: list[Difference]

    def brief(self) -> "Comparison":
        """For people to read: without the derived values that only restate another difference."""
        told = {one.field: (one.old, one.new) for one in [*self.fields, *self.derived]}

        def restates(one: Difference) -> bool:
            used = one.field.removeprefix("computed_").removeprefix("ratings.")
            is_same = used != one.field and told.get(used) == told[one.field]
            return is_same or not _RESTATING.isdisjoint(one.field.split("."))

        return replace(self, derived=[one for one in self.derived if not restates(one)])

    def as_dict(self) -> dict[str, object]:
        return {
            "collection": self.reference.collection,
            "key": self.reference.key,
            "name": self.name,
            "action": self.action,
            "fields": [asdict(difference) for difference in self.fields],
            "derived": [asdict(difference) for difference in self.derived],
        }


def compare(reference: str, before: str | None, after: str | None, action: str = "") -> Comparison:
    """`before` and `after` are a document's JSON, or None where there was none."""
    reference = Reference(reference)
    old, new = (orjson.loads(body) if body else {} for body in (before, after))
    name = (new or old).get("name", reference)
    if not old or not new:
        return Comparison(reference, name, action or ("created" if new else "deleted"), [], [])
    collection = COLLECTIONS[reference.collection]
    records = collection.record_of(old), collection.record_of(new)
    # A rule table's first column names its rows.
    naming = [column["name"] for column in new.get("columns", [])[:1]] + list(_NAMING)
    fields = [
        difference
        for field, declared in collection.fields.items()
        for difference in _within(field, declared.label, records[0][field], records[1][field], naming)
    ]
    derived = list(_members("", "", old["derived"], new["derived"]))
    return Comparison(reference, name, action or ("updated" if fields else "recompiled"), fields, derived)


def _within(
    field: str, label: str, old: Any, new: Any, naming: Sequence[str] = _NAMING
) -> Iterator[Difference]:
    """Down to the mount, the cell or the figure that changed, wherever the two sides can be paired."""
    if old == new:
        return
    if field == "mounts":
        by_id = [{mount["id"]: mount for mount in side} for side in (old, new)]
        yield from _wholes(field, label, *by_id)
        orders = [[one for one in side if one in by_id[0] and one in by_id[1]] for side in by_id]
        if orders[0] != orders[1]:
            yield Difference(field, f"{label} order", *map(list, by_id))
    elif field == "citations":
        yield from _wholes(field, label, old, new)
    elif isinstance(old, dict) and isinstance(new, dict):
        yield from _members(field, label, old, new)
    elif isinstance(old, list) and isinstance(new, list) and all(isinstance(row, dict) for row in old + new):
        yield from _parts(field, label, old, new, naming)
    else:
        yield Difference(field, label, old, new)


def _members(field: str, label: str, old: Record, new: Record) -> Iterator[Difference]:
    for name in {**old, **new}:
        yield from _within(
            f"{field}.{name}".lstrip("."), f"{label} {name}".strip(), old.get(name), new.get(name)
        )


def _wholes(field: str, label: str, old: Record, new: Record) -> Iterator[Difference]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            yield Difference(f"{field}.{name}", f"{label} {name}", old.get(name, {}), new.get(name, {}))


def _parts(
    field: str, label: str, old: list[Record], new: list[Record], naming: Sequence[str]
) -> Iterator[Difference]:
    """Compare two lists item by item, so that an insertion does not make every later item differ."""
    matcher = SequenceMatcher(None, [*map(orjson.dumps, old)], [*map(orjson.dumps, new)], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind == "equal":
            continue
        pairs = zip_longest(old[start:end], new[new_start:new_end], fillvalue=_NO_PART)
        for offset, (first, second) in enumerate(pairs):
            index = (new_start if second else start) + offset
            names = [
                next((part[one] for one in naming if part.get(one) is not None), None)
                for part in (first, second)
            ]
            if first and second and names[0] == names[1]:
                name = index + 1 if names[1] is None else names[1]
                yield from _members(f"{field}.{index}", f"{label} ({name})", first, second)
            else:
                yield Difference(f"{field}.{index}", label, first, second)
