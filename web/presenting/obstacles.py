"""The unknown figures that stop a ship from being played."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from annexes.schema.collections import collection_of, with_dependencies
from rules.collections import SENSORS, WEAPONS
from rules.harpoon.needed_figures import blocking_fields
from rules.records import Record
from rules.references import Reference


@dataclass(frozen=True)
class Obstacle:
    reference: Reference
    name: str
    lacking: list[tuple[str, str]]
    """The name and label of each field to fill."""
    own: bool = False
    """True if the record is the ship itself."""
    saved: bool = True


def find_obstacles(
    reference: str, documents: Mapping[str, Record], unsaved: frozenset[str]
) -> Iterator[Obstacle]:
    """Yield the ship, and each of its weapons and sensors, that lacks a figure needed for play."""
    used = with_dependencies([reference], documents, in_play=True) & documents.keys()
    systems = sorted(other for other in used if Reference(other).collection in (*WEAPONS, *SENSORS))
    for record in map(Reference, [reference, *systems]):
        document, label_of = documents[record], collection_of(record).label_of
        if lacking := [(name, label_of(name)) for name in blocking_fields(record.collection, document)]:
            yield Obstacle(record, document["name"], lacking, record == reference, record not in unsaved)
