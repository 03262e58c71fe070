"""The plot as a game starts."""

from rules.errors import RuleError
from rules.harpoon.forces import group_by_team
from rules.harpoon.game.move import LiveUnit, live_unit
from rules.harpoon.game.plot.geometry import to_point
from rules.harpoon.game.plot.moving import get_under_way
from rules.harpoon.game.plot.state import Picture, Piece, PlotState
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import GameState


def add_plot(scenario: Scenario, state: GameState, *, has_referee: bool) -> None:
    """Put each unit where its force starts it. Raise `RuleError` if the game needs a referee and has none."""
    pictures = {}
    for team, (side, *_) in group_by_team(list(scenario.sides.values())).items():
        origin = side.origin and side.origin.place
        pictures[team.side_names[0]] = Picture(to_point(*origin) if origin else (0, 0))
    state.plot = PlotState(has_referee, {}, pictures)
    for unit_id, member in scenario.members.items():
        unit = live_unit(scenario, state, unit_id)
        piece = state.plot.pieces[unit_id] = new_piece(unit)
        if member.place:
            piece.place, piece.has_entered = to_point(*member.place), True
            get_under_way(unit)
    if not has_referee:
        _check_playable_alone(scenario, state)


def new_piece(unit: LiveUnit) -> Piece:
    """Return a unit's piece, off the plot. A submarine's radar is off, so that she is not given away."""
    return Piece(radar_on=not (isinstance(unit, LiveShip) and unit.platform.is_submarine))


def _check_playable_alone(scenario: Scenario, state: GameState) -> None:
    """Raise `RuleError` if the force lacks something that only a referee could set."""
    advice = "Add that to the force, or play with a referee."
    fighting = [side for side in scenario.sides.values() if side.members and not side.team.is_neutral]
    if len({side.team for side in fighting}) < 2:
        raise RuleError(f"A game with no referee needs two teams that have units. {advice}")
    for side in fighting:
        if not side.origin:
            raise RuleError(f"No unit of {side.name} has a starting position. {advice}")
    for unit_id, ship in state.ships.items():
        if ship.damage_points is None:
            name = scenario.members[unit_id].class_name
            raise RuleError(f"The damage points of {name} are not known. Enter them, or play with a referee.")
