"""A referee builds a scenario from the starter catalog, and hands each player a pack."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.conftest import serve
from tests.web.browser.test_journeys import press, printed_by
from web.editing.force_grids import BASE_FIT

pytestmark = pytest.mark.browser

# Each side's team, its orders, and the names that only its own units have.
SIDES = {
    "Escort": ("Coalition", "Bring the ships to Kuwait.", ["Stark"]),
    "Armilla": ("Coalition", "Guard the rear.", ["Cardiff"]),
    "Air cover": ("Coalition", "Stay on station.", ["Gunslinger"]),
    "Frigates": ("Islanders", "Stop the convoy.", ["Sabalan"]),
    "Fast craft": ("Islanders", "Close in and fire.", ["Joshan"]),
    "Phantoms": ("Islanders", "Strike at noon.", ["Shahin", "Bushehr"]),
    "Merchantmen": ("Neutral", "Keep your course.", ["Bridgeton", "Gas Prince"]),
}
UNITS = [
    {"Side": "Escort", "Class": "FFG-31", "Start": "0 E 0 N, course 270, 15 kts"},
    {"Side": "Armilla", "Class": "Type 42", "Name": "Cardiff", "Start": "1,500 yds 090 from Stark"},
    {"Side": "Air cover", "Count": "2", "Class": "F-14A Tomcat", "Name": "Gunslinger", "Start": "120 E 0 N"},
    {"Side": "Frigates", "Class": "Sabalan", "Condition": "without Sea Cat, damaged 20", "Start": "0 E 25 N"},
    {"Side": "Fast craft", "Class": "Joshan", "Load or rounds": "1 Harpoon", "Start": "7 E 19 N"},
    {
        "Side": "Phantoms",
        "Class": "F-4E",
        "Name": "Shahin",
        "Load or rounds": "Maverick",
        "Flies from": "Bushehr",
    },
    {"Side": "Merchantmen", "Class": "Tanker", "Name": "Bridgeton", "Start": "1 nm 180 from Stark"},
    {"Side": "Merchantmen", "Class": "Tanker", "Name": "Gas Prince", "Start": "2 nm 180 from Stark"},
]


@pytest.fixture(scope="module")
def site(chromium, originals, tmp_path_factory):
    yield from serve(originals, "starter", tmp_path_factory.mktemp("starter-site"))


def cell(page, grid, label, row):
    return page.get_by_role("group", name=grid, exact=True).get_by_label(f"{label}, row {row}", exact=True)


def fill_rows(page, grid, rows):
    for number, row in enumerate(rows, 1):
        for label, text in row.items():
            cell(page, grid, label, number).fill(text)


def expect_offers(page, box, names):
    box.focus()
    expect(box).to_have_attribute("list", re.compile("."))
    expect(page.locator(f"#{box.get_attribute('list')} option")).to_have_text(names)


def test_a_gulf_convoy_for_six_players_gives_each_the_right_pack(open_page):
    page = open_page(editor=True)
    page.goto("/new/forces/")
    page.get_by_label("Name", exact=True).fill("Earnest Will")
    page.get_by_role("textbox", name="Year").fill("1987")
    sides = [{"Name": name, "Team": team, "Orders": orders} for name, (team, orders, _) in SIDES.items()]
    fill_rows(page, "Sides", sides)
    fill_rows(
        page, "Airfields", [{"Side": "Phantoms", "Name": "Bushehr", "Position": "90 nm 340 from Stark"}]
    )
    fill_rows(page, "Units", UNITS)
    expect_offers(page, cell(page, "Sides", "Team", 8), ["Coalition", "Islanders", "Neutral"])
    expect_offers(page, cell(page, "Units", "Flies from", 6), ["Bushehr"])
    press(page, "Save")
    expect(page.get_by_role("heading", name="Team Coalition")).to_be_visible()

    packs = {}
    for name in list(SIDES)[:6]:
        packs[name] = pack = printed_by(page, page.get_by_role("button", name=f"Pack for {name}"))
        roster, sheets = re.split(r"FORM \d ·", pack, maxsplit=1)
        assert "Year 1987" in roster
        for other, (team, orders, units) in SIDES.items():
            is_own, is_friend = other == name, team == SIDES[name][0]
            assert (orders in pack, other in pack, team in pack and team != "Neutral") == (
                *(is_own, is_friend, is_friend),
            ), (name, other)
            for unit in units:
                assert (unit in roster, unit in sheets) == (is_friend, is_own), (name, unit)
    assert "UNLIKE HER CLASS: 1 Harpoon" in packs["Fast craft"]
    assert "UNLIKE HER CLASS: without Sea Cat, 20 points lost" in packs["Frigates"]
    assert re.search(r"FORM 4 · .{0,60}Airfield Bushehr", packs["Phantoms"])


def test_a_visitor_renames_the_sides_of_a_pack_and_their_units_follow(open_page):
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto("/print/")
    page.get_by_label("Ships and aircraft").fill("Stark\nSH-2F\nJoshan")
    page.get_by_label("Year").fill("1987")
    press(page, "Choose the sides")
    expect_offers(page, cell(page, "Units", "Flies from", 2), ["Stark"])
    # The two swap their names.
    for row, name in [(1, "Iran"), (2, "United States")]:
        cell(page, "Sides", "Name", row).fill(name)
        page.keyboard.press("Tab")
    for row, name in enumerate(["Iran", "Iran", "United States"], 1):
        expect(cell(page, "Units", "Side", row)).to_have_value(name)
    with page.expect_request(re.compile(r"/names/\?.*year=1987")):
        cell(page, "Units", "Class", 4).fill("Fif")


def test_a_base_fit_is_offered_as_a_base_by_her_classs_name(open_page):
    page = open_page(editor=True)
    page.goto("/new/forces/")
    fill_rows(page, "Units", [{"Side": "Blue", "Class": name} for name in ("Spruance" + BASE_FIT, "SH-2F")])
    expect_offers(page, cell(page, "Units", "Flies from", 2), ["Spruance"])


def test_without_script_a_force_takes_more_rows_than_it_shows(open_page):
    page = open_page(editor=True, java_script_enabled=False)
    page.goto("/new/forces/")
    page.get_by_label("Name", exact=True).fill("By hand")
    page.get_by_role("group", name="Units").locator("summary").click()
    fill_rows(page, "Units", [{"Side": "Red", "Class": "Kaman"}] * 5)
    press(page, "Save")
    expect(page.locator(".side li b")).to_have_text(["A1", "A2", "A3", "A4", "A5"])
