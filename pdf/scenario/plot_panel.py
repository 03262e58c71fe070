"""One frame of a plot, the main one or an inset, with its own scale."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pdf.drawing.fonts import text_width
from pdf.drawing.shapes import THIN, Drawing, Path, Point, Rect, Shape, Text
from pdf.layout.cells import LABEL
from pdf.scenario.plot_labels import STYLE, Box, LabelSpace
from pdf.scenario.plot_marks import PlotMark, symbol_shapes
from rules.display import format_number
from rules.plotting import Position

Spots = Mapping[Position, Sequence[PlotMark]]
"""The marks at each position."""

_MARGIN_X, _MARGIN_Y = 58.0, 29.0  # They leave room for labels, and keep course lines off the scale bar.
_COURSE = 15.0
_CROWDED = (16.0, 8.0, 4.0)  # Spots nearer than this on the paper form a cluster.
_LEAST_ZOOM = 2.0
_LEAST_SPAN_NM = 0.05
_LONE_SPAN_NM = 1.0
_BOX_MARGIN = 6.0
_MOST_LINES, _NUMBERS_ON_A_LINE = 12, 6
_AREA_PER_LABEL = 2000.0  # A frame with less for each is too full to be worth searching for room.
_LONGEST_NUMBERS = 22


class Size(NamedTuple):
    width: float
    height: float

    def scale_for(self, places: Sequence[Position]) -> float:
        """Return the points to a nautical mile at which these positions fill a frame of this size."""
        left, top, right, bottom = Box.around(places, 0)
        least = _LEAST_SPAN_NM if len(places) > 1 else _LONE_SPAN_NM
        across = (self.width - 2 * min(_MARGIN_X, self.width / 4)) / max(right - left, least)
        return min(across, (self.height - 2 * _MARGIN_Y) / max(bottom - top, least))


class Inset(NamedTuple):
    title: str
    spots: Spots


@dataclass
class Panel:
    """A frame that shows these spots. Each cluster of them is boxed, and left to an inset."""

    spots: Spots
    size: Size
    title: str
    insets: list[Inset] = field(default_factory=list)
    unnamed: list[PlotMark] = field(default_factory=list)
    """The marks whose whole label found no room."""
    shapes: list[Shape] = field(default_factory=list)

    def __post_init__(self) -> None:
        places = list(self.spots)
        self.scale = self.size.scale_for(places)
        east, north = Box.around(places, 0).center
        x, y = self.size.width / 2, self.size.height / 2
        self.points = {
            place: (x + (place.east_nm - east) * self.scale, y - (place.north_nm - north) * self.scale)
            for place in places
        }

    @property
    def drawing(self) -> Drawing:
        return Drawing(*self.size, self.shapes)

    def draw(self, inset_size: Size, inset_titles: Sequence[str]) -> "Panel":
        """Fill in its shapes and insets, and return it. Only as many clusters as titles get an inset."""
        space = LabelSpace(Box(1, 1, self.size.width - 1, self.size.height - 1))
        self.draw_frame(space)
        clusters = sorted(self._clusters(list(self.spots), inset_size, _CROWDED), key=len, reverse=True)
        for title, cluster in zip(inset_titles, clusters, strict=False):
            self.insets.append(Inset(title, {place: self.spots[place] for place in cluster}))
        boxes = [self._draw_inset_box(inset, space) for inset in self.insets]
        boxed = {place for inset in self.insets for place in inset.spots}
        symbols = {place: self._draw_courses(place, space) for place in self.spots if place not in boxed}
        for place, marks in self.spots.items():
            for mark in marks:
                self.shapes += symbol_shapes(*self.points[place], mark.kind, mark.style)
        for inset, box in zip(self.insets, boxes, strict=True):
            self._draw_inset_label(inset, box, space)
        if len(symbols) * _AREA_PER_LABEL > self.size.width * self.size.height:
            self.unnamed += (mark for place in symbols for mark in self.spots[place])
            return self
        for place, symbol in symbols.items():
            self._draw_label(self.spots[place], symbol, space)
        return self

    def _clusters(
        self, places: list[Position], inset_size: Size, gaps: Sequence[float]
    ) -> Iterator[list[Position]]:
        """Yield each group of crowded spots that an inset would enlarge, splitting any that sprawls."""
        for group in _group_near(places, self.points, gaps[0]) if gaps else ():
            if len(group) > 1 and inset_size.scale_for(group) >= _LEAST_ZOOM * self.scale:
                yield group
            elif len(group) > 1:
                yield from self._clusters(group, inset_size, gaps[1:])

    def draw_frame(self, space: LabelSpace) -> None:
        """Draw the outline, the title, a north arrow, and a scale bar of a round number of miles."""
        width, height = self.size
        most = width / 4 / self.scale
        power = 10.0 ** math.floor(math.log10(most))
        miles = power * max(step for step in (1, 2, 5) if power * step <= most)
        end, y, length = 8 + miles * self.scale, height - 6, f"{format_number(round(miles, 3))} nm"
        self.shapes += [
            Rect(0, 0, width, height, THIN),
            Path([(12, 30), (12, 14), (9.5, 20), (14.5, 20), (12, 14)], THIN),
            Text(9.7, 11, "N", STYLE),
            Path([(8, y - 3), (8, y), (end, y), (end, y - 3)], THIN),
            Text(end + 4, y, length, LABEL),
        ]
        space.texts += [Box(0, 0, 18, 32), Box(0, y - 7, end + 6 + text_width(length, LABEL), height)]
        if self.title:
            heading = self.title.upper()
            left = width - 5 - text_width(heading, STYLE)
            self.shapes.append(Text(left, 11, heading, STYLE))
            space.texts.append(Box(left - 4, 0, width, 14))

    def _draw_inset_box(self, inset: Inset, space: LabelSpace) -> Box:
        box = Box.around([self.points[place] for place in inset.spots], _BOX_MARGIN)
        self.shapes.append(Path(box.corners, THIN, closed=True))
        space.symbols.append(box)
        return box

    def _draw_inset_label(self, inset: Inset, box: Box, space: LabelSpace) -> None:
        """Label a cluster's box with its inset's title, and with its units' numbers if they are few."""
        marks = [mark for marks in inset.spots.values() for mark in marks]
        numbers = ", ".join(mark.numbers for mark in marks)
        shapes = space.place(box, [inset.title, numbers]) if len(numbers) <= _LONGEST_NUMBERS else None
        if shapes := shapes or space.place(box, [inset.title]):
            self.shapes += shapes
        else:
            self.unnamed += marks

    def _draw_courses(self, place: Position, space: LabelSpace) -> Box:
        """Draw a line for each course steered from a spot, and return the room that its symbols take."""
        (x, y), marks = self.points[place], self.spots[place]
        for course in dict.fromkeys(mark.course_deg for mark in marks):
            if course is not None:
                angle = math.radians(course)
                segment = (x, y), (x + _COURSE * math.sin(angle), y - _COURSE * math.cos(angle))
                self.shapes.append(Path(segment, THIN))
                space.lines.append(segment)
        space.symbols.append(Box.around([(x, y)], max(mark.style.radius for mark in marks)))
        return space.symbols[-1]

    def _draw_label(self, marks: Sequence[PlotMark], symbol: Box, space: LabelSpace) -> None:
        """Label a spot with numbers and names, or failing that with numbers alone."""
        shapes = space.place(symbol, [mark.label for mark in marks]) if len(marks) <= _MOST_LINES else None
        if shapes is None:
            self.unnamed += marks
            numbers = [mark.numbers for mark in marks]
            rows = [
                ", ".join(numbers[n : n + _NUMBERS_ON_A_LINE])
                for n in range(0, len(numbers), _NUMBERS_ON_A_LINE)
            ]
            shapes = space.place(symbol, rows)
        self.shapes += shapes or ()


def _group_near(
    places: Sequence[Position], points: Mapping[Position, Point], gap: float
) -> list[list[Position]]:
    """Group the positions so that the boxes around any two groups are at least `gap` apart on the paper."""
    groups: dict[Box, list[Position]] = {}
    for place in places:
        box, members = Box.around([points[place]], gap / 2), [place]
        while touching := [other for other in groups if other.overlaps(box)]:
            members = [member for other in touching for member in groups.pop(other)] + members
            box = Box.around([corner for part in (box, *touching) for corner in part.corners], 0)
        groups[box] = members
    order = {place: index for index, place in enumerate(places)}
    return [sorted(group, key=order.__getitem__) for group in groups.values()]
