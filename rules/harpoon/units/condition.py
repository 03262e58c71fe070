"""How one unit differs from its class, and its record once what it lacks is taken out."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.harpoon.mounts import fired_by
from rules.names import fold
from rules.records import Record
from rules.records.parts import Load, Mount, UnitEntry
from rules.references import Reference

Lookup = Callable[[str], Record | None]
"""Finds a record by its reference."""
Rounds = Mapping[str, Mapping[str, tuple[int, ...]]]
"""The rounds in each mount of a weapon line, by the line's id and then the weapon."""

ARMOR_REMARK = re.compile(r"critical hit armou?r:(.*?)(?:\.\s|$)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class UnitCondition:
    """How a unit differs from its class. Systems are references. It is false if there is no difference."""

    rounds: tuple[tuple[str, int], ...] = ()
    """All that a ship has of each of these weapons. An aircraft's own load is not a condition."""
    without: tuple[str, ...] = ()
    out_of_action: tuple[str, ...] = ()
    damage_taken: int = 0

    @classmethod
    def of(cls, unit: UnitEntry) -> "UnitCondition":
        """Return the condition of a force's unit, which may come from a release that lacks its members."""
        is_ship = Reference(unit["platform"]).collection == "ships"
        stores = unit.get("weapons") or () if is_ship else ()
        return cls(
            tuple((store["weapon"], store["count"]) for store in stores),
            tuple(unit.get("without") or ()),
            tuple(unit.get("out_of_action") or ()),
            unit.get("damage_taken") or 0,
        )

    def __bool__(self) -> bool:
        return bool(self.rounds or self.without or self.out_of_action or self.damage_taken)

    def disables(self, system: str) -> bool:
        """Return True if the system is absent or out of action."""
        return system in self.without or system in self.out_of_action

    def describe(self, name_of: Callable[[str], str]) -> list[str]:
        """Return a phrase for each difference, such as `1 Harpoon`, `without Sea Cat` or `20 points lost`."""
        points = self.damage_taken
        return [
            *(f"{count or 'no'} {name_of(weapon)}" for weapon, count in self.rounds),
            *(f"without {name_of(system)}" for system in self.without),
            *(f"{name_of(system)} out of action" for system in self.out_of_action),
            *([f"{points:,} point{'s' * (points > 1)} lost"] if points else []),
        ]


def record_name(reference: str, lookup: Lookup) -> str:
    """Return a record's name, or its key if it cannot be found."""
    return str((lookup(reference) or {}).get("name") or Reference(reference).key)


def systems_of(platform: Record) -> list[str]:
    """Return all that a unit of this class can be without: weapons, directors, sensors and aircraft."""
    systems = [system for mount in platform.get("mounts") or () for system in _mount_systems(mount)]
    systems += (fitted["sensor"] for fitted in platform.get("sensors") or ())
    systems += (group["aircraft"] for group in platform.get("air_group") or ())
    return list(dict.fromkeys(systems))


def _mount_systems(mount: Mount) -> Iterator[str]:
    """Yield the references of a weapon line's weapon or aircraft, its rounds and its own director."""
    yield from filter(None, [mount.get("weapon"), *fired_by(mount)])
    if director := mount.get("director"):
        yield f"directors/{director['key']}"


def without_sensors(platform: Record, condition: UnitCondition) -> Record:
    """Return a ship's or aircraft's record without the sensors that the unit lacks."""
    sensors = platform.get("sensors") or ()
    return platform | {"sensors": [fitted for fitted in sensors if fitted["sensor"] not in condition.without]}


def ship_record(ship: Record, condition: UnitCondition, rounds: Rounds, lookup: Lookup) -> Record:
    """Return a class's record as one ship has it: without what she lacks, and with her own `rounds`.

    The armor of what she lacks goes too, and so does a printed total of mounts that no longer holds.
    """
    listed, groups = ship.get("mounts") or (), ship.get("air_group") or ()
    changed = (_change_mount(mount, condition, rounds.get(mount["id"], {})) for mount in listed)
    mounts = [mount for mount in changed if mount]
    air_group = [group for group in groups if group["aircraft"] not in condition.without]
    record = without_sensors(ship, condition) | {"mounts": mounts, "air_group": air_group}
    if len(mounts) < len(listed):
        record["printed_total_mounts"] = None
    return record | _remaining_armor(ship, record, lookup)


def _change_mount(
    mount: Mount, condition: UnitCondition, rounds: Mapping[str, tuple[int, ...]]
) -> Mount | None:
    """Return a weapon line with each load as its fullest mount has it, or None if nothing is left of it."""
    counts = fired_by(mount) | {weapon: max(held) for weapon, held in rounds.items()}
    loads: list[Load] = [
        {"count": count, "weapon": weapon}
        for weapon, count in counts.items()
        if count is not None and weapon not in condition.without
    ]
    weapon = None if mount.get("weapon") in condition.without else mount.get("weapon")
    if (mount.get("weapon") or mount.get("loads")) and not (weapon or loads):
        return None
    director = mount.get("director")
    if director and f"directors/{director['key']}" in condition.without:
        director = None
    return {**mount, "weapon": weapon, "loads": loads, "director": director}


def _remaining_armor(ship: Record, changed: Record, lookup: Lookup) -> Record:
    """Return `critical_armor` without the areas that are gone, and `remarks` without its old wording."""
    before, after = (_system_names(record, lookup) for record in (ship, changed))
    armor = ship.get("critical_armor") or []
    kept = [part for part in armor if _is_named(part["area"], after) or not _is_named(part["area"], before)]
    if kept == armor:
        return {}
    return {"critical_armor": kept, "remarks": ARMOR_REMARK.sub("", ship.get("remarks") or "").strip()}


def _system_names(ship: Record, lookup: Lookup) -> list[str]:
    """Return the names of a ship's mounts and of all her systems."""
    mounts: Sequence[Mount] = ship.get("mounts") or ()
    names = [record_name(system, lookup) for system in systems_of(ship)]
    return [*names, *filter(None, (mount.get("name") for mount in mounts))]


def _is_named(area: str, names: Iterable[str]) -> bool:
    """Return True if an armored area is one of these names, or some words of one: Mk143 of Mk143 ABL."""
    words = set(map(fold, area.split()))
    return any(fold(area) == fold(name) or words <= set(map(fold, name.split())) for name in names)
