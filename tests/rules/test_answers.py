"""The three questions: what a unit detects, with what it attacks, and what a hit does."""

import dataclasses
import subprocess
import sys

import pytest

import rules
from rules.harpoon.attacks.options import attack_options, defenses
from rules.harpoon.detection import Situation, detections, first_contact
from rules.harpoon.hits import effect_of_hit
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.placement import place
from rules.harpoon.units.systems import Weapon
from tests.rules.records import FLOGGER, FOXTROT, OSA, SEASPRITE, SPRUANCE, SYSTEMS, derived, mounts
from tools import write_records

TABLES = rules.default_tables()


def unit(record, position="surface", speed_kts=None, systems=None):
    catalog = UnitCatalog(SYSTEMS | (systems or {}), TABLES)
    collection = "aircraft" if "loadouts" in record else "ships"
    return place(catalog.platform_from(f"{collection}/{record['key']}", record), position, speed_kts)


def changed(reference, **figures):
    return {reference: SYSTEMS[reference] | figures}


def test_the_typed_shapes_are_those_of_the_models():
    modules = write_records.modules()
    assert modules
    for name, source in modules.items():
        assert (write_records.FOLDER / name).read_text(encoding="utf-8") == source, "Run tools.write_records."


def test_mypy_catches_a_field_of_another_collection(tmp_path):
    program = (
        "from rules.records.platforms import ShipRecord\nship: ShipRecord\nship['crew'], ship['warhead_kg']"
    )
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        f"--cache-dir={tmp_path}",
        "--follow-imports=silent",
    ]
    report = subprocess.run([*command, "-c", program], capture_output=True, text=True).stdout
    assert ('has no key "warhead_kg"' in report, "Found 1 error" in report) == (True, True)


def test_a_figure_is_the_entered_one_or_else_the_estimate():
    def chance(**figures):
        catalog = UnitCatalog(changed("missiles/harpoon", **figures), TABLES)
        figure = catalog.system("missiles/harpoon", Weapon).reaches["surface"].hit_pct
        return figure.value, figure.basis, figure.wanted

    assert chance()[:2] == (75, "printed")
    assert chance(estimated=["surface_hit_pct"])[:2] == (75, "estimated")
    # The rule of thumb is anchored on Harpoon's 75%, in 1977.
    assert chance(surface_hit_pct=None, in_service_year=1977)[:2] == (75, "estimated")
    assert chance(surface_hit_pct=None, guidance=None) == (None, "missing", "guidance")


def test_a_platform_is_frozen_and_built_once():
    catalog = UnitCatalog(SYSTEMS | {"ships/us-spruance": SPRUANCE}, TABLES)
    ship = catalog.platform("ships/us-spruance")
    assert catalog.platform("ships/us-spruance") is ship
    with pytest.raises(dataclasses.FrozenInstanceError):
        ship.name = "Kidd"


@pytest.mark.parametrize(
    ("own_kts", "target_kts", "active", "passive"),
    [(5, 10, 80, 60), (15, 10, 75, 45), (30, 5, 60, 15), (5, 16, 80, 80)],
)
def test_a_sonars_chance_goes_by_both_speeds(own_kts, target_kts, active, passive):
    found = detections(
        TABLES, unit(SPRUANCE, speed_kts=own_kts), unit(FOXTROT, "shallow", target_kts), Situation()
    )
    assert {row.mode: row.detect_pct for row in found if row.medium == "sonar"} == {
        "active": active,
        "passive": passive,
    }


def test_a_buoy_does_not_fly_with_its_aircraft():
    buoy = {"sonars/difar": SYSTEMS["sonars/sqs-53"] | {"kind": "sonobuoy", "convergence_zones": 0}}
    found = detections(TABLES, unit(SEASPRITE, "low", systems=buoy), unit(FOXTROT, "deep", 10), Situation())
    assert [(row.detect_pct, row.conditions) for row in found] == [(80, ("from-buoy",)), (60, ("from-buoy",))]


def test_a_sonar_with_no_chance_makes_no_first_contact():
    weak = changed("sonars/sqs-53", passive_range_nm=20, passive_detect_pct=40)
    found = detections(TABLES, unit(SPRUANCE, systems=weak), unit(FOXTROT, "shallow", 5), Situation())
    assert (first_contact(found).mode, first_contact(found).range_nm) == ("active", 8)


def test_a_detection_gives_codes_for_its_conditions_and_reasons():
    found = detections(TABLES, unit(SPRUANCE), unit(OSA), Situation())
    # SPS-55 has 27 nm against a Small target, and the horizon is at 22.
    assert found[0].support.reasons == (("size", ("small",)), ("horizon", (27,)))
    assert found[0].support.basis == "reconstructed"
    assert next(row for row in found if row.sensor == "esm").conditions == ("radar-on",)


@pytest.mark.parametrize(
    ("mode", "targets"),
    [("A/S", ["air", "surface"]), ("S", ["surface"]), ("A", ["air"]), (None, ["air", "surface"])],
)
def test_a_gun_attacks_only_what_its_director_has_a_mode_for(mode, targets):
    ship, director = (
        SPRUANCE | {"mounts": mounts("F(1)1 mk45 //1 spg-60")},
        changed("directors/spg-60", mode=mode),
    )
    [gun] = derived("ships", ship, related=director)["weapons"]
    assert [attack["target"] for attack in gun["attacks"]] == targets
    for target in (unit(OSA), unit(FLOGGER, "medium")):
        attacks, refusals = attack_options(TABLES, unit(ship, systems=director), target)
        assert bool(attacks) == (target.kind in targets)
        assert [refusal.code for refusal in refusals] == ([] if attacks else ["director"])


