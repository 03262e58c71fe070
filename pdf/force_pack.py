"""A force's pack: every page that the players and the referee need for one scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import ceil
from typing import Any

from pdf.forms.air_card import air_card
from pdf.forms.air_stores import Airframe
from pdf.forms.figures import Figures
from pdf.forms.harpoon_card import harpoon_card
from pdf.forms.ship_sheet import ship_sheet
from pdf.job import PAPERS, Job, Printed, PrintError, require_choice
from pdf.layout.pages import Page, Sheet, paginate, paginate_shared
from pdf.publish import render_pages, render_sheets
from pdf.scenario.air_operations import air_operations, starting_rows
from pdf.scenario.counters import counter_pages
from pdf.scenario.log_sheet import log_sheet
from pdf.scenario.members import figures_of, sides_to_print
from pdf.scenario.referee import referee_sheet
from pdf.scenario.roster import roster_sheet
from pdf.unit_sheets import FORMS, blank
from rules.harpoon.forces import Member, Side
from rules.harpoon.units.platforms import Ship
from rules.references import Reference

_MOST_SHEETS_ON_A_PAGE = 6  # Even the shortest form is taller than a seventh of a page.


@dataclass(frozen=True)
class PackOptions:
    log_per_unit: bool = False
    log_pages: int = 1
    one_per_page: bool = False
    """If True, air cards, small craft and Form 4s each get a page of their own."""
    without_card: bool = False

    def may_share_page(self, ship: Member) -> bool:
        """Return True if the ship is of the small size class and `one_per_page` is off."""
        is_small = isinstance(ship.platform, Ship) and ship.platform.size_class.value == "small"
        return is_small and not self.one_per_page


def pack(
    job: Job, force_reference: str, *, side: str | None = None, form: int | None = None, **layout: Any
) -> Printed:
    """Return a PDF of each side's roster and forms, the counters and the card, or of one `form` alone.

    `layout` takes the fields of `PackOptions`.
    """
    options = PackOptions(**layout)
    if Reference(force_reference).collection != "forces":
        raise PrintError(f"{force_reference} is not a force.")
    force = Figures.of(job, force_reference)
    sides = sides_to_print(force, side)
    title = force["name"] if side is None else f"{force['name']}: {sides[0].name}"
    if form is None:
        if not sides:
            raise PrintError(f"{title} has no sides or units to print.")
        return render_pages(job, title, pack_pages(force, sides, options, referee=side is None))
    require_choice("form", form, FORMS)
    options = replace(options, one_per_page=True)
    sheets = [sheet for side in sides for sheet in _build_forms(force, side, form, options, depth=0)]
    if not sheets:
        printed, notice = blank(job, form), f"No unit of {title} needs a Form {form}, so it is blank."
        return replace(printed, notices=(notice, *printed.notices))
    return render_sheets(job, f"{title}, Form {form}", sheets)


def pack_pages(
    force: Figures, sides: Sequence[Side], options: PackOptions, *, referee: bool
) -> Iterator[Page]:
    """Yield the pack's pages: the referee's if asked for, each side's, the counters and the card."""
    job, paper = force.job, PAPERS[force.job.paper]
    batches = [[referee_sheet(force, sides)]] if referee else []
    batches += [batch for side in sides for batch in _sheet_batches(force, side, options)]
    job.check_length(sum(ceil(len(batch) / _MOST_SHEETS_ON_A_PAGE) for batch in batches))
    page_count, count_page = 0, job.page_counter()
    for batch in job.with_progress(batches):
        if batch[1:]:
            pages = paginate_shared(batch, paper, count_page)
        else:
            pages = paginate(batch[0], paper, count_page=count_page)
        page_count += len(pages)
        yield from pages
    yield from counter_pages(job, sides, page_count)
    for sheet in [] if options.without_card else harpoon_card(job):
        yield from paginate(sheet, paper)


def describe_pack(side: Side) -> list[str]:
    """Return phrases that list what the pack holds for a side, including its ships' own aircraft."""
    cards = [
        f"{len(flight.aircraft)} × {flight.aircraft[0].class_name}"
        + (f" from {flight.aboard.label}" if flight.aboard else "")
        for flight in side.flights
    ]
    operations = [base.label for base in side.air_bases]
    ships = [ship.label for ship in side.ships]
    forms = {"ship sheets": ships, "air cards": cards, "air operations": operations}
    phrases = [f"{title} for {', '.join(names)}" for title, names in forms.items() if names]
    allies = ", ".join(ally.name for ally in side.allies)
    roster = "a roster with its engagement sheet" + f" and its allies' units ({allies})" * bool(allies)
    return [roster, *phrases, "a log", *["counters"] * bool(side.members)]


def _sheet_batches(force: Figures, side: Side, options: PackOptions) -> Iterator[list[Sheet]]:
    """Yield a side's sheets in lists. The sheets of one list may share pages."""
    forms = (list(_build_forms(force, side, form, options, depth=1)) for form in FORMS)
    ships, cards, logs, operations = forms
    is_small = [options.may_share_page(ship) for ship in side.ships]
    short = [*compress(ships, is_small), *cards, *operations]
    yield [roster_sheet(force, side)]
    yield from ([sheet] for sheet, small in zip(ships, is_small, strict=True) if not small)
    yield from ([sheet] for sheet in short) if options.one_per_page else filter(None, [short])
    yield from ([sheet] for sheet in logs)


def _build_forms(force: Figures, side: Side, form: int, options: PackOptions, depth: int) -> Iterator[Sheet]:
    """Yield the side's copies of Form 1, 2, 3 or 4, bookmarked at `depth`."""
    if form == 1:
        for ship in side.ships:
            figures = figures_of(force.job, ship.element)
            yield ship_sheet(figures, ship.own_name, ship.number, depth, short=options.may_share_page(ship))
    elif form == 2:
        for flight in side.flights:
            airframes = [Airframe(airframe.number, airframe.own_name) for airframe in flight.aircraft]
            aboard = flight.aboard.label if flight.aboard else None
            figures = figures_of(force.job, flight.element)
            load = flight.element.load_index
            yield air_card(figures, airframes, None if load is None else [load], aboard, depth)
    elif form == 3:
        owners: list[Member | None] = [*side.members] if options.log_per_unit else [None]
        for unit in owners:
            yield from (log_sheet(force, side, unit, depth, page + 1) for page in range(options.log_pages))
    else:
        for base in side.air_bases:
            yield air_operations(force, base, list(starting_rows(side.flights_aboard(base))), depth)
