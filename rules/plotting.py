"""Ranges and bearings on the flat sea of a scenario. Bearings are in degrees clockwise from north."""

import math
from typing import NamedTuple

from rules.records import Record
from rules.records.parts import AirfieldEntry, UnitEntry


class Position(NamedTuple):
    east_nm: float
    north_nm: float

    def offset_by(self, range_nm: float, bearing_deg: float) -> "Position":
        """Return the position at this range and bearing from here, rounded to 0.01 nm."""
        angle = math.radians(bearing_deg)
        east, north = self.east_nm + range_nm * math.sin(angle), self.north_nm + range_nm * math.cos(angle)
        return Position(round(east, 2), round(north, 2))

    def range_to(self, other: "Position") -> float:
        return math.dist(self, other)

    def bearing_to(self, other: "Position") -> int:
        angle = math.atan2(other.east_nm - self.east_nm, other.north_nm - self.north_nm)
        return round(math.degrees(angle)) % 360


def position_of(unit: Record | UnitEntry | AirfieldEntry) -> Position | None:
    """Return where a force's unit or airfield starts, or None if the force does not say."""
    east, north = unit.get("east_nm"), unit.get("north_nm")
    return None if east is None or north is None else Position(east, north)
