"""What needs script, at a desk and on a phone."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


@pytest.fixture(params=[DESK, PHONE], ids=["desk", "phone"])
def viewport(request):
    return request.param


def test_search_suggests_and_ticks_last_across_lists_into_one_pack(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/ships/")
    page.get_by_label("Pick Foxtrot").check()
    page.get_by_label("Type").select_option("destroyer")
    page.get_by_role("button", name="Filter", exact=True).click()
    page.get_by_label("Pick Spruance").check()
    tray = page.locator("[data-tray]")
    tray.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("row", name="Range against submarines").first).to_contain_text("▲")
    page.get_by_role("searchbox").first.fill("seasp")
    page.get_by_role("link", name=re.compile("^SH-2F Seasprite ·")).click()
    page.get_by_role("checkbox", name="Pick").check()
    expect(tray).to_be_in_viewport()
    tray.get_by_role("link", name="Print a pack").click()
    for row, name in enumerate(["Foxtrot", "Spruance", "SH-2F Seasprite"], 1):
        expect(page.get_by_label(f"Class, row {row}")).to_have_value(name)
    page.locator("[name='units.loadout']").nth(2).focus()
    expect(page.locator("datalist option[value=ASW]")).to_be_attached()


def test_print_and_its_options_are_at_the_top_and_enter_downloads_no_book(open_page, viewport):
    page, asked = open_page(viewport=viewport), []
    page.goto("/ships/us-spruance/")
    page.get_by_text("Print options").click()
    expect(page.get_by_label("Paper")).to_be_in_viewport()
    page.goto("/print/")
    page.on("request", lambda sent: asked.append(sent.url))
    page.get_by_label("Scale").press("Enter")
    page.goto("/")
    assert not [url for url in asked if "download" in url]


def test_a_calculators_answer_and_its_error_come_into_view(open_page, viewport):
    page = open_page(viewport=viewport)
    page.goto("/calculators/air-defense/")
    page.get_by_label("Hit (%)").fill("lots")
    page.keyboard.press("Enter")
    expect(page.locator("#answer [role=alert]")).to_be_in_viewport()
    page.get_by_label("Hit (%)").fill("40%")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_be_in_viewport()


def test_enter_in_the_weapon_picker_adds_the_line_or_shows_why_not(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/designer/?from=Osa+II")
    page.get_by_text("Pick a weapon").click()
    page.get_by_label("Weapon or helicopter").fill("Blunderbuss")
    page.keyboard.press("Enter")
    expect(page.locator("#id_line-weapon_error")).to_contain_text("Blunderbuss")
    expect(page.locator("#id_line-weapon_error")).to_be_in_viewport()
    page.get_by_label("Weapon or helicopter").fill("SH-2F")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Weapons", exact=True)).to_have_value(re.compile("Aft Pad"))


def test_figures_are_copied_from_the_book_by_keyboard_alone(open_page):
    page = open_page(editor=True)
    page.goto("/forces/gulf-of-sidra/book/")
    left = int(page.locator("[data-left]").inner_text())
    page.keyboard.type("7\n")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("8\n")
    expect(page.locator("[data-left]")).to_have_text(str(left - 2))


def test_the_bar_says_what_a_button_leaves_out_and_stays_off_forms(open_page):
    page = open_page()
    for address, name in [("/missiles/", "Harpoon"), ("/ships/", "Foxtrot"), ("/ships/", "Spruance")]:
        page.goto(address)
        page.get_by_label(f"Pick {name}", exact=True).check()
    tray = page.locator("[data-tray]")
    expect(tray.get_by_role("link")).to_have_text(
        ["Compare (2 of 3)", "Print a pack (2 of 3)", "Make a force (2 of 3)"]
    )
    for address in ("/print/pack/", "/designer/"):
        page.goto(address)
        expect(tray.locator("li")).to_have_count(3)
        expect(tray).to_be_hidden()
