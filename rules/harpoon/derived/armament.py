"""What follows from a ship's weapon lines: totals, director numbers, magazines and bearings."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rules.basis import ESTIMATED, RULEBOOK, Basis, weaker
from rules.harpoon.derived.ship_shape import NumberedDirector, Sector
from rules.harpoon.weapon_summary import as_carried
from rules.records import Record
from rules.records.parts import Mount
from rules.references import Reference
from rules.tables import Tables
from rules.working import Working
from rules.worksheet import UNKNOWN, Worksheet, noted, recall

_MountArcs = tuple[str, tuple[tuple[str, ...], ...]]


def fill(sheet: Worksheet) -> None:
    mounts = sheet["mounts"] or ()
    _totals(sheet, mounts)
    _directors(sheet, mounts)
    _weapons(sheet, mounts)
    arcs = [(mount["id"], tuple(map(tuple, mount["arcs"]))) for mount in mounts if not mount.get("pad")]
    sheet.put("bearings", recall(sheet.tables, _bearings, *arcs), "mounts")


def _totals(sheet: Worksheet, mounts: Sequence[Mount]) -> None:
    """Count mounts and aircraft. A warship with no weapon lines is not entered yet, so has no count."""
    known = mounts or sheet["category"] in ("merchant", "auxiliary")
    total = noted(
        "2.2.1.2", sum(mount["count"] for mount in mounts), "The mounts of all lines, pads included"
    )
    sheet.put("computed_total_mounts", total if known else UNKNOWN, "mounts")
    sheet.prefer_printed("total_mounts", "2.2.1.2")
    count = sum(group["count"] for group in sheet["air_group"] or ())
    count += sum(mount["count"] for mount in mounts if carries_aircraft(mount))
    carried = noted("2.2.1.2", count, "The helicopters of its pads, and its air group")
    known = count or sheet["category"] == "submarine" or (known and sheet["category"] != "aviation")
    sheet.put("aircraft_carried", carried if known else UNKNOWN, "mounts", "air_group")


def carries_aircraft(mount: Mount) -> bool:
    return bool(mount.get("pad")) or Reference(mount.get("weapon") or "").collection == "aircraft"


def _directors(sheet: Worksheet, mounts: Sequence[Mount]) -> None:
    directors: list[NumberedDirector] = []
    by_mount: dict[str, list[str]] = {}
    basis: Basis = RULEBOOK
    for mount in mounts:
        own = []
        if fitted := mount.get("director"):
            director = sheet.related.get(f"directors/{fitted['key']}") or {"name": fitted["key"]}
            own = [f"D{len(directors) + number + 1}" for number in range(fitted["count"])]
            directors += [{"id": one, "name": director["name"], "mode": director.get("mode")} for one in own]
            if "mode" in (director.get("estimated") or ()):
                basis = ESTIMATED
        by_mount[mount["id"]] = [*own, *(mount.get("shared_directors") or ())]
    numbered = noted("2.2.1.5.1", directors, "One number for each director, in listing order", basis)
    sheet.put("directors", numbered, "mounts")
    sheet.put(
        "mount_directors", noted("2.2.1.5.1", by_mount, "A line's own directors, then shared ones"), "mounts"
    )


def _weapons(sheet: Worksheet, mounts: Sequence[Mount]) -> None:
    carried: dict[str, dict[str, Any]] = {}
    basis: Basis = RULEBOOK
    for mount in mounts:
        for reference, rounds in fired_by(mount):
            if reference not in carried:
                if reference not in sheet.related:
                    continue
                found = as_carried(sheet.tables, reference, sheet.related)
                carried[reference] = {**found, "mounts": [], "rounds": None, "directors": []}
                basis = weaker(basis, found["basis"])
            weapon = carried[reference]
            if mount["id"] not in weapon["mounts"]:
                weapon["mounts"].append(mount["id"])
            if rounds is not None:
                weapon["rounds"] = (weapon["rounds"] or 0) + rounds
        fired = [carried[one] for one in dict(fired_by(mount)) if one in carried]
        for weapon in [one for one in fired if needs_director(sheet.tables, one)] or fired:
            weapon["directors"] = list(
                dict.fromkeys([*weapon["directors"], *sheet["mount_directors"][mount["id"]]])
            )
    for weapon in carried.values():
        rates = [rounds_per_turn(weapon, one) for one in mounts if one["id"] in weapon["mounts"]]
        weapon["rounds_per_turn"] = None if None in rates else sum(filter(None, rates))
    text = "Each weapon's annex figures, with each load times its number of mounts"
    sheet.put("weapons", noted("2.2.1.5", list(carried.values()), text, basis), "mounts")


def needs_director(tables: Tables, weapon: Record) -> bool:
    """Whether a weapon, given as its summary, needs a director while it flies."""
    row = tables.table("missile-guidance").rows.get(weapon["guidance"], {})
    return bool(row.get("needs_director")) and "fire_and_forget" not in weapon["traits"]


def rounds_per_turn(weapon: Record, mount: Mount) -> int | None:
    """What one weapon line fires in a turn: its tubes or rails, up to a missile's rate of fire (6.1)."""
    collection, tubes = Reference(weapon["weapon"]).collection, (mount.get("barrels") or 1) * mount["count"]
    if collection == "missiles":
        return (
            min(weapon["rate_of_fire"], tubes)
            if weapon["rate_of_fire"] is not None and mount.get("barrels")
            else None
        )
    return None if collection == "guns" else tubes


def fired_by(mount: Mount) -> list[tuple[str, int | None]]:
    """The weapons of a line, each with its rounds over all the line's mounts."""
    fired: list[tuple[str, int | None]] = [
        (load["weapon"], load["count"] * mount["count"]) for load in mount.get("loads") or ()
    ]
    if (weapon := mount.get("weapon")) and not carries_aircraft(mount):
        fired.insert(0, (weapon, None))
    return fired


def _bearings(work: Working, *lines: _MountArcs) -> list[Sector]:
    """The sectors in which the same mounts bear, found by cutting the circle at every edge of an arc."""
    if not lines:
        return work.step("2.2.1.7.2", [], "It has no mounts to bear")
    codes = {code for _, mounts in lines for arcs in mounts for code in arcs}
    spans = {
        code: (work.whole("arcs", code, "from_deg"), work.whole("arcs", code, "to_deg"))
        for code in sorted(codes)
    }
    sectors: list[Sector] = []
    for start, end in pairwise(sorted({0, 360, *(edge for span in spans.values() for edge in span)})):
        open_arcs = {code for code, (a, b) in spans.items() if (start - a) % 360 < ((b - a) % 360 or 360)}
        counts = {
            line: sum(not arcs or not open_arcs.isdisjoint(arcs) for arcs in mounts) for line, mounts in lines
        }
        bearing = {line: count for line, count in counts.items() if count}
        if sectors and sectors[-1]["mounts"] == bearing:
            sectors[-1]["to_deg"] = end
        else:
            sectors.append({"from_deg": start, "to_deg": end, "mounts": bearing})
    work.step("2.2.1.7.2", len(sectors), "Sectors between the edges of its arcs")
    return sectors
