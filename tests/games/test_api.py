"""Seats, repeats, ETags, limits and storage."""

import json

import pytest
from jsonschema import Draft202012Validator

from annexes.operations import backup
from api.schema.views import openapi_document
from games import playing, reading, starting
from games.models import Action
from rules.harpoon.game.engine import dump_state, load_state
from tests.annexes.maintaining import add, latest
from tests.api.conftest import Client
from tests.games.table import HARPOON, LIBYA, US, Table, account, client_for

pytestmark = pytest.mark.database


def test_an_account_starts_a_game_with_a_seat_for_the_referee_and_each_side(table):
    assert [seat["side"] for seat in table.started["seats"]] == [None, US, LIBYA]
    assert table.started["seats"][1]["url"] == f"http://testserver/play/{table.tokens[US]}/"
    assert Client().post("games/", {"force": "gulf-of-sidra"}).status_code == 401
    assert [game["key"] for game in account().read("games/")["results"]] == [table.key]
    assert Client().get("games/").status_code == 401


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"force": "nowhere"}, 404),
        ({"force": "gulf-of-sidra", "plot": False, "referee": False}, 400),
        ({}, 400),
        ({"force": "Empty"}, 400),
    ],
)
def test_a_game_that_cannot_start_says_so(fleet, body, status):
    add("forces", "Empty")
    assert account().post("games/", body).status_code == status


def test_a_seats_token_opens_its_own_game_and_nothing_else(table, settings):
    settings.ANNEX_PRIVATE = True
    seat = table.seats[US]
    assert seat.get(table.address).status_code == 200
    for response in (
        seat.get(Table().address),
        seat.get("ships/"),
        account().get(table.address),
        Client().get(table.address),
    ):
        assert response.status_code == 401


@pytest.mark.parametrize("action", ["advance", "undo", "end", "repair"])
def test_a_side_cannot_referee(table, action):
    assert "Only the referee" in table.refusal(action, by=US, status=403)


def test_only_the_referee_reads_and_replaces_tokens_and_deletes_the_game(table):
    referee, side, seats = table.seats[None], table.seats[US], f"{table.address}seats/"
    for response in (side.get(seats), side.post(seats, {"side": US}), side.delete(table.address)):
        assert response.status_code == 403
    token = referee.post(seats, {"side": US}).json()["seats"][1]["token"]
    assert (side.get(table.address).status_code, client_for(token).read(table.address)["side"]) == (401, US)
    assert referee.delete(table.address).status_code == 204
    assert (referee.get(table.address).status_code, Action.objects.count()) == (401, 0)


def test_an_action_that_is_sent_again_is_not_applied_again(table):
    for _ in range(2):
        assert (
            table.send("fire", "A1", by=US, id="tap", weapon=HARPOON).json()["units"][0]["rounds"][HARPOON]
            == 7
        )
    assert "another action with that id" in table.refusal(
        "fire", "A1", by=US, id="tap", weapon="Mk45", status=409
    )
    table.act("fire", "B1", by=LIBYA, id="tap", weapon="Styx")


def test_nor_is_one_that_was_undone_or_an_undo(table):
    table.advance()
    table.act("fire", "A1", id=1, weapon=HARPOON)
    for _ in range(2):
        table.send("undo", id=2)
        table.send("fire", "A1", id=1, weapon=HARPOON)
    assert (table.view()["time"], table.unit("A1")["rounds"][HARPOON]) == ("0910.5", 8)


def test_a_poll_is_one_query_until_the_view_changes(table, django_assert_num_queries):
    first = table.seats[US].get(table.address)
    assert "private" in first["Cache-Control"]
    with django_assert_num_queries(1):
        assert table.seats[US].get(table.address, HTTP_IF_NONE_MATCH=first["ETag"]).status_code == 304
    tags = {first["ETag"]}
    for action in ("advance", "undo"):
        table.send(action)
        tags.add(table.seats[US].get(table.address)["ETag"])
    assert len(tags) == 3


def test_the_view_has_the_latest_of_the_log_and_the_pages_have_all(table):
    for number in range(5):
        table.act("note", by=US, text=f"Note {number}")
    seat = next(seat for seat in starting.stored_games().get().seats.all() if seat.side == US)
    assert [entry["lines"] for entry in reading.view_for(seat, 2)["log"]] == [["Note 3"], ["Note 4"]]
    page = table.seats[US].read(f"{table.address}log/", limit=3)
    rest = table.seats[US].read(page["next"])
    assert [entry["lines"][0][-1] for entry in page["results"] + rest["results"]] == list("01234")


@pytest.mark.parametrize("text", ["a\x00b", "x" * 501, " "])
def test_a_note_that_is_not_a_line_of_text_is_refused(table, text):
    assert "text" in table.refusal("note", text=text)


