"""Seeded random orders play every shipped scenario for two game hours, with no crash or impossible state."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from annexes.reading import Reader
from games import reading, starting
from rules.harpoon.game import engine
from rules.harpoon.game.actions import parse_action
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.plot.options import shots_at
from rules.harpoon.game.views import table_view
from tests.games.plot.random_orders import assert_possible_plot, random_orders
from tests.games.random_play import assert_possible
from tests.games.test_random_play import SCENARIOS

TWO_HOURS = 240
TURNS_BETWEEN_ORDERS = 10


class Battle:
    """A game that only the engine plays, with nothing stored."""

    def __init__(self, force, seed):
        game = starting.start_game(Reader(), force, None, seed, plot=True)
        self.scenario, self.state = reading.scenario_of(game), reading.state_of(game)
        self.random, self.sent, self.taken, self.lines = Random(f"{force} {seed}"), Counter(), Counter(), []

    def play(self, side, action):
        self.state, entries, _ = engine.play(self.scenario, self.state, side, parse_action(action))
        self.lines += (line for entry in entries for line in entry["lines"])

    def give_orders(self, side):
        view = table_view(self.scenario, self.state, side)
        assert_possible(view)
        assert_possible_plot(view)
        scenario, state = self.scenario, self.state
        for order in random_orders(
            self.random, view, lambda track: shots_at(scenario, state, side, track), 5
        ):
            self.sent[order["action"]] += 1
            with suppress(IllegalAction):  # An earlier order of the round may rule it out.
                self.play(side, order)
                self.taken[order["action"]] += 1

    def run_to(self, turn):
        """Run the turns, and give orders in any pause for Reaction Fire."""
        while self.state.turn < turn:
            self.play(None, {"action": "advance", "count": turn - self.state.turn, "pause": True})
            for side in self.state.plot.reacting if self.random.random() < 0.3 else ():
                self.give_orders(side)


@pytest.mark.parametrize("force", SCENARIOS)
def test_random_orders_play_for_two_hours(starter, force):
    battle = Battle(force, 1)
    for turn in range(0, TWO_HOURS, TURNS_BETWEEN_ORDERS):
        for side in battle.scenario.sides:
            battle.give_orders(side)
        battle.run_to(turn + TURNS_BETWEEN_ORDERS)
    battle.play(None, {"action": "end"})
    assert_possible(table_view(battle.scenario, battle.state, None))
    assert (battle.state.turn, battle.state.hours_after) == (TWO_HOURS, 0)
    assert battle.taken.total() > 0.75 * battle.sent.total()
    assert any(line.startswith("Fires ") for line in battle.lines)
    assert any(re.search(r" (hits|misses) [A-Z]\d", line) for line in battle.lines)
