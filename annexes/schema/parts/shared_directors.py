"""Keeping `//=D1` on the same director when the lines before it come, go or move."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from annexes.problems import Kind
from annexes.schema.parts.base import Linker
from rules.records import Record

_Owner = TypeVar("_Owner")


class _MountAndDirector(NamedTuple):
    mount_id: str
    key: str


def number_directors(mounts: Mapping[_Owner, Record]) -> dict[str, tuple[_Owner, int]]:
    """Map each director's name (D1, D2) to the key of the mount that lists it and its index on that mount."""
    directors = (
        (owner, index)
        for owner, mount in mounts.items()
        for index in range(mount["director"]["count"] if mount["director"] else 0)
    )
    return {f"D{place}": director for place, director in enumerate(directors, 1)}


def _by_number(mounts: Sequence[Record]) -> dict[str, tuple[_MountAndDirector, int]]:
    """Number the directors so that one is the same only while its mount and its kind are."""
    directed = (mount for mount in mounts if mount["director"])
    return number_directors(
        {_MountAndDirector(mount["id"], mount["director"]["key"]): mount for mount in directed}
    )


def keep_directors(mounts: Sequence[Record], before: Sequence[Record]) -> list[Record]:
    """Return the mounts, with each share that is as it was `before` renumbered to mean the same director.

    If that director is gone, the share passes to a new one that has its number, or else is dropped.
    Mounts are matched by id.
    """
    old, new = _by_number(before), _by_number(mounts)
    numbers = {director: number for number, director in new.items()}
    renumbered = {number: number for number, director in new.items() if director not in old.values()}
    renumbered |= {number: numbers[director] for number, director in old.items() if director in numbers}
    shares = {mount["id"]: mount["shared_directors"] for mount in before}
    return [
        mount | {"shared_directors": [renumbered[n] for n in mount["shared_directors"] if n in renumbered]}
        if mount["shared_directors"] == shares.get(mount["id"])
        else mount
        for mount in mounts
    ]


def report_changed_shares(mounts: Sequence[Record], before: Sequence[Record], linker: Linker) -> None:
    """Add a notice for each mount whose shared director changed because another line did."""
    old, new = _by_number(before), _by_number(mounts)
    shares = {mount["id"]: mount["shared_directors"] for mount in before}
    for mount in mounts:
        had, has = shares.get(mount["id"], []), mount["shared_directors"]
        if len(has) < len(had) and any(old.get(number) not in new.values() for number in had):
            text = f"{mount['name']} loses the director that it shared with a line that is removed."
            linker.notice(("mounts",), text, Kind.OTHER)
        for number in has if has == had else ():
            keys = [directors[number][0].key for directors in (new, old) if number in directors]
            if len(set(keys)) == 2:
                now, was = (linker.name_of(f"directors/{key}") for key in keys)
                text = f"{mount['name']} shares {number}, which is now {now} and was {was}."
                linker.notice(("mounts",), text, Kind.OTHER)
