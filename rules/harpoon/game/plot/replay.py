"""The true plot at one moment, as a game keeps it for the replay and the report."""

from typing import Annotated, TypedDict

from rules.harpoon.game.descriptions import summarize
from rules.harpoon.game.events import Frame
from rules.harpoon.game.move import LiveUnit, live_unit
from rules.harpoon.game.plot.bodies import kind_of
from rules.harpoon.game.plot.geometry import to_position
from rules.harpoon.game.plot.state import Kind
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import GameState


class ReplayUnit(TypedDict):
    id: str
    name: str
    side: str
    team: Annotated[int | None, "Its team's place among those that fight, from 0. Null if it is neutral."]
    kind: Kind
    outcome: Annotated[str, "How it ended the game, in a few words."]


def replay_units(scenario: Scenario, state: GameState) -> list[ReplayUnit]:
    return [
        {
            "id": unit.id,
            "name": unit.member.own_name or unit.member.class_name,
            "side": unit.side.name,
            "team": unit.side.team.index,
            "kind": "submarine"
            if isinstance(unit, LiveShip) and unit.platform.is_submarine
            else kind_of(unit),
            "outcome": ", ".join(_outcome(unit)),
        }
        for unit in (live_unit(scenario, state, unit_id) for unit_id in scenario.members)
    ]


def _outcome(unit: LiveUnit) -> list[str]:
    if not isinstance(unit, LiveShip):
        if unit.state.status == "damaged":
            return ["Put out of action", "but can be repaired"]
        return ["Destroyed" if unit.is_lost else "Survived"]
    if unit.is_lost:
        return list(summarize(unit))
    if not ((taken := unit.state.damage_taken) or unit.state.critical_hits):
        return ["Undamaged"]
    return [f"{taken} of {unit.state.damage_points} points lost", *summarize(unit)]


def frame_of(scenario: Scenario, state: GameState) -> Frame:
    plot = state.on_plot
    units = [
        (live_unit(scenario, state, unit_id), piece.place)
        for unit_id, piece in plot.pieces.items()
        if piece.place
    ]
    places = {unit.id: [*to_position(place), unit.state.course_deg or 0] for unit, place in units}
    places |= {shot.id: [*to_position(shot.place), shot.course_deg] for shot in plot.projectiles.values()}
    return {
        "turn": state.turn,
        "time": state.time,
        "places": places,
        "lost": [unit.id for unit, _ in units if unit.is_lost],
    }
