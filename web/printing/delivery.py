"""Sends a printout: shows its notices first, names the file, and saves the options in a cookie."""

from collections.abc import Container, Iterable, Iterator, Mapping
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

import pdf
from annexes.downloads import pdf_response
from annexes.reading import print_request
from annexes.reading.print_request import HARPOON, PrintOptions, PrintRequest
from rules.records import Record
from rules.references import Reference
from rules.registry import SYSTEMS

CHECK = "check"
"""The site's own forms send it, to be shown any notices. An address without it gives the PDF at once."""
_COOKIE, _KEPT_SECONDS = "print", 365 * 24 * 3600
_KEPT = ("paper", "distances", "scale", "system")


def last_options(request: HttpRequest, systems: Container[str] = print_request.GAME_SYSTEMS) -> PrintOptions:
    """Return the options as this browser last used them, without a game that is not among `systems`."""
    last = PrintOptions(QueryDict(request.COOKIES.get(_COOKIE, "")[:200]))
    values = last.cleaned_data if last.is_valid() else {}
    if values.get("system") not in systems:
        values = {**values, "system": None}
    return PrintOptions(initial={name: values[name] for name in _KEPT if values.get(name)})


def summarize_options(options: PrintOptions) -> str:
    """Return the form's initial paper, distances and any game but Harpoon, as in "A4, nautical miles"."""
    chosen = {"paper": "a4", "distances": "nm", **options.initial}
    parts = [print_request.PAPERS[chosen["paper"]], print_request.DISTANCES[chosen["distances"]].lower()]
    system = chosen.get("system", HARPOON)
    return ", ".join(parts + [print_request.GAME_SYSTEMS[system]] * (system != HARPOON))


def deliver_pdf(
    request: HttpRequest, wanted: PrintRequest, printed: pdf.Printed, name: str, warnings: Iterable[str] = ()
) -> HttpResponse:
    """Return the PDF, or a page of its notices if `CHECK` was sent. Options that were sent go in a cookie."""
    sent = request.POST if request.method == "POST" else request.GET
    if CHECK in sent and (notices := [*warnings, *printed.notices]):
        return render_notices(request, notices)
    is_other_game = wanted.system != HARPOON and wanted.subjects
    system = print_request.GAME_SYSTEMS[wanted.system] if is_other_game else None
    title = " ".join(filter(None, [name, wanted.side, system, sent.get("release")]))
    response = pdf_response(printed.content, title)
    if "paper" in sent:
        chosen = {option: getattr(wanted, option) for option in _KEPT if option in sent}
        options = {**last_options(request).initial, **chosen}
        response.set_cookie(_COOKIE, urlencode(options), max_age=_KEPT_SECONDS, samesite="Lax", httponly=True)
    return response


def render_notices(request: HttpRequest, notices: Iterable[str], verb: str = "print") -> HttpResponse:
    """Render the notices, with a button that repeats the request without `CHECK`."""
    sent = request.POST if request.method == "POST" else request.GET
    again = [(box, value) for box, values in sent.lists() if box != CHECK for value in values]
    return render(request, "web/before_printing.html", {"notices": notices, "again": again, "verb": verb})


def empty_card_warnings(wanted: PrintRequest, documents: Mapping[str, Record]) -> Iterator[str]:
    """Yield a warning for each platform with no figures at all for the game, or for Harpoon no tonnage."""
    system = next(system for system in SYSTEMS if system.key == wanted.system)
    for reference, document in documents.items():
        fields = system.profile(Reference(reference).collection)
        if fields and all(document.get(field.name) is None for field in fields):
            yield (
                f"{document['name']} has no figures for {system.title}, so its card has only estimates and"
                " empty boxes."
            )
        elif system.key == HARPOON and document["derived"].get("damage_points", 0) is None:
            yield f"{document['name']} has no tonnage, so its damage points and most of its sheet are empty."
