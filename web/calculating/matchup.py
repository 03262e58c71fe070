"""Two platforms against each other: who finds whom, what reaches how far, and what one hit does."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

import rules
from annexes import rate_limits
from annexes.schema.collections import collection_of
from rules import words
from rules.arguments import YEAR
from rules.collections import PLATFORMS
from rules.harpoon.matchup.shape import DetectionRow, MatchupSide, RangeRow
from rules.harpoon.shared_types import ALTITUDES
from web.calculating.arguments import ArgumentsForm, display_name
from web.calculating.salvo import salvo_context
from web.presenting import derived, range_chart
from web.presenting.range_chart import ChartRange
from web.presenting.values import Printer

_SIDES = ("first", "second")
_MEDIA = {"convergence-zone": "convergence zone", "mad": "magnetic", "esm": "intercept"}


def matchup_page(request: HttpRequest) -> HttpResponse:
    """Render the matchup. A unit's page links here with only the first side, which is not an error."""
    ready = all(side in request.GET for side in _SIDES)
    form = ArgumentsForm(rules.CALCULATORS["matchup"], request.GET if ready else None)
    form.initial = {name: display_name(text, PLATFORMS) for name, text in request.GET.dict().items()}
    conditions = [form[name] for name in dict.fromkeys([YEAR.name, *form.fields]) if name not in _SIDES]
    context: dict[str, object] = {"form": form, "conditions": conditions}
    context["varied"] = any(box.value() for box in conditions)
    if ready:
        rate_limits.count_request(request, "costly")
    if answer := form.calculate():
        results = (answer.result[side] for side in _SIDES)
        sides = [side | {"flies": side["position"] in ALTITUDES} for side in results]
        pairs = list(zip(sides, reversed(sides), strict=True))
        groups = [(f"{side['name']} against {other['name']}", _chart_ranges(side)) for side, other in pairs]
        context |= {
            "pairs": pairs,
            "salvo": salvo_context(request.GET, pairs),
            "chart": range_chart.build_chart(groups),
            "missing": [lack | {"label": _missing_field_label(lack)} for lack in answer.result["missing"]],
            "working": derived.format_steps(answer.working, Printer()),
        }
    return render(request, "web/matchup.html", context, status=400 if form.errors else 200)


def _chart_ranges(side: MatchupSide) -> list[ChartRange]:
    """Return the ranges of one side's sensors and weapons. Two sonar modes with equal bars give one."""
    rows: list[tuple[RangeRow, str, str]] = [
        *((row, "sensor", _detection_note(row)) for row in side["detections"]),
        *((row, "surface", f"{row['hit_pct']}% to hit" if row["hit_pct"] else "") for row in side["weapons"]),
    ]
    reaches = (
        ChartRange(row["reference"], row["name"], kind, note, row["min_range_nm"], far, row["known_basis"])
        for row, kind, note in rows
        if (far := row["range_nm"])
    )
    return list(dict.fromkeys(reaches))


def _detection_note(detection: DetectionRow) -> str:
    """Return a sonar's mode ("passive") or else the medium ("radar"), with ", at times" if conditional."""
    medium = detection["medium"]
    how = detection["mode"] if medium == "sonar" else _MEDIA.get(medium, medium)
    return f"{how}{', at times' * detection['conditional']}"


def _missing_field_label(missing: Mapping[str, str]) -> str:
    """Return the label of the field that `missing` names by `reference` and `field`."""
    field = collection_of(missing["reference"]).fields.get(missing["field"])
    return field.label if field else words.column_heading(missing["field"])
