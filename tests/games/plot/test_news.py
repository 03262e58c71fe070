"""What a side is told without asking, and which of it stops the clock."""

import pytest

from rules.harpoon.game import engine
from rules.harpoon.game.actions import parse_action
from tests.games.plot.sea import blue, helicopter, plane, red, sea_of, ship, submarine


def has_news(sea, side="Blue"):
    return sea.state.plot.pictures[side].has_news


def test_a_ship_says_once_that_no_mount_bears_for_her_order():
    sea = sea_of(blue(ship("search", "P(4)1 Box w/4 ssm")), red(ship(), 0, 15)).run()
    sea.fire("A1", "ssm", "B1", when_able=True)
    assert ("No mount bears" in sea.run().log, has_news(sea)) == (True, True)
    assert ("No mount bears" in sea.run().log, has_news(sea)) == (False, False)


def test_a_ship_knows_that_shells_miss_her():
    sea = sea_of(blue(ship("(1)1 gun")), red(ship(), 0, 5)).run()
    sea.fire("A1", "gun", "B1")
    assert ("a shell misses her" in sea.run().log, has_news(sea, "Red")) == (True, True)


def test_an_aircraft_knows_what_kind_of_weapon_shot_it_down():
    sea = sea_of(blue(ship("sure", "(1)1 gun")), red(helicopter(), 0, 2, speed_kts=0)).run()
    sea.fire("A1", "gun", "B1")
    assert "It is shot down by gunfire." in sea.run(dice={"gun at": 1}).log


def test_an_escort_says_why_it_lets_a_missile_reach_a_friend():
    escort = blue(ship("sure", "(1)1 gun"), 2, 0)
    sea = sea_of(escort, blue(ship()), red(ship("search", "(1)1 Box w/1 ssm"), 0, 10)).run()
    sea.order("A1", defense="missiles")
    sea.fire("B1", "ssm", "A2")
    assert sea.run(4).log.count("a crossing target as it reaches a friend") == 1


def test_a_torpedos_launch_tells_its_setting():
    # The fast setting does not reach 8 nm against a ship that runs away at 8 kts.
    sea = sea_of(blue(ship("search", "(1)1 TT w/1 geared")), red(ship(), 0, 8, 0, 8)).run()
    sea.fire("A1", "geared", "B1")
    assert "set to 30 kts" in sea.run().log


def test_a_plane_turns_back_once_it_has_launched_at_a_ship():
    sea = sea_of(blue(plane("nose", load={"asm": 1}), altitude="medium"), red(ship(), 0, 40)).run()
    sea.fire("A1", "asm", "B1", when_able=True)
    assert "It turns away, to 180." in sea.run(3).log
    assert sea.run(6).sheet("A1").course_deg == 180


def test_a_plane_goes_on_to_its_next_target_before_it_turns_back():
    attacker = blue(plane("nose", load={"asm": 2}), altitude="medium", speed_kts=240)
    sea = sea_of(attacker, red(ship(), 0, 41), red(ship(), 2, 35)).run()
    for target in ("B1", "B2"):
        sea.fire("A1", "asm", target, when_able=True)
    assert (sea.run(20).log.count("Fires 1"), sea.log.count("turns away")) == (2, 1)


def test_a_plane_does_not_turn_its_back_on_a_missile_that_it_guides():
    attacker = blue(plane("nose", load={"asm": 1, "led": 1}), altitude="medium", speed_kts=240)
    sea = sea_of(attacker, red(ship(), 0, 40)).run()
    for weapon in ("led", "asm"):
        sea.fire("A1", weapon, "B1", when_able=True)
    assert (sea.run(16).log.count("Fires 1"), "lost its guidance" in sea.log) == (2, False)


@pytest.mark.parametrize("targets", [("A1", "A2"), ("A2", "A1")])
def test_misses_are_told_in_an_order_that_says_nothing_of_who_fired(targets):
    gunboats = (red(ship("search", "(1)1 gun"), east_nm, 9) for east_nm in (-1, 1))
    sea = sea_of(blue(ship(), -1, 0), blue(ship(), 1, 0), *gunboats).run()
    for shooter, target in zip(("B1", "B2"), targets, strict=True):
        sea.fire(shooter, "gun", target)
    advance = parse_action({"action": "advance", "rolls": [100, 100]})
    entries = engine.play(sea.scenario, sea.state, None, advance).entries
    assert [entry["unit"] for entry in entries if "misses her" in entry["lines"][0]] == ["A1", "A2"]


def test_a_torpedos_launch_tells_the_range_as_it_was_plotted():
    hunter = blue(ship("hull", "(1)1 TT w/1 geared"))
    sea = sea_of(hunter, red(submarine(), 0, 3, 0, 24, depth="shallow"))
    sea.order("A1", active_sonar=True)
    sea.run().fire("A1", "geared", "B1")
    # She runs 0.2 nm in a turn. She was found after the first, and has run another by the launch.
    assert "3.2 nm away" in sea.run().log


def test_a_bearing_that_is_soon_regained_does_not_pause_the_turn():
    sea = sea_of(blue(ship("(4)1 Box w/4 ssm", esm=True)), red(ship("search"), 0, 20)).run()
    sea.order("B1", radar=False)
    sea.run(7).order("B1", radar=True)
    assert "Regained" in sea.run(pause=True).log
    assert sea.state.plot.reacting == []


def test_a_bearing_that_comes_and_goes_does_not_stop_the_clock():
    sea = sea_of(blue(ship("bow"), speed_kts=5), red(submarine(), 0, 2, speed_kts=10, depth="shallow")).run()
    assert has_news(sea)
    assert ("Contact is lost with Track 1" in sea.run(6, {"to find": 100}).log, has_news(sea)) == (
        True,
        False,
    )
    assert ("Regained: Track 1" in sea.run().log, has_news(sea)) == (True, False)


def test_a_side_is_told_when_a_position_has_faded_to_a_bearing():
    sea = sea_of(blue(ship("search", esm=True)), red(ship("search"), 0, 20)).run()
    sea.order("A1", radar=False)
    assert "Only a bearing" not in sea.run(5).log
    assert ("Only a bearing is left of Track 1" in sea.run().log, has_news(sea)) == (True, True)


@pytest.mark.parametrize(("platform", "is_on"), [(ship("search"), True), (submarine("search"), False)])
def test_a_submarine_starts_with_her_radar_off(platform, is_on):
    assert sea_of(blue(platform)).state.plot.pieces["A1"].radar_on is is_on


def test_a_ship_that_is_abandoned_is_not_said_to_sink():
    sea = sea_of(blue(ship("search")), red(ship(), 0, 10)).run()
    sea.set("B1", fate="abandoned")
    assert "Track 1 (Frigate) is abandoned." in sea.run().log
