"""The three-way merge of an edit to an older version of a record with the record as it is now.

An exported row, a form, a revert and an upgrade of the starter catalog are all such edits.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from annexes.writing.list_merge.aligning import align
from annexes.writing.list_merge.conflict_text import describe_conflict
from annexes.writing.list_merge.linked_lists import LINKED_LISTS
from annexes.writing.list_merge.list_rules import LIST_RULES
from annexes.writing.list_merge.merger import Conflict, Merger
from annexes.writing.list_merge.mounts import MOUNT_RULES, clear_taken_ids, merge_mounts, without_linked_text
from rules.records import Record
from rules.records.common_fields import FIGURE_MARKS

__all__ = [
    "Conflict",
    "as_if_unknown",
    "changed_citations",
    "changed_fields",
    "clear_taken_ids",
    "describe_conflict",
    "merge",
    "strip_linked_text",
]


def merge(
    base: Record, current: Record, edited: Record, *, edit_wins: bool = False
) -> tuple[Record, list[Conflict]]:
    """Return `current` with what `edited` changed of `base`, and the conflicts.

    A conflict keeps the current value, unless `edit_wins`. With no conflict, it makes no difference which
    side is which. Lists merge item by item, and remarks line by line, unless the base has None for them.
    """
    merger, record = Merger(edit_wins), dict(current)
    ours = set(changed_fields(base, edited)).difference(FIGURE_MARKS)
    for lists in LINKED_LISTS:
        names = {lists.named, lists.users}
        is_edited = ours & names and all(base.get(name) is not None for name in names)
        if is_edited and all(any(current[name] != other[name] for name in names) for other in (base, edited)):
            record |= lists.merge(merger, base, current, edited)
            ours -= names
    for name in edited:
        if name in ours:
            record[name] = _merge_field(merger, name, base[name], current[name], edited[name])
    return record | _merge_provenance(merger, record, base, current, edited), merger.conflicts


def _merge_field(merger: Merger, name: str, base: Any, current: Any, edited: Any) -> object:
    """Return the three-way merge of a field that the edit changed, noting any conflict in `merger`."""
    versions = base, current, edited
    if current in (base, edited):
        return edited
    if name == "remarks" and None not in versions:
        return merger.text((name,), *versions)
    if name not in LIST_RULES or None in versions:
        return current if _is_same(current, edited) else merger.conflict((name,), current, edited)
    if name == "mounts":
        return merge_mounts(merger, *versions)
    return [*merger.items((name,), align(*versions, LIST_RULES[name]), LIST_RULES[name]).values()]


def _merge_provenance(merger: Merger, record: Record, base: Record, *sides: Record) -> Record:
    """Return the merged `estimated` and `citations`: each figure gets those of the side that wrote it."""
    marks: list[str] = []
    citations: Record = {}
    contested = {conflict.path[0] for conflict in merger.conflicts}
    for name in [name for name in record if name not in FIGURE_MARKS]:
        authors = [side for side in sides if _is_same(side[name], record[name])]
        was_marked, *marked = (name in version["estimated"] for version in (base, *sides))
        old_citation, *cited = (version["citations"].get(name) for version in (base, *sides))
        path = ("citations", name)
        if len(authors) == 2:
            is_marked = merger.value(path, was_marked, *marked)
        else:
            # A side that lost outright has no part in the list, whatever it has in common with the winner.
            sources = authors if authors and name in contested else sides
            is_marked = any(_passes_mark(name, side, base, record) for side in sources)
        if len(authors) == 1:
            citation = authors[0]["citations"].get(name)
        else:
            citation = merger.value(path, old_citation, *cited)
        marks += [name] if is_marked else []
        citations |= {name: citation} if citation else {}
    return {"estimated": marks, "citations": dict(sorted(citations.items()))}


def _passes_mark(name: str, side: Record, base: Record, merged: Record) -> bool:
    """Return True if the merged field holds something that this side entered, or marked, as an estimate."""
    if name not in side["estimated"]:
        return False
    if _is_same(side[name], merged[name]):
        return True
    if name not in LIST_RULES:
        return name == "remarks" and not _is_same(side[name], base[name])
    if name in base["estimated"] and _is_same(side[name], base[name]):
        return False
    rules = MOUNT_RULES if name == "mounts" else LIST_RULES[name]
    return not set(map(rules.text, side[name])).isdisjoint(map(rules.text, merged[name]))


def as_if_unknown(base: Record, names: Iterable[str], blank: Mapping[str, object]) -> Record:
    """Return a base in which a figure that was only confirmed counts as entered afresh.

    A list becomes None, and so merges whole. Were it empty, each side would seem to have added its items.
    """
    known = (name for name in names if base[name] != blank[name])
    return base | {name: blank[name] if name in FIGURE_MARKS else None for name in known}


def changed_fields(before: Record, after: Mapping[str, object]) -> list[str]:
    """Return the names of the fields that differ, ignoring text copied from linked records."""
    return [name for name, value in after.items() if not _is_same(value, before[name])]


def changed_citations(before: Record, after: Record) -> set[str]:
    """Return the names of the fields that `after` cites for the first time, or differently."""
    return {name for name, cited in after["citations"].items() if cited != before["citations"].get(name)}


def _is_same(first: object, second: object) -> bool:
    """Return True if the values are equal, ignoring text copied from linked records."""
    return first == second or strip_linked_text(first) == strip_linked_text(second)


def strip_linked_text(value: object) -> object:
    """Return a list of mounts without the text copied from linked records, or any other value as it is."""
    if isinstance(value, list) and value and isinstance(value[0], dict) and {"line", "weapon"} <= {*value[0]}:
        return [without_linked_text(mount) for mount in value]
    return value
