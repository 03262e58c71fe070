"""Missiles and torpedoes on their way, and where their own team reckons them to be (3.2.3, 4.4, 4.5)."""

from typing import cast

from rules.harpoon.attacks.air_targets import missile_as_target
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.game.dice import D10, Die
from rules.harpoon.game.plot import geometry, striking, weapons
from rules.harpoon.game.plot.aiming import Aim, Solution
from rules.harpoon.game.plot.bodies import Body
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.plot.state import Estimate, Projectile, Run
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.units.platforms import Position, Ship
from rules.harpoon.units.systems import GuidedWeapon, Torpedo, Weapon
from rules.teams import Team

SEARCH_NM = 1
"""Within this range a homing torpedo begins its attack."""
SEEKER_NM = 5
_LONGEST_SEARCH_TURNS = 10


def launch(phase: Phase, aim: Aim, true_id: str, solution: Solution, director: str | None) -> Projectile:
    """Put one round on its way, and give it its first move."""
    scenario, shooter, attack = phase.scenario, aim.shooter, cast(Attack, solution.attack)
    weapon, target = attack.weapon, phase.bodies.get(true_id)
    run = cast(Run, weapons.run_of(weapon, aim.target.kind))
    is_guided = weapons.is_guided_all_the_way(scenario, weapon)
    level: Position = "shallow" if run == "torpedo" else shooter.level
    projectile = Projectile(
        id=aim.unit.next_launch_id(),
        shooter=shooter.id,
        weapon=str(weapon.reference),
        run=run,
        target=true_id,
        place=shooter.place,
        course_deg=aim.bearing_deg or 0,
        speed_kts=weapons.speed_of(scenario, attack) or 0,
        left_nm=attack.range_nm or 0,
        fired_turn=phase.state.turn,
        level=cruising_level(weapon, level) if run == "missile" else level,
        aimed_at=target.fix(phase.state.turn) if target else None,
        target_level=target.level if target else None,
        is_guided=is_guided,
        director=director if is_guided else None,
        is_bearing_only=solution.is_bearing_only,
        turns_pinged=aim.contact.turns_pinged,
    )
    if projectile.is_bearing_only and target:
        projectile.target = _pick_by_seeker(phase, projectile, target)
    phase.plot.projectiles[projectile.id] = phase.launched[projectile.id] = projectile
    if run != "interceptor":
        phase.truth(shooter.id).say(f"Launches {weapon.name} {projectile.id} at {true_id}.")
    waits = _LONGEST_SEARCH_TURNS if run in ("torpedo", "standoff") else 0
    estimate = Estimate(
        id=projectile.id,
        shooter=shooter.id,
        weapon=projectile.weapon,
        track=aim.contact.track,
        place=shooter.place,
        course_deg=projectile.course_deg,
        speed_kts=projectile.speed_kts,
        left_nm=projectile.left_nm,
        turns_to_wait=waits,
    )
    phase.picture(shooter.team).estimates.append(estimate)
    turns = 0.5 if phase.is_reaction or (shooter.placed.kind == "air" and run == "interceptor") else 1
    _reckon(phase, shooter.team, estimate, turns)
    _fly(phase, projectile, turns)
    return projectile


def add_to_spread(phase: Phase, spread: Projectile) -> None:
    spread.count += 1
    for estimate in phase.picture(phase.scenario.side_of[spread.shooter].team).estimates:
        estimate.count += estimate.id == spread.id


def cruising_level(weapon: Weapon, launched_at: Position) -> Position:
    """Return the band in which a missile cruises. If its annex gives none, that is its aircraft's, or Low."""
    listed = missile_as_target(cast(GuidedWeapon, weapon), arriving=False).altitude
    return cast(
        Position, listed or (launched_at if launched_at in ("medium", "high", "very-high") else "low")
    )


def _pick_by_seeker(phase: Phase, missile: Projectile, intended: Body) -> str:
    """Return the ship that a missile fired on a bearing goes for. Larger ones draw it more often (6.6.5)."""
    team, drawn = phase.scenario.side_of[missile.shooter].team, list[str]()
    ships = (body for body, _ in phase.units() if body.kind == "ship" and body.team != team)
    for ship in sorted(ships, key=lambda body: body.place):
        if geometry.range_nm(ship.place, intended.place) <= SEEKER_NM:
            platform = cast(Ship, ship.placed.platform)
            drawn += [ship.id] * (
                1 + (platform.radar_size.value == "large") + (platform.size_class.value == "large")
            )
    if len(set(drawn)) < 2:
        return intended.id
    return drawn[
        phase.roll(Die(len(drawn), choices=drawn), f"which ship {missile.id} picks", "seeker", missile.id) - 1
    ]


def move_all(phase: Phase) -> None:
    """Move every projectile for the Movement Phase. Those after air targets go half a turn, and last."""
    for team in phase.scenario.teams:
        for estimate in phase.picture(team).estimates:
            _reckon(phase, team, estimate, 1)
    for projectile in list(phase.plot.projectiles.values()):
        if projectile.run != "interceptor":
            _fly(phase, projectile, 1)
    move_interceptors(phase)


