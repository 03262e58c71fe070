"""A ship's critical hit armor (7.3.3): the remark that states it, and the mounts that it protects."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rules.names import fold
from rules.records import Record

REMARK = re.compile(
    r"critical\s+hit\s+armou?r\s*:\s*(.{1,500}?)(?:\.(?:\s|$)|$)", re.IGNORECASE | re.MULTILINE
)

Lookup = Callable[[str], Record | None]


def without_armor_of_lost_mounts(ship: Record, former_mounts: Sequence[Record], lookup: Lookup) -> Record:
    """Return the ship without the armor of each former mount that she no longer has, in her remarks too."""

    def is_named(area: str, mounts: Sequence[Record]) -> bool:
        """Return True if the area's words stand in a name of one of these mounts or of its weapons."""
        return any(_words(area) in _words(name) for mount in mounts for name in _names_of(mount, lookup))

    kept = [
        armor
        for armor in ship["critical_armor"]
        if is_named(armor["area"], ship["mounts"]) or not is_named(armor["area"], former_mounts)
    ]
    if kept == ship["critical_armor"]:
        return ship
    remarks = REMARK.sub(lambda match: _restate(match[0], kept), ship["remarks"] or "", count=1)
    return ship | {"critical_armor": kept, "remarks": remarks.strip() or None}


def _names_of(mount: Record, lookup: Lookup) -> Iterator[str]:
    """Yield the mount's name, and the names and aliases of its weapon and its rounds."""
    yield mount["name"] or ""
    for reference in filter(None, [mount["weapon"], *(load["weapon"] for load in mount["loads"])]):
        if weapon := lookup(reference):
            yield from (weapon["name"], *weapon["aliases"])


def _words(text: str) -> str:
    """Return the text's folded words, each between spaces, with `Mk 45` as one."""
    words = re.split(r"(?i)(?<!mk)[\s/]+", text)
    return f" {' '.join(map(fold, words))} "


def _restate(remark: str, armor: Sequence[Record]) -> str:
    """Return the remark for this armor, ending in the white space that the old one had, or "" for none."""
    rated = (entry for entry in armor if entry["rating"] != "none")
    groups = [
        f"{' and '.join(entry['area'] for entry in entries)} {rating[0].upper()}"
        for rating, entries in groupby(rated, lambda entry: entry["rating"])
    ]
    return f"Critical Hit Armor: {', '.join(groups)}.{remark[len(remark.rstrip()) :]}" if groups else ""
