"""A ship's figures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from rules.basis import PRINTED
from rules.harpoon import breakdown
from rules.harpoon.game import criticals
from rules.harpoon.game.by_hand.figures import HandFigure, attribute_figure, motion_figures, number_figure
from rules.harpoon.game.directors import needs_setting
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.hull import sink
from rules.harpoon.game.launchers import mounts_of
from rules.harpoon.game.repairs import restore
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import FIRE_SIZES, LiveShip, name_of
from rules.harpoon.game.state import CriticalHit, DirectorState, Fate, Mode, MountState, System
from rules.harpoon.shared_types import MOST_POINTS
from rules.harpoon.units.stowage import spread
from rules.harpoon.units.systems import Gun, Weapon


def ship_figures(ship: LiveShip) -> Iterator[HandFigure]:
    """Yield a ship's figures, each after those that it depends on."""
    state, set_points = ship.state, partial(_set_points, ship)
    yield HandFigure(
        "damage_points", "Damage points", state.damage_points, set_points, bounds=(1, MOST_POINTS)
    )
    yield number_figure("damage_taken", "Damage taken", state.damage_taken, partial(_set_damage, ship))
    yield HandFigure("fate", "Fate", state.fate, partial(_set_fate, ship), get_args(Fate))
    for system in state.systems:
        yield from _system_figures(ship, system)
    for reference, battery in ship.platform.batteries.items():
        if not isinstance(weapon := battery.weapon, Gun):
            set_rounds = partial(_set_rounds, ship, weapon)
            yield number_figure(reference, f"Rounds of {weapon.name}", ship.rounds.get(reference), set_rounds)
    for hit in state.critical_hits:
        yield from _critical_figures(ship, hit)
    if not ship.is_lost:
        add_critical = partial(_add_critical, ship)
        yield HandFigure("critical_hit", "A new critical hit", None, add_critical, [*criticals.RESOLVERS])
    if ship.platform.is_submarine:
        yield attribute_figure(state, "level", "Depth", choices=ship.levels)
    yield number_figure("max_speed_kts", "Top speed", ship.max_speed, partial(_set_top_speed, ship), 200)
    yield from motion_figures(ship)


def _system_figures(ship: LiveShip, system: System) -> Iterator[HandFigure]:
    """Yield whether a system works, and then a mount's tubes or a director's mode."""

    def set_condition(report: Report, condition: str) -> None:
        if condition == "lost":
            for part in ship.one_set(system):
                part.loss = "hit"
        else:
            restore(ship, system)
        if isinstance(system, MountState):
            system.make_ready()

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
            attribute_figure(hit, "points", f"{label}: points a turn", bounds=(1, MOST_POINTS)),
            name=f"{name}:points",
        )
    if hit in ship.hits("bridge"):

        def set_turns(report: Report, turns: int) -> None:
            hit.until_turn = turn + turns

        yield number_figure(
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