def move_interceptors(phase: Phase) -> None:
    """Move each missile that is after an air target for half a turn, unless it has had this turn's move."""
    for projectile in list(phase.plot.projectiles.values()):
        is_done = projectile.fired_turn == phase.state.turn and projectile.shooter in phase.state.ships
        if projectile.run == "interceptor" and not is_done:
            _fly(phase, projectile, 0.5)


def _fly(phase: Phase, projectile: Projectile, turns: float) -> None:
    """Move a projectile toward its target. It then arrives, runs out, or goes on."""
    target = phase.bodies.get(projectile.target)
    if target is None:
        striking.end_run(phase, projectile, "has lost its target")
        return
    if projectile.is_guided and not _is_still_guided(phase, projectile):
        striking.end_run(phase, projectile, "has lost its guidance", is_known=True)
        return
    is_rocket = projectile.run == "standoff" and projectile.aimed_at
    goal = projectile.aimed_at.place if is_rocket and projectile.aimed_at else target.place
    step = geometry.run_nm(projectile.speed_kts, turns)
    if projectile.attack_turn is None:
        step = min(step, projectile.left_nm, geometry.range_nm(projectile.place, goal))
        projectile.left_nm = round(projectile.left_nm - step, 6)
    if goal != projectile.place:
        projectile.course_deg = geometry.bearing_deg(projectile.place, goal)
    projectile.place = geometry.moved_toward(projectile.place, goal, step)
    if projectile.attack_turn is None:
        _check_arrival(phase, projectile, target, geometry.range_nm(projectile.place, goal))
    elif projectile.run == "missile":
        projectile.place = goal
    phase.refresh(projectile)


def _is_still_guided(phase: Phase, projectile: Projectile) -> bool:
    """Return True while the shooter and its director survive, and its team holds the target's position."""
    shooter = phase.bodies.get(projectile.shooter)
    if shooter is None:
        return False
    director = shooter.unit.system(projectile.director) if isinstance(shooter.unit, LiveShip) else None
    contact = phase.contact(shooter.team, projectile.target)
    return not (director and director.loss) and bool(contact and contact.has_position and not contact.missed)


def _check_arrival(phase: Phase, projectile: Projectile, target: Body, distance_nm: float) -> None:
    weapon = phase.scenario.catalog.system(projectile.weapon, Weapon)
    is_homing = projectile.run == "torpedo" and not weapons.is_straight_running(phase.scenario, weapon)
    if is_homing and distance_nm <= min(SEARCH_NM, projectile.left_nm):
        _begin_search(phase, projectile)
    elif distance_nm and projectile.left_nm <= 0:
        striking.end_run(phase, projectile, "runs out of range")
    elif distance_nm:
        return
    elif projectile.run == "interceptor":
        striking.strike(phase, projectile)
    elif projectile.run != "standoff":
        # A ship always gets one turn of fire at a missile (6.6.3).
        projectile.attack_turn = phase.state.turn + (projectile.run == "missile" and phase.is_reaction)
    elif geometry.range_nm(projectile.place, target.place) <= SEARCH_NM:
        torpedo = cast(Torpedo, weapons.striking_part(weapon))
        projectile.run, projectile.level, projectile.speed_kts = (
            "torpedo",
            "shallow",
            torpedo.speed_kts.value or 0,
        )
        _begin_search(phase, projectile)
    else:
        striking.end_run(phase, projectile, "falls too far from its target")


def _begin_search(phase: Phase, torpedo: Projectile) -> None:
    turns = phase.roll(D10, f"the turns that {torpedo.id} takes to attack", "search", torpedo.id)
    torpedo.attack_turn = phase.state.turn + turns


def _reckon(phase: Phase, team: Team, estimate: Estimate, turns: float) -> None:
    """Move a team's reckoning of its projectile toward the contact's position, or else down its course."""
    found = phase.picture(team).find_track(estimate.track)
    fix = found[1].fix if found and found[1].has_position else None
    step = min(estimate.left_nm, geometry.run_nm(estimate.speed_kts, turns))
    if fix is None:
        estimate.place = geometry.moved(estimate.place, estimate.course_deg, step)
    elif fix.place != estimate.place:
        estimate.course_deg = geometry.bearing_deg(estimate.place, fix.place)
        estimate.place = geometry.moved_toward(estimate.place, fix.place, step)
    estimate.left_nm = round(estimate.left_nm - step, 6)


def give_up_estimates(phase: Phase) -> None:
    """Drop each reckoning that has had its time with no result seen. A watched target would show one."""
    for team in phase.scenario.teams:
        picture = phase.picture(team)
        for estimate in list(picture.estimates):
            found = picture.find_track(estimate.track)
            fix = found[1].fix if found and found[1].has_position else None
            is_watched = found and found[1].is_watched
            if estimate.left_nm > 0 and found and (is_watched or not fix or fix.place != estimate.place):
                continue
            estimate.turns_to_wait -= 1
            if estimate.turns_to_wait < 0 or not found:
                picture.estimates.remove(estimate)
                if found:
                    name = phase.scenario.catalog.system(estimate.weapon, Weapon).name
                    phase.news_of(phase.unit(estimate.shooter), "firing").say(
                        f"Its {name} at track {estimate.track} must have ended its run."
                        " Nothing showed whether it hit."
                    )
