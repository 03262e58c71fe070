"""What a follower takes of a correction to its parent.

A figure or a line is the follower's own where it differs from the parent's, and where `own_figures` names it.
That list is needed only while the two are alike: a refit's crew is still hers once her parent has the same.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

from annexes.schema.collections import Collection
from annexes.writing import provenance, three_way
from annexes.writing.list_merge.list_rules import LIST_RULES
from annexes.writing.list_merge.mounts import MOUNT_RULES
from annexes.writing.variants import is_inherited, without_part
from rules.critical_armor import restate_armor
from rules.records import Record
from rules.records.common_fields import NOT_FIGURES, PROVENANCE

_LINE_NAMES = {
    "mounts": ("name", "pad"),
    "sensors": ("sensor",),
    "air_group": ("aircraft",),
    "loadouts": ("name",),
    "critical_armor": ("area",),
}
"""The lists that follow line by line, with the members that name a line."""


class Corrected(NamedTuple):
    record: Record
    kept: list[str]
    """The fields of which it did not take the whole correction, since it has its own."""


def take_correction(
    collection: Collection, follower: Record, before: Record, after: Record, *, stored: Record | None = None
) -> Corrected:
    """Return the follower with its parent's change from `before` to `after`, except where it has its own.

    `stored` is the follower before the same write edited it. An edit that was made to both is not its own.
    """
    base, edited = (_as_seen_by(collection, follower, parent) for parent in (before, after))
    record, conflicts = three_way.merge(base, follower, _with_free_ids(edited, base, follower))
    if record.get("critical_armor") != follower.get("critical_armor"):
        record = restate_armor(record)
    provenance.tidy(record, collection)
    own = _differences(collection, follower, before) & _differences(collection, stored or follower, before)
    named = set(follower["own_figures"])
    record["own_figures"] = [
        *follower["own_figures"],
        *sorted(own - named - _differences(collection, record, after)),
    ]
    kept = {name.partition(":")[0] for name in named & _differences(collection, before, after)}
    kept |= {str(conflict.path[0]) for conflict in conflicts}
    return Corrected(record, [name for name in collection.fields if name in kept and name not in PROVENANCE])


def stated_alike(collection: Collection, record: Record, parent: Record, given: Iterable[str]) -> list[str]:
    """Return the single figures among those given in which a follower repeats its parent."""
    figures = {*given} - {"nation", "type", "mission"}
    return [
        name
        for name in single_figures(collection)
        if name in figures and record[name] == parent[name] is not None
    ]


def without_edited(collection: Collection, record: Record, before: Record) -> list[str]:
    """Return the record's `own_figures`, less those that it has just changed."""
    edited = _differences(collection, record, before)
    return [name for name in record["own_figures"] if name not in edited or name not in before["own_figures"]]


def _with_free_ids(parent: Record, before: Record, follower: Record) -> Record:
    """Return the parent with another id for each new mount whose id the follower has given to its own."""
    if "mounts" not in parent:
        return parent
    old, own, new = ({mount["id"] for mount in record["mounts"]} for record in (before, follower, parent))
    free = (f"m{number}" for number in count(max((int(used[1:]) for used in old | own | new), default=0) + 1))
    mounts = [mount | {"id": next(free)} if mount["id"] in own - old else mount for mount in parent["mounts"]]
    return parent | {"mounts": mounts}


def single_figures(collection: Collection) -> list[str]:
    """Return the inherited fields that hold one figure, and not lines of a list or of text."""
    return [
        name for name in collection.fields if is_inherited(name) and name not in {*_LINE_NAMES, *NOT_FIGURES}
    ]


def _as_seen_by(collection: Collection, follower: Record, parent: Record) -> Record:
    """Return the parent with the follower's values for all that does not pass on, to hide those edits."""
    own = set(follower["own_figures"])
    held = {name for name in collection.fields if name in own or not is_inherited(name)}
    record = parent | {name: follower[name] for name in held}
    for name in _LINE_NAMES.keys() & collection.fields.keys() - held:
        for line in parent[name]:
            record[name] = without_part(record[name], line) if _line_name(name, line) in own else record[name]
    marks = [
        name for name in collection.fields if name in (follower if name in held else parent)["estimated"]
    ]
    cited = {
        name: (follower if name in held else parent)["citations"].get(name) for name in collection.fields
    }
    return record | {
        "estimated": marks,
        "citations": {name: cited[name] for name in sorted(cited) if cited[name]},
    }


def differing_values(collection: Collection, first: Record, second: Record) -> dict[str, tuple[Any, Any]]:
    """Return both records' values of each inherited figure that differs. Of a list, only such lines."""
    pairs = {}
    for name in collection.fields:
        ours, theirs = first[name], second[name]
        if name in _LINE_NAMES:
            ours, theirs = _lines_not_in(name, ours, theirs), _lines_not_in(name, theirs, ours)
        if ours != theirs and is_inherited(name) and name not in NOT_FIGURES:
            pairs[name] = ours, theirs
    return pairs


def _lines_not_in(field: str, lines: list[Record], others: list[Record]) -> list[Record]:
    """Return the lines that are left when each of the others has cancelled one with the same content."""
    text = (MOUNT_RULES if field == "mounts" else LIST_RULES[field]).text
    unmatched, left = Counter(map(text, others)), []
    for line in lines:
        unmatched[text(line)] -= 1
        left += [line] if unmatched[text(line)] < 0 else []
    return left


def _differences(collection: Collection, first: Record, second: Record) -> set[str]:
    """Return the figures and lines in which two records differ, as `own_figures` names them."""
    names = set()
    for name, (ours, theirs) in differing_values(collection, first, second).items():
        names |= {_line_name(name, line) for line in ours + theirs} if name in _LINE_NAMES else {name}
    return names


def _line_name(field: str, line: Record) -> str:
    """Return what `own_figures` calls a line, such as `mounts: Mk15 Phalanx`."""
    name = next(filter(None, map(line.get, _LINE_NAMES[field])), "unnamed")
    return f"{field}: {name}"[:200]
