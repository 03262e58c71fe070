"""No edit is lost in the browser, and none is made twice."""

import pytest

from annexes.reading import Reader
from tests.web.visiting import document, write

SPRUANCE, EDIT = "ships/us-spruance", "/ships/us-spruance/edit/"


def test_two_editors_change_different_weapon_lines(editor, colleague):
    mine, theirs = editor.open(EDIT), colleague.open(EDIT)
    lines = mine.typed("mounts").splitlines()
    theirs.press("Save", mounts="\n".join(lines[1:]))
    saved = mine.press("Save", mounts="\n".join(lines).replace("w/4 Harpoon", "w/2 Harpoon"))
    assert "Saved as change" in saved.text
    now = [mount["line"] for mount in document(SPRUANCE)["mounts"]]
    assert now == [line.replace("w/4 Harpoon", "w/2 Harpoon") for line in lines[1:]]


def test_only_the_load_that_both_changed_is_marked(editor, colleague):
    mine, theirs = (user.open("/aircraft/us-sh-2f-seasprite/edit/") for user in (editor, colleague))
    theirs.press("Save", loadouts="ASW: 3 Mk46 F\nLong patrol: 2 Mk46, 1 Drop tank F, G")
    clash = mine.press("Save", loadouts=mine.typed("loadouts").replace("ASW: 2", "ASW: 1"))
    assert clash.texts(".differences tr")[1:] == [
        "Ordnance loads, line 1 ASW: 2 Mk46 F ASW: 3 Mk46 F ASW: 1 Mk46 F"
    ]
    assert clash.typed("loadouts") == "ASW: 1 Mk46 F\nLong patrol: 2 Mk46, 1 Drop tank F, G"


def test_a_form_that_comes_back_after_its_save_can_undo_it_and_nothing_else(editor):
    form = editor.open("/missiles/rim-7m/edit/")
    old = form.typed("max_range_nm")
    write("missiles", key="rim-7m", speed_kts=2222)
    form.press("Save", max_range_nm="80")
    assert "Saved as change" in form.press("Save", max_range_nm=old).text
    missile = document("missiles/rim-7m")
    assert (missile["max_range_nm"], missile["speed_kts"]) == (float(old), 2222)


@pytest.mark.parametrize(
    ("address", "first", "button", "typed", "said"),
    [
        (EDIT, None, "Save", {"crew": "300"}, "Saved as change"),
        ("/new/radars/", None, "Save", {"name": "AWS-9"}, "Saved as change"),
        ("/radars/spare/delete/", None, "Delete", {}, "Deleted Spare"),
        ("/radars/spare/merge/", ("Show", {"into": "SPS-55"}), "Merge", {}, "Merged Spare"),
        ("/import/", ("", {"text": "Oslo\nNation: Norway\nCrew: 150"}), "Confirm", {}, "Imported"),
        ("/changes/{}/", ("Revert", {}), "Confirm", {}, "Reverted change"),
        ("/designer/", None, "Save", {}, "Saved as change"),
        ("/releases/", None, "Cut", {"name": "1.0"}, "Release 1.0 holds"),
    ],
)
def test_a_double_click_reports_the_one_success(editor, address, first, button, typed, said):
    number = write("radars", name="Spare").change
    page = editor.open(address.format(number))
    page = page.press(*first) if first else page
    once, twice = page.press(button, typed), page.press(button, typed)
    assert said in once.text
    assert (twice.status, twice.address, twice.texts(".note")) == (200, once.address, once.texts(".note"))
    assert Reader().last_change() <= number + 1


def test_the_site_asks_before_a_value_becomes_unknown(editor):
    write("ships", name="Oslo", nation="no", standard_tons=1450)
    asked = editor.open("/ships/no-oslo/edit/").press("Save", standard_tons="")
    assert "Damage points" in asked.texts(".note.warning")[0]
    assert document("ships/no-oslo")["standard_tons"] == 1450
    assert "Saved as change" in asked.press("Save anyway").text
    assert document("ships/no-oslo")["derived"]["damage_points"] is None


@pytest.mark.parametrize(
    "values",
    [{"damage_modifier_pct": -50}, {"type": "AO", "category": "combatant"}],
)
def test_the_designer_opens_a_ship_with_its_damage_points(visitor, values):
    write("ships", key="us-spruance", **values | {"damage_modifiers": []})
    points = document(SPRUANCE)["derived"]["computed_damage_points"]
    assert f"Damage points {points}" in visitor.open("/designer/?from=Spruance").text


def test_the_main_print_button_sends_the_chosen_side(visitor):
    page = visitor.open("/forces/gulf-of-sidra/")
    pack = page.press("Print", side="Libya").text
    assert "Find it and sink it" in pack
    assert "radar picket" not in pack


def test_a_pack_form_far_past_the_limit_is_refused_without_being_shown_again(visitor):
    refused = visitor.open("/print/pack/").press("Print", {"units.side": ["Blue"] * 30_000})
    assert (refused.status, "limit is 500" in refused.text) == (400, True)


def test_a_pack_has_one_limit_for_all_its_sides(visitor):
    write("ships", name="Nimitz", nation="us", air_group=["82 SH-2F"])
    write("forces", name="Armada", published=True, units=[f"Side {n}: 20 Nimitz" for n in range(20)])
    assert "at most 2,000 ships and aircraft" in visitor.open("/forces/armada/sheet.pdf", 400).text


def test_a_unit_that_is_added_follows_a_side_that_another_editor_renamed(editor):
    form, force = editor.open("/forces/gulf-of-sidra/edit/"), "forces/gulf-of-sidra"
    write("forces", key="gulf-of-sidra", sides=[document(force)["sides"][0], {"name": "Tripoli"}])
    added = {"units.side": "Libya", "units.platform": "Foxtrot"}
    form.press("Save", {name: [*form.typed(name)[:3], text] for name, text in added.items()})
    assert [unit["side"] for unit in document(force)["units"]][2:] == ["Tripoli", "Tripoli"]
