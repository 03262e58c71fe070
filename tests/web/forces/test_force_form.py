"""A force's form: its year, teams, airfields and conditions, and what saving again must not change."""

import pytest

from annexes.store import documents
from tests.web.forces.scenario import (
    FORCE,
    ORIGINAL,
    REFIT,
    add_refit,
    cells,
    enter_convoy,
    invalid_cells,
    members,
)
from tests.web.visiting import document, write

EDIT = f"/{FORCE}/edit/"
CONDITION = ("platform", "weapons", "without", "out_of_action", "damage_taken")


@pytest.fixture
def convoy(fleet):
    add_refit()
    enter_convoy()


def options(page, list_id):
    return [option["value"] for option in page.soup.select(f"#{list_id} option")]


def conflicts(page):
    return page.texts(".differences tr")[1:]


def test_a_force_is_typed_with_its_year_teams_airfield_and_conditions(editor):
    add_refit()
    typed = {
        "sides.name": ["Escort", "Air"],
        "sides.team": ["Blue", "Blue"],
        "airfields.side": ["Air"],
        "airfields.name": ["Manama"],
        "airfields.start": ["60 nm 270 from Fife"],
        "units.side": ["Escort", "Escort", "Air"],
        "units.platform": ["DD-991", "Kinkaid", "SH-2F"],
        "units.loadout": ["", "1 Harpoon", "ASW"],
        "units.condition": ["", "without SPS-40, damaged 20"],
        "units.aboard": ["", "", "Manama"],
        "units.start": ["10 E 5 N"],
    }
    editor.open("/new/forces/").press("Save", typed, name="Convoy", year="1988")
    assert members(FORCE, "sides", "name", "team") == [("Escort", "Blue"), ("Air", "Blue")]
    assert members(FORCE, "airfields", "name", "east_nm", "north_nm") == [("Manama", -50, 5)]
    assert members(FORCE, "units", "name", "aboard") == [("Fife", None), ("Kinkaid", None), (None, "Manama")]
    assert members(FORCE, "units", *CONDITION)[:2] == [
        (REFIT, [], [], [], None),
        (ORIGINAL, [{"count": 1, "weapon": "missiles/harpoon"}], ["radars/sps-40"], [], 20),
    ]


def test_the_boxes_offer_sides_teams_and_bases_and_more_rows_without_a_script(convoy, editor):
    page = editor.open(EDIT)
    assert options(page, "force-sides") == ["Traders", "Escort", "Boats", "Air"]
    assert options(page, "force-teams") == ["Neutral", "Blue", "Red"]
    assert options(page, "force-bases") == ["Manama", "Foxtrot", "Kinkaid", "Osa II"]
    assert page.soup.select_one("[name='sides.team']")["list"] == "force-teams"
    assert len(editor.open("/new/forces/").soup.select("[name='sides.name']")) >= 7


def test_sides_whose_team_is_typed_as_none_are_not_allies(convoy, editor):
    form = editor.open(EDIT)
    form.press("Save", cells(form, ("sides.team", 1, "None"), ("sides.team", 2, "none")))
    assert members(FORCE, "sides", "team") == [("neutral",), (None,), (None,), ("Blue",)]


def test_saving_it_untouched_writes_nothing(convoy, editor):
    before = documents.stamp().change
    assert "nothing was written" in editor.open(EDIT).press("Save").text
    assert documents.stamp().change == before


@pytest.mark.parametrize(
    ("page", "change"),
    [
        ("edit", ("units.count", 3, "2")),
        ("edit", ("units.side", 0, "Boats")),
        ("edit", ("units.hull_number", 2, "965")),
        ("copy", ("units.count", 3, "2")),
    ],
)
def test_a_new_year_changes_no_units_fit_rounds_or_condition(convoy, editor, page, change):
    before = members(FORCE, "units", *CONDITION)
    form = editor.open(f"/{FORCE}/{page}/")
    saved = form.press("Save", cells(form, change), year="1995")
    reference = saved.address.strip("/")
    assert (document(reference)["year"], members(reference, "units", *CONDITION)) == (1995, before)


