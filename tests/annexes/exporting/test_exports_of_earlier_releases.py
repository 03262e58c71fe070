"""Exports of 0.1.0 and 0.2.0, which say less of where they came from."""

import re
from pathlib import Path

import pytest

from annexes import importing
from annexes.problems import Refused
from annexes.writing import Policy, apply
from tests.annexes.exporting.swapping import (
    KIDD,
    figures,
    without_digests,
)
from tests.annexes.maintaining import (
    add,
    bring_in,
    edit,
)


def test_an_export_of_0_2_0_does_not_bring_back_an_edit_that_we_took_back(clubs, send):
    edit(KIDD, crew=400)
    files = send()
    clubs.visit("theirs")
    bring_in(*files)
    edit(KIDD, speed_kts=31)
    files = without_digests(send("all"))
    clubs.visit("ours")
    edit(KIDD, crew=339)
    with pytest.raises(Refused, match="Crew of Kidd: the catalog has 339, and this copy has 400") as refusal:
        bring_in(*files)
    assert len(refusal.value.errors) == 1


def test_untouched_nations_of_0_1_0_are_no_conflict(empty):
    """Some had nothing but a name then, and have an alias now."""
    add("ships", "Knox", nation="us")
    reading = importing.read_files([Path(__file__).parents[1] / "earlier_versions/0.1.0/catalog.xlsx"])
    nations = [draft for draft in reading.drafts if draft.collection == "nations"]
    assert apply(nations, policy=Policy(skip_invalid=True)).skipped == []


def test_an_export_of_0_2_0_merges_against_the_starter_record(clubs, send):
    clubs.visit("theirs")
    edit(KIDD, speed_kts=31)
    first = without_digests(send("all"))
    edit(KIDD, speed_kts=30)
    second = without_digests(send("all"))
    clubs.visit("ours")
    edit(KIDD, crew=300)
    for files, speed in [(first, 31), (second, 30)]:
        bring_in(*files)
        assert figures(KIDD, "speed_kts", "crew") == (speed, 300)


def test_a_listing_of_0_2_0_undoes_nothing_and_brings_what_was_typed(clubs, send):
    force = add("forces", "Ambush", units=["Red: Kidd"], published=True)
    [listing] = send("all.txt")
    text = re.sub(rb"Revision: .*\n", b"", listing.content)
    edit(KIDD, crew=300)
    edit(force, published=False)
    assert bring_in(importing.Upload("all.txt", text)).change is None
    bring_in(importing.Upload("all.txt", text.replace(b"33 kts", b"31 kts")))
    assert figures(KIDD, "crew", "speed_kts") == (300, 31)
