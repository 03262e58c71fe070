"""The kinds of table cell. Each reports the widths that it needs, and breaks itself into lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from pdf.drawing.fonts import Style, text_width, wrap
from pdf.drawing.shapes import THICK, THIN, WHITE, Drawing, Path, Rect, Shape, Stamp, Text

LABEL = Style(6.5, ink=0.2)
SMALL = Style(7)
BODY = Style(8.5)
STRONG = Style(8.5, "bold")
LARGE = Style(10, "bold")
TITLE = Style(17, "bold")

_BOX, _PITCH, _FIVES_GAP = 6.2, 7.2, 2.0
_LONGEST_HEADLINE = 32


class Cell(Protocol):
    def min_max_widths(self) -> tuple[float, float]:
        """Return the least width at which it reads well, and the width that it would fill unbroken."""

    def lines(self, width: float) -> Sequence[Drawing]:
        """Return its lines, none wider than `width`. A page may end between any two."""


class Words(NamedTuple):
    text: str
    style: Style = BODY

    def min_max_widths(self) -> tuple[float, float]:
        return _measure(self)[0]

    def lines(self, width: float) -> Sequence[Drawing]:
        # Most texts fit unbroken, and then one measurement serves for every width.
        widths, unbroken = _measure(self)
        return unbroken if widths[1] <= width else _text_lines(self.text, self.style, width)


@lru_cache(maxsize=20_000)
def _measure(words: Words) -> tuple[tuple[float, float], Sequence[Drawing]]:
    """Return the text's least and unbroken widths, and its lines at the unbroken width."""
    text, style = words
    least = max((text_width(word, style) for word in text.split()), default=0)
    most = max((text_width(" ".join(line.split()), style) for line in text.splitlines()), default=0)
    return (least, most), _text_lines(text, style, most)


@lru_cache(maxsize=20_000)
def _text_lines(text: str, style: Style, width: float) -> Sequence[Drawing]:
    return tuple(
        Drawing(text_width(line, style), style.leading, (Text(0, style.baseline, line, style),))
        for line in wrap(text, style, width)
    )


@dataclass(frozen=True, slots=True)
class Blank:
    """An empty box to write in, or with no `stroke` just the room."""

    width: float = 22
    height: float = 10.5
    stroke: float = THIN

    def min_max_widths(self) -> tuple[float, float]:
        return min(self.width, 16), self.width

    def lines(self, width: float) -> Sequence[Drawing]:
        width = min(width, self.width)
        box = [Rect(0, 0.75, width, self.height - 1.5, self.stroke, WHITE)] if self.stroke else []
        return [Drawing(width, self.height, box)]


