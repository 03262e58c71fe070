"""The referee's tables of ranges and bearings, and of who first detects whom."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple, TypeVar

from pdf.forms.figures import NONE, Figures, format_distance, with_units
from pdf.job import Job
from pdf.layout.blocks import Passage
from pdf.layout.cells import LABEL, SMALL, STRONG, UNKNOWN, Cell, Words, inline, stack
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.team_units import format_team_numbers, side_letter
from rules.basis import MARKS, RECONSTRUCTED
from rules.display import format_number
from rules.harpoon import forces, wording
from rules.harpoon.detection import Situation, detections, first_contact, is_uncertain
from rules.harpoon.forces import Member, Side, group_by_team
from rules.plotting import Position

T = TypeVar("T")
Group = list[Member]
"""A team's units of one class and condition that start at one height or depth, and at one speed."""

GROUP_NM = 15
"""Units of a team within this range of a group's first are one place in the table of ranges."""
_RANGES_ACROSS, _DETECTIONS_ACROSS = 12, 8


class Place(NamedTuple):
    """An airfield or a group of units, named by their numbers."""

    name: str
    position: Position


class Encounter(NamedTuple):
    """The groups of two enemy teams, or else those of all the neutrals and of all the teams that fight."""

    title: str
    down: Sequence[Group]
    across: Sequence[Group]


def places_of(sides: Sequence[Side]) -> Iterator[Place]:
    """Yield each team's groups and airfields that have a position. A unit joins the first group near it."""
    for allies in group_by_team(sides).values():
        groups: dict[Position, list[Member]] = {}
        for member in (member for side in allies for member in side.members):
            if place := member.place:
                near = next((first for first in groups if first.range_to(place) <= GROUP_NM), place)
                groups.setdefault(near, []).append(member)
        yield from (Place(format_team_numbers(members), first) for first, members in groups.items())
        airfields = (airfield for side in allies for airfield in side.airfields)
        yield from (Place(airfield.number, airfield.place) for airfield in airfields if airfield.place)


def encounters_of(sides: Sequence[Side]) -> list[Encounter]:
    """Return what needs a table of detections: each pair of enemy teams, and the neutrals with the rest."""
    groups = {team: _group_alike(allies) for team, allies in group_by_team(sides).items()}
    encounters = [
        Encounter("FIRST DETECTION {nm}", groups[first], groups[second])
        for first, second in combinations(groups, 2)
        if first.is_enemy_of(second)
    ]
    neutrals = _group_alike([side for side in sides if side.team.is_neutral])
    others = [group for team in groups if not team.is_neutral for group in groups[team]]
    encounters.append(Encounter("DETECTION OF NEUTRALS {nm}", neutrals, others))
    return [encounter for encounter in encounters if encounter.down and encounter.across]


def _group_alike(sides: Sequence[Side]) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for member in (member for side in sides for member in side.members):
        platform, element = member.platform, member.element
        likeness = platform.reference, platform.condition, element.start.position, element.speed_kts
        groups.setdefault(likeness, []).append(member)
    return list(groups.values())


def count_rows(places: Sequence[Place], encounters: Sequence[Encounter]) -> int:
    """Return how many rows the tables of ranges and of detections will have, without making them."""
    detection_rows = (len(down) * ceil(len(across) / _DETECTIONS_ACROSS) for _, down, across in encounters)
    return len(places) * ceil(len(places) / _RANGES_ACROSS) + sum(detection_rows)


def _split_evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split the items into the fewest parts of at most `most`, of about equal size."""
    size = ceil(len(items) / ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def range_and_bearing_tables(job: Job, places: Sequence[Place]) -> Iterator[Table]:
    """Yield tables of the range and bearing from each place to each other."""
    title = Column(with_units(job, "RANGE {nm} AND BEARING, between first units"), left=True)
    for across in _split_evenly(places, _RANGES_ACROSS) if len(places) > 1 else ():
        rows = [
            Row([Words(f"From {start.name}", STRONG), *(_leg_cell(job, start, end) for end in across)])
            for start in places
        ]
        yield Table([title, *(Column(f"To {end.name}") for end in across)], rows)


def _leg_cell(job: Job, start: Place, end: Place) -> Cell:
    """Return a cell of the range and bearing from `start` to `end`."""
    away = format_distance(job, round(start.position.range_to(end.position), 1), "nm")
    return Words(NONE if end is start else f"{away} on {start.position.bearing_to(end.position):03}°")


def first_detections(force: Figures, encounters: Sequence[Encounter]) -> Iterator[Block]:
    """Yield tables of the range at which the groups of each encounter first detect each other, and a key."""
    job = force.job
    situation = forces.situation_of(forces.force_document(job.catalog, force.reference))
    for title, down, others in encounters:
        for across in _split_evenly(others, _DETECTIONS_ACROSS):
            rows = []
            for own in down:
                cells = [_mutual_detection_cell(job, situation, own, other) for other in across]
                rows.append(Row([Words(_group_label(own), SMALL), *cells]))
            labels = [with_units(job, title), *map(_group_label, across)]
            yield Table([Column(label, left=True) for label in labels], rows)
    if encounters:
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
    element = group[0].element
    where = None if element.start.position == "surface" else element.start.position.replace("-", " ")
    speed = None if element.speed_kts is None else f"{format_number(element.speed_kts)} kts"
    return ", ".join(filter(None, [f"{format_team_numbers(group)} {group[0].class_name}", where, speed]))


def _mutual_detection_cell(job: Job, situation: Situation, own: Group, other: Group) -> Cell:
    return stack(_detection_cell(job, situation, own, other), _detection_cell(job, situation, other, own))


def _detection_cell(job: Job, situation: Situation, observers: Group, targets: Group) -> Cell:
    """Return a cell of the observers' side letters, and the range and sensor of their first contact."""
    letter = "/".join(dict.fromkeys(map(side_letter, observers)))
    results = detections(job.tables, observers[0].element.unit, targets[0].element.unit, situation)
    contact, may_be_more = first_contact(results), is_uncertain(results)
    if not contact:
        return inline(Words(letter, SMALL), UNKNOWN) if may_be_more else Words(f"{letter} {NONE}", SMALL)
    reach, basis = format_distance(job, contact.range_nm or 0, "nm"), contact.support.basis
    # No book's figure would firm up a sighting: it is the rule that is reconstructed.
    is_rough = contact.medium == "visual" and basis == RECONSTRUCTED
    reach = f"about {reach}" if is_rough else reach + MARKS.get(basis, "")
    reach += " or more" * may_be_more
    return inline(Words(f"{letter} {reach}", SMALL), Words(wording.sensor_name(contact), LABEL))
