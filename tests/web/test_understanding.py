"""A ship's page, Compare, Matchup and the calculators answer a player's questions."""

import rules
from annexes.schema.collections import COLLECTIONS
from rules.prefills.slots import SLOTS
from tests.web.visiting import Visitor, write


def test_a_ships_page_says_what_she_is_and_leads_with_her_weapons(visitor):
    page = visitor.open("/ships/us-spruance/")
    assert "Destroyer (DD)" in page.texts(".subtitle")[0]
    assert page.texts("main section h2")[0].startswith("Weapons")
    harpoon = next(text for text in page.texts(".mounts tbody") if "Harpoon" in text)
    assert "2 mounts, 1 firing port and 1 firing starboard, each with 4 tubes or rails" in harpoon
    assert "Ships 3 * –60 nm" in harpoon


def test_compare_shows_the_best_air_defense_ship_and_keeps_estimate_marks(starter):
    page = Visitor().open("/compare/?pick=Oliver+Hazard+Perry&pick=Knox&pick=Krivak+I")
    jobs = page.texts("tbody th.group")
    assert jobs[:5] == ["Air defense", "Strike", "Anti-submarine", "Sensors", "Survival"]
    row = next(row for row in page.soup.select("tbody tr") if "Range against aircraft" in row.text)
    assert [("▲" in cell.text, "*" in cell.text) for cell in row.select("td")] == [
        (True, True),
        (False, True),
        (False, True),
    ]
    assert "Line of sight row" not in page.text


def test_a_matchup_row_says_why_its_figure_is_not_the_records(visitor):
    page = visitor.open("/matchup/?first=Spruance&second=Foxtrot")
    assert "The damage ratio is a hit's damage divided by" in page.text
    rows = visitor.open("/matchup/?first=Spruance&second=Osa+II").texts("tr")
    assert any(row.startswith("Mk45") and "Beyond half range" in row for row in rows)
    assert any(row.startswith("RIM-7M") and "50% further than its 8 nm" in row for row in rows)


def test_a_record_links_to_a_calculator_that_fills_in_its_figures(visitor):
    form = visitor.open("/ships/us-spruance/").follow("Breakdown")
    assert form.typed("for_ship") == "Spruance"
    assert "0, 36, 72, 108, 130, 144" in form.press("Work it out").text
    assert "0, 25, 50, 75, 90, 100" in form.press("Work it out", damage_points="100").text


def test_a_calculator_takes_a_chance_as_pages_print_it_and_brings_up_the_number_pad(visitor):
    form = visitor.open("/calculators/air-defense/")
    assert form.soup.select_one("[name=hit_pct]")["inputmode"] in {"numeric", "decimal"}
    assert form.press("Work it out", hit_pct="40%*").texts(".answer dd") == ["40%"]


def test_an_unknown_name_in_a_calculator_is_shown_where_the_answer_would_be(visitor):
    page = visitor.open("/calculators/breakdown/?for_ship=Spruanse", 400)
    assert "Did you mean Spruance?" in page.texts("#answer [role=alert]")[0]


def test_every_figure_that_a_name_fills_in_is_an_argument_and_comes_from_a_real_member():
    for name, slots in SLOTS.items():
        arguments = {argument.name for argument in rules.CALCULATORS[name].arguments}
        for slot in slots:
            known = set()
            for collection in slot.among:
                known |= {*COLLECTIONS[collection].fields, *rules.DERIVED_TYPES[collection].__annotations__}
            takes = dict(slot.takes)
            assert (name, takes.keys() - arguments, {*takes.values()} - known) == (name, set(), set())


def test_calculators_are_grouped_by_game_and_step(visitor):
    page = visitor.open("/calculators/")
    assert page.texts("main h2")[0] == "Harpoon"
    assert page.texts("main h3")[:5] == ["Before the game", "Movement", "Detection", "Attack", "Damage"]


def test_a_pad_is_aft_unless_told(visitor):
    page = visitor.open("/designer/").press("Add the line", {"line-weapon": "SH-2F"})
    assert page.typed("mounts").startswith("Aft Pad")


def test_errata_fold_away_what_was_only_recompiled(editor):
    editor.open("/releases/").press("Cut the release", name="1988.1")
    write("missiles", key="harpoon", max_range_nm=70)
    page = editor.open("/errata/")
    folded = " ".join(page.texts("main details"))
    assert ("Spruance" in folded, "Max range 60 nm 70 nm" in page.texts("tr")) == (True, True)


def test_gaps_are_narrowed_to_a_force_or_a_game(editor):
    write("ships", name="Tern", nation="no")
    assert "Tern" in editor.open("/gaps/?annex=ships").text
    assert "Tern" not in editor.open("/gaps/?annex=ships&force=gulf-of-sidra").text
    page = editor.open("/gaps/?annex=ships&system=mnr")
    assert ("MNR" in page.text, "Micronauts" in " ".join(page.texts(".findings"))) == (True, False)