def test_games_stay_out_of_the_catalogs_history(fleet):
    before = latest()
    Table().advance()
    assert latest() == before


def test_each_limit_is_stated_when_it_is_reached(table, monkeypatch):
    monkeypatch.setattr(playing, "MOST_ACTIONS", 1)
    table.act("note", by=US, text="One")
    assert "at most 1 actions" in table.refusal("note", by=US, text="Two")
    monkeypatch.setattr(playing, "MOST_ENTRIES", 1)
    assert "at most 1 entries" in table.refusal("note", "A1", text="Two")
    table.act("note", by=LIBYA, text="One")
    add("forces", "Armada", units=["Blue: 167 Spruance"])
    assert "at most 500 ships and aircraft" in account().post("games/", {"force": "Armada"}).json()["detail"]
    monkeypatch.setattr(starting, "MOST_GAMES", 1)
    assert "at most 1 games" in account().post("games/", {"force": "gulf-of-sidra"}).json()["detail"]


def test_every_answer_fits_the_openapi_document(table):
    document = json.loads(json.dumps(openapi_document()))
    example = document["components"]["schemas"]["GameHitInput"]["examples"][0]
    referee = table.seats[None]
    answers = [
        ("GameActionInput", example),
        ("Problem", table.send("hit", "A1", points=3, ask=True).json()),
        ("GameView", referee.post(f"{table.address}actions/", example).json()),
        ("StartedGame", table.started),
        ("GameLog", referee.read(f"{table.address}log/")),
        ("GameWeapons", referee.read(f"{table.address}weapons/")),
        ("GameChances", referee.read(f"{table.address}chances/", unit="A1", against="jet")),
    ]
    for name, answer in answers:
        schema = {"$ref": f"#/components/schemas/{name}", "components": document["components"]}
        assert [error.message[:200] for error in Draft202012Validator(schema).iter_errors(answer)] == []


def test_a_game_goes_on_after_a_restore(transactional_db, first_start, tmp_path):
    first_start("fleet")
    table = Table()
    table.act("hit", "A1", by=US, id="tap", points=60)
    before = table.view()
    backup.backup(tmp_path / "club.zip")
    next_turn = table.advance()
    backup.restore(tmp_path / "club.zip", replace=True)
    assert table.send("hit", "A1", by=US, id="tap", points=60).status_code == 200
    assert (table.view(), table.advance()) == (before, next_turn)


def test_a_stored_state_keeps_its_names():
    """A release must read what an earlier one stored, and pydantic drops a name that it does not know."""
    mount = {
        "id": "W1",
        "name": "TT",
        "loss": "hit",
        "line": 1,
        "tubes": 6,
        "tubes_lost": 2,
        "rounds": {"t": 3},
    }
    mount |= {"fired": {"t": 1}, "reloads": [4], "flooded": True, "has_planned_fire": True, "exploded": True}
    director = {
        "id": "D1",
        "name": "D",
        "mode": "transition",
        "next_mode": "air",
        "free_turn": 3,
        "used_turn": 1,
    }
    hit = {"number": 1, "hit": "fire", "time": "0000.0", "system": "W1", "detail": "major", "points": 2}
    ship = {
        "course_deg": 1,
        "speed_kts": 2,
        "level": "deep",
        "phases": 1,
        "damage_points": 9,
        "points_basis": "printed",
    }
    ship |= {
        "damage_row": [0],
        "speed_row": [1],
        "submerged_speed_row": [2],
        "damage_taken": 3,
        "flood_damage": 1,
    }
    ship |= {
        "was_forced_up": True,
        "has_broached": True,
        "next_level": ["deep", 1],
        "fate": "sunk",
        "speed_by_hand": [1, 2],
        "next_course": [3, 4],
        "tubes_reloaded": 2,
    }
    ship |= {
        "mounts": [mount],
        "directors": [director],
        "critical_hits": [hit | {"until_turn": 2, "status": "stopped"}],
    }
    ship |= {"sensors": [{"id": "S1", "name": "S", "reference": "s", "kind": "sonar"}]}
    ship |= {"broken_weapons": [{"id": "w", "name": "W"}]}
    aircraft = {"status": "lost", "base": "A1", "load": 1, "rounds": {"cannon": 2}, "prepared": {"arm": 0}}
    aircraft |= {"launch_turn": 1, "landing_on": "A1", "sorties": [{"launched": "1", "landed": "2"}]}
    aircraft |= {"airborne_since": 1, "went_down_with_ship": True}
    stored = {
        "first_turn": 1,
        "sea_state": 2,
        "ships": {"A1": ship},
        "aircraft": {"A2": aircraft},
        "turn": 3,
        "hours_after": 1,
    }
    assert json.loads(dump_state(load_state(json.dumps(stored)))) == stored
