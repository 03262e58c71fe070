"""Course, speed, depth and altitude, and notes in the log. The players move the miniatures themselves."""

from rules.display import format_number
from rules.harpoon.game.actions import Note, Order
from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.move import LiveUnit, Move
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.shared_types import ALTITUDES
from rules.harpoon.units.platforms import Position
from rules.harpoon.wording import format_level

_TURNS_WITH_A_DAMAGED_BRIDGE = 2


def describe_level(level: Position) -> str:
    """Return `Low altitude`, `Shallow depth` or `surfaced`."""
    if level == "surface":
        return "surfaced"
    return f"{format_level(level)} {'altitude' if level in ALTITUDES else 'depth'}"


def describe_place(level: Position) -> str:
    """Return `at Shallow depth` or `surfaced`."""
    return describe_level(level) if level == "surface" else f"at {describe_level(level)}"


def note(move: Move, action: Note) -> None:
    unit_id = move.own_unit(action.unit, even_if_lost=True).id if action.unit else None
    prefix = "Referee: " if move.seat is None else ""
    move.report(action.column, unit_id, move.seat).say(prefix + action.text)


def order(move: Move, action: Order) -> None:
    """Note a unit's new course, speed and level. Raise `IllegalAction` for what its state does not allow."""
    unit = move.own_unit(action.unit)
    state, phrases = unit.state, []
    if isinstance(unit, LiveAircraft) and unit.state.status != "airborne":
        raise IllegalAction(f"{unit.label} is not in the air.", "unit")
    if level := ordered_level(unit, action):
        phrases.append(_set_level(unit, level))
    top, course = unit.max_speed, None if action.course_deg is None else action.course_deg % 360
    if isinstance(unit, LiveShip):
        check_control(unit, course, action.speed_kts)
    if action.speed_kts is not None and top is not None and action.speed_kts > top:
        raise IllegalAction(f"The top speed of {unit.label} is {format_number(top)} kts.", "speed_kts")
    if action.speed_kts is not None or (top is not None and (state.speed_kts or 0) > top):
        state.speed_kts = top if action.speed_kts is None else action.speed_kts
        phrases.append(f"{format_number(state.speed_kts or 0)} kts")
    if course is not None:
        phrases.insert(0, _set_course(unit, course))
    if not phrases:
        raise IllegalAction("An order needs a course, a speed, an altitude or a depth.", "course_deg")
    sentence = ", ".join(phrases)
    move.report("movement", unit.id).say(f"{sentence[0].upper()}{sentence[1:]}.")


def ordered_level(unit: LiveUnit, action: Order) -> Position | None:
    """Return the altitude or depth that is ordered, if any. Raise `IllegalAction` if it is out of reach."""
    is_ship = isinstance(unit, LiveShip)
    if action.altitude if is_ship else action.depth:
        member = "altitude" if is_ship else "depth"
        raise IllegalAction(f"{unit.label} has no {member}.", member)
    level, member = (action.depth, "depth") if is_ship else (action.altitude, "altitude")
    if level and level not in unit.levels:
        raise IllegalAction(f"{unit.label} cannot reach {format_level(level)} {member}.", member)
    if isinstance(unit, LiveShip) and level and (limit := unit.depth_limit):
        is_rising = unit.levels.index(level) <= unit.levels.index(unit.state.level)
        if unit.is_too_deep(level) and not is_rising:
            raise IllegalAction(f"{unit.label} cannot go deeper, since {limit[1]}.", member)
    return level


def check_control(ship: LiveShip, course: int | None, speed: float | None) -> None:
    """Raise `IllegalAction` if a hit on her bridge or rudder rules out this course or speed."""
    state = ship.state
    is_turning = course not in (None, state.course_deg)
    is_changing_speed = speed not in (None, state.speed_kts)
    if ship.is_out_of_control and (is_turning or is_changing_speed):
        until = ship.control_time
        raise IllegalAction(
            f"With her bridge hit, {ship.label} holds course and speed until {until}.", "unit"
        )
    if is_turning and not ship.steers_at(state.speed_kts if speed is None else speed):
        half = format_number((ship.max_speed or 0) / 2)
        message = f"With her rudder jammed, {ship.label} steers only by her engines, at {half} kts or less."
        raise IllegalAction(message, "course_deg")


def _set_level(unit: LiveUnit, level: Position) -> str:
    """Set an altitude, or order a depth, and return a phrase. At a game's start a depth takes no time."""
    if isinstance(unit, LiveShip) and unit.game.turn:
        return order_depth(unit, level)
    unit.state.level = level
    return describe_level(level)


def order_depth(ship: LiveShip, level: Position) -> str:
    """Order a submarine to a depth, which she reaches as the clock moves, and return a phrase for the log."""
    ship.state.next_level = None
    if level == ship.state.level:
        return describe_level(level)
    dive = 1 if ship.is_submerged else ship.platform.document["derived"]["turns_to_submerge"] or 1
    ship.state.next_level = level, ship.game.turn + dive
    turns = dive + abs(ship.levels.index(level) - ship.levels.index(ship.state.level)) - 1
    return f"{describe_level(level)} by {ship.game.time_of(ship.game.turn + turns)}"


def _set_course(unit: LiveUnit, course: int) -> str:
    """Set the course, or order it if a damaged bridge makes that slow. Return a phrase for the log."""
    if isinstance(unit, LiveShip):
        unit.state.next_course = None
        if unit.hits("bridge") and course != unit.state.course_deg:
            unit.state.next_course = course, unit.game.turn + _TURNS_WITH_A_DAMAGED_BRIDGE
            return f"course {course:03} from {unit.game.time_of(unit.state.next_course[1])}"
    unit.state.course_deg = course
    return f"course {course:03}"
