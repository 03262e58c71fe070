"""Choosing the printout for ships, aircraft or a force, and telling whether it has changed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from pdf.cards import CARDS
from pdf.drawing.shapes import flatten
from pdf.force_pack import PackOptions, pack, pack_pages
from pdf.forms.figures import Figures
from pdf.forms.rule_tables import HARPOON
from pdf.job import Job, Printed, PrintError
from pdf.layout.pages import Page
from pdf.publish import lay_out
from pdf.scenario.members import sides_to_print
from pdf.systems import system_sheets, unit_cards_of
from pdf.unit_sheets import platform_sheet, sheets
from rules.references import Reference

_OUTDATED = (
    "This edition was made under earlier rules. Its figures are printed with today's rates of fire and"
    " director modes, which differ."
)


def units(
    job: Job,
    references: Sequence[str],
    *,
    system: str | None = None,
    side: str | None = None,
    form: int | None = None,
    own_names: Sequence[str | None] = (),
    **layout: Any,
) -> Printed:
    """Return a PDF of a force's pack, of ships' and aircraft's sheets, or of another system's cards."""
    if system is not None and system != HARPOON:
        return system_sheets(job, references, system, side=side, own_names=own_names)
    if Reference(references[0]).collection == "forces":
        printed = pack(job, references[0], side=side, form=form, **layout)
    else:
        printed = sheets(job, references, own_names)
    if any(_is_outdated(job, reference, side) for reference in references):
        return replace(printed, notices=(_OUTDATED, *printed.notices))
    return printed


def _is_outdated(job: Job, reference: str, side_name: str | None = None) -> bool:
    """Return True if the ship, or any in the force, was stored with other rates or targets than today's."""
    if Reference(reference).collection != "forces":
        return job.catalog.is_outdated(reference)
    sides = sides_to_print(Figures.of(job, reference), side_name)
    return any(job.catalog.is_outdated(ship.platform.reference) for side in sides for ship in side.ships)


def needs_reprinting(before: Job, after: Job, reference: str, system: str) -> bool:
    """Return True if the record can be printed in the game system, and prints differently than `before`.

    A ship stored under earlier rules counts as different. Footers do not. Layout stops at a difference.
    """
    pages = _page_shapes(after, reference, system)
    if (first := next(pages, None)) is None:
        return False
    earlier = _page_shapes(before, reference, system) if reference in before.documents else ()
    differs = any(new != old for new, old in zip_longest(chain([first], pages), earlier))
    return differs or (system == HARPOON and _is_outdated(before, reference))


def card_needs_reprinting(before: Job, after: Job, system: str) -> bool:
    """Return True if the game system's reference card differs between the two jobs."""
    cards = (lay_out(job, CARDS[system](job)) for job in (before, after))
    old, new = ([list(flatten(page.shapes)) for page in pages] for pages in cards)
    return old != new


def _page_shapes(job: Job, reference: str, system: str) -> Iterator[Sequence[object]]:
    """Yield the shapes on each page of a record's form, pack or cards, stopping at a `PrintError`."""
    pages: Iterable[Page]
    with suppress(PrintError):
        if system != HARPOON:
            pages = lay_out(job, unit_cards_of(job, [reference], system)[0])
        elif Reference(reference).collection != "forces":
            pages = lay_out(job, [platform_sheet(job, reference)])
        else:
            force = Figures.of(job, reference)
            sides = sides_to_print(force)
            pages = pack_pages(force, sides, PackOptions(), referee=True) if sides else ()
        yield from (list(flatten(page.shapes)) for page in pages)
