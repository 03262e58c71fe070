"""axe-core on every kind of page. Each must also fit a phone without scrolling sideways."""

import pytest

from tests.web.browser.checking import OPEN_EVERYTHING, PHONE, WIDE, faults, overflow, with_axe
from tests.web.test_settling import INFOBOX

pytestmark = pytest.mark.browser

PUBLIC = [
    *(
        "/",
        "/search/?q=mk",
        "/ships/?speed_kts__gte=1",
        "/ships/us-spruance/",
        "/ships/ly-osa-ii/working/",
        "/aircraft/us-sh-2f-seasprite/",
    ),
    *("/tables/armor-effects/", "/forces/gulf-of-sidra/", "/compare/?pick=Spruance&pick=Foxtrot"),
    *(
        "/matchup/?first=Spruance&second=Osa+II",
        "/calculators/",
        "/calculators/air-defense/?for_weapon=Sea+Sparrow",
        "/ships/ly-osa-ii/sheet.pdf?check=&system=mnr",
        "/calculators/breakdown/?damage_points=9&speed_kts=9",
    ),
    *(
        "/designer/?from=Spruance",
        "/add/",
        "/print/",
        "/print/pack/?pick=Spruance",
        "/print/?names=Foxtrott&year=soon",
        "/changes/",
        "/login/",
        "/nowhere/",
    ),
]
FOR_EDITORS = [
    *(
        "/ships/us-spruance/edit/",
        "/tables/arcs/edit/",
        "/missiles/harpoon/merge/",
        "/missiles/harpoon/delete/",
    ),
    *(
        "/missiles/harpoon/history/",
        "/gaps/",
        "/gaps/priorities/",
        "/forces/gulf-of-sidra/book/",
        "/new/forces/",
        "/forces/gulf-of-sidra/edit/",
        "/releases/",
        "/import/",
    ),
]
# Between them, these use nearly every color of the dark look, and most parts of the wide one.
IN_BOTH_LOOKS = {"/", "/ships/us-spruance/", "/compare/?pick=Spruance&pick=Foxtrot", "/gaps/"}


@pytest.fixture
def open_page(open_page):
    return lambda **options: with_axe(open_page(**options))


@pytest.mark.parametrize(
    ("addresses", "editor"),
    [(PUBLIC[::2], False), (PUBLIC[1::2], False), (FOR_EDITORS, True)],
    ids=["public", "more public", "editors"],
)
def test_no_page_has_a_serious_fault(open_page, addresses, editor):
    page, found = open_page(editor=editor, viewport=PHONE), []
    for address in addresses:
        page.goto(address)
        page.evaluate(OPEN_EVERYTHING)
        found += overflow(page) + faults(page)
        if address in IN_BOTH_LOOKS:
            page.emulate_media(color_scheme="dark")
            page.set_viewport_size(WIDE)
            found += faults(page)
            page.emulate_media(color_scheme="light")
            page.set_viewport_size(PHONE)
    assert found == []


def test_nor_has_a_refused_form_or_a_dry_run(open_page):
    page = open_page(editor=True, viewport=PHONE, color_scheme="dark")
    page.goto("/new/guns/")
    page.get_by_label("Caliber (mm)").fill("wide")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("alert").wait_for()
    found = overflow(page) + faults(page)
    page.goto("/import/")
    page.get_by_label("Or paste").fill("Name,Nation,Crew,Displacement,Color\nSpruance,US,300,6000 t,gray")
    page.get_by_role("button", name="Check it").click()
    page.get_by_role("heading", name="Dry run").wait_for()
    assert found + overflow(page) + faults(page) == []


def test_nor_has_a_force_of_teams_or_its_refused_form(open_page):
    page = open_page(editor=True, viewport=PHONE, color_scheme="dark")
    page.goto("/new/forces/?pick=Spruance&pick=Osa+II")
    page.fill("#id_name", "Contrast")
    page.fill("#id_year", "1960")
    page.get_by_label("Team, row 1").fill("Neutral")
    for member, text in {"side": "Libya", "name": "Sirte", "start": "90 E 0 N"}.items():
        page.locator(f"[name='airfields.{member}']").first.fill(text)
    page.get_by_label("Start, row 1").fill("0 E 0 N")
    page.get_by_label("Condition, row 1").fill("without Ramming")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("alert").wait_for()
    found = overflow(page) + faults(page)
    page.get_by_label("Condition, row 1").fill("damaged 20")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("heading", name="Neutral").wait_for()
    assert found + overflow(page) + faults(page) == []


def test_nor_have_the_pages_of_a_ship_with_unsettled_lines(open_page):
    page = open_page(editor=True, viewport=PHONE)
    page.goto("/add/")
    page.get_by_label("The infobox").fill(INFOBOX.replace("Skarv", "Terne"))
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("heading", name="2 lines to settle").wait_for()
    found = overflow(page) + faults(page)
    # The check has taken options out of the form.
    page.goto("/add/")
    page.get_by_label("The infobox").fill(INFOBOX.replace("Skarv", "Terne"))
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="Save to the catalog").click()
    page.wait_for_url("**/ships/no-terne/")
    found += overflow(page) + faults(page)
    page.goto("/ships/no-terne/settle/")
    page.get_by_label("Weapon line for 6").fill("A(8")
    page.get_by_label("Weapon line for A stout").fill("F(4)1 Mk141 w/4 Harpon")
    page.get_by_role("button", name="Check the answers").click()
    page.get_by_role("heading", name="New to the catalog").wait_for()
    assert found + overflow(page) + faults(page) == []
