"""A visitor reads no message that mentions a secret record, and reads all the others."""

import pytest

from annexes.drafts import Draft
from annexes.models import Change
from annexes.operations import releasing, reverting
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from annexes.writing import Policy, apply
from tests.annexes.maintaining import add, edit

pytestmark = pytest.mark.usefixtures("fleet")

COPIED = "Figures from the book for Operation Zebrafish"


def public_message(number):
    return Reader().history.change(number).message


@pytest.mark.parametrize(
    ("name", "message", "is_shown"),
    [
        ("Operation Zebrafish", COPIED, False),
        ("Operation Zebrafish", "Import ships.csv, zebrafish-gaps.xlsx", False),
        ("Operation Zebrafish", "Import OPZEBRAFISH2.XLSX", False),
        ("Operation Fox", "Import OpFox_v2.xlsx", False),
        ("Op Z", "Import op_z.csv", False),
        ("Überfall auf Tromsø", "Import tromso.csv", False),
        ("Операция Анадырь", "Import Анадырь.csv", False),
        ("Storm", "Figures from the book for Storm", False),
        ("Hunt the Storm", "Figures from the book for Hunt the Storm", False),
        ("Hunt the Storm", "Edit Storm", True),
        ("Two ships", "Import ships.csv", True),
        ("Book club night", "Figures from the book", True),
        ("Port Stanley", "Import ships.csv", True),
        ("Escape from the Gulf, 1988", "Figures from the book of 1988", True),
    ],
)
def test_a_message_is_withheld_if_it_mentions_a_secret_force(name, message, is_shown):
    add("forces", name)
    number = edit("ships/no-storm", crew=20, message=message)
    assert public_message(number) == (message if is_shown else "")
    assert Reader(OPERATOR).history.change(number).message == message


def test_a_stored_message_follows_the_force_and_is_never_rewritten():
    number = edit("ships/no-storm", crew=20, message=COPIED)
    assert public_message(number) == COPIED
    force = add("forces", "Operation Zebrafish", key="plan")
    assert public_message(number) == ""
    edit(force, published=True)
    assert public_message(number) == COPIED
    edit(force, published=False)
    assert public_message(number) == ""
    edit(force, name="Marlin")
    assert public_message(number) == ""
    apply(delete=[force])
    assert public_message(number) == ""
    assert Change.objects.get(number=number).message == COPIED


def test_publishing_does_not_reveal_a_name_that_only_a_draft_had():
    force = add("forces", "Operation Zebrafish", key="plan")
    draft = edit("ships/no-storm", crew=20, message=COPIED)
    edit(force, name="Operation Marlin", published=True)
    final = edit("ships/no-storm", crew=21, message="For Operation Marlin")
    assert (public_message(draft), public_message(final)) == ("", "For Operation Marlin")


def test_a_secret_sources_title_is_withheld_until_its_force_is_published():
    apply(
        [Draft("forces", {"name": "Plan", "sources": ["Quokka papers"]})], policy=Policy(create_sources=True)
    )
    number = edit("ships/no-storm", crew=20, message="Import quokka_papers.csv")
    assert public_message(number) == ""
    edit("forces/plan", published=True)
    assert public_message(number) == "Import quokka_papers.csv"


def test_a_revert_does_not_repeat_a_withheld_message():
    drafts = [Draft("forces", {"name": "Plan"}), Draft("ships", {"key": "no-storm", "crew": 20})]
    number = apply(drafts, message="Strike at dawn").change
    apply(delete=["forces/plan"])
    assert public_message(reverting.revert(number).change) == f"Revert change {number}"


def test_a_cached_list_of_releases_goes_stale_when_a_message_is_withheld(client):
    releasing.create_release("1988", message="With Fjord")
    held = client.get("/api/v1/releases/")
    edit("forces/fjord", published=False)
    fresh = client.get("/api/v1/releases/", headers={"If-None-Match": held["ETag"]})
    assert [answer.json()["results"][0]["message"] for answer in (held, fresh)] == ["With Fjord", ""]
