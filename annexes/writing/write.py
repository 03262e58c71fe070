"""`apply`: validate, write the rows, note the change and recompile what it affects, all or nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import rules
from annexes.drafts import Draft, Origin
from annexes.fields import Text
from annexes.models import Revision, State
from annexes.problems import InvalidValue, Kind, Refused, Remark, WouldLose
from annexes.schema.collections import COLLECTIONS
from annexes.store import cards, documents, rows
from annexes.store.compiling import Compiled, build_tables, compile_record
from annexes.store.transactions import writer
from annexes.viewers import OPERATOR, Viewer
from annexes.writing import concealing, deleting, lineage, ownership, permissions, secrets, storing, three_way
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.outcome import Effect, Outcome
from annexes.writing.plan import Policy, plan
from annexes.writing.warnings import loss_warnings, unlikely_values
from rules.records import Record
from rules.references import Reference

Action = Revision.Action
MESSAGE = Text(max_length=2000, lines=True)
"""Why a change or a release was made."""


def apply(
    drafts: Sequence[Draft] = (),
    *,
    message: str = "",
    author: Viewer = OPERATOR,
    suggested_by: str = "",
    delete: Collection[str] = (),
    merged: Mapping[str, str] | None = None,
    policy: Policy = Policy(),
) -> Outcome:
    """Write the drafts and delete the records `delete`, as one change. `merged` says where deleted keys lead.

    Neither the outcome nor an error tells the author of a secret that is not theirs. Raises `Refused` with
    every error, `Busy`, or `Outdated`.
    """
    try:
        message = MESSAGE.accept(message) or ""
    except InvalidValue as unfit:
        raise Refused([Remark(f"The message {unfit.message}", path=("message",))]) from None
    with writer() as state:
        new_catalog = partial(_open_catalog, author, merged, policy)
        catalog, entries, skipped = _plan_valid_drafts(drafts, set(delete), new_catalog, policy, state)
        if not policy.is_proposal:
            permissions.check_edits(catalog)
        deleting.check_unused(set(delete), catalog)
        outcome, compiled, edits = _commit(state, catalog, policy, message, suggested_by)
        if not policy.dry_run:
            lineage.save_imported(_foreign_versions(entries), outcome.change or state.change)
            restored = {entry.reference for entry in entries if entry.draft.revives}
            ownership.claim_created(outcome.effects, author, restored)
    by_draft = {id(entry.draft): entry.reference for entry in entries}
    references = [by_draft.get(id(draft)) for draft in drafts]
    visible = (entry for entry in entries if entry.reference not in catalog.hidden)
    notices = [*outcome.notices, *_collect_notices(visible, compiled, edits)]
    outcome = replace(outcome, references=references, notices=notices, skipped=skipped)
    return concealing.conceal_outcome(outcome, catalog.hidden)


def _open_catalog(author: Viewer, merged: Mapping[str, str] | None, policy: Policy) -> Catalog:
    """Return the catalog that the author's drafts are planned against, as the policy widens or narrows it."""
    catalog = Catalog(author, merged=merged)
    catalog.off_limits = frozenset() if policy.reaches_hidden else catalog.off_limits | policy.passes_over
    if policy.is_proposal:
        catalog.unchecked = catalog.hidden
    return catalog


def _foreign_versions(entries: Iterable[DraftEntry]) -> Iterator[tuple[Reference, Origin, Record]]:
    """Yield each version from another database that is to be kept for merging its later exports."""
    for entry in entries:
        if entry.is_remembered and entry.draft.origin and entry.row_record:
            yield entry.reference, entry.draft.origin, entry.row_record


def fill_empty(records: Mapping[str, Record], *, message: str) -> Outcome:
    """Make a database's first write, from records that `plan` has checked against a blank catalog."""
    with writer() as state:
        assert not state.change, "Only an empty database is a blank catalog."
        catalog = Catalog()
        catalog.edits.update(records)
        outcome, _, _ = _commit(state, catalog, Policy(), message)
    return replace(outcome, references=[*map(Reference, records)])


def _commit(
    state: State, catalog: Catalog, policy: Policy, message: str, suggested_by: str = ""
) -> tuple[Outcome, dict[str, Compiled], dict[str, storing.Edit]]:
    """Compile the edits and, but for a dry run, store them. Return the outcome, documents and edits.

    Raise `WouldLose` if a derived value would become unknown and the policy forbids that.
    """
    compiled = _compile_affected(catalog, policy)
    effects, edits = _find_effects(catalog, compiled)
    warnings = loss_warnings(
        (effect for effect in effects if effect.reference not in catalog.hidden), compiled
    )
    if warnings and policy.keep_known:
        raise WouldLose(warnings)
    change = None
    if effects and not policy.dry_run:
        storing.store_records(edits)
        secret, flipped = secrets.find_secret(effects, catalog.merged, catalog.secret_sources)
        change = storing.store_change(
            state, [*effects, *flipped], catalog, message=message, secret=secret, suggested_by=suggested_by
        )
    return Outcome(change, effects, notices=warnings), compiled, edits


