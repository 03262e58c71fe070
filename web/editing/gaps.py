"""The Gaps page: what `verify` finds, as a list to work through."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.roles import Right
from annexes.operations import verifying
from annexes.operations.verifying import Finding
from annexes.problems import NotFound
from annexes.reading import Reader
from annexes.reading.print_request import HARPOON
from annexes.schema.collections import COLLECTIONS, collection_of, with_dependencies
from rules.errors import quoted
from rules.records import Record
from rules.references import Reference
from rules.registry import SYSTEMS
from rules.table_gaps import Gap
from rules.tables import rows_by_name
from web.accounts import access
from web.paging import paginate

_URGENCY: tuple[verifying.Level, ...] = ("error", "warning", "gap", "notice")


@dataclass(frozen=True)
class GapLink:
    """A finding, as a link to the record's edit form."""

    level: verifying.Level
    message: str
    box: str
    """The HTML id of the input that fixes it."""
    is_unsettled: bool = False
    """True if it is mended on the page that settles a ship's lines instead."""


@access.needs(Right.CHANGE_THE_CATALOG)
def gap_list(request: HttpRequest) -> HttpResponse:
    """Render the Gaps page: what `verify` finds, by record, most urgent first, under the URL's filters."""
    reader = access.reader_for(request)
    level, annex = request.GET.get("level", ""), request.GET.get("annex", "")
    force, system = request.GET.get("force", ""), request.GET.get("system", "")
    everything = _system_findings(reader, system) if system else _cached_findings(*reader.stamp())
    visible = set(reader.filter_visible({finding.reference for finding in everything}))
    everything = [finding for finding in everything if finding.reference in visible]
    if force:
        forces = reader.fetch([reader.find(force, ["forces"])])
        used = with_dependencies(forces, reader.fetch_related(forces) | forces, in_play=True)
        everything = [finding for finding in everything if finding.reference in used]
    findings = [finding for finding in everything if annex in {"", Reference(finding.reference).collection}]
    counts = Counter(finding.level for finding in findings)
    chosen = (finding for finding in findings if level in {"", finding.level})
    records = [(reference, list(group)) for reference, group in groupby(chosen, attrgetter("reference"))]
    records.sort(key=lambda record: min(_URGENCY.index(finding.level) for finding in record[1]))
    page = paginate(request, records, 40)
    documents = reader.fetch(reference for reference, _ in page)
    rows = []
    for reference, group in page:
        document = documents.get(reference, {})
        links = [_gap_link(finding, document) for finding in group]
        rows.append((Reference(reference), document.get("name", reference), links))
    annexes = {Reference(finding.reference).collection for finding in everything}
    context = {
        "page": page,
        "rows": rows,
        "levels": [(name, counts[name]) for name in _URGENCY],
        "level": level,
        "annexes": [collection for name, collection in COLLECTIONS.items() if name in annexes],
        "annex": annex,
        "forces": [(record["key"], record["name"]) for record in reader.fetch_all(["forces"]).values()],
        "force": force,
        "systems": [(game.key, game.title) for game in SYSTEMS],
        "system": system,
    }
    return render(request, "web/gaps.html", context)


@lru_cache(maxsize=1)
def _cached_findings(epoch: str, change: int) -> list[Finding]:
    """Return all that `verify` finds. The arguments are only the cache key, so it lasts until a change."""
    return verifying.verify()


def _system_findings(reader: Reader, key: str) -> list[Finding]:
    """Return one game's findings, and a gap for each unknown profile field. A bad key raises `NotFound`."""
    system = next((system for system in SYSTEMS if system.key == key), None)
    if system is None:
        raise NotFound(f"There is no game system {quoted(key)}.")
    tables = {reference: table["system"] for reference, table in reader.fetch_all(["tables"]).items()}

    def system_of(finding: Finding) -> str:
        """Return the key of the game system that the finding's table or field belongs to."""
        field = collection_of(finding.reference).fields.get(finding.field)
        return tables.get(Reference(finding.reference)) or (field and field.system) or HARPOON

    findings = [finding for finding in _cached_findings(*reader.stamp()) if system_of(finding) == key]
    reported = {(finding.reference, finding.field) for finding in findings}
    findings += [
        Finding("gap", reference, field.name, f"{field.label} is unknown.")
        for reference, document in reader.fetch_all(system.profiles).items()
        for field in system.profile(Reference(reference).collection)
        if document[field.name] is None and (reference, field.name) not in reported
    ]
    return sorted(findings, key=lambda finding: finding.reference)


def _gap_link(finding: Finding, document: Record) -> GapLink:
    """Return a finding's level, its message (for a table's row, what it lacks) and the id of its input."""
    collection = collection_of(finding.reference)
    if finding.field == verifying.UNSETTLED:
        return GapLink(finding.level, finding.message, "", is_unsettled=True)
    if finding.field in collection.fields:
        return GapLink(finding.level, finding.message, f"id_{finding.field}")
    gap = finding.field
    if isinstance(gap, Gap) and gap.kind == "row" and (number := _row_number(document, gap.row)):
        labels = {column["name"]: column["label"] or column["name"] for column in document["columns"]}
        empty = ", ".join(labels.get(name, name) for name in gap.columns)
        return GapLink(finding.level, f"Row {gap.row} lacks: {empty}.", f"id_rows_{number}")
    box = "id_rows" if isinstance(gap, Gap) and "rows" in document else ""
    return GapLink(finding.level, finding.message, box)


def _row_number(table: Record, name: str) -> int | None:
    """Return the position of the named row, counting from 1, or None."""
    return next((number for number, row in enumerate(rows_by_name(table), 1) if row == name), None)
