"""The referee's hand on a plot: placing, adding, removing, revealing, and a side's eyes."""

import pytest

from tests.games.plot.random_orders import accepted, force_of
from tests.games.table import HARPOON, Table
from tests.games.test_printing import printed
from tests.pdf import reading


@pytest.fixture
def plot(fleet):
    """Return a game in which A1, with her helicopters A2 and A3, is 40 nm west and 30 nm south of B1."""
    units = ["Blue: Spruance @ 10 E 20 N, course 000, 0 kts", "Red: Foxtrot @ 50 E 50 N, course 000, shallow"]
    return Table(force_of(*units), plot=True)


def position(thing):
    return thing["east_nm"], thing["north_nm"]


def ids(view):
    return [unit["id"] for unit in view["units"]]


def add_to(plot, side, platform, **members):
    return accepted(plot, "add", side=side, platform=platform, east_nm=13, north_nm=16, **members)


def test_a_unit_is_placed_in_the_referees_coordinates_and_told_in_its_own(plot):
    accepted(plot, "place", "A1", east_nm=7, north_nm=24)
    view = plot.view("Blue")
    assert (position(plot.unit("A1")), position(view["units"][0])) == ((7, 24), (-3, 4))
    assert view["log"][-1]["lines"] == ["The referee puts it at 3 W 4 N on its team's plot."]
    assert plot.view("Red")["log"] == []


def test_placing_an_aircraft_that_is_aboard_puts_it_in_the_air(plot):
    accepted(plot, "place", "A2", east_nm=0, north_nm=0)
    helicopter = plot.unit("A2")
    assert (helicopter["aircraft"]["status"], helicopter["level"]) == ("airborne", "low")
    assert position(helicopter) == (0, 0)


def test_a_side_cannot_move_add_remove_or_reveal(plot):
    here = {"east_nm": 0, "north_nm": 0}
    for action, members in [
        ("place", {"unit": "A1", **here}),
        ("add", {"side": "Blue", "platform": "Osa II", **here}),
        ("remove", {"unit": "A1"}),
        ("reveal", {"side": "Blue", "unit": "B1"}),
    ]:
        assert "referee" in plot.refusal(action, by="Blue", status=403, **members)


def test_added_units_take_the_next_numbers_and_bring_their_aircraft(plot):
    add_to(plot, "blue", "Osa II", count=2)
    add_to(plot, "Blue", "Spruance", name="Hewitt")
    units = {unit["id"]: unit for unit in plot.view("Blue")["units"]}
    helicopters = dict.fromkeys(["A2", "A3", "A7", "A8"], "SH-2F Seasprite")
    ships = {"A1": "Spruance", "A4": "Osa II", "A5": "Osa II", "A6": "Hewitt"}
    assert {key: unit["name"] for key, unit in units.items()} == ships | helicopters
    assert [units[key]["aircraft"]["base"] for key in helicopters] == ["A1", "A1", "A6", "A6"]
    assert (position(units["A6"]), units["A6"]["rounds"][HARPOON]) == ((3, -4), 8)
    assert (ids(plot.view("Red")), plot.view("Red")["log"]) == (["B1"], [])


def test_an_added_unit_takes_orders_and_is_printed(plot):
    add_to(plot, "Red", "Osa II", name="Newcomer")
    add_to(plot, "Red", "SH-2F")
    assert plot.unit("B3")["aircraft"]["status"] == "airborne"
    accepted(plot, "order", "B2", by="Red", course_deg=90, speed_kts=12)
    accepted(plot, "advance")
    assert position(plot.unit("B2")) == (13.1, 16)
    for side in ("Red", None):
        forms = printed(plot, side)
        assert ("Newcomer" in reading.text(forms), reading.faults(forms)) == (True, [])
    assert "Newcomer" not in reading.text(printed(plot, "Blue"))


def test_undoing_an_addition_frees_its_number(plot):
    before = plot.view("Red")
    add_to(plot, "Red", "Spruance")
    accepted(plot, "undo")
    assert plot.view("Red") == before
    add_to(plot, "Red", "Osa II")
    assert [(unit["id"], unit["name"]) for unit in plot.view("Red")["units"][1:]] == [("B2", "Osa II")]


def test_an_addition_needs_a_side_and_a_class_that_exist(plot):
    here = {"east_nm": 0, "north_nm": 0}
    assert "has no side" in plot.refusal("add", side="Green", platform="Osa II", **here)
    assert "Zebrafish" in plot.refusal("add", side="Red", platform="Zebrafish", status=404, **here)


def test_a_removed_unit_stays_off_the_plot_until_it_is_placed(plot):
    accepted(plot, "remove", "B1")
    accepted(plot, "advance")
    assert (position(plot.unit("B1")), plot.unit("B1")["sunk"]) == ((None, None), False)
    assert "is not on the plot" in plot.refusal("remove", "B1")
    accepted(plot, "place", "B1", east_nm=1, north_nm=2)
    assert position(plot.unit("B1")) == (1, 2)


