"""One action under way: the state that it changes, its dice and its log entries."""

from collections.abc import Iterator

from rules.errors import quoted
from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.dice import Dice
from rules.harpoon.game.errors import IllegalAction, NotAllowed
from rules.harpoon.game.events import Column, Frame, LogEntry
from rules.harpoon.game.report import Report
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import GameState

LiveUnit = LiveShip | LiveAircraft


def live_unit(scenario: Scenario, state: GameState, unit_id: str) -> LiveUnit:
    return (LiveShip if unit_id in state.ships else LiveAircraft)(scenario, state, unit_id)


def find_unit(scenario: Scenario, state: GameState, seat: str | None, text: str) -> LiveUnit:
    """Return the unit with this id. One that the seat cannot see gives the same error as one that is none."""
    unit_id = text.strip().upper()
    if unit_id not in scenario.members or scenario.side_of[unit_id] not in scenario.sides_known_to(seat):
        raise IllegalAction(
            f"You have no unit {quoted(text)}. A unit goes by its number, such as A1.", "unit"
        )
    return live_unit(scenario, state, unit_id)


class Move:
    def __init__(self, scenario: Scenario, state: GameState, seat: str | None, dice: Dice) -> None:
        self.scenario, self.state, self.seat, self.dice = scenario, state, seat, dice
        self.reports: list[Report] = []
        self.frames: list[Frame] = []

    def report(
        self, column: Column, unit_id: str | None = None, side: str | None = None, *, is_secret: bool = False
    ) -> Report:
        """Start a log entry for a unit's team, a side's, or else all. A secret one is the referee's alone.

        One that says nothing is dropped.
        """
        side = self.scenario.side_of[unit_id].name if unit_id else side
        self.reports.append(Report(self.scenario, self.dice, self.state, column, side, unit_id))
        self.reports[-1].is_secret = is_secret
        return self.reports[-1]

    def entries(self) -> list[LogEntry]:
        return [report.entry() for report in self.reports if report.lines]

    def own_unit(self, text: str, *, even_if_lost: bool = False) -> LiveUnit:
        """Return the unit that an action names. Raise if it is an ally's, or is out of the game."""
        unit = find_unit(self.scenario, self.state, self.seat, text)
        if self.seat not in (None, unit.side.name):
            raise NotAllowed(f"{unit.label} belongs to {unit.side.name}, who keeps its sheet.")
        if unit.is_lost and not even_if_lost:
            raise IllegalAction(f"{unit.label} is out of the game.", "unit")
        return unit

    def own_ship(self, text: str) -> LiveShip:
        if isinstance(unit := self.own_unit(text), LiveShip):
            return unit
        raise IllegalAction(f"{unit.label} is not a ship.", "unit")

    def ships_afloat(self) -> Iterator[LiveShip]:
        ships = (LiveShip(self.scenario, self.state, unit_id) for unit_id in self.state.ships)
        return (ship for ship in ships if not ship.is_lost)

    def all_aircraft(self) -> Iterator[LiveAircraft]:
        return (LiveAircraft(self.scenario, self.state, unit_id) for unit_id in self.state.aircraft)
