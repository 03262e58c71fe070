"""Form 4, the Aircraft Operations Sheet (4.3.5)."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from pdf.forms.figures import Figures
from pdf.forms.ship_sheet import describe_flight_deck
from pdf.layout.blocks import PAGE_OF_LINES, facts
from pdf.layout.cells import (
    LARGE,
    NOTHING,
    SMALL,
    STRONG,
    UNKNOWN,
    Blank,
    Cell,
    Ticks,
    Words,
    headline,
    stack,
)
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.members import figures_of, load_cell
from rules.basis import MARKS
from rules.harpoon.forces import Airfield, Flight, Member
from rules.labels import label_for

FORM = "FORM 4 · AIRCRAFT OPERATIONS SHEET"

_READINESS = {"arm": "Armed", "fuel": "Fuelled", "alert": "Alerted", "crew": "Crewed"}
_COLUMNS = [
    Column("No.", width=32),
    Column("Aircraft", left=True),
    Column("Load", left=True, grow=1.4),
    *(Column(state, left=True, width=44) for state in _READINESS.values()),
    *(Column(event, width=46) for event in ("Launch time", "Landing time")),
]
_ROW = 22


class AircraftRow(NamedTuple):
    """One aircraft's line of the form. A game fills in all but the first two."""

    aircraft: Member
    load: Cell
    steps_done: Container[str] = ()
    launches: str = ""
    landings: str = ""
    status: str = ""


def starting_rows(flights: Sequence[Flight]) -> Iterator[AircraftRow]:
    for flight in flights:
        yield from (AircraftRow(aircraft, load_cell(flight.element, 70)) for aircraft in flight.aircraft)


def air_operations(
    force: Figures, base: Member | Airfield | None, aircraft: Sequence[AircraftRow], depth: int = 0
) -> Sheet:
    """Return a ship's or an airfield's Form 4, or with no `base` a blank one."""
    title = f"Air operations of {base.label}" if base else "Aircraft Operations Sheet"
    return Sheet(FORM, title, _form_4_blocks(force, base, aircraft), [Bookmark(title, depth)])


def _ship_heading(force: Figures, member: Member | None) -> Iterator[Block]:
    """Yield a ship's name and class, and the limits of her deck."""
    ship = figures_of(force.job, member.element) if member else Figures.of(force.job, None)
    yield facts(
        ("Unit", headline(member.number if member else "", 30)),
        ("Ship", headline(member.own_name if member else None)),
        ("Class", headline(ship["name"])),
        ("Type", ship.cell("type", style=LARGE)),
    )
    yield facts(
        ("Deck and pads", _deck_and_pads_cell(ship)),
        ("Aircraft it can carry", ship.cell("aircraft_carried", style=STRONG)),
        ("Safe sea state", ship.cell("safe_sea_state", style=STRONG)),
        ("Sea state now", _sea_state_cell(force, ship)),
    )


def _form_4_blocks(
    force: Figures, base: Member | Airfield | None, aircraft: Sequence[AircraftRow]
) -> Iterator[Block]:
    if isinstance(base, Airfield):
        yield facts(("Unit", headline(base.number)), ("Airfield", headline(base.name)))
    else:
        yield from _ship_heading(force, base)
    ready = force.job.tables.table("ready-times")
    times = []
    for name, row in ready.rows.items():
        minutes, mark = row.get("minutes"), MARKS.get(ready.basis_of(name, "minutes"), "")
        time = UNKNOWN if minutes is None else Words(f"{minutes}{mark}", STRONG)
        times.append((f"{label_for(name)}, minutes", time))
    yield facts(("Ready times (4.3.5.4)", Words("A ready aircraft can launch in 5 minutes.", SMALL)), *times)
    states: list[Cell] = [*[Ticks(1)] * len(_READINESS), NOTHING, NOTHING]
    rows = [Row(_aircraft_cells(row), _ROW) for row in aircraft]
    to_fill = [Row([NOTHING, NOTHING, NOTHING, *states], _ROW, spare=bool(n)) for n in range(PAGE_OF_LINES)]
    yield Table(_COLUMNS, rows + to_fill)


def _deck_and_pads_cell(ship: Figures) -> Cell:
    """Return a cell with a line for the flight deck, and one for what each helicopter pad can handle."""
    limits = [describe_flight_deck(ship)]
    for mount in ship["mounts"] or ():
        if mount["pad"]:
            at_once = f", launches or lands {mount['barrels']} at a time" if mount["barrels"] else ""
            limits.append(f"{label_for(mount['pad'])} pad: carries {mount['count']}{at_once}")
    for group in () if ship.is_blank else ship.ship.grounded_aircraft:
        limits.append(f"{Figures.of(ship.job, group.reference)['name']} out of action")
    if not any(limits):
        return Blank(180, stroke=0) if ship.is_blank else UNKNOWN
    return Words("\n".join(filter(None, limits)), STRONG)


def _sea_state_cell(force: Figures, ship: Figures) -> Cell:
    """Return a cell of the force's sea state, with a warning if it is too rough for the ship to fly."""
    current, safe = force["sea_state"], ship["safe_sea_state"]
    if current is not None and safe is not None and current > safe:
        return Words(f"{force.text('sea_state')}: too rough to fly safely", STRONG)
    return force.cell("sea_state", style=STRONG)


def _aircraft_cells(row: AircraftRow) -> list[Cell]:
    aircraft = row.aircraft
    name = " · ".join(filter(None, [aircraft.own_name, row.status]))
    return [
        Words(aircraft.number, STRONG),
        stack(Words(aircraft.class_name), Words(name, SMALL)),
        row.load,
        *(Ticks(1, crossed=step in row.steps_done) for step in _READINESS),
        Words(row.launches, SMALL),
        Words(row.landings, SMALL),
    ]
