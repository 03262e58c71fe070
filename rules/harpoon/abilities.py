"""A platform's totals (rounds, channels of fire, sensor ranges), for comparing it with others."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from rules.basis import Basis, weakest
from rules.figures import Figure
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.engagement import Engagement
from rules.harpoon.units.platforms import BasePlatform, Battery, Ship
from rules.harpoon.units.systems import Director, Gun, SonarMode
from rules.harpoon.weapon_summary import Target


class Supply(NamedTuple):
    """A ship's batteries for one kind of target, with their total rounds and rounds per turn."""

    batteries: list[Battery]
    rounds: int
    rounds_per_turn: int | None
    rate_basis: Basis


def ammunition_supply(ship: Ship, target: Target) -> Supply:
    """Return the ship's batteries, rounds and rate for a kind of target. Airbursts don't count on ships."""
    directed = (battery.against(target) for battery in ship.batteries.values())
    batteries = [battery for battery in directed if battery.rounds and target in battery.weapon.reaches]
    if target == "surface":
        batteries = [battery for battery in batteries if not battery.weapon.airburst]
    rounds, rate = sum(battery.rounds or 0 for battery in batteries), _rounds_per_turn(batteries)
    basis = reduce(weakest, (battery.rate_basis for battery in batteries), ship.fit_basis)
    return Supply(batteries, rounds, None if rate is None else min(rate, rounds), basis)


def _rounds_per_turn(batteries: Sequence[Battery]) -> int | None:
    """Return their total rate of fire, or None if unknown. A launcher counts only its fastest load."""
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


def rank_weapons(weapons: Iterable[Engagement], target: str) -> list[Engagement]:
    """Return the weapons that can attack the named typical target: longest range first, harmless last."""
    able = [weapon for weapon in weapons if target in weapon.attacks]
    return sorted(
        able,
        key=lambda weapon: (not is_harmful(weapon.attacks[target]), -(weapon.attacks[target].range_nm or 0)),
    )


def is_harmful(attack: Attack) -> bool:
    """Return True unless the attack has a chance of 0, or is an airburst, which sinks no ship."""
    return attack.hit_pct != 0 and not (attack.effect and attack.effect.airburst)


def mark_longest_range(platforms: Sequence[Sequence[Attack]]) -> tuple[bool, ...]:
    """Return a flag for each platform's attacks: True if they have the longest harmful range.

    A platform with only guns is never marked beside one with other weapons. If all ranges are equal, none is.
    """
    harmful = [list(filter(is_harmful, attacks)) for attacks in platforms]
    ranges = [max((attack.range_nm or 0 for attack in attacks), default=0) for attacks in harmful]
    non_guns = [not all(isinstance(attack.weapon, Gun) for attack in attacks) for attacks in harmful]
    return tuple(
        reach == max(ranges) > min(ranges) and has_non_gun == any(non_guns)
        for reach, has_non_gun in zip(ranges, non_guns, strict=True)
    )


def air_channels(ship: Ship) -> tuple[int, list[Director]]:
    """Return how many air targets her missiles' directors can engage at once, and those directors."""
    serving: dict[str, Director] = {}
    for battery in ammunition_supply(ship, "air").batteries:
        for line in battery.lines:
            serving |= line.directors
    return sum(director.targets_at_once.value or 1 for director in serving.values()), list(serving.values())


def search_radar_ranges(platform: BasePlatform, *radar_types: str) -> list[Figure[float]]:
    """Return the range against a Large target of each search radar that has one of these types."""
    searching = (radar for radar in platform.radars if not radar.range_only)
    return [radar.large_nm for radar in searching if set(radar_types) & set(radar.types.value or ())]


def sonar_ranges(platform: BasePlatform, mode: SonarMode) -> list[Figure[float]]:
    """Return the direct-path range of each sonar that has this mode."""
    return [sonar.modes[mode][0] for sonar in platform.sonars if mode in sonar.modes]
