"""What `verify` finds, as a list to work through."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annexes.operations import verifying
from annexes.operations.verifying import Finding
from annexes.problems import NotFound
from annexes.reading import Reader
from annexes.reading.print_request import HARPOON
from annexes.schema.collections import COLLECTIONS, collection_of, with_all_they_use
from rules.errors import quoted
from rules.records import Record
from rules.references import Reference
from rules.registry import SYSTEMS
from rules.table_gaps import Gap
from rules.tables import rows_by_name
from web.accounts import access
from web.paging import page_of

_URGENCY: tuple[verifying.Level, ...] = ("error", "warning", "gap", "notice")


@dataclass(frozen=True)
class Pointer:
    level: verifying.Level
    message: str
    box: str
    """The id of what mends it, on the record's form."""


@access.editors_only
def gaps(request: HttpRequest) -> HttpResponse:
    reader = Reader(editor=True)
    level, annex = request.GET.get("level", ""), request.GET.get("annex", "")
    force, system = request.GET.get("force", ""), request.GET.get("system", "")
    everything = _for_system(reader, system) if system else _findings(*reader.stamp())
    if force:
        own = reader.fetch([reader.find(force, ["forces"])])
        used = with_all_they_use(own, reader.referred_to(own) | own, in_play=True)
        everything = [one for one in everything if one.reference in used]
    findings = [one for one in everything if not annex or Reference(one.reference).collection == annex]
    counts = Counter(one.level for one in findings)
    chosen = (one for one in findings if level in {"", one.level})
    records = [(reference, list(some)) for reference, some in groupby(chosen, lambda one: one.reference)]
    records.sort(key=lambda record: min(_URGENCY.index(one.level) for one in record[1]))
    page = page_of(request, records, 40)
    found = reader.fetch(reference for reference, _ in page)
    rows = []
    for reference, some in page:
        document = found.get(reference, {})
        rows.append((reference, document.get("name", reference), [_pointer(one, document) for one in some]))
    annexes = {Reference(one.reference).collection for one in everything}
    context = {
        "page": page,
        "rows": rows,
        "levels": [(one, counts[one]) for one in _URGENCY],
        "level": level,
        "annexes": [collection for name, collection in COLLECTIONS.items() if name in annexes],
        "annex": annex,
        "forces": [(one["key"], one["name"]) for one in reader.everything(["forces"]).values()],
        "force": force,
        "systems": [(one.key, one.title) for one in SYSTEMS],
        "system": system,
    }
    return render(request, "web/gaps.html", context)


@lru_cache(maxsize=1)
def _findings(epoch: str, change: int) -> list[Finding]:
    """Cached until the next change: the arguments are the cache key."""
    return verifying.verify()


def _for_system(reader: Reader, key: str) -> list[Finding]:
    """What concerns one game: its tables, and for a sister system the figures of its own that are unknown."""
    system = next((one for one in SYSTEMS if one.key == key), None)
    if system is None:
        raise NotFound(f"There is no game system {quoted(key)}.")
    tables = {reference: one["system"] for reference, one in reader.everything(["tables"]).items()}

    def system_of(finding: Finding) -> str:
        field = collection_of(finding.reference).fields.get(finding.field)
        return tables.get(Reference(finding.reference)) or (field and field.system) or HARPOON

    found = [one for one in _findings(*reader.stamp()) if system_of(one) == key]
    listed = {(one.reference, one.field) for one in found}
    found += [
        Finding("gap", reference, field.name, f"{field.label} is unknown.")
        for reference, document in reader.everything(system.profiles).items()
        for field in system.profile(Reference(reference).collection)
        if document[field.name] is None and (reference, field.name) not in listed
    ]
    return sorted(found, key=lambda one: one.reference)


def _pointer(finding: Finding, document: Record) -> Pointer:
    collection = collection_of(finding.reference)
    if finding.field in collection.fields:
        return Pointer(finding.level, finding.message, f"id_{finding.field}")
    gap = finding.field
    if isinstance(gap, Gap) and gap.kind == "row" and (number := _row_number(document, gap.row)):
        labels = {column["name"]: column["label"] or column["name"] for column in document["columns"]}
        empty = ", ".join(labels.get(name, name) for name in gap.columns)
        return Pointer(finding.level, f"Row {gap.row} lacks: {empty}.", f"id_rows_{number}")
    box = "id_rows" if isinstance(gap, Gap) and "rows" in document else ""
    return Pointer(finding.level, finding.message, box)


def _row_number(table: Record, name: str) -> int | None:
    return next((number for number, row in enumerate(rows_by_name(table), 1) if row == name), None)
