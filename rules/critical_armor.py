"""A ship's critical hit armor (7.3.3): the remark that states it, and the systems that it protects."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rules.fitted_systems import systems_of
from rules.names import has_words
from rules.records import Record

ARMOR_REMARK = re.compile(
    r"critical\s+hit\s+armou?r\s*:\s*(.{1,500}?)(?:\.(?:\s|$)|$)", re.IGNORECASE | re.MULTILINE
)


def without_lost_armor(ship: Record, former: Record, lookup: Callable[[str], Record | None]) -> Record:
    """Return the ship without the armor of each system that only `former` has, in her remarks too."""
    if not (armor := ship.get("critical_armor")):
        return ship
    names, former_names = (list(_system_names(record, lookup)) for record in (ship, former))
    kept = [
        part for part in armor if is_named(part["area"], names) or not is_named(part["area"], former_names)
    ]
    return ship if kept == armor else restate_armor(ship | {"critical_armor": kept})


def restate_armor(ship: Record) -> Record:
    """Return the ship with any remark on critical hit armor rewritten to say what the field says."""
    armor, remarks = ship["critical_armor"], ship.get("remarks") or ""
    remarks = ARMOR_REMARK.sub(lambda match: _format_remark(match[0], armor), remarks, count=1)
    return ship | {"remarks": remarks.strip() or None}


def _system_names(ship: Record, lookup: Callable[[str], Record | None]) -> Iterator[str]:
    """Yield the names of a ship's mounts, and the names and aliases of all her systems."""
    yield from (mount.get("name") or "" for mount in ship.get("mounts") or ())
    for system in filter(None, map(lookup, systems_of(ship))):
        yield from (system["name"], *(system.get("aliases") or ()))


def is_named(area: str, names: Sequence[str]) -> bool:
    """Return True if an armored area is one of these names, or some words of one: Mk143 of Mk143 ABL."""
    return any(has_words(name, area) for name in names)


def _format_remark(remark: str, armor: Sequence[Record]) -> str:
    """Return the remark for this armor, ending in the white space that the old one had, or "" for none."""
    rated = (entry for entry in armor if entry["rating"] != "none")
    groups = [
        f"{' and '.join(entry['area'] for entry in entries)} {rating[0].upper()}"
        for rating, entries in groupby(rated, lambda entry: entry["rating"])
    ]
    return f"Critical Hit Armor: {', '.join(groups)}.{remark[len(remark.rstrip()) :]}" if groups else ""
