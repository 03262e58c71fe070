"""What a damaged ship goes through from one turn to the next (7.2.2.2, 7.3.2)."""

from rules.display import format_number
from rules.harpoon.game.actions import Flood
from rules.harpoon.game.criticals import EFFECTS
from rules.harpoon.game.dice import D10, D100
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.hull import lose_points, sink
from rules.harpoon.game.impacts import explode_magazines
from rules.harpoon.game.move import Move
from rules.harpoon.game.naming import find_mount
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import FIRE_SIZES, LiveShip, name_of
from rules.harpoon.game.state import CriticalHit
from rules.harpoon.wording import format_level

_LOSS_OF_DEPTH_PCT = 10


def flood_magazine(move: Move, action: Flood) -> None:
    """Flood a magazine, so that no fire sets it off (7.3.2.1.1)."""
    ship = move.own_ship(action.unit)
    mount = find_mount(ship, action.mount)
    if not ship.has_magazine(mount):
        raise IllegalAction(f"{name_of(mount)} has no magazine left to flood.", "mount")
    mount.flooded = True
    move.report("remarks", ship.id).say(f"Floods the magazine of {name_of(mount)}.")


def burn_and_flood(ship: LiveShip, report: Report) -> None:
    """Take a turn's damage from each fire and leak, and then roll to put each right."""
    fires, leaks = ship.hits("fire"), ship.hits("flooding")
    if fires:
        costs = [report.whole("fires", str(fire.detail), "damage") for fire in fires]
        lose_points(ship, report, report.step("7.3.2.1.4", sum(costs), "Damage by fire"), "Fire")
    if leaks and not ship.is_lost:
        report.cite(EFFECTS, "flooding", "effect")
        water = sum(leak.points for leak in leaks)
        ship.state.flood_damage += water
        lose_points(ship, report, water, "Flooding")
    for fire in fires:
        if not ship.is_lost:
            _fight_fire(ship, report, fire)
    for leak in [] if ship.is_lost else leaks:
        is_patched = report.roll(D10, "7.3.2", f"leak {leak.number}: 1 to 5 patches it") <= 5
        leak.status = "stopped" if report.ruling("7.3.2", is_patched, "It is patched") else "active"
        report.say(f"Leak {leak.number} {'is patched' if is_patched else 'goes on'}.")
    explode_magazines(ship, report)


def _fight_fire(ship: LiveShip, report: Report, fire: CriticalHit) -> None:
    """Roll for a fire: 1 to 5 reduces it, and 9 or 10 spreads it. She abandons a conflagration that stays."""
    roll = report.roll(D10, "7.3.2.1.4", f"fire {fire.number}: 1 to 5 reduces it, 9 or 10 spreads it")
    before = FIRE_SIZES.index(str(fire.detail))
    after = before + (-1 if roll <= 5 else 1 if roll >= 9 else 0)
    if after >= before == len(FIRE_SIZES) - 1:
        sink(ship, report, "The conflagration is not reduced. She is abandoned, and sinks.", "abandoned")
    elif after < 0:
        fire.status = "stopped"
        report.say(f"Fire {fire.number} is out.")
    else:
        fire.detail = FIRE_SIZES[after]
        change = "is reduced to" if after < before else "spreads to" if after > before else "stays"
        report.say(f"Fire {fire.number} {change} {'a ' * (fire.detail == FIRE_SIZES[-1])}{fire.detail}.")


def change_depth(ship: LiveShip, report: Report) -> None:
    """Bring a submarine up a level if she is too deep. With her engines hit, roll for her depth instead."""
    state, step = ship.state, 0
    if ship.is_too_deep(state.level):
        step, cause = -1, "She is forced up"
    elif ship.is_submerged and ship.hits("engineering"):
        report.cite(EFFECTS, "engineering", "rest")
        if report.roll(D100, "7.3.2.1.5", "depth control, lost on 10 or less") <= _LOSS_OF_DEPTH_PCT:
            step = -1 if report.roll(D10, "7.3.2.1.5", "which way: 1 to 5 is up") <= 5 else 1
            cause = "She loses depth control, and goes"
    if step:
        state.level = ship.levels[min(ship.levels.index(state.level) + step, len(ship.levels) - 1)]
        report.say(f"{cause} to {format_level(state.level)}{' depth' * ship.is_submerged}.")


def steer(ship: LiveShip, report: Report) -> None:
    """Finish a slow change of course, and swing a ship whose rudder is jammed over."""
    state = ship.state
    if state.next_course and state.next_course[1] <= ship.game.turn + 1:
        state.course_deg, state.next_course = state.next_course[0], None
        report.say(f"She is on course {state.course_deg:03}.")
    rudder, turn = ship.hits("rudder"), ship.platform.document["derived"]["turn_deg"]
    way = {"to port": -1, "to starboard": 1}.get(str(rudder[-1].detail), 0) if rudder else 0
    if (
        way
        and turn
        and state.course_deg is not None
        and state.speed_kts
        and not ship.steers_at(state.speed_kts)
    ):
        state.course_deg = report.ruling(
            "7.3.2", (state.course_deg + way * turn) % 360, "A turn of {}°", turn
        )
        speed = format_number(state.speed_kts)
        report.say(f"At {speed} kts her jammed rudder swings her to course {state.course_deg:03}.")
