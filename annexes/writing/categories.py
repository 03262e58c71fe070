"""A ship's category, which follows from her type, and the damage modifier that follows from both."""

from collections.abc import Collection

import rules
from annexes.problems import Kind
from annexes.writing.entry import DraftEntry
from rules.errors import quoted
from rules.harpoon.hull_modifiers import HOW_TO_DECLINE, HULL_MODIFIERS, hull_modifier, is_in_annex_q
from rules.records import Record
from rules.ship_types import type_of

_OF_UNKNOWN_TYPE = "combatant"


def categorize(
    ship: Record, before: Record, given: Collection[str], entry: DraftEntry, tables: rules.Tables
) -> None:
    """Infer the ship's category, and update her hull's damage modifier to fit, in place, with notices.

    A ship that is restored, or is new from an export that gives her category, is left as she is.
    """
    is_new = not before["key"]
    if entry.draft.restores or (is_new and entry.draft.origin and ship["category"]):
        return
    if ship["category"] is None or ("category" not in entry.values and _category_follows_type(ship, before)):
        _infer_category(ship, entry)
    if is_new or _modifier_state(ship) != _modifier_state(before):
        swapped = _drop_former_modifier(ship, before, given, entry)
        _add_hull_modifier(ship, before, entry, tables, swapped=swapped)


def _modifier_state(ship: Record) -> tuple[object, ...]:
    """Return a ship's implied hull modifier, listed modifiers and modifier percentage, to detect a change."""
    return hull_modifier(ship), ship["damage_modifiers"], ship["damage_modifier_pct"]


def _category_follows_type(ship: Record, before: Record) -> bool:
    """Return True if her category was that of her former type, and her new type has another."""
    old, new = (type_of(record["type"] or "") for record in (before, ship))
    former = old.category if old else _OF_UNKNOWN_TYPE
    return bool(before["type"] and new and former == ship["category"] != new.category)


def _infer_category(ship: Record, entry: DraftEntry) -> None:
    """Set the ship's category from her type, or else her submerged figures, if any, and add a notice."""
    if ship["type"] and (ship_type := type_of(ship["type"])):
        category, reason = ship_type.category, f"the type {ship['type']}"
    elif ship["type"]:
        advice = "If it is a submarine, carrier, auxiliary or merchant ship, give its category."
        text = f"The type {quoted(ship['type'])} is not understood, so it is taken as a combatant. {advice}"
        entry.notice(("type",), text, Kind.STRANGE_TYPE)
        ship["category"] = _OF_UNKNOWN_TYPE
        return
    elif ship["submerged_speed_kts"] or ship["submerged_tons"]:
        category, reason = "submarine", "its submerged figures"
    else:
        return
    ship["category"] = category
    entry.notice(("type",), f"Taken as {category} from {reason}.", Kind.CATEGORY, category=category)


def _drop_former_modifier(ship: Record, before: Record, given: Collection[str], entry: DraftEntry) -> bool:
    """Remove the modifier of her former category or type, unless it is entered again. Return True if so."""
    if ship["category"] != before["category"]:
        former = {name for name, category in HULL_MODIFIERS.items() if category == before["category"]}
    else:
        former = {hull_modifier(before) or ""} - {hull_modifier(ship)}
    stale = " and ".join(name for name in ship["damage_modifiers"] if name in former)
    if not stale:
        return False
    if "damage_modifiers" in given:
        text = f"She keeps the {stale} damage modifier, as entered, though it no longer fits her."
        _modifier_notice(entry, text)
        return False
    ship["damage_modifiers"] = [name for name in ship["damage_modifiers"] if name not in former]
    _modifier_notice(entry, f"She loses the {stale} damage modifier, which no longer fits her.")
    return True


def _add_hull_modifier(
    ship: Record, before: Record, entry: DraftEntry, tables: rules.Tables, *, swapped: bool
) -> None:
    """Add the damage modifier that her category brings, with a notice, unless she has such a modifier.

    One that Annex Q lacks, or that her own percentage replaces, gets only a notice. `Damage mod: none` sets
    that percentage to 0. `swapped` says that her former modifier was just removed.
    """
    name, names = hull_modifier(ship), ship["damage_modifiers"]
    if not name or HULL_MODIFIERS.keys() & names:
        return
    if not is_in_annex_q(tables, name):
        _modifier_notice(entry, f"Annex Q has no {name} damage modifier, so she is not given one.")
    elif ship["damage_modifier_pct"] is not None and not swapped:
        _modifier_notice(entry, f"Her damage mod figure takes the place of the {name} damage modifier.")
    elif _was_typed_as_none(entry):
        ship["damage_modifier_pct"] = 0
    elif {*names, name} == set(before["damage_modifiers"]):
        ship["damage_modifiers"] = before["damage_modifiers"]
        text = f"She keeps the {name} damage modifier, which her category brings. {HOW_TO_DECLINE}"
        entry.notice(("damage_modifiers",), text, Kind.DIFFERS)
    else:
        ship["damage_modifiers"] = [*names, name]
        _modifier_notice(entry, f"She is given the {name} damage modifier. {HOW_TO_DECLINE}")


def _was_typed_as_none(entry: DraftEntry) -> bool:
    """Return True for `Damage mod: none` in a table or listing, where an empty cell gives no value at all.

    From a form, the API or an exported row, an empty list only means that no modifier was named.
    """
    return bool(entry.draft.locate) and not entry.draft.origin and entry.values.get("damage_modifiers") == []


def _modifier_notice(entry: DraftEntry, text: str) -> None:
    """Add a notice about the ship's damage modifiers to the entry."""
    entry.notice(("damage_modifiers",), text, Kind.DERIVED, label="Category")
