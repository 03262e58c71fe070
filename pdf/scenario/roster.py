"""A side's first page: its orders, its team's units and where they start, and its engagement sheet."""

from collections.abc import Iterator

from pdf.drawing.shapes import HAIR
from pdf.forms.condition import format_condition
from pdf.forms.figures import NONE, Figures, format_distance, with_units
from pdf.job import Job
from pdf.layout.blocks import Section, facts
from pdf.layout.cells import (
    LABEL,
    LARGE,
    NOTHING,
    SMALL,
    STRONG,
    UNKNOWN,
    Blank,
    Cell,
    Words,
    headline,
    inline,
    stack,
)
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.engagement import engagement_sheet
from pdf.scenario.members import figures_of, format_numbers, format_stores, load_cell
from pdf.scenario.plot import Plot
from pdf.scenario.team_units import describe_differences, format_top_speed
from rules.display import format_number
from rules.harpoon.forces import Airfield, Flight, Member, Side
from rules.harpoon.units.platforms import Ship
from rules.labels import label_for

_ROW = 15
_STARTS = Column("Starts", left=True, grow=2)


def roster_sheet(force: Figures, side: Side) -> Sheet:
    """Return a side's sheet of weather, orders, units, allies, plot and engagement tables."""
    bookmarks = [Bookmark(side.name), Bookmark("Roster", 1)]
    return Sheet("ROSTER", f"Roster of {side.name}", _roster_blocks(force, side), bookmarks)


