"""A plot of where units start, north up, with an inset for each cluster that is too tight to read."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdf.drawing.shapes import Drawing
from pdf.layout.cells import LABEL, Words, flow
from pdf.layout.strips import Strip
from pdf.layout.tables import GAP
from pdf.scenario.plot_labels import STYLE
from pdf.scenario.plot_marks import Kind, PlotMark, TeamStyle, plot_marks, symbol_shapes, team_styles
from pdf.scenario.plot_panel import Inset, Panel, Size, Spots
from rules.harpoon.forces import Side
from rules.plotting import Position

_LONE_HEIGHT, _INSET_HEIGHT, _HEIGHT, _TALL_HEIGHT = 80.0, 112.0, 170.0, 340.0
_MOST_INSETS = 12
_NO_ROOM = "The plot has no room to name every unit. The rosters give each one's place."


@dataclass(frozen=True)
class Plot:
    """A map of the sides' starts, scaled to them alone, so one team's plot reveals nothing of another's."""

    sides: Sequence[Side]

    def strips(self, width: float) -> Iterator[Strip]:
        rows = self.drawings(width)
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            # The key stays with the frames above it.
            keep = following is not None and following.height < _LONE_HEIGHT
            yield Strip(row.height, row.shapes, GAP if row.height >= _LONE_HEIGHT else 1, keep)

    def drawings(self, width: float) -> list[Drawing]:
        """Return the map's rows of frames and then its key, or [] if nothing has a position."""
        styles = team_styles(self.sides)
        marks = {side: list(plot_marks(side, style)) for side, style in styles.items()}
        spots: dict[Position, list[PlotMark]] = {}
        for side_marks in marks.values():
            for mark in side_marks:
                spots.setdefault(mark.place, []).append(mark)
        if not spots:
            return []
        panels = _arrange_panels(spots, width)
        teams = {(styles[side], side.team.name): None for side in styles if marks[side]}
        kinds = {mark.kind: None for side_marks in marks.values() for mark in side_marks}
        key = [*_key_entries(list(teams), list(kinds))]
        if any(panel.unnamed for panel in panels):
            key += Words(_NO_ROOM, LABEL).lines(width)
        return [*_in_rows(panels, width), *flow(key, width, 10)]


def _arrange_panels(spots: Spots, width: float) -> list[Panel]:
    """Return the main frame and its insets, in the layout that names most units and then is shortest."""
    half, third = (width - GAP) / 2, (width - 2 * GAP) / 3
    full = Size(width, _HEIGHT if len(spots) > 1 else _LONE_HEIGHT)
    first = _draw_panels(spots, full, Size(half, _INSET_HEIGHT), width)
    if len(first) == 1:
        return first
    others = [(full, Size(third, _INSET_HEIGHT)), (Size(half, _HEIGHT), Size(half, _HEIGHT))]

    def cost(panels: Sequence[Panel]) -> tuple[int, float]:
        height = sum(row.height for row in _in_rows(panels, width))
        return sum(len(panel.unnamed) for panel in panels), height

    return min([first, *(_draw_panels(spots, main, inset, width) for main, inset in others)], key=cost)


def _in_rows(panels: Sequence[Panel], width: float) -> list[Drawing]:
    return flow([panel.drawing for panel in panels], width, GAP)


def _draw_panels(spots: Spots, main_size: Size, inset_size: Size, width: float) -> list[Panel]:
    """Draw the main frame, then each inset, which may have its own. A frame grows if its labels need it."""
    titles = [f"Inset {number}" for number in range(1, _MOST_INSETS + 1)]
    waiting, panels = [(Inset("", spots), main_size)], []
    while waiting:
        inset, usual = waiting.pop(0)
        for size in dict.fromkeys([usual, Size(width, _HEIGHT), Size(width, _TALL_HEIGHT)]):
            panel = Panel(inset.spots, size, inset.title).draw(inset_size, titles)
            if not panel.unnamed:
                break
        panels.append(panel)
        del titles[: len(panel.insets)]
        waiting += [(inner, inset_size) for inner in panel.insets]
    return panels


def _key_entries(teams: Sequence[tuple[TeamStyle, str]], kinds: Sequence[Kind]) -> Iterator[Drawing]:
    """Yield a symbol and name for each kind of mark, and then for each team if there are several."""
    yield from (_key_entry(kind, teams[0][0], kind) for kind in kinds)
    if len(teams) > 1:
        yield from Words("Teams:", STYLE).lines(math.inf)
        yield from (_key_entry("ship", style, name) for style, name in teams)


def _key_entry(kind: Kind, style: TeamStyle, name: str) -> Drawing:
    reach = style.radius
    symbol = Drawing(2 * reach, 2 * reach, list(symbol_shapes(reach, reach, kind, style)))
    return flow([symbol, *Words(name, LABEL).lines(math.inf)], math.inf, 1.5)[0]
