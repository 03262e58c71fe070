"""The blocks that are not plain tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdf.drawing.fonts import Style, text_width
from pdf.drawing.shapes import HAIR, PALE, THICK, Rect, Shape, Text, line
from pdf.layout.cells import LABEL, Cell, Words, inline, stack
from pdf.layout.strips import Block, Bookmark, Strip
from pdf.layout.tables import GAP, HEADING, Column, Row, Table

WRITING_LINE = 16.0
PAGE_OF_LINES = 50


@dataclass(frozen=True)
class Passage:
    """A cell across the whole page: a heading, or text that may run over many pages."""

    cell: Cell
    gap: float = 1
    keep: bool = False
    bookmarks: Sequence[Bookmark] = ()
    indent: float = 2.5

    def strips(self, width: float) -> Iterator[Strip]:
        for n, drawing in enumerate(self.cell.lines(width - 2 * self.indent)):
            gap, bookmarks = (0, ()) if n else (self.gap, self.bookmarks)
            yield Strip(drawing.height, [drawing.at(self.indent, 0)], gap, self.keep, bookmarks=bookmarks)


@dataclass(frozen=True)
class Bar:
    """A title on a shaded bar, like a table's head. It stays with what follows."""

    title: Cell
    gap: float = GAP
    bookmarks: Sequence[Bookmark] = ()

    def strips(self, width: float) -> Iterator[Strip]:
        shapes: list[Shape] = [line(0, 0, width, 0, THICK)]
        y = 0.9
        for drawing in self.title.lines(width - 5):
            shapes.append(drawing.at(2.5, y))
            y += drawing.height
        shade = Rect(0, 0, width, y + 0.9, 0, PALE)
        yield Strip(shade.height, [shade, *shapes], self.gap, keep=True, bookmarks=self.bookmarks)


@dataclass(frozen=True)
class Section:
    """A title bar like a table's head, with text under it. The bar is repeated on each page."""

    title: str
    cells: Sequence[Cell]
    ruled: bool = False  # lines to write on fill the rest of the page
    aside: str = ""  # small type in the bar

    def strips(self, width: float) -> Iterator[Strip]:
        bar = next(Bar(inline(Words(self.title, HEADING), Words(self.aside, LABEL), gap=8)).strips(width))
        text = [strip for cell in self.cells for strip in Passage(cell).strips(width)]
        if text or self.ruled:
            yield bar
        for strip in text:
            yield Strip(strip.height, strip.shapes, strip.gap, head=[bar])
        if self.ruled:
            rule = line(0, WRITING_LINE, width, WRITING_LINE, HAIR)
            yield from [Strip(WRITING_LINE, [rule], spare=True)] * PAGE_OF_LINES


@dataclass(frozen=True)
class Leader:
    """Text at the left and a short reference at the right, as in a list of contents."""

    text: str
    reference: str
    style: Style
    indent: float = 0
    gap: float = 0
    ruled: bool = True

    def strips(self, width: float) -> Iterator[Strip]:
        start, y = width - text_width(self.reference, self.style), self.style.baseline
        lines = Words(self.text, self.style).lines(start - self.indent - 6)
        for n, drawing in enumerate(lines, 1):
            shapes: list[Shape] = [drawing.at(self.indent, 0)]
            if n == len(lines):
                shapes.append(Text(start, y, self.reference, self.style))
                shapes += [line(self.indent + drawing.width + 2, y, start - 2, y, HAIR)] * self.ruled
            yield Strip(drawing.height, shapes, self.gap * (n == 1), n < len(lines))


@dataclass(frozen=True)
class Together:
    """Blocks that stay in one column if they are short. If not, each further column starts with `head`."""

    blocks: Sequence[Block]
    head: Block | None = None

    def strips(self, width: float) -> Iterator[Strip]:
        head = list(self.head.strips(width)) if self.head else []
        strips = [strip for block in self.blocks for strip in block.strips(width)]
        for n, strip in enumerate(strips, 1):
            yield strip._replace(keep=n < len(strips), head=[*head, *strip.head] if n > 1 else ())


def facts(*items: tuple[str, Cell], gap: float = 0) -> Table:
    """Return a table of one row, with each value under its small label, as on a paper form."""
    cells = [stack(Words(label, LABEL), value) for label, value in items]
    return Table([Column(left=True)] * len(cells), [Row(cells)], gap, top=True)
