"""Seeded random play on every shipped scenario: no crash, no impossible state, and each undo is exact."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from django.test import Client as Browser

from annexes.reading import PrintRequest, Reader
from games import playing, reading, starting
from games.printing import print_forms
from rules.harpoon.game.errors import IllegalAction
from tests.games.random_play import assert_possible, random_action
from tests.pdf.reading import faults

LISTED = (Path(__file__).parents[2] / "fixtures" / "catalog" / "forces").glob("*.txt")
SCENARIOS = ["gulf-of-sidra", *sorted(path.stem for path in LISTED)]
BATTLES, ACTIONS_IN_A_BATTLE = 4, 500


def accepted(seat, action):
    try:
        playing.act(seat, action)
    except IllegalAction:
        return False
    return True


@pytest.mark.parametrize("force", SCENARIOS)
def test_random_play(starter, force):
    applied = Counter()
    for seed in range(BATTLES):
        random, game = Random(f"{force} {seed}"), starting.start_game(Reader(), force, None, seed)
        seats = {seat.side: seat for seat in game.seats.all()}
        referee = seats[None]
        views, weapons = [reading.view_for(referee, 1)], reading.weapons_for(referee)
        states = [reading.state_of(game)]
        for step in range(ACTIONS_IN_A_BATTLE):
            is_last_turn = step == ACTIONS_IN_A_BATTLE - 5
            side, action = (
                (None, {"action": "end"}) if is_last_turn else random_action(random, views[-1], weapons)
            )
            if accepted(seats[side], action):
                applied[action["action"]] += 1
                views.append(reading.view_for(referee, 1))
                states.append(reading.state_of(game))
                assert_possible(views[-1])
        if not seed:
            assert faults(print_forms(referee, PrintRequest())[0]) == []
            for unit in views[-1]["units"]:
                assert (
                    Browser().get(f"/play/{referee.token}/?unit={unit['id']}&against=jet").status_code == 200
                )
        for number in reversed(range(len(states) - 1)):
            playing.act(referee, {"action": "undo"})
            assert reading.state_of(game) == states[number]
            assert number % 20 or reading.view_for(referee, 1) == views[number]
    assert applied.keys() >= {"hit", "fire", "attack", "order", "advance", "set", "end", "repair"}
    assert applied.total() > BATTLES * ACTIONS_IN_A_BATTLE / 2
