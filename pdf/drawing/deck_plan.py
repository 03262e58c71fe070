"""The deck plan (2.2.1.7), seen from above with the bow to the right.

Symbols stand in three lanes: port, centerline and starboard. Each has a slot of its own, and directors'
wires run only in the channels between the lanes, so nothing can overlap. A ship too crowded for one hull
gets several.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin, sqrt
from typing import NamedTuple

from pdf.drawing.fonts import Style, text_width, wrap
from pdf.drawing.shapes import (
    BLACK,
    THICK,
    WHITE,
    Circle,
    Drawing,
    Group,
    Path,
    Shape,
    Stamp,
    Text,
    centered,
    line,
)
from pdf.drawing.symbols import LETTER, SHAPES, SIZE, Symbol
from rules.harpoon.arcs import Sector, sector_width

PORT, CENTERLINE, STARBOARD = -1, 0, 1
STERN, MIDSHIPS, BOW = -2.0, 0.0, 2.0

_LABEL = Style(6.5)
_LINE = 7.2
_SPACE = 4.0  # the least gap between two slots
_TRACK = 3.2  # between two wires in a channel
_TAPER = 85.0  # the length of the bow
_TAG_WIDTH = 52
_MOST_WIRES = 10
_ROOM_TO_DRAW = 18.0


class Place(NamedTuple):
    """A position on deck. `along` runs from STERN to BOW, and weapons lie between -1 and 1."""

    lane: int
    along: float


@dataclass(frozen=True)
class Fitting:
    """One symbol. It is labeled with its `name`, or with its `tag` where the deck is crowded."""

    symbol: Symbol
    place: Place
    name: str
    tag: str
    tubes: int | None = None
    directors: tuple[str, ...] = ()


class Packing(NamedTuple):
    """How tightly a deck is packed. A crowded one has narrower labels and fewer director symbols."""

    label_width: float | None  # None: tags stand in for names
    pooled: bool = False  # directors on one wire share a symbol


_PACKINGS = (Packing(84), Packing(52), Packing(36), Packing(52, True), Packing(36, True), Packing(None, True))


class Slot(NamedTuple):
    """A fitting, measured: its symbol is at the origin, and `width` is centered on that."""

    fitting: Fitting
    width: float
    label: Sequence[str]


def place_of(sectors: Sequence[Sector]) -> Place:
    """Return where a mount stands on deck: on the side toward which its arcs point, taken together."""
    ends = [(radians(sector[0]), radians(sector[0] + sector_width(sector))) for sector in sectors]
    across = sum(cos(start) - cos(end) for start, end in ends)
    along = sum(sin(end) - sin(start) for start, end in ends)
    length = sqrt(across**2 + along**2)
    if length < 0.01:
        return Place(CENTERLINE, MIDSHIPS)
    lane = CENTERLINE if abs(across) < 0.3 * length else STARBOARD if across > 0 else PORT
    return Place(lane, round(along / length, 2))


def deck_plans(systems: Sequence[Sequence[Fitting]], width: float, submarine: bool = False) -> list[Drawing]:
    """Draw the fittings on as few hulls as hold them, keeping each system, such as a weapon line, on one."""
    whole = _fit([fitting for system in systems for fitting in system], width, submarine)
    if whole:
        return [whole.drawing()]
    hulls: list[list[Fitting]] = [[]]
    for system in systems:
        for together in [system] if _fit(system, width, submarine) else [[fitting] for fitting in system]:
            if hulls[-1] and not _fit([*hulls[-1], *together], width, submarine):
                hulls.append([])
            hulls[-1] += together
    plans = [_fit(hull, width, submarine) or _Plan(hull, width, submarine, _PACKINGS[-1]) for hull in hulls]
    return [plan.drawing() for plan in plans]


def legend_entry(symbol: Symbol) -> Drawing:
    shapes: list[Shape] = [Group(SIZE / 2, 6, SHAPES[symbol]), Text(SIZE + 2, 8.3, symbol.value, _LABEL)]
    return Drawing(SIZE + 2 + text_width(symbol.value, _LABEL), SIZE + 1, shapes)


def _fit(fittings: Sequence[Fitting], width: float, submarine: bool) -> "_Plan | None":
    """Return the most loosely packed plan that holds the fittings on one hull, or None if none does."""
    plans = (_Plan(fittings, width, submarine, packing) for packing in _PACKINGS)
    return next((plan for plan in plans if plan.fits()), None)


def _directors_label(directors: Sequence[str]) -> str:
    """Return one label for the directors: a span such as D3–D6 for three or more in a row, else a list."""
    numbers = [int(name[1:]) for name in directors if name[1:].isdigit()]
    in_a_run = len(numbers) == len(directors) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
    return f"{directors[0]}–{directors[-1]}" if in_a_run else " ".join(directors)


@lru_cache(maxsize=5000)
def _make_slot(fitting: Fitting, label_width: float | None) -> Slot:
    """Return the fitting with its width and label lines. Its tag replaces a name that wraps badly."""
    if fitting.symbol is Symbol.DIRECTOR:
        return Slot(fitting, max(13, text_width(fitting.tag, LETTER) + 4.5), [])
    label = wrap(fitting.name, _LABEL, label_width) if label_width else []
    # A name that would be broken inside a word, or be a paragraph, reads worse than its tag.
    if len(label) > 2 or " ".join(label) != " ".join(fitting.name.split()) or not label:
        label = wrap(fitting.tag, _LABEL, _TAG_WIDTH)
    tubes = 2 * (text_width(str(fitting.tubes), LETTER) + 1) if fitting.tubes else 0
    return Slot(fitting, max([SIZE + tubes, *(text_width(text, _LABEL) for text in label)]), label)


class _Plan:
    """The layout of one hull. y is measured from the centerline."""

    def __init__(self, fittings: Sequence[Fitting], width: float, submarine: bool, packing: Packing) -> None:
        """Sort the fittings and their directors into three lanes, and work out how wide the hull must be."""
        self.width, self.submarine = width, submarine
        # Directors that serve the same mounts share one wire.
        alike: dict[tuple[bool, ...], list[str]] = {}
        for name in dict.fromkeys(name for fitting in fittings for name in fitting.directors):
            alike.setdefault(tuple(name in fitting.directors for fitting in fittings), []).append(name)
        # The labels of the director symbols on each wire, by its first director.
        self.wires = {
            names[0]: [_directors_label(names)] if packing.pooled else names for names in alike.values()
        }
        directors = [
            Fitting(Symbol.DIRECTOR, Place(CENTERLINE, MIDSHIPS), label, label)
            for labels in self.wires.values()
            for label in labels
        ]
        in_order = sorted([*directors, *fittings], key=lambda fitting: fitting.place.along)
        slots = [_make_slot(fitting, packing.label_width) for fitting in in_order]
        self.lanes = {
            lane: [slot for slot in slots if slot.fitting.place.lane == lane]
            for lane in (PORT, CENTERLINE, STARBOARD)
        }
        self.labels = {
            lane: _LINE * max((len(slot.label) for slot in slots), default=0)
            for lane, slots in self.lanes.items()
        }
        self.middle = (SIZE + 2 + self.labels[CENTERLINE]) / 2 if fittings else _ROOM_TO_DRAW
        self.side = self.middle + 2 + _TRACK * len(self.wires) + SIZE / 2
        self.beam = self.side + SIZE / 2 + 2

    def fits(self) -> bool:
        """Return True if the hull has room for every lane's slots and for the directors' wires."""
        return len(self.wires) <= _MOST_WIRES and all(self._spare_width(lane) >= 0 for lane in self.lanes)

    def drawing(self) -> Drawing:
        """Return the hull with its symbols, labels and directors' wires."""
        placed = [(x, slot) for lane in self.lanes for x, slot in self._spread(lane)]
        hull = Group(0, 0, _hull_outline(self.width, self.beam, self.submarine))
        shapes = [hull, *self._wires(placed), *(self._draw_slot(x, slot) for x, slot in placed)]
        above, below = (self.beam + 2 + self.labels[lane] for lane in (PORT, STARBOARD))
        return Drawing(self.width, above + below, [Group(0, above, shapes)])

    def _ends(self, lane: int) -> tuple[float, float]:
        """Return the x at which the hull starts and stops being wide enough for the lane."""
        if lane != CENTERLINE:
            return _TAPER if self.submarine else 8, self.width - _TAPER
        taper = _TAPER * (1 - sqrt(1 - (self.side - SIZE / 2) / self.beam)) + 2
        return taper if self.submarine else 8, self.width - taper

    def _spare_width(self, lane: int) -> float:
        start, end = self._ends(lane)
        return end - start - sum(slot.width + _SPACE for slot in self.lanes[lane])

    def _spread(self, lane: int) -> Iterator[tuple[float, Slot]]:
        """Yield each of a lane's slots with its x, as near to its own station as its neighbors allow."""
        slots, (start, end) = self.lanes[lane], self._ends(lane)
        space = _SPACE + min(10, max(0, self._spare_width(lane)) / (2 * len(slots) + 1))
        remaining = sum(slot.width + space for slot in slots)
        stations: dict[float, float] = defaultdict(float)
        for slot in slots:
            stations[slot.fitting.place.along] += slot.width + space
        for slot in slots:
            along = slot.fitting.place.along
            wanted = self.width * (0.47 + 0.27 * along) - stations[along] / 2
            start = max(start, min(wanted, end - remaining))
            yield start + (slot.width + space) / 2, slot
            start += slot.width + space
            remaining -= slot.width + space

    def _lane_y(self, lane: int) -> float:
        return lane * self.side if lane else SIZE / 2 + 1 - self.middle

    def _draw_slot(self, x: float, slot: Slot) -> Group:
        """Return a fitting's symbol, tube count and label, placed at `x` in its lane."""
        fitting, lane = slot.fitting, slot.fitting.place.lane
        y = self._lane_y(lane)
        if fitting.symbol is Symbol.DIRECTOR:
            return Group(x, y, [Group(0, 0, _capsule(slot.width)), centered(0, 0, fitting.tag, LETTER)])
        shapes = list(SHAPES[fitting.symbol])
        if fitting.tubes:
            shapes.append(Text(SIZE / 2 + 1, 2.3, str(fitting.tubes), LETTER))
        outboard = self.beam + 1.5 - self.side
        top = {PORT: -outboard - _LINE * len(slot.label), CENTERLINE: SIZE / 2 + 1, STARBOARD: outboard}[lane]
        shapes += [centered(0, top + _LINE * (n + 0.5), text, _LABEL) for n, text in enumerate(slot.label)]
        return Group(x, y, shapes)

    def _wires(self, placed: Sequence[tuple[float, Slot]]) -> Iterator[Shape]:
        """Yield the directors' wires: starboard mounts' in the lower channel, the others' in the upper."""
        director_x = {slot.fitting.tag: x for x, slot in placed if slot.fitting.symbol is Symbol.DIRECTOR}
        for track, (director, labels) in enumerate(self.wires.items()):
            served = [(x, fitting.place.lane) for x, (fitting, *_) in placed if director in fitting.directors]
            for channel in (PORT, STARBOARD):
                y = channel * (self.middle + 2 + _TRACK * track)
                ends = [
                    (x, self._lane_y(lane) + (SIZE / 2 if lane == PORT else -SIZE / 2))
                    for x, lane in served
                    if (lane or PORT) == channel
                ]
                if ends:
                    ends += [(director_x[label], self._lane_y(CENTERLINE) + channel * 6) for label in labels]
                    yield line(min(ends)[0], y, max(ends)[0], y)
                    for x, end in ends:
                        yield from (line(x, y, x, end), Circle(x, y, 1.3, 0, BLACK))


@lru_cache(maxsize=256)
def _hull_outline(width: float, beam: float, submarine: bool) -> Stamp:
    steps = [step / 12 for step in range(13)]
    ogive = [(_TAPER * t, beam * (1 - t * t)) for t in steps]
    dome = [(_TAPER * sin(radians(90 * t)), beam * cos(radians(90 * t))) for t in steps]
    tail = [(_TAPER - x, y) for x, y in reversed(ogive)]
    stern = tail if submarine else [(0.5, beam - 7), (6, beam)]
    bow = [(width - _TAPER + x - 0.5, y) for x, y in (dome if submarine else ogive)]
    half = [*stern, *bow]
    return Stamp([Path([*half, *((x, -y) for x, y in reversed(half))], THICK, closed=True)])


@lru_cache(maxsize=256)
def _capsule(width: float) -> Stamp:
    """Return a circle stretched to the width, to hold a director's number."""
    reach = width / 2 - 6
    turn = [radians(15 * step) for step in range(13)]
    half = [(reach + 6 * sin(angle), -6 * cos(angle)) for angle in turn]
    return Stamp([Path([*half, *((-x, -y) for x, y in half)], THICK, WHITE, closed=True)])
