"""Directors and their modes (3.3.1.1)."""

from rules.harpoon import mounts
from rules.harpoon.game.actions import Direct
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.move import Move
from rules.harpoon.game.naming import find_named
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.state import DirectorState, Mode
from rules.harpoon.units.platforms import MountedWeapon


def directors_of(ship: LiveShip, mounted: MountedWeapon) -> list[DirectorState]:
    """Return the directors aboard that serve a weapon, whether they work or not."""
    numbers = mounted.directors.keys() | mounted.lost_directors.keys()
    return [director for director in ship.state.directors if director.id in numbers]


def needs_setting(ship: LiveShip, director: DirectorState) -> bool:
    """Return True if a director has both modes, and its weapons attack both air and surface targets."""
    weapons = (mounted for line in ship.platform.lines for mounted in line.weapons)
    kinds = {
        kind
        for mounted in weapons
        if director in directors_of(ship, mounted)
        for kind in mounted.weapon.reaches
    }
    return ship.platform.directors[director.id].mode.value == "A/S" and kinds >= {"air", "surface"}


def can_direct(ship: LiveShip, director: DirectorState, kind: str) -> bool:
    """Return True if a director works, has a mode for this kind of target, and is not set to another."""
    is_set = director.mode in (None, kind) or (kind == "submarine" and director.mode != "transition")
    modes = [ship.platform.directors[director.id].mode.value]
    return not director.loss and is_set and mounts.can_direct(modes, kind)


def describe_mode(ship: LiveShip, director: DirectorState) -> str:
    """Return a director's state as the end of a sentence, such as "is in Air mode"."""
    if director.loss:
        return "is destroyed" if director.loss == "hit" else "is out of action"
    if director.next_mode:
        time = ship.game.time_of(director.free_turn)
        return f"is in Transition, and in {director.next_mode.title()} mode from {time}"
    if director.mode:
        return "is in Transition" if director.mode == "transition" else f"is in {director.mode.title()} mode"
    if needs_setting(ship, director):
        return "is not set yet, and takes the mode of its first target"
    mode = ship.platform.directors[director.id].mode.value
    return {"A": "is for air targets only", "S": "is for surface targets only"}.get(mode or "", "is ready")


def set_mode(move: Move, action: Direct) -> None:
    ship = move.own_ship(action.unit)
    names = {director.id: [name_of(director), director.name] for director in ship.state.directors}
    director = ship.system(find_named(action.director, names, f"{ship.label} has no director", "director"))
    assert isinstance(director, DirectorState)
    if director.loss or not needs_setting(ship, director):
        raise IllegalAction(
            f"{name_of(director)} {describe_mode(ship, director)}, so it takes no setting.", "director"
        )
    change_mode(ship, director, action.mode, move.report("targeting", ship.id))


def change_mode(ship: LiveShip, director: DirectorState, mode: Mode, report: Report) -> None:
    """Set a director's mode. From one mode to the other, it spends a full turn in Transition."""
    turn = ship.game.turn
    if director.mode not in (None, "transition", mode):
        director.mode, director.free_turn = "transition", turn + 1 + (director.used_turn == turn)
    if director.mode == "transition" and director.free_turn > turn:
        director.next_mode = None if mode == "transition" else mode
    else:
        director.mode, director.next_mode = mode, None
    report.step("3.3.1.1", director.mode, "A change of mode takes a full turn, so its mode is now")
    report.say(f"{name_of(director)} {describe_mode(ship, director)}.")


def finish_transitions(ship: LiveShip, report: Report) -> None:
    """Put each director whose turn in Transition is over into the mode that was ordered."""
    for director in ship.state.directors:
        if director.next_mode and director.free_turn <= ship.game.turn:
            director.mode, director.next_mode = director.next_mode, None
            report.say(f"{name_of(director)} {describe_mode(ship, director)}.")
