"""Chapter 7's worked cases, and each critical hit, with typed dice.

The Spruance's 14 mounts are picked in order: W1.1, W1.2, W2.1, W2.2, W3, W4.1, W4.2, W5.1, W5.2, W6 and on.
"""

import pytest

from tests.annexes.maintaining import add, document, edit
from tests.games.table import HARPOON, LIBYA, SPARROW, US, Table, add_carrier, add_ship, table_of


def hits_of(unit):
    return [hit["hit"] for hit in unit["critical_hits"]]


@pytest.mark.parametrize(("roll", "count"), [(1, 0), (3, 0), (4, 1), (6, 3)])
def test_32_points_on_a_spruance_are_a_ratio_of_two_tenths(table, roll, count):
    said = table.act("hit", "A1", by=US, points=32, rolls=[roll, *[8] * count])
    assert f"Damage ratio 0.2: {count} critical hit" in said
    assert (table.unit("A1")["ship"]["points_left"], hits_of(table.unit("A1"))) == (
        112,
        ["engineering"] * count,
    )


def test_a_spruance_slows_as_in_7_2_2_1(table):
    for taken, speed in [(35, 33), (36, 25), (72, 16), (108, 8), (130, 0)]:
        table.set("A1", damage_taken=taken - 1)
        table.act("hit", "A1", points=1, rolls=[1])
        assert (table.unit("A1")["max_speed_kts"], table.unit("A1")["sunk"]) == (speed, False)
    assert "She sinks. Lost with her: A2, A3." in table.act("hit", "A1", points=14)
    assert [unit["sunk"] for unit in table.view(US)["units"]] == [True] * 3


def test_a_harpoon_sinks_an_osa_as_in_2_4(table):
    assert "46 points lost, 0 of 10 left. She sinks." in table.act("hit", "B1", by=LIBYA, weapon=HARPOON)
    assert "out of the game" in table.refusal("hit", "B1", points=1)


@pytest.mark.parametrize(("armor_rolls", "hits"), [((75, 1, 76), ["flight-deck"]), ((76, 75), ["hangar"])])
def test_the_enterprises_armor_goes_by_the_largest_missile_as_in_7_3_3(fleet, armor_rolls, hits):
    add_carrier()
    table = table_of("Blue: Enterprise")
    # 500 / 2000 is a ratio of 0.2, where a 5 gives two. One is on the flight deck, and one the hangar.
    table.act("hit", "A1", points=100, also=[{"points": 200, "count": 2}], rolls=[5, 2, 3, *armor_rolls])
    assert (table.unit("A1")["damage_taken"], hits_of(table.unit("A1"))) == (500, hits)


@pytest.mark.parametrize(
    ("hit", "taken"),
    [
        ({"points": 100}, 50),
        ({"points": 15, "count": 2}, 8),
        ({"weapon": "Mk45"}, 4),
        ({"weapon": "Mk45", "long_range": True}, 3),
        ({"points": 60, "warhead": "torpedo"}, 30),
        ({"points": 20, "caliber_mm": 57}, 2),
    ],
)
def test_heavy_armor_cuts_each_hit_by_its_row(fleet, hit, taken):
    add_ship("Iron", 1000, armor="heavy")
    table = table_of("Blue: Iron")
    table.act("hit", "A1", rolls=[1], **hit)
    assert table.unit("A1")["damage_taken"] == taken


def test_one_phases_hits_share_a_ratio(table):
    assert "Damage ratio 0.5: 1 critical hit" in table.act("hit", "A1", points=16, count=3, rolls=[1, 8])


@pytest.mark.parametrize(
    ("rolls", "lost"),
    [
        ((1, 7, 1), ["W4.2"]),
        ((1, 1, 3, 1), ["W1.1"]),
        ((1, 1, 2), ["D1"]),
        ((1, 8, 50, 1), ["W5.1"]),
        ((1, 8, 51), []),
        ((4, 2, 50), ["S2"]),
        ((4, 5, 1), ["ESM"]),
        ((4, 2, 51), []),
    ],
)
def test_a_critical_hit_names_what_is_lost_and_tests_its_armor(table, rolls, lost):
    said = table.critical("A1", *rolls)
    assert (table.lost("A1"), "armor stops the hit" in said, "not needed" in said) == (lost, not lost, False)


def test_a_lost_launcher_takes_its_rounds_and_is_not_hit_again(table):
    table.critical("A1", 1, 6, 1)
    assert table.unit("A1")["rounds"][HARPOON] == 4
    table.critical("A1", 1, 6, 1)
    assert (table.lost("A1"), table.unit("A1")["rounds"][HARPOON]) == (["W4.1", "W4.2"], 0)


@pytest.mark.parametrize(("roll", "tubes"), [(30, 4), (5, 6), (80, 0), (0, 0)])
def test_a_mount_of_eight_tubes_loses_d100_plus_20_percent(table, roll, tubes):
    table.critical("A1", 1, 5, 6, roll, 1)
    unit = table.unit("A1")
    assert (unit["ship"]["mounts"][4]["tubes"], unit["rounds"][SPARROW]) == (tubes, tubes)


