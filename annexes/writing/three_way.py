"""Laying an edit that was made to an older version of a record over the record as it is now.

An exported row, a form, a revert and an upgrade of the starter catalog are all such edits.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from annexes.problems import FieldPath
from annexes.schema.parts.base import Record

_PROVENANCE = ("estimated", "citations")


class Conflict(NamedTuple):
    """A value that both sides changed, and differently."""

    path: FieldPath
    current: Any
    edited: Any


@dataclass
class Merger:
    """Merges values, and gathers the conflicts. A conflict keeps the current value unless `edit_wins`."""

    edit_wins: bool = False
    conflicts: list[Conflict] = field(default_factory=list)

    def value(self, path: FieldPath, base: Any, current: Any, edited: Any) -> Any:
        if plain(current) in (plain(base), plain(edited)):
            return edited
        if plain(edited) == plain(base):
            return current
        versions = base, current, edited
        # A rule table merges cell by cell, so that two house rules in one table can both stand.
        if path == ("rows",) and len(base) == len(current) == len(edited):
            return [self.value((*path, at), *rows) for at, rows in enumerate(zip(*versions, strict=True))]
        if path[0] == "rows" and all(isinstance(one, Mapping) for one in versions):
            names = {**edited, **current}
            return {name: self.value((*path, name), *(one.get(name) for one in versions)) for name in names}
        self.conflicts.append(Conflict(path, current, edited))
        return edited if self.edit_wins else current


def merge(
    base: Record, current: Record, edited: Record, *, edit_wins: bool = False
) -> tuple[Record, list[Conflict]]:
    """`current` with what `edited` changed of `base`. A figure keeps the mark and citation of its author."""
    merger, record = Merger(edit_wins), dict(current)
    ours = set(changed(base, edited))
    for name in [name for name in edited if name in ours and name not in _PROVENANCE]:
        record[name] = merger.value((name,), base[name], current[name], edited[name])
    differing = set(changed(current, edited))
    marks: list[str] = []
    citations: Record = {}
    for name in record:
        versions = [(name in one["estimated"], one["citations"].get(name)) for one in (base, current, edited)]
        if name in differing:
            marked, citation = versions[1 if plain(record[name]) == plain(current[name]) else 2]
        else:
            marked, citation = (
                merger.value(("citations", name), *three) for three in zip(*versions, strict=True)
            )
        marks += [name] if marked else []
        citations |= {name: citation} if citation else {}
    return record | {"estimated": marks, "citations": dict(sorted(citations.items()))}, merger.conflicts


def as_if_unknown(base: Record, names: Iterable[str], blank: Mapping[str, Any]) -> Record:
    """A base in which a figure that was only confirmed counts as entered afresh."""
    return base | {name: blank[name] for name in names}


def changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """The fields that differ."""
    return [
        name for name, value in after.items() if value != before[name] and plain(value) != plain(before[name])
    ]


def plain(value: Any) -> Any:
    """A value without what it only repeats of other records: a mount's line follows its weapons' names."""
    if isinstance(value, list) and value and isinstance(value[0], dict) and {"line", "weapon"} <= {*value[0]}:
        return [mount | {"line": None, "name": None if mount["weapon"] else mount["name"]} for mount in value]
    return value
