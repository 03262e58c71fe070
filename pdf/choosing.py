"""Which pages a request for some units, or for one force, stands for."""

from collections.abc import Sequence
from typing import Any

from pdf.cards import CARDS
from pdf.drawing.shapes import marks
from pdf.force_pack import PackOptions, pack, whole_pack
from pdf.forms.figures import Figures
from pdf.forms.rule_tables import HARPOON
from pdf.job import PAPERS, Job, Printed, PrintError
from pdf.layout.pages import Sheet, paginate
from pdf.scenario.sides import sides_of
from pdf.systems import system_sheets, unit_cards_of
from pdf.unit_sheets import sheet_of, sheets
from rules.references import Reference


def units(
    job: Job,
    references: Sequence[str],
    *,
    system: str | None = None,
    side: str | None = None,
    form: int | None = None,
    **layout: Any,
) -> Printed:
    """Another system's cards, or else Harpoon's pack for a force and its sheets for ships and aircraft."""
    if system is not None and system != HARPOON:
        return system_sheets(job, references, system, side=side)
    if Reference(references[0]).collection == "forces":
        return pack(job, references[0], side=side, form=form, **layout)
    return sheets(job, references)


def ink_of(job: Job, reference: str, system: str) -> list[object]:
    """Return all that a record's sheet, pack or cards put on paper, but for the footers.

    It is empty if the game system cannot print the record.
    """
    try:
        if system != HARPOON:
            return _ink(job, unit_cards_of(job, [reference], system)[0])
        if Reference(reference).collection != "forces":
            return _ink(job, [sheet_of(job, reference)])
        force = Figures.of(job, reference)
        pages = whole_pack(force, sides, PackOptions(), referee=True) if (sides := sides_of(force)) else ()
        return [list(marks(page.shapes)) for page in pages]
    except PrintError:
        return []


def ink_of_card(job: Job, system: str) -> list[object]:
    """Return the same for a game system's reference card."""
    return _ink(job, CARDS[system](job))


def _ink(job: Job, sheets: Sequence[Sheet]) -> list[object]:
    return [list(marks(page.shapes)) for sheet in sheets for page in paginate(sheet, PAPERS[job.paper])]
