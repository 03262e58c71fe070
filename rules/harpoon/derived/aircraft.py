"""An aircraft's derived values (4.3, 5.2.5, 5.3.4.4.1, 6.2.1)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.basis import RECONSTRUCTED, RULEBOOK, Basis, weakest
from rules.exact import half_up, json_number, to_fraction
from rules.harpoon import air_combat, sonar
from rules.harpoon.derived.aircraft_shape import FixedSensor, LoadedWeapon, OrdnanceLoad
from rules.harpoon.line_of_sight import fixed_range, height_of
from rules.harpoon.movement import movement
from rules.harpoon.shared_types import SPEED_FIELDS, level_of
from rules.harpoon.warheads import STRIKE_ORDNANCE
from rules.harpoon.weapon_summary import summarize_with_payload
from rules.load_years import load_year
from rules.references import Reference
from rules.working import Working
from rules.worksheet import UNKNOWN, Worksheet, one_step, recall

_CLIMB_CLASSES = {"helicopter": "helicopter", "jet-fighter": "high-performance"}
_FIXED_SENSORS = {
    "flir": ("flir", "flir-known-bearing", "flir-snorkel"),
    "irst": ("irst",),
    "mad": ("mad-shallow", "mad-intermediate"),
}


def fill_aircraft(sheet: Worksheet) -> None:
    """Write an aircraft's derived values to the worksheet, with its warnings and unknown figures."""
    sheet.apply("altitudes", _usable_altitude_bands, given=("kind", "ceiling_m", *SPEED_FIELDS.values()))
    sheet.apply("can_hover", _can_hover, "kind")
    sheet.take_or_apply("climb_class", "4.3.4", _climb_class, "kind")
    for state in ("loaded", "unloaded"):
        _fill_agility(sheet, state)
    sheet.apply("cannon_shots", _cannon_shots, "ata")
    _fill_sensors(sheet)
    if sheet["flotation"] or sheet["kind"] == "seaplane":
        sheet.apply("safe_sea_state_afloat", _safe_sea_state_afloat)
    else:
        sheet.skip("safe_sea_state_afloat")
    rate = sheet.related.get(f"nations/{sheet['nation']}", {}).get("rate")
    sheet.put("maintenance", recall(sheet.tables, _maintenance_chances, rate) if rate else UNKNOWN, "nation")
    _fill_ordnance_loads(sheet)
    sheet.warnings += _field_warnings(sheet)
    sheet.need("mission", "kind", "size", "ceiling_m", "ata", "d_ata_loaded", "d_ata_unloaded")
    sheet.need(*(SPEED_FIELDS[band["altitude"]] for band in sheet["altitudes"]))


def _usable_altitude_bands(
    work: Working, kind: str | None, ceiling_m: int | None, *speeds: float | None
) -> list[dict[str, Any]]:
    """Return the level and speeds of each band, except those barred by kind, ceiling or a speed of 0."""
    column = "helicopters" if kind == "helicopter" else "fixed_wing"
    bands = []
    for band, speed in zip(SPEED_FIELDS, speeds, strict=True):
        barred = (kind is not None and not work.cell("altitudes", band, column)) or speed == 0
        if barred or (ceiling_m is not None and ceiling_m < work.whole("altitudes", band, "from_m")):
            work.step("4.3.4", False, "It cannot fly at {} altitude", band)
        else:
            height = {"altitude": band, "level": level_of(band), "line_of_sight_row": height_of(band)}
            bands.append({**height, **_band_speeds(work, band, speed)})
    work.step("4.3.4", [band["altitude"] for band in bands], "The bands that it can use")
    return bands


