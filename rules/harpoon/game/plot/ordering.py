"""Giving orders on a plot. They are carried out as the turns run, and stand until they are changed."""

from collections.abc import Callable, Iterator
from typing import cast

from rules.display import format_number
from rules.errors import quoted
from rules.harpoon.game import firing, launchers, orders
from rules.harpoon.game.actions import Cease, Fire, Order, Solve
from rules.harpoon.game.aircraft import LiveAircraft, is_sonobuoy
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.move import LiveUnit, Move, find_unit
from rules.harpoon.game.naming import find_mount
from rules.harpoon.game.plot import geometry, moving
from rules.harpoon.game.plot.aiming import Aim
from rules.harpoon.game.plot.bodies import body_of, origin_of, picture_of
from rules.harpoon.game.plot.describing import format_place, name_contact
from rules.harpoon.game.plot.listening import MOST_SOLUTIONS
from rules.harpoon.game.plot.state import Contact, FireOrder
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.units.systems import Gun, Weapon

DEFENSES = {
    "off": "no automatic defense",
    "missiles": "automatic defense against missiles",
    "air": "automatic fire at missiles and aircraft",
}


def _for_group(move: Move, action: Order | Fire | Cease, apply: Callable[[LiveUnit], str]) -> None:
    """Give an order to each unit of a group, and log it or why that unit cannot obey. Raise if none can."""
    units = {
        unit.id: unit
        for unit in (
            move.own_unit(name, even_if_lost=bool(action.group)) for name in (action.unit, *action.group)
        )
    }
    refusals = []
    for unit in units.values():
        try:
            if unit.is_lost:
                raise IllegalAction(f"{unit.label} is out of the game.", "unit")
            sentence = apply(unit)
        except IllegalAction as refusal:
            refusals.append(refusal)
            sentence = f"Not done. {refusal}"
        move.report("movement" if isinstance(action, Order) else "firing", unit.id).say(sentence)
    if len(refusals) == len(units):
        raise refusals[0]


def find_contact(move: Move, unit: LiveUnit, target: str | int, member: str = "target") -> Contact:
    """Return the contact of a unit's team that has this track number. The referee may name a unit instead."""
    picture, text = (
        picture_of(move.state, unit.side.team),
        str(target).strip().lower().removeprefix("track").strip(),
    )
    if text.isascii() and text.isdigit() and (found := picture.find_track(int(text))):
        return found[1]
    if move.seat is None and (contact := picture.contacts.get(text.upper())) and not contact.is_gone:
        return contact
    raise IllegalAction(f"{unit.side.name} has no track {quoted(str(target))}.", member)


def order(move: Move, action: Order) -> None:
    if (action.to_east_nm is None) != (action.to_north_nm is None):
        raise IllegalAction("A position needs both `to_east_nm` and `to_north_nm`.", "to_east_nm")
    if sum(steer is not None for steer in (action.course_deg, action.to_east_nm, action.toward)) > 1:
        raise IllegalAction(
            "Give a course, or a position, or something to head for, and not two.", "course_deg"
        )
    _for_group(move, action, lambda unit: _order(move, unit, action))


def _order(move: Move, unit: LiveUnit, action: Order) -> str:
    """Check an order, and only then store it. Return its sentence for the log."""
    if action.group:  # A mixed group takes what applies to each unit.
        has_levels = len(unit.levels) > 1
        is_ship = isinstance(unit, LiveShip)
        action = action.model_copy(
            update={
                "altitude": None if is_ship else action.altitude,
                "depth": action.depth if is_ship and has_levels else None,
            }
        )
    level = orders.ordered_level(unit, action)
    speed = _ordered_speed(unit, action)
    if isinstance(unit, LiveShip):
        orders.check_control(unit, None if action.course_deg is None else action.course_deg % 360, speed)
    steering = list(_steer(move, unit, action))
    phrases = [*steering, *_switch(unit, action)]
    if speed is not None:
        unit.piece.speed_kts = speed
        if not speed and isinstance(unit, LiveAircraft) and unit.platform.is_helicopter and not steering:
            unit.piece.stop_heading()
            unit.state.landing_on = None
        least = moving.least_speed(unit) if unit.piece.place else 0
        phrases.append(
            f"{format_number(speed)} kts"
            + (f", but it cannot go below {format_number(least)}" if speed < least else "")
        )
    if level and isinstance(unit, LiveShip):
        phrases.append(orders.order_depth(unit, level))
    elif level:
        unit.piece.altitude = level
        phrases.append(orders.describe_level(level))
    if not phrases:
        raise IllegalAction(f"The order has nothing in it for {unit.label}.", "course_deg")
    return f"Ordered: {', '.join(phrases)}."


