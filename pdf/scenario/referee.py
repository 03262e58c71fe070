"""The referee's page: the start, who will detect whom, and the stand-ins in use. No player is handed it."""

from collections.abc import Iterator, Sequence

import rules
from pdf.drawing.shapes import HAIR, THICK
from pdf.forms.figures import Figures
from pdf.job import Job
from pdf.layout.blocks import Section, facts
from pdf.layout.cells import NOTHING, SMALL, STRONG, Blank, Cell, Words, headline
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario import referee_tables
from pdf.scenario.members import format_numbers, labels_of
from pdf.scenario.plot import Plot
from pdf.scenario.roster import environment_table
from pdf.scenario.team_units import describe_differences
from rules.basis import MARKS
from rules.harpoon import forces
from rules.harpoon.forces import Side
from rules.stand_ins import shipped_stand_ins

_MOST_ROWS_ON_A_PAGE = 80


def referee_sheet(force: Figures, sides: Sequence[Side]) -> Sheet:
    """Return the referee's sheet: every side's units and orders, the plot, ranges and first detections."""
    return Sheet("REFEREE", force["name"], _sheet_blocks(force, sides), [Bookmark("Referee")])


def _sheet_blocks(force: Figures, sides: Sequence[Side]) -> Iterator[Block | Columns]:
    """Yield the sections of the referee's page, after checking its tables against the page limit."""
    job = force.job
    places, encounters = list(referee_tables.places_of(sides)), referee_tables.encounters_of(sides)
    # Both tables grow with the square of the force, so one that is too long is refused before it is made.
    job.check_length(referee_tables.count_rows(places, encounters) // _MOST_ROWS_ON_A_PAGE)

    yield facts(("Scenario", headline(force["name"])))
    yield environment_table(force)
    yield _side_table(sides)
    yield Section("UNLIKE THEIR CLASS", [Words(line, SMALL) for line in _differences(job, sides)])
    warnings = rules.derive("forces", force.document, job.documents, job.tables).warnings
    yield Section("WARNINGS", [Words(str(text), SMALL) for _, text in warnings])
    yield Section("REMARKS", [Words(force["remarks"] or "")])
    yield Section("ORDERS", [Words(f"{side.name}: {side.orders}", SMALL) for side in sides if side.orders])
    yield Plot(sides)
    yield from referee_tables.range_and_bearing_tables(job, places)
    yield from referee_tables.first_detections(force, encounters)
    yield Section(
        f"STAND-INS{MARKS['stand-in']}",
        [_describe_stand_in(job, key) for key in forces.stand_ins_used(job.catalog, sides)],
        aside="Ours, where our copy has lost the book's. The reference card has them in full.",
    )
    yield Section("NOTES", [], ruled=True)


def _side_table(sides: Sequence[Side]) -> Table:
    """Return a table of the sides and their units, under their teams unless each side is its own."""
    has_teams = any(side.has_team for side in sides)
    rows = []
    for team, allies in forces.group_by_team(sides).items():
        for side in allies:
            units = ", ".join(labels_of(side))
            player = Words(side.player) if side.player else Blank(70, 14, stroke=0)
            team_name = Words(team.name, STRONG) if side is allies[0] else NOTHING
            cells = [*[team_name] * has_teams, Words(side.name, STRONG), player, Words(units, SMALL)]
            rows.append(Row(cells, rule=THICK if has_teams and side is allies[-1] else HAIR))
    labels = [*(["TEAMS", "Side"] if has_teams else ["SIDES"]), "Player", "Units"]
    return Table([Column(label, left=True) for label in labels], rows)


def _differences(job: Job, sides: Sequence[Side]) -> Iterator[str]:
    """Yield a line for each group of identical ships or aircraft that differs from its class."""
    for side in sides:
        for element, members in side.members_by_element.items():
            if differences := describe_differences(job, members[0]):
                yield f"{format_numbers(members)} {element.name or members[0].class_name}: {differences}"


def _describe_stand_in(job: Job, key: str) -> Cell:
    """Return a cell of a rule table's name and section, and what its stand-in figures are."""
    table = job.tables.table(key)
    return Words(f"{table.name} ({table.rule}): {shipped_stand_ins()[key]['about']}", SMALL)
