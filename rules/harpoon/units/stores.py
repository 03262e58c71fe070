"""All that an aircraft can use up, as Form 2 and a game count it."""

from rules.harpoon.units.platforms import Aircraft
from rules.harpoon.units.systems import gun_rating
from rules.references import sonobuoy_reference

CANNON = "cannon"
_SHOTS_IN_A_POD = 4


def full_rounds(aircraft: Aircraft, load: int | None) -> dict[str, int]:
    """Return the stores of a load, the cannon's shots and the sonobuoys. Pods count in shots (6.2.1.2.1)."""
    stores = {} if load is None else aircraft.loads[load].stores
    rounds = {
        str(weapon.reference): count * (_SHOTS_IN_A_POD if gun_rating(weapon) else 1)
        for weapon, count in stores.items()
    }
    if aircraft.cannon and aircraft.cannon_shots.value:
        rounds[CANNON] = aircraft.cannon_shots.value
    buoys = aircraft.document["derived"]["sonobuoy_mix"] or {}
    return rounds | {str(sonobuoy_reference(kind)): count for kind, count in buoys.items() if count}
