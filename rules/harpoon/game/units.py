"""What a ship and an aircraft in play have in common."""

from dataclasses import dataclass

from rules.harpoon.forces import Member, Side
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
