"""Stored documents, as they are now or as an earlier change left them, secrets included."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import orjson
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

import rules
from annexes.models import Document, Revision
from annexes.schema.collections import collection_of, dependencies
from annexes.store.bulk import batches
from annexes.store.compiling import build_tables
from annexes.store.packing import with_bodies
from rules.collections import RULE_DATA
from rules.records import Record
from rules.references import Reference

_ROW_SQL = """
    SELECT s.epoch, s.change, d.revision, d.merged_into, d.body
    FROM annexes_state s JOIN annexes_document d ON d.collection = %s AND d.key = %s
"""

# Keys and bodies on alternate lines. JSON has no line break of its own.
_JOINED_SQL = {
    "sqlite": "CAST(group_concat(key || char(10) || body, char(10)) AS BLOB)",
    "postgresql": "convert_to(string_agg(key || chr(10) || body, chr(10)), 'UTF8')",
}


class Stamp(NamedTuple):
    """The epoch and the latest change, which together say whether anything has changed."""

    epoch: str
    change: int


def stamp() -> Stamp:
    """Return the database's epoch and latest change number, or `("", 0)` if it has no state yet."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT epoch, change FROM annexes_state")
        return Stamp(*cursor.fetchone() or ("", 0))


class DocumentRow(NamedTuple):
    """One record's row of `Document`, with the database's stamp. A retired record has no body."""

    epoch: str
    change: int
    revision: int
    merged_into: str | None
    body: str | None


def find_row(collection: str, key: str) -> DocumentRow | None:
    """Return a record's row, or None for a key that was never used.

    It is plain SQL, which the ORM takes longer to build than to run.
    """
    with connection.cursor() as cursor:
        cursor.execute(_ROW_SQL, [collection, key])
        row = cursor.fetchone()
    return DocumentRow(*row) if row else None


def live_rows(at: int | None = None) -> QuerySet[Document] | QuerySet[Revision]:
    """Return a queryset of the documents that exist now, or that existed just after change `at`."""
    if at is None:
        return Document.objects.filter(body__isnull=False)
    until = Revision.objects.filter(change__lte=at)
    later = until.filter(
        collection=OuterRef("collection"), key=OuterRef("key"), change__gt=OuterRef("change")
    )
    return until.filter(~Exists(later), body__isnull=False)


def key_batches(references: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Group references into `(collection, keys)` batches, each small enough for one query."""
    keys = defaultdict(list)
    for reference in references:
        collection, _, key = reference.partition("/")
        keys[collection].append(key)
    return ((name, batch) for name in keys for batch in batches(keys[name]))


def bodies(references: Iterable[str] | None = None, at: int | None = None) -> dict[Reference, str]:
    """Return the JSON of those of the documents that exist, or of all, now or as of change `at`."""
    if references is None:
        return dict(iter_bodies(live_rows(at)))
    if at is None:
        return {reference: body.decode() for reference, body in encoded_bodies(references).items()}
    queries = (live_rows(at).filter(collection=name, key__in=keys) for name, keys in key_batches(references))
    return {reference: body for rows in queries for reference, body in iter_bodies(rows)}


def encoded_bodies(references: Iterable[str], at: int | None = None) -> dict[Reference, bytes]:
    """Return the UTF-8 JSON of those of the documents that exist, now or as of change `at`.

    It reads one joined row for each batch, since busy threads switch at every row.
    """
    if at is not None:
        return {reference: body.encode() for reference, body in bodies(references, at).items()}
    by_ref: dict[Reference, bytes] = {}
    for name, keys in key_batches(references):
        with connection.cursor() as cursor:
            condition = f"collection = %s AND key IN ({','.join(['%s'] * len(keys))})"
            sql = f"SELECT {_JOINED_SQL[connection.vendor]} FROM annexes_document WHERE {condition}"
            cursor.execute(sql, [name, *keys])
            parts = (cursor.fetchone()[0] or b"").split(b"\n")
        present = [Reference.of(name, key.decode()) for key in parts[::2]]
        by_ref.update(zip(present, parts[1::2], strict=False))
    return by_ref


def references_of(rows: QuerySet[Document] | QuerySet[Revision]) -> frozenset[Reference]:
    return frozenset(Reference.of(*row) for row in rows.values_list("collection", "key").distinct())


def iter_bodies(rows: QuerySet[Document] | QuerySet[Revision]) -> Iterator[tuple[Reference, str]]:
    """Yield each row's reference and its document's JSON, unpacked."""
    return ((Reference.of(name, key), body) for name, key, body in with_bodies(rows, "collection", "key"))


def fetch(references: Iterable[str], at: int | None = None) -> dict[str, Record]:
    """Return those of the documents that exist, parsed, now or as of change `at`."""
    return {reference: orjson.loads(body) for reference, body in bodies(references, at).items()}


def fetch_all(collections: Iterable[str] | None = None) -> dict[str, Record]:
    """Return every live document of these collections, or of all, parsed and by reference."""
    return parse_rows(live_rows() if collections is None else live_rows().filter(collection__in=collections))


def parse_rows(rows: QuerySet[Document] | QuerySet[Revision]) -> dict[str, Record]:
    """Return the rows' documents, parsed, in the order of their references."""
    unparsed = dict(iter_bodies(rows))
    return {reference: orjson.loads(unparsed.pop(reference)) for reference in sorted(unparsed)}


def fetch_related(documents: dict[str, Record], at: int | None = None) -> dict[str, Record]:
    """Return every document that these documents refer to, at any depth."""
    related: dict[str, Record] = {}
    while wanted := {
        target for reference, document in documents.items() for target in dependencies(reference, document)
    }.difference(related):
        documents = fetch(wanted, at)
        related |= documents
    return dict(sorted(related.items()))


def tables(at: int | None = None, unsaved: Mapping[Reference, str] | None = None) -> rules.Tables:
    """Return the rule tables, house rules included, now or as of change `at`, and with `unsaved` edits."""
    stored = dict(iter_bodies(live_rows(at).filter(collection__in=RULE_DATA)))
    edited = {name: body for name, body in (unsaved or {}).items() if name.collection in RULE_DATA}
    return _parse_tables(frozenset((stored | edited).items()))


@lru_cache(maxsize=4)
def _parse_tables(rows: frozenset[tuple[Reference, str]]) -> rules.Tables:
    return build_tables((ref, collection_of(ref).record_of(orjson.loads(body))) for ref, body in rows)
