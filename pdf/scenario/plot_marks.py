"""What a plot shows of each ship, flight and airfield: its symbol and its label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pdf.drawing.shapes import BLACK, GRAY, THICK, THIN, WHITE, Circle, Path, Rect, Shape
from pdf.scenario.members import format_numbers
from rules.harpoon.forces import Element, Side, group_by_team
from rules.harpoon.units.platforms import Aircraft
from rules.plotting import Position

Kind = Literal["airfield", "ship", "submarine", "aircraft"]

_FILLS = (BLACK, WHITE, GRAY)
_LONGEST_NAME = 26


@dataclass(frozen=True)
class TeamStyle:
    """How a team's symbols are drawn. They differ in black and white."""

    fill: float
    ringed: bool = False
    dotted: bool = False

    @property
    def radius(self) -> float:
        """Return how far a symbol reaches from its center."""
        return 7.0 if self.ringed else 4.8


_NEUTRAL_STYLE = TeamStyle(WHITE, dotted=True)


@dataclass(frozen=True)
class PlotMark:
    """An airfield, or the identical ships or aircraft of one line of the force."""

    numbers: str
    name: str
    kind: Kind
    style: TeamStyle
    place: Position
    course_deg: int | None = None

    @property
    def label(self) -> str:
        """Return its numbers and name, with a long name cut short."""
        is_long = len(self.name) > _LONGEST_NAME
        return f"{self.numbers} {self.name[: _LONGEST_NAME - 1].rstrip() + '…' if is_long else self.name}"


def team_styles(sides: Sequence[Side]) -> dict[Side, TeamStyle]:
    """Return each side's style, by its team's place among these sides alone. After six they repeat."""
    return {
        side: _NEUTRAL_STYLE if team.is_neutral else TeamStyle(_FILLS[n % 3], ringed=n % 6 >= 3)
        for n, (team, allies) in enumerate(group_by_team(sides).items())
        for side in allies
    }


def plot_marks(side: Side, style: TeamStyle) -> Iterator[PlotMark]:
    """Yield a mark for each of the side's airfields and lines of units that has a position."""
    for airfield in side.airfields:
        if airfield.place:
            yield PlotMark(airfield.number, airfield.name, "airfield", style, airfield.place)
    for element, members in side.members_by_element.items():
        if place := element.start.place:
            name = " ".join((element.name or members[0].class_name).split())
            yield PlotMark(
                format_numbers(members), name, _kind_of(element), style, place, element.start.course_deg
            )


def _kind_of(element: Element) -> Kind:
    if isinstance(element.platform, Aircraft):
        return "aircraft"
    return "submarine" if element.platform.is_submarine else "ship"


def symbol_shapes(x: float, y: float, kind: Kind, style: TeamStyle) -> Iterator[Shape]:
    """Yield a circle (ship), a square (airfield) or a triangle (up: aircraft, down: submarine)."""
    if style.ringed:
        yield Circle(x, y, 6.2, THIN)
    if kind == "ship":
        yield Circle(x, y, 3, THICK, style.fill)
    elif kind == "airfield":
        yield Rect(x - 3.5, y - 3.5, 7, 7, THICK, style.fill)
    else:
        down = 1 if kind == "submarine" else -1
        corners = [(x, y + 4.2 * down), (x - 3.8, y - 2.6 * down), (x + 3.8, y - 2.6 * down)]
        yield Path(corners, THICK, style.fill, closed=True)
    if style.dotted:
        yield Circle(x, y, 1, 0, BLACK)
