"""Dice, setting by hand, undo, and the repairs after the battle."""

import pytest

from tests.games.table import HARPOON, LIBYA, US, Table, table_of


def test_the_game_asks_for_each_real_die_and_applies_nothing_until_the_last(table):
    before, rolls, asked = table.view(), [], []
    for roll in (4, 1, 7, 3):
        response = table.send("hit", "A1", by=US, id="x", points=32, ask=True, rolls=rolls)
        assert (response.status_code, table.view()) == (422, before)
        asked.append(response.json()["needs"])
        rolls.append(roll)
    assert [needs["die"] for needs in asked] == ["D6", "D10", "D14", "D10"]
    assert asked[2]["choices"][6] == "W4.2 Mk141 (S)"
    table.act("hit", "A1", by=US, id="x", points=32, ask=True, rolls=rolls)
    assert table.lost("A1") == ["W4.2"]


def test_dice_that_were_not_needed_are_named(table):
    assert "Typed, but not needed: 7, 2." in table.act("hit", "A1", points=32, rolls=[1, 7, 2])


def test_an_undo_does_not_roll_again_and_a_second_hit_does(table):
    before, first = table.view(), table.act("hit", "A1", points=30, airburst=True)
    table.send("undo")
    assert table.view() == before
    assert table.act("hit", "A1", points=30, airburst=True) == first
    table.act("attack", "A1", weapon=HARPOON, against="ship", count=5)
    table.act("attack", "A1", weapon=HARPOON, against="ship", count=5)
    assert table.view()["log"][-1]["dice"] != table.view()["log"][-2]["dice"]


def test_the_seed_decides_the_dice_and_they_are_fair(fleet):
    def rolls(seed):
        table = Table(seed=seed)
        for _ in range(8):
            table.act("attack", "A1", weapon=HARPOON, against="ship", count=50)
        return [die["roll"] for entry in table.view()["log"] for die in entry["dice"]]

    assert rolls(1) == rolls(1) != rolls(2)
    # Four standard deviations of the mean of 400 rolls.
    assert abs(sum(rolls(3)) / 400 - 50.5) < 5.8


def test_undo_goes_back_one_action_at_a_time_whoever_made_it(table):
    views = [table.view(US)]
    for action, members in [("fire", {"unit": "A1", "weapon": HARPOON, "by": US}), ("advance", {})]:
        table.act(action, **members)
        views.append(table.view(US))
    for view in reversed(views[:-1]):
        table.send("undo")
        assert table.view(US) == view
    assert "nothing to undo" in table.refusal("undo")


def test_an_undo_is_refused_if_something_else_has_happened(table):
    table.advance()
    seen = table.view()["last_action"]["number"]
    table.act("fire", "B1", by=LIBYA, weapon="Styx")
    assert "Something else has happened" in table.refusal("undo", number=seen)


def test_the_referee_sets_figures_with_a_reason_that_the_side_reads(table):
    table.set("A1", {HARPOON: 3, "W3": "lost", "D1:mode": "air", "S1": "lost"}, damage_taken=80)
    unit = table.unit("A1")
    assert (unit["rounds"][HARPOON], unit["max_speed_kts"], table.lost("A1")) == (3, 16, ["W3", "S1"])
    assert table.view(US)["log"][-1]["lines"][:2] == [
        "Set by the referee: Agreed",
        "Damage taken: 80 (it was 0).",
    ]
    assert "`reason` is required" in table.refusal("set", "A1", figures={"damage_taken": 1})


def test_a_top_speed_set_by_hand_holds_until_damage_lowers_it(table):
    table.set("A1", max_speed_kts=35)
    assert table.unit("A1")["max_speed_kts"] == 35
    table.act("hit", "A1", points=36, rolls=[1])
    assert table.unit("A1")["max_speed_kts"] == 25


def test_a_ship_is_sunk_and_refloated_by_her_damage(table):
    table.set("A1", damage_taken=144)
    assert "no points left" in table.refusal("set", "A1", figures={"fate": "afloat"}, reason="Oops")
    table.set("A1", damage_taken=100)
    assert not any(unit["sunk"] for unit in table.view()["units"])


def test_a_critical_hit_can_be_added_changed_and_removed(table):
    table.set("A1", critical_hit="fire")
    table.set("A1", {"critical_hit:1": "major"})
    assert table.unit("A1")["max_speed_kts"] == 15
    table.set("A1", {"critical_hit:1": "removed"})
    assert table.unit("A1")["critical_hits"] == []


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ({"damage_taken": 1.5}, "a whole number from 0"),
        ({"fate": "gone"}, "one of afloat, sunk, abandoned"),
        ({"damage": 1}, "Did you mean damage_"),
        ({}, "at least one figure"),
    ],
)
def test_a_bad_figure_is_refused(table, figures, message):
    assert message in table.refusal("set", "A1", figures=figures, reason="Why")


