"""The referee's hand on the plot: moving, adding, removing and revealing."""

from rules.errors import RuleError, quoted
from rules.harpoon.forces import Side
from rules.harpoon.game import flying, starting
from rules.harpoon.game.actions import Add, Place, Remove, Reveal
from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.errors import IllegalAction, NotAllowed
from rules.harpoon.game.move import LiveUnit, Move, live_unit
from rules.harpoon.game.plot import clock, contacts, geometry, moving, striking
from rules.harpoon.game.plot.bodies import origin_of
from rules.harpoon.game.plot.describing import format_place, format_position, name_contact
from rules.harpoon.game.plot.geometry import Point
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.plot.starting import new_piece
from rules.harpoon.game.plot.state import Arrival, Sighting

ENTRY_NM = 10
"""With no referee, a side brings a unit on within this range of one of its team's."""


def place(move: Move, action: Place) -> None:
    """Put a unit, or a weapon on its way, at a position."""
    point = geometry.to_point(
        action.east_nm, action.north_nm, origin_of(move.scenario, move.state, move.seat)
    )
    if move.seat is None and (projectile := move.state.on_plot.projectiles.get(action.unit.upper())):
        projectile.place, projectile.attack_turn = point, None
        move.report("remarks", projectile.shooter, is_secret=True).say(f"The referee moves {projectile.id}.")
        return
    unit = move.own_unit(action.unit)
    if move.seat is not None:
        _check_entry(move, unit, point)
    if isinstance(unit, LiveAircraft) and unit.state.status != "airborne":
        flying.take_off(unit, unit.state.base)
    _put(move, unit, point)


def _check_entry(move: Move, unit: LiveUnit, point: Point) -> None:
    """Raise unless a side with no referee brings on a unit that has had no position, near its team."""
    is_aboard = isinstance(unit, LiveAircraft) and unit.state.status != "airborne"
    if move.state.on_plot.has_referee or unit.piece.has_entered or is_aboard:
        raise NotAllowed("Only a referee can move a unit by hand.")
    places = (unit.place_of(member.number) for side in unit.side.team_sides for member in side.members)
    if not any(place and geometry.range_nm(place, point) <= ENTRY_NM for place in places):
        raise IllegalAction(f"A unit comes on within {ENTRY_NM} nm of one of its team's.", "east_nm")


def _put(move: Move, unit: LiveUnit, point: Point) -> None:
    unit.piece.place, unit.piece.has_entered = point, True
    moving.get_under_way(unit)
    where = format_place(unit, point)
    how = "The referee puts it" if move.seat is None else "It comes on"
    move.report("remarks", unit.id).say(f"{how} at {where} on its team's plot.")


def add(move: Move, action: Add) -> None:
    """Add ships or aircraft of a class among the game's documents to a side, at a position."""
    plot, side = move.state.on_plot, _find_side(move, action.side)
    if action.platform not in move.scenario.catalog.documents:
        raise IllegalAction(f"There is no ship or aircraft {quoted(action.platform)}.", "platform")
    known = move.scenario.members.keys()
    plot.arrivals.append(Arrival(side.name, action.platform, action.name, action.count))
    try:
        move.scenario = move.scenario.with_arrivals(plot.arrivals)
        starting.add_units(move.scenario, move.state)
    except RuleError as error:
        raise IllegalAction(str(error), "platform") from error
    for unit_id in (unit_id for unit_id in move.scenario.members if unit_id not in known):
        unit = live_unit(move.scenario, move.state, unit_id)
        plot.pieces[unit_id] = new_piece(unit)
        if not (isinstance(unit, LiveAircraft) and unit.state.status == "aboard"):
            _put(move, unit, geometry.to_point(action.east_nm, action.north_nm))


def remove(move: Move, action: Remove) -> None:
    """Take a unit, a weapon on its way or a sonobuoy off the plot. A unit can be put back."""
    plot, wanted = move.state.on_plot, action.unit.upper()
    if projectile := plot.projectiles.get(wanted):
        phase = Phase(move, "referee")
        for team in move.scenario.teams:
            if (contact := phase.contact(team, wanted)) and not contact.missed:
                phase.tell(team, "targeting", f"The referee removes {name_contact(move.scenario, contact)}.")
        striking.end_run(phase, projectile, "is removed by the referee", is_known=True)
        return
    for picture in plot.pictures.values():
        if buoy := next((buoy for buoy in picture.buoys if buoy.id == wanted), None):
            picture.buoys.remove(buoy)
            move.report("remarks", buoy.dropped_by).say(f"The referee removes sonobuoy {buoy.id}.")
            return
    unit = move.own_unit(action.unit, even_if_lost=True)
    if unit.piece.place is None:
        raise IllegalAction(f"{unit.label} is not on the plot.", "unit")
    unit.piece.place, unit.piece.fire = None, []
    move.report("remarks", unit.id).say("The referee takes it off the plot.")


def reveal(move: Move, action: Reveal) -> None:
    """Show a side where something is, until the next Detection Phase. With no unit, show it the clock."""
    side = _find_side(move, action.side)
    clock.wake(move, side.team.side_names)
    if action.unit is None:
        move.report("turn", is_secret=True).say(f"{side.name} is shown the game as it stands.")
        return
    phase = Phase(move, "referee")
    target = phase.bodies.get(action.unit.upper())
    if target is None or target.team == side.team:
        raise IllegalAction(
            f"There is no {quoted(action.unit)} on the plot that {side.name} could lack.", "unit"
        )
    contact = contacts.contact_for(phase.picture(side.team), target)
    contact.fix = fix = target.fix(move.state.turn)
    own = [body for body, _ in phase.units() if body.team == side.team]
    observers = [(body.id, body.place) for body in own] or [("the origin", phase.picture(side.team).origin)]
    sightings = [
        Sighting(by, place, "the referee", "visual", fix.bearing_from(place), True) for by, place in observers
    ]
    contact.note_detection(target.kind, sightings)
    if action.identify and target.unit:
        contacts.identify(contact, target, side.team)
    where = format_position(geometry.to_position(target.place, phase.picture(side.team).origin))
    phase.tell(
        side.team, "targeting", f"The referee reveals {name_contact(move.scenario, contact)} at {where}."
    )


def _find_side(move: Move, text: str) -> Side:
    try:
        return move.scenario.find_side(text)
    except RuleError as error:
        raise IllegalAction(str(error), "side") from error
