"""An article's further fits, as dated followers of the one that is read first."""

import re

from annexes.drafts import Draft
from annexes.importing.articles.line_report import ArticleReport
from annexes.importing.articles.quantities import find_years
from rules.records import Record

_AS_BUILT = re.compile(r"(?i)\bas (?:built|completed|commissioned)\b|\b(?:original|initial)")
_NO_START = re.compile(r"(?i)\b(?:until|before|pre|prior to|up to|^to)[- ]\d{4}|\b\d{4}s")
"""Matches a year that ends a fit, and a decade."""
_OF_EACH_FIT = ("mounts", "remarks")
_NOT_COMPARED = {"name", "nation", "citations", "estimated", "fit_year"}


def year_of_fit(name: str, ship: Record) -> int | None:
    """Return the year from which the fit of this name dates, or None if its name does not say."""
    years = find_years(_NO_START.sub("", name))
    return min(years) if years else ship.get("in_service_year") if _AS_BUILT.search(name) else None


def make_follower(report: ArticleReport, name: str, first: Draft, first_values: Record) -> None:
    """Reduce the report's draft to how this fit differs from the first, and make it follow that one.

    `first_values` are the article's own figures for the first fit.
    """
    draft, values = report.draft, report.draft.values
    figures = (values.keys() | first_values.keys()) - _NOT_COMPARED
    differing = {field for field in figures if values.get(field) != first_values.get(field)}
    own = {field: values.get(field) for field in sorted({*differing, *_OF_EACH_FIT})}
    draft.parent = first
    draft.values = own | {
        "name": f"{first.values['name'][:120]} ({name[:70]})",
        "fit_year": year_of_fit(name, values),
        "citations": {field: cited for field, cited in values["citations"].items() if field in own},
        "estimated": values.get("estimated", []),
    }
