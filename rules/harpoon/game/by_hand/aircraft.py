"""An aircraft's figures."""

from collections.abc import Iterator
from functools import partial

from rules.harpoon.game import flying
from rules.harpoon.game.aircraft import LiveAircraft, lose_aircraft
from rules.harpoon.game.by_hand.figures import HandFigure, motion_figures, number_figure
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.report import Report
from rules.harpoon.units.platforms import Position


def aircraft_figures(aircraft: LiveAircraft) -> Iterator[HandFigure]:
    state = aircraft.state
    if bases := flying.bases_for(aircraft):
        yield HandFigure("base", "Base", state.base, partial(_set_base, aircraft), bases)
    status = "ready" if state.status == "aboard" and aircraft.is_ready else state.status
    choices = (*(("aboard", "ready") if bases else ()), "airborne", "damaged", "lost")
    yield HandFigure("status", "Status", status, partial(_set_status, aircraft), choices)
    if loads := [load.name for load in aircraft.platform.loads]:
        yield HandFigure("load", "Load", aircraft.load_name, partial(_set_load, aircraft, loads), loads)
    for store, count in state.rounds.items():
        yield number_figure(
            store, f"{aircraft.store_name(store)} left", count, partial(_set_store, aircraft, store)
        )
    if state.status == "airborne":
        yield HandFigure("level", "Altitude", state.level, partial(_set_altitude, aircraft), aircraft.levels)
        yield from motion_figures(aircraft)


def _set_load(aircraft: LiveAircraft, loads: list[str], report: Report, name: str) -> None:
    aircraft.state.load = loads.index(name)
    aircraft.state.rounds = aircraft.full_rounds


def _set_altitude(aircraft: LiveAircraft, report: Report, level: Position) -> None:
    state = aircraft.state
    state.level = level
    if state.speed_kts and (top := aircraft.max_speed) is not None:
        state.speed_kts = min(state.speed_kts, top)


def _set_store(aircraft: LiveAircraft, store: str, report: Report, count: int) -> None:
    if store not in aircraft.state.rounds:
        raise IllegalAction(f"Its new load has no {aircraft.store_name(store)}.", "figures", store)
    aircraft.state.rounds[store] = count


def _set_base(aircraft: LiveAircraft, report: Report, base: str) -> None:
    aircraft.state.base = base
    if aircraft.state.status == "aboard":
        _require_base(aircraft, "base")


def _require_base(aircraft: LiveAircraft, figure: str) -> str:
    """Return the aircraft's base. Raise `IllegalAction` if it has none, or that is a ship that is lost."""
    base, ships = aircraft.state.base, aircraft.game.ships
    if base is None or (base in ships and ships[base].fate != "afloat"):
        raise IllegalAction(
            "Set its base too, to a ship that is afloat or to an airfield.", "figures", figure
        )
    return base


def _set_status(aircraft: LiveAircraft, report: Report, status: str) -> None:
    state = aircraft.state
    state.went_down_with_ship = False
    if status in ("lost", "damaged"):
        lose_aircraft(state)
        state.status = "lost" if status == "lost" else "damaged"
    elif status == "airborne":
        if state.status != "airborne":
            flying.take_off(aircraft, state.base)
    else:
        flying.touch_down(aircraft, _require_base(aircraft, "status"))
        state.launch_turn = None
        if status == "ready":
            state.prepared = dict.fromkeys(aircraft.preparations, aircraft.game.turn)
