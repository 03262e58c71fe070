"""Each of a platform's weapons against a typical target of each kind, with its chance already modified."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.harpoon.attacks.air_targets import AirTarget, missile_as_target
from rules.harpoon.attacks.options import attack_options
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.hits import HitEffect
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.placement import PlacedUnit, place, ready_position
from rules.harpoon.units.platforms import Aircraft, OrdnanceLoad, Position, Ship
from rules.harpoon.units.systems import GuidedWeapon, Weapon
from rules.records import Record
from rules.tables import Tables


class TypicalTarget(NamedTuple):
    description: str
    collection: str
    position: Position
    speed_kts: int
    record: Record


_SKIMMER = {"very_small": True, "seaskimmer": True}
_HULL = {"printed_damage_points": 100, "speed_kts": 30, "submerged_speed_kts": 30}
TARGETS = {
    "Jet": TypicalTarget(
        "at Medium altitude, D-ATA 2",
        "aircraft",
        "medium",
        500,
        {"kind": "jet", "size": "small", "d_ata_unloaded": 2},
    ),
    "Helicopter": TypicalTarget(
        "in flight at Low, D-ATA 1",
        "aircraft",
        "low",
        100,
        {"kind": "helicopter", "size": "small", "d_ata_unloaded": 1},
    ),
    "Seaskimmer": TypicalTarget("Very Small, at Very Low", "missiles", "very-low", 600, _SKIMMER),
    "Pop-up": TypicalTarget("the same, as it arrives", "missiles", "low", 600, _SKIMMER | {"pop_up": True}),
    "Fast missile": TypicalTarget(
        "over 1,300 kts, at High", "missiles", "high", 1500, {"max_altitude": "high"}
    ),
    "Ship": TypicalTarget("Medium, at 20 kts", "ships", "surface", 20, _HULL | {"category": "combatant"}),
    "Submarine": TypicalTarget(
        "at Shallow depth and 10 kts", "ships", "shallow", 10, _HULL | {"category": "submarine"}
    ),
}


@dataclass
class Engagement:
    """One weapon's attacks on the typical targets."""

    weapon: Weapon
    attacks: dict[str, Attack] = field(default_factory=dict)
    """By typical target: one attack over the weapon's whole range, with the effect of its best hit."""
    long_range_effect: HitEffect | None = None
    """What a gun's hit does beyond half range."""

    @property
    def effect(self) -> HitEffect | None:
        """Return what one hit does to a ship or submarine, or None if no attack has such an effect."""
        return next((attack.effect for attack in self.attacks.values() if attack.effect), None)


def engagements(
    tables: Tables, platform: Ship | Aircraft, load: OrdnanceLoad | None = None
) -> list[Engagement]:
    """Return an `Engagement` for each of the platform's weapons that can attack some typical target.

    A submarine fires from Periscope depth, and an aircraft from as near an air target's band as it can.
    """
    by_weapon: dict[Weapon, Engagement] = {}
    for name, target in tables.remember(engagements, lambda: _typical_targets(tables)).items():
        climbs = isinstance(platform, Aircraft) and target.kind == "air"
        attacker = place(platform, TARGETS[name].position if climbs else ready_position(platform), load=load)
        for attack in attack_options(tables, attacker, target).attacks:
            engagement = by_weapon.setdefault(attack.weapon, Engagement(attack.weapon))
            attacks = engagement.attacks
            if "beyond-half-range" in attack.conditions:
                engagement.long_range_effect = attack.effect
            # The longest comes first: the far half of a gun's range, or a torpedo's slow setting.
            longest = attacks.get(name, attack)
            attacks[name] = longest._replace(min_range_nm=attack.min_range_nm, effect=attack.effect)
    return list(by_weapon.values())


def _typical_targets(tables: Tables) -> Mapping[str, PlacedUnit | AirTarget]:
    return {name: build_target(tables, name, typical) for name, typical in TARGETS.items()}


def build_target(tables: Tables, name: str, typical: TypicalTarget) -> PlacedUnit | AirTarget:
    """Return a typical target as something that can be attacked."""
    catalog = UnitCatalog({}, tables)
    reference, record = f"{typical.collection}/typical", {"name": name, **typical.record}
    if typical.collection != "missiles":
        return place(catalog.platform_from(reference, record), typical.position, typical.speed_kts)
    missile = catalog.system_from(reference, record | {"speed_kts": typical.speed_kts})
    assert isinstance(missile, GuidedWeapon)
    return missile_as_target(missile, arriving=missile.pop_up)
