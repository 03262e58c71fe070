"""Moving on the plot, within the limits of 4.1 to 4.3."""

import math

import pytest

from rules.harpoon.game.errors import IllegalAction
from tests.games.plot.sea import blue, helicopter, plane, red, sea_of, ship, submarine


def each_turn(sea, figure, turns, unit="A1"):
    """Return a figure of a unit's sheet after each of so many turns."""
    return [getattr(sea.run().sheet(unit), figure) for _ in range(turns)]


@pytest.mark.parametrize(
    ("platform", "turn_deg", "gain_kts", "loss_kts"),
    [
        (ship(points=450), 20, 2, 4),
        (ship(points=449), 30, 3, 6),
        (ship(points=139), 45, 3, 6),
        (ship(points=49), 170, 5, 10),
        (ship(points=450, propulsion="COGAG"), 20, 5, 10),
        (submarine(points=200), 170, 5, 10),
        (ship(points=None), 30, 3, 6),
    ],
    ids=["large", "upper medium", "lower medium", "small", "gas turbine", "submerged", "unknown"],
)
def test_a_ship_turns_and_changes_speed_within_the_table(platform, turn_deg, gain_kts, loss_kts):
    sea = sea_of(blue(platform, speed_kts=16))
    sea.order("A1", course_deg=170, speed_kts=24)
    sea.run()
    assert (sea.sheet("A1").course_deg, sea.sheet("A1").speed_kts) == (turn_deg, 16 + gain_kts)
    sea.order("A1", speed_kts=5)
    assert each_turn(sea, "speed_kts", 1) == [16 + gain_kts - loss_kts]


def test_an_order_stands_and_she_turns_the_shorter_way():
    sea = sea_of(blue(ship(), course_deg=20, speed_kts=12))
    sea.order("A1", course_deg=280)
    assert each_turn(sea, "course_deg", 4) == [335, 290, 280, 280]


def test_a_ship_turns_and_changes_speed_before_she_moves():
    sea = sea_of(blue(ship(points=40), speed_kts=25))
    sea.order("A1", course_deg=90, speed_kts=30)
    assert sea.run().place("A1") == (0.25, 0)  # 30 kts for 30 seconds


@pytest.mark.parametrize(("damage", "speed_kts"), [(24, 32), (25, 24), (50, 16), (75, 8), (90, 0)])
def test_damage_slows_a_ship_at_once(damage, speed_kts):
    sea = sea_of(blue(ship(), speed_kts=32))
    sea.order("A1", speed_kts=32)
    sea.set("A1", damage_taken=damage)
    assert sea.run().place("A1") == pytest.approx((0, speed_kts / 120), abs=0.001)
    with pytest.raises(IllegalAction, match=f"top speed .* is {speed_kts} kts"):
        sea.order("A1", speed_kts=speed_kts + 1)


@pytest.mark.parametrize(("speed_kts", "courses"), [(16, [10, 20]), (17, [0, 0])])
def test_a_jammed_rudder_leaves_ten_degrees_at_half_speed(speed_kts, courses):
    sea = sea_of(blue(ship(), speed_kts=speed_kts))
    sea.order("A1", course_deg=90)
    # One point and a D6 of 6 make one critical hit. A D10 of 10 is the rudder, and a 3 jams it amidships.
    sea.act("hit", "A1", points=1, rolls=[6, 10, 3])
    assert each_turn(sea, "course_deg", 2) == courses


def test_a_damaged_bridge_delays_a_new_course_by_a_turn():
    sea = sea_of(blue(ship(), speed_kts=12))
    sea.act("hit", "A1", points=1, rolls=[6, 9, 1])  # The bridge, which is out of control for one turn.
    sea.run(2).order("A1", course_deg=40)
    assert each_turn(sea, "course_deg", 2) == [0, 40]


@pytest.mark.parametrize(
    ("propulsion", "start", "ordered", "levels"),
    [
        ("Nuclear", "periscope", "deep", ["shallow", "intermediate", "deep", "deep"]),
        ("Nuclear", "shallow", "surface", ["periscope", "surface"]),
        ("Nuclear", "surface", "periscope", ["surface", "surface", "periscope"]),
        ("Diesel-electric", "surface", "periscope", ["periscope"]),
    ],
)
def test_a_submarine_changes_a_level_in_a_turn_but_a_nuclear_one_dives_in_three(
    propulsion, start, ordered, levels
):
    sea = sea_of(blue(submarine(propulsion=propulsion), depth=start, speed_kts=5)).run()
    sea.order("A1", depth=ordered)
    assert each_turn(sea, "level", len(levels)) == levels


