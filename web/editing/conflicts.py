"""Merges one editor's form with what another editor saved meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from annexes.notation.export_marks import parse_revision
from annexes.reading import Reader
from annexes.schema.collections import Collection
from annexes.schema.parts import Labels
from annexes.writing import three_way
from annexes.writing.list_merge.linked_lists import LINKED_LISTS
from annexes.writing.unsaved_edits import UnsavedEdit, read_edit
from rules.records import Record
from rules.references import Reference
from web.editing import builders
from web.editing.record_form import RecordForm
from web.editing.submissions import Submission

_LINKED = [{lists.named, lists.users} for lists in LINKED_LISTS]
"""An edit to either box of a pair can change the other."""


@dataclass(frozen=True)
class FormConflict:
    name: str
    label: str
    before: str
    theirs: str
    yours: str


def record_at_version(reader: Reader, collection: Collection, key: str, version: str) -> Record:
    """Return the record as it was at `version`, or a blank one if that is unknown, as after a restore."""
    epoch, change = parse_revision(version) or ("", 0)
    reference = Reference.of(collection.name, key)
    document = reader.document_at(reference, change) if epoch == reader.stamp().epoch else None
    return collection.record_of(document or {"key": key})


def rebase(
    reader: Reader, mine: RecordForm, current: Record, base: Mapping[str, object] | None = None
) -> tuple[RecordForm, list[FormConflict]]:
    """Return a form that starts from the current record and holds both people's edits, and the conflicts.

    My edits are what differs from the boxes `base`, or else from the boxes as the form was opened. In a
    conflict the form holds mine. If a list that we both changed cannot be read, it cannot be merged yet, and
    `mine` itself comes back, with its errors.
    """
    collection, theirs = mine.collection, RecordForm(mine.collection, current)
    earlier = RecordForm(collection, mine.start, base or mine.initial)
    typed = {name for name in mine.boxes if name != "key" and mine.data[name] != earlier.data[name]}
    names = typed.union(*(pair for pair in _LINKED if pair & typed))
    old, new = _parse_form(earlier, current, reader), _parse_form(mine, current, reader)
    unread = {*mine.errors, *(str(error.path[0]) for error in new.errors)} & names
    stuck = []
    for name, box in mine.boxes.items():
        if name in unread and name in three_way.changed_fields(old.record, current):
            versions = (earlier.data[name], theirs.initial[name], mine.data[name])
            stuck.append(FormConflict(name, box.declared.label, *map(box.as_text, versions)))
    if any(isinstance(current[conflict.name], list | dict) for conflict in stuck):
        mine.add_errors(new.errors, reader)
        return mine, stuck

    edited = old.record | {name: new.record[name] for name in names - unread}
    edited["estimated"] = mine.estimated_fields
    # Citing a figure vouches for it, as confirming it does.
    cited = three_way.changed_citations(old.record, edited)
    ticked = set(mine.confirmed_fields) - set(earlier.confirmed_fields)
    confirmed = (cited | ticked).intersection(mine.boxes) - names
    common = three_way.as_if_unknown(old.record, confirmed, collection.blank)
    if mine.start["key"] and not mine.start["name"]:
        # With no version to start from, nobody can tell which items of a list are whose.
        common |= dict.fromkeys(names - unread - {"citations"})
    renumbered = three_way.clear_taken_ids(old.record, current, edited)
    merged, clashes = three_way.merge(common, current, renumbered, edit_wins=True)

    names |= confirmed
    labels = builders.labels_for(collection, old.record, current, edited, unsaved=old.stubs | new.stubs)
    data = {**mine.data, **theirs.initial}
    for name in names:
        if name in unread or (name in typed and current[name] != merged[name] == renumbered[name]):
            data[name] = mine.data[name]
        else:
            box = builders.box_for(collection, collection.fields[name], merged)
            data[name] = box.format_value(merged[name], labels)
    # Saving an edit takes its mark away, but part of a merged list may be their estimate.
    lists = (name for name in names - confirmed if isinstance(merged[name], list))
    data["mark"] = sorted({*mine.data["mark"], *(name for name in lists if name in merged["estimated"])})
    conflicts = [
        format_conflict(collection, clash, (old.record, current, edited), merged, labels)
        for clash in clashes
        if clash.path[0] in names
    ]
    return RecordForm(collection, current, data), [*stuck, *conflicts]


def rebase_on_save(reader: Reader, mine: RecordForm, earlier: Submission) -> RecordForm:
    """Return a form reopened with Back as an edit of its earlier save, or `mine` if that left no record."""
    collection = mine.collection
    saved = reader.document_at(Reference.of(collection.name, mine.start["key"]), earlier.change)
    sent = RecordForm(collection, mine.start, earlier.posted_data).data
    return rebase(reader, mine, collection.record_of(saved), sent)[0] if saved else mine


def _parse_form(form: RecordForm, current: Record, reader: Reader) -> UnsavedEdit:
    """Parse a form's boxes into a record, without saving. A new record's form takes `current`'s key."""
    draft, start = form.draft(), form.start | {"key": current["key"]}
    return read_edit(replace(draft, values=draft.values | {"key": current["key"]}), start, reader.viewer)


def format_conflict(
    collection: Collection,
    clash: three_way.Conflict,
    versions: tuple[Record, Record, Record],
    merged: Record,
    labels: Labels,
) -> FormConflict:
    """Return a merge conflict for display: its label, and the earlier, their and your value as text."""
    name = str(clash.path[0])
    field = collection.fields[name]
    if not clash.path[1:]:
        boxes = [(builders.box_for(collection, field, record), record[name]) for record in versions]
        texts = (box.as_text(box.format_value(value, labels)) for box, value in boxes)
        return FormConflict(name, field.label, *texts)
    box, (step, *members) = builders.box_for(collection, field, merged), clash.path[1:]
    before = box.item_at(versions[0][name], step)
    items = [before, *(before | {members[0]: value} if members else value for value in clash[1:])]
    member = str(members[0]) if members else None
    texts = (box.item_text(item, member, labels) if item else "" for item in items)
    place = box.item_position(step, member) if before or isinstance(step, str) else "added by both"
    return FormConflict(name, ", ".join(filter(None, [field.label, place])), *texts)
