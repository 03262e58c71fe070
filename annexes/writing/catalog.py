"""The catalog as one write sees it: the stored records, with this write's edits laid over them."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import orjson

import rules
from annexes.models import Document, Name, Revision
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.store import documents
from annexes.store.compiling import payloads_among, tables_of
from annexes.store.packing import with_bodies
from annexes.writing.index import Index, Known
from rules.collections import RULE_DATA
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.references import Reference

MOST_HINTS = 300
"""Each suggestion searches every name, so of thousands of unknown names only the first get one."""


@dataclass(frozen=True, slots=True)
class Stored:
    """A row of `Document`. A retired one has neither record nor body."""

    record: Record | None
    body: str | None
    revision: int
    merged_into: str | None


class Catalog:
    def __init__(self, *, blank: bool = False, merged: Mapping[str, str] | None = None) -> None:
        """A `blank` catalog ignores the database. `merged` says where the deleted records' users go."""
        self.merged = merged or {}
        self._is_blank = blank
        self._documents = Document.objects.none() if blank else Document.objects.all()
        self._names = Name.objects.none() if blank else Name.objects.all()
        self._asked: set[str] = set()
        self._indexes: dict[str, Index] = {}
        self._hints: dict[tuple[str, tuple[str, ...]], str] = {}
        self._past_names: dict[str, list[tuple[int, str]]] = {}
        self.lines_read: dict[Hashable, list[Record]] = {}
        self.exported: set[str] = set()
        """The records that this write has exported rows for."""
        self.secret_sources: set[str] = set()
        """The sources that are private if this write creates them."""
        self.stored: dict[str, Stored] = {}
        self.edits: dict[str, Record | None] = {}
        """What this write makes of each record that it touches. None deletes."""

    def load(self, references: Iterable[str]) -> None:
        """Read these records ahead, with a query for each collection."""
        wanted = set(references) - self._asked
        self._asked |= wanted
        for name, keys in documents.by_collection(() if self._is_blank else wanted):
            self._read(collection=name, key__in=keys)

    def load_collections(self, names: Iterable[str]) -> None:
        self._read(collection__in=names)

    def _read(self, **conditions: object) -> None:
        rows = self._documents.filter(**conditions)
        columns = "collection", "key", "body", "revision", "merged_into"
        for name, key, body, revision, merged_into in rows.values_list(*columns):
            if (reference := f"{name}/{key}") not in self.stored:
                record = COLLECTIONS[name].record_of(orjson.loads(body)) if body else None
                self.stored[reference] = Stored(record, body, revision, merged_into)
                self._asked.add(reference)

    def before(self, reference: str) -> Record | None:
        if reference not in self._asked:
            self.load([reference])
        return self.stored[reference].record if reference in self.stored else None

    def get(self, reference: str) -> Record | None:
        return self.edits[reference] if reference in self.edits else self.before(reference)

    def records(self) -> dict[str, Record]:
        """Every record that has been read or edited so far."""
        found = {reference: stored.record for reference, stored in self.stored.items()} | self.edits
        return {reference: record for reference, record in found.items() if record}

    def load_related(self, references: Iterable[str]) -> None:
        """Read ahead whatever these records refer to."""
        records = ((collection_of(reference), self.get(reference)) for reference in references)
        targets = {one for collection, record in records if record for one in collection.references(record)}
        self.load(targets - self.edits.keys())
        self.load(payloads_among({one: self.get(one) or {} for one in targets}))

    def index(self, collection: str) -> Index:
        if collection not in self._indexes:
            rows = self._names.filter(collection=collection).values_list(*Known._fields)
            self._indexes[collection] = Index(map(Known._make, rows))
        return self._indexes[collection]

    def was_called(self, reference: str, name: str, since: int) -> bool:
        """Whether the record had this name at that change or at any later one."""
        if reference not in self._past_names:
            target = Reference(reference)
            rows = Revision.objects.filter(collection=target.collection, key=target.key, body__isnull=False)
            self._past_names[reference] = [
                (change, fold(orjson.loads(body or "")["name"]))
                for change, body in with_bodies(rows.order_by("change"), "change")
            ]
        past = self._past_names[reference]
        start = max((change for change, _ in past if change <= since), default=0)
        return fold(name) in (one for change, one in past if change >= start)

    def ignore_names(self, collection: str) -> None:
        """Act as if no record of the collection had a name, which spares reading them all."""
        self._indexes[collection] = Index(())

    def hint(self, name: str, among: tuple[str, ...]) -> str:
        if (name, among) not in self._hints and len(self._hints) < MOST_HINTS:
            own = {text: called for one in among for text, called in self.index(one).texts().items()}
            self._hints[name, among] = did_you_mean(name, own, lambda text: _with_own_name(text, own[text]))
        return self._hints.get((name, among), "")

    @property
    def changes_rules(self) -> bool:
        return any(
            Reference(reference).collection in RULE_DATA and record != self.before(reference)
            for reference, record in self.edits.items()
        )

    @cached_property
    def tables(self) -> rules.Tables:
        """The tables after this write. Its edits to them are settled before anything asks."""
        if not self.changes_rules and self._documents.exists():
            return documents.tables()
        self.load_collections(RULE_DATA)
        return tables_of(self.records().items())


def _with_own_name(text: str, name: str) -> str:
    return name if fold(text) in fold(name) else f"{text} ({name})"
