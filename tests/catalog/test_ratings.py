"""The starter catalog's ratings follow the rules of thumb, and those rank like systems believably."""

import pytest

from annexes.store import documents
from rules.harpoon.ratings.rating import RATINGS
from tools.estimate_ratings import estimates_for


@pytest.fixture
def catalog(starter):
    return documents.fetch_all(collections=RATINGS)


def test_every_rating_is_filled_and_is_cited_or_follows_its_rule(catalog):
    departures = [
        (reference, field, document[field], value)
        for reference, document in catalog.items()
        for field, value in estimates_for(reference.collection, document).items()
        if document[field] != value
    ]
    assert departures == []


def test_like_systems_rank_as_an_expert_would_have_them(catalog):
    def figure(reference, field):
        return catalog[reference][field]

    gun = figure("guns/breda-40mm-70", "air_hit_pct")
    assert figure("missiles/sea-wolf", "air_hit_pct") >= 2 * gun
    assert figure("missiles/sea-dart", "air_hit_pct") > gun
    assert figure("missiles/sea-wolf", "air_hit_pct") > figure("missiles/sea-cat", "air_hit_pct")
    bombs = [figure(f"air-ordnance/{key}", "damage") for key in ("mk82", "samp-400kg", "mk83", "fab-500")]
    assert bombs == sorted(set(bombs))
