"""Reviewing a suggestion: merging it into the record as it is now, and accepting or declining it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import orjson
from django.contrib.auth.models import User
from django.utils import timezone

from accounts.roles import viewer_of
from annexes.operations.merging import redirect_references
from annexes.problems import Ambiguous, InvalidValue, NotFound, Refused, Remark
from annexes.reading import Reader
from annexes.reading.differences import Comparison, compare
from annexes.schema.collections import COLLECTIONS
from annexes.writing import MESSAGE, Outcome, apply, three_way, writer
from rules.messages import Message
from rules.records import Record
from rules.references import Reference
from suggestions.finding import find_waiting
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
    collection, suggested = proposal.collection, _with_present_keys(proposal.record, base, suggestion, reader)
    if suggestion.is_new_record:
        return Merge(base, base, suggested, replace(proposal, record=suggested))
    if not (document := reader.fetch([suggestion.reference]).get(suggestion.reference)):
        text = f"{suggestion.name} has been deleted or merged since. Decline this, or bring the record back."
        raise Conflicting([Remark(text)])
    current = collection.record_of(document)
    # Confirming or citing a figure vouches for it, so a later change to that figure is a conflict.
    cited = {
        name for name, citation in suggested["citations"].items() if citation != base["citations"].get(name)
    }
    vouched = cited.union(set(base["estimated"]) - set(suggested["estimated"]))
    confirmed = vouched.difference(three_way.changed_fields(base, suggested))
    common = three_way.as_if_unknown(base, confirmed, collection.blank)
    renumbered = three_way.clear_taken_ids(base, current, suggested)
    merged, conflicts = three_way.merge(common, current, renumbered, edit_wins=True)
    return Merge(base, current, suggested, replace(proposal, record=merged), conflicts)


def _with_present_keys(record: Record, base: Record, suggestion: Suggestion, reader: Reader) -> Record:
    """Return the record with today's key for each record that it adds, and that was made or merged since."""
    collection = COLLECTIONS[suggestion.collection]
    added = set(collection.references(record)) - set(collection.references(base))
    for named in sorted(added - reader.fetch(added).keys()):
        with suppress(NotFound, Ambiguous):
            found = reader.find(named.key, [named.collection], by_hull=False)
            record = redirect_references(suggestion.reference, record, named, found)
    return record


def try_accepting(suggestion: Suggestion, merge: Merge, reader: Reader) -> Outcome:
    """Return what writing the merged record would do. Raises `Refused`."""
    return _write(suggestion, merge.proposal, reader, dry_run=True)


def accept(
    number: int, user: User, amendments: Record | None = None, message: str = ""
) -> tuple[Suggestion, Outcome]:
    """Write the suggestion as a change that credits both people. Raises `Conflicting` or `Refused`.

    `amendments` replace whole fields, as in a PATCH, and settle any conflict in those.
    """
    reader, amendments = Reader(viewer_of(user)), amendments or {}
    with writer():
        suggestion = find_waiting(number, user)
        merge = merge_with_current(suggestion, reader)
        if conflicts := [conflict for conflict in merge.conflicts if conflict.path[0] not in amendments]:
            raise Conflicting([_describe_conflict(conflict, merge, reader) for conflict in conflicts])
        proposal = replace(merge.proposal, record=_amend(merge.proposal.record, amendments))
        outcome = _write(suggestion, proposal, reader, message)
        return mark_accepted(suggestion, outcome, user, is_amended=proposal != merge.proposal), outcome


def _amend(record: Record, amendments: Record) -> Record:
    """Return the amended record. An amended figure loses its mark, and if changed its citation."""
    marks = [name for name in record["estimated"] if name not in amendments]
    cited = {
        name: citation
        for name, citation in record["citations"].items()
        if amendments.get(name, record[name]) == record[name]
    }
    return record | {"estimated": marks, "citations": cited} | amendments


def _write(
    suggestion: Suggestion, proposal: Proposal, reader: Reader, message: str = "", *, dry_run: bool = False
) -> Outcome:
    """Write the proposal. Raise `Conflicting`, undoing that, if a new record has been added meanwhile."""
    with writer():
        outcome = apply(
            [proposal.draft()],
            message=message or suggestion.message,
            author=reader.viewer,
            suggested_by=suggestion.author,
            policy=proposal.policy(dry_run=dry_run),
        )
        if suggestion.is_new_record and not outcome.has_created(
            reference := Reference(outcome.references[0])
        ):
            text = Message("The catalog has {} by now. Decline this, or amend its name.", reference)
            raise Conflicting([Remark(text)])
    return outcome


def _describe_conflict(conflict: three_way.Conflict, merge: Merge, reader: Reader) -> Remark:
    name = str(conflict.path[0])

    def name_of(reference: str) -> str:
        return reader.names([reference]).get(Reference(reference), Reference(reference).key)

    declared = merge.proposal.collection.fields[name]
    subject, now, wanted = three_way.describe_conflict(conflict, declared, merge.base[name], name_of)
    text = f"Conflict in {subject}: the catalog now has {now}, and the suggestion has {wanted}. Amend it."
    return Remark(text, path=(name,))


def mark_accepted(suggestion: Suggestion, outcome: Outcome, user: User, *, is_amended: bool) -> Suggestion:
    """Note that this write accepted the suggestion. The caller holds the write lock."""
    suggestion.key, suggestion.change = Reference(outcome.references[0]).key, outcome.change
    suggestion.is_amended = is_amended
    return _decide(suggestion, Suggestion.Status.ACCEPTED, user)


def decline(number: int, user: User, reason: object) -> Suggestion:
    """Decline the suggestion. Raises `Refused` unless there is a reason for its author to read."""
    with writer():
        suggestion = find_waiting(number, user)
        try:
            suggestion.reply = MESSAGE.accept(reason) or ""
        except InvalidValue as unfit:
            raise Refused([Remark(f"The reason {unfit.message}", path=("message",))]) from None
        if not suggestion.reply:
            raise Refused([Remark(f"Tell {suggestion.author} why it is declined.", path=("message",))])
        return _decide(suggestion, Suggestion.Status.DECLINED, user)


def _decide(suggestion: Suggestion, status: Suggestion.Status, user: User) -> Suggestion:
    suggestion.status, suggestion.reviewer, suggestion.decided = status, user.get_username(), timezone.now()
    suggestion.save()
    return suggestion
