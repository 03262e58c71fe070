"""The Back button and the double click, with the browser's back/forward cache on and off."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.web.browser.checking import wait_for_scripts
from tests.web.visiting import PASSWORD

pytestmark = pytest.mark.browser
_numbers = count(1)
never_goes_back = pytest.mark.parametrize("browser", ["cache on"], indirect=True, scope="module")


@pytest.fixture(scope="module", params=["cache on", "cache off"])
def browser(request, launch):
    with launch(
        ignore_default_args=["--disable-back-forward-cache"] if request.param == "cache on" else []
    ) as browser:
        yield browser


@pytest.fixture
def name():
    """Return a name that no other test has saved on the shared server."""
    return f"Tern{next(_numbers)}"


def save(page):
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status").first).to_contain_text("Saved as change")


def press_back(page):
    """Go back once the script has returned, or the next page could destroy it before it answers."""
    page.evaluate("setTimeout(() => history.back())")


def go_back(page):
    press_back(page)
    expect(page.get_by_role("button", name="Save")).to_be_visible()
    wait_for_scripts(page)


def test_a_mistake_is_undone_after_back_and_anothers_edit_stands(open_page):
    mine, theirs = open_page(editor=True), open_page(editor=True)
    for page in (mine, theirs):
        page.goto("/missiles/rim-7m/edit/")
    reach = mine.locator("#id_max_range_nm")
    old, other = reach.input_value(), "high" if theirs.input_value("#id_max_altitude") != "high" else "medium"
    reach.fill("80")
    save(mine)
    theirs.select_option("#id_max_altitude", other)
    save(theirs)

    go_back(mine)
    reach.fill(old)
    save(mine)
    missile = mine.request.get("/api/v1/missiles/rim-7m/").json()
    assert (missile["max_range_nm"], missile["max_altitude"]) == (float(old), other)


@never_goes_back
def test_a_double_click_saves_once_and_says_so(open_page):
    page = open_page(editor=True)
    page.goto("/ships/us-spruance/edit/")
    page.fill("#id_crew", str(int(page.input_value("#id_crew")) + 1))
    page.get_by_role("button", name="Save").dblclick(delay=30)
    expect(page.get_by_role("status")).to_contain_text(["Saved as change"])


def corrected(page, crew):
    """Type a crew, and wait for the preview that follows."""
    with page.expect_response("**/designer/"):
        page.fill("#id_crew", crew)


def test_a_pasted_ship_is_corrected_across_a_reload_and_after_back(open_page, samples, name):
    page = open_page(editor=True)
    page.goto("/add/")
    page.get_by_label("The infobox").fill((samples / "skarv-pasted.txt").read_text("utf-8"))
    page.get_by_role("button", name="Read it").click()
    page.fill("#id_name", name)
    corrected(page, "140")
    page.reload(wait_until="commit")
    expect(page.get_by_role("heading", name="What each line became")).to_be_visible()
    expect(page.locator("#id_crew")).to_have_value("140")
    wait_for_scripts(page)
    save(page)
    address = page.url

    press_back(page)
    expect(page.get_by_role("heading", name="What each line became")).to_be_visible()
    expect(page.locator("#id_crew")).to_have_value("140")
    wait_for_scripts(page)
    corrected(page, "150")
    save(page)
    assert page.url == address
    ship = page.request.get(f"/api/v1/ships/no-{name.lower()}/").json()
    assert (ship["crew"], ship["full_load_tons"]) == (150, 2700)


def test_a_design_is_corrected_after_back(open_page, name):
    page = open_page(editor=True)
    page.goto("/designer/")
    page.fill("#id_name", name)
    corrected(page, "140")
    page.wait_for_url("**crew=140**")
    save(page)
    go_back(page)
    corrected(page, "150")
    save(page)
    assert page.request.get(f"/api/v1/ships/us-{name.lower()}/").json()["crew"] == 150


def test_a_new_force_keeps_its_added_rows_after_back(open_page, name):
    page = open_page(editor=True)
    page.goto("/new/forces/")
    page.fill("#id_name", name)
    units = page.get_by_role("group", name="Units")
    for row in range(1, 6):
        units.get_by_label(f"Side, row {row}").fill("Blue")
        units.get_by_label(f"Class, row {row}").fill("Osa II")
    save(page)
    go_back(page)
    expect(units.get_by_label("Class, row 5")).to_have_value("Osa II")
    units.get_by_label("Class, row 1").fill("Spruance")
    save(page)
    force = page.request.get(f"/api/v1/forces/{name.lower()}/").json()
    assert [unit["platform"] for unit in force["units"]] == ["ships/us-spruance", *["ships/ly-osa-ii"] * 4]


@pytest.mark.parametrize(
    ("browser", "address"),
    [("cache on", "/new/ships/"), ("cache off", "/ships/us-spruance/copy/")],
    indirect=["browser"],
    scope="module",
)
def test_a_new_ship_outlives_a_reload_and_is_corrected_after_back(open_page, name, address):
    page = open_page(editor=True)
    page.goto(address)
    page.fill("#id_name", name)
    page.select_option("#id_nation", "us")
    page.fill("#id_crew", "140")
    page.reload()
    expect(page.locator("#id_crew")).to_have_value("140")
    save(page)
    go_back(page)
    page.fill("#id_crew", "150")
    save(page)
    assert page.request.get(f"/api/v1/ships/us-{name.lower()}/").json()["crew"] == 150
    page.goto(address)
    expect(page.locator("#id_name")).not_to_have_value(name)


def test_a_pack_outlives_a_reload_and_is_corrected_after_back(open_page, name):
    page = open_page(editor=True)
    page.goto("/print/pack/?pick=Spruance")
    page.fill("#id_name", name)
    page.reload()
    expect(page.locator("#id_name")).to_have_value(name)
    save(page)
    go_back(page)
    page.get_by_label("Class, row 1").fill("Foxtrot")
    save(page)
    force = page.request.get(f"/api/v1/forces/{name.lower()}/").json()
    assert [unit["platform"] for unit in force["units"]] == ["ships/su-foxtrot"]


@never_goes_back
def test_a_link_to_the_same_form_gives_a_fresh_one(open_page, name):
    page = open_page()
    page.goto("/print/pack/")
    page.fill("#id_name", name)
    with page.expect_navigation():
        page.evaluate(
            "setTimeout(() => Object.assign(document.createElement('a'), { href: location.href }).click())"
        )
    expect(page.locator("#id_name")).to_have_value("Game night")


@never_goes_back
def test_a_login_in_another_tab_costs_nothing(open_page, name):
    open_page(editor=True)
    page = open_page()
    page.goto("/designer/")
    page.fill("#id_name", name)
    other = page.context.new_page()
    other.goto("/login/")
    other.get_by_label("Username").fill("ann")
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Log in").click()
    expect(other.get_by_role("button", name="Log out")).to_be_visible()
    save(page)
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)


@never_goes_back
def test_the_browser_asks_before_a_reload_drops_an_edit(open_page):
    page = open_page(editor=True)
    page.goto("/ships/us-spruance/edit/")
    page.locator("#id_crew").click()
    page.keyboard.type("1")
    typed = page.input_value("#id_crew")
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert (asked.value.type, page.input_value("#id_crew")) == ("beforeunload", typed)
