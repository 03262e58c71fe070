"""Annex N: a scenario's start time, sea and visibility. Our copy lacks it, so the odds are reconstructed."""

import hashlib
from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.basis import RECONSTRUCTED
from rules.errors import RuleError
from rules.exact import Number, half_up, json_number, to_fraction
from rules.records import Record
from rules.working import Working

_RULE = "Annex N"


class EnvironmentResult(TypedDict):
    start_time: Annotated[str | None, "When the first turn starts, on the 24-hour clock: 0910."]
    sea_state: Annotated[int | None, "The sea state."]
    wind_kts: Annotated[float | None, "The wind's speed."]
    wave_height_ft: Annotated[float | None, "The height of the seas."]
    wind_from_deg: Annotated[int | None, "The bearing that the wind blows from."]
    visibility_pct: Annotated[int | None, "Visibility by day, as a share of the normal range."]
    night_visibility_pct: Annotated[int | None, "Visibility at night."]


def environment(
    work: Working,
    seed: Annotated[int, Ask("Any number. The same seed always gives the same weather.", None, 0, 2**31 - 1)],
    sea_state: Annotated[int | None, Ask("A sea state to use instead of rolling one.", None, 0, 9)] = None,
    visibility_pct: Annotated[
        int | None, Ask("A visibility to use instead of rolling one.", "%", 0, 100)
    ] = None,
) -> EnvironmentResult:
    """Roll a random start time, sea state, wind and visibility."""
    time = roll_start_time(work, seed)
    state = roll_sea_state(work, seed) if sea_state is None else sea_state
    wind, waves, bearing = wind_kts(work, state), wave_height_ft(work, state), roll_wind_from_deg(work, seed)
    visibility = roll_visibility(work, seed) if visibility_pct is None else visibility_pct
    return {
        "start_time": time,
        "sea_state": state,
        "wind_kts": wind,
        "wave_height_ft": waves,
        "wind_from_deg": bearing,
        "visibility_pct": visibility,
        "night_visibility_pct": night_visibility_pct(work, visibility),
    }


def roll_start_time(work: Working, seed: int) -> str:
    hour, turn = divmod(_roll_die(seed, "time", 24 * 6), 6)
    text = "The start time: any Intermediate Turn of the day"
    return work.step(_RULE, f"{hour:02}{turn}0", text, basis=RECONSTRUCTED)


def roll_wind_from_deg(work: Working, seed: int) -> int:
    text = "The wind's bearing: any multiple of 10°"
    return work.step(_RULE, 10 * _roll_die(seed, "wind", 36), text, basis=RECONSTRUCTED)


def roll_sea_state(work: Working, seed: int) -> int:
    return _roll_row(work, seed, "sea-state", "sea_state")


def roll_visibility(work: Working, seed: int) -> int:
    return _roll_row(work, seed, "visibility", "visibility_pct")


def sea_state_of_wind(work: Working, wind: Number) -> int | None:
    """Return the sea state whose wind is nearest (the lower in a tie), or None if no row has a wind."""
    rows = [row for row in _annex_n_rows(work, "sea-state", "sea_state") if row.get("wind_kts") is not None]
    if not rows:
        return None
    row = min(rows, key=lambda row: abs(to_fraction(row["wind_kts"]) - to_fraction(wind)))
    work.rests_on(work.tables.basis_of("environment", row["key"], "sea_state", "wind_kts"))
    text = "The sea that a wind of {} kts raises"
    return work.step(_RULE, int(row["sea_state"]), text, wind, basis=RECONSTRUCTED)


def wind_kts(work: Working, sea_state: int) -> float | None:
    return _sea_state_figure(work, sea_state, "wind_kts", "The wind of sea state {}, in kts")


def wave_height_ft(work: Working, sea_state: int) -> float | None:
    return _sea_state_figure(work, sea_state, "wave_height_ft", "The seas of sea state {}, in ft")


def night_visibility_pct(work: Working, visibility_pct: int) -> int:
    return work.step("5.4.1", half_up(Fraction(visibility_pct, 3)), "A third of {}% at night", visibility_pct)


def _sea_state_figure(work: Working, sea_state: int, field: str, text: str) -> float | None:
    """Return a field of Annex N's row for this sea state, or None if it is empty. `text` words the step."""
    for row in _annex_n_rows(work, "sea-state", "sea_state"):
        if row["sea_state"] == sea_state and row.get(field) is not None:
            work.rests_on(work.tables.basis_of("environment", row["key"], "sea_state", field))
            return work.step(_RULE, json_number(row[field]), text, sea_state)
    return None


def _annex_n_rows(work: Working, kind: str, sort_by: str) -> list[Record]:
    return sorted(work.tables.of_kind("environment", kind).values(), key=lambda row: row[sort_by])


def _roll_row(work: Working, seed: int, kind: str, field: str) -> int:
    """Roll a row of Annex N, and return its `field`. The chances are weights, and need not add up to 100."""
    rows = _annex_n_rows(work, kind, field)
    pips = [row for row in rows for _ in range(row.get("chance_pct") or 0)]
    if not pips:
        raise RuleError(f"Give a {kind} row of Annex N (environment) a chance first.")
    for row in rows:
        work.rests_on(work.tables.basis_of("environment", row["key"], field, "chance_pct"))
    roll = _roll_die(seed, kind, len(pips))
    row, text = pips[roll], "A roll of {} in {} gives {}"
    return work.step(_RULE, int(row[field]), text, roll + 1, len(pips), row["name"], basis=RECONSTRUCTED)


def _roll_die(seed: int, purpose: str, sides: int) -> int:
    """Return a seeded roll from 0 to `sides` - 1. Each purpose has its own hash, so rolls are independent."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()) % sides
