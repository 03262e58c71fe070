"""Form 3, the Player Log Sheet (3.5.1)."""

from collections.abc import Iterator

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

FORM = "FORM 3 · PLAYER LOG SHEET"

_COLUMNS = [
    Column("Turn", width=42),
    Column("Unit", left=True, width=72),
    *(Column(label, left=True) for label in ("Movement", "Targeting", "Firing", "Remarks")),
]
_ROW = 17
_INTERMEDIATE_TURNS = 18


def log_sheet(
    force: Figures, side: Side | None = None, unit: Member | None = None, depth: int = 0, page: int = 1
) -> Sheet:
    """Return one page of Form 3 for a unit, or for a whole side. With neither, it is blank."""
    owner = unit.label if unit else side.name if side else None
    title = f"Log of {owner}" if owner else "Player Log Sheet"
    return Sheet(FORM, title, _form_3_blocks(force, side, unit, page), [Bookmark(title, depth)] * (page == 1))


def _form_3_blocks(force: Figures, side: Side | None, unit: Member | None, page: int) -> Iterator[Block]:
    yield facts(
        ("Player", player_cell(side)),
        ("Side", headline(side.name if side else None)),
        ("Scenario", headline(force["name"])),
        *([("Log page", headline(str(page)))] if page > 1 else []),
    )
    labels = [unit.label] if unit else labels_of(side) if side else []
    yield facts(("Units", Words(", ".join(labels), STRONG) if labels else Blank(height=14, stroke=0)))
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
