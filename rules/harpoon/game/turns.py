"""Moving the clock on (2.3)."""

from rules.display import format_count
from rules.harpoon.clock import TURNS_IN_AN_INTERMEDIATE
from rules.harpoon.game import damage_control, flying
from rules.harpoon.game.actions import Advance
from rules.harpoon.game.directors import finish_transitions
from rules.harpoon.game.hull import watching_limits
from rules.harpoon.game.move import Move


def advance(move: Move, action: Advance) -> None:
    """Run Tactical Turns, or the twenty that make each Intermediate Turn."""
    length = 1 if action.turn == "tactical" else TURNS_IN_AN_INTERMEDIATE
    for _ in range(action.count * length):
        run_turn(move)
    turns = format_count(action.count, f"{action.turn.title()} Turn")
    move.report("turn").say(f"After {turns}, it is {move.state.time}.")


def run_turn(move: Move) -> None:
    """End a Tactical Turn with its Resolution Phase and the rolls before the next Plotting Phase."""
    for ship in move.ships_afloat():
        report = move.report("remarks", ship.id)
        with watching_limits(ship, report):
            damage_control.burn_and_flood(ship, report)
            if not ship.is_lost:
                damage_control.change_depth(ship, report)
                damage_control.steer(ship, report)
    move.state.turn += 1
    for ship in move.ships_afloat():
        finish_transitions(ship, move.report("targeting", ship.id))
        for mount in ship.state.mounts:
            mount.start_turn(move.state.turn)
    flying.launch_and_land(move)
