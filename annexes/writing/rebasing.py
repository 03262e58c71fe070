"""Merging an exported row into the record as it is now: the row's edits come in, and the catalog's stay."""

from dataclasses import replace

from annexes.drafts import Scope
from annexes.problems import Advice, Kind
from annexes.writing import provenance, three_way
from annexes.writing.bases import Base
from annexes.writing.entry import DraftEntry
from annexes.writing.force_sides import with_unlisted_sides
from annexes.writing.lineage import digest
from annexes.writing.linking import EntryLinker
from annexes.writing.table_cells import with_cells
from annexes.writing.values import linked_values
from rules.messages import Message
from rules.records import Record
from rules.records.common_fields import PROVENANCE
from rules.references import Reference


def is_as_exported(entry: DraftEntry, record: Record) -> bool:
    """Return True if the record has the digest that its row was exported with. False if it has none."""
    origin = entry.draft.origin
    return origin is not None and bool(origin.digest) and origin.digest == digest(record)


def read_row(linker: EntryLinker, base: Base) -> Record:
    """Return the record that the row describes. What the row leaves out is as in the base."""
    entry, blank = linker.entry, dict(linker.entry.collection.blank)
    # Mounts with no stated id are numbered as the exporting database had them.
    values = linked_values(_with_former_names(linker, base), base.record if base.is_exact else blank)
    whole = blank | {"name": base.record["name"]} | values | {"key": entry.key}
    if "cells" in entry.values:
        whole = base.record | values
        whole["rows"] = with_cells(whole, entry.values["cells"], entry)
    elif entry.draft.scope is not Scope.WHOLE and not is_as_exported(entry, whole):
        record = base.record | with_unlisted_sides(values, base.record, entry)
        if entry.draft.scope is Scope.SECTIONS:
            provenance.keep_unmentioned(record, base.record, values.keys())
            provenance.tidy(record, entry.collection)
        return record
    return base.record if base.is_outdated and is_as_exported(entry, whole) else whole


def differences(linker: EntryLinker, base: Base) -> list[str]:
    """Return the fields in which the row differs from the base, and leave no error on its entry."""
    entry = linker.entry
    copy = DraftEntry(entry.draft, entry.collection, entry.values, entry.key)
    probe = replace(linker, entry=copy, creates=frozenset())
    return three_way.changed_fields(base.record, read_row(probe, base))


def _with_former_names(linker: EntryLinker, base: Base) -> EntryLinker:
    """Return a linker that also finds the base's references by the names that they had at the export."""
    used = frozenset(linker.entry.collection.references(base.record))
    index = linker.catalog.index
    gone = frozenset(target for target in used if target.key not in index(target.collection).live)
    return replace(linker, referenced=used, deleted=gone)


def rebase(linker: EntryLinker, base: Base, current: Record, *, overwrite: bool) -> tuple[Record, set[str]]:
    """Merge an exported row into `current`, and return the result and the fields that the row changes.

    It also sets `entry.row_record`. Each conflict is an error, or only a notice if the row is to `overwrite`.
    """
    entry = linker.entry
    edited = read_row(linker, base)
    entry.row_record = dict(edited)
    edited = edited | {name: base.record[name] for name in entry.faulty_fields & edited.keys()}
    disputed = {*base.disputed, *(["published"] if _would_reveal(base, current, edited) else [])}
    start = base.record | {name: current[name] for name in disputed}
    if entry.draft.confirms:
        # A figure that was typed again as it stood counts as an edit, and so is no longer an estimate.
        repeated = entry.values.keys() - {"key", "name", "cells", *three_way.changed_fields(start, edited)}
        start = three_way.as_if_unknown(start, repeated, entry.collection.blank)
    changed = set(three_way.changed_fields(start, edited))
    if not is_as_exported(entry, edited):
        # A changed figure that is still marked was typed over, or else is the other database's new estimate.
        is_typed = base.is_exact or entry.draft.confirms
        newly_marked = set(edited["estimated"]) - set(start["estimated"])
        provenance.drop_outdated(edited, start, entered=changed - newly_marked if is_typed else (), keep=())
    record, conflicts = three_way.merge(start, current, edited, edit_wins=overwrite)
    unsettled = disputed.intersection(three_way.changed_fields(current, edited))
    # Marks and citations differ wherever their figures do, which needs no conflict of its own.
    unsettled = unsettled.difference(PROVENANCE) or unsettled
    conflicts += [three_way.Conflict((name,), current[name], edited[name]) for name in sorted(unsettled)]
    for conflict in [] if entry.errors else conflicts:
        _report_conflict(conflict, start, current, linker, disputed, overwrite=overwrite)
    for reference in [] if entry.errors else sorted(_with_former_names(linker, base).deleted):
        if Reference(reference) in entry.collection.references(record):
            text = "Conflict: {} was deleted or merged after this copy was taken."
            entry.error((), Message(text, Reference(reference)))
    return record, changed


def _would_reveal(base: Base, current: Record, edited: Record) -> bool:
    """Return True if one side published a force in which the other may still keep secrets."""
    if "published" not in edited or base.record["published"]:
        return False
    if edited["published"]:
        return not base.is_exact
    edits = set(three_way.changed_fields(base.record, edited))
    return bool(current["published"] and edits.intersection(three_way.changed_fields(current, edited)))


def _report_conflict(
    conflict: three_way.Conflict,
    start: Record,
    current: Record,
    linker: EntryLinker,
    disputed: set[str],
    *,
    overwrite: bool,
) -> None:
    """Add an error that describes the conflict, or only a notice if the row overwrites the catalog."""
    entry, field, name = linker.entry, str(conflict.path[0]), current["name"]
    subject, ours, theirs = three_way.describe_conflict(
        conflict, entry.collection.fields[field], start[field], linker.name_of
    )
    if overwrite:
        entry.notice((field,), f"{subject} of {name} was {ours}, and is now {theirs}.", Kind.OVERWRITTEN)
        return
    why = "It is not known which is newer." if field in disputed else "Both were changed."
    if field == "published":
        why = "A merge could make one side's secrets public."
    text = f"Conflict in {subject} of {name}: the catalog has {ours}, and this copy has {theirs}. {why}"
    entry.error((field,), text, advice=Advice.OVERWRITE if entry.draft.place.file else None)
