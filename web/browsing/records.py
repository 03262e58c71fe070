"""One record's page, and the page of its working."""

from dataclasses import dataclass
from urllib.parse import urlencode

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annexes.notation.export_marks import format_revision
from annexes.operations.sharing import may_share
from annexes.reading import DocumentRow, Reader, parse_year
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.writing.permissions import may_change
from rules.collections import SENSORS, WEAPONS
from rules.records import Record
from rules.references import Reference
from web.accounts.access import reader_for
from web.calculating.links import calculator_links
from web.editing.sharing import describe_audience
from web.presenting import derived, fits
from web.presenting.listing import RecordListing
from web.presenting.values import url_of
from web.printing.delivery import last_options
from web.printing.views import PRINTABLE, other_systems

MOST_USERS = 40
MOST_EDITS = 5


@dataclass(frozen=True)
class UserGroup:
    """The records of one collection that refer to a given record."""

    collection: Collection
    first: list[tuple[Reference, str]]
    count: int
    url: str


def record_detail(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render a record's page. Redirect if it was merged or `year` picks another fit. If deleted, 410."""
    reference = Reference.of(collection.name, key)
    with reader_for(request, request.GET.get("release")).snapshot() as reader:
        row = reader.document_row(reference)
        if row.body is None:
            return _gone_page(request, collection, key, row)
        year = parse_year(request.GET.get("year"))
        picked = reader.pick(reference, [collection.name], year)
        if picked.reference != reference:
            return redirect(f"{url_of(picked.reference)}?{request.GET.urlencode()}")
        listing = _load_page_content(reader, reference, orjson.loads(row.body))
        context: dict[str, object] = {
            "listing": listing,
            "year_warning": picked.warning,
            "reference": reference,
            "release": reader.release,
            "version": format_revision(row.epoch, row.revision),
            "users": group_users(reader, reference),
            "calculators": list(calculator_links(reference, listing.catalog)),
            "movable": collection.name in (*WEAPONS, *SENSORS),
            "changes": reader.history.record_changes(reference, MOST_EDITS),
            "working_url": url_of(reference, "working", reader.release),
        }
        context["may_change"] = may_change(reader.viewer, reference, listing.document)
        if collection.name == "forces" and not reader.release:
            context["may_share"] = may_share(reader.viewer, reference)
            if not listing.document["published"]:
                context["audience"] = describe_audience(reference, reader.viewer)
        if collection.is_platform:
            context["timeline"] = fits.timeline(reader, reference)
            context["parent"] = fits.compare_with_parent(reader, reference, listing.document)
    if collection.name in PRINTABLE:
        context["sheet_url"] = reverse("web:sheet", args=[collection.name, key])
        context["editions"] = [release.name for release in reversed(reader.releases())]
        context["systems"] = systems = other_systems(collection)
        context["options"] = options = last_options(request, [key for key, _ in systems])
        options.initial["year"] = year
    return render(request, "web/record.html", context)


def working_page(request: HttpRequest, collection: Collection, key: str) -> HttpResponse:
    """Render each derived value's steps. They are not stored, so this page runs the rules again."""
    reference = Reference.of(collection.name, key)
    with reader_for(request, request.GET.get("release")).snapshot() as reader:
        row = reader.document_row(reference)
        if row.body is None:
            return _gone_page(request, collection, key, row)
        listing = _load_page_content(reader, reference, orjson.loads(row.body))
    steps = derived.explain(reference, listing.documents, listing.tables)
    groups = derived.values_by_system(reference, listing.printer, steps)
    context = {"listing": listing, "link": listing.printer.link(reference), "groups": groups}
    return render(request, "web/working.html", context)


def _load_page_content(reader: Reader, reference: Reference, document: Record) -> RecordListing:
    """Return what the record's page shows, having fetched the documents it refers to and the rule tables."""
    documents = reader.fetch_related({reference: document}) | {reference: document}
    return RecordListing(reference, documents, reader.tables(), release=reader.release)


def _gone_page(request: HttpRequest, collection: Collection, key: str, row: DocumentRow) -> HttpResponse:
    """Redirect to the record that this one was merged into, or render a 410 page if it was deleted."""
    if row.merged_into:
        return redirect("web:record", collection.name, row.merged_into)
    context = {"collection": collection, "key": key, "change": row.revision}
    return render(request, "web/deleted.html", context, status=410)


def group_users(reader: Reader, target: Reference) -> list[UserGroup]:
    """Return, for each collection, the first records that refer to the target, their count and a URL."""
    references, groups = reader.referrers(target), []
    for name, collection in COLLECTIONS.items():
        if users := [user for user in references if user.collection == name]:
            url = f"{reverse('web:list', args=[name])}?{urlencode(_users_filter(collection, target))}"
            first = sorted(reader.names(users[:MOST_USERS]).items())
            groups.append(UserGroup(collection, first, len(users), url))
    return groups


def _users_filter(collection: Collection, target: Reference) -> dict[str, str]:
    """Return the query parameter that lists the collection's records that refer to the target."""
    link = next((link.name for link in collection.links if link.target == target.collection), None)
    if link or target.collection == "sources":
        return {link or "sources": target.key}
    return {"carries": target}
