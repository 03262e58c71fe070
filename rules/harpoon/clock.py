"""The game's clock (2.3.1.2). A time is four digits on the 24-hour clock, such as 0910."""

from rules.basis import STAND_IN
from rules.working import Working

INTERMEDIATE_TURN_MIN = 10
DAWN, DUSK = "0600", "1800"
_MINUTES_IN_A_DAY = 24 * 60


def time_after(start: str, minutes: int) -> str:
    """Return the time `minutes` after `start`, as four digits."""
    hours, minutes = divmod((int(start[:2]) * 60 + int(start[2:]) + minutes) % _MINUTES_IN_A_DAY, 60)
    return f"{hours:02}{minutes:02}"


def is_night(work: Working, time: str) -> bool:
    """Return True from dusk to dawn. The hours are a stand-in, since our copy of the rules gives none."""
    return work.step("5.4.1", not DAWN <= time < DUSK, "Night is from {} to {}", DUSK, DAWN, basis=STAND_IN)
