"""Prefills for an attack on a ship or submarine, its hit, and a sonar, with the matchup's figures."""

from collections.abc import Callable

from rules.harpoon import wording
from rules.harpoon.attacks.facts import Refusal
from rules.harpoon.attacks.options import weapon_attacks
from rules.harpoon.attacks.sea_targets import modified_depth
from rules.harpoon.hits import effect_of_hit
from rules.harpoon.units.placing import Unit, place
from rules.harpoon.units.platforms import Ship
from rules.harpoon.units.systems import AirOrdnance, AswWeapon, Gun, Sonar, Torpedo, Weapon, is_missile
from rules.prefills.named import SHIP, TARGET, Named, Prefill, Prefills, is_equal, taken, unusable


def damage_ratio(named: Named) -> Prefills:
    ship, weapon = named.ship(SHIP), _damaging_weapon(named)
    if not (weapon and weapon.damage):
        return {}
    if not ship:
        return {"damage": taken(weapon.damage)}
    effect = effect_of_hit(named.catalog.tables, weapon, _place_target(named, weapon, ship))
    source = weapon.name if effect.damage == weapon.damage.value else f"{weapon.name}, past her armor"
    return {"damage": Prefill(effect.damage, source, weapon.damage.basis)}


def armor(named: Named) -> Prefills:
    ship, weapon = named.ship(TARGET), _damaging_weapon(named)
    prefills = {"armor": taken(ship.armor)._replace(value=ship.armor.value or "none")} if ship else {}
    if weapon and weapon.damage:
        prefills |= {"weapon": Prefill(weapon.warhead, weapon.name), "damage": taken(weapon.damage)}
    return prefills | ({"caliber_mm": taken(weapon.caliber_mm)} if isinstance(weapon, Gun) else {})


def airburst(named: Named) -> Prefills:
    if (weapon := named.weapon()) and not weapon.airburst:
        raise unusable(weapon.name, "It is no airburst.")
    return {"damage": taken(weapon.damage)} if weapon and weapon.damage else {}


def rocket_pod(named: Named) -> Prefills:
    def is_rocket_pod(weapon: Weapon) -> bool:
        return isinstance(weapon, AirOrdnance) and weapon.kind.value == "rocket-pod"

    weapon = _weapon(named, is_rocket_pod, "It is no rocket pod.")
    return {"damage": taken(weapon.damage)} if weapon and weapon.damage else {}


def surface_gunnery(named: Named) -> Prefills:
    if not ((gun := _weapon(named)) and gun.damage):
        return {}
    reach = gun.reaches["surface"]
    return {
        "hit_pct": taken(reach.hit_pct),
        "damage": taken(gun.damage),
        "max_range_nm": taken(reach.range_nm),
    }


def bearing_only_launch(named: Named) -> Prefills:
    weapon = _weapon(named, is_missile, "It is no missile.")
    return {"hit_pct": taken(weapon.reaches["surface"].hit_pct)} if weapon else {}


def asw_mortar(named: Named) -> Prefills:
    def is_mortar_or_charge(weapon: Weapon) -> bool:
        return isinstance(weapon, AswWeapon) and weapon.kind.value != "standoff"

    weapon = _weapon(named, is_mortar_or_charge, "It is a standoff weapon, which attacks with its payload.")
    if not isinstance(weapon, AswWeapon):
        return {}
    if modified_depth(weapon, "deep") != "deep" and named.typed.get("depth", "shallow") != "shallow":
        raise unusable(weapon.name, "Only a mortar has modifiers for depth, so leave the depth out.", "depth")
    return {"hit_pct": taken(weapon.reaches["submarine"].hit_pct)}


def homing_torpedo(named: Named) -> Prefills:
    def has_homing_torpedo(weapon: Weapon) -> bool:
        torpedo = weapon.torpedo if isinstance(weapon, AswWeapon) else weapon
        rows = named.catalog.tables.table("torpedo-guidance").rows
        return (
            isinstance(torpedo, Torpedo)
            and rows.get(torpedo.guidance.value or "", {}).get("homing") is not False
        )

    ship = named.ship(TARGET)
    weapon = _weapon(named, has_homing_torpedo, "It has no homing torpedo's modifiers.")
    prefills = {"hit_pct": taken(next(iter(weapon.reaches.values())).hit_pct)} if weapon else {}
    if ship and weapon:
        _place_target(named, weapon, ship)
    if ship:
        prefills["anechoic_coating"] = Prefill(ship.anechoic_coating, ship.name)
        prefills["target_large"] = is_equal(ship.size_class, "large")
    return prefills


def sonar_detection(named: Named) -> Prefills:
    sonar = named.catalog.system(named.references["for_sonar"], Sonar)
    wanted = named.typed.get("mode", "").strip().lower()
    for mode, (reach, chance) in sonar.modes.items():
        if wanted in ("", mode):
            return {"mode": Prefill(mode, sonar.name), "range_nm": taken(reach), "detect_pct": taken(chance)}
    raise unusable(sonar.name, f"Its modes are: {', '.join(sonar.modes) or 'none'}.", "mode")


def _weapon(
    named: Named, suits: Callable[[Weapon], bool] = lambda _: True, unsuited: str = ""
) -> Weapon | None:
    """Return the named weapon. Raise `RuleError` unless it attacks ships or submarines, and `suits`."""
    weapon = named.weapon()
    if weapon and not weapon.reaches.keys() & {"surface", "submarine"}:
        raise unusable(weapon.name, "It cannot attack ships.")
    if weapon and not suits(weapon):
        raise unusable(weapon.name, unsuited)
    return weapon


def _damaging_weapon(named: Named) -> Weapon | None:
    """Return the named weapon. Raise `RuleError` unless its hits do damage points."""
    weapon = _weapon(named)
    if weapon and weapon.airburst:
        reason = "It is an airburst, so it does no damage points (7.3.1.2). Use the airburst calculator."
        raise unusable(weapon.name, reason)
    if isinstance(weapon, AswWeapon) and weapon.depth_bomb and not weapon.torpedo:
        raise unusable(
            weapon.name, "It is nuclear, so it destroys by its kill radius and not by damage points."
        )
    return weapon


def _place_target(named: Named, weapon: Weapon, ship: Ship) -> Unit:
    """Return the ship as a unit placed where the weapon can attack her. Raise `RuleError` if it cannot."""
    target = place(ship, "periscope" if "submarine" in weapon.reaches else "surface")
    answer = weapon_attacks(named.catalog.tables, weapon, "surface", target)[0]
    if isinstance(answer, Refusal):
        raise unusable(weapon.name, wording.why_not(answer))
    return target
