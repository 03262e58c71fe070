"""The derived values of aircraft, weapons, sensors and forces, and what holds for every collection."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from tests.rules.records import (
    FLOGGER,
    FOXTROT,
    OSA,
    SEASPRITE,
    SPRUANCE,
    SYSTEMS,
    derivation,
    derived,
    result,
)
from tests.rules.shapes import assert_fits

RECORDS = [
    *((reference.partition("/")[0], record) for reference, record in SYSTEMS.items()),
    *(("ships", ship) for ship in (SPRUANCE, OSA, FOXTROT)),
    *(("aircraft", aircraft) for aircraft in (FLOGGER, SEASPRITE)),
    ("forces", {"name": "Rolled", "seed": 4}),
]


def assert_sound(collection, record):
    values = derived(collection, record)
    assert_fits(values, rules.DERIVED_TYPES[collection])
    assert json.loads(json.dumps(values)) == values
    working = rules.explain(collection, record, SYSTEMS, rules.default_tables())
    assert set(working) == set(values) - {"basis"} <= set(values["basis"])
    assert all(working.values())


@pytest.mark.parametrize("collection", rules.DERIVED_TYPES)
def test_a_record_with_only_a_name_has_the_declared_shape(collection):
    assert_sound(collection, {"name": "Blank"})


@pytest.mark.parametrize(("collection", "record"), RECORDS, ids=[record["name"] for _, record in RECORDS])
@settings(max_examples=10)
@given(data=st.data())
def test_any_figures_may_be_unknown_or_zero(collection, record, data):
    unknown = data.draw(st.sets(st.sampled_from(sorted(record)))) - {"name"}
    zero = data.draw(st.sets(st.sampled_from(sorted(record)), max_size=2))
    zero = {name for name in zero if name.endswith(("_kts", "_nm", "_pct", "_m"))}
    assert_sound(collection, record | dict.fromkeys(zero, 0) | dict.fromkeys(unknown))


def test_a_fighter():
    found = derived("aircraft", FLOGGER)
    assert [band["altitude"] for band in found["altitudes"]] == ["low", "medium", "high"]
    assert found["altitudes"][0] == {
        "altitude": "low",
        "level": 1,
        "line_of_sight_row": "low",
        "max_speed_kts": 720,
        "min_speed_kts": 144,
        "accel_kts": 72,
        "decel_kts": 144,
        "nm_per_phase": 3,
        "inches_per_phase": 6,
        "nm_per_intermediate_turn": 120,
    }
    assert found["loaded"] == {"turn_deg": 30, "climb_m": 500, "descent_m": 750}
    assert found["unloaded"] == {"turn_deg": 60, "climb_m": 1000, "descent_m": 1500}
    assert (found["cannon_shots"], found["radar_arc_deg"], found["maintenance"]["gripe_pct"]) == (4, 120, 15)
    assert [(load["loaded"], load["d_ata"]) for load in found["ordnance_loads"]] == [(False, 3), (True, 1.5)]
    assert found["ordnance_loads"][1]["weapons"][0]["damage"] == 30


def test_a_helicopter():
    found = derived("aircraft", SEASPRITE)
    assert [band["altitude"] for band in found["altitudes"]] == ["very-low", "low", "medium"]
    assert found["loaded"] == found["unloaded"] == {"turn_deg": 180, "climb_m": 150, "descent_m": 225}
    assert found["sonobuoy_mix"] == {"LOFAR": 8, "DIFAR": 3, "CASS": 3, "DICASS": 1}
    assert [sensor["range_nm"] for sensor in found["fixed_sensors"]] == [1, 0.5]
    assert found["cannon_shots"] == 0


@pytest.mark.parametrize(
    ("ceiling", "top"),
    [
        (600, "low"),
        (601, "medium"),
        (3500, "medium"),
        (3501, "high"),
        (20_000, "high"),
        (20_001, "very-high"),
    ],
)
def test_the_ceiling_decides_the_highest_band(ceiling, top):
    assert derived("aircraft", FLOGGER | {"ceiling_m": ceiling})["altitudes"][-1]["altitude"] == top


def test_an_unknown_speed_is_a_gap_and_an_unusable_one_a_warning():
    found = derivation("aircraft", FLOGGER | {"ceiling_m": 21_000, "very_low_speed_kts": 600})
    assert (found.values["altitudes"][-1]["max_speed_kts"], found.gaps) == (None, ("very_high_speed_kts",))
    assert [field for field, _ in found.warnings] == ["very_low_speed_kts"]


def test_a_missile_gets_damage_from_its_warhead_unless_it_is_entered():
    harpoon = SYSTEMS["missiles/harpoon"]
    found, entered = derived("missiles", harpoon), derived("missiles", harpoon | {"damage": 40})
    assert (found["damage"], found["basis"]["damage"], found["armor_class"]) == (
        46,
        "reconstructed",
        "class-4",
    )
    assert (entered["damage"], entered["basis"]["damage"]) == (40, "printed")
    bomb = derived("air-ordnance", {"name": "Bomb", "kind": "bomb", "warhead_kg": 227})
    assert bomb["basis"]["damage"] == "estimated"


def test_a_semi_active_sam():
    found = derived("missiles", SYSTEMS["missiles/rim-7m"])
    assert (
        found["reaction_rate_of_fire"],
        found["reaction_move_nm"],
        found["range_against_missiles_nm"],
    ) == (1, 11, 12)
    assert found["guidance_needs"]["needs_director"] is True


def test_a_gun():
    found = derived("guns", SYSTEMS["guns/mk45"])
    assert (found["half_range_nm"], found["long_range_damage"], found["armor_class"]) == (6.25, 8, "class-3")
    assert "damage" not in derivation("guns", SYSTEMS["guns/phalanx"]).gaps


def test_both_settings_of_a_torpedo():
    two = SYSTEMS["torpedoes/set-65"] | {"slow_speed_kts": 24, "slow_range_nm": 15, "guidance": "WG"}
    found = derived("torpedoes", two)
    runs = [
        (setting["movement"]["yards_per_tactical_turn"], setting["turns_to_max_range"])
        for setting in found["settings"]
    ]
    assert runs == [(666.667, 24), (400, 75)]
    assert found["guidance_needs"]["controlled_at_once"] == 2


def test_a_standoff_weapon_takes_its_payloads_figures():
    assert derived("asw-weapons", SYSTEMS["asw-weapons/asroc"])["payload_weapon"]["damage"] == 22


@pytest.mark.parametrize(("changes", "rating"), [({}, 1), ({"dogfight": True}, 2), ({"guidance": "IRH"}, 2)])
def test_dogfight_rating(changes, rating):
    assert (
        derived("air-to-air-missiles", SYSTEMS["air-to-air-missiles/aa-7"] | changes)["dogfight_rating"]
        == rating
    )


def test_an_air_search_radar():
    found = derived("radars", SYSTEMS["radars/sps-40"])
    assert (found["small_nm"], found["very_small_nm"], found["basis"]["small_nm"]) == (
        120,
        57,
        "reconstructed",
    )
    assert {row["target"]: row["small_nm"] for row in found["coverage"]} == {
        "surface": 6,
        "very-low": 6,
        "low": 6,
        "medium": 120,
        "high": 120,
        "very-high": 120,
    }


def test_an_entered_radar_range_stands_and_bounds_the_next():
    found = derived("radars", SYSTEMS["radars/sps-55"] | {"small_nm": 10})
    assert (found["small_nm"], found["very_small_nm"], found["basis"]["small_nm"]) == (10, 10, "printed")


@pytest.mark.parametrize(
    ("changes", "ranges"),
    [
        ({}, {"below": 23, "level": 45, "one-above": 45, "two-above": 23}),
        ({"look_down": True}, {"below": 45, "level": 45, "one-above": 45, "two-above": 45}),
        ({"range_only": True}, {}),
        ({"types": ["surface"]}, {"surface": 45}),
    ],
)
def test_an_aircrafts_radar(changes, ranges):
    found = derived("air-radars", SYSTEMS["air-radars/high-lark"] | changes)
    assert {row["target"]: row["large_nm"] for row in found["coverage"]} == ranges


def test_a_sonar():
    found = derived("sonars", SYSTEMS["sonars/sqs-53"])
    assert (found["active_across_layer_nm"], found["passive_across_layer_nm"]) == (4, 3)
    assert found["zones"][1] == {"range_nm": 60, "active_detect_pct": 40, "passive_detect_pct": 30}


def test_a_force_rolls_only_what_is_not_given():
    rolled = result("environment", seed=9)
    found = derived("forces", {"name": "F", "seed": 9, "start_time": "0910"})
    assert {name: found[name] for name in rolled} == rolled | {"start_time": "0910"}
    assert (found["basis"]["start_time"], found["basis"]["sea_state"]) == ("printed", "reconstructed")


def test_a_force_with_no_seed_rolls_nothing():
    found = derived("forces", {"name": "F", "wind_kts": 16})
    assert (found["sea_state"], found["wind_kts"], found["start_time"], found["visibility_pct"]) == (
        3,
        16,
        None,
        None,
    )


def test_an_unknown_collection_is_refused():
    with pytest.raises(rules.RuleError, match="Did you mean ships"):
        derived("ship", SPRUANCE)
