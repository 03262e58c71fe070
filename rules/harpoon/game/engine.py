"""The one way in which a game changes."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import TypeAdapter

from rules.harpoon.game import (
    actions,
    damage_control,
    directors,
    firing,
    flying,
    impacts,
    orders,
    repairs,
    turns,
)
from rules.harpoon.game.by_hand.setting import set_figures
from rules.harpoon.game.dice import Dice
from rules.harpoon.game.errors import IllegalAction, NotAllowed
from rules.harpoon.game.events import LogEntry
from rules.harpoon.game.move import Move
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState

_STATE = TypeAdapter(GameState)
_HANDLERS: Mapping[type[actions.Action], Callable[[Move, Any], None]] = {
    actions.Hit: impacts.hit,
    actions.Fire: firing.fire,
    actions.Attack: firing.roll_to_hit,
    actions.Order: orders.order,
    actions.Note: orders.note,
    actions.Direct: directors.set_mode,
    actions.Flood: damage_control.flood_magazine,
    actions.Ready: flying.ready,
    actions.Launch: flying.launch,
    actions.Land: flying.land,
    actions.Hold: flying.hold,
    actions.Advance: turns.advance,
    actions.Set: set_figures,
    actions.End: repairs.end_battle,
    actions.Repair: repairs.repair,
}


def dump_state(state: GameState) -> str:
    return _STATE.dump_json(state, exclude_defaults=True).decode()


def load_state(text: str) -> GameState:
    return _STATE.validate_json(text)


def require_right(seat: str | None, action: actions.Action) -> None:
    """Raise `NotAllowed` if a side's seat sends an action that is the referee's."""
    if action.is_referees and seat is not None:
        raise NotAllowed(f"Only the referee can {action.action}.")


def play(
    scenario: Scenario, state: GameState, seat: str | None, action: actions.Action
) -> tuple[GameState, list[LogEntry]]:
    """Return the state after a seat's action, and its log entries. The given state is left as it is.

    `seat` is a side's name, or None for the referee. An undo is not played: whoever keeps the states goes
    back one. Raise `IllegalAction`, `NotAllowed` or `DieNeeded`.
    """
    require_right(seat, action)
    if action.is_for_battle and state.hours_after is not None:
        raise IllegalAction("The battle is over. The referee can undo that.")
    dice = (
        Dice(scenario.seed, action.rolls, ask=action.ask)
        if isinstance(action, actions.Rolled)
        else Dice(scenario.seed)
    )
    move = Move(scenario, load_state(dump_state(state)), seat, dice)
    _HANDLERS[type(action)](move, action)
    _note_oddities(move, action, state.time)
    return move.state, move.entries()


def _note_oddities(move: Move, action: actions.Action, time: str) -> None:
    """Add to a unit's last entry that the action came late, or had dice to spare.

    Raise `IllegalAction` if it has spare dice and no such entry.
    """
    last = next((report for report in reversed(move.reports) if report.lines and report.side), None)
    if unused := move.dice.unused:
        if last is None:
            raise IllegalAction("That calls for no dice.", "rolls")
        last.lines.append(f"Typed, but not needed: {', '.join(map(str, unused))}.")
    if last and not action.is_referees and action.meant_for not in (None, time):
        last.lines.append(f"This was meant for {action.meant_for}, and arrived late.")
