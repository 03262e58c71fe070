"""Rounds, rates of fire, reloading, directors and chances."""

import pytest

from tests.annexes.maintaining import add, edit
from tests.games.table import HARPOON, SPARROW, STYX, US, Table, add_ship, table_of

TORPEDO = "torpedoes/set-65"


def can_fire(table, unit, weapon):
    return next(listed["can_fire"] for listed in table.unit(unit)["weapons"] if listed["weapon"] == weapon)


def test_rounds_go_down_within_the_rate_of_fire(table):
    table.act("fire", "A1", by=US, weapon=SPARROW)
    assert "only 1 more round" in table.refusal("fire", "A1", weapon=SPARROW, rounds=2)
    table.act("fire", "A1", weapon="Sea Sparrow")
    assert "all that it can in this turn" in table.refusal("fire", "A1", weapon=SPARROW)
    table.advance()
    assert (table.unit("A1")["rounds"][SPARROW], can_fire(table, "A1", SPARROW)) == (6, 2)


def test_an_osas_four_canisters_fire_two_in_a_turn_and_then_are_empty(table):
    for left in (2, 0):
        assert "only 2 more rounds" in table.refusal("fire", "B1", weapon=STYX, rounds=3)
        table.act("fire", "B1", weapon=STYX, rounds=2)
        assert table.unit("B1")["rounds"] == {STYX: left}
        table.advance()
    assert "no rounds" in table.refusal("fire", "B1", weapon=STYX)


def test_a_chosen_mount_fires_alone(table):
    assert "from W4.2" in table.act("fire", "A1", weapon=HARPOON, rounds=4, mount="W4.2")
    assert "no rounds" in table.refusal("fire", "A1", weapon=HARPOON, mount="W4.2")
    assert "W3 does not fire Harpoon" in table.refusal("fire", "A1", weapon=HARPOON, mount="W3")


def test_each_gun_fires_once_in_a_turn(table):
    table.act("fire", "A1", weapon="Mk45", rounds=2)
    assert "all that it can" in table.refusal("fire", "A1", weapon="Mk45")


def test_reaction_fire_halves_a_launchers_rate(table):
    assert "only 2 more" in table.refusal("fire", "A1", weapon=HARPOON, mount="W4.1", rounds=3, reaction=True)
    assert "only 1 more" in table.refusal("fire", "B1", weapon=STYX, rounds=2, reaction=True)
    table.act("fire", "A1", weapon=SPARROW)
    assert "cannot react" in table.refusal("fire", "A1", weapon=SPARROW, reaction=True)


def test_a_submarine_reloads_a_tube_a_minute_and_then_one_in_five(fleet):
    add_ship("Eel", 40, category="submarine", submerged_speed_kts=20, mounts=["(2)1 TT w/8 SET-65"])
    table, ready = table_of("Red: Eel"), []
    table.act("fire", "A1", weapon=TORPEDO, rounds=2)
    assert "reloading until 1201.0" in table.refusal("fire", "A1", weapon=TORPEDO)
    for _ in range(4):
        table.advance()
        ready.append(can_fire(table, "A1", TORPEDO))
    assert ready == [0, 1, 1, 2]
    table.act("fire", "A1", weapon=TORPEDO, rounds=2)
    assert "reloading until 1207.0" in table.refusal("fire", "A1", weapon=TORPEDO)


def test_a_submarine_guides_two_wire_guided_torpedoes(fleet):
    edit(TORPEDO, guidance="WG")
    assert "only 2 more" in table_of("Red: Foxtrot").refusal("fire", "A1", weapon=TORPEDO, rounds=3)


def test_a_submarine_fires_no_missile_below_the_layer(fleet):
    add_ship("Eel", 40, category="submarine", submerged_speed_kts=20, mounts=["(4)1 Box w/4 Harpoon"])
    table = table_of("Red: Eel")
    table.act("order", "A1", depth="intermediate")
    assert "from Intermediate depth" in table.refusal("fire", "A1", weapon=HARPOON)


def test_manual_reloading_takes_five_minutes(fleet):
    add_ship("Old", 100, manual_reload=True, mounts=["A(2)1 Rail w/6 RIM-7M"])
    table = table_of("Blue: Old")
    table.act("fire", "A1", weapon=SPARROW, rounds=2)
    table.advance(9)
    assert can_fire(table, "A1", SPARROW) == 0
    table.advance()
    assert can_fire(table, "A1", SPARROW) == 2


def test_a_mortar_reloads_in_its_own_time(fleet):
    add("asw-weapons", "Squid", kind="mortar", salvo=3, reload_turns=6)
    add_ship("Old", 100, mounts=["A(3)1 Mortar w/30 Squid"])
    table = table_of("Blue: Old")
    table.act("fire", "A1", weapon="Squid", rounds=3)
    assert "reloading until 1203.0" in table.refusal("fire", "A1", weapon="Squid")


def test_a_weapon_whose_director_is_gone_cannot_fire(table):
    table.critical("A1", 1, 5, 1)
    assert "no working director" in table.refusal("fire", "A1", weapon=SPARROW)
    assert table.unit("A1")["rounds"][SPARROW] == 8


