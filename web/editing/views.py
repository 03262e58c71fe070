"""Editing a record of any collection."""

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annexes.notation.export_marks import format_revision
from annexes.reading import DocumentRow
from annexes.schema.collections import Collection
from annexes.writing import writer
from rules.references import Reference
from web.accounts.access import editors_only, reader_for
from web.editing import conflicts, saving, submissions
from web.editing.record_form import RecordForm
from web.editing.submissions import write_once
from web.presenting.values import url_of


@editors_only
@write_once()
def edit_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render the edit form, or save it, merged with whatever others saved since it was opened."""
    reader, reference = reader_for(request), Reference.of(collection.name, key)
    if request.method != "POST":
        with reader.snapshot():
            form = RecordForm(collection, collection.record_of(reader.document(reference)))
            return render_edit_page(request, form, reader.document_row(reference))
    version = request.POST.get("version", "")
    form = RecordForm(collection, conflicts.record_at_version(collection, key, version), request.POST)
    saved = submissions.last_submission(request)
    if saved and (resumed := conflicts.rebase_on_save(form, saved)) is not form:
        form, version = resumed, format_revision(reader.stamp().epoch, saved.change)
    # Under the lock, nobody can save between the look at the record and the write.
    with writer():
        row = reader.document_row(reference)
        clashes: list[conflicts.FormConflict] = []
        current = collection.record_of(orjson.loads(row.body)) if row.body else None
        if current and current != form.start:
            form, clashes = conflicts.rebase(form, current)
        if current and not clashes and saving.save_edit(request, form):
            return redirect(_next_url(request) or url_of(reference))
    if row.body is None:
        return _deleted_meanwhile(request, form, row)
    # A form that could not be merged yet keeps its version, so that the next save merges it.
    unmerged_version = None if form.start == current else version or "unknown"
    latest = clashes and reader.history.change(row.revision)
    return render_edit_page(request, form, row, unmerged_version, conflicts=clashes, latest=latest)


def _next_url(request: HttpRequest) -> str:
    """Return the `next` parameter if it leads back to the Gaps page, or else empty text."""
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
    context |= {"title": title, "back": back, "version": version, "unmerged": bool(unmerged_version)}
    return _render_form(request, form, **context)


def _deleted_meanwhile(request: HttpRequest, form: RecordForm, row: DocumentRow) -> HttpResponse:
    """Render what was typed in a new record's form, because the edited record was deleted or merged."""
    collection = form.collection
    data = {**form.data, "mark": [*form.start["estimated"], *form.data["mark"]]}
    fresh = RecordForm(collection, dict(collection.blank), data)
    title = f"New {collection.singular}"
    back, action = reverse("web:list", args=[collection.name]), reverse("web:new", args=[collection.name])
    return _render_form(request, fresh, title=title, back=back, action=action, deleted=row)


def _render_form(request: HttpRequest, form: RecordForm, **context: object) -> HttpResponse:
    """Render the edit page, with status 409 for a conflict, deletion or loss, and 400 for any other post."""
    clashed = context.get("conflicts") or context.get("deleted") or form.losses
    status = 409 if clashed else 400 if form.is_bound else 200
    context |= {"form": form, "collection": form.collection}
    return render(request, "web/edit.html", context, status=status)
