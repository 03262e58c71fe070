"""Merging a ship's mounts, whose ids and director numbers depend on the rest of the list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from annexes.schema.parts.mount_parsing import LIKENESSES
from annexes.schema.parts.shared_directors import number_directors
from annexes.writing.list_merge.aligning import Items, ListRules, Versions, align
from annexes.writing.list_merge.merger import Conflict, Merger
from annexes.writing.list_merge.ordering import order_items
from rules.records import Record

_PATH = ("mounts",)


def without_linked_text(mount: Mapping[str, object]) -> Record:
    """Return the mount with None for the text copied from linked records: its line, and its weapon's name."""
    # The digests in exports leave out the same members, so these must never change.
    return {**mount, "line": None, "name": None if mount.get("weapon") else mount.get("name")}


def _content(mount: Record) -> Record:
    """Return the mount without what depends on its place in the list: id, copied text, director numbers."""
    return without_linked_text(mount) | {"id": None, "shared_directors": len(mount["shared_directors"])}


MOUNT_RULES = ListRules(
    # An id alone is the weakest sign, since that of a deleted mount may be given to a new one.
    likenesses=(
        lambda mount: mount["id"] and (mount["id"], mount["weapon"]),
        *LIKENESSES,
        lambda mount: mount["id"],
    ),
    own=without_linked_text,
    content=_content,
)


def merge_mounts(
    merger: Merger, base: list[Record], current: list[Record], edited: list[Record]
) -> list[Record]:
    """Merge the mounts line by line. A mount that no version has in just that form gets no `line`."""
    versions = align(base, current, edited, MOUNT_RULES)
    linked = Versions(*map(_link_directors, versions))
    inner = Merger(merger.edit_wins)
    mounts = inner.items(_PATH, linked, MOUNT_RULES)
    mounts = _settle_directors(mounts, linked, inner)
    for path in dict.fromkeys(conflict.path for conflict in inner.conflicts):
        values = versions.of(int(path[1]))[1:] if path[1:] else (current, edited)
        merger.conflicts.append(Conflict(path, *values))
    names = {director: name for name, director in number_directors(mounts).items()}
    ids = _assign_ids(mounts, versions)
    merged = []
    for number, mount in mounts.items():
        shared = [names[director] for director in mount["shared_directors"]]
        numbered = mount | {"id": ids[number], "shared_directors": shared}
        merged.append(_with_text(numbered, versions.of(number)))
    return merged


def clear_taken_ids(base: Record, current: Record, edited: Record) -> Record:
    """Clear the ids of `edited`'s new mounts that `current` has since given to its own, which keep them.

    Call it before a merge whose `edited` side is not stored anywhere, so that nobody knows those ids.
    """
    if not edited.get("mounts") or base["mounts"] is None:
        return edited
    taken = {mount["id"] for mount in current["mounts"]} - {mount["id"] for mount in base["mounts"]}
    mounts = [mount | {"id": None} if mount["id"] in taken else mount for mount in edited["mounts"]]
    return edited | {"mounts": mounts}


def _link_directors(mounts: Items) -> Items:
    """Reduce each mount to its content, with the directors that it shares in place of their numbers."""
    directors = number_directors(mounts)
    return {
        number: _content(mount)
        | {"shared_directors": [directors[name] for name in mount["shared_directors"]]}
        for number, mount in mounts.items()
    }


def _settle_directors(mounts: Items, versions: Versions, merger: Merger) -> Items:
    """Return the mounts, settling as a conflict each that shares a director which no earlier line has."""
    winner = versions.edited if merger.edit_wins else versions.current
    while broken := _first_broken(mounts):
        contested = next((number for number in broken if mounts.get(number) != winner.get(number)), None)
        if contested is None:
            # Both lines are as the winner has them, so the other side's moves are at fault.
            merger.conflict(_PATH, None, None)
            versions = Versions({}, winner | mounts, {})
        else:
            merger.conflict((*_PATH, contested), None, None)
            settled = mounts | {contested: winner.get(contested)}
            mounts = {number: mount for number, mount in settled.items() if mount}
        mounts, _ = order_items(mounts, versions, MOUNT_RULES, edit_wins=merger.edit_wins)
    return mounts


def _first_broken(mounts: Items) -> tuple[int, int] | None:
    """Return the numbers of the first mount that shares a missing director and of its owner, or None."""
    counts: dict[int, int] = {}
    for number, mount in mounts.items():
        for owner, index in mount["shared_directors"]:
            if index >= counts.get(owner, 0):
                return number, owner
        counts[number] = mount["director"]["count"] if mount["director"] else 0
    return None


def _assign_ids(mounts: Items, versions: Versions) -> dict[int, str]:
    """Return an id for each mount. One that two claim goes to neither, lest it come to mean another mount."""
    claims = {
        number: _pick_text([mount and mount["id"] for mount in versions.of(number)]) for number in mounts
    }
    uses = Counter(claims.values())
    used = (int((mount["id"] or "m0")[1:]) for version in versions for mount in version.values())
    unused = (f"m{number}" for number in count(max(used, default=0) + 1))
    return {number: claim if claim and uses[claim] == 1 else next(unused) for number, claim in claims.items()}


def _pick_text(texts: list[str | None]) -> str | None:
    """Pick from `[base, *sides]` a text that a side changed (of two, the greater), or else the base's."""
    base, *sides = texts
    changed = [text for text in sides if text and text != base]
    return max(changed, key=lambda text: (len(text), text), default=base)


def _with_text(mount: Record, versions: Sequence[Record | None]) -> Record:
    """Return a merged mount with the name and the line of the versions that they still fit."""
    if mount["weapon"]:
        names = [old["name"] if old and old["weapon"] == mount["weapon"] else None for old in versions]
        mount = mount | {"name": _pick_text(names)}
    lines = [
        old["line"] if old and old | {"id": mount["id"], "line": None} == mount else None for old in versions
    ]
    return mount | {"line": _pick_text(lines)}
