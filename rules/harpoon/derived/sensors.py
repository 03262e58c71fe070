"""The derived values of Annexes J, L and M."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from rules.exact import json_number
from rules.harpoon import radar, sonar
from rules.harpoon.line_of_sight import Height, fixed_range
from rules.harpoon.ratings.rating import Rated
from rules.harpoon.shared_types import Altitude
from rules.working import Working
from rules.worksheet import UNKNOWN, Worksheet, one_step, recall

Covered = Literal["surface", Altitude, "below", "level", "one-above", "two-above"]

# Each row of a radar's coverage, with an observer and a target that stand for it.
_FROM_A_SHIP: Mapping[Covered, tuple[Height, Height]] = {
    "surface": ("medium-ship", "medium-ship"),
    "very-low": ("medium-ship", "very-low"),
    "low": ("medium-ship", "low"),
    "medium": ("medium-ship", "medium-altitude"),
    "high": ("medium-ship", "high"),
    "very-high": ("medium-ship", "very-high"),
}
_FROM_THE_AIR: Mapping[Covered, tuple[Height, Height]] = {
    "surface": ("medium-altitude", "medium-ship"),
    "below": ("high", "medium-altitude"),
    "level": ("medium-altitude", "medium-altitude"),
    "one-above": ("medium-altitude", "high"),
    "two-above": ("medium-altitude", "very-high"),
}
_RANGES = tuple(radar.RANGE_FIELDS.values())


class Coverage(radar.RadarRanges):
    target: Annotated[
        Covered,
        "surface, or an air target's altitude band. For an aircraft's radar, the band is below, level,"
        " one-above or two-above.",
    ]


class RadarDerived(radar.RadarRanges, Rated):
    coverage: Annotated[
        list[Coverage] | None, "Its ranges at each altitude that it covers, before the horizon."
    ]


class Zone(TypedDict):
    range_nm: Annotated[float, "The zone's range."]
    active_detect_pct: Annotated[int | None, "The chance of an active detection in it."]
    passive_detect_pct: Annotated[int | None, "The chance of a passive detection in it."]


class SonarDerived(Rated):
    active_across_layer_nm: Annotated[float | None, "Its active range with the layer in between."]
    passive_across_layer_nm: Annotated[float | None, "Its passive range with the layer in between."]
    zones: Annotated[list[Zone] | None, "Its convergence zones."]


def fill_radar(sheet: Worksheet) -> None:
    """Store a radar's range for each size of target and its `coverage`, and list its unknown figures."""
    airborne = sheet.collection == "air-radars"
    types = tuple(sheet["types"] or ())
    if types == ("passive-ir",):
        for index, field in enumerate(_RANGES):
            sheet.take_or_apply(field, "5.5.3", _infrared_range, given=_RANGES[:index])
    else:
        sheet.take("large_nm", "large_nm", "5.2.1")
        sheet.take_or_apply("small_nm", "5.2.1", radar.small_range_nm, "large_nm", given=("very_small_nm",))
        sheet.take_or_apply("very_small_nm", "5.2.1", radar.very_small_range_nm, "large_nm", "small_nm")
    if airborne and sheet["range_only"]:
        sheet.put("coverage", one_step("5.2.5.4", [], "A range-only radar cannot search"), "range_only")
        return
    figures = (types, airborne, airborne and bool(sheet["look_down"]), *(sheet[field] for field in _RANGES))
    coverage = recall(sheet.tables, _coverage, *figures) if types else UNKNOWN
    sheet.put("coverage", coverage, "types", *["look_down"] * airborne, *_RANGES)
    sheet.need("types", "large_nm", "detect_pct")


def _infrared_range(work: Working, *of_larger_targets: float | None) -> float:
    """Return an infrared scanner's range, but no more than its range against any larger target."""
    limits = [range_nm for range_nm in of_larger_targets if range_nm is not None]
    return min([json_number(fixed_range(work, "passive-ir")), *limits])


def _coverage(
    work: Working, types: tuple[str, ...], airborne: bool, look_down: bool, *ranges: float | None
) -> list[Coverage]:
    """Return a radar's ranges by target size, for the surface and each altitude that it covers."""
    # An infrared scanner covers the same altitudes as a surface search radar (5.5.3).
    types = tuple("surface" if kind == "passive-ir" else kind for kind in types)
    rows: list[Coverage] = []
    for name, (observer, target) in (_FROM_THE_AIR if airborne else _FROM_A_SHIP).items():
        share = radar.share_pct(types, observer, target, look_down=look_down)
        if work.step("5.2.5" if airborne else "5.2.4", share, "Its share of range in %, against {}", name):
            large, small, very_small = (
                None if nm is None else radar.percent_of_range(nm, share) for nm in ranges
            )
            rows.append({"target": name, "large_nm": large, "small_nm": small, "very_small_nm": very_small})
    return rows


def fill_sonar(sheet: Worksheet) -> None:
    """Store a sonar's ranges across the layer and its convergence `zones`, and list its unknown figures."""
    for mode in ("active", "passive"):
        sheet.apply(f"{mode}_across_layer_nm", sonar.across_the_layer, f"{mode}_range_nm")
        sheet.need(f"{mode}_range_nm", *([] if sheet[f"{mode}_range_nm"] == 0 else [f"{mode}_detect_pct"]))
    figures = ("active_detect_pct", "passive_detect_pct", "active_range_nm", "passive_range_nm")
    sheet.apply("zones", _convergence_zones, "convergence_zones", given=figures)
    sheet.need("kind", "endurance_min" if sheet["kind"] == "sonobuoy" else "convergence_zones")


def _convergence_zones(
    work: Working, count: int, active_pct: int | None, passive_pct: int | None, *ranges: float | None
) -> list[Zone]:
    """Return each zone's range and chances. A mode's is None if it is unknown or the mode's range is 0."""
    active, passive = (
        [None] * count if pct is None or reach == 0 else sonar.zone_chances(work, pct, count)
        for pct, reach in zip((active_pct, passive_pct), ranges, strict=True)
    )
    return [
        {"range_nm": reach, "active_detect_pct": active[zone], "passive_detect_pct": passive[zone]}
        for zone, reach in enumerate(sonar.zone_ranges(work, count))
    ]
