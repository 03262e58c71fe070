"""Accepting a suggestion, as it is or amended, and declining one."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.utils import timezone

from accounts.roles import viewer_of
from annexes.drafts import Draft
from annexes.problems import InvalidValue, Refused, Remark
from annexes.reading import Reader
from annexes.viewers import Viewer
from annexes.writing import MESSAGE, Outcome, apply, three_way, writer
from rules.messages import Message
from rules.records import Record
from rules.references import Reference
from suggestions.finding import find_waiting
from suggestions.merging import Conflicting, Merge, describe_conflict, figure_of, merge_with_current
from suggestions.models import Suggestion
from suggestions.proposals import Proposal, policy_for, try_draft


def try_accepting(suggestion: Suggestion, merge: Merge, reader: Reader) -> Outcome:
    """Return what writing the merged record would do. Raises `Refused`."""
    return _write(suggestion, merge.proposal, reader.viewer, dry_run=True)


def accept(
    number: int, user: User, amendments: Record | None = None, message: str = ""
) -> tuple[Suggestion, Outcome]:
    """Write the suggestion as a change that credits both people. Raises `Conflicting` or `Refused`.

    `amendments` replace whole fields, as in a PATCH, and settle any conflict in those or in their citations.
    """
    reader, amendments = Reader(viewer_of(user)), amendments or {}
    with writer():
        suggestion = find_waiting(number, user)
        merge = merge_with_current(suggestion, reader)
        if conflicts := [
            conflict
            for conflict in merge.conflicts
            if amendments.keys().isdisjoint([conflict.path[0], figure_of(conflict)])
        ]:
            raise Conflicting([describe_conflict(conflict, merge, reader) for conflict in conflicts])
        if amendments:
            return suggestion, accept_amended(suggestion, merge, _patch(merge, amendments), user, message)
        outcome = _write(suggestion, merge.proposal, reader.viewer, message)
        _mark_accepted(suggestion, outcome, user)
        return suggestion, outcome


def _patch(merge: Merge, amendments: Record) -> Draft:
    """Return the draft of the fields that the suggestion changes now, with the amendments laid over them."""
    whole = merge.proposal.draft()
    changed = three_way.changed_fields(merge.current, merge.proposal.record)
    values = {name: whole.values[name] for name in ["key", "citations", *changed]}
    values["estimated"] = [name for name in whole.values["estimated"] if name not in amendments]
    return Draft(whole.collection, values | amendments, stubs=whole.stubs)


def accept_amended(
    suggestion: Suggestion,
    merge: Merge,
    draft: Draft,
    user: User,
    message: str,
    *,
    stubs: bool = False,
    keep_known: bool = False,
) -> Outcome:
    """Write an editor's draft in the suggestion's place, under the caller's write lock. Raises `Refused`."""
    viewer = viewer_of(user)
    _, proposal = try_draft(draft, viewer, create_missing=stubs or bool(draft.stubs))
    if proposal is None and suggestion.is_new_record:
        raise Conflicting([Remark("The catalog has just that record by now. Decline this.")])
    proposal = proposal or Proposal(merge.proposal.collection, merge.current)
    suggestion.is_amended = bool(three_way.changed_fields(merge.proposal.record, proposal.record))
    proposal = replace(proposal, record=_with_true_provenance(proposal.record, merge))
    outcome = _write(suggestion, proposal, viewer, message, keep_known=keep_known)
    _mark_accepted(suggestion, outcome, user)
    return outcome


def _with_true_provenance(record: Record, merge: Merge) -> Record:
    """Return the record with each amended or contested figure cited only to a source that has that value.

    A figure that is put back to the catalog's own gets back the catalog's citation and estimate mark.
    """
    offered, current = merge.proposal.record, merge.current
    amended = {*three_way.changed_fields(offered, record), *map(figure_of, merge.conflicts)}
    stale = {
        name for name in amended if record["citations"].get(name) in (None, offered["citations"].get(name))
    }
    put_back = stale.difference(_differing_facts(current, record))
    as_suggested = stale.difference(_differing_facts(merge.suggested, record))
    citations = {name: cited for name, cited in record["citations"].items() if name not in stale}
    for version, names in ((merge.suggested, as_suggested), (current, put_back)):
        citations |= {name: cited for name, cited in version["citations"].items() if name in names}
    marks = [*record["estimated"], *(name for name in current["estimated"] if name in put_back)]
    return record | {"citations": citations, "estimated": list(dict.fromkeys(marks))}


def _differing_facts(before: Record, after: Record) -> list[str]:
    """Return the fields in which two records differ, apart from their mounts' ids, which no source states."""
    first, second = (
        record | {"mounts": [mount | {"id": None} for mount in record.get("mounts", [])]}
        for record in (before, after)
    )
    return three_way.changed_fields(first, second)


def _write(
    suggestion: Suggestion,
    proposal: Proposal,
    author: Viewer,
    message: str = "",
    *,
    dry_run: bool = False,
    keep_known: bool = False,
) -> Outcome:
    """Write the proposal. Raise `Conflicting`, undoing that, if a new record has been added meanwhile."""
    with writer():
        draft, message = proposal.draft(), message or suggestion.message
        policy = replace(policy_for(draft, author), dry_run=dry_run, keep_known=keep_known)
        outcome = apply(
            [draft], message=message, author=author, suggested_by=suggestion.author, policy=policy
        )
        reference = Reference(outcome.references[0])
        if suggestion.is_new_record and not outcome.has_created(reference):
            text = Message("The catalog has {} by now. Decline this, or amend its name.", reference)
            raise Conflicting([Remark(text)])
    return outcome


def _mark_accepted(suggestion: Suggestion, outcome: Outcome, user: User) -> None:
    suggestion.key, suggestion.change = Reference(outcome.references[0]).key, outcome.change
    _decide(suggestion, Suggestion.Status.ACCEPTED, user)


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
