"""A force's year: the fits that it picks, and its warnings."""

import pytest

import rules
from annexes.problems import AnnexError
from annexes.store import documents
from rules.harpoon.units.condition import UnitCondition
from tests.annexes.gulf import FORCE, add_refit, enter_gulf, notices, write_force
from tests.annexes.maintaining import document, edit

PERRY, REFIT = "ships/us-perry", "ships/perry-refit"


@pytest.fixture(autouse=True)
def _gulf(empty):
    enter_gulf()


def units(*members):
    return [tuple(unit[name] for name in members) for unit in document(FORCE)["units"]]


def platforms():
    return [unit["platform"] for unit in document(FORCE)["units"]]


def test_the_year_picks_a_classs_fit_and_a_dated_hulls_own(empty):
    add_refit(1985)
    write_force("Perry", "Stark", "Perry #FFG-31", year=1987)
    assert units("platform", "name", "hull_number") == [
        (REFIT, None, None),
        (PERRY, "Stark", "FFG-31"),
        (PERRY, None, "FFG-31"),
    ]


def test_a_key_is_taken_as_it_is_with_a_notice_once():
    add_refit(1985)
    outcome = write_force('us-perry "Ours"', year=1990)
    assert platforms() == [PERRY]
    assert notices(outcome) == [f"Ours is entered as {PERRY}, but 1990 would pick {REFIT}."]
    assert notices(write_force(sea_state=2)) == []


def test_a_stored_unit_keeps_its_fit_until_its_class_is_typed_again():
    write_force("Perry", "Stark", year=1990)
    add_refit(1985)
    write_force(year=1991)
    assert platforms() == [PERRY, PERRY]
    assert notices(write_force("Perry", "Stark")) == [f"Stark was saved as {PERRY}, and is now {REFIT}."]
    assert platforms() == [REFIT, REFIT]


def test_an_aircraft_that_the_year_leaves_with_no_load_gets_a_warning():
    [warning] = notices(write_force("F-4E", year=1970))
    assert warning.startswith("F-4E has no load in 1970: its first is available from 1972.")
    assert notices(write_force("F-4E", year=1972)) == []


@pytest.mark.parametrize("condition", ["without F-4E", "F-4E out of action"])
def test_no_aircraft_flies_from_a_ship_that_lacks_its_type(condition):
    edit(PERRY, air_group=["2 F-4E"])
    with pytest.raises(AnnexError, match="none can fly from her"):
        write_force(f"Stark {condition}", "F-4E aboard Stark")


def test_a_set_that_is_both_radar_and_director_is_named_once():
    write_force("Kaman out of action: WM-28")
    condition = UnitCondition.of(document(FORCE)["units"][0])
    assert (len(condition.out_of_action), condition.describe(document)) == (2, ["WM-28 out of action"])


def shown_warnings():
    """Return the warnings as the force's page works them out."""
    force = documents.fetch([FORCE])
    derived = rules.derive("forces", force[FORCE], documents.fetch_related(force), documents.tables())
    return [text for _, text in derived.warnings]


def test_each_record_out_of_its_time_gets_one_warning():
    outcome = write_force(
        "Perry", "Perry", "Kaman", "Kaman", "F-4E w/Antiship", "F-4E w/1 Maverick", year=1970
    )
    expected = [
        "Perry was not in service in 1970: it entered service in 1977.",
        "Harpoon 1C was not in service in 1970: it entered service in 1985.",
        "The load Antiship of F-4E is not available until 1994.",
        "Penguin was not in service in 1970: it entered service in 1994.",
        "Maverick was not in service in 1970: it entered service in 1972.",
    ]
    assert sorted(notices(outcome)) == sorted(expected)
    assert shown_warnings() == expected


def test_a_weapon_that_she_lacks_gives_no_warning_and_a_new_year_for_it_shows_at_once():
    assert notices(write_force("Kaman without Harpoon", "Kaman w/0 Harpoon", "Alvand", year=1970)) == []
    edit("missiles/sea-cat", in_service_year=1971)
    assert shown_warnings() == ["Sea Cat was not in service in 1970: it entered service in 1971."]


def test_a_dated_hull_outside_her_years_in_the_fit_gets_a_warning():
    add_refit(1985)
    write_force('perry-refit "Stark"', year=1987)
    assert shown_warnings() == [
        "Stark was not as Perry (refit) shows her in 1987: her years in it are 1988-1995."
    ]


def test_rounds_and_damage_get_their_warnings():
    texts = notices(write_force("Kaman w/9 Harpoon", "Alvand damaged 500"))
    assert texts[0] == "Kaman holds 4 Harpoon 1C, and is given 9."
    assert texts[1].endswith("so 500 lost would sink her.")
