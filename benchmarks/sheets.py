"""Pages a second for 200 of ANNEX_HOME's ships: `python -m benchmarks.sheets ours|paragraphs`.

The other way sets the same tables' text as ReportLab tables of Paragraphs, in the same font. It is handed
that text ready made, and draws no deck plan, arc or box to tick.
"""

import io
import os
import random
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any
from xml.sax.saxutils import escape

import django
from reportlab import platypus
from reportlab.lib.styles import ParagraphStyle

import pdf
from config.cli import raise_gc_threshold
from pdf.drawing.fonts import font_name
from pdf.drawing.shapes import Group, Shape, Text
from pdf.forms.figures import Figures
from pdf.forms.ship_sheet import ship_sheet
from pdf.layout.cells import Cell
from pdf.layout.tables import Table

SHEETS = 200
Rows = list[list[str]]


def _table_texts(blocks: Iterable[Any]) -> Iterator[Rows]:
    """Yield each table among the blocks, at any depth, as rows of plain text."""
    for block in blocks:
        if isinstance(block, Table) and block.rows:
            labels = [column.label for column in block.columns]
            yield [*([labels] if any(labels) else []), *([*map(_cell_text, row.cells)] for row in block.rows)]
        elif hasattr(block, "blocks"):
            yield from _table_texts(block.blocks)
        elif getattr(block, "cells", None):
            yield [[_cell_text(cell)] for cell in block.cells]


def _cell_text(cell: Cell) -> str:
    return " ".join(word for line in cell.lines(5000) for word in _shape_texts(line.shapes))


def _shape_texts(shapes: Iterable[Shape]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape.text
        elif isinstance(shape, Group):
            yield from _shape_texts(shape.shapes)


def print_with_paragraphs(sheets: list[list[Rows]]) -> int:
    """Build a PDF of these tables from ReportLab's Paragraphs, and return its number of pages."""
    style = ParagraphStyle("cell", fontName=font_name("regular"), fontSize=7, leading=8)
    ruled: list[Any] = [("GRID", (0, 0), (-1, -1), 0.25, "black")]
    ruled += [(f"{side}PADDING", (0, 0), (-1, -1), 1) for side in ("TOP", "BOTTOM", "LEFT", "RIGHT")]
    story: list[platypus.Flowable] = []
    for tables in sheets:
        for rows in tables:
            cells = [[platypus.Paragraph(escape(text), style) for text in row] for row in rows]
            story.append(
                platypus.Table(cells, [530 / len(rows[0])] * len(rows[0]), style=ruled, repeatRows=1)
            )
        story.append(platypus.PageBreak())
    document = platypus.SimpleDocTemplate(
        io.BytesIO(), leftMargin=24, rightMargin=24, topMargin=24, bottomMargin=24
    )
    document.build(story)
    return int(document.page)


def main(way: str) -> None:
    """Print the pages a second of our layout, or of Paragraphs."""
    from annexes.reading import PrintRequest, Reader

    references = random.Random(1988).sample(list(Reader().revision_numbers(["ships"])), SHEETS)
    job = Reader().build_print_job(PrintRequest(references))
    if way == "ours":
        start, pages = time.perf_counter(), pdf.sheets(job, references).pages
    else:
        sheets = [
            list(_table_texts(ship_sheet(Figures.of(job, reference)).blocks)) for reference in references
        ]
        start, pages = time.perf_counter(), print_with_paragraphs(sheets)
    print(pages / (time.perf_counter() - start))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    raise_gc_threshold()  # As the commands and the server do. It holds for both ways.
    django.setup()
    main(sys.argv[1])
