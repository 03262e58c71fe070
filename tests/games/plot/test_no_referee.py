"""Games with no referee: starting, invitations, the turn by consent, and what nobody may do."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client as Browser

from games.models import Game, Seat
from tests.annexes.maintaining import edit
from tests.api.conftest import Client
from tests.games.plot.random_orders import Unrefereed, accepted, clock_of, force_of, tag_of
from tests.games.table import account, client_for
from tests.secrecy.sweeping import routes, text_of

APART = ["Blue: Spruance @ 0 E 0 N, course 000, 12 kts", "Red: Osa II @ 500 E 0 N, course 000, 12 kts"]


@pytest.fixture
def force(fleet):
    return force_of(*APART)


@pytest.fixture
def duel(force):
    return Unrefereed(force)


def start(force, **options):
    return account().post("games/", {"force": force, "referee": False, **options})


@pytest.mark.parametrize(("options", "own"), [({}, "Blue"), ({"side": "red"}, "Red")])
def test_the_starter_gets_one_token_and_an_invitation_for_the_other_side(force, options, own):
    started = start(force, **options).json()
    held = {seat["side"]: (bool(seat["token"]), bool(seat["invitation"])) for seat in started["seats"]}
    assert held == {side: (side == own, side != own) for side in ("Blue", "Red")}
    [token] = [seat["token"] for seat in started["seats"] if seat["token"]]
    view = client_for(token).read(f"games/{started['key']}/")
    assert (view["side"], view["plot"]["has_referee"]) == (own, False)
    assert {unit["side"] for unit in view["units"]} == {own}


@pytest.mark.parametrize(
    ("units", "options", "reason"),
    [
        (APART, {"seed": 1}, "the server picks its seed"),
        (APART, {"plot": False}, "needs a plot"),
        (APART, {"side": "Green"}, "has no side 'Green'"),
        (APART, {"referee": True, "side": "Red"}, "only with a game that has no referee"),
        (APART[:1], {}, "needs two teams"),
        ([APART[0], "Red: Osa II"], {}, "No unit of Red has a starting position"),
    ],
)
def test_a_game_that_cannot_be_played_so_is_not_started(fleet, units, options, reason):
    response = start(force_of(*units), **options)
    assert (response.status_code, Game.objects.count()) == (400, 0)
    assert reason in response.json()["detail"]


def test_each_game_gets_a_seed_of_its_own(force):
    seeds = {Game.objects.get(key=start(force).json()["key"]).seed for _ in "12"}
    assert [len(seed) >= 32 for seed in seeds] == [True, True]


def test_an_invitation_works_once_and_only_for_its_own_game(force):
    api, started, other = Client(), start(force).json(), start(force).json()
    invitation = {"invitation": started["seats"][1]["invitation"]}
    assert api.post(f"games/{other['key']}/join/", invitation).status_code == 404
    joined = api.post(f"games/{started['key']}/join/", invitation).json()
    assert client_for(joined["token"]).read(f"games/{started['key']}/")["side"] == "Red"
    again = api.post(f"games/{started['key']}/join/", invitation)
    assert (again.status_code, "has been used" in again.json()["detail"]) == (404, True)
    listed = client_for(started["seats"][0]["token"]).read(f"games/{started['key']}/seats/")
    assert listed["seats"][1] == {"side": "Red", "token": None, "invitation": None, "url": None}


@pytest.mark.parametrize("has_joined", [False, True])
def test_no_route_gives_the_starter_another_sides_token(force, has_joined):
    started = Unrefereed(force).started if has_joined else start(force).json()
    own, browser = started["seats"][0]["token"], Browser()
    User.objects.update(is_staff=True, is_superuser=True)
    browser.force_login(User.objects.get())
    answers = [account().get("games/"), browser.get("/games/")]
    for name, path, _ in routes():
        if name.startswith(("api:game-", "web:seat")) and not name.endswith("delete"):
            client = client_for(own) if name.startswith("api") else browser
            address = path % {"key": started["key"], "token": own}
            answers += [client.get(f"{address}?side=Red"), client.post(address, {"side": "Red"})]
            answers += [] if address.endswith(".pdf") else [client.get(address)]
    shown = " ".join(f"{answer.headers} {text_of(answer.content)}" for answer in answers)
    assert {*re.findall(r"seat_[0-9a-f]{32}", shown)} == {own}
    assert Seat.objects.get(side="Red").invitation == (
        None if has_joined else started["seats"][1]["invitation"]
    )


def test_the_command_prints_only_the_starters_token(force, annex, settings, tmp_path):
    settings.ANNEX_HOME = tmp_path
    runs = [annex("game", force, "--no-referee", "Red")]
    key = Game.objects.get().key
    runs += [annex("game", "--links", key), annex("game", "--links", key, "--replace", "Blue")]
    for run in runs:
        assert re.findall(r"seat_[0-9a-f]{32}", run.out) == [Seat.objects.get(side="Red").token]
        assert re.search(r"^Blue: \S+/join/[0-9a-f]{32}/$", run.out, re.MULTILINE)
    assert "no seat" in annex("game", "--links", key, "--replace", "referee").err


def test_only_the_starter_lists_the_seats_and_deletes_the_game(duel):
    guest, starter = duel.seats["Red"], duel.seats["Blue"]
    assert [guest.get(f"{duel.address}seats/").status_code, guest.delete(duel.address).status_code] == [
        403,
        403,
    ]
    assert (starter.delete(duel.address).status_code, Game.objects.count()) == (204, 0)


def test_the_turn_runs_once_every_side_is_ready(duel):
    for _ in "12":
        accepted(duel, "advance", by="Blue")
        assert (clock_of(duel, "Blue"), clock_of(duel, "Red")) == (
            ("1200.0", "waiting"),
            ("1200.0", "plotting"),
        )
    accepted(duel, "advance", by="Red")
    assert clock_of(duel, "Blue") == clock_of(duel, "Red") == ("1200.5", "plotting")


def test_a_side_that_asked_for_longer_waits_while_the_other_takes_short_turns(duel):
    accepted(duel, "advance", by="Blue", turn="intermediate")
    assert accepted(duel, "advance", by="Red", count=19)["time"] == "1209.5"
    assert clock_of(duel, "Blue") == ("1200.0", "waiting")
    accepted(duel, "advance", by="Red", turn="intermediate")
    assert clock_of(duel, "Blue") == clock_of(duel, "Red") == ("1210.0", "plotting")


def test_neutrals_and_sides_with_nothing_left_hold_nobody_up(fleet):
    sides = [{"name": "Blue"}, {"name": "Red"}, {"name": "Black"}, {"name": "Gray", "team": "neutral"}]
    others = ["Black: Osa II damaged 9 @ 0 E 3 N", "Gray: Osa II @ 500 W 0 N"]
    game = Unrefereed(force_of(*APART, *others, sides=sides, visibility_pct=100))
    for side in ("Blue", "Red", "Black"):
        accepted(game, "advance", by=side)
    accepted(game, "fire", "A1", by="Blue", weapon="Mk45", target=1, when_able=True)
    for side in ["Red", "Black", "Blue"] * 20:
        if not game.view("Black")["units"][0]["sunk"]:
            accepted(game, "advance", by=side)
    assert game.view("Black")["units"][0]["sunk"]
    sunk_at = accepted(game, "advance", by="Blue")["time"]
    assert accepted(game, "advance", by="Red")["time"] > sunk_at
    accepted(game, "end", by="Blue")
    assert accepted(game, "end", by="Red")["plot"]["phase"] == "over"


def test_nobody_can_do_a_referees_work_or_type_a_die(duel):
    here = {"east_nm": 0, "north_nm": 0}
    for action in [
        {"action": "undo"},
        {"action": "hit", "unit": "A1", "points": 1},
        {"action": "attack", "unit": "A1", "weapon": "Harpoon", "against": "ship"},
        {"action": "set", "figures": {"sea_state": 1}, "reason": "Because"},
        {"action": "add", "side": "Blue", "platform": "Spruance", **here},
        {"action": "remove", "unit": "A1"},
        {"action": "reveal", "side": "Blue", "unit": "B1"},
        {"action": "place", "unit": "A1", **here},
        {"action": "advance", "rolls": [1]},
        {"action": "advance", "ask": True},
        {"action": "end", "rolls": [1]},
    ]:
        assert duel.send(by="Blue", **action).status_code == 403, action
    assert "Use `advance`" in duel.send("done", by="Blue").json()["detail"]
    assert (clock_of(duel, "Blue"), duel.view("Blue")["log"]) == (("1200.0", "plotting"), [])


def test_the_game_ends_when_every_side_asks_and_a_request_stands_until_it_is_withdrawn(duel):
    accepted(duel, "end", by="Blue")
    for side in ("Blue", "Red"):
        accepted(duel, "advance", by=side)
    assert duel.view("Red")["plot"]["asked_to_end"] == ["Blue"]
    assert "already asked" in duel.send("end", by="Blue").json()["detail"]
    assert "have not asked" in duel.send("end", by="Red", withdraw=True).json()["detail"]
    tag = tag_of(duel, "Red")
    accepted(duel, "end", by="Blue", withdraw=True)
    assert tag_of(duel, "Red") != tag
    plot = accepted(duel, "end", by="Red")["plot"]
    assert (plot["phase"], plot["asked_to_end"]) == ("plotting", ["Red"])
    accepted(duel, "end", by="Blue")
    assert clock_of(duel, "Blue") == clock_of(duel, "Red") == ("1200.5", "over")
    assert duel.send("advance", by="Red").json()["detail"] == "The battle is over."
    assert accepted(duel, "repair", by="Red", hours=1)["hours_after"] == 1


def test_a_side_brings_on_a_unit_with_no_position_once_and_near_its_team(fleet):
    game = Unrefereed(force_of(*APART, "Red: Foxtrot"))

    def place(north_nm):
        return game.send("place", "B2", by="Red", east_nm=0, north_nm=north_nm)

    assert [unit["plot"]["can_enter"] for unit in game.view("Red")["units"]] == [False, True]
    assert "within 10 nm" in place(10.1).json()["detail"]
    entered = place(10).json()["units"][1]
    assert (entered["east_nm"], entered["north_nm"], entered["plot"]["can_enter"]) == (0, 10, False)
    assert place(5).status_code == 403


def test_the_turns_run_on_when_a_neutral_has_said_that_it_is_ready(fleet):
    sides = [{"name": "Blue"}, {"name": "Red"}, {"name": "Gray", "team": "neutral"}]
    game = Unrefereed(
        force_of(
            "Blue: Spruance @ 0 E 0 N, course 000, 12 kts",
            "Red: Osa II @ 500 E 0 N",
            "Gray: Osa II @ 500 W 0 N",
            sides=sides,
        )
    )
    accepted(game, "advance", by="Gray")
    for side in ("Blue", "Red"):
        accepted(game, "advance", by=side, turn="intermediate")
    assert clock_of(game, "Blue") == ("1210.0", "plotting")


def test_the_turns_run_on_when_a_side_is_wiped_out_unseen(fleet):
    edit("missiles/harpoon", surface_hit_pct=100)
    game = Unrefereed(
        force_of("Blue: Spruance @ 0 E 0 N, course 000, 12 kts", "Red: Osa II @ 18 E 0 N", night=True)
    )
    accepted(game, "order", "A1", by="Blue", radar=False)
    for side in ("Blue", "Red") * 4:
        accepted(game, "advance", by=side)
    accepted(game, "fire", "A1", by="Blue", weapon="Harpoon", target=1, rounds=4)
    while not game.view("Red")["units"][0]["sunk"]:
        side = "Red" if clock_of(game, "Blue")[1] == "waiting" else "Blue"
        accepted(game, "advance", by=side, turn="intermediate")
    assert clock_of(game, "Blue")[1] == "plotting"


def test_a_request_to_end_is_met_when_the_side_that_held_out_is_lost(fleet):
    game = Unrefereed(force_of("Blue: Spruance @ 0 E 0 N, course 090, 0 kts", "Red: Osa II @ 0 E 2 N"))
    accepted(game, "end", by="Blue")
    for _ in range(40):
        if game.view("Red")["units"][0]["sunk"]:
            break
        if game.view("Blue")["contacts"]:
            game.send("fire", "A1", by="Blue", weapon="Mk45", target=1, when_able=True)
        for side in ("Blue", "Red"):
            game.send("advance", by=side)
    assert [game.view(side)["plot"]["phase"] for side in ("Blue", "Red")] == ["over", "over"]
