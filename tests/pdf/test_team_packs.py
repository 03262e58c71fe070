"""The pack of a force with teams, neutrals, airfields, a year and units that differ from their class."""

import re
from io import BytesIO

import pdfplumber
import pytest

import pdf
from pdf.force_pack import describe_pack
from pdf.forms.figures import Figures
from pdf.scenario.members import sides_to_print
from tests.pdf import reading
from tests.pdf.fleet import force, unit

GULF = "forces/gulf"
TEAMS = {"Iran": None, "Escort": "West", "Tankers": "neutral", "Cover": "West", "Dhows": "neutral"}


@pytest.fixture
def gulf(catalog):
    """Return the force's record. Its origin is Iran's boat, which the others must not learn."""
    units = [
        unit("Iran", "ships/osa", name="Joshan", east_nm=0, north_nm=0),
        unit("Escort", "ships/spruance", name="Kinkaid", east_nm=10, north_nm=10),
        unit("Tankers", "ships/osa", name="Norse", east_nm=12, north_nm=10),
        unit("Cover", "aircraft/mig", 2, name="Gypsy", aboard="masirah", east_nm=10, north_nm=50),
        unit("Cover", "aircraft/mig", aboard="Masirah"),
        unit("Dhows", "ships/osa", name="Boum", east_nm=-30, north_nm=0),
    ]
    sides = [
        {"name": name, "player": f"{name} player", "orders": f"Orders for {name}.", "team": team}
        for name, team in TEAMS.items()
    ]
    airfields = [{"side": "Cover", "name": "Masirah", "east_nm": 110, "north_nm": 10}]
    return catalog.records[force(catalog, "gulf", units, sides=sides, airfields=airfields, year=1987)]


def pages_of(catalog, title, **options):
    pages = reading.quick_pages(pdf.pack(catalog.job(), GULF, without_card=True, **options))
    return " ".join(page for page in pages if page.startswith(title))


def test_a_roster_shows_its_allies_from_one_origin_but_not_their_orders(catalog, gulf):
    escort, cover = (pages_of(catalog, "ROSTER", side=side) for side in ("Escort", "Cover"))
    for roster in (escort, cover):
        assert "Team West" in roster
        assert "40 nm on 000° from B1" in roster
        assert (
            "Masirah Airfield 100 nm on 090° from B1" in roster or "Masirah 100 nm on 090° from B1" in roster
        )
        assert all(label in roster for label in ("B1 Kinkaid", "D1–D2 Gypsy", "DF1 Masirah"))
    assert "B1 Escort (Escort player) Kinkaid Spruance" in cover
    assert "on the ground at DF1" in escort
    assert ("Orders for Cover" in escort, "Orders for Escort" in cover) == (False, False)


def test_a_roster_says_what_a_load_holds(catalog, gulf):
    gulf["units"][3]["weapons"] = [{"count": 3, "weapon": catalog.find("Mk46")}]
    for side in ("Cover", "Escort"):
        assert "3 Mk46" in pages_of(catalog, "ROSTER", side=side).replace(" ×", "")


def test_a_side_has_no_sheets_or_counters_of_its_allies(catalog, gulf):
    pages = reading.quick_pages(pdf.pack(catalog.job(), GULF, side="Cover"))
    assert [page[:6] for page in pages if "Kinkaid" in page] == ["ROSTER"]


@pytest.mark.parametrize("side", TEAMS)
def test_a_pack_is_the_same_whatever_enemies_and_neutrals_have(catalog, gulf, side):
    before = pdf.pack(catalog.job(), GULF, side=side).content
    team = {"Escort", "Cover"} if TEAMS[side] == "West" else {side}
    for member in ("units", "airfields"):
        gulf[member] = [entry for entry in gulf[member] if entry["side"] in team]
    for entry in [*gulf["units"], *gulf["airfields"]]:
        if "east_nm" in entry:
            entry["east_nm"] += 64
    for entry in gulf["sides"]:
        if entry["name"] not in team:
            entry.update(name=entry["name"] + " II", player=None, orders=None)
    assert pdf.pack(catalog.job(), GULF, side=side).content == before


def test_the_referee_has_the_teams_and_no_detections_between_allies_or_neutrals(catalog, gulf):
    page = pages_of(catalog, "REFEREE")
    assert re.search("TEAMS .* Iran Iran .* West Escort .* Cover .* Neutral Tankers .* Neutral Dhows", page)
    enemies, neutrals = page[page.index("FIRST DETECTION") : page.index("The letter")].split("DETECTION OF")
    detecting = r"\b([A-E](?:/[A-E])?) (?:about |\d|–)"
    # Iran's boat against the ship, her helicopters and the fighters. The two neutral boats are alike.
    assert re.findall(detecting, enemies) == ["A", "B", "A", "B", "A", "D"]
    assert re.findall(detecting, neutrals) == ["C/E", "A", "C/E", "B", "C/E", "B", "C/E", "D"]


