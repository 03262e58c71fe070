"""Looking up the record that a URL names, and building a record's URL."""

from django.urls import reverse
from rest_framework.request import Request

from annexes.problems import NotFound
from annexes.reading import DocumentRow
from api.problems import Problem
from api.route import Route
from rules.references import Reference


def record_url(request: Request, reference: Reference) -> str:
    return request.build_absolute_uri(reverse(f"api:{reference.collection}-detail", args=[reference.key]))


def require_record(route: Route, reference: Reference) -> DocumentRow:
    """Return a live record's row. Redirect a read of a merged record, and otherwise raise `NotFound`."""
    row, request = route.reader.document_row(reference), route.request
    if row.body is not None:
        return row
    if not row.merged_into:
        raise NotFound(f"{reference} was deleted.")
    merged = f"{reference} was merged into {row.merged_into}."
    if request.method not in {"GET", "HEAD"}:
        raise NotFound(f"{merged} Write to that.")
    into = Reference.of(reference.collection, row.merged_into)
    moved = request.get_full_path().replace(f"/{reference}/", f"/{into}/", 1)
    raise Problem(301, merged, headers={"Location": moved, "Cache-Control": "no-cache"})
