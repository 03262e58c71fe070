"""The clock, and what it does to fires, leaks and submarines."""

import pytest

from tests.games.table import HARPOON, US, add_ship, table_of


def test_the_clock_moves_by_either_turn_and_wraps_at_midnight(table):
    assert table.view(US)["time"] == "0910.0"
    table.advance(turn="tactical")
    table.advance(turn="intermediate")
    assert table.view(US)["time"] == "0920.5"
    table.set(time="2359.5")
    table.advance()
    assert table.view(US)["time"] == "0000.0"


@pytest.mark.parametrize(
    ("size", "rolls", "taken", "text"),
    [
        (3, [5], 5, "Fire 1: out"),
        (1, [6, 8], 10, "Fire 1: minor"),
        (1, [9, 1], 25, "Fire 1: minor"),
        (8, [0], 20, "Fire 1: conflagration"),
        (9, [5, 5, 5], 60, "Fire 1: out"),
    ],
)
def test_a_fire_burns_and_is_fought_in_each_turn(table, size, rolls, taken, text):
    table.critical("A1", 7, size)
    table.advance(len(rolls), rolls=rolls)
    unit = table.unit("A1")
    assert (unit["damage_taken"], unit["critical_hits"][0]["text"], unit["sunk"]) == (1 + taken, text, False)


def test_a_conflagration_that_is_not_reduced_ends_her(table):
    table.critical("A1", 7, 9)
    table.advance(rolls=[6])
    assert table.unit("A1")["ship"]["fate"] == "abandoned"


def test_a_major_fire_stops_offense_and_flying_and_slows_her(table):
    table.act("order", "A1", speed_kts=30)
    table.act("ready", "A2")
    table.critical("A1", 7, 4)
    assert (table.unit("A1")["speed_kts"], table.unit("A1")["max_speed_kts"]) == (15, 15)
    assert "only at air targets" in table.refusal("fire", "A1", weapon=HARPOON)
    assert "major fire" in table.refusal("launch", "A2")
    table.act("fire", "A1", weapon="Phalanx")
    assert "Top speed is now 33 kts" in table.advance(rolls=[1])


def test_flooding_goes_on_until_it_is_patched(table):
    # 5% of 144 is 7 points a turn.
    table.critical("A1", 6, 5)
    table.advance(turn="intermediate", rolls=[6, 10, 5])
    assert table.unit("A1")["damage_taken"] == 1 + 3 * 7


def test_a_ship_sinks_from_her_fires_between_turns(table):
    table.act("hit", "B1", points=1, rolls=[5, 7, 4])
    assert "Fire: 20 points lost, 0 of 10 left. She sinks." in table.advance()


def test_a_submarine_with_a_quarter_of_her_points_is_forced_up(fleet):
    table = table_of("Red: Foxtrot")
    table.set("A1", damage_taken=32)
    assert "She must surface" in table.act("hit", "A1", points=1, rolls=[1])
    assert "cannot go deeper" in table.refusal("order", "A1", depth="deep")
    for level in ("periscope", "surface", "surface"):
        table.advance()
        assert table.unit("A1")["level"] == level
    assert "three quarters" in table.refusal("order", "A1", depth="periscope")


def test_a_minor_fire_brings_a_submarine_only_to_periscope_depth(fleet):
    table = table_of("Red: Foxtrot")
    table.critical("A1", 7, 1)
    table.advance(2, rolls=[6, 6])
    assert table.unit("A1")["level"] == "periscope"


@pytest.mark.parametrize(
    ("rolls", "level"), [([11], "shallow"), ([10, 5], "periscope"), ([1, 6], "intermediate")]
)
def test_a_submarine_with_an_engineering_hit_may_lose_her_depth(fleet, rolls, level):
    table = table_of("Red: Foxtrot")
    table.critical("A1", 8)
    table.advance(rolls=rolls)
    assert table.unit("A1")["level"] == level


def test_an_order_stays_within_what_the_unit_can_do(table):
    assert table.act("order", "A1", by=US, course_deg=360, speed_kts=33) == "Course 000, 33 kts."
    assert "top speed of A1 Kinkaid DD-965 is 33 kts" in table.refusal("order", "A1", speed_kts=34)
    assert "cannot reach Deep depth" in table.refusal("order", "A1", depth="deep")
    assert "not in the air" in table.refusal("order", "A2", altitude="low")


def test_a_submarine_that_broaches_goes_under_again(fleet):
    table = table_of("Red: Foxtrot")
    table.act("order", "A1", depth="periscope")
    table.critical("A1", 8)
    for rolls, level in [([1, 1], "surface"), ([1, 1], "surface"), ([11], "periscope")]:
        table.advance(rolls=rolls)
        assert table.unit("A1")["level"] == level


def test_a_quiet_turn_takes_no_dice(table):
    assert "no dice" in table.refusal("advance", rolls=[3])


def test_a_nuclear_boat_dives_in_three_turns_and_then_goes_a_level_a_turn(fleet):
    add_ship("Eel", 40, category="submarine", submerged_speed_kts=20, propulsion="Nuclear")
    table, levels = table_of("Red: Eel"), []
    table.act("order", "A1", depth="surface")
    table.advance()
    assert table.act("order", "A1", depth="shallow") == "Shallow depth by 1202.5."
    for _ in range(5):
        table.advance()
        levels.append(table.unit("A1")["level"])
    assert levels == ["surface", "surface", "periscope", "shallow", "shallow"]
