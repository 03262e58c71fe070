"""Each collection's shape. Written by `tools.write_records`, so change the models instead."""

from rules.records.others import (
    AbbreviationRecord,
    ConversionRecord,
    EnvironmentRecord,
    ForceRecord,
    NationRecord,
    RuleTableRecord,
    SourceRecord,
)
from rules.records.platforms import AircraftRecord, ShipRecord
from rules.records.sensors import AirRadarRecord, DirectorRecord, RadarRecord, SonarRecord
from rules.records.weapons import (
    AirOrdnanceRecord,
    AirToAirMissileRecord,
    AswWeaponRecord,
    GunRecord,
    MissileRecord,
    NuclearWeaponRecord,
    TorpedoRecord,
)

SHAPES = {
    "ships": ShipRecord,
    "aircraft": AircraftRecord,
    "guns": GunRecord,
    "missiles": MissileRecord,
    "asw-weapons": AswWeaponRecord,
    "torpedoes": TorpedoRecord,
    "air-ordnance": AirOrdnanceRecord,
    "air-to-air-missiles": AirToAirMissileRecord,
    "nuclear-weapons": NuclearWeaponRecord,
    "radars": RadarRecord,
    "directors": DirectorRecord,
    "air-radars": AirRadarRecord,
    "sonars": SonarRecord,
    "environment": EnvironmentRecord,
    "sources": SourceRecord,
    "abbreviations": AbbreviationRecord,
    "conversions": ConversionRecord,
    "nations": NationRecord,
    "tables": RuleTableRecord,
    "forces": ForceRecord,
}
