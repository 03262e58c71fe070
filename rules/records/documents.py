"""Records with their derived values. Written by `tools.write_records`, so change the models instead."""

from rules.game_system import NothingDerived, TableDerived
from rules.harpoon.derived.aircraft_shape import AircraftDerived
from rules.harpoon.derived.force import ForceDerived
from rules.harpoon.derived.sensors import RadarDerived, SonarDerived
from rules.harpoon.derived.ship_shape import ShipDerived
from rules.harpoon.derived.weapons import (
    AirOrdnanceDerived,
    AirToAirMissileDerived,
    AswWeaponDerived,
    GunDerived,
    MissileDerived,
    NuclearWeaponDerived,
    TorpedoDerived,
)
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


class ShipDocument(ShipRecord):
    derived: ShipDerived


class AircraftDocument(AircraftRecord):
    derived: AircraftDerived


class GunDocument(GunRecord):
    derived: GunDerived


class MissileDocument(MissileRecord):
    derived: MissileDerived


class AswWeaponDocument(AswWeaponRecord):
    derived: AswWeaponDerived


class TorpedoDocument(TorpedoRecord):
    derived: TorpedoDerived


class AirOrdnanceDocument(AirOrdnanceRecord):
    derived: AirOrdnanceDerived


class AirToAirMissileDocument(AirToAirMissileRecord):
    derived: AirToAirMissileDerived


class NuclearWeaponDocument(NuclearWeaponRecord):
    derived: NuclearWeaponDerived


class RadarDocument(RadarRecord):
    derived: RadarDerived


class DirectorDocument(DirectorRecord):
    derived: NothingDerived


class AirRadarDocument(AirRadarRecord):
    derived: RadarDerived


class SonarDocument(SonarRecord):
    derived: SonarDerived


class EnvironmentDocument(EnvironmentRecord):
    derived: NothingDerived


class SourceDocument(SourceRecord):
    derived: NothingDerived


class AbbreviationDocument(AbbreviationRecord):
    derived: NothingDerived


class ConversionDocument(ConversionRecord):
    derived: NothingDerived


class NationDocument(NationRecord):
    derived: NothingDerived


class RuleTableDocument(RuleTableRecord):
    derived: TableDerived


class ForceDocument(ForceRecord):
    derived: ForceDerived
