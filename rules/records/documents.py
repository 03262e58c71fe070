"""Records with their derived values. Written by `tools.write_records`, so change the models instead."""

from rules.harpoon.derived.aircraft_shape import AircraftDerived
from rules.harpoon.derived.force import ForceDerived
from rules.harpoon.derived.ship_shape import ShipDerived
from rules.records.others import (
    ForceRecord,
)
from rules.records.platforms import AircraftRecord, ShipRecord


class ShipDocument(ShipRecord):
    derived: ShipDerived


class AircraftDocument(AircraftRecord):
    derived: AircraftDerived


class ForceDocument(ForceRecord):
    derived: ForceDerived
