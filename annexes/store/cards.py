"""Cards: the values of a document that lists filter and sort by."""

import orjson
from django.db import connection

from annexes.models import Document
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.schema.facets import facets
from annexes.store import bulk
from rules.records import Record

CARRIED = "carries"
"""The card's key for the references in the record's lists. Its other keys are facets."""


def card_of(collection: Collection, document: Record) -> dict[str, object]:
    """Return the document's known facet values, and the references that its lists carry."""
    values = {name: facet.value_in(document) for name, facet in facets(collection).items()}
    card = {name: value for name, value in values.items() if value is not None}
    carried = {ref for parts in collection.parts for ref in parts.references(document.get(parts.name, []))}
    return card | {CARRIED: sorted(carried)}


def card_text(collection: str, body: str | None) -> str | None:
    """Return the JSON of the card for a document's JSON, or None if there is no document."""
    return body and orjson.dumps(card_of(COLLECTIONS[collection], orjson.loads(body))).decode()


def refresh() -> None:
    """Rewrite each stored card that is missing or out of date, as after an upgrade."""
    rows = Document.objects.values_list("id", "collection", "body", "card").iterator()
    stale = [(new, row) for row, name, body, card in rows if (new := card_text(name, body)) != card]
    for batch in bulk.batches(stale):
        with connection.cursor() as cursor:
            cursor.executemany("UPDATE annexes_document SET card = %s WHERE id = %s", batch)
