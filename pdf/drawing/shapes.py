"""The few shapes that everything is drawn with.

Lengths are points. As in SVG, x runs right and y runs down. A `stroke` is the width of a black outline,
0 for none, though a HAIR is gray; a `fill` is an ink from 0 (black) to 1 (white), or None.
Shapes are painted in order, and text last.
They are named tuples because a pack holds hundreds of thousands of them.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pdf.drawing.fonts import Style, text_width

Point = tuple[float, float]

BLACK, GRAY, PALE, WHITE = 0.0, 0.6, 0.9, 1.0
HAIR, THIN, THICK = 0.35, 0.5, 1.0


class Text(NamedTuple):
    """One line, starting at x with its baseline at y. It is the user's text as typed, never markup."""

    x: float
    y: float
    text: str
    style: Style


class Path(NamedTuple):
    points: Sequence[Point]
    stroke: float = THIN
    fill: float | None = None
    closed: bool = False


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    stroke: float = THIN
    fill: float | None = None


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    stroke: float = THIN
    fill: float | None = None


class Stamp:
    """Figures that recur, such as a row of boxes. A surface caches their PDF operators in `code`."""

    def __init__(self, figures: Iterable[Path | Rect | Circle]) -> None:
        self.figures = tuple(figures)
        self.code: str | None = None

    def __iter__(self) -> Iterator[Path | Rect | Circle]:
        return iter(self.figures)


class Group(NamedTuple):
    """Shapes moved by x and y."""

    x: float
    y: float
    shapes: Sequence["Shape"] | Stamp


Mark = Text | Path | Rect | Circle
Shape = Mark | Group


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape] | Stamp

    def at(self, x: float, y: float) -> Group:
        """Return its shapes as a group moved by x and y."""
        return Group(x, y, self.shapes)


def line(x1: float, y1: float, x2: float, y2: float, stroke: float = THIN) -> Path:
    return Path(((x1, y1), (x2, y2)), stroke)


def centered(x: float, y: float, text: str, style: Style) -> Text:
    """Return the text, placed so that its capitals are centered on the point."""
    return Text(x - text_width(text, style) / 2, y + style.size * 0.357, text, style)


def flatten(shapes: Iterable[Shape], x: float = 0, y: float = 0) -> Iterator[tuple[float, float, Mark]]:
    """Yield each shape that is not a group, with the x and y by which its enclosing groups move it."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from flatten(shape.shapes, x + shape.x, y + shape.y)
        else:
            yield x, y, shape
