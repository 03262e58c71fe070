"""No import of an export publishes a force, its orders or its source."""

import pytest

from annexes import importing
from annexes.drafts import Draft
from annexes.problems import Refused
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from annexes.writing import Policy, apply
from tests.annexes.maintaining import (
    add,
    bring_in,
    document,
    edit,
)


def test_another_club_cannot_publish_our_force(clubs, send):
    force = add("forces", "Ambush", units=["Red: Kidd"])
    files = send()
    clubs.visit("theirs")
    bring_in(*files)
    edit(force, published=True)
    files = send()
    clubs.visit("ours")
    with pytest.raises(Refused, match="Conflict in Published"):
        bring_in(*files)


def test_their_secret_orders_do_not_join_a_force_that_we_published(clubs, send):
    force = add("forces", "Ambush", units=["Red: Kidd"])
    files = send()
    clubs.visit("theirs")
    bring_in(*files)
    untouched = send()
    edit(force, sides=[{"name": "Red", "orders": "Wait by the island"}])
    files = send()
    clubs.visit("ours")
    edit(force, published=True)
    assert bring_in(*untouched).change is None
    with pytest.raises(Refused, match=r"Conflict in Published.*secrets public"):
        bring_in(*files)
    bring_in(*files, overwrite=True)
    assert not document(force)["published"]


@pytest.mark.parametrize("name", ["all.xlsx", "all.json"])
def test_their_secret_source_stays_secret_without_its_force(clubs, send, name):
    clubs.visit("theirs")
    force = Draft("forces", {"name": "Ambush", "units": ["Red: Perry"], "sources": ["Quokka papers"]})
    apply([force], policy=Policy(create_sources=True))
    apply(delete=["forces/ambush"])
    files = send(name)
    clubs.visit("ours")
    bring_in(*files)
    assert Reader(OPERATOR).secret_records() == {"sources/quokka-papers"}


def test_the_source_of_a_skipped_force_stays_secret(clubs):
    sources = importing.Upload("sources.csv", b"Name\nQuokka papers\n")
    forces = importing.Upload("forces.csv", b"Name,Units,Sources\nAmbush,Red: Nonesuch,Quokka papers\n")
    bring_in(sources, forces, skip_invalid=True)
    assert Reader(OPERATOR).secret_records() == {"sources/quokka-papers"}


def test_a_renamed_copy_of_a_published_force_does_not_change_it(clubs, send):
    force = add("forces", "Ambush", units=["Red: Kidd"], published=True)
    [listing] = send("all.txt")
    renamed = listing.content.replace(b"Ambush\n", b"Rematch\n")
    with pytest.raises(Refused, match="rename and change Ambush, a published force"):
        bring_in(importing.Upload("mine.txt", renamed + b"Orders: Wait by the island\n"))
    bring_in(importing.Upload("mine.txt", renamed))
    assert document(force)["name"] == "Rematch"
