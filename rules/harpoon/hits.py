"""What one hit does to an undamaged ship or submarine (7)."""

from typing import NamedTuple

from rules.basis import MISSING, Basis
from rules.exact import to_fraction
from rules.harpoon import breakdown, damage, sea_combat
from rules.harpoon.tracing import Support, Trace
from rules.harpoon.units.placement import PlacedUnit
from rules.harpoon.units.platforms import Ship
from rules.harpoon.units.systems import Gun, Weapon, homes_on_radar
from rules.tables import Tables
from rules.working import Working


class HitEffect(NamedTuple):
    """What one hit does. A field is None if a figure that it needs is missing."""

    support: Support
    damage: int | None = None
    """The points that pass the ship's armor. An airburst does none."""
    ratio: float | None = None
    critical_hits: tuple[int, int] | None = None
    """The fewest and the most."""
    sunk: bool | None = None
    max_speed_kts: float | None = None
    airburst: bool = False
    destroys_radar: bool = False
    """Its first critical hit destroys the radar that it homed on."""
    critical_basis: Basis = MISSING
    """The basis of `critical_hits`, kept separately because the Damage Ratio table may be a stand-in."""


def effect_of_hit(
    tables: Tables, weapon: Weapon, target: PlacedUnit, *, long_range: bool = False
) -> HitEffect:
    """Return what one hit does. `long_range` says that a gun fires from beyond half its range."""
    ship, trace = target.platform, Trace(tables)
    assert isinstance(ship, Ship)
    top_speed = ship.top_speeds[target.position]
    if weapon.airburst:
        homes = homes_on_radar(weapon)
        span = _airburst_criticals(trace, weapon)
        return HitEffect(trace.support(), 0, None, span, False, top_speed.value, True, homes, trace.basis)
    points, ship_points = _damage_past_armor(trace, weapon, ship, long_range), None
    if points is not None:
        ship_points = trace.need(ship.damage_points)
    if points is None or ship_points is None or ship.breakdown.value is None:
        return HitEffect(trace.support(), points)
    ratio = damage.damage_ratio(trace, points, ship_points)["ratio"]
    if ratio is None:
        return HitEffect(trace.support(), points, sunk=True, max_speed_kts=0)
    after = breakdown.damage_state(trace, ship.breakdown.value, points)
    speed = after["max_submerged_speed_kts"] if target.kind == "submarine" else after["max_speed_kts"]
    if speed is None:
        trace.need(top_speed)
    table_work = Working(tables)
    span = damage.critical_hit_range(table_work, ratio)
    trace.notes += table_work.notes
    return HitEffect(trace.support(), points, ratio, span, False, speed, critical_basis=table_work.basis)


def _airburst_criticals(trace: Trace, weapon: Weapon) -> tuple[int, int] | None:
    """Return an airburst's fewest and most critical hits, or None if unknown. A cannon counts as 0 points."""
    points = trace.need(weapon.damage) if weapon.damage else 0
    if points is None:
        return None
    fewest, most = (damage.airburst(trace, points, roll)["critical_hits"] for roll in (2, 12))
    return fewest, most


def _damage_past_armor(trace: Trace, weapon: Weapon, ship: Ship, long_range: bool) -> int | None:
    """Return the damage points of one hit after range and armor, or None if a figure is unknown."""
    points = trace.need(weapon.damage) if weapon.damage else None
    if points and long_range:
        points = sea_combat.long_range_damage(trace, points)
    if points is None or ship.armor.value in (None, "none"):
        return points
    caliber = trace.need(weapon.caliber_mm) if isinstance(weapon, Gun) else 1
    armor = trace.need(ship.armor)
    if caliber is None or armor is None:
        return None
    passed = damage.armor(trace, armor, weapon.warhead, points, to_fraction(caliber), long_range)["damage"]
    if passed != points:
        trace.add_reason("armor", points, passed)
    return passed
