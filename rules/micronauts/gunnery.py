"""The Gunnery Combat Phase: tables C-14 to C-17."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.errors import RuleError, quoted
from rules.exact import json_number
from rules.micronauts import salvo
from rules.micronauts.lookup import band_for, line_for, row_for_roll, speed_modifier, sum_modifiers, table_key
from rules.micronauts.salvo import Range, StraddleResult, TargetSpeed, Weather
from rules.names import fold
from rules.table_checks import Rows
from rules.working import Working

Caliber = Annotated[Fraction, Ask("The guns' caliber.", "in", 0.1, 30)]
Sighting = Literal["visual", "radar-and-visual", "radar", "flashless-flashes", "old-powder-flashes"]

_CATEGORIES = {fold(name): name for name in ("very-light", "light", "medium", "heavy")}
_FLASHES = {"flashless-flashes": "flashless", "old-powder-flashes": "old"}
_RADARS = table_key("C-14-radar")
_CLOSE, _POINT_BLANK, _FEW_GUNS, _SMALL_SHIP = 18, 20, 5, 1


class ShellHitResult(TypedDict):
    location: Annotated[str, "The row of table C-16."]
    boxes: Annotated[int | None, "The boxes to mark. For a critical hit, table C-8 decides."]


def micronauts_gunnery(
    work: Working,
    caliber_in: Caliber,
    guns: Annotated[int, Ask("How many are in the volley.", None, 1, 99)],
    range_kyds: Range,
    target_size_class: Annotated[int, Ask("The target's size class.", None, 0, 6)],
    target_speed_kts: TargetSpeed,
    sighting: Annotated[Sighting, Ask("What the guns are aimed by.")] = "visual",
    radar: Annotated[Literal["A", "B", "C"] | None, Ask("The type of radar, where one is used.")] = None,
    crew: Annotated[Literal["veteran", "trained", "raw"], Ask("The crew's quality.")] = "trained",
    illuminated: Annotated[
        Literal["star-shell", "fire-or-searchlight"] | None, Ask("What lights the target at night.")
    ] = None,
    earlier_firers: Annotated[
        int, Ask("Ships that have fired this category of shell at it.", None, 0, 20)
    ] = 0,
    surfaced_submarine: Annotated[bool, Ask("The target is a surfaced submarine.")] = False,
    straddled_before: Annotated[bool, Ask("It straddled this target in the turn before.")] = False,
    scout_plane: Annotated[bool, Ask("A scout plane is within 10 kyds of the target.")] = False,
    local_control: Annotated[bool, Ask("The guns have no director.")] = False,
    crossing_t: Annotated[bool, Ask("The ship is crossing the target's T.")] = False,
    weather_modifier: Weather = 0,
) -> StraddleResult:
    """Compute the odds of each number of hits from a Micronauts volley, once C-14 and C-15 are filled in."""
    table = table_key("C-14")
    line, band = line_for(work, table, caliber_in, "a caliber"), band_for(work, table, range_kyds, "a range")
    category = _CATEGORIES[fold(work.cell(table, line, "category"))]
    to_hit = work.step(
        "C-14", work.number(table, line, band), "To hit, {} guns at {} kyds", category, range_kyds
    )
    to_hit, modifier = _adjust_for_sighting(work, to_hit, sighting, radar, range_kyds)
    big = category in ("medium", "heavy")
    cases = {
        f"{category}-at-small": big and target_size_class <= _SMALL_SHIP,
        "surfaced-submarine": surfaced_submarine,
        "straddled-before": straddled_before,
        "scout-plane": scout_plane,
        "earlier-firer": earlier_firers,
        "few-guns": big and guns <= _FEW_GUNS,
        illuminated or "star-shell": illuminated is not None,
        "local-control": local_control,
        crew: True,
    }
    modifier += (
        weather_modifier
        + sum_modifiers(work, "C-14-modifiers", cases)
        + speed_modifier(work, "C-14", target_speed_kts)
    )
    chance = salvo.straddle_chance(work, "C-14", to_hit, modifier)
    cases = {
        "crossing-t": crossing_t,
        "close": _CLOSE <= to_hit < _POINT_BLANK,
        "point-blank": to_hit >= _POINT_BLANK,
        category: not big,
    }
    return {
        "to_hit": json_number(to_hit),
        "straddle_modifier": modifier,
        "straddle_chance": json_number(chance, 4),
        **salvo.hit_odds(work, "C-15", guns, sum_modifiers(work, "C-15-modifiers", cases), chance),
    }


def micronauts_shell_hit(
    work: Working,
    caliber_in: Caliber,
    roll: Annotated[int, Ask("The D20 for the location.", None, 1, 20)],
    penetrates: Annotated[bool, Ask("The shell penetrates the armor there.")] = False,
) -> ShellHitResult:
    """Find where a Micronauts shell hits and the boxes that it marks, once C-16 and C-17 are filled in."""
    location = row_for_roll(work, table_key("C-16"), roll)
    work.step("C-16", work.rows(table_key("C-16"))[location]["meaning"], "Location on a roll of {}", roll)
    if location == "critical":
        return {"location": location, "boxes": None}
    column = "near_miss" if location == "dud" else "penetrating" if penetrates else "non_penetrating"
    boxes = work.whole(table_key("C-17"), line_for(work, table_key("C-17"), caliber_in, "a caliber"), column)
    return {"location": location, "boxes": work.step("C-17", boxes, "Boxes, {}", column.replace("_", " "))}


def category_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault for each row whose `category` is not a known category of shell."""
    for name, row in rows.items():
        if row.get("category") is not None and fold(row["category"]) not in _CATEGORIES:
            known = ", ".join(_CATEGORIES.values())
            yield f"Row {name}, column category must be one of {known}, not {quoted(row['category'])}."


def _adjust_for_sighting(
    work: Working, to_hit: Fraction, sighting: Sighting, radar: str | None, range_kyds: Fraction
) -> tuple[Fraction, int]:
    """Return the to-hit number and the roll's modifier for this way of aiming."""
    if sighting == "visual":
        return to_hit, 0
    if sighting in _FLASHES:
        share = work.number(table_key("C-14-flashes"), _FLASHES[sighting], "share")
    elif radar is None:
        raise RuleError("To aim by radar, give its type: A, B or C.", "radar")
    elif range_kyds > work.number(_RADARS, radar, "max_kyds"):
        work.step("C-14", 0, "Type {} radar does not reach that far", radar)
        return (Fraction(0) if sighting == "radar" else to_hit), 0
    elif sighting == "radar-and-visual":
        return to_hit, work.step("C-14", work.whole(_RADARS, radar, "modifier"), "Type {} radar helps", radar)
    else:
        share = work.number(_RADARS, radar, "share")
    reduced = Fraction(math.ceil(to_hit * share))
    return work.step("C-14", reduced, "Unseen: {} of that, rounded up", str(share)), 0
