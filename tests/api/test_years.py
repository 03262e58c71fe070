"""`year=` in the API."""

import pytest

from tests.annexes.maintaining import edit
from tests.refits import VLS, add_refits
from tests.web.visiting import text_of_pdf


@pytest.fixture(autouse=True)
def _refits(fleet):
    add_refits()


def test_a_detail_and_its_sheet_are_the_fit_of_the_year(api):
    shaped = api.read("ships/us-kidd-vls/", year=1985, fields="name", include="systems")
    assert (shaped["key"], shaped["name"], "nations/us" in shaped["included"]) == (
        "us-kidd-abl",
        "Kidd (ABL)",
        True,
    )
    assert "Kidd (VLS)" in text_of_pdf(api.get("ships/us-kidd/form1.pdf?year=1990").getvalue())


@pytest.mark.parametrize(
    "address", ["ships/us-kidd/?", "ships/us-kidd/form1.pdf?", "calc/mnr-suggest/?ship=Kidd&"]
)
def test_a_warning_comes_in_the_notices_header(api, address):
    assert "Kidd was not in service in 1970" in api.get(f"{address}year=1970")["Annex-Notices"]
    assert "in service" not in api.get(f"{address}year=1980").get("Annex-Notices", "")


def test_the_etag_changes_with_another_fit(api):
    address = "ships/us-kidd/?year=1982"
    tag = api.get(address)["ETag"]
    assert api.get(address, HTTP_IF_NONE_MATCH=tag).status_code == 304
    edit(VLS, fit_year=1981)
    assert api.get(address, HTTP_IF_NONE_MATCH=tag).json()["key"] == "us-kidd-vls"


@pytest.mark.parametrize(
    "address",
    ["ships/us-kidd/?", "ships/us-kidd/form1.pdf?", "search/?q=Kidd&", "calc/mnr-suggest/?ship=Kidd&"],
)
def test_a_bad_year_is_a_400(api, problem, address):
    assert "from 1000 to 2999" in problem(api.get(f"{address}year=soon"), 400)["detail"]


def test_a_hit_has_the_hull_and_her_years(api):
    [hit] = api.read("search/", q="DD 991", year=1990)["results"]
    members = "key", "matched", "hull", "hull_number", "from_year", "to_year", "fit_count"
    assert [hit[name] for name in members] == ["us-kidd-vls", "DD-991", "Fife", "DD-991", 1990, 2003, 3]


def test_a_matchup_has_no_load_before_its_weapons(api, problem):
    def weapons(first, year):
        side = api.read("calc/matchup/", first=first, second="Perry", year=year)["result"]["first"]
        return [row["name"] for unit in (side, *side["helicopters"]) for row in unit["weapons"]]

    edit(VLS, mounts=["Aft Pad(1)2 Seahawk"])
    for first in ("Seahawk", "Kidd"):
        assert (weapons(first, 1993), weapons(first, 1994)) == ([], ["Penguin Mk2"])
    refused = api.get("calc/matchup/?first=Seahawk&second=Perry&year=1987&first_loadout=2")
    assert "not available in 1987" in problem(refused, 400)["detail"]


def test_each_hit_for_a_hull_says_that_she_matched(api):
    assert {hit["matched"] for hit in api.read("search/", q="Merrill")["results"]} == {"Merrill"}
