"""The horizon (5.8), and what the eye and infrared sensors see within it (5.4, 5.5, 5.6)."""

from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.basis import RECONSTRUCTED, RULEBOOK
from rules.errors import RuleError
from rules.exact import clamp_pct, half_up, json_number, power, to_fraction
from rules.harpoon.shared_types import Night, Range, SeaState, level_of
from rules.messages import Message
from rules.working import Working

Height = Literal[
    "very-high",
    "high",
    "medium-altitude",
    "low",
    "very-low",
    "large-ship",
    "medium-ship",
    "small-ship",
    "periscope",
]
FixedRangeSensor = Literal[
    "flir", "flir-known-bearing", "flir-snorkel", "irst", "passive-ir", "mad-shallow", "mad-intermediate"
]
_BAND = (("medium", "medium-altitude"),)
Observer = Annotated[Height, Ask("The searching unit's altitude or size.", spellings=_BAND)]
Sought = Annotated[Height, Ask("The target's altitude or size.", spellings=_BAND)]

AIRBORNE: tuple[Height, ...] = ("very-low", "low", "medium-altitude", "high", "very-high")
"""The heights of aircraft, lowest first."""

_METERS_PER_FOOT = Fraction("0.3048")
_SENSOR_RULES = {"mad": "5.6", "flir": "5.5.2", "irst": "5.5.1", "passive": "5.5.3"}


def height_of(band: str) -> Height:
    """Return the Line of Sight tables' name for an altitude band."""
    return AIRBORNE[level_of(band)]


class RangeResult(TypedDict):
    range_nm: Annotated[float, "The greatest range."]


class ChanceResult(TypedDict):
    chance_pct: Annotated[int, "The chance, on D100."]


def horizon(
    work: Working,
    medium: Annotated[Literal["radar", "visual", "esm"], Ask("What the sensor uses. Infrared is visual.")],
    observer: Observer,
    target: Sought,
) -> RangeResult:
    """Calculate the line of sight between two units."""
    return {"range_nm": horizon_nm(work, medium, observer, target)}


def horizon_nm(work: Working, medium: str, observer: Height, target: Height) -> int:
    """Return the radar, visual or ESM horizon: from the table, or computed if its cell is empty."""
    if medium == "esm":
        radar = horizon_nm(work, "radar", observer, target)
        return work.step("5.7", half_up(Fraction(11 * radar, 10)), "ESM reaches 110% of the radar horizon")
    table = f"{medium}-line-of-sight"
    for row, column in ((observer, target), (target, observer)):
        if work.has_cell(table, row, column):
            cell = work.whole(table, row, column)
            return work.step("5.8", cell, "The table's cell for {} and {}", row, column)
    meters = [work.number("line-of-sight-heights", unit, f"{medium}_m") for unit in (observer, target)]
    work.step("5.8", meters, "The {} heights of {} and {}, in m", medium, observer, target)
    factor = work.number("horizon-factors", medium, "factor")
    feet = [height / _METERS_PER_FOOT for height in meters]
    reach = half_up(factor * sum(power(height, Fraction(1, 2)) for height in feet))
    text = "The {} horizon in nm: {} × (√{} ft + √{} ft)"
    return work.step("5.8", reach, text, medium, factor, *(json_number(height, 2) for height in feet))


def visual_sighting(
    work: Working,
    observer: Observer,
    target: Sought,
    target_speed_kts: Annotated[
        Fraction | None, Ask("A ship's speed, whose wake an aircraft sees.", "kts", 0, 200)
    ] = None,
    target_large: Annotated[bool, Ask("The target is a large aircraft.")] = False,
    visibility_pct: Annotated[int, Ask("Visibility, from Annex N.", "%", 0, 100)] = 100,
    night: Night = False,
) -> RangeResult:
    """Calculate the range at which lookouts or aircrew sight a ship or an aircraft."""
    if target == "periscope":
        raise RuleError("For a periscope, use the periscope sighting calculator.", "target")
    reach = Fraction(horizon_nm(work, "visual", observer, target))
    if target in AIRBORNE:
        # The section on sighting from ships is not in our copy, so lookouts get an aircrew's ranges.
        work.rests_on(RULEBOOK if observer in AIRBORNE else RECONSTRUCTED)
        size = "large-aircraft" if target_large else "small-aircraft"
        reach = min(reach, fixed_range(work, "contrails" if target in ("high", "very-high") else size))
    elif observer in AIRBORNE:
        reach = min(reach, _wake_range_nm(work, target_speed_kts))
    if visibility_pct != 100:
        reach = reach * visibility_pct / 100
        work.step("5.4.1", reach, "In {}% visibility", visibility_pct, basis=RECONSTRUCTED)
    if night and observer != "periscope":
        reach = work.step("5.4.1", reach / 3, "A third at night")
    return {"range_nm": work.step("5.4.1", half_up(reach), "Sighting range in nm")}


def _wake_range_nm(work: Working, speed_kts: Fraction | None) -> Fraction:
    """Return how far off an aircraft sees a ship's wake. Raise `RuleError` if the speed is None."""
    if speed_kts is None:
        message = Message("An aircraft sights a ship by its wake, so give {target_speed_kts}.")
        raise RuleError(message, "target_speed_kts")
    wake = min(35, max(10, 5 * half_up(speed_kts / 5)))
    return work.step("5.4.2", Fraction(wake), "A wake at {} kts: the nearest 5 nm, from 10 to 35", speed_kts)


def periscope_sighting(
    work: Working, range_nm: Range, sea_state: SeaState, night: Night = False
) -> ChanceResult:
    """Calculate the chance of sighting a periscope or a mast in one turn."""
    pct = work.step("5.4.4", 30 - range_nm**2 - 5 * sea_state, "30% − {}² − {} × 5%", range_nm, sea_state)
    if night:
        pct = work.step("5.4.4", pct / 3, "A third at night")
    near = periscope_range_nm(night=night)
    sighted = max(clamp_pct(pct), int(range_nm <= near))
    return {"chance_pct": work.step("5.4.4", sighted, "The chance; at least 1% within {} nm", near)}


def periscope_range_nm(*, night: bool) -> int:
    """Return the range within which there is always some chance of sighting a periscope."""
    return 2 if night else 6


def sensor_range(
    work: Working,
    sensor: Annotated[FixedRangeSensor, Ask("The sensor, and what it looks for.")],
    titanium_hull: Annotated[bool, Ask("MAD seeks a submarine with a titanium hull.")] = False,
) -> RangeResult:
    """Look up the fixed range of FLIR, IRST, a ship's infrared scanner or MAD."""
    reach = fixed_range(work, sensor)
    if titanium_hull and sensor.startswith("mad"):
        reach = work.step("5.6", reach / 2, "Halved for a titanium hull")
    return {"range_nm": json_number(reach)}


def fixed_range(work: Working, sensor: str) -> Fraction:
    """Return the range in nm from this row of the table `sensor-ranges`."""
    rule = _SENSOR_RULES.get(sensor.split("-")[0], "5.4.2")
    meaning = work.rows("sensor-ranges")[sensor]["meaning"]
    return work.step(rule, to_fraction(work.cell("sensor-ranges", sensor, "range_nm")), "{}, in nm", meaning)
