"""What a seat sees of the plot. A side's view reads only its team's picture and units."""

from collections.abc import Iterator

from rules.harpoon.game.plot import geometry
from rules.harpoon.game.plot.bodies import origin_of, picture_of
from rules.harpoon.game.plot.describing import best_sighting, class_name
from rules.harpoon.game.plot.geometry import Point
from rules.harpoon.game.plot.shapes import GameContact, PlotBuoy, PlotPoint, PlotView, PlotWeapon, SideStatus
from rules.harpoon.game.plot.state import LOST_AFTER_TURNS, Contact, Estimate, Picture, Projectile
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState
from rules.harpoon.units.systems import AswWeapon, Sonar, Torpedo, Weapon


def as_point(place: Point, origin: Point) -> PlotPoint:
    east, north = geometry.to_position(place, origin)
    return {"east_nm": east, "north_nm": north}


def plot_view(scenario: Scenario, state: GameState, seat: str | None) -> PlotView:
    plot, origin = state.on_plot, origin_of(scenario, state, seat)
    if seat is None:
        pictures = list(plot.pictures.values())
        weapons = [_weapon(scenario, shot, shot.target, origin) for shot in plot.projectiles.values()]
    else:
        pictures = [picture_of(state, scenario.sides[seat].team)]
        weapons = [_weapon(scenario, shot, str(shot.track), origin) for shot in pictures[0].estimates]
    is_reacting = seat in plot.reacting or (seat is None and plot.reacting)
    return {
        "has_referee": plot.has_referee,
        "turn": state.turn,
        "phase": "over" if state.hours_after is not None else "reaction" if is_reacting else "plotting",
        "weapons": weapons,
        "buoys": [buoy for picture in pictures for buoy in _buoys(scenario, picture, origin)],
        "sides": [_status(state, side) for side in scenario.sides] if seat is None else [],
        "asked_to_end": plot.ending,
    }


def _status(state: GameState, side: str) -> SideStatus:
    plot = state.on_plot
    if side in plot.waiting:
        return {"side": side, "status": "waiting" if plot.waiting[side] > state.turn else "done"}
    return {"side": side, "status": "reacting" if side in plot.reacting else "plotting"}


def _weapon(scenario: Scenario, shot: Projectile | Estimate, target: str, origin: Point) -> PlotWeapon:
    weapon = scenario.catalog.system(shot.weapon, Weapon)
    return {
        "id": shot.id,
        "unit": shot.shooter,
        "name": weapon.name,
        "kind": "torpedo" if isinstance(weapon, Torpedo | AswWeapon) else "missile",
        "count": shot.count,
        "course_deg": shot.course_deg,
        "target": target,
        **as_point(shot.place, origin),
    }


def _buoys(scenario: Scenario, picture: Picture, origin: Point) -> Iterator[PlotBuoy]:
    for buoy in picture.buoys:
        sonar = scenario.catalog.system(buoy.sonar, Sonar)
        reach = max((reach.value or 0 for reach, _ in sonar.modes.values()), default=0)
        yield {
            "id": buoy.id,
            "unit": buoy.dropped_by,
            "name": sonar.name,
            "range_nm": reach or None,
            **as_point(buoy.place, origin),
        }


def contacts_view(scenario: Scenario, state: GameState, seat: str | None) -> list[GameContact]:
    """Return a side's contacts by track number. The referee, who sees the units themselves, has none."""
    if seat is None:
        return []
    picture = picture_of(state, scenario.sides[seat].team)
    return [
        _contact(scenario, state, contact, picture.origin)
        for contact in picture.contacts.values()
        if not contact.is_gone
    ]


def _contact(scenario: Scenario, state: GameState, contact: Contact, origin: Point) -> GameContact:
    seen, last = best_sighting(contact), contact.fix
    fix = last if contact.has_position else None
    east, north = geometry.to_position(fix.place, origin) if fix else (None, None)
    return {
        "track": contact.track,
        "kind": contact.kind,
        "name": class_name(scenario, contact),
        "stance": contact.stance,
        "bearing_deg": fix.bearing_from(seen.place) if fix else seen.bearing_deg,
        "by": seen.by,
        "range_nm": round(geometry.range_nm(seen.place, fix.place), 2) if fix else None,
        "east_nm": east,
        "north_nm": north,
        "course_deg": fix.course_deg if fix else None,
        "speed_kts": fix.speed_kts if fix else None,
        "altitude": fix.level if fix and fix.level not in ("surface", "shallow") else None,
        "age_turns": contact.missed,
        "lost": contact.missed >= LOST_AFTER_TURNS,
        "last_fix": {"time": state.time_of(last.turn), **as_point(last.place, origin)}
        if last and not fix
        else None,
        "emitter": contact.emitter,
        "sound": contact.sound,
        "sightings": [
            {
                "by": line.by,
                "sensor": line.sensor,
                "medium": line.medium,
                "bearing_deg": line.bearing_deg,
                "has_range": line.has_range,
                **as_point(line.place, origin),
            }
            for line in contact.sightings
        ],
    }
