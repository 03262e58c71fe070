"""A unit that differs from its class. The expected figures are worked by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules.harpoon.attacks.options import attack_options
from rules.harpoon.detection import Situation, detections
from rules.harpoon.engagement import engagements
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.condition import UnitCondition
from rules.harpoon.units.placement import place
from rules.harpoon.units.stowage import spread
from rules.harpoon.wording import format_refusal
from rules.unit_condition import condition_faults, condition_warnings, damage_warnings
from tests.rules.records import FLOGGER, FOXTROT, OSA, SPRUANCE, SYSTEMS, mounts

HARPOON, STYX, SPARROW = "missiles/harpoon", "missiles/styx", "missiles/rim-7m"
GUN, MK91, SPG_60 = "guns/mk45", "directors/mk91", "directors/spg-60"
RECORDS = SYSTEMS | {
    HARPOON: SYSTEMS[HARPOON] | {"rate_of_fire": 4},
    "missiles/exocet": SYSTEMS[HARPOON] | {"name": "Exocet", "rate_of_fire": 4},
    "ships/osa": OSA,
}
TABLES = rules.default_tables()
BOAT = FOXTROT | {"printed_damage_points": 40}


def armed(*lines):
    return SPRUANCE | {"mounts": mounts(*lines)}


def entry(rounds=None, platform="ships/own", **members):
    weapons = [{"weapon": weapon, "count": count} for weapon, count in (rounds or {}).items()]
    return {"platform": platform, "weapons": weapons, **members}


def build(record, *arguments, **members):
    unit = entry(*arguments, **members)
    return UnitCatalog(RECORDS | {unit["platform"]: record}, TABLES).platform_for(unit, None)


def held(ship, weapon):
    return [line.rounds for line in ship.batteries[weapon].lines]


def faults(record, *arguments, **members):
    return list(condition_faults(entry(*arguments, **members), record, RECORDS.get))


def warnings(record, rounds, **members):
    return list(condition_warnings(entry(rounds, **members), record, RECORDS.get))


def target():
    return place(UnitCatalog(RECORDS, TABLES).platform("ships/osa"), "surface")


def refusal(ship, weapon):
    refusals = attack_options(TABLES, place(ship, "surface"), target()).refusals
    return next(format_refusal(refused) for refused in refusals if refused.weapon.reference == weapon)


def can_fire(ship):
    return {engagement.weapon.name for engagement in engagements(TABLES, ship)}


@pytest.mark.parametrize(
    ("total", "by_mount", "rate"), [(1, (1, 0), 1), (5, (3, 2), 5), (8, (4, 4), 8), (11, (6, 5), 8)]
)
def test_a_total_is_spread_over_the_mounts_and_limits_the_rate(total, by_mount, rate):
    ship = build(SPRUANCE, {HARPOON: total})
    assert held(ship, HARPOON) == [by_mount]
    attacks = attack_options(TABLES, place(ship, "surface"), target()).attacks
    shot = next(attack for attack in attacks if attack.weapon.reference == HARPOON)
    assert (shot.rounds, shot.rounds_per_turn) == (total, rate)
    summary = next(weapon for weapon in ship.document["derived"]["weapons"] if weapon["weapon"] == HARPOON)
    assert (summary["rounds"], summary["rounds_per_turn"]) == (total, rate)


def test_lines_share_a_total_by_what_they_hold():
    assert held(build(FOXTROT, {"torpedoes/set-65": 11}), "torpedoes/set-65") == [(9,), (2,)]


@given(st.integers(0, 500), st.lists(st.integers(1, 60), min_size=1, max_size=8))
def test_spreading_loses_no_round_and_overfills_no_mount(total, shares):
    parts = spread(total, shares)
    assert sum(parts) == total
    assert total > sum(shares) or all(part <= share for part, share in zip(parts, shares, strict=True))


def test_launchers_with_few_rounds_left_still_fire_apart():
    assert build(armed("F/A(2)2 Mk26 w/34 styx"), {STYX: 4}).batteries[STYX].rounds_per_turn == 4


def test_a_class_fires_no_more_than_it_holds():
    ship = build(armed("(6)1 Tubes w/2 set-65"))
    assert ship.batteries["torpedoes/set-65"].rounds_per_turn == 2
    assert ship.document["derived"]["weapons"][0]["rounds_per_turn"] == 2


def test_empty_launchers_stay_but_cannot_attack():
    ship = build(SPRUANCE, {HARPOON: 0})
    assert (ship.batteries[HARPOON].rounds, ship.document["derived"]["total_mounts"]) == (0, 12)
    assert refusal(ship, HARPOON) == "It has no rounds."
    assert "Harpoon" not in can_fire(ship)


def test_another_round_takes_the_launchers_of_the_like_round_that_she_is_without():
    ship = build(SPRUANCE, {STYX: 3}, without=[SPARROW, HARPOON])
    assert [(line.mount["name"], line.rounds) for line in ship.batteries[STYX].lines] == [("Mk141", (2, 1))]
    assert can_fire(ship) == {"Mk45", "Phalanx", "SS-N-2B", "ASROC", "Mk46"}
    assert not faults(SPRUANCE, {STYX: 3}, without=[SPARROW, HARPOON])


def test_another_round_takes_the_room_that_fewer_of_a_like_round_leave():
    rounds = {STYX: 3, HARPOON: 5}
    ship = build(SPRUANCE, rounds)
    assert (held(ship, HARPOON), held(ship, STYX)) == ([(3, 2)], [(1, 2)])
    assert not faults(SPRUANCE, rounds)
    assert not warnings(SPRUANCE, rounds)


TWO_LAUNCHERS = armed("(4)2 Mk141 w/4 harpoon", "(1)4 Box w/1 styx")


@pytest.mark.parametrize(
    ("record", "rounds", "members", "expected"),
    [
        (SPRUANCE, {STYX: 1}, {}, "room for no SS-N-2B beside her Harpoon. Write without Harpoon"),
        (SPRUANCE, {STYX: 3, HARPOON: 6}, {}, "room for 2 SS-N-2B"),
        (TWO_LAUNCHERS, {"missiles/exocet": 1, STYX: 0}, {}, "Write without Harpoon or without SS-N-2B"),
        (
            TWO_LAUNCHERS,
            {"missiles/exocet": 1},
            {"without": [STYX, HARPOON]},
            "could replace Harpoon or SS-N",
        ),
        (
            OSA,
            {"torpedoes/mk46": 2},
            {},
            "no launcher for Mk46. Write without and the round that it replaces",
        ),
        (armed("(1)1 mk45"), {STYX: 2}, {}, "Add a mount for it to a variant"),
        (SPRUANCE, {GUN: 100}, {}, "Mk45 is a gun"),
        (SPRUANCE, {"air-ordnance/mk82": 2}, {"without": [HARPOON]}, "Mk82 is for aircraft"),
        (SPRUANCE, {STYX: 0}, {}, "has no SS-N-2B"),
        (SPRUANCE, {HARPOON: 2}, {"without": [HARPOON]}, "both have rounds of Harpoon and be without it"),
        (SPRUANCE, {}, {"without": [GUN], "out_of_action": [GUN]}, "both be without Mk45"),
        (SPRUANCE, {}, {"without": ["guns/ak-230"]}, "Spruance has no AK-230. The class has Mk45, SPG-60"),
        (armed("(1)1 TT w/2 mk46"), {}, {"out_of_action": [GUN]}, "has no Mk45. Did you mean Mk46?"),
        (SPRUANCE, {}, {"damage_taken": 144}, "144 damage points, so 144 lost would sink her"),
        (FLOGGER, {}, {"platform": "aircraft/own", "damage_taken": 1}, "only a ship has damage points"),
    ],
)
def test_faults(record, rounds, members, expected):
    (fault,) = faults(record, rounds, **members)
    assert expected in fault


def test_a_weapon_that_is_counted_twice_is_a_fault():
    unit = entry() | {"weapons": [{"weapon": HARPOON, "count": count} for count in (1, 2)]}
    (fault,) = condition_faults(unit, SPRUANCE, RECORDS.get)
    assert fault.startswith("Harpoon is given twice.")


def test_too_many_rounds_and_unlike_rounds_are_warnings():
    assert warnings(SPRUANCE, {HARPOON: 9}) == ["Spruance holds 8 Harpoon, and is given 9."]
    assert warnings(OSA, {HARPOON: 5}, without=[STYX]) == ["Osa II has room for 4 Harpoon, and is given 5."]
    assert warnings(OSA, {SPARROW: 4}, without=[STYX]) == [
        "On Osa II, RIM-7M replaces SS-N-2B, which is not of its kind."
    ]


def test_an_absent_mount_takes_its_director_its_armor_and_the_printed_total():
    armor = [{"area": area, "rating": "light"} for area in ("Sensors", "Sea Sparrow", "Mk141")]
    remarks = "Critical Hit Armor: Sensors, Sea Sparrow and Mk141 L. Built at Pascagoula."
    record = SPRUANCE | {"critical_armor": armor, "remarks": remarks, "printed_total_mounts": 14}
    ship = build(record, without=[SPARROW])
    assert (list(ship.directors), ship.document["derived"]["total_mounts"]) == (["D1"], 11)
    assert [part["area"] for part in ship.document["critical_armor"]] == ["Sensors", "Mk141"]
    assert ship.document["remarks"] == "Critical Hit Armor: Sensors and Mk141 L. Built at Pascagoula."
    assert build(record, without=["radars/sps-40"]).document["derived"]["total_mounts"] == 14


def test_a_shared_director_outlasts_its_own_mount_and_keeps_its_number():
    record = armed("(1)1 ak-230 //1 spg-60", "(8)1 Box w/8 rim-7m //1 mk91", "(1)1 mk45 //=D2")
    ship = build(record, without=["guns/ak-230", SPARROW])
    assert {number: director.name for number, director in ship.directors.items()} == {"D2": "Mk91"}
    assert ship.document["derived"]["mount_directors"] == {"m3": ["D2"]}
    assert list(ship.batteries[GUN].lines[0].directors) == ["D2"]


def test_a_round_that_needs_no_director_does_not_inherit_or_miss_one():
    record = armed("(1)1 Mk13 w/36 rim-7m, 4 harpoon //1 mk91")
    ship = build(record, without=[SPARROW])
    assert (len(ship.lines), ship.batteries[HARPOON].lines[0].directors) == (1, {})
    assert can_fire(build(record, out_of_action=[MK91])) == {"Harpoon"}


@pytest.mark.parametrize("how", ["without", "out_of_action"])
def test_a_weapon_cannot_fire_once_its_last_director_is_lost(how):
    record = armed("(8)1 Box w/8 rim-7m //1 mk91", "(1)1 mk45 //1 spg-60 //=D1")
    assert can_fire(build(record, **{how: [MK91]})) == {"Mk45"}
    assert refusal(build(record, **{how: [MK91, SPG_60]}), GUN) == "It has no working director."


def test_what_is_out_of_action_stays_aboard_but_neither_attacks_nor_detects():
    ship = build(SPRUANCE, out_of_action=[GUN, "radars/sps-55", "sonars/sqs-53"])
    assert refusal(ship, GUN) == "It is out of action."
    assert (len(ship.document["sensors"]), ship.document["derived"]["total_mounts"]) == (4, 12)
    found = detections(TABLES, place(ship, "surface"), target(), Situation())
    sensors = {detection.sensor.name for detection in found if not isinstance(detection.sensor, str)}
    assert "SPQ-9A" in sensors
    assert sensors.isdisjoint({"SPS-55", "SQS-53"})


def test_a_ship_stripped_of_everything_has_none_rather_than_unknown():
    ship = build(OSA, without=["guns/ak-230", STYX, "radars/square-tie"])
    derived = ship.document["derived"]
    assert (derived["total_mounts"], derived["aircraft_carried"], ship.unlisted) == (0, 0, ())


@pytest.mark.parametrize(("damage", "speed"), [(35, 33), (36, 25), (72, 16), (130, 0)])
def test_damage_lowers_the_top_speed(damage, speed):
    ship = build(SPRUANCE, damage_taken=damage)
    assert (ship.damage_taken, ship.points_left) == (damage, 144 - damage)
    assert place(ship, "surface").speed_kts.value == speed


def test_a_damaged_submarine_is_slower_and_at_three_quarters_cannot_dive():
    assert build(BOAT, damage_taken=10).top_speeds["shallow"].value == 11
    surfaced = place(build(BOAT, damage_taken=30), "shallow")
    assert (surfaced.position, surfaced.speed_kts.value) == ("surface", 4)


def test_damage_to_a_ship_of_unknown_points_leaves_her_speed_unknown():
    ship = build(OSA | {"standard_tons": None}, damage_taken=5)
    assert (ship.points_left, ship.top_speeds["surface"].value) == (None, None)


@pytest.mark.parametrize(
    ("record", "members", "expected"),
    [
        (SPRUANCE, {"damage_taken": 36, "speed_kts": 25}, None),
        (SPRUANCE, {"damage_taken": 36, "speed_kts": 26}, "with 36 points lost she can make only 25"),
        (SPRUANCE, {"damage_taken": 36, "speed_kts": 26, "name": "Fife"}, "Fife starts at 26 kts"),
        (BOAT, {"damage_taken": 10, "speed_kts": 12}, "only 11"),
        (BOAT, {"damage_taken": 10, "speed_kts": 12, "depth": "surface"}, None),
        (BOAT, {"damage_taken": 30, "depth": "deep"}, "starts on the surface"),
        (OSA, {"damage_taken": 500}, "would sink her"),
        (OSA | {"standard_tons": None}, {"damage_taken": 5}, "her damage points are unknown"),
    ],
)
def test_damage_warnings(record, members, expected):
    found = list(damage_warnings(entry(**members), record, TABLES))
    assert [expected in warning for warning in found] == ([True] if expected else [])


def test_a_condition_in_words():
    unit = entry({HARPOON: 1, STYX: 0}, without=[SPARROW], out_of_action=[GUN], damage_taken=20)
    assert UnitCondition.of(unit).describe(RECORDS.get) == [
        *("1 Harpoon", "no SS-N-2B", "without RIM-7M", "Mk45 out of action", "20 points lost")
    ]
    assert UnitCondition.of(entry({"air-ordnance/mk82": 2}, "aircraft/own")).describe(RECORDS.get) == []


def test_like_units_share_a_platform_and_leave_their_class_alone():
    catalog = UnitCatalog(RECORDS, TABLES)
    short = [catalog.platform_for(entry({STYX: 1}, "ships/osa"), 1988) for _ in range(2)]
    assert short[0] is short[1]
    listed = catalog.platform_for({"platform": "ships/osa"}, 1988)
    assert listed is catalog.platform("ships/osa")
    assert listed.batteries[STYX].rounds == 4


@pytest.mark.parametrize("how", ["without", "out_of_action"])
def test_an_aircraft_loses_its_radar(how):
    assert build(FLOGGER, platform="aircraft/own", **{how: ["air-radars/high-lark"]}).radars == ()
