"""Limits on what goes at a contact at one time, beyond a launcher's own rate."""

from collections.abc import Iterator

from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.plot import weapons
from rules.harpoon.game.plot.bodies import picture_of
from rules.harpoon.game.plot.state import Contact, Estimate
from rules.harpoon.units.stores import CANNON
from rules.harpoon.units.systems import AirToAirMissile, Torpedo, Weapon, gun_rating

_MISSILES_AT_AN_AIRCRAFT = 2

Limit = tuple[int, str]
"""How many more rounds may go, and the reason to give once that is none."""


def limits_on(
    unit: LiveUnit, store: str, weapon: Weapon, contact: Contact, *, is_reaction: bool
) -> Iterator[Limit]:
    if isinstance(weapons.striking_part(weapon), Torpedo):
        yield from _torpedo_limits(unit, store, weapon, contact)
    elif isinstance(unit, LiveAircraft) and contact.kind not in ("ship", "submarine"):
        yield from _air_combat_limits(unit, store, weapon, contact, is_reaction)


def _on_their_way(unit: LiveUnit) -> list[tuple[Estimate, Weapon]]:
    """Return the team's missiles and torpedoes that it reckons to be running, each with what strikes."""
    catalog, estimates = unit.scenario.catalog, picture_of(unit.game, unit.side.team).estimates
    return [(own, weapons.striking_part(catalog.system(own.weapon, Weapon))) for own in estimates]


def _torpedo_limits(unit: LiveUnit, store: str, weapon: Weapon, contact: Contact) -> Iterator[Limit]:
    scenario, running = unit.scenario, _on_their_way(unit)
    if isinstance(unit, LiveAircraft):
        yield (
            int(not any(fired.weapon == store for fired in unit.piece.fired)),
            "It drops one torpedo in a turn (6.2.4.2).",
        )
    if contact.kind == "submarine" and not weapons.is_straight_running(scenario, weapon):
        is_taken = any(own.track == contact.track and isinstance(part, Torpedo) for own, part in running)
        yield int(not is_taken), "It must wait for a torpedo that is still running (6.3.4.2.2)."
    if wires := weapons.guidance_of(scenario, weapon).get("controlled_at_once"):
        guided = [
            own for own, part in running if weapons.guidance_of(scenario, part).get("controlled_at_once")
        ]
        in_use = sum(own.shooter == unit.id for own in guided)
        yield (
            max(0, wires - in_use),
            "It must wait for a torpedo that is still running on a wire (6.3.4.2.2).",
        )


def _air_combat_limits(
    aircraft: LiveAircraft, store: str, weapon: Weapon, contact: Contact, is_reaction: bool
) -> Iterator[Limit]:
    in_this_phase = [fired for fired in aircraft.piece.fired if fired.is_reaction == is_reaction]
    guided = (
        own.track
        for own, part in _on_their_way(aircraft)
        if own.shooter == aircraft.id and weapons.is_guided_all_the_way(aircraft.scenario, part)
    )
    others = {*guided, *(fired.track for fired in in_this_phase)} - {contact.track}
    if len(others) >= (aircraft.platform.document["targets_at_once"] or 1):
        yield 0, "It is engaged with another target (6.2.2.2)."
    if isinstance(weapon, AirToAirMissile):
        launched = sum(fired.track == contact.track and fired.weapon != CANNON for fired in in_this_phase)
        yield (
            max(0, _MISSILES_AT_AN_AIRCRAFT - launched),
            "It launches two missiles at one target in a phase (6.2.2.2).",
        )
    elif gun_rating(weapon):
        yield int(not any(fired.weapon == store for fired in in_this_phase)), "It fires once in a phase."
