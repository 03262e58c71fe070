"""Forms outside any scenario: for classes of ship and types of aircraft, or blank."""

from collections.abc import Sequence
from itertools import zip_longest

from pdf.forms.air_card import air_card
from pdf.forms.figures import Figures
from pdf.forms.ship_sheet import ship_sheet
from pdf.job import Job, Printed, PrintError, require_choice
from pdf.layout.pages import Sheet
from pdf.publish import render_sheets
from pdf.scenario.air_operations import air_operations
from pdf.scenario.log_sheet import log_sheet
from rules.references import Reference

FORMS = (1, 2, 3, 4)


def sheets(job: Job, references: Sequence[str], own_names: Sequence[str | None] = ()) -> Printed:
    """Return a PDF of Form 1 for each ship and Form 2 for each aircraft, in the order given.

    `own_names` has, in the same order, the name and number for each ship's sheet, or None.
    """
    forms = [platform_sheet(job, reference, name) for reference, name in zip_longest(references, own_names)]
    return render_sheets(job, forms[0].title if len(forms) == 1 else "Reference sheets", forms)


def blank(job: Job, form: int) -> Printed:
    """Return a PDF of a blank Form 1, 2, 3 or 4."""
    require_choice("form", form, FORMS)
    empty = Figures.of(job, None)
    forms = (ship_sheet(empty), air_card(empty), log_sheet(empty), air_operations(empty, None, []))
    return render_sheets(job, forms[form - 1].title, [forms[form - 1]])


def platform_sheet(job: Job, reference: str, own_name: str | None = None) -> Sheet:
    """Return Form 1 for a ship or Form 2 for an aircraft. Raises `PrintError` for any other record."""
    if Reference(reference).collection == "ships":
        return ship_sheet(Figures.of(job, reference), own_name)
    if Reference(reference).collection == "aircraft":
        listed = Figures.of(job, reference)
        return air_card(Figures.of_unit(job, job.catalog.aircraft_in(listed.reference, job.year)))
    raise PrintError(f"{reference} has no sheet. Only ships and aircraft have one.")
