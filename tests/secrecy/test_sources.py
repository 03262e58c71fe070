"""A source that came with a secret force is public only while a public record cites it."""

import pytest

from annexes.drafts import Draft
from annexes.models import Document, Revision
from annexes.operations import merging, releasing, reverting
from annexes.reading import PrintRequest, Reader
from annexes.viewers import OPERATOR
from annexes.writing import Policy, apply, recompile
from tests.annexes.maintaining import add, edit, latest
from tests.pdf import reading

PLAN, STORM = "forces/plan", "ships/no-storm"
TITLE, SOURCE = "Quokka papers", "sources/quokka-papers"


def write_plan(**values):
    draft = Draft("forces", {"name": "Plan", "sources": [TITLE], **values})
    return apply([draft], policy=Policy(create_sources=True)).change


def is_public(source=SOURCE):
    return bool(Reader().bodies([source]))


def has_public_history():
    return Reader().view.revisions().filter(key="quokka-papers").exists()


def feed_actions(since):
    changes, _ = Reader().history.feed(since, 100)
    entries = (entry for change in changes for entry in change["documents"])
    return [entry["action"] for entry in entries if entry["collection"] == "sources"]


@pytest.mark.parametrize(
    ("citer", "withdraw"),
    [
        pytest.param(PLAN, lambda: edit(PLAN, published=False), id="unpublish"),
        pytest.param(PLAN, lambda: reverting.revert(latest()), id="revert publishing"),
        pytest.param(PLAN, lambda: edit(PLAN, sources=[]), id="edit the force"),
        pytest.param(PLAN, lambda: apply(delete=[PLAN]), id="delete the force"),
        pytest.param(PLAN, lambda: merging.merge_records(PLAN, "forces/fjord"), id="merge the force"),
        pytest.param(STORM, lambda: reverting.revert(latest()), id="revert citing"),
        pytest.param(STORM, lambda: edit(STORM, sources=[]), id="edit the ship"),
        pytest.param(STORM, lambda: apply(delete=[STORM]), id="delete the ship"),
        pytest.param(STORM, lambda: merging.merge_records(STORM, "ships/no-oslo"), id="merge the ship"),
    ],
)
def test_it_is_secret_again_once_nothing_public_cites_it(fleet, citer, withdraw):
    write_plan()
    since = edit(SOURCE, year=1944)
    assert not is_public()
    edit(citer, **({"published": True} if citer == PLAN else {"sources": [TITLE]}))
    assert (is_public(), feed_actions(since)) == (True, ["created"])
    withdraw()
    assert (is_public(), has_public_history(), feed_actions(since)) == (False, False, ["deleted"])


def test_it_follows_a_force_that_was_public_from_the_start(fleet):
    write_plan(published=True)
    assert is_public()
    edit(PLAN, published=False)
    assert not is_public()


def test_it_stays_while_another_public_record_cites_it(fleet):
    write_plan(published=True)
    edit(STORM, sources=[TITLE])
    edit(PLAN, published=False)
    assert is_public()


def test_reverting_the_change_that_published_and_created_it_hides_its_history(fleet):
    add("forces", "Plan")
    reverting.revert(write_plan(published=True))
    assert not has_public_history()


def test_one_that_was_deleted_in_public_is_hidden_with_its_force(fleet):
    write_plan(published=True)
    apply([Draft("forces", {"key": "plan", "sources": []})], delete=[SOURCE])
    assert has_public_history()
    edit(PLAN, published=False)
    assert not has_public_history()
    assert "created" not in feed_actions(1)


def test_a_source_of_a_secret_source_follows_it(fleet):
    write_plan()
    draft = Draft("sources", {"key": "quokka-papers", "sources": ["Diary"]})
    apply([draft], policy=Policy(create_sources=True))
    assert not is_public("sources/diary")
    edit(PLAN, published=True)
    assert is_public("sources/diary")


def test_an_ordinary_source_stays_public_when_only_a_secret_force_cites_it(fleet):
    add("sources", TITLE)
    edit(STORM, sources=[TITLE])
    write_plan()
    edit(STORM, sources=[])
    assert is_public()
    reverting.revert(edit(PLAN, published=True))
    assert is_public()


def test_the_source_of_a_force_that_was_never_secret_outlives_it(fleet):
    write_plan(published=True)
    apply(delete=[PLAN])
    assert is_public()


def test_no_starter_source_vanishes_with_the_starters_forces(starter):
    sources = Reader().record_counts()["sources"]
    apply(
        [Draft("forces", {"key": force.key, "published": False}) for force in Reader().fetch_all(["forces"])]
    )
    assert Reader().record_counts()["sources"] == sources


def test_a_release_keeps_it_only_for_a_record_that_it_still_shows(fleet):
    write_plan(published=True)
    releasing.create_release("force")
    edit(STORM, sources=[TITLE])
    releasing.create_release("ship")
    edit(STORM, sources=[])
    edit(PLAN, published=False)
    assert [SOURCE in Reader(release=name).fetch_all() for name in ("force", "ship", None)] == [
        False,
        True,
        False,
    ]


def test_an_upgrade_hides_one_that_an_earlier_version_left_public(fleet):
    """Version 0.1.0 marked no source as secret."""
    since = write_plan()
    for model in (Document, Revision):
        model.objects.filter(collection="sources").update(secret=False)
    assert is_public()
    recompile(message="Upgrade")
    assert (is_public(), has_public_history(), feed_actions(since)) == (False, False, ["deleted"])
    assert recompile(message="Again").change is None


def test_an_editors_errata_for_everyone_do_not_print_its_secret_name(fleet):
    write_plan()
    edit(STORM, speed_kts=30, citations={"speed_kts": {"source": TITLE}})
    releasing.create_release("cited")
    edit(STORM, citations={}, sources=[])
    edit(SOURCE, name="Ambush at dawn")
    reader = Reader(OPERATOR)
    text = reading.text(reader.print_errata(reader.errata("cited"), PrintRequest()))
    assert ("Source of Speed" in text, "Ambush" in text) == (True, False)
