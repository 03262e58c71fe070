"""A force's page: its teams, its units' numbers, and each side's pack."""

import pytest

from annexes.operations import releasing
from rules.harpoon import forces
from tests.web.forces.scenario import FORCE, add_refit, enter_convoy
from tests.web.visiting import write

PAGE = f"/{FORCE}/"


@pytest.fixture(autouse=True)
def _convoy(fleet):
    add_refit()
    enter_convoy(published=True)


def test_sides_come_by_team_with_the_neutrals_last(visitor):
    page = visitor.open(PAGE)
    assert page.texts(".subtitle") == ["1984"]
    assert page.texts("h2:has(+ .side), .side h3") == [
        *("Team Blue", "Escort Ann", "Air", "Team Red", "Boats", "Neutral", "Traders"),
    ]
    assert visitor.open("/forces/gulf-of-sidra/").texts("h2:has(+ .side)") == ["Sides"]


def test_units_are_numbered_as_in_the_pack_with_their_fit_condition_and_base(visitor):
    page = visitor.open(PAGE)
    kinkaid, helicopter, *others = page.texts(".side li")
    assert kinkaid == (
        "B1 Kinkaid DD-965 · Spruance 1 Harpoon, without Tomahawk, 20 points lost"
        " 1975 fit · starts 0 E 0 N, course 090"
    )
    assert helicopter.startswith("B2 SH-2F Seasprite ASW: ")
    assert helicopter.endswith("flies from B1 Kinkaid DD-965")
    assert others == [
        "D1–D2 2 × SH-2F Seasprite flies from DF1 Manama",
        "DF1 Manama · Airfield at 60 W 2.5 S",
        "C1–C3 3 × Osa II starts 20 E 5 N",
        "A1 Foxtrot",
    ]
    assert "B1 Kinkaid" in page.press("Print").text
    assert "B1 Kinkaid" in page.texts(".plot")[0]


def test_each_side_has_a_button_for_its_pack_with_the_chosen_options(visitor):
    pack = visitor.open(PAGE).press("Pack for Boats", paper="letter", side="Escort")
    assert ("Close and fire." in pack.text, "Kinkaid" in pack.text) == (True, False)
    assert b"612 792" in pack.response.content


def test_an_unpublished_forces_packs_are_for_editors(visitor, editor):
    write("forces", key="convoy", published=False)
    assert "Hold the line." in editor.open(f"{PAGE}sheet.pdf?pack_of=Escort").text
    assert "Escort" not in visitor.open(f"{PAGE}sheet.pdf?pack_of=Nobody", 404).text


def test_a_release_shows_the_force_as_it_was(visitor):
    releasing.create_release("first")
    write("forces", key="convoy", year=1995)
    assert "1995 would pick" not in visitor.open(f"{PAGE}?release=first").text


def test_names_stay_text(visitor):
    name = '<i id="x">'
    write("forces", name="Odd", published=True, sides=[{"name": name, "team": name, "player": name}])
    write("forces", key="odd", airfields=[{"side": name, "name": name}])
    page = visitor.open("/forces/odd/")
    assert (page.soup.select("#x"), page.texts(".side li")) == ([], [f"AF1 {name} · Airfield"])


def test_a_force_too_large_for_one_pack_still_lists_the_sides_that_fit_one(visitor, monkeypatch):
    monkeypatch.setattr(forces, "MOST_UNITS", 2)
    page = visitor.open(PAGE)
    assert ("too large" in page.text, page.texts(".side h3")) == (True, ["Escort Ann", "Air", "Traders"])
