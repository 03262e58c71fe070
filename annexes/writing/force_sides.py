"""A file that gives a force's sides changes only what it has of them, and of their units and airfields."""

from annexes.drafts import Scope
from annexes.problems import Advice, Kind
from annexes.writing.entry import DraftEntry
from annexes.writing.force_starts import resolve_starts
from annexes.writing.propagate_renames import renamed_sides
from rules.errors import quoted
from rules.names import fold
from rules.records import Record


def with_unlisted_sides(values: Record, force: Record, entry: DraftEntry) -> Record:
    """Return a force's values, plus what a listing or a typed file omits of its stored sides.

    Each unit and airfield then has a position in place of any `start`. Other records' values stay as given.
    """
    if entry.collection.name != "forces":
        return values
    draft = entry.draft
    is_typed_file = draft.scope is Scope.FIELDS and draft.place.file and not draft.origin
    if values.get("airfields"):
        kept = force["airfields"] if is_typed_file or draft.scope is Scope.SECTIONS else []
        values = values | {"airfields": [_with_position(given, kept) for given in values["airfields"]]}
    merged = values
    if force["sides"] and values.get("sides") and is_typed_file:
        merged = values | {"sides": _merge_with_stored_sides(values, force, draft.values["sides"])}
    elif force["sides"] and values.get("sides") and draft.scope is Scope.SECTIONS:
        merged = values | _merge_listed_sides(values, force, entry)
    is_replaced = draft.scope in (Scope.REPLACE, Scope.WHOLE)
    resolve_starts(values, {**(entry.collection.blank if is_replaced else force), **merged}, entry)
    return merged


def _with_position(airfield: Record, stored: list[Record]) -> Record:
    """Return a copy of the airfield. If it gives no position, it has that of its namesake in `stored`."""
    if "start" in airfield or airfield["east_nm"] is not None or airfield["north_nm"] is not None:
        return dict(airfield)
    key = fold(airfield["side"]), fold(airfield["name"])
    twin = next((twin for twin in stored if (fold(twin["side"]), fold(twin["name"])) == key), airfield)
    return airfield | {name: twin[name] for name in ("east_nm", "north_nm")}


def _merge_listed_sides(values: Record, force: Record, entry: DraftEntry) -> Record:
    """Return the sides, units and airfields. A side keeps its units, or airfields, if it is given none."""
    stored = {fold(side["name"]): side for side in force["sides"]}
    pairs = zip(values["sides"], entry.draft.values["sides"], strict=True)
    listed = {fold(side["name"]): _stated_members(side, typed) for side, typed in pairs}
    added = {fold(side["name"]): side for side in values["sides"] if fold(side["name"]) not in stored}
    merged = {"sides": [side | listed.get(name, {}) for name, side in (stored | added).items()]}
    for name in (name for name in stored if name not in listed):
        text = f"The listing has no side {quoted(stored[name]['name'])}, which stays as it is."
        entry.notice(("sides",), text, Kind.KEPT, Advice.REPLACE)
    for field in ("units", "airfields"):
        items = values.get(field) or []
        restated = {fold(item["side"]) for item in items}
        if kept := [item for item in force[field] if fold(item["side"]) not in restated]:
            order = list(stored | listed) + list(restated)
            items = sorted(kept + items, key=lambda item: order.index(fold(item["side"]))) if items else kept
        merged[field] = items
    return merged


def _stated_members(side: Record, typed: Record) -> Record:
    """Return what a listing says of a side. A blank says nothing, but a side can be said to have no team."""
    return {member: text for member, text in side.items() if text or (member == "team" and member in typed)}


def _merge_with_stored_sides(values: Record, force: Record, given: list[object]) -> list[Record]:
    """Return the given sides, with omitted fields from the stored ones, and any others that are in use."""
    new_names = renamed_sides(force, values)
    stored = {new_names.get(fold(side["name"])): side for side in force["sides"]}
    sides = []
    for side, typed in zip(values["sides"], given, strict=True):
        stated = typed if isinstance(typed, dict) else {}
        members = {member: text for member, text in side.items() if text or member in stated}
        sides.append(stored.get(side["name"], side) | members)
    items = (item for name in ("units", "airfields") for item in (force | values)[name])
    in_use = {fold(item["side"]) for item in items} - new_names.keys()
    for index, side in enumerate(force["sides"]):
        if fold(side["name"]) in in_use:
            sides.insert(index, side)
    return sides
