"""`year=` and hulls on the site."""

import pytest

from tests.refits import add_refits


@pytest.fixture(autouse=True)
def _refits(fleet):
    add_refits()


def offered(visitor, address, **query):
    return visitor.client.get(address, query).json()["results"]


def test_search_shows_hulls_and_takes_a_year(visitor):
    page = visitor.open("/search/?q=Sheffield")
    first, second = page.texts(".hits small")
    assert ("Sheffield D80 · 1975-1982" in first, "Sheffield F96 · 1988-2002" in second) == (True, True)
    assert page.press("Search", year="1990").texts(".hits a")[0] == "Type 22"
    assert "from 1000 to 2999" in visitor.open("/search/?q=Kidd&year=x", 400).text


def test_a_suggestion_is_a_text_that_its_box_takes_as_that_hit(visitor):
    names = visitor.open("/").soup.html["data-names"]
    units = offered(visitor, names, q="Sheff", among="ships,aircraft")
    assert sorted(offer["text"] for offer in units) == ["Sheffield D80", "Sheffield F96"]
    [offer] = offered(visitor, names, q="Fif", among="ships,aircraft", year=1990)
    assert (offer["text"], offer["label"].split(" · ")[:3]) == (
        "Fife",
        ["Kidd (VLS)", "Fife DD-991", "1990-2003"],
    )
    assert offered(visitor, names, q="Stark", among="ships")[0]["text"] == "Perry"


def test_loads_are_offered_from_their_year(visitor):
    loads = visitor.open("/").soup.html["data-loads"]
    for year, names in [("", ["ASW", "Strike"]), (1987, ["ASW"]), (1994, ["ASW", "Strike"])]:
        assert [offer["text"] for offer in offered(visitor, loads, q="Seahawk", year=year)] == names


def test_compare_keeps_a_hull_as_the_year_changes(visitor):
    page = visitor.open("/compare/?pick=Fife&pick=Sheffield&year=1982")
    assert page.texts("thead a")[:3:2] == ["Kidd", "Type 42"]
    later = page.press("Add", year="1988")
    assert later.texts("thead a")[:3:2] == ["Kidd", "Type 22"]
    assert later.follow("Matchup").texts("h1") == ["Kidd against Type 22, 1988"]
    assert "Fife has no fit for 1978" in page.press("Add", year="1978").text
    assert "from 1000 to 2999" in page.press("Add", year="x").text


def test_compare_has_no_load_before_its_weapons(visitor):
    assert [
        "Penguin" in visitor.open(f"/compare/?pick=Seahawk&year={year}").texts("table")[0]
        for year in (1987, 1994)
    ] == [False, True]


def test_a_calculator_fills_in_the_fit_of_the_year(visitor):
    page = visitor.open("/calculators/damage-points/?for_ship=Fife&year=2004")
    assert "7,000 Kidd (VLS)" in page.text
    assert "Fife has no fit for 2004" in page.text
    assert "from 1000 to 2999" in page.press("Work it out", year="x").error("year")
    assert (
        "Perry was not in service in 1976" in visitor.open("/matchup/?first=Kidd&second=Stark&year=1976").text
    )


def test_a_searchs_year_reaches_the_aircrafts_card(visitor):
    page = visitor.open("/search/?q=Seahawk&year=1987").follow("Seahawk")
    assert "Strike" not in page.press("Print").text
