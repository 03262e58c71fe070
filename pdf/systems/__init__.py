"""Cards for the game systems other than Harpoon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pdf.forms.figures import Figures
from pdf.forms.rule_tables import HARPOON
from pdf.job import Job, Printed, PrintError, require_choice
from pdf.layout.pages import Sheet
from pdf.publish import render_sheets
from pdf.scenario.members import figures_of, sides_to_print
from pdf.systems import cas, micronauts, mnr
from pdf.systems.fleet import Cards, Fleet, Subject
from pdf.systems.profile_cards import generic_cards
from rules.game_system import GameSystem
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


def system_sheets(job: Job, references: Sequence[str], system: str, *, side: str | None = None) -> Printed:
    """Return a PDF of a game system's cards for these ships, aircraft and forces, or one `side` of those."""
    require_choice("game system", system, sorted(_SYSTEMS))
    sheets, notices = unit_cards_of(job, references, system, side)
    printed = render_sheets(job, f"{_SYSTEMS[system].title} cards", sheets)
    return replace(printed, notices=(*notices, *printed.notices))


def unit_cards_of(
    job: Job, references: Sequence[str], system: str, side: str | None = None
) -> tuple[list[Sheet], list[str]]:
    """Return the game system's sheets of cards for these ships, aircraft and forces, and any notices."""
    fleets = list(_fleets(job, references, _SYSTEMS[system], side))
    unit_cards = SYSTEM_CARDS[system].units
    sheets = [sheet for fleet in fleets if fleet.ships or fleet.aircraft for sheet in unit_cards(fleet)]
    return sheets, list(dict.fromkeys(notice for fleet in fleets for notice in fleet.notices))


def _fleets(job: Job, references: Sequence[str], system: GameSystem, side: str | None) -> Iterator[Fleet]:
    """Yield a fleet for each side of each force, and last one of the ships and aircraft named directly."""
    named: dict[str, list[Subject]] = {"ships": [], "aircraft": []}
    for reference in references:
        collection, subject = Reference(reference).collection, Figures.of(job, reference)
        if collection == "forces":
            yield from _side_fleets(subject, system, side)
        elif collection in system.profiles:
            named[collection].append(Subject(subject))
        else:
            cards = " and ".join(system.profiles) or "nothing"
            raise PrintError(f"{subject['name']} has no card in {system.title}, which has cards for {cards}.")
    yield Fleet(job, system, "", named["ships"], named["aircraft"])


def _side_fleets(force: Figures, system: GameSystem, chosen: str | None) -> Iterator[Fleet]:
    """Yield a fleet for each side. A type of aircraft gets one card, if the system rates it."""
    fields = [field.name for field in system.profile("aircraft")]
    job = force.job
    for side in sides_to_print(force, chosen):
        elements = {flight.element.platform.reference: flight.element for flight in side.flights}
        types = [figures_of(job, element) for element in elements.values()]
        rated = [Subject(plane) for plane in types if any(plane[name] is not None for name in fields)]
        ships = [
            Subject(figures_of(job, ship.element), ship.number, ship.own_name)
            for ship in side.ships
            if "ships" in system.profiles
        ]
        yield Fleet(force.job, system, f"{force['name']}: {side.name}", ships, rated)
