"""A pack made from picks: its sides, and the names and the year that pick its units."""

import pytest

from tests.web.forces.scenario import ORIGINAL, REFIT, add_refit, cells, members
from tests.web.visiting import document

PICKS = "/print/pack/?pick=Spruance&pick=Osa+II&pick=Foxtrot"
SAVED = "forces/game-night"


def test_the_nations_are_only_a_first_suggestion(visitor):
    form = visitor.open(PICKS)
    assert form.typed("sides.name")[:4] == ["United States", "Libya", "Soviet Union", ""]
    typed = {"sides.name": ["Hunters", "Boats", "Subs"], "sides.team": ["", "East", "East"]}
    text = form.press("Print the pack", typed, side="boats", year="1986").text
    assert all(words in text for words in ("Side Boats", "Team East", "Year 1986", "Foxtrot"))
    assert not any(words in text for words in ("Spruance", "Hunters"))


@pytest.mark.parametrize(
    ("changes", "sides", "units"),
    [
        ([("sides.name", 1, "Red"), ("sides.name", 2, "Red")], ["United States", "Red"], ["Red", "Red"]),
        ([("units.side", 1, "Red"), ("units.side", 2, "Red")], ["United States", "Red"], ["Red", "Red"]),
        ([("units.side", 2, "Libya")], ["United States", "Libya"], ["Libya", "Libya"]),
        (
            [("units.side", 2, "Libya"), ("sides.player", 2, "Zed"), ("sides.name", 3, "Spare")],
            ["United States", "Libya", "Soviet Union", "Spare"],
            ["Libya", "Libya"],
        ),
    ],
    ids=["two renamed alike", "units moved to a new side", "unit moved to another", "typing is kept"],
)
def test_a_suggested_side_goes_when_nothing_is_left_on_it(editor, changes, sides, units):
    form = editor.open(PICKS)
    form.press("Save as a force", cells(form, *changes))
    assert [side["name"] for side in document(SAVED)["sides"]] == sides
    assert [unit["side"] for unit in document(SAVED)["units"]][1:] == units


@pytest.mark.parametrize(
    ("address", "button"), [(PICKS, "Save as"), (PICKS.replace("print/pack", "new/forces"), "Save")]
)
def test_saving_picks_keeps_the_sides_teams_and_year_through_an_error(editor, address, button):
    add_refit()
    form = editor.open(address)
    changes = [("sides.name", 0, "Escort"), ("sides.team", 0, "Blue"), ("sides.team", 2, "Neutral")]
    refused = form.press(button, cells(form, *changes), name="Game night", year="late")
    assert "Year" in refused.error("year")
    refused.press(button, cells(refused, ("sides.name", 1, "Boats")), year="1990")
    assert members(SAVED, "sides", "name", "team") == [
        *(("Escort", "Blue"), ("Boats", None), ("Soviet Union", "Neutral")),
    ]
    assert members(SAVED, "units", "side", "platform")[:2] == [
        ("Escort", REFIT),
        ("Boats", "ships/ly-osa-ii"),
    ]


def test_a_side_that_the_pack_lacks_is_an_error_beside_its_box(visitor):
    page = visitor.open(PICKS).press("Print the pack", side="Green")
    assert (
        page.error("side") == 'There is no side "Green". The sides are: United States, Libya, Soviet Union.'
    )
    assert page.typed("side") == "Green"


@pytest.mark.parametrize(
    ("year", "fits"), [("1984", [ORIGINAL, ORIGINAL, REFIT]), ("1988", [REFIT, ORIGINAL, REFIT])]
)
def test_the_print_pages_box_takes_names_numbers_and_a_year(editor, year, fits):
    add_refit()
    form = editor.open("/print/").press(
        "Choose the sides", names="Fife\r\n\r\nDD-965\r\nSpruance VLS", year=year
    )
    assert (form.typed("year"), form.typed("units.name")[:3]) == (year, ["Fife", "Kinkaid", ""])
    form.press("Save as a force")
    assert [unit["platform"] for unit in document(SAVED)["units"]] == fits


def test_the_print_pages_box_says_which_names_it_lacks_and_keeps_them(visitor):
    page = visitor.open("/print/").press("Choose the sides", names="Spruance\nFoxtrott\nZzz", year="soon")
    assert (page.status, page.typed("names")) == (400, "Spruance\nFoxtrott\nZzz")
    assert all(words in page.error("names") for words in ("Did you mean Foxtrot?", "Zzz"))
    assert "soon" in page.error("year")


def test_a_pack_warns_of_its_year_before_printing(visitor):
    add_refit()
    form = visitor.open("/print/pack/?pick=ships/refit")
    assert "1980 would pick Spruance" in form.press("Print the pack", year="1980").texts("[role=alert]")[0]


def test_the_year_among_a_ships_print_options_picks_the_fit(visitor):
    add_refit()
    assert "Spruance VLS" in visitor.open(f"/{ORIGINAL}/").press("Print", year="1990").text
    assert "Spruance VLS" not in visitor.open(f"/{REFIT}/").press("Print", year="1980").text
    warning = visitor.open(f"/{ORIGINAL}/").press("Print", year="1960")
    assert "not in service in 1960" in warning.texts("[role=alert]")[0]
