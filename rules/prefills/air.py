"""Prefills for an attack on an aircraft or a missile, with the same figures as the matchup."""

from rules.harpoon import wording
from rules.harpoon.attacks import air_targets
from rules.harpoon.attacks.air_targets import AirTarget
from rules.harpoon.attacks.options import target_refusal
from rules.harpoon.attacks.result_types import Refusal
from rules.harpoon.shared_types import ALTITUDES
from rules.harpoon.tracing import Trace
from rules.harpoon.units.placement import place, usual_altitude
from rules.harpoon.units.systems import AirToAirMissile, GuidedWeapon, Gun, Weapon, gun_rating, is_missile
from rules.prefills.named_records import (
    AIR_TARGET,
    TARGET_ALTITUDE,
    NamedRecords,
    Prefill,
    Prefills,
    prefill_equals,
    to_prefill,
    unusable_error,
)


def prefill_air_defense(named: NamedRecords) -> Prefills:
    """Return the named weapon's hit chance and traits, and the target's speed and modifier flags."""
    weapon, target = _weapon_and_target(named, at_pop_up=named.flag("pop_up") is not False)
    prefills: Prefills = {}
    if weapon:
        prefills["hit_pct"] = to_prefill(weapon.reaches["air"].hit_pct)
    if isinstance(weapon, Gun):
        prefills["gun"] = Prefill(True, weapon.name)
        prefills["seaskimmer_capable"] = Prefill(weapon.seaskimmer_capable, weapon.name)
    if target:
        flags = air_targets.air_defense_flags(target)
        prefills |= {name: Prefill(True, target.speed_kts.owner) for name, holds in flags.items() if holds}
        prefills["target_speed_kts"] = to_prefill(target.speed_kts)
        prefills |= {} if target.size.value else {"very_small": to_prefill(target.size)}
    elif flag := air_targets.altitude_flag(_altitude(named)):
        prefills[flag] = Prefill(True, "Its altitude")
    return prefills


def prefill_point_defense(named: NamedRecords) -> Prefills:
    """Return the target's speed and the weapon's range against it. Raise `RuleError` if it cannot fire."""
    weapon, target = _weapon_and_target(named)
    prefills = {"target_speed_kts": to_prefill(target.speed_kts)} if target else {}
    if weapon:
        prefills["range_nm"] = to_prefill(weapon.reaches["air"].range_nm)
    if weapon and target:
        shot = air_targets.surface_to_air(named.catalog.tables, weapon, _targets(named)[0])
        if isinstance(shot, Refusal):
            reason = f"It gets one shot, as the missile arrives. {wording.format_refusal(shot)}"
            raise unusable_error(weapon.name, reason)
        prefills["range_nm"] = prefills["range_nm"]._replace(value=shot.range_nm)
    return prefills


def prefill_air_to_air(named: NamedRecords) -> Prefills:
    """Return the calculator's arguments that the named missile or cannon and the named target supply."""
    weapon, target = _weapon_and_target(named)
    prefills: Prefills = {}
    if isinstance(weapon, AirToAirMissile):
        prefills["attack_rating"] = to_prefill(weapon.rating)
        prefills["snap_up_down"] = Prefill(weapon.snap_up_down, weapon.name)
    elif weapon and (rating := gun_rating(weapon)):
        prefills["attack_rating"] = to_prefill(rating)
    if target:
        prefills["defense_rating"] = to_prefill(target.rating)
        prefills["target_speed_kts"] = to_prefill(target.speed_kts)
        prefills["target_very_small"] = prefill_equals(target.size, "very-small")
    return prefills


def prefill_dogfight(named: NamedRecords) -> Prefills:
    """Return the named target's `defense_rating`, or {} if none is named."""
    targets = _targets(named)
    return {"defense_rating": to_prefill(targets[0].rating)} if targets else {}


def prefill_aircraft_turn(named: NamedRecords) -> Prefills:
    """Return whether the named aircraft is a `helicopter`, or {} if none is named."""
    aircraft = named.aircraft("for_aircraft")
    return {"helicopter": Prefill(aircraft.is_helicopter, aircraft.name)} if aircraft else {}


def _weapon_and_target(
    named: NamedRecords, *, at_pop_up: bool = False
) -> tuple[Weapon | None, AirTarget | None]:
    """Return the weapon, and the target where it can first be engaged. Raise `RuleError` if it never can.

    With `at_pop_up`, a missile that pops up is taken as it does so.
    """
    tables, weapon, targets = named.catalog.tables, named.weapon(), _targets(named)
    if at_pop_up:
        targets = [target for target in targets if target.pop_up] or targets
    if not weapon:
        return None, targets[0] if targets else None
    if not gun_rating(weapon) and (refused := target_refusal(tables, weapon, "air")):
        raise unusable_error(weapon.name, wording.format_refusal(refused))
    altitudes = [target.altitude for target in targets] or [_altitude(named)]
    refusals = [air_targets.altitude_refusal(Trace(tables), weapon, altitude) for altitude in altitudes]
    if refusals[0] and all(refusals):
        raise unusable_error(weapon.name, wording.format_refusal(refusals[0]))
    return weapon, targets[refusals.index(None)] if targets else None


def _altitude(named: NamedRecords) -> str | None:
    """Return the target's altitude, if the player chose one or said something that implies it."""
    if named.typed.get(TARGET_ALTITUDE) in ALTITUDES:
        return named.typed[TARGET_ALTITUDE]
    implied = {"pop_up": "low", "high_altitude": "high", "seaskimmer": "very-low", "hovering": "very-low"}
    return next((altitude for flag, altitude in implied.items() if named.flag(flag)), None)


def _targets(named: NamedRecords) -> list[AirTarget]:
    """Return the named target at each stage of its flight that fits what the player typed."""
    altitude = _altitude(named)
    if aircraft := named.aircraft(AIR_TARGET):
        position = next((band for band in ALTITUDES if band == altitude), None)
        if position and position not in aircraft.top_speeds:
            reason = f"It cannot fly at {wording.format_level(position)} altitude."
            raise unusable_error(aircraft.name, reason, AIR_TARGET)
        unit = place(aircraft, position or usual_altitude(aircraft), 0 if named.flag("hovering") else None)
        return [air_targets.aircraft_as_target(unit)]
    if not (missile := named.weapon(AIR_TARGET)):
        return []
    if not (isinstance(missile, GuidedWeapon) and is_missile(missile)):
        raise unusable_error(missile.name, "It is not a missile, so it cannot be shot down.", AIR_TARGET)
    cruising, arriving = (air_targets.missile_as_target(missile, arriving=stage) for stage in (False, True))
    if altitude:
        return [cruising._replace(altitude=altitude)]
    return [cruising] if missile.pop_up and named.flag("pop_up") is False else [cruising, arriving]
