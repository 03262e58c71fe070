"""The forms of a unit that differs from its class, and of an aircraft in a given year."""

from io import BytesIO

import pdfplumber
import pytest

import pdf
from tests.pdf import reading
from tests.pdf.fleet import force, unit


def form(catalog, *units, number=1):
    reference = force(catalog, "drill", list(units))
    return pdf.pack(catalog.job(), reference, form=number)


def rounds(catalog, **counts):
    return [{"weapon": catalog.find(name), "count": count} for name, count in counts.items()]


def spruance(**members):
    return unit("Blue", "ships/spruance", **members)


def crossed_boxes(printed):
    """Return the number of tick boxes that have a cross, which is two diagonals."""
    with pdfplumber.open(BytesIO(printed.content)) as document:
        strokes = [stroke for page in document.pages for stroke in (*page.lines, *page.curves)]
    return sum(round(stroke["width"], 1) == round(stroke["height"], 1) == 6.2 for stroke in strokes) / 2


def engagement_sheet(catalog, *units):
    reference = force(catalog, "drill", list(units))
    text = reading.text(pdf.pack(catalog.job(), reference, side="Blue"))
    return text.partition("ENGAGEMENT SHEET")[2].partition("Each cell has")[0]


@pytest.fixture
def dated(catalog):
    """Return the test fleet, in which the MiG's first load dates from 1974, and its second from 1967."""
    for name, year in {"AA-7": 1974, "Walleye": 1967, "MiG-23MF Flogger": 1970}.items():
        catalog.records[catalog.find(name)]["in_service_year"] = year
    catalog.records["aircraft/mig"]["loadouts"][1]["name"] = None
    return catalog


@pytest.mark.parametrize(("count", "shown"), [(0, "EMPTY: no rounds"), (1, "1 (1 + 0)"), (6, "3 each")])
def test_a_sheet_has_a_box_for_each_round_that_she_has(catalog, count, shown):
    full, short = form(catalog, spruance()), form(catalog, spruance(weapons=rounds(catalog, Harpoon=count)))
    assert reading.tick_boxes(full) - reading.tick_boxes(short) == 8 - count
    assert shown in reading.text(short)
    assert f"UNLIKE HER CLASS: {count or 'no'} Harpoon" in reading.text(short)
    assert "UNLIKE" not in reading.text(full)


def test_what_she_lacks_is_named_only_in_the_line_of_differences(catalog):
    names = ["Tomahawk", "RIM-7M", "SPS-40", "SH-2F"]
    printed = form(catalog, spruance(without=list(map(catalog.find, names))))
    text = reading.text(printed)
    assert [text.count(name) for name in names] == [1] * 4
    assert "Mk143" not in text
    assert "Mk91" not in text
    assert "8 Total mounts 9 9 Aircraft 0" in text
    assert "Critical Hit Armor: Sensors L." in text


def test_what_is_out_of_action_is_crossed_and_labelled(catalog):
    names = ["Mk15 Phalanx", "Mk91", "SQS-53", "SH-2F"]
    printed = form(catalog, spruance(out_of_action=list(map(catalog.find, names))))
    text = reading.text(printed)
    assert text.count("OUT OF ACTION") == 4
    assert crossed_boxes(printed) == 2 + 1 + 1
    assert "CANNOT FIRE: director D2 out of action" in text
    assert not reading.faults(printed)


def test_a_weapon_without_its_director_says_so(catalog):
    assert "CANNOT FIRE: no director" in reading.text(form(catalog, spruance(without=[catalog.find("Mk91")])))


def test_the_damage_track_starts_with_her_points_crossed_off(catalog):
    printed = form(catalog, spruance(damage_taken=47))
    assert crossed_boxes(printed) == 47
    assert "Points lost 47 Points left 97 Top speed now 25 kts" in reading.text(printed)
    assert not reading.faults(printed)


def test_a_ship_that_has_lost_all_her_points_is_sunk(catalog):
    assert "SUNK: 150 points lost" in reading.text(form(catalog, spruance(damage_taken=150)))


