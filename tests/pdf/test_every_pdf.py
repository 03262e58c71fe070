"""What holds of every PDF, whatever is in it."""

import copy
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pdfplumber
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pdf
from pdf.drawing.shapes import Text
from pdf.layout.cells import BODY
from pdf.layout.pages import Page
from pdf.publish import render_pages
from tests.pdf import reading
from tests.pdf.fleet import LONG_NAME, SPRUANCE, fleet

KINDS = {
    "sheets": lambda job: pdf.sheets(
        job, [reference for reference in job.documents if reference.startswith(("ships/", "aircraft/"))]
    ),
    "pack": lambda job: pdf.pack(job, "forces/sidra"),
    "book": pdf.book,
    "card": lambda job: pdf.card(job, "harpoon-3"),
    "errata": lambda job: pdf.errata(job, "1.0", "now", []),
    **{f"blank {form}": lambda job, form=form: pdf.blank(job, form) for form in (1, 2, 3, 4)},
}


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("kind", KINDS)
def test_every_page_is_sound_and_has_its_footer(job, kind, paper, size):
    printed = KINDS[kind](replace(job, paper=paper))
    assert reading.faults(printed) == []
    assert printed.notices == ()
    with pypdfium2.PdfDocument(printed.content) as document:
        assert {tuple(map(round, page.get_size())) for page in document} == {size}
    pages = reading.quick_pages(printed)
    assert len(pages) == printed.pages
    assert printed.pages == 1 or not kind.startswith("blank")
    for number, page in enumerate(pages, 1):
        assert "change 12 * estimated † reconstructed" in page
        assert page.endswith(f"Page {number}")


def test_the_check_of_pages_sees_each_fault(job):
    shapes = [Text(5, 100, "margin", BODY), *[Text(99, 200, "twice", BODY)] * 2]
    shapes.append(Text(99, 300, "tiny", BODY._replace(size=6)))
    found = " ".join(reading.faults(render_pages(job, "Faults", [Page(shapes)])))
    assert all(fault in found for fault in ("in the margin", "overprints", "6.0-point"))


def test_sixty_weapon_lines_continue_on_announced_pages(job):
    pages = reading.quick_pages(pdf.sheets(job, ["ships/arsenal"]))
    assert len(pages) > 2
    assert all("Continued on the next page" in page for page in pages[:-1])
    assert all("Arsenal (continued)" in page for page in pages[1:])
    assert all("Arcs Dir" in page for page in pages[1:-1])
    lines = job.documents["ships/arsenal"]["mounts"]
    assert len(lines) == 60
    assert all(f"W{n} {line['line'].split()[0]}" in " ".join(pages) for n, line in enumerate(lines, 1))


@pytest.mark.parametrize("reference", ["ships/talkative", "aircraft/long-name"])
def test_pages_of_remarks_lose_nothing(job, reference):
    text = reading.text(pdf.sheets(job, [reference]))
    assert re.findall(r"Remark(\d+)", text) == [str(n) for n in range(90)]
    assert text.count("lengthened") == 90 * 8


def test_a_name_of_100_characters_is_whole(job):
    assert LONG_NAME in reading.text(pdf.sheets(job, ["ships/long-name"]))


@pytest.mark.parametrize(
    "name",
    [
        "Hvidbjørnen Łódź Ōsumi Trần Hưng Đạo Al Ḥārith Ǧanūb",
        "Ναβαρίνον Киров Гетьман Сагайдачний",
        '<b>Bold</b> <img src="/etc/hosts"/> &amp; (a) \\) {nm} %s',
    ],
)
def test_a_users_text_prints_as_typed(catalog, name):
    reference = catalog.ship(name, remarks=name)
    printed = pdf.sheets(catalog.job(), [reference])
    assert reading.squeezed(reading.text(printed)).count(reading.squeezed(name)) == 2
    assert reading.bookmarks(printed) == [(0, name, 1)]
    assert printed.notices == ()