def test_the_end_of_the_battle_stops_leaks_and_pumps_out_half(table):
    table.critical("A1", 6, 5)
    assert "End it first" in table.refusal("repair")
    table.act("end", rolls=[6, 1])
    assert table.unit("A1")["damage_taken"] == 1 + 14 - 7
    assert "battle is over" in table.refusal("fire", "A1", weapon=HARPOON)


def test_repairs_are_rolled_at_each_mark_and_the_bridge_from_12_hours(table):
    table.critical("A1", 1, 6, 1)
    table.critical("A1", 9, 1)
    table.set("A1", damage_taken=72)
    table.act("end")
    # With half her points left, the chance is 25%.
    assert "W4.1 Mk141 (P) is not repaired yet" in table.act("repair", hours=1, rolls=[26])
    said = table.act("repair", rolls=[25, 26, 26, 26])
    assert "After 12 h: W4.1 Mk141 (P) is repaired" in said
    assert "After 48 h: Bridge/CIC cannot be repaired at sea" in said
    assert (table.lost("A1"), table.unit("A1")["rounds"][HARPOON]) == ([], 8)


@pytest.mark.parametrize(("sea_state", "chance"), [(3, 5), (6, 20)])
def test_a_patch_at_20_knots_fails_as_in_7_4_3(table, sea_state, chance):
    table.set(sea_state=sea_state)
    table.act("order", "A1", speed_kts=20)
    table.critical("A1", 6, 1)
    table.act("end", rolls=[1])
    assert "patch on leak 1 holds" in table.act("repair", hours=24, rolls=[chance + 1])
    assert "patch on leak 1 fails" in table.act("repair", rolls=[chance, 1])


def test_a_fire_restarts_on_10_percent_after_an_hour(table):
    table.critical("A1", 7, 1)
    table.act("end", rolls=[1])
    # A 6, less 2, is a major fire, which takes two turns to put out.
    assert "restarts, and is major" in table.act("repair", hours=1, rolls=[10, 6, 1, 1])
    assert table.unit("A1")["damage_taken"] == 1 + 5 + 20 + 5


def test_half_of_the_lost_aircraft_are_only_damaged(table):
    table.act("hit", "A2")
    table.act("hit", "A3")
    table.act("end", rolls=[50, 51])
    assert [table.unit(number)["aircraft"]["status"] for number in ("A2", "A3")] == ["damaged", "lost"]


def test_a_system_that_started_out_of_action_uses_the_breakdown_table(fleet):
    table = table_of("Blue: Spruance, SPS-40 out of action")
    table.act("end")
    assert "S1 SPS-40 is not repaired yet" in table.act("repair", hours=1, rolls=[31])
    assert "S1 SPS-40 is repaired" in table.act("repair", hours=12, rolls=[35])


def test_a_radar_that_is_a_director_is_lost_and_repaired_as_one(table):
    table.set("B1", S1="lost")
    assert table.lost("B1") == ["D2", "S1"]
    table.act("end")
    assert table.act("repair", hours=1, rolls=[51]).count("Square Tie") == 1
    table.act("repair", hours=12, rolls=[50])
    assert table.lost("B1") == []


def test_rounds_that_are_set_go_to_the_mounts_that_can_fire_them(table):
    table.act("flood", "A1", mount="W4.1")
    table.set("A1", {HARPOON: 3})
    assert table.unit("A1")["rounds"][HARPOON] == 3
    assert "as working too" in table.refusal("set", "A1", figures={"W4.2": "lost", HARPOON: 3}, reason="Why")


def test_a_leak_a_bridge_and_an_aircraft_are_set_by_hand(table):
    table.critical("A1", 6, 1)
    table.critical("A1", 9, 6)
    table.set("A1", {"critical_hit:1:points": 9, "critical_hit:2:turns": 0})
    table.act("order", "A1", speed_kts=10)
    assert "Flooding: 9 points lost" in table.advance()
    table.set("A2", status="airborne", load="Long patrol")
    table.set("A2", level="medium", speed_kts=130)
    assert (table.unit("A2")["rounds"]["torpedoes/mk46"], table.unit("A2")["speed_kts"]) == (1, 130)
    assert "top speed of 130" in table.refusal("set", "A2", figures={"speed_kts": 131}, reason="Why")
