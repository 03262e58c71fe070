"""Which of a calculator's figures come from a record, so that a player names the record instead."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

import rules
from rules.basis import ESTIMATED
from rules.harpoon.ratings.rating import as_played
from rules.records import Record
from rules.references import Reference
from rules.registry import SYSTEMS
from web.presenting import words


@dataclass(frozen=True)
class Slot:
    """A box for a record's name. `takes` gives, for each argument, the members that may hold its figure."""

    name: str
    label: str
    among: tuple[str, ...]
    takes: Mapping[str, tuple[str, ...]]

    def figures(self, document: Record, mode: str = "active") -> Iterator[tuple[str, Any, str]]:
        """Each argument that the record has a figure for, with that figure and its basis."""
        played, derived = as_played(document), document["derived"]
        is_large = derived.get("size_class") == "large"
        played = {**played, "is_gun": "bursts_per_turn" in played or None, "is_large": is_large or None}
        for argument, members in self.takes.items():
            for member in (one.format(mode=mode) for one in members):
                if played.get(member) not in (None, []):
                    yield argument, played[member], ESTIMATED * (member in played["estimated"])
                    break
                if derived.get(member) is not None:
                    yield argument, derived[member], derived["basis"].get(member, "")
                    break


def _slot(name: str, label: str, *among: str) -> Any:
    """Takes `"argument"`, or `"argument=member"` with bars between several members."""

    def taking(*pairs: str) -> Slot:
        parts = (pair.partition("=") for pair in pairs)
        return Slot(
            name, label, among, {one: tuple((members or one).split("|")) for one, _, members in parts}
        )

    return taking


_ship = _slot("for_ship", "Ship", "ships")
_other = _slot("other_ship", "The other ship", "ships")
_target = _slot("target_ship", "Target", "ships")
_flier = _slot("for_aircraft", "Aircraft", "aircraft")
_air_target = _slot("air_target", "Target aircraft or missile", "aircraft", "missiles", "air-ordnance")
_radar = _slot("for_radar", "Radar", "radars", "air-radars")
_sonar = _slot("for_sonar", "Sonar", "sonars")


def _weapon(*among: str) -> Any:
    return _slot("for_weapon", "Weapon", *among)


_MOVING = ("missiles", "air-ordnance", "torpedoes", "air-to-air-missiles")
_FLYING = "target_speed_kts=speed_kts|low_speed_kts|medium_speed_kts"
_DEFENDING = "defense_rating=d_ata_unloaded"
SLOTS: dict[str, tuple[Slot, ...]] = {
    "breakdown": (_ship("damage_points", "speed_kts", "submerged_speed_kts"),),
    "damage-ratio": (
        _ship("remaining_before=damage_points"),
        _weapon("missiles", "guns", "torpedoes", "air-ordnance", "asw-weapons")("damage"),
    ),
    "critical-hit": (_ship("column=critical_hit_column"),),
    "battle-repair": (_ship("damage_points"),),
    "maneuver": (_ship("damage_points", "propulsion"),),
    "safe-sea-state": (_ship("damage_points", "stabilizers", "recovery_system"),),
    "movement": (_slot("for_unit", "Ship or weapon", "ships", *_MOVING)("speed_kts"),),
    "collision-risk": (_ship("damage_points"), _other("other_damage_points=damage_points")),
    "collision": (_ship("damage_points"), _other("other_damage_points=damage_points")),
    "damage-points": (
        _ship("displacement_tons", "modifiers=damage_modifiers", "modifier_pct=damage_modifier_pct"),
    ),
    "armor": (
        _target("armor"),
        _weapon("guns", "missiles", "torpedoes", "air-ordnance")("damage", "caliber_mm"),
    ),
    "time-to-target": (_weapon(*_MOVING)("speed_kts"),),
    "reaction-fire": (_weapon(*_MOVING)("speed_kts", "rate_of_fire"),),
    "aircraft-turn": (_flier("rating=d_ata_unloaded", "helicopter=can_hover"),),
    "radar-ranges": (_radar("large_nm"),),
    "detection": (_radar("large_nm", "types", "small_nm", "very_small_nm", "look_down"),),
    "sonar-detection": (_sonar("range_nm={mode}_range_nm", "detect_pct={mode}_detect_pct"),),
    "convergence-zones": (_sonar("detect_pct=passive_detect_pct", "zones=convergence_zones"),),
    "air-to-air": (
        _weapon("air-to-air-missiles", "aircraft")("attack_rating=rating|ata", "snap_up_down"),
        _air_target(_DEFENDING, _FLYING, "target_very_small=very_small"),
    ),
    "dogfight": (_flier("attack_rating=d_ata_unloaded"), _air_target(_DEFENDING)),
    "air-defense": (
        _weapon("missiles", "guns")("hit_pct=air_hit_pct", "seaskimmer_capable", "gun=is_gun"),
        _air_target(_FLYING, "very_small", "seaskimmer", "pop_up"),
    ),
    "point-defense": (
        _weapon("guns", "missiles")("range_nm=air_range_nm|max_range_nm"),
        _air_target(_FLYING),
    ),
    "surface-gunnery": (
        _weapon("guns")("hit_pct=surface_hit_pct", "damage", "max_range_nm=surface_range_nm"),
    ),
    "homing-torpedo": (_weapon("torpedoes")("hit_pct"), _target("anechoic_coating", "target_large=is_large")),
    "asw-mortar": (_weapon("asw-weapons")("hit_pct"),),
    "bearing-only-launch": (_weapon("missiles", "air-ordnance")("hit_pct=surface_hit_pct|hit_pct"),),
    "rocket-pod": (_weapon("air-ordnance")("damage"),),
    "airburst": (_weapon("missiles", "air-ordnance")("damage"),),
    "mnr-attack": (_ship("dice=mnr_close_dice"), _target("stealth=mnr_stealth")),
    "mnr-air-to-air": (
        _flier("dice=mnr_air_to_air_dice"),
        _slot("air_target", "Enemy", "aircraft")("enemy_dice=mnr_air_to_air_dice"),
    ),
    "mnr-repair": (_ship("damage_points=mnr_damage_points"),),
    "micronauts-aa-arcs": (_ship("size_class=micronauts_size_class"),),
    **dict.fromkeys(
        ("micronauts-gunnery", "micronauts-torpedo-spread", "micronauts-bombing"),
        (_target("target_size_class=micronauts_size_class"),),
    ),
}


def links_for(reference: Reference, document: Record) -> list[tuple[str, str]]:
    """The title and address of each of Harpoon's calculators that this record is the subject of."""
    return [
        (
            words.label_and_unit(name)[0],
            f"{reverse('web:calculator', args=[name])}?{urlencode({slot.name: reference})}",
        )
        for name, slots in SLOTS.items()
        if rules.CALCULATORS[name].system == SYSTEMS[0].key
        for slot in [one for one in slots if reference.collection in one.among][:1]
        if any(value is not False for _, value, _ in slot.figures(document)) and _suits(name, document)
    ]


def _suits(calculator: str, document: Record) -> bool:
    kinds = {
        "rocket-pod": ("rocket-pod",),
        "asw-mortar": ("mortar",),
        "airburst": ("cluster-bomb", "SAM/SSM"),
    }
    return calculator not in kinds or (document.get("kind") or document.get("role")) in kinds[calculator]
