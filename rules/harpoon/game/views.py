"""What a seat sees. A view is built from the units of the seat's team, and reads no others."""

from collections.abc import Iterable, Iterator

from rules.basis import PRINTED
from rules.figures import resolve
from rules.harpoon.game import descriptions, firing, flying, launchers
from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.by_hand.figures import HandFigure
from rules.harpoon.game.by_hand.setting import game_figures, unit_figures
from rules.harpoon.game.directors import describe_mode, needs_setting
from rules.harpoon.game.move import LiveUnit, live_unit
from rules.harpoon.game.plot.bodies import origin_of
from rules.harpoon.game.plot.geometry import Point, to_point, to_position
from rules.harpoon.game.plot.unit_views import plot_notes, unit_on_plot
from rules.harpoon.game.plot.views import contacts_view, plot_view
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.sheet_figures import figures_of
from rules.harpoon.game.ships import DEAD_IN_THE_WATER, LiveShip
from rules.harpoon.game.state import GameState, System
from rules.harpoon.game.view_shapes import (
    AircraftSheet,
    BreakdownColumn,
    GameUnit,
    Place,
    SettableFigure,
    SheetFigure,
    SheetSystem,
    SheetWeapon,
    ShipSheet,
    TableView,
)
from rules.harpoon.units.stores import CANNON
from rules.harpoon.units.systems import Gun, Weapon


def table_view(scenario: Scenario, state: GameState, seat: str | None) -> TableView:
    """Return the clock and the sheets that a side's seat, or with None the referee's, may see."""
    sides, is_referee = scenario.sides_known_to(seat), seat is None
    origin = origin_of(scenario, state, seat) if state.plot else None
    units = (live_unit(scenario, state, member.number) for side in sides for member in side.members)
    return {
        "scenario": scenario.force["name"],
        "side": seat,
        "time": state.time,
        "hours_after": state.hours_after,
        "weather": [_sea_state(scenario, state), *figures_of(scenario.catalog, scenario.force_reference)],
        "sides": [
            {
                "name": side.name,
                "team": side.team.name,
                "player": side.player,
                "orders": side.orders if seat in (None, side.name) else None,
            }
            for side in sides
        ],
        "airfields": [
            {
                "id": airfield.number,
                "name": airfield.name,
                "side": side.name,
                **_position(airfield.place and to_point(*airfield.place), origin),
            }
            for side in sides
            for airfield in side.airfields
        ],
        "units": [_unit_view(unit, origin, is_referee) for unit in units],
        "contacts": contacts_view(scenario, state, seat) if state.plot else [],
        "plot": plot_view(scenario, state, seat) if state.plot else None,
        "figures": _settable(game_figures(state)) if is_referee else [],
    }


def _sea_state(scenario: Scenario, state: GameState) -> SheetFigure:
    """Return the force's sea state, or the one that the referee has set."""
    value, basis = resolve(dict(scenario.force), "sea_state")
    if state.sea_state != value:
        value, basis = state.sea_state, PRINTED
    return {"label": "Sea state", "value": value, "unit": "", "basis": basis}


def _settable(figures: Iterable[HandFigure]) -> list[SettableFigure]:
    return [
        {
            "name": str(figure.name),
            "label": figure.label,
            "value": figure.value,
            "choices": list(figure.choices),
            "is_number": figure.bounds is not None,
        }
        for figure in figures
    ]


def _position(place: Point | None, origin: Point | None) -> Place:
    east, north = to_position(place, origin) if place and origin else (None, None)
    return {"east_nm": east, "north_nm": north}


def _unit_view(unit: LiveUnit, origin: Point | None, is_referee: bool) -> GameUnit:
    state, member, ship = unit.state, unit.member, unit if isinstance(unit, LiveShip) else None
    return {
        "id": unit.id,
        "name": member.own_name or member.class_name,
        "class_name": member.class_name,
        "side": unit.side.name,
        "damage_taken": ship.state.damage_taken if ship else 0,
        "max_speed_kts": unit.max_speed,
        "max_speed_basis": unit.speed_basis,
        "sunk": unit.is_lost,
        "critical_hits": [
            {
                "number": hit.number,
                "hit": hit.hit,
                "time": hit.time,
                "system": hit.system,
                "status": hit.status,
                "text": descriptions.describe_critical(ship, hit),
            }
            for hit in ship.state.critical_hits
        ]
        if ship
        else [],
        "rounds": unit.rounds,
        **_position(origin and unit.place_of(unit.id), origin),
        "course_deg": state.course_deg,
        "speed_kts": state.speed_kts,
        "level": state.level,
        "levels": unit.levels,
        "summary": list(descriptions.summarize(unit)),
        "effects": list(descriptions.effects_on(unit)),
        "notes": [*descriptions.notes_on(unit), *(plot_notes(unit) if origin else ())],
        "remarks": unit.platform.document["remarks"],
        "particulars": figures_of(unit.scenario.catalog, unit.platform.reference),
        "weapons": [_weapon_view(unit, key, weapon) for key, weapon in firing.stores_of(unit).items()],
        "ship": _ship_sheet(ship) if ship else None,
        "aircraft": _aircraft_sheet(unit) if isinstance(unit, LiveAircraft) else None,
        "plot": unit_on_plot(unit, origin, is_referee=is_referee) if origin else None,
        "figures": _settable(unit_figures(unit)) if is_referee else [],
    }


