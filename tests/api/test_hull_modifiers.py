"""An empty list of modifiers does not keep a ship from her category's."""

TANKER = {"name": "Brage", "nation": "no", "standard_tons": 35_000, "category": "merchant"}
BRAGE = "ships/no-brage/"
EMPTY = {"damage_modifiers": []}


def points(response):
    return response.json()["derived"]["damage_points"]


def test_post_put_and_patch_bring_it(editor):
    assert points(editor.post("ships/", TANKER | EMPTY | {"damage_modifier_pct": None})) == 350
    assert points(editor.put(BRAGE, TANKER | EMPTY)) == 350
    patched = editor.patch(BRAGE, EMPTY)
    assert points(patched) == 350
    assert "merchant damage modifier" in patched["Annex-Notices"]
    assert points(editor.patch(BRAGE, EMPTY | {"damage_modifier_pct": 0})) == 699


def test_a_put_of_what_get_gave_with_another_category_swaps_it(editor):
    ship = editor.post("ships/", TANKER).json()
    assert points(editor.put(BRAGE, ship | {"category": "auxiliary"})) == 524
