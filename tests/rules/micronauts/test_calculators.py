"""The figures that fill the lost tables here are invented."""

import pytest

import rules
from tests.rules.records import FLOGGER, SPRUANCE, derived, house_rules, result, with_cells


def line(name, *bands, **others):
    cells = {f"band_{number}": cell for number, cell in enumerate(bands, 1)} | others
    return [(name, column, cell) for column, cell in cells.items()]


def speeds(*bands):
    return [
        cell
        for number, (low, high, modifier) in enumerate(bands, 1)
        for cell in line(f"line-{number}", from_kts=low, to_kts=high, modifier=modifier)
    ]


HITS = [
    *line("heading", "8", "10", "18", "99"),
    *line("line-1", "0", "nm", "1", "1", up_to=4),
    *line("line-2", "-", "NM", "1", "2", up_to=9),
]
FILLED = {
    "c-10": [*line("heading", 4, 8, 14), *line("long-lance", 15, 10, 4), *line("aerial", 12, 0, 0)],
    "c-11": HITS,
    "c-11-modifiers": line("short", modifier=5),
    "c-11-speed": speeds((0, 0, 6), (1, 10, 3), (11, 20, 0), (21, 30, -1), (31, 99, -3)),
    "c-12": [*line("main-armament", to_roll=17), *line("secondary-armament", from_roll=18)],
    "c-14": [
        *line("heading", 2, 6, 12, 24),
        *line("line-1", 20, 12, "1/2", 0, up_to=5, category="Light"),
        *line("line-2", 20, 18, 11, 4, up_to=16, category="heavy"),
    ],
    "c-14-speed": line("line-3", from_kts=30, to_kts=39),
    "c-15": HITS,
    "c-16": [
        *line("main-armament", from_roll=10, to_roll=14),
        *line("secondary-armament", from_roll=15, to_roll=18),
    ],
    "c-17": line("line-1", up_to=16, penetrating=8, non_penetrating=3, near_miss=1),
    "a-1": line("fast", lower_impulses="1/2", high_impulses=3),
    "a-7": HITS,
    "a-7-speed": speeds((0, 0, 4), (1, 5, 3), (6, 10, 2), (11, 20, 0), (21, 30, -2), (31, 99, -4)),
}
RECORDS = [with_cells(f"micronauts-{name}", *cells) for name, cells in FILLED.items()]
OWNED = house_rules(tables=RECORDS)

VOLLEY = {"caliber_in": 14, "guns": 8, "range_kyds": 10, "target_size_class": 4, "target_speed_kts": 20}
SPREAD = {
    "torpedo": "long-lance",
    "torpedoes": 8,
    "range_kyds": 7,
    "target_size_class": 3,
    "target_speed_kts": 15,
}
BOMBS = {
    "bomber": "dive-bomber",
    "altitude": "low",
    "bombs": 6,
    "target_size_class": 2,
    "target_speed_kts": 15,
}


def gunnery(**changes):
    return result("micronauts-gunnery", OWNED, **VOLLEY | changes)


def test_the_filled_tables_are_acceptable():
    assert [fault for record in RECORDS for fault in rules.table_faults("tables", record)] == []


@pytest.mark.parametrize(
    ("calculator", "arguments", "table"),
    [
        ("gunnery", VOLLEY, "c-14"),
        ("torpedo-spread", SPREAD, "c-10"),
        ("bombing", BOMBS | {"target_speed_kts": 0}, "a-7-speed"),
        ("shell-hit", {"caliber_in": 8, "roll": 12}, "c-16"),
        ("shell-hit", {"caliber_in": 8, "roll": 5}, "c-17"),
        ("aircraft-dive", {"aircraft": "scout"}, "a-2"),
        ("aircraft-climb", {"climb_rate": "slow"}, "a-1"),
        ("cohesion", {"cohesion": 15, "night": True, "navy": "us"}, "c-9-modifiers"),
    ],
)
def test_an_empty_table_is_named(calculator, arguments, table):
    with pytest.raises(rules.RuleError, match=rf"^Fill in row .*\(tables/micronauts-{table}\)"):
        result(f"micronauts-{calculator}", **arguments)