def _weapon_view(unit: LiveUnit, key: str, weapon: Weapon | None) -> SheetWeapon:
    can_fire, why_not = firing.readiness(unit, key)
    view: SheetWeapon = {
        "weapon": key,
        "name": firing.store_name(unit, key),
        "kind": "gun" if isinstance(weapon, Gun) else "round" if firing.is_armament(weapon) else "store",
        "rounds": unit.rounds.get(key),
        "can_fire": can_fire,
        "why_not": why_not,
        "mounts": [],
        "figures": [] if key == CANNON else figures_of(unit.scenario.catalog, key),
    }
    if isinstance(unit, LiveShip) and weapon:
        for mount, _ in launchers.mounts_of(unit, weapon):
            [shot] = launchers.possible_shots(unit, weapon, only=mount.id)
            view["mounts"].append(
                {
                    "id": mount.id,
                    "name": mount.name,
                    "rounds": mount.rounds.get(key),
                    "can_fire": shot.rounds,
                    "why_not": shot.reason,
                }
            )
    return view


def _ship_sheet(ship: LiveShip) -> ShipSheet:
    state, catalog = ship.state, ship.scenario.catalog

    def system_view(system: System) -> SheetSystem:
        text = descriptions.describe_system(ship, system)
        return {"id": system.id, "name": system.name, "loss": system.loss, "text": text}

    burning = ship.burning_magazines
    return {
        "fate": state.fate,
        "damage_points": state.damage_points,
        "points_left": ship.points_left,
        "points_basis": state.points_basis,
        "breakdown": list(_breakdown_columns(ship)),
        "mounts": [
            {**system_view(mount), "tubes": mount.tubes_left, "can_flood": mount in burning}
            for mount in state.mounts
        ],
        "directors": [
            {
                **system_view(director),
                "text": f"It {describe_mode(ship, director)}",
                "has_modes": needs_setting(ship, director),
                "mode": director.mode,
                "next_mode": director.next_mode,
            }
            for director in state.directors
        ],
        "sensors": [
            {
                **system_view(sensor),
                "kind": sensor.kind,
                "figures": figures_of(catalog, sensor.reference) if sensor.reference else [],
            }
            for sensor in state.sensors
        ],
    }


def _breakdown_columns(ship: LiveShip) -> Iterator[BreakdownColumn]:
    starts, surface, submerged = ship.state.damage_row, ship.state.speed_row, ship.state.submerged_speed_row
    for index in range(DEAD_IN_THE_WATER + 1):
        yield {
            "from_damage": starts[index] if starts else None,
            "speed_kts": surface[index] if surface else None,
            "submerged_speed_kts": submerged[index] if submerged else None,
            "is_current": index == ship.column and not ship.is_lost,
        }


def _aircraft_sheet(aircraft: LiveAircraft) -> AircraftSheet:
    state, game = aircraft.state, aircraft.game

    def time_of(turn: int | None) -> str | None:
        return None if turn is None or state.status != "aboard" else game.time_of(turn)

    return {
        "status": state.status,
        "base": state.base,
        "bases": flying.bases_for(aircraft),
        "flight": [member.number for member in aircraft.flight.aircraft],
        "load": aircraft.load_name,
        "loads": [load.name for load in aircraft.platform.loads],
        "preparations": [
            {"step": step, "time": time_of(state.prepared.get(step)), "is_done": aircraft.has_done(step)}
            for step in aircraft.preparations
        ],
        "ready_time": time_of(aircraft.ready_turn),
        "launch_time": time_of(state.launch_turn),
        "landing_on": state.landing_on,
        "sorties": [{"launched": sortie.launched, "landed": sortie.landed} for sortie in state.sorties],
    }
