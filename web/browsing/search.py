"""The home page, search, and autocompletion."""

from collections import Counter
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from annexes.problems import Ambiguous, BadParameter, NotFound
from annexes.reading import Hit, Reader, parse_year
from annexes.schema.collections import COLLECTIONS
from rules import words
from rules.collections import PLATFORMS
from rules.force_units import load_names
from rules.load_years import is_available
from rules.names import fold
from rules.references import Reference
from web.accounts.access import reader_for
from web.paging import paginate
from web.presenting.messages import format_message
from web.presenting.values import url_of

HITS_TO_A_PAGE = 30
MOST_OFFERED = 8


def home(request: HttpRequest) -> HttpResponse:
    reader = reader_for(request)
    counts = reader.record_counts()
    annexes_first = sorted(COLLECTIONS.values(), key=lambda collection: not collection.annex)
    context = {
        "contents": [(collection, counts.get(collection.name, 0)) for collection in annexes_first],
        "counts": counts,
        "changes": reader.history.changes(reader.history.change_numbers()[:4]),
        "release": reader.latest_release(),
    }
    return render(request, "web/home.html", context)


def search_results(request: HttpRequest) -> HttpResponse:
    reader, text = reader_for(request), request.GET.get("q", "").strip()
    year = None
    try:
        year = parse_year(request.GET.get("year"))
        hits, fault = reader.search(text, year=year), ""
    except BadParameter as error:
        hits, fault = [], format_message(error, reader)
    page = paginate(request, hits, HITS_TO_A_PAGE)
    rows = _describe_hits(reader, list(page))
    context = {"text": text, "year": year, "hits": rows, "page": page, "fault": fault}
    return render(request, "web/search.html", context, status=400 if fault else 200)


def complete_names(request: HttpRequest) -> HttpResponse:
    """Return JSON completions for `q`. Each one's `text` is its name, with what tells it from a namesake."""
    reader, year = reader_for(request), parse_year(request.GET.get("year"))
    among = [name for name in request.GET.get("among", "").split(",") if name] or list(COLLECTIONS)
    hits = reader.search(request.GET.get("q", ""), among, MOST_OFFERED, year)
    namesakes = reader.find_by_names(hit.name for hit in hits)
    uses = Counter(fold(name) for reference, name in namesakes.items() if reference.collection in among)
    keys = Counter(hit.key for hit in hits)
    # A box for a unit takes a name with its nation. Other boxes hold lines, where brackets mean other things.
    is_for_unit = set(among) == set(PLATFORMS)
    platforms = [reference for reference in namesakes if reference.collection in PLATFORMS]
    distinct = reader.distinct_names(platforms) if is_for_unit else {}
    offered = []
    for hit, row in zip(hits, _describe_hits(reader, hits), strict=True):
        unique = distinct.get(hit.reference) or (hit.key if keys[hit.key] == 1 else hit.reference)
        label = " · ".join(filter(None, [hit.name, hit.hull_label, hit.years, row["nation"], row["kind"]]))
        text = _hull_text(reader, hit, year) if hit.hull and (is_for_unit or year) else ""
        text = text or (hit.name if uses[fold(hit.name)] == 1 else unique)
        offered.append({"text": text, "label": label, "url": url_of(hit.reference)})
    return JsonResponse({"results": offered})


def _hull_text(reader: Reader, hit: Hit, year: int | None) -> str:
    """Return the hull's name, or else her name and number, if a box takes it as this hit. Otherwise ""."""
    for text in (hit.hull or "", hit.hull_label):
        with suppress(NotFound, Ambiguous):
            if (picked := reader.pick(text, PLATFORMS, year)).hull and picked.reference == hit.reference:
                return text
    return ""


def complete_loads(request: HttpRequest) -> HttpResponse:
    """Return the loads that the aircraft `q` has in `year` as JSON completions, or none if it is unknown."""
    reader, year = reader_for(request), parse_year(request.GET.get("year"))
    try:
        aircraft = reader.document(
            reader.pick(request.GET.get("q", ""), ["aircraft"], year, for_force=True).reference
        )
    except (NotFound, Ambiguous):
        return JsonResponse({"results": []})
    offered = []
    for name, load in zip(load_names(aircraft), aircraft["derived"]["ordnance_loads"], strict=True):
        if is_available(load["from_year"], year):
            label = ", ".join(f"{weapon['count']} × {weapon['name']}" for weapon in load["weapons"])
            offered.append({"text": name, "label": label})
    return JsonResponse({"results": offered})


def _describe_hits(reader: Reader, hits: list[Hit]) -> list[dict[str, Any]]:
    """Return a dict for each hit, with its collection, its nation's name and its kind in words."""
    nations = reader.names(f"nations/{hit.nation}" for hit in hits)
    rows = []
    for hit in hits:
        collection, nation = COLLECTIONS[hit.collection], nations.get(Reference(f"nations/{hit.nation}"), "")
        kind = words.format_ship_type(hit.type) if hit.type else collection.singular.capitalize()
        rows.append({"hit": hit, "collection": collection, "nation": nation, "kind": kind})
    return rows