def test_a_gap_in_the_headings_is_not_skipped():
    gap = with_cells("micronauts-c-10", *FILLED["c-10"], ("heading", "band_2", None))
    with pytest.raises(rules.RuleError, match="row heading, column Band 2"):
        result("micronauts-torpedo-spread", house_rules(tables=[*RECORDS, gap]), **SPREAD)


def test_a_range_past_the_headings_is_refused():
    with pytest.raises(rules.RuleError, match="does not reach a range of 25"):
        gunnery(range_kyds=25)


@pytest.mark.parametrize(("torpedo", "full"), [("aerial", 2), ("surface", 4), ("long-lance", 6)])
def test_every_roll_for_a_torpedo_hit(torpedo, full):
    hits = [result("micronauts-torpedo-hit", torpedo=torpedo, roll=roll) for roll in range(1, 21)]
    assert [hit["hull_boxes"] / full for hit in hits] == [3] * 2 + [2] * 4 + [1] * 9 + [0.5] * 5
    assert [hit["armament_boxes"] / full for hit in hits] == [0] * 15 + [0.5] * 4 + [0]
    assert [hit["flooding"] for hit in hits] == [True] * 6 + [False] * 14
    assert [roll for roll, hit in enumerate(hits, 1) if hit["critical_hit"]] == [15]
    assert {hit["armament"] for hit in hits} == {None}


def test_a_poor_torpedo_adds_four():
    hits = [result("micronauts-torpedo-hit", torpedo="poor-surface", roll=roll) for roll in range(1, 21)]
    assert [hit["hull_boxes"] for hit in hits] == [8] * 2 + [4] * 9 + [2] * 5 + [0] * 4


def test_the_armament_is_named_once_the_split_is_entered():
    hits = [result("micronauts-torpedo-hit", OWNED, torpedo="surface", roll=roll) for roll in range(15, 21)]
    assert [hit["armament"] for hit in hits] == [None, "main", "main", "secondary", "secondary", None]


def test_a_spread():
    # 10 to hit, less 2 for closing, straddles on 12 rolls. Then +2 for range gives 3 to 22: six misses,
    # two near misses, eight single hits and four double.
    found = result("micronauts-torpedo-spread", OWNED, **SPREAD, closing=True)
    assert (found["to_hit"], found["straddle_chance"], found["salvo_modifier"]) == (10, 0.6, 2)
    assert (found["hits_chance"], found["near_miss_chance"]) == ([0.64, 0.24, 0.12], 0.06)
    assert found["expected_hits"] == 0.48


def test_a_stationary_target_and_a_natural_twenty():
    close = SPREAD | {"range_kyds": 2, "target_speed_kts": 0, "steady": True, "aspect": "broadside"}
    found = result("micronauts-torpedo-spread", OWNED, **close)
    assert (found["straddle_modifier"], found["straddle_chance"], found["salvo_modifier"]) == (-6, 0.95, 13)


def test_no_modifier_helps_against_a_dash():
    found = result("micronauts-torpedo-spread", OWNED, **SPREAD | {"torpedo": "aerial", "steady": True})
    assert found["hits_chance"] == [1]


def test_a_volley():
    # 11 to hit. Then eight misses, two near misses, eight single hits and two double.
    found = gunnery()
    assert (found["straddle_chance"], found["hits_chance"]) == (0.55, [0.725, 0.22, 0.055])


