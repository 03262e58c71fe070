"""Up to four records side by side: ships and aircraft by job, with the best of each row marked."""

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
from annexes.problems import Ambiguous, NotFound
from annexes.reading import Reader
from annexes.schema.parts import Labels, Parts
from rules.collections import COMPARABLE
from rules.harpoon.abilities import best_of
from rules.harpoon.attacks.facts import Attack
from rules.harpoon.engagement import Engagement
from rules.records.common_fields import FIGURE_MARKS, NAMING
from rules.references import Reference
from web.accounts.access import reader_for
from web.browsing.measures import AGAINST, Measure, Rows, by_job
from web.presenting import range_chart, words
from web.presenting.listing import Listing
from web.presenting.plain import with_names
from web.presenting.range_chart import Reach
from web.presenting.values import UNKNOWN, joined, mark, marked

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
class Row:
    label: str
    cells: list[SafeString]
    differs: bool
    best: tuple[bool, ...] = ()

    @property
    def marked(self) -> list[tuple[SafeString, bool]]:
        return list(zip(self.cells, self.best or [False] * len(self.cells), strict=True))


def compare(request: HttpRequest) -> HttpResponse:
    with reader_for(request).snapshot() as reader:
        references, faults = _chosen(reader, request.GET.getlist("pick"))
        own = reader.fetch(references)
        found, tables = reader.referred_to(own) | own, reader.tables()
    listings = [Listing(reference, found, tables) for reference in references]
    abilities = [
        by_job(tables, listing.catalog.platform(listing.reference))
        for listing in listings
        if listing.collection.is_platform
    ]
    context = {
        "columns": [
            (one, urlencode([("pick", other) for other in references if other != one.reference]))
            for one in listings
        ],
        "sections": list(_by_job(abilities)) or [("Figures", [*_entered(listings), *_derived(listings)])],
        "folded": [("", list(_entered(listings)))] if abilities else [],
        "chart": range_chart.chart(_like_ranges(listings, abilities)),
        "faults": faults,
        "among": references[0].collection if references else ",".join(COMPARABLE),
        "full": len(references) == MOST,
        "pair": references if len(references) == 2 and listings[0].collection.is_platform else None,
    }
    return render(request, "web/compare.html", context)


def _chosen(reader: Reader, picks: Sequence[str]) -> tuple[list[Reference], list[str]]:
    """The records to compare, all from the annex of the first, and what is wrong with the other picks."""
    references: list[Reference] = []
    faults = []
    texts = [text for text in dict.fromkeys(picks) if text.strip()]
    if len(texts) > MOST:
        faults.append(f"Up to {MOST} records fit side by side, so these are the first {MOST}.")
    for text in texts[:MOST]:
        try:
            references.append(reader.find(text, [references[0].collection] if references else COMPARABLE))
        except (NotFound, Ambiguous) as error:
            faults.append(with_names(str(error), reader))
    return list(dict.fromkeys(references)), faults


def _by_job(abilities: Sequence[dict[str, Rows]]) -> Iterator[tuple[str, list[Row]]]:
    """A row in which none of them has anything is left out."""
    for job, labels in abilities[0].items() if abilities else ():
        rows = []
        for label in labels:
            measures = [one[job][label] for one in abilities]
            cells = [_cell(measure) for measure in measures]
            if any(measure.weapons for measure in measures):
                best = best_of([[attack for _, attack in measure.weapons] for measure in measures])
                rows.append(Row(label, cells, False, best))
            elif any(values := [measure.value for measure in measures]):
                rows.append(Row(label, cells, False, _best(values)))
        yield job, rows


def _cell(measure: Measure) -> SafeString:
    if measure.weapons:
        return joined("", (_attack(*pair) for pair in measure.weapons))
    if not measure.value:
        return UNKNOWN if measure.value is None else SafeString('<span class="quiet">None</span>')
    figure = words.figure(measure.value, measure.unit)
    return format_html("{}{}<small>{}</small>", figure, mark(measure.basis), measure.by)


def _attack(engagement: Engagement, attack: Attack) -> SafeString:
    """Return a weapon's name under its own range, chance and damage."""
    basis, effect = attack.support.basis, attack.effect
    figures: list[str] = ["Overhead" if attack.range_nm == 0 else marked(attack.range_nm, "nm", basis)]
    figures.append(marked(attack.hit_pct, "%", basis))
    if effect and effect.airburst:
        figures.append("airburst")
    elif effect:
        far = engagement.long_range_effect
        beyond = f" ({far.damage} beyond half range)" if far and far.damage != effect.damage else ""
        figures.append(joined("", [marked(effect.damage, "points", effect.support.basis), beyond]))
    summary = joined(", ", figures)
    return format_html('<span class="weapon">{}<small>{}</small></span>', summary, attack.weapon.name)


def _best(values: Sequence[object]) -> tuple[bool, ...]:
    """Nothing is marked where all are alike."""
    top = max((value for value in values if isinstance(value, int | float)), default=None)
    return tuple(value == top for value in values) if _differ(values) and top else ()


def _like_ranges(
    listings: Sequence[Listing], abilities: Sequence[dict[str, Rows]]
) -> list[tuple[str, list[Reach]]]:
    groups: dict[str, list[Reach]] = {}
    for listing in () if abilities else listings:
        for reach in range_chart.reaches(listing.reference, listing.catalog):
            groups.setdefault(reach.note.capitalize(), []).append(replace(reach, note=""))
    for listing, jobs in zip(listings, abilities, strict=False):
        rows = {label: measure for some in jobs.values() for label, measure in some.items()}
        for label, kind in _RANGES.items():
            one, name = rows[label], listing.document["name"]
            group = groups.setdefault(label.partition(",")[0], [])
            if one.value:
                group.append(Reach(listing.reference, name, kind, one.by, 0, one.value, one.basis))
    return list(groups.items())


def _entered(listings: Sequence[Listing]) -> Iterator[Row]:
    for name, field in listings[0].collection.fields.items() if listings else ():
        values = [_compared(one, field) for one in listings]
        if name not in _LEFT_OUT and any(value not in (None, []) for value in values):
            cells = [
                _lines(value) if isinstance(field, Parts) else one.figure(field)
                for one, value in zip(listings, values, strict=True)
            ]
            best = _best(values) if _HIGHER_IS_BETTER.search(name) else ()
            yield Row(field.label, cells, _differ(values), best)


def _compared(listing: Listing, field: Declared) -> Any:
    value = listing.document[field.name]
    if field.name == "mounts":
        return [mount["line"] for mount in value]
    return field.lines(value, Labels(listing.documents)) if isinstance(field, Parts) else value


def _lines(lines: list[str]) -> SafeString:
    return format_html_join("", '<div class="line">{}</div>', ((line,) for line in lines)) or UNKNOWN


def _derived(listings: Sequence[Listing]) -> Iterator[Row]:
    for name in listings[0].document["derived"] if listings else ():
        values = [one.document["derived"].get(name) for one in listings]
        known = [value for value in values if value is not None]
        is_simple = not any(isinstance(value, dict | list) for value in known)
        if known and is_simple and name not in listings[0].collection.fields:
            cells = [listing.worked_out(name) for listing in listings]
            yield Row(words.label_and_unit(name)[0], cells, _differ(values))


def _differ(values: Sequence[object]) -> bool:
    return any(value != values[0] for value in values)
