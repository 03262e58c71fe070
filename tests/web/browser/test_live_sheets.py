"""Three seats of Gulf of Sidra at once, each on a phone."""

from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.browser.checking import OPEN_EVERYTHING, PHONE, RUN_AXE, overflow, wait_until

pytestmark = pytest.mark.browser


@pytest.fixture
def seats(open_page):
    """Start a game with Play, and open each seat's link on a phone of its own."""
    host = open_page(editor=True, viewport=PHONE)
    host.goto("/forces/gulf-of-sidra/")
    host.get_by_role("button", name="Play").click()
    host.wait_for_url("**/links/")
    phones = [open_page(viewport=PHONE, has_touch=True) for _ in range(3)]
    for phone, link in zip(phones, host.locator(".seats a").all_text_contents(), strict=True):
        phone.goto(link)
    return SimpleNamespace(host=host, us=phones[0], libya=phones[1], referee=phones[2])


def press(page, name):
    page.get_by_role("button", name=name).first.tap()


def take_hit(page, weapon="", points=""):
    page.get_by_label("Weapon that hit").first.fill(weapon)
    page.get_by_label("Or its points").first.fill(points)
    press(page, "Take the hit")


def rounds_of(page, weapon):
    return page.get_by_role("region", name=weapon).locator("p b")


def test_the_sheets_are_kept_to_a_sinking(seats):
    us, libya, referee = seats.us, seats.libya, seats.referee
    us.get_by_label("Kind of target").select_option("fast-ship")
    harpoon = us.get_by_role("region", name="Harpoon")
    expect(harpoon.locator(".chance")).to_contain_text("75%")
    harpoon.get_by_label("Rounds").fill("2")
    press(us, "Fire Harpoon")
    expect(rounds_of(us, "Harpoon")).to_have_text("6 left.")
    expect(rounds_of(referee, "Harpoon")).to_have_text("6 left.")
    press(referee, "Tactical Turn")
    expect(libya.locator(".time")).to_contain_text("0910.5")
    libya.get_by_role("link", name="B2 Osa II").tap()
    expect(libya.locator(".name")).to_have_text("B2 Osa II")
    take_hit(libya, "Harpon")
    expect(libya.get_by_role("alert")).to_contain_text("Did you mean Harpoon?")
    expect(libya.get_by_label("Weapon that hit").first).to_have_value("Harpon")
    take_hit(libya, "Harpoon")
    expect(referee.get_by_role("link", name="B2 Osa II")).to_contain_text("Sunk")
    assert "Osa" not in us.content()
    press(referee, "Undo")
    expect(libya.get_by_role("link", name="B2 Osa II")).to_contain_text("10 points")


def test_a_phone_that_goes_offline_loses_nothing_and_doubles_nothing(seats):
    us, referee = seats.us, seats.referee
    us.context.set_offline(True)
    expect(us.locator("#status")).to_contain_text("Out of date")
    press(us, "Fire Harpoon")
    press(us, "Fire ASROC")
    # Asked whether a repeat is meant, the player says no for one and yes for the other.
    for weapon, answer in [("Harpoon", lambda box: box.dismiss()), ("ASROC", lambda box: box.accept())]:
        us.once("dialog", answer)
        press(us, f"Fire {weapon}")
    expect(us.locator("#status")).to_contain_text("sent: A1 fires Harpoon, A1 fires ASROC, A1 fires ASROC.")
    press(referee, "Tactical Turn")
    expect(seats.libya.locator(".time")).to_contain_text("0910.5")

    # The first try reaches the server, but its answer is lost, and the player then reloads the page.
    lost = []
    us.route("**/actions/", lambda route: (lost.append(route.fetch().status), route.abort()))
    us.context.set_offline(False)
    wait_until(us, lambda: lost)
    us.unroute_all(behavior="wait")
    us.reload()
    expect(rounds_of(us, "ASROC")).to_have_text("23 left.")
    expect(rounds_of(us, "Harpoon")).to_have_text("7 left.")
    expect(us.get_by_role("alert")).to_contain_text("A1 fires ASROC: not done")
    expect(us.locator(".entries")).to_contain_text("meant for 0910.0, and arrived late")
    expect(us.locator("#status")).to_be_empty()
    expect(us.locator(".time")).to_contain_text("0910.5")


def test_a_fault_after_an_action_is_stored_does_not_double_it(seats):
    us = seats.us
    us.route("**/actions/", lambda route: route.fulfill(response=route.fetch(), status=500), times=1)
    take_hit(us, points="1")
    expect(us.get_by_label("Or its points").first).to_have_value("")
    expect(seats.referee.locator(".entries > li")).to_have_count(1)


