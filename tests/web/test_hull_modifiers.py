"""The forms give a ship her category's damage modifier, though no box of it is ticked."""

from tests.web.visiting import document

TANKER = {"name": "Brage", "nation": "no", "type": "Tanker", "category": "merchant", "standard_tons": "35000"}


def points():
    return document("ships/no-brage")["derived"]["damage_points"]


def test_the_designer_previews_and_saves_it(editor):
    page = editor.open("/designer/").press("Update the", TANKER)
    assert "Damage points 350" in page.text
    page.press("Save to the catalog")
    assert points() == 350


def test_the_record_form_brings_it_keeps_it_and_swaps_it(editor):
    editor.open("/new/ships/").press("Save", TANKER)
    assert points() == 350
    page = editor.open("/ships/no-brage/edit/").press("Save", damage_modifiers=[])
    assert "merchant damage modifier" in page.text
    editor.open("/ships/no-brage/edit/").press("Save", category="auxiliary")
    assert points() == 524
