"""How far the turns run, when they pause, and what a side sees while it waits."""

import pytest

from tests.games.plot.random_orders import accepted, add_listener, clock_of, force_of, tag_of
from tests.games.table import Table

BLUE = "Blue: Spruance @ 0 E 0 N, course 000, 12 kts"


def plot_of(*units, **fields):
    return Table(force_of(*units, **fields), plot=True)


@pytest.fixture
def apart(fleet):
    """Return a game whose sides cannot detect each other. Blue makes 0.1 nm in a turn."""
    return plot_of(BLUE, "Red: Osa II @ 500 E 0 N, course 000, 12 kts")


@pytest.fixture
def in_sight(fleet):
    """Return a game whose ships see each other at once, within reach of their missiles."""
    return plot_of(BLUE, "Red: Osa II @ 0 E 6 N, course 180, 12 kts", visibility_pct=100)


@pytest.fixture
def stalked(fleet):
    """Return a game that has paused in its first turn, for a submarine that Blue has not detected."""
    add_listener(is_armed=True)
    table = plot_of(BLUE, "Red: Lurker @ 0 E 60 S, course 000")
    accepted(table, "advance", turn="intermediate", pause=True)
    return table


def test_a_quiet_intermediate_turn_ends_on_the_next_ten_minutes(apart):
    assert accepted(apart, "advance", count=3)["time"] == "1201.5"
    assert accepted(apart, "advance", turn="intermediate")["time"] == "1210.0"
    assert accepted(apart, "advance", turn="intermediate", count=2)["time"] == "1230.0"
    assert apart.unit("A1")["north_nm"] == 6


@pytest.mark.parametrize(("north_nm", "time"), [(0.65, "1203.5"), (2.45, "1212.5")])
def test_turns_run_on_until_a_side_has_news(apart, north_nm, time):
    accepted(apart, "order", "A1", by="Blue", to_east_nm=0, to_north_nm=north_nm)
    accepted(apart, "advance", turn="intermediate", count=3)
    assert clock_of(apart, "Blue") == clock_of(apart, "Red") == (time, "plotting")
    assert "at its ordered position" in str(apart.view("Blue")["log"])


def test_a_contact_stops_the_turn_once_and_the_rest_runs_to_the_ten_minutes(fleet):
    table = plot_of("Blue: Osa II @ 0 E 0 N", "Red: Osa II @ 0 E 3 N", visibility_pct=100)
    assert [accepted(table, "advance", turn="intermediate")["time"] for _ in "12"] == ["1200.5", "1210.0"]


def test_a_turn_pauses_for_new_targets_and_not_again_for_the_same(in_sight):
    accepted(in_sight, "advance", count=5, pause=True)
    assert {clock_of(in_sight, side) for side in in_sight.seats} == {("1200.0", "reaction")}
    accepted(in_sight, "fire", "A1", by="Blue", weapon="Mk45", target=1)
    accepted(in_sight, "advance", count=5, pause=True)
    assert clock_of(in_sight, "Blue") == ("1200.5", "plotting")
    assert "in reaction" in str(in_sight.view("Blue")["log"])
    accepted(in_sight, "advance", pause=True)
    assert clock_of(in_sight, "Blue") == ("1201.0", "plotting")


def test_a_plain_advance_never_pauses(in_sight):
    accepted(in_sight, "advance")
    assert {clock_of(in_sight, side) for side in in_sight.seats} == {("1200.5", "plotting")}


def test_a_turn_does_not_pause_for_a_contact_that_nothing_can_fire_at(fleet):
    add_listener()
    table = plot_of(BLUE, "Red: Lurker @ 0 E 60 S, course 000")
    view = accepted(table, "advance", turn="intermediate", pause=True)
    assert [side["status"] for side in view["plot"]["sides"]] == ["waiting", "plotting"]
    assert (clock_of(table, "Red"), len(table.view("Red")["contacts"])) == (("1200.5", "plotting"), 1)


@pytest.mark.parametrize(("defense", "phase"), [("missiles", "reaction"), ("air", "plotting")])
def test_a_turn_does_not_pause_for_what_is_left_to_automatic_defense(fleet, defense, phase):
    table = plot_of(BLUE, "Red: SH-2F w/ASW @ 0 E 3 N, course 180, 60 kts, low", visibility_pct=100)
    accepted(table, "order", "A1", defense=defense)
    accepted(table, "advance", pause=True)
    assert clock_of(table, "Blue")[1] == phase


def test_done_is_shown_to_the_referee_until_the_turn_runs(apart):
    def statuses():
        return [side["status"] for side in apart.view()["plot"]["sides"]]

    assert accepted(apart, "done", by="Red")["plot"]["phase"] == "waiting"
    assert (statuses(), apart.view("Blue")["plot"]["sides"]) == (["plotting", "done"], [])
    assert "Use `advance`" in apart.refusal("done")
    assert "Only the referee" in apart.refusal("advance", by="Red", status=403)
    accepted(apart, "advance")
    assert statuses() == ["plotting", "plotting"]


