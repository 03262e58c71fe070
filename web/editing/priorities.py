"""The page that says what to work on: the estimated and uncited figures that are printed most."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.roles import Right
from annexes.fields import Link
from annexes.reading import Reader
from annexes.reading.unsourced import UnsourcedFigure, rank_unsourced_figures
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.schema.parts import Parts
from rules.display import format_count
from web.accounts import access
from web.paging import paginate
from web.presenting.values import Printer, url_of

KINDS = {"estimated": True, "uncited": False}


@access.needs(Right.SUGGEST_CORRECTIONS)
def priority_list(request: HttpRequest) -> HttpResponse:
    """Render the filtered ranking. A figure leads an editor to Edit, and others to Suggest."""
    kind, annex = request.GET.get("kind", ""), request.GET.get("annex", "")
    everything = rank_unsourced_figures()
    figures = [
        figure
        for figure in everything
        if KINDS.get(kind, figure.is_estimate) == figure.is_estimate
        and annex in ("", figure.reference.collection)
    ]
    reader = access.reader_for(request)
    page, form = paginate(request, figures), "edit" if reader.viewer.is_editor else "suggest"
    listed = {figure.reference.collection for figure in everything}
    context = {
        "page": page,
        "rows": [
            (figure, *_label_and_text(figure, reader), url_of(figure.reference, form)) for figure in page
        ],
        "kinds": KINDS,
        "kind": kind,
        "annexes": [collection for name, collection in COLLECTIONS.items() if name in listed],
        "annex": annex,
    }
    return render(request, "web/priorities.html", context)


def _label_and_text(figure: UnsourcedFigure, reader: Reader) -> tuple[str, str]:
    """Return the figure's label, and its value as HTML. A list of lines is only counted."""
    field = collection_of(figure.reference).fields[figure.field]
    if isinstance(field, Parts) and isinstance(figure.value, list):
        return field.label, format_count(len(figure.value), "line")
    linked = reader.fetch([f"{field.target}/{figure.value}"]) if isinstance(field, Link) else {}
    return field.label, Printer(linked).format_entered(field, figure.value)