def test_a_renamed_unit_keeps_its_fit_while_a_new_row_of_its_class_gets_the_years(editor):
    add_refit()
    write("forces", name="Convoy", units=["Blue: Spruance"])
    form = editor.open(EDIT)
    assert form.typed("units.platform")[0] == "Spruance (base fit)"
    changes = [("units.name", 0, "Old"), ("units.name", 1, "New"), ("units.side", 1, "Blue")]
    changes.append(("units.platform", 1, "Spruance"))
    page = form.press("Save", cells(form, *changes), year="1990")
    assert members(FORCE, "units", "platform") == [(ORIGINAL,), (REFIT,)]
    assert "1975 fit, though 1990 would pick Spruance VLS" in page.text


def test_naming_another_fit_changes_a_saved_unit(convoy, editor):
    for text, fit in [("Spruance VLS", REFIT), ("spruance (Base Fit)", ORIGINAL)]:
        form = editor.open(EDIT)
        form.press("Save", cells(form, ("units.platform", 2, text)), year="1995")
        assert document(FORCE)["units"][2]["platform"] == fit


@pytest.mark.parametrize(
    ("change", "cell", "words"),
    [
        (("units.platform", 3, "Foxtrott"), "Class, row 4", "Did you mean Foxtrot?"),
        (("units.count", 3, "many"), "Count, row 4", "no figure"),
        (("units.condition", 3, "without Harpoon"), "Condition, row 4", "Osa II has no"),
        (("units.loadout", 2, "1 Harpune"), "Load or rounds, row 3", "Harpoon"),
        (("units.condition", 3, "no guns"), "Condition, row 4", 'must read like "without Sea Cat'),
        (("units.loadout", 2, "one Harpoon"), "Load or rounds, row 3", "like 1 Harpoon"),
        (("units.loadout", 1, "Bombs"), "Load or rounds, row 2", "no ordnance load"),
        (("units.aboard", 4, "Manana"), "Flies from, row 5", "Did you mean Manama?"),
        (("units.start", 0, "far away"), "Start, row 1", "must read like"),
        (("units.start", 0, "5 nm 090 from Nobody"), "Start, row 1", "Nobody"),
        (("airfields.start", 0, "course 090"), "Position, row 1", "only a position"),
        (("units.side", 0, "Tradres"), "Side, row 1", "Did you mean Traders?"),
        (("airfields.side", 0, "Shore"), "Side, row 1", "Add it under Sides"),
    ],
)
def test_an_error_is_at_its_cell_and_nothing_typed_is_lost(convoy, editor, change, cell, words):
    form, (column, row, _) = editor.open(EDIT), change
    typed = cells(form, change, ("sides.player", 0, "Zed"))
    page = form.press("Save", typed)
    assert (page.status, invalid_cells(page)[0]) == (400, cell)
    assert words in page.texts(f"#id_{column.partition('.')[0]}_{row + 1} .error")[0]
    assert {name: page.typed(name) for name in typed} == typed
    assert document(FORCE)["sides"][0]["player"] is None


def test_every_warning_of_the_year_is_shown_once_after_saving(convoy, editor, visitor):
    write("missiles", key="harpoon", in_service_year=1977)
    page = editor.open(EDIT).press("Save", year="1970", published="yes")
    for text in (page.text, visitor.open(f"/{FORCE}/").text):
        assert text.count("Harpoon was not in service in 1970") == 1
        assert text.count("Kinkaid was not as Spruance shows her in 1970") == 1


def test_two_editors_keep_each_others_teams_airfields_and_conditions(convoy, editor, colleague):
    mine, theirs = editor.open(EDIT), colleague.open(EDIT)
    changes = [
        ("sides.team", 0, "Red"),
        ("airfields.start", 0, "70 W 3 S"),
        ("units.loadout", 2, "2 Harpoon"),
    ]
    theirs.press("Save", cells(theirs, *changes), year="1995")
    changes = [("sides.player", 0, "Zed"), ("airfields.name", 0, "Isa"), ("units.condition", 2, "damaged 30")]
    page = mine.press("Save", cells(mine, *changes))
    assert (page.status, document(FORCE)["year"]) == (200, 1995)
    assert members(FORCE, "sides", "team", "player")[0] == ("Red", "Zed")
    assert members(FORCE, "airfields", "name", "east_nm") == [("Isa", -70)]
    assert members(FORCE, "units", *CONDITION)[2] == (
        *(ORIGINAL, [{"count": 2, "weapon": "missiles/harpoon"}], [], [], 30),
    )
    assert document(FORCE)["units"][4]["aboard"] == "Isa"


