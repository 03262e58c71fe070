"""The pictures on counters: seen from above, heading right, within 44 by 22 points around the origin."""

from collections.abc import Sequence
from enum import Enum, auto

from pdf.drawing.shapes import BLACK, THIN, WHITE, Circle, Path, Rect, Shape, line


class Silhouette(Enum):
    SHIP = auto()
    CARRIER = auto()
    SUBMARINE = auto()
    AIRPLANE = auto()
    HELICOPTER = auto()
    MISSILE = auto()


# The starboard half of each outline, from nose to tail, as SVG writes points.
_HALVES = {
    Silhouette.SHIP: "22,0 16,2.6 8,4.2 -16,4.2 -21,3.2",
    Silhouette.CARRIER: "22,3 11,4.5 8,7.5 -15,7.5 -17,5 -22,4.5",
    Silhouette.SUBMARINE: "21,0 20,2 16,3.2 -8,3.2 -16,1.4 -18,5 -20,5 -20,0.8 -22,0",
    Silhouette.AIRPLANE: "14,0 9,1.6 4,1.8 -4,10.5 -6.5,10.5 -4,1.8 -9,1.4 -12,5 -13.5,5 -12.5,0",
    Silhouette.HELICOPTER: "11,0 9.5,2.2 6,3 0,3 -4,0.9 -13,0.6 -13,3 -15,3 -15,0",
    Silhouette.MISSILE: "14,0 10,1.4 -8,1.4 -12,5 -14,5 -13,0",
}
_DETAILS: dict[Silhouette, Sequence[Shape]] = {
    Silhouette.SHIP: [Rect(-8, -1.8, 13, 3.6, 0, WHITE), Circle(10, 0, 1.5, 0, WHITE)],
    Silhouette.CARRIER: [Rect(-19, -0.5, 38, 1, 0, WHITE), Rect(-5, 3.8, 8, 2.2, 0, WHITE)],
    Silhouette.SUBMARINE: [Rect(5, -0.9, 6, 1.8, 0, WHITE)],
    Silhouette.HELICOPTER: [Circle(3, 0, 10, THIN), line(-4, -7, 10, 7, 1), line(-4, 7, 10, -7, 1)],
}


def silhouette(outline: Silhouette) -> Sequence[Shape]:
    """Return the shapes of a counter's picture of this kind of ship, aircraft or missile."""
    half = [(float(x), float(y)) for x, y in (point.split(",") for point in _HALVES[outline].split())]
    body = Path([*half, *((x, -y) for x, y in reversed(half))], 0, BLACK, closed=True)
    return [body, *_DETAILS.get(outline, ())]
