"""Printing: a record's sheet, a pack for picked units, the book, cards, blank forms and the workbook."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import Right
from annexes import rate_limits
from annexes.problems import NotFound, Refused
from annexes.reading import PrintOptions, parse_year, print_request
from annexes.reading.filters import Query
from annexes.reading.page_limits import TooManyPages
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.writing.preview import preview
from rules.collections import PLATFORMS
from rules.errors import quoted
from rules.names import fold
from rules.references import Reference
from rules.registry import SYSTEMS
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import creating
from web.editing.picks import picked_units
from web.editing.record_form import RecordForm
from web.editing.submissions import write_once
from web.presenting.sections import TITLES
from web.printing.delivery import deliver_pdf, empty_card_warnings, last_options
from web.printing.pick_form import PickForm

PRINTABLE = {*PLATFORMS, "forces"}
_PACK_FIELDS = ["name", "year", "start_time", "sea_state", "sides", "airfields", "units"]


def other_systems(collection: Collection) -> list[tuple[str, str]]:
    """Return the key and title of each other game system that prints this kind of record."""
    kinds = PLATFORMS if collection.name == "forces" else [collection.name]
    return [(system.key, TITLES[system.key]) for system in SYSTEMS if any(map(system.profile, kinds))]


def print_page(request: HttpRequest) -> HttpResponse:
    """Render the Print page, which offers packs, the book, the workbook, cards and blank forms.

    Units that are named in its box lead on to the pack's form.
    """
    picks = PickForm(reader_for(request), request.GET if "names" in request.GET else None)
    if picks.is_valid():
        return redirect(picks.pack_url())
    with reader_for(request).snapshot() as reader:
        forces = reader.fetch(reader.select(Query(COLLECTIONS["forces"])).references(0, 12))
    context = {
        "picks": picks,
        "options": last_options(request),
        "blanks": print_request.FORMS,
        "cards": TITLES,
        "forces": sorted(forces.items()),
        "release": reader.latest_release(),
    }
    return render(request, "web/print.html", context, status=400 if picks.is_bound else 200)


@access.limit_as_costly
def print_sheet(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Return the PDF of a platform's sheet or a force's pack. Other records are 404; merged ones redirect."""
    if collection.name not in PRINTABLE:
        raise NotFound("Only ships, aircraft and forces have a sheet. The rest is in the Data Annex Book.")
    reference = Reference.of(collection.name, key)
    wanted = PrintOptions(request.GET).to_request([reference])
    # The button beside a side overrides the choice among the print options.
    wanted = replace(wanted, side=request.GET.get("pack_of") or wanted.side)
    reader = reader_for(request, request.GET.get("release"))
    if into := reader.document_row(reference).merged_into:
        return redirect(request.get_full_path().replace(f"/{key}/", f"/{into}/", 1))
    if wanted.year and wanted.takes_year:
        wanted = reader.pick_subjects(wanted, [reference], PLATFORMS)
        [reference] = wanted.subjects
    document = reader.document(reference)
    units = [unit["platform"] for unit in document.get("units", ()) if wanted.side in (None, unit["side"])]
    warnings = empty_card_warnings(wanted, reader.fetch(units) if units else {reference: document})
    return deliver_pdf(request, wanted, reader.print(wanted), document["name"], warnings)


@access.limit_as_costly
def download(request: HttpRequest) -> HttpResponse:
    """Return the PDF of the Data Annex Book, or of a `card` or a `blank` form if one is asked for."""
    wanted = PrintOptions(request.GET).to_request()
    printed = reader_for(request, request.GET.get("release")).print(wanted)
    card = f"{TITLES.get(wanted.card or '', wanted.card)} reference card"
    title = f"Form {wanted.blank}" if wanted.blank else card
    return deliver_pdf(request, wanted, printed, "Data Annex Book" if wanted.is_book else title)


@write_once(lambda sent: "save" in sent)
def pack_page(request: HttpRequest) -> HttpResponse:
    """Render the pack form. On a post, print its units as an unsaved force, or save that force."""
    forces, posted = COLLECTIONS["forces"], request.method == "POST"
    year = None if posted else parse_year(request.GET.get("year"))
    units = [] if posted else picked_units(request, year)
    start = {**forces.blank, "name": "Game night", "year": year, "units": units}
    form = RecordForm(forces, start, request.POST if posted else None, only=_PACK_FIELDS)
    # The year that is posted is the force's own.
    sent = {name: text for name, text in request.POST.items() if name != "year"}
    options = PrintOptions(sent) if posted else last_options(request)
    if posted and "save" in request.POST:
        if refusal := access.require_right(request, Right.BUILD_FORCES):
            return refusal
        if response := creating.save_new(request, form):
            return response
    elif posted and (response := _print_pack(request, form, options)):
        return response
    return render(request, "web/pack.html", {"form": form, "options": options}, status=400 if posted else 200)


def _print_pack(request: HttpRequest, form: RecordForm, options: PrintOptions) -> HttpResponse | None:
    """Return the unsaved force's pack or its notices, or None with the errors on the forms."""
    rate_limits.admit_costly(request)
    try:
        force = preview(form.draft())
    except Refused as refused:
        form.add_errors(refused.errors)
        return None
    if not force.document["units"]:
        form.add_error("units", "Name at least one ship or aircraft.")
    names = [side["name"] for side in force.document["sides"]]
    if (side := options["side"].value()) and fold(side) not in map(fold, names):
        options.add_error("side", f"There is no side {quoted(side)}. The sides are: {', '.join(names)}.")
    if form.errors or not options.is_valid():
        return None
    wanted = options.to_request([force.reference])
    try:
        printed = reader_for(request).print(wanted, unsaved=force.documents)
    except TooManyPages as error:
        form.add_error(None, str(error))
        return None
    warnings = [notice.text for notice in force.notices if notice.kind.is_warning or "units" in notice.path]
    return deliver_pdf(request, wanted, printed, f"{force.document['name']} pack", warnings)
