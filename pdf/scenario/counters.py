"""Counters (1.7). Each page of fronts is followed by their backs, mirrored for a flip on the long edge."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pdf.drawing.fonts import Style, text_width, wrap
from pdf.drawing.shapes import (
    BLACK,
    GRAY,
    PALE,
    THICK,
    THIN,
    WHITE,
    Circle,
    Group,
    Rect,
    Shape,
    Text,
    centered,
)
from pdf.drawing.silhouettes import Silhouette, silhouette
from pdf.job import PAPERS, Job
from pdf.layout.cells import SMALL
from pdf.layout.pages import MARGIN, Page, banner, text_area
from pdf.layout.strips import Bookmark
from rules.harpoon.forces import Side
from rules.harpoon.units.platforms import Aircraft, Ship
from rules.teams import Team

SIZE = 54.0  # three quarters of an inch

_TOP = MARGIN + 28
_BAND = 12.0
_DARK = 0.15
_BAND_INKS = (_DARK, PALE, GRAY)
_NAME = Style(6.5)
_NAME_LINES = 2
_LEAST_MISSILES = 8
_ADVICE = "Print at actual size on both sides, flipping on the long edge. Then cut along the lines."
_MID = SIZE / 2
_BACK: Sequence[Shape] = [Circle(_MID, _MID, 15, THICK), centered(_MID, _MID, "?", Style(20, "bold"))]


class Counter(NamedTuple):
    number: str
    outline: Silhouette
    team: Team
    type: str = ""
    names: Sequence[str] = ()  # the first that fits is printed


def counter_pages(job: Job, sides: Sequence[Side], pages_before: int) -> Iterator[Page]:
    """Yield pages of fronts and backs, after an empty page if the fronts would fall on the back of a leaf."""
    paper = PAPERS[job.paper]
    width, height = text_area(paper)
    across, down = int(width // SIZE), int((height - 19) // SIZE)
    left = (paper[0] - across * SIZE) / 2
    rows = [
        counters[start : start + across]
        for counters in (_counters(side, across) for side in sides)
        for start in range(0, len(counters), across)
    ]
    if rows and pages_before % 2:
        notice = "This page is empty, so that the counters and their backs share one leaf."
        yield Page([banner(notice, width)])
    for first in range(0, len(rows), down):
        front = Page([banner("COUNTERS", width), Text(MARGIN, MARGIN + 18, _ADVICE, SMALL)])
        front.bookmarks += [(Bookmark("Counters"), 0)] if first == 0 else []
        back = Page([banner("COUNTERS · BACKS", width)])
        for line, row in enumerate(rows[first : first + down]):
            for place, counter in enumerate(row):
                x, y = left + place * SIZE, _TOP + line * SIZE
                front.shapes.append(Group(x, y, _front(counter)))
                # Backs have no outline, which would show where a printer is a little out.
                back.shapes.append(Group(paper[0] - x - SIZE, y, _BACK))
        yield from (front, back)


def _counters(side: Side, across: int) -> list[Counter]:
    """Return a counter for each of the side's units, and then missile counters to the end of a row."""
    counters = [
        Counter(
            member.number,
            _silhouette_of(member.platform),
            side.team,
            member.platform.document["type"] or "" if isinstance(member.platform, Ship) else "",
            [*filter(None, [member.own_name]), member.class_name],
        )
        for member in side.members
    ]
    to_fill = -(len(counters) + _LEAST_MISSILES) % across
    missiles = range(1, _LEAST_MISSILES + to_fill + 1) if counters else ()
    counters += [
        Counter(f"{side.letter}M{n}", Silhouette.MISSILE, side.team, names=["Missile"]) for n in missiles
    ]
    return counters


def _silhouette_of(platform: Ship | Aircraft) -> Silhouette:
    if isinstance(platform, Aircraft):
        return Silhouette.HELICOPTER if platform.is_helicopter else Silhouette.AIRPLANE
    outlines = {"submarine": Silhouette.SUBMARINE, "aviation": Silhouette.CARRIER}
    return outlines.get(platform.document["category"] or "", Silhouette.SHIP)


def _team_band(team: Team) -> list[Rect]:
    """Return the band that shows a counter's team: dark, pale or gray, or for a neutral, only a line.

    After three teams the inks repeat, with one more pip under the band each time.
    """
    if team.index is None:
        return [Rect(0, _BAND - 1, SIZE, 1, 0, BLACK)]
    pips, ink = divmod(team.index, len(_BAND_INKS))
    band = Rect(0, 0, SIZE, _BAND, 0, _BAND_INKS[ink])
    return [band, *(Rect(1.5 + 3 * n, _BAND + 1, 2, 3, 0, BLACK) for n in range(pips))]


def _front(counter: Counter) -> list[Shape]:
    """Return the shapes of a counter's front. A name or type that is too long for it is left out."""
    band = _team_band(counter.team)
    bold = Style(8.5, "bold", WHITE if band[0].fill == _DARK else BLACK)
    shapes: list[Shape] = [
        *band,
        Rect(0, 0, SIZE, SIZE, THIN),
        Text(3, 9, counter.number, bold),
        Group(_MID, 24.5, silhouette(counter.outline)),
    ]
    small = bold._replace(size=6.5)
    start = SIZE - 3 - text_width(counter.type, small)
    if start > 6 + text_width(counter.number, bold):
        shapes.append(Text(start, 8.5, counter.type, small))
    wrapped = (wrap(name, _NAME, SIZE - 4) for name in counter.names)
    lines = next((lines for lines in wrapped if len(lines) <= _NAME_LINES), [])
    top = 45 - 4 * (len(lines) - 1)
    return shapes + [centered(_MID, top + 8 * n, text, _NAME) for n, text in enumerate(lines)]
