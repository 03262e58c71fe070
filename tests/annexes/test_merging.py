import pytest

from annexes.operations import merging, reverting, startup
from annexes.operations.starter import delete_unused
from annexes.problems import AnnexError, Refused
from annexes.reading import Reader
from annexes.store import documents
from rules.collections import RULE_DATA
from tests.annexes.maintaining import add, assert_compiled, assert_documents, document, edit, enter_fleet

OSLO = "ships/no-oslo"


@pytest.fixture
def fleet(empty):
    enter_fleet()


def test_references_move_and_the_old_name_and_key_lead_on(fleet):
    outcome = merging.merge_records("missiles/penguin", "missiles/terne")
    assert document("missiles/penguin") is None
    assert document(OSLO)["mounts"][1]["line"] == "P/S(3)2 Box w/3 Terne D"
    assert document("missiles/terne")["aliases"] == ["Penguin"]
    assert documents.find_row("missiles", "penguin").merged_into == "terne"
    assert Reader().find("Penguin") == "missiles/terne"
    assert "Max range stays unknown. The duplicate had 15 nm." in map(str, outcome.notices)
    assert_compiled()


@pytest.mark.parametrize(
    ("duplicate", "collection", "values"),
    [
        ("guns/mk33-76mm-50", "guns", {}),
        ("radars/drbv-22", "radars", {}),
        ("torpedoes/stingray", "torpedoes", {}),
        ("nations/no", "nations", {}),
        ("sources/book", "sources", {}),
        ("directors/wm-22", "directors", {}),
        (OSLO, "ships", {"nation": "no"}),
        ("aircraft/no-lynx", "aircraft", {"nation": "no", "loadouts": ["ASW: 1 Stingray"]}),
    ],
)
def test_every_kind_of_reference_moves_and_a_revert_moves_it_back(fleet, duplicate, collection, values):
    add("sources", "Book")
    add("directors", "WM-22")
    add("asw-weapons", "Lobber", payload="Stingray")
    mounts = ["F(1)1 Mk33 76mm/50 //1 WM-22", "Aft Pad(1)1 Lynx"]
    cited = {"crew": {"source": "book", "page": "7"}}
    edit("ships/no-storm", variant_of="Oslo", mounts=mounts, air_group=["Lynx"], crew=19, citations=cited)
    twin = add(collection, "Twin", **values)
    before = documents.bodies()
    outcome = merging.merge_records(duplicate, twin)
    assert twin in documents.fetch_related(documents.fetch_all())
    assert_compiled()
    reverting.revert(outcome.change)
    assert_documents(before)
    assert Reader().find(duplicate) == duplicate


def test_a_key_follows_a_chain_of_merges_but_removes_nothing_at_its_end(fleet):
    first, second = add("radars", "TM-1226", key="first"), add("radars", "TM-1226", key="second")
    merging.merge_records(first, second)
    merging.merge_records(second, "radars/tm-1226")
    assert Reader().find("first") == "radars/tm-1226"
    with pytest.raises(AnnexError, match="first was merged"):
        merging.find_to_remove("radars/first")


def test_one_name_settles_the_annex_of_the_other(fleet):
    add("directors", "DRBV-22")
    assert merging.find_pair("DRBV-22", "TM-1226") == ("radars/drbv-22", "radars/tm-1226")
    assert merging.find_pair("TM-1226", "DRBV-22") == ("radars/tm-1226", "radars/drbv-22")


def test_a_merge_that_would_break_a_force_is_refused(fleet):
    twin, before = add("aircraft", "Twin", nation="no"), documents.bodies()
    with pytest.raises(Refused, match='forces/fjord: its Lynx would lose the ordnance load "ASW"'):
        merging.merge_records("aircraft/no-lynx", twin)
    assert_documents(before)


@pytest.mark.parametrize(
    ("duplicate", "into", "message"),
    [
        (OSLO, OSLO, "into itself"),
        (OSLO, "missiles/terne", "different annexes"),
        ("ships/none", OSLO, "There is no ships/none"),
        ("tables/arcs", "tables/armor-effects", "the rules look it up"),
    ],
)
def test_an_impossible_merge_is_refused(fleet, duplicate, into, message):
    with pytest.raises(AnnexError, match=message):
        merging.merge_records(duplicate, into)


def test_the_starter_catalog_goes_but_for_what_is_changed_or_used(starter):
    edit("ships/ly-osa-ii", crew=31)
    own = add("ships", "Own", nation="no", sensors=["SPS-55"])
    kept = documents.fetch([own, "ships/ly-osa-ii"])
    fixed = documents.fetch_all(collections=[*RULE_DATA, "nations"])
    expected = documents.bodies({*kept, *fixed, *documents.fetch_related(kept | fixed)})
    delete_unused()
    assert_documents(expected)
    assert "radars/sps-55" in expected
    assert "ships/us-spruance" not in expected
    startup.bring_up_to_date(None, new=False)
    assert_documents(expected)