def test_a_character_that_the_font_lacks_gets_a_notice(catalog):
    reference = catalog.ship("Kongō 金")
    printed = pdf.sheets(catalog.job(), [reference])
    assert "Kongō \ufffd" in reading.text(printed)
    (notice,) = printed.notices
    assert "U+91D1" in notice


@settings(max_examples=10)
@given(st.text(min_size=1, max_size=200), st.text(max_size=500))
def test_any_text_stays_in_its_place(name, remarks):
    catalog = fleet()
    ship = catalog.ship(name, SPRUANCE[:2], type=name[:60], propulsion=name, remarks=remarks)
    printed = pdf.sheets(catalog.job(), [ship])
    assert not [fault for fault in reading.faults(printed) if "overprints" not in fault]


def test_only_embedded_fonts_are_used(job):
    content = pdf.sheets(job, ["ships/osa"]).content
    with pdfplumber.open(BytesIO(content)) as document:
        fonts = {character["fontname"].partition("+")[2] for character in document.pages[0].chars}
    assert fonts == {"Roboto-Regular", "Roboto-Bold"}
    assert content.count(b"/FontFile2") == content.count(b"/BaseFont")


def test_the_same_data_gives_the_same_bytes_in_any_order_and_thread(job):
    kinds = ["pack", "card", "blank 1", "book"]
    alone = [KINDS[kind](job).content for kind in kinds]
    shuffled = replace(job, documents=dict(reversed(job.documents.items())))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(8) as threads:
            together = list(threads.map(lambda kind: KINDS[kind](shuffled).content, kinds * 2))
    finally:
        sys.setswitchinterval(interval)
    assert together == alone * 2


def test_progress_counts_the_sheets(job):
    seen = []
    pdf.sheets(replace(job, progress=lambda *step: seen.append(step)), ["ships/osa"] * 3)
    assert seen == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda job: replace(job, paper="a3"), "Choose from: a4, letter"),
        (lambda job: replace(job, distances="cubits"), "Choose from: nm, inches, centimeters"),
        (lambda job: replace(job, scale=0), "The scale must be from 1"),
        (lambda job: pdf.sheets(job, []), "nothing to print"),
        (lambda job: pdf.sheets(job, ["ships/absent"]), "no record 'ships/absent'"),
        (lambda job: pdf.sheets(job, ["torpedoes/mk46"]), "Only ships and aircraft"),
        (lambda job: pdf.blank(job, 5), "Choose from: 1, 2, 3, 4"),
        (lambda job: pdf.pack(job, "forces/sidra", form=0), "Choose from: 1, 2, 3, 4"),
        (lambda job: pdf.pack(job, "ships/osa"), "not a force"),
        (lambda job: pdf.card(job, "chess"), "Choose from: .*harpoon-3"),
    ],
)
def test_a_request_that_cannot_be_printed_says_why(job, ask, message):
    with pytest.raises(pdf.PrintError, match=message):
        ask(job)


def test_the_longest_release_name_fits_the_footer(job):
    printed = pdf.blank(replace(job, edition=f"release {'W' * 60}", distances="centimeters", scale=10**9), 3)
    assert reading.faults(printed) == []
    assert "W" * 60 in reading.squeezed(reading.text(printed))


def test_no_more_than_twenty_missing_characters_are_named(job):
    ship = job.documents["ships/spruance"] | {"remarks": "".join(map(chr, range(0x4E00, 0x4E00 + 25)))}
    notices = pdf.sheets(
        replace(job, documents={**job.documents, "ships/spruance": ship}), ["ships/spruance"]
    ).notices
    assert (len(notices), notices[-1]) == (21, "The font lacks 5 more characters.")


def test_a_pack_of_a_ship_compiled_under_earlier_rules_says_so(job):
    ship = copy.deepcopy(job.documents["ships/spruance"])
    for weapon in ship["derived"]["weapons"]:
        weapon["rounds_per_turn"] = 99
    earlier = replace(job, documents={**job.documents, "ships/spruance": ship})
    said = [" ".join(pdf.units(edition, ["forces/sidra"]).notices) for edition in (job, earlier)]
    assert ["earlier rules" in notices for notices in said] == [False, True]
