"""Saves a form through the write path, and reports the outcome to the editor."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from annexes.drafts import Draft, Scope
from annexes.problems import AnnexError, Kind, Refused, Remark, Unavailable, WouldLose, group_by_topic
from annexes.reading import Reader
from annexes.schema.collections import collection_of
from annexes.writing import Action, Outcome, Policy, apply, writer
from rules.display import format_count
from rules.messages import Message
from web.accounts import access
from web.editing.record_form import RecordForm
from web.presenting.messages import WORDING, format_message

MOST_NOTICES = 8


def save_edit(
    request: HttpRequest, form: RecordForm, draft: Draft | None = None, *, stubs: bool = False
) -> str | None:
    """Write the form and flash the outcome. Return the reference, or None with errors or losses on it."""
    if outcome := write_form(request, form, draft, stubs=stubs):
        announce(request, outcome, "Saved")
    return outcome.references[0] if outcome else None


def write_form(request: HttpRequest, form: RecordForm, draft: Draft | None, *, stubs: bool) -> Outcome | None:
    """Write the form. Return the outcome, or None with the errors or losses on the form."""
    draft, is_new = draft or form.draft(), not form.start["key"]
    stubs = stubs or wants_stubs(request)
    usual = f"{'Add' if is_new else 'Edit'} {form.data['name']}"[:300]
    message = form.data["message"].strip() or usual
    policy = Policy(create_sources=True, create_missing=stubs, keep_known=not accepts_losses(request))
    with refusals_on(request, form), writer():
        outcome = apply([draft], message=message, author=access.viewer_for(request), policy=policy)
        if is_new and draft.scope is not Scope.FILL:
            _check_created(outcome, "key" if form.data.get("key") else "name")
        return outcome
    return None


@contextmanager
def refusals_on(request: HttpRequest, form: RecordForm) -> Iterator[None]:
    """Catch a refused write, and put its errors or its losses on the form."""
    try:
        yield
    except WouldLose as lost:
        form.losses = lost.errors
    except Refused as refused:
        form.add_errors(refused.errors, access.reader_for(request))


@contextmanager
def errors_beside(form: forms.Form, field: str, reader: Reader) -> Iterator[None]:
    """Catch an `AnnexError` and add it to the form's field. `Unavailable` is raised as it is."""
    try:
        yield
    except Unavailable:
        raise
    except AnnexError as error:
        form.add_error(field, format_message(error, reader))


def accepts_losses(request: HttpRequest) -> bool:
    """Return True if the editor chose to go ahead although values will become unknown."""
    return "anyway" in request.POST


def wants_stubs(request: HttpRequest) -> bool:
    """Return True if the editor ticked the offer to add the systems that the catalog lacks."""
    return "stubs" in request.POST


def _check_created(outcome: Outcome, field: str) -> None:
    """Raise `Refused` at `field` if the new record turned out to exist already, which undoes the write."""
    reference = outcome.references[0]
    if reference and not outcome.has_created(reference):
        noun = collection_of(reference).singular
        message = f"There is such a {noun} already. Edit that one, or give this one another name or key."
        raise Refused([Remark(message, path=(field,))])


def _is_on_force_page(notice: Remark) -> bool:
    """Return True for the rules' warning about a force's units. Its page, which comes next, has them all."""
    return notice.path == ("units",) and notice.kind is Kind.DERIVED


def announce(request: HttpRequest, outcome: Outcome, verb: str, *, more_follows: bool = False) -> None:
    """Flash what was written, and its notices. `more_follows` (another write) mutes "nothing was written"."""
    differences = [notice for notice in outcome.notices if notice.kind is Kind.DIFFERS]
    if outcome.change is not None:
        followed = sum(effect.action == Action.RECOMPILED for effect in outcome.effects)
        dependents = format_count(followed, "record that depends", "records that depend")
        also = f" It also changed {dependents} on it." if followed else ""
        url = reverse("web:change", args=[outcome.change])
        html = format_html('{} as <a href="{}">change {}</a>.{}', verb, url, outcome.change, also)
        messages.success(request, html)
    elif not more_follows:
        verdict = "The catalog has all these figures already" if differences else "Nothing differed"
        messages.info(request, f"{verdict}, so nothing was written.")
    # One record's differences are few, and each is a figure that was not saved, so none is folded away.
    differences = differences if len(outcome.references) == 1 else []
    others = [notice for notice in outcome.notices if notice not in differences]
    if len(outcome.references) == 1:
        others = [notice for notice in others if not _is_on_force_page(notice)]
    for first, *alike in [*([notice] for notice in differences), *group_by_topic(others)[:MOST_NOTICES]]:
        more = f" ({len(alike):,} more like this.)" if alike else ""
        record = first.place.record
        whose = Message("{}: ", record) if record and len(outcome.references) > 1 else ""
        text = Message("{}{}{}", whose, first.describe(WORDING), more)
        messages.warning(request, format_message(text, access.reader_for(request)))
