"""Up to four records side by side: ships and aircraft by job, with the best of each row marked."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from annexes.fields import Declared
from annexes.problems import Ambiguous, BadParameter, NotFound
from annexes.reading import Reader, parse_year
from annexes.schema.parts import Labels, Parts
from rules import words
from rules.collections import COMPARABLE, PLATFORMS
from rules.errors import quoted
from rules.harpoon.abilities import mark_longest_range
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.engagement import Engagement
from rules.records.common_fields import FIGURE_MARKS, NAMING
from rules.references import Reference
from web.accounts.access import reader_for
from web.browsing.measures import AGAINST, Measure, Rows, measures_by_job
from web.presenting import range_chart
from web.presenting.listing import RecordListing
from web.presenting.messages import format_message
from web.presenting.range_chart import ChartRange
from web.presenting.values import UNKNOWN, basis_mark, format_marked, join_html

MOST = 4

_HIGHER_IS_BETTER = re.compile(
    r"(?<!min_)range_nm|(large|small)_nm|_pct|^damage$|^speed_kts|^rating|rate_of_fire"
)
_RANGES = {
    AGAINST["Jet"]: "air",
    AGAINST["Ship"]: "surface",
    AGAINST["Submarine"]: "submarine",
    **dict.fromkeys(("Air search radar", "Active sonar", "Passive sonar"), "sensor"),
}
_LEFT_OUT = {*NAMING, *FIGURE_MARKS, "hulls"}


@dataclass(frozen=True)
class ComparedRow:
    label: str
    cells: list[SafeString]
    differs: bool
    best: tuple[bool, ...] = ()

    @property
    def cells_with_best(self) -> list[tuple[SafeString, bool]]:
        """Return each cell's HTML, and whether it is the best of its row."""
        return list(zip(self.cells, self.best or [False] * len(self.cells), strict=True))


@dataclass
class _Picks:
    texts: dict[Reference, str] = dataclasses.field(default_factory=dict)
    """Each record, with the text that the page's links keep: a hull must stay a hull as the year changes."""
    faults: list[str] = dataclasses.field(default_factory=list)
    warnings: list[str] = dataclasses.field(default_factory=list)

    def without(self, reference: str) -> list[str]:
        return [text for other, text in self.texts.items() if other != reference]


def compare_records(request: HttpRequest) -> HttpResponse:
    with reader_for(request).snapshot() as reader:
        try:
            year, faults = parse_year(request.GET.get("year")), []
        except BadParameter as error:
            year, faults = None, [format_message(error, reader)]
        picks = _find_picks(reader, request.GET.getlist("pick"), year)
        references = list(picks.texts)
        picked = reader.fetch(references)
        documents, tables = reader.fetch_related(picked) | picked, reader.tables()
    listings = [RecordListing(reference, documents, tables) for reference in references]
    abilities = [
        measures_by_job(tables, listing.catalog.platform_in(listing.reference, year))
        for listing in listings
        if listing.collection.is_platform
    ]
    in_year = {"year": year} if year else {}
    sides = dict(zip(("first", "second"), picks.texts.values(), strict=False))
    sections = list(_job_rows(abilities))
    context = {
        "columns": [
            (listing, urlencode({"pick": picks.without(listing.reference)} | in_year, doseq=True))
            for listing in listings
        ],
        "picks": picks.texts.values(),
        "sections": sections or [("Figures", [*_entered_rows(listings), *_derived_rows(listings)])],
        "folded": [("", list(_entered_rows(listings)))] if abilities else [],
        "chart": range_chart.build_chart(_group_ranges(listings, abilities)),
        "faults": [*faults, *picks.faults],
        "warnings": picks.warnings,
        "among": references[0].collection if references else ",".join(COMPARABLE),
        "full": len(references) == MOST,
        "matchup_query": urlencode(sides | in_year, safe="/") if len(abilities) == 2 else None,
    }
    return render(request, "web/compare.html", context)


def _find_picks(reader: Reader, typed: Sequence[str], year: int | None) -> _Picks:
    """Return up to four records to compare, all from the first one's annex."""
    picks = _Picks()
    texts = [text for text in dict.fromkeys(typed) if text.strip()]
    if len(texts) > MOST:
        picks.faults.append(f"Up to {MOST} records fit side by side, so these are the first {MOST}.")
    for text in texts[:MOST]:
        among = [next(iter(picks.texts)).collection] if picks.texts else COMPARABLE
        try:
            reference, hull, warning = reader.pick(text, among, year)
        except (NotFound, Ambiguous) as error:
            picks.faults.append(format_message(error, reader))
            continue
        picks.warnings += [format_message(warning, reader)] if warning else []
        if year and reference in picks.texts:
            picks.warnings.append(f"In {year}, {quoted(text)} is a fit that is shown already.")
        picks.texts.setdefault(
            reference, text if hull or (year and reference.collection in PLATFORMS) else reference
        )
    return picks


