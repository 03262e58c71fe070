"""Placing the units and airfields whose start is a range and bearing from another."""

from dataclasses import dataclass

from annexes.problems import FieldPath, InvalidValue, Kind
from annexes.schema.parts.unit_starts import Relative, parse_position
from annexes.store import documents
from annexes.writing.entry import DraftEntry
from rules.errors import quoted
from rules.messages import Message
from rules.names import did_you_mean, fold
from rules.plotting import Position, position_of
from rules.records import Record

_PLACED_LISTS = ("units", "airfields")


@dataclass(eq=False)
class _Place:
    """A unit or an airfield. One that the draft does not give has no `path`, and is never changed."""

    item: Record
    path: FieldPath = ()
    relative: Relative | None = None


def resolve_starts(given: Record, force: Record, entry: DraftEntry) -> None:
    """Replace each `start` of the `given` units and airfields with a position, in place, or add an error.

    They may be placed from any of `force`'s. If none has a position, the one that the others are measured
    from is put at 0 E 0 N.
    """
    paths = {
        id(item): (name, index) for name in _PLACED_LISTS for index, item in enumerate(given.get(name, ()))
    }
    places = [_Place(item, paths.get(id(item), ())) for name in _PLACED_LISTS for item in force[name]]
    for place in places:
        _read_start(place, entry)
    found = {place: _find_origin(place, place.relative, places, entry) for place in places if place.relative}
    pending = {place: origin for place, origin in found.items() if origin}
    unplaced = [origin for origin in pending.values() if not (origin.relative or position_of(origin.item))]
    if unplaced:
        first, noun = unplaced[-1], "unit" if "platform" in unplaced[-1].item else "airfield"
        if any(position_of(place.item) for place in places) or len(set(unplaced)) > 1 or not first.path:
            user = next(place for place, origin in pending.items() if origin is first)
            subject = f"this {noun}" if first.path else quoted(user.relative and user.relative.origin)
            entry.error(first.path or user.path, f"A position is measured from {subject}, which has none.")
            return
        first.item.update(east_nm=0, north_nm=0)
        entry.notice(first.path, f"Positions are measured from this {noun}, so it is at 0 E 0 N.", Kind.OTHER)
    while ready := [place for place, origin in pending.items() if origin not in pending]:
        for place in ready:
            start = position_of(pending.pop(place).item) or Position(0, 0)
            assert place.relative, "Only a place with a range and bearing has an origin."
            _put(place, start.offset_by(place.relative.range_nm, place.relative.bearing_deg)._asdict(), entry)
    for place in list(pending)[:1]:
        entry.error((*place.path, "start"), "It and another unit are each placed relative to the other.")


def _read_start(place: _Place, entry: DraftEntry) -> None:
    """Take `start` out of the item. A unit's is parsed already, and an airfield's is text."""
    start = place.item.pop("start", None)
    if not isinstance(start, str):
        place.relative = start
        return
    try:
        position, place.relative = parse_position(start)
    except InvalidValue as unfit:
        entry.error((*place.path, "start"), Message("The airfield {} {}", place.item["name"], unfit.message))
    else:
        _put(place, position, entry)


def _put(place: _Place, position: Record, entry: DraftEntry) -> None:
    """Give the item these coordinates, or add an error if they are off the map."""
    members = entry.collection.item_shapes[str(place.path[0])].members
    try:
        place.item.update({name: members[name].accept(figure) for name, figure in position.items()})
    except InvalidValue as unfit:
        entry.error((*place.path, "start"), f"Its position {unfit.message}")


def _find_origin(place: _Place, relative: Relative, places: list[_Place], entry: DraftEntry) -> _Place | None:
    """Return the other unit or airfield of the origin's name, own side first. Else add an error."""
    others = [other for other in places if other is not place]
    names = {other: other.item["name"] for other in others if other.item["name"]}
    unnamed = {other: other.item["platform"] for other in others if other not in names}
    names |= {other: relative.origin for other, platform in unnamed.items() if platform in relative.classes}
    if fold(relative.origin) not in map(fold, names.values()):
        stored = documents.fetch(filter(None, unnamed.values()))
        names |= {
            other: stored[platform]["name"] for other, platform in unnamed.items() if platform in stored
        }
    matches = [other for other, name in names.items() if fold(name) == fold(relative.origin)]
    matches = [other for other in matches if fold(other.item["side"]) == fold(place.item["side"])] or matches
    if len(matches) == 1:
        return matches[0]
    if "units" not in entry.faulty_fields or matches:
        hint = " Give each a name of its own." if matches else did_you_mean(relative.origin, names.values())
        many = "Several units are" if matches else "No other unit or airfield is"
        entry.error((*place.path, "start"), f"{many} called {quoted(relative.origin)}.{hint}")
    return None
