"""Exports from another club's database, or from before a restore."""

import re

import pytest

from annexes import importing
from annexes.operations import backup, merging, reverting
from annexes.problems import Kind, Refused
from annexes.writing import apply
from annexes.writing.lineage import digest
from tests.annexes.clubs import records
from tests.annexes.exporting.swapping import (
    KIDD,
    PERRY,
    RATIO,
    every_format,
    figures,
    house_rule,
)
from tests.annexes.maintaining import (
    add,
    assert_compiled,
    bring_in,
    document,
    edit,
    enter_fleet,
    latest,
    thin_out,
)


@every_format
def test_their_edits_come_in_and_ours_stay(clubs, send, name):
    clubs.visit("theirs")
    edit(KIDD, speed_kts=31, sensors=["SPS-48", "SPS-55"])
    add("ships", "Knox", nation="us", crew=288)
    files = send(name)
    clubs.visit("ours")
    edit(KIDD, crew=300, mounts=["F(1)1 Mk45"])
    edit(PERRY, crew=190)
    bring_in(*files)
    assert figures(KIDD, "speed_kts", "crew", "estimated") == (31, 300, [])
    assert [len(parts) for parts in figures(KIDD, "sensors", "mounts")] == [2, 1]
    assert (document(PERRY)["crew"], document("ships/us-knox")["crew"]) == (190, 288)
    assert bring_in(*files).change is None
    assert_compiled()


@every_format
def test_a_figure_that_both_changed_is_a_conflict(clubs, send, name):
    clubs.visit("theirs")
    edit(KIDD, crew=310, speed_kts=31)
    files = send(name)
    clubs.visit("ours")
    before = edit(KIDD, crew=300)
    with pytest.raises(Refused, match="Crew of Kidd: the catalog has 300, and this copy has 310") as refusal:
        bring_in(*files)
    assert (len(refusal.value.errors), latest()) == (1, before)
    edit(KIDD, standard_tons=7000)
    outcome = bring_in(*files, overwrite=True)
    assert figures(KIDD, "crew", "speed_kts", "standard_tons") == (310, 31, 7000)
    assert [notice.text for notice in outcome.notices if notice.kind is Kind.OVERWRITTEN] == [
        "Crew of Kidd was 300, and is now 310."
    ]


@every_format
def test_with_no_common_version_each_figure_that_differs_is_a_conflict(clubs, send, name):
    clubs.visit("theirs")
    add("ships", "Knox", nation="us", crew=288, speed_kts=27, standard_tons=3000)
    files = send(name)
    clubs.visit("ours")
    add("ships", "Knox", nation="us", crew=257, speed_kts=27)
    with pytest.raises(Refused) as refusal:
        bring_in(*files)
    assert sorted(error.path for error in refusal.value.errors) == [("crew",), ("standard_tons",)]


@pytest.mark.parametrize("name", ["all.xlsx", "all.json"])
def test_their_rule_tables_come_in_only_on_request(clubs, send, name):
    clubs.visit("theirs")
    house_rule(4)
    edit("conversions/harpoon-3", bands=[{"divisor": 10}])
    files = send(name)
    clubs.visit("ours")
    outcome = bring_in(*files)
    assert outcome.change is None
    assert len({notice.text for notice in outcome.notices if notice.kind is Kind.RULES_LEFT_OUT}) == 2
    bring_in(*files, with_rules=True)
    assert (document(RATIO)["rows"][0]["roll_6"], document(KIDD)["derived"]["damage_points"]) == (4, 695)


def test_our_house_rule_stays_when_theirs_are_the_shipped_ones(clubs, send):
    clubs.visit("theirs")
    files = send("all")
    clubs.visit("ours")
    house_rule(4)
    for with_rules in (False, True):
        outcome = bring_in(*files, with_rules=with_rules)
        assert (outcome.change, outcome.notices) == (None, [])