@pytest.mark.parametrize(("depth", "speed_kts"), [("shallow", 5), ("surface", 0)])
def test_a_submarine_can_stop_only_on_the_surface(depth, speed_kts):
    sea = sea_of(blue(submarine(), depth=depth, speed_kts=6))
    sea.order("A1", speed_kts=0)
    assert each_turn(sea, "speed_kts", 1) == [speed_kts]


@pytest.mark.parametrize(("platform", "run_nm"), [(ship(), 0), (submarine(), 0.042), (plane(), 4)])
def test_with_no_speed_a_ship_lies_still_a_submarine_creeps_and_a_plane_goes_flat_out(platform, run_nm):
    assert sea_of(blue(platform)).run().place("A1") == (0, run_nm)


def test_a_unit_with_no_position_waits_off_the_plot():
    sea = sea_of(blue(ship("sure")), red(ship(), None, None, speed_kts=20)).run()
    assert (sea.state.plot.pieces["B1"].place, sea.contact("B1")) == (None, None)


@pytest.mark.parametrize(
    ("platform", "course_deg"),
    [(plane(), 2 * 40), (plane(load={"bomb": 2}), 2 * 20), (helicopter(), 170)],
    ids=["rating 2", "loaded, rating 1", "helicopter"],
)
def test_an_aircraft_turns_by_its_rating_in_each_of_two_phases(platform, course_deg):
    sea = sea_of(blue(platform))
    sea.order("A1", course_deg=170)
    assert each_turn(sea, "course_deg", 1) == [course_deg]


def test_a_plane_pivots_as_each_phase_starts():
    sea = sea_of(blue(plane()))
    sea.order("A1", course_deg=80)
    # 2 nm on 040 is 1.286 east and 1.532 north, and 2 nm on 080 is 1.970 and 0.347.
    assert sea.run().place("A1") == pytest.approx((3.256, 1.879), abs=0.002)


@pytest.mark.parametrize(
    ("platform", "start_kts", "ordered_kts", "speeds"),
    [
        (plane(), 240, 480, [336, 432, 480]),  # 48 kts in a phase
        (plane(), 480, 0, [288, 96, 96]),  # 96 kts in a phase, and no less than a fifth of 480
        (helicopter(), 120, 0, [72, 24, 0]),
    ],
)
def test_an_aircraft_gains_a_tenth_and_loses_a_fifth_in_a_phase(platform, start_kts, ordered_kts, speeds):
    sea = sea_of(blue(platform, speed_kts=start_kts))
    sea.order("A1", speed_kts=ordered_kts)
    assert each_turn(sea, "speed_kts", 3) == speeds


@pytest.mark.parametrize(
    ("platform", "start", "ordered", "turns"),
    [
        (plane(), "medium", "high", 2),  # From 1,850 m to 3,501 at 500 in a phase
        (plane(kind="jet-fighter"), "medium", "high", 1),  # At 1,000
        (plane(kind="jet-fighter", load={"bomb": 2}), "medium", "high", 2),  # Loaded, it is back to 500.
        (plane(), "high", "medium", 5),  # From 10,800 m to 3,500 at 750
        (helicopter(), "very-low", "medium", 2),  # From 30 m to 601 at 150
        (helicopter(), "medium", "low", 3),  # From 1,850 m to 600 at 225
    ],
)
def test_an_aircraft_climbs_and_dives_at_its_rate(platform, start, ordered, turns):
    sea = sea_of(blue(platform, altitude=start))
    sea.order("A1", altitude=ordered)
    assert each_turn(sea, "level", turns).index(ordered) == turns - 1


def test_a_plane_keeps_to_the_top_speed_of_its_new_band():
    sea = sea_of(blue(plane(low_speed_kts=360), altitude="medium"))
    sea.order("A1", altitude="low")
    assert (sea.run().sheet("A1").level, sea.sheet("A1").speed_kts) == ("low", 360)


def test_a_helicopter_stops_and_hovers_at_its_goal():
    sea = sea_of(blue(helicopter(), altitude="very-low"))
    sea.order("A1", to_east_nm=3, to_north_nm=-4)
    assert "at its ordered position" in sea.run(9).log
    assert (sea.run().place("A1"), sea.sheet("A1").speed_kts) == ((3, -4), 0)


