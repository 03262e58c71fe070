"""Gulf of Sidra on the plot with no referee: one side on a phone, and the other at a desk."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.browser.checking import OPEN_EVERYTHING, PHONE, RUN_AXE, WIDE, overflow
from tests.web.browser.conftest import serve

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site(chromium, originals, tmp_path_factory):
    yield from serve(originals, "starter", tmp_path_factory.mktemp("site"))


def refresh(page):
    """Poll now, and return the page once it is up to date."""
    page.evaluate("import('/static/web/play.js').then((play) => play.show({}))")
    return page


def press(page, name):
    """Press a button, and wait until its action has been taken."""
    with page.expect_response("**/actions/") as answer:
        refresh(page).get_by_role("button", name=name).first.click()
    assert answer.value.ok, answer.value.text()


def run_on(page):
    """Press the turn's last button, unless the side is waiting."""
    if buttons := refresh(page).locator(".turn button").all_inner_texts():
        page.wait_for_timeout(500)  # A quicker second tap counts as a slip.
        press(page, buttons[-1].split("\n")[0])


def faults(page):
    page.evaluate(OPEN_EVERYTHING)
    page.evaluate(Axe().axe_script)
    serious = [fault for fault in page.evaluate(RUN_AXE) if fault["impact"] in {"serious", "critical"}]
    return [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious]


def test_two_players_find_each_other_fire_and_watch_the_replay(open_page):
    us, libya = (
        open_page(editor=True, viewport=WIDE),
        open_page(viewport=PHONE, has_touch=True, color_scheme="dark"),
    )
    us.goto("/forces/gulf-of-sidra/play/")
    us.get_by_role("button", name="Play as United States").click()
    libya.goto(us.locator(".seats a").first.inner_text())
    libya.get_by_role("button", name="Take the seat").tap()
    us.get_by_role("link", name="Open the game").click()

    us.get_by_title("A1 Kinkaid").click()
    expect(us.locator(".arc.surface").first).to_be_visible()
    ship = us.get_by_title("A1 Kinkaid").bounding_box()
    us.mouse.click(ship["x"] + ship["width"] / 2 - 200, ship["y"] + ship["height"] / 2)
    press(us, "Steer 270")
    expect(us.locator("#log")).to_contain_text("Ordered: course 270.")
    scale = us.locator(".caption").inner_text()
    us.mouse.move(ship["x"], ship["y"] + 200)
    us.mouse.wheel(0, 600)
    expect(us.locator(".caption")).not_to_have_text(scale)
    assert faults(us) == []
    us.context.set_offline(True)
    us.get_by_title("A1 Kinkaid").click()
    expect(us.locator("#result")).to_contain_text("opens when the server answers again")
    us.context.set_offline(False)

    run_on(libya)
    for _ in range(20):
        if refresh(libya).locator("[data-part=contacts] a").count():
            break
        run_on(us)
    libya.get_by_title("Track 1: ship").tap()
    expect(libya.get_by_role("region", name="B1 SS-N-2B")).to_contain_text("55%")
    assert overflow(libya) + faults(libya) == []
    assert "Kinkaid" not in libya.content()
    press(libya, "Fire SS-N-2B")
    run_on(libya)
    if not refresh(libya).locator(".turn button").count():
        run_on(us)
    expect(libya.locator(".symbol .solid")).to_have_count(1)

    for page in (libya, us):
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "End the game")
    libya.get_by_role("link", name="Watch the replay").tap()
    libya.get_by_role("slider").press("End")
    expect(libya.locator(".symbol")).to_contain_text(["A1", "B1, B2"])
    expect(libya.locator("#time")).not_to_have_text("0910.0")
    assert overflow(libya) + faults(libya) == []
