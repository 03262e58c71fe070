"""How far a radar sees a target of each size and altitude (5.2)."""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.basis import RECONSTRUCTED
from rules.errors import RuleError, invalid_argument
from rules.exact import Number, half_up, json_number, power, to_fraction
from rules.harpoon.line_of_sight import AIRBORNE, Height, Observer, RangeResult, Sought, horizon_nm
from rules.harpoon.maneuver import RadarSize
from rules.harpoon.shared_types import SeaState
from rules.messages import Message
from rules.working import Working

RadarType = Literal["surface", "air", "height-finding", "periscope"]
LargeRange = Annotated[Fraction, Ask("The radar's range against a Large target.", "nm", 0, 20_000)]
SmallRange = Annotated[
    Fraction | None, Ask("Against a Small target, if the annex gives it.", "nm", 0, 20_000)
]
VerySmallRange = Annotated[
    Fraction | None, Ask("Against a Very Small target, if the annex gives it.", "nm", 0, 20_000)
]

RANGE_FIELDS = {"large": "large_nm", "small": "small_nm", "very-small": "very_small_nm"}

_USUAL_SIZES: dict[Height, RadarSize] = {
    "large-ship": "large",
    "small-ship": "small",
    "periscope": "very-small",
}
HIGHEST_SEA_FOR_PERISCOPES = 4


class RadarRanges(TypedDict):
    large_nm: Annotated[float | None, "Its range against a Large target."]
    small_nm: Annotated[float | None, "Its range against a Small target."]
    very_small_nm: Annotated[float | None, "Its range against a Very Small target."]


class DetectionResult(TypedDict):
    range_nm: Annotated[float, "The range at which the radar can first detect the target; 0 if never."]
    radar_range_nm: Annotated[float, "The radar's range against that size and altitude."]
    horizon_nm: Annotated[int, "The radar horizon between the two."]
    limited_by: Annotated[Literal["radar", "horizon"], "Which of the two is the lesser."]


def radar_ranges(
    work: Working, large_nm: LargeRange, small_nm: SmallRange = None, very_small_nm: VerySmallRange = None
) -> RadarRanges:
    """Calculate a radar's ranges against Small and Very Small targets, from its range against a Large one."""
    for name, reach, most in (("small_nm", small_nm, large_nm), ("very_small_nm", very_small_nm, small_nm)):
        if reach is not None and reach > (limit := large_nm if most is None else most):
            reason = f"cannot be above {json_number(limit)}, the range against a larger target."
            raise invalid_argument(name, reason)
    work.step("5.2.1", large_nm, "Range against a Large target, in nm", basis="printed")
    small = small_range_nm(work, large_nm, very_small_nm) if small_nm is None else json_number(small_nm)
    very_small = (
        very_small_range_nm(work, large_nm, small) if very_small_nm is None else json_number(very_small_nm)
    )
    return {"large_nm": json_number(large_nm), "small_nm": small, "very_small_nm": very_small}


def small_range_nm(work: Working, large_nm: Number, very_small_nm: Number | None) -> float:
    """Estimate the range against a Small target, kept between the Very Small and the Large range."""
    return _scale_range(work, "small", large_nm, very_small_nm or 0, large_nm)


def very_small_range_nm(work: Working, large_nm: Number, small_nm: Number) -> float:
    """Estimate the range against a Very Small target from the Large range, at most the Small one."""
    return _scale_range(work, "very-small", large_nm, 0, small_nm)


def _scale_range(work: Working, size: str, large_nm: Number, least: Number, most: Number) -> float:
    """Scale the Large range by the fourth root of the target's area, and clamp it to `least` and `most`."""
    areas = [work.number("radar-sizes", row, "area_m2") for row in (size, "large")]
    reach = half_up(to_fraction(large_nm) * power(areas[0] / areas[1], Fraction(1, 4)))
    reach_nm = json_number(min(to_fraction(most), max(to_fraction(least), Fraction(reach))))
    text = "Against a {} target: {} nm × the fourth root of {} m² / {} m²"
    return work.step("5.2.2.1", reach_nm, text, size, large_nm, *areas, basis=RECONSTRUCTED)


