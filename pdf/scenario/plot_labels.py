"""Finding room on a plot for labels, so that nothing crosses them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from pdf.drawing.fonts import Style, text_width
from pdf.drawing.shapes import HAIR, Path, Point, Shape, Text

STYLE = Style(7, "bold")
_LINE_HEIGHT, _BASELINE = 8.5, 6.6
_CLEARANCE = 1.2
_BESIDE, _FARTHER = 2.0, (9.0, 16.0, 26.0, 40.0, 58.0)
# East and west read best, then the corners, then above and below.
_DIRECTIONS = ((1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1), (0, -1), (0, 1))

Segment = tuple[Point, Point]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[Point], margin: float) -> "Box":
        """Return the smallest box that holds the points, with a margin on every side."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys)).grown(margin)

    @property
    def corners(self) -> list[Point]:
        return [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def nearest_point(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def is_crossed_by(self, segment: Segment) -> bool:
        """Return True if any part of the segment is in the box."""
        (x1, y1), (x2, y2) = segment
        if max(x1, x2) < self.left or self.right < min(x1, x2):
            return False
        if max(y1, y2) < self.top or self.bottom < min(y1, y2):
            return False
        sides = [(x - x1) * (y2 - y1) - (y - y1) * (x2 - x1) for x, y in self.corners]
        return min(sides) <= 0 <= max(sides)


@dataclass
class LabelSpace:
    """What is drawn within a frame so far. Add every symbol and line before the first label."""

    frame: Box
    symbols: list[Box] = field(default_factory=list)
    lines: list[Segment] = field(default_factory=list)
    texts: list[Box] = field(default_factory=list)

    def place(self, symbol: Box, lines: Sequence[str]) -> list[Shape] | None:
        """Return the shapes of a symbol's label, and take its room. Return None if there is no room.

        A label that is not beside its symbol, or that is as near to another, is joined to it by a line.
        """
        size = max(text_width(line, STYLE) for line in lines), len(lines) * _LINE_HEIGHT
        others = [other for other in self.symbols if other is not symbol]
        for box in _boxes_around(symbol, size, [_BESIDE]):
            if self._is_free(box) and not any(map(box.grown(2 * _BESIDE).overlaps, others)):
                return self._take(box, lines)
        for box in _boxes_around(symbol, size, _FARTHER):
            end = box.grown(_CLEARANCE).nearest_point(symbol.center)
            leader = symbol.nearest_point(end), end
            if self._is_free(box) and not any(
                other.is_crossed_by(leader) for other in (*self.texts, *others)
            ):
                self.lines.append(leader)
                return [Path(leader, HAIR), *self._take(box, lines)]
        return None

    def _is_free(self, box: Box) -> bool:
        room = box.grown(_CLEARANCE)
        if not self.frame.contains(room) or any(map(room.overlaps, [*self.texts, *self.symbols])):
            return False
        return not any(map(room.is_crossed_by, self.lines))

    def _take(self, box: Box, lines: Sequence[str]) -> list[Shape]:
        self.texts.append(box)
        return [
            Text(box.left, box.top + _BASELINE + n * _LINE_HEIGHT, line, STYLE)
            for n, line in enumerate(lines)
        ]


def _boxes_around(symbol: Box, size: tuple[float, float], gaps: Sequence[float]) -> Iterator[Box]:
    """Yield the boxes of this size that stand each gap away from a symbol, in each direction."""
    (width, height), (x, y) = size, symbol.center
    for gap, (across, down) in product(gaps, _DIRECTIONS):
        edge = symbol.grown(gap / math.hypot(across, down))
        left = {1: edge.right, 0: x - width / 2, -1: edge.left - width}[across]
        top = {1: edge.bottom, 0: y - height / 2, -1: edge.top - height}[down]
        yield Box(left, top, left + width, top + height)
