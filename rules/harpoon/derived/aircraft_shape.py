"""What is derived for an aircraft."""

from typing import Annotated, Literal, TypedDict

from rules.harpoon.line_of_sight import Height
from rules.harpoon.ratings.rating import Rated
from rules.harpoon.shared_types import Altitude
from rules.harpoon.weapon_summary import WeaponSummary


class AltitudeBand(TypedDict):
    altitude: Annotated[Altitude, "The band."]
    level: Annotated[int, "Its place from the sea up: 0 for Very Low."]
    line_of_sight_row: Annotated[Height, "Its row of the Line of Sight tables."]
    max_speed_kts: Annotated[float | None, "Its maximum speed there."]
    min_speed_kts: Annotated[int | None, "Its minimum speed there, unless it hovers."]
    nm_per_phase: Annotated[float | None, "Nautical miles in a phase at maximum speed."]
    inches_per_phase: Annotated[float | None, "The same in inches, at 1:36,000."]
    nm_per_intermediate_turn: Annotated[float | None, "Nautical miles in 10 minutes at maximum speed."]
    accel_kts: Annotated[int | None, "The speed that it can gain in a phase."]
    decel_kts: Annotated[int | None, "The speed that it can lose in a phase."]


class Agility(TypedDict):
    turn_deg: Annotated[int | None, "The greatest turn in a phase."]
    climb_m: Annotated[int | None, "The greatest climb in a phase."]
    descent_m: Annotated[int | None, "The greatest descent in a phase."]


class FixedSensor(TypedDict):
    sensor: Annotated[str, "Its row of the table of fixed sensor ranges: flir, irst, mad-shallow."]
    meaning: Annotated[str, "The sensor, and what it looks for."]
    range_nm: Annotated[float, "Its range."]


class LoadedWeapon(WeaponSummary):
    count: Annotated[int, "How many the load has."]


class OrdnanceLoad(TypedDict):
    number: Annotated[int, "Its place in the listing, from 1."]
    name: Annotated[str | None, "What the load is called, if anything."]
    from_year: Annotated[int | None, "The year in which the last of its weapons entered service, if known."]
    loaded: Annotated[bool, "The loaded figures apply: it has armament other than air-to-air."]
    d_ata: Annotated[float | None, "The aircraft's defensive rating with this load."]
    weapons: Annotated[list[LoadedWeapon], "What the load consists of."]


class Maintenance(TypedDict):
    rate: Annotated[Literal["first", "second"], "Its nation's column of the Aircraft Maintenance Table."]
    gripe_pct: Annotated[int, "The chance that an undamaged aircraft develops a gripe."]
    repair_pct: Annotated[int, "The chance that a damaged aircraft is repaired."]


class AircraftDerived(Rated):
    altitudes: Annotated[list[AltitudeBand], "Each band that it can use, from the sea up."]
    can_hover: Annotated[bool | None, "It is a helicopter or VTOL aircraft."]
    climb_class: Annotated[str | None, "Its row of the Altitude Changes table: as entered, or from its kind."]
    loaded: Annotated[Agility, "How it turns and climbs when loaded."]
    unloaded: Annotated[Agility, "How it turns and climbs when unloaded or lightly loaded."]
    cannon_shots: Annotated[int | None, "The shots that its cannon has; 0 if it has none."]
    radar_arc_deg: Annotated[int | None, "The arc that its radar searches."]
    sonobuoy_mix: Annotated[dict[str, int] | None, "Its standard load of sonobuoys, by type."]
    fixed_sensors: Annotated[list[FixedSensor], "The ranges of its FLIR, IRST and MAD."]
    safe_sea_state_afloat: Annotated[int | None, "The highest sea state in which it can land on the sea."]
    maintenance: Annotated[Maintenance | None, "Its chances between missions."]
    ordnance_loads: Annotated[list[OrdnanceLoad], "Each ordnance load, with its weapons' figures."]
