"""What a ship and an aircraft in play have in common."""

from dataclasses import dataclass

from rules.harpoon.forces import Member, Side
from rules.harpoon.game.plot.geometry import Point, to_point
from rules.harpoon.game.plot.state import Piece
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState


@dataclass(frozen=True)
class UnitInPlay:
    """Joins a unit's fixed figures to its part of the state."""

    scenario: Scenario
    game: GameState
    id: str

    @property
    def member(self) -> Member:
        return self.scenario.members[self.id]

    @property
    def side(self) -> Side:
        return self.scenario.side_of[self.id]

    @property
    def label(self) -> str:
        return self.member.label

    @property
    def piece(self) -> Piece:
        """Return its place and orders on the plot."""
        return self.game.on_plot.pieces[self.id]

    def place_of(self, unit_id: str) -> Point | None:
        """Return where a unit or an airfield is on the plot. An aircraft aboard is where its base is."""
        aircraft = self.game.aircraft.get(unit_id)
        if aircraft and aircraft.status == "aboard" and aircraft.base:
            unit_id = aircraft.base
        if airfield := self.scenario.airfields.get(unit_id):
            return to_point(*airfield.place) if airfield.place else None
        return self.game.on_plot.pieces[unit_id].place

    def next_launch_id(self) -> str:
        """Return an id, such as A1-3, for the next weapon or sonobuoy that it puts on the plot."""
        self.piece.launches += 1
        return f"{self.id}-{self.piece.launches}"
