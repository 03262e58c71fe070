"""Filters that could give a plausible but wrong list."""

from contextlib import contextmanager

import pytest

from annexes.drafts import Draft
from annexes.operations import merging, releasing
from annexes.reading import Reader, lists
from annexes.reading.filters import Query, filter_parameters, special_parameters
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.writing import apply
from api.records import List


@pytest.mark.parametrize("collection", COLLECTIONS.values(), ids=lambda collection: collection.name)
def test_no_filter_shares_its_name_with_another_parameter(collection):
    others = {*special_parameters(collection), *(parameter.name for parameter in List.accepts["GET"])}
    assert others.isdisjoint(filter_parameters(collection))


def test_a_variant_does_not_carry_its_class(api):
    apply([Draft("ships", {"name": "Kidd", "nation": "us", "variant_of": "us-spruance"})])
    assert api.keys("ships/?variant_of=us-spruance") == ["us-kidd"]
    assert api.keys("ships/?carries=ships/us-spruance") == []


@pytest.mark.parametrize("missile", ["missiles/ss-n-2b", "SS-N-2B"])
def test_a_release_is_filtered_by_what_a_name_meant_then(api, missile):
    releasing.create_release("1988")
    merging.merge_records("missiles/ss-n-2b", "missiles/harpoon")
    assert api.keys(f"ships/?carries={missile}&release=1988") == ["ly-osa-ii"]
    assert api.keys(f"ships/?carries={missile}") == ["ly-osa-ii", "us-spruance"]


def test_a_release_is_filtered_by_a_record_that_is_gone_but_not_by_a_later_one(api, problem):
    releasing.create_release("1988")
    apply([Draft("missiles", {"name": "Penguin"})], delete=["ships/su-foxtrot", "torpedoes/set-65"])
    assert api.keys("ships/?carries=torpedoes/set-65&release=1988") == ["su-foxtrot"]
    assert "in that release" in problem(api.get("ships/?carries=Penguin&release=1988"), 400)["detail"]


def test_estimates_are_found_by_their_field(api):
    assert "ly-osa-ii" in api.keys("ships/?estimated=crew")
    assert api.keys("ships/?estimated=name") == []


def test_long_text_equals_itself(api):
    remarks = "A long story. " * 60
    apply([Draft("ships", {"key": "su-foxtrot", "remarks": remarks})])
    assert [ship["key"] for ship in api.read("ships/", remarks=remarks)["results"]] == ["su-foxtrot"]
    assert api.read("ships/", remarks__contains=remarks + "And more.")["results"] == []


def test_a_thread_that_waited_for_an_index_does_not_build_it_again(
    fleet, monkeypatch, django_assert_num_queries
):
    query, stamp = Query(COLLECTIONS["ships"]), documents.stamp()

    @contextmanager
    def after_another_thread():
        monkeypatch.undo()
        Reader().select(query, stamp)
        yield

    monkeypatch.setattr(lists, "_building", after_another_thread())
    with django_assert_num_queries(1):
        assert len(Reader().select(query, stamp)) == 3


def test_a_search_counts_the_matches_beyond_its_limit(api):
    apply([Draft("ships", {"name": f"Skiff {number}", "nation": "no"}) for number in range(5)])
    page = api.read("search/?q=skiff&collection=ships&limit=2")
    assert (page["count"], len(page["results"])) == (5, 2)


@pytest.mark.parametrize(
    ("address", "parameter"),
    [
        ("ships/?estimated=standrd_tons", "estimated"),
        ("torpedoes/mk46/users/?cursor=abc", "cursor"),
        ("ships/us-spruance/form1.pdf?system=mnr-", "system"),
    ],
)
def test_a_parameter_at_fault_is_named(api, problem, address, parameter):
    assert [error["parameter"] for error in problem(api.get(address), 400)["errors"]] == [parameter]
