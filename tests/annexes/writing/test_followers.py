"""A correction to a ship or aircraft reaches the variants that follow it."""

import pytest

from annexes import importing
from annexes.drafts import Draft
from annexes.operations import merging, releasing, reverting
from annexes.problems import Kind, Refused
from annexes.reading import Reader
from annexes.writing import apply
from tests.annexes.clubs import Clubs, exported, records
from tests.annexes.maintaining import add, assert_compiled, bring_in, document, edit

PARENT, REFIT = "ships/us-spruance", "ships/us-spruance-vls"
VLS = """Spruance VLS
Based on: Spruance
Fit year: 1986
Speed: 31 kts
Weapons:
- Mk16
- Mk143 ABL
+ F(61)1 Mk41 w/61 Tomahawk
"""


def listing(text, **policy):
    return bring_in(importing.Upload("a.txt", text.encode()), **policy)


def mount_ids(reference):
    """Return each mount's id by its line, without the annex letter."""
    return {mount["line"][:-2]: mount["id"] for mount in document(reference)["mounts"]}


def lines(reference):
    return list(mount_ids(reference))


def replace_line(reference, old, new):
    """Change or, with None, remove the weapon line that contains `old`, and return the change's number."""
    edited = [line.replace(old, new) if new else None if old in line else line for line in lines(reference)]
    return edit(reference, mounts=[*filter(None, edited)])


def notices(outcome, kind):
    return [notice.text for notice in outcome.notices if notice.kind is kind]


@pytest.fixture
def refit(fleet):
    listing(VLS)


def test_a_correction_reaches_followers_at_any_remove_in_one_change(refit):
    listing("Spruance RAM\nBased on: Spruance VLS\nFit year: 1996")
    outcome = apply([Draft("ships", {"key": "us-spruance", "crew": 334})])
    family = [PARENT, REFIT, "ships/us-spruance-ram"]
    assert [(document(ship)["crew"], document(ship)["estimated"].count("crew")) for ship in family] == [
        (334, 0)
    ] * 3
    updated = {
        edit.reference for edit in Reader().history.change_edits(outcome.change) if edit.action == "updated"
    }
    assert updated == set(family)
    assert notices(outcome, Kind.FOLLOWED) == [
        "The change also reaches its followers: ships/us-spruance-vls, ships/us-spruance-ram."
    ]
    assert_compiled()


def test_a_follower_keeps_its_own_figure_and_says_so(refit):
    outcome = apply([Draft("ships", {"key": "us-spruance", "speed_kts": 32, "crew": 300})])
    assert (document(REFIT)["speed_kts"], document(REFIT)["crew"]) == (31, 300)
    assert notices(outcome, Kind.NOT_FOLLOWED) == ["ships/us-spruance-vls keeps its own Speed."]


def test_names_hulls_years_and_printed_figures_do_not_pass_on(refit):
    before = document(REFIT)
    hulls = [{"name": "Fife"}]
    edit(PARENT, name="Spru", aliases=["Can"], hulls=hulls, fit_year=1984, printed_damage_points=150)
    assert document(REFIT) == before


def test_a_variant_that_was_not_based_on_it_does_not_follow(fleet):
    kidd = add("ships", "Kidd", nation="us", variant_of="Spruance", crew=296)
    listing("Hayler\nBased on: Spruance\nFollows: no")
    edit(PARENT, crew=334)
    assert [document(ship)["crew"] for ship in (kidd, "ships/us-hayler")] == [296, 296]


def test_lines_follow_one_by_one(refit):
    replace_line(REFIT, "w/4 Harpoon", "w/2 Harpoon")
    for old, new in [
        ("w/3 Mk46", "w/7 Mk46"),
        ("w/4 Harpoon", "w/3 Harpoon"),
        ("w/24", "w/16"),
        ("Phalanx", None),
    ]:
        replace_line(PARENT, old, new)
    assert lines(REFIT) == [
        "F/A(1)2 Mk45 127mm/54 //1 SPG-60",
        "A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91",
        "P/S(4)2 Mk141 w/2 Harpoon",
        "P/S(3)2 Mk32 324mm TT w/7 Mk46",
        "Aft Pad(1)2 SH-2F",
        "F(61)1 Mk41 w/61 Tomahawk",
    ]
    assert_compiled()


