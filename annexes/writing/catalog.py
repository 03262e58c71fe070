"""The catalog as one write sees it: the stored records, with this write's edits laid over them."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import orjson

import rules
from annexes.models import Document, Name, Revision
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.store import documents
from annexes.store.compiling import build_tables, payloads_among
from annexes.store.packing import with_bodies
from annexes.store.platforms import index_for_write
from annexes.viewers import OPERATOR, Viewer
from annexes.writing import ownership
from annexes.writing.name_index import KnownName, NameIndex
from rules.collections import PLATFORMS, RULE_DATA
from rules.names import did_you_mean, fold
from rules.platform_index import PlatformIndex
from rules.records import Record
from rules.references import Reference

MOST_HINTS = 300
"""Each suggestion searches every name, so of thousands of unknown names only the first get one."""


@dataclass(frozen=True, slots=True)
class StoredRow:
    """A row of `Document`. A retired one has neither record nor body."""

    record: Record | None
    body: str | None
    revision: int
    merged_into: str | None


class Catalog:
    def __init__(
        self, author: Viewer = OPERATOR, *, blank: bool = False, merged: Mapping[str, str] | None = None
    ) -> None:
        """Start with no edits. `blank` ignores the database; `merged` maps merged records to survivors."""
        self.author = author
        self.hidden = ownership.hidden_from_writer(author)
        """The secrets that are not the author's to see."""
        self.off_limits = self.hidden | ownership.reserved_forces(author)
        """The records that no draft finds, by name or by key."""
        self.unchecked: frozenset[Reference] = frozenset()
        """The records that the write need not leave valid."""
        self.merged = merged or {}
        self._is_blank = blank
        self._documents = Document.objects.none() if blank else Document.objects.all()
        self._names = Name.objects.none() if blank else Name.objects.all()
        self._requested: set[str] = set()
        self._indexes: dict[str, NameIndex] = {}
        self._hints: dict[tuple[str, tuple[str, ...]], str] = {}
        self._past_names: dict[str, list[tuple[int, str]]] = {}
        self.lines_read: dict[Hashable, list[Record]] = {}
        self.exported: set[str] = set()
        """The records that this write has exported rows for."""
        self.secret_sources: set[str] = set()
        """The sources that are private if this write creates them."""
        self.stored: dict[str, StoredRow] = {}
        self.edits: dict[str, Record | None] = {}
        """The new version of each record that this write touches. None deletes it."""

    def load(self, references: Iterable[str]) -> None:
        """Read these records into the cache, with one query for each collection."""
        wanted = set(references) - self._requested
        self._requested |= wanted
        for name, keys in documents.key_batches(() if self._is_blank else wanted):
            self._load_rows(collection=name, key__in=keys)

    def load_collections(self, names: Iterable[str]) -> None:
        self._load_rows(collection__in=names)

    def _load_rows(self, **conditions: object) -> None:
        """Cache in `stored` the `Document` rows that match the filter, keeping any that are there."""
        rows = self._documents.filter(**conditions)
        columns = "collection", "key", "body", "revision", "merged_into"
        for name, key, body, revision, merged_into in rows.values_list(*columns):
            if (reference := f"{name}/{key}") not in self.stored:
                record = COLLECTIONS[name].record_of(orjson.loads(body)) if body else None
                self.stored[reference] = StoredRow(record, body, revision, merged_into)
                self._requested.add(reference)

    def before(self, reference: str) -> Record | None:
        """Return the record as it was stored before this write, or None."""
        if reference not in self._requested:
            self.load([reference])
        return self.stored[reference].record if reference in self.stored else None

    def get(self, reference: str) -> Record | None:
        """Return the record as this write has it so far, or None if it is missing or deleted."""
        return self.edits[reference] if reference in self.edits else self.before(reference)

    def records(self) -> dict[str, Record]:
        """Return every record that has been read or edited so far, by reference."""
        merged = {reference: stored.record for reference, stored in self.stored.items()} | self.edits
        return {reference: record for reference, record in merged.items() if record}

    def load_related(self, references: Iterable[str]) -> None:
        """Read whatever these records refer to into the cache."""
        records = ((collection_of(reference), self.get(reference)) for reference in references)
        targets = {
            target for collection, record in records if record for target in collection.references(record)
        }
        self.load(targets - self.edits.keys())
        self.load(payloads_among({target: self.get(target) or {} for target in targets}))

    def index(self, collection: str) -> NameIndex:
        """Return the index of a collection's names, loading it on first use."""
        if collection not in self._indexes:
            rows = self._names.filter(collection=collection).values_list(*KnownName._fields)
            unseen = {reference.key for reference in self.off_limits if reference.collection == collection}
            names = (known for known in map(KnownName._make, rows) if known.key not in unseen)
            self._indexes[collection] = NameIndex(names)
        return self._indexes[collection]

    @cached_property
    def platforms(self) -> PlatformIndex:
        """Return the classes and hulls as this write leaves them. Edit them first, since it caches."""
        stored = PlatformIndex() if self._is_blank else index_for_write()
        edits = self.edits.items()
        return stored.updated(
            {ref: record for ref, record in edits if Reference(ref).collection in PLATFORMS}
        )

    def was_called(self, reference: str, name: str, since: int) -> bool:
        """Return True if the record had this name at change `since` or at any later one."""
        if reference not in self._past_names:
            target = Reference(reference)
            rows = Revision.objects.filter(collection=target.collection, key=target.key, body__isnull=False)
            self._past_names[reference] = [
                (change, fold(orjson.loads(body or "")["name"]))
                for change, body in with_bodies(rows.order_by("change"), "change")
            ]
        past = self._past_names[reference]
        start = max((change for change, _ in past if change <= since), default=0)
        return fold(name) in (folded for change, folded in past if change >= start)

    def ignore_names(self, collection: str) -> None:
        """Give the collection an empty name index, which spares reading all its names."""
        self._indexes[collection] = NameIndex(())

    def hint(self, name: str, among: tuple[str, ...]) -> str:
        """Return a "Did you mean" sentence for an unknown name. "" if none is near, or past `MOST_HINTS`."""
        if (name, among) not in self._hints and len(self._hints) < MOST_HINTS:
            names = {text: own for other in among for text, own in self.index(other).texts().items()}
            self._hints[name, among] = did_you_mean(name, names, lambda text: _hint_label(text, names[text]))
        return self._hints.get((name, among), "")

    def key_hint(self, reference: Reference) -> str:
        """Return a "Did you mean" sentence for an unknown key. "" if none is near, or past `MOST_HINTS`."""
        if (reference, ()) not in self._hints and len(self._hints) < MOST_HINTS:
            rows = self._documents.filter(collection=reference.collection, body__isnull=False)
            keys = rows.values_list("key", flat=True)
            visible = [key for key in keys if f"{reference.collection}/{key}" not in self.off_limits]
            self._hints[reference, ()] = did_you_mean(reference.key, visible)
        return self._hints.get((reference, ()), "")

    @property
    def changes_rules(self) -> bool:
        """Return True if this write changes a rule table, a conversion scheme or an environment row."""
        return any(
            Reference(reference).collection in RULE_DATA and record != self.before(reference)
            for reference, record in self.edits.items()
        )

    @cached_property
    def tables(self) -> rules.Tables:
        """Return the rule tables as this write leaves them. Edit them before asking, since it caches."""
        if not self.changes_rules and self._documents.exists():
            return documents.tables()
        self.load_collections(RULE_DATA)
        return build_tables(self.records().items())


def _hint_label(text: str, name: str) -> str:
    """Return "alias (name)" for a suggested alias, or just the record's name if that contains it."""
    return name if fold(text) in fold(name) else f"{text} ({name})"