def test_an_airfield_is_in_the_table_of_ranges(catalog, gulf):
    assert re.search(r"From B1 14\.1 on 225° – 40 on 000° 100 on 090°", pages_of(catalog, "REFEREE"))


def test_an_airfield_has_a_form_4_with_no_ships_boxes(catalog, gulf):
    form = pages_of(catalog, "FORM 4", side="Cover", form=4)
    assert "Unit DF1 Airfield Masirah Ready times" in form
    assert re.findall(r"D\d", form) == ["D1", "D2", "D3"]
    assert not re.search("Deck|sea state|Class", form)
    assert pages_of(catalog, "FORM 2", side="Cover", form=2).count("Flies from DF1 Masirah") == 2
    (cover,) = sides_to_print(Figures.of(catalog.job(), GULF), "Cover")
    assert "air operations for DF1 Masirah" in describe_pack(cover)


def test_a_side_with_no_ships_measures_from_its_airfield(catalog, gulf):
    gulf["sides"][3]["team"] = None
    # The fighters are 100 nm west and 40 north of it.
    assert "108 nm on 292° from DF1" in pages_of(catalog, "ROSTER", side="Cover")
    assert reading.faults(pdf.pack(catalog.job(), GULF)) == []


@pytest.mark.parametrize("title", ["REFEREE", "ROSTER", "FORM 3"])
def test_the_year_is_on_every_heading(catalog, gulf, title):
    assert "Year 1987 Start time" in pages_of(catalog, title)


def test_the_referee_has_the_forces_warnings(catalog, gulf):
    gulf["units"][1]["speed_kts"] = 99
    assert "WARNINGS Kinkaid starts at 99 kts" in pages_of(catalog, "REFEREE")


def test_counters_have_their_teams_band(catalog, gulf):
    printed = pdf.pack(catalog.job(), GULF, without_card=True)
    with pdfplumber.open(BytesIO(printed.content)) as document:
        front = document.pages[-2]
        bands = [box for box in front.rects if round(box["width"]) == 54 and box["height"] < 13]
        looks = {
            word["text"][0]: (round(band["height"]), str(band["non_stroking_color"]))
            for word in front.extract_words()
            for band in bands
            if re.fullmatch("[A-E]1", word["text"]) and abs(band["bottom"] - word["bottom"]) < 5
        }
    assert (looks["B"], looks["C"]) == (looks["D"], looks["E"])
    assert len({looks[letter] for letter in "ABC"}) == 3


def test_damage_shows_for_her_side_her_allies_and_the_referee(catalog, gulf):
    ship = catalog.ship("Tern", standard_tons=3000, printed_damage_points=100, speed_kts=32)
    gulf["units"][1].update(platform=ship, damage_taken=50, speed_kts=30)
    gulf["units"].append(unit("Escort", ship, speed_kts=16))
    # Half her points lost leave half her speed (7.2.2.1).
    assert re.search(
        r"Tern 50 points lost 16\S? 50 of 100 16 kts", pages_of(catalog, "ROSTER", side="Escort")
    )
    referee = pages_of(catalog, "REFEREE")
    for page in (referee, pages_of(catalog, "ROSTER", side="Cover")):
        assert re.search(r"50 points lost \(50 left, top speed 16\S? kts\)", page)
    assert "B1 Tern, 16 kts B2 Tern, 16 kts" in referee


def test_a_ship_without_her_helicopter_gets_none(catalog, gulf):
    assert "2 × SH-2F" in pages_of(catalog, "ROSTER", side="Escort")
    gulf["units"][1]["without"] = ["aircraft/sh-2f"]
    roster = pages_of(catalog, "ROSTER", side="Escort")
    assert ("without SH-2F" in roster, "2 × SH-2F" in roster) == (True, False)


def test_a_ships_own_helicopter_has_the_loads_of_the_year(catalog, gulf):
    catalog.records[catalog.find("Mk46")]["in_service_year"] = 1990
    assert "2 × Mk46" not in pages_of(catalog, "FORM 2", side="Escort", form=2)
    gulf["year"] = 1990
    assert "2 × Mk46" in pages_of(catalog, "FORM 2", side="Escort", form=2)


def test_namesakes_are_told_apart_only_within_a_team(catalog, gulf):
    catalog.add("nations", "Argentina", key="ar")
    first, second = (catalog.ship("Type 42", nation=nation) for nation in ("us", "ar"))
    gulf["units"] = [unit("Escort", first), unit("Escort", second), unit("Iran", second)]
    logs = pages_of(catalog, "FORM 3")
    assert "Units B1 Type 42 (US), B2 Type 42 (AR)" in logs
    assert "Units A1 Type 42 Year" in logs
