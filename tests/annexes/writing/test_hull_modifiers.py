"""A ship's category brings its damage modifier, however the category was given."""

import json

import pytest
from django.db import transaction

from annexes.drafts import Scope
from annexes.models import State
from annexes.models.history import new_epoch
from annexes.operations import merging, reverting, starter
from annexes.operations.verifying import verify
from annexes.writing import apply, inference

pytestmark = pytest.mark.usefixtures("empty")

KEY = "no-brage"
BRAGE = {"name": "Brage", "nation": "no", "standard_tons": 35_000}
# 35,000 / 60 + 116 is 699.3.
POINTS = {None: 699, "auxiliary": 524, "merchant": 350, "submarine": 350, "supertanker": 175}


@pytest.fixture
def hull(read):
    def hull(key=KEY):
        ship = read(f"ships/{key}")
        return ship["damage_modifiers"], ship["derived"]["damage_points"]

    return hull


@pytest.fixture
def imported(annex, tmp_path):
    def imported(name, text):
        (tmp_path / name).write_text(text)
        run = annex("import", tmp_path / name, "--annex", "ships")
        assert run.code == 0, run.err
        return run.out + run.err

    return imported


@pytest.fixture
def store_as_before(write, monkeypatch):
    """Return a function that writes a ship with nothing inferred, as 0.2.0 did given her category."""

    def store(**values):
        with monkeypatch.context() as patch:
            patch.setattr(inference, "complete_ship", lambda *arguments: None)
            return write("ships", **BRAGE | {"type": "Tanker", "category": "merchant"} | values)

    return store


def having(name):
    return [name] if name else [], POINTS[name]


def said(outcome):
    return " ".join(notice.message for notice in outcome.notices)


def warnings():
    return [finding.message for finding in verify() if finding.level == "warning"]


@pytest.mark.parametrize("scope", list(Scope))
@pytest.mark.parametrize(
    ("kind", "category", "name"),
    [
        ("Tanker", "merchant", "merchant"),
        ("AOR", "auxiliary", "auxiliary"),
        ("SSBN", "submarine", "submarine"),
        ("Supertanker", "merchant", "supertanker"),
        ("Very large crude carrier", "merchant", "supertanker"),
        ("BB", "combatant", None),
    ],
)
def test_a_stated_category_gives_what_an_inferred_one_does(write, hull, scope, kind, category, name):
    write("ships", scope, **BRAGE | {"name": "Idun"}, type=kind)
    outcome = write("ships", scope, **BRAGE, type=kind, category=category, damage_modifiers=[])
    assert hull() == hull("no-idun") == having(name)
    assert (f"{name} damage modifier" in said(outcome)) == bool(name)
    assert warnings() == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Name,Nation,Type,Category,Tons,Damage mod\nBrage,Norway,Tanker,merchant,35000,\n"),
        ("a.txt", "Brage    Tanker\nNation: Norway\nCategory: merchant\nDisplacement: 35000\n"),
        ("a.json", json.dumps(BRAGE | {"key": KEY, "category": "merchant", "damage_modifiers": []})),
        ("a.txt", "{{Infobox ship|name=Brage|operators=Norway|type=Tanker|displacement=35,000 long tons}}"),
    ],
)
def test_every_kind_of_file_brings_it(imported, hull, name, text):
    imported(name, text)
    assert hull() == having("merchant")


@pytest.mark.parametrize(
    ("cell", "names", "points"),
    [
        ("supertanker", ["supertanker"], 175),
        ("aluminum-superstructure", ["aluminum-superstructure", "merchant"], 175),
        ("-25%", [], 524),
        ("0%", [], 699),
        ("none", [], 699),
    ],
)
def test_what_takes_its_place(imported, write, hull, cell, names, points):
    imported("a.csv", f"Name,Nation,Category,Tons,Damage mod\nBrage,Norway,merchant,35000,{cell}\n")
    write("ships", key=KEY, crew=30)
    assert hull() == (names, points)
    assert warnings() == []


@pytest.mark.parametrize(
    ("edit", "category", "name"),
    [
        ({"category": "combatant"}, "combatant", None),
        ({"category": "auxiliary"}, "auxiliary", "auxiliary"),
        ({"type": "Supertanker"}, "merchant", "supertanker"),
        ({"type": "AO"}, "auxiliary", "auxiliary"),
        ({"type": "BB"}, "combatant", None),
        ({"type": "AO", "category": "merchant"}, "merchant", "merchant"),
        ({"type": "Q-ship"}, "merchant", "merchant"),
        ({"damage_modifiers": []}, "merchant", "merchant"),
        ({"damage_modifiers": [], "damage_modifier_pct": 0}, "merchant", None),
    ],
)
def test_it_follows_an_edit(write, read, hull, edit, category, name):
    write("ships", **BRAGE, type="Tanker")
    write("ships", key=KEY, **edit)
    assert (read(f"ships/{KEY}")["category"], hull()) == (category, having(name))


