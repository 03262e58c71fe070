"""The home page, search, and autocompletion."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from annexes.problems import Ambiguous, NotFound
from annexes.reading import Hit, Reader
from annexes.schema.collections import COLLECTIONS
from rules import words
from rules.collections import PLATFORMS
from rules.force_units import load_names
from rules.names import fold
from rules.references import Reference
from web.accounts.access import reader_for
from web.paging import paginate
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
    page = paginate(request, reader.search(text), HITS_TO_A_PAGE)
    context = {"text": text, "hits": _describe_hits(reader, list(page)), "page": page}
    return render(request, "web/search.html", context)


def complete_names(request: HttpRequest) -> HttpResponse:
    """Return JSON completions for `q`. Each one's `text` is its name, with what tells it from a namesake."""
    reader = reader_for(request)
    among = [name for name in request.GET.get("among", "").split(",") if name] or list(COLLECTIONS)
    hits = reader.search(request.GET.get("q", ""), among, MOST_OFFERED)
    namesakes = reader.find_by_names(hit.name for hit in hits)
    uses = Counter(fold(name) for reference, name in namesakes.items() if reference.collection in among)
    keys = Counter(hit.key for hit in hits)
    # A box for a unit takes a name with its nation. Other boxes hold lines, where brackets mean other things.
    platforms = [reference for reference in namesakes if reference.collection in PLATFORMS]
    distinct = reader.distinct_names(platforms) if set(among) == set(PLATFORMS) else {}
    offered = []
    for hit, row in zip(hits, _describe_hits(reader, hits), strict=True):
        unique = distinct.get(hit.reference) or (hit.key if keys[hit.key] == 1 else hit.reference)
        label = " · ".join(filter(None, [hit.name, row["nation"], row["kind"]]))
        text = hit.name if uses[fold(hit.name)] == 1 else unique
        offered.append({"text": text, "label": label, "url": url_of(hit.reference)})
    return JsonResponse({"results": offered})


def complete_loads(request: HttpRequest) -> HttpResponse:
    """Return the ordnance loads of the aircraft `q` as JSON completions, which are empty if it is unknown."""
    reader = reader_for(request)
    try:
        aircraft = reader.document(reader.find(request.GET.get("q", ""), ["aircraft"]))
    except (NotFound, Ambiguous):
        return JsonResponse({"results": []})
    labels = [
        ", ".join(f"{weapon['count']} × {weapon['name']}" for weapon in load["weapons"])
        for load in aircraft["derived"]["ordnance_loads"]
    ]
    offered = zip(load_names(aircraft), labels, strict=True)
    return JsonResponse({"results": [{"text": name, "label": label} for name, label in offered]})


def _describe_hits(reader: Reader, hits: list[Hit]) -> list[dict[str, Any]]:
    """Return a dict for each hit, with its collection, its nation's name and its kind in words."""
    nations = reader.names(f"nations/{hit.nation}" for hit in hits)
    rows = []
    for hit in hits:
        collection, nation = COLLECTIONS[hit.collection], nations.get(Reference(f"nations/{hit.nation}"), "")
        kind = words.format_ship_type(hit.type) if hit.type else collection.singular.capitalize()
        rows.append({"hit": hit, "collection": collection, "nation": nation, "kind": kind})
    return rows
