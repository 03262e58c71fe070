"""The end of the battle, and the repairs after it (7.4)."""

from rules.display import format_count
from rules.exact import to_fraction
from rules.harpoon import damage
from rules.harpoon.detection import Situation
from rules.harpoon.game import criticals, flying
from rules.harpoon.game.actions import REPAIR_MARKS, End, Repair
from rules.harpoon.game.damage_control import burn_and_flood
from rules.harpoon.game.dice import D10, D100
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.hull import watching_limits
from rules.harpoon.game.move import Move
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.state import CriticalHit, MountState, SensorState, System
from rules.harpoon.movement import TURNS_PER_HOUR

# The first mark, in hours, at which each type of hit can be repaired, and its section.
_REPAIRABLE = {
    "engineering": (1, "7.4.5"),
    "rudder": (1, "7.4.7"),
    "bridge": (12, "7.4.6"),
    "flight-deck": (12, "7.4.8"),
}
_FIRE_RESTARTS_PCT = {1: 10, 12: 5, 24: 1, 48: 1}
_ONLY_DAMAGED_PCT = 50


def end_battle(move: Move, action: End) -> None:
    """End the battle: fight each fire and leak to its end, pump out the water, and see to the aircraft."""
    move.state.hours_after = 0
    for ship in move.ships_afloat():
        report = move.report("remarks", ship.id)
        ship.state.next_course = ship.state.next_level = None
        for mount in ship.state.mounts:
            mount.make_ready()
        with watching_limits(ship, report):
            bring_under_control(ship, report)
    for aircraft in move.all_aircraft():
        state = aircraft.state
        base, state.launch_turn, state.landing_on = state.landing_on or state.base, None, None
        if state.status == "airborne" and base and not flying.obstacle(aircraft, base, "land"):
            flying.touch_down(aircraft, base)
            move.report("movement", aircraft.id).say(f"Returns to {move.scenario.label_of(base)}.")
        if state.status == "lost" and not state.went_down_with_ship:
            report = move.report("remarks", aircraft.id)
            if report.roll(D100, "7.4.9", "being only damaged, on 50 or less") <= _ONLY_DAMAGED_PCT:
                state.status = "damaged"
            report.say(
                "It is only damaged, and can be repaired (8.1)."
                if state.status == "damaged"
                else "It is destroyed."
            )
    move.report("turn").say("The battle is over.")


def repair(move: Move, action: Repair) -> None:
    """Make the rolls of each mark that is still to come, up to the one that is asked for."""
    state = move.state
    if state.hours_after is None:
        raise IllegalAction(
            "Nothing but fires and flooding is repaired during the battle (7.4). End it first."
        )
    if action.hours <= state.hours_after:
        raise IllegalAction(f"The repairs up to {format_count(state.hours_after, 'hour')} are done.", "hours")
    for hours in REPAIR_MARKS:
        if state.hours_after < hours <= action.hours:
            state.turn += (hours - state.hours_after) * TURNS_PER_HOUR
            state.hours_after = hours
            for ship in move.ships_afloat():
                report = move.report("remarks", ship.id)
                with watching_limits(ship, report):
                    _roll_repairs(ship, report, hours)
                    _roll_relapses(ship, report, hours)
                    bring_under_control(ship, report)
            move.report("turn").say(
                f"The repairs at {format_count(hours, 'hour')} after the battle are done."
            )