def test_a_new_line_of_the_parent_leaves_the_followers_mounts_their_ids(refit):
    ids = mount_ids(REFIT)
    edit(PARENT, mounts=[*lines(PARENT), "A(R)1 Mk15 Phalanx"])
    now = mount_ids(REFIT)
    assert now.pop("A(R)1 Mk15 Phalanx") not in ids.values()
    assert now == ids
    replace_line(PARENT, "A(R)1 Mk15", "F(R)1 Mk15")
    assert set(lines(REFIT)) == {*ids, "F(R)1 Mk15 Phalanx"}


def test_a_figure_stays_its_own_though_the_parent_has_the_same_for_a_while(refit):
    edit(PARENT, speed_kts=31)
    edit(PARENT, speed_kts=34)
    assert document(REFIT)["speed_kts"] == 31


def test_a_line_stays_its_own_though_the_parent_is_the_same_for_a_while(refit):
    own, original = lines(REFIT), lines(PARENT)
    edit(PARENT, mounts=own)
    edit(PARENT, mounts=original)
    assert lines(REFIT) == own


def test_a_stated_figure_is_its_own_even_if_it_repeats_the_parents(fleet):
    listing("Kidd    DD\nNation: United States\nBased on: Spruance\nCrew: 296")
    edit(PARENT, crew=334, type="DDG")
    assert (document("ships/us-kidd")["crew"], document("ships/us-kidd")["type"]) == (296, "DDG")
    edit("ships/us-kidd", crew=334)
    edit(PARENT, crew=340)
    assert document("ships/us-kidd")["crew"] == 340


def test_an_edit_of_both_at_once_leaves_it_following(refit):
    apply([Draft("ships", {"key": key, "crew": 334}) for key in ("us-spruance-vls", "us-spruance")])
    edit(PARENT, crew=340)
    assert document(REFIT)["crew"] == 340


@pytest.mark.parametrize("order", [1, -1])
def test_a_follower_that_is_entered_with_a_correction_takes_it_once(fleet, order):
    correction = "Spruance\nNation: United States\nCrew: 334\n"
    listing("\n\n".join([correction, VLS][::order]))
    assert (document(REFIT)["crew"], document(REFIT)["speed_kts"], len(lines(REFIT))) == (334, 31, 7)
    assert listing(VLS).change is None


def test_a_correction_that_would_break_a_follower_is_refused(refit):
    edit(REFIT, full_load_tons=6000)
    with pytest.raises(Refused, match="would break its follower ships/us-spruance-vls: Standard"):
        edit(PARENT, standard_tons=7000)


def test_records_cannot_follow_each_other_or_nothing(refit):
    with pytest.raises(Refused, match="cannot follow ships/us-spruance-vls"):
        edit(PARENT, variant_of="us-spruance-vls", follows=True)
    with pytest.raises(Refused, match="it must name one"):
        edit(PARENT, follows=True)
    edit(REFIT, variant_of=None)
    assert document(REFIT)["follows"] is None


def test_a_parent_can_be_merged_into_its_follower(refit):
    merging.merge_records(PARENT, REFIT)
    assert (document(REFIT)["variant_of"], document(REFIT)["follows"]) == (None, None)


def test_an_aircrafts_loads_follow_and_so_do_the_forces_that_fly_them(fleet):
    lynx = add("aircraft", "Lynx", nation="us", loadouts=["ASW: 2 Mk46"])
    listing("Lynx II\nAnnex: aircraft\nBased on: Lynx")
    force = add("forces", "Trial", units=["Blue: Lynx II w/ASW"])
    edit(lynx, loadouts=["Patrol: 2 Mk46"])
    assert document(force)["units"][0]["loadout"] == "Patrol"


