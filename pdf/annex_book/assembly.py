"""Assembling the book. The annexes are laid out first, since contents and index need their page numbers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from pdf.annex_book.entries import TEXT, BookCatalog, sort_key
from pdf.annex_book.platforms import platform_annex
from pdf.annex_book.systems import abbreviations_annex, kinds_annex, sources_annex, system_annex
from pdf.drawing.fonts import Style
from pdf.forms.figures import NONE
from pdf.job import PAPERS, Job, Printed
from pdf.layout.blocks import Leader, Passage
from pdf.layout.cells import BODY, LARGE, STRONG, TITLE, Words
from pdf.layout.pages import Columns, Page, Sheet, paginate
from pdf.layout.strips import Block, Bookmark
from pdf.publish import render_on
from pdf.surface import Surface
from rules.basis import MARKS
from rules.collections import LETTERS, PLATFORMS
from rules.labels import label_for

Located = Sequence[tuple[Bookmark, int]]
"""Bookmarks with their page numbers."""

_BOOK = "Data Annex Book"
_MOST_LISTINGS_ON_A_PAGE = 30  # Even of ships or aircraft with nothing but a name, fewer fit.
_TITLES = {"air-to-air-missiles": "Air-to-air missiles"}
_ANNEXES: Mapping[str, Callable[[BookCatalog, str], Iterable[Block | Columns]]] = {
    "ships": platform_annex,
    "aircraft": platform_annex,
    "environment": kinds_annex,
    "sources": sources_annex,
    "abbreviations": abbreviations_annex,
    "conversions": kinds_annex,
}
_KEY = (
    "This book is unofficial, and is not the publisher's Data Annex.\n"
    f"A figure marked {MARKS['estimated']} is an estimate, or rests on one."
    f" One marked {MARKS['reconstructed']} comes from a reconstructed rule, such as Annex Q,"
    f" and one marked {MARKS['house-rule']} from a house rule."
    f" An empty box is a figure that is not known, and {NONE} one that does not apply."
    " A letter names the annex that lists a system, and [O1] a source in Annex O."
)


def book(job: Job) -> Printed:
    """Return a PDF of Annexes A to Q, from a job that holds the whole catalog. Forces are left out."""
    catalog, paper = BookCatalog(job), PAPERS[job.paper]
    job.check_length(sum(map(catalog.count, PLATFORMS)) // _MOST_LISTINGS_ON_A_PAGE)
    surface = Surface(paper, _BOOK)
    pages_of = partial(paginate, paper=paper, done=surface.compress, count_page=job.page_counter())
    annexes = (_annex_sheet(catalog, name) for name in job.with_progress(list(LETTERS)))
    body = [page for annex in annexes for page in pages_of(annex)]
    # The contents push back the pages that they number, so they are set until their length stays the same.
    front: list[Page] = []
    while True:
        located = [(mark, n) for n, page in enumerate(body, len(front) + 1) for mark, _ in page.bookmarks]
        index = Bookmark("Index"), len(front) + len(body) + 1
        assumed, front = len(front), paginate(_contents_sheet(job, [*located, index]), paper)
        if len(front) <= assumed:
            front += [Page() for _ in range(assumed - len(front))]
            return render_on(surface, job, [*front, *body, *pages_of(_index_sheet(located))])


def _annex_sheet(catalog: BookCatalog, collection: str) -> Sheet:
    """Return a collection's annex, ready to lay out: its title, then its records or a note of none."""
    title = f"Annex {LETTERS[collection]}: {_TITLES.get(collection) or label_for(collection)}"
    blocks: list[Block | Columns] = [Passage(Words(title, TITLE), indent=0)]
    if catalog.count(collection):
        blocks += _ANNEXES.get(collection, system_annex)(catalog, collection)
    else:
        blocks.append(Passage(Words("This catalog has none."), 6, indent=0))
    return Sheet(_BOOK.upper(), title, blocks, [Bookmark(title)])


def _contents_sheet(job: Job, bookmark_pages: Located) -> Sheet:
    """Return the book's first sheet: its title, the key to its marks, and the table of contents."""
    entries = [
        Leader(mark.title, str(n), BODY, 10) if mark.depth else Leader(mark.title, str(n), STRONG, gap=4)
        for mark, n in bookmark_pages
        if mark.depth in (0, 1)
    ]
    subtitle = f"For Harpoon, Third Edition{f' · {job.edition}' if job.edition else ''}"
    blocks: list[Block | Columns] = [
        Passage(Words(_BOOK, Style(30, "bold")), indent=0),
        Passage(Words(subtitle, LARGE), indent=0),
        Passage(Words(_KEY), 10, indent=0),
        Columns(entries, 2, Passage(Words("Contents", TITLE), 14, indent=0)),
    ]
    return Sheet("HARPOON ANNEX", "Contents", blocks, [Bookmark("Contents")])


def _index_sheet(bookmark_pages: Located) -> Sheet:
    """Return the book's alphabetical index of records and aliases, with their page numbers."""
    records = [(mark.title, page) for mark, page in bookmark_pages if mark.depth not in (0, 1)]
    entries = sorted((sort_key(title.partition(" (")[0]), title, page) for title, page in records)

    def initials_and_entries() -> Iterator[Block]:
        for initial, alike in groupby(entries, lambda entry: entry[0][0][:1].upper() or "0–9"):
            yield Passage(Words(initial, LARGE), 5, keep=True, indent=0)
            yield from (Leader(title, str(page), TEXT) for _, title, page in alike)

    heading = Passage(Words("Index", TITLE), indent=0)
    return Sheet(_BOOK.upper(), "Index", [heading, Columns(initials_and_entries(), 3)], [Bookmark("Index")])
