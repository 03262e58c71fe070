"""Bringing a newer starter catalog into a database that is in use, with the user's work kept."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import orjson

from annexes.drafts import Draft, Scope
from annexes.models import FORMAT, Document, Revision
from annexes.operations import merging
from annexes.problems import Place, Remark
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.store import bulk, documents, shipped
from annexes.writing import Outcome, Policy, apply, three_way
from annexes.writing.catalog import Catalog
from annexes.writing.followers import parent_of
from annexes.writing.inheritance import differing_values, single_figures, take_correction
from annexes.writing.name_index import names_of
from rules.display import display_value
from rules.errors import quoted
from rules.names import fold
from rules.records import Record
from rules.records.common_fields import PROVENANCE
from rules.references import Reference


def load_twins() -> dict[Reference, Reference]:
    """Return each duplicate that an earlier starter catalog had, mapped to the record that replaces it."""
    pairs = orjson.loads((shipped.FIXTURES / "merged.json").read_bytes())
    return {Reference(twin): Reference(kept) for twin, kept in pairs.items()}


def redirect_twins(records: Mapping[str, Record]) -> None:
    """Store a redirect to its replacement for each old starter duplicate that this database never had."""
    catalog, change = Catalog(), documents.stamp().change
    rows = [
        {"collection": twin.collection, "key": twin.key, "merged_into": kept.key}
        for twin, kept in load_twins().items()
        if kept in records
        and catalog.before(kept)
        and not catalog.before(twin)
        and twin not in catalog.stored
    ]
    bulk.insert(Document, (row | {"secret": False, "revision": change, "format": FORMAT} for row in rows))


def _name_slot(reference: str, name: str) -> tuple[bool, str]:
    """Return what two records' names clash on. A nation's clash only with another's: a ship may be Fiji."""
    return Reference(reference).collection == "nations", fold(name)


