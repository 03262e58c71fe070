"""Form 3, the Player Log Sheet (3.5.1)."""

from collections.abc import Iterator, Sequence

from pdf.forms.figures import Figures
from pdf.forms.rule_tables import table_title
from pdf.layout.blocks import PAGE_OF_LINES, facts
from pdf.layout.cells import NOTHING, SMALL, STRONG, Blank, Cell, Words, headline
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.members import labels_of
from pdf.scenario.roster import environment_table, player_cell
from rules.harpoon.clock import INTERMEDIATE_TURN_MIN, time_after
from rules.harpoon.forces import Member, Side
from rules.harpoon.game.events import LogEntry

FORM = "FORM 3 · PLAYER LOG SHEET"

_WRITTEN = ("Movement", "Targeting", "Firing", "Remarks")
_COLUMNS = [
    Column("Turn", width=42),
    Column("Unit", left=True, width=72),
    *(Column(label, left=True) for label in _WRITTEN),
]
_FILLED_COLUMNS = [
    Column("Turn", width=42),
    Column("Unit", left=True, width=30),
    *(Column(label, left=True, width=88) for label in _WRITTEN[:-1]),
    Column(_WRITTEN[-1], left=True),
]
_ROW = 17
_SPARE_ROWS = [Row([NOTHING] * len(_COLUMNS), _ROW, spare=True)] * PAGE_OF_LINES
_INTERMEDIATE_TURNS = 18


def log_sheet(
    force: Figures, side: Side | None = None, unit: Member | None = None, depth: int = 0, page: int = 1
) -> Sheet:
    """Return one page of Form 3 for a unit, or for a whole side. With neither, it is blank."""
    owner = unit.label if unit else side.name if side else None
    title = f"Log of {owner}" if owner else "Player Log Sheet"
    return Sheet(FORM, title, _form_3_blocks(force, side, unit, page), [Bookmark(title, depth)] * (page == 1))


def filled_log_sheet(force: Figures, side: Side, entries: Sequence[LogEntry], time: str) -> Sheet:
    """Return a side's Form 3 with a game's entries written in, and room to go on from `time`."""
    rows = [Row(_entry_cells(entry)) for entry in entries if entry["column"] != "turn"]
    rows.append(Row([Words(time, STRONG), *[NOTHING] * 5], _ROW))
    blocks = [
        *_heading(force, side, None, 1),
        environment_table(force),
        Table(_FILLED_COLUMNS, rows + _SPARE_ROWS),
    ]
    title = f"Log of {side.name}"
    return Sheet(FORM, title, iter(blocks), [Bookmark(title, 0)])


def _entry_cells(entry: LogEntry) -> list[Cell]:
    text = Words("\n".join(entry["lines"]), SMALL)
    written = (text if label.lower() == entry["column"] else NOTHING for label in _WRITTEN)
    return [Words(entry["time"], STRONG), Words(entry["unit"] or "", SMALL), *written]


def _heading(force: Figures, side: Side | None, unit: Member | None, page: int) -> Iterator[Block]:
    yield facts(
        ("Player", player_cell(side)),
        ("Side", headline(side.name if side else None)),
        ("Scenario", headline(force["name"])),
        *([("Log page", headline(str(page)))] if page > 1 else []),
    )
    labels = [unit.label] if unit else labels_of(side) if side else []
    yield facts(("Units", Words(", ".join(labels), STRONG) if labels else Blank(height=14, stroke=0)))


def _form_3_blocks(force: Figures, side: Side | None, unit: Member | None, page: int) -> Iterator[Block]:
    yield from _heading(force, side, unit, page)
    rest: list[Cell] = [Words(unit.number if unit else "", SMALL), *[NOTHING] * 4]
    if page == 1:
        yield environment_table(force)
        start = force["start_time"]
        minutes = (INTERMEDIATE_TURN_MIN * turn for turn in range(_INTERMEDIATE_TURNS))
        times = [time_after(start, elapsed) if start else "" for elapsed in minutes]
        rows = [Row([Words(time, STRONG), *rest], _ROW) for time in times]
        advice = "10 minutes each. An order stands until it is changed."
        yield Table(_COLUMNS, rows, title=table_title("Intermediate Turns", advice))
    advice = "30 seconds each, from the moment of contact: 0120.0, 0120.5 and so on."
    rows = [Row([NOTHING, *rest], _ROW, spare=bool(line)) for line in range(PAGE_OF_LINES)]
    yield Table(_COLUMNS, rows, title=table_title("Tactical Turns", advice))
