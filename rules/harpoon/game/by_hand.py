"""The figures that the referee can set by hand."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from rules.basis import PRINTED
from rules.display import display_value
from rules.errors import quoted
from rules.harpoon import breakdown
from rules.harpoon.clock import turn_of_day
from rules.harpoon.game import criticals, flying
from rules.harpoon.game.actions import Set
from rules.harpoon.game.aircraft import LiveAircraft, lose_aircraft
from rules.harpoon.game.directors import needs_setting
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.hull import sink, watching_limits
from rules.harpoon.game.impacts import explode_magazines
from rules.harpoon.game.launchers import mounts_of
from rules.harpoon.game.move import LiveUnit, Move
from rules.harpoon.game.repairs import restore
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import FIRE_SIZES, LiveShip, name_of
from rules.harpoon.game.state import CriticalHit, DirectorState, Fate, GameState, Mode, MountState, System
from rules.harpoon.shared_types import MOST_POINTS
from rules.harpoon.units.platforms import Position
from rules.harpoon.units.stowage import spread
from rules.harpoon.units.systems import Gun, Weapon
from rules.names import did_you_mean

_TIME = re.compile(r"([01][0-9]|2[0-3])[0-5][0-9](\.[05])?")
Setter = Callable[[Report, Any], None]


@dataclass(frozen=True)
class HandFigure:
    """A figure's present value, what it may be set to, and the function that sets it."""

    name: str
    label: str
    value: str | float | None
    set: Setter
    choices: Sequence[str] = ()
    bounds: tuple[int, int] | None = None
    """A number's least and greatest value. With neither these nor choices, it is a time."""

    def check(self, value: str | float) -> str | float:
        """Return the value if the figure can take it. Raise `IllegalAction` otherwise."""
        if self.bounds:
            lowest, highest = self.bounds
            is_speed = self.name.endswith("_kts")
            if (
                not isinstance(value, str)
                and lowest <= value <= highest
                and (is_speed or value == int(value))
            ):
                return int(value) if value == int(value) else value
            allowed = f"a {'whole ' * (not is_speed)}number from {lowest:,} to {highest:,}"
        elif value in self.choices or (not self.choices and _TIME.fullmatch(str(value))):
            return value
        else:
            allowed = f"one of {', '.join(self.choices)}" if self.choices else "a time such as 0910 or 0910.5"
        raise IllegalAction(f"{self.label} must be {allowed}, not {quoted(value)}.", "figures", self.name)


def set_figures(move: Move, action: Set) -> None:
    """Set each figure, and log it with the reason."""
    unit = move.own_unit(action.unit, even_if_lost=True) if action.unit else None
    figures = {figure.name: figure for figure in (unit_figures(unit) if unit else game_figures(move.state))}
    if not action.figures:
        raise IllegalAction("Give a new value for at least one figure.", "figures")
    if unknown := [name for name in action.figures if name not in figures]:
        message = f"There is no figure {quoted(unknown[0])} to set here.{did_you_mean(unknown[0], figures)}"
        raise IllegalAction(message, "figures", unknown[0])
    report = move.report("remarks", unit.id if unit else None)
    report.say(f"Set by the referee: {action.reason}")
    with watching_limits(unit, report) if isinstance(unit, LiveShip) else nullcontext():
        # In the sheet's order, so that her points are set before her damage, and her fate after both.
        for figure in (figure for name, figure in figures.items() if name in action.figures):
            value = figure.check(action.figures[figure.name])
            was = "" if figure.value is None else f" (it was {display_value(figure.value)})"
            report.say(f"{figure.label}: {display_value(value)}{was}.")
            figure.set(report, value)
        if isinstance(unit, LiveShip):
            explode_magazines(unit, report)


def game_figures(state: GameState) -> Iterator[HandFigure]:
    def set_time(report: Report, time: str) -> None:
        state.first_turn = turn_of_day(time) - state.turn

    yield HandFigure("time", "Time", state.time, set_time)
    yield _attribute(state, "sea_state", "Sea state", bounds=(0, 9))


def unit_figures(unit: LiveUnit) -> Iterator[HandFigure]:
    yield from _ship_figures(unit) if isinstance(unit, LiveShip) else _aircraft_figures(unit)


def _attribute(owner: object, name: str, label: str, **limits: Any) -> HandFigure:
    """Return the figure for an attribute that nothing else depends on."""
    return HandFigure(
        name, label, getattr(owner, name), lambda _, value: setattr(owner, name, value), **limits
    )