def detection(
    work: Working,
    large_nm: LargeRange,
    observer: Observer,
    target: Sought,
    target_size: Annotated[
        RadarSize | None, Ask("The target's size on radar. An aircraft or a medium ship needs it.")
    ] = None,
    types: Annotated[
        tuple[RadarType, ...],
        Ask("The radar's types; surface search if left out.", spellings=(("passive-ir", "surface"),)),
    ] = (),
    small_nm: SmallRange = None,
    very_small_nm: VerySmallRange = None,
    look_down: Annotated[bool, Ask("It is an aircraft's look-down, shoot-down radar.")] = False,
    sea_state: SeaState = 0,
) -> DetectionResult:
    """Calculate the range at which a radar can detect a target: its own range, cut by the horizon."""
    size = target_size or _USUAL_SIZES.get(target)
    if size is None:
        message = Message("A target of {} needs {target_size}: large, small or very-small.", target)
        raise RuleError(message, "target_size")
    if size == "large" or (size == "small" and small_nm is not None):
        radar_ranges(Working(work.tables), large_nm, small_nm, very_small_nm)
        listed = json_number(large_nm if size == "large" or small_nm is None else small_nm)
    else:
        ranges = radar_ranges(work, large_nm, small_nm, very_small_nm)
        listed = ranges["small_nm" if size == "small" else "very_small_nm"] or 0
    share = share_pct(types or ("surface",), observer, target, look_down=look_down)
    if target == "periscope" and sea_state > HIGHEST_SEA_FOR_PERISCOPES:
        share = work.step("5.2.2.1", 0, "No radar finds a periscope over sea state 4")
    return contact(work, listed, share, observer, target)


def contact(work: Working, listed_nm: float, share: int, observer: Height, target: Height) -> DetectionResult:
    """Return the radar's range (`share` percent of the listed one), the horizon, and the lesser of them."""
    rule = "5.2.5" if observer in AIRBORNE else "5.2.4"
    reach = percent_of_range(listed_nm, share)
    work.step(rule, reach, "{}% of its {} nm, against {}", share, listed_nm, target)
    sight = horizon_nm(work, "radar", observer, target)
    return {
        "range_nm": work.step("5.8", min(reach, sight), "The lesser of the radar's range and the horizon"),
        "radar_range_nm": reach,
        "horizon_nm": sight,
        "limited_by": "horizon" if sight < reach else "radar",
    }


def percent_of_range(range_nm: float, share: int) -> float:
    """Return `share` percent of the range, rounded half up to whole nm. At 100 it is not rounded."""
    return json_number(range_nm) if share == 100 else half_up(to_fraction(range_nm) * share / 100)


def share_pct(types: Collection[str], observer: Height, target: Height, *, look_down: bool = False) -> int:
    """Return the percentage of its listed range that a radar has against this target (5.2.4, 5.2.5)."""
    near_the_sea = target not in AIRBORNE[2:]
    if near_the_sea and ("surface" in types or "periscope" in types):
        return 100
    if "air" not in types and "height-finding" not in types:
        return 0
    if observer not in AIRBORNE:
        return 5 if near_the_sea and "height-finding" not in types else 100
    if target not in AIRBORNE:
        return 0
    above = AIRBORNE.index(target) - AIRBORNE.index(observer)
    if above > 2:
        return 0
    return 100 if look_down or above in (0, 1) else 50


def automatic_detection(
    work: Working,
    ranges_nm: Annotated[
        tuple[Fraction, ...], Ask("The range of each unit's radar of one type.", "nm", 0, 20_000)
    ],
) -> RangeResult:
    """Calculate the range within which three or more radars detect without a roll (optional rule)."""
    if len(ranges_nm) < 3:
        raise invalid_argument("ranges_nm", f"needs at least three radars, not {len(ranges_nm)}.")
    third = json_number(sorted(ranges_nm)[-3])
    return {"range_nm": work.step("5.2.2.2", third, "The shortest range of the best three radars")}