def _plan_valid_drafts(
    drafts: Sequence[Draft],
    delete: set[str],
    new_catalog: Callable[[], Catalog],
    policy: Policy,
    state: State,
) -> tuple[Catalog, list[DraftEntry], list[Remark]]:
    """Plan the write, and return its catalog, its entries, and the errors of the drafts that were skipped.

    An invalid draft raises `Refused`, unless the policy skips it. That can break others that name it, so the
    rest are then planned again.
    """
    errors: list[Remark] = []
    secret_sources: set[str] = set()
    while True:
        catalog = new_catalog()
        deleting.retire(delete, catalog)
        with concealing.concealed_errors(catalog.hidden):
            entries = plan(drafts, catalog, policy, state)
        for entry in entries:
            if entry.reference in delete:
                entry.error((), f"{entry.reference} is both written and deleted.")
        errors += [error for entry in entries for error in entry.errors]
        secret_sources.update(secrets.secret_sources_in(entries))
        if not any(entry.failed for entry in entries):
            catalog.secret_sources = secret_sources
            return catalog, entries, errors
        if not policy.skip_invalid:
            raise Refused(concealing.conceal_errors(errors, catalog.hidden))
        drafts = [entry.draft for entry in entries if not entry.failed]


def _compile_affected(catalog: Catalog, policy: Policy) -> dict[str, Compiled]:
    """Compile the changed records and their users, or everything if a rule table changed."""
    catalog.load(catalog.edits)
    changed = [name for name, record in catalog.edits.items() if record and record != catalog.before(name)]
    if catalog.changes_rules:
        catalog.load_collections(COLLECTIONS)
        affected = list(catalog.records())
    else:
        existing = (reference for reference in changed if catalog.before(reference))
        users = rows.users(existing)
        users |= rows.users(user for user in users if user.collection == "asw-weapons")
        catalog.load(users)
        affected = list(dict.fromkeys([*changed, *sorted(user for user in users if catalog.get(user))]))
        catalog.load_related(affected)
    records, compiled = catalog.records(), {}
    for reference in affected:
        compiled[reference] = compile_record(reference, records, catalog.tables)
        if policy.progress and len(compiled) % 500 == 0:
            policy.progress("compiled", len(compiled))
    return compiled


def _find_effects(
    catalog: Catalog, compiled: Mapping[str, Compiled]
) -> tuple[list[Effect], dict[str, storing.Edit]]:
    """Return an effect for each changed document, and a `(before, after)` pair for each changed record."""
    effects = []
    edits: dict[str, storing.Edit] = {}
    for reference in map(Reference, dict.fromkeys([*catalog.edits, *compiled])):
        stored, new = catalog.stored.get(reference), compiled.get(reference)
        before, old_body = (stored.record, stored.body) if stored else (None, None)
        if new is None and catalog.edits[reference] is None:
            effects.append(Effect(reference, Action.DELETED, old_body, None))
            edits[reference] = before, None
        elif new and new.body != old_body:
            edited = before and reference in catalog.edits and three_way.changed_fields(before, new.record)
            action = Action.CREATED if before is None else Action.UPDATED if edited else Action.RECOMPILED
            effects.append(Effect(reference, action, old_body, new.body))
            if new.record != before:
                edits[reference] = before, new.record
    return effects, edits


def _collect_notices(
    entries: Iterable[DraftEntry], compiled: Mapping[str, Compiled], edits: Mapping[str, storing.Edit]
) -> list[Remark]:
    """Return the drafts' and the rules' notices. An unchanged record gives only those about unused input."""
    notices = []
    for entry in entries:
        if entry.reference in edits:
            result, (before, after) = compiled[entry.reference], edits[entry.reference]
            known = set(unlikely_values(entry.collection, before)) if before else set()
            for field, text in unlikely_values(entry.collection, after) if after else ():
                if (field, text) not in known:
                    entry.notice((field,), text, Kind.UNLIKELY)
            for field, text in [*result.notices, *result.warnings]:
                entry.notice((field,), text, Kind.DERIVED, label=entry.collection.label_of(field))
            notices += entry.notices
        else:
            notices += [notice for notice in entry.notices if notice.kind.is_about_unused_input]
    return notices


def compile_rows() -> dict[Reference, Compiled]:
    """Return every document, compiled afresh from the rows."""
    records: dict[str, Record] = {
        Reference.of(name, record["key"]): record
        for name, collection in COLLECTIONS.items()
        for record in rows.load(collection)
    }
    tables = build_tables(records.items())
    return {Reference(reference): compile_record(reference, records, tables) for reference in sorted(records)}


def recompile(*, message: str) -> Outcome:
    """Recompile every document with this version's rules and fields, and store what differs as one change."""
    with writer() as state:
        old = documents.bodies()
        new = {reference: compiled.body for reference, compiled in compile_rows().items()} if old else {}
        effects = [
            Effect(name, Action.RECOMPILED if name in new else Action.DELETED, old.get(name), new.get(name))
            for name in sorted({*old, *new})
            if old.get(name) != new.get(name)
        ]
        storing.refold_names()
        State.objects.update(rules_version=rules.VERSION)
        secret, flipped = secrets.find_secret(effects)
        effects += flipped
        change = None
        if effects:
            change = storing.store_change(state, effects, Catalog(), message=message, secret=secret)
        if len(effects) < len(old):
            cards.refresh()
    return Outcome(change, effects)
