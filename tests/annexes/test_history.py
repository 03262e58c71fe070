import pytest

from annexes.operations import reverting
from annexes.problems import NotFound, Refused
from annexes.reading import Reader
from annexes.store import documents
from annexes.writing import Policy, apply
from rules.references import Reference
from tests.annexes.maintaining import (
    add,
    assert_compiled,
    assert_documents,
    document,
    edit,
    enter_fleet,
    latest,
    operator,
)

OSLO, PENGUIN = "ships/no-oslo", "missiles/penguin"


@pytest.fixture(autouse=True)
def fleet(empty):
    return enter_fleet()


def in_the_way(number):
    """Assert that reverting the change is refused, and return the numbers of the changes that block it."""
    before = latest()
    with pytest.raises(Refused) as refusal:
        reverting.revert(number)
    assert latest() == before
    words = [error.message.partition("while change ")[2].split() for error in refusal.value.errors]
    return [int(tail[0]) for tail in words if tail]


def test_a_record_has_who_what_and_why_field_by_field():
    number = edit(OSLO, standard_tons=1750, message="Jane's 1988", author="ola")
    newest, first = Reader().history.record_edits(Reference(OSLO))
    assert (newest.change.number, newest.change.author, newest.change.message) == (
        number,
        "ola",
        "Jane's 1988",
    )
    compared = newest.comparison()
    assert [(diff.field, diff.old, diff.new) for diff in compared.fields] == [("standard_tons", 1450, 1750)]
    # Annex Q: tons / 30 + 9.
    assert ("damage_points", 57, 67) in [(diff.field, diff.old, diff.new) for diff in compared.derived]
    assert (first.action, first.change.author) == ("created", "kari")


def test_a_change_lists_what_was_entered_before_what_was_recompiled():
    number = edit("guns/mk33-76mm-50", name="Bofors")
    assert [(entry.action, entry.reference) for entry in Reader().history.change_edits(number)] == [
        ("updated", "guns/mk33-76mm-50"),
        ("recompiled", OSLO),
    ]
    assert Reader().history.action_counts([number])[number] == {"updated": 1, "recompiled": 1}


def test_a_revert_is_a_new_change_that_restores_the_documents_and_can_be_reverted():
    before = documents.bodies()
    number = edit(OSLO, crew=120, mounts=["F(1)1 Mk33 76mm/50"], message="Refit")
    after = documents.bodies()
    outcome = reverting.revert(number, author=operator("ola"))
    assert outcome.change == number + 1
    assert Reader().history.change(outcome.change).message == f"Revert change {number}: Refit"
    assert_documents(before)
    assert reverting.revert(number).change is None
    reverting.revert(outcome.change)
    assert_documents(after)


def test_later_edits_of_other_fields_stay():
    number = edit(OSLO, speed_kts=30)
    edit(OSLO, crew=120)
    edit("guns/mk33-76mm-50", name="Bofors")
    reverting.revert(number)
    assert (document(OSLO)["speed_kts"], document(OSLO)["crew"]) == (25, 120)
    assert_compiled()


def test_only_the_later_edits_of_the_same_field_are_named():
    number = edit(OSLO, speed_kts=30)
    first = edit(OSLO, speed_kts=31)
    edit(OSLO, crew=120)
    second = edit(OSLO, speed_kts=32)
    assert in_the_way(number) == [second, first]
    for change in (second, first, number):
        reverting.revert(change)
    assert document(OSLO)["speed_kts"] == 25


def test_a_record_that_a_later_change_uses_is_not_taken_away():
    radar, number = add("radars", "AWS-9"), latest()
    edit(OSLO, crew=120)
    user = edit(OSLO, sensors=[radar])
    assert in_the_way(number) == [user]


def test_a_record_that_was_edited_since_it_was_created_is_not_taken_away():
    ship, number = add("ships", "Hauk", nation="no"), latest()
    later = edit(ship, crew=20)
    assert in_the_way(number) == [later]


def test_a_reference_does_not_come_back_to_a_record_that_was_deleted_since():
    number = edit(OSLO, sensors=[])
    deletion = apply(delete=["radars/drbv-22"]).change
    assert in_the_way(number) == [deletion]


def test_a_load_that_a_force_has_chosen_since_is_not_taken_away():
    number = edit("aircraft/no-lynx", loadouts=["ASW: 2 Stingray", "Light: 1 Stingray"])
    later = edit("forces/fjord", units=["Blue: Lynx w/Light"])
    assert in_the_way(number) == [later]


def test_a_revert_that_would_make_a_record_impossible_is_refused():
    number = edit(OSLO, standard_tons=1200)
    later = edit(OSLO, full_load_tons=1300)
    assert in_the_way(number) == [later]


def test_a_whole_import_is_reverted_and_brought_back(fleet):
    before = documents.bodies()
    outcome = reverting.revert(fleet)
    assert {effect.action for effect in outcome.effects} == {"deleted"}
    assert document(OSLO) is None
    reverting.revert(outcome.change)
    assert_documents(before)


def test_an_estimate_mark_comes_back_only_with_its_figure():
    number = edit(PENGUIN, speed_kts=520, warhead_kg=120)
    edit(PENGUIN, speed_kts=530)
    reverting.revert(number)
    assert (document(PENGUIN)["speed_kts"], document(PENGUIN)["estimated"]) == (530, ["warhead_kg"])


def test_a_house_rule_is_reverted_with_its_effects():
    before = documents.bodies()
    number = edit("conversions/harpoon-3", bands=[{"divisor": 10}])
    assert document(OSLO)["derived"]["damage_points"] == 145
    assert reverting.revert(number, policy=Policy(dry_run=True)).change is None
    reverting.revert(number)
    assert_documents(before)


@pytest.mark.parametrize("number", [0, -1, 10**30])
def test_an_unknown_change_is_refused(number):
    with pytest.raises(NotFound, match=f"The latest is {latest()}"):
        reverting.revert(number)


def test_a_refused_revert_names_editors_and_users_at_once():
    missile = add("missiles", "Seacat")
    created = latest()
    used = edit("ships/no-storm", mounts=["A(4)1 Box w/4 Seacat"])
    edited = edit(missile, speed_kts=600)
    with pytest.raises(Refused, match=f"(?s)while change {edited} .*while change {used} "):
        reverting.revert(created)
