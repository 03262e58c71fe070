"""A force's listing, whose sides are sections: it changes only the sides, orders and units that it has."""

from typing import Any

from annexes.drafts import Scope
from annexes.problems import Advice, Kind
from annexes.schema.parts.base import Record
from annexes.writing.entry import DraftEntry
from rules.errors import quoted
from rules.names import fold


def with_unlisted_sides(values: dict[str, Any], force: Record, entry: DraftEntry) -> dict[str, Any]:
    """Return the values, with the stored sides, players, orders and units that the listing leaves out."""
    if entry.draft.scope is not Scope.SECTIONS or not force.get("sides") or not values.get("sides"):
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
