"""What the sweep cannot tell: how a secret force is refused, and what publishing it shows."""

import pytest

from annexes.drafts import Draft
from annexes.operations import releasing
from annexes.store import documents
from annexes.writing import apply
from tests.web.visiting import write

KEY = "forces/ambush"


@pytest.fixture
def ambush(fleet):
    """Enter a secret force between two releases, and return the numbers of two changes.

    The first touches only the force, and the second a ship too.
    """
    releasing.create_release("before")
    units = ["Blue: Spruance"]
    alone = write("forces", "Plan the ambush", name="Ambush", units=units, sources=["harpoon-3-rules"]).change
    drafts = [
        Draft("forces", {"key": "ambush", "seed": 4}),
        Draft("ships", {"key": "us-spruance", "crew": 9}),
    ]
    mixed = apply(drafts, message="Man the ambush").change
    releasing.create_release("after")
    return alone, mixed


def test_an_editor_sees_it_and_its_messages(ambush, editor):
    for address in [
        *("/", "/forces/", "/search/?q=ambus", "/print/", "/changes/", f"/changes/{ambush[1]}/"),
        *("/ships/us-spruance/", "/ships/us-spruance/history/", "/sources/harpoon-3-rules/"),
    ]:
        assert "ambush" in editor.open(address).source.lower(), address


def test_it_is_refused_just_as_a_force_that_never_was(ambush, visitor):
    for page in ("", "history/", "sheet.pdf"):
        hidden, absent = (visitor.open(f"/forces/{key}/{page}", 404).text for key in ("ambush", "picnic"))
        assert hidden.replace("ambush", "picnic") == absent
    visitor.open(f"/changes/{ambush[0]}/", 404)


def test_a_visitors_pack_of_the_same_name_takes_nothing_from_it(ambush, visitor):
    assert "Spruance" not in visitor.open("/print/pack/").press("Print the pack", name="Ambush").text


def test_publishing_shows_the_force_but_not_its_drafts(ambush, visitor, editor):
    write("forces", "Drop the mines", key="ambush", remarks="Mines at dawn")
    write("forces", key="ambush", remarks="Fair play")
    editor.open(f"/{KEY}/").press("Publish")
    assert "Fair play" in visitor.open(f"/{KEY}/").text
    for address in (f"/{KEY}/", f"/{KEY}/history/", "/changes/", f"/changes/{documents.stamp().change}/"):
        assert "mines" not in visitor.open(address).source.lower()


def test_a_difference_never_shows_what_was_there_before_publication(ambush, visitor):
    write("forces", key="ambush", remarks="Mines at dawn")
    releasing.create_release("secret")
    number = write("forces", key="ambush", remarks="Fair play", published=True).change
    for address in (f"/{KEY}/history/", f"/changes/{number}/", "/errata/?from=secret"):
        assert "Mines" not in visitor.open(address).source
