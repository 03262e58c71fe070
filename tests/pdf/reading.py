"""Reading a PDF back, and what must hold of every page."""

import ctypes
from collections import defaultdict
from io import BytesIO

import pdfplumber
import pypdfium2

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
    for thing in page.get_objects():
        box = left, bottom, right, top = thing.get_bounds()
        # The bounds of a line include its whole width on each side.
        if min(left, bottom, width - right, height - top) < MARGIN - 2.1:
            yield f"{box} is in the margin"
        if pypdfium2.raw.FPDFTextObj_GetFontSize(thing, size):
            if size.value < SMALLEST_TYPE:
                yield f"{size.value}-point type at {box}"
            for band in range(int(bottom // 10), int(top // 10) + 1):
                yield from (f"{box} overprints {other}" for other in bands[band] if overlap(box, other))
                bands[band].append(box)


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
