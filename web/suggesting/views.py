"""The queue of suggestions, a suggestion's page, and deciding on one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.roles import Right, has_right
from annexes.problems import Refused, Remark
from suggestions import finding, reviewing, submitting
from suggestions.models import Suggestion
from web.accounts import access
from web.editing import saving
from web.editing.submissions import write_once
from web.paging import paginate
from web.suggesting import reviews

QUEUE_PAGE = 5
"""Each suggestion in the queue is tried, and its sheets are laid out."""


@access.needs(Right.SUGGEST_CORRECTIONS)
def suggestion_list(request: HttpRequest) -> HttpResponse:
    """Render an editor's queue, oldest first. A member, or `?all`, gets all that they see, newest first."""
    user = access.logged_in_user(request)
    is_queue = has_right(user, Right.REVIEW_SUGGESTIONS) and "all" not in request.GET
    if is_queue:
        page = paginate(request, finding.suggestions_for(user, status=Suggestion.Status.WAITING), QUEUE_PAGE)
    else:
        page = paginate(request, finding.suggestions_for(user).reverse(), 25)
    entries = [_entry(request, suggestion, is_reviewed=is_queue) for suggestion in page]
    return render(
        request, "web/suggestions/list.html", {"page": page, "entries": entries, "is_queue": is_queue}
    )


@access.needs(Right.SUGGEST_CORRECTIONS)
def suggestion_page(request: HttpRequest, number: int) -> HttpResponse:
    return _render_suggestion(request, number, [])


def _render_suggestion(request: HttpRequest, number: int, errors: list[Remark]) -> HttpResponse:
    """Render a suggestion's page, with any errors that stopped a decision on it."""
    user = access.logged_in_user(request)
    suggestion = finding.find_suggestion(number, user)
    is_reviewed = suggestion.is_waiting and has_right(user, Right.REVIEW_SUGGESTIONS)
    context = {"entry": _entry(request, suggestion, is_reviewed=is_reviewed), "errors": errors}
    return render(request, "web/suggestions/detail.html", context, status=409 if errors else 200)


def _entry(request: HttpRequest, suggestion: Suggestion, *, is_reviewed: bool) -> dict[str, object]:
    """Return the template's context for one suggestion, with the `review` of it if that is asked for."""
    reader = access.reader_for(request)
    review = reviews.review(suggestion, reader) if is_reviewed else None
    saved, has_changed_since = reviews.as_saved(suggestion, reader)
    return {
        "suggestion": suggestion,
        "suggested": None if review and review.effects else reviews.as_suggested(suggestion, reader),
        "confirmed": reviews.confirmed_figures(suggestion, reader),
        "review": review,
        "saved": saved,
        "has_changed_since": has_changed_since,
        "is_gone": bool(suggestion.key) and not reader.bodies([suggestion.reference]),
    }


@require_POST
@access.needs(Right.REVIEW_SUGGESTIONS)
@write_once()
def accept_suggestion(request: HttpRequest, number: int) -> HttpResponse:
    try:
        suggestion, outcome = reviewing.accept(number, access.logged_in_user(request))
    except Refused as refused:
        return _render_suggestion(request, number, refused.errors)
    saving.announce(request, outcome, f"Accepted {suggestion.title}")
    return redirect("web:suggestions")


@require_POST
@access.needs(Right.REVIEW_SUGGESTIONS)
@write_once()
def decline_suggestion(request: HttpRequest, number: int) -> HttpResponse:
    try:
        suggestion = reviewing.decline(number, access.logged_in_user(request), request.POST.get("message"))
    except Refused as refused:
        return _render_suggestion(request, number, refused.errors)
    messages.success(request, f"Declined {suggestion.title}.")
    return redirect("web:suggestions")


@require_POST
@access.needs(Right.SUGGEST_CORRECTIONS)
@write_once()
def withdraw_suggestion(request: HttpRequest, number: int) -> HttpResponse:
    submitting.withdraw(number, access.logged_in_user(request))
    messages.success(request, "Your suggestion is withdrawn.")
    return redirect("web:suggestions")
