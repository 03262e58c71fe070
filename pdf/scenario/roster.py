"""A side's first page: its orders, its units and where they start, and its engagement sheet."""

from collections.abc import Iterator

from pdf.forms.figures import NONE, Figures, format_distance, with_units
from pdf.job import Job
from pdf.layout.blocks import Section, facts
from pdf.layout.cells import LABEL, LARGE, SMALL, STRONG, Blank, Cell, Words, headline, inline
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.engagement import engagement_sheet
from pdf.scenario.members import figures_of, format_numbers
from pdf.scenario.plot import Cluster, Plot, clusters
from rules.harpoon.forces import Member, Side
from rules.labels import label_for

_ROW = 15
_STARTS = Column("Starts", left=True, grow=2)


def roster_sheet(force: Figures, side: Side) -> Sheet:
    """Return a side's sheet of weather, orders, ships, aircraft, plot and engagement tables."""
    bookmarks = [Bookmark(side.name), Bookmark("Roster", 1)]
    return Sheet("ROSTER", f"Roster of {side.name}", _roster_blocks(force, side), bookmarks)


def environment_table(force: Figures) -> Table:
    return facts(
        ("Start time", _start_time_cell(force)),
        ("Sea state", force.cell("sea_state", style=STRONG)),
        ("Waves", force.cell("wave_height_ft", "ft", STRONG)),
        ("Wind", force.cell("wind_kts", "kts", STRONG)),
        ("Wind from", _wind_direction_cell(force)),
        ("Visibility", force.cell("visibility_pct", style=STRONG)),
        ("At night", force.cell("night_visibility_pct", style=STRONG)),
    )


def _start_time_cell(force: Figures) -> Cell:
    time = force.cell("start_time", style=STRONG)
    return inline(time, Words(f"night{force.mark('night')}", STRONG)) if force["night"] else time


def player_cell(side: Side | None) -> Cell:
    return Words(side.player, LARGE) if side and side.player else Blank(110, 18, stroke=0)


def _wind_direction_cell(force: Figures) -> Cell:
    text = force.text("wind_from_deg")
    zeros = "0" * (3 - len(str(force["wind_from_deg"])))
    return Words(zeros + text, STRONG) if text else force.cell("wind_from_deg")


def _roster_blocks(force: Figures, side: Side) -> Iterator[Block]:
    yield facts(
        ("Scenario", headline(force["name"])), ("Side", headline(side.name)), ("Player", player_cell(side))
    )
    yield environment_table(force)
    yield Section("ORDERS", [Words(side.orders)] if side.orders else [])
    origin = next(iter(clusters(side, 0)), None)
    yield _ship_table(force.job, side, origin)
    yield _aircraft_table(force.job, side, origin)
    yield Plot([side])
    yield from engagement_sheet(force.job, side)
    yield Section("NOTES", [], ruled=True)


def _ship_table(job: Job, side: Side, origin: Cluster | None) -> Table:
    """Return the roster's table of a side's ships, with their starts relative to `origin`."""
    rows = []
    for ship in side.ships:
        record = figures_of(job, ship.element)
        name = Words(ship.own_name, STRONG) if ship.own_name else Blank(70, stroke=0)
        kind = [record.cell(field) for field in ("name", "type")]
        figures = [_top_speed_cell(record), record.cell("damage_points"), _start_cell(job, ship, origin)]
        rows.append(Row([Words(ship.number, STRONG), name, *kind, *figures], _ROW))
    names = [Column("SHIPS", left=True, width=56), Column("Name", left=True), Column("Class", left=True)]
    return Table([*names, Column("Type"), Column("Top kts"), Column("Points"), _STARTS], rows)


def _top_speed_cell(ship: Figures) -> Cell:
    """Return a cell of the ship's top speed, or of a submarine's speeds submerged and surfaced."""
    speed = ship.cell("speed_kts")
    if ship["category"] != "submarine":
        return speed
    submerged = ship.cell("submerged_speed_kts")
    return inline(submerged, Words("submerged,", LABEL), speed, Words("surfaced", LABEL))


def _aircraft_table(job: Job, side: Side, origin: Cluster | None) -> Table:
    """Return the roster's table of a side's flights, with their starts relative to `origin`."""
    rows = []
    for flight in side.flights:
        names = ", ".join(unit.own_name for unit in flight.aircraft if unit.own_name)
        element = flight.element
        cells: list[Cell] = [
            Words(format_numbers(flight.aircraft), STRONG),
            Words(names, STRONG) if names else Blank(40, stroke=0),
            Words(f"{len(flight.aircraft)} × {element.platform.name}"),
            Words(element.load.name) if element.load else Blank(40, stroke=0),
            Words(flight.aboard.label if flight.aboard else NONE),
            Words("aboard", SMALL) if element.starts_aboard else _start_cell(job, flight.aircraft[0], origin),
        ]
        rows.append(Row(cells, _ROW))
    others = [Column(label, left=True) for label in ("Call sign", "Type", "Load", "Flies from")]
    return Table([Column("AIRCRAFT", left=True, width=56), *others, _STARTS], rows)


def _start_cell(job: Job, member: Member, origin: Cluster | None) -> Cell:
    """Return a cell of a unit's starting place, course, speed and altitude or depth.

    The place is relative to its side's first unit, since the force's origin may be an enemy.
    """
    start, phrases = member.element.start, []
    if origin and (place := start.place) and member is not origin.units[0]:
        range_nm = round(origin.position.range_to(place), 1)
        away = f"{format_distance(job, range_nm, 'nm')} {with_units(job, '{nm}')}"
        bearing = origin.position.bearing_to(place)
        where = "with" if place == origin.position else f"{away} on {bearing:03}° from"
        phrases.append(f"{where} {origin.units[0].number}")
    if start.course_deg is not None:
        phrases.append(f"course {start.course_deg:03}°")
    if start.speed_kts is not None:
        phrases.append(f"{start.speed_kts} kts")
    if start.position_is_stated or start.position != "surface":
        phrases.append(label_for(start.position))
    return Words(", ".join(phrases), SMALL) if phrases else Blank(60, stroke=0)
