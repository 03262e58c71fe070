"""A proposed record: what a draft would make of a record, in a form that can be written much later.

It is a whole record, so the three-way merge applies to it. It refers by name to the sources and systems that
it would create, since their keys may be taken by then.
"""

from dataclasses import dataclass, field, replace

import orjson

from annexes.drafts import Draft, Scope
from annexes.operations.merging import redirect_references
from annexes.reading import Reader
from annexes.schema.collections import Collection, collection_of
from annexes.schema.parts.mounts import without_mount_lines
from annexes.viewers import Viewer
from annexes.writing import Action, Outcome, Policy, apply
from rules.records import Record
from rules.references import Reference


@dataclass(frozen=True)
class Proposal:
    collection: Collection
    record: Record
    new_systems: dict[str, Record] = field(default_factory=dict)
    """By name, the `collection` and the `values` of each system that it names and that the catalog lacked."""

    def draft(self) -> Draft:
        """Return the draft that writes just this record. With no key, it is a new one."""
        values = without_mount_lines(self.record)
        return Draft(self.collection.name, values, Scope.WHOLE, restores=True, stubs=self.stubs())

    def stubs(self) -> dict[str, Draft]:
        return {name: Draft(stub["collection"], stub["values"]) for name, stub in self.new_systems.items()}


def policy_for(draft: Draft, author: Viewer) -> Policy:
    """Return the policy for a suggestion's draft. Its sources are public ones, or new, or the record's own.

    A title must not find a secret source that the author happens to see, since citing it would publish it.
    """
    reader = Reader(author)
    stored = reader.fetch([Reference.of(draft.collection, str(draft.values.get("key")))])
    cited = {Reference.of("sources", key) for document in stored.values() for key in document["sources"]}
    secret = {reference for reference in reader.secret_records() if reference.collection == "sources"}
    passed_over = frozenset(secret - cited - stored.keys())
    return Policy(create_sources=True, create_missing=bool(draft.stubs), passes_over=passed_over)


def try_draft(draft: Draft, author: Viewer, *, create_missing: bool) -> tuple[Outcome, Proposal | None]:
    """Return what the draft would do, and its proposal if it changes its record. Raises `Refused`."""
    policy = replace(policy_for(draft, author), dry_run=True, is_proposal=True, create_missing=create_missing)
    outcome = apply([draft], author=author, policy=policy)
    edits = {effect.reference: effect for effect in outcome.effects if effect.action != Action.RECOMPILED}
    if (own := edits.pop(Reference(outcome.references[0]), None)) is None:
        return outcome, None
    document, collection = orjson.loads(own.after or ""), collection_of(own.reference)
    created = {name: orjson.loads(effect.after or "") for name, effect in edits.items() if not effect.before}
    names = {name: new["name"] for name, new in created.items()}
    systems = {
        new["name"]: {
            "collection": name.collection,
            "values": _known_values(name, _by_name(name, new, names)),
        }
        for name, new in created.items()
        if name.collection != "sources"
    }
    record = _by_name(own.reference, document, names)
    if own.before is None:
        record["key"] = draft.values.get("key")
    return outcome, Proposal(collection, record, systems)


def _by_name(reference: Reference, document: Record, names: dict[Reference, str]) -> Record:
    """Return the document's record, with each of these names in place of its record's key."""
    record = collection_of(reference).record_of(document)
    for target, name in names.items():
        record = redirect_references(reference, record, target, Reference.of(target.collection, name))
    return record


def _known_values(reference: Reference, record: Record) -> Record:
    """Return the record's fields that have a value, but for its key."""
    blank = collection_of(reference).blank
    return {name: value for name, value in record.items() if name != "key" and value != blank[name]}
