"""A member's way from an invitation to an accepted correction and a reprinted sheet."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.checking import PHONE, faults, overflow, with_axe
from tests.web.browser.conftest import serve
from tests.web.browser.test_journeys import follow, press, printed_by
from tests.web.visiting import PASSWORD

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site(chromium, originals, tmp_path_factory):
    """Serve a catalog of its own, since the other modules expect Spruance as she was."""
    yield from serve(originals, "fleet", tmp_path_factory.mktemp("club"))


def join(open_page, administrator, name):
    administrator.goto("/accounts/")
    administrator.get_by_label("Who it is for").fill(name)
    press(administrator, "Make an invitation")
    member = with_axe(open_page(viewport=PHONE))
    member.goto(administrator.get_by_label("Send this link").input_value())
    member.get_by_label("Username").fill(name)
    member.get_by_label("Password", exact=True).fill(PASSWORD)
    member.get_by_label("Password confirmation").fill(PASSWORD)
    press(member, "Create the account")
    expect(member.get_by_text("You are a member")).to_be_visible()
    return member


def sheet_of_spruance(page):
    page.goto("/ships/us-spruance/")
    return printed_by(page, page.locator("main").get_by_role("button", name="Print", exact=True))


def test_from_an_invitation_to_a_reprinted_sheet(open_page):
    editor = with_axe(open_page(editor=True, viewport=PHONE, color_scheme="dark"))
    editor.goto("/releases/")
    editor.get_by_label("Name").fill("1988")
    press(editor, "Cut the release")
    member = join(open_page, editor, "kim")
    found = overflow(member) + faults(member) + overflow(editor) + faults(editor)

    member.goto("/ships/us-spruance/")
    follow(member, "Suggest a correction")
    member.get_by_label("Speed (kts)", exact=True).fill("37")
    member.get_by_label("Reason").fill("As on her trials")
    member.locator(".grounds").get_by_label("Source").fill("A Book of Trials")
    found += overflow(member)
    press(member, "Suggest it")
    expect(member.get_by_text("Nothing changes until an editor accepts it")).to_be_visible()
    assert "37 kts" not in sheet_of_spruance(member)

    editor.goto("/")
    editor.get_by_role("link", name="Suggestions 1 waiting").click()
    expect(editor.get_by_role("row", name="Speed 33 kts 37 kts").first).to_be_visible()
    expect(editor.locator(".reprints")).to_contain_text(re.compile("Spruance.*Gulf of Sidra", re.DOTALL))
    found += overflow(editor) + faults(editor)
    press(editor, "Accept")
    expect(editor.get_by_text("No suggestion waits")).to_be_visible()

    member.goto("/suggestions/")
    expect(member.get_by_text("ann accepted it")).to_be_visible()
    member.goto("/errata/")
    expect(member.get_by_text("kim: Spruance")).to_be_visible()
    assert "37 kts" in sheet_of_spruance(member)
    assert found == []


def test_a_referee_shares_a_secret_force(open_page):
    administrator = open_page(editor=True)
    referee, player = (join(open_page, administrator, name) for name in ("ref", "pat"))
    referee.goto("/new/forces/")
    referee.get_by_label("Name", exact=True).fill("Ambush")
    press(referee, "Save")
    assert player.goto("/forces/ambush/").status == 404
    follow(referee, "Share")
    found = overflow(referee) + faults(referee)
    referee.reload()
    referee.get_by_label("pat (member)").check()
    press(referee, "Save")
    expect(referee.get_by_text("Only you (its owner), pat and administrators")).to_be_visible()
    assert (player.goto("/forces/ambush/").status, found) == (200, [])