def test_a_category_that_was_set_against_the_type_outlasts_a_new_type(write, hull):
    write("ships", **BRAGE, type="AO", category="merchant")
    write("ships", key=KEY, type="AK")
    assert hull() == having("merchant")


def test_a_swap_keeps_the_other_modifiers_and_the_figure(write, hull):
    write("ships", **BRAGE, type="Tanker", damage_modifiers=["titanium-hull", "merchant"])
    write("ships", key=KEY, damage_modifier_pct=10)
    outcome = write("ships", key=KEY, type="Supertanker")
    assert hull() == (["titanium-hull", "supertanker"], 350)
    assert "loses the merchant" in said(outcome)


def test_an_entered_supertanker_modifier_goes_with_the_merchant_category(write, hull):
    write("ships", **BRAGE, type="Tanker", damage_modifiers=["supertanker"])
    write("ships", key=KEY, category="combatant")
    assert hull() == having(None)


def test_a_modifier_that_is_entered_with_the_new_category_stays_with_a_notice(write, hull):
    write("ships", **BRAGE, type="Tanker")
    outcome = write("ships", key=KEY, category="combatant", damage_modifiers=["merchant"])
    assert hull() == having("merchant")
    assert "keeps the merchant" in said(outcome)


def test_a_variant_takes_the_modifier_of_her_own_category(write, hull):
    write("ships", **BRAGE, type="Tanker")
    write("ships", name="Idun", based_on="Brage", category="auxiliary")
    assert hull("no-idun") == having("auxiliary")


def test_a_modifier_that_annex_q_lacks_is_not_brought(write, hull):
    write("conversions", key="harpoon-3", modifiers=[{"name": "civilian", "pct": -50}])
    outcome = write("ships", **BRAGE, category="merchant", damage_modifiers=["civilian"])
    assert hull() == (["civilian"], 350)
    assert "has no merchant" in said(outcome)
    assert warnings() == []


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ({}, "merchant"),
        ({"category": "auxiliary"}, "auxiliary"),
        ({"category": "submarine"}, "submarine"),
        ({"type": "Supertanker", "damage_modifiers": ["merchant"]}, "supertanker"),
    ],
)
def test_verify_warns_of_a_stored_ship_until_she_is_mended(store_as_before, write, stored, name):
    store_as_before(**stored)
    [warning] = warnings()
    assert f"lacks the {name} damage modifier" in warning
    mending = write("ships", key=KEY, damage_modifiers=[name])
    assert warnings() == []
    reverting.revert(mending.change)
    assert warnings() == [warning]
    write("ships", key=KEY, damage_modifier_pct=0)
    assert warnings() == []


def test_a_stored_ship_outlasts_an_edit_a_merge_and_a_reverted_deletion(store_as_before, write, hull):
    store_as_before()
    write("ships", key=KEY, crew=30)
    write("ships", **BRAGE | {"name": "Idun"}, type="Tanker")
    merging.merge_records("ships/no-idun", f"ships/{KEY}")
    reverting.revert(apply(delete=[f"ships/{KEY}"]).change)
    assert hull() == having(None)


def test_an_upgrade_adds_no_modifier_to_a_ship_that_the_user_edited(store_as_before, hull, tmp_path):
    def ship(modifiers):
        path = tmp_path / "ships.json"
        path.write_text(json.dumps([BRAGE | {"type": "BB", "damage_modifiers": modifiers}]))
        starter.load_starter([*starter.fixture_files(whole=False), path], message="An upgrade")

    ship([])
    store_as_before()
    ship(["aluminum-superstructure"])
    assert hull() == (["aluminum-superstructure"], 524)


@pytest.mark.parametrize("name", ["all.json", "all.xlsx", "ships.csv", "all.txt"])
def test_an_untouched_export_changes_no_stored_ship(store_as_before, annex, hull, tmp_path, name):
    store_as_before()
    annex("export", tmp_path / name)
    assert annex("import", tmp_path / name).code == 0
    assert hull() == having(None)


@pytest.mark.parametrize("name", ["all.json", "all.xlsx", "ships.csv"])
def test_an_export_comes_whole_into_another_database(store_as_before, annex, hull, tmp_path, name):
    with transaction.atomic():
        store_as_before()
        annex("export", tmp_path / name)
        transaction.set_rollback(True)
    State.objects.update(epoch=new_epoch())
    run = annex("import", tmp_path / name)
    assert hull() == having(None)
    assert "lacks the merchant" in run.out + run.err


def test_correcting_a_mistyped_type_brings_its_category_and_modifier(write, hull):
    write("ships", **BRAGE, type="Tnaker")
    write("ships", key=KEY, type="Tanker")
    assert hull() == having("merchant")