def test_a_launcher_with_a_magazine_keeps_its_rounds(table):
    table.critical("A1", 1, 10, 30, 1)
    assert table.unit("A1")["rounds"]["asw-weapons/asroc"] == 24


def test_a_hit_on_the_pad_destroys_a_helicopter(table):
    table.critical("A1", 1, 13, 2)
    assert [table.unit(number)["sunk"] for number in ("A2", "A3")] == [False, True]


def test_a_fire_in_a_magazine_is_a_size_larger_and_explodes_as_a_conflagration(table):
    table.act("fire", "A1", weapon=HARPOON, rounds=3)
    # The fire is major, and so a conflagration. The one Harpoon left does 46 points: a ratio of 46 / 97.
    said = table.critical("A1", 1, 6, 0, 4, 1)
    assert "magazine of W4.1 Mk141 (P) explodes" in said
    assert (table.unit("A1")["damage_taken"], "Damage ratio 0.4" in said) == (47, True)


@pytest.mark.parametrize(("floods", "sunk"), [(True, False), (False, True)])
def test_a_flooded_magazine_does_not_explode(table, floods, sunk):
    assert "Fire in W4.1 Mk141 (P): major" in table.critical("A1", 1, 6, 0, 1)
    if floods:
        table.act("flood", "A1", by=US, mount="W4.1")
    table.advance(rolls=[9])
    assert table.unit("A1")["sunk"] == sunk


def test_with_no_weapon_left_a_mount_hit_is_a_fire(fleet):
    add_ship("Bare", 100)
    table = table_of("Blue: Bare")
    assert "Fire: minor, 5 points a turn" in table.critical("A1", 1, 3)


def test_an_osas_square_tie_is_lost_as_radar_and_director(table):
    table.act("hit", "B1", points=0, airburst=True, rolls=[2, 4])
    assert table.lost("B1") == ["D2", "S1"]
    assert "no working director" in table.refusal("fire", "B1", weapon="Styx")


def test_an_airburst_does_no_points_and_wastes_engineering_and_flooding(table):
    # 30 / 10 + 2 − 2 is three critical hits.
    table.act("hit", "A1", points=30, airburst=True, rolls=[2, 8, 6, 10, 3])
    assert (table.unit("A1")["damage_taken"], hits_of(table.unit("A1"))) == (0, ["rudder"])


@pytest.mark.parametrize("weapon", ["RIM-7M", "cannon"])
def test_a_sam_and_a_cannon_are_airbursts(table, weapon):
    table.act("hit", "A1", weapon=weapon, rolls=[2, 10, 1])
    assert (table.unit("A1")["damage_taken"], hits_of(table.unit("A1"))) == (0, ["rudder"])


def test_an_antiradiation_missile_first_destroys_its_radar(fleet):
    add("air-ordnance", "Shrike", kind="missile", guidance="ARM", damage=20)
    table = Table()
    table.act("hit", "A1", weapon="Shrike", radar="SPS-55", rolls=[2, 8])
    assert (table.lost("A1"), hits_of(table.unit("A1"))) == (["S2"], ["sensor"])


def test_a_rocket_pod_of_30_points_does_15_on_a_7_as_in_6_2_3_2(fleet):
    add("air-ordnance", "Zuni", kind="rocket-pod", damage=30)
    table = Table()
    table.act("hit", "A1", weapon="Zuni", rolls=[2, 7, 1])
    assert table.unit("A1")["damage_taken"] == 15


def test_torpedoes_have_their_own_ratio_and_column(table):
    # With 100 points left, each 22 is a ratio of 0.2, where a 4 gives one critical hit.
    table.act("hit", "A1", points=22, also=[{"weapon": "Mk46"}], rolls=[4, 8, 4, 6, 1])
    assert (hits_of(table.unit("A1")), table.lost("A1")) == (["engineering", "sonar"], ["S5"])


@pytest.mark.parametrize(("roll", "speed", "hits"), [(3, 0, ["keel"]), (4, 5, ["keel", "flooding"])])
def test_a_keel_hit_breaks_her_back_or_slows_and_floods_her(table, roll, speed, hits):
    table.act("hit", "A1", points=1, warhead="torpedo", rolls=[6, 9, roll])
    unit = table.unit("A1")
    assert (unit["max_speed_kts"], unit["sunk"], hits_of(unit)) == (speed, not speed, hits)


def test_each_engineering_hit_drops_a_column_beyond_her_damage(table):
    table.set("A1", damage_taken=40)
    for speed in (16, 8, 0, 0):
        table.critical("A1", 8)
        assert table.unit("A1")["max_speed_kts"] == speed