def test_a_hovering_helicopter_is_a_target_for_either_mode():
    ship = unit(SPRUANCE | {"mounts": mounts("F(1)1 mk45 //1 square-tie")})
    assert [
        len(attack_options(TABLES, ship, unit(SEASPRITE, "very-low", kts)).attacks) for kts in (0, 60)
    ] == [1, 0]


def test_a_director_does_not_bar_the_other_load_of_its_line():
    sam = changed("missiles/rim-7m", fire_and_forget=True) | changed("missiles/harpoon", fire_and_forget=True)
    ship = SPRUANCE | {"mounts": mounts("(8)1 VLS w/4 rim-7m, 4 harpoon //1 mk91")}
    weapons = derived("ships", ship, related=sam | changed("directors/mk91", mode="A"))["weapons"]
    assert [(weapon["directors"], len(weapon["attacks"])) for weapon in weapons] == [(["D1"], 1), ([], 1)]


@pytest.mark.parametrize(
    ("reference", "figures", "criticals", "destroys_radar"),
    [
        ("missiles/harpoon", {"role": "SAM/SSM", "damage": 13}, (1, 11), False),
        ("missiles/harpoon", {"guidance": "PRH", "damage": 20}, (2, 12), True),
        ("missiles/harpoon", {"guidance": "ARM", "damage": 4}, (1, 11), True),
        ("air-ordnance/mk82", {"kind": "cluster-bomb", "damage": 35}, (4, 14), False),
    ],
)
def test_an_airburst_does_no_points_and_2d6_critical_hits(reference, figures, criticals, destroys_radar):
    weapon = UnitCatalog(changed(reference, **figures), TABLES).system(reference, Weapon)
    effect = effect_of_hit(TABLES, weapon, unit(OSA))
    assert (effect.airburst, effect.damage, effect.sunk, effect.max_speed_kts) == (True, 0, False, 36)
    assert (effect.critical_hits, effect.destroys_radar) == (criticals, destroys_radar)


def test_critical_hits_from_the_stand_in_table_say_so():
    effect = effect_of_hit(
        TABLES, UnitCatalog(SYSTEMS, TABLES).system("air-ordnance/mk82", Weapon), unit(SPRUANCE)
    )
    # 30 / 114 is a ratio of 0.2, which gives D6 − 3.
    assert (effect.ratio, effect.critical_hits, effect.critical_basis) == (0.2, (0, 3), "stand-in")


def test_an_aircrafts_cannon_is_an_airburst():
    assert effect_of_hit(TABLES, unit(FLOGGER, "low").platform.cannon, unit(OSA)).critical_hits == (1, 11)


def test_a_standoff_weapons_own_figures_win_over_its_payloads():
    ship = unit(SPRUANCE, systems=changed("asw-weapons/asroc", hit_pct=45, damage=11))
    attacks = attack_options(TABLES, ship, unit(FOXTROT, "shallow")).attacks
    assert [(shot.weapon.name, shot.hit_pct, shot.effect.damage) for shot in attacks] == [
        ("Mk46", 60, 22),
        ("ASROC", 45, 11),
    ]


def test_each_weapon_that_cannot_fire_says_why():
    attacks, refusals = attack_options(
        TABLES, unit(SPRUANCE), unit(FLOGGER | {"ceiling_m": 25_000}, "very-high")
    )
    assert attacks == []
    assert {refusal.weapon.name: refusal.code for refusal in refusals} == {
        **dict.fromkeys(("Mk45", "Phalanx"), "ceiling"),
        "RIM-7M": "above-its-bands",
        **dict.fromkeys(("Harpoon", "ASROC", "Mk46"), "kind-of-target"),
    }


def test_a_director_serves_a_weapon_line_by_line():
    ship = SPRUANCE | {
        "mounts": mounts("(1)1 Mk13 w/36 rim-7m, 4 harpoon //1 mk91", "(4)1 Box w/4 harpoon //=D1")
    }
    systems = changed("directors/mk91", mode="A") | changed(
        "missiles/harpoon", fire_and_forget=True, rate_of_fire=4
    )
    [harpoon] = attack_options(TABLES, unit(ship, systems=systems), unit(OSA)).attacks
    # Only the Mk13 can fire it, since the box has nothing but an air director.
    assert (harpoon.rounds, harpoon.rounds_per_turn) == (4, 1)


def test_a_sam_that_attacks_a_ship_is_no_seaskimmer():
    sam = changed("missiles/rim-7m", role="SAM/SSM", speed_kts=1000)
    missile = UnitCatalog(SYSTEMS | sam, TABLES).system("missiles/rim-7m", Weapon)
    [gun] = defenses(TABLES, unit(OSA), missile)
    assert (gun.cruising.code, gun.arriving.hit_pct, gun.single_shot) == ("ceiling", 30, True)


def test_an_estimate_stays_marked_beside_a_figure_that_is_lacking():
    systems = changed("sonars/sqs-53", estimated=["active_range_nm"])
    found = detections(
        TABLES, unit(SPRUANCE | {"speed_kts": None}, systems=systems), unit(FOXTROT, "deep"), Situation()
    )
    assert (found[0].range_nm, found[0].detect_pct) == (4, None)
    assert (found[0].support.basis, found[0].support.is_complete) == ("estimated", False)
