"""Tables are data: a changed cell takes effect and is marked, and an unusable table is refused."""

import pytest

import rules
from rules.tables import default_tables, shipped_records
from tests.rules.records import OSA, SPRUANCE, derived, house_rules, result, shipped, with_cells


def bases(name, tables, **arguments):
    return {step.basis for step in rules.calculate(name, arguments, tables=tables).working}


def scheme(**changes):
    return shipped("conversions", "harpoon-3") | changes


def bands(*edges):
    return [{"over_tons": over, "up_to_tons": up_to, "divisor": 20} for over, up_to in edges]


def test_all_that_is_shipped_passes_its_own_checks():
    records = [(name, record) for name, found in shipped_records().items() for record in found.values()]
    assert records
    assert [fault for name, record in records for fault in rules.table_faults(name, record)] == []


def test_a_changed_cell_is_a_house_rule_only_where_it_is_used():
    tables = house_rules(tables=[with_cells("speed-and-course-changes", ("upper-medium", "turn_deg", 40))])
    found = derived("ships", SPRUANCE, tables)
    assert (found["turn_deg"], found["basis"]["turn_deg"]) == (40, "house-rule")
    assert found["basis"]["accel_kts"] == "rulebook"
    assert derived("ships", OSA, tables) == derived("ships", OSA)
    assert "house-rule" in bases("maneuver", tables, damage_points=144)
    assert bases("maneuver", tables, damage_points=139) == {"rulebook"}


def test_a_moved_edge_marks_the_ships_that_it_moves_on_either_side():
    tables = house_rules(tables=[with_cells("ship-sizes", ("medium", "from_points", 60))])
    assert result("maneuver", tables, damage_points=55)["size_class"] == "small"
    assert "house-rule" in bases("maneuver", tables, damage_points=55)
    assert bases("maneuver", tables, damage_points=40) == {"rulebook"}


def test_an_entered_line_of_sight_holds_both_ways_and_for_esm():
    tables = house_rules(tables=[with_cells("radar-line-of-sight", ("low", "small-ship", 40))])
    assert result("horizon", tables, medium="radar", observer="small-ship", target="low") == {"range_nm": 40}
    assert result("horizon", tables, medium="esm", observer="low", target="small-ship") == {"range_nm": 44}


def test_a_missing_table_works_once_it_is_filled():
    speeds = [
        ("slow", "from_kts", 0),
        ("slow", "passive_pct", 0),
        ("fast", "from_kts", 20),
        ("fast", "passive_pct", -25),
    ]
    tables = house_rules(
        tables=[
            with_cells("damage-ratio", (0.2, "roll_6", 3)),
            with_cells("ready-times", ("fuel", "minutes", 15)),
            with_cells("sonar-speed-modifiers", *speeds),
        ]
    )
    assert result("damage-ratio", tables, damage=32, remaining_before=144, roll=6)["critical_hits"] == 3
    assert result("ready-time", tables, preparation="Fuel") == {"minutes": 15}
    assert result("sonar-detection", tables, range_nm=5, detect_pct=60, speed_kts=20)["detect_pct"] == 35


def test_an_added_arc_can_be_used():
    table = with_cells("arcs", ("BOW", "from_deg", 350), ("BOW", "to_deg", 10))
    assert rules.table_faults("tables", table) == []
    assert result("weapon-line", house_rules(tables=[table]), line="bow(1)1")["arcs"] == [["BOW"]]


def test_a_changed_scheme_changes_computed_points_but_not_printed_ones():
    tables = house_rules(conversions=[scheme(bands=bands((0, None)))])
    found = derived("ships", SPRUANCE, tables)
    # 5,830 / 20, less a quarter, is 218.6.
    assert (found["damage_points"], found["computed_damage_points"]) == (144, 219)
    assert found["basis"]["computed_damage_points"] == "house-rule"


def test_an_owner_of_the_book_can_vouch_for_what_they_enter():
    ready_times = with_cells("ready-times", ("fuel", "minutes", 15)) | {"basis": "rulebook"}
    tables = house_rules(conversions=[scheme(bands=bands((0, None)), basis="rulebook")], tables=[ready_times])
    assert derived("ships", SPRUANCE, tables)["basis"]["computed_damage_points"] == "rulebook"
    assert bases("ready-time", tables, preparation="fuel") == {"rulebook"}


