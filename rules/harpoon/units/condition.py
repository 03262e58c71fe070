"""How one unit differs from its class, and its record once what it lacks is taken out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.critical_armor import without_lost_armor
from rules.fitted_systems import sensor_counts
from rules.harpoon.mounts import fired_by
from rules.records import Record
from rules.records.parts import Load, Mount, UnitEntry
from rules.references import Reference

Lookup = Callable[[str], Record | None]
"""Finds a record by its reference."""
Rounds = Mapping[str, Mapping[str, tuple[int, ...]]]
"""The rounds in each mount of a weapon line, by the line's id and then the weapon."""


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

    def describe(self, lookup: Lookup) -> list[str]:
        """Return a phrase for each difference, such as `1 Harpoon`, `without Sea Cat` or `20 points lost`.

        A set that is both a radar and a director is named once.
        """
        points = self.damage_taken
        phrases = [
            *(f"{count or 'no'} {record_name(weapon, lookup)}" for weapon, count in self.rounds),
            *(f"without {record_name(system, lookup)}" for system in self.without),
            *(f"{record_name(system, lookup)} out of action" for system in self.out_of_action),
            *([f"{points:,} point{'s' * (points > 1)} lost"] if points else []),
        ]
        return list(dict.fromkeys(phrases))


def record_name(reference: str, lookup: Lookup) -> str:
    """Return a record's name, or its key if it cannot be found."""
    return str((lookup(reference) or {}).get("name") or Reference(reference).key)


def without_sensors(platform: Record, condition: UnitCondition) -> Record:
    """Return a ship's or aircraft's record without the sensors that the unit lacks."""
    sensors = platform.get("sensors") or ()
    return platform | {"sensors": [fitted for fitted in sensors if fitted["sensor"] not in condition.without]}


def broken_sensors(platform: Record, condition: UnitCondition) -> tuple[str, ...]:
    """Return the reference of each of a ship's or aircraft's sets that is out of action."""
    return tuple(sensor for sensor in sensor_counts(platform).elements() if sensor in condition.out_of_action)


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
    return without_lost_armor(record, ship, lookup)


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
