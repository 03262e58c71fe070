"""Values that are inferred, not typed: a ship's category and armor, and a force's sides."""

import re
from collections.abc import Collection

import rules
from annexes.drafts import Scope
from annexes.fields import Choice
from annexes.models.ships import ARMOR
from annexes.problems import InvalidValue, Kind
from annexes.writing.categories import categorize
from annexes.writing.entry import DraftEntry
from annexes.writing.linking import EntryLinker
from rules.critical_armor import ARMOR_REMARK, without_lost_armor
from rules.errors import quoted
from rules.names import close_matches, fold
from rules.records import Record

_RATED = re.compile(r"(.+?) +(L|M|H|S|light|medium|heavy|special)(?: *[,;] *|$)", re.IGNORECASE)
_RATING = Choice(of=ARMOR)


def complete_ship(ship: Record, before: Record, given: Collection[str], linker: EntryLinker) -> None:
    """Normalize the ship's damage modifiers, and infer her category and critical hit armor, in place."""
    entry, tables = linker.entry, linker.tables
    if ship["damage_modifiers"] != before["damage_modifiers"]:
        # A record that comes back from an export may name a modifier that Annex Q has since dropped.
        strict = bool(before["key"]) or "key" not in entry.values
        names = [_modifier_name(name, entry, tables, strict=strict) for name in ship["damage_modifiers"]]
        ship["damage_modifiers"] = list(dict.fromkeys(names))
    categorize(ship, before, given, entry, tables)
    if "mounts" in given and ship["mounts"] != before["mounts"] and entry.draft.scope is not Scope.WHOLE:
        _note_repeated_directors(ship, entry)
    if "remarks" in given and "critical_armor" not in given and ship["remarks"]:
        _read_armor(ship, before, entry)
    if not entry.draft.restores:
        _remove_lost_armor(ship, before, linker)


def _remove_lost_armor(ship: Record, before: Record, linker: EntryLinker) -> None:
    """Take out the critical hit armor of the systems that the ship has just lost, with a notice."""
    armor = ship["critical_armor"]
    ship |= without_lost_armor(ship, before, linker.catalog.get)
    if lost := [entry["area"] for entry in armor if entry not in ship["critical_armor"]]:
        text = f"The critical hit armor of {' and '.join(lost)} is removed, since she no longer has that."
        linker.notice(("critical_armor",), text, Kind.ARMOR_REMOVED)


def _note_repeated_directors(ship: Record, entry: DraftEntry) -> None:
    """Add a notice for each mount that names an earlier mount's director, and may mean to share it."""
    numbers: dict[str, list[str]] = {}
    fitted = ((index, mount) for index, mount in enumerate(ship["mounts"]) if mount["director"])
    for index, mount in fitted:
        key, count = mount["director"]["key"], mount["director"]["count"]
        if earlier := numbers.get(key):
            text = (
                f"An earlier line names the same director, so the ship has {len(earlier) + count} of them."
                f" If this line shares those, write //={','.join(earlier[:count])}."
            )
            entry.notice(("mounts", index), text, Kind.REPEATED_DIRECTOR)
        total = sum(map(len, numbers.values()))
        numbers.setdefault(key, []).extend(f"D{total + i + 1}" for i in range(count))


def _modifier_name(name: str, entry: DraftEntry, tables: rules.Tables, *, strict: bool) -> str:
    """Return the modifier as Annex Q spells it, or else as given. If `strict`, a likely slip is an error."""
    spellings = {fold(modifier): modifier for modifier in tables.modifiers}
    if known := spellings.get(fold(name).replace("aluminium", "aluminum")):
        return known
    if strict and (near := close_matches(name, tables.modifiers)):
        text = f"Unknown damage modifier {quoted(name)}. Did you mean {' or '.join(near)}?"
        entry.error(("damage_modifiers",), text)
    return name


def _read_armor(ship: Record, before: Record, entry: DraftEntry) -> None:
    """Set `critical_armor` from a new remark like `Critical Hit Armor: Sensors L.` (7.3.3), with a notice."""
    match = ARMOR_REMARK.search(ship["remarks"])
    if not match or (ship["remarks"] == before["remarks"] and ship["critical_armor"]):
        return
    armor = [
        {"area": area.strip(), "rating": _RATING.accept(rating)}
        for areas, rating in _RATED.findall(match[1].strip())
        for area in re.split(r",\s*and\s|,|\sand\s|&", areas, flags=re.IGNORECASE)
    ]
    try:
        armor = entry.collection.fields["critical_armor"].accept(armor)
    except InvalidValue:
        armor = []
    if not armor:
        advice = "The remark on armor was not understood. It should read like: Sensors and Engineering L."
        entry.notice(("remarks",), advice, Kind.ARMOR_REMARK)
    elif armor != before["critical_armor"]:
        areas = ", ".join(f"{part['area']} ({part['rating']})" for part in armor)
        entry.notice(("remarks",), f"The remarks set critical hit armor: {areas}.", Kind.ARMOR_REMARK)
    ship["critical_armor"] = armor or ship["critical_armor"]


def complete_force(force: Record) -> None:
    """Add each side that only a unit or an airfield names, and make them all spell their side one way."""
    sides = {fold(side["name"]): side for side in force["sides"]}
    for name in ("units", "airfields"):
        for item in force[name]:
            if fold(item["side"]) not in sides:
                sides[fold(item["side"])] = {
                    "name": item["side"],
                    "player": None,
                    "orders": None,
                    "team": None,
                }
                force["sides"] = [*force["sides"], sides[fold(item["side"])]]
        force[name] = [item | {"side": sides[fold(item["side"])]["name"]} for item in force[name]]