@pytest.mark.parametrize("name", ["all", "all.json"])
def test_two_clubs_swap_in_turn_and_end_with_the_same_records(clubs, send, name):
    """Each changes a figure that the other has changed before, and one changes a figure back."""
    turns = [
        ("ours", KIDD, {"crew": 300}),
        ("theirs", KIDD, {"crew": 310, "speed_kts": 30}),
        ("ours", KIDD, {"speed_kts": 33, "remarks": "Refitted"}),
        ("theirs", KIDD, {"crew": 339, "remarks": None}),
        ("ours", PERRY, {"sensors": ["SPS-55"]}),
    ]
    files = []
    for club, ship, values in turns:
        clubs.visit(club)
        if files:
            bring_in(*files)
        edit(ship, **values)
        files = send(name)
    ours = records()
    assert figures(KIDD, "crew", "speed_kts", "remarks") == (339, 33, None)
    clubs.visit("theirs")
    bring_in(*files)
    assert records() == ours


def test_two_clubs_swap_at_the_same_time_and_end_with_the_same_records(clubs, send):
    rounds = [
        {"ours": {"crew": 300}, "theirs": {"speed_kts": 30}},
        {"ours": {"speed_kts": 28}, "theirs": {"crew": 339}},
        {"ours": {"sensors": ["SPS-48", "SPS-55"]}, "theirs": {"sensors": ["SPS-48", "SPS-49"]}},
        {"ours": {}, "theirs": {}},
    ]
    for edits in rounds:
        files, ends = {}, []
        for club, values in edits.items():
            clubs.visit(club)
            edit(KIDD, **values)
            files[club] = send()
        for club, other in [("ours", "theirs"), ("theirs", "ours")]:
            clubs.visit(club)
            bring_in(*files[other])
            ends.append(records())
        assert ends[0] == ends[1]
    assert (*figures(KIDD, "crew", "speed_kts"), len(document(KIDD)["sensors"])) == (339, 28, 3)


def test_an_edit_goes_round_three_clubs_and_takes_nothing_back(clubs, send):
    edit(KIDD, crew=300)
    files = send()
    edit(KIDD, crew=301)
    for club, values in [("second", {"speed_kts": 30}), ("third", {"remarks": "Sold"})]:
        clubs.visit(club)
        bring_in(*files)
        edit(KIDD, **values)
        files = send()
    clubs.visit("ours")
    bring_in(*files)
    assert figures(KIDD, "crew", "speed_kts", "remarks") == (301, 30, "Sold")


def test_their_older_export_takes_nothing_back(clubs, send):
    clubs.visit("theirs")
    edit(KIDD, crew=310)
    older = send()
    edit(KIDD, crew=320)
    newer = send()
    clubs.visit("ours")
    bring_in(*newer)
    assert bring_in(*older).change is None


def test_a_record_that_we_deleted_stays_deleted(clubs, send):
    clubs.visit("theirs")
    untouched = send()
    edit(PERRY, crew=1)
    edited = send()
    clubs.visit("ours")
    apply(delete=[PERRY])
    outcome = bring_in(*untouched)
    assert outcome.change is None
    assert [notice.text for notice in outcome.notices] == [
        "Perry was deleted from this catalog, so it is not imported."
    ]
    with pytest.raises(Refused, match="us-perry was deleted"):
        bring_in(*edited)


def test_a_record_that_we_merged_stays_merged(clubs, send):
    clubs.visit("theirs")
    files = send()
    clubs.visit("ours")
    merging.merge_records("guns/mk15", "guns/mk45")
    outcome = bring_in(*files)
    assert (outcome.change, [notice.text for notice in outcome.notices]) == (
        None,
        ["Mk15 was merged into mk45 in this catalog, so it is not imported."],
    )


def test_an_import_counts_again_when_its_revert_is_reverted(clubs, send):
    clubs.visit("theirs")
    edit(KIDD, crew=310)
    first = send()
    edit(KIDD, crew=320)
    second = send()
    clubs.visit("ours")
    reverting.revert(reverting.revert(bring_in(*first).change).change)
    bring_in(*second)
    assert document(KIDD)["crew"] == 320


def test_a_reverted_import_can_be_made_again(clubs, send):
    clubs.visit("theirs")
    edit(KIDD, crew=310)
    knox = add("ships", "Knox", nation="us", crew=288)
    files = send()
    clubs.visit("ours")
    reverting.revert(bring_in(*files).change)
    bring_in(*files)
    assert (document(KIDD)["crew"], document(knox)["crew"]) == (310, 288)


