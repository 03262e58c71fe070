"""Starter records as they were shipped: to this database, and by each release."""

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path

import orjson

from annexes.models import FORMAT, Shipped
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.store import bulk
from rules.records import Record
from rules.references import Reference

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
RELEASED = FIXTURES / "released"


def load_shipped() -> dict[str, Record]:
    """Return each starter record of this database, as it was last shipped."""
    rows = Shipped.objects.values_list("collection", "key", "body")
    return {f"{name}/{key}": COLLECTIONS[name].record_of(orjson.loads(body)) for name, key, body in rows}


def save_shipped(records: Mapping[str, Record]) -> None:
    """Store these starter records as the versions last shipped to this database."""
    rows: Iterable[Record] = (
        {
            "collection": Reference(reference).collection,
            "key": record["key"],
            "format": FORMAT,
            "body": orjson.dumps(record).decode(),
        }
        for reference, record in records.items()
    )
    bulk.insert(Shipped, rows, replace_on=["collection", "key"])


def load_released() -> dict[str, list[Record]]:
    """Return each starter record as every release shipped it. Another database may have begun from any."""
    versions: dict[str, list[Record]] = {}
    for path in sorted(RELEASED.glob("*.json.gz"), reverse=True):
        for reference, record in orjson.loads(gzip.decompress(path.read_bytes())).items():
            versions.setdefault(reference, []).append(collection_of(reference).record_of(record))
    return versions