def test_an_added_scheme_is_computed_for_every_ship():
    tables = house_rules(conversions=[scheme(key="club", name="Club rules", bands=[{"divisor": 7}])])
    assert derived("ships", OSA, tables)["damage_points_by_scheme"]["club"] == 30
    assert result("damage-points", tables, displacement_tons=210, scheme="club rules")["damage_points"] == 30


def test_a_power_that_lands_on_a_rounding_edge_is_exact():
    # 1,024 to the power of 0.3 is 8, where floating point falls just short.
    tables = house_rules(conversions=[scheme(bands=[{"exponent": 0.3}], rounding="down")])
    assert result("damage-points", tables, displacement_tons=1024)["damage_points"] == 8


def test_bands_may_give_only_their_upper_ends():
    short = scheme(bands=[{"divisor": 10}, {"up_to_tons": 500, "divisor": 20}])
    assert rules.table_faults("conversions", short) == []
    tables = house_rules(conversions=[short])
    assert [result("damage-points", tables, displacement_tons=t)["damage_points"] for t in (500, 510)] == [
        25,
        51,
    ]


@pytest.mark.parametrize(
    ("key", "cell", "reason"),
    [
        ("ship-sizes", ("medium", "from_points", 450), "overlap"),
        ("ship-sizes", ("small", "from_points", 10), "gap below row small"),
        ("ship-sizes", ("medium", "from_points", "fifty"), 'must be a whole number, not "fifty"'),
        ("ship-sizes", ("medium", "from_points", None), "needs its from_points"),
        ("ship-sizes", ("huge", "from_points", 900), "This table cannot take the new row huge"),
        ("breakdown", ("heavy", "speed_pct", 60), "Speed cannot rise"),
        ("breakdown", ("sinks", "damage_pct", 95), "must keep 100%"),
        ("armor-effects", ("class-2", "light_damage", "3/2"), "from 0 to 1"),
        ("armor-effects", ("class-2", "light_damage", "1/0"), "a fraction such as"),
        ("sonobuoy-mix", ("LOFAR", "share_pct", 60), "not 110%"),
        ("radar-sizes", ("large", "area_m2", 0), "must be from"),
        ("arcs", ("F", "to_deg", 400), "from 0 to 360"),
        ("arcs", ("BOW", "to_deg", 10), "needs its from_deg"),
        (
            "arcs",
            ("F", "to_deg", default_tables().table("arcs").rows["F"]["from_deg"]),
            "starts where it ends",
        ),
        ("collision-damage", ("much-smaller", "sinks", False), "needs its damage_pct"),
    ],
)
def test_an_unusable_table_is_refused_with_the_reason(key, cell, reason):
    assert reason in " ".join(rules.table_faults("tables", with_cells(key, cell)))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"bands": []}, "at least one band"),
        ({"bands": bands((0, 500), (400, None))}, "overlap"),
        ({"bands": bands((0, None), (500, None))}, "overlap"),
        ({"bands": bands((0, 500), (600, None))}, "over 500 and up to 600"),
        ({"bands": bands((100, None))}, "up to 100 tons"),
        ({"bands": bands((0, 500))}, "over 500 tons"),
        ({"modifiers": [{"name": "wood", "pct": -5}, {"name": "Wood", "pct": -9}]}, "comes twice"),
        ({"kind": "scale", "ratio": 5}, "stay of the kind damage-points"),
        ({"key": "furlong", "kind": "unit", "quantity": "length"}, "needs its factor"),
    ],
)
def test_an_unusable_conversion_is_refused_with_the_reason(changes, reason):
    assert reason in " ".join(rules.table_faults("conversions", scheme(**changes)))


def test_an_emptied_annex_n_names_what_to_fill():
    bare = rules.Tables.from_records({})
    with pytest.raises(rules.RuleError, match="Annex N"):
        result("environment", bare, seed=1)
    assert derived("forces", {"name": "F", "seed": 1}, bare)["sea_state"] is None
