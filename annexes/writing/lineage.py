"""Which versions of a record this database has had, and which changes each of them includes.

A change is known everywhere by its database's epoch and its number. What a version includes is a `Seen`:
the latest change of each epoch that went into it. An exported row states its own, so that another database
can find the latest version that both had.
"""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass

import orjson

from annexes.drafts import Origin
from annexes.models import FORMAT, Imported, Revision, State
from annexes.notation.export_marks import format_origin, parse_origin
from annexes.schema.collections import collection_of
from annexes.store import bulk, documents, shipped
from annexes.store.packing import with_bodies
from annexes.writing.list_merge.mounts import without_linked_text
from rules.records import Record
from rules.references import Reference

Seen = Mapping[str, int]


@dataclass(frozen=True)
class Version:
    """A record as change `number` of the database `epoch` left it."""

    record: Record
    epoch: str
    number: int
    seen: Seen
    is_reverted_import: bool = False

    def is_within(self, seen: Seen) -> bool:
        """Return True if the change that made this version is among the changes `seen`."""
        return self.number <= seen.get(self.epoch, 0)


def union(*parts: Seen) -> dict[str, int]:
    """Return each epoch's highest change number in any of these."""
    return {epoch: max(seen.get(epoch, 0) for seen in parts) for part in parts for epoch in part}


def intersection(first: Seen, second: Seen) -> dict[str, int]:
    """Return the lower of the two change numbers for each epoch that both have."""
    return {epoch: min(first[epoch], second[epoch]) for epoch in first.keys() & second.keys()}


def seen_by(origin: Origin) -> dict[str, int]:
    """Return the latest change of each epoch that an exported row includes."""
    return union(dict(origin.seen), {origin.epoch: origin.revision})


def own_changes(state: State, until: int) -> dict[str, int]:
    """Map each epoch that this database has had, oldest first, to its last change up to `until`."""
    epochs = [*state.earlier_epochs, (state.epoch, until)]
    return {epoch: min(last, until) for epoch, last in epochs}


def digest(record: Record) -> str:
    """Return a short hash of what was entered. Exports store it, so it must never change for a record."""
    return hashlib.sha256(orjson.dumps(_digest_content(record), option=orjson.OPT_SORT_KEYS)).hexdigest()[:10]


def _digest_content(value: object) -> object:
    """Strip blank members, as a field that a later release adds would be, and text copied from a weapon."""
    if isinstance(value, list):
        return [_digest_content(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    return {
        name: _digest_content(member)
        for name, member in without_linked_text(value).items()
        if not (member is None or member is False or member in ([], {}))
    }


def versions_of(reference: Reference, state: State, *, public: bool = False) -> list[Version]:
    """Return the versions in the record's history, oldest first, and then those that were imported.

    With `public`, leave out the secret ones, and the imported ones, which may have been.
    """
    collection = collection_of(reference)
    lookup = {"collection": reference.collection, "key": reference.key}
    rows = Imported.objects.none() if public else Imported.objects.filter(**lookup).order_by("id")
    reverted = {row.change for row in rows if row.reverted_by}
    imports = [
        (row.change, origin, collection.record_of(orjson.loads(row.body)))
        for row in rows
        if not row.reverted_by and (origin := parse_origin(row.origin))
    ]
    edits = Revision.objects.filter(**lookup, body__isnull=False).exclude(action=Revision.Action.RECOMPILED)
    edits = edits.filter(secret=False) if public else edits
    versions = []
    for number, body in with_bodies(edits.order_by("change"), "change"):
        changes = own_changes(state, number)
        epoch = next(epoch for epoch, last in changes.items() if last == number)
        seen = union(changes, *(seen_by(origin) for change, origin, _ in imports if change <= number))
        record = collection.record_of(orjson.loads(body))
        versions.append(Version(record, epoch, number, seen, number in reverted))
    return versions + [
        Version(record, origin.epoch, origin.revision, seen_by(origin)) for _, origin, record in imports
    ]


def imported_origins(until: int) -> dict[str, list[Origin]]:
    """Return where each record's imported versions came from, up to change `until`."""
    origins = defaultdict(list)
    rows = Imported.objects.filter(change__lte=until, reverted_by=None)
    for name, key, text in rows.values_list("collection", "key", "origin").iterator():
        if origin := parse_origin(text):
            origins[f"{name}/{key}"].append(origin)
    return origins


def origins_for_export(
    revisions: Mapping[str, int], stored: Mapping[str, Record], change: int, secrets: Container[str]
) -> Iterator[tuple[str, str]]:
    """Yield each reference with the origin text that tells a later import where its row came from."""
    state, starter, imported = State.objects.get(), shipped.load_shipped(), imported_origins(change)
    for reference, revision in revisions.items():
        # Without a digest, a row may have been edited on its way here, so its database is not told of it.
        verified = (seen_by(origin) for origin in imported.get(reference, ()) if origin.digest)
        seen = union(own_changes(state, revision), *verified)
        del seen[state.epoch]
        own_digest = digest(collection_of(reference).record_of(stored[reference]))
        inherited = (origin.starter for origin in imported.get(reference, ()))
        starter_digest = (
            digest(starter[reference]) if reference in starter else next(filter(None, inherited), "")
        )
        includes = tuple(sorted(seen.items()))
        origin = Origin(state.epoch, revision, own_digest, starter_digest, includes, reference in secrets)
        yield reference, format_origin(origin)


def save_imported(copies: Iterable[tuple[Reference, Origin, Record]], change: int) -> None:
    """Store other databases' versions, which the catalog includes from this change on."""
    rows = (
        {
            "collection": reference.collection,
            "key": reference.key,
            "origin": format_origin(origin),
            "change": change,
            "reverted_by": None,
            "format": FORMAT,
            "body": orjson.dumps(record).decode(),
        }
        for reference, origin, record in copies
    )
    bulk.insert(Imported, rows)


def revert_imported(references: Iterable[str], change: int, *, by: int) -> None:
    """Set aside what a reverted change imported of these records, so that the file can bring it again.

    If that change was itself the revert of an import, the import counts again.
    """
    Imported.objects.filter(reverted_by=change).update(reverted_by=None, change=by)
    for name, keys in documents.key_batches(references):
        Imported.objects.filter(collection=name, key__in=keys, change=change).update(reverted_by=by)
