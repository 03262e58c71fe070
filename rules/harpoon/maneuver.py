"""What a ship's size decides: how it turns and changes speed, and the seas that it can fly aircraft in."""

import re
from typing import Annotated, Literal, TypedDict, cast

from rules.arguments import Ask
from rules.errors import RuleError
from rules.harpoon.shared_types import DamagePoints
from rules.messages import Message
from rules.working import Working

SizeClass = Literal["small", "medium", "large"]
RadarSize = Literal["very-small", "small", "large"]

SIZE_ROWS = ("small", "lower-medium", "upper-medium", "large")

_CHANGES = "speed-and-course-changes"
_LIMITS = {"turn_deg": "Turn", "accel_kts": "Acceleration", "decel_kts": "Deceleration"}
# A combined plant is CO, then its parts joined by A(nd) or O(r): CODAG, COGOG, CODLAG, COGES. CODAD has no G.
_GAS_TURBINE = re.compile(r"\bCO(?=[ADELNOSXG]*G)[ADELNOSXG]{3,6}\b|\bgas[\s-]*turb|\bGT\b", re.IGNORECASE)


class Handling(TypedDict):
    turn_deg: Annotated[int | None, "The greatest course change in a Tactical Turn."]
    accel_kts: Annotated[int | None, "The speed that it can gain in a Tactical Turn."]
    decel_kts: Annotated[int | None, "The speed that it can lose in a Tactical Turn; double in a crash back."]


class ManeuverResult(Handling):
    size_class: Annotated[SizeClass, "Its size, by damage points."]
    radar_size: Annotated[RadarSize, "Its size as a radar contact."]


class SafeSeaStateResult(TypedDict):
    sea_state: Annotated[int, "The highest sea state in which aircraft launch and land safely."]


def maneuver(
    work: Working,
    damage_points: DamagePoints,
    propulsion: Annotated[str, Ask("Its machinery: Steam, Diesel, Nuclear, COGAG, gas turbine.")] = "",
    submerged: Annotated[bool, Ask("It is a submerged submarine.")] = False,
    running_silent: Annotated[bool, Ask("The submerged submarine is running silent.")] = False,
) -> ManeuverResult:
    """Calculate a ship's size, and how fast it turns and changes speed."""
    if running_silent and not submerged:
        message = Message("{running_silent} needs {submerged}: only a submerged submarine runs silent.")
        raise RuleError(message, "running_silent")
    size, on_radar = size_class(work, damage_points), radar_size(work, damage_points)
    if submerged:
        return {"size_class": size, "radar_size": on_radar, **submerged_handling(work, running_silent)}
    return {
        "size_class": size,
        "radar_size": on_radar,
        "turn_deg": turn_deg(work, damage_points),
        "accel_kts": accel_kts(work, damage_points, propulsion),
        "decel_kts": decel_kts(work, damage_points, propulsion),
    }


def safe_sea_state(
    work: Working,
    damage_points: DamagePoints,
    stabilizers: Annotated[Literal["none", "single", "dual"], Ask("The ship's stabilizers.")] = "none",
    recovery_system: Annotated[bool, Ask("It has helicopter recovery gear: Bear Trap, RAST.")] = False,
) -> SafeSeaStateResult:
    """Calculate the highest sea state in which a ship can launch and land aircraft."""
    return {"sea_state": highest_safe_sea_state(work, damage_points, stabilizers, recovery_system)}


def highest_safe_sea_state(work: Working, points: int, stabilizers: str | None, recovery: bool | None) -> int:
    """Return the highest sea state for safe flying from a ship of this many damage points (4.3.5)."""
    size = size_class(work, points)
    conditions = {
        "ship": True,
        "single-stabilizers": stabilizers == "single",
        "dual-stabilizers": stabilizers == "dual",
        "medium-ship": size == "medium",
        "large-ship": size == "large",
        "recovery-system": bool(recovery),
    }
    return work.step("4.3.5", work.modifiers("safe-sea-state", "sea_state", conditions), "Safe sea state")


def size_class(work: Working, damage_points: int) -> SizeClass:
    size = cast(SizeClass, work.band("ship-sizes", "from_points", damage_points))
    return work.step("4.1", size, "Size of a ship of {} points", damage_points)


def radar_size(work: Working, damage_points: int) -> RadarSize:
    size = cast(RadarSize, work.band("radar-sizes", "from_points", damage_points))
    return work.step("5.2.2.1", size, "Radar size of a ship of {} points", damage_points)


def has_gas_turbines(propulsion: str) -> bool:
    return bool(_GAS_TURBINE.search(propulsion))


def turn_deg(work: Working, damage_points: int) -> int:
    """Return the greatest course change in a Tactical Turn for a ship of this size."""
    row = work.band(_CHANGES, "from_points", damage_points, SIZE_ROWS)
    return work.step(
        "4.1", work.whole(_CHANGES, row, "turn_deg"), "Turn of a ship of {} points", damage_points
    )


def accel_kts(work: Working, damage_points: int, propulsion: str | None) -> int | None:
    """Return the speed that a ship can gain in a turn, or None if it depends on her unknown propulsion."""
    return _speed_change(work, "accel_kts", damage_points, propulsion)


def decel_kts(work: Working, damage_points: int, propulsion: str | None) -> int | None:
    """Return the speed that a ship can lose in a turn, or None if it depends on her unknown propulsion."""
    return _speed_change(work, "decel_kts", damage_points, propulsion)


def _speed_change(work: Working, column: str, points: int, propulsion: str | None) -> int | None:
    """Return a ship's acceleration or deceleration, or None if unknown machinery could change it."""
    if has_gas_turbines(propulsion or ""):
        return _read_limit(work, "gas-turbine", column, "with gas turbines")
    limit = _read_limit(work, work.band(_CHANGES, "from_points", points, SIZE_ROWS), column, "at that size")
    if propulsion is None and limit != _read_limit(work, "gas-turbine", column, "with gas turbines"):
        return None
    return limit


def submerged_handling(work: Working, running_silent: bool = False) -> Handling:
    """Return a submerged submarine's limits on turning, acceleration and deceleration."""
    row = "running-silent" if running_silent else "submerged"
    turning = row if work.has_cell(_CHANGES, row, "turn_deg") else "submerged"
    when = f"when {row.replace('-', ' ')}"
    return {
        "turn_deg": _read_limit(work, turning, "turn_deg", when),
        "accel_kts": _read_limit(work, row, "accel_kts", when),
        "decel_kts": _read_limit(work, row, "decel_kts", when),
    }


def _read_limit(work: Working, row: str, column: str, when: str) -> int:
    """Return a cell of the speed and course changes table, and note it in a step that ends with `when`."""
    return work.step("4.1", work.whole(_CHANGES, row, column), "{} {}", _LIMITS[column], when)
