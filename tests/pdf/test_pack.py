"""A force's pack: the roster, Forms 1 to 4 and the counters."""

import re
from dataclasses import replace
from io import BytesIO

import pdfplumber
import pytest

import pdf
from tests.pdf import reading
from tests.pdf.fleet import LONG_NAME, LONG_REMARKS, force, unit

SIDRA = "forces/sidra"


def test_the_pack_is_bookmarked_by_side(job):
    marks = reading.bookmarks(pdf.pack(job, SIDRA, one_per_page=True))
    assert marks[:9] == [
        (0, "Referee", 1),
        (0, "Blue", 2),
        (1, "Roster", 2),
        (1, "A1 Kinkaid DD-965 (Spruance)", 3),
        (1, "A2, A3 (SH-2F)", 4),
        (1, "Air operations of A1 Kinkaid DD-965", 5),
        (1, "Log of Blue", 6),
        (0, "Green", 7),
        (1, "Roster", 7),
    ]
    assert [mark for mark in marks if not mark[0]][-2:] == [
        (0, "Counters", 15),
        (0, "Harpoon, Third Edition", 17),
    ]


def test_short_sheets_share_pages_but_never_across_sides(job):
    pages = {title: page for _, title, page in reading.bookmarks(pdf.pack(job, SIDRA))}
    assert pages["A2, A3 (SH-2F)"] == pages["Air operations of A1 Kinkaid DD-965"] < pages["Green"]
    assert pages["B4, B5, B6, B7 (MiG-23MF Flogger)"] > pages["Green"]


def test_five_boats_take_three_pages(catalog):
    boat = catalog.ship("Boat", ["F(1)1 Mk45 127mm/54"], standard_tons=10, speed_kts=40)
    reference = force(catalog, "swarm", [unit("Blue", boat, 5)])
    pages = reading.quick_pages(pdf.pack(catalog.job(paper="letter"), reference))
    assert [page.count("FORM 1") for page in pages if "FORM 1" in page] == [2, 2, 1]


def test_the_card_is_in_the_pack_unless_it_is_left_out(job):
    with_card, without = (
        reading.quick_pages(pdf.pack(job, SIDRA, without_card=left_out)) for left_out in (False, True)
    )
    assert all(page.startswith("REFERENCE CARD") for page in with_card[len(without) :])
    assert len(with_card) - len(without) == pdf.card(job, "harpoon-3").pages


def test_form_1_has_the_ships_own_name_and_hull_number(job):
    assert "Unit A1 1 Name Kinkaid DD-965 2 Class Spruance" in reading.text(pdf.pack(job, SIDRA, form=1))


def test_a_named_hull_of_the_class_gives_the_number(catalog):
    ship = catalog.ship("Knox", hulls=[{"name": "Roark", "number": "FF-1053"}])
    reference = force(catalog, "one", [unit("Blue", ship, name="ROARK")])
    assert "1 Name ROARK FF-1053" in reading.text(pdf.pack(catalog.job(), reference, form=1))


def test_nine_aircraft_give_three_cards_with_the_chosen_load_alone(job):
    cards = reading.quick_pages(pdf.pack(job, SIDRA, side="Green", form=2))
    assert len(cards) == 3
    assert all("2 × Walleye" in card and "AA-7" not in card for card in cards)


@pytest.mark.parametrize("form", [None, 1, 2, 3, 4])
def test_a_side_holds_nothing_of_the_other(catalog, form):
    with_enemy = pdf.pack(catalog.job(), SIDRA, side="blue", form=form)
    sidra = catalog.records[SIDRA]
    sidra.update(units=sidra["units"][:2], sides=sidra["sides"][:1], remarks=None)
    assert pdf.pack(catalog.job(), SIDRA, side="blue", form=form).content == with_enemy.content


def test_only_the_referees_page_has_the_forces_remarks(job):
    assert [n for n, page in enumerate(reading.quick_pages(pdf.pack(job, SIDRA))) if "ambush" in page] == [0]


def test_the_log_starts_with_three_hours_of_intermediate_turns(job):
    first, *later = reading.quick_pages(pdf.pack(job, SIDRA, side="Blue", form=3, log_pages=3))
    assert "Player Blue player Side Blue Scenario Sidra Units A1 Kinkaid DD-965, A2–A3 SH-2F" in first
    assert "Wind 25 kts Wind from 080° Visibility 60%" in first
    assert "Turn Unit Movement Targeting Firing Remarks 2355 0005 0015" in first
    assert "0235 0245 Tactical Turns" in first
    assert [("Intermediate" in page, "Tactical" in page) for page in later] == [(False, True)] * 2


