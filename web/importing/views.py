"""Importing: upload or paste, match the columns, read the dry run, confirm."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import Right
from annexes import importing
from annexes.operations import imports
from annexes.problems import Kind, Refused, Remark, group_by_cause, group_by_topic
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.writing import Outcome, writer
from web.accounts import access
from web.editing import saving
from web.editing.submissions import write_once
from web.importing import uploads
from web.importing.forms import PASTED, ReadingForm, UploadForm
from web.presenting.changes import format_effects
from web.presenting.messages import WORDING, format_message

MOST_REMARKS = 100
MOST_SHEETS = 40


@access.needs(Right.CHANGE_THE_CATALOG)
def upload_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
    else:
        form = UploadForm(initial={"text": _earlier_paste(request)})
    if form.is_valid():
        return redirect(
            "web:review", uploads.store_files(form.cleaned_data["files"], request.user.get_username())
        )
    return render(request, "web/upload.html", {"form": form}, status=400 if form.is_bound else 200)


def _earlier_paste(request: HttpRequest) -> str:
    """Return the text pasted in the upload that the URL's `again` names, for correcting, or else ""."""
    earlier = (
        uploads.load_files(token, request.user.get_username()) if (token := request.GET.get("again")) else []
    )
    pasted = (file for file in earlier if isinstance(file, importing.Upload) and file.name == PASTED)
    return "".join(file.content.decode(errors="replace") for file in pasted)


@access.needs(Right.CHANGE_THE_CATALOG)
@write_once(lambda sent: "confirm" in sent)
def review_import(request: HttpRequest, token: str) -> HttpResponse:
    """Render an import's dry run, or import it if the post confirms the same choices on the same catalog."""
    files = uploads.load_files(token, request.user.get_username())
    form = ReadingForm(request.POST or request.GET)
    context: dict[str, object] = {"form": form, "files": files, "token": token}
    reader = access.reader_for(request)
    if not form.is_valid():
        return render(request, "web/review.html", context, status=400)
    try:
        # A dry run reads the files before it takes the lock.
        with writer() if "confirm" in request.POST else nullcontext():
            seen = _dry_run_signature(form)
            confirmed = request.POST.get("confirm") == seen
            outcome = imports.import_files(
                files,
                form.import_options(),
                form.policy(dry_run=not confirmed),
                message=form.cleaned_data["message"],
                author=reader.viewer,
            )
    except Refused as refused:
        context["errors"] = _format_remarks(refused.errors, reader)
    else:
        if confirmed:
            uploads.delete_files(token)
            saving.announce(request, replace(outcome, notices=[]), "Imported")
            return redirect("web:change", outcome.change) if outcome.change else redirect("web:import")
        context |= _dry_run_context(outcome, reader) | {"signature": seen, "stale": "confirm" in request.POST}
    return render(request, "web/review.html", context | _sheets_context(files, form))


def _dry_run_signature(form: ReadingForm) -> str:
    """Return a text that changes whenever the catalog or the form's choices do."""
    return repr((*Reader().stamp(), form.import_options(), form.policy(dry_run=True)))


def _dry_run_context(outcome: Outcome, reader: Reader) -> dict[str, object]:
    topics = group_by_topic(outcome.notices)[:MOST_REMARKS]
    return {
        "counts": list(outcome.counts().items()),
        "effects": format_effects(outcome.effects, reader),
        "duplicates": [note.fields for note in outcome.notices if note.kind is Kind.DUPLICATE][:MOST_REMARKS],
        "skipped": _format_remarks(group_by_cause(outcome.skipped), reader),
        "notices": [(group[0].topic, _format_remarks(group, reader)) for group in topics],
    }


def _sheets_context(files: Sequence[importing.Input], form: ReadingForm) -> dict[str, object]:
    """Return the template context for the files' sheets and columns, even if the import was refused."""
    surveys = imports.read_files(files, form.import_options()).surveys
    return {
        "sheets": [form.choices.sheet_context(survey) for survey in surveys[:MOST_SHEETS]],
        "annexes": [(name, collection.title) for name, collection in COLLECTIONS.items()],
    }


def _format_remarks(remarks: Sequence[Remark], reader: Reader) -> dict[str, object] | None:
    """Return the remarks' `count`, the first ones as text, and how many `more`, or None if empty."""
    first = remarks[:MOST_REMARKS]
    shown = [(remark.place.describe(WORDING), format_message(remark, reader)) for remark in first]
    return {"count": len(remarks), "shown": shown, "more": len(remarks) - len(shown)} if remarks else None
