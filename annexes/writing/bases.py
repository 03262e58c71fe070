"""Finding the version of a record that an exported row and this database both had."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from annexes.drafts import UNKNOWN_ORIGIN, Origin
from annexes.models import Document, State
from annexes.store import documents, shipped
from annexes.store.documents import references_of
from annexes.writing import lineage, three_way
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.lineage import Seen, Version, digest
from annexes.writing.ownership import MAY_BE_SECRET, with_hidden_past
from rules.collections import RULE_DATA
from rules.records import Record
from rules.records.common_fields import PROVENANCE
from rules.references import Reference

Differences = Callable[[Record], Sequence[str]]
"""Returns the fields in which the exported row differs from a version of its record."""


@dataclass(frozen=True)
class Base:
    """The version of a record that a three-way merge measures both sides' edits from."""

    record: Record
    disputed: frozenset[str] = frozenset()
    """The fields with no value that both sides had. Any difference in one is a conflict."""

    is_exact: bool = False
    """The row was exported from this very version, so whatever differs was typed into the file."""

    is_outdated: bool = False
    """The catalog includes the row's version already, but no longer has a copy of it."""


class Bases:
    """Finds the base of each exported row in one write."""

    def __init__(self, entries: Iterable[DraftEntry], catalog: Catalog, state: State) -> None:
        """Load the record as it was exported, for each entry that comes from this database's history."""
        self._catalog, self._state = catalog, state
        self._own_changes = lineage.own_changes(state, state.change)
        self._own_versions = self._read_own_versions(entries)

    def _read_own_versions(self, entries: Iterable[DraftEntry]) -> dict[DraftEntry, Record]:
        """Return the record as it was exported, for each row that comes from this database's own history."""
        versions: dict[DraftEntry, Record | None] = {}
        older = defaultdict(list)
        for entry in entries:
            origin, stored = entry.draft.origin, self._catalog.stored.get(entry.reference)
            if origin and stored and self._is_in_history(origin):
                versions[entry] = stored.record
                if stored.revision > origin.revision:
                    older[origin.revision].append(entry)
        for revision, batch in older.items():
            old_documents = documents.fetch((entry.reference for entry in batch), revision)
            drafts = documents.live_rows(revision).filter(collection__in=MAY_BE_SECRET, secret=True)
            unseen = self._with_hidden_past and self._with_hidden_past & references_of(drafts)
            for entry in batch:
                document = None if entry.reference in unseen else old_documents.get(entry.reference)
                versions[entry] = entry.collection.record_of(document) if document else None
        return {
            entry: record
            for entry, record in versions.items()
            if record and entry.draft.origin and entry.draft.origin.digest in ("", digest(record))
        }

    def _is_in_history(self, origin: Origin) -> bool:
        """Return True if the change that a row was exported at is one of this database's own."""
        return origin.revision <= self._own_changes.get(origin.epoch, 0)

    def _is_untraceable(self, entry: DraftEntry, origin: Origin) -> bool:
        """Return True if the row has no origin, or our epoch without our history, as from a copied file."""
        has_our_epoch = origin.epoch == self._state.epoch or self._is_in_history(origin)
        return origin == UNKNOWN_ORIGIN or (has_our_epoch and entry not in self._own_versions)

    def latest_own_change(self, origin: Origin) -> int:
        """Return the number of this database's latest change that the row includes, or 0."""
        return max(lineage.intersection(self._own_changes, lineage.seen_by(origin)).values(), default=0)

    def is_foreign(self, entry: DraftEntry) -> bool:
        """Return True if the row was exported from a version that is not in this database's history."""
        origin = entry.draft.origin
        if origin and entry.reference not in self._catalog.stored:
            return not self._is_in_history(origin)
        return origin is not None and entry not in self._own_versions

    def is_new_version(self, entry: DraftEntry) -> bool:
        """Return True if the row's version is another database's, and no import has brought it yet."""
        origin = entry.draft.origin
        if not origin or not self.is_foreign(entry) or self._is_untraceable(entry, origin):
            return False
        seen = lineage.union(*map(lineage.seen_by, self._imported_origins.get(entry.reference, ())))
        return origin.revision > seen.get(origin.epoch, 0)

    @cached_property
    def catalog_is_empty(self) -> bool:
        """Return True if the catalog holds no more than `annex init --empty` loads."""
        live = Document.objects.filter(body__isnull=False)
        return not live.exclude(collection__in=[*RULE_DATA, "nations"]).exists()

    @cached_property
    def _with_hidden_past(self) -> frozenset[Reference]:
        """Return the records whose secret versions must be no base, since a conflict would quote them."""
        return with_hidden_past(self._catalog.author)

    @cached_property
    def _imported_origins(self) -> dict[str, list[Origin]]:
        """Return the origins of the versions that were imported from other databases, by reference."""
        return lineage.imported_origins(self._state.change)

    @cached_property
    def _shipped_records(self) -> dict[str, Record]:
        """Return each starter record as it was last shipped to this database."""
        return shipped.load_shipped()

    @cached_property
    def _released_versions(self) -> dict[str, list[Record]]:
        """Return each starter record's versions in past releases."""
        return shipped.load_released()

    def find(self, entry: DraftEntry, differences: Differences) -> Base | None:
        """Return the version to merge an exported row from, or None if it is no export or is new here."""
        origin, stored = entry.draft.origin, self._catalog.stored.get(entry.reference)
        if not origin or not stored:
            return None
        if entry in self._own_versions:
            return Base(self._own_versions[entry], is_exact=True)

        def is_exported_from(record: Record) -> bool:
            """Return True if the record has the row's digest or, if the row has none, its values."""
            return digest(record) == origin.digest if origin.digest else not differences(record)

        if stored.record and is_exported_from(stored.record):
            return Base(stored.record, is_exact=True)
        versions = lineage.versions_of(
            entry.reference, self._state, public=entry.reference in self._with_hidden_past
        )
        history = [version.record for version in reversed(versions) if not version.is_reverted_import]

        def mark_disputed(base: Base) -> Base:
            """Return the base, disputing the fields where a row with no digest may repeat an old value."""
            if origin.digest or base.is_exact:
                return base
            return replace(base, disputed=base.disputed | _repeated_fields(base.record, history, differences))

        starter = self._find_starter(entry, origin, history, differences)
        exact = next(filter(is_exported_from, [*history, *filter(None, [starter])]), None)
        seen = {} if self._is_untraceable(entry, origin) else lineage.seen_by(origin)
        if is_outdated := bool(seen) and not self.is_new_version(entry):
            same = (old for old in versions if (old.epoch, old.number) == (origin.epoch, origin.revision))
            exact = exact or next((version.record for version in same), None)
        elif base := _common_base(versions, seen, starter):
            return mark_disputed(replace(base, is_exact=base.record == exact))
        if exact:
            return Base(exact, is_exact=True)
        if starter and not is_outdated:
            return mark_disputed(Base(starter))
        latest = stored.record or next(iter(history), None)
        return Base(latest, frozenset(latest), is_outdated=is_outdated) if latest else None

    def _find_starter(
        self, entry: DraftEntry, origin: Origin, history: list[Record], differences: Differences
    ) -> Record | None:
        """Return the starter record that both sides began from, if they did."""
        ours = self._shipped_records.get(entry.reference)
        # A key with a history but no shipped version belongs to a record of the user's own.
        released = self._released_versions.get(entry.reference, []) if ours or not history else []
        candidates = [*filter(None, [ours]), *released]
        if origin.digest:
            return next((record for record in candidates + history if digest(record) == origin.starter), None)
        # Exports of 0.1.0 and 0.2.0 do not say. A row with most of a starter record's figures began as it.
        ranked = [(len(differences(record)), record) for record in candidates]
        alike = [(count, record) for count, record in ranked if 2 * count < max(_count_figures(record), 1)]
        return min(alike, key=lambda pair: pair[0])[1] if alike else None


