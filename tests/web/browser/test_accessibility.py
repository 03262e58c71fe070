"""axe-core on every kind of page. Each must also fit a phone without scrolling sideways."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web.test_settling import INFOBOX

pytestmark = pytest.mark.browser

WIDE, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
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
        "/forces/gulf-of-sidra/book/",
        "/new/forces/",
        "/forces/gulf-of-sidra/edit/",
        "/releases/",
        "/import/",
    ),
]
# Between them, these use nearly every color of the dark look, and most parts of the wide one.
IN_BOTH_LOOKS = {"/", "/ships/us-spruance/", "/compare/?pick=Spruance&pick=Foxtrot", "/gaps/"}
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(box => box.open = true)"

# The time that axe takes grows with the page, and a list's tenth item is built just as its first.
DROP_REPEATS = """() => {
  const seen = new Set();
  const shape = (tag) => [tag, ...tag.querySelectorAll("*")].map((part) => part.tagName + part.classList);
  const items = "main :is(li, tbody tr, option, dl > div, .ticks > div, .entry, .derived section)";
  for (const tag of document.querySelectorAll(items)) {
    const kind = [tag.parentNode.tagName, tag.closest("[class]")?.classList, ...new Set(shape(tag))].join();
    if (seen.has(kind) && tag.previousElementSibling) tag.remove();
    else if (tag.isConnected) seen.add(kind);
  }
}"""

# The slow rule `region` finds nothing graver than moderate.
RUN_AXE = """async () => {
  const options = { resultTypes: ["violations"], rules: { region: { enabled: false } }, preload: false };
  return (await axe.run(options)).violations;
}"""


@pytest.fixture
def open_page(open_page):
    def with_axe(**options):
        page = open_page(**options)
        page.add_init_script(Axe().axe_script)
        return page

    return with_axe


def faults(page):
    page.evaluate(DROP_REPEATS)
    found = page.evaluate(RUN_AXE)
    serious = [violation for violation in found if violation["impact"] in {"serious", "critical"}]
    return [(page.url, violation["id"], violation["nodes"][0]["html"][:200]) for violation in serious]


def overflow(page):
    """Return a list of one fault if the page is wider than a phone, or else an empty list.

    Call this before `faults`, which takes rows out of the page.
    """
    wider = page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]
    return [(page.url, "wider than a phone")] if wider else []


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
