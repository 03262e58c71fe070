"""The damage and speed breakdown (4.1, 7.2.2.1)."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.exact import Number, half_up, json_number, to_fraction
from rules.harpoon.shared_types import MOST_POINTS, DamagePoints
from rules.working import Working

STAGES = ("undamaged", "light", "moderate", "heavy", "dead-in-the-water", "sinks")

_RULE = "7.2.2.1"


class Breakdown(TypedDict):
    damage: Annotated[list[int] | None, "The damage at which each of the six columns starts. The last sinks."]
    speed_kts: Annotated[list[float] | None, "The top surface speed in each of the first five columns."]
    submerged_speed_kts: Annotated[list[float] | None, "A submarine's top submerged speed in each of them."]


class DamageState(TypedDict):
    max_speed_kts: Annotated[float | None, "The top surface speed after the damage taken; 0 once sunk."]
    max_submerged_speed_kts: Annotated[float | None, "A submarine's top submerged speed after it."]
    sunk: Annotated[bool, "The damage taken sinks the ship."]


class BreakdownResult(Breakdown, DamageState):
    pass


def breakdown(
    work: Working,
    damage_points: DamagePoints,
    speed_kts: Annotated[Fraction, Ask("Its maximum speed on the surface.", "kts", 0, 200)],
    submerged_speed_kts: Annotated[
        Fraction | None, Ask("A submarine's speed submerged.", "kts", 0, 200)
    ] = None,
    damage_taken: Annotated[int, Ask("The damage that it has taken.", "points", 0, MOST_POINTS)] = 0,
) -> BreakdownResult:
    """Calculate a ship's damage and speed breakdown, and its top speed after damage."""
    rows: Breakdown = {
        "damage": damage_row(work, damage_points),
        "speed_kts": speed_row(work, speed_kts),
        "submerged_speed_kts": None if submerged_speed_kts is None else speed_row(work, submerged_speed_kts),
    }
    return {**rows, **damage_state(work, rows, damage_taken)}


def damage_row(work: Working, points: int) -> list[int]:
    """Return the damage at which each of the breakdown's six columns starts."""
    shares = [work.number("breakdown", stage, "damage_pct") for stage in STAGES]
    row = [0, *(max(1, half_up(points * share / 100)) for share in shares[1:])]
    return work.step(_RULE, row, "Damage: {}% of {} points, halves up", _join_with_commas(shares), points)


def speed_row(work: Working, speed_kts: Number) -> list[float]:
    """Return the top speed in each of the first five columns. Rounding never takes one above `speed_kts`."""
    top = to_fraction(speed_kts)
    shares = [work.number("breakdown", stage, "speed_pct") for stage in STAGES[:-1]]
    speeds = (top if share == 100 else min(top, Fraction(round(top * share / 100))) for share in shares)
    row = [json_number(speed) for speed in speeds]
    return work.step(_RULE, row, "Speed: {}% of {} kts, halves to even", _join_with_commas(shares), top)


def column_reached(starts: Sequence[int], damage_taken: int) -> int:
    """Return the index of the last column that this damage reaches, given where each column starts."""
    return max(0, sum(start <= damage_taken for start in starts) - 1)


def damage_state(work: Working, rows: Breakdown, damage_taken: int) -> DamageState:
    """Return the top speeds after this damage, from the last column reached, and whether the ship sinks."""
    assert rows["damage"] is not None
    column = column_reached(rows["damage"], damage_taken)
    sunk = column == len(STAGES) - 1
    surface, submerged = (
        [*row, 0][column] if row else None for row in (rows["speed_kts"], rows["submerged_speed_kts"])
    )
    if sunk:
        work.step(_RULE, True, "{} points taken reach the last column, so it sinks", damage_taken)
    else:
        text = "Top speed in kts with {} points taken, from column {}"
        work.step(_RULE, surface, text, damage_taken, column + 1)
    return {"max_speed_kts": surface, "max_submerged_speed_kts": submerged, "sunk": sunk}


def surfacing_damage(work: Working, points: int) -> int:
    """Return the damage that forces a submarine to surface: 75% of its points (7.2.2.2)."""
    return work.step("7.2.2.2", math.ceil(Fraction(3 * points, 4)), "75% of {} points, rounded up", points)


def _join_with_commas(shares: Sequence[Fraction]) -> str:
    return ", ".join(str(json_number(share)) for share in shares)
