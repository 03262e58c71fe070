"""Applying the referee's `set`."""

from collections.abc import Iterator
from contextlib import nullcontext

from rules.display import display_value
from rules.errors import quoted
from rules.harpoon.clock import turn_of_day
from rules.harpoon.game.actions import Set
from rules.harpoon.game.by_hand.aircraft import aircraft_figures
from rules.harpoon.game.by_hand.figures import HandFigure, attribute_figure
from rules.harpoon.game.by_hand.ships import ship_figures
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.hull import watching_limits
from rules.harpoon.game.impacts import explode_magazines
from rules.harpoon.game.move import LiveUnit, Move
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import GameState
from rules.names import did_you_mean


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
    yield attribute_figure(state, "sea_state", "Sea state", bounds=(0, 9))
    if plot := state.plot:

        def set_water(report: Report, water: str) -> None:
            plot.deep_water = water == "deep"

        yield HandFigure(
            "water",
            "Water, for convergence zones",
            "deep" if plot.deep_water else "shallow",
            set_water,
            ("deep", "shallow"),
        )


def unit_figures(unit: LiveUnit) -> Iterator[HandFigure]:
    yield from ship_figures(unit) if isinstance(unit, LiveShip) else aircraft_figures(unit)
