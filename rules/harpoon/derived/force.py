"""A force's start time and environment: each as it is given, or else rolled from the seed (Annex N)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rules.force_units import find_carrier_index, unit_name
from rules.harpoon import clock, weather
from rules.harpoon.derived.force_year import year_warnings
from rules.harpoon.derived.ship_warnings import has_flight_deck, needs_a_deck
from rules.harpoon.mounts import carries_aircraft
from rules.harpoon.shared_types import SPEED_FIELDS
from rules.records.parts import UnitEntry
from rules.unit_condition import condition_warnings, damage_warnings
from rules.worksheet import Derived, Worksheet


class ForceDerived(weather.EnvironmentResult, Derived):
    night: Annotated[bool | None, "It starts in the dark: as entered, or from the start time."]


def fill_force(sheet: Worksheet) -> None:
    """Store the start time and weather, as entered or else rolled, with warnings about the force's units."""
    sheet.take_or_apply("start_time", "Annex N", weather.roll_start_time, "seed")
    sheet.take_or_apply("night", "5.4.1", clock.is_night, "start_time")
    if sheet["wind_kts"] is None:
        sheet.take_or_apply("sea_state", "Annex N", weather.roll_sea_state, "seed")
    else:
        sheet.take_or_apply("sea_state", "Annex N", weather.sea_state_of_wind, "wind_kts")
    sheet.take_or_apply("wind_kts", "Annex N", weather.wind_kts, "sea_state")
    sheet.apply("wave_height_ft", weather.wave_height_ft, "sea_state")
    sheet.take_or_apply("wind_from_deg", "Annex N", weather.roll_wind_from_deg, "seed")
    sheet.take_or_apply("visibility_pct", "Annex N", weather.roll_visibility, "seed")
    sheet.apply("night_visibility_pct", weather.night_visibility_pct, "visibility_pct")
    units = sheet["units"] or ()
    sheet.warnings += (("units", warning) for unit in units for warning in _start_warnings(sheet, unit))
    sheet.warnings += (("units", warning) for warning in _carrier_warnings(sheet, units))
    sheet.warnings += (("units", warning) for unit in units for warning in _condition_warnings(sheet, unit))
    sheet.warnings += (("units", warning) for warning in year_warnings(sheet.record, sheet.related.get))
    sheet.need("start_time", "sea_state", "wind_kts", "wind_from_deg", "visibility_pct")


def _start_warnings(sheet: Worksheet, unit: UnitEntry) -> Iterator[str]:
    """Yield a warning if the unit starts at an altitude or a speed that it cannot reach."""
    platform, band = sheet.related.get(unit["platform"], {}), unit.get("altitude")
    name = unit["name"] or platform.get("name")
    column = "helicopters" if platform.get("kind") == "helicopter" else "fixed_wing"
    if band and platform.get("kind") and not sheet.tables.table("altitudes").rows[band][column]:
        yield f"{name} cannot fly at {band} altitude (4.3.4)."
    fields = ("speed_kts", "submerged_speed_kts", *SPEED_FIELDS.values())
    speeds = [platform.get(field) or 0 for field in fields]
    if 0 < max(speeds) < (unit.get("speed_kts") or 0):
        yield f"{name} starts at {unit['speed_kts']} kts, above its top speed of {max(speeds)}."


def _condition_warnings(sheet: Worksheet, unit: UnitEntry) -> Iterator[str]:
    """Yield the warnings about a ship's own rounds and her damage."""
    if platform := sheet.related.get(unit["platform"]):
        yield from condition_warnings(unit, platform, sheet.related.get)
        yield from damage_warnings(unit, platform, sheet.tables)


def _carrier_warnings(sheet: Worksheet, units: Sequence[UnitEntry]) -> Iterator[str]:
    """Yield a warning for aircraft that are aboard a ship with no deck or no room for them."""

    def class_name(reference: str) -> str:
        return str(sheet.related.get(reference, {}).get("name", ""))

    aboard: dict[int, list[UnitEntry]] = {}
    for unit in units:
        if unit["aboard"] and (index := find_carrier_index(unit, units, class_name)) is not None:
            aboard.setdefault(index, []).append(unit)
    for index, flights in aboard.items():
        ship, name = sheet.related.get(units[index]["platform"], {}), unit_name(units[index], class_name)
        if has_flight_deck(ship):
            continue
        for unit in flights:
            if needs_a_deck(sheet.related.get(unit["platform"], {})):
                yield f"{class_name(unit['platform'])} needs a flight deck, and {name} has none (4.3.5.1.1)."
        places = [*filter(carries_aircraft, ship.get("mounts") or ()), *(ship.get("air_group") or ())]
        room = units[index]["count"] * sum(place["count"] for place in places)
        if (count := sum(flight["count"] for flight in flights)) > room:
            yield f"{name} has room for {room or 'no'} aircraft, and {count} are aboard."
