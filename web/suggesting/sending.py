"""Sending a suggestion from a record's form or from the designer."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.roles import Right
from annexes import rate_limits
from annexes.drafts import Draft
from annexes.problems import NotFound
from annexes.reading import Reader
from annexes.schema.collections import Collection
from annexes.writing import writer
from rules.references import Reference
from suggestions import submitting
from suggestions.finding import AlreadyDecided
from web.accounts import access
from web.editing import saving, views
from web.editing.record_form import RecordForm
from web.editing.submissions import last_submission, write_once


@access.needs(Right.SUGGEST_CORRECTIONS)
@write_once()
def suggest_correction(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render the record's edit form, or on a post store what was changed in it as a suggestion."""
    reference = Reference.of(collection.name, key)
    name = access.reader_for(request).document(reference)["name"]
    page = {
        "template": "web/suggestions/suggest.html",
        "title": f"Suggest a correction to {name}",
        "is_secret": not Reader().is_visible(reference),
    }
    if request.method != "POST":
        return views.open_edit_page(request, reference, **page)
    rate_limits.count_request(request, "costly")
    form, version = views.posted_edit(request, reference)

    def send_form(form: RecordForm) -> str | None:
        # Correcting one line of a list vouches for none of the others, unless the list is confirmed.
        lists = {name for name in form.start["estimated"] if isinstance(form.start[name], list)}
        form.data["mark"] = sorted(
            {*form.data["mark"], *lists.intersection(form.edited_fields).difference(form.confirmed_fields)}
        )
        return send(request, form, form.draft(), stubs=saving.wants_stubs(request))

    return views.merge_and_save(request, form, version, send_form, **page)


def send(request: HttpRequest, form: RecordForm, draft: Draft, *, stubs: bool) -> str | None:
    """Store the form's draft as a suggestion and return its address, or None with the errors on the form."""
    reader, key, sent = access.reader_for(request), form.start["key"], request.POST
    reason = sent.get("message", "").strip() or (None if key else f"Add {form.data['name']}")
    typed = {"message": reason, "source": sent.get("source_title"), "page": sent.get("source_page")}
    with saving.refusals_on(request, form), writer():
        grounds = submitting.Grounds.parse(typed)
        _withdraw_earlier(request)
        suggestion = submitting.submit(draft, key, grounds, author=reader.viewer, create_missing=stubs)
        messages.success(request, "Thank you. Nothing changes until an editor accepts it.")
        return reverse("web:suggestion", args=[suggestion.pk])
    return None


def _withdraw_earlier(request: HttpRequest) -> None:
    """Withdraw what this same form sent before the Back button was pressed, if it is the same record's."""
    earlier = last_submission(request)
    if earlier is None or earlier.page.view_name != "web:suggestion":
        return
    if earlier.posted_data.get("name") == request.POST.get("name"):
        with suppress(AlreadyDecided, NotFound):
            submitting.withdraw(earlier.page.kwargs["number"], access.logged_in_user(request))