def _job_rows(abilities: Sequence[dict[str, Rows]]) -> Iterator[tuple[str, list[ComparedRow]]]:
    """Yield each job's title and rows. A row in which no platform has anything is left out."""
    for job, labels in abilities[0].items() if abilities else ():
        rows = []
        for label in labels:
            measures = [jobs[job][label] for jobs in abilities]
            cells = [_format_measure(measure) for measure in measures]
            if any(measure.weapons for measure in measures):
                best = mark_longest_range([[attack for _, attack in measure.weapons] for measure in measures])
                rows.append(ComparedRow(label, cells, False, best))
            elif any(values := [measure.value for measure in measures]):
                rows.append(ComparedRow(label, cells, False, _flag_highest(values)))
        yield job, rows


def _format_measure(measure: Measure) -> SafeString:
    """Return HTML for a comparison's cell: its weapons' attacks, or its figure, or "None" or unknown."""
    if measure.weapons:
        return join_html("", (_format_attack(*pair) for pair in measure.weapons))
    if not measure.value:
        return UNKNOWN if measure.value is None else SafeString('<span class="quiet">None</span>')
    figure = words.format_figure(measure.value, measure.unit)
    return format_html("{}{}<small>{}</small>", figure, basis_mark(measure.basis), measure.by)


def _format_attack(engagement: Engagement, attack: Attack) -> SafeString:
    """Return HTML for a weapon's range, chance and damage, with its name below."""
    basis, effect = attack.support.basis, attack.effect
    figures: list[str] = ["Overhead" if attack.range_nm == 0 else format_marked(attack.range_nm, "nm", basis)]
    figures.append(format_marked(attack.hit_pct, "%", basis))
    if effect and effect.airburst:
        figures.append("airburst")
    elif effect:
        far = engagement.long_range_effect
        beyond = f" ({far.damage} beyond half range)" if far and far.damage != effect.damage else ""
        figures.append(join_html("", [format_marked(effect.damage, "points", effect.support.basis), beyond]))
    summary = join_html(", ", figures)
    return format_html('<span class="weapon">{}<small>{}</small></span>', summary, attack.weapon.name)


def _flag_highest(values: Sequence[object]) -> tuple[bool, ...]:
    """Return, for each value, whether it is the highest. Return () if all are equal or the top is 0."""
    top = max((value for value in values if isinstance(value, int | float)), default=None)
    return tuple(value == top for value in values) if _values_differ(values) and top else ()


def _group_ranges(
    listings: Sequence[RecordListing], abilities: Sequence[dict[str, Rows]]
) -> list[tuple[str, list[ChartRange]]]:
    """Return the records' ranges for the chart, grouped under a title for each kind of range."""
    groups: dict[str, list[ChartRange]] = {}
    for listing in () if abilities else listings:
        for reach in range_chart.record_ranges(listing.reference, listing.catalog):
            groups.setdefault(reach.note.capitalize(), []).append(replace(reach, note=""))
    for listing, jobs in zip(listings, abilities, strict=False):
        rows = {label: measure for job_rows in jobs.values() for label, measure in job_rows.items()}
        for label, kind in _RANGES.items():
            measure, name = rows[label], listing.document["name"]
            group = groups.setdefault(label.partition(",")[0], [])
            if measure.value:
                reach = ChartRange(listing.reference, name, kind, measure.by, 0, measure.value, measure.basis)
                group.append(reach)
    return list(groups.items())


def _entered_rows(listings: Sequence[RecordListing]) -> Iterator[ComparedRow]:
    """Yield a row for each entered field that any record has, except names, citations, marks and hulls."""
    for name, field in listings[0].collection.fields.items() if listings else ():
        values = [_comparable_value(listing, field) for listing in listings]
        if name not in _LEFT_OUT and any(value not in (None, []) for value in values):
            cells = [
                _lines_as_html(value) if isinstance(field, Parts) else listing.format_entered(field)
                for listing, value in zip(listings, values, strict=True)
            ]
            best = _flag_highest(values) if _HIGHER_IS_BETTER.search(name) else ()
            yield ComparedRow(field.label, cells, _values_differ(values), best)


def _comparable_value(listing: RecordListing, field: Declared) -> Any:
    """Return the field's value, or its lines of text if it is a list of parts."""
    value = listing.document[field.name]
    if field.name == "mounts":
        return [mount["line"] for mount in value]
    return field.format_lines(value, Labels(listing.documents)) if isinstance(field, Parts) else value


def _lines_as_html(lines: list[str]) -> SafeString:
    """Return each line escaped in a `div` of its own, or the dash for unknown if there are none."""
    return format_html_join("", '<div class="line">{}</div>', ((line,) for line in lines)) or UNKNOWN


def _derived_rows(listings: Sequence[RecordListing]) -> Iterator[ComparedRow]:
    """Yield a row for each derived value that any record has, unless a list, dict or entered field."""
    for name in listings[0].document["derived"] if listings else ():
        values = [listing.document["derived"].get(name) for listing in listings]
        known = [value for value in values if value is not None]
        is_simple = not any(isinstance(value, dict | list) for value in known)
        if known and is_simple and name not in listings[0].collection.fields:
            cells = [listing.format_derived(name) for listing in listings]
            yield ComparedRow(words.label_and_unit(name)[0], cells, _values_differ(values))


def _values_differ(values: Sequence[object]) -> bool:
    return any(value != values[0] for value in values)
