"""Tables: columns take the width that their cells need, and the head is repeated on each page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from pdf.drawing.fonts import Style
from pdf.drawing.shapes import HAIR, PALE, THICK, Drawing, Group, Rect, Shape, Stamp, line
from pdf.layout.cells import Cell, Words
from pdf.layout.strips import Bookmark, Strip

GAP = 4.0
HEADING = Style(8, "bold")
_COLUMN_HEAD = Style(6.5, "bold", 0.15)
_PAD_X, _PAD_Y = 2.5, 0.9
_TALLEST_STRIP = 120  # A taller row may be divided between pages.
_MOST_LABEL_LINES = 6
_LONGEST_WORD = 90  # A longer word is broken before it takes the room of other columns.


class Column(NamedTuple):
    """A table's column. Spare width is shared out by `grow`. Cells are centered unless `left` is set."""

    label: str = ""
    left: bool = False
    grow: float = 1
    width: float = 0  # it is exactly this wide, so that tables line up


class Row(NamedTuple):
    cells: Sequence[Cell]
    height: float = 0
    under: Cell | None = None  # it spans the table, below the other cells
    struck: bool = False  # a line is drawn through it
    spare: bool = False  # room to write, printed only while the page has room
    keep: bool = False  # it stays on the same page as the next
    rule: float = HAIR  # the line below it
    bookmarks: Sequence[Bookmark] = ()


