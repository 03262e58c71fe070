"""The collections: each annex with the fields of its records, in the order that a document has them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps

from annexes import models
from annexes.fields import Declared, GroupField, Link, ListOf, Text
from annexes.models.base import Entry, Fitting, NotAbove
from annexes.schema.parts.base import Parts
from annexes.schema.parts.fittings import Fittings
from annexes.schema.parts.loadouts import Loadouts
from annexes.schema.parts.mounts import Mounts
from annexes.schema.parts.units import Units
from rules.collections import COMPARABLE, LETTERS, PLATFORMS
from rules.names import fold
from rules.records import Record
from rules.records.common_fields import FIGURE_MARKS
from rules.references import Reference, sonobuoy_reference

SOURCES = ListOf(
    "Source",
    "Where its figures come from: keys in Annex O. A title will do.",
    item=Text(),
    distinct=True,
    also=["reference", "references"],
)
SOURCES.name = "sources"


@dataclass(frozen=True, eq=False)
class Collection:
    name: str
    annex: str
    title: str
    singular: str
    model: type[Entry]
    fields: dict[str, Declared]

    @property
    def is_platform(self) -> bool:
        """Return True for ships and aircraft."""
        return self.name in PLATFORMS

    @property
    def is_comparable(self) -> bool:
        """Return True if the site can compare its records side by side."""
        return self.name in COMPARABLE

    @cached_property
    def parts(self) -> list[Parts]:
        """Return the fields that are lists of parts, such as mounts and sensors."""
        return [field for field in self.fields.values() if isinstance(field, Parts)]

    @cached_property
    def item_shapes(self) -> dict[str, GroupField]:
        """Return the shape of the items of each list of objects, such as mounts and hulls, by field name."""
        lists = (field for field in self.fields.values() if isinstance(field, ListOf))
        shapes = {field.name: field.shape if isinstance(field, Parts) else field.item for field in lists}
        return {name: shape for name, shape in shapes.items() if isinstance(shape, GroupField)}

    @cached_property
    def links(self) -> list[Link]:
        """Return the fields that are foreign keys, such as the nation."""
        return [field for field in self.fields.values() if isinstance(field, Link)]

    @cached_property
    def ordered_pairs(self) -> list[NotAbove]:
        """Return the constraints that keep one field from exceeding another."""
        return [constraint for constraint in self.model._meta.constraints if isinstance(constraint, NotAbove)]

    @cached_property
    def blank(self) -> Mapping[str, Any]:
        """Return a record with every field unknown. Its lists are shared, so never change them in place."""
        return {name: field.unknown() for name, field in self.fields.items()}

    def label_of(self, name: str) -> str:
        """Return the field's label, or the name itself if it is no field, such as a derived value."""
        return self.fields[name].label if name in self.fields else name

    def record_of(self, document: Record) -> Record:
        """Return the document without its derived values. Fields and members that it lacks are unknown."""
        record = {name: document.get(name, unknown) for name, unknown in self.blank.items()}
        for name, shape in self.item_shapes.items():
            record[name] = [shape.with_every_member(item) for item in record[name]]
        return record

    def references(self, record: Record) -> Iterator[Reference]:
        """Yield everything that the record refers to: its links, parts and sources."""
        for link in self.links:
            if record.get(link.name):
                yield Reference.of(link.target, record[link.name])
        for parts in self.parts:
            yield from map(Reference, parts.references(record.get(parts.name, [])))
        for source in record["sources"]:
            yield Reference.of("sources", source)


def _build_collection(model: type[Entry]) -> Collection:
    columns = {field.name: field for field in model._meta.fields if isinstance(field, Declared)}
    last = {"remarks": columns.pop("remarks"), "sources": SOURCES}
    last |= {name: columns.pop(name) for name in FIGURE_MARKS}
    fields = columns | {field.name: field for field in _PARTS.get(model.collection, [])} | last
    singular = str(model._meta.verbose_name)
    return Collection(model.collection, model.annex, model.title, singular, model, fields)


def _sensors_field(model: type[Fitting]) -> Fittings:
    return Fittings(model, "sensor", "sensors", "Sensors", "Its radars and sonars.", also=["sensor"])


_AIR_GROUP = Fittings(
    models.AirGroupEntry, "aircraft", "air_group", "Air group", "A carrier's aircraft.", also=["air wing"]
)
_PARTS: dict[str, list[Parts]] = {
    "ships": [Mounts(), _sensors_field(models.ShipSensor), _AIR_GROUP],
    "aircraft": [_sensors_field(models.AircraftSensor), Loadouts()],
    "forces": [Units()],
}
_MODELS = {model.collection: model for model in apps.get_models() if issubclass(model, Entry)}
COLLECTIONS = {name: _build_collection(_MODELS[name]) for name in [*LETTERS, "nations", "tables", "forces"]}


_BY_WORD = {
    fold(word): collection
    for collection in COLLECTIONS.values()
    for word in (collection.name, collection.singular, collection.title, collection.annex)
    + ((f"annex {collection.annex}",) if collection.annex else ())
    if word
}


def collection_named(text: str) -> Collection | None:
    """Return the collection with this name, singular, title or annex letter, or None."""
    return _BY_WORD.get(fold(text))


def collection_of(reference: str) -> Collection:
    return COLLECTIONS[Reference(reference).collection]


def dependencies(reference: str, document: Record) -> Iterator[Reference]:
    """Yield what a document refers to, and the sonobuoys that it carries by rule (which may not exist)."""
    yield from collection_of(reference).references(document)
    yield from map(sonobuoy_reference, document.get("derived", {}).get("sonobuoy_mix") or ())


def with_dependencies(
    references: Iterable[str], documents: Mapping[str, Record], *, in_play: bool = False
) -> set[str]:
    """Return the references and all that they depend on, at any depth. `in_play` skips variants' parents."""
    seen, pending = set(), list(references)
    while pending:
        if (reference := pending.pop()) not in seen:
            seen.add(reference)
            if document := documents.get(reference):
                pending += dependencies(reference, {**document, "variant_of": None} if in_play else document)
    return seen
