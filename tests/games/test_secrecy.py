"""Two games that differ only in the enemy, and in what it does, give a side the very same answers."""

import re

import pytest
from django.test import Client as Browser

from tests.annexes.maintaining import add, edit
from tests.games.table import Table, add_carrier
from tests.secrecy.sweeping import routes, text_of

OURS = ["Blue: Spruance", "Green: Foxtrot"]
ACTIONS = [
    {"action": "hit", "unit": "A1", "weapon": "Styx"},
    {"action": "hit", "unit": "A1", "weapon": "Zircon", "rolls": [1]},
    *({"action": "hit", "unit": unit, "points": 1} for unit in ("B1", "C1", "C4", "D1", "Z9")),
    *({"action": "land", "unit": "A2", "base": base} for base in ("C1", "CF1")),
    {"action": "fire", "unit": "A1", "weapon": "Styx"},
    {"action": "note", "unit": "C2", "text": "Hello"},
    {"action": "set", "unit": "C1", "figures": {"fate": "sunk"}, "reason": "Because"},
    {"action": "undo"},
]
QUERIES = ["", "?unit=C1", "?unit=C4&against=jet", "?unit=B1&against=ship", "?page=2"]


def sides(enemy, orders):
    allies = [{"name": name, "team": "Us", "orders": f"Orders of {name}"} for name in ("Blue", "Green")]
    return [*allies, {"name": enemy, "orders": orders, "player": orders}]


def answers_to_blue(table):
    """Return what Blue gets from every route of a game, and for actions that probe for other units."""
    token, answers = table.tokens["Blue"], {}
    for number, action in enumerate(ACTIONS):
        answers[number] = table.seats["Blue"].post(f"{table.address}actions/", action)
    for name, path, _ in routes():
        if name.startswith(("api:game-", "web:seat")) or name == "api:game":
            client = table.seats["Blue"] if name.startswith("api") else Browser()
            for query in QUERIES:
                answers[name, query] = client.get(path % {"key": table.key, "token": token} + query)
    assert {name for name, _ in list(answers)[len(ACTIONS) :]} >= {"api:game-pack", "web:seat-sheet"}
    own = re.compile(f'{token}|{table.key}|(?<=csrfmiddlewaretoken" value=")\\w+')
    return {
        key: (answer.status_code, own.sub("", text_of(answer.content))) for key, answer in answers.items()
    }


@pytest.fixture
def twins(fleet):
    add_carrier()
    add("missiles", "Zircon", role="SSM", damage=1)
    add("ships", "Shade", nation="su", printed_damage_points=90, speed_kts=9, mounts=["(4)1 Box w/4 Zircon"])
    force = add("forces", "Exercise", sides=sides("Red", "Wait"), units=[*OURS, "Red: Osa II"])
    quiet = Table(force)
    enemies = ["Black: Shade", "Black: Enterprise", "Black: 4 Jet aboard Enterprise", "Gray: Osa II"]
    airfields = [{"side": "Black", "name": "Narvik"}]
    more = [*sides("Black", "Strike"), {"name": "Gray", "team": "neutral"}]
    edit(force, sides=more, units=[*OURS, *enemies], airfields=airfields, remarks="An ambush")
    return quiet, Table(force)


def test_a_side_cannot_tell_two_enemies_apart(twins):
    quiet, busy = twins
    busy.act("fire", "C1", by="Black", weapon="Zircon", target="A1")
    busy.act("hit", "C2", points=900)
    busy.act("note", by="Black", text="They suspect nothing")
    busy.set("C1", critical_hit="fire")
    for table in twins:
        table.act("hit", "A1", points=20, airburst=True)
        table.set("A2", status="airborne")
        table.advance(3)
    assert answers_to_blue(quiet) == answers_to_blue(busy)


def test_the_comparison_would_show_a_difference(twins):
    twins[1].act("note", "B1", text="An ally's entry")
    quiet, busy = map(answers_to_blue, twins)
    assert {key for key in quiet if quiet[key] != busy[key]} >= {("api:game", ""), ("web:seat-log", "")}


def test_another_teams_action_leaves_a_seats_etag_alone(twins):
    table = twins[1]

    def tags():
        return [table.seats[side].get(table.address)["ETag"] for side in ("Blue", "Green", "Black", None)]

    for action, changed in [
        ({"action": "note", "text": "Hm", "by": "Black"}, [False, False, True, True]),
        ({"action": "undo"}, [False, False, True, True]),
        ({"action": "note", "text": "Hm", "by": "Green"}, [True, True, False, True]),
    ]:
        before = tags()
        table.send(**action)
        assert [old != new for old, new in zip(before, tags(), strict=True)] == changed


def test_a_side_reads_an_allys_sheets_but_neither_keeps_them_nor_reads_its_orders(twins):
    view = twins[0].view("Blue")
    assert [unit["id"] for unit in view["units"]] == ["A1", "A2", "A3", "B1"]
    assert [side["orders"] for side in view["sides"]] == ["Orders of Blue", None]
    assert "belongs to Green" in twins[0].refusal("hit", "B1", by="Blue", points=1, status=403)
