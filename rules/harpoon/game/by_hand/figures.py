"""A figure that can be set by hand, and those that every unit has."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.display import display_value
from rules.errors import quoted
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.report import Report
from rules.harpoon.shared_types import MOST_POINTS

_TIME = re.compile(r"([01][0-9]|2[0-3])[0-5][0-9](\.[05])?")
Setter = Callable[[Report, Any], None]


@dataclass(frozen=True)
class HandFigure:
    """A figure's present value, what it may be set to, and the function that sets it."""

    name: str
    label: str
    value: str | float | None
    set: Setter
    choices: Sequence[str] = ()
    bounds: tuple[int, int] | None = None
    """A number's least and greatest value. With neither these nor choices, it is a time."""

    def check(self, value: str | float) -> str | float:
        """Return the value if the figure can take it. Raise `IllegalAction` otherwise."""
        if self.bounds:
            lowest, highest = self.bounds
            is_speed = self.name.endswith("_kts")
            if (
                not isinstance(value, str)
                and lowest <= value <= highest
                and (is_speed or value == int(value))
            ):
                return int(value) if value == int(value) else value
            allowed = f"a {'whole ' * (not is_speed)}number from {lowest:,} to {highest:,}"
        elif value in self.choices or (not self.choices and _TIME.fullmatch(str(value))):
            return value
        else:
            allowed = f"one of {', '.join(self.choices)}" if self.choices else "a time such as 0910 or 0910.5"
        raise IllegalAction(f"{self.label} must be {allowed}, not {quoted(value)}.", "figures", self.name)


def attribute_figure(owner: object, name: str, label: str, **limits: Any) -> HandFigure:
    """Return the figure for an attribute that nothing else depends on."""
    return HandFigure(
        name, label, getattr(owner, name), lambda _, value: setattr(owner, name, value), **limits
    )


def number_figure(
    name: str, label: str, value: float | None, setter: Setter, most: int = MOST_POINTS
) -> HandFigure:
    return HandFigure(name, label, value, setter, bounds=(0, most))


def motion_figures(unit: LiveUnit) -> Iterator[HandFigure]:
    yield number_figure("course_deg", "Course", unit.state.course_deg, partial(_set_course, unit), 359)
    yield number_figure("speed_kts", "Speed", unit.state.speed_kts, partial(_set_speed, unit), 20_000)


def _set_course(unit: LiveUnit, report: Report, course: int) -> None:
    """Set a unit's course, and on a plot drop the orders that would turn it from that."""
    unit.state.course_deg = course
    if unit.game.plot:
        unit.piece.course_deg = None
        unit.piece.stop_heading()


def _set_speed(unit: LiveUnit, report: Report, speed: float) -> None:
    if (top := unit.max_speed) is not None and speed > top:
        raise IllegalAction(
            f"That is over its top speed of {display_value(top)} kts.", "figures", "speed_kts"
        )
    unit.state.speed_kts = speed
    if unit.game.plot:
        unit.piece.speed_kts = None