class Upgrade:
    """Adds new starter records and refreshes changed ones, keeping the user's edits."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        """Load the current and last shipped records, to compare with the new starter `records`."""
        self.records, self.earlier = records, shipped.load_shipped()
        self.catalog = Catalog()
        self.catalog.load_collections(COLLECTIONS)
        self.current = self.catalog.records()
        self.notices: list[Remark] = []
        self._upgraded = cache(self._upgraded_record)
        self.twins = {
            twin: kept for twin, kept in load_twins().items() if kept in records and twin in self.current
        }
        self.apart = {twin: kept for twin, kept in self.twins.items() if not self._can_merge(twin, kept)}
        self.taken_names = {
            _name_slot(reference, known.text): reference
            for reference, record in self.current.items()
            if self._is_user_modified(reference) or reference in self.apart
            for known in names_of(record)
        }

    def _is_user_modified(self, reference: str) -> bool:
        """Return True if the user created, edited, confirmed or deleted this record."""
        if reference not in self.current:
            return reference in self.catalog.stored
        earlier = self.earlier.get(reference)
        return not earlier or bool(three_way.changed_fields(earlier, self.current[reference]))

    def _can_merge(self, twin: Reference, kept: Reference) -> bool:
        """Return True if the user has changed neither record, and has never undone a merge of the twin."""
        revisions = Revision.objects.filter(collection=twin.collection, key=twin.key)
        was_parted = revisions.filter(revived_from__isnull=False).exists()
        return not (self._is_user_modified(twin) or self._is_user_modified(kept) or was_parted)

    def run(self, message: str) -> Outcome:
        """Write the new and changed starter records, merge old duplicates, and return the outcome."""
        changed = {name: record for name, record in self.records.items() if record != self.earlier.get(name)}
        wanted = {name: values for name in changed if (values := self._upgraded(name))}
        drafts = [
            Draft(Reference(name).collection, values, Scope.WHOLE, Place(record=name), restores=True)
            for name, values in wanted.items()
        ]
        outcome = apply(drafts, message=message, policy=Policy(skip_invalid=True))
        shipped.save_shipped({name: changed[name] for name in outcome.references if name})
        self.notices += self._skipped_notices(wanted, outcome)
        for twin, kept in self.twins.items():
            names = f"{self.current[twin]['name']} and {self.records[kept]['name']}"
            if twin not in self.apart:
                merging.merge_records(twin, kept, message=f"{names} are one system")
                self._add_notice(f"{names} are one system, and were joined.")
            elif kept in changed:
                self._add_notice(
                    f"{names} are one system in the new starter catalog. You have changed one of them, so"
                    f" both stay. To join them, run: annex merge {twin} {kept}"
                )
        return replace(outcome, notices=self.notices)

    def _upgraded_record(self, reference: str) -> Record | None:
        """Return the new starter record merged with the user's edits, and add a notice for each clash.

        Return None if the user deleted it, or has a record of their own under its key or for its country.
        """
        record = self.records[reference]
        current, earlier = self.current.get(reference), self.earlier.get(reference)
        if reference not in self.catalog.stored:
            if owner := self._find_users_nation(reference):
                self._add_notice(f"Your {owner} stays in place of the starter catalog's {record['name']}.")
                return None
            return self._without_taken_names(reference, self._with_parents_edits(reference, record))
        if current and not earlier:
            self._add_notice(f"Your {reference} stays in place of the starter catalog's {record['name']}.")
        if not (current and earlier):
            return None
        collection = collection_of(reference)
        confirmed = set(earlier["estimated"]) - set(current["estimated"])
        base = three_way.as_if_unknown(earlier, confirmed, collection.blank)
        merged, conflicts = three_way.merge(base, current, self._keep_unmerged_twins(reference, record))
        if labels := list(dict.fromkeys(collection.label_of(str(clash.path[0])) for clash in conflicts)):
            self._add_notice(
                f"{current['name']} keeps your {display_value(labels)}, though the starter catalog's differs."
            )
        if self._is_user_modified(reference):
            kept = {fold(name) for name in [merged["name"], *merged["aliases"]]}
            lost = [name for name in [current["name"], *current["aliases"]] if fold(name) not in kept]
            merged["aliases"] = [*merged["aliases"], *lost]
        return self._without_taken_names(reference, merged)

    def _with_parents_edits(self, reference: str, record: Record) -> Record:
        """Return a new starter record with the user's corrections to its parent, and give a notice."""
        parent = parent_of(reference, record)
        if not (parent and (upgraded := self._upgraded(parent) or self.current.get(parent))):
            return record
        # An edit of its lines may be no correction, but the user's own refit.
        collection, shipped_parent = collection_of(reference), self.records[parent]
        figures = {name: upgraded[name] for name in [*single_figures(collection), *PROVENANCE]}
        corrected = take_correction(collection, record, shipped_parent, shipped_parent | figures).record
        if labels := [*map(collection.label_of, differing_values(collection, record, corrected))]:
            yours = f"your {display_value(labels)} of {upgraded['name']}"
            self._add_notice(f"{record['name']} is new, and has {yours}.")
        return corrected

    def _find_users_nation(self, reference: str) -> str | None:
        """Return the user's own nation with a name of this new one, unless a starter record needs the new."""
        record, new = self.records[reference], Reference(reference)
        if new.collection != "nations" or any(
            other.get("nation") == new.key for other in self.records.values()
        ):
            return None
        owners = (self.taken_names.get(_name_slot(reference, known.text)) for known in names_of(record))
        return next((owner for owner in owners if owner and owner not in self.earlier), None)

    def _keep_unmerged_twins(self, reference: str, record: Record) -> Record:
        """Return the new record, pointed back at each unmerged duplicate that its stored version carries."""
        collection = collection_of(reference)
        carried = self.apart.keys() & set(collection.references(self.current[reference]))
        for twin in carried:
            record = record | {
                parts.name: parts.replace_reference(record[parts.name], self.apart[twin], twin)
                for parts in collection.parts
            }
        return record

    def _without_taken_names(self, reference: str, record: Record) -> Record:
        """Return the record less the new aliases that the user's records have, with a notice for each.

        If its own name is taken, that gets the suffix "(starter)".
        """
        current = self.current.get(reference)
        had = {known.folded for known in names_of(current)} if current else ()
        taken = {
            name: owner
            for name in [record["name"], *record["aliases"]]
            if fold(name) not in had and (owner := self.taken_names.get(_name_slot(reference, name)))
        }
        for name, owner in taken.items():
            self._add_notice(
                f"The name {quoted(name)} stays with your {owner}, so {reference} does not get it."
            )
        name = f"{record['name']} (starter)" if record["name"] in taken else record["name"]
        aliases = [alias for alias in record["aliases"] if alias not in taken]
        return record | {"name": name, "aliases": aliases}

    def _skipped_notices(self, wanted: Mapping[str, Record], outcome: Outcome) -> Iterator[Remark]:
        """Yield a notice for each record that could not be added or refreshed, with the reason."""
        present = {*self.current, *outcome.references}
        for reference, error in {error.place.record: error for error in reversed(outcome.skipped)}.items():
            record = wanted[reference]
            needs = [
                f"{self.records.get(target, self.earlier.get(target, {})).get('name', target)}, which "
                + ("you deleted" if target in self.catalog.stored else "was left out")
                for target in dict.fromkeys(collection_of(reference).references(record))
                if target not in present
            ]
            result = "was not brought up to date" if reference in self.current else "was left out"
            reason = f"It needs {', and '.join(needs)}." if needs else error.text
            yield Remark(f"{record['name']} ({reference}) {result}. {reason}")
        if outcome.skipped:
            yield Remark("To add those records, fix the causes above, and run: annex init")

    def _add_notice(self, text: str) -> None:
        self.notices.append(Remark(text))
