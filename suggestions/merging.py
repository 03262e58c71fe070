"""Laying a stored suggestion over its record as that is now."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import orjson

from annexes.operations.merging import redirect_references
from annexes.problems import Ambiguous, NotFound, Refused, Remark
from annexes.reading import Reader
from annexes.reading.differences import Comparison, compare
from annexes.schema.collections import COLLECTIONS
from annexes.writing import three_way
from rules.records import Record
from rules.references import Reference
from suggestions.models import Suggestion
from suggestions.proposals import Proposal


class Conflicting(Refused):
    """The catalog has changed since the suggestion in a way that an editor must settle."""


@dataclass(frozen=True)
class Merge:
    """A suggestion laid over the record as it is now. In a conflict, `proposal` has the suggested value."""

    base: Record
    current: Record
    suggested: Record
    proposal: Proposal
    conflicts: list[three_way.Conflict] = field(default_factory=list)


def stored_proposal(suggestion: Suggestion) -> Proposal:
    """Return what was suggested. A field that a later version has added is blank."""
    record = COLLECTIONS[suggestion.collection].record_of(orjson.loads(suggestion.record))
    return Proposal(COLLECTIONS[suggestion.collection], record, orjson.loads(suggestion.new_systems))


def base_record(suggestion: Suggestion, reader: Reader) -> Record:
    """Return the record that the suggestion's author saw, which is blank for a new one."""
    document = suggestion.base and reader.document_at(suggestion.reference, suggestion.base)
    return COLLECTIONS[suggestion.collection].record_of(document or {})


def compare_with_base(suggestion: Suggestion, reader: Reader) -> Comparison:
    """Return what the suggestion's author changed, figure by figure, whatever has happened since."""
    records = base_record(suggestion, reader), stored_proposal(suggestion).record
    before, after = (orjson.dumps(record | {"derived": {}}).decode() for record in records)
    return compare(suggestion.reference, before, after, "created" if suggestion.is_new_record else "updated")


def merge_with_current(suggestion: Suggestion, reader: Reader) -> Merge:
    """Merge the suggestion into its record. Raises `Conflicting` if that is deleted or merged."""
    proposal, base = stored_proposal(suggestion), base_record(suggestion, reader)
    collection, suggested = proposal.collection, _with_present_keys(proposal.record, base, suggestion)
    if suggestion.is_new_record:
        return Merge(base, base, suggested, replace(proposal, record=suggested))
    if not (document := reader.fetch([suggestion.reference]).get(suggestion.reference)):
        text = f"{suggestion.name} has been deleted or merged since. Decline this, or bring the record back."
        raise Conflicting([Remark(text)])
    current = collection.record_of(document)
    # Confirming or citing a figure vouches for it, so a later change to that figure is a conflict.
    cited = three_way.changed_citations(base, suggested)
    vouched = cited.union(set(base["estimated"]) - set(suggested["estimated"]))
    confirmed = vouched.difference(three_way.changed_fields(base, suggested))
    common = three_way.as_if_unknown(base, confirmed, collection.blank)
    renumbered = three_way.clear_taken_ids(base, current, suggested)
    merged, conflicts = three_way.merge(common, current, renumbered, edit_wins=True)
    return Merge(base, current, suggested, replace(proposal, record=merged), conflicts)


def _with_present_keys(record: Record, base: Record, suggestion: Suggestion) -> Record:
    """Return the record with today's key for each record that it adds, and that was made or merged since."""
    collection, reader = COLLECTIONS[suggestion.collection], Reader()
    added = set(collection.references(record)) - set(collection.references(base))
    for named in sorted(added - reader.fetch(added).keys()):
        with suppress(NotFound, Ambiguous):
            found = reader.find(named.key, [named.collection], by_hull=False)
            record = redirect_references(suggestion.reference, record, named, found)
    return record


def figure_of(conflict: three_way.Conflict) -> str:
    """Return the name of the field whose value or citation is in conflict."""
    name, *steps = conflict.path
    return str(steps[0] if name == "citations" and steps else name)


def describe_conflict(conflict: three_way.Conflict, merge: Merge, reader: Reader) -> Remark:
    """Return an error that says what the catalog has now, and what the suggestion has."""
    name = str(conflict.path[0])

    def name_of(reference: str) -> str:
        return reader.names([reference]).get(Reference(reference), Reference(reference).key)

    declared = merge.proposal.collection.fields[name]
    subject, now, wanted = three_way.describe_conflict(conflict, declared, merge.base[name], name_of)
    text = f"Conflict in {subject}: the catalog now has {now}, and the suggestion has {wanted}. Amend it."
    return Remark(text, path=(figure_of(conflict),))
