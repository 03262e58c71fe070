"""Forms 2 and 4."""

from tests.games.table import US, add_carrier, add_ship, table_of

MK46 = "torpedoes/mk46"


def statuses(table):
    return [unit["aircraft"]["status"] for unit in table.view()["units"] if unit["aircraft"]]


def fly(table, unit="A2"):
    table.act("ready", unit)
    table.act("launch", unit)
    table.advance(10)


def test_readying_takes_the_tables_times_and_a_launch_five_minutes_more(table):
    assert "not ready" in table.refusal("launch", "A2")
    table.advance()
    # It is armed already. Fuel, alert and crew take 10, 10 and 5 minutes.
    assert table.act("ready", "A2", by=US) == "Ready with ASW at 0935.5.§"
    assert table.act("ready", "A3", load="Long patrol") == "Ready with Long patrol at 0955.5.§"
    assert table.act("launch", "A2") == "To launch at 0940.5."
    table.advance(2, turn="intermediate")
    table.advance(19)
    assert statuses(table) == ["aboard", "aboard"]
    table.advance()
    assert table.unit("A2")["aircraft"]["sorties"] == [{"launched": "0940.5", "landed": None}]


def test_a_pad_launches_one_in_a_turn(table):
    table.act("ready", "A2", flight=True)
    table.act("launch", "A2", flight=True)
    table.advance(10)
    assert statuses(table) == ["airborne", "aboard"]
    table.advance()
    assert statuses(table) == ["airborne", "airborne"]


def test_stores_and_sonobuoys_go_down_and_are_replaced_by_arming(table):
    assert "not in the air" in table.refusal("fire", "A2", weapon=MK46)
    fly(table)
    table.act("fire", "A2", weapon=MK46, against="submarine")
    assert "Drops 3 × LOFAR sonobuoy. 5 left." in table.act("fire", "A2", weapon="LOFAR", rounds=3)
    assert "only 1 × Mk46 left" in table.refusal("fire", "A2", weapon=MK46, rounds=2)
    table.act("land", "A2")
    table.advance()
    assert table.unit("A2")["aircraft"]["sorties"] == [{"launched": "0915.0", "landed": "0915.5"}]
    assert table.act("ready", "A2") == "Ready with ASW at 1000.5.§"
    assert table.unit("A2")["rounds"][MK46] == 2


def test_an_aircraft_in_the_air_outlives_its_ship_but_cannot_land_on_her(table):
    fly(table)
    table.act("hit", "A1", points=144)
    assert statuses(table) == ["airborne", "lost"]
    assert "out of the game" in table.refusal("land", "A2")
    table.act("hit", "A2", by=US)
    assert table.unit("A2")["sunk"]


def test_a_launch_can_be_called_off(table):
    table.act("ready", "A2")
    table.act("launch", "A2")
    table.act("hold", "A2")
    table.advance(turn="intermediate")
    assert statuses(table) == ["aboard", "aboard"]


def test_a_cannon_has_four_shots(fleet):
    add_carrier()
    table = table_of("Blue: Jet")
    table.act("fire", "A1", weapon="cannon", rounds=4)
    assert "no rounds" in table.refusal("fire", "A1", weapon="cannon")


def test_each_catapult_launches_one_and_a_hole_aft_stops_only_landings(fleet):
    add_carrier()
    table = table_of("Blue: Enterprise", "Blue: 3 Jet aboard Enterprise", "Blue: Spruance")
    table.act("ready", "A3", flight=True)
    table.critical("A1", 2, 1, 6, 1)
    table.act("launch", "A3", flight=True)
    table.advance(10)
    assert statuses(table)[:3] == ["airborne", "airborne", "aboard"]
    assert "flight deck of A1 Enterprise is holed" in table.refusal("land", "A3")
    assert "Its choices: A1 Enterprise." in table.refusal("land", "A3", base="A2")


def test_a_launch_in_too_rough_a_sea_is_noted(table):
    table.set(sea_state=6)
    table.act("ready", "A2")
    table.act("launch", "A2")
    assert "over her safe state of 4" in table.advance(10)


def test_a_pad_closes_with_its_last_berth(table):
    fly(table)
    table.critical("A1", 1, 13)
    table.act("land", "A2")
    table.critical("A1", 1, 13)
    assert "It cannot land. The pad of A1 Kinkaid DD-965 is destroyed." in table.advance()


def test_aircraft_return_when_the_battle_ends(table):
    fly(table)
    table.act("end")
    assert statuses(table) == ["aboard", "aboard"]


def test_an_aviation_ship_whose_deck_is_not_entered_takes_a_jet_as_in_a_force(fleet):
    add_carrier()
    add_ship("Hermes", 400, category="aviation")
    table = table_of("Blue: Hermes", "Blue: Jet aboard Hermes", "Blue: Jet")
    assert "To land on A1 Hermes" in table.act("land", "A3", base="A1")
