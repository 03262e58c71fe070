"""The one way in which a game changes."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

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
from rules.harpoon.game.events import Frame, LogEntry
from rules.harpoon.game.move import Move
from rules.harpoon.game.plot import clock, ordering, refereeing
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
_PLOT_HANDLERS: Mapping[type[actions.Action], Callable[[Move, Any], None]] = {
    **_HANDLERS,
    actions.Fire: ordering.fire,
    actions.Order: ordering.order,
    actions.Cease: ordering.cease,
    actions.Solve: ordering.solve,
    actions.Advance: clock.advance,
    actions.Done: clock.mark_done,
    actions.End: clock.end,
    actions.Place: refereeing.place,
    actions.Add: refereeing.add,
    actions.Remove: refereeing.remove,
    actions.Reveal: refereeing.reveal,
}
_SHARED_WITH_NO_REFEREE = (actions.Advance, actions.End, actions.Repair)


class Played(NamedTuple):
    state: GameState
    entries: list[LogEntry]
    frames: list[Frame]
    """The true plot after each turn that was run."""


def dump_state(state: GameState) -> str:
    return _STATE.dump_json(state, exclude_defaults=True).decode()


def load_state(text: str) -> GameState:
    return _STATE.validate_json(text)


def require_right(state: GameState, seat: str | None, action: actions.Action) -> None:
    """Raise `NotAllowed` if a side's seat sends an action that is the referee's."""
    if seat is None:
        return
    if state.plot is None or state.plot.has_referee:
        if action.is_referees:
            raise NotAllowed(f"Only the referee can {action.action}.")
    elif not isinstance(action, _SHARED_WITH_NO_REFEREE) and (
        action.is_referees or isinstance(action, actions.Rolled)
    ):
        raise NotAllowed(f"Nobody can {action.action} in a game with no referee.")
    elif isinstance(action, actions.Rolled) and (action.rolls or action.ask):
        raise NotAllowed("In a game with no referee, the game rolls every die.")


def _require_its_turn(state: GameState, seat: str | None, action: actions.Action) -> None:
    """Raise `IllegalAction` if the game is not at a point where it can take this action."""
    if action.is_for_battle and state.hours_after is not None:
        has_referee = state.plot is None or state.plot.has_referee
        raise IllegalAction("The battle is over." + " The referee can undo that." * has_referee)
    if state.plot is None:
        needing = [member for member in action.plot_members if member in action.model_fields_set]
        if needing or type(action) not in _HANDLERS:
            what = f"`{needing[0] if needing else action.action}`"
            raise IllegalAction(
                f"{what} needs a game with a plot. This one keeps only the sheets.", *needing[:1]
            )
    elif seat in state.plot.waiting and not isinstance(action, actions.Advance | actions.Done | actions.End):
        raise IllegalAction("The turn is running. You can give orders again as soon as it has run.")


def play(scenario: Scenario, state: GameState, seat: str | None, action: actions.Action) -> Played:
    """Return the state after a seat's action, and what it recorded. The given state is left as it is.

    `seat` is a side's name, or None for the referee. An undo is not played: whoever keeps the states goes
    back one. Raise `IllegalAction`, `NotAllowed` or `DieNeeded`.
    """
    require_right(state, seat, action)
    _require_its_turn(state, seat, action)
    dice = (
        Dice(scenario.seed, action.rolls, ask=action.ask)
        if isinstance(action, actions.Rolled)
        else Dice(scenario.seed)
    )
    move = Move(scenario, load_state(dump_state(state)), seat, dice)
    (_PLOT_HANDLERS if state.plot else _HANDLERS)[type(action)](move, action)
    _note_oddities(move, action, state.time)
    entries = move.entries()
    for entry in entries if state.plot and isinstance(action, actions.Advance) else ():
        entry["result"] = True
    return Played(move.state, entries, move.frames)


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