@pytest.mark.parametrize(
    ("changes", "to_hit", "straddle", "salvo"),
    [
        ({"target_size_class": 1, "guns": 5, "crew": "raw", "weather_modifier": 1}, 11, 9, 0),
        (
            {"earlier_firers": 2, "straddled_before": True, "scout_plane": True, "local_control": True},
            11,
            4,
            0,
        ),
        (
            {"illuminated": "fire-or-searchlight", "target_speed_kts": 35, "surfaced_submarine": True},
            11,
            1,
            0,
        ),
        ({"range_kyds": 5, "crossing_t": True}, 18, 0, 8),
        ({"caliber_in": 5, "guns": 4, "range_kyds": 1, "target_size_class": 0}, 20, 0, 12),
        ({"sighting": "flashless-flashes"}, 2, 0, 0),
        ({"sighting": "radar", "radar": "C"}, 3, 0, 0),
        ({"sighting": "radar", "radar": "A"}, 0, 0, 0),
        ({"sighting": "radar-and-visual", "radar": "B"}, 11, -2, 0),
        ({"sighting": "radar-and-visual", "radar": "B", "range_kyds": 16}, 4, 0, 0),
        ({"sighting": "radar", "radar": "B", "range_kyds": 16}, 0, 0, 0),
    ],
)
def test_gunnery_modifiers(changes, to_hit, straddle, salvo):
    found = gunnery(**changes)
    assert (found["to_hit"], found["straddle_modifier"], found["salvo_modifier"]) == (to_hit, straddle, salvo)


def test_firing_by_radar_needs_one():
    with pytest.raises(rules.RuleError, match="give its type"):
        gunnery(sighting="radar")


@pytest.mark.parametrize(
    ("roll", "penetrates", "location", "boxes"),
    [
        (1, True, "dud", 1),
        (5, True, "hull", 8),
        (12, False, "main-armament", 3),
        (19, True, "critical", None),
    ],
)
def test_a_shell_hit(roll, penetrates, location, boxes):
    found = result("micronauts-shell-hit", OWNED, caliber_in=14, roll=roll, penetrates=penetrates)
    assert found == {"location": location, "boxes": boxes}


def test_bombing():
    assert result("micronauts-bombing", OWNED, **BOMBS)["hits_chance"] == [0.4, 0.4, 0.2]
    with pytest.raises(rules.RuleError, match="no modifier for a dive-bomber at high"):
        result("micronauts-bombing", OWNED, **BOMBS | {"altitude": "high"})


def test_cohesion_by_day():
    # With +6, rolls of 7 to 20 fail by 1 to 14.
    found = result("micronauts-cohesion", cohesion=12, out_of_formation=True, ships_in_smoke=2, roll=12)
    assert list(found["chances"].values()) == [0.3, 0.25, 0.25, 0.2]
    assert (found["fail_by"], found["result"]) == (6, "day-squadron-closest")


def test_cohesion_at_night_and_in_fog():
    night = result("micronauts-cohesion", cohesion=12, night=True, navy="dutch", roll=11)
    assert list(night["chances"].values()) == [0.55, 0.1, 0.1, 0.1, 0.15]
    assert (night["fail_by"], night["result"], night["effect"]) == (0, "pass", None)
    fog = result("micronauts-cohesion", cohesion=12, fog=True, navy="us", roll=13)
    assert (fog["modifier"], fog["effect"]) == (0, "One ship does not fire")


def test_the_air_tables():
    formation = result("micronauts-aircraft-turn", aircraft="level-bomber", formation=True)
    assert formation == {"turns": "2", "turn_deg": 90, "template": "CA"}
    assert result("micronauts-aircraft-dive", aircraft="fighter")["levels"] == 2
    assert result("micronauts-aircraft-climb", OWNED, climb_rate="fast") == {"impulses": 0.5}
    medium = [result("micronauts-aa-arcs", size_class=size)["maa"] for size in range(7)]
    assert medium == ["all 360"] * 2 + ["P/S or F/S"] * 5


def test_a_profile_picks_its_rows():
    assert derived("ships", SPRUANCE)["basis"]["micronauts_aa_arcs"] == "estimated"
    assert derived("ships", SPRUANCE | {"micronauts_size_class": 0})["micronauts_aa_arcs"]["laa"] == "all 360"
    assert derived("aircraft", FLOGGER | {"micronauts_type": "scout"})["micronauts_turn"]["turn_deg"] == 360
