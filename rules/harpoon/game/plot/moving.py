"""Moving ships and aircraft within their limits (4.1 to 4.3)."""

import math
from collections.abc import Mapping
from typing import Any, cast

from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.plot import geometry
from rules.harpoon.game.plot.bodies import body_of, picture_of
from rules.harpoon.game.plot.geometry import Point
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.line_of_sight import height_of
from rules.harpoon.units.platforms import Position

LEAST_SUBMERGED_KTS = 5
_ENGINES_ONLY_DEG = 10
_AIR_PHASE = 0.5
"""Of a Tactical Turn."""
_UNKNOWN_SHIP = {"turn_deg": 30, "accel_kts": 3, "decel_kts": 6}
_UNKNOWN_AIRCRAFT = {"turn_deg": 20, "climb_m": 500, "descent_m": 750}


def get_under_way(unit: LiveUnit) -> None:
    """Give a unit that enters the plot with no speed the one that it must have. A surface ship lies still."""
    if unit.state.speed_kts is None and isinstance(unit, LiveAircraft):
        unit.state.speed_kts = unit.max_speed


def least_speed(unit: LiveUnit) -> float:
    """Return the speed below which a submerged submarine (4.1) or a plane (4.3.2) cannot go."""
    if isinstance(unit, LiveShip):
        return LEAST_SUBMERGED_KTS if unit.is_submerged else 0
    return 0 if unit.platform.is_helicopter else _band(unit).get("min_speed_kts") or 0


def ship_limits(ship: LiveShip) -> dict[str, int]:
    """Return what she can turn, gain and lose in a turn. A limit that is unknown is a Medium ship's."""
    derived: Mapping[str, Any] = ship.platform.document["derived"]
    known = (derived["submerged_maneuver"] if ship.is_submerged else derived) or {}
    return {name: known.get(name) or usual for name, usual in _UNKNOWN_SHIP.items()}


def move_ship(phase: Phase, ship: LiveShip) -> None:
    """Turn a ship, change her speed, and move her for a turn."""
    state, piece, limits = ship.state, ship.piece, ship_limits(ship)
    if not ship.is_out_of_control:
        wanted = piece.speed_kts
        if wanted is None:
            wanted = least_speed(ship) if state.speed_kts is None else state.speed_kts
        else:
            wanted = max(wanted, least_speed(ship))
        _change_speed(ship, wanted, limits["accel_kts"], limits["decel_kts"])
        if ship.steers_at(state.speed_kts) and piece.steers_from_turn <= phase.state.turn:
            limit = _ENGINES_ONLY_DEG if ship.hits("rudder") else limits["turn_deg"]
            _steer(ship, geometry.run_nm(state.speed_kts or 0), limit)
    _advance(phase, ship, geometry.run_nm(state.speed_kts or 0))


def move_aircraft(phase: Phase, aircraft: LiveAircraft) -> None:
    """Climb, turn and change speed, and then fly for half a turn."""
    state, piece, limits = aircraft.state, aircraft.piece, _air_limits(aircraft)
    _climb(aircraft, limits)
    band, goal, here = _band(aircraft), _goal(aircraft), cast(Point, piece.place)
    wanted = max(
        least_speed(aircraft), (state.speed_kts or 0) if piece.speed_kts is None else piece.speed_kts
    )
    gain, loss = band.get("accel_kts") or math.inf, band.get("decel_kts") or math.inf
    if goal and aircraft.platform.is_helicopter:
        wanted = _approach_speed(aircraft, geometry.range_nm(here, goal), loss)
    _change_speed(aircraft, wanted, gain, loss)
    step = geometry.run_nm(state.speed_kts or 0, _AIR_PHASE)
    _steer(aircraft, step, limits["turn_deg"])
    _advance(phase, aircraft, step)


def _approach_speed(helicopter: LiveAircraft, distance_nm: float, loss_kts: float) -> float:
    """Return the speed from which a helicopter can just stop at its goal, or its own if that is less."""
    cruise = helicopter.piece.speed_kts or helicopter.max_speed or helicopter.state.speed_kts or 0
    if not distance_nm:
        return 0
    braking = math.sqrt(2 * loss_kts * distance_nm / geometry.run_nm(1, _AIR_PHASE))
    return cruise if braking >= cruise else max(1, math.floor(braking))


def _steer(unit: LiveUnit, step_nm: float, limit_deg: int) -> None:
    """Turn a unit as its orders ask. It holds its course while its goal is inside its turning circle."""
    here, goal = cast(Point, unit.piece.place), _goal(unit)
    if goal and unit.state.course_deg is not None:
        off_deg = abs(geometry.angle_deg(unit.state.course_deg, geometry.bearing_deg(here, goal)))
        # It turns and then moves, so the circle's tangent is half a turn from its course.
        diameter_nm = step_nm / math.sin(math.radians(limit_deg / 2))
        chord_nm = diameter_nm * math.sin(math.radians(off_deg - limit_deg / 2))
        if off_deg > limit_deg and geometry.range_nm(here, goal) < chord_nm:
            return
    _turn(unit, _wanted_course(unit), limit_deg)


