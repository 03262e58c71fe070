"""The history: of the catalog, of one change, and of one record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.roles import Right
from annexes.operations import reverting
from annexes.problems import Refused, Remark
from annexes.reading.difference_text import format_diffs
from annexes.schema.collections import Collection
from annexes.writing import Action, Policy
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import saving
from web.editing.submissions import write_once
from web.paging import paginate
from web.presenting.changes import format_effects

MOST_EDITS = 100


def change_list(request: HttpRequest) -> HttpResponse:
    history = reader_for(request, request.GET.get("release")).history
    page = paginate(request, history.change_numbers())
    counts = history.action_counts(page)
    rows = [
        (change, sum(counts[change.number].values()) - counts[change.number].get(Action.RECOMPILED, 0))
        for change in history.changes(page)
    ]
    return render(request, "web/changes.html", {"page": page, "rows": rows})


def change_detail(request: HttpRequest, number: int, errors: list[Remark] | None = None) -> HttpResponse:
    reader = reader_for(request)
    history = reader.history
    change_row, edits = history.change(number), history.change_edits(number, MOST_EDITS)
    comparisons = format_diffs([edit.comparison() for edit in edits], reader.names)
    not_shown = sum(history.action_counts([number])[number].values()) - len(edits)
    context = {"change": change_row, "comparisons": comparisons, "more": not_shown, "errors": errors}
    return render(request, "web/change.html", context, status=409 if errors else 200)


@require_POST
@access.needs(Right.CHANGE_THE_CATALOG)
@write_once(lambda sent: "confirm" in sent)
def revert_change(request: HttpRequest, number: int) -> HttpResponse:
    """Preview a revert, or carry it out if the post has `confirm`."""
    policy = Policy(dry_run="confirm" not in request.POST)
    try:
        outcome = reverting.revert(number, author=access.viewer_for(request), policy=policy)
    except Refused as refused:
        return change_detail(request, number, refused.errors)
    if policy.dry_run:
        context = {
            "number": number,
            "notices": outcome.notices,
            "effects": format_effects(outcome.effects, reader_for(request)),
        }
        return render(request, "web/revert.html", context)
    saving.announce(request, outcome, f"Reverted change {number}")
    return redirect("web:change", outcome.change or number)


def record_history(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    reader, reference = reader_for(request, request.GET.get("release")), Reference.of(collection.name, key)
    reader.document_row(reference)
    edits = reader.history.record_edits(reference)
    page = paginate(request, edits, 25)
    comparisons = format_diffs([edit.comparison() for edit in page], reader.names)
    name = edits[0].comparison().name if edits else key
    rows = list(zip([edit.change for edit in page], comparisons, strict=True))
    context = {"reference": reference, "name": name, "page": page, "rows": rows}
    return render(request, "web/history.html", context)