def mount_lines(reference=OSLO):
    return [mount["line"] for mount in document(reference)["mounts"]]


@pytest.mark.parametrize(
    ("collection", "line", "letter"),
    [
        ("guns", "F(1)1 {}", "C"),
        ("guns", "F(1)1 {} w/2 Terne C, D", ""),
        ("missiles", "F(1)1 {}", "D"),
        ("missiles", "F(1)1 Box w/2 {}", "D"),
        ("asw-weapons", "F(1)1 {}", "E"),
        ("torpedoes", "F(1)1 {}", "F"),
        ("aircraft", "Aft Pad(1)1 {}", "B"),
        ("directors", "F(1)1 Terne //1 {}", "D"),
    ],
)
@pytest.mark.parametrize("how", ["merge", "merge by alias", "rename"])
def test_a_weapon_line_takes_the_name_that_stays_and_a_revert_gives_it_back(
    fleet, collection, line, letter, how
):
    nation = {"nation": "no"} if collection == "aircraft" else {}
    old, typed = add(collection, "Old", aliases=["Elder"], **nation), "Elder" if "alias" in how else "Old"
    kept = add(collection, "New", **nation) if how != "rename" else None
    edit(OSLO, mounts=[line.format(typed)])
    before = documents.bodies()
    change = merging.merge_records(old, kept).change if kept else edit(old, name="New", aliases=["Old"])
    assert mount_lines() == [f"{line.format('New')} {letter}".strip()]
    assert_compiled()
    reverting.revert(change)
    assert_documents(before)


@pytest.mark.parametrize(
    ("record", "annex", "rule"),
    [
        ("radars/drbv-22", "air-radars", "Ships cannot carry air radars among their sensors"),
        ("directors/wm-22", "radars", "Ships cannot carry radars as a director"),
        ("guns/mk33-76mm-50", "air-ordnance", "Ships cannot carry air ordnance as a mount"),
        ("missiles/penguin", "guns", "Ships cannot carry guns among their loads"),
    ],
)
def test_a_move_that_its_users_cannot_follow_is_one_error(fleet, record, annex, rule):
    add("directors", "WM-22")
    for ship in (OSLO, "ships/no-storm"):
        edit(ship, sensors=["DRBV-22"], mounts=["F(1)1 Mk33 76mm/50 //1 WM-22", "A(1)1 Box w/1 Penguin"])
    with pytest.raises(Refused) as refused:
        merging.move_record(record, annex)
    assert str(refused.value) == f"{rule}, and {record} is used there by ships/no-oslo, ships/no-storm."


def test_a_weapon_that_is_moved_keeps_its_spelling_and_one_merged_across_annexes_does_not(fleet):
    mortar = add("guns", "Mortar", aliases=["Squid"])
    edit(OSLO, mounts=["A(3)1 Squid"])
    merging.move_record(mortar, "asw-weapons")
    assert mount_lines() == ["A(3)1 Squid E"]
    merging.merge_records("asw-weapons/mortar", "missiles/terne")
    assert mount_lines() == ["A(3)1 Terne D"]


def test_a_merge_of_namesakes_is_reverted_after_the_ship_gained_a_mount(fleet):
    twin = add("guns", "Mk33 76mm/50", key="twin")
    change = merging.merge_records("guns/mk33-76mm-50", twin).change
    edit(OSLO, mounts=["F(6)1 Terne", *mount_lines()])
    reverting.revert(change)
    assert [mount["weapon"] for mount in document(OSLO)["mounts"]] == [
        "missiles/terne",
        "guns/mk33-76mm-50",
        None,
    ]


def test_edits_to_other_units_do_not_block_the_revert_of_a_merge(fleet):
    edit("forces/fjord", units=["Blue: Oslo", "Blue: Lynx aboard Oslo", "Red: Storm"])
    change = merging.merge_records(OSLO, add("ships", "Bergen", nation="no")).change
    edit("forces/fjord", units=["Red: 2 Storm", "Blue: Bergen", "Blue: Lynx aboard Bergen", "Red: Lynx"])
    edit("ships/no-bergen", aliases=["Oslo", "F 301"])
    reverting.revert(change)
    units = [(unit["count"], unit["platform"], unit["aboard"]) for unit in document("forces/fjord")["units"]]
    lynx = "aircraft/no-lynx"
    assert units == [(2, "ships/no-storm", None), (1, OSLO, None), (1, lynx, "Oslo"), (1, lynx, None)]
    assert document("ships/no-bergen")["aliases"] == ["F 301"]


def test_a_refused_revert_names_only_the_change_to_the_same_item(fleet):
    change = edit(OSLO, sensors=["2 DRBV-22"])
    contested = edit(OSLO, sensors=["3 DRBV-22"])
    edit(OSLO, sensors=["3 DRBV-22", "TM-1226"])
    with pytest.raises(Refused) as refusal:
        reverting.revert(change)
    [error] = refusal.value.errors
    assert f"while change {contested} " in error.message
