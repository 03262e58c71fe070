"""A force's order of battle, as the forms need it."""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby

from pdf.forms.condition import format_no_load
from pdf.forms.figures import Figures, with_count
from pdf.job import Job, PrintError
from pdf.layout.cells import SMALL, Blank, Cell, Words, stack
from rules.errors import RuleError
from rules.harpoon import forces
from rules.harpoon.forces import Element, Member, Side
from rules.harpoon.units.platforms import OrdnanceLoad


def sides_to_print(force: Figures, chosen: str | None = None) -> list[Side]:
    """Return the force's sides, or the `chosen` one. Raise `PrintError` if they cannot be printed."""
    catalog = force.job.catalog
    try:
        return forces.order_of_battle(catalog, forces.force_document(catalog, force.reference), chosen)
    except forces.TooManyUnits:
        raise PrintError(
            f"A pack holds at most {forces.MOST_UNITS:,} ships and aircraft, counting those that its"
            " ships carry. Print one side at a time, or divide the force."
        ) from None
    except RuleError as error:
        raise PrintError(str(error)) from None


def figures_of(job: Job, element: Element) -> Figures:
    """Return the figures of an element's ships or aircraft, with their own condition and loads."""
    return Figures.of_unit(job, element.platform)


def load_cell(element: Element, blank_width: float) -> Cell:
    """Return a cell of a flight's load over its stores, of why it has none, or a blank to choose one in."""
    if (load := element.load) is None:
        reason = format_no_load(element.platform)
        return Words(reason) if reason else Blank(blank_width, stroke=0)
    return stack(Words(load.name), Words(format_stores(load), SMALL))


def format_stores(load: OrdnanceLoad) -> str:
    return ", ".join(with_count(count, weapon.name) for weapon, count in load.stores.items())


def format_numbers(members: Sequence[Member]) -> str:
    """Return the members' counter numbers, with each run as a span: A1, A3–A5."""
    runs = groupby(enumerate(members), lambda pair: int(pair[1].number[1:]) - pair[0])
    numbers = ([member.number for _, member in run] for _, run in runs)
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in numbers)


def labels_of(side: Side) -> list[str]:
    """Return a label for each ship, flight and airfield."""
    flights = (
        f"{format_numbers(flight.aircraft)} {flight.aircraft[0].class_name}" for flight in side.flights
    )
    return [*(ship.label for ship in side.ships), *flights, *(airfield.label for airfield in side.airfields)]


def group_members(side: Side, likeness: Callable[[Element], Hashable]) -> list[list[Member]]:
    """Return the side's members, grouped by class and by the `likeness` of their elements."""
    groups: dict[Hashable, list[Member]] = {}
    for member in side.members:
        groups.setdefault((member.platform.reference, likeness(member.element)), []).append(member)
    return list(groups.values())
