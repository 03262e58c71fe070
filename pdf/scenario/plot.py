"""A plot of where units start, north up, and the groups that they form."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdf.drawing.fonts import Style, text_width
from pdf.drawing.shapes import BLACK, HAIR, THICK, THIN, WHITE, Circle, Drawing, Path, Rect, Shape, Text, line
from pdf.layout.cells import LABEL
from pdf.layout.strips import Strip
from pdf.layout.tables import GAP
from pdf.scenario.members import span_of
from rules.display import number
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
    at: Position
    units: list[Member]

    @property
    def name(self) -> str:
        return span_of(self.units)


def clusters(side: Side, within_nm: float = GROUP_NM) -> list[Cluster]:
    found: list[Cluster] = []
    for unit in side.members:
        if at := unit.element.start.place:
            near = next((one for one in found if one.at.range_to(at) <= within_nm), None)
            if near:
                near.units.append(unit)
            else:
                found.append(Cluster(at, [unit]))
    return found


@dataclass(frozen=True)
class Plot:
    """It is drawn to fit these sides' units alone, so a side's own plot tells nothing of another's."""

    sides: Sequence[Side]

    def strips(self, width: float) -> Iterator[Strip]:
        if drawing := self.drawing(width):
            yield Strip(drawing.height, drawing.shapes, GAP)

    def drawing(self, width: float) -> Drawing | None:
        points = [one.at for side in self.sides for one in clusters(side, 0)]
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
                width / 2 + (one.at.east_nm - min(easts) - spans[0] / 2) * scale,
                height / 2 - (one.at.north_nm - min(norths) - spans[1] / 2) * scale,
                one,
                BLACK if ord(side.letter) % 2 else WHITE,
            )
            for side in self.sides
            for one in clusters(side, _NEAREST / scale)
        ]
        taken += [Rect(x - 4, y - 4, 8, 8) for x, y, *_ in marks]
        for x, y, one, ink in marks:
            shapes += _mark(x, y, one.units[0], ink)
            shapes += _label(x, y, one.name, taken, Rect(0, 0, width, height))
        return Drawing(width, height, shapes)


def _legend(scale: float, width: float, height: float) -> list[Shape]:
    """An arrow to the north, and a bar of a round number of miles."""
    most = width / 4 / scale
    power = 10.0 ** math.floor(math.log10(most))
    miles = power * max(step for step in (1, 2, 5) if power * step <= most)
    end, y = 8 + miles * scale, height - 8
    return [
        Path([(12, 30), (12, 14), (9.5, 20), (14.5, 20), (12, 14)], THIN),
        Text(9.7, 11, "N", _NUMBERS),
        Path([(8, y - 3), (8, y), (end, y), (end, y - 3)], THIN),
        Text(end + 4, y, f"{number(round(miles, 2))} nm", LABEL),
    ]


def _mark(x: float, y: float, unit: Member, ink: float) -> Iterator[Shape]:
    """A circle for a ship, and a triangle that points up for an aircraft or down for a submarine."""
    if (course := unit.element.start.course_deg) is not None:
        angle = math.radians(course)
        yield line(x, y, x + _COURSE * math.sin(angle), y - _COURSE * math.cos(angle), HAIR)
    up = -1 if isinstance(unit.platform, Aircraft) else int(unit.platform.is_submarine)
    if up:
        corners = [(x, y + 4 * up), (x - 3.6, y - 2.6 * up), (x + 3.6, y - 2.6 * up)]
        yield Path(corners, THICK, ink, closed=True)
    else:
        yield Circle(x, y, 3, THICK, ink)


def _label(x: float, y: float, text: str, taken: list[Rect], frame: Rect) -> Iterator[Text]:
    """The numbers beside a mark, wherever there is room. With none, the table under the plot serves."""
    width = text_width(text, _NUMBERS)
    for down in (-4, -13, 5, -22, 14):
        for left in (x + 6, x - 6 - width):
            box = Rect(left, y + down, width, 8)
            is_inside = 1 < box.x < frame.width - width - 1 and 1 < box.y < frame.height - 9
            if is_inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                yield Text(box.x, box.y + 6.5, text, _NUMBERS)
                return


def _overlap(one: Rect, other: Rect) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height