@pytest.mark.parametrize(
    ("column", "row", "theirs", "mine", "shown"),
    [
        ("sides.team", 2, "Green", "Gold", "Sides, row 3, Team Red Green Gold"),
        ("units.loadout", 2, "2 Harpoon", "3 Harpoon", "Kinkaid | 2 Harpoon"),
        ("units.condition", 3, "damaged 2", "damaged 3", "row 4, Condition empty damaged 2 damaged 3"),
        ("airfields.start", 0, "1 W 2.5 S", "2 W 2.5 S", "Manama | 1 W 2.5 S"),
    ],
)
def test_a_cell_that_both_changed_is_a_conflict(convoy, editor, colleague, column, row, theirs, mine, shown):
    my_form, their_form = editor.open(EDIT), colleague.open(EDIT)
    their_form.press("Save", cells(their_form, (column, row, theirs)))
    page = my_form.press("Save", cells(my_form, (column, row, mine)))
    [conflict] = conflicts(page)
    assert shown in conflict
    page.press("Save")
    assert editor.open(EDIT).typed(column)[row] == mine


def test_their_new_airfield_follows_a_side_that_i_renamed(convoy, editor):
    mine = editor.open(EDIT)
    write("forces", key="convoy", airfields=[*document(FORCE)["airfields"], {"side": "Air", "name": "Isa"}])
    mine.press("Save", cells(mine, ("sides.name", 3, "Cover")))
    assert members(FORCE, "airfields", "side", "name") == [("Cover", "Manama"), ("Cover", "Isa")]
    assert len(document(FORCE)["sides"]) == 4


def test_a_new_force_that_is_saved_again_changes_only_what_was_retyped(editor):
    add_refit()
    form = editor.open("/new/forces/")
    typed = {"units.side": ["Blue"], "units.platform": ["Spruance"], "units.loadout": ["1 Harpoon"]}
    typed |= {"sides.name": ["Blue"], "sides.team": ["West"], "name": "Convoy", "year": "1980"}
    form.press("Save", typed)
    write("forces", key="convoy", airfields=[{"side": "Blue", "name": "Isa"}])
    form.press("Save", typed | {"year": "1990", "units.condition": ["damaged 5"]})
    assert (document(FORCE)["year"], members(FORCE, "airfields", "name")) == (1990, [("Isa",)])
    assert members(FORCE, "units", *CONDITION) == [
        (REFIT, [{"count": 1, "weapon": "missiles/harpoon"}], [], [], 5)
    ]


def test_a_side_that_is_renamed_in_a_copy_takes_its_units_and_airfield(convoy, editor):
    form = editor.open(f"/{FORCE}/copy/")
    form.press("Save", cells(form, ("sides.name", 3, "Cover")), name="Again")
    assert [name for (name,) in members("forces/again", "sides", "name")][3:] == ["Cover"]
    assert members("forces/again", "airfields", "side") == members("forces/again", "units", "side")[4:]


def test_a_ships_form_has_her_hulls_years_and_merges_them(editor, colleague):
    add_refit()
    mine, theirs = (person.open(f"/{ORIGINAL}/edit/") for person in (editor, colleague))
    assert (mine.typed("hulls.from_year")[:2], mine.typed("hulls.to_year")[:2]) == (
        ["1980", "1976"],
        ["1986", "1991"],
    )
    theirs.press("Save", cells(theirs, ("hulls.from_year", 0, "1981")))
    assert "Fife DD-991 (1981-1985)" in mine.press("Save", cells(mine, ("hulls.to_year", 0, "1985"))).text


def test_only_a_force_has_a_section_for_time_and_weather(editor):
    sections = editor.open("/new/forces/").texts("summary h2")
    assert sections[:4] == ["Identity", "Order of battle", "Time and weather", "Remarks"]
    assert "Time and weather" not in editor.open("/new/environment/").text


@pytest.mark.parametrize(
    ("name", "is_noticed"),
    [("Fife - SPS-40", True), ("Fife w/1 Harpoon", True), ("Fife - Flagship", False), ('The "Fife', False)],
)
def test_a_condition_in_the_name_box_gets_a_notice(editor, name, is_noticed):
    typed = {
        "sides.name": ["Blue"],
        "units.side": ["Blue"],
        "units.platform": ["Spruance"],
        "units.name": [name],
    }
    page = editor.open("/new/forces/").press("Save", typed, name="Convoy")
    assert members(FORCE, "units", "name") == [(name,)]
    assert ("is taken as a name" in page.soup.get_text()) == is_noticed
