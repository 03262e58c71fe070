import json

import pytest

from annexes.drafts import Draft
from annexes.operations import merging
from annexes.problems import AnnexError
from annexes.reading import history
from annexes.store import documents
from annexes.writing import apply
from api import static


def by_reference(dump):
    return {
        f"{name}/{record['key']}": record for name, listed in dump["collections"].items() for record in listed
    }


def test_a_dump_plus_the_feed_equals_a_later_dump(api):
    first = api.read("dump.json")
    apply(
        [
            Draft("missiles", {"key": "rim-7m", "max_range_nm": 9}),
            Draft("ships", {"name": "Oslo", "nation": "no", "standard_tons": 1450}),
        ]
    )
    apply(delete=["ships/su-foxtrot"])
    merging.merge_records("missiles/tomahawk", "missiles/harpoon")
    apply([Draft("conversions", {"key": "harpoon-3", "rounding": "down"})])
    apply([Draft("forces", {"key": "gulf-of-sidra", "published": False})])

    copy, address, numbers = by_reference(first), f"changes/?since={first['change']}&limit=2", []
    while address:
        page = api.read(address)
        for change in page["results"]:
            numbers.append(change["change"])
            for entry in change["documents"]:
                reference = f"{entry['collection']}/{entry['key']}"
                copy.pop(reference, None)
                if entry["action"] != "deleted" and (response := api.get(f"{reference}/")).status_code == 200:
                    copy[reference] = response.json()
        address = page["next"]

    later = api.read("dump.json")
    assert copy == by_reference(later) != by_reference(first)
    assert numbers == list(range(first["change"] + 1, first["change"] + 6))
    assert (page["epoch"], page["change"]) == (later["epoch"], later["change"])


def test_the_feed_names_recompiled_documents(api):
    since = documents.stamp().change
    apply([Draft("missiles", {"key": "rim-7m", "max_range_nm": 9})], message="From the errata")
    (change,) = api.read("changes/", since=since)["results"]
    assert change["message"] == "From the errata"
    assert change["documents"] == [
        {"collection": "missiles", "key": "rim-7m", "action": "updated"},
        {"collection": "ships", "key": "us-spruance", "action": "recompiled"},
    ]


def test_a_page_of_the_feed_is_bounded_but_holds_a_whole_change(api, monkeypatch):
    monkeypatch.setattr(history, "MOST_IN_FEED", 10)
    page = api.read("changes/")
    assert (page["change"], len(page["results"])) == (1, 1)
    assert len(page["results"][0]["documents"]) > 10
    assert [change["change"] for change in api.read(page["next"])["results"]] == [2]


@pytest.mark.parametrize("query", ["since=999", "since=1&epoch=another"])
def test_a_client_of_another_database_is_told_to_start_again(api, problem, query):
    assert problem(api.get(f"changes/?{query}"), 410)["epoch"] == documents.stamp().epoch


def test_the_dump_is_streamed_and_its_304_is_one_query(api, django_assert_num_queries):
    response = api.get("dump.json")
    assert response.streaming
    assert by_reference(json.loads(response.getvalue())) == documents.fetch_all()
    with django_assert_num_queries(1):
        assert api.get("dump.json", HTTP_IF_NONE_MATCH=response["ETag"]).status_code == 304


def test_a_static_export_holds_what_the_api_answers_and_drops_what_is_gone(api, annex, tmp_path):
    (tmp_path / "CNAME").write_text("annex.example")
    assert annex("export", "--static", tmp_path).code == 0
    root = tmp_path / "api" / "v1"
    for route in ("ships/", "ships/su-foxtrot/", "changes/", "releases/"):
        assert json.loads((root / route / "index.json").read_bytes()) == api.read(route)
    for route in ("dump.json", "ships/su-foxtrot/form1.pdf"):
        assert (root / route).read_bytes() == api.get(route).getvalue()
    apply(delete=["ships/su-foxtrot"])
    static.write_site(tmp_path)
    assert not (root / "ships" / "su-foxtrot").exists()
    assert sorted(path.name for path in [*tmp_path.iterdir(), *root.parent.iterdir()]) == [
        "CNAME",
        "api",
        "v1",
    ]


def test_a_static_export_replaces_nothing_else(fleet, tmp_path):
    (tmp_path / "api" / "v1" / "mine").mkdir(parents=True)
    with pytest.raises(AnnexError, match="not a static export"):
        static.write_site(tmp_path)