def _band(aircraft: LiveAircraft) -> Mapping[str, Any]:
    """Return an aircraft's speed limits at its altitude, or none if they are unknown."""
    bands = aircraft.platform.document["derived"]["altitudes"]
    return next((band for band in bands if band["altitude"] == aircraft.state.level), {})


def _air_limits(aircraft: LiveAircraft) -> dict[str, int]:
    """Return what it can turn, climb and dive in a phase, as it is now loaded."""
    body, derived = body_of(aircraft), aircraft.platform.document["derived"]
    is_loaded = body and body.placed.load and body.placed.load.loaded
    known: Mapping[str, Any] = derived["loaded" if is_loaded else "unloaded"] or {}
    return {name: known.get(name) or usual for name, usual in _UNKNOWN_AIRCRAFT.items()}


def _climb(aircraft: LiveAircraft, limits: Mapping[str, int]) -> None:
    """Climb or dive toward the usual height of the ordered band, and take the band that it is then in."""
    state, piece, tables = aircraft.state, aircraft.piece, aircraft.scenario.tables

    def usual_height(level: Position) -> int:
        return int(tables.table("line-of-sight-heights").rows[height_of(level)]["radar_m"])

    def level_at(height_m: int) -> Position:
        floors = tables.table("altitudes").rows
        reached = [level for level in aircraft.levels if floors[level]["from_m"] <= height_m]
        return reached[-1] if reached else aircraft.levels[0]

    if piece.altitude is None:
        return
    if piece.height_m is None or level_at(piece.height_m) != state.level:
        piece.height_m = usual_height(state.level)
    change = usual_height(piece.altitude) - piece.height_m
    piece.height_m += max(-limits["descent_m"], min(limits["climb_m"], change))
    state.level = level_at(piece.height_m)
    if piece.height_m == usual_height(piece.altitude):
        state.level, piece.altitude, piece.height_m = piece.altitude, None, None


def _change_speed(unit: LiveUnit, wanted: float, gain: float, loss: float) -> None:
    """Bring a unit's speed toward the one wanted, and within its top speed at once."""
    now, top = unit.state.speed_kts, unit.max_speed
    if now is None and not wanted:
        return
    speed = wanted if now is None else round(max(now - loss, min(now + gain, wanted)), 3)
    unit.state.speed_kts = speed if top is None else min(speed, top)
    if now is not None and unit.state.speed_kts != now:
        unit.piece.maneuvered_turn = unit.game.turn


def _turn(unit: LiveUnit, wanted: int | None, limit_deg: int) -> None:
    """Turn toward a course. One that has never had a course takes it at once."""
    now = unit.state.course_deg
    if wanted is None or wanted == now:
        return
    change = max(-limit_deg, min(limit_deg, geometry.angle_deg(now or 0, wanted)))
    unit.state.course_deg = wanted if now is None else round(now + change) % 360
    unit.piece.turned_turn = unit.piece.maneuvered_turn = unit.game.turn


def _goal(unit: LiveUnit) -> Point | None:
    """Return the place that a unit heads for, as far as its team knows it."""
    piece = unit.piece
    if base := (isinstance(unit, LiveAircraft) and unit.state.landing_on) or piece.to_unit:
        return unit.place_of(base)
    if piece.to_track is None:
        is_laying_buoys = any(order.track is None for order in piece.fire)
        return None if piece.is_on_station and is_laying_buoys else piece.to_place
    found = picture_of(unit.game, unit.side.team).find_track(piece.to_track)
    if not found or not (fix := found[1].fix):
        return None
    if not found[1].has_position:
        return None if any(seen.by == unit.id for seen in found[1].sightings) else fix.place
    return (
        fix.place
        if found[1].missed
        else geometry.moved(fix.place, fix.course_deg, geometry.run_nm(fix.speed_kts))
    )


def _wanted_course(unit: LiveUnit) -> int | None:
    """Return the course to its goal, or down the bearing of the contact that it follows, or as ordered."""
    piece, goal = unit.piece, _goal(unit)
    if goal and piece.place:
        return None if goal == piece.place else geometry.bearing_deg(piece.place, goal)
    if piece.to_track and (found := picture_of(unit.game, unit.side.team).find_track(piece.to_track)):
        return next((seen.bearing_deg for seen in found[1].sightings if seen.by == unit.id), None)
    return piece.course_deg


def _advance(phase: Phase, unit: LiveUnit, step_nm: float) -> None:
    """Move a unit along its course. A helicopter stops at its goal."""
    piece, goal = unit.piece, _goal(unit)
    here, course = cast(Point, piece.place), unit.state.course_deg or 0
    can_stop = isinstance(unit, LiveAircraft) and unit.platform.is_helicopter
    is_there = goal is not None and geometry.range_nm(here, goal) <= step_nm
    piece.place = goal if is_there and can_stop else geometry.moved(here, course, step_nm)
    if is_there and goal == piece.to_place and not piece.is_on_station:
        if can_stop:
            piece.to_place, then = None, "stops"
            piece.speed_kts = unit.state.speed_kts = 0
        elif any(sonar.kind.value == "towed" for sonar in unit.platform.sonars):
            piece.to_place, then = None, "holds its course, since a turn would deafen its towed array"
        else:
            piece.is_on_station, then = True, "circles there"
        phase.news_of(unit, "movement").say(f"It is at its ordered position, and {then}.")
