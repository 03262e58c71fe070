"""A platform's weapons and sensors as the arcs that SimPlot draws round a unit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import rules
from rules.basis import MARKS
from rules.harpoon.derived.armament import fired_by
from rules.harpoon.ratings.rating import as_played
from rules.parts import chosen_load
from rules.records import Record
from rules.references import Reference

Span = tuple[float, float]
"""Where an arc starts, clockwise from the bow, and how far it sweeps."""

ALL_ROUND: Span = 0, 360
_COLORS = {
    "air": "00A0FF",
    "surface": "FF0000",
    "submarine": "FF8000",
    "radar": "FFFF00",
    "active": "00FF00",
    "passive": "00FFFF",
}


class Arc(NamedTuple):
    name: str
    purpose: str
    """What a weapon attacks, or how a sensor finds."""
    range_nm: float | None
    basis: str | None
    span: Span = ALL_ROUND
    min_range_nm: float | None = None

    def as_saved(self) -> dict[str, Any]:
        return {
            "Tag": "",
            "Label": f"{self.name}, {self.purpose}{MARKS.get(self.basis or '', '')}",
            "MinRange": float(self.min_range_nm or 0),
            "MaxRange": float(self.range_nm or 0),
            "StartAngle": float(self.span[0]),
            "ArcAngle": float(self.span[1]),
            "ArcColor": f"&h00{_COLORS[self.purpose]}",
            "IsFilled": False,
            "IsVisible": False,
        }


def of_sensors(platform: Record, documents: Mapping[str, Record]) -> Iterator[Arc]:
    """A radar's range is that against a Large target, whatever the horizon."""
    for fitted in platform["sensors"]:
        sensor = as_played(documents[fitted["sensor"]])
        name, derived = sensor["name"], sensor["derived"]
        if Reference(fitted["sensor"]).collection == "sonars":
            for mode in ("active", "passive"):
                field = f"{mode}_range_nm"
                if sensor[field] != 0:
                    yield Arc(
                        name, mode, sensor[field], "estimated" if field in sensor["estimated"] else None
                    )
        else:
            sweep = platform["derived"].get("radar_arc_deg") or 360
            span = (-sweep / 2 % 360, sweep) if sweep < 360 else ALL_ROUND
            yield Arc(name, "radar", derived["large_nm"], derived["basis"]["large_nm"], span)


def of_mounts(ship: Record, tables: rules.Tables) -> Iterator[Arc]:
    weapons = {one["weapon"]: one for one in ship["derived"]["weapons"]}
    for line in ship["mounts"]:
        for number in range(line["count"]):
            codes = line["arcs"][number] if line["arcs"] else []
            place = " ".join(filter(None, ["&".join(codes), f"#{number + 1}" * (line["count"] > 1)]))
            for weapon in (weapons[one] for one in dict(fired_by(line)) if one in weapons):
                for span in _spans(codes, tables):
                    yield from _of_weapon(weapon, place, span)


def of_load(aircraft: Record, unit: Record, own: Sequence[Record]) -> Iterator[Arc]:
    """With the choice of load left open, the weapons of every load. A bomb has no range, and no arc."""
    loads = aircraft["derived"]["ordnance_loads"]
    if unit["loadout"] and (index := chosen_load(aircraft, unit["loadout"])) is not None:
        loads = [loads[index]]
    weapons = {one["weapon"]: one for one in own or [one for load in loads for one in load["weapons"]]}
    for weapon in weapons.values():
        is_dropped = weapon["kind"] != "missile" and Reference(weapon["weapon"]).collection == "air-ordnance"
        yield from (arc for arc in _of_weapon(weapon, "", ALL_ROUND) if arc.range_nm or not is_dropped)


def _of_weapon(weapon: Record, place: str, span: Span) -> Iterator[Arc]:
    name = f"{weapon['name']} ({place})" if place else weapon["name"]
    for attack in weapon["attacks"] or [{"target": "surface", "range_nm": None}] * (not weapon["kind"]):
        yield Arc(name, attack["target"], attack["range_nm"], weapon["basis"], span, weapon["min_range_nm"])


def _spans(codes: Sequence[str], tables: rules.Tables) -> list[Span]:
    """The arcs of one mount, with those that touch or overlap joined."""
    rows = [tables.table("arcs").rows[code] for code in codes]
    sweeps = [(row["from_deg"], (row["to_deg"] - row["from_deg"]) % 360 or 360) for row in rows]
    degrees = {(start + step) % 360 for start, sweep in sweeps for step in range(sweep)}
    starts = sorted(one for one in degrees if (one - 1) % 360 not in degrees)
    return [
        (start, next(step for step in range(360) if (start + step) % 360 not in degrees)) for start in starts
    ] or [ALL_ROUND]
