"""Which weapons burst in the air, and a missile's damage where the annex gives only its warhead."""

import math

from rules.basis import RECONSTRUCTED
from rules.exact import Number, to_fraction
from rules.records import Record
from rules.working import Working

STRIKE_ORDNANCE = ("missile", "bomb", "cluster-bomb", "rocket-pod")
SAM_ROLES = ("SAM", "SAM/SSM")
ANTIRADIATION = ("ARM", "PRH")


def is_airburst(collection: str, weapon: Record) -> bool:
    """Return True for a missile or store that is an airburst against a ship (6.6.6, 7.3.1.2)."""
    return collection in ("missiles", "air-ordnance") and (
        weapon.get("guidance") in ANTIRADIATION
        or weapon.get("role") in SAM_ROLES
        or weapon.get("kind") in ("cluster-bomb", "gun-pod")
    )


def damage_from_warhead(work: Working, warhead_kg: Number) -> int:
    """Return a point for each 5 kg, fitted to the rulebook's one pair: 227 kg and 46 points (1.1, 2.4)."""
    points = math.ceil(to_fraction(warhead_kg) / 5)
    return work.step("7.2.1", points, "{} kg of warhead / 5, rounded up", warhead_kg, basis=RECONSTRUCTED)
