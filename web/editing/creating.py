"""Creating a record: the New and Copy forms, and Save on any form that starts without a record.

Such a form can turn out to be about a record that exists: the one that it saved before the Back button was
pressed, or the catalog's own record of a pasted article. What was retyped is then an edit of that record.
"""

from collections.abc import Mapping
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annexes.drafts import Draft
from annexes.notation.export_marks import format_revision
from annexes.problems import Kind
from annexes.reading import Reader, parse_year
from annexes.schema.collections import Collection
from annexes.writing import writer
from annexes.writing.variants import copy_of
from rules.records import Record
from rules.references import Reference
from rules.unsettled import unsettled_lines, without_lines
from web import resending
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import conflicts, saving, submissions
from web.editing.answers import read_answers, settle_boxes
from web.editing.picks import picked_units
from web.editing.record_form import RecordForm
from web.editing.submissions import Submission, write_once
from web.editing.views import render_edit_page
from web.presenting.values import url_of

_IDENTITY = ("name", "nation")
_CHOICE = "save_as"
"""The editor's answer to whether a second save is the `same` record or a `new` one."""


@access.needs_right_to_write
@write_once()
def create_record(request: HttpRequest, collection: Collection) -> HttpResponse:
    """Render a new record's form, or save it on a post. A force starts with the URL's picks and year."""
    start = dict(collection.blank)
    if collection.name == "forces" and request.method != "POST":
        year = parse_year(request.GET.get("year"))
        start |= {"year": year, "units": picked_units(request, year)}
    return _new_record_page(request, collection, start, f"New {collection.singular}")


