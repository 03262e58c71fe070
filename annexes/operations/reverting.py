"""Undoing a change, as a new one."""

from collections import defaultdict
from collections.abc import Iterable

from annexes.drafts import Draft, Scope
from annexes.models import Revision
from annexes.problems import AnnexError, InUse, Place, Refused, Remark, WouldLose
from annexes.reading import Edit
from annexes.reading.history import History
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.store import documents, rows
from annexes.store.transactions import writer
from annexes.writing import Outcome, Policy, apply, lineage, three_way
from rules.display import shown
from rules.records import Record
from rules.references import Reference

_HISTORY = History(View(editor=True))


def revert(number: int, *, message: str = "", author: str = "", policy: Policy = Policy()) -> Outcome:
    """Undo what the change entered. Later edits to other fields and items of the same records stay."""
    with writer():
        change = _HISTORY.change(number)
        edits = [edit for edit in _HISTORY.of_change(number) if edit.action != Revision.Action.RECOMPILED]
        if not edits:
            raise AnnexError(f"Change {number} only recompiled documents, so it has nothing to undo.")
        drafts, delete = _undoing(number, edits)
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
            raise Refused([*_in_the_way(number, _new_users(number, set(delete))), *refusal.errors]) from None
        except Refused as refusal:
            needed = {
                str(one) for draft in drafts for one in COLLECTIONS[draft.collection].references(draft.values)
            }
            gone = needed - documents.fetch(needed).keys() - {draft.place.record for draft in drafts}
            later = [edit for edit in _after(number, gone) if edit.after is None]
            broken = {one for error in refusal.errors for one in error.records or [error.place.record]}
            later = later or [edit for edit in _after(number, broken) if _is_substantial(edit)]
            raise Refused([*_in_the_way(number, later), *refusal.errors]) from None
        if not policy.dry_run:
            lineage.undo((edit.reference for edit in edits), number, by=outcome.change or number)
        return outcome


def _undoing(number: int, edits: list[Edit]) -> tuple[list[Draft], list[Reference]]:
    current = documents.fetch(edit.reference for edit in edits)
    drafts, delete, contested = [], [], {}
    for edit in edits:
        collection = collection_of(edit.reference)
        now = collection.record_of(current[edit.reference]) if edit.reference in current else None
        undone, obstacles = _undone(*edit.records(), now)
        if obstacles:
            contested[edit.reference] = edit
        elif undone:
            record, place = _without_lines(undone), Place(record=edit.reference)
            drafts.append(Draft(collection.name, record, Scope.WHOLE, place, revives=True, restores=True))
        elif now:
            delete.append(edit.reference)
    if contested:
        later = [edit for edit in _after(number, contested) if _obstructs(edit, contested[edit.reference])]
        later += _new_users(number, {edit.reference for edit in edits if edit.before is None})
        changed = [Remark(f"{reference} has changed since change {number}.") for reference in contested]
        raise Refused(_in_the_way(number, later) or changed)
    return drafts, delete


def _undone(
    before: Record | None, after: Record | None, now: Record | None
) -> tuple[Record | None, list[three_way.Conflict]]:
    """Return the record without one edit, and the later edits' values that forbid that."""
    if before and after and now:
        return three_way.merge(after, now, before)
    names = _altered(after, now) if _altered(before, now) else ()
    return before, [three_way.Conflict((name,), now and now[name], None) for name in sorted(names)]


def _obstructs(later: Edit, edit: Edit) -> bool:
    """Return True if the later edit changed a value that keeps `edit` from being undone."""
    without, with_it = (_undone(*edit.records(), record)[1] for record in later.records())
    return any(conflict not in without for conflict in with_it)


def _without_lines(record: Record) -> Record:
    """Let the mounts' references count. The names in their old lines may since have come to mean others."""
    if "mounts" not in record:
        return record
    return record | {"mounts": [mount | {"line": None} for mount in record["mounts"]]}


def _altered(before: Record | None, after: Record | None) -> set[str]:
    """Creating or deleting a record alters every field."""
    return set(three_way.changed(before, after) if before and after else before or after or ())


def _is_substantial(edit: Edit) -> bool:
    """Whether an edit could stand in a revert's way. Of a force, only its units can."""
    return edit.reference.collection != "forces" or "units" in _altered(*edit.records())


def _after(number: int, references: Iterable[str]) -> list[Edit]:
    later = Revision.objects.filter(change__gt=number).exclude(action=Revision.Action.RECOMPILED)
    batches = documents.by_collection(references)
    return [
        edit for name, keys in batches for edit in _HISTORY.edits(later.filter(collection=name, key__in=keys))
    ]


def _new_users(number: int, created: set[str]) -> list[Edit]:
    return [edit for edit in _after(number, rows.users(created)) if _new_references(edit) & created]


def _new_references(edit: Edit) -> set[Reference]:
    collection = collection_of(edit.reference)
    before, after = (set(collection.references(record)) if record else set() for record in edit.records())
    return after - before


def _in_the_way(number: int, later: list[Edit]) -> list[Remark]:
    """Name the later changes, in the order in which they would have to be reverted."""
    by_change = defaultdict(list)
    for edit in sorted(set(later), key=lambda edit: (-edit.change.number, edit.reference)):
        by_change[edit.change].append(f"{edit.action} {edit.reference}")
    return [
        Remark(
            f"Change {number} cannot be reverted while change {change.number}"
            f" ({shown(change.message, 80)}) stands: it {shown(what, 300)}."
        )
        for change, what in by_change.items()
    ]