def environment_table(force: Figures) -> Table:
    """Return a table of the scenario's year, if it has one, its start time and its weather."""
    year = None if force.is_blank else force["year"]
    return facts(
        *([("Year", Words(str(year), STRONG))] if year else []),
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
    job = force.job
    yield facts(
        ("Scenario", headline(force["name"])),
        ("Side", headline(side.name)),
        *([("Team", Words(side.team.name, LARGE))] if side.has_team else []),
        ("Player", player_cell(side)),
    )
    yield environment_table(force)
    yield Section("ORDERS", [Words(side.orders)] if side.orders else [])
    origin = side.origin
    yield _ship_table(job, side, origin)
    yield _airfield_table(job, side, origin)
    yield _aircraft_table(job, side, origin)
    yield _ally_table(job, side, origin)
    yield Plot(side.team_sides)
    yield from engagement_sheet(job, side)
    yield Section("NOTES", [], ruled=True)


def _ship_table(job: Job, side: Side, origin: Member | Airfield | None) -> Table:
    """Return the roster's table of a side's ships, with their starts relative to `origin`."""
    rows = []
    for ship in side.ships:
        record = figures_of(job, ship.element)
        name = Words(ship.own_name, STRONG) if ship.own_name else Blank(70, stroke=0)
        kind = [_with_note(Words(ship.class_name), format_condition(job, ship.platform)), record.cell("type")]
        figures = [_top_speed_cell(record), _points_cell(record), _start_cell(job, ship, origin)]
        rows.append(Row([Words(ship.number, STRONG), name, *kind, *figures], _ROW))
    names = [Column("SHIPS", left=True, width=56), Column("Name", left=True), Column("Class", left=True)]
    return Table([*names, Column("Type"), Column("Top kts"), Column("Points"), _STARTS], rows)


def _with_note(cell: Cell, note: str) -> Cell:
    return stack(cell, Words(note, SMALL)) if note else cell


def _points_cell(ship: Figures) -> Cell:
    """Return a cell of the ship's damage points, or of those that she has left: `30 of 50`."""
    left = ship.ship.points_left
    if left is None or not ship.ship.damage_taken:
        return ship.cell("damage_points")
    return Words(f"{left:,} of {ship.text('damage_points')}")


def _top_speed_cell(ship: Figures) -> Cell:
    """Return a cell of the ship's top speed as damaged, or of a submarine's, submerged and surfaced."""
    speed, submerged = ship.cell("speed_kts"), ship.cell("submerged_speed_kts")
    if ship.ship.damage_taken:
        speed, submerged = (_damaged_speed_cell(ship.ship, surfaced) for surfaced in (True, False))
    if ship["category"] != "submarine":
        return speed
    return inline(submerged, Words("submerged,", LABEL), speed, Words("surfaced", LABEL))


def _damaged_speed_cell(ship: Ship, surfaced: bool) -> Cell:
    if not surfaced and list(ship.top_speeds) == ["surface"]:
        return Words(NONE)
    speed = format_top_speed(ship, surfaced)
    return UNKNOWN if speed is None else Words(speed)


def _airfield_table(job: Job, side: Side, origin: Member | Airfield | None) -> Table:
    """Return the roster's table of a side's airfields, with their places relative to `origin`."""
    rows = [
        Row(
            [
                Words(airfield.number, STRONG),
                Words(airfield.name, STRONG),
                _place_cell(job, airfield, origin),
            ],
            _ROW,
        )
        for airfield in side.airfields
    ]
    return Table(
        [Column("AIRFIELDS", left=True, width=56), Column("Name", left=True), Column("Lies", left=True)], rows
    )


def _aircraft_table(job: Job, side: Side, origin: Member | Airfield | None) -> Table:
    """Return the roster's table of a side's flights, with their starts relative to `origin`."""
    rows = []
    for flight in side.flights:
        names, element = _call_signs(flight), flight.element
        cells: list[Cell] = [
            Words(format_numbers(flight.aircraft), STRONG),
            Words(names, STRONG) if names else Blank(40, stroke=0),
            _with_note(Words(_count_and_type(flight)), format_condition(job, element.platform)),
            load_cell(element, 40),
            Words(flight.aboard.label if flight.aboard else NONE),
            _flight_start_cell(job, flight, origin),
        ]
        rows.append(Row(cells, _ROW))
    others = [Column(label, left=True) for label in ("Call sign", "Type", "Load", "Flies from")]
    return Table([Column("AIRCRAFT", left=True, width=56), *others, _STARTS], rows)


def _call_signs(flight: Flight) -> str:
    return ", ".join(unit.own_name for unit in flight.aircraft if unit.own_name)


def _count_and_type(flight: Flight) -> str:
    return f"{len(flight.aircraft)} × {flight.aircraft[0].class_name}"


def _ally_table(job: Job, side: Side, origin: Member | Airfield | None) -> Table:
    """Return the roster's table of the allies' units, each ally's under its name and player."""
    rows = []
    for ally in side.allies:
        owner = Words(f"{ally.name} ({ally.player})" if ally.player else ally.name, SMALL)
        lines = list(_ally_lines(job, ally, origin)) or [[NOTHING] * 4]
        for n, cells in enumerate(lines, 1):
            rows.append(
                Row(
                    [*cells[:1], owner if n == 1 else NOTHING, *cells[1:]],
                    rule=HAIR if n == len(lines) else 0,
                )
            )
    others = [Column(label, left=True) for label in ("Side and player", "Name", "Class or type")]
    return Table([Column("ALLIES", left=True, width=56), *others, _STARTS], rows)


def _ally_lines(job: Job, ally: Side, origin: Member | Airfield | None) -> Iterator[list[Cell]]:
    """Yield the number, name, class and start of each of an ally's ships, airfields and flights."""

    def cells(number: str, name: str | None, kind: str, note: str, start: Cell) -> list[Cell]:
        return [Words(number, STRONG), Words(name or ""), _with_note(Words(kind), note), start]

    for ship in ally.ships:
        note = describe_differences(job, ship)
        yield cells(ship.number, ship.own_name, ship.class_name, note, _start_cell(job, ship, origin))
    for airfield in ally.airfields:
        yield cells(airfield.number, airfield.name, "Airfield", "", _place_cell(job, airfield, origin))
    for flight in ally.flights:
        load, note = flight.element.load, describe_differences(job, flight.aircraft[0])
        kind = _count_and_type(flight) + (
            f", each with {format_stores(load)}" if load and load.stores else ""
        )
        start = _flight_start_cell(job, flight, origin, names_base=True)
        yield cells(format_numbers(flight.aircraft), _call_signs(flight), kind, note, start)


def _flight_start_cell(
    job: Job, flight: Flight, origin: Member | Airfield | None, *, names_base: bool = False
) -> Cell:
    """Return a cell of where a flight starts. With `names_base`, it gives the number of any that it is on."""
    if not (flight.aboard and flight.element.starts_aboard):
        return _start_cell(job, flight.aircraft[0], origin)
    where, link = ("on the ground", " at ") if isinstance(flight.aboard, Airfield) else ("aboard", " ")
    return Words(where + link + flight.aboard.number if names_base else where, SMALL)


def _place_cell(job: Job, airfield: Airfield, origin: Member | Airfield | None) -> Cell:
    where = (
        "positions are measured from here" if airfield is origin else _describe_place(job, airfield, origin)
    )
    return Words(where, SMALL) if where else Blank(60, stroke=0)


def _describe_place(job: Job, subject: Member | Airfield, origin: Member | Airfield | None) -> str:
    """Return the range and bearing from the origin, or "" for the origin itself and what has no place."""
    if not (origin and origin.place and subject.place) or subject is origin:
        return ""
    if subject.place == origin.place:
        return f"with {origin.number}"
    range_nm = round(origin.place.range_to(subject.place), 1)
    away = f"{format_distance(job, range_nm, 'nm')} {with_units(job, '{nm}')}"
    return f"{away} on {origin.place.bearing_to(subject.place):03}° from {origin.number}"


def _start_cell(job: Job, member: Member, origin: Member | Airfield | None) -> Cell:
    """Return a cell of a unit's starting place, course, speed and altitude or depth."""
    start, speed = member.element.start, member.element.speed_kts
    phrases = [*filter(None, [_describe_place(job, member, origin)])]
    if start.course_deg is not None:
        phrases.append(f"course {start.course_deg:03}°")
    if speed is not None:
        phrases.append(f"{format_number(speed)} kts")
    if start.position_is_stated or start.position != "surface":
        phrases.append(label_for(start.position))
    return Words(", ".join(phrases), SMALL) if phrases else Blank(60, stroke=0)
