"""The items of records' lists. Written by `tools.write_records`, so change the models instead."""

from typing import Literal, TypedDict


class Hull(TypedDict):
    name: str
    number: str | None
    from_year: int | None
    to_year: int | None


class CriticalArmor(TypedDict):
    area: str
    rating: Literal["light", "medium", "heavy", "special", "none"]


class Load(TypedDict):
    count: int
    weapon: str


class MountDirector(TypedDict):
    count: int
    key: str


class Mount(TypedDict):
    id: str
    line: str
    arcs: list[list[str]]
    barrels: int | None
    rotary: bool
    count: int
    name: str | None
    pad: Literal["aft", "midships", "forward"] | None
    weapon: str | None
    loads: list[Load]
    director: MountDirector | None
    shared_directors: list[str]
    rate_of_fire: int | None


class FittedSensor(TypedDict):
    count: int
    sensor: str


class AirGroupEntry(TypedDict):
    count: int
    aircraft: str


class Citation(TypedDict):
    source: str
    page: str | None


class Loadout(TypedDict):
    name: str | None
    weapons: list[Load]


class SchemeBand(TypedDict):
    over_tons: int | None
    up_to_tons: int | None
    coefficient: float | None
    exponent: float | None
    divisor: float | None
    offset: float | None


class SchemeModifier(TypedDict):
    name: str
    pct: float


class TableColumn(TypedDict):
    name: str
    label: str | None
    kind: Literal["text", "whole", "number", "fraction", "flag"] | None
    unit: str | None


class SideEntry(TypedDict):
    name: str
    player: str | None
    orders: str | None
    team: str | None


class AirfieldEntry(TypedDict):
    side: str
    name: str
    east_nm: float | None
    north_nm: float | None


class UnitEntry(TypedDict):
    count: int
    platform: str
    side: str
    name: str | None
    hull_number: str | None
    loadout: str | None
    aboard: str | None
    damage_taken: int | None
    east_nm: float | None
    north_nm: float | None
    course_deg: int | None
    speed_kts: float | None
    altitude: Literal["very-low", "low", "medium", "high", "very-high"] | None
    depth: Literal["surface", "periscope", "shallow", "intermediate", "deep", "very-deep"] | None
    weapons: list[Load]
    without: list[str]
    out_of_action: list[str]