def _number(
    name: str, label: str, value: float | None, setter: Setter, most: int = MOST_POINTS
) -> HandFigure:
    return HandFigure(name, label, value, setter, bounds=(0, most))


def _ship_figures(ship: LiveShip) -> Iterator[HandFigure]:
    """Yield a ship's figures, each after those that it depends on."""
    state, set_points = ship.state, partial(_set_points, ship)
    yield HandFigure(
        "damage_points", "Damage points", state.damage_points, set_points, bounds=(1, MOST_POINTS)
    )
    yield _number("damage_taken", "Damage taken", state.damage_taken, partial(_set_damage, ship))
    yield HandFigure("fate", "Fate", state.fate, partial(_set_fate, ship), get_args(Fate))
    for system in state.systems:
        yield from _system_figures(ship, system)
    for reference, battery in ship.platform.batteries.items():
        if not isinstance(weapon := battery.weapon, Gun):
            set_rounds = partial(_set_rounds, ship, weapon)
            yield _number(reference, f"Rounds of {weapon.name}", ship.rounds.get(reference), set_rounds)
    for hit in state.critical_hits:
        yield from _critical_figures(ship, hit)
    if not ship.is_lost:
        add_critical = partial(_add_critical, ship)
        yield HandFigure("critical_hit", "A new critical hit", None, add_critical, [*criticals.RESOLVERS])
    if ship.platform.is_submarine:
        yield _attribute(state, "level", "Depth", choices=ship.levels)
    yield _number("max_speed_kts", "Top speed", ship.max_speed, partial(_set_top_speed, ship), 200)
    yield from _motion_figures(ship)


def _motion_figures(unit: LiveUnit) -> Iterator[HandFigure]:
    yield _attribute(unit.state, "course_deg", "Course", bounds=(0, 359))
    yield _number("speed_kts", "Speed", unit.state.speed_kts, partial(_set_speed, unit), 20_000)


def _system_figures(ship: LiveShip, system: System) -> Iterator[HandFigure]:
    """Yield whether a system works, and then a mount's tubes or a director's mode."""

    def set_condition(report: Report, condition: str) -> None:
        if condition == "lost":
            for part in ship.one_set(system):
                part.loss = "hit"
        else:
            restore(ship, system)
        if isinstance(system, MountState):
            system.fired, system.reloads = {}, []

    choices = ("working", "lost")
    key = f"{system.id}:condition" if system.id == system.reference else system.id
    yield HandFigure(key, name_of(system), choices[bool(system.loss)], set_condition, choices)
    if isinstance(system, MountState) and (tubes := system.tubes or 0) > criticals.MOST_TUBES_LOST_AT_ONCE:
        set_tubes = partial(_set_tubes, system)
        yield HandFigure(
            f"{system.id}:tubes", f"Tubes of {system.id}", system.tubes_left, set_tubes, bounds=(1, tubes)
        )
    if isinstance(system, DirectorState) and needs_setting(ship, system):
        set_mode = partial(_set_mode, system)
        yield HandFigure(f"{system.id}:mode", f"Mode of {system.id}", system.mode, set_mode, get_args(Mode))


def _critical_figures(ship: LiveShip, hit: CriticalHit) -> Iterator[HandFigure]:
    """Yield a fire's size, or whether a hit that struck no system still has its effect, and how much."""

    def set_status(report: Report, value: str) -> None:
        if value == "removed":
            ship.state.critical_hits.remove(hit)
        elif value in FIRE_SIZES:
            hit.status, hit.detail = "active", value
        else:
            hit.status = "active" if value == "active" else ending

    is_fire = hit.hit == "fire"
    ending: Any = "stopped" if is_fire or hit.hit == "flooding" else "repaired"
    value = hit.detail if is_fire and hit.status == "active" else hit.status
    label = f"Critical hit {hit.number}, {criticals.title_of(ship, hit.hit)}"
    choices = (*(FIRE_SIZES if is_fire else ["active"]), ending, "removed")
    name, turn = f"critical_hit:{hit.number}", ship.game.turn
    if is_fire or hit.system is None:
        yield HandFigure(name, label, value, set_status, choices)
    if hit in ship.hits("flooding"):
        yield replace(
            _attribute(hit, "points", f"{label}: points a turn", bounds=(1, MOST_POINTS)),
            name=f"{name}:points",
        )
    if hit in ship.hits("bridge"):

        def set_turns(report: Report, turns: int) -> None:
            hit.until_turn = turn + turns

        yield _number(
            f"{name}:turns", f"{label}: turns out of control", max(0, hit.until_turn - turn), set_turns
        )


