"""Copy from my book: one page on which an owner replaces a force's figures with the Data Annex Book's."""

from dataclasses import replace
from itertools import groupby

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.roles import Right
from annexes.drafts import Draft
from annexes.problems import FieldPath, InvalidValue, Place, Refused
from annexes.reading import book_figures
from annexes.writing import Policy, apply
from rules.errors import quoted
from rules.references import Reference
from web.accounts import access
from web.editing import saving, submissions
from web.editing.book_lines import BookLine, BookLines
from web.editing.submissions import write_once
from web.presenting.messages import format_message

# It names no force, because the history is public and the force may not be.
MESSAGE = "Figures from the book"


@access.needs(Right.CHANGE_THE_CATALOG)
@write_once()
def copy_from_book(request: HttpRequest, key: str) -> HttpResponse:
    """Render the form for typing a force's figures from the Data Annex Book, or save them on a post."""
    reference, answered = Reference.of("forces", key), _parse_answers(request.POST)
    with access.reader_for(request).snapshot() as reader:
        name, lines = reader.document(reference)["name"], BookLines(reader, reference, also=answered)
    clashes: list[str] = []
    errors: list[str] = []
    if request.method == "POST":
        to_save, clashes = _apply_answers(request, lines)
        errors = clashes or _save_lines(request, to_save)
        if not errors:
            return redirect(request.path)
    by_record = groupby(lines.by_id.values(), lambda line: (line.reference, line.title))
    context = {
        "name": name,
        "reference": reference,
        "groups": [(title, list(group)) for (_, title), group in by_record],
        "left": len(lines.by_id),
        "errors": errors,
    }
    return render(request, "web/from_book.html", context, status=409 if clashes else 400 if errors else 200)


def _parse_answers(sent: QueryDict) -> dict[str, str]:
    """Return the text typed on each answered line, by its id. A line that is only ticked gives ""."""
    ticked = {name.removeprefix("same-"): "" for name in sent if name.startswith("same-")}
    typed = {name: sent.get(name, "").strip() for name in sent if f"seen-{name}" in sent}
    return ticked | {name: text for name, text in typed.items() if text}


def _apply_answers(request: HttpRequest, lines: BookLines) -> tuple[list[BookLine], list[str]]:
    """Set each answered line's `typed`, `confirmed` and `error`. Return those to save, and clash messages."""
    earlier = submissions.last_submission(request)
    saved = _parse_answers(earlier.posted_data) if earlier else {}
    to_save, clashes = [], []
    for line_id, typed in _parse_answers(request.POST).items():
        if saved.get(line_id) == typed:
            continue
        seen = request.POST.get(f"seen-{line_id}", "")
        line = lines.by_id.get(line_id)
        if line is None:
            answer = quoted(typed or BookLine.figure_in(seen))
            clashes.append(f"{answer} has no place now: {line_id} was deleted or merged meanwhile.")
            continue
        line.typed, line.confirmed = typed, not typed
        if seen != line.state:
            # A tick confirmed the figure that the page showed, and not the one that is there now.
            shown = BookLine.figure_in(seen)
            line.typed, line.confirmed = typed or ("" if line.is_list else shown), False
            if line.is_list and not line.is_wanted:
                continue
            is_own = line_id in saved and replace(line, typed=saved[line_id] or shown).agrees()
            if not (is_own or line.agrees()):
                advice = "Tick it again if it is the book's" if line.is_list else "Save again to replace it"
                latest = line.shown or "unknown"
                line.error = f"{line.label} became {latest} while this page was open. {advice}."
                clashes.append(f"{line.title}: {line.error}")
        if line.typed or line.shown:
            to_save.append(line)
    return to_save, clashes


def _save_lines(request: HttpRequest, lines: list[BookLine]) -> list[str]:
    """Write the lines as one change, flash it and return []. Or return the errors, set on their lines too."""
    drafts: dict[str, Draft] = {}
    by_path: dict[FieldPath, BookLine] = {}
    for line in lines:
        reference, figure = line.reference, line.figure
        values, place = {"key": reference.key}, Place(record=reference)
        draft = drafts.setdefault(reference, Draft(reference.collection, values, place=place, confirms=True))
        try:
            if isinstance(figure, book_figures.WantedCell):
                cells = draft.values.setdefault("cells", [])
                by_path[reference, "cells", len(cells)] = line
                cells.append({"row": figure.row, "column": figure.column, "value": line.value})
            else:
                by_path[reference, figure.field], draft.values[figure.field] = line, line.value
        except InvalidValue as unfit:
            line.error = f"{line.label} {unfit.message}"
    if errors := [f"{line.title}: {line.error}" for line in lines if line.error]:
        return errors
    policy = Policy(create_sources=True, source=request.POST.get("source", "").strip()[:200] or None)
    try:
        outcome = apply(
            list(drafts.values()), message=MESSAGE, author=access.viewer_for(request), policy=policy
        )
    except Refused as refused:
        for error in refused.errors:
            path = (error.place.record, *error.path)
            culprit = by_path.get(path[:3]) or by_path.get(path[:2])
            text = format_message(error.text if culprit else str(error), access.reader_for(request))
            if culprit:
                culprit.error = text
            errors.append(f"{culprit.title}: {text}" if culprit else text)
        return errors
    saving.announce(request, outcome, "Saved")
    return []
