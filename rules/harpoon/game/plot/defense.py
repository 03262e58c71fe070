"""Automatic defense, and setting the directors for what a ship will need in the next turn."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from rules.harpoon.attacks.air_targets import DOGFIGHT_NM
from rules.harpoon.derived.weapons import range_against_missiles
from rules.harpoon.game import directors, launchers
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.plot import channels, geometry, shooting
from rules.harpoon.game.plot.aiming import Aim
from rules.harpoon.game.plot.bodies import Body, medium_of
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.plot.state import Contact
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import DirectorState, Mode
from rules.harpoon.units.systems import Gun, Missile, Weapon, gun_rating
from rules.teams import Team
from rules.worksheet import recall

MISSILES_AT_ONE_TARGET = 2
_TURNS_TO_PREPARE = 2
_EVERY_MOUNT = 1000
_THREAT_DEG = 3


class Threat(NamedTuple):
    turns: int
    """Until it reaches one of the team's units, at its present speed."""
    contact: Contact
    body: Body


def threats_to(phase: Phase, team: Team) -> list[Threat]:
    """Return the air contacts that a team has fixed, less neutrals and missiles bound elsewhere."""
    own, threats = [body for body, _ in phase.units() if body.team == team], []
    for true_id, contact in phase.picture(team).contacts.items():
        body = phase.bodies.get(true_id)
        if not body or contact.missed or not contact.has_position or medium_of(contact.kind) != "air":
            continue
        goals = [unit for unit in own if not contact.is_weapon or _is_heading_for(body, unit)]
        if goals and contact.stance != "neutral":
            distance = min(geometry.range_nm(body.place, goal.place) for goal in goals)
            threats.append(Threat(math.ceil(distance / geometry.run_nm(body.speed_kts or 1)), contact, body))
    return threats


def _is_heading_for(missile: Body, unit: Body) -> bool:
    """Return True if a missile's course leads to a unit, or it is upon it. Its true target is not known."""
    off = geometry.angle_deg(missile.course_deg, geometry.bearing_deg(missile.place, unit.place))
    return missile.place == unit.place or abs(off) <= _THREAT_DEG


class Defenders:
    """One team's automatic fire in one phase."""

    def __init__(self, phase: Phase, team: Team) -> None:
        self.phase, self.threats = phase, threats_to(phase, team)
        launched = (phase.plot.projectiles | phase.launched).values()
        self.missiles = Counter(
            missile.target for missile in launched if phase.scenario.side_of[missile.shooter].team == team
        )
        self.shots = Counter[str]()

    def defend(self, shooter: Body, unit: LiveUnit) -> None:
        """Fire each of a unit's weapons that can at the threat that will arrive first, and then the next."""
        threats = [threat for threat in self.threats if _is_to_be_engaged(unit, threat)]
        ranges = {threat.body: geometry.range_nm(shooter.place, threat.body.place) for threat in threats}
        aim_at = cache(partial(shooting.aim_at, self.phase, shooter))
        barred = set[int]()
        for store, weapon in _air_weapons(unit) if threats else ():
            reach = _reach_nm(unit, weapon)
            near = [threat for threat in threats if ranges[threat.body] <= reach]
            if not self.phase.is_reaction:
                arriving = (aim_at(threat.body.id) for threat in near if not threat.turns)
                barred |= {aim.contact.track for aim in arriving if aim.is_reaching_a_friend}
            may_fire = bool(near) and self._is_ready(unit, weapon)
            for threat in sorted(near, key=self._urgency):
                if may_fire and self._engage(aim_at(threat.body.id), threat, store, weapon):
                    if not isinstance(unit, LiveShip):
                        return  # An aircraft engages one target at a time (6.2.2.2).
                    may_fire = self._is_ready(unit, weapon)
        if barred:
            tracks = ", ".join(map(str, sorted(barred)))
            self.phase.report("firing", unit.id).say(
                f"May not fire at track {tracks}, a crossing target as it reaches a friend (6.6.4)."
            )

    def _is_ready(self, unit: LiveUnit, weapon: Weapon) -> bool:
        """Return False if none of a ship's mounts can fire a weapon in this phase, at whatever air target."""
        if not isinstance(unit, LiveShip):
            return True
        return any(
            shot.rounds
            for shot in launchers.possible_shots(unit, weapon, ["air"], reaction=self.phase.is_reaction)
        )

    def _urgency(self, threat: Threat) -> tuple[int, int, int]:
        """Return a key that puts the first to arrive first, and of those the least fired at."""
        return threat.turns, self.shots[threat.body.id] + self.missiles[threat.body.id], threat.contact.track

    def _engage(self, aim: Aim, threat: Threat, store: str, weapon: Weapon) -> int:
        """Fire what is allowed of a weapon at a threat, and return how many rounds or mounts that was."""
        true_id, is_gun = threat.body.id, isinstance(weapon, Gun) or gun_rating(weapon)
        most = (
            _EVERY_MOUNT
            if isinstance(weapon, Gun)
            else 1
            if is_gun
            else MISSILES_AT_ONE_TARGET - self.missiles[true_id]
        )
        fired = shooting.fire(self.phase, aim, true_id, store, most)
        (self.shots if is_gun else self.missiles)[true_id] += fired
        return fired


