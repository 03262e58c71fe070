import pytest

from annexes.store import documents
from tests.web.visiting import PASSWORD, document


def test_the_preview_follows_the_rules_and_writes_nothing(visitor):
    before = documents.stamp().change
    design = {"standard_tons": "5830", "speed_kts": "33", "damage_modifiers": ["aluminum-superstructure"]}
    page = visitor.open("/designer/").press("Update the", design)
    assert " ".join(page.texts(".breakdown td")) == "0 36 72 108 130 144 33 25 16 8 0 Sinks"
    assert documents.stamp().change == before


def test_a_design_is_not_laid_over_its_namesake(visitor):
    page = visitor.open("/designer/?name=Spruance&nation=us&type=DD&standard_tons=100")
    assert "Harpoon" not in page.texts("#preview")[0]
    assert "144" not in page.texts(".headline")[0]


def test_a_bad_line_is_pointed_out_and_the_rest_is_still_drawn(visitor):
    page = visitor.open("/designer/").press("Update the", mounts="F(1)1 Mk45 127mm/54\nA(8", crew="lots")
    assert page.error("mounts").startswith("Line 2")
    assert page.error("crew")
    assert "Mk45 127mm/54" in page.texts("svg.deck-plan")[0]
    assert page.press("Print").soup.select("#preview")


@pytest.mark.parametrize(
    ("picked", "line"),
    [
        (
            {"weapon": "Mk45 127mm/54", "arcs": "F/A", "director": "SPG-60"},
            "F/A(1)2 Mk45 127mm/54 //1 SPG-60",
        ),
        ({"weapon": "harpoon", "arcs": "P/S", "barrels": "4"}, "P/S(4)2 Launcher w/4 Harpoon"),
        ({"weapon": "SH-2F", "arcs": "A", "count": "2"}, "Aft Pad(1)2 SH-2F Seasprite"),
    ],
)
def test_a_picked_weapon_becomes_a_line(visitor, picked, line):
    page = visitor.open("/designer/").press(
        "Add the line", {f"line-{name}": text for name, text in picked.items()}
    )
    assert (page.typed("mounts"), page.error("mounts")) == (line, "")


def test_a_weapon_that_is_not_in_the_catalog_cannot_be_picked(visitor):
    page = visitor.open("/designer/").press("Add the line", {"line-weapon": "Harpon"})
    assert ("Did you mean Harpoon?" in page.error("line-weapon"), page.typed("mounts")) == (True, "")


def test_anyone_can_print_a_design(visitor):
    sheet = visitor.open("/ships/us-spruance/").follow("Open in the designer").press("Print", name="Kidd")
    assert "Kidd" in sheet.text
    assert "Tomahawk" in sheet.text


def test_saving_asks_for_a_login_and_then_goes_ahead(visitor, editor):
    login = visitor.open("/designer/").press("Save", name="Kestrel", mounts="F(1)1 Mk45 127mm/54")
    assert document("ships/us-kestrel") is None
    saved = login.press("Log in", {"login-username": "ann", "login-password": PASSWORD})
    assert saved.address == "/ships/us-kestrel/"
    assert document("ships/us-kestrel")["mounts"][0]["weapon"] == "guns/mk45-127mm-54"


def test_saving_under_a_name_that_is_taken_keeps_the_design(editor):
    page = editor.open("/designer/").press("Save", name="Spruance", type="DD")
    assert "already" in page.error("name")
    assert (page.typed("standard_tons"), document("ships/us-spruance")["standard_tons"]) == ("3000", 5830)
