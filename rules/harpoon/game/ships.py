"""A ship in play, and what her damage allows."""

from collections.abc import Iterator
from functools import cached_property
from typing import cast

from rules.basis import PRINTED, STAND_IN, Basis, weakest
from rules.harpoon import breakdown
from rules.harpoon.game.aircraft import LiveAircraft, aircraft_based_on
from rules.harpoon.game.state import CriticalHit, MountState, ShipState, System
from rules.harpoon.game.units import UnitInPlay
from rules.harpoon.units.platforms import MountLine, Position, Ship
from rules.harpoon.units.systems import Gun, Missile
from rules.names import fold
from rules.working import Working

FIRE_SIZES = ("minor", "major", "conflagration")
MAJOR_FIRE_KTS, BROKEN_KEEL_KTS = 15, 5
DEAD_IN_THE_WATER = breakdown.STAGES.index("dead-in-the-water")


class LiveShip(UnitInPlay):
    @property
    def state(self) -> ShipState:
        return self.game.ships[self.id]

    @cached_property
    def platform(self) -> Ship:
        """Return the ship as she started the game."""
        return cast(Ship, self.member.platform)

    @property
    def listed(self) -> Ship:
        """Return her class, which has no damage."""
        return cast(Ship, self.scenario.catalog.platform(self.platform.reference))

    @property
    def is_lost(self) -> bool:
        return self.state.fate != "afloat"

    @property
    def is_submerged(self) -> bool:
        return self.state.level != "surface"

    @property
    def points_left(self) -> int | None:
        points = self.state.damage_points
        return None if points is None else max(0, points - self.state.damage_taken)

    @property
    def rounds(self) -> dict[str, int]:
        """Return the rounds of each counted weapon that her working mounts hold."""
        totals: dict[str, int] = {}
        for mount in self.state.mounts:
            for weapon, rounds in mount.rounds.items():
                totals[weapon] = totals.get(weapon, 0) + (rounds if mount.is_usable else 0)
        return totals

    def hits(self, hit: str) -> list[CriticalHit]:
        """Return her critical hits of one type that still have their effect."""
        return [taken for taken in self.state.critical_hits if taken.hit == hit and taken.status == "active"]

    def line_of(self, mount: MountState) -> MountLine:
        return self.platform.lines[mount.line]

    def system(self, system_id: str | None) -> System | None:
        return next((system for system in self.state.systems if system.id == system_id), None)

    def one_set(self, system: System) -> list[System]:
        """Return a system, and after it the director or the radar of the same name, which is the same set."""
        directors, radars = (
            [other for other in systems if fold(other.name) == fold(system.name)]
            for systems in (self.state.directors, self.state.sensors)
        )
        pairs: Iterator[tuple[System, System]] = zip(directors, radars, strict=False)
        twins = (
            radar if system is director else director
            for director, radar in pairs
            if system in (director, radar)
        )
        return [system, *twins]

    def is_broken(self, weapon: str) -> bool:
        """Return True if a weapon that started out of action still is."""
        return any(system.id == weapon and system.loss for system in self.state.broken_weapons)

    @property
    def working_mounts(self) -> list[MountState]:
        """Return the mounts that are not destroyed, less those whose weapons are all out of action."""

        def is_idle(mount: MountState) -> bool:
            weapons = self.line_of(mount).weapons
            return bool(weapons) and all(self.is_broken(mounted.weapon.reference) for mounted in weapons)

        return [mount for mount in self.state.mounts if not mount.loss and not is_idle(mount)]

    def has_magazine(self, mount: MountState) -> bool:
        """Return True for a gun, or a mount with missiles left, unless it is flooded or has exploded."""
        return not (mount.flooded or mount.exploded) and any(
            isinstance(mounted.weapon, Gun)
            or (isinstance(mounted.weapon, Missile) and mount.rounds.get(mounted.weapon.reference))
            for mounted in self.line_of(mount).weapons
        )

    @property
    def burning_magazines(self) -> list[MountState]:
        """Return the mounts whose magazine is on fire, and could explode."""
        burning = {fire.system for fire in self.hits("fire")}
        return [mount for mount in self.state.mounts if mount.id in burning and self.has_magazine(mount)]

    @property
    def exploding_mount(self) -> MountState | None:
        """Return a mount whose magazine holds a conflagration, if there is one (7.3.2.1.1)."""
        ablaze = {fire.system for fire in self.hits("fire") if fire.detail == FIRE_SIZES[-1]}
        return next((mount for mount in self.burning_magazines if mount.id in ablaze), None)

    @property
    def aircraft(self) -> list[LiveAircraft]:
        """Return the aircraft that are aboard, or that last left her."""
        return aircraft_based_on(self.scenario, self.game, self.id)

    @property
    def aircraft_aboard(self) -> list[LiveAircraft]:
        return [aircraft for aircraft in self.aircraft if aircraft.state.status == "aboard"]

    @property
    def has_major_fire(self) -> bool:
        return any(fire.detail != "minor" for fire in self.hits("fire"))

    @property
    def is_out_of_control(self) -> bool:
        """Return True while a Bridge/CIC hit makes her hold course and speed."""
        return any(hit.until_turn > self.game.turn for hit in self.hits("bridge"))

    @property
    def control_time(self) -> str:
        """Return the time at which her bridge regains control."""
        return self.game.time_of(max(hit.until_turn for hit in self.hits("bridge")))

    @property
    def column(self) -> int | None:
        """Return the breakdown's column for her damage and Engineering hits, or None if that is unknown."""
        starts = self.state.damage_row
        if not starts and self.state.damage_taken:
            return None
        reached = breakdown.column_reached(starts or [0], self.state.damage_taken)
        return min(reached + len(self.hits("engineering")), DEAD_IN_THE_WATER)

    def speed_by_rules(self, *, submerged: bool) -> float | None:
        """Return the top speed that her damage allows (7.2.2.1, 7.3.2), or None if it is unknown."""
        speeds, column = self.state.submerged_speed_row if submerged else self.state.speed_row, self.column
        if not speeds or column is None:
            return None
        return min([speeds[column], *self._speed_limits()])

    def _speed_limits(self) -> Iterator[int]:
        if self.hits("keel"):
            yield BROKEN_KEEL_KTS
        if self.has_major_fire and not self.platform.is_submarine:
            yield MAJOR_FIRE_KTS

    def top_speed(self, *, submerged: bool) -> float | None:
        """Return her top speed. The referee's figure holds until the rules change theirs, then caps it."""
        if self.is_lost:
            return 0
        by_rules = self.speed_by_rules(submerged=submerged)
        if self.state.speed_by_hand is None:
            return by_rules
        by_hand, by_rules_then = self.state.speed_by_hand
        return by_hand if by_rules in (None, by_rules_then) else min(by_hand, by_rules or 0)

    @property
    def max_speed(self) -> float | None:
        """Return her top speed at her present depth."""
        return self.top_speed(submerged=self.is_submerged)

    def steers_at(self, speed_kts: float | None) -> bool:
        """Return False if her rudder is jammed and she is too fast to steer by her engines."""
        top = self.max_speed
        return not self.hits("rudder") or top is None or (speed_kts is not None and 2 * speed_kts <= top)

    @property
    def speed_basis(self) -> Basis:
        """Return how far `max_speed` can be trusted."""
        if self.state.speed_by_hand and self.max_speed == self.state.speed_by_hand[0]:
            return PRINTED
        bases = [
            self.listed.top_speeds[self.state.level].basis,
            *[self.state.points_basis] * bool(self.state.damage_taken),
        ]
        return weakest(*bases, STAND_IN if self.hits("keel") else PRINTED)

    @property
    def levels(self) -> list[Position]:
        """Return the levels that her class can reach, from the surface down."""
        return list(self.listed.top_speeds)

    @property
    def has_lost_three_quarters(self) -> bool:
        points = self.state.damage_points
        limit = points and breakdown.surfacing_damage(Working(self.scenario.tables), points)
        return bool(limit and self.state.damage_taken >= limit)

    @property
    def depth_limit(self) -> tuple[Position, str] | None:
        """Return the deepest that a submarine's damage lets her stay, and why, or None for no limit."""
        if not self.platform.is_submarine:
            return None
        taken = [hit for hit in self.state.critical_hits if hit.hit not in ("fire", "flooding")]
        is_half_repaired = 2 * sum(hit.status == "repaired" for hit in taken) >= len(taken)
        if self.has_lost_three_quarters or (self.state.was_forced_up and not is_half_repaired):
            return "surface", "she has lost three quarters of her points (7.2.2.2)"
        if self.has_major_fire:
            return "surface", "she has a major fire (7.3.2.1.4)"
        if self.hits("flooding"):
            return "surface", "she is flooding (7.3.2)"
        if self.hits("fire"):
            return "periscope", "she must snorkel to clear the smoke (7.3.2.1.4)"
        is_patched = any(hit.hit == "flooding" for hit in self.state.critical_hits)
        if is_patched and self.game.hours_after is not None:
            return "periscope", "her patch would not hold any deeper (7.4.3)"
        return None

    def is_too_deep(self, level: Position) -> bool:
        limit = self.depth_limit
        return limit is not None and self.levels.index(level) > self.levels.index(limit[0])


def name_of(system: System) -> str:
    """Return a system's id and name, such as `W4.2 Mk141 (S)`, or just its name if it has no number."""
    return system.name if system.id in (system.name, system.reference) else f"{system.id} {system.name}"
