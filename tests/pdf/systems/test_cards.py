import pytest

import pdf
from pdf.cards import CARDS
from pdf.systems import SYSTEM_CARDS
from pdf.systems.profile_cards import generic_cards
from rules import mnr
from rules.registry import SYSTEMS
from tests.pdf import reading
from tests.pdf.catalog import Catalog

SPRUANCE = {
    "type": "DD", "category": "combatant", "standard_tons": 5830, "mnr_attack_dice": 2, "mnr_oth_dice": 1,
    "mnr_oth_aa": True, "mnr_asw": True, "mnr_damage_points": 6, "mnr_gun_armed": True,
}  # fmt: skip


@pytest.fixture
def catalog():
    catalog = Catalog()
    catalog.add("nations", "United States", key="us")
    return catalog


def cards(catalog, system, *references, paper="a4", **options):
    printed = pdf.system_sheets(catalog.job(paper=paper), references, system, **options)
    assert reading.faults(printed) == []
    return printed


def set_cell(catalog, key, place, **cells):
    table = catalog.records[f"tables/{key}"]
    table["rows"] = [row | cells if n == place else row for n, row in enumerate(table["rows"])]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("system", SYSTEMS[1:], ids=lambda system: system.key)
def test_a_reference_card_fits_and_credits_its_authors(catalog, system, paper):
    printed = pdf.card(catalog.job(paper=paper), system.key)
    assert reading.faults(printed) == []
    assert system.credit in reading.text(printed)
    assert printed.pages == 1 or system.key == "micronauts"


def test_the_cas_card_prints_dashes_and_marks_house_rules(catalog):
    set_cell(catalog, "cas-base-ph", 0, b=0.6)
    text = reading.text(pdf.card(catalog.job(), "cas"))
    assert "0.5–1.0 0.80 0.60‡ 0.33 0.18" in text
    assert "32.1–36.0 0.01 – – –" in text


def test_a_cas_ships_card_has_the_articles_examples_to_read_off(catalog):
    ship = catalog.ship("Maryland", standard_tons=35_412, cas_size_class="A")
    printed = cards(catalog, "cas", ship, paper="letter")
    text = reading.text(printed)
    assert (printed.pages, printed.notices) == (1, ())
    assert "Damage points 920†" in text
    assert "4.1–5.0 19 29 39 49 9 59 19 69 29" in text
    assert "110 70/40/20" in text
    assert "4.1–5.0 −11 −1 9 19 29 39" in text
    # The salvo modifier drops in the middle of a band of the base table.
    assert "14.1–15.0 7 10 13 16 19 22 15.1–16.0 7 8 9 10 11 12" in text


def test_without_a_size_class_the_card_has_them_all(catalog):
    printed = cards(catalog, "cas", catalog.ship("Probe"))
    assert "against size class C and D" in reading.text(printed)
    assert "Probe has no CaS size class" in printed.notices[0]


def test_an_mnr_card_has_dice_odds_and_a_damage_track(catalog):
    printed = cards(catalog, "mnr", catalog.ship("Spruance", **SPRUANCE))
    text = reading.text(printed)
    assert "To horizon 2D6 55.2% / 11.5% With guns 3D6" in text
    assert "OTH 1D6 41.7% / 6.9%" in text
    assert "Move (in) 7 6 5 4 3 Stay on 1+ 2+ 3+ 4+ 5+" in text
    assert printed.notices == ()


def test_a_dozen_mnr_cards_share_a_page(catalog):
    ships = [catalog.ship(f"Ship {n}", **SPRUANCE) for n in range(12)]
    assert cards(catalog, "mnr", *ships, paper="letter").pages == 1


def test_what_a_profile_lacks_is_suggested_and_marked(catalog):
    ship = catalog.ship("Probe", type="CG", category="combatant", standard_tons=9000, mnr_oth_dice=2)
    printed = cards(catalog, "mnr", ship)
    text = reading.text(printed)
    assert all(part in text for part in ["To horizon 1D6*", "OTH 2D6 55", "Sinks at 7*"])
    assert "suggested" in printed.notices[0]


