"""The report of a game on a plot: the true tracks, how each unit ended, and every hit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdf.drawing.shapes import HAIR, THICK, Circle, Path, Point, line
from pdf.job import Job, Printed
from pdf.layout.blocks import Passage, facts
from pdf.layout.cells import LABEL, SMALL, STRONG, Words, headline
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block, Bookmark, Strip
from pdf.layout.tables import GAP, Column, Row, Table
from pdf.publish import render_sheets
from pdf.scenario.plot_labels import Box, LabelSpace
from pdf.scenario.plot_marks import Kind, symbol_shapes, team_styles
from pdf.scenario.plot_panel import Panel, Size
from rules.harpoon.game.events import Frame, LogEntry
from rules.harpoon.game.plot.bodies import picture_of
from rules.harpoon.game.plot.replay import ReplayUnit, replay_units
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState
from rules.plotting import Position

_HEIGHT, _HEIGHT_OF_TWO = 400.0, 300.0
_TICKS = 6
_CROWDED, _MOST_IN_A_LABEL = 12, 8
_KINDS: dict[str, Kind] = {"ship": "ship", "submarine": "submarine"}
_KEY = (
    "A track runs from a small ring to the unit's symbol, with a dot every {minutes} minutes."
    " A cross marks a loss. Faint lines are missiles and torpedoes."
    " Circle: ship. Triangle, point down: submarine. Point up: aircraft."
)
_EVENTS = [Column("Turn", width=42), Column("Unit", left=True, width=120), Column("What happened", left=True)]


def game_report(
    job: Job, scenario: Scenario, state: GameState, frames: Sequence[Frame], log: Sequence[LogEntry]
) -> Printed:
    """Return a PDF that is the same for every seat."""
    title = f"Report of {scenario.force['name']}"
    sheet = Sheet("AFTER-ACTION REPORT", title, _blocks(scenario, state, frames, log), [Bookmark(title, 0)])
    return render_sheets(job, title, [sheet])


def _blocks(
    scenario: Scenario, state: GameState, frames: Sequence[Frame], log: Sequence[LogEntry]
) -> Iterator[Block]:
    units = replay_units(scenario, state)
    yield facts(
        ("Scenario", headline(scenario.force["name"])),
        ("From", headline(frames[0]["time"])),
        ("To", headline(frames[-1]["time"])),
    )
    minutes = next(step for step in (2, 5, 10, 30, 60, 360, 10**6) if 2 * step * _TICKS >= frames[-1]["turn"])
    vessels = [unit for unit in units if unit["kind"] in _KINDS]
    flying = [
        unit
        for unit in units
        if unit not in vessels and any(unit["id"] in frame["places"] for frame in frames)
    ]
    charts = {"Ships and aircraft": units, "Ships": vessels} if flying and vessels else {"Tracks": units}
    height = _HEIGHT if len(charts) == 1 else _HEIGHT_OF_TWO
    for title, shown in charts.items():
        yield _Tracks(title, scenario, shown, frames, 2 * minutes, height)
    yield Passage(Words(_KEY.format(minutes=minutes), LABEL))
    columns = [
        Column("Side", left=True, width=120),
        Column("Unit", left=True),
        Column("At the end", left=True),
    ]
    cells = ((unit["side"], f"{unit['id']} {unit['name']}", unit["outcome"]) for unit in units)
    yield Table(columns, [Row([Words(text, SMALL) for text in row]) for row in cells])
    ordered = [side for side in scenario.sides.values() if side.orders]
    if orders := [Row([Words(side.name, SMALL), Words(side.orders or "", SMALL)]) for side in ordered]:
        yield Table([columns[0], Column("Orders", left=True)], orders)
    if keys := list(_track_keys(scenario, state)):
        yield Table([columns[0], Column("What its tracks were", left=True)], keys)
    if rows := [_event_row(scenario, entry) for entry in log if _is_worth_telling(entry)]:
        yield Table(_EVENTS, rows)


def _track_keys(scenario: Scenario, state: GameState) -> Iterator[Row]:
    """Yield a row for each team that found a unit, with the unit behind each of its track numbers."""
    for team in scenario.teams:
        contacts = picture_of(state, team).contacts.items()
        if found := [f"{seen.track} was {true_id}" for true_id, seen in contacts if not seen.is_weapon]:
            yield Row([Words(", ".join(team.side_names), SMALL), Words(", ".join(found), SMALL)])


def _is_worth_telling(entry: LogEntry) -> bool:
    """Return True for a new contact, the truth of any fire, and a remark, such as what damage did."""
    is_contact = entry["column"] == "targeting" and entry["unit"] is None
    return is_contact or entry["column"] == "remarks" or ("secret" in entry and entry["column"] == "firing")


def _event_row(scenario: Scenario, entry: LogEntry) -> Row:
    who = scenario.label_of(entry["unit"]) if entry["unit"] else entry["side"] or ""
    return Row([Words(entry["time"], STRONG), Words(who, SMALL), Words(" ".join(entry["lines"]), SMALL)])


@dataclass(frozen=True)
class _Tracks:
    """A chart of some units' tracks, and of the weapons that they fired, scaled to those units."""

    title: str
    scenario: Scenario
    units: Sequence[ReplayUnit]
    frames: Sequence[Frame]
    turns_between_dots: int
    height: float

    def strips(self, width: float) -> Iterator[Strip]:
        tracks: dict[str, dict[int, Position]] = {}
        shown = {unit["id"] for unit in self.units}
        for frame in self.frames:
            for key, (east, north, _) in frame["places"].items():
                if key.partition("-")[0] in shown:
                    tracks.setdefault(key, {})[frame["turn"]] = Position(east, north)
        if not tracks:
            return
        panel = Panel(
            {place: () for track in tracks.values() for place in track.values()},
            Size(width, self.height),
            self.title,
        )
        space = LabelSpace(Box(1, 1, width - 1, self.height - 1))
        panel.draw_frame(space)
        for key, track in tracks.items():
            if len(points := [panel.points[place] for place in track.values()]) > 1:
                panel.shapes.append(Path(points, THICK if key in shown else HAIR))
        ends: dict[Point, list[str]] = {}
        for unit in (unit for unit in self.units if unit["id"] in tracks):
            end = self._draw_marks(panel, unit, tracks[unit["id"]])
            ends.setdefault(next((near for near in ends if math.dist(near, end) < _CROWDED), end), []).append(
                unit["id"]
            )
        symbols = [Box.around([end], 5) for end in ends]
        space.symbols += symbols
        for symbol, ids in zip(symbols, ends.values(), strict=True):
            label = ", ".join(ids) if len(ids) <= _MOST_IN_A_LABEL else f"{ids[0]} and {len(ids) - 1} more"
            panel.shapes += space.place(symbol, [label]) or ()
        yield Strip(self.height, panel.shapes, GAP)

    def _draw_marks(self, panel: Panel, unit: ReplayUnit, track: dict[int, Position]) -> Point:
        """Draw a track's start, its dots and the unit's symbol, and return where it ends."""
        points = {turn: panel.points[place] for turn, place in track.items()}
        style = team_styles(list(self.scenario.sides.values()))[self.scenario.sides[unit["side"]]]
        x, y = points[max(points)]
        panel.shapes += (
            Circle(*point, 1.4, 0, 0) for turn, point in points.items() if not turn % self.turns_between_dots
        )
        panel.shapes.append(Circle(*points[min(points)], 2, HAIR, 1))
        panel.shapes += symbol_shapes(x, y, _KINDS.get(unit["kind"], "aircraft"), style)
        if unit["id"] in self.frames[-1]["lost"]:
            panel.shapes += [line(x - 6, y - 6, x + 6, y + 6), line(x - 6, y + 6, x + 6, y - 6)]
        return x, y
