"""The replay and the report, which show the truth to every seat once a game has ended."""

from types import SimpleNamespace

import pytest

from tests.games.plot.random_orders import Unrefereed, accepted, force_of
from tests.games.table import Table
from tests.pdf import reading

UNITS = [
    'Blue: Spruance "Kinkaid" @ 10 E 20 N, course 000, 12 kts',
    'Red: Osa II "Wasp" @ 10 E 26 N, course 090, 0 kts',
    'Red: Foxtrot "Unseen" @ 200 E 0 N, course 090, 6 kts, shallow',
]


@pytest.fixture
def plot(fleet):
    return Table(force_of(*UNITS, visibility_pct=100), plot=True)


def statuses(table):
    routes = (table.address + route for route in ("replay/", "report.pdf"))
    return {seat.get(route).status_code for route in routes for seat in table.seats.values()}


def report_for(table, side):
    response = table.seats[side].get(f"{table.address}report.pdf")
    assert response["Content-Type"] == "application/pdf", response.content
    return SimpleNamespace(content=response.content)


def test_no_seat_gets_them_before_the_end_or_after_it_is_undone(plot):
    accepted(plot, "advance")
    assert statuses(plot) == {403}
    accepted(plot, "end")
    assert statuses(plot) == {200}
    accepted(plot, "undo")
    assert statuses(plot) == {403}


def test_one_sides_request_to_end_does_not_open_them(fleet):
    game = Unrefereed(force_of(*UNITS))
    accepted(game, "end", by="Blue")
    assert statuses(game) == {403}
    accepted(game, "end", by="Red")
    assert statuses(game) == {200}


def test_a_game_with_no_plot_has_neither(table):
    accepted(table, "end")
    assert statuses(table) == {403}


def test_every_seat_gets_the_true_plot_of_each_turn_that_stands(plot):
    for action in ("advance", "advance", "advance", "undo"):
        accepted(plot, action)
    accepted(plot, "hit", "B1", points=100)
    accepted(plot, "end")
    replay, *others = (seat.read(f"{plot.address}replay/") for seat in plot.seats.values())
    assert others == [replay, replay]
    assert [frame["time"] for frame in replay["frames"]] == ["1200.0", "1200.5", "1201.0"]
    assert [frame["places"]["A1"] for frame in replay["frames"]] == [
        [10, 20, 0],
        [10, 20.1, 0],
        [10, 20.2, 0],
    ]
    assert [frame["places"]["B2"][0] for frame in replay["frames"]] == [200, 200.05, 200.1]
    assert [frame["lost"] for frame in replay["frames"]] == [[], [], ["B1"]]
    kinds = {unit["name"]: (unit["team"], unit["kind"]) for unit in replay["units"] if unit["id"] > "B"}
    assert kinds == {"Wasp": (1, "ship"), "Unseen": (1, "submarine")}


def test_every_seat_gets_the_same_report_with_no_fault_in_its_layout(fleet):
    plot = Table(force_of(*UNITS[:2], UNITS[2].replace("200 E", "20 E"), visibility_pct=100), plot=True)
    accepted(plot, "place", "A2", east_nm=12, north_nm=21)
    accepted(plot, "add", side="Red", platform="Osa II", name="Latecomer", east_nm=20, north_nm=30)
    accepted(plot, "advance")
    track = next(seen["track"] for seen in plot.view("Blue")["contacts"] if seen["bearing_deg"] == 0)
    accepted(plot, "fire", "A1", by="Blue", weapon="Mk45", target=track, when_able=True)
    while plot.view()["time"] < "1210":
        accepted(plot, "advance", turn="intermediate")
    accepted(plot, "end")
    report, *others = (report_for(plot, side) for side in plot.seats)
    assert (others, reading.faults(report)) == ([report, report], [])
    events = ("New contact", "127mm/54 hits B1", "The referee puts it", f"{track} was B1")
    for words in ("1200.0", "1210.0", "B2 Unseen", "B3 Latecomer", *events):
        assert words in reading.text(report)


def test_a_game_that_ends_before_its_first_turn_has_a_report(plot):
    accepted(plot, "end")
    assert len(plot.seats["Red"].read(f"{plot.address}replay/")["frames"]) == 1
    assert reading.faults(report_for(plot, "Red")) == []


def test_each_track_is_labelled_on_the_chart_as_well_as_listed(plot):
    accepted(plot, "end")
    assert reading.text(report_for(plot, "Red")).split().count("B2") == 2


def test_the_labels_of_units_that_end_close_together_do_not_overprint(fleet):
    ships = (
        f"Blue: 3 Osa II @ {east} E {north} N, course 090, 20 kts" for east in (9, 12) for north in (18, 22)
    )
    plot = Table(force_of(*UNITS, *ships), plot=True)
    accepted(plot, "advance")
    accepted(plot, "end")
    assert reading.faults(report_for(plot, "Red")) == []
