"""The Deck Plan Symbols Chart (2.2.1.5). Each symbol fills a square of `SIZE` around the origin."""

from collections.abc import Sequence
from enum import Enum

from pdf.drawing.arcs import arc_points
from pdf.drawing.fonts import Style
from pdf.drawing.shapes import BLACK, THICK, WHITE, Circle, Path, Point, Rect, Shape, centered

SIZE = 11.0
LETTER = Style(6.5, "bold")


class Symbol(Enum):
    """A kind of deck plan symbol. Its value is its label in the legend."""

    GUN = "Gun"
    POINT_DEFENSE = "Point defense"
    SAM = "SAM"
    SSM = "SSM"
    STANDOFF = "ASW standoff"
    TORPEDO_TUBE = "Torpedo tube"
    MORTAR = "ASW mortar"
    RAIL = "Depth charge rail"
    PROJECTOR = "Depth charge projector"
    OTHER = "Other mount"
    PAD = "Helipad"
    DIRECTOR = "Director"
    AIR_RADAR = "Air search"
    SURFACE_RADAR = "Surface search"
    OTHER_SENSOR = "Other sensor"
    HULL_SONAR = "Hull sonar"
    DIPPING_SONAR = "Dipping sonar"
    TOWED_SONAR = "Towed sonar"


def _thick_path(*points: Point) -> Path:
    return Path(points, THICK)


def _white_circle(radius: float, x: float = 0, y: float = 0) -> Circle:
    return Circle(x, y, radius, THICK, WHITE)


def _circled_letter(letter: str) -> list[Shape]:
    return [_white_circle(5), centered(0, 0, letter, LETTER)]


SHAPES: dict[Symbol, Sequence[Shape]] = {
    Symbol.GUN: [_white_circle(3.4, -1.7), Circle(1.7, 0, 3.4, THICK)],
    # The chart has a plain circle for this and for a hull sonar. Filling one tells them apart.
    Symbol.POINT_DEFENSE: [Circle(0, 0, 3.2, THICK, BLACK)],
    Symbol.SAM: [_thick_path((0, 5), (0, -5)), _thick_path((-3.5, -1.5), (0, -5), (3.5, -1.5))],
    Symbol.SSM: [_thick_path((0, 5), (0, -5)), _thick_path((-5, 0), (5, 0))],
    Symbol.STANDOFF: [_thick_path((0, 4.5), (0, -5)), _thick_path((-5, 4.5), (5, 4.5))],
    Symbol.TORPEDO_TUBE: [_thick_path((-3.5, 5), *arc_points(0, -1.5, 3.5, (270, 90)), (3.5, 5))],
    Symbol.MORTAR: [_thick_path((x, 4), (x + 2.5, -4)) for x in (-5, -2.5, 0, 2.5)],
    Symbol.RAIL: [
        Rect(-2.8, -1.8, 5.6, 3.6, THICK),
        *(_thick_path((3 * side, -4), (5 * side, -4), (5 * side, 4), (3 * side, 4)) for side in (-1, 1)),
    ],
    Symbol.PROJECTOR: [_thick_path((-3, -5), (-3, 5)), _thick_path((3.5, -5), (-3, 0), (3.5, 5))],
    Symbol.OTHER: [Path([(0, -5), (5, 0), (0, 5), (-5, 0)], THICK, closed=True)],
    Symbol.PAD: [Rect(-5, -5, 10, 10, THICK), _thick_path((-5, -5), (5, 5)), _thick_path((-5, 5), (5, -5))],
    Symbol.DIRECTOR: _circled_letter("D"),
    Symbol.AIR_RADAR: _circled_letter("A"),
    Symbol.SURFACE_RADAR: _circled_letter("S"),
    Symbol.OTHER_SENSOR: _circled_letter("?"),
    Symbol.HULL_SONAR: [_white_circle(4.5)],
    Symbol.DIPPING_SONAR: [_thick_path((0, -4), (0, 0)), _white_circle(2.5, 0, 2.5)],
    Symbol.TOWED_SONAR: [_thick_path((5.5, 0), (-1, 0)), _white_circle(2.2, -3)],
}
