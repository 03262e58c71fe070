"""Reading a PDF back, and what must hold of every page."""

import ctypes
from collections import defaultdict
from io import BytesIO

import pdfplumber
import pypdfium2
from pypdfium2 import raw

MARGIN = 28
SMALLEST_TYPE = 6.5


def pages(printed):
    """Return each page's text, in the reading order that pdfplumber finds."""
    with pdfplumber.open(BytesIO(printed.content)) as pdf:
        return [page.extract_text() for page in pdf.pages]


def lines(printed):
    return "\n".join(pages(printed)).splitlines()


def quick_pages(printed):
    """Return each page's text in drawing order, on one line.

    It uses PDFium, which pdfplumber brings and which is far quicker.
    """
    with pypdfium2.PdfDocument(printed.content) as pdf:
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in pdf]


def text(printed):
    return " ".join(quick_pages(printed))


def bookmarks(printed):
    with pypdfium2.PdfDocument(printed.content) as pdf:
        return [(mark.level, mark.get_title(), mark.get_dest().get_index() + 1) for mark in pdf.get_toc()]


def faults(printed):
    """Return a message wherever type is too small, anything enters the margins, or two texts overlap."""
    found = []
    with pypdfium2.PdfDocument(printed.content) as pdf:
        for number, page in enumerate(pdf, 1):
            found += [f"page {number}: {fault}" for fault in _page_faults(page)]
    return found


def _page_faults(page):
    width, height = page.get_size()
    bands = defaultdict(list)
    size = ctypes.c_float()
    edges = [ctypes.c_float() for _ in range(4)]
    for thing in _things_in(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject):
        assert raw.FPDFPageObj_GetBounds(thing, *edges)
        box = left, bottom, right, top = tuple([edge.value for edge in edges])
        # The bounds of a line include its whole width on each side.
        if min(left, bottom, width - right, height - top) < MARGIN - 2.1:
            yield f"{box} is in the margin"
        if raw.FPDFTextObj_GetFontSize(thing, size):
            if size.value < SMALLEST_TYPE:
                yield f"{size.value}-point type at {box}"
            for band in range(int(bottom // 10), int(top // 10) + 1):
                near = [other for other in bands[band] if other[0] < right and left < other[2]]
                yield from (f"{box} overprints {other}" for other in near if overlap(box, other))
                bands[band].append(box)


def _things_in(parent, count, get):
    """Yield PDFium's handle of all that is drawn, as `page.get_objects` does, without its slow wrappers."""
    for index in range(count(parent)):
        thing = get(parent, index)
        yield thing
        if raw.FPDFPageObj_GetType(thing) == raw.FPDF_PAGEOBJ_FORM:
            yield from _things_in(thing, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)


def overlap(box, other):
    return all(min(box[n + 2], other[n + 2]) - max(box[n], other[n]) > 0.05 for n in (0, 1))


def tick_boxes(printed):
    with pdfplumber.open(BytesIO(printed.content)) as pdf:
        return sum(
            round(box["width"], 1) == round(box["height"], 1) == 6.2
            for page in pdf.pages
            for box in page.rects
        )


def squeezed(text):
    """Return the text without whitespace, so that it is found wherever its lines were broken."""
    return "".join(text.split())