def test_replacing_from_an_old_export_undoes_nothing(clubs, send):
    force = add("forces", "Ambush", units=["Red: Kidd"], published=True)
    files = send()
    edit(KIDD, crew=300)
    edit(force, published=False)
    assert bring_in(*files, replace=True).change is None


def test_a_row_with_a_faulty_list_is_refused_though_both_sides_edited_it(clubs, send):
    add("directors", "SPG-60")
    mounts = ["F(1)1 Mk45 //1 SPG-60", "A(1)1 Mk45 //=D1"]
    edit(KIDD, mounts=mounts)
    [ships] = [file for file in send("all") if "ships" in file.name]
    edit(KIDD, mounts=[*mounts, "A(1)1 Mk15"])
    with pytest.raises(Refused, match="D1"):
        bring_in(importing.Upload(ships.name, ships.content.replace(b"//1 SPG-60", b"")))


@every_format
def test_an_export_from_before_a_restore_undoes_nothing(transactional_db, first_start, send, tmp_path, name):
    first_start("empty")
    thin_out()
    enter_fleet()
    files = send(name)
    edit("ships/no-oslo", crew=120)
    edit("forces/fjord", published=False)
    backup.backup(tmp_path / "club.zip")
    edit("ships/no-storm", crew=19)
    later = send(name)
    backup.restore(tmp_path / "club.zip", replace=True)
    assert bring_in(*files).change is None
    # What was done after the backup comes back, beside what has been done since the restore.
    edit("ships/no-storm", speed_kts=36)
    bring_in(*later)
    assert figures("ships/no-storm", "crew", "speed_kts") == (19, 36)
    assert (document("ships/no-oslo")["crew"], document("forces/fjord")["published"]) == (120, False)


def test_a_digest_never_changes():
    """Exports store it. It is the start of the SHA-256 of {"crew":339,"key":"us-kidd","name":"Kidd"}."""
    record = {"name": "Kidd", "key": "us-kidd", "crew": 339, "remarks": None, "aliases": []}
    assert digest(record) == "f30d5992be"


def test_a_club_that_started_empty_passes_on_which_starter_record_it_has(clubs, send, start_afresh):
    clubs.visit("second")
    edit(PERRY, crew=200)
    seconds = send()
    clubs.visit("ours")
    edit(KIDD, crew=201)
    ours = send()
    bring_in(*seconds)
    clubs.visit("second")
    bring_in(*ours)
    seconds = send()
    clubs.visit("third")
    start_afresh()
    bring_in(*ours)
    edit(KIDD, crew=202)
    bring_in(*seconds)
    thirds = send()
    clubs.visit("ours")
    bring_in(*thirds)
    assert document(KIDD)["crew"] == 202


@pytest.mark.parametrize("name", ["all.xlsx", "all.json"])
def test_clubs_go_on_swapping_after_one_has_merged_two_guns(clubs, send, name):
    clubs.visit("theirs")
    knox = add("ships", "Knox", nation="us", mounts=["A(1)1 Mk15"])
    files = send(name)
    clubs.visit("ours")
    merging.merge_records("guns/mk15", "guns/mk45")
    bring_in(*files)
    assert document(knox)["mounts"][0]["line"] == "A(1)1 Mk45 C"
    files, ours = send(name), records()
    clubs.visit("theirs")
    merging.merge_records("guns/mk15", "guns/mk45")
    bring_in(*files)
    assert records() == ours


def test_an_exported_listing_leaves_the_mark_of_a_figure_that_it_lacks(clubs, send):
    edit(KIDD, in_service_year=1981, estimated=["crew", "in_service_year"])
    [listing] = send("all.txt")
    text = re.sub(rb"In service: 1981 *", b"", listing.content)
    bring_in(importing.Upload("all.txt", re.sub(rb"Estimated: .*", b"Estimated: crew", text)))
    assert figures(KIDD, "in_service_year", "estimated") == (1981, ["in_service_year", "crew"])
