"""A seat's live sheets, its whole log and its printed forms. They show nothing that its view lacks."""

from collections.abc import Callable
from operator import itemgetter
from typing import get_args

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from annexes import rate_limits
from annexes.reading import PrintOptions, PrintRequest
from games import reading
from games.models import Seat
from games.reading import GameView
from rules.harpoon.game.actions import REPAIR_MARKS
from rules.harpoon.game.state import Mode
from rules.harpoon.game.targets import KINDS, kind_label
from rules.harpoon.game.view_shapes import GameUnit
from web.paging import paginate
from web.playing.access import seat_view
from web.printing import delivery

_LOG_ON_THE_PAGE = 12
_TARGETS = [(kind, f"{kind_label(kind)}: {typical.description}") for kind, typical in KINDS.items()]


def _sheet_context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """Return the seat's view for the page, with the unit that the address picks, or else the first."""
    view = reading.view_for(seat)
    units = {unit["id"]: unit for unit in view["units"]}
    numbered = enumerate(view["log"], view["log_length"] - len(view["log"]) + 1)
    aircraft: dict[str, list[GameUnit]] = {}
    for unit in filter(itemgetter("aircraft"), units.values()):
        aircraft.setdefault(unit["side"], []).append(unit)
    context = {
        "seat": seat,
        "view": view,
        "log": list(numbered)[::-1][:_LOG_ON_THE_PAGE],
        "aircraft_by_side": aircraft,
        "repair_marks": REPAIR_MARKS,
    }
    if shown := units.get(request.GET.get("unit", "")) or next(iter(units.values()), None):
        context |= _unit_context(seat, view, shown) | _weapons_context(request, seat, shown)
    return context


def _unit_context(seat: Seat, view: GameView, unit: GameUnit) -> dict[str, object]:
    ship, is_own = unit["ship"], seat.side in (None, unit["side"])
    is_waiting = view["plot"] and view["plot"]["phase"] == "waiting"
    radars = [sensor for sensor in ship["sensors"] if sensor["kind"] == "radar"] if ship else []
    return {
        "unit": unit,
        "is_own": is_own,
        "can_act": is_own and not unit["sunk"] and view["hours_after"] is None and not is_waiting,
        "keeps_score": seat.is_referee or not view["plot"],
        "latest": next((entry for entry in reversed(view["log"]) if entry["unit"] == unit["id"]), None),
        "emitters": [*radars, *ship["directors"]] if ship else [],
        "modes": get_args(Mode),
        "based": [
            other for other in view["units"] if other["aircraft"] and other["aircraft"]["base"] == unit["id"]
        ],
        "labels": labels_of(view),
    }


def _weapons_context(request: HttpRequest, seat: Seat, unit: GameUnit) -> dict[str, object]:
    """Return the unit's weapons, each with its chance against the kind of target that the address picks."""
    against = next((kind for kind in KINDS if kind == request.GET.get("against")), None)
    is_air = against is not None and KINDS[against].collection != "ships"
    crossing = is_air and "crossing" in request.GET
    chances = reading.chances_for(seat, unit["id"], against, crossing=crossing) if against else []
    by_weapon = {chance["weapon"]: chance for chance in chances}
    return {
        "weapons": [(weapon, by_weapon.get(weapon["weapon"])) for weapon in unit["weapons"]],
        "targets": _TARGETS,
        "against": against,
        "is_air": is_air,
        "crossing": crossing,
    }


def labels_of(view: GameView) -> dict[str, str]:
    """Return the number and name of each unit and airfield, by its id."""
    return {place["id"]: f"{place['id']} {place['name']}" for place in (*view["units"], *view["airfields"])}


def render_sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    more = {"hitting_weapons": reading.weapons_for(seat), "options": delivery.last_options(request)}
    return render(request, "web/play/seat.html", _sheet_context(request, seat) | more)


seat_sheets = seat_view(require_safe(render_sheets))


@seat_view
@require_safe
def seat_sheet(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return changing_part(request, seat, "web/play/live.html", _sheet_context)


def changing_part(
    request: HttpRequest,
    seat: Seat,
    template: str,
    build_context: Callable[[HttpRequest, Seat], dict[str, object]],
) -> HttpResponse:
    """Return the part of a page that changes, or a 304 while nothing that the seat sees has changed."""
    if reading.view_tag(seat) in request.headers.get("If-None-Match", ""):
        response: HttpResponse = HttpResponseNotModified()
    else:
        response = HttpResponse(render_to_string(template, build_context(request, seat)))
    response["ETag"] = f'"{reading.view_tag(seat)}"'
    return response


@seat_view
@require_safe
def seat_log(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = paginate(request, reading.entries_for(seat).reverse(), 100)
    entries = reading.parse_entries(page)
    return render(request, "web/play/log.html", {"seat": seat, "page": page, "log": entries})


@seat_view
@require_safe
def seat_forms(request: HttpRequest, seat: Seat) -> HttpResponse:
    from games.printing import print_forms  # ReportLab is slow to load.

    options = _admit_printing(request)
    return delivery.deliver_pdf(request, options, *print_forms(seat, options))


@seat_view
@require_safe
def seat_report(request: HttpRequest, seat: Seat) -> HttpResponse:
    from games.printing import print_report

    options = _admit_printing(request)
    return delivery.deliver_pdf(request, options, *print_report(seat, options))


def _admit_printing(request: HttpRequest) -> PrintRequest:
    """Count a request to print against its allowance, and return its options."""
    rate_limits.admit_costly(request)
    return PrintOptions(
        {name: request.GET.get(name) for name in ("paper", "distances", "scale")}
    ).to_request()