def _ordered_speed(unit: LiveUnit, action: Order) -> float | None:
    """Return the speed that is ordered. One over the unit's best is refused, or in a group cut to that."""
    if action.speed_kts is None:
        return None
    if isinstance(unit, LiveShip):
        tops = [unit.max_speed, unit.top_speed(submerged=action.depth != "surface") if action.depth else None]
    else:
        tops = [figure.value for figure in unit.platform.top_speeds.values()]
    top = max((speed for speed in tops if speed is not None), default=action.speed_kts)
    if action.speed_kts > top and not action.group:
        raise IllegalAction(f"The top speed of {unit.label} is {format_number(top)} kts.", "speed_kts")
    return min(action.speed_kts, top)


def _steer(move: Move, unit: LiveUnit, action: Order) -> Iterator[str]:
    """Store a course or something to head for, and yield its phrase."""
    piece, track, leader, place = unit.piece, None, None, None
    if action.course_deg is not None:
        yield f"course {action.course_deg % 360:03}"
    elif action.to_east_nm is not None and action.to_north_nm is not None:
        place = geometry.to_point(
            action.to_east_nm, action.to_north_nm, origin_of(move.scenario, move.state, move.seat)
        )
        yield f"to {format_place(unit, place)}"
    elif isinstance(action.toward, str) and action.toward[0].isalpha() and action.toward.upper() != unit.id:
        friend = find_unit(move.scenario, move.state, unit.side.name, action.toward)
        leader = friend.id
        yield f"head for {friend.label}"
    elif action.toward is not None:
        track = find_contact(move, unit, action.toward, "toward").track
        yield f"head for track {track}"
    else:
        return
    piece.course_deg = None if action.course_deg is None else action.course_deg % 360
    piece.stop_heading()
    piece.to_place, piece.to_track, piece.to_unit = place, track, leader
    if isinstance(unit, LiveShip):
        piece.steers_from_turn = unit.game.turn + 1 if unit.hits("bridge") else 0
        speed = unit.state.speed_kts if piece.speed_kts is None else piece.speed_kts
        if action.course_deg is None and action.speed_kts is None and not (speed or unit.is_submerged):
            yield "but she has no speed ordered"
        return
    if action.course_deg is None and piece.speed_kts == 0:
        piece.speed_kts = None
    if unit.state.landing_on:
        unit.state.landing_on = None
        yield "in place of its landing"


def _switch(unit: LiveUnit, action: Order) -> Iterator[str]:
    """Switch a unit's sensors and automatic defense, and yield a phrase for each."""
    if action.radar is not None:
        unit.piece.radar_on = action.radar
        yield f"radars {'on' if action.radar else 'off'}"
    if action.active_sonar is not None:
        unit.piece.sonar_on = action.active_sonar
        yield f"active sonar {'on' if action.active_sonar else 'off'}"
    if action.defense:
        unit.piece.defense = action.defense
        yield DEFENSES[action.defense]


def fire(move: Move, action: Fire) -> None:
    """Order fire at a contact, or sonobuoys. With no target, the referee only spends the rounds."""
    if action.target is None and not action.group:
        unit = move.own_unit(action.unit)
        store = firing.find_store(unit, action.weapon)
        weapon = firing.stores_of(unit)[store]
        if weapon and (move.seat is None or not firing.is_armament(weapon)):
            firing.fire(move, action)
            return
    _for_group(move, action, lambda unit: _order_fire(move, unit, action))


def _order_fire(move: Move, unit: LiveUnit, action: Fire) -> str:
    store = firing.find_store(unit, action.weapon)
    name, left, body = firing.store_name(unit, store), unit.rounds.get(store), body_of(unit)
    if body is None:
        raise IllegalAction(
            f"{unit.label} is not {'on the plot' if isinstance(unit, LiveShip) else 'in the air'}.", "unit"
        )
    wanted = min(action.rounds, left or 1) if action.group and left is not None else action.rounds
    others = [other for other in unit.piece.fire if other.weapon == store]
    if is_sonobuoy(store):
        if store not in move.scenario.catalog.documents:
            raise IllegalAction(
                f"The catalog had no record of the {name}, so the plot cannot use it.", "weapon"
            )
        _require_rounds(unit, name, wanted, left)
        _replace_order(unit, FireOrder(store, None, wanted, spacing_nm=action.spacing_nm))
        return f"To drop {wanted} × {name}" + (
            f", {format_number(action.spacing_nm)} nm apart." if wanted > 1 else "."
        )
    if action.target is None:
        raise IllegalAction("On a plot, say which track to fire at.", "target")
    weapon, contact = cast(Weapon, firing.stores_of(unit)[store]), find_contact(move, unit, action.target)
    mount = find_mount(unit, action.mount).id if action.mount and isinstance(unit, LiveShip) else None
    others = [other for other in others if other.track != contact.track]
    planned = sum(other.rounds for other in others if mount is None or other.mount == mount)
    solution = Aim(body, contact, is_reaction=unit.side.name in move.state.on_plot.reacting).solve(
        store, weapon, mount
    )
    if not solution.rounds and not (solution.can_wait and action.when_able):
        raise IllegalAction(
            f"{unit.label} cannot fire {name} at track {contact.track}. {solution.why_not}", "target"
        )
    _require_rounds(
        unit, name, wanted, None if left is None else left - sum(other.rounds for other in others)
    )
    if not action.when_able and wanted > (most := max(0, solution.rounds - planned)):
        advice = "With `when_able`, the rest follow in later turns."
        raise IllegalAction(
            f"{unit.label} can fire only {most} × {name} at it in this turn (6.1). {advice}", "rounds"
        )
    _replace_order(unit, FireOrder(store, contact.track, wanted, mount))
    shift = _shift_guns(unit, weapon) if isinstance(unit, LiveShip) and isinstance(weapon, Gun) else ""
    sentence = f"{shift}To fire {wanted} × {name} at {name_contact(move.scenario, contact)}"
    if solution.rounds:
        return f"{sentence}{', in every turn' * isinstance(weapon, Gun)}."
    return f"{sentence} when it can.{_prepare(unit, contact)} Now: {solution.why_not}"