@pytest.mark.parametrize("how", ["without", "out_of_action"])
def test_a_ship_does_not_fly_a_helicopter_that_she_lacks_or_cannot_use(catalog, how):
    assert "1 Type SH-2F" in reading.text(form(catalog, spruance(), number=2))
    assert "SH-2F" not in reading.text(form(catalog, spruance(**{how: ["aircraft/sh-2f"]}), number=2))


def test_the_engagement_sheet_groups_only_like_ships_and_lists_only_what_fires(catalog):
    empty = spruance(weapons=rounds(catalog, Harpoon=0), out_of_action=[catalog.find("Mk91")])
    sheet = engagement_sheet(catalog, spruance(), empty, spruance())
    listed, _, changed = sheet.partition("A2 Spruance no Harpoon, Mk91 out of action")
    assert "A1, A3 Spruance" in listed
    assert all(name in listed and name not in changed for name in ("Harpoon", "RIM-7M"))
    assert "Tomahawk" in changed


def test_an_aircrafts_card_shows_its_sensors_condition(catalog):
    def card(how):
        seasprite = unit("Blue", "aircraft/sh-2f", **{how: [catalog.find("LN-66")]})
        return reading.text(form(catalog, seasprite, number=2))

    assert card("without").count("LN-66") == 1
    assert "UNLIKE ITS TYPE: without LN-66" in card("without")
    assert "LN-66 OUT OF ACTION" in card("out_of_action")


@pytest.mark.parametrize("system", ["cas", "mnr", "micronauts"])
def test_other_games_cards_say_how_she_differs(catalog, system):
    reference = force(catalog, "drill", [spruance(weapons=rounds(catalog, Harpoon=1), damage_taken=20)])
    text = reading.text(pdf.system_sheets(catalog.job(), [reference], system))
    assert "1 Harpoon, 20 points lost. The figures below do not allow for them." in text


def card(catalog, year):
    return reading.text(pdf.sheets(catalog.job(year=year), ["aircraft/mig"]))


def test_an_undated_card_dates_the_loads_that_came_after_the_aircraft(dated):
    text = card(dated, None)
    assert "Load 1 from 1974" in text
    assert "from 1967" not in text


def test_a_dated_card_has_only_that_years_loads_under_their_own_numbers(dated):
    text = card(dated, 1973)
    assert "Load 2" in text
    assert not any(phrase in text for phrase in ("Load 1", "AA-7", "this load"))


def test_a_card_says_why_it_has_no_load(dated):
    assert "It carries no load in 1966: its first is available from 1967." in card(dated, 1966)
    cards = pdf.system_sheets(dated.job(year=1966), ["aircraft/mig"], "mnr")
    assert "no load in 1966" in reading.text(cards)


def test_a_pack_has_the_loads_of_its_year_and_any_that_is_chosen(dated):
    def pack(year, **members):
        reference = force(dated, "drill", [unit("Blue", "aircraft/mig", **members)], year=year)
        return reading.text(pdf.pack(dated.job(), reference, side="Blue"))

    assert "AA-7" not in pack(1973)
    assert "AA-7" in pack(1990)
    assert "AA-7" in pack(1973, loadout="1")
    assert "MiG-23MF Flogger no load in 1966" in pack(1966)


def test_an_aircraft_fires_no_semi_active_missile_without_its_radar(catalog):
    radar = catalog.find("LN-66")
    catalog.records["aircraft/mig"]["sensors"] = catalog.records["aircraft/sh-2f"]["sensors"]
    flights = unit("Blue", "aircraft/mig"), unit("Blue", "aircraft/mig", out_of_action=[radar])
    listed, _, blind = engagement_sheet(catalog, *flights).partition("LN-66 out of action")
    assert ("AA-7" in listed, "AA-7" in blind, "Walleye" in blind) == (True, False, True)


def test_a_dated_fit_prints_its_year(catalog):
    assert "Fit of" not in reading.text(pdf.sheets(catalog.job(), ["ships/spruance"]))
    catalog.records["ships/spruance"]["fit_year"] = 1984
    assert "Fit of 1984" in reading.text(pdf.sheets(catalog.job(), ["ships/spruance"]))
    assert "fit of 1984" in reading.text(pdf.system_sheets(catalog.job(), ["ships/spruance"], "cas"))
