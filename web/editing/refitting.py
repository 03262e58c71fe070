"""Add a refit: the form of a new fit that follows its class."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.roles import Right
from annexes.drafts import BASED_ON, Draft
from annexes.notation.export_marks import format_revision
from annexes.problems import NotFound
from annexes.schema.collections import Collection
from annexes.writing.variants import copy_of
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import conflicts
from web.editing.creating import save_new
from web.editing.record_form import RecordForm
from web.editing.submissions import write_once
from web.presenting.values import url_of

_SET_BY_THE_PARENT = ("variant_of", "follows", "own_figures")


@access.needs(Right.CHANGE_THE_CATALOG)
@write_once()
def add_refit(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render a form filled from this ship or aircraft, or on a post save what was changed as its follower."""
    if not collection.is_platform:
        raise NotFound("Only a ship or an aircraft has refits.")
    reference = Reference.of(collection.name, key)
    with reader_for(request).snapshot() as reader:
        parent, row = collection.record_of(reader.document(reference)), reader.document_row(reference)
    version = format_revision(row.epoch, row.revision)
    if request.method == "POST":
        # A box that is as it was shown is no change, even if the parent has been corrected since.
        version = request.GET.get("version", version)
        parent = conflicts.record_at_version(reader, collection, key, version)
    start = copy_of(collection, parent) | {"name": parent["name"]}
    form = RecordForm(collection, start, request.POST if request.method == "POST" else None)
    for name in _SET_BY_THE_PARENT:
        del form.fields[name], form.boxes[name]
    form.boxes["name"].help_text = "If you leave it as it is, the fit year is added to it."
    if form.is_bound and (response := save_new(request, form, _draft_of_changes(form, reference))):
        return response
    context = {"form": form, "collection": collection, "back": url_of(reference)}
    context["action"] = f"?{urlencode({'version': version})}"
    context["title"] = f"A refit of {parent['name']}"
    context["lead"] = (
        f"Give its fit year, and change what the refit changed. The rest follows {parent['name']}."
    )
    return render(request, "web/edit.html", context, status=400 if form.is_bound else 200)


def _draft_of_changes(form: RecordForm, parent: Reference) -> Draft:
    """Return a draft that is based on the parent and has the edited boxes. A missing year is an error."""
    draft = form.draft()
    if not form.data["fit_year"]:
        form.add_error("fit_year", "A refit needs the year from which it dates.")
    changes = {name: draft.values.get(name) for name in ("name", *form.edited_fields)}
    # The lines that a refit leaves alone are as much estimates as they were.
    lists = {parts.name for parts in form.collection.parts} - set(form.confirmed_fields)
    changes["estimated"] = sorted({*form.estimated_fields, *lists.intersection(form.start["estimated"])})
    return replace(draft, values=changes | {BASED_ON: parent}, broken=bool(form.errors))
