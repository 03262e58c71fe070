"""Attacks on ships and submarines (6.2.3, 6.3.3, 6.3.4)."""

from collections.abc import Iterator
from typing import cast

from rules.exact import json_number, to_fraction
from rules.figures import Figure
from rules.harpoon import sea_combat
from rules.harpoon.attacks.result_types import Attack, Refusal, build_attack, build_refusal
from rules.harpoon.hits import effect_of_hit
from rules.harpoon.shared_types import Depth
from rules.harpoon.tracing import Condition, Trace
from rules.harpoon.units.placement import PlacedUnit
from rules.harpoon.units.platforms import Ship
from rules.harpoon.units.systems import (
    AirOrdnance,
    AswWeapon,
    GuidedWeapon,
    Gun,
    Missile,
    Torpedo,
    Weapon,
    homes_on_radar,
)
from rules.tables import Tables

_DEPTH_CHARGE_NM = 0.25


def sea_attacks(tables: Tables, weapon: Weapon, target: PlacedUnit) -> Iterator[Attack | Refusal]:
    """Yield a weapon's attacks on a ship or submarine, or a refusal. It must suit that kind of target."""
    match weapon:
        case Gun():
            yield from _gun_attacks(tables, weapon, target)
        case Torpedo():
            yield from _torpedo_attacks(tables, weapon, target)
        case AswWeapon():
            yield _asw_attack(tables, weapon, target)
        case GuidedWeapon():
            yield _missile_or_bomb_attack(tables, weapon, target)


def _gun_attacks(tables: Tables, gun: Gun, target: PlacedUnit) -> Iterator[Attack]:
    """Yield an attack for each half of the gun's range, since the far half does less damage.

    A gun of unknown range has only the first.
    """
    trace, listed, hit_pct = Trace(tables), gun.reaches["surface"], None
    reach = trace.need(listed.range_nm)
    chance = trace.need_chance(listed.hit_pct)
    speed = trace.need(target.speed_kts)
    if chance is not None and speed is not None:
        hit_pct = sea_combat.surface_gunnery(trace, chance, to_fraction(speed))["hit_pct"]
    half = reach and json_number(to_fraction(reach) / 2)
    effect = effect_of_hit(tables, gun, target)
    yield build_attack(trace, gun, half, hit_pct, "within-half-range", effect=effect)
    if half:
        effect = effect_of_hit(tables, gun, target, long_range=True)
        far_shot = build_attack(trace, gun, reach, hit_pct, "beyond-half-range", effect=effect)
        yield far_shot._replace(min_range_nm=half)


def _missile_or_bomb_attack(tables: Tables, weapon: GuidedWeapon, target: PlacedUnit) -> Attack:
    trace = Trace(tables)
    listed, is_dropped = weapon.reaches["surface"], isinstance(weapon, AirOrdnance) and weapon.is_dropped
    hit_pct, reach = trace.need(listed.hit_pct), None if is_dropped else trace.need(listed.range_nm)
    applies: dict[Condition, bool] = {
        "overhead": is_dropped,
        "radar-horizon": isinstance(weapon, Missile) and weapon.is_sam,
        "radar-on": homes_on_radar(weapon),
    }
    effect = effect_of_hit(tables, weapon, target)
    conditions = (condition for condition, holds in applies.items() if holds)
    return build_attack(trace, weapon, 0 if is_dropped else reach, hit_pct, *conditions, effect=effect)


def _torpedo_attacks(tables: Tables, torpedo: Torpedo, target: PlacedUnit) -> Iterator[Attack | Refusal]:
    """Yield an attack for each of the torpedo's speed settings, or one refusal if the target is too deep."""
    settings = [(torpedo.speed_kts, torpedo.range_nm), (torpedo.slow_speed_kts, torpedo.slow_range_nm)]
    for speed, reach in settings[: 1 if torpedo.slow_range_nm.value is None else 2]:
        shot = _torpedo_run(Trace(tables), torpedo, torpedo, reach, target)
        if isinstance(shot, Refusal):
            yield shot
            return
        yield shot._replace(setting_kts=speed.value)


def _torpedo_run(
    trace: Trace, weapon: Weapon, torpedo: Torpedo, reach: Figure[float], target: PlacedUnit
) -> Attack | Refusal:
    """Return the attack of a torpedo, or of the `weapon` that delivers it, or a refusal due to depth."""
    ship, hit_pct = target.platform, None
    assert isinstance(ship, Ship)
    guidance, chance = trace.need(torpedo.guidance), trace.need_chance(weapon.reaches[target.kind].hit_pct)
    if guidance:
        if not (target.is_exposed or trace.cell("torpedo-guidance", guidance, "hits_below_periscope_depth")):
            return build_refusal(trace, weapon, "target-too-deep")
        if not trace.cell("torpedo-guidance", guidance, "homing"):
            hit_pct = chance
        elif (size := trace.need(ship.size_class)) and chance is not None:
            hit_pct = sea_combat.homing_torpedo(
                trace, chance, target_large=size == "large", anechoic_coating=ship.anechoic_coating
            )["hit_pct"]
    range_nm, effect = trace.need(reach), effect_of_hit(trace.tables, weapon, target)
    shot = build_attack(trace, weapon, range_nm, hit_pct, effect=effect)
    return shot._replace(conditions=("in-the-water",)) if ship.can_clear_the_water else shot


def _asw_attack(tables: Tables, weapon: AswWeapon, target: PlacedUnit) -> Attack | Refusal:
    """Return an ASW weapon's attack on a submarine, or a refusal if its torpedo cannot go that deep."""
    trace, listed = Trace(tables), weapon.reaches["submarine"]
    kind, hit_pct, effect = trace.need(weapon.kind), None, None
    if kind == "standoff" and weapon.torpedo:
        return _torpedo_run(trace, weapon, weapon.torpedo, listed.range_nm, target)
    if kind == "standoff" and not weapon.depth_bomb:
        trace.need(weapon.payload)
    elif kind in ("mortar", "depth-charge"):
        chance, speed = trace.need_chance(listed.hit_pct), trace.need(target.speed_kts)
        if chance is not None and speed is not None:
            depth = modified_depth(weapon, cast(Depth, target.position))
            hit_pct = sea_combat.asw_mortar(trace, chance, to_fraction(speed), depth)["hit_pct"]
        effect = effect_of_hit(tables, weapon, target)
    is_dropped = kind == "depth-charge" and listed.range_nm.value is None
    reach = _DEPTH_CHARGE_NM if is_dropped else trace.need(listed.range_nm)
    return build_attack(trace, weapon, reach, hit_pct, effect=effect)


def modified_depth(weapon: AswWeapon, depth: Depth) -> Depth:
    """Return the depth for the hit modifier: the real one for a mortar, or else Shallow, which has none."""
    return depth if weapon.kind.value == "mortar" else "shallow"
