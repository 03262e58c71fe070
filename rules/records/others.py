"""Records: others. Written by `tools.write_records`, so change the models instead."""

from typing import Literal, TypedDict

from rules.records.parts import (
    AirfieldEntry,
    Citation,
    SchemeBand,
    SchemeModifier,
    SideEntry,
    TableColumn,
    UnitEntry,
)


class EnvironmentRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    kind: Literal["sea-state", "visibility"] | None
    basis: Literal["rulebook", "reconstructed", "missing", "house-rule", "estimated", "stand-in"] | None
    sea_state: int | None
    wind_kts: float | None
    wave_height_ft: float | None
    visibility_pct: int | None
    chance_pct: int | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class SourceRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    author: str | None
    year: int | None
    url: str | None
    license: str | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class AbbreviationRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    meaning: str | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class ConversionRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    kind: Literal["damage-points", "unit", "scale"] | None
    rule: str | None
    basis: Literal["rulebook", "reconstructed", "missing", "house-rule", "estimated", "stand-in"] | None
    bands: list[SchemeBand]
    modifiers: list[SchemeModifier]
    rounding: Literal["half-up", "half-even", "up", "down"] | None
    quantity: Literal["length", "speed", "mass"] | None
    factor: float | None
    ratio: int | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class NationRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    systems: Literal["western", "soviet"] | None
    rate: Literal["first", "second"] | None
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class RuleTableRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    system: str | None
    rule: str | None
    basis: Literal["rulebook", "reconstructed", "missing", "house-rule", "estimated", "stand-in"] | None
    columns: list[TableColumn]
    rows: list[dict[str, str | float | bool | None]]
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]


class ForceRecord(TypedDict):
    key: str
    name: str
    aliases: list[str]
    published: bool | None
    year: int | None
    start_time: str | None
    seed: int | None
    sea_state: int | None
    wind_kts: float | None
    wind_from_deg: int | None
    visibility_pct: int | None
    night: bool | None
    sides: list[SideEntry]
    airfields: list[AirfieldEntry]
    units: list[UnitEntry]
    remarks: str | None
    sources: list[str]
    citations: dict[str, Citation]
    estimated: list[str]