def _repeated_fields(base: Record, history: list[Record], differences: Differences) -> set[str]:
    """Return the fields that the row changes to a value which this database has had.

    The API's dump and exports of 0.1.0 and 0.2.0 do not say what they include. Such a value may be the other
    side's edit, or one of ours that they imported and we have since taken back.
    """
    edits = set(differences(base)).difference(PROVENANCE)
    return {name for old in (history if edits else []) for name in edits.difference(differences(old))}


def _count_figures(record: Record) -> int:
    """Count the record's fields that are not blank, zero or false, apart from its key and name."""
    return sum(bool(value) for name, value in record.items() if name not in ("key", "name"))


def _common_base(versions: Sequence[Version], seen: Seen, starter: Record | None) -> Base | None:
    """Return the record as the changes in `seen` leave it, or None if no version is among them.

    When two clubs swap exports at the same time, each has had the other's version and neither is the later.
    The base is then the merge of the two, which is what both made of them.
    """
    heads = _heads([version for version in versions if version.is_within(seen)])
    if not heads:
        return None
    earlier = [version for version in versions if version not in heads]
    record, included, disputed = heads[0].record, heads[0].seen, set[str]()
    for head in heads[1:]:
        if differing := set(three_way.changed_fields(record, head.record)):
            shared = _common_base(earlier, lineage.intersection(included, head.seen), starter)
            shared = shared or (Base(starter) if starter else Base(record, frozenset(record)))
            record, conflicts = three_way.merge(shared.record, record, head.record)
            disputed |= (shared.disputed & differing) | {str(conflict.path[0]) for conflict in conflicts}
        included = lineage.union(included, head.seen)
    return Base(record, frozenset(disputed))


def _heads(versions: Sequence[Version]) -> list[Version]:
    """Return the latest versions: those that no other one includes."""
    latest = {version.epoch: version for version in sorted(versions, key=lambda version: version.number)}
    for epoch, version in list(latest.items()):
        if any(version.is_within(other.seen) for other in latest.values() if other is not version):
            del latest[epoch]
    return list(latest.values())
