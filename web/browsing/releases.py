"""Releases, and the errata between two of them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.roles import Right
from annexes import rate_limits
from annexes.downloads import pdf_response
from annexes.operations import releasing
from annexes.problems import NotFound
from annexes.reading import NOW, Errata, PrintOptions, Reader
from annexes.reading.difference_text import format_diffs
from rules.flags import parse_flag
from web.accounts import access
from web.accounts.access import reader_for
from web.editing.saving import errors_beside
from web.editing.submissions import write_once
from web.paging import paginate

MOST_TO_REPRINT = 300


class ReleaseForm(forms.Form):
    name = forms.CharField(label="Name", help_text="Such as 1988.1. A release never changes.")
    message = forms.CharField(label="What is new", required=False)


def release_list(request: HttpRequest, form: ReleaseForm | None = None) -> HttpResponse:
    releases = reader_for(request).releases()[::-1]
    with_previous = list(zip(releases, [*releases[1:], None], strict=False))
    context = {"rows": with_previous, "form": form or ReleaseForm()}
    return render(request, "web/releases.html", context, status=400 if form else 200)


@require_POST
@access.needs(Right.CUT_RELEASES)
@write_once()
def cut_release(request: HttpRequest) -> HttpResponse:
    form = ReleaseForm(request.POST)
    if form.is_valid():
        with errors_beside(form, "name", reader_for(request)):
            release = releasing.create_release(**form.cleaned_data, author=request.user.get_username())
            message = f"Release {release.name} holds the catalog as of change {release.change}."
            messages.success(request, message)
            return redirect("web:releases")
    return release_list(request, form)


def errata_page(request: HttpRequest) -> HttpResponse:
    """Render the errata. Building them takes a printing share by itself, if there are sheets to compare."""
    rate_limits.count_request(request, "costly")
    reader, report = _load_errata(request, secret=True)
    # Records that were only recompiled come last, and the page folds them away.
    page = paginate(request, sorted(report.records, key=lambda record: record.action == "recompiled"))
    labels = list(report.sheet_labels().items())
    # The printed errata list the rest, but leave out unpublished packs.
    shown = labels[:MOST_TO_REPRINT] + [pair for pair in labels[MOST_TO_REPRINT:] if pair[0] in report.secret]
    comparisons = format_diffs(list(page), report.names)
    names = [*(release.name for release in reader.releases()), NOW]
    context = {"errata": report, "reprint": shown, "page": page, "comparisons": comparisons, "names": names}
    return render(request, "web/errata.html", context)


@access.limit_as_costly
def errata_pdf(request: HttpRequest) -> HttpResponse:
    wanted = PrintOptions(request.GET).to_request()
    reader, report = _load_errata(request, secret=bool(parse_flag(request.GET.get("secret") or "no")))
    title = f"Errata {report.first} to {report.second}{' with unpublished forces' if report.secret else ''}"
    return pdf_response(reader.print_errata(report, wanted).content, title)


def _load_errata(request: HttpRequest, *, secret: bool) -> tuple[Reader, Errata]:
    """Return the `to` release's reader, and the errata since `from` or the latest release. Raises if none."""
    reader = reader_for(request, request.GET.get("to"))
    if (latest := reader.latest_release()) is None:
        raise NotFound("Errata list what changed since a release, and there is no release yet.")
    return reader, reader.errata(request.GET.get("from") or latest.name, secret=secret)
