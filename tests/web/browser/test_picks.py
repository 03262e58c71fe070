"""The bar of picked records, across tabs."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_picks_carry_over_to_a_new_tab_and_tabs_stay_in_step(open_page):
    first = open_page()
    first.goto("/ships/")
    first.get_by_label("Pick Foxtrot").check()
    second = first.context.new_page()
    second.goto("/ships/")
    expect(second.get_by_label("Pick Foxtrot")).to_be_checked()
    second.get_by_label("Pick Spruance").check()
    expect(first.locator("[data-tray] li")).to_have_text(["Foxtrot ×", "Spruance ×"])
    first.get_by_role("button", name="Clear", exact=True).click()
    expect(second.get_by_label("Pick Spruance")).not_to_be_checked()
    expect(second.locator("[data-tray]")).to_be_hidden()


def test_picking_works_whatever_the_browser_had_kept(open_page):
    page = open_page()
    page.goto("/")
    page.evaluate("localStorage.setItem('selection', '[[')")
    page.goto("/ships/")
    page.get_by_label("Pick Foxtrot").check()
    expect(page.locator("[data-tray] li")).to_have_text(["Foxtrot ×"])
