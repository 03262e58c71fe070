"""A seat's live sheets, its whole log and its printed forms. They show nothing that its view lacks."""

from typing import cast, get_args

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from annexes import rate_limits
from annexes.reading import PrintOptions
from games import reading
from games.models import Seat
from rules.harpoon.game.actions import REPAIR_MARKS
from rules.harpoon.game.state import Mode
from rules.harpoon.game.targets import KINDS, TargetKind, kind_label
from web.paging import paginate
from web.playing.access import seat_view
from web.printing import delivery

_LOG_ON_THE_PAGE = 12
_TARGETS = [(kind, f"{kind_label(kind)}: {typical.description}") for kind, typical in KINDS.items()]


def _sheet_context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """Return the seat's view, the unit that the address picks or else the first, and that unit's chances."""
    view = reading.view_for(seat)
    units = {unit["id"]: unit for unit in view["units"]}
    unit = units.get(request.GET.get("unit", "")) or next(iter(units.values()), None)
    against = cast(TargetKind, request.GET["against"]) if request.GET.get("against") in KINDS else None
    is_air = against is not None and KINDS[against].collection != "ships"
    crossing = is_air and "crossing" in request.GET
    chances = reading.chances_for(seat, unit["id"], against, crossing=crossing) if unit and against else []
    by_weapon = {chance["weapon"]: chance for chance in chances}
    is_own = unit is not None and seat.side in (None, unit["side"])
    ship, aircraft = unit and unit["ship"], [listed for listed in view["units"] if listed["aircraft"]]
    return {
        "seat": seat,
        "view": view,
        "unit": unit,
        "is_own": is_own,
        "can_act": unit and is_own and not unit["sunk"] and view["hours_after"] is None,
        "weapons": [
            (weapon, by_weapon.get(weapon["weapon"])) for weapon in (unit["weapons"] if unit else ())
        ],
        "targets": _TARGETS,
        "against": against,
        "is_air": is_air,
        "crossing": crossing,
        "latest": next(
            (entry for entry in reversed(view["log"]) if unit and entry["unit"] == unit["id"]), None
        ),
        "log": list(enumerate(view["log"], view["log_length"] - len(view["log"]) + 1))[
            : -_LOG_ON_THE_PAGE - 1 : -1
        ],
        "modes": get_args(Mode),
        "repair_marks": REPAIR_MARKS,
        "radars": [sensor for sensor in ship["sensors"] if sensor["kind"] == "radar"] + ship["directors"]
        if ship
        else [],
        "aircraft_by_side": {
            side["name"]: [flier for flier in aircraft if flier["side"] == side["name"]]
            for side in view["sides"]
        },
        "based": [
            flier
            for flier in aircraft
            if unit and flier["aircraft"] and flier["aircraft"]["base"] == unit["id"]
        ],
        "labels": {
            place["id"]: f"{place['id']} {place['name']}" for place in (*view["units"], *view["airfields"])
        },
    }


@seat_view
@require_safe
def seat_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    more = {"hitting_weapons": reading.weapons_for(seat), "options": delivery.last_options(request)}
    return render(request, "web/play/seat.html", _sheet_context(request, seat) | more)


@seat_view
@require_safe
def seat_sheet(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """Return the part of the page that changes, or a 304 while nothing that the seat sees has changed."""
    if reading.view_tag(seat) in request.headers.get("If-None-Match", ""):
        response: HttpResponse = HttpResponseNotModified()
    else:
        response = HttpResponse(render_to_string("web/play/live.html", _sheet_context(request, seat)))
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

    rate_limits.admit_costly(request)
    options = PrintOptions(
        {name: request.GET.get(name) for name in ("paper", "distances", "scale")}
    ).to_request()
    printed, name = print_forms(seat, options)
    return delivery.deliver_pdf(request, options, printed, name)
