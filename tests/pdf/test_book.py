"""The Data Annex Book, the reference card and errata."""

import re
from copy import deepcopy
from dataclasses import replace

import pytest

import pdf
from annexes.drafts import Draft
from annexes.operations import releasing
from annexes.reading import PrintRequest, Reader
from annexes.schema.collections import COLLECTIONS
from annexes.writing import apply
from rules.collections import LETTERS
from tests.pdf import reading


@pytest.fixture(scope="module")
def pages(job):
    return reading.quick_pages(pdf.book(job))


def test_the_book_knows_every_annex():
    assert {
        collection.name: collection.model.annex
        for collection in COLLECTIONS.values()
        if collection.model.annex
    } == LETTERS


def test_the_contents_give_each_annexs_page(pages):
    entries = re.findall(r"(Annex [A-Q]: \D+|Index )(\d+)", pages[0])
    assert [title[6] for title, _ in entries[:-1]] == list("ABCDEFGHIJKLMNOPQ")
    assert all(title in pages[int(page) - 1][:70] for title, page in entries)


def test_the_index_gives_each_records_page(pages):
    for name, aside in [("Spruance", "United States DD"), ("Harpoon", "D"), ("SQR-19", "M")]:
        assert name in pages[int(re.search(rf"{name} \({aside}\) (\d+)", pages[-1])[1]) - 1]


def test_a_listing_has_its_figures_lines_and_source(pages):
    text = " ".join(pages)
    assert "Spruance DD · United States Standard 5830 tons Damage points 144 Speed 33 kts" in text
    assert "Damage 0 36 72 108 130 144 Speed 33 25 16 8 0 Sinks F/A(1)2 Mk45 127mm/54 //1 SPG-60 C" in text
    assert "Mk143 ABL L. [O1]" in text
    assert "O1 A Book of Ships A. Writer · 1987" in text


def test_annex_q_spells_out_its_formulas(pages):
    assert "Over 500 tons, up to 5,000 tons tons / 30 + 9" in " ".join(pages)
    assert "0.85 × tons^0.667" in " ".join(pages)


def test_a_field_with_no_column_is_printed_too(catalog):
    catalog.add("guns", "Railgun", muzzle_speed_kts=4000)
    assert "Muzzle speed: 4000 kts." in reading.text(pdf.book(catalog.job()))


def test_no_force_appears(pages):
    assert not re.search("Sidra|Kinkaid|ambush", " ".join(pages))


def test_long_annexes_repeat_their_heads_and_long_contents_keep_their_numbers(catalog):
    for n in range(150):
        catalog.add("guns", f"Gun {n}")
        catalog.add("nations", f"Nation {n}", key=f"n{n}")
        catalog.ship(f"Ship {n}", nation=f"n{n}")
    pages = reading.quick_pages(pdf.book(catalog.job()))
    guns = [page for page in pages if "DATA ANNEX BOOK" in page and "Annex C: Guns" in page]
    assert len(guns) > 2
    assert all("Name Origin Year Caliber mm" in page for page in guns)
    assert re.findall(r"Gun (\d+)", " ".join(guns)) == [str(n) for n in range(150)]
    assert "Contents (continued)" in pages[1]
    assert pages[int(re.search(r"Annex C: Guns (\d+)", pages[1])[1]) - 1] == guns[0]


def test_the_card_follows_the_turn_and_has_what_a_player_looks_up(job):
    printed = pdf.card(job, "harpoon-3")
    text = reading.text(printed)
    chapters = [title[:1] for level, title, _ in reading.bookmarks(printed) if level]
    assert chapters == ["T", "1", "2", "3", "4", "7", "A"]
    wanted = ["a quarter against a crossing target", "Pop-up missiles 6.3.2.2.4", "half as far again"]
    wanted += [
        "(3 + attacker − defender) × 10%",
        "Airbursts 7.3.1.2",
        "1–5 one class smaller",
        "Keel",
        "Larry Bond",
    ]
    assert [words for words in wanted if words not in text] == []
    assert re.search(r"Radar line of sight 5.8 · † reconstructed .*? Large ship \d+ \d+ 109 ", text)
    assert "Ready times 4.3.5.4 · § our stand-in, not the book's" in text
    assert "100000" not in text
    assert all(page.startswith("REFERENCE CARD") for page in reading.quick_pages(printed))


def test_the_card_marks_house_rules(catalog):
    fires = catalog.records["tables/fires"]
    fires["rows"] = deepcopy(fires["rows"])
    fires["rows"][0]["damage"] = 7
    columns = [
        {"name": "roll", "label": "D6", "kind": "whole"},
        {"name": "effect", "label": None, "kind": "text"},
    ]
    catalog.add("tables", "Mutiny", columns=columns, rows=[{"roll": 6, "effect": "<b>Strike</b>"}])
    text = reading.text(pdf.card(catalog.job(), "harpoon-3"))
    assert "Minor 1 7‡ Major 4 20" in text
    assert "Mutiny ‡ house rule D6 Effect 6 <b>Strike</b>" in text


def test_the_card_follows_the_table_scale(job):
    assert "FLIR against a ship 40 " in reading.text(pdf.card(replace(job, distances="inches"), "harpoon-3"))


def test_a_users_own_game_system_gets_a_plain_card(catalog):
    columns = [{"name": "roll", "label": "D6", "kind": "whole"}]
    catalog.add("tables", "Broadsides", system="sail", columns=columns, rows=[{"roll": 6}])
    assert "SAIL Broadsides" in reading.text(pdf.card(catalog.job(), "sail"))


def test_errata_show_old_and_new_figures_and_what_to_print_again(empty, annex, tmp_path):
    table = tmp_path / "ships.csv"
    for release, rows in [("first", "Knox,US,3011,27"), ("second", "Knox,US,3011,28\nOslo,Norway,1450,25")]:
        table.write_text(f"Name,Nation,Displacement,Speed\n{rows}\n")
        assert annex("import", table, "--annex", "ships").code == 0
        releasing.create_release(release)
    cited = {"speed_kts": {"source": "Jane's", "page": "12"}}
    apply([Draft("sources", {"name": "Jane's"}), Draft("ships", {"key": "us-knox", "citations": cited})])
    releasing.create_release("third")
    reader = Reader(release="third")
    printed = reader.print_errata(reader.errata("first"), PrintRequest())
    text = reading.text(printed)
    assert "Errata from first to third Sheets to print again Oslo Knox" in text
    assert "Oslo no-oslo New record" in text
    assert "Knox us-knox Speed 27 kts 28 kts" in text
    assert "Source of Speed none Jane's, page 12" in text
    assert "27 20 14 7 0 28 21 14 7 0" in text
    assert reading.faults(printed) == []


def test_a_table_too_wide_for_the_page_is_printed_in_parts(catalog):
    columns = [{"name": f"c{n}", "label": "a b " * 50, "kind": "whole"} for n in range(60)]
    rows = [{f"c{n}": 1000 * row + n for n in range(60)} for row in (1, 2)]
    catalog.add("tables", "Wide", system="wide", columns=columns, rows=rows)
    printed = pdf.card(catalog.job(), "wide")
    assert {str(cell) for row in rows for cell in row.values()} <= set(reading.text(printed).split())
    assert reading.faults(printed) == []
