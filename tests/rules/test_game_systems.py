"""What holds for every registered system, and a profile's way through the rest of the product."""

import json
from pathlib import Path
from typing import get_type_hints

import openpyxl
import pytest

import rules
from annexes.drafts import Draft
from annexes.operations import starter
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.writing import apply
from rules.registry import SYSTEMS
from rules.tables import shipped_records
from tests.rules.records import FLOGGER, SPRUANCE, derived

SISTERS = SYSTEMS[1:]
VECTORS = json.loads((Path(__file__).parents[1] / "vectors.json").read_text(encoding="utf-8"))
LISTING = "Probe   DD\nNation: United States\nDisplacement: 4000 std\nSpeed: {} kts\n"


@pytest.mark.parametrize(
    "case", [case for case in VECTORS if case["calc"].partition("-")[0] in {system.key for system in SISTERS}]
)
def test_vector(case):
    answer = rules.calculate(case["calc"], case["args"])
    assert {name: answer.result[name] for name in case["expect"]} == case["expect"]
    assert answer.result.keys() == get_type_hints(rules.CALCULATORS[case["calc"]].result_type).keys()
    assert json.loads(json.dumps(answer.as_dict())) == answer.as_dict()


def test_every_system_is_credited():
    assert [
        system.key for system in SYSTEMS if not all([system.title, system.short_title, system.credit])
    ] == []


@pytest.mark.parametrize("system", SISTERS, ids=lambda system: system.key)
def test_a_system_keeps_to_its_prefix(system):
    tables = [table for table in shipped_records()["tables"].values() if table["system"] == system.key]
    names = [
        *(table["key"] for table in tables),
        *(calculator.name for calculator in rules.CALCULATORS.values() if calculator.system == system.key),
        *(name for deriver in system.derivers.values() for name in get_type_hints(deriver.shape)),
    ]
    assert names
    assert [name for name in names if not name.replace("_", "-").startswith(f"{system.key}-")] == []
    assert [fault for table in tables for fault in rules.table_faults("tables", table)] == []


@pytest.mark.parametrize("collection", ["ships", "aircraft"])
def test_profiles_are_fields_marked_with_their_system(collection):
    marked = {
        name: (field.system, field.label)
        for name, field in COLLECTIONS[collection].fields.items()
        if field.system
    }
    assert marked == {
        field.name: (system.key, field.label) for system in SYSTEMS for field in system.profile(collection)
    }
    assert marked["mnr_attack_dice"] == ("mnr", "MNR attack dice")


@pytest.mark.parametrize(("collection", "record"), [("ships", SPRUANCE), ("aircraft", FLOGGER)])
def test_the_derived_type_has_every_systems_values(collection, record):
    assert get_type_hints(rules.DERIVED_TYPES[collection]).keys() == derived(collection, record).keys()


@pytest.fixture
def load(empty, annex, tmp_path):
    def run(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return annex("import", tmp_path / name)

    return run


def test_a_listing_keeps_the_profiles_with_their_provenance(load, annex):
    load("probe.txt", LISTING.format(30))
    load("sources.csv", "name\nClub notes\n")
    table = "name,nation,MNR attack dice,CaS size class,estimated,citations\n"
    assert load("ships.csv", table + "Probe,us,2,c,mnr_attack_dice,cas_size_class: Club notes\n").code == 0
    assert load("probe.txt", LISTING.format(31)).code == 0
    ship = annex("show", "Probe", "--json").json
    assert (ship["speed_kts"], ship["mnr_attack_dice"], ship["cas_size_class"]) == (31, 2, "C")
    assert (ship["estimated"], ship["sources"]) == (["mnr_attack_dice"], ["club-notes"])
    assert ship["citations"]["cas_size_class"]["source"] == "club-notes"
    assert ship["derived"]["basis"]["mnr_close_dice"] == "estimated"


def test_an_impossible_profile_is_refused(load):
    refusal = load("ships.csv", "name,nation,MNR attack dice\nProbe,us,9\n")
    assert refusal.code != 0
    assert "must be from 0 to 6" in refusal.err


def test_an_owner_fills_micronauts_tables_through_the_workbook(empty, annex, tmp_path):
    path = tmp_path / "annexes.xlsx"
    annex("export", path)
    book = openpyxl.load_workbook(path)
    typed = {
        ("micronauts-a-7", "heading", "band_1"): 12,
        ("micronauts-a-7", "heading", "band_2"): 99,
        ("micronauts-a-7", "line-1", "up_to"): 6,
        ("micronauts-a-7", "line-1", "band_1"): "nm",
        ("micronauts-a-7", "line-1", "band_2"): 1,
        ("micronauts-a-7-speed", "line-1", "modifier"): 2,
    }
    for table, row, column, cell, *_ in book["Table cells"].iter_rows(min_row=2):
        cell.value = typed.get((table.value, row.value, column.value), cell.value)
    book.save(path)
    imported = annex("import", path)
    assert imported.code == 0, imported.err
    attack = ["bomber=level-bomber", "altitude=low", "bombs=3", "target_size_class=3", "target_speed_kts=0"]
    assert annex("calc", "micronauts-bombing", *attack, "--json").json["result"]["hits_chance"] == [0.5, 0.5]


def test_an_upgrade_refreshes_the_profile_figures_that_are_untouched(empty, tmp_path):
    (tmp_path / starter.PROFILES).mkdir()
    ships, profiles = tmp_path / "ships.csv", tmp_path / starter.PROFILES / "ships.csv"
    ships.write_text("name,nation,aliases\nProbe,us,Own name\n", encoding="utf-8")

    def release(row):
        profiles.write_text(
            f"key,aliases,mnr_attack_dice,mnr_damage_points\nus-probe,{row}\n", encoding="utf-8"
        )
        starter.load_starter([starter.FIXTURES / "nations.csv", ships, profiles], message="Starter catalog")
        ship = documents.fetch(["ships/us-probe"])["ships/us-probe"]
        return ship["aliases"], ship["mnr_attack_dice"], ship["mnr_damage_points"]

    assert release("Prob,1,5") == (["Own name", "Prob"], 1, 5)
    apply([Draft("ships", {"key": "us-probe", "mnr_attack_dice": 4})], message="House figure")
    assert release("Prob,2,6") == (["Own name", "Prob"], 4, 6)
