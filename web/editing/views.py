"""Editing a record of any collection."""

from collections.abc import Callable

import orjson
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annexes.notation.export_marks import format_revision
from annexes.reading import DocumentRow
from annexes.schema.collections import Collection, collection_of
from annexes.writing import writer
from annexes.writing.permissions import require_may_change
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import conflicts, saving, submissions
from web.editing.record_form import RecordForm
from web.editing.submissions import write_once
from web.presenting.values import url_of


@access.needs_right_to_write
@write_once()
def edit_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render the edit form, or save it, merged with whatever others saved since it was opened."""
    reader, reference = reader_for(request), Reference.of(collection.name, key)
    if request.method != "POST":
        require_may_change(reader.viewer, reference, reader.document(reference))
        return open_edit_page(request, reference)
    form, version = posted_edit(request, reference)
    saved = submissions.last_submission(request)
    if saved and (resumed := conflicts.rebase_on_save(reader, form, saved)) is not form:
        form, version = resumed, format_revision(reader.stamp().epoch, saved.change)

    def save(form: RecordForm) -> str | None:
        return saving.save_edit(request, form) and (
            _next_url(request) or page_after_saving(request, reference)
        )

    return merge_and_save(request, form, version, save)


def open_edit_page(request: HttpRequest, reference: Reference, **context: object) -> HttpResponse:
    """Render the form of the record as it is now."""
    collection = collection_of(reference)
    with reader_for(request).snapshot() as reader:
        form = RecordForm(collection, collection.record_of(reader.document(reference)))
        return render_edit_page(request, form, reader.document_row(reference), None, **context)


def posted_edit(request: HttpRequest, reference: Reference) -> tuple[RecordForm, str]:
    """Return the posted form, which starts from the version that it showed, and that version."""
    collection, version = collection_of(reference), request.POST.get("version", "")
    start = conflicts.record_at_version(reader_for(request), collection, reference.key, version)
    return RecordForm(collection, start, request.POST), version


def merge_and_save(
    request: HttpRequest,
    form: RecordForm,
    version: str,
    save: Callable[[RecordForm], str | None],
    **context: object,
) -> HttpResponse:
    """Merge a posted form into the record as it is now, and save it. Or render it with what is in the way.

    `save` returns the address to go on to, or None once it has put its errors on the form.
    """
    reader, collection = reader_for(request), form.collection
    # Under the lock, nobody can save between the look at the record and the write.
    with writer():
        row = reader.document_row(Reference.of(collection.name, form.start["key"]))
        clashes: list[conflicts.FormConflict] = []
        current = collection.record_of(orjson.loads(row.body)) if row.body else None
        if current and current != form.start:
            form, clashes = conflicts.rebase(reader, form, current)
        if current and not clashes and (address := save(form)):
            return redirect(address)
    if row.body is None:
        return _deleted_meanwhile(request, form, row)
    # A form that could not be merged yet keeps its version, so that the next save merges it.
    unmerged_version = None if form.start == current else version or "unknown"
    latest = clashes and reader.history.change(row.revision)
    return render_edit_page(request, form, row, unmerged_version, conflicts=clashes, latest=latest, **context)


def page_after_saving(request: HttpRequest, reference: Reference) -> str:
    """Return the record's address, or its list's if the save withdrew a force that is someone else's."""
    if reader_for(request).is_visible(reference):
        return url_of(reference)
    messages.info(request, "It is now its owner's secret, so you no longer see it.")
    return reverse("web:list", args=[reference.collection])


def _next_url(request: HttpRequest) -> str:
    """Return the `next` parameter if it leads back to a list of things to fix, or else empty text."""
    address = request.GET.get("next", "")
    return address if address.startswith(reverse("web:gaps")) and len(address) < 500 else ""


def render_edit_page(
    request: HttpRequest,
    form: RecordForm,
    row: DocumentRow,
    unmerged_version: str | None = None,
    **context: object,
) -> HttpResponse:
    """Render an existing record's form, which carries the current version or else `unmerged_version`."""
    title = f"Edit {form.start['name'] or form.data['name']}"
    back = url_of(Reference.of(form.collection.name, form.start["key"]))
    version = unmerged_version or format_revision(row.epoch, row.revision)
    usual = {"title": title, "back": back, "version": version, "unmerged": bool(unmerged_version)}
    return render_form(request, form, **usual | context)


def _deleted_meanwhile(request: HttpRequest, form: RecordForm, row: DocumentRow) -> HttpResponse:
    """Render what was typed in a new record's form, because the edited record was deleted or merged."""
    collection = form.collection
    data = {**form.data, "mark": [*form.start["estimated"], *form.data["mark"]]}
    fresh = RecordForm(collection, dict(collection.blank), data)
    title = f"New {collection.singular}"
    back, action = reverse("web:list", args=[collection.name]), reverse("web:new", args=[collection.name])
    return render_form(request, fresh, title=title, back=back, action=action, deleted=row)


def render_form(request: HttpRequest, form: RecordForm, **context: object) -> HttpResponse:
    """Render the edit page or the context's `template`. A post gets 409 for a conflict or loss, or 400."""
    clashed = context.get("conflicts") or context.get("deleted") or form.losses
    status = 200 if request.method != "POST" else 409 if clashed else 400
    context |= {"form": form, "collection": form.collection}
    return render(request, str(context.get("template", "web/edit.html")), context, status=status)