def test_a_waiting_side_sees_the_game_as_it_was_until_its_time_is_up(stalked):
    assert [side["status"] for side in stalked.view()["plot"]["sides"]] == ["waiting", "reacting"]
    accepted(stalked, "advance", pause=True)
    accepted(stalked, "note", text="For every seat")
    view = stalked.view("Blue")
    assert (view["time"], view["units"][0]["north_nm"], view["log"]) == ("1200.0", 0, [])
    assert (stalked.view()["time"], stalked.unit("A1")["north_nm"]) == ("1200.5", 0.1)
    while stalked.view()["time"] < "1210":
        assert clock_of(stalked, "Blue") == ("1200.0", "plotting")
        accepted(stalked, "advance", turn="intermediate", pause=True)
    view = stalked.view("Blue")
    assert (view["time"], view["plot"]["phase"], view["units"][0]["north_nm"]) == ("1210.0", "plotting", 2)
    assert "For every seat" in str(view["log"])


def test_a_waiting_side_can_give_no_orders(stalked):
    for action, members in [("order", {"course_deg": 90}), ("note", {"text": "Hm"}), ("hit", {"points": 1})]:
        assert "The turn is running" in stalked.refusal(action, "A1", by="Blue", **members)
    assert accepted(stalked, "done", by="Blue")["plot"]["phase"] == "waiting"


@pytest.mark.parametrize(
    ("action", "clock"),
    [({"action": "advance"}, "1200.5"), ({"action": "reveal", "side": "Blue"}, "1200.0")],
)
def test_the_referee_can_end_a_sides_wait(stalked, action, clock):
    accepted(stalked, **action)
    assert clock_of(stalked, "Blue") == (clock, "plotting")
    assert stalked.view("Blue")["units"][0]["north_nm"] == 0.1


def test_an_etag_changes_exactly_when_its_view_does_and_each_undo_restores_every_view(fleet):
    add_listener(is_armed=True)
    table = plot_of(BLUE, "Red: Lurker @ 0 E 60 S, course 000")
    views, tags = [], {side: tag_of(table, side) for side in table.seats}

    def look():
        """Return each seat's view, after checking its ETag against the last."""
        now = {side: table.view(side) for side in table.seats}
        for side, view in now.items() if views else ():
            last, tags[side] = tags[side], tag_of(table, side)
            assert (last != tags[side]) == (view != views[-1][side]), (side, action)
        views.append(now)
        return now

    actions = [
        {"action": "order", "unit": "A1", "by": "Blue", "speed_kts": 20},
        {"action": "done", "by": "Red"},
        {"action": "advance", "turn": "intermediate", "pause": True},
        {"action": "fire", "unit": "B1", "by": "Red", "weapon": "Tomahawk", "target": 1},
        {"action": "advance", "pause": True},
        {"action": "note", "text": "For every seat"},
        {"action": "hit", "unit": "A1", "points": 1},
        {"action": "reveal", "side": "Blue", "unit": "B1"},
        {"action": "place", "unit": "B1", "east_nm": 9, "north_nm": -70},
        {"action": "add", "side": "Red", "platform": "Osa II", "east_nm": 300, "north_nm": 0},
        {"action": "advance"},
        {"action": "remove", "unit": "B2"},
        {"action": "end"},
    ]
    before = []
    for action in actions:
        before.append(views[-1] if views else look())
        accepted(table, **action)
        look()
    for action in reversed(actions):
        accepted(table, "undo")
        assert look() == before.pop(), action


def test_removing_a_missile_changes_the_etag_of_the_side_that_tracks_it(fleet):
    table = Table(
        force_of("Blue: Spruance @ 0 E 0 N, course 000, 12 kts", "Red: Osa II @ 0 E 20 N, course 180"),
        plot=True,
    )
    accepted(table, "reveal", side="Red", unit="A1")
    accepted(table, "fire", "B1", by="Red", weapon="Styx", target=1)
    [missile] = accepted(table, "advance")["plot"]["weapons"]
    accepted(table, "reveal", side="Blue", unit=missile["id"])
    view, tag = table.view("Blue"), tag_of(table, "Blue")
    accepted(table, "remove", missile["id"])
    assert (table.view("Blue") != view, tag_of(table, "Blue") != tag) == (True, True)


def test_every_side_is_shown_the_clock_at_the_ten_minutes(stalked):
    while stalked.view()["time"] < "1210":
        accepted(stalked, "advance", turn="intermediate", count=6, pause=True)
    assert clock_of(stalked, "Blue") == clock_of(stalked, "Red") == ("1210.0", "plotting")