def test_mnr_cards_at_the_extremes(catalog):
    most = {"mnr_attack_dice": 6, "mnr_oth_dice": 6, "mnr_damage_points": 50, "mnr_stealth": True}
    units = [
        catalog.ship("<b>Long</b> name " * 11, **SPRUANCE | most),
        catalog.ship("Carrier", **SPRUANCE | {"mnr_aa_only": True, "mnr_attack_groups": 2}),
        catalog.ship("Bare"),
        catalog.ship("Boat", category="submarine"),
        catalog.add("aircraft", "Backfire", nation="us", mnr_attack_dice=4, mnr_air_to_air_dice=1),
    ]
    printed = cards(catalog, "mnr", *units)
    text = reading.text(printed)
    wanted = ["<b>Long</b>", "7D6", "2 AA With guns 1D6", "2 attack", "Torpedo attack 4D6", "Air to air 1D6"]
    assert [part for part in wanted if part not in text] == []
    assert printed.notices == ("Bare has no displacement to suggest a profile from. Enter one first.",)


def test_a_forces_sides_get_pages_of_their_own(catalog):
    ship = catalog.ship("Spruance", **SPRUANCE)
    bomber = catalog.add("aircraft", "Backfire", nation="us", mnr_attack_dice=4)
    helicopter = catalog.add("aircraft", "Helix", nation="us")
    unit = {"name": None, "hull_number": None, "loadout": None, "aboard": None}
    force = catalog.add(
        "forces",
        "Exercise",
        sides=[{"name": name, "player": None, "orders": None} for name in ("Blue", "Red")],
        units=[
            unit | {"side": "Blue", "platform": ship, "count": 2},
            unit | {"side": "Red", "platform": bomber, "count": 10},
            unit | {"side": "Red", "platform": helicopter, "count": 1},
        ],
    )
    blue, red = reading.quick_pages(cards(catalog, "mnr", force))
    assert ("A2 Spruance" in blue, "Backfire" in blue) == (True, False)
    assert (red.count("Backfire"), "Helix" in red) == (1, False)
    assert "Spruance" not in reading.text(cards(catalog, "mnr", force, side="red"))


def test_the_micronauts_card_shows_what_the_owner_filled_in(catalog):
    empty = reading.text(pdf.card(catalog.job(), "micronauts"))
    assert "1 Initiative/Cohesion" in empty
    assert (
        "Japanese at night US Navy at night Italians at night French, Russians or Dutch at night +1" in empty
    )
    set_cell(catalog, "micronauts-c-9-modifiers", 0, modifier=-3)
    set_cell(catalog, "micronauts-c-9-modifiers", 3, modifier=2)
    filled = reading.text(pdf.card(catalog.job(), "micronauts"))
    assert "Japanese at night −3 US" in filled
    assert "Dutch at night +2‡" in filled


def test_a_micronauts_ship_card(catalog):
    ship = catalog.ship("Fubuki", micronauts_size_class=1, micronauts_torpedo="long-lance")
    assert "Torpedo Long lance LAA arcs all 360" in reading.text(cards(catalog, "micronauts", ship))


def test_a_system_without_cards_of_its_own_prints_its_profile(catalog, monkeypatch):
    monkeypatch.setitem(SYSTEM_CARDS, "mnr", generic_cards(mnr.SYSTEM))
    assert "Attack dice 2" in reading.text(cards(catalog, "mnr", catalog.ship("Spruance", **SPRUANCE)))


def test_a_plain_reference_card_has_the_systems_title_tables_and_credit(catalog, monkeypatch):
    monkeypatch.setitem(CARDS, "mnr", generic_cards(mnr.SYSTEM).reference)
    printed = pdf.card(catalog.job(), "mnr")
    assert reading.faults(printed) == []
    for words in ("MODERN NAVAL RULES · REFERENCE CARD", "MNR battle groups", "David Child-Dennis"):
        assert words in reading.text(printed)


def test_refusals_say_what_is_allowed(catalog):
    aircraft = catalog.add("aircraft", "Backfire", nation="us")
    with pytest.raises(pdf.PrintError, match="Choose from: cas, micronauts, mnr"):
        cards(catalog, "nmr", aircraft)
    with pytest.raises(
        pdf.PrintError, match="Backfire has no card in Command at Sea, which has cards for ships"
    ):
        cards(catalog, "cas", aircraft)


def test_spruance_prints_for_two_games_from_one_record(starter, annex, tmp_path):
    def text(*options):
        assert annex("print", "Spruance", *options, "-o", tmp_path / "out.pdf").code == 0
        return reading.text(pdf.Printed((tmp_path / "out.pdf").read_bytes(), 1, ()))

    assert "SHIP REFERENCE SHEET" in text()
    assert "OTH AA Yes ASW Yes Sinks at 6" in text("--system", "mnr")