@pytest.mark.parametrize(("platform", "speed_kts", "within_nm"), [(ship(), 30, 2), (plane(), 240, 12)])
def test_a_ship_or_a_plane_circles_at_its_goal_until_its_next_order(platform, speed_kts, within_nm):
    sea = sea_of(blue(platform, course_deg=90, speed_kts=speed_kts))
    sea.order("A1", to_east_nm=1, to_north_nm=0)
    # Had they held their courses, they would be 9 and 79 nm past it.
    assert sea.run(40).log.count("at its ordered position") == 1
    assert math.dist(sea.place("A1"), (1, 0)) < within_nm
    sea.order("A1", to_east_nm=1, to_north_nm=6)
    assert "at its ordered position" in sea.run(40).log


def test_a_ship_with_a_towed_array_holds_her_course_past_her_goal():
    sea = sea_of(blue(ship("array"), course_deg=90, speed_kts=12))
    sea.order("A1", to_east_nm=0.4, to_north_nm=0)
    assert sea.run(10).place("A1") == (1, 0)


def test_a_plane_leaves_its_circle_to_lay_a_line_of_buoys_and_comes_back():
    sea = sea_of(blue(plane(sonobuoys=15), speed_kts=120, altitude="low"))
    sea.order("A1", to_east_nm=0, to_north_nm=2)
    sea.run(10).act("fire", "A1", weapon="sonars/difar", rounds=3, spacing_nm=10)
    assert sea.run(22).log.count("Drops") == 3
    assert math.dist(sea.run(40).place("A1"), (0, 2)) < 6


def test_a_ship_that_lies_still_says_that_she_needs_a_speed():
    sea = sea_of(blue(ship()))
    assert "no speed ordered" in sea.order("A1", to_east_nm=1, to_north_nm=0)
    assert "no speed ordered" not in sea.order("A1", to_east_nm=1, to_north_nm=0, speed_kts=10)


def test_a_plane_reaches_a_goal_that_is_inside_its_turn():
    sea = sea_of(blue(plane()))
    sea.order("A1", to_east_nm=2, to_north_nm=0)
    assert "at its ordered position" in sea.run(10).log


def test_an_intermediate_turn_runs_to_the_next_ten_minutes():
    sea = sea_of(blue(ship(), speed_kts=30)).run(3).run(turn="intermediate")
    assert (sea.state.time, sea.place("A1")) == ("1210.0", (0, 5))


def test_a_helicopter_launches_over_its_ship_and_lands_when_it_is_back():
    aboard = blue(helicopter(), None, None, None, aboard="Mother")
    sea = sea_of(blue(ship("Aft Pad(1)1"), 2, 3, name="Mother"), aboard)
    sea.act("ready", "A2")
    sea.act("launch", "A2")
    assert each_turn(sea, "status", 10, "A2") == ["aboard"] * 9 + ["airborne"]  # Five minutes
    assert (sea.place("A2"), sea.sheet("A2").level, sea.sheet("A2").speed_kts) == ((2, 3), "low", 120 / 4)
    assert sea.run(3).place("A2") == (2, 3)
    sea.act("place", "A2", east_nm=2, north_nm=8.5)
    sea.set("A2", speed_kts=120)
    sea.act("land", "A2")
    # It has 4.5 nm to fly before it is within 1 nm, at 1 nm in a turn.
    assert each_turn(sea, "status", 5, "A2") == ["airborne"] * 4 + ["aboard"]


@pytest.mark.parametrize("east_nm", [0.3, 0.6, 1])
def test_a_ship_reaches_a_position_inside_her_turning_circle(east_nm):
    sea = sea_of(blue(ship(points=200), speed_kts=30))
    sea.order("A1", to_east_nm=east_nm, to_north_nm=0)
    assert "at its ordered position" in sea.run(30).log


def test_a_helicopter_that_is_told_to_stop_gives_up_its_goal():
    sea = sea_of(blue(helicopter(), speed_kts=120))
    sea.order("A1", to_east_nm=0, to_north_nm=50)
    sea.order("A1", speed_kts=0)
    # It loses a fifth of 120 kts in each phase.
    assert sea.run(3).sheet("A1").speed_kts == 0
