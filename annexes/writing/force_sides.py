"""A file that gives a force's sides changes only the sides, players, orders and units that it has."""

from annexes.drafts import Scope
from annexes.problems import Advice, Kind
from annexes.writing.entry import DraftEntry
from annexes.writing.propagate_renames import renamed_sides
from rules.errors import quoted
from rules.names import fold
from rules.records import Record


def with_unlisted_sides(values: Record, force: Record, entry: DraftEntry) -> Record:
    """Return a force's values, plus the stored sides, players, orders and units that the file omits.

    Unless they come from a listing or a typed file, and both they and `force` have sides, they stay as given.
    """
    draft = entry.draft
    if not force.get("sides") or not values.get("sides"):
        return values
    if draft.scope is Scope.FIELDS and draft.place.file and not draft.origin:
        return values | {"sides": _merge_with_stored_sides(values, force, draft.values["sides"])}
    if draft.scope is not Scope.SECTIONS:
        return values
    stored = {fold(side["name"]): side for side in force["sides"]}
    listed = {fold(side["name"]): side for side in values["sides"]}
    sides = [
        stored.get(name, side) | {member: text for member, text in side.items() if text}
        for name, side in (stored | listed).items()
    ]
    for name in (name for name in stored if name not in listed):
        text = f"The listing has no side {quoted(stored[name]['name'])}, which stays as it is."
        entry.notice(("sides",), text, Kind.KEPT, Advice.REPLACE)
    units = values.get("units") or []
    restated = {fold(unit["side"]) for unit in units}
    if kept := [unit for unit in force["units"] if fold(unit["side"]) not in restated]:
        order = list(stored | listed) + list(restated)
        units = sorted(kept + units, key=lambda unit: order.index(fold(unit["side"]))) if units else kept
    return values | {"sides": sides, "units": units}


def _merge_with_stored_sides(values: Record, force: Record, given: list[object]) -> list[Record]:
    """Return the given sides, with omitted fields from the stored ones, and any others that have units."""
    new_names = renamed_sides(force, values)
    stored = {new_names.get(fold(side["name"])): side for side in force["sides"]}
    sides = []
    for side, typed in zip(values["sides"], given, strict=True):
        stated = typed if isinstance(typed, dict) else {}
        members = {member: text for member, text in side.items() if text or member in stated}
        sides.append(stored.get(side["name"], side) | members)
    in_use = {fold(unit["side"]) for unit in (force | values)["units"]} - new_names.keys()
    for index, side in enumerate(force["sides"]):
        if fold(side["name"]) in in_use:
            sides.insert(index, side)
    return sides
