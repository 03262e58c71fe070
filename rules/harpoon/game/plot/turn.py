"""One Tactical Turn, phase by phase (2.3.3). It can pause between its halves, for Reaction Fire."""

from collections.abc import Sequence
from typing import cast

from rules.harpoon.game import firing, turns
from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.move import LiveUnit, Move
from rules.harpoon.game.plot import contacts, defense, moving, projectiles, shooting, striking
from rules.harpoon.game.plot.aiming import Aim
from rules.harpoon.game.plot.bodies import medium_of
from rules.harpoon.game.plot.describing import name_contact
from rules.harpoon.game.plot.geometry import range_nm
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.plot.state import Contact, Fix
from rules.harpoon.game.ships import LiveShip
from rules.teams import Team


def begin_turn(move: Move) -> dict[Team, list[Contact]]:
    """Run a turn up to its Reaction Fire Phase, and return each team's new contacts."""
    for picture in move.state.on_plot.pictures.values():
        picture.has_news = False
    phase = Phase(move, "movement")
    striking.note_losses(phase)
    defense.prepare_directors(phase)
    for _, unit in phase.units():
        if isinstance(unit, LiveShip):
            moving.move_ship(phase, unit)
    _move_aircraft(phase)
    projectiles.move_all(phase)
    striking.apply_hits(phase)
    _fire(Phase(move, "planned"))
    phase = Phase(move, "detection")
    fresh = contacts.detect(phase)
    _move_aircraft(phase)
    contacts.follow_air_contacts(phase)
    projectiles.move_interceptors(phase)
    striking.apply_hits(phase)
    return fresh


def _move_aircraft(phase: Phase) -> None:
    for _, unit in phase.units():
        if isinstance(unit, LiveAircraft):
            moving.move_aircraft(phase, unit)
    phase.look_again()


def _fire(phase: Phase) -> None:
    """Fire every unit's orders and automatic defense together."""
    for body, unit in phase.units():
        shooting.follow_orders(phase, body, unit)
    defending = [(body, unit) for body, unit in phase.units() if unit.piece.defense != "off"]
    defenders = {
        team: defense.Defenders(phase, team) for team in dict.fromkeys(body.team for body, _ in defending)
    }
    for body, unit in defending:
        defenders[body.team].defend(body, unit)
    striking.apply_hits(phase)


def can_react(move: Move, team: Team, fresh: Sequence[Contact]) -> bool:
    """Return True if a team could fire at a new contact now, other than by its automatic defense."""
    phase = Phase(move, "reaction")
    return any(
        Aim(body, contact, is_reaction=True).solve(store, weapon).rounds
        for contact in fresh
        for body, unit in phase.units()
        if body.team == team and not (contact.is_gone or _leaves_to_defense(unit, contact))
        for store, weapon in shooting.armament_of(unit)
    )


def _leaves_to_defense(unit: LiveUnit, contact: Contact) -> bool:
    covered = {"off": (), "missiles": ("missile",), "air": ("missile", "plane", "helicopter")}
    return contact.kind in covered[unit.piece.defense]


def finish_turn(move: Move) -> None:
    """Run the Reaction Fire and Resolution Phases, and move the clock on."""
    state, plot = move.state, move.state.on_plot
    _fire(Phase(move, "reaction"))
    phase = Phase(move, "resolution")
    for projectile in list(plot.projectiles.values()):
        if projectile.attack_turn is not None and projectile.attack_turn <= state.turn:
            striking.strike(phase, projectile)
    striking.apply_hits(phase)
    _note_ranges(phase)
    before = {unit_id: aircraft.status for unit_id, aircraft in state.aircraft.items()}
    afloat = [ship.id for ship in move.ships_afloat()]
    turns.run_turn(move)
    changed = [unit_id for unit_id, aircraft in state.aircraft.items() if aircraft.status != before[unit_id]]
    for unit_id in [*changed, *(unit_id for unit_id in afloat if state.ships[unit_id].fate != "afloat")]:
        phase.picture(move.scenario.side_of[unit_id].team).has_news = True
    striking.note_losses(phase)
    projectiles.give_up_estimates(phase)
    defense.count_channels(phase)
    for piece in plot.pieces.values():
        piece.fired = []
    for picture in plot.pictures.values():
        picture.buoys = [
            buoy for buoy in picture.buoys if buoy.until_turn is None or buoy.until_turn > state.turn
        ]


def _note_ranges(phase: Phase) -> None:
    """Tell each team when a ship or aircraft that it holds first comes within range of one of its weapons."""
    for team in phase.scenario.teams:
        held = [contact for contact in phase.picture(team).contacts.values() if _is_a_target(contact)]
        own = [
            (body, unit) for body, unit in phase.units() if held and body.team == team and not unit.is_lost
        ]
        armed = [(body, unit, *item) for body, unit in own for item in shooting.armament_of(unit)]
        for contact in held:
            names, place = [], cast(Fix, contact.fix).place
            for body, unit, store, weapon in armed:
                reach = weapon.reaches.get(medium_of(contact.kind))
                is_near = reach and range_nm(body.place, place) <= (reach.range_nm.value or 0)
                if is_near and store not in contact.in_range_of and not firing.exhaustion(unit, store):
                    contact.in_range_of.append(store)
                    names += [] if _leaves_to_defense(unit, contact) else [f"{weapon.name} ({unit.id})"]
            if names:
                sentence = f"{name_contact(phase.scenario, contact)} is within range of {', '.join(names)}."
                phase.tell(team, "targeting", sentence)


def _is_a_target(contact: Contact) -> bool:
    is_held = contact.has_position and not (contact.missed or contact.is_gone)
    return is_held and not contact.is_weapon and contact.stance != "neutral"