def _set_points(ship: LiveShip, report: Report, points: int) -> None:
    state, had_sunk = ship.state, ship.points_left == 0
    state.damage_points, state.points_basis = points, PRINTED
    state.damage_row = breakdown.damage_row(report, points)
    _settle_fate(ship, report, had_sunk)


def _set_damage(ship: LiveShip, report: Report, points: int) -> None:
    state, had_sunk = ship.state, ship.points_left == 0
    state.damage_taken, state.was_forced_up = points, False
    state.flood_damage = min(state.flood_damage, points)
    _settle_fate(ship, report, had_sunk)


def _settle_fate(ship: LiveShip, report: Report, had_sunk: bool) -> None:
    """Sink a ship that has no points left, and refloat one that had sunk for want of them."""
    if ship.points_left == 0 and not ship.is_lost:
        sink(ship, report, "She sinks.")
    elif ship.points_left and had_sunk:
        _set_fate(ship, report, "afloat")


def _set_fate(ship: LiveShip, report: Report, fate: Fate) -> None:
    """Sink or refloat her. The aircraft that went down with her come back too."""
    if fate != "afloat":
        sink(ship, report, "She is out of the game.", fate)
        return
    if ship.points_left == 0:
        raise IllegalAction("She has no points left. Lower her damage too.", "figures", "fate")
    ship.state.fate = fate
    for aircraft in ship.aircraft:
        if aircraft.state.went_down_with_ship:
            aircraft.state.status, aircraft.state.went_down_with_ship = "aboard", False


def _set_top_speed(ship: LiveShip, report: Report, speed: float) -> None:
    by_rules = ship.speed_by_rules(submerged=ship.is_submerged)
    ship.state.speed_by_hand = None if speed == by_rules else (speed, by_rules)


def _set_speed(unit: LiveUnit, report: Report, speed: float) -> None:
    if (top := unit.max_speed) is not None and speed > top:
        raise IllegalAction(
            f"That is over its top speed of {display_value(top)} kts.", "figures", "speed_kts"
        )
    unit.state.speed_kts = speed


def _set_rounds(ship: LiveShip, weapon: Weapon, report: Report, total: int) -> None:
    """Spread a total over the weapon's usable mounts. Raise `IllegalAction` if there is none."""
    usable = [mount for mount, _ in mounts_of(ship, weapon) if mount.is_usable]
    if not usable:
        message = f"No mount of {weapon.name} can hold rounds. Set one as working too."
        raise IllegalAction(message, "figures", weapon.reference)
    for mount, rounds in zip(usable, spread(total, [1] * len(usable)), strict=True):
        mount.rounds[str(weapon.reference)] = rounds


def _set_tubes(mount: MountState, report: Report, tubes: int) -> None:
    mount.tubes_lost, mount.reloads = (mount.tubes or 0) - tubes, []


def _set_mode(director: DirectorState, report: Report, mode: Mode) -> None:
    director.mode, director.next_mode, director.free_turn = mode, None, 0


def _add_critical(ship: LiveShip, report: Report, hit: str) -> None:
    if not ship.is_lost:
        ship.state.phases += 1
        criticals.resolve_hit(ship, report, hit)


def _aircraft_figures(aircraft: LiveAircraft) -> Iterator[HandFigure]:
    state = aircraft.state
    if bases := flying.bases_for(aircraft):
        yield HandFigure("base", "Base", state.base, partial(_set_base, aircraft), bases)
    status = "ready" if state.status == "aboard" and aircraft.is_ready else state.status
    choices = (*(("aboard", "ready") if bases else ()), "airborne", "damaged", "lost")
    yield HandFigure("status", "Status", status, partial(_set_status, aircraft), choices)
    if loads := [load.name for load in aircraft.platform.loads]:
        yield HandFigure("load", "Load", aircraft.load_name, partial(_set_load, aircraft, loads), loads)
    for store, count in state.rounds.items():
        yield _number(
            store, f"{aircraft.store_name(store)} left", count, partial(_set_store, aircraft, store)
        )
    if state.status == "airborne":
        yield HandFigure("level", "Altitude", state.level, partial(_set_altitude, aircraft), aircraft.levels)
        yield from _motion_figures(aircraft)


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