@access.needs_right_to_write
@write_once()
def copy_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render the form for a new record, filled from a copy of this one, or save it on a post."""
    original = collection.record_of(reader_for(request).document(Reference.of(collection.name, key)))
    return _new_record_page(request, collection, copy_of(collection, original), f"Copy of {original['name']}")


def _new_record_page(request: HttpRequest, collection: Collection, start: Record, title: str) -> HttpResponse:
    """Render the form for a new record, filled from `start`, or save it on a post."""
    form = RecordForm(collection, start, request.POST if request.method == "POST" else None)
    if form.is_bound and (response := save_new(request, form)):
        return response
    back = reverse("web:list", args=[collection.name])
    context = {"form": form, "collection": collection, "title": title, "back": back}
    return render(request, "web/edit.html", context, status=400 if form.is_bound else 200)


def save_new(
    request: HttpRequest,
    form: RecordForm,
    draft: Draft | None = None,
    article: Mapping[str, object] | None = None,
) -> HttpResponse | None:
    """Save a new record's form and return the response, or return None with the errors on the form.

    A form that was saved before, or an `article` (what one put in the boxes) about a known ship, edits that
    record.
    """
    draft = draft or form.draft()
    with writer():
        earlier = submissions.last_submission(request)
        if earlier and (response := _save_again(request, form, draft, earlier, stubs=bool(article))):
            return response
        outcome = saving.write_form(request, form, draft, stubs=bool(article))
        if outcome is None or (reference := outcome.references[0]) is None:
            return None
        if not article or outcome.has_created(reference):
            saving.announce(request, outcome, "Saved")
            return redirect(url_of(reference))
        # An article only fills what is unknown, but a correction to it is the editor's own word.
        before = {**article, **{name: form.data[name] for name in _IDENTITY}}
        corrected = [name for name in form.boxes if form.data[name] != before[name]]
        notices = [
            notice
            for notice in outcome.notices
            if notice.kind is not Kind.DIFFERS or notice.path[0] not in corrected
        ]
        saving.announce(request, replace(outcome, notices=notices), "Saved", more_follows=bool(corrected))
        current = form.collection.record_of(reader_for(request).document(reference))
        # A line that was settled here may be one that the catalog's ship never had a mark for.
        marks = {*unsettled_lines(form.data["remarks"]), *unsettled_lines(current["remarks"])}
        gone = [line for line in unsettled_lines(str(before["remarks"])) if line not in marks]
        before["remarks"] = without_lines(str(before["remarks"]), gone) or ""
        edit, clashes = _as_edit(reader_for(request), form, current, before)
        if not edit.edited_fields and not clashes:
            return redirect(url_of(reference))
        return _save_edit(request, edit, clashes, draft, stubs=True)


def _save_again(
    request: HttpRequest, form: RecordForm, draft: Draft, earlier: Submission, *, stubs: bool
) -> HttpResponse | None:
    """Save a resent form as an edit of the record it saved, or ask if unsure. None means save it as new."""
    collection, reader, reference = form.collection, reader_for(request), earlier.record
    choice = request.POST.get(_CHOICE)
    saved = reference and reader.document_at(reference, earlier.change)
    if not reference or not saved or choice == "new" or form.data.get("key") not in (None, "", reference.key):
        return None
    as_new = (_CHOICE, "new", f"Save a new {collection.singular}")
    if not reader.fetch([reference]):
        message = f"You saved this form as {saved['name']}, which has since been deleted or merged."
        return resending.render_prompt(request, "That record no longer exists", message, [as_new], status=409)
    sent = earlier.posted_data.copy()
    sent.update(settle_boxes(sent, read_answers(sent)))
    first = RecordForm(collection, form.start, sent, only=form.boxes)
    if not choice and any(form.data.get(name) != first.data.get(name) for name in _IDENTITY):
        # Back is a way to correct a name, and also a way to enter a sister ship.
        message = f"You saved this form as {saved['name']}, and have changed its name or nation since."
        buttons = [(_CHOICE, "same", f"Correct {saved['name']}"), as_new]
        title = f"The same {collection.singular}?"
        return resending.render_prompt(request, title, message, buttons, status=409)

    current = collection.record_of(reader.document(reference))
    if reader.document_at(reference, earlier.since):
        edit, clashes = _as_edit(reader, form, current, first.data)
    else:
        # The form made the record, which can differ from what was typed only in its spelling.
        resumed, _ = _as_edit(reader, form, collection.record_of(saved), first.data)
        edit, clashes = conflicts.rebase(reader, resumed, current)
    marked, marked_first = set(form.data["mark"]), set(first.data["mark"])
    still_estimates = set(draft.values["estimated"]).intersection(edit.edited_fields)
    edit.data["mark"] = sorted((marked - marked_first) | still_estimates)
    newly_confirmed = set(form.confirmed_fields) - set(first.confirmed_fields)
    edit.data["confirm"] = sorted((marked_first - marked) | newly_confirmed)
    # A form that could not be merged yet keeps its version, so that the next save merges it.
    unmerged_from = None if edit.start == current else earlier.change
    return _save_edit(request, edit, clashes, draft, stubs=stubs, unmerged_from=unmerged_from)


def _as_edit(
    reader: Reader, form: RecordForm, record: Record, before: Mapping[str, object]
) -> tuple[RecordForm, list[conflicts.FormConflict]]:
    """Return the record's edit form, with what `form` changed of the boxes `before`, and any conflicts."""
    stored = dict(RecordForm(form.collection, record).initial)
    untouched = {name for name in form.boxes if form.data[name] == before[name]}
    base, typed = (
        stored | {name: text for name, text in boxes.items() if name not in untouched}
        for boxes in (before, form.data)
    )
    return conflicts.rebase(reader, RecordForm(form.collection, record, typed), record, base)


def _save_edit(
    request: HttpRequest,
    edit: RecordForm,
    clashes: list[conflicts.FormConflict],
    draft: Draft,
    *,
    stubs: bool,
    unmerged_from: int | None = None,
) -> HttpResponse:
    """Save the edit, or else continue on the record's own edit page, which then holds all that was typed."""
    reference = Reference.of(edit.collection.name, edit.start["key"])
    if not clashes and saving.save_edit(request, edit, replace(edit.draft(), stubs=draft.stubs), stubs=stubs):
        return redirect(url_of(reference))
    standing = reader_for(request).document_row(reference)
    version = format_revision(standing.epoch, unmerged_from) if unmerged_from else None
    action = url_of(reference, "edit")
    return render_edit_page(request, edit, standing, version, conflicts=clashes, action=action)