def test_a_missile_is_moved_and_removed(plot):
    accepted(plot, "add", side="Red", platform="Osa II", east_nm=60, north_nm=20)
    accepted(plot, "reveal", side="Blue", unit="B2")
    accepted(plot, "fire", "A1", by="Blue", weapon="Harpoon", target=1)
    [missile] = accepted(plot, "advance")["plot"]["weapons"]
    [moved] = accepted(plot, "place", missile["id"], east_nm=10, north_nm=40)["plot"]["weapons"]
    assert position(moved) == (10, 40)
    assert accepted(plot, "remove", missile["id"])["plot"]["weapons"] == []
    assert plot.view("Blue")["plot"]["weapons"] == []


def test_a_sonobuoy_is_removed(starter):
    game = Table("convoy-escort", plot=True)
    helicopter = next(unit for unit in game.view()["units"] if unit["aircraft"])
    store = next(key for key in helicopter["rounds"] if key.startswith("sonars/"))
    accepted(game, "place", helicopter["id"], east_nm=0, north_nm=0)
    accepted(game, "fire", helicopter["id"], by="NATO", weapon=store)
    [buoy] = accepted(game, "advance")["plot"]["buoys"]
    accepted(game, "remove", buoy["id"])
    assert game.view("NATO")["plot"]["buoys"] == []


@pytest.mark.parametrize(("identify", "name"), [(False, None), (True, "Foxtrot")])
def test_a_revealed_unit_is_a_contact_that_then_ages(plot, identify, name):
    accepted(plot, "reveal", side="Blue", unit="B1", identify=identify)
    [contact] = plot.view("Blue")["contacts"]
    assert (contact["track"], contact["kind"], contact["name"]) == (1, "submarine", name)
    assert (position(contact), contact["range_nm"], contact["bearing_deg"]) == ((40, 30), 50, 53)
    assert (plot.view("Red")["contacts"], plot.view("Red")["log"]) == ([], [])
    accepted(plot, "advance")
    [contact] = plot.view("Blue")["contacts"]
    assert (position(contact), contact["age_turns"]) == ((40, 30), 1)


@pytest.mark.parametrize("unit", ["A1", "B9"])
def test_only_another_teams_unit_can_be_revealed(plot, unit):
    assert "that Blue could lack" in plot.refusal("reveal", unit, side="Blue")


def test_the_referee_reads_through_a_sides_eyes(plot):
    accepted(plot, "reveal", side="Blue", unit="B1")
    referee, blue = plot.seats[None], plot.seats["Blue"]
    for route, query in [("", {}), ("log/", {}), ("shots/", {"target": 1})]:
        address = plot.address + route
        assert referee.read(address, side="blue", **query) == blue.read(address, **query)
    tags = {referee.get(plot.address + query)["ETag"] for query in ("", "?side=Blue", "?side=Red")}
    assert len(tags) == 3
    assert "Look through a side's eyes" in referee.get(f"{plot.address}shots/?target=1").json()["detail"]
    assert "There is no seat" in referee.get(f"{plot.address}?side=Green").json()["detail"]
    assert blue.get(f"{plot.address}?side=Red").status_code == 403


def test_the_referee_acts_as_a_side_with_its_coordinates_and_its_rights(plot):
    def as_blue(**action):
        return plot.seats[None].post(f"{plot.address}actions/?side=Blue", action)

    assert as_blue(action="order", unit="A1", to_east_nm=1, to_north_nm=2).json() == plot.view("Blue")
    assert position(plot.unit("A1")["plot"]["heading_for"]) == (11, 22)
    assert "You have no unit" in as_blue(action="order", unit="B1", course_deg=0).json()["detail"]
    assert (as_blue(action="advance").status_code, plot.view()["side"]) == (403, None)


def test_a_game_with_no_plot_refuses_what_needs_one(table):
    here = {"east_nm": 0, "north_nm": 0}
    orders = {"group": ["A2"], "toward": 1, "to_east_nm": 1, "radar": False, "defense": "air"}
    fire = {"group": ["A2"], "when_able": True, "spacing_nm": 1}
    for needing, action in [
        *((name, {"action": "order", "unit": "A1", name: value}) for name, value in orders.items()),
        *((name, {"action": "fire", "unit": "A1", "weapon": "Harpoon", name: fire[name]}) for name in fire),
        ("cease", {"action": "cease", "unit": "A1"}),
        ("solve", {"action": "solve", "unit": "A1", "target": 1}),
        ("done", {"action": "done", "by": "Libya"}),
        ("place", {"action": "place", "unit": "A1", **here}),
        ("add", {"action": "add", "side": "Libya", "platform": "Foxtrot", **here}),
        ("remove", {"action": "remove", "unit": "A1"}),
        ("reveal", {"action": "reveal", "side": "Libya", "unit": "A1"}),
    ]:
        assert f"`{needing}` needs a game with a plot" in table.refusal(**action)


def test_a_sonobuoy_that_the_catalog_lacks_does_not_stop_the_game(fleet):
    table = Table(
        force_of(
            "Blue: Spruance @ 0 E 0 N, course 000, 12 kts",
            "Blue: SH-2F w/ASW @ 1 E 0 N",
            "Red: Osa II @ 500 E 0 N",
        ),
        plot=True,
    )
    assert "no record" in table.refusal("fire", "A2", by="Blue", weapon="sonars/difar")
    assert table.send("advance").status_code == 200
