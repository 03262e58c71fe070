"""What still stops a ship from being played, each with the way to mend it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from annexes.schema.collections import collection_of, with_all_they_use
from rules.collections import SENSORS, WEAPONS
from rules.harpoon.ratings.rating import as_played
from rules.records import Record
from rules.references import Reference

# The figures that no rule of thumb gives, and without which a system cannot be used. Any one of each will do.
_ESSENTIAL: dict[str, list[tuple[str, ...]]] = {
    "missiles": [("max_range_nm",), ("speed_kts",)],
    "asw-weapons": [("max_range_nm",)],
    "torpedoes": [("range_nm",), ("speed_kts",)],
    "directors": [("mode",)],
    "radars": [("large_nm", "small_nm")],
}


@dataclass(frozen=True)
class Obstacle:
    reference: Reference
    name: str
    lacking: list[tuple[str, str]]
    """The name and label of each field to fill."""
    own: bool = False
    """They are the ship's own fields."""
    saved: bool = True


def obstacles(reference: str, documents: Mapping[str, Record], unsaved: frozenset[str]) -> Iterator[Obstacle]:
    used = with_all_they_use([reference], documents, in_play=True) & documents.keys()
    systems = sorted(one for one in used if Reference(one).collection in (*WEAPONS, *SENSORS))
    for one in map(Reference, [reference, *systems]):
        document = documents[one]
        names = _of_ship(document) if one == reference else _of_system(one.collection, document)
        if lacking := [(name, collection_of(one).label_of(name)) for name in dict.fromkeys(names)]:
            yield Obstacle(one, document["name"], lacking, one == reference, one not in unsaved)


def _of_ship(ship: Record) -> Iterator[str]:
    if ship["derived"]["damage_points"] is None:
        yield "standard_tons"
    speed = "submerged_speed_kts" if ship["category"] == "submarine" else "speed_kts"
    if ship[speed] is None:
        yield speed


def _of_system(collection: str, system: Record) -> Iterator[str]:
    played = as_played(system)
    for names in _ESSENTIAL.get(collection, ()) if system.get("kind") != "depth-charge" else ():
        if all(played.get(name) is None for name in names):
            yield names[0]
    if "SAM" in (system.get("role") or ""):
        yield from (name for name in ("min_altitude", "max_altitude") if played.get(name) is None)
    for facts in system["derived"].get("rating_needs", {}).values():
        yield from facts
