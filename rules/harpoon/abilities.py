"""A platform's totals for each job, to set beside another's."""

from functools import reduce
from typing import NamedTuple

from rules.basis import Basis, weaker
from rules.figures import Figure
from rules.harpoon.units.platforms import Battery, Platform, Ship
from rules.harpoon.units.systems import Director, SonarMode
from rules.harpoon.weapon_summary import Target


class Supply(NamedTuple):
    """A ship's rounds for one kind of target."""

    batteries: list[Battery]
    rounds: int
    rounds_per_turn: int | None
    rate_basis: Basis


def supply(ship: Ship, target: Target) -> Supply:
    """Return the weapons that are counted by the round, without the airbursts, which sink no ship."""
    able = (
        battery.against(target) for battery in ship.batteries.values() if target in battery.weapon.reaches
    )
    batteries = [
        battery
        for battery in able
        if battery.rounds and not (target == "surface" and battery.weapon.airburst)
    ]
    rates = [battery.rounds_per_turn for battery in batteries]
    return Supply(
        batteries,
        sum(battery.rounds or 0 for battery in batteries),
        None if None in rates else sum(filter(None, rates)),
        reduce(weaker, (battery.rate_basis for battery in batteries), ship.fit_basis),
    )


def air_channels(ship: Ship) -> tuple[int, list[Director]]:
    """Return how many air targets her missiles' directors can engage at once, and those directors."""
    serving: dict[str, Director] = {}
    for battery in supply(ship, "air").batteries:
        for line in battery.lines:
            serving |= line.directors
    return sum(director.targets_at_once.value or 1 for director in serving.values()), list(serving.values())


def radar_ranges(platform: Platform, *types: str) -> list[Figure[float]]:
    """Return the range against a Large target of each search radar that has one of these types."""
    searching = (radar for radar in platform.radars if not radar.range_only)
    return [radar.large_nm for radar in searching if set(types) & set(radar.types.value or ())]


def sonar_ranges(platform: Platform, mode: SonarMode) -> list[Figure[float]]:
    """Return the direct-path range of each sonar that has this mode."""
    return [sonar.modes[mode][0] for sonar in platform.sonars if mode in sonar.modes]
