"""The game's clock (2.3.1.2). A time is four digits on the 24-hour clock, such as 0910."""

from rules.basis import STAND_IN
from rules.working import Working

INTERMEDIATE_TURN_MIN = 10
TURNS_IN_A_MINUTE = 2
TURNS_IN_AN_INTERMEDIATE = INTERMEDIATE_TURN_MIN * TURNS_IN_A_MINUTE
DAWN, DUSK = "0600", "1800"
_MINUTES_IN_A_DAY = 24 * 60


def time_after(start: str, minutes: int) -> str:
    """Return the time `minutes` after `start`, as four digits."""
    hours, minutes = divmod((int(start[:2]) * 60 + int(start[2:]) + minutes) % _MINUTES_IN_A_DAY, 60)
    return f"{hours:02}{minutes:02}"


def turn_of_day(time: str) -> int:
    """Return the Tactical Turns from midnight to a time such as 0910 or 0919.5."""
    return (int(time[:2]) * 60 + int(time[2:4])) * TURNS_IN_A_MINUTE + time.endswith(".5")


def format_turn(turn: int) -> str:
    """Return the time of a Tactical Turn that is counted from midnight, such as 0919.5."""
    minutes, half = divmod(turn, TURNS_IN_A_MINUTE)
    return f"{time_after('0000', minutes)}.{5 * half}"


def is_night(work: Working, time: str) -> bool:
    """Return True from dusk to dawn. The hours are a stand-in, since our copy of the rules gives none."""
    return work.step("5.4.1", not DAWN <= time < DUSK, "Night is from {} to {}", DUSK, DAWN, basis=STAND_IN)
