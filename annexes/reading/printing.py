"""Handing a print job to `pdf`, under the viewer's page limit."""

import sys
from dataclasses import asdict, replace
from functools import partial

import pdf
from annexes.problems import AnnexError
from annexes.reading import page_limits
from annexes.reading.difference_text import format_diffs
from annexes.reading.errata import Errata
from annexes.reading.print_request import HARPOON, PACK_OPTIONS, PrintRequest


def render_request(job: pdf.Job, request: PrintRequest, *, editor: bool) -> pdf.Printed:
    """Render the request as a PDF within the page limit, adding a notice for each option that was ignored."""
    check_length = partial(page_limits.admit_printout, editor=editor, advice=_advice_to_print_less(request))
    try:
        result = _render(replace(job, check_length=check_length), request)
    except pdf.PrintError as error:
        raise AnnexError(str(error)) from error
    force_year = job.documents[request.subjects[0]].get("year") if request.subjects else None
    ignored = request.ignored_option_notices(force_year)
    return replace(result, notices=(*request.warnings, *ignored, *result.notices))


def render_errata(job: pdf.Job, errata: Errata, *, editor: bool) -> pdf.Printed:
    """Render the errata as a PDF, within an editor's or a visitor's page limit. Raises `TooManyPages`."""
    advice = "Choose two releases that are closer together."
    job = replace(job, check_length=partial(page_limits.admit_printout, editor=editor, advice=advice))
    diffs = format_diffs(errata.abridged().records, errata.names, longest=sys.maxsize)
    return pdf.errata(
        job, errata.first, errata.second, [*map(asdict, diffs)], errata.checklist(), errata.thanks()
    )


def _advice_to_print_less(request: PrintRequest) -> str:
    if not request.subjects:
        return "Export the workbook, which has the same figures."
    if request.subjects[0].collection != "forces":
        return "Print fewer ships and aircraft at a time."
    is_pack = request.system == HARPOON
    savings = {
        "one log for each side": is_pack and request.log_per_unit,
        "fewer pages of log": is_pack and request.log_pages > 1,
        "several sheets to a page": is_pack and request.one_per_page,
        "one side at a time": not request.side,
        "fewer units": True,
    }
    return f"Print {', or '.join(saving for saving, applies in savings.items() if applies)}."


def _render(job: pdf.Job, request: PrintRequest) -> pdf.Printed:
    """Render what the request asks for: its subjects, a blank form, a reference card or the book."""
    if request.subjects:
        options = {
            name: getattr(request, name) for name in ("system", "side", "form", "own_names", *PACK_OPTIONS)
        }
        return pdf.units(job, request.subjects, **options)
    if request.blank:
        return pdf.blank(job, request.blank)
    return pdf.card(job, request.card) if request.card else pdf.book(job)
