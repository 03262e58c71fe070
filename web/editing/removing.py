"""Deleting a record, merging a duplicate into its twin, and moving one to another annex."""

from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import Right
from annexes.operations import merging
from annexes.problems import NotFound, Refused, WouldLose
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.writing import Policy, apply
from annexes.writing.permissions import require_may_change
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.browsing.records import group_users
from web.editing import saving
from web.editing.boxes import completion_attrs
from web.editing.message_form import MessageForm
from web.editing.submissions import write_once
from web.presenting.changes import format_effects
from web.presenting.messages import format_message
from web.presenting.values import url_of


class MergeForm(MessageForm):
    into = forms.CharField(label="Merge it into", help_text="The record that stays.", max_length=300)
    field_order = ["into"]


@access.needs_right_to_write
@write_once()
def delete_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render the confirmation page, or delete on a post. A refusal or unaccepted losses give a 409 page."""
    context = _record_context(request, collection, key)
    require_may_change(access.viewer_for(request), context["reference"], context["document"])
    form = MessageForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        message = form.cleaned_data["message"] or f"Delete {context['name']}"
        author, policy = access.viewer_for(request), Policy(keep_known=not saving.accepts_losses(request))
        try:
            outcome = apply(delete=[context["reference"]], message=message, author=author, policy=policy)
        except WouldLose as lost:
            context["losses"] = lost.errors
        except Refused as refused:
            form.add_error(None, format_message(refused, reader_for(request)))
        else:
            saving.announce(request, outcome, f"Deleted {context['name']}")
            return redirect("web:list", collection.name)
    users = group_users(reader_for(request), context["reference"])
    status = 409 if form.errors or "losses" in context else 200
    return render(request, "web/delete.html", {**context, "form": form, "users": users}, status=status)


@access.needs(Right.CHANGE_THE_CATALOG)
@write_once(lambda sent: "confirm" in sent)
def merge_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Preview a merge into another record, or carry it out if the post confirms that same record."""
    context = _record_context(request, collection, key)
    form = MergeForm(request.POST if request.method == "POST" else None)
    form.fields["into"].widget.attrs |= completion_attrs(merging.related_collections(collection.name))
    if form.is_valid():
        with saving.errors_beside(form, "into", reader_for(request)):
            duplicate = context["reference"]
            into = _find_twin(request, form.cleaned_data["into"], duplicate)
            policy = Policy(dry_run=request.POST.get("confirm") != into)
            message, author = form.cleaned_data["message"], access.viewer_for(request)
            outcome = merging.merge_records(duplicate, into, message=message, author=author, policy=policy)
            if not policy.dry_run:
                saving.announce(request, outcome, f"Merged {context['name']}")
                return redirect(url_of(into))
            name = reader_for(request).distinct_names([into, duplicate])[into]
            effects = format_effects(outcome.effects, reader_for(request))
            context |= {"into": into, "into_name": name, "notices": outcome.notices, "effects": effects}
    return render(request, "web/merge.html", {**context, "form": form}, status=400 if form.errors else 200)


def _find_twin(request: HttpRequest, name: str, duplicate: Reference) -> Reference:
    """Return the other record of this name: in the duplicate's annex, else a related one, else any."""
    reader = reader_for(request)
    for among in ([duplicate.collection], _other_annexes(duplicate.collection), list(COLLECTIONS)):
        with suppress(NotFound):
            if (twin := reader.find(name, among)) != duplicate:
                return twin
    return reader.find(name, [duplicate.collection])


@access.needs(Right.CHANGE_THE_CATALOG)
@write_once()
def move_record(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render the form for moving a record to a related annex, or move it on a valid post."""
    context = _record_context(request, collection, key)
    form = MessageForm(request.POST if request.method == "POST" else None)
    others = [(name, COLLECTIONS[name].title) for name in _other_annexes(collection.name)]
    form.fields["annex"] = forms.ChoiceField(label="Move it to", choices=others)
    form.order_fields(["annex"])
    if form.is_valid():
        annex, message = form.cleaned_data["annex"], form.cleaned_data["message"]
        with saving.errors_beside(form, "annex", reader_for(request)):
            author = access.viewer_for(request)
            outcome = merging.move_record(context["reference"], annex, message=message, author=author)
            saving.announce(request, outcome, f"Moved {context['name']}")
            return redirect("web:record", annex, key)
    return render(request, "web/move.html", {**context, "form": form}, status=400 if form.errors else 200)


def _other_annexes(collection: str) -> list[str]:
    """Return the other collections that a record of this one may be merged or moved into."""
    return [name for name in merging.related_collections(collection) if name != collection]


def _record_context(request: HttpRequest, collection: Collection, key: str) -> dict[str, Any]:
    """Return a template context with the record's reference, document and name."""
    reference = Reference.of(collection.name, key)
    document = reader_for(request).document(reference)
    return {"reference": reference, "document": document, "name": document["name"]}
