"""Cards for the game systems other than Harpoon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from pdf.forms.condition import format_condition, format_no_load
from pdf.forms.figures import Figures
from pdf.forms.rule_tables import HARPOON
from pdf.job import Job, Printed, PrintError, require_choice
from pdf.layout.pages import Sheet
from pdf.publish import render_sheets
from pdf.scenario.members import format_numbers, sides_to_print
from pdf.systems import cas, micronauts, mnr
from pdf.systems.fleet import Cards, Fleet, Subject
from pdf.systems.profile_cards import generic_cards
from rules.game_system import GameSystem
from rules.harpoon.forces import Side
from rules.references import Reference
from rules.registry import SYSTEMS

# A system with no line here gets plain cards of its profile and of its tables.
DESIGNED_CARDS = {
    "cas": Cards(cas.reference_card, cas.ship_cards),
    "mnr": Cards(mnr.reference_card, mnr.unit_cards),
    "micronauts": Cards(micronauts.reference_card, micronauts.unit_cards),
}
_SYSTEMS = {system.key: system for system in SYSTEMS if system.key != HARPOON}
SYSTEM_CARDS = {key: DESIGNED_CARDS.get(key) or generic_cards(system) for key, system in _SYSTEMS.items()}


def system_sheets(
    job: Job,
    references: Sequence[str],
    system: str,
    *,
    side: str | None = None,
    own_names: Sequence[str | None] = (),
) -> Printed:
    """Return a PDF of a game system's cards for these ships, aircraft and forces, or one `side` of those.

    `own_names` has, in the same order, the name and number for each ship's card, or None.
    """
    require_choice("game system", system, sorted(_SYSTEMS))
    sheets, notices = unit_cards_of(job, references, system, side, own_names)
    printed = render_sheets(job, f"{_SYSTEMS[system].title} cards", sheets)
    return replace(printed, notices=(*notices, *printed.notices))


def unit_cards_of(
    job: Job,
    references: Sequence[str],
    system: str,
    side: str | None = None,
    own_names: Sequence[str | None] = (),
) -> tuple[list[Sheet], list[str]]:
    """Return the game system's sheets of cards for these ships, aircraft and forces, and any notices."""
    fleets = list(_fleets(job, references, _SYSTEMS[system], side, own_names))
    unit_cards = SYSTEM_CARDS[system].units
    sheets = [sheet for fleet in fleets if fleet.ships or fleet.aircraft for sheet in unit_cards(fleet)]
    return sheets, list(dict.fromkeys(notice for fleet in fleets for notice in fleet.notices))


def _fleets(
    job: Job, references: Sequence[str], system: GameSystem, side: str | None, own_names: Sequence[str | None]
) -> Iterator[Fleet]:
    """Yield a fleet for each side of each force, and last one of the ships and aircraft named directly."""
    named: dict[str, list[Subject]] = {"ships": [], "aircraft": []}
    for reference, own_name in zip_longest(references, own_names):
        collection, subject = Reference(reference).collection, Figures.of(job, reference)
        if collection == "forces":
            yield from _side_fleets(subject, system, side)
        elif collection in system.profiles:
            is_dated = collection == "aircraft" and job.year
            no_load = format_no_load(job.catalog.aircraft_in(reference, job.year)) if is_dated else ""
            named[collection].append(Subject(subject, own_name=own_name, differences=no_load))
        else:
            cards = " and ".join(system.profiles) or "nothing"
            raise PrintError(f"{subject['name']} has no card in {system.title}, which has cards for {cards}.")
    yield Fleet(job, system, "", named["ships"], named["aircraft"])


def _side_fleets(force: Figures, system: GameSystem, chosen: str | None) -> Iterator[Fleet]:
    """Yield a fleet for each side. A type of aircraft gets one card, if the system rates it."""
    fields = [field.name for field in system.profile("aircraft")]
    job = force.job
    for side in sides_to_print(force, chosen):
        references = dict.fromkeys(flight.element.platform.reference for flight in side.flights)
        types = [Figures.of(job, reference) for reference in references]
        rated = [
            Subject(plane, differences=_flight_differences(plane, side))
            for plane in types
            if any(plane[name] is not None for name in fields)
        ]
        ships = [
            Subject(
                Figures.of(job, ship.platform.reference),
                ship.number,
                ship.own_name,
                format_condition(job, ship.platform),
            )
            for ship in side.ships
            if "ships" in system.profiles
        ]
        yield Fleet(force.job, system, f"{force['name']}: {side.name}", ships, rated)


def _flight_differences(aircraft: Figures, side: Side) -> str:
    """Return how each of a side's flights of this type differs from it, or "" if none does."""
    phrases = []
    for flight in side.flights:
        platform = flight.element.platform
        if platform.reference == aircraft.reference:
            differences = filter(None, [format_condition(aircraft.job, platform), format_no_load(platform)])
            if text := ", ".join(differences):
                phrases.append(f"{format_numbers(flight.aircraft)} {text}")
    return "; ".join(phrases)
