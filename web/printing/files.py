"""Downloads for other programs: the workbook, the SQLite file and a SimPlot scenario."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from annexes import exporting
from annexes.downloads import file_response, large_file_response
from annexes.exporting import simplot
from rules.flags import parse_flag
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.printing.delivery import CHECK, render_notices

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@access.limit_as_costly
def download_workbook(request: HttpRequest) -> HttpResponse:
    reader, gaps = reader_for(request, request.GET.get("release")), "gaps" in request.GET
    force = request.GET.get("force") or None
    content = exporting.workbook_bytes(exporting.ExportOptions(reader, force, gaps, _wants_secrets(request)))
    return file_response(content, _WORKBOOK, "harpoon-annex-gaps.xlsx" if gaps else "harpoon-annex.xlsx")


@access.limit_as_costly
def download_sqlite(request: HttpRequest) -> HttpResponseBase:
    reader = reader_for(request, request.GET.get("release"))
    name = "-".join(filter(None, ["harpoon-annex", reader.release]))
    chunks = exporting.sqlite_file(exporting.ExportOptions(reader, secret=_wants_secrets(request)))
    return large_file_response(chunks, "application/vnd.sqlite3", f"{name}.sqlite")


@access.limit_as_costly
def download_scenario(request: HttpRequest, key: str) -> HttpResponse:
    """Return a force as a SimPlot scenario file, or a page of its notices if `CHECK` was sent."""
    reader = reader_for(request, request.GET.get("release"))
    exported = simplot.build_scenario(reader, Reference.of("forces", key))
    if CHECK in request.GET and exported.notices:
        return render_notices(request, exported.notices, "download")
    return file_response(exported.content, "application/json", f"{exported.name}.json")


def _wants_secrets(request: HttpRequest) -> bool:
    """Return True for `?secret=yes`. It adds nothing for a visitor, whose reader sees no secrets."""
    return bool(parse_flag(request.GET.get("secret", "")))
