"""Undoing a change, as a new one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from annexes.drafts import Draft, Scope
from annexes.models import Change, Revision
from annexes.problems import AnnexError, InUse, Place, Refused, Remark, WouldLose
from annexes.reading import Edit
from annexes.reading.history import History
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.schema.parts.mounts import without_mount_lines
from annexes.store import documents, rows
from annexes.store.transactions import writer
from annexes.viewers import OPERATOR, Viewer
from annexes.writing import Outcome, Policy, apply, lineage, three_way
from annexes.writing.concealing import UNSEEN_FORCE, concealed_errors
from annexes.writing.followers import parent_of
from annexes.writing.ownership import hidden_from_writer
from rules.display import display_value
from rules.messages import Message, join_messages
from rules.records import Record
from rules.references import Reference

_HISTORY = History(View(OPERATOR))


def revert(
    number: int, *, message: str = "", author: Viewer = OPERATOR, policy: Policy = Policy()
) -> Outcome:
    """Undo a change, as a new one. Later edits to the same records stay; raise `Refused` if any clash."""
    with writer(), concealed_errors(hidden_from_writer(author)):
        view = View(author)
        change = History(view).change(number)
        edits = [edit for edit in _HISTORY.change_edits(number) if edit.action != Revision.Action.RECOMPILED]
        if not edits:
            raise AnnexError(f"Change {number} only recompiled documents, so it has nothing to undo.")
        _refuse_unseen_edits(change, edits, view)
        drafts, delete = _plan_revert(number, edits, view)
        policy = replace(policy, reaches_hidden=True)
        revived = Revision.objects.filter(change=number, revived_from__isnull=False)
        twins: dict[str, str] = {
            Reference.of(name, key): Reference.of(name, into or "")
            for name, key, into in revived.values_list("collection", "key", "revived_from")
        }
        # Only what a visitor may read of the message is repeated, since this change may be public.
        public = History(View()).changes([change.number])[0].message
        message = message or f"Revert change {number}: {public}".removesuffix(": ")[:500]
        try:
            outcome = apply(
                drafts, delete=delete, merged=twins, message=message, author=author, policy=policy
            )
        except WouldLose:
            raise
        except InUse as refusal:
            later = _edits_referring_to(number, set(delete))
            raise Refused([*_blocker_errors(number, later, view), *refusal.errors]) from None
        except Refused as refusal:
            targets = (COLLECTIONS[draft.collection].references(draft.values) for draft in drafts)
            needed = set[str]().union(*targets)
            gone = needed - documents.fetch(needed).keys() - {draft.place.record for draft in drafts}
            later = [edit for edit in _edits_after(number, gone) if edit.after is None]
            broken = {record for error in refusal.errors for record in error.records or [error.place.record]}
            later = later or [edit for edit in _edits_after(number, broken) if _may_block_revert(edit)]
            raise Refused([*_blocker_errors(number, later, view), *refusal.errors]) from None
        if not policy.dry_run:
            lineage.revert_imported((edit.reference for edit in edits), number, by=outcome.change or number)
        return outcome


def _refuse_unseen_edits(change: Change, edits: list[Edit], view: View) -> None:
    """Raise `Refused` if undoing the change would alter, or bring to light, someone else's secret.

    Whoever made the change may still undo what it carried on to other people's forces, as a merge does.
    """
    seen = {edit.reference: edit.action for edit in History(view).change_edits(change.number)}
    unseen = [edit for edit in edits if seen.get(edit.reference) != edit.action]
    hidden = view.hidden_records()
    is_own = change.is_by(view.viewer.account)
    if not all(is_own and edit.reference in hidden and _only_follows(edit) for edit in unseen):
        text = f"Change {change.number} also altered {UNSEEN_FORCE}, or a secret version of one."
        raise Refused([Remark(f"{text} An administrator can revert it.")])


def _only_follows(edit: Edit) -> bool:
    """Return True if the edit changed only what refers to other records. Above all, it withdrew nothing."""
    return _changed_fields(*edit.records()) <= {"units", "sources", "citations"}


def _plan_revert(number: int, edits: list[Edit], view: View) -> tuple[list[Draft], list[Reference]]:
    """Return the drafts to write and the records to delete. Raises `Refused` if later edits conflict."""
    current = documents.fetch(edit.reference for edit in edits)
    drafts, delete, contested = [], [], {}
    changed: dict[str | None, set[str]] = {edit.reference: _changed_fields(*edit.records()) for edit in edits}
    for edit in edits:
        collection = collection_of(edit.reference)
        record_now = collection.record_of(current[edit.reference]) if edit.reference in current else None
        undone, obstacles = _undo_edit(*edit.records(), record_now)
        # A follower that has since been given its own figure keeps it, as it would through any correction.
        followed = changed.get(parent_of(edit.reference, edit.records()[0]), set())
        if any(obstacle.path[0] not in followed for obstacle in obstacles) or (
            obstacles and not (record_now and edit.after)
        ):
            contested[edit.reference] = edit
        elif undone:
            record, place = without_mount_lines(undone), Place(record=edit.reference)
            drafts.append(Draft(collection.name, record, Scope.WHOLE, place, revives=True, restores=True))
        elif record_now:
            delete.append(edit.reference)
    if contested:
        since = _edits_after(number, contested)
        later = [edit for edit in since if _obstructs(edit, contested[edit.reference])]
        later += _edits_referring_to(number, {edit.reference for edit in edits if edit.before is None})
        errors = [Remark(Message("{} has changed since change {}.", record, number)) for record in contested]
        raise Refused(_blocker_errors(number, later, view) or errors)
    return drafts, delete


def _undo_edit(
    before: Record | None, after: Record | None, current: Record | None
) -> tuple[Record | None, list[three_way.Conflict]]:
    """Return `current` with the edit from `before` to `after` undone, and any conflicts with later edits."""
    if before and after and current:
        return three_way.merge(after, current, before)
    names = _changed_fields(after, current) if _changed_fields(before, current) else ()
    return before, [three_way.Conflict((name,), current and current[name], None) for name in sorted(names)]


def _obstructs(later: Edit, edit: Edit) -> bool:
    """Return True if the later edit changed a value that keeps `edit` from being undone."""
    without, with_it = (_undo_edit(*edit.records(), record)[1] for record in later.records())
    return any(conflict not in without for conflict in with_it)


def _changed_fields(before: Record | None, after: Record | None) -> set[str]:
    """Return the names of the fields that differ. Creating or deleting a record changes every field."""
    return set(three_way.changed_fields(before, after) if before and after else before or after or ())


def _may_block_revert(edit: Edit) -> bool:
    """Return True if the edit could block a revert. An edit of a force can only if it changed the units."""
    return edit.reference.collection != "forces" or "units" in _changed_fields(*edit.records())


def _edits_after(number: int, references: Iterable[str]) -> list[Edit]:
    """Return the edits of these records after change `number`, leaving out mere recompiles."""
    later = Revision.objects.filter(change__gt=number).exclude(action=Revision.Action.RECOMPILED)
    edits = []
    for name, keys in documents.key_batches(references):
        edits += _HISTORY.edits(later.filter(collection=name, key__in=keys))
    return edits


def _edits_referring_to(number: int, created: set[str]) -> list[Edit]:
    """Return the edits after change `number` that added a reference to one of the `created` records."""
    return [edit for edit in _edits_after(number, rows.users(created)) if _added_references(edit) & created]


def _added_references(edit: Edit) -> set[Reference]:
    collection = collection_of(edit.reference)
    before, after = (set(collection.references(record)) if record else set() for record in edit.records())
    return after - before


def _blocker_errors(number: int, later: list[Edit], view: View) -> list[Remark]:
    """Return an error for each later change that blocks the revert, in the order in which to undo them."""
    by_change = defaultdict(list)
    for edit in sorted(set(later), key=lambda edit: (-edit.change.number, edit.reference)):
        by_change[edit.change].append(Message("{} {}", edit.action, edit.reference))
    text = "Change {} cannot be reverted while change {} ({}) stands: it {}. Revert that change first."
    errors = []
    view.withhold_messages(by_change)
    for change, actions in by_change.items():
        summary, effects = display_value(change.message, 80), join_messages(actions, limit=8)
        errors.append(Remark(Message(text, number, change.number, summary, effects)))
    return errors
