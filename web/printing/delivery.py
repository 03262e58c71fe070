"""Handing over a printout: its notices first, a name that tells it apart, and its options kept."""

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


def remembered(request: HttpRequest, systems: Container[str] = print_request.GAME_SYSTEMS) -> PrintOptions:
    """Return the options as this browser last used them, without a game that is not among `systems`."""
    last = PrintOptions(QueryDict(request.COOKIES.get(_COOKIE, "")[:200]))
    kept = last.cleaned_data if last.is_valid() else {}
    if kept.get("system") not in systems:
        kept = {**kept, "system": None}
    return PrintOptions(initial={name: kept[name] for name in _KEPT if kept.get(name)})


def summary(options: PrintOptions) -> str:
    chosen = {"paper": "a4", "distances": "nm", **options.initial}
    said = [print_request.PAPERS[chosen["paper"]], print_request.DISTANCES[chosen["distances"]].lower()]
    system = chosen.get("system", HARPOON)
    return ", ".join(said + [print_request.GAME_SYSTEMS[system]] * (system != HARPOON))


def deliver(
    request: HttpRequest, wanted: PrintRequest, printed: pdf.Printed, name: str, warnings: Iterable[str] = ()
) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    if CHECK in sent and (notices := [*warnings, *printed.notices]):
        return notices_first(request, notices)
    is_other_game = wanted.system != HARPOON and wanted.subjects
    system = print_request.GAME_SYSTEMS[wanted.system] if is_other_game else None
    title = " ".join(filter(None, [name, wanted.side, system, sent.get("release")]))
    response = pdf_response(printed.content, title)
    if "paper" in sent:
        kept = {**remembered(request).initial, **{one: getattr(wanted, one) for one in _KEPT if one in sent}}
        response.set_cookie(_COOKIE, urlencode(kept), max_age=_KEPT_SECONDS, samesite="Lax", httponly=True)
    return response


def notices_first(request: HttpRequest, notices: Iterable[str], verb: str = "print") -> HttpResponse:
    """A page of the notices, with a button that asks again without `CHECK`."""
    sent = request.POST if request.method == "POST" else request.GET
    again = [(box, value) for box, values in sent.lists() if box != CHECK for value in values]
    return render(request, "web/before_printing.html", {"notices": notices, "again": again, "verb": verb})


def empty_cards(wanted: PrintRequest, documents: Mapping[str, Record]) -> Iterator[str]:
    """A warning for each of these ships and aircraft that has no figure of its own for the game."""
    system = next(one for one in SYSTEMS if one.key == wanted.system)
    for reference, document in documents.items():
        fields = system.profile(Reference(reference).collection)
        if fields and all(document.get(one.name) is None for one in fields):
            yield (
                f"{document['name']} has no figures for {system.title}, so its card has only estimates and"
                " empty boxes."
            )
        elif system.key == HARPOON and document["derived"].get("damage_points", 0) is None:
            yield f"{document['name']} has no tonnage, so its damage points and most of its sheet are empty."