def test_a_log_for_each_unit(job):
    logs = reading.quick_pages(pdf.pack(job, SIDRA, side="Blue", form=3, log_per_unit=True))
    units = [re.search("Units (.*) Start time", log)[1] for log in logs]
    assert units == ["A1 Kinkaid DD-965", "A2 Magus (1)", "A3 Magus (2)"]


def test_form_4_has_a_line_for_each_airframe_under_the_ships_limits(job):
    (text,) = reading.quick_pages(pdf.pack(job, SIDRA, form=4))
    assert "Aft pad: carries 2, launches or lands 1 at a time" in text
    assert "Safe sea state 4 Sea state now 5: too rough to fly safely" in text
    assert "Armed Fuelled Alerted Crewed Launch time Landing time" in text
    assert "A2 SH-2F Magus (1) ASW 2 × Mk46 A3 SH-2F Magus (2) ASW 2 × Mk46" in text


def test_a_ship_flies_its_own_aircraft_unless_the_force_puts_others_aboard(job):
    text = reading.text(pdf.pack(job, "forces/carrier", form=4))
    assert "Dual flight deck, 4 catapults, arresting gear" in text
    assert (text.count("MiG-23MF Flogger"), text.count("SH-2F")) == (24, 6 + 3)


def test_a_form_that_no_unit_needs_is_blank_with_a_notice(job):
    printed = pdf.pack(job, SIDRA, side="Green", form=4)
    assert printed.content == pdf.blank(job, 4).content
    assert printed.notices == ("No unit of Sidra: Green needs a Form 4, so it is blank.",)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("side", [None, "Blue", "Green"])
def test_the_backs_of_counters_line_up_on_one_leaf(job, paper, side):
    printed = pdf.pack(replace(job, paper=paper), SIDRA, side=side, without_card=True)
    assert printed.pages % 2 == 0
    with pdfplumber.open(BytesIO(printed.content)) as document:
        front, back = document.pages[-2:]
        squares = [box for box in front.rects if round(box["width"]) == round(box["height"]) == 54]
        fronts = sorted((round(front.width - box["x0"] - 27), round(box["top"] + 27)) for box in squares)
        backs = sorted((round(ring["x0"] + 15), round(ring["top"] + 15)) for ring in back.curves)
        assert fronts == backs
        assert len(fronts) > 9
        assert not re.search("Kinkaid|Osa|A1|B1", back.extract_text())


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_large_force_with_long_names_has_a_counter_for_every_unit(catalog, paper):
    side = "S" * 60
    units = [
        unit(side, "ships/long-name", name="N" * 200, hull_number="9" * 40),
        unit(side, "aircraft/sh-2f", 130, name=LONG_NAME, aboard="N" * 200),
    ]
    sides = [{"name": side, "player": LONG_NAME, "orders": LONG_REMARKS[:10_000]}]
    reference = force(catalog, "large", units, LONG_NAME, sides=sides, seed=7)
    printed = pdf.pack(catalog.job(paper=paper), reference, without_card=True)
    assert reading.faults(printed) == []
    fronts = " ".join(reading.quick_pages(printed)[-4::2])
    assert re.findall(r"\bA(\d+)", fronts) == [str(n) for n in range(1, 132)]


def test_an_air_group_past_the_limit_is_refused(catalog):
    ship = catalog.ship("Hive", air_group=[{"count": 100_000, "aircraft": "aircraft/mig"}])
    reference = force(catalog, "hive", [unit("Blue", ship)])
    with pytest.raises(pdf.PrintError, match="at most 2,000 ships and aircraft"):
        pdf.pack(catalog.job(), reference)


def test_an_unknown_side_lists_the_sides(job):
    with pytest.raises(pdf.PrintError, match=r"no side 'Red'. Its sides are: Blue, Green"):
        pdf.pack(job, SIDRA, side="Red")


def test_sides_ships_and_loads_are_found_however_they_are_spelled(catalog):
    units = [
        unit("Côte", "ships/spruance", name="Köln"),
        unit("Côte", "aircraft/sh-2f", loadout="LONG-PATRÓL", aboard="koln"),
    ]
    reference = force(catalog, "spelling", units)
    (card,) = reading.quick_pages(pdf.pack(catalog.job(), reference, side="COTE", form=2))
    assert "Flies from A1 Köln" in card
    assert "1 × Drop tank" in card
    assert "2 × Mk46" not in card
