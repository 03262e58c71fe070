"""Places on the plot. They are whole numbers, so that no result depends on where the origin is."""

import math

from rules.harpoon.movement import TURNS_PER_HOUR
from rules.plotting import Position

Point = tuple[int, int]
"""East and north."""

_IN_A_NM = 24_000
"""A knot covers 100 in a phase."""


def to_point(east_nm: float, north_nm: float, origin: Point = (0, 0)) -> Point:
    return origin[0] + round(east_nm * _IN_A_NM), origin[1] + round(north_nm * _IN_A_NM)


def to_position(point: Point, origin: Point = (0, 0)) -> Position:
    """Return a point in nm from the origin, to the nearest two yards."""
    return Position(round((point[0] - origin[0]) / _IN_A_NM, 3), round((point[1] - origin[1]) / _IN_A_NM, 3))


def range_nm(start: Point, end: Point) -> float:
    return math.dist(start, end) / _IN_A_NM


def bearing_deg(start: Point, end: Point) -> int:
    return Position(*start).bearing_to(Position(*end))


def angle_deg(start: float, end: float) -> float:
    """Return the shorter turn from one direction to another. It is negative to port."""
    return 180 - (start - end + 180) % 360


def run_nm(speed_kts: float, turns: float = 1) -> float:
    """Return how far a speed carries in so many Tactical Turns."""
    return speed_kts * turns / TURNS_PER_HOUR


def moved(point: Point, course_deg: float, distance_nm: float) -> Point:
    angle = math.radians(course_deg)
    return to_point(distance_nm * math.sin(angle), distance_nm * math.cos(angle), point)


def moved_toward(point: Point, goal: Point, distance_nm: float) -> Point:
    """Return the point so far along the way to the goal, or the goal if that is no further."""
    whole = range_nm(point, goal)
    if whole <= distance_nm:
        return goal
    east, north = (round((end - start) * distance_nm / whole) for start, end in zip(point, goal, strict=True))
    return point[0] + east, point[1] + north


def passing_nm(end: Point, course_deg: float, distance_nm: float, point: Point) -> float:
    """Return how near to a point a unit passed, on a straight run of this length that has just ended."""
    apart, angle = range_nm(end, point), math.radians(bearing_deg(end, point) - course_deg)
    ahead, abeam = apart * math.cos(angle), apart * math.sin(angle)
    return math.hypot(ahead - min(0, max(-distance_nm, ahead)), abeam)
