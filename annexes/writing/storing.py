"""Writing one change: rows, names, documents and revisions, a few statements to a table."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from django.utils import timezone

from annexes.models import FORMAT, Change, Document, Name, Revision, State
from annexes.schema.collections import COLLECTIONS
from annexes.store import bulk, cards, documents, packing, rows
from annexes.writing.catalog import Catalog
from annexes.writing.name_index import names_of
from annexes.writing.outcome import Effect
from annexes.writing.ownership import known_forces
from rules.names import fold
from rules.records import Record
from rules.references import Reference

Edit = tuple[Record | None, Record | None]


def store_records(edits: Mapping[str, Edit]) -> None:
    """Write the rows and the names for each `(before, after)` pair of records."""
    by_collection = defaultdict(list)
    for reference, edit in edits.items():
        by_collection[Reference(reference).collection].append(edit)
    for name, pairs in by_collection.items():
        for batch in bulk.batches(pairs):
            rows.save(COLLECTIONS[name], batch)
            _store_names(name, batch)


def _store_names(collection: str, edits: Sequence[Edit]) -> None:
    """Replace the `Name` rows of each record that is new, deleted, or has different names."""
    fresh = {}
    for before, after in edits:
        record = after or before or {}
        names = list(names_of(record, retired=after is None))
        if before is None or names != list(names_of(before)):
            fresh[record["key"]] = names
    bulk.delete(Name, "key", fresh, collection=collection)
    name_rows = (known._asdict() | {"collection": collection} for names in fresh.values() for known in names)
    bulk.insert(Name, name_rows)


def refold_names() -> None:
    """Recompute the stored folded names with this version's `fold`."""
    for number, text, folded in list(Name.objects.values_list("id", "text", "folded")):
        if fold(text) != folded:
            Name.objects.filter(id=number).update(folded=fold(text))


def store_change(
    state: State,
    effects: Sequence[Effect],
    catalog: Catalog,
    *,
    message: str,
    secret: Container[str],
    suggested_by: str = "",
) -> int:
    """Write the next change, with a revision and a document for each effect, and return its number."""
    number = state.change + 1
    Change.objects.create(
        number=number,
        at=timezone.now(),
        author=catalog.author.name[:150],
        account_id=catalog.author.account,
        suggested_by=suggested_by,
        message=message,
        # A suggestion's reason was written for others to read.
        known_secrets=[] if suggested_by else known_forces(catalog.author),
    )
    State.objects.update(change=number)
    stored: Iterable[dict[str, Any]] = (
        {
            "collection": effect.reference.collection,
            "key": effect.reference.key,
            "change": number,
            "revision": number,
            "action": effect.action.value,
            "format": FORMAT,
            "merged_into": Reference(catalog.merged.get(effect.reference, "")).key or None,
            "revived_from": old.merged_into if (old := catalog.stored.get(effect.reference)) else None,
            "secret": effect.reference in secret,
            "body": effect.after,
        }
        for effect in effects
    )
    for batch in bulk.batches(stored):
        bulk.insert(Revision, _pack_recompiled(batch))
        carded = (row | {"card": cards.card_text(row["collection"], row["body"])} for row in batch)
        bulk.insert(Document, carded, replace_on=["collection", "key"])
    return number


def _pack_recompiled(revisions: Sequence[dict[str, Any]]) -> Iterable[dict[str, object]]:
    """Return the revisions, with each that was only recompiled packed against its record's last whole one."""
    rows = {Reference.of(row["collection"], row["key"]): row for row in revisions}
    recompiled = (reference for reference, row in rows.items() if row["action"] == Revision.Action.RECOMPILED)
    for name, keys in documents.key_batches(recompiled):
        for key, change, base in packing.latest_unpacked(name, keys):
            row = rows[reference := Reference.of(name, key)]
            rows[reference] = row | {"body": packing.pack(row["body"], base), "packed_against": change}
    return rows.values()