def test_a_double_tap_acts_once_and_a_redraw_keeps_what_is_typed(seats):
    us, referee = seats.us, seats.referee
    us.get_by_label("Course").fill("123")
    referee.get_by_role("button", name="Tactical Turn").first.dblclick(delay=60)
    referee.get_by_label("Speed, kts").fill("20")
    press(referee, "Log the order")
    expect(us.get_by_label("Speed, kts")).to_have_attribute("placeholder", "Now: 20")
    expect(us.locator(".time")).to_contain_text("0910.5")
    expect(us.get_by_label("Course")).to_have_value("123")
    expect(us.get_by_label("Course")).to_be_focused()


def test_a_tapped_unit_gets_the_focus_though_a_poll_overtakes_the_tap(seats):
    libya, held = seats.libya, []
    libya.route("**/sheet/?unit=B2", lambda route: held.append(route) if len(held) < 2 else route.continue_())
    libya.get_by_role("link", name="B2 Osa II").tap()
    libya.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # The page then polls at once.
    wait_until(libya, lambda: len(held) == 2)
    for route in held:
        with libya.expect_request_finished():
            route.continue_()
    expect(libya.locator(".name")).to_have_text("B2 Osa II")
    expect(libya.locator(".name")).to_be_focused()


def test_real_dice_are_asked_for_one_at_a_time(seats):
    us, dice = seats.us, seats.us.get_by_role("dialog")
    us.get_by_label("I roll real dice").check()
    take_hit(us, points="32")
    for die, face in [
        ("D6", "5"),
        ("D10", "Back one die"),
        ("D6", "4"),
        ("D10", "5"),
        ("D5", "2: S2 SPS-55"),
    ]:
        expect(dice.get_by_role("heading")).to_have_text(f"Roll {die}")
        dice.get_by_role("button", name=face, exact=True).tap()
    expect(dice.get_by_role("heading")).to_have_text("Roll D100")
    dice.get_by_label("The roll").fill("50")
    press(us, "Enter")
    expect(seats.referee.locator(".criticals")).to_contain_text("Sensor: S2 SPS-55")
    expect(dice).to_be_hidden()


def test_a_flight_is_launched_and_the_referee_overrules_a_sheet(seats):
    us, referee = seats.us, seats.referee
    us.get_by_role("navigation", name="Units").get_by_role("link", name="A2").tap()
    us.get_by_label("The whole flight").check()
    press(us, "Make ready")
    us.get_by_role("button", name="Launch").tap()
    expect(referee.get_by_role("navigation", name="Units").get_by_role("link", name="A3")).to_contain_text(
        "Launches at 0915.0"
    )
    referee.get_by_text("Set a figure of A1 by hand").tap()
    form = referee.locator("#set-A1")
    form.get_by_label("Damage taken").fill("72")
    form.get_by_label("Reason").fill("A mine")
    form.get_by_role("button").tap()
    expect(us.get_by_role("link", name="A1 Kinkaid")).to_contain_text("16 kts")
    expect(us.locator(".entries")).to_contain_text("A mine")


def test_a_seat_whose_link_is_replaced_says_so(seats):
    seats.host.get_by_role("button", name="Replace the link of United States").click()
    expect(seats.us.locator("#status")).to_contain_text("no longer works")


def test_no_screen_has_a_serious_fault_light_or_dark(seats):
    us, referee, found = seats.us, seats.referee, []

    def check(page):
        page.evaluate(Axe().axe_script)
        page.evaluate(OPEN_EVERYTHING)
        found.extend(overflow(page))
        for look in ("light", "dark"):
            page.emulate_media(color_scheme=look)
            serious = [
                fault for fault in page.evaluate(RUN_AXE) if fault["impact"] in {"serious", "critical"}
            ]
            found.extend((page.url, look, fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious)

    referee.get_by_label("Kind of target").select_option("missile")
    take_hit(referee, points="70")
    expect(referee.locator("#result")).to_contain_text("70 points lost")
    take_hit(referee, "Nothing")
    expect(referee.get_by_role("alert")).to_contain_text("not done")
    check(referee)
    us.get_by_label("I roll real dice").check()
    take_hit(us, points="1")
    expect(us.get_by_role("dialog")).to_be_visible()
    check(us)
    seats.libya.context.set_offline(True)
    expect(seats.libya.locator("#status")).to_contain_text("Out of date")
    check(seats.libya)
    base = referee.url.partition("?")[0]
    for address in (
        f"{base}?unit=A2",
        f"{base}log/",
        f"{base}links/",
        f"{base}delete/",
        "/games/",
        "/play/gone/",
    ):
        seats.host.goto(address)
        check(seats.host)
    assert found == []
