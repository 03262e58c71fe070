"""A document's card: the little of it that a list filters and sorts by."""

import orjson
from django.db import connection

from annexes.models import Document
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.schema.facets import facets
from annexes.store import bulk
from rules.records import Record

CARRIED = "carries"
"""The card's member for what the record's lists refer to. The others are its known facets."""


def card_of(collection: Collection, document: Record) -> dict[str, object]:
    values = {name: facet.read(document) for name, facet in facets(collection).items()}
    card = {name: value for name, value in values.items() if value is not None}
    carried = {one for parts in collection.parts for one in parts.references(document.get(parts.name, []))}
    return card | {CARRIED: sorted(carried)}


def card_text(collection: str, body: str | None) -> str | None:
    return body and orjson.dumps(card_of(COLLECTIONS[collection], orjson.loads(body))).decode()


def refresh() -> None:
    """Write the cards that an earlier version left out, or made differently."""
    rows = Document.objects.values_list("id", "collection", "body", "card").iterator()
    stale = [(new, row) for row, name, body, card in rows if (new := card_text(name, body)) != card]
    for batch in bulk.batches(stale):
        with connection.cursor() as cursor:
            cursor.executemany("UPDATE annexes_document SET card = %s WHERE id = %s", batch)
