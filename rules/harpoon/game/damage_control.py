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
from rules.harpoon.game.orders import describe_place
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import FIRE_SIZES, LiveShip, name_of
from rules.harpoon.game.state import CriticalHit
from rules.harpoon.units.platforms import Position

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
    """Move a submarine a level: up if she is too deep, at random if she loses control, or else as ordered."""
    state, levels = ship.state, ship.levels
    place, had_broached = levels.index(state.level), state.has_broached and not ship.is_submerged
    state.has_broached = False
    if ship.is_too_deep(state.level):
        state.level = levels[place - 1]
        report.say(f"She is forced up, and is {describe_place(state.level)}.")
    elif (ship.is_submerged or had_broached) and (step := _roll_depth_control(ship, report)):
        state.level = levels[max(0, min(place + step, len(levels) - 1))]
        state.has_broached = not ship.is_submerged
        report.say(f"She loses depth control, and is {describe_place(state.level)}.")
    elif had_broached and not ship.is_too_deep("periscope"):
        state.level = "periscope"
        report.say("She submerges again.")
    elif state.next_level and state.next_level[1] <= ship.game.turn + 1:
        _follow_depth_order(ship, report, state.next_level[0])


def _follow_depth_order(ship: LiveShip, report: Report, goal: Position) -> None:
    """Move her a level toward the ordered depth (4.2.3). The order ends there, or where damage stops her."""
    state, levels = ship.state, ship.levels
    place, wanted = levels.index(state.level), levels.index(goal)
    level = levels[place + (wanted > place) - (wanted < place)]
    if level == goal or ship.is_too_deep(level):
        state.next_level = None
    if not ship.is_too_deep(level):
        state.level = level
    report.say(f"She is {describe_place(state.level)}.")


def _roll_depth_control(ship: LiveShip, report: Report) -> int:
    """Return how many levels deeper an Engineering hit sends her in this turn: −1, 0 or 1 (7.3.2.1.5)."""
    if not ship.hits("engineering"):
        return 0
    report.cite(EFFECTS, "engineering", "rest")
    if report.roll(D100, "7.3.2.1.5", "depth control, lost on 10 or less") > _LOSS_OF_DEPTH_PCT:
        return 0
    return -1 if report.roll(D10, "7.3.2.1.5", "which way: 1 to 5 is up") <= 5 else 1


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
