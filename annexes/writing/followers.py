"""Carrying a correction of a ship or aircraft to the variants that follow it, in the same write."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from annexes.problems import Kind
from annexes.schema.collections import collection_of
from annexes.store import rows
from annexes.writing import rebasing, three_way
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.inheritance import take_correction
from rules.collections import PLATFORMS
from rules.critical_armor import without_lost_armor
from rules.messages import Message, join_messages
from rules.records import Record
from rules.references import Reference


def parent_of(reference: str, record: Record | None) -> Reference | None:
    """Return the record that this one follows, or None."""
    if not (record and record.get("follows") and record["variant_of"]):
        return None
    return Reference.of(Reference(reference).collection, record["variant_of"])


def update_followers(entries: Sequence[DraftEntry], catalog: Catalog) -> dict[Reference, DraftEntry]:
    """Put each corrected follower in `catalog.edits`, and add notices to the entry that caused it.

    Return that entry for each corrected follower that has none of its own.
    """
    drafted = {entry.reference: entry for entry in entries if entry.key and not entry.failed}
    causes = {reference: entry for reference, entry in drafted.items() if reference.collection in PLATFORMS}
    reached: dict[DraftEntry, list[Reference]] = defaultdict(list)
    for reference, parent in _followers_in_order(list(causes), catalog):
        follower, after = catalog.get(reference), catalog.get(parent)
        before = _version_followed(
            drafted.get(reference), drafted.get(parent), catalog.before(parent), catalog
        )
        if not (
            follower and before and after and parent in causes and three_way.changed_fields(before, after)
        ):
            continue
        collection, cause = collection_of(reference), causes[parent]
        record, kept = take_correction(collection, follower, before, after, stored=catalog.before(reference))
        record = without_lost_armor(record, follower, catalog.get)
        if kept:
            text = Message("{} keeps its own {}.", reference, ", ".join(map(collection.label_of, kept)))
            cause.notice((), text, Kind.NOT_FOLLOWED)
        if changed := three_way.changed_fields(follower, record):
            catalog.edits[reference] = record
            causes.setdefault(reference, cause)
        if set(changed) - {"own_figures"}:
            reached[cause].append(reference)
    for cause, references in reached.items():
        text = Message("The change also reaches its followers: {}.", join_messages(references, limit=8))
        cause.notice((), text, Kind.FOLLOWED)
    return {reference: entry for reference, entry in causes.items() if reference not in drafted}


def _followers_in_order(
    edited: Sequence[Reference], catalog: Catalog
) -> Iterator[tuple[Reference, Reference]]:
    """Yield each record that follows an edited one, at any remove, with its parent. Parents come first."""
    related, level = set(edited), [reference for reference in edited if catalog.before(reference)]
    while level:
        level = list(rows.followers(level) - related)
        related.update(level)
    catalog.load(related)
    children = defaultdict(list)
    for reference in sorted(related):
        parent = parent_of(reference, catalog.get(reference))
        children[parent if parent in related else None].append(reference)
    # Records that follow each other in a circle are never reached. The checks refuse them.
    pending = children[None]
    for parent in pending:
        pending += children[parent]
        yield from ((child, parent) for child in children[parent])


def _version_followed(
    entry: DraftEntry | None, parent_entry: DraftEntry | None, stored_parent: Record | None, catalog: Catalog
) -> Record | None:
    """Return the version of the parent that a follower has taken in so far, or None if it needs nothing.

    That is the stored parent, unless the follower's own draft brings a later one with it, or its
    parent is being merged into another.
    """
    if entry is None:
        return stored_parent
    stored = catalog.before(entry.reference)
    is_new = stored is None
    if (former := parent_of(entry.reference, stored)) and former in catalog.merged:
        return catalog.before(former)
    if entry.inherited:
        return {**(stored_parent or entry.collection.blank), **entry.inherited}
    if parent_entry and _is_stored_version(entry) and _is_stored_version(parent_entry):
        # The two were kept in step where they come from, and each has been merged with its own past here.
        return parent_entry.row_record if is_new else None
    return None if is_new else stored_parent


def _is_stored_version(entry: DraftEntry) -> bool:
    """Return True if the draft is a record just as some database had it, with nothing typed over it."""
    return entry.draft.restores or bool(entry.row_record and rebasing.is_as_exported(entry, entry.row_record))


def circle_fault(reference: str, catalog: Catalog) -> str | None:
    """Return an error if the record follows itself through others, or else None."""
    chain = [Reference(reference)]
    while (parent := parent_of(chain[-1], catalog.get(chain[-1]))) and parent not in chain:
        chain.append(parent)
    if parent != reference or not chain[1:]:
        return None
    return Message("It cannot follow {}, which takes its own corrections from this record.", chain[1])