def test_a_refit_may_be_given_the_name_of_its_class(fleet):
    for _ in range(2):
        outcome = listing("Spruance\nBased on: Spruance\nFit year: 1986\nCrew: 340")
        assert outcome.references == ["ships/us-spruance-1986"]
    assert (document(outcome.references[0])["name"], document(PARENT)["crew"]) == ("Spruance (1986)", 296)


def test_inherited_estimates_stay_marked_beside_the_followers_own(fleet):
    listing("Kidd\nBased on: Spruance\nSpeed: 31 kts\nEstimated: speed")
    assert {"speed_kts", "crew", "standard_tons"} <= set(document("ships/us-kidd")["estimated"])


def test_dry_runs_errata_and_reverts_show_the_followers(refit):
    releasing.create_release("first")
    start = records()
    dry = listing("Spruance\nNation: United States\nCrew: 334\nSpeed: 31 kts", dry_run=True)
    assert REFIT in [effect.reference for effect in dry.effects]
    change = edit(PARENT, crew=334, speed_kts=31)
    errata = Reader().errata("first")
    assert REFIT in errata.sheets
    assert REFIT in [effect.reference for effect in reverting.revert(change).effects]
    assert records() == start


def test_a_revert_reaches_a_follower_that_came_after_the_change(fleet):
    change = edit(PARENT, crew=3340)
    listing(VLS)
    reverting.revert(change)
    assert document(REFIT)["crew"] == 296


def test_a_correction_in_a_spreadsheet_reaches_the_follower_beside_it(refit, tmp_path):
    [sheet] = [file for file in exported(tmp_path, "out/") if "ships" in file.name]
    bring_in(importing.Upload(sheet.name, sheet.content.replace(b"296", b"334", 1)))
    assert (document(PARENT)["crew"], document(REFIT)["crew"]) == (334, 334)


@pytest.mark.parametrize("name", ["out.xlsx", "out.json", "out.txt"])
def test_clubs_that_swap_agree_on_what_follows(fleet, tmp_path, name):
    clubs, shared = Clubs(), exported(tmp_path, f"shared-{name}")
    edit(PARENT, crew=334)
    clubs.visit("theirs")
    bring_in(*shared)
    listing(VLS + "Propulsion: COGAG")
    edit(PARENT, propulsion="Gas turbines", number_in_class=30)
    theirs = exported(tmp_path, name)
    clubs.visit("ours")
    bring_in(*theirs)
    figures = [document(REFIT)[field] for field in ("follows", "crew", "propulsion", "number_in_class")]
    assert figures == [True, 334, "COGAG", 30]
    ours, agreed = exported(tmp_path, f"back-{name}"), records()
    clubs.visit("theirs")
    bring_in(*ours)
    assert records() == agreed


def test_removing_a_mount_removes_its_armor_and_says_so(fleet):
    outcome = listing(VLS)
    assert document(REFIT)["critical_armor"] == [{"area": "Sensors", "rating": "light"}]
    assert document(REFIT)["remarks"] == "Critical Hit Armor: Sensors L."
    assert notices(outcome, Kind.ARMOR_REMOVED) == [
        "The critical hit armor of Mk143 ABL is removed, since she no longer has that."
    ]


def test_armor_stays_while_a_mount_of_that_name_does(fleet):
    areas = ["Mk 45", "Phalanx", "Engineering"]
    edit(PARENT, remarks="Fast.", critical_armor=[{"area": area, "rating": "L"} for area in areas])
    edit(PARENT, mounts=[*lines(PARENT), "A(R)1 Mk15 Phalanx"])
    replace_line(PARENT, "P/S(R)2", None)
    change = replace_line(PARENT, "Mk45", None)
    assert [armor["area"] for armor in document(PARENT)["critical_armor"]] == ["Phalanx", "Engineering"]
    reverting.revert(change)
    assert [armor["area"] for armor in document(PARENT)["critical_armor"]] == areas


