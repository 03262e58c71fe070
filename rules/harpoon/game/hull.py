"""Losing points, speed and the ship (7.2)."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.basis import MISSING
from rules.display import format_count, format_number
from rules.harpoon.game.aircraft import lose_aircraft
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import Fate


def require_points(ship: LiveShip) -> None:
    """Raise `IllegalAction` if her damage points are unknown."""
    if ship.state.damage_points is None:
        message = f"The damage points of {ship.label} are not known. The referee can set them by hand."
        raise IllegalAction(message, "unit")


def lose_points(ship: LiveShip, report: Report, points: int, cause: str) -> None:
    """Take damage points, and sink her if none are left."""
    state = ship.state
    state.damage_taken += points
    if state.points_basis != MISSING:
        text = "Points left: {} − {} taken"
        report.step(
            "7.2.1", ship.points_left, text, state.damage_points, state.damage_taken, basis=state.points_basis
        )
    left = "" if ship.points_left is None else f", {ship.points_left} of {state.damage_points} left"
    report.say(f"{cause}: {format_count(points, 'point')} lost{left}.")
    if ship.points_left == 0:
        report.step("7.2.2.1", True, "She sinks")
        sink(ship, report, "She sinks.")


def sink(ship: LiveShip, report: Report, sentence: str, fate: Fate = "sunk") -> None:
    """Take her out of the game, with the aircraft that are aboard."""
    ship.state.fate, ship.state.speed_kts = fate, 0
    ship.state.next_course = ship.state.next_level = None
    report.say(sentence)
    if aboard := ship.aircraft_aboard:
        for aircraft in aboard:
            lose_aircraft(aircraft.state, with_ship=True)
        report.say(f"Lost with her: {', '.join(aircraft.id for aircraft in aboard)}.")


@contextmanager
def watching_limits(ship: LiveShip, report: Report) -> Iterator[None]:
    """After the block, say how her top speed and depth limit have changed, and slow her if need be."""
    speed_before, limit_before = ship.max_speed, ship.depth_limit
    yield
    if ship.is_lost:
        return
    state, speed, limit = ship.state, ship.max_speed, ship.depth_limit
    state.was_forced_up = ship.platform.is_submarine and (
        ship.has_lost_three_quarters or (state.was_forced_up and limit is not None and limit[0] == "surface")
    )
    if speed is not None and speed != speed_before:
        column = (ship.column or 0) + 1
        report.step("7.2.2.1", speed, "Top speed in kts, in column {}", column, basis=ship.speed_basis)
        report.say(f"Top speed is now {format_number(speed)} kts." if speed else "She is dead in the water.")
    if speed is not None and (state.speed_kts or 0) > speed:
        state.speed_kts = speed
    if limit and limit != limit_before and ship.is_too_deep(state.level):
        goal = "surface" if limit[0] == "surface" else "come to Periscope depth"
        report.say(f"She must {goal}, since {limit[1]}.")
