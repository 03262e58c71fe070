"""A seat's plot. The panel is drawn here, and `plot.js` draws the chart from the same view."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annexes.problems import NotFound
from games import reading, seats
from games.models import Seat
from games.reading import GameView
from rules.harpoon.clock import TURNS_IN_A_MINUTE, TURNS_IN_AN_INTERMEDIATE, format_turn, turn_of_day
from rules.harpoon.game.aircraft import is_sonobuoy
from rules.harpoon.game.events import LogEntry
from rules.harpoon.game.plot.shapes import GameContact, PlotView, ShotOption, UnitOnPlot
from rules.harpoon.game.view_shapes import GameUnit
from rules.plotting import Position
from web.playing import sheets
from web.playing.access import seat_view

_NEWS_ON_THE_PAGE = 25
_USUAL_SALVO = 2
_DEFENSES = {"off": "Off", "missiles": "Missiles", "air": "Aircraft too"}


@dataclass
class ShotRow:
    """One weapon at the picked contact, for one unit or for several that fire together."""

    option: ShotOption
    units: list[str] = field(default_factory=list)
    reasons: dict[str, list[str]] = field(default_factory=dict)
    """The units that each thing stops."""

    @property
    def rounds(self) -> int:
        """Return what its box offers: a gun's mounts, all the bombs, or else a salvo that fires in a turn."""
        option = self.option
        if option["is_gun"] or option["is_dropped"]:
            return option["most"]
        return min(option["can_fire"] or option["most"], _USUAL_SALVO)