def test_a_director_takes_a_full_turn_to_change_modes(table):
    table.act("mode", "A1", by=US, director="D1", mode="surface")
    assert "is in Surface mode" in table.refusal("fire", "A1", weapon="Mk45", against="jet")
    table.act("fire", "A1", weapon="Mk45", against="hovering-helicopter")
    table.advance()
    table.act("mode", "A1", director="D1", mode="air")
    for against in ("jet", "ship"):
        assert "Transition" in table.refusal("fire", "A1", weapon="Mk45", against=against)
    table.advance()
    assert "Fires 1" in table.act("fire", "A1", weapon="Mk45", against="jet")


def test_a_director_that_waits_in_transition_takes_either_mode_at_once(table):
    table.act("mode", "A1", director="D1", mode="transition")
    table.advance()
    assert table.act("mode", "A1", director="D1", mode="air") == "D1 SPG-60 is in Air mode."


def test_an_unset_director_takes_the_mode_of_its_first_target(table):
    table.act("fire", "A1", weapon="Mk45", against="ship")
    assert "is in Surface mode" in table.refusal("fire", "A1", weapon="Mk45", against="jet")
    assert "Air mode from 0911.0" in table.act("mode", "A1", director="D1", mode="air")


def test_a_director_of_one_kind_of_weapon_needs_no_setting(table):
    assert "takes no setting" in table.refusal("mode", "B1", director="Square Tie", mode="air")


@pytest.mark.parametrize(
    ("unit", "weapon", "against", "crossing", "chance"),
    [
        ("B1", "AK-230 30mm/65", "pop-up", False, 5),
        ("A1", "RIM-7M", "missile", False, 40),
        ("A1", "RIM-7M", "missile", True, 10),
        ("A1", "RIM-7M", "seaskimmer", False, 15),
        ("A1", "Mk45 127mm/54", "fast-ship", False, 40),
        ("A1", "Mk45 127mm/54", "slow-ship", False, 60),
        ("A1", "Harpoon", "ship", False, 75),
        ("A1", "Harpoon", "jet", False, None),
    ],
)
def test_a_kind_of_target_gives_the_modified_chance(table, unit, weapon, against, crossing, chance):
    assert table.chances(unit, against, crossing=crossing)[weapon]["hit_pct"] == chance


def test_the_osas_guns_roll_61_and_4_against_5_percent_as_in_2_4(table):
    said = table.act("attack", "B1", weapon="AK-230", against="pop-up", count=2, rolls=[61, 4])
    assert "at 5% against a pop-up missile: 1 hit of 2" in said


def test_a_sunk_boats_missiles_still_arrive(table):
    table.act("hit", "B1", points=10)
    assert "at 45% against a ship: 1 hit" in table.act(
        "attack", "B1", weapon=STYX, against="ship", modifier_pct=-10, rolls=[45]
    )


def test_a_units_condition_holds_in_the_game(fleet):
    table = table_of("Blue: Spruance w/1 Harpoon without Tomahawk, RIM-7M out of action, damaged 40")
    unit = table.unit("A1")
    assert (unit["rounds"][HARPOON], unit["damage_taken"], unit["max_speed_kts"]) == (1, 40, 25)
    assert "out of action" in table.refusal("fire", "A1", weapon=SPARROW)
    assert "has no weapon" in table.refusal("fire", "A1", weapon="Tomahawk")


def test_a_game_keeps_the_figures_that_it_started_with(table):
    edit(HARPOON, damage=3, surface_hit_pct=10)
    edit("ships/ly-osa-ii", printed_damage_points=500)
    assert table.chances("A1", "ship")["Harpoon"]["hit_pct"] == 75
    assert "46 points lost, 0 of 10 left" in table.act("hit", "B1", weapon=HARPOON)
    assert "3 points lost, 497 of 500 left" in Table().act("hit", "B1", weapon=HARPOON)


def test_the_last_round_waits_for_its_reload_though_other_tubes_are_free(fleet):
    add_ship("Eel", 40, category="submarine", submerged_speed_kts=20, mounts=["(4)1 TT w/5 SET-65"])
    table = table_of("Red: Eel")
    table.act("fire", "A1", weapon=TORPEDO, rounds=4)
    table.advance()
    assert "reloading until 1201.0" in table.refusal("fire", "A1", weapon=TORPEDO)
    table.act("end")
    assert table.unit("A1")["ship"]["mounts"][0]["text"] == "Working"


def test_a_major_fire_stops_a_gun_in_surface_mode_though_no_target_is_named(table):
    table.act("mode", "A1", director="D1", mode="surface")
    table.critical("A1", 7, 4)
    assert "is in Surface mode" in table.refusal("fire", "A1", weapon="Mk45")


def test_empty_mounts_give_no_reason_while_others_have_rounds(table):
    table.act("fire", "B1", weapon=STYX, rounds=2)
    assert table.unit("B1")["weapons"][1]["why_not"] == "It has fired all that it can in this turn."


def test_a_shot_that_arrives_in_a_later_turn_says_so(table):
    assert "late" not in table.act("fire", "A1", weapon=HARPOON, meant_for="0910.0")
    table.advance()
    assert "meant for 0910.0, and arrived late" in table.act("fire", "A1", weapon=HARPOON, meant_for="0910.0")
