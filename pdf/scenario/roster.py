"""A side's first page: its orders, its units and where they start, and its engagement sheet."""

from collections.abc import Iterator

from pdf.forms.figures import NONE, Figures, distance, with_units
from pdf.layout.blocks import Section, facts
from pdf.layout.cells import LABEL, LARGE, SMALL, STRONG, Blank, Cell, Words, headline, run
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.engagement import engagement_sheet
from pdf.scenario.plot import Cluster, Plot, clusters
from pdf.scenario.sides import Side, Unit
from rules.labels import spoken
from rules.plotting import position_of

_ROW = 15
_STARTS = Column("Starts", left=True, grow=2)


def roster(force: Figures, side: Side) -> Sheet:
    bookmarks = [Bookmark(side.name), Bookmark("Roster", 1)]
    return Sheet("ROSTER", f"Roster of {side.name}", _blocks(force, side), bookmarks)


def environment(force: Figures) -> Table:
    return facts(
        ("Start time", force.cell("start_time", style=STRONG)),
        ("Sea state", force.cell("sea_state", style=STRONG)),
        ("Waves", force.cell("wave_height_ft", "ft", STRONG)),
        ("Wind", force.cell("wind_kts", "kts", STRONG)),
        ("Wind from", _bearing(force)),
        ("Visibility", force.cell("visibility_pct", style=STRONG)),
        ("At night", force.cell("night_visibility_pct", style=STRONG)),
        gap=0,
    )


def player(side: Side | None) -> Cell:
    return Words(side.player, LARGE) if side and side.player else Blank(110, 18, stroke=0)


def _bearing(force: Figures) -> Cell:
    text = force.text("wind_from_deg")
    return (
        Words("0" * (3 - len(str(force["wind_from_deg"]))) + text, STRONG)
        if text
        else force.cell("wind_from_deg")
    )


def _blocks(force: Figures, side: Side) -> Iterator[Block]:
    yield facts(
        ("Scenario", headline(force["name"])), ("Side", headline(side.name)), ("Player", player(side)), gap=0
    )
    yield environment(force)
    yield Section("ORDERS", [Words(side.orders)] if side.orders else [])
    origin = next(iter(clusters(side, 0)), None)
    yield _ships(side, origin)
    yield _aircraft(side, origin)
    yield Plot([side])
    yield from engagement_sheet(side)
    yield Section("NOTES", [], ruled=True)


def _ships(side: Side, origin: Cluster | None) -> Table:
    rows = []
    for ship in side.ships:
        name = Words(ship.own_name, STRONG) if ship.own_name else Blank(70, stroke=0)
        kind = [ship.platform.cell(field) for field in ("name", "type")]
        figures = [_top_speed(ship.platform), ship.platform.cell("damage_points")]
        rows.append(Row([Words(ship.number, STRONG), name, *kind, *figures, _start(ship, origin)], _ROW))
    names = [Column("SHIPS", left=True, width=56), Column("Name", left=True), Column("Class", left=True)]
    return Table([*names, Column("Type"), Column("Top kts"), Column("Points"), _STARTS], rows)


def _top_speed(ship: Figures) -> Cell:
    if ship["category"] != "submarine":
        return ship.cell("speed_kts")
    return run(
        ship.cell("submerged_speed_kts"),
        Words("submerged,", LABEL),
        ship.cell("speed_kts"),
        Words("surfaced", LABEL),
    )


def _aircraft(side: Side, origin: Cluster | None) -> Table:
    rows = []
    for flight in side.flights:
        names = ", ".join(unit.own_name for unit in flight.aircraft if unit.own_name)
        cells: list[Cell] = [
            Words(flight.numbers, STRONG),
            Words(names, STRONG) if names else Blank(40, stroke=0),
            Words(f"{len(flight.aircraft)} × {flight.platform['name']}"),
            Words(flight.load_name) if flight.load_name else Blank(40, stroke=0),
            Words(flight.aboard.label if flight.aboard else NONE),
            Words("aboard", SMALL) if flight.starts_aboard else _start(flight.aircraft[0], origin),
        ]
        rows.append(Row(cells, _ROW))
    others = [Column(label, left=True) for label in ("Call sign", "Type", "Load", "Flies from")]
    return Table([Column("AIRCRAFT", left=True, width=56), *others, _STARTS], rows)


def _start(unit: Unit, origin: Cluster | None) -> Cell:
    """Describe a unit's start from the side's own first unit, since the force's origin may be an enemy."""
    start, job, phrases = unit.start, unit.platform.job, []
    if origin and (at := position_of(start)) and unit is not origin.units[0]:
        away = f"{distance(job, round(origin.at.range_to(at), 1), 'nm')} {with_units(job, '{nm}')}"
        where = "with" if at == origin.at else f"{away} on {origin.at.bearing_to(at):03}° from"
        phrases.append(f"{where} {origin.units[0].number}")
    if start.get("course_deg") is not None:
        phrases.append(f"course {start['course_deg']:03}°")
    if start.get("speed_kts") is not None:
        phrases.append(f"{start['speed_kts']} kts")
    phrases += [spoken(level) for level in (start.get("altitude"), start.get("depth")) if level]
    return Words(", ".join(phrases), SMALL) if phrases else Blank(60, stroke=0)
