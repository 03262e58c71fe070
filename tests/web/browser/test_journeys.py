"""What players and maintainers come to do, each from start to end. No two of them change the same figure."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visiting import PASSWORD, text_of_pdf

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.locator("main").get_by_role("link", name=name, exact=True).first.click()


def printed_by(page, control):
    """Click the control, and return the text of the PDF that it opens.

    The PDF is kept from Chromium's viewer, which is slow to start.
    """
    sheet = re.compile(r"\.pdf")
    page.route(sheet, lambda route: route.fulfill(status=204))
    with page.expect_response(sheet) as opened:
        control.click(no_wait_after=True)
    page.unroute(sheet)
    response = page.request.get(opened.value.url)
    assert response.headers["content-type"] == "application/pdf"
    return text_of_pdf(response.body())


def test_find_a_ship_and_download_its_sheet_by_keyboard_without_script(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("spurance\n")
    page.get_by_role("link", name="Spruance", exact=True).press("Enter")
    expect(page.get_by_role("img", name="Deck plan of Spruance")).to_be_visible()
    page.get_by_role("link", name=re.compile("Breakdown.*working")).press("Enter")
    expect(page.locator("#working-breakdown").get_by_text("7.2.2.1").first).to_be_visible()
    page.locator("h1").get_by_role("link", name="Spruance").press("Enter")
    sheet = printed_by(page, page.locator("main").get_by_role("button", name="Print", exact=True))
    assert "Spruance" in sheet
    assert "144" in sheet


def test_design_and_save_a_ship(open_page):
    open_page(editor=True)
    page = open_page()
    page.goto("/designer/")
    page.get_by_label("Name", exact=True).fill("Kestrel")
    page.get_by_label("Tonnage").fill("5830")
    page.get_by_label("Speed (kts)", exact=True).fill("33")
    page.get_by_text("Damage modifiers").click()
    page.get_by_label("Aluminum superstructure").check()
    expect(page.locator(".breakdown tr").first.locator("td")).to_have_text(
        ["0", "36", "72", "108", "130", "144"]
    )

    page.get_by_label("Weapons", exact=True).fill("P/S(4)2 Mk141 w/4 Tomah")
    expect(page.locator("#id_mounts_error")).to_contain_text("Unknown")
    page.get_by_role("group", name="Suggested names").get_by_role("button", name="Tomahawk").click()
    expect(page.locator("#id_mounts_error")).to_be_empty()
    expect(page.locator(".deck-plan")).to_contain_text("Mk141")
    page.wait_for_url(re.compile("Tomahawk"))
    page.reload()
    page.get_by_text("Pick a weapon").click()
    page.get_by_label("Weapon or helicopter").fill("Mk45 127mm/54")
    press(page, "Add the line")
    expect(page.locator(".deck-plan")).to_contain_text("Mk45 127mm/54")

    press(page, "Save to the catalog")
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    expect(page).to_have_url(re.compile("/ships/us-kestrel/$"))
    expect(page.locator(".mounts .line")).to_have_text(
        ["P/S(4)2 Mk141 w/4 Tomahawk D", "F(1)1 Mk45 127mm/54 C"]
    )


def test_fix_a_missiles_range_and_see_its_carriers_change(open_page):
    page = open_page(editor=True)
    page.goto("/ships/us-spruance/")
    harpoon = page.locator(".chart tr", has_text="Harpoon")
    expect(harpoon).to_contain_text("3–60")
    follow(page, "Harpoon")
    # Other tests may have copied Spruance on this server.
    carriers = page.request.get("/api/v1/missiles/harpoon/users/").json()["count"]
    follow(page, "Edit")
    page.get_by_label("Max range (nm)").fill("2")
    press(page, "Save")
    expect(page.locator("#id_min_range_nm_error")).to_contain_text("cannot be above Max range (2)")
    page.get_by_label("Max range (nm)").fill("70")
    press(page, "Save")
    expect(page.get_by_role("status").first).to_contain_text(f"It also changed {carriers} record")
    page.locator("#users").get_by_role("link", name="Spruance").click()
    expect(harpoon).to_contain_text("3–70")


def test_import_a_messy_file(open_page, samples):
    page = open_page(editor=True)
    page.goto("/import/")
    page.get_by_label("Files").set_input_files(samples / "club-ships.csv")
    press(page, "Check it")
    expect(page.locator(".headline")).to_have_text(re.compile(r"Created\s*3"))
    page.get_by_label("Read Painted? as").select_option("remarks")
    press(page, "Check again")
    press(page, "Confirm the import")
    follow(page, "Oslo")
    expect(page.locator(".listing").first).to_contain_text("1,450 long tons")
    expect(page.locator("section", has=page.get_by_role("heading", name="Remarks"))).to_contain_text("yes")


def test_hit_an_edit_conflict(open_page):
    mine, theirs = open_page(editor=True), open_page(editor=True)
    for page, crew in ((mine, "31"), (theirs, "26")):
        page.goto("/ships/ly-osa-ii/edit/")
        page.get_by_role("textbox", name="Crew").fill(crew)
    theirs.get_by_label("Number, row 1").fill("511")
    theirs.get_by_label("Name, row 1").fill("Al Katum")
    press(theirs, "Save")
    expect(theirs.get_by_role("status").first).to_contain_text("Saved as change")
    press(mine, "Save")
    expect(mine.get_by_role("alert").get_by_role("row", name="Crew")).to_contain_text(re.compile(r"26\s*31"))
    press(mine, "Save")
    expect(mine.locator(".listing").first).to_contain_text(re.compile(r"Crew\s*31"))
    expect(mine.locator(".listing").first).to_contain_text("Al Katum 511")


def test_build_a_force_and_print_one_side(open_page):
    page, stranger = open_page(editor=True), open_page()
    page.goto("/forces/")
    follow(page, "New force")
    page.get_by_label("Name", exact=True).fill("Night patrol")
    units = page.get_by_role("group", name="Units")
    roster = [("Blue", "Spruance", "Kinkaid"), ("Blue", "SH-2F", "Magus"), ("Red", "Osa II", "Al Bitar")]
    # The form starts with three rows, so the last unit goes in one that typing has added.
    for row, (side, platform, name) in enumerate([*roster, ("Red", "Foxtrot", "Al Badr")], 1):
        units.get_by_label(f"Side, row {row}").fill(side)
        units.get_by_label(f"Name, row {row}").fill(name)
        units.get_by_label(f"Class, row {row}").fill(platform)
    expect(page.locator("datalist option", has_text="Foxtrot")).to_be_attached()
    press(page, "Save")
    expect(page.get_by_text("Only you (its owner) and administrators can see")).to_be_visible()
    address = page.url
    assert stranger.goto(address).status == 404

    page.get_by_text("Print options").click()
    page.get_by_label("Sides").select_option("Red")
    pack = printed_by(page, page.get_by_role("button", name="Print", exact=True))
    assert [name in pack for name in ("Al Bitar", "Al Badr", "Kinkaid", "Spruance")] == [
        True,
        True,
        False,
        False,
    ]
    page.goto(address)
    press(page, "Publish")
    expect(page.get_by_role("status").first).to_contain_text("Saved as change")
    assert stranger.goto(address).status == 200


def test_a_frigate_goes_from_a_paste_to_a_sheet_with_rated_weapons(open_page, samples):
    page = open_page()
    page.goto("/")
    page.get_by_role("link", name="Add a ship").first.click()
    page.get_by_label("The infobox").fill((samples / "skarv-pasted.txt").read_text("utf-8"))
    page.get_by_role("button", name="Read it").click()
    page.get_by_label("It is not a weapon").check()
    expect(page.get_by_text("She is ready to play")).to_be_visible()
    # Chromium shows a PDF in a viewer that keeps its bytes from the test, so the form is sent from here.
    sent = page.locator("[data-preview]").evaluate("form => Object.fromEntries(new FormData(form))")
    sheet = text_of_pdf(page.request.post("/designer/", form=sent | {"action": "print"}).body())
    # A 40 mm gun of unknown age hits aircraft and boats on 30%, for 15 × (40 / 127)^1.4 points.
    assert re.search(r"Fjell 40mm.{0,80}30%\*?.{0,40}30%\*? 3", sheet)
