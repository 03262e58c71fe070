"""The referee's page: the start, who will detect whom, and the stand-ins in use. No player is handed it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil
from operator import attrgetter
from typing import TypeVar

from pdf.forms.figures import NONE, Figures, format_distance, with_units
from pdf.job import Job
from pdf.layout.blocks import Passage, Section, facts
from pdf.layout.cells import LABEL, SMALL, STRONG, UNKNOWN, Cell, Words, headline, inline, stack
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.members import format_numbers, group_members, labels_of
from pdf.scenario.plot import Cluster, Plot, clusters
from pdf.scenario.roster import environment_table, player_cell
from rules.basis import MARKS, RECONSTRUCTED
from rules.display import format_number
from rules.harpoon import forces, wording
from rules.harpoon.detection import Situation, detections, first_contact, is_uncertain
from rules.harpoon.forces import Member, Side
from rules.stand_ins import shipped_stand_ins

T = TypeVar("T")
Group = list[Member]
"""Units of one class that start at one height or depth, and at one speed."""

_RANGES_ACROSS, _DETECTIONS_ACROSS = 12, 8
_MOST_ROWS_ON_A_PAGE = 80


def referee_sheet(force: Figures, sides: Sequence[Side]) -> Sheet:
    """Return the referee's sheet: every side's units and orders, the plot, ranges and first detections."""
    return Sheet("REFEREE", force["name"], _sheet_blocks(force, sides), [Bookmark("Referee")])


def _sheet_blocks(force: Figures, sides: Sequence[Side]) -> Iterator[Block | Columns]:
    """Yield the sections of the referee's page, after checking its tables against the page limit."""
    job = force.job
    places = [cluster for side in sides for cluster in clusters(side)]
    height_and_speed = attrgetter("start.position", "start.speed_kts")
    groups = {side: group_members(side, height_and_speed) for side in sides}
    # Both tables grow with the square of the force, so one that is too long is refused before it is made.
    length = len(places) * ceil(len(places) / _RANGES_ACROSS)
    for down, across in combinations(groups.values(), 2):
        length += len(down) * ceil(len(across) / _DETECTIONS_ACROSS)
    job.check_length(length // _MOST_ROWS_ON_A_PAGE)

    yield facts(("Scenario", headline(force["name"])))
    yield environment_table(force)
    rows = [
        Row([Words(side.name, STRONG), player_cell(side), Words(", ".join(labels_of(side)), SMALL)])
        for side in sides
    ]
    yield Table([Column(label, left=True) for label in ("SIDES", "Player", "Units")], rows)
    yield Section("REMARKS", [Words(force["remarks"] or "")])
    yield Section("ORDERS", [Words(f"{side.name}: {side.orders}", SMALL) for side in sides if side.orders])
    yield Plot(sides)
    yield from _range_and_bearing_tables(job, places)
    yield from _first_detections(force, [group for group in groups.values() if group])
    yield Section(
        f"STAND-INS{MARKS['stand-in']}",
        [_describe_stand_in(job, key) for key in forces.stand_ins_used(job.catalog, sides)],
        aside="Ours, where our copy has lost the book's. The reference card has them in full.",
    )
    yield Section("NOTES", [], ruled=True)


def _split_evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split the items into the fewest parts of at most `most`, of about equal size."""
    size = ceil(len(items) / ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _range_and_bearing_tables(job: Job, places: Sequence[Cluster]) -> Iterator[Table]:
    title = Column(with_units(job, "RANGE {nm} AND BEARING, between first units"), left=True)
    for across in _split_evenly(places, _RANGES_ACROSS) if len(places) > 1 else ():
        rows = [
            Row([Words(f"From {start.name}", STRONG), *(_leg_cell(job, start, end) for end in across)])
            for start in places
        ]
        yield Table([title, *(Column(f"To {end.name}") for end in across)], rows)


def _leg_cell(job: Job, start: Cluster, end: Cluster) -> Cell:
    """Return a cell of the range and bearing from `start` to `end`."""
    away = format_distance(job, round(start.position.range_to(end.position), 1), "nm")
    return Words(NONE if end is start else f"{away} on {start.position.bearing_to(end.position):03}°")


def _first_detections(force: Figures, sides: Sequence[Sequence[Group]]) -> Iterator[Block]:
    """Yield, for each pair of sides, tables of the range at which each group first detects each enemy."""
    job = force.job
    situation = forces.situation_of(forces.force_document(job.catalog, force.reference))
    title = Column(with_units(job, "FIRST DETECTION {nm}"), left=True)
    for down, enemies in combinations(sides, 2):
        for across in _split_evenly(enemies, _DETECTIONS_ACROSS):
            rows = []
            for own in down:
                cells = [_mutual_detection_cell(job, situation, own[0], enemy[0]) for enemy in across]
                rows.append(Row([Words(_group_label(own), SMALL), *cells]))
            yield Table([title, *(Column(_group_label(enemy), left=True) for enemy in across)], rows)
    if len(sides) > 1:
        light = ("at night" if situation.night else "by day") + force.mark("night")
        key = (
            f"The letter is the side that detects, with its sensors on, {light}, in sea state"
            f" {situation.sea_state} and {situation.visibility_pct}% visibility. A unit with no starting"
            " speed is at top speed. ESM, masts, buoys, dipping sonars and convergence zones are left out."
            ' A sighting is "about" where its rule is reconstructed, and "or more" says that another'
            " sensor's range is unknown."
        )
        yield Passage(Words(key, LABEL))


def _group_label(group: Group) -> str:
    """Return the group's counter numbers and class, with any altitude, depth and speed."""
    start = group[0].element.start
    where = None if start.position == "surface" else start.position.replace("-", " ")
    speed = None if start.speed_kts is None else f"{format_number(start.speed_kts)} kts"
    return ", ".join(filter(None, [f"{format_numbers(group)} {group[0].platform.name}", where, speed]))


def _mutual_detection_cell(job: Job, situation: Situation, own: Member, enemy: Member) -> Cell:
    return stack(_detection_cell(job, situation, own, enemy), _detection_cell(job, situation, enemy, own))


def _detection_cell(job: Job, situation: Situation, observer: Member, target: Member) -> Cell:
    """Return a cell of the observer's side letter, and the range and sensor of its first contact."""
    letter = observer.number[0]
    results = detections(job.tables, observer.element.unit, target.element.unit, situation)
    contact, may_be_more = first_contact(results), is_uncertain(results)
    if not contact:
        return inline(Words(letter, SMALL), UNKNOWN) if may_be_more else Words(f"{letter} {NONE}", SMALL)
    reach, basis = format_distance(job, contact.range_nm or 0, "nm"), contact.support.basis
    # No book's figure would firm up a sighting: it is the rule that is reconstructed.
    is_rough = contact.medium == "visual" and basis == RECONSTRUCTED
    reach = f"about {reach}" if is_rough else reach + MARKS.get(basis, "")
    reach += " or more" * may_be_more
    return inline(Words(f"{letter} {reach}", SMALL), Words(wording.sensor_name(contact), LABEL))


def _describe_stand_in(job: Job, key: str) -> Cell:
    """Return a cell of a rule table's name and section, and what its stand-in figures are."""
    table = job.tables.table(key)
    return Words(f"{table.name} ({table.rule}): {shipped_stand_ins()[key]['about']}", SMALL)