def test_a_bridge_hit_holds_her_course_and_then_slows_a_change(table):
    table.critical("A1", 9, 2)
    assert "holds course and speed until 0911.0" in table.refusal("order", "A1", course_deg=90)
    assert "Reaction Fire" in table.refusal("fire", "A1", weapon=HARPOON, reaction=True)
    table.advance(2)
    table.act("order", "A1", course_deg=90)
    table.advance()
    assert table.unit("A1")["course_deg"] is None
    table.advance()
    assert table.unit("A1")["course_deg"] == 90


def test_a_jammed_rudder_swings_her_until_she_slows_to_half_speed(table):
    table.act("order", "A1", course_deg=10, speed_kts=17)
    table.critical("A1", 10, 1)
    assert "16.5 kts or less" in table.refusal("order", "A1", course_deg=90)
    table.advance()
    assert table.unit("A1")["course_deg"] == 340
    table.act("order", "A1", course_deg=350, speed_kts=16)
    table.advance()
    assert table.unit("A1")["course_deg"] == 350


@pytest.mark.parametrize(("depth", "fate"), [("shallow", "abandoned"), ("intermediate", "sunk")])
def test_a_pressure_hull_hit_ends_a_submarine(fleet, depth, fate):
    table = table_of("Red: Foxtrot")
    table.act("order", "A1", depth=depth)
    table.act("hit", "A1", points=1, warhead="torpedo", rolls=[6, 2])
    assert (table.unit("A1")["ship"]["fate"], table.unit("A1")["sunk"]) == (fate, True)


def test_a_hangar_hit_destroys_its_share_of_the_aircraft_that_are_not_ready(fleet):
    add_carrier()
    table = table_of("Blue: Enterprise", "Blue: 12 Jet aboard Enterprise")
    table.act("ready", "A2", flight=True)
    # 5 × 5% + 25% of the eight in the hangar.
    table.critical("A1", 3, 1, 5, 1, 1, 1, 1)
    assert [unit["id"] for unit in table.view()["units"] if unit["sunk"]] == ["A6", "A7", "A8", "A9"]


def test_a_merchant_has_her_own_column(fleet):
    add_ship("Tramp", 100, category="merchant")
    assert "Cargo" in table_of("Blue: Tramp").critical("A1", 2)


def test_each_result_has_its_dice_and_its_steps_with_sections_and_marks(table):
    table.act("hit", "A1", points=32, rolls=[4, 7, None])
    entry = table.view(US)["log"][-1]
    assert [(die["die"], die["typed"]) for die in entry["dice"]] == [
        ("D6", True),
        ("D10", True),
        ("D10", False),
    ]
    assert entry["lines"][1] == "Damage ratio 0.2: 1 critical hit.§"
    assert {"value": 1, "rule": "7.3.1.1", "basis": "stand-in"}.items() <= entry["working"][4].items()


def test_a_books_own_table_is_used_and_its_own_text_is_not_passed_off_as_applied(fleet):
    for key, row, cell in [
        ("damage-ratio", 2, {"roll_1": 1}),
        ("critical-hit-effects", 7, {"effect": "Stop."}),
    ]:
        rows = document(f"tables/{key}")["rows"]
        edit(f"tables/{key}", rows=[*rows[:row], rows[row] | cell, *rows[row + 1 :]])
    said = Table().act("hit", "A1", points=32, rolls=[1, 10, 3])
    assert "1 critical hit. The sheet follows its own rule for Rudder, and not your table's: “Stop.”" in said


def test_a_ship_of_unknown_size_takes_no_hit_until_the_referee_sets_her_points(fleet):
    add("ships", "Mystery", nation="us", speed_kts=20)
    table = table_of("Blue: Mystery")
    assert "not known" in table.refusal("hit", "A1", points=5)
    table.set("A1", damage_points=20)
    table.act("hit", "A1", points=5, rolls=[1])
    assert table.unit("A1")["max_speed_kts"] == 15


@pytest.mark.parametrize(
    ("hit", "message"),
    [
        ({}, "Pick the weapon"),
        ({"weapon": "Harpon"}, "Did you mean Harpoon?"),
        ({"weapon": "Phalanx"}, "damage of Mk15 Phalanx is not known"),
        ({"weapon": "Harpoon", "long_range": True}, "Only a gun"),
        ({"points": 5, "rolls": [7]}, "must be 1 to 6, not 7"),
        ({"points": 1, "count": 50, "also": [{"points": 1}]}, "at most 50 hits"),
        ({"points": 5000, "airburst": True}, "at most 300 critical hits"),
        ({"points": -1}, '"points": Input should be greater than or equal to 0'),
        ({"pionts": 1}, "Did you mean points?"),
    ],
)
def test_a_bad_hit_says_why_and_changes_nothing(table, hit, message):
    assert message in table.refusal("hit", "A1", **hit)


def test_a_name_that_begins_several_weapons_is_asked_about(fleet):
    add("guns", "Mk45 127mm/62", damage=20)
    assert "could be Mk45 127mm/54 or Mk45 127mm/62" in Table().refusal("hit", "A1", weapon="mk45")
