"""Checking how a force's unit differs from its class.

`platform` is the class's record, and `lookup` finds a record by its reference, or gives None.
"""

from collections import Counter
from collections.abc import Iterator

from rules.figures import resolve
from rules.fitted_systems import systems_of
from rules.harpoon.breakdown import damage_state
from rules.harpoon.derived.ship import fill_ship
from rules.harpoon.shared_types import DEPTHS
from rules.harpoon.units.condition import Lookup, UnitCondition, record_name
from rules.harpoon.units.stowage import stow_rounds
from rules.names import did_you_mean
from rules.records import Record
from rules.records.parts import UnitEntry
from rules.references import Reference
from rules.tables import Tables
from rules.working import Working
from rules.worksheet import Worksheet


def condition_faults(unit: UnitEntry, platform: Record, lookup: Lookup) -> Iterator[str]:
    """Yield a sentence for each part of a unit's condition that cannot be stored.

    Damage that sinks her is one if `platform` has her points, printed or derived.
    """
    condition, name = UnitCondition.of(unit), platform["name"]
    yield from _system_faults(condition, platform, lookup)
    if Reference(unit["platform"]).collection != "ships":
        if condition.damage_taken:
            yield f"{name} is an aircraft, and only a ship has damage points to lose."
        return
    for weapon, times in Counter(weapon for weapon, _ in condition.rounds).items():
        if times > 1:
            yield f"{record_name(weapon, lookup)} is given twice. Give one count: all that {name} has of it."
    yield from stow_rounds(platform, condition, lookup).faults
    points = resolve(platform, "damage_points")[0] or platform.get("printed_damage_points")
    if points and condition.damage_taken >= points:
        yield _sinks(name, points, condition.damage_taken)


def _system_faults(condition: UnitCondition, platform: Record, lookup: Lookup) -> Iterator[str]:
    """Yield a fault for each system that the class lacks, or that is both absent and out of action."""
    fitted = {system: record_name(system, lookup) for system in systems_of(platform)}
    for system in dict.fromkeys([*condition.without, *condition.out_of_action]):
        name = record_name(system, lookup)
        is_her_round = system in dict(condition.rounds)
        if system not in fitted and not is_her_round:
            listed = f" The class has {', '.join(fitted.values())}." if fitted else ""
            yield f"{platform['name']} has no {name}.{did_you_mean(name, fitted.values()) or listed}"
        elif system in condition.without and system in condition.out_of_action:
            yield f"{platform['name']} cannot both be without {name} and have it out of action."


def condition_warnings(unit: UnitEntry, platform: Record, lookup: Lookup) -> Iterator[str]:
    """Yield a warning for rounds that are more than the class holds, or unlike those that they replace.

    Warnings about damage need the rule tables, and come from `damage_warnings`.
    """
    yield from stow_rounds(platform, UnitCondition.of(unit), lookup).warnings


def damage_warnings(unit: UnitEntry, platform: Record, tables: Tables) -> Iterator[str]:
    """Yield a warning if a ship's damage sinks her, or rules out her starting depth or speed (7.2.2)."""
    damage, name = unit.get("damage_taken"), unit.get("name") or platform["name"]
    if not damage or Reference(unit["platform"]).collection != "ships":
        return
    ship = Worksheet("ships", platform, {}, tables)
    fill_ship(ship)
    if ship["damage_points"] is None:
        yield f"{name} has lost {damage:,} points, but her damage points are unknown, and so is her speed."
        return
    state = damage_state(Working(tables), ship["breakdown"], damage)
    if state["sunk"]:
        yield _sinks(name, ship["damage_points"], damage)
        return
    is_submerged = platform.get("category") == "submarine" and unit.get("depth") != "surface"
    if is_submerged and damage >= ship["must_surface_at_damage"]:
        is_submerged = False
        if unit.get("depth") in DEPTHS:
            yield f"{name} starts on the surface, since {damage:,} points lost force her up (7.2.2.2)."
    top = state["max_submerged_speed_kts"] if is_submerged else state["max_speed_kts"]
    if top is not None and (speed := unit.get("speed_kts") or 0) > top:
        yield f"{name} starts at {speed:g} kts, but with {damage:,} points lost she can make only {top:g}."


def _sinks(name: str, points: int, damage: int) -> str:
    return f"{name} has {points:,} damage points, so {damage:,} lost would sink her."
