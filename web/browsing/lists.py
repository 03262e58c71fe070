"""Browsing a collection."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString

from annexes.problems import BadParameter
from annexes.reading.filters import Query
from annexes.schema.collections import Collection
from annexes.schema.facets import Facet, facets
from rules import words
from rules.figures import fill_in_ratings
from rules.records import Record
from rules.records.common_fields import NOT_FIGURES
from web.accounts.access import reader_for
from web.browsing import filters, queries
from web.paging import PAGE, paginate
from web.presenting.messages import format_message
from web.presenting.values import Printer, basis_mark, estimate_mark, format_top_speed, join_html

MOST_COLUMNS = 7

# A collection that is not here shows its first few fields.
_COLUMNS = {
    "ships": "nation type in_service_year displacement_tons damage_points top_speed_kts total_mounts",
    "aircraft": "nation mission kind in_service_year ceiling_m range_nm ata",
    "guns": "nation caliber_mm air_range_nm air_hit_pct surface_range_nm surface_hit_pct damage",
    "missiles": "nation role guidance min_range_nm max_range_nm speed_kts warhead_kg",
    "torpedoes": "nation guidance targets speed_kts range_nm hit_pct damage",
    "air-ordnance": "nation kind guidance max_range_nm speed_kts hit_pct warhead_kg",
    "conversions": "kind rule basis quantity factor ratio",
    "sources": "author year license",
    "forces": "published start_time sea_state wind_kts visibility_pct",
}


def record_list(request: HttpRequest, collection: Collection) -> HttpResponse:
    """Render a page of the filtered collection. First redirect, if need be, to a URL without empty boxes."""
    sent = {name: text.strip() for name, text in request.GET.dict().items()}
    params = filters.merge_added_filter(collection, sent)
    if params.keys() != request.GET.keys() and len(address := _list_url(request, params)) < 2000:
        # A form sends its empty boxes too, which would clutter an address that is meant to be shared.
        return redirect(address)
    params.pop(PAGE, None)
    with reader_for(request, params.get("release")).snapshot() as reader:
        try:
            query, fault = queries.build_query(reader, collection, params), ""
        except BadParameter as error:
            query = Query(collection)
            fault = format_message(error, reader, partial(filters.filter_name, collection))
        columns, selection = _columns(query), reader.select(query)
        page = paginate(request, range(0 if fault else len(selection)))
        references = selection.references(page.start_index() - 1, page.end_index()) if page else []
        documents = reader.fetch(references)
        links = [facet for facet in columns if facet.kind == "link" and not facet.many]
        keys = [(link.target, row.get(link.member)) for link in links for row in documents.values()]
        linked = {f"{target}/{key}" for target, key in keys if key}
        printer = Printer(reader.fetch(linked), release=reader.release)
        unsure = queries.count_unsure(reader, query)
    form = filters.UsualFilters(collection, params, [facet.name for facet in _columns(Query(collection))])
    chips = []
    for name, text in params.items():
        if name != "ordering":
            without = _list_url(request, params | {name: ""})
            chips.append((filters.filter_label(collection, name), form.display_value(name, text), without))
    rows = []
    for reference in references:
        document = documents[reference]
        cells = [(facet.kind, _format_cell(collection, facet, document, printer)) for facet in columns]
        rows.append((reference, document["name"], unsure and document["out_of_service_year"] is None, cells))
    context = {
        "collection": collection,
        "form": form,
        "more": filters.AnyFilter(collection),
        "fault": fault,
        "chips": chips,
        "headings": [_heading(request, facet, params) for facet in [facets(collection)["name"], *columns]],
        "rows": rows,
        "page": page,
        "unsure": unsure,
        "sure_url": _list_url(request, params | {"out_of_service_year__isnull": "false"}),
        "release": reader.release,
    }
    return render(request, "web/list.html", context, status=400 if fault else 200)


def _list_url(request: HttpRequest, params: Mapping[str, str]) -> str:
    """Return this page's path with the non-empty parameters as its query string."""
    return f"{request.path}?{urlencode({name: text for name, text in params.items() if text})}".rstrip("?")


def _columns(query: Query) -> list[Facet]:
    """Return the facets to show beside the name: the default ones, and any filtered or sorted on."""
    known = facets(query.collection)
    entered = [name for name, facet in known.items() if name in query.collection.fields and not facet.derived]
    others = [name for name in entered if name not in NOT_FIGURES]
    usual = _COLUMNS.get(query.collection.name, "").split() or others[:MOST_COLUMNS]
    used = [term.facet.name for terms in (query.conditions, query.ordering) for term in terms]
    names = dict.fromkeys([*usual, *(name for name in used if known[name].sortable)])
    return [known[name] for name in names if name != "name"]


def _heading(request: HttpRequest, facet: Facet, params: Mapping[str, str]) -> dict[str, Any]:
    """Return a column heading's label, unit, kind, sort direction and the URL that sorts by it."""
    label, unit = filters.heading_of(facet)
    ordering = params.get("ordering", "name")
    next_order = f"-{facet.name}" if ordering == facet.name else facet.name
    return {
        "label": label,
        "unit": unit,
        "kind": facet.kind,
        "sorted": {facet.name: "ascending", f"-{facet.name}": "descending"}.get(ordering),
        "url": facet.sortable and _list_url(request, {**params, "ordering": next_order}),
    }


def _format_cell(collection: Collection, facet: Facet, document: Record, printer: Printer) -> SafeString:
    """Return the HTML of one facet of a record for the list, with any estimate or basis mark."""
    if facet.name == "top_speed_kts":
        return format_top_speed(document, printer, units=False)
    if facet.name == "type" and document["type"]:
        return join_html("", [words.format_ship_type(document["type"])])
    if facet.derived:
        value, basis = document["derived"].get(facet.member), document["derived"]["basis"].get(facet.member)
        return printer.format_derived(value, units=False) + basis_mark(None if value is None else basis)
    document = fill_in_ratings(document)
    shown = printer.format_entered(collection.fields[facet.name], document.get(facet.name), units=False)
    return shown + estimate_mark(document, facet.name)
