"""Naming the units of several sides at once, for a team's roster and the referee's page."""

from collections.abc import Sequence
from itertools import groupby

from pdf.forms.condition import format_condition
from pdf.job import Job
from pdf.scenario.members import format_numbers
from rules.basis import MARKS
from rules.display import format_number
from rules.harpoon.forces import Member
from rules.harpoon.units.platforms import Ship


def side_letter(member: Member) -> str:
    return member.number[0]


def format_team_numbers(members: Sequence[Member]) -> str:
    """Return the counter numbers of members of any sides, with each run as a span: A1–A3, B1."""
    return ", ".join(format_numbers(list(own)) for _, own in groupby(members, side_letter))


def describe_differences(job: Job, member: Member) -> str:
    """Return how a unit differs from its class, with what damage leaves of a ship's points and speed."""
    platform = member.platform
    condition = format_condition(job, platform)
    if not (isinstance(platform, Ship) and platform.damage_taken):
        return condition
    if platform.points_left is None:
        return f"{condition} (points left and top speed unknown)"
    mark = MARKS.get(platform.damage_points.basis, "")
    speed = format_top_speed(platform, member.element.start.position == "surface")
    top = f"{speed} kts" if speed else "unknown"
    return f"{condition} ({platform.points_left:,}{mark} left, top speed {top})"


def format_top_speed(ship: Ship, surfaced: bool) -> str | None:
    """Return a ship's top speed as damaged, with its mark, or None if it is unknown or she cannot dive."""
    top = next((top for level, top in ship.top_speeds.items() if (level == "surface") == surfaced), None)
    return None if top is None or top.value is None else format_number(top.value) + MARKS.get(top.basis, "")