@dataclass(frozen=True)
class Table:
    """With no `title` above it, the first column's label is its title. With no labels it has no head."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    gap: float = GAP
    top: bool = False  # cells start at the top of their row, not in the middle
    title: Cell | None = None

    def width(self) -> float:
        """Return the width at which its figures stand side by side, and only its labels and prose wrap."""
        needs = self._needs(self._column_labels(), 0)
        return sum(max(least, min(most, _LONGEST_WORD)) for least, most in needs)

    def strips(self, width: float) -> Iterator[Strip]:
        """Yield the head and rows, or nothing if there are no rows. Too wide a table is split by columns."""
        if not self.rows:
            return
        labels = self._column_labels()
        needs = self._needs(labels, 1)
        for chosen in _split_columns([least for least, _ in needs], width):
            columns = [self.columns[n] for n in chosen]
            grid = _Grid(columns, _share_width([needs[n] for n in chosen], columns, width), self.top)
            head = grid.head([labels[n] for n in chosen], self.gap, self.title)
            yield from head
            for row in self.rows:
                yield from grid.row(row, [row.cells[n] for n in chosen], head)

    def _column_labels(self) -> list[Words]:
        first = _COLUMN_HEAD if self.title else HEADING
        return [Words(column.label, _COLUMN_HEAD if n else first) for n, column in enumerate(self.columns)]

    def _needs(self, labels: Sequence[Words], unbroken: Literal[0, 1]) -> list[tuple[float, float]]:
        """Return the least and the most width of each column. Labels are measured `unbroken` or wrapped."""
        needs = []
        rows = (row.cells for row in self.rows)
        for column, label, *cells in zip(self.columns, labels, *rows, strict=True):
            if column.width:
                needs.append((column.width, column.width))
                continue
            least, most = label.min_max_widths()
            least, most = max(least, most / _MOST_LABEL_LINES), (least, most)[unbroken]
            for cell in cells:
                narrow, wide = cell.min_max_widths()
                least, most = narrow if narrow > least else least, wide if wide > most else most
            needs.append((min(least, _LONGEST_WORD) + 2 * _PAD_X, max(least, most) + 2 * _PAD_X))
        return needs


def _split_columns(least: Sequence[float], width: float) -> list[list[int]]:
    """Split the column indexes into as many tables as the width requires. Each repeats the first column."""
    tables, used = [[0]], least[0]
    for n in range(1, len(least)):
        if used + least[n] > width:
            tables.append([0])
            used = least[0]
        tables[-1].append(n)
        used += least[n]
    return tables


def _share_width(
    needs: Sequence[tuple[float, float]], columns: Sequence[Column], width: float
) -> list[float]:
    """Divide the width. Each column gets its least, and those that need little more are served first."""
    widths = [least for least, _ in needs]
    spare = width - sum(widths)
    by_want = sorted(range(len(needs)), key=lambda n: needs[n][1] - needs[n][0])
    for served, n in enumerate(by_want):
        extra = min(needs[n][1] - needs[n][0], spare / (len(needs) - served))
        widths[n] += extra
        spare -= extra
    growth = [(not column.width and column.grow) or 1e-6 for column in columns]
    return [base + spare * grow / sum(growth) for base, grow in zip(widths, growth, strict=True)]


class _Grid:
    def __init__(self, columns: Sequence[Column], widths: Sequence[float], top: bool) -> None:
        self.columns, self.widths, self.top = columns, widths, top
        self.edges = list(accumulate(widths, initial=0.0))
        self.width = self.edges[-1]
        self._inner = tuple(self.edges[1:-1])

    def head(self, labels: Sequence[Words], gap: float, title: Cell | None) -> list[Strip]:
        """Return the strips of the table's title and column labels."""
        strips = []
        for drawing in title.lines(self.width) if title else ():
            strips.append(Strip(drawing.height + 1, drawing.shapes, gap, keep=True))
            gap = 0
        rule = line(0, 0, self.width, 0, THICK)
        if not any(label.text for label in labels):
            return [*strips, Strip(0, [rule], gap, keep=True)]
        height, shapes = self._place(self._wrap_cells(labels), 0, top=False)
        shapes[:0] = [Rect(0, 0, self.width, height, 0, PALE), rule]
        return [*strips, Strip(height, shapes, gap, keep=True)]

    def row(self, row: Row, cells: Sequence[Cell], head: Sequence[Strip]) -> Iterator[Strip]:
        """Yield the row's strips: one, or more if it is very tall or has a cell `under` it."""
        slices = _slice_tall_row(self._wrap_cells(cells))
        parts = []
        for lines in slices:
            height, shapes = self._place(lines, row.height, self.top or len(slices) > 1)
            shapes.append(Group(0, 0, _column_dividers(self._inner, height)))
            if row.struck:
                shapes.append(line(self.edges[1], height / 2, self.width, height / 2))
            parts.append((height, shapes))
        for drawing in row.under.lines(self.width - 2 * _PAD_X) if row.under else ():
            parts.append((drawing.height + 2 * _PAD_Y, [drawing.at(_PAD_X, _PAD_Y)]))
        for n, (height, shapes) in enumerate(parts, 1):
            if n == len(parts) and row.rule:
                shapes.append(line(0, height, self.width, height, row.rule))
            kept = row.keep or len(slices) <= n < min(len(parts), 4)
            yield Strip(height, shapes, 0, kept, head, row.spare, row.bookmarks if n == 1 else ())

    def _wrap_cells(self, cells: Sequence[Cell]) -> list[Sequence[Drawing]]:
        return [cell.lines(width - 2 * _PAD_X) for cell, width in zip(cells, self.widths, strict=True)]

    def _place(
        self, cells: Sequence[Sequence[Drawing]], least: float, top: bool
    ) -> tuple[float, list[Shape]]:
        """Place each cell's lines in its column, and return the row's height and shapes."""
        heights = list(map(_height, cells))
        height = max(least, max(heights) + 2 * _PAD_Y)
        shapes: list[Shape] = []
        places = zip(cells, heights, self.columns, self.edges, self.widths, strict=False)
        for lines, cell_height, column, edge, width in places:
            y = _PAD_Y if top else (height - cell_height) / 2
            for wide, high, within in lines:
                shapes.append(Group(edge + (_PAD_X if column.left else (width - wide) / 2), y, within))
                y += high
        return height, shapes


@lru_cache(maxsize=4096)
def _column_dividers(edges: tuple[float, ...], height: float) -> Stamp:
    return Stamp(line(x, 0, x, height, HAIR) for x in edges)


def _height(lines: Sequence[Drawing]) -> float:
    return sum([drawing.height for drawing in lines])


def _slice_tall_row(cells: Sequence[Sequence[Drawing]]) -> list[Sequence[Sequence[Drawing]]]:
    """Cut a row, given as each cell's lines, into slices short enough for a page to end between them."""
    if max(map(_height, cells)) <= _TALLEST_STRIP:
        return [cells]
    slices: list[list[list[Drawing]]] = []
    for column, lines in enumerate(cells):
        n, used = 0, 0.0
        for drawing in lines:
            if used and used + drawing.height > _TALLEST_STRIP:
                n, used = n + 1, 0.0
            if n == len(slices):
                slices.append([[] for _ in cells])
            slices[n][column].append(drawing)
            used += drawing.height
    return list(slices)