def test_a_follower_loses_its_own_armor_of_a_mount_that_the_parent_loses(refit):
    edit(REFIT, remarks="Critical Hit Armor: Mk141 M. She is fast.")
    replace_line(PARENT, "Mk141", None)
    assert (document(REFIT)["critical_armor"], document(REFIT)["remarks"]) == ([], "She is fast.")


def test_a_fit_that_hides_its_undated_parent_says_so(fleet):
    outcome = listing("Spruance as built\nBased on: Spruance\nFit year: 1975")
    assert len(notices(outcome, Kind.UNDATED_PARENT)) == 1
    assert not notices(listing(VLS), Kind.UNDATED_PARENT)


def test_a_followers_remark_on_armor_stays_true(refit):
    edit(PARENT, remarks="Critical Hit Armor: Sensors and Mk143 ABL M.")
    assert document(REFIT)["critical_armor"] == [{"area": "Sensors", "rating": "medium"}]
    assert document(REFIT)["remarks"] == "Critical Hit Armor: Sensors M."


def test_a_mount_that_replaces_another_does_not_get_its_id(refit):
    old_id = mount_ids(REFIT)["P/S(R)2 Mk15 Phalanx"]
    edit(REFIT, mounts=[*lines(REFIT), "A(1)1 Mk45 127mm/54"])
    replace_line(PARENT, "P/S(R)2 Mk15 Phalanx", "F(8)1 Mk25 w/8 RIM-7M")
    assert mount_ids(REFIT)["F(8)1 Mk25 w/8 RIM-7M"] != old_id


def test_followers_of_a_merged_record_take_the_figures_of_the_one_that_stays(refit):
    listing("Twin\nBased on: Spruance\nFollows: no\nCrew: 350")
    merging.merge_records(PARENT, "ships/us-twin")
    assert [document(REFIT)[name] for name in ("variant_of", "crew", "speed_kts")] == ["us-twin", 350, 31]


def test_basing_a_stored_record_keeps_its_figures_and_says_so(refit):
    listing(VLS + "Crew: 296")
    edit(PARENT, crew=334)
    assert document(REFIT)["crew"] == 296
    add("ships", "Hayler", nation="us")
    assert "copies none from Spruance" in notices(listing("Hayler\nBased on: Spruance"), Kind.KEPT)[0]


def test_a_line_stays_its_own_when_its_sensor_is_merged(refit):
    add("radars", "Foo"), add("radars", "Bar")
    original = document(PARENT)["sensors"]
    for ship in (REFIT, PARENT):
        edit(ship, sensors=[*original, "Foo"])
    merging.merge_records("radars/foo", "radars/bar")
    edit(PARENT, sensors=original)
    assert document(REFIT)["sensors"][-1]["sensor"] == "radars/bar"


def test_a_followers_own_figure_does_not_block_a_revert(refit):
    change = edit(PARENT, crew=300, number_in_class=30)
    edit(REFIT, crew=400)
    reverting.revert(change)
    assert (document(PARENT)["crew"], document(REFIT)["crew"], document(REFIT)["number_in_class"]) == (
        296,
        400,
        31,
    )


def test_a_force_can_name_what_a_follower_gains_in_the_same_write(refit):
    add("radars", "Foo")
    ship = Draft("ships", {"key": "us-spruance", "sensors": ["Foo"]})
    apply([Draft("forces", {"name": "Trial", "units": ["Blue: Spruance VLS without Foo"]}), ship])
    assert document("forces/trial")["units"][0]["without"] == ["radars/foo"]


def test_removing_a_line_whose_director_is_shared_says_so(fleet):
    edit(PARENT, mounts=[*lines(PARENT), "A(R)1 Mk15 Phalanx //=D1"])
    outcome = listing("Kidd\nBased on: Spruance\nWeapons:\n- Mk45 127mm/54")
    assert "Mk15 Phalanx loses the director" in notices(outcome, Kind.OTHER)[0]
