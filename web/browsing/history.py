"""The history: of the catalog, of one change, and of one record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annexes.operations import reverting
from annexes.problems import Refused, Remark
from annexes.schema.collections import Collection
from annexes.writing import Action, Policy
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import saving
from web.editing.submissions import once
from web.paging import page_of
from web.presenting.changes import compared, in_words

MOST_EDITS = 100


def changes(request: HttpRequest) -> HttpResponse:
    history = reader_for(request, request.GET.get("release")).history
    page = page_of(request, history.numbers())
    counts = history.counts(page)
    rows = [
        (change, sum(counts[change.number].values()) - counts[change.number].get(Action.RECOMPILED, 0))
        for change in history.changes(page)
    ]
    return render(request, "web/changes.html", {"page": page, "rows": rows})


def change(request: HttpRequest, number: int, errors: list[Remark] | None = None) -> HttpResponse:
    reader = reader_for(request)
    history = reader.history
    change_row, edits = history.change(number), history.of_change(number, MOST_EDITS)
    context = {
        "change": change_row,
        "comparisons": in_words([edit.compared() for edit in edits], reader),
        "more": sum(history.counts([number])[number].values()) - len(edits),
        "errors": errors,
    }
    return render(request, "web/change.html", context, status=409 if errors else 200)


@require_POST
@access.editors_only
@once(lambda sent: "confirm" in sent)
def revert(request: HttpRequest, number: int) -> HttpResponse:
    """Preview a revert, or carry it out if the post has `confirm`."""
    policy = Policy(dry_run="confirm" not in request.POST)
    try:
        outcome = reverting.revert(number, author=access.author(request), policy=policy)
    except Refused as refused:
        return change(request, number, refused.errors)
    if policy.dry_run:
        context = {"number": number, "notices": outcome.notices, "effects": compared(outcome.effects)}
        return render(request, "web/revert.html", context)
    saving.announce(request, outcome, f"Reverted change {number}")
    return redirect("web:change", outcome.change or number)


def of_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    reader, reference = reader_for(request, request.GET.get("release")), Reference.of(collection.name, key)
    reader.standing(reference)
    edits = reader.history.of_record(reference)
    page = page_of(request, edits, 25)
    comparisons = in_words([edit.compared() for edit in page], reader)
    context = {
        "reference": reference,
        "name": edits[0].compared().name if edits else key,
        "page": page,
        "rows": list(zip([edit.change for edit in page], comparisons, strict=True)),
    }
    return render(request, "web/history.html", context)
