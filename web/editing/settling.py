"""The page on which an editor settles a saved ship's unsettled lines."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import Right
from annexes.notation.export_marks import format_revision
from annexes.operations import imports
from annexes.problems import Refused
from annexes.schema.collections import COLLECTIONS
from rules.errors import quoted
from rules.records import Record
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.editing import conflicts, saving
from web.editing.answers import settle_boxes
from web.editing.new_systems import NewSystem, find_new_systems, require_agreement
from web.editing.record_form import RecordForm
from web.editing.settling_form import SettlingForm
from web.editing.submissions import write_once
from web.presenting.values import url_of

SHIPS = COLLECTIONS["ships"]
_BOXES = ("name", "mounts", "remarks")


@access.needs(Right.CHANGE_THE_CATALOG)
@write_once(lambda sent: sent.get("action") == "save")
def settle_ship(request: HttpRequest, key: str) -> HttpResponse:
    """Render the questions about a ship's unsettled lines, or save the answers as one edit of her."""
    reference = Reference.of("ships", key)
    with reader_for(request).snapshot() as reader:
        ship, row = SHIPS.record_of(reader.document(reference)), reader.document_row(reference)
    settling = SettlingForm(imports.ask_about(ship), request.POST, ship, {})
    boxes = RecordForm(SHIPS, ship, only=_BOXES).initial
    data = settle_boxes(boxes, settling.answers) | {"message": f"Settle the weapons of {ship['name']}"}
    form = RecordForm(SHIPS, ship, data, only=_BOXES)
    draft = form.draft()
    # Adding a line vouches for none of the others, so they stay estimates.
    draft = settling.complete_draft(replace(draft, values=draft.values | {"estimated": ship["estimated"]}))
    new_systems, agreed = _find_new_systems(settling), request.POST.getlist("new_system")
    clashes = _find_clashes(request, ship, settling) if request.method == "POST" else []
    is_saving = request.POST.get("action") == "save"
    may_save = (
        is_saving and not clashes and require_agreement(form, new_systems, agreed) and settling.is_valid
    )
    if may_save and saving.save_edit(request, form, draft, stubs=True):
        return redirect(url_of(reference))
    context = {
        "ship": ship,
        "reference": reference,
        "version": format_revision(row.epoch, row.revision),
        "form": form,
        "settling": settling,
        "new_systems": new_systems,
        "agreed": agreed,
        "clashes": clashes,
    }
    status = 409 if clashes or form.losses else 400 if is_saving else 200
    return render(request, "web/settle.html", context, status=status)


def _find_new_systems(settling: SettlingForm) -> list[NewSystem]:
    """Return the systems that the answers would add to the catalog, or [] if they cannot all be saved."""
    lines = [line for answer in settling.answers for line in answer.weapon_lines]
    try:
        return find_new_systems(settling.preview_with(lines), settling.stubs)
    except Refused:
        return []


def _find_clashes(request: HttpRequest, ship: Record, settling: SettlingForm) -> list[str]:
    """Return a sentence for each edit, saved since the page was drawn, that bears on the answers."""
    clashes = [f"{quoted(answer.source)} is settled already." for answer in settling.unasked]
    seen = conflicts.record_at_version(
        reader_for(request), SHIPS, ship["key"], request.POST.get("version", "")
    )
    if seen["mounts"] != ship["mounts"]:
        clashes.append("Her weapons have changed, and may have what you meant to add.")
    return clashes