def bring_under_control(ship: LiveShip, report: Report) -> None:
    """Run her fires and leaks until they stop or she is lost. Then pump out half the water (7.4.3)."""
    while not ship.is_lost and (ship.hits("fire") or ship.hits("flooding")):
        burn_and_flood(ship, report)
    state = ship.state
    if ship.is_lost:
        return
    if pumped := min(state.flood_damage // 2, state.damage_taken):
        state.damage_taken -= report.step(
            "7.4.3", pumped, "Half of {} points of flooding", state.flood_damage
        )
        report.say(f"The pumps remove {format_count(pumped, 'point')} of flooding.")
    state.flood_damage = 0
    if limit := ship.is_too_deep(state.level) and ship.depth_limit:
        state.level = limit[0]


def _roll_repairs(ship: LiveShip, report: Report, hours: int) -> None:
    """Roll for each lost system, and for each other critical hit that can be repaired at this mark."""
    for system in ship.state.systems:
        if isinstance(system, SensorState) and ship.one_set(system)[1:]:
            continue  # It was rolled for as a director.
        is_damaged = isinstance(system, MountState) and (system.tubes_lost or system.flooded)
        is_wrecked = isinstance(system, MountState) and system.exploded
        if (system.loss or is_damaged) and not is_wrecked and _is_repaired(ship, report, system, hours):
            restore(ship, system)
    for hit in ship.state.critical_hits:
        first_mark, rule = _REPAIRABLE.get(hit.hit, (0, ""))
        title = criticals.title_of(ship, hit.hit)
        if rule and hit.status == "active" and hours >= first_mark:
            is_repaired = _roll(report, rule, title, _battle_chance(ship, report), hours)
            hit.status = "repaired" if is_repaired else "active"


def _is_repaired(ship: LiveShip, report: Report, system: System, hours: int) -> bool:
    """Roll for a system: on the Breakdown Repair table if it started out of action, else as battle damage."""
    row = ship.platform.document["derived"]["repair"]
    if system.loss == "breakdown" and row:
        chance = report.whole("breakdown-repair", row["systems"], f"after_{hours}_h_pct")
    else:
        chance = _battle_chance(ship, report)
    return _roll(report, "7.4", name_of(system), chance, hours)


def _battle_chance(ship: LiveShip, report: Report) -> int:
    return damage.battle_repair(report, ship.state.damage_points or 1, ship.state.damage_taken)["chance_pct"]


def _roll(report: Report, rule: str, name: str, chance: int, hours: int) -> bool:
    is_repaired = report.roll(D100, rule, f"the repair of {name}, on {chance} or less") <= chance
    failure = "cannot be repaired at sea" if hours == REPAIR_MARKS[-1] else "is not repaired yet"
    report.say(f"After {hours} h: {name} {'is repaired' if is_repaired else failure}.")
    return is_repaired


def restore(ship: LiveShip, system: System) -> None:
    """Make a system whole, and mark the critical hits on it as repaired."""
    if isinstance(system, MountState):
        system.tubes_lost, system.flooded, system.exploded = 0, False, False
    for part in ship.one_set(system):
        part.loss = None
        for hit in ship.state.critical_hits:
            if hit.system == part.id and hit.hit != "fire":
                hit.status = "repaired"


def _roll_relapses(ship: LiveShip, report: Report, hours: int) -> None:
    """Roll for each fire to restart (7.4.4), and at the end of each day for each patch to fail (7.4.3)."""
    stopped: list[CriticalHit] = [hit for hit in ship.state.critical_hits if hit.status == "stopped"]
    for hit in stopped:
        if hit.hit == "fire":
            _roll_restart(report, hit, _FIRE_RESTARTS_PCT[hours])
        elif hours % 24 == 0 and not ship.platform.is_submarine:
            _roll_patch(ship, report, hit)


def _roll_patch(ship: LiveShip, report: Report, leak: CriticalHit) -> None:
    """Roll for a patch to fail, at her last ordered speed or else her top speed."""
    sea_state, speed = (
        ship.game.sea_state,
        ship.max_speed if ship.state.speed_kts is None else ship.state.speed_kts,
    )
    if sea_state is None:
        sea_state = report.ruling(
            "7.4.3", Situation().sea_state, "The sea state is not known, so it is taken as"
        )
    chance = damage.patch(report, sea_state, to_fraction(speed or 0))["chance_pct"]
    fails = (
        chance
        and report.roll(D100, "7.4.3", f"patch {leak.number}, which fails on {chance} or less") <= chance
    )
    leak.status = "active" if fails else "stopped"
    report.say(f"The patch on leak {leak.number} {'fails' if fails else 'holds'}.")


def _roll_restart(report: Report, fire: CriticalHit, chance: int) -> None:
    restarts = report.roll(D100, "7.4.4", f"fire {fire.number}, which restarts on {chance} or less") <= chance
    if restarts and (roll := report.roll(D10, "7.4.4", "the fire's size, less 2") - 2) > 0:
        fire.status, fire.detail = "active", criticals.fire_size(report, roll)
        report.say(f"Fire {fire.number} restarts, and is {fire.detail}.")
    else:
        report.say(f"Fire {fire.number} stays out.")