def _require_rounds(unit: LiveUnit, name: str, wanted: int, left: int | None) -> None:
    if left is not None and wanted > left:
        raise IllegalAction(
            f"{unit.label} has only {left} × {name} that are not yet ordered to fire.", "rounds"
        )


def _replace_order(unit: LiveUnit, new: FireOrder) -> None:
    """Give a unit an order to fire, in place of any for the same weapon and target."""
    unit.piece.fire = [
        *(old for old in unit.piece.fire if (old.weapon, old.track) != (new.weapon, new.track)),
        new,
    ]


def _shift_guns(ship: LiveShip, gun: Gun) -> str:
    """Give a gun's newest order first call on its mounts, drop those that it leaves none for, and say so."""
    *older, newest = (order for order in ship.piece.fire if order.weapon == gun.reference)
    spare, dropped = launchers.usable_mounts(ship, gun) - newest.rounds, []
    for order in reversed(older):
        order.rounds = max(0, min(order.rounds, spare))
        spare -= order.rounds
        dropped += [] if order.rounds else [str(order.track)]
    others = [order for order in ship.piece.fire if order.rounds and order is not newest]
    first = next((place for place, order in enumerate(others) if order in older), len(others))
    ship.piece.fire = [*others[:first], newest, *others[first:]]
    return f"Ceases fire at track {', '.join(dropped)}. " if dropped else ""


def _prepare(unit: LiveUnit, contact: Contact) -> str:
    """Start what an order that must wait needs: an aircraft's approach, or a passive solution. Say which."""
    if isinstance(unit, LiveAircraft):
        unit.piece.stop_heading()
        unit.piece.to_track, unit.state.landing_on = contact.track, None
        return " It heads for the contact."
    return "" if contact.has_position else f" {_work_on(unit, contact)}"


def solve(move: Move, action: Solve) -> None:
    unit = move.own_unit(action.unit)
    if not isinstance(unit, LiveShip):
        raise IllegalAction("Only a ship or a submarine works out a passive solution (5.3.5.2).", "unit")
    move.report("targeting", unit.id).say(_work_on(unit, find_contact(move, unit, action.target)))


def _work_on(unit: LiveUnit, contact: Contact) -> str:
    """Start on a passive solution, in place of the older of a ship's two. Return a sentence that says so."""
    tracks = [*(track for track in unit.piece.solving if track != contact.track), contact.track]
    unit.piece.solving = tracks[-MOST_SOLUTIONS:]
    for other in picture_of(unit.game, unit.side.team).contacts.values():
        if other.track not in unit.piece.solving and unit.id in other.solved_by:
            other.solved_by.remove(unit.id)
    dropped = f", and no longer on track {tracks[0]}" if len(tracks) > MOST_SOLUTIONS else ""
    return f"She works on a passive solution for track {contact.track}{dropped}."


def cease(move: Move, action: Cease) -> None:
    def stop(unit: LiveUnit) -> str:
        store = action.weapon and firing.find_store(unit, action.weapon)
        track = None if action.target is None else find_contact(move, unit, action.target).track
        kept = [
            old
            for old in unit.piece.fire
            if store not in (None, old.weapon) or track not in (None, old.track)
        ]
        if kept == unit.piece.fire:
            raise IllegalAction(f"{unit.label} has no such order to fire.", "unit")
        unit.piece.fire = kept
        weapon = f" with {firing.store_name(unit, store)}" if store else ""
        return f"Ceases fire{weapon}{f' at track {track}' if track else ''}."

    _for_group(move, action, stop)
