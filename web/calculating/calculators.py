"""The calculators' pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

import rules
from annexes import rate_limits
from annexes.problems import NotFound
from rules import words
from web.calculating.arguments import ArgumentsForm
from web.presenting import derived
from web.presenting.sections import TITLES
from web.presenting.values import Printer

_STEPS = ("Before the game", "Movement", "Detection", "Attack", "Damage")
_BEFORE, _MOVEMENT, _DETECTION, _ATTACK, _DAMAGE = _STEPS
_BY_CHAPTER = {"1": _MOVEMENT, "4": _MOVEMENT, "5": _DETECTION, "6": _ATTACK, "7": _DAMAGE}
# Calculators whose rule number does not tell their step.
_BY_NAME = {
    **dict.fromkeys(("reaction-fire", "cas-torpedo", "cas-torpedo-box"), _ATTACK),
    **dict.fromkeys(("mnr-attack", "mnr-asw", "mnr-air-to-air"), _ATTACK),
    **dict.fromkeys(("micronauts-torpedo-spread", "micronauts-gunnery"), _ATTACK),
    **dict.fromkeys(("micronauts-bombing", "micronauts-aa-arcs"), _ATTACK),
    **dict.fromkeys(("sinking", "mnr-repair", "mnr-morale"), _DAMAGE),
    **dict.fromkeys(("micronauts-torpedo-hit", "micronauts-shell-hit"), _DAMAGE),
    **dict.fromkeys(("table-distance", "game-distance", "micronauts-cohesion"), _MOVEMENT),
    **dict.fromkeys((f"micronauts-aircraft-{move}" for move in ("climb", "dive", "turn")), _MOVEMENT),
}


def calculator_list(request: HttpRequest) -> HttpResponse:
    systems: dict[str, Any] = {title: {step: [] for step in _STEPS} for title in TITLES.values()}
    for calculator in rules.CALCULATORS.values():
        step = _BY_NAME.get(calculator.name) or _BY_CHAPTER.get(calculator.rule[:1], _BEFORE)
        title = words.label_and_unit(calculator.name)[0]
        systems[TITLES[calculator.system]][step].append((title, calculator))
    return render(request, "web/calculators.html", {"systems": systems})


def calculator_page(request: HttpRequest, name: str) -> HttpResponse:
    """Render a calculator's form, with its answer if the URL has arguments. `matchup` redirects."""
    if name not in rules.CALCULATORS:
        raise NotFound(f"There is no calculator {name}.")
    if name == "matchup":
        return redirect("web:matchup")
    calculator = rules.CALCULATORS[name]
    form = ArgumentsForm(calculator, request.GET or None)
    title, system = words.label_and_unit(name)[0], TITLES[calculator.system]
    context = {"calculator": calculator, "title": title, "system": system, "form": form}
    if form.is_bound:
        rate_limits.count_request(request, "costly")
    if answer := form.calculate():
        context["values"] = derived.format_values(answer.result, calculator.result_type, Printer(), {})
        context["result"] = answer.result
        context["working"] = derived.format_steps(answer.working, Printer())
    elif form.is_prefilled:
        form.errors.clear()
    return render(request, "web/calculator.html", context, status=400 if form.errors else 200)
