"""Handing a form to the write path, and telling the editor what came of it."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from annexes.drafts import Draft, Scope
from annexes.problems import Refused, Remark, WouldLose, by_topic
from annexes.reading import Reader
from annexes.schema.collections import collection_of
from annexes.writing import Action, Outcome, Policy, apply, writer
from rules.display import counted
from web.accounts import access
from web.editing.record_form import RecordForm
from web.presenting.advice import WORDING
from web.presenting.plain import with_labels, with_names

MOST_NOTICES = 8


def save(
    request: HttpRequest, form: RecordForm, draft: Draft | None = None, *, stubs: bool = False
) -> str | None:
    """The record's reference, or None with the errors on the form."""
    draft, is_new = draft or form.draft(), not form.start["key"]
    stubs = stubs or wants_stubs(request)
    usual = f"{'Add' if is_new else 'Edit'} {form.data['name']}"[:300]
    try:
        with writer():
            outcome = apply(
                [draft],
                message=form.data["message"].strip() or usual,
                author=access.author(request),
                policy=Policy(create_sources=True, create_missing=stubs, keep_known=not agrees(request)),
            )
            if is_new and draft.scope is not Scope.FILL:
                _check_created(outcome, "key" if form.data.get("key") else "name")
    except WouldLose as lost:
        form.losses = lost.errors
        return None
    except Refused as refused:
        form.refuse(refused.errors)
        return None
    announce(request, outcome, "Saved")
    return outcome.references[0]


def agrees(request: HttpRequest) -> bool:
    """Whether the editor has been told that values will become unknown, and goes ahead anyway."""
    return "anyway" in request.POST


def wants_stubs(request: HttpRequest) -> bool:
    """Whether the editor takes up the offer to add the systems that the catalog lacks."""
    return "stubs" in request.POST


def _check_created(outcome: Outcome, field: str) -> None:
    """Refuse a new record that turned out to be one that exists. Raising here undoes the write."""
    reference = outcome.references[0]
    if reference and not any(
        one.reference == reference and one.action == Action.CREATED for one in outcome.effects
    ):
        message = (
            f"There is such a {collection_of(reference).singular} already. Edit that one, or give this one"
            " another name or key."
        )
        raise Refused([Remark(message, path=(field,))])


def announce(request: HttpRequest, outcome: Outcome, done: str) -> None:
    if outcome.change is None:
        messages.info(request, "Nothing differed, so nothing was written.")
    else:
        followed = sum(effect.action == Action.RECOMPILED for effect in outcome.effects)
        dependents = counted(followed, "record that depends", "records that depend")
        also = f" It also changed {dependents} on it." if followed else ""
        url = reverse("web:change", args=[outcome.change])
        messages.success(
            request, format_html('{} as <a href="{}">change {}</a>.{}', done, url, outcome.change, also)
        )
    for first, *others in by_topic(outcome.notices)[:MOST_NOTICES]:
        more = f" ({len(others):,} more like this.)" if others else ""
        whose = f"{first.place.record}: " if first.place.record and len(outcome.references) > 1 else ""
        text = with_names(whose + first.worded(WORDING), Reader(editor=True))
        messages.warning(request, with_labels(text) + more)
