"""The Air Combat Phase: tables A-1 to A-7."""

from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.errors import RuleError
from rules.exact import json_number
from rules.micronauts import salvo
from rules.micronauts.lookup import speed_modifier, sum_modifiers, table_key
from rules.micronauts.profile import AircraftType, ClimbRate
from rules.micronauts.salvo import HitsResult, TargetSize, TargetSpeed
from rules.working import Working

Aircraft = Annotated[AircraftType, Ask("The type of aircraft.")]


class AircraftTurn(TypedDict):
    turns: Annotated[str, "The turns allowed in an impulse: a number, or unlimited."]
    turn_deg: Annotated[int, "How far it may turn."]
    template: Annotated[str, "The turning template to use, or none."]


class DiveResult(TypedDict):
    levels: Annotated[int, "The altitude levels that it may drop in an impulse."]
    notes: Annotated[str | None, "What that does to its speed."]


class ClimbResult(TypedDict):
    impulses: Annotated[float, "The impulses that it takes to climb one level."]


class ArcsResult(TypedDict):
    laa: Annotated[str, "The arcs of its light AA."]
    maa: Annotated[str, "The arcs of its medium AA."]
    saa: Annotated[str, "The arcs of its SAA."]


def micronauts_aircraft_turn(
    work: Working,
    aircraft: Aircraft,
    formation: Annotated[bool, Ask("It flies in formation, which matters to a level bomber.")] = False,
) -> AircraftTurn:
    """Look up how a Micronauts aircraft may turn in one impulse."""
    row = "level-bomber-formation" if formation and aircraft == "level-bomber" else aircraft
    table = table_key("A-3")
    result: AircraftTurn = {
        "turns": work.cell(table, row, "turns"),
        "turn_deg": work.whole(table, row, "turn_deg"),
        "template": work.cell(table, row, "template"),
    }
    return work.step("A-3", result, "The row {}", row)


def micronauts_aircraft_dive(work: Working, aircraft: Aircraft) -> DiveResult:
    """Look up a Micronauts aircraft's dive in one impulse. Only a fighter's row of A-2 is filled in."""
    levels = work.step(
        "A-2", work.whole(table_key("A-2"), aircraft, "levels"), "Levels for the row {}", aircraft
    )
    return {"levels": levels, "notes": work.rows(table_key("A-2"))[aircraft].get("notes")}


def micronauts_aircraft_climb(
    work: Working,
    climb_rate: Annotated[ClimbRate, Ask("The aircraft's climb rate.")],
    to_high: Annotated[bool, Ask("It climbs from Medium to High.")] = False,
) -> ClimbResult:
    """Look up how long a Micronauts aircraft takes to climb a level, once A-1 is filled in."""
    impulses = work.number(table_key("A-1"), climb_rate, "high_impulses" if to_high else "lower_impulses")
    return {"impulses": json_number(work.step("A-1", impulses, "Impulses for the row {}", climb_rate))}


def micronauts_aa_arcs(
    work: Working, size_class: Annotated[int, Ask("The ship's size class.", None, 0, 6)]
) -> ArcsResult:
    """Look up the arcs in which a Micronauts ship's AA guns fire."""
    row = work.band(table_key("A-5"), "from_size", size_class)
    laa, maa, saa = (work.cell(table_key("A-5"), row, column) for column in ("laa", "maa", "saa"))
    result: ArcsResult = {"laa": laa, "maa": maa, "saa": saa}
    return work.step("A-5", result, "The row for size class {}", size_class)


def micronauts_bombing(
    work: Working,
    bomber: Annotated[Literal["dive-bomber", "level-bomber"], Ask("The type of bomber.")],
    altitude: Annotated[Literal["low", "medium", "high"], Ask("The altitude that it bombs from.")],
    bombs: Annotated[int, Ask("How many bombs are dropped.", None, 1, 99)],
    target_size_class: TargetSize,
    target_speed_kts: TargetSpeed,
) -> HitsResult:
    """Compute the chance of each number of bomb hits in Micronauts, once A-7 is filled in."""
    if f"{bomber}-{altitude}" not in work.rows(table_key("A-7-modifiers")):
        raise RuleError(f"Table A-7 has no modifier for a {bomber} at {altitude} altitude.", "altitude")
    modifier = sum_modifiers(
        work, "A-7-modifiers", {f"{bomber}-{altitude}": True, f"size-{target_size_class}": True}
    )
    return salvo.hit_odds(work, "A-7", bombs, modifier + speed_modifier(work, "A-7", target_speed_kts))
