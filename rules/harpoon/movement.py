"""How far a speed carries a unit in each length of turn (1.4)."""

import math
from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.errors import RuleError, invalid_argument, quoted
from rules.exact import Number, json_number, to_fraction
from rules.harpoon.shared_types import Range
from rules.names import fold
from rules.working import Working

YARDS_PER_NM = 2000
TURNS_PER_HOUR, PHASES_PER_HOUR, INTERMEDIATE_TURNS_PER_HOUR = 120, 240, 6
STANDARD_INCHES_PER_NM = 2


class Movement(TypedDict):
    yards_per_tactical_turn: Annotated[float, "Yards in 30 seconds."]
    nm_per_tactical_turn: Annotated[float, "Nautical miles in 30 seconds."]
    nm_per_phase: Annotated[float, "Nautical miles in 15 seconds."]
    nm_per_intermediate_turn: Annotated[float, "Nautical miles in 10 minutes."]
    inches_per_tactical_turn: Annotated[float, "Inches in 30 seconds, at 1:36,000."]
    inches_per_phase: Annotated[float, "Inches in 15 seconds, at 1:36,000."]
    inches_per_intermediate_turn: Annotated[float, "Inches in 10 minutes, at 1:36,000."]


class TimeToTargetResult(TypedDict):
    seconds: Annotated[float, "The time that the run takes."]
    tactical_turns: Annotated[int, "The Tactical Turn in which it arrives, counting the turn of launch as 1."]


class ReactionFireResult(TypedDict):
    rate_of_fire: Annotated[int | None, "The missiles that one launcher can fire."]
    move_nm: Annotated[float, "The weapon's first move."]
    move_inches: Annotated[float, "Its first move at 1:36,000."]


class ReadyTimeResult(TypedDict):
    minutes: Annotated[int, "The time that it takes."]


WeaponSpeed = Annotated[Fraction, Ask("The weapon's speed.", "kts", 1, 20_000)]


def movement(work: Working, speed_kts: Annotated[Fraction, Ask("The speed.", "kts", 0, 20_000)]) -> Movement:
    """Calculate the distance that a speed covers in a phase, a Tactical Turn and an Intermediate Turn."""
    speed = to_fraction(speed_kts)
    turn = work.step("1.4.1", speed / TURNS_PER_HOUR, "{} kts for a Tactical Turn of 30 s, in nm", speed)
    phase = work.step("1.4.3", speed / PHASES_PER_HOUR, "For a phase of 15 s")
    long_turn = work.step("1.4.1", speed / INTERMEDIATE_TURNS_PER_HOUR, "For an Intermediate Turn of 10 min")
    yards = turn * YARDS_PER_NM
    work.step("1.4.2", yards, "Yards in a Tactical Turn; 1 nm is 2,000 yards, or 2 inches")
    return {
        "yards_per_tactical_turn": json_number(yards),
        "nm_per_tactical_turn": json_number(turn),
        "nm_per_phase": json_number(phase),
        "nm_per_intermediate_turn": json_number(long_turn),
        "inches_per_tactical_turn": json_number(turn * STANDARD_INCHES_PER_NM),
        "inches_per_phase": json_number(phase * STANDARD_INCHES_PER_NM),
        "inches_per_intermediate_turn": json_number(long_turn * STANDARD_INCHES_PER_NM),
    }


def time_to_target(
    work: Working,
    range_nm: Range,
    speed_kts: WeaponSpeed,
    reaction_fire: Annotated[bool, Ask("It is fired in the Reaction Fire Phase.")] = False,
) -> TimeToTargetResult:
    """Calculate a missile's or torpedo's run time in seconds, and the Tactical Turn in which it arrives."""
    seconds = range_nm / speed_kts * 3600
    work.step("4.4.1", seconds, "{} nm at {} kts, in seconds", range_nm, speed_kts)
    turns = turns_to_run(work, range_nm, speed_kts, reaction_fire)
    return {"seconds": json_number(seconds, 1), "tactical_turns": turns}


def turns_to_run(work: Working, range_nm: Number, speed_kts: Number, reaction_fire: bool = False) -> int:
    """Return the whole Tactical Turns, at least 1, to cover the range. Raise `RuleError` at a speed of 0."""
    if not speed_kts:
        raise RuleError("A weapon with a speed of 0 never arrives.", "speed_kts")
    turns = to_fraction(range_nm) * TURNS_PER_HOUR / to_fraction(speed_kts)
    if reaction_fire:
        turns = work.step("2.3.3.6", turns + Fraction(1, 2), "Turns of running, with the first move halved")
    text = "Tactical Turns to run {} nm at {} kts, rounded up"
    return work.step("1.4.1", max(1, math.ceil(turns)), text, range_nm, speed_kts)


def reaction_fire(
    work: Working,
    speed_kts: WeaponSpeed,
    rate_of_fire: Annotated[int | None, Ask("A missile launcher's rate of fire.", "per turn", 0, 200)] = None,
) -> ReactionFireResult:
    """Calculate a launcher's rate, and a missile's or torpedo's first move, in the Reaction Fire Phase."""
    return {
        "rate_of_fire": None if rate_of_fire is None else reaction_rate(work, rate_of_fire),
        "move_nm": reaction_move(work, speed_kts),
        "move_inches": json_number(speed_kts / PHASES_PER_HOUR * STANDARD_INCHES_PER_NM),
    }


def reaction_move(work: Working, speed_kts: Number) -> float:
    """Return a weapon's first move in nm when fired in the Reaction Fire Phase: half the usual (2.3.3.6)."""
    half = to_fraction(speed_kts) / TURNS_PER_HOUR / 2
    return work.step("2.3.3.6", json_number(half), "Half of a turn's move at {} kts, in nm", speed_kts)


def reaction_rate(work: Working, rate_of_fire: int) -> int:
    """Return half a launcher's rate (2.3.3.6), rounded up so that a launcher with a rate of 1 still fires."""
    return work.step("2.3.3.6", (rate_of_fire + 1) // 2, "Half of {} missiles, halves up", rate_of_fire)


def ready_time(
    work: Working, preparation: Annotated[str, Ask("A row of the Ready Times table, such as arm or fuel.")]
) -> ReadyTimeResult:
    """Look up how long a step in readying an aircraft takes."""
    rows = work.rows("ready-times")
    row = next((name for name in rows if fold(name) == fold(preparation)), None)
    if row is None:
        raise invalid_argument("preparation", f"must be one of {', '.join(rows)}, not {quoted(preparation)}.")
    return {"minutes": work.step("4.3.5.4", work.whole("ready-times", row, "minutes"), "Minutes for {}", row)}
