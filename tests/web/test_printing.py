import re
from io import BytesIO

import openpyxl
import pytest

from annexes.operations import releasing
from annexes.store import documents
from tests.web.visiting import document, write


def test_units_ticked_in_a_list_print_as_a_pack_without_being_saved(visitor):
    before = documents.stamp().change
    form = visitor.open("/ships/").press("Print a pack", pick=["ships/us-spruance", "ships/ly-osa-ii"])
    assert form.typed("units.side")[:2] == ["United States", "Libya"]
    text = form.press("Print the pack", {"units.name": ["Kinkaid"]}).text
    assert all(name in text for name in ("Kinkaid", "Osa II"))
    assert documents.stamp().change == before


def test_a_picked_aircraft_prints_with_the_figures_of_its_standard_sonobuoys(visitor):
    write("aircraft", key="us-sh-2f-seasprite", sonobuoys=15)
    write("sonars", key="difar", name="DIFAR", passive_range_nm=7.77)
    assert "7.77" in visitor.open("/print/pack/?pick=SH-2F").press("Print the pack").text


def test_one_side_of_a_force_prints_alone_in_any_game_system(visitor):
    warning = visitor.open("/forces/gulf-of-sidra/").press("Print", system="mnr", side="Libya")
    text = warning.press("Print anyway").text
    assert ("Osa II" in text, "Spruance" in text) == (True, False)


@pytest.mark.parametrize(
    ("address", "status", "why"),
    [
        ("/ships/us-spruance/sheet.pdf?scale=0", 400, "scale"),
        ("/ships/us-spruance/sheet.pdf?system=chess", 400, "game system"),
        ("/forces/gulf-of-sidra/sheet.pdf?side=Green", 400, "Green"),
        ("/missiles/harpoon/sheet.pdf", 404, "Data Annex Book"),
    ],
)
def test_a_sheet_that_cannot_be_printed_is_a_page_that_says_why(visitor, address, status, why):
    assert why in visitor.open(address, status).text


def test_a_pack_with_a_fault_says_which_row(visitor):
    units = {"units.side": ["Blue", "Red"], "units.platform": ["Spruance", "Foxtrott"]}
    page = visitor.open("/print/pack/").press("Print the pack", units)
    assert page.error("units").startswith("Row 2")
    assert "Did you mean Foxtrot?" in page.error("units")
    assert "Name at least one" in visitor.open("/print/pack/").press("Print the pack").error("units")


def test_an_editor_keeps_a_pack_as_a_force(editor):
    editor.open("/print/pack/?pick=Spruance").press("Save as a force", name="Friday")
    assert [unit["platform"] for unit in document("forces/friday")["units"]] == ["ships/us-spruance"]


@pytest.mark.parametrize(
    ("button", "title"),
    [
        ("The Data Annex Book", b"Annex Book"),
        ("Form 3", b"Form 3"),
        ("Harpoon", b"card"),
        ("Command at Sea", b"card"),
    ],
)
def test_the_print_page_gives_each_kind_of_pdf(visitor, button, title):
    response = visitor.open("/print/").press(button).response
    assert response.content.startswith(b"%PDF")
    assert title in response["Content-Disposition"].encode()


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("blank=9", 400),
        ("card=chess", 400),
        ("blank=1&paper=a3", 400),
        ("blank=1&scale=0", 400),
        ("release=x", 404),
    ],
)
def test_a_download_that_cannot_be_made_says_why(visitor, query, status):
    assert visitor.open(f"/print/download/?{query}", status).texts("h1")


def test_a_release_is_cut_and_keeps_its_figures(editor, visitor):
    editor.open("/releases/").press("Cut the release", name="1988.1")
    write("ships", key="us-spruance", crew=4321)
    content = visitor.open("/releases/").follow("Workbook").response.content
    sheets = openpyxl.load_workbook(BytesIO(content), read_only=True).worksheets
    cells = {cell for sheet in sheets if "Ships" in sheet.title for row in sheet.values for cell in row}
    assert (296 in cells, 4321 in cells) == (True, False)
    assert "already" in editor.open("/releases/").press("Cut the release", name="1988.1").error("name")


def test_errata_list_what_changed_and_which_sheets_to_print_again(editor, visitor):
    assert "no release yet" in visitor.open("/errata/", 404).text
    editor.open("/releases/").press("Cut the release", name="1988.1")
    write("missiles", key="harpoon", max_range_nm=70)
    page = visitor.open("/releases/").follow("Errata since")
    assert ("Max range 60 nm 70 nm" in page.texts("tr"), page.texts(".run li")) == (
        True,
        ["Spruance", "Gulf of Sidra"],
    )
    assert "Max range 60 nm 70 nm" in visitor.open(page.soup.select_one(".heading .primary")["href"]).text


