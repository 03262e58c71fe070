"""Amending a suggestion before accepting it, in the ordinary edit form."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.roles import Right
from annexes.schema.collections import COLLECTIONS
from annexes.writing import three_way, writer
from suggestions import finding, merging, reviewing
from suggestions.models import Suggestion
from web.accounts import access
from web.editing import builders, saving, views
from web.editing.record_form import RecordForm
from web.editing.submissions import write_once
from web.suggesting import reviews


@access.needs(Right.REVIEW_SUGGESTIONS)
@write_once()
def amend_suggestion(request: HttpRequest, number: int) -> HttpResponse:
    """Render the record's form with the suggestion typed into it. A post saves and accepts it."""
    reader, is_posted = access.reader_for(request), request.method == "POST"
    with writer() if is_posted else reader.snapshot():
        suggestion = finding.find_waiting(number, access.logged_in_user(request))
        merge = merging.merge_with_current(suggestion, reader)
        save = partial(_save_and_accept, request, suggestion, merge)
        page = {
            "template": "web/suggestions/amend.html",
            "title": f"Amend {suggestion.title}",
            "back": reverse("web:suggestion", args=[number]),
            "suggestion": suggestion,
        }
        if is_posted and suggestion.is_new_record:
            form = RecordForm(merge.proposal.collection, merge.current, request.POST)
            address = save(form)
            return redirect(address) if address else views.render_form(request, form, **page)
        if is_posted:
            form, version = views.posted_edit(request, suggestion.reference)
            return views.merge_and_save(request, form, version, save, **page)
        form = _filled_form(suggestion, merge)
        if suggestion.is_new_record:
            return views.render_form(request, form, **page)
        row, clashes = reader.document_row(suggestion.reference), reviews.format_clashes(merge)
        return views.render_edit_page(request, form, row, None, conflicts=clashes, **page)


def _save_and_accept(
    request: HttpRequest, suggestion: Suggestion, merge: merging.Merge, form: RecordForm
) -> str | None:
    """Write the form as the suggestion's change. Return the queue's address, or None with errors on it."""
    draft, user = replace(form.draft(), stubs=merge.proposal.stubs()), access.logged_in_user(request)
    stubs, keep_known = saving.wants_stubs(request), not saving.accepts_losses(request)
    with saving.refusals_on(request, form), writer():
        outcome = reviewing.accept_amended(
            suggestion, merge, draft, user, form.data["message"].strip(), stubs=stubs, keep_known=keep_known
        )
        saving.announce(request, outcome, f"Accepted {suggestion.title}")
        return reverse("web:suggestions")
    return None


def _filled_form(suggestion: Suggestion, merge: merging.Merge) -> RecordForm:
    """Return the form of the record as it is now, with the boxes and ticks that make it as suggested."""
    collection, current, wanted = COLLECTIONS[suggestion.collection], merge.current, merge.proposal.record
    changed, labels = three_way.changed_fields(current, wanted), reviews.labels_of(merge)
    boxes = {
        name: builders.box_for(collection, collection.fields[name], wanted).format_value(wanted[name], labels)
        for name in changed
        if name != "estimated"
    }
    # Saving an edit takes its mark away, so an estimate that stays one is ticked again.
    mark = [name for name in wanted["estimated"] if name in changed or name not in current["estimated"]]
    confirm = [
        name for name in current["estimated"] if name not in wanted["estimated"] and name not in changed
    ]
    data = dict(RecordForm(collection, current).initial) | boxes
    return RecordForm(
        collection, current, data | {"mark": mark, "confirm": confirm, "message": suggestion.message}
    )
