"""A platform's totals for each job, to set beside another's."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from rules.basis import Basis, weaker
from rules.figures import Figure
from rules.harpoon.attacks.facts import Attack
from rules.harpoon.engagement import Engagement
from rules.harpoon.units.platforms import Battery, Platform, Ship
from rules.harpoon.units.systems import Director, Gun, SonarMode
from rules.harpoon.weapon_summary import Target


class Supply(NamedTuple):
    """A ship's rounds for one kind of target."""

    batteries: list[Battery]
    rounds: int
    rounds_per_turn: int | None
    rate_basis: Basis


def supply(ship: Ship, target: Target) -> Supply:
    """Return the weapons that are counted by the round, without the airbursts, which sink no ship."""
    directed = (battery.against(target) for battery in ship.batteries.values())
    batteries = [battery for battery in directed if battery.rounds and target in battery.weapon.reaches]
    if target == "surface":
        batteries = [battery for battery in batteries if not battery.weapon.airburst]
    rounds, rate = sum(battery.rounds or 0 for battery in batteries), _rounds_per_turn(batteries)
    basis = reduce(weaker, (battery.rate_basis for battery in batteries), ship.fit_basis)
    return Supply(batteries, rounds, None if rate is None else min(rate, rounds), basis)


def _rounds_per_turn(batteries: Sequence[Battery]) -> int | None:
    """Return what they fire together in a turn. A launcher with several loads fires the fastest of them."""
    if any(battery.rounds_per_turn is None for battery in batteries):
        return None
    by_line: dict[str, int] = {}
    shared = 0
    for battery in batteries:
        shared += battery.rounds_per_turn or 0
        for line in battery.lines:
            rate = (battery.rounds_per_launcher(line) or 0) * line.mount["count"]
            shared -= rate
            by_line[line.mount["id"]] = max(rate, by_line.get(line.mount["id"], 0))
    return shared + sum(by_line.values())


def ranked(weapons: Iterable[Engagement], target: str) -> list[Engagement]:
    """Return the weapons that can attack a typical target: the longest first, and the harmless last."""
    able = [weapon for weapon in weapons if target in weapon.attacks]
    return sorted(
        able,
        key=lambda weapon: (not is_harmful(weapon.attacks[target]), -(weapon.attacks[target].range_nm or 0)),
    )


def is_harmful(attack: Attack) -> bool:
    """Return False for an attack with no chance, and for an airburst, which sinks no ship."""
    return attack.hit_pct != 0 and not (attack.effect and attack.effect.airburst)


def best_of(platforms: Sequence[Sequence[Attack]]) -> tuple[bool, ...]:
    """Return, for each platform's attacks on one target, whether they reach the furthest.

    One with only guns is never the best beside one that has more. Nor is any, if all are alike.
    """
    harmful = [list(filter(is_harmful, attacks)) for attacks in platforms]
    ranges = [max((attack.range_nm or 0 for attack in attacks), default=0) for attacks in harmful]
    has_more = [not all(isinstance(attack.weapon, Gun) for attack in attacks) for attacks in harmful]
    return tuple(
        reach == max(ranges) > min(ranges) and is_armed == any(has_more)
        for reach, is_armed in zip(ranges, has_more, strict=True)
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