def _is_to_be_engaged(unit: LiveUnit, threat: Threat) -> bool:
    return unit.piece.defense == "air" or (unit.piece.defense == "missiles" and threat.contact.is_weapon)


def _air_weapons(unit: LiveUnit) -> list[tuple[str, Weapon]]:
    """Return a unit's weapons for air targets. Missiles come first, and so get the directors."""
    armed = [item for item in shooting.armament_of(unit) if "air" in item[1].reaches or gun_rating(item[1])]
    return sorted(armed, key=lambda item: (isinstance(item[1], Gun), -_reach_nm(unit, item[1])))


def _reach_nm(unit: LiveUnit, weapon: Weapon) -> float:
    """Return a range beyond which a weapon surely cannot fire at an air target."""
    if "air" not in weapon.reaches:
        return DOGFIGHT_NM
    listed = weapon.reaches["air"].range_nm.value or 0
    guidance = weapon.guidance.value if isinstance(weapon, Missile) else None
    reach: float = recall(unit.scenario.tables, range_against_missiles, listed, guidance).value
    return reach


def count_channels(phase: Phase) -> None:
    """Free every director's channels for a new turn, but for those that missiles in flight hold."""
    ships = {body.id: (body, unit) for body, unit in phase.units() if isinstance(unit, LiveShip)}
    for _, ship in ships.values():
        for director in ship.state.directors:
            director.tracks = []
    for projectile in phase.plot.projectiles.values():
        if projectile.director and projectile.shooter in ships:
            body, ship = ships[projectile.shooter]
            guide, contact = ship.system(projectile.director), phase.contact(body.team, projectile.target)
            if isinstance(guide, DirectorState) and contact:
                channels.hold(
                    ship, guide, phase.scenario.catalog.system(projectile.weapon, Weapon), contact.track
                )


def prepare_directors(phase: Phase) -> None:
    """Set each director that is free for its next target."""
    threats = {team: threats_to(phase, team) for team in phase.scenario.teams}
    for body, ship in ((body, unit) for body, unit in phase.units() if isinstance(unit, LiveShip)):
        for director in ship.state.directors:
            if director.mode and not (director.tracks or director.loss):
                wanted = _wanted_mode(phase, body, ship, director, threats[body.team])
                if wanted and wanted not in (director.mode, director.next_mode):
                    directors.change_mode(ship, director, wanted, phase.move.report("targeting", ship.id))


def _wanted_mode(
    phase: Phase, body: Body, ship: LiveShip, director: DirectorState, threats: Sequence[Threat]
) -> Mode | None:
    """Return Air if a threat will soon be in reach of a director's weapons, or else her orders' mode."""
    served = [
        mounted.weapon
        for line in ship.platform.lines
        for mounted in line.weapons
        if director.id in mounted.directors
    ]
    reach = max((_reach_nm(ship, weapon) for weapon in served if "air" in weapon.reaches), default=-math.inf)
    for threat in (threat for threat in threats if _is_to_be_engaged(ship, threat)):
        closing = geometry.run_nm(threat.body.speed_kts, _TURNS_TO_PREPARE)
        if geometry.range_nm(body.place, threat.body.place) - closing <= reach:
            return "air"
    references = {weapon.reference for weapon in served}
    for order in (order for order in ship.piece.fire if order.weapon in references):
        if found := phase.picture(body.team).find_track(order.track):
            return "air" if medium_of(found[1].kind) == "air" else "surface"
    return None