@dataclass(frozen=True, slots=True)
class Ticks:
    """Boxes to tick off, in fives. There are `sets` groups of `count`, such as one for each mount."""

    count: int
    sets: int = 1
    across: int = 0  # if set, exactly this many boxes go on a line
    crossed: int = 0  # the first boxes of each set are already crossed off

    def min_max_widths(self) -> tuple[float, float]:
        if self.across:
            return _boxes(self.across).width, _boxes(self.across).width
        return _boxes(min(self.count, 5)).width, (_boxes(self.count).width + _PITCH) * self.sets - _PITCH

    def lines(self, width: float) -> Sequence[Drawing]:
        if not self.count:
            return []
        whole = _boxes(self.count, self.crossed)
        if self.across:
            return [boxes._replace(width=_boxes(self.across).width) for boxes in self._rows(self.across)]
        if whole.width <= width + 1e-6:
            return flow([whole] * self.sets, width, _PITCH)
        fives = int((width + 1e-6 + _FIVES_GAP + _PITCH - _BOX) // (5 * _PITCH + _FIVES_GAP))
        across = 5 * fives or max(1, int(width // _PITCH))
        return self._rows(across) * self.sets

    def _rows(self, across: int) -> list[Drawing]:
        """Return one set's boxes in lines of this many."""
        starts = range(0, self.count, across)
        return [_boxes(min(across, self.count - done), max(0, self.crossed - done)) for done in starts]


@lru_cache(maxsize=256)
def _boxes(count: int, crossed: int = 0) -> Drawing:
    """Return one line of tick boxes, with a gap after every five, and a cross in the first `crossed`."""
    boxes = [Rect(n * _PITCH + n // 5 * _FIVES_GAP, 0.7, _BOX, _BOX, THIN, WHITE) for n in range(count)]
    crosses = [
        Path(((box.x, box.y + start), (box.x + _BOX, box.y + _BOX - start)), THICK)
        for box in boxes[:crossed]
        for start in (0, _BOX)
    ]
    return Drawing(boxes[-1].x + _BOX if boxes else 0, _BOX + 1.4, Stamp([*boxes, *crosses]))


@dataclass(frozen=True, slots=True)
class Picture:
    drawing: Drawing

    def min_max_widths(self) -> tuple[float, float]:
        return self.drawing.width, self.drawing.width

    def lines(self, width: float) -> Sequence[Drawing]:
        return [self.drawing]


@dataclass(frozen=True, slots=True)
class Stack:
    """Cells one above another."""

    cells: Sequence[Cell]

    def min_max_widths(self) -> tuple[float, float]:
        least, most = zip((0.0, 0.0), *(cell.min_max_widths() for cell in self.cells), strict=True)
        return max(least), max(most)

    def lines(self, width: float) -> Sequence[Drawing]:
        return [line for cell in self.cells for line in cell.lines(width)]


@dataclass(frozen=True, slots=True)
class Run:
    """Cells one after another, like the words of a sentence."""

    cells: Sequence[Cell]
    gap: float = 2.5

    def min_max_widths(self) -> tuple[float, float]:
        least, most = zip((0.0, 0.0), *(cell.min_max_widths() for cell in self.cells), strict=True)
        return max(least), sum(most) + self.gap * max(0, len(self.cells) - 1)

    def lines(self, width: float) -> Sequence[Drawing]:
        lines: list[Drawing] = []
        waiting: list[Drawing] = []
        for cell in self.cells:
            cell_lines = cell.lines(width)
            if len(cell_lines) > 1:
                lines += [*flow(waiting, width, self.gap), *cell_lines[:-1]]
                waiting = []
            waiting += cell_lines[-1:]
        return lines + flow(waiting, width, self.gap)


def flow(drawings: Sequence[Drawing], width: float, gap: float) -> list[Drawing]:
    """Place the drawings side by side, wrapping at `width`, and return one drawing for each line."""
    lines: list[list[Drawing]] = []
    used = 0.0
    for drawing in drawings:
        if not lines or used + drawing.width > width + 1e-6:
            lines.append([])
            used = 0.0
        lines[-1].append(drawing)
        used += drawing.width + gap
    return [_side_by_side(line, gap) for line in lines]


def _side_by_side(drawings: Sequence[Drawing], gap: float) -> Drawing:
    height = max(drawing.height for drawing in drawings)
    shapes: list[Shape] = []
    x = 0.0
    for drawing in drawings:
        shapes.append(drawing.at(x, (height - drawing.height) / 2))
        x += drawing.width + gap
    return Drawing(x - gap, height, shapes)


NOTHING = Stack(())
UNKNOWN = Blank()


def stack(*cells: Cell) -> Stack:
    """Return one cell that holds these cells one above another."""
    return Stack(cells)


def inline(*cells: Cell, gap: float = 2.5) -> Run:
    """Return one cell that holds these cells side by side, wrapping like words."""
    return Run(cells, gap)


def commas(items: Sequence[str], style: Style) -> list[Cell]:
    """Return a cell for each item, all but the last ending in a comma, so that lines break between items."""
    return [Words(f"{item}," if n < len(items) else item, style) for n, item in enumerate(items, 1)]


def headline(text: str | None, room: float = 130) -> Cell:
    """Return a name in large type, or room to write one. A long name is set smaller."""
    if not text:
        return Blank(room, TITLE.leading, stroke=0)
    return Words(text, TITLE if len(text) <= _LONGEST_HEADLINE else LARGE)


def checkbox(label: str, count: int = 1, style: Style = SMALL, *, crossed: int = 0) -> Cell:
    return inline(Ticks(count, crossed=crossed), Words(label, style))
