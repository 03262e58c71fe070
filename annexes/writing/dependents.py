"""Refusing a write that would leave some other record invalid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from annexes.problems import Kind, Refused, Remark
from annexes.schema.collections import collection_of
from annexes.store import rows
from annexes.writing import checks, propagate_renames
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.force_notices import add_year_notices
from annexes.writing.force_starts import resolve_starts
from rules.collections import PLATFORMS, WEAPONS
from rules.errors import quoted
from rules.force_units import unit_name
from rules.harpoon.units.condition import UnitCondition, record_name
from rules.messages import Message, join_messages
from rules.records import Record
from rules.references import Reference

Causes = Mapping[Reference, DraftEntry]
"""The entry that answers for each written record: its own, or that of the record that it follows."""
Breakage = tuple[Reference, Reference, str]
"""The record that is written, the one that it would break, and how."""


def propagate(entries: Sequence[DraftEntry], causes: Causes, catalog: Catalog) -> None:
    """Carry renames to the ships and forces that use them. A force that would break is the cause's error."""

    def records_giving(name: str) -> set[Reference]:
        """Return the records whose drafts give this field themselves. Exported rows do not count."""
        return {entry.reference for entry in entries if name in entry.values and not entry.draft.origin}

    for entry in entries:
        # An exported document that was edited by hand reaches the merge with its starts as they were typed.
        if entry.collection.name == "forces" and (force := catalog.edits.get(entry.reference)):
            resolve_starts(force, force, entry)
    propagate_renames.rename_mounts(catalog, records_giving("mounts"))
    forces = {
        reference: force for reference, force in catalog.edits.items() if reference.startswith("forces/")
    }
    _report(propagate_renames.update_forces(catalog, records_giving("units")), causes, catalog)
    _note_changed_conditions(forces, causes, catalog)


def _note_changed_conditions(drafted: Mapping[str, Record | None], causes: Causes, catalog: Catalog) -> None:
    """Add a notice for each unit whose condition followed its class. `drafted` has the forces before that."""
    causes = {reference: entry for reference, entry in causes.items() if entry.collection.is_platform}

    def lookup(used: str) -> Record | None:
        return catalog.get(used) or catalog.before(used)

    name_of = partial(record_name, lookup=lookup)
    for reference, force in list(catalog.edits.items()):
        if not (causes and force and reference.startswith("forces/")):
            continue
        before = drafted.get(reference) or catalog.before(reference) or force
        for old, new in zip(before["units"], force["units"], strict=True):
            was, now = (", ".join(UnitCondition.of(unit).describe(lookup)) for unit in (old, new))
            if was != now:
                cause = causes.get(new["platform"]) or next(iter(causes.values()))
                text = "In {}, the condition of {} changes with its class, from {} to {}."
                state = quoted(now) if now else "none"
                cause.notice(
                    (),
                    Message(text, Reference(reference), unit_name(new, name_of), quoted(was), state),
                    Kind.OTHER,
                )


def check(entries: Sequence[DraftEntry], causes: Causes, catalog: Catalog) -> None:
    """Add an error to each draft that would break a record with no draft. Skip it if any has failed.

    Otherwise each force also gets the notices about its year, now that its classes are settled.
    """
    if not any(entry.failed for entry in entries):
        drafted = {entry.reference for entry in entries}
        _report((broken for broken in _find_breakages(catalog) if broken[1] not in drafted), causes, catalog)
        for entry in entries:
            if entry.collection.name == "forces":
                add_year_notices(entry, catalog)


def _find_breakages(catalog: Catalog) -> Iterator[Breakage]:
    """Yield `(cause, record, reason)` for each force or ship that this write's edits would make invalid."""
    changed = {
        Reference(reference)
        for reference, record in catalog.edits.items()
        if catalog.before(reference) not in (None, record)
    }
    carried = {target for target in changed if target.collection in (*PLATFORMS, *WEAPONS)}
    suspects = {force: carried for force in rows.users(carried) if force.collection == "forces"}
    catalog.load(suspects)
    catalog.load_related(suspects)
    if (arcs := Reference("tables/arcs")) in changed:
        catalog.load_collections(["ships"])
        suspects |= {ship: {arcs} for ship in map(Reference, catalog.records()) if ship.collection == "ships"}
    for user, causes in sorted(suspects.items()):
        if (record := catalog.get(user)) and (stored := catalog.before(user)):
            used = causes.intersection(collection_of(user).references(stored)) or causes
            for _, reason in checks.split_faults(user, record, catalog)[0]:
                yield min(used), user, reason[0].lower() + reason[1:] if reason.startswith("The ") else reason


def _report(breakages: Iterable[Breakage], causes: Causes, catalog: Catalog) -> None:
    """Add each breakage as an error of the draft that caused it. Raise `Refused` if no draft did."""
    # An error that names a hidden force is replaced whole, so the visible ones get their own.
    users: dict[tuple[Reference, str, bool], list[Reference]] = defaultdict(list)
    for cause, user, reason in dict.fromkeys(breakages):
        if user not in catalog.unchecked:
            users[cause, reason, user in catalog.hidden].append(user)
    unowned = []
    for (cause, reason, _), victims in users.items():
        text = Message("This would break {}: {}", join_messages(victims, limit=30), reason)
        remark = Remark(text, kind=Kind.BREAKS, records=tuple(victims))
        if entry := causes.get(cause):
            entry.errors.append(replace(remark, place=entry.draft.place))
        else:
            unowned.append(remark)
    if unowned:
        raise Refused(unowned)
