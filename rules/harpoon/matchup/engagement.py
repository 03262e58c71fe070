"""Each of a platform's weapons against a typical target of each kind, with its chance already modified."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rules.arguments import Platform
from rules.basis import Basis
from rules.harpoon.matchup import air_attacks
from rules.harpoon.matchup.calculator import armament, attacks, strikes
from rules.harpoon.matchup.units import Contender, Inquiry, Unit, placed_near
from rules.records import Record
from rules.tables import Tables
from rules.working import Working


class Typical(NamedTuple):
    description: str
    position: str
    speed_kts: int
    record: Record
    is_missile: bool = False


def _flier(kind: str, size: str, rating: float) -> dict[str, Any]:
    return {"kind": kind, "size": size, "d_ata_unloaded": rating}


_HULL = {"printed_damage_points": 100, "speed_kts": 30}
TARGETS = {
    "Jet": Typical("at Medium altitude, D-ATA 2", "medium", 500, _flier("jet", "small", 2)),
    "Helicopter": Typical("in flight at Low, D-ATA 1", "low", 100, _flier("helicopter", "small", 1)),
    "Seaskimmer": Typical("Very Small, at Very Low", "very-low", 600, _flier("jet", "very-small", 0.5), True),
    "Fast missile": Typical("over 1,300 kts, at High", "high", 1500, _flier("jet", "small", 0.5), True),
    "Ship": Typical("Medium, at 20 kts", "surface", 20, _HULL | {"category": "combatant"}),
    "Submarine": Typical("at Shallow depth and 10 kts", "shallow", 10, _HULL | {"category": "submarine"}),
}


class Chance(NamedTuple):
    min_range_nm: float
    range_nm: float | None
    hit_pct: int | None
    basis: Basis


@dataclass
class Engagement:
    name: str
    reference: str | None
    chances: dict[str, Chance] = field(default_factory=dict)
    """By the kind of target. One that it cannot attack is left out."""
    damage: int | None = None
    """Of one hit on a ship or submarine. An airburst does 0."""


def engagements(tables: Tables, platform: Platform) -> list[Engagement]:
    found: dict[str, Engagement] = {}
    for kind, typical in TARGETS.items():
        # A submarine fires from Periscope depth, and an aircraft from as near its target's band as it can.
        is_ship = platform.collection == "ships"
        own = placed_near(
            tables, platform, None if is_ship or "category" in typical.record else typical.position
        )
        for row in _rows(Inquiry(Working(tables)), own, kind, typical):
            weapon = found.setdefault(row["name"], Engagement(row["name"], row["reference"]))
            # A gun has a row for each half of its range, and a torpedo one for each setting.
            known = weapon.chances.get(kind)
            if not known or (row["range_nm"] or 0) > (known.range_nm or 0):
                least = known.min_range_nm if known else row["min_range_nm"]
                weapon.chances[kind] = Chance(least, row["range_nm"], row["hit_pct"], row["basis"])
            weapon.damage = row.get("damage") if weapon.damage is None else weapon.damage
    return list(found.values())


def _rows(work: Inquiry, own: Unit, kind: str, typical: Typical) -> list[Any]:
    if not (typical.is_missile and own.kind == "surface"):
        collection = "ships" if "category" in typical.record else "aircraft"
        entry = Contender.of(f"{collection}/typical", {"name": kind, **typical.record}, {}, work.tables)
        return list(
            strikes(
                work, own, Unit(entry, typical.position, "speed_kts", Fraction(typical.speed_kts), (), False)
            )
        )
    flight = dict.fromkeys(("min_altitude", "max_altitude"), typical.position)
    record = {
        "name": kind,
        "speed_kts": typical.speed_kts,
        "very_small": typical.record["size"] == "very-small",
    }
    missile, rows = Contender.of("missiles/typical", record | flight, {}, work.tables), list[Any]()
    for weapon, _ in armament(own):
        if attacks(weapon, "air"):
            work.begin("6.3.2", weapon["name"], "Against a missile")
            rows += air_attacks.against_missile(work, weapon, missile)
    return rows
