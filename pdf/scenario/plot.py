"""A plot of where units start, north up, and the groups that they form."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdf.drawing.fonts import Style, text_width
from pdf.drawing.shapes import BLACK, HAIR, THICK, THIN, WHITE, Circle, Drawing, Path, Rect, Shape, Text, line
from pdf.layout.cells import LABEL
from pdf.layout.strips import Strip
from pdf.layout.tables import GAP
from pdf.scenario.members import format_numbers
from rules.display import format_number
from rules.harpoon.forces import Member, Side
from rules.harpoon.units.platforms import Aircraft
from rules.plotting import Position

GROUP_NM = 15
"""Units of a side within this range of a group's first belong to that group."""
_HEIGHT, _EDGE, _COURSE = 170.0, 22.0, 15.0
_NEAREST = 9.0  # Marks of one side that would be nearer than this on the paper become one.
_NUMBERS = Style(7, "bold")


@dataclass
class Cluster:
    position: Position
    units: list[Member]

    @property
    def name(self) -> str:
        """Return its units' counter numbers, such as A1, A3–A5."""
        return format_numbers(self.units)


def clusters(side: Side, within_nm: float = GROUP_NM) -> list[Cluster]:
    """Group the side's units that have a position: each joins the first group `within_nm` of it."""
    groups: list[Cluster] = []
    for unit in side.members:
        if place := unit.element.start.place:
            near = next((group for group in groups if group.position.range_to(place) <= within_nm), None)
            if near:
                near.units.append(unit)
            else:
                groups.append(Cluster(place, [unit]))
    return groups


@dataclass(frozen=True)
class Plot:
    """A map of the sides' starts, scaled to them alone, so one side's plot reveals nothing of another's."""

    sides: Sequence[Side]

    def strips(self, width: float) -> Iterator[Strip]:
        if drawing := self.drawing(width):
            yield Strip(drawing.height, drawing.shapes, GAP)

    def drawing(self, width: float) -> Drawing | None:
        """Return the map, or None if no unit has a position."""
        points = [cluster.position for side in self.sides for cluster in clusters(side, 0)]
        if not points:
            return None
        easts, norths = zip(*points, strict=True)
        spans = max(easts) - min(easts), max(norths) - min(norths)
        height = _HEIGHT if len(points) > 1 else 3 * _EDGE
        scale = min((width - 6 * _EDGE) / max(spans[0], 1), (height - 2 * _EDGE) / max(spans[1], 1))
        shapes: list[Shape] = [Rect(0, 0, width, height, THIN), *_legend(scale, width, height)]
        taken = [Rect(0, 0, 24, 34), Rect(0, height - 18, width / 4 + 40, 18)]
        marks = [
            (
                width / 2 + (cluster.position.east_nm - min(easts) - spans[0] / 2) * scale,
                height / 2 - (cluster.position.north_nm - min(norths) - spans[1] / 2) * scale,
                cluster,
                BLACK if ord(side.letter) % 2 else WHITE,
            )
            for side in self.sides
            for cluster in clusters(side, _NEAREST / scale)
        ]
        taken += [Rect(x - 4, y - 4, 8, 8) for x, y, *_ in marks]
        for x, y, cluster, ink in marks:
            shapes += _unit_symbol(x, y, cluster.units[0], ink)
            shapes += _place_label(x, y, cluster.name, taken, Rect(0, 0, width, height))
        return Drawing(width, height, shapes)


def _legend(scale: float, width: float, height: float) -> list[Shape]:
    """Return a north arrow, and a scale bar of a round number of miles."""
    most = width / 4 / scale
    power = 10.0 ** math.floor(math.log10(most))
    miles = power * max(step for step in (1, 2, 5) if power * step <= most)
    end, y = 8 + miles * scale, height - 8
    return [
        Path([(12, 30), (12, 14), (9.5, 20), (14.5, 20), (12, 14)], THIN),
        Text(9.7, 11, "N", _NUMBERS),
        Path([(8, y - 3), (8, y), (end, y), (end, y - 3)], THIN),
        Text(end + 4, y, f"{format_number(round(miles, 2))} nm", LABEL),
    ]


def _unit_symbol(x: float, y: float, unit: Member, ink: float) -> Iterator[Shape]:
    """Yield a course line, and a circle for a ship or a triangle (up: aircraft, down: submarine)."""
    if (course := unit.element.start.course_deg) is not None:
        angle = math.radians(course)
        yield line(x, y, x + _COURSE * math.sin(angle), y - _COURSE * math.cos(angle), HAIR)
    up = -1 if isinstance(unit.platform, Aircraft) else int(unit.platform.is_submarine)
    if up:
        corners = [(x, y + 4 * up), (x - 3.6, y - 2.6 * up), (x + 3.6, y - 2.6 * up)]
        yield Path(corners, THICK, ink, closed=True)
    else:
        yield Circle(x, y, 3, THICK, ink)


def _place_label(x: float, y: float, text: str, taken: list[Rect], frame: Rect) -> Iterator[Text]:
    """Yield the text beside a symbol, and add its box to `taken`. Yield nothing if there is no free spot."""
    width = text_width(text, _NUMBERS)
    for down in (-4, -13, 5, -22, 14):
        for left in (x + 6, x - 6 - width):
            box = Rect(left, y + down, width, 8)
            is_inside = 1 < box.x < frame.width - width - 1 and 1 < box.y < frame.height - 9
            if is_inside and not any(_overlaps(box, other) for other in taken):
                taken.append(box)
                yield Text(box.x, box.y + 6.5, text, _NUMBERS)
                return


def _overlaps(box: Rect, other: Rect) -> bool:
    across = box.x < other.x + other.width and other.x < box.x + box.width
    return across and box.y < other.y + other.height and other.y < box.y + box.height
