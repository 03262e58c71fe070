"""Records: sensors. Written by `tools.write_records`, so change the models instead."""

from typing import Literal, TypedDict

from rules.records.parts import (
    Citation,
)


class RadarRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    nation: str | None
    in_service_year: int | None
    types: list[Literal["surface", "air", "height-finding", "periscope", "passive-ir"]]
    large_nm: float | None
    small_nm: float | None
    very_small_nm: float | None
    detect_pct: int | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class DirectorRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    nation: str | None
    in_service_year: int | None
    mode: Literal["A", "S", "A/S"] | None
    controls: str | None
    targets_at_once: int | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class AirRadarRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    nation: str | None
    in_service_year: int | None
    types: list[Literal["surface", "air", "height-finding", "periscope", "passive-ir"]]
    large_nm: float | None
    small_nm: float | None
    very_small_nm: float | None
    detect_pct: int | None
    look_down: bool | None
    range_only: bool | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class SonarRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    nation: str | None
    in_service_year: int | None
    kind: Literal["hull", "towed", "variable-depth", "dipping", "sonobuoy"] | None
    active_range_nm: float | None
    active_detect_pct: int | None
    passive_range_nm: float | None
    passive_detect_pct: int | None
    convergence_zones: int | None
    gives_depth: bool | None
    endurance_min: int | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]
