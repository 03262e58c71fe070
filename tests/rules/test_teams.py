"""Who is whose ally or enemy, and what a force's units are called."""

import pytest

from rules.teams import Team, teams_by_side
from rules.unit_names import distinct_names, find_hull_number


def teams(*sides):
    """Return each side's team, from `name` or `name=team`."""
    pairs = (side.partition("=") for side in sides)
    return teams_by_side([{"name": name, "team": team or None} for name, _, team in pairs])


def test_sides_of_one_team_are_allies_however_it_is_spelled():
    found = teams("Escort=Côte", "Iran", "Cover=COTE")
    assert found["Escort"] == found["Cover"] == Team("Côte", ("Escort", "Cover"), 0)
    assert (found["Cover"].is_enemy_of(found["Escort"]), found["Cover"].is_enemy_of(found["Iran"])) == (
        False,
        True,
    )


@pytest.mark.parametrize("sides", [("Iran", "Guards=iran"), ("Guards=iran", "Iran")])
def test_a_team_named_after_a_side_includes_that_side(sides):
    assert set(teams(*sides)["Iran"].side_names) == {"Iran", "Guards"}


def test_a_side_that_has_a_team_is_in_no_other():
    found = teams("Iran=Red", "Guards=Iran")
    assert found["Iran"].is_enemy_of(found["Guards"])


def test_a_neutral_is_nobodys_enemy_or_ally():
    found = teams("Tankers=NEUTRAL", "Blue", "Neutral", "Red")
    assert [team.index for team in found.values()] == [None, 0, None, 1]
    assert [found[name].side_names for name in ("Tankers", "Neutral")] == [("Tankers",), ("Neutral",)]
    assert not any(
        found["Tankers"].is_enemy_of(team) or team.is_enemy_of(found["Tankers"]) for team in found.values()
    )


@pytest.mark.parametrize("names", [("Blue", "BLUE"), ("!", "?")])
def test_sides_of_an_earlier_release_are_never_allies(names):
    first, second = teams_by_side([{"name": name} for name in names]).values()
    assert first.is_enemy_of(second)


def ship(key, hulls=(), **fields):
    listed = [{"name": name, "number": number} for name, number in hulls]
    return {f"ships/{key}": {"key": key, "name": "County", "nation": "gb", "hulls": listed, **fields}}


def test_a_hull_number_comes_from_a_parent_but_not_from_another_class():
    documents = ship("county", [("Kent", "D12")]) | ship("other", [("Tern", "F1")])
    documents |= ship("refit", [("Fife", "D20")], variant_of="county", fit_year=1976)
    documents |= ship("sold", [("Fife", "15")], variant_of="county", fit_year=1987, nation="cl")
    asked = [("refit", "KENT"), ("county", "Fife"), ("sold", "Fife"), ("county", "Tern"), ("sold", "Kent")]
    numbers = [find_hull_number(f"ships/{key}", name, documents) for key, name in asked]
    assert numbers == ["D12", None, "15", None, None]


def test_a_hull_number_does_not_depend_on_the_fits_that_other_units_have():
    documents = ship("county", [("Fife", "D20")]) | ship("late", variant_of="county", fit_year=1990)
    documents |= ship("refit", [("Fife", "D21")], variant_of="county", fit_year=1976)
    assert find_hull_number("ships/late", "Fife", documents) == "D20"


@pytest.mark.parametrize(
    ("fields", "marks"),
    [({"nation": "cl"}, ["GB", "CL"]), ({"fit_year": 1976}, [1962, 1976]), ({}, ["old", "new"])],
)
def test_namesakes_are_told_apart(fields, marks):
    records = ship("old", in_service_year=1962) | ship("new", **fields) | ship("leander", name="Leander")
    assert list(distinct_names(records).values()) == [*(f"County ({mark})" for mark in marks), "Leander"]