def test_the_print_control_remembers_its_choices(visitor):
    visitor.open("/ships/us-spruance/").press("Print", paper="letter", distances="inches")
    page = visitor.open("/ships/ly-osa-ii/")
    assert (page.typed("paper"), page.typed("distances")) == ("letter", "inches")
    assert b"612 792" in page.press("Print").response.content


def test_a_sheet_prints_from_a_release(editor):
    editor.open("/releases/").press("Cut the release", name="1988.1")
    write("ships", key="us-spruance", name="Kinkaid")
    text = editor.open("/ships/us-spruance/").press("Print", release="1988.1").text
    assert ("release 1988.1" in text, "Kinkaid" in text) == (True, False)


def test_an_empty_card_is_warned_of_and_each_games_file_has_its_own_name(visitor):
    warning = visitor.open("/ships/us-spruance/").press("Print", system="mnr")
    assert "Spruance has no figures for Modern Naval Rules" in warning.text
    names = [
        warning.press("Print anyway").response["Content-Disposition"],
        *(
            visitor.open(f"/ships/us-spruance/sheet.pdf?{query}").response["Content-Disposition"]
            for query in ("", "system=cas")
        ),
    ]
    assert len(set(names)) == 3


def test_more_aircraft_than_a_ship_can_hold_are_warned_of(visitor):
    units = {"units.side": ["Blue"] * 2, "units.platform": ["Spruance", "SH-2F"], "units.count": ["1", "6"]}
    page = visitor.open("/print/pack/").press("Print the pack", units | {"units.aboard": ["", "Spruance"]})
    assert "Before you print" in page.text
    assert "room for 2 aircraft, and 6 are aboard" in page.texts("[role=alert]")[0]


@pytest.mark.parametrize("address", ["/print/pack/", "/new/forces/"])
def test_every_pick_becomes_a_unit_or_the_page_says_why_not(editor, address):
    page = editor.open(f"{address}?{'&'.join(['pick=Spruance'] * 150)}")
    assert page.typed("units.platform").count("Spruance") == 150
    refusal = editor.open(f"{address}?{'&'.join(['pick=Spruance'] * 501)}", 400).text
    assert "at most 500 rows of units, and 501 are picked" in refusal


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("/forces/gulf-of-sidra/sheet.pdf?side=Libya&side=United+States", "side"),
        ("/ships/us-spruance/sheet.pdf?release=first&release=", "release"),
        ("/print/download/?blank=1&blank=2", "blank"),
        ("/errata/?from=first&from=now", "from"),
        ("/errata.pdf?to=first&to=now", "to"),
        ("/errata.pdf?paper=a4&paper=letter", "paper"),
        ("/ships/?type=DD&type=PTG", "type"),
        ("/ships/us-spruance/?release=first&release=now", "release"),
        ("/search/?q=Osa&q=Spruance", "q"),
        ("/designer/?name=Oslo&name=Bergen", "name"),
        ("/calculators/damage-points/?displacement_tons=1&displacement_tons=2", "displacement_tons"),
        ("/api/v1/forces/gulf-of-sidra/pack.pdf?side=Libya&side=United+States", "side"),
    ],
)
def test_an_option_that_is_given_twice_is_refused(fleet, client, address, name):
    releasing.create_release("first")
    response = client.get(address)
    assert response.status_code == 400
    assert re.search(rf"{name}\S* is given twice", response.text)


def test_errata_name_the_game_whose_card_changed(visitor):
    releasing.create_release("first")
    write("ships", key="us-spruance", mnr_attack_dice=5)
    expected = ["Spruance (Modern Naval Rules)", "Gulf of Sidra (Modern Naval Rules)"]
    assert visitor.open("/errata/").texts(".run li") == expected
    assert expected[0] in visitor.open("/errata.pdf").text


def test_errata_link_to_a_reference_card_that_changed(visitor):
    releasing.create_release("first")
    write("tables", key="mnr-dice", cells=[{"row": "stealth", "column": "value", "value": -2}])
    card = visitor.open("/errata/").follow("Reference card (Modern Naval Rules)")
    assert "REFERENCE CARD" in card.text


def test_errata_tell_only_an_editor_of_an_unpublished_pack_and_print_it_only_on_request(editor, visitor):
    write("forces", name="Ambush", units=["Blue: Spruance"])
    releasing.create_release("first")
    write("missiles", key="harpoon", max_range_nm=70)
    write("forces", key="ambush", remarks="Mines at dawn")
    # The editor asks first, so that a shared cache would show.
    page = editor.open("/errata/")
    assert page.texts(".run li") == ["Spruance", "Ambush (unpublished)", "Gulf of Sidra"]
    whole = page.follow("Print with unpublished forces")
    assert ("Ambush (unpublished)" in whole.text, "Mines at dawn" in whole.text) == (True, True)
    for text in (
        page.follow("Print").text,
        visitor.open("/errata/").source,
        visitor.open(whole.address).text,
    ):
        assert ("Spruance" in text, re.search("ambush|mines|unpublished", text, re.I)) == (True, None)
