"""Loading and saving records as rows of the annexes' tables."""

from collections import defaultdict
from collections.abc import Collection as Keys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db import models

from annexes.models import Aircraft, Credit, Ship
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.schema.parts.base import ModelRow
from annexes.store import bulk
from annexes.store.documents import key_batches, tables
from rules.records import Record
from rules.references import Reference, sonobuoy_reference


def load(collection: Collection) -> Iterator[Record]:
    """Yield every record of the collection from its rows, in a fixed number of queries."""
    lists = {parts.name: parts.load_by_owner() for parts in collection.parts}
    sources = defaultdict(list)
    credits = Credit.objects.filter(owner__startswith=f"{collection.name}/").order_by("position")
    for owner, source in credits.values_list("owner", "source"):
        sources[Reference(owner).key].append(source)
    columns = [field.name for field in collection.model._meta.fields]
    for row in collection.model._default_manager.values(*columns):
        row |= {name: by_owner.get(row["key"], []) for name, by_owner in lists.items()}
        yield collection.record_of(row | {"sources": sources.get(row["key"], [])})


def save(collection: Collection, edits: Iterable[tuple[Record | None, Record | None]]) -> None:
    """Write the rows for each `(before, after)` pair of records. An `after` of None deletes the record."""
    stale: dict[type[models.Model], set[str]] = defaultdict(set)
    fresh: dict[type[models.Model], list[dict[str, object]]] = defaultdict(list)
    records, deleted = [], []
    for before, after in edits:
        old, new = before or collection.blank, after or collection.blank
        for name in ["sources", *(parts.name for parts in collection.parts)]:
            if old[name] != new[name]:
                for model, row in _part_rows(collection, name, old):
                    stale[model].add(row["owner"])
                for model, row in _part_rows(collection, name, new):
                    fresh[model].append(row)
        if after:
            records.append(after)
        else:
            deleted.append(old["key"])
    for model, owners in stale.items():
        bulk.delete(model, "owner", owners)
    bulk.delete(collection.model, "key", deleted)
    bulk.insert(collection.model, records, replace_on=["key"])
    for model, rows in fresh.items():
        bulk.insert(model, rows)


def _part_rows(collection: Collection, name: str, record: Mapping[str, Any]) -> Iterable[ModelRow]:
    """Return the `(model, values)` rows that store one list field of a record, such as mounts or sources."""
    if name != "sources":
        parts = next(parts for parts in collection.parts if parts.name == name)
        return parts.to_rows(record["key"], record[name])
    owner = f"{collection.name}/{record['key']}"
    return [(Credit, {"owner": owner, "position": i, "source": key}) for i, key in enumerate(record[name])]


def standard_buoys() -> list[Reference]:
    """Return the sonars that every aircraft with sonobuoys carries without naming them."""
    return [sonobuoy_reference(kind) for kind in tables().table("sonobuoy-mix").rows]


def _users_of_keys(collection_name: str, keys: Keys[str]) -> set[Reference]:
    """Return the records that refer to any of these keys of a collection."""
    result: set[Reference] = set()
    if collection_name == "sources":
        result.update(map(Reference, Credit.objects.filter(source__in=keys).values_list("owner", flat=True)))
    if collection_name == "sonars" and any(buoy.key in keys for buoy in standard_buoys()):
        droppers = Aircraft.objects.filter(sonobuoys__gt=0).values_list("key", flat=True)
        result.update(Reference.of("aircraft", key) for key in droppers)
    for name, collection in COLLECTIONS.items():
        owners = {key for parts in collection.parts for key in parts.owners_using(collection_name, keys)}
        for link in collection.links:
            if link.target == collection_name:
                rows = collection.model._default_manager.filter(**{f"{link.name}__in": keys})
                owners.update(rows.values_list("key", flat=True))
        result.update(Reference.of(name, key) for key in owners)
    return result


def followers(references: Iterable[str]) -> set[Reference]:
    """Return the ships and aircraft that follow any of these."""
    found = set()
    for name, keys in key_batches(references):
        rows = (Ship if name == "ships" else Aircraft).objects.filter(follows=True, variant_of__in=keys)
        found |= {Reference.of(name, key) for key in rows.values_list("key", flat=True)}
    return found


def users(references: Iterable[str]) -> set[Reference]:
    """Return every record that refers to any of these."""
    return {user for name, keys in key_batches(references) for user in _users_of_keys(name, keys)}
