"""Who waits for whom, and how far the turns run (2.3.1.3).

A side that waits is shown the game as it was when it began to. So it cannot tell that the clock has
stopped for another side, which would say that it had been detected.
"""

from collections.abc import Iterable

from rules.display import format_count
from rules.harpoon.clock import TURNS_IN_AN_INTERMEDIATE
from rules.harpoon.forces import Side
from rules.harpoon.game import repairs
from rules.harpoon.game.actions import Advance, Done, End
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.move import Move, live_unit
from rules.harpoon.game.plot import turn
from rules.harpoon.game.plot.bodies import picture_of
from rules.harpoon.game.plot.replay import frame_of

MOST_PAIR_TURNS = 3_000_000
"""Turns × the square of the units. One advance stops short of more, since other writes wait for it."""


def advance(move: Move, action: Advance) -> None:
    """Run the referee's turns. With no referee, note that a side is ready, and run them once all are."""
    plot = move.state.on_plot
    if move.seat is None:
        _advance_as_referee(move, action)
        return
    if move.scenario.sides[move.seat] in _sides_in_play(move):
        _start_waiting(move, move.seat, _goal(move, action))
    # A run may stop for a side that it has left with nothing to play.
    while (playing := _sides_in_play(move)) and all(side.name in plot.waiting for side in playing):
        for side in playing:
            for ally in side.allies:
                plot.waiting.setdefault(ally.name, plot.waiting[side.name])
        _run(move, may_pause=True)
    # A side that would not agree to end may have been lost since. Its weapons get their chance first.
    if plot.ending and not plot.projectiles and _all_would_end(move):
        end(move, End(action="end"))


def _start_waiting(move: Move, side: str, until: int) -> None:
    plot = move.state.on_plot
    plot.waiting.setdefault(side, until)
    plot.done = list(dict.fromkeys([*plot.done, side]))


def _advance_as_referee(move: Move, action: Advance) -> None:
    plot, goal = move.state.on_plot, _goal(move, action)
    if not action.pause:
        wake(move, plot.waiting)
    sides = list(move.scenario.sides.values())
    for side in [side for side in sides if not side.team.is_neutral or side.name in plot.waiting] or sides:
        if plot.waiting.get(side.name, 0) <= move.state.turn:
            plot.waiting[side.name] = goal
    _run(move, may_pause=action.pause, last_turn=goal)
    is_on_a_mark = not (plot.reacting or move.state.turn % TURNS_IN_AN_INTERMEDIATE)
    if is_on_a_mark or not action.pause:
        wake(move, plot.waiting)
    mark = _next_mark(move.state.turn)
    plot.waiting = {side: min(until, mark) for side, until in plot.waiting.items()}
    stop = (
        f"The turn has paused for the Reaction Fire of {', '.join(plot.reacting)}."
        if plot.reacting
        else f"It is {move.state.time}."
    )
    move.report("turn", is_secret=True).say(stop)


def _goal(move: Move, action: Advance) -> int:
    """Return the turn to run to. A paused turn is only finished, and a long one ends on its ten minutes."""
    now = move.state.turn
    if move.state.on_plot.reacting:
        return now + 1
    if action.turn == "tactical":
        return now + action.count
    affordable = max(1, MOST_PAIR_TURNS // (TURNS_IN_AN_INTERMEDIATE * len(move.scenario.members) ** 2))
    return _next_mark(now) + (min(action.count, affordable) - 1) * TURNS_IN_AN_INTERMEDIATE


def _next_mark(now: int) -> int:
    return now - now % TURNS_IN_AN_INTERMEDIATE + TURNS_IN_AN_INTERMEDIATE


def _sides_in_play(move: Move) -> list[Side]:
    """Return the sides that fight and still have a unit. Nobody waits for the others."""
    return [
        side
        for side in move.scenario.sides.values()
        if not side.team.is_neutral
        and any(not live_unit(move.scenario, move.state, member.number).is_lost for member in side.members)
    ]


def _run(move: Move, *, may_pause: bool, last_turn: int | None = None) -> None:
    """Run Tactical Turns until a side's time is up, it has news, or it has something to react to."""
    state, plot = move.state, move.state.on_plot
    while True:
        if not move.frames and not plot.reacting:
            move.frames.append(frame_of(move.scenario, state))
        if not plot.reacting:
            fresh = turn.begin_turn(move)
            teams = (
                team for team, contacts in fresh.items() if may_pause and contacts and not team.is_neutral
            )
            plot.reacting = [
                side for team in teams if turn.can_react(move, team, fresh[team]) for side in team.side_names
            ]
            if plot.reacting:
                wake(move, plot.reacting)
                return
        turn.finish_turn(move)
        plot.reacting = []
        move.frames.append(frame_of(move.scenario, state))
        teams_of = move.scenario.sides
        due = [
            side
            for side, until in plot.waiting.items()
            if until <= state.turn or picture_of(state, teams_of[side].team).has_news
        ]
        wake(move, due)
        if due or state.turn == last_turn:
            return


def wake(move: Move, sides: Iterable[str]) -> None:
    """Show these sides the game as it is."""
    plot, woken = move.state.on_plot, set(sides)
    plot.waiting = {side: until for side, until in plot.waiting.items() if side not in woken}
    plot.done = [side for side in plot.done if side not in woken]


def mark_done(move: Move, action: Done) -> None:
    """Tell the referee that a side's orders are in. It waits from then on."""
    plot = move.state.on_plot
    if move.seat is None or not plot.has_referee:
        raise IllegalAction(
            "That is how a side tells a referee that its orders are in. Use `advance`.", "action"
        )
    _start_waiting(move, move.seat, move.state.turn)


def _all_would_end(move: Move, *also: str) -> bool:
    return all(side.name in (*also, *move.state.on_plot.ending) for side in _sides_in_play(move))


def end(move: Move, action: End) -> None:
    """End the battle for the referee, or once every side that is still in play has asked to."""
    plot = move.state.on_plot
    if action.withdraw:
        if move.seat not in plot.ending:
            raise IllegalAction("You have not asked to end the game.", "withdraw")
        plot.ending.remove(move.seat)
        return
    if move.seat and not _all_would_end(move, move.seat):
        if move.seat in plot.ending:
            raise IllegalAction("You have already asked to end the game.", "action")
        plot.ending.append(move.seat)
        return
    wake(move, plot.waiting)
    plot.reacting = []
    if count := len(plot.projectiles):
        move.report("remarks").say(
            f"The end leaves {format_count(count, 'weapon')} in flight, with no result."
        )
    move.frames.append(frame_of(move.scenario, move.state))
    repairs.end_battle(move, action)
