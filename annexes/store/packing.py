"""Revisions that hold only how they differ from an earlier one.

One cell of a rule table can alter a figure in every ship. So a revision that was merely recompiled is stored
deflated, with the record's last whole revision as the dictionary, and then in Base64.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from annexes.models import Document, Revision


def pack(body: str, base: str) -> str:
    """Compress `body` with `base` as the dictionary, and return it in Base64."""
    packer = zlib.compressobj(zdict=base.encode())
    return b64encode(packer.compress(body.encode()) + packer.flush()).decode()


def unpack(body: str | None, base: str | None) -> str | None:
    """Decompress a body that was packed against `base`. With no base, return the body as it is."""
    if body is None or base is None:
        return body
    return zlib.decompressobj(zdict=base.encode()).decompress(b64decode(body)).decode()


def with_bodies(rows: QuerySet[Document] | QuerySet[Revision], *columns: str) -> Iterator[tuple[Any, ...]]:
    """Yield a tuple for each row: these columns, and then its document's JSON, unpacked."""
    if rows.model is Document:
        return rows.values_list(*columns, "body").iterator()
    base_body = Subquery(_revisions(change=OuterRef("packed_against")).values("body"))
    results = rows.values_list(*columns, "body", base_body)
    return ((*values, unpack(body, base)) for *values, body, base in results.iterator())


def latest_unpacked(collection: str, keys: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """Yield the key, change and body of each record's latest revision that is not packed."""
    latest = _revisions(packed_against=None, body__isnull=False).order_by("-change").values("change")[:1]
    rows = Document.objects.filter(collection=collection, key__in=keys).annotate(whole=Subquery(latest))
    body = Subquery(_revisions(change=OuterRef("whole")).values("body"))
    results: Any = rows.values_list("key", "whole", body)
    return (row for row in results.iterator() if row[2])


def _revisions(**conditions: object) -> QuerySet[Revision]:
    """Return a subquery for those revisions of the outer row's record that meet the conditions."""
    return Revision.objects.filter(collection=OuterRef("collection"), key=OuterRef("key"), **conditions)