@seat_view
@require_safe
def seat_page(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """Render the plot, or the live sheets for a game that has none."""
    if not reading.has_plot(seat.game):
        return sheets.render_sheets(request, seat)
    return render(request, "web/plot/page.html", _context(request, seat))


@seat_view
@require_safe
def seat_plot(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """Return the part of the plot's page that changes."""
    if not reading.has_plot(seat.game):
        raise NotFound("This game has no plot.")
    return sheets.changing_part(request, seat, "web/plot/live.html", _context)


@seat_view
@require_safe
def seat_replay(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "web/plot/replay.html", {"seat": seat, "replay": reading.replay_for(seat)})


def _context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """Return the view with what the address picks: `unit`s, a `track`, and for the referee a `side`."""
    eyes = seats.through_eyes_of(seat, request.GET.get("side"))
    view = reading.view_for(eyes)
    plot, wanted = cast(PlotView, view["plot"]), request.GET.get("unit", "").split(",")
    picked = [unit for unit_id in dict.fromkeys(wanted) for unit in view["units"] if unit["id"] == unit_id]
    contact = next(
        (seen for seen in view["contacts"] if str(seen["track"]) == request.GET.get("track")), None
    )
    own = [unit for unit in view["units"] if eyes.side in (None, unit["side"]) and not unit["sunk"]]
    can_act = plot["phase"] not in ("waiting", "over")
    here = _position(picked[0]) if picked and not picked[0]["sunk"] else None
    group = [unit for unit in picked if unit in own] if can_act else []
    rows = _shot_rows(eyes, view, contact, picked) if contact else []
    return {
        "seat": seat,
        "eyes": eyes,
        "view": view,
        "plot": plot,
        "can_act": can_act,
        "is_beaten": not (own or eyes.is_referee),
        "next_hour": _next_hour(view["time"], plot["turn"]),
        "picked": picked,
        "picked_ids": [unit["id"] for unit in picked],
        "group": group,
        "group_ids": [unit["id"] for unit in group],
        "unit": picked[0] if len(picked) == 1 else None,
        "contact": contact and _listed_contact(contact, here),
        "contacts": [
            _listed_contact(seen, here) for seen in sorted(view["contacts"], key=lambda seen: seen["lost"])
        ],
        "units": [{**unit, "from_picked": _measure(here, unit)} for unit in view["units"]],
        "groups": _groups(own),
        "undefended": [unit["id"] for unit in own if unit["ship"] and _on_plot(unit)["defense"] == "off"],
        "switches": list(_switches(group)),
        "shots": [row for row in rows if row.option["can_wait"]],
        "unable": [row for row in rows if not row.option["can_wait"]],
        "listeners": [unit for unit in own if unit["ship"] and contact and _has_bare_bearing(unit, contact)],
        "buoys": [
            weapon
            for unit in group[:1]
            for weapon in unit["weapons"]
            if is_sonobuoy(weapon["weapon"]) and weapon["rounds"]
        ],
        "labels": sheets.labels_of(view),
        "latest": _latest(view),
        "news": list(_news(view, is_truth=eyes.is_referee))[:_NEWS_ON_THE_PAGE],
        "seat_sides": [other.side for other in seat.game.seats.all() if other.side]
        if seat.is_referee
        else [],
        "chart": _chart(view, picked, contact, group),
    }


def _next_hour(time: str, turn: int) -> dict[str, object]:
    """Return the Intermediate Turns to the game's next whole hour, where time limits fall, and its time."""
    hour = 60 * TURNS_IN_A_MINUTE
    left = hour - turn % hour
    return {
        "count": math.ceil(left / TURNS_IN_AN_INTERMEDIATE),
        "time": format_turn(turn_of_day(time) + left),
    }


def _on_plot(unit: GameUnit) -> UnitOnPlot:
    return cast(UnitOnPlot, unit["plot"])


def _position(thing: GameUnit | GameContact) -> Position | None:
    east, north = thing["east_nm"], thing["north_nm"]
    return None if east is None or north is None else Position(east, north)


def _measure(here: Position | None, thing: GameUnit | GameContact) -> str | None:
    """Return the range and bearing from the picked unit, or None unless they have two positions."""
    there = _position(thing)
    return (
        f"{here.range_to(there):.1f} nm on {here.bearing_to(there):03}"
        if here and there and here != there
        else None
    )


def _listed_contact(contact: GameContact, here: Position | None) -> dict[str, object]:
    minutes = contact["age_turns"] / TURNS_IN_A_MINUTE
    return {
        **contact,
        "from_picked": _measure(here, contact),
        "age": f"{minutes:g} min ago" if minutes else None,
    }


def _has_bare_bearing(unit: GameUnit, contact: GameContact) -> bool:
    """Return True if a unit has a bearing on a ship or submarine from which it could work out a range."""
    bearings = (
        seen for seen in contact["sightings"] if not seen["has_range"] and seen["medium"] != "infrared"
    )
    return contact["kind"] in ("ship", "submarine") and any(seen["by"] == unit["id"] for seen in bearings)


def _groups(own: Sequence[GameUnit]) -> dict[str, str]:
    """Return the ids of each group that one tap picks, by its name: the ships, and each type of aircraft."""
    members: dict[str, list[str]] = {}
    is_one_side = len({unit["side"] for unit in own}) == 1
    for unit in own:
        if unit["ship"] or (unit["aircraft"] and unit["aircraft"]["status"] == "airborne"):
            name = "ships" if unit["ship"] else unit["class_name"]
            members.setdefault(f"All {name}" if is_one_side else f"{unit['side']}: {name}", []).append(
                unit["id"]
            )
    return {name: ",".join(ids) for name, ids in members.items() if len(ids) > 1}


def _switches(group: Sequence[GameUnit]) -> Iterator[dict[str, object]]:
    """Yield each setting that some unit of a group has, with its choices and the one that they all share."""
    on_or_off: dict[Any, str] = {True: "On", False: "Off"}
    settings = {
        "radar": ("Radar", on_or_off),
        "active_sonar": ("Active sonar", on_or_off),
        "defense": ("Automatic fire", _DEFENSES),
    }
    for name, (label, choices) in settings.items():
        if values := {dict(_on_plot(unit))[name] for unit in group} - {None}:
            buttons = [(json.dumps(value), text, values == {value}) for value, text in choices.items()]
            yield {"name": name, "label": label, "buttons": buttons}


def _shot_rows(eyes: Seat, view: GameView, contact: GameContact, picked: Sequence[GameUnit]) -> list[ShotRow]:
    """Return the rows for a contact, those that can fire first. Picked units share one, as does a flight."""
    leaders = {
        unit["id"]: (unit["aircraft"] or {"flight": [unit["id"]]})["flight"][0] for unit in view["units"]
    }
    leaders |= {unit["id"]: "" for unit in picked}
    rows: dict[tuple[object, ...], ShotRow] = {}
    for option in reading.shots_for(eyes, contact["track"]):
        key = (
            not option["can_fire"],
            not option["can_wait"],
            leaders[option["unit"]],
            option["weapon"],
            option["ordered"],
        )
        row = rows.setdefault(key, ShotRow(option))
        row.units.append(option["unit"])
        if option["why_not"]:
            row.reasons.setdefault(option["why_not"], []).append(option["unit"])
    return [rows[key] for key in sorted(rows, key=lambda key: (key[1], bool(key[2]), key[0]))]


def _latest(view: GameView) -> list[LogEntry]:
    """Return what happened in the turn that has just run, or so far in one that has paused."""
    is_paused = cast(PlotView, view["plot"])["phase"] == "reaction"
    times = {view["time"], format_turn(turn_of_day(view["time"]) - (not is_paused))}
    return [
        entry
        for entry in view["log"]
        if "result" in entry and entry["time"] in times and entry["column"] != "turn"
    ]


def _news(view: GameView, *, is_truth: bool) -> Iterator[LogEntry]:
    """Yield the log's entries, the latest turn first, and in order within a turn."""
    entries = (
        entry for entry in view["log"] if not (is_truth and entry["column"] == "turn" and "secret" in entry)
    )
    for _, turn in reversed([(time, list(turn)) for time, turn in groupby(entries, itemgetter("time"))]):
        yield from turn


def _chart(
    view: GameView, picked: Sequence[GameUnit], contact: GameContact | None, group: Sequence[GameUnit]
) -> dict[str, object]:
    """Return what `plot.js` draws."""
    teams = list(dict.fromkeys(side["team"] for side in view["sides"]))
    team_of = {side["name"]: teams.index(side["team"]) for side in view["sides"]}
    shown = ("id", "name", "east_nm", "north_nm", "course_deg", "speed_kts", "sunk")
    return {
        "units": [
            {name: dict(unit)[name] for name in shown}
            | {
                "team": team_of[unit["side"]],
                "kind": _on_plot(unit)["kind"],
                "heading_for": _on_plot(unit)["heading_for"],
            }
            for unit in view["units"]
            if _position(unit) and not (unit["aircraft"] and unit["aircraft"]["status"] == "aboard")
        ],
        "airfields": [airfield for airfield in view["airfields"] if airfield["east_nm"] is not None],
        "contacts": view["contacts"],
        "weapons": cast(PlotView, view["plot"])["weapons"],
        "buoys": cast(PlotView, view["plot"])["buoys"],
        "picked": [unit["id"] for unit in picked],
        "from": _position(picked[0]) if picked else None,
        "arcs": _on_plot(picked[0])["arcs"] if len(picked) == 1 else [],
        "track": contact and contact["track"],
        "group": [unit["id"] for unit in group if not _on_plot(unit)["can_enter"]],
        "placeable": [unit["id"] for unit in group if view["side"] is None or _on_plot(unit)["can_enter"]],
        "eyes": view["side"],
        "moment": f"{view['time']} {cast(PlotView, view['plot'])['phase'] == 'reaction'}",
    }
