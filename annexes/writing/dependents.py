"""Refusing a write that would leave some other record invalid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from annexes.problems import Kind, Refused, Remark
from annexes.schema.collections import collection_of
from annexes.store import rows
from annexes.writing import checks, following
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.outcome import join_first
from rules.collections import PLATFORMS
from rules.references import Reference

Harm = tuple[Reference, Reference, str]
"""The record that is written, the one that it would break, and how."""


def follow(entries: Sequence[DraftEntry], catalog: Catalog) -> None:
    """Let ships follow their weapons, and forces their platforms. One that cannot is the platform's error."""

    def restating(name: str) -> set[Reference]:
        return {entry.reference for entry in entries if name in entry.values and not entry.draft.origin}

    following.follow_weapons(catalog, restating("mounts"))
    _blame(following.follow_platforms(catalog, restating("units")), entries)


def check(entries: Sequence[DraftEntry], catalog: Catalog) -> None:
    """Give an error to each draft that would break a record which has no draft in this write."""
    if not any(entry.failed for entry in entries):
        drafted = {entry.reference for entry in entries}
        _blame((harm for harm in _harms(catalog) if harm[1] not in drafted), entries)


def _harms(catalog: Catalog) -> Iterator[Harm]:
    changed = {
        Reference(reference)
        for reference, record in catalog.edits.items()
        if catalog.before(reference) not in (None, record)
    }
    platforms = {one for one in changed if one.collection in PLATFORMS}
    suspects = {one: platforms for one in rows.users(platforms) if one.collection == "forces"}
    catalog.load(suspects)
    catalog.load_related(suspects)
    if (arcs := Reference("tables/arcs")) in changed:
        catalog.load_collections(["ships"])
        suspects |= {one: {arcs} for one in map(Reference, catalog.records()) if one.collection == "ships"}
    for user, causes in sorted(suspects.items()):
        if (record := catalog.get(user)) and (stored := catalog.before(user)):
            used = causes.intersection(collection_of(user).references(stored)) or causes
            for _, reason in checks.new_faults(user, record, catalog)[0]:
                yield min(used), user, reason[0].lower() + reason[1:] if reason.startswith("The ") else reason


def _blame(harms: Iterable[Harm], entries: Sequence[DraftEntry]) -> None:
    users: dict[tuple[Reference, str], list[Reference]] = defaultdict(list)
    for cause, user, reason in dict.fromkeys(harms):
        users[cause, reason].append(user)
    drafted = {entry.reference: entry for entry in entries}
    unowned = []
    for (cause, reason), broken in users.items():
        text = f"This would break {join_first(broken)}: {reason}"
        remark = Remark(text, kind=Kind.BREAKS, records=tuple(broken))
        if cause in drafted:
            drafted[cause].errors.append(replace(remark, place=drafted[cause].draft.place))
        else:
            unowned.append(remark)
    if unowned:
        raise Refused(unowned)
