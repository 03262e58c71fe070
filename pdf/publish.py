"""Turning sheets into a finished PDF, with a footer on every page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from pdf.drawing.fonts import text_width
from pdf.drawing.shapes import Shape, Text
from pdf.job import PAPERS, Job, Printed, PrintError
from pdf.layout.cells import LABEL
from pdf.layout.pages import MARGIN, Page, Sheet, paginate, right_aligned, text_area
from pdf.surface import Surface
from rules.basis import MARKS_KEY

_CONTINUED_WIDTH = 95  # "Continued on the next page" stands above the key.
_LAID_OUT_FIRST = 400
"""This many pages are checked against the page limit before any is drawn. More would fill memory."""

_MARKS_LEGEND = "   ".join([*MARKS_KEY, "empty box: not known"])


def render_sheets(job: Job, title: str, sheets: Sequence[Sheet]) -> Printed:
    return render_pages(job, title, lay_out(job, sheets))


def lay_out(job: Job, sheets: Sequence[Sheet]) -> Iterator[Page]:
    """Yield the pages of each sheet in turn, checking the job's page limit as they accumulate."""
    job.check_length(len(sheets))
    count_page = job.page_counter()
    for sheet in job.with_progress(sheets):
        yield from paginate(sheet, PAPERS[job.paper], count_page=count_page)


def render_pages(job: Job, title: str, pages: Iterable[Page]) -> Printed:
    """Draw the pages into a new PDF, after checking the first few hundred against the page limit."""
    rest = iter(pages)
    first = list(islice(rest, _LAID_OUT_FIRST))
    job.check_length(len(first))
    return render_on(Surface(PAPERS[job.paper], title), job, chain(first, rest))


def render_on(surface: Surface, job: Job, pages: Iterable[Page]) -> Printed:
    """Draw the pages with footers on the surface, and return the PDF. Raises `PrintError` for no pages."""
    imprint = _imprint(job)
    for number, page in enumerate(pages, 1):
        job.check_length(number)
        surface.page(page, _footer_shapes(job, imprint, number))
    if not surface.pages:
        raise PrintError("There is nothing to print.")
    return Printed(surface.finish(), surface.pages, surface.notices())


def _imprint(job: Job) -> list[str]:
    """Return the footer's lines naming the program, edition and scale. Raises if the edition is too long."""
    scale = "" if job.distances == "nm" else f"{job.distances} at 1:{job.scale:,}"
    maker, edition = "Harpoon Annex (unofficial)", " ".join(job.edition.split())
    width = text_area(PAPERS[job.paper])[0]
    text = " · ".join(filter(None, [maker, edition, scale]))
    if text_width(f"{text}   {_MARKS_LEGEND}   Page 99999", LABEL) <= width:
        return [text]
    if text_width(edition, LABEL) > width - _CONTINUED_WIDTH:
        raise PrintError(f"The edition {edition[:30]!r}… is too long for the footer. Use a shorter name.")
    return [edition, " · ".join(filter(None, [maker, scale]))]


def _footer_shapes(job: Job, imprint: Sequence[str], number: int) -> list[Shape]:
    width, height = PAPERS[job.paper]
    y = height - MARGIN - 2
    return [
        *(Text(MARGIN, y - 7.5 * (len(imprint) - n), text, LABEL) for n, text in enumerate(imprint, 1)),
        right_aligned(width - MARGIN, y, f"{_MARKS_LEGEND}   Page {number}", LABEL),
    ]