def _band_speeds(work: Working, band: str, speed_kts: float | None) -> dict[str, float | None]:
    """Return the speed limits, moves and acceleration for a band's top speed; all None if it is unknown."""
    distances = ("nm_per_phase", "inches_per_phase", "nm_per_intermediate_turn")
    if speed_kts is None:
        return dict.fromkeys(("max_speed_kts", "min_speed_kts", *distances, "accel_kts", "decel_kts"))
    speed = to_fraction(speed_kts)
    moves: dict[str, Any] = dict(movement(Working(work.tables), speed))
    work.step("4.3", moves["nm_per_phase"], "At {} altitude, {} kts for a phase, in nm", band, speed)
    fifth = work.step("4.3.2", half_up(speed / 5), "Its minimum speed, and its deceleration: 20%")
    return {
        "max_speed_kts": json_number(speed),
        "min_speed_kts": fifth,
        **{name: moves[name] for name in distances},
        "accel_kts": work.step("4.3.2.1", half_up(speed / 10), "Its acceleration: 10%"),
        "decel_kts": fifth,
    }


def _can_hover(work: Working, kind: str) -> bool:
    return work.step("4.3.2", kind in ("helicopter", "vtol"), "Helicopters and VTOL aircraft hover")


def _climb_class(work: Working, kind: str) -> str:
    """Return this kind's row of the altitude changes table: helicopter, high-performance or other."""
    basis: Basis = RULEBOOK if kind == "helicopter" else RECONSTRUCTED
    return work.step("4.3.4", _CLIMB_CLASSES.get(kind, "other"), "The row for the kind {}", kind, basis=basis)


def _fill_agility(sheet: Worksheet, state: str) -> None:
    """Store the turn, climb and descent as the derived value named `state`: "loaded" or "unloaded"."""
    if sheet["kind"] == "helicopter":
        sheet.put(f"{state}.turn_deg", recall(sheet.tables, air_combat.helicopter_turn_deg), "kind")
    else:
        sheet.apply(f"{state}.turn_deg", air_combat.fixed_wing_turn_deg, f"d_ata_{state}")
    row = sheet["climb_class"]
    # The table gives its high-performance row only to an aircraft that is unloaded or lightly loaded.
    row = "other" if (row, state) == ("high-performance", "loaded") else row
    for name, rule in (("climb_m", _climb_m), ("descent_m", _descent_m)):
        sheet.put(f"{state}.{name}", recall(sheet.tables, rule, row) if row else UNKNOWN, "climb_class")
    sheet.gather(state, "turn_deg", "climb_m", "descent_m")


def _climb_m(work: Working, climb_class: str) -> int:
    climb = work.whole("altitude-changes", climb_class, "climb_m")
    return work.step("4.3.4", climb, "Climb in m, from the row {}", climb_class)


def _descent_m(work: Working, climb_class: str) -> int:
    """Return how far an aircraft can descend: 150% of its class's climb."""
    climb = work.whole("altitude-changes", climb_class, "climb_m")
    return work.step("4.3.4", half_up(Fraction(3 * climb, 2)), "Descent: 150% of {} m", climb)


def _cannon_shots(work: Working, ata: float) -> int:
    """Return 4, or 0 for an ATA of 0, which means no cannon."""
    return work.step("6.2.1.2.1", 4 if ata else 0, "A cannon has four shots, and an ATA of 0 means none")


def _fill_sensors(sheet: Worksheet) -> None:
    """Store the derived `radar_arc_deg`, `sonobuoy_mix` and `fixed_sensors`, where they apply."""
    sensors = [Reference(fitted["sensor"]) for fitted in sheet["sensors"] or ()]
    has_radar = any(sensor.collection == "air-radars" for sensor in sensors)
    if has_radar or sheet["radar_arc_deg"] is not None:
        sheet.take_or_apply("radar_arc_deg", "5.2.5.5", _usual_radar_arc)
    else:
        sheet.skip("radar_arc_deg")
    if sheet["sonobuoys"]:
        sheet.apply("sonobuoy_mix", sonar.sonobuoy_mix, "sonobuoys")
    else:
        sheet.skip("sonobuoy_mix")
    sheet.apply("fixed_sensors", _fixed_sensors, given=tuple(_FIXED_SENSORS))


def _usual_radar_arc(work: Working) -> int:
    return work.step("5.2.5.5", 120, "The usual arc, centered on the line of flight")


