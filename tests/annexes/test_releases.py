import pytest

import rules
from annexes.operations import merging, releasing, reverting
from annexes.problems import AnnexError, NotFound
from annexes.reading import Reader
from annexes.reading.releases import release_change
from annexes.store import documents
from annexes.writing import apply, recompile
from tests.annexes.maintaining import add, document, edit, enter_fleet

OSLO = "ships/no-oslo"


@pytest.fixture(autouse=True)
def fleet(empty):
    enter_fleet()
    releasing.create_release("1988")


def test_a_release_never_changes_even_when_the_rules_do(monkeypatch):
    frozen = documents.bodies()
    reverting.revert(edit(OSLO, speed_kts=30))
    edit("conversions/harpoon-3", bands=[{"divisor": 10}])
    merging.merge_records("missiles/penguin", "missiles/terne")
    apply(delete=["ships/no-storm"])
    add("ships", "Hauk", nation="no")
    monkeypatch.setattr(rules, "derive", lambda *_: rules.Derivation({"basis": {}, "new": 1}))
    recompile(message="New rules")
    assert document(OSLO)["derived"]["new"] == 1
    assert documents.bodies(at=release_change("1988")) == frozen


@pytest.mark.parametrize("name", ["1988", "", "now", "NOW", "a/b", "x" * 61, " 1989", "a\nb"])
def test_a_taken_or_unfit_name_is_refused(name):
    with pytest.raises(AnnexError, match=r"already|cannot name a release"):
        releasing.create_release(name)
    assert [release.name for release in Reader().releases()] == ["1988"]


def test_an_unknown_release_gets_a_suggestion():
    with pytest.raises(NotFound, match="Did you mean 1988"):
        Reader().errata("1989")


def test_errata_give_old_and_new_with_the_derived_effects():
    edit(OSLO, standard_tons=1750)
    add("ships", "Hauk", nation="no")
    apply(delete=["missiles/terne"])
    reverting.revert(edit("ships/no-storm", crew=19))
    releasing.create_release("1989")
    edit(OSLO, standard_tons=1800)
    errata = Reader(release="1989").errata("1988").as_dict()
    records = {record["key"]: record for record in errata["records"]}
    assert (errata["from"], errata["to"]) == ("1988", "1989")
    assert [(key, records[key]["action"]) for key in ("terne", "no-hauk", "no-oslo")] == [
        ("terne", "deleted"),
        ("no-hauk", "created"),
        ("no-oslo", "updated"),
    ]
    assert "no-storm" not in records
    assert records["no-oslo"]["fields"] == [
        {"field": "standard_tons", "label": "Standard displacement", "old": 1450, "new": 1750}
    ]
    derived = {diff["field"]: (diff["old"], diff["new"]) for diff in records["no-oslo"]["derived"]}
    assert derived["damage_points"] == (57, 67)
    assert [sheet["name"] for sheet in errata["reprint"]] == ["Hauk", "Oslo", "Fjord"]
    backwards = {record.reference: record.action for record in Reader(release="1988").errata("1989").records}
    assert backwards["ships/no-hauk"] == "deleted"


@pytest.mark.parametrize(
    ("reference", "values", "sheets"),
    [
        ("missiles/penguin", {"max_range_nm": 16}, ["Oslo"]),
        ("missiles/penguin", {"aliases": ["AGM-119"]}, []),
        ("missiles/terne", {"max_range_nm": 1}, []),
        ("torpedoes/stingray", {"speed_kts": 46}, ["Lynx"]),
        ("nations/no", {"name": "Norge"}, ["Lynx", "Oslo", "Storm"]),
        ("conversions/harpoon-3", {"bands": [{"divisor": 10}]}, ["Oslo", "Storm"]),
    ],
)
def test_just_the_sheets_that_show_a_change_are_reprinted(reference, values, sheets):
    edit(reference, **values)
    assert list(Reader().errata("1988").reprint_names.values()) == (
        [*sheets, "Fjord"] if {"Oslo", "Lynx"} & {*sheets} else sheets
    )


def test_brief_errata_tell_each_change_once():
    edit("missiles/penguin", max_range_nm=16)
    edit("ships/no-storm", standard_tons=200)
    errata = Reader().errata("1988")
    assert [record.name for record in errata.records] == ["Penguin", "Oslo", "Storm"]
    penguin, storm = errata.abridged().records
    assert [(diff.old, diff.new) for diff in penguin.fields] == [(15, 16)]
    assert "damage_points" in {diff.field for diff in storm.derived}
    assert not {"displacement_tons", "computed_damage_points"} & {diff.field for diff in storm.derived}
    assert list(errata.abridged().reprint_names.values()) == ["Oslo", "Storm", "Fjord"]


def test_a_scheme_that_is_not_in_use_reprints_nothing():
    add("conversions", "Club scheme", kind="damage-points", bands=[{"divisor": 10}])
    assert Reader().errata("1988").reprint_names == {}


def test_errata_hold_no_secret_force():
    add("forces", "Ambush", units=["Red: Storm"])
    assert Reader().errata("1988").records == []
    edit("forces/ambush", published=True)
    assert [(record.name, record.action) for record in Reader().errata("1988").records] == [
        ("Ambush", "created")
    ]