def _fixed_sensors(work: Working, *fitted: bool | None) -> list[FixedSensor]:
    """Return the ranges of whichever of FLIR, IRST and MAD are `fitted`, given in that order."""
    rows = [row for has, rows in zip(fitted, _FIXED_SENSORS.values(), strict=True) if has for row in rows]
    work.step("5.5", sum(map(bool, fitted)), "How many of FLIR, IRST and MAD it has")
    meanings = work.rows("sensor-ranges")
    return [
        {"sensor": row, "meaning": meanings[row]["meaning"], "range_nm": json_number(fixed_range(work, row))}
        for row in rows
    ]


def _safe_sea_state_afloat(work: Working) -> int:
    return work.modifiers("safe-sea-state", "sea_state", {"sea-surface": True})


def _maintenance_chances(work: Working, nation_rate: str) -> dict[str, Any]:
    """Return the nation's `rate`, with its aircraft's `gripe_pct` and `repair_pct` (8.1)."""
    columns = ("gripe_pct", "repair_pct")
    chances = {column: work.whole("aircraft-maintenance", nation_rate, column) for column in columns}
    return {"rate": nation_rate, **work.step("8.1", chances, "The chances of a {}-rate country", nation_rate)}


def _fill_ordnance_loads(sheet: Worksheet) -> None:
    """Store `ordnance_loads`: each loadout's weapons, first year and D-ATA, and if it counts as loaded."""
    loads: list[OrdnanceLoad] = []
    for number, load in enumerate(sheet["loadouts"] or (), 1):
        weapons: list[LoadedWeapon] = [
            {**summarize_with_payload(sheet.tables, store["weapon"], sheet.related), "count": store["count"]}
            for store in load["weapons"]
            if store["weapon"] in sheet.related
        ]
        loaded = any(_counts_as_loaded(sheet, store["weapon"]) for store in load["weapons"])
        d_ata = sheet["d_ata_loaded" if loaded else "d_ata_unloaded"]
        name, year = load["name"], load_year(load, sheet.related.get)
        loads.append(
            {
                "number": number,
                "name": name,
                "from_year": year,
                "loaded": loaded,
                "d_ata": d_ata,
                "weapons": weapons,
            }
        )
    basis = weakest(RULEBOOK, *(weapon["basis"] for load in loads for weapon in load["weapons"]))
    text = "Each load's weapons. Air-to-air ordnance, tanks and pods leave an aircraft lightly loaded"
    worked = one_step("6.1", loads, text, basis)
    sheet.put("ordnance_loads", worked, "loadouts", "d_ata_loaded", "d_ata_unloaded")


def _counts_as_loaded(sheet: Worksheet, reference: str) -> bool:
    """Return True if the store is armament other than air-to-air. A tank or a pod is not (6.1)."""
    collection = Reference(reference).collection
    if collection == "air-ordnance":
        return sheet.related.get(reference, {}).get("kind") in (None, *STRIKE_ORDNANCE)
    return collection != "air-to-air-missiles"


def _field_warnings(sheet: Worksheet) -> Iterator[tuple[str, str]]:
    """Yield (field, warning) for each speed, rating or sonar that does not fit the aircraft."""
    usable = {band["altitude"] for band in sheet["altitudes"]}
    for band, field in SPEED_FIELDS.items():
        if sheet[field] and band not in usable:
            warning = f"Its kind or ceiling keeps it out of the {band} band (4.3.4), so this is not used."
            yield field, warning
    if sheet["d_ata_unloaded"] is not None and (sheet["d_ata_loaded"] or 0) > sheet["d_ata_unloaded"]:
        yield "d_ata_loaded", "Its loaded D-ATA is above its unloaded one. A listing gives loaded first."
    for fitted in sheet["sensors"] or ():
        sensor = sheet.related.get(fitted["sensor"], {})
        if sensor.get("kind") in ("hull", "towed", "variable-depth"):
            warning = f"{sensor['name']} is a {sensor['kind']} sonar, which an aircraft cannot use (5.3.4)."
            yield "sensors", warning
