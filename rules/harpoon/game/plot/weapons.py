"""What the plot needs to know of a weapon: how it travels, what guides it, and what it cannot resolve."""

from typing import Any

from rules.figures import resolve
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.game.plot.state import Run
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.units.systems import (
    AirToAirMissile,
    AswWeapon,
    Cannon,
    GuidedWeapon,
    Torpedo,
    Weapon,
    is_missile,
)
from rules.harpoon.weapon_summary import Target

_INERTIAL_AND_HOMING = ("I/TARH", "I/TIRH")


def run_of(weapon: Weapon, against: Target) -> Run | None:
    """Return how a weapon travels to such a target, or None if its attack is resolved as it fires."""
    if isinstance(weapon, Torpedo):
        return "torpedo"
    if isinstance(weapon, AswWeapon):
        return "standoff" if weapon.kind.value == "standoff" else None
    if is_missile(weapon) or isinstance(weapon, AirToAirMissile):
        return "interceptor" if against == "air" else "missile"
    return None


def figure_of(scenario: Scenario, weapon: Weapon, name: str) -> Any:
    """Return a field of a weapon's record, or None if it has no such field or that is unknown."""
    return scenario.tables.remember(
        (figure_of, weapon, name), lambda: resolve(scenario.catalog.document(weapon.reference), name)
    )[0]


def speed_of(scenario: Scenario, attack: Attack) -> float | None:
    speed: float | None = attack.setting_kts or figure_of(scenario, attack.weapon, "speed_kts")
    return speed


def striking_part(weapon: Weapon) -> Weapon:
    """Return the torpedo that a standoff weapon delivers, or else the weapon."""
    return weapon.torpedo or weapon if isinstance(weapon, AswWeapon) else weapon


def guidance_of(scenario: Scenario, weapon: Weapon) -> dict[str, Any]:
    """Return the weapon's row of the missile or torpedo guidance table, which is empty if it has none."""
    if not isinstance(weapon, GuidedWeapon | AirToAirMissile | Torpedo):
        return {}
    table = "torpedo-guidance" if isinstance(weapon, Torpedo) else "missile-guidance"
    return scenario.tables.table(table).rows.get(weapon.guidance.value or "", {})


def is_guided_all_the_way(scenario: Scenario, weapon: Weapon) -> bool:
    """Return True if the shooter and any director must hold the target until the missile arrives."""
    needs_director = guidance_of(scenario, weapon).get("needs_director")
    return bool(needs_director) and not figure_of(scenario, weapon, "fire_and_forget")


def takes_a_channel_each(scenario: Scenario, weapon: Weapon) -> bool:
    """Return True if a director controls one such missile at a time."""
    is_single = guidance_of(scenario, weapon).get("director_controls") == "one missile"
    return is_single and is_guided_all_the_way(scenario, weapon)


def is_straight_running(scenario: Scenario, weapon: Weapon) -> bool:
    return isinstance(weapon, Torpedo) and guidance_of(scenario, weapon).get("homing") is False


def flies_on_a_bearing(scenario: Scenario, weapon: Weapon) -> bool:
    """Return True if it can be launched with no range (6.6.5)."""
    is_homing = isinstance(weapon, GuidedWeapon) and weapon.guidance.value in _INERTIAL_AND_HOMING
    return is_homing or bool(is_missile(weapon) and figure_of(scenario, weapon, "bearing_only"))


def unresolved_reason(scenario: Scenario, attack: Attack, against: Target) -> str | None:
    """Return why the plot cannot resolve an attack, or None if it can."""
    weapon = attack.weapon
    if isinstance(weapon, AswWeapon) and weapon.depth_bomb and not weapon.torpedo:
        return "The plot does not resolve nuclear weapons. That is left to the referee."
    if lacking := " and ".join(lacking_figures(scenario, attack, against)):
        return f"Its {lacking} against such a target is not known, so it is left to the referee."
    return None


def lacking_figures(scenario: Scenario, attack: Attack, against: Target) -> list[str]:
    """Return the name of each figure that the plot needs for an attack, and that is unknown."""
    weapon = attack.weapon
    part = striking_part(weapon)
    needed = {
        "hit chance": attack.hit_pct,
        "range": attack.range_nm,
        "damage": 0 if against == "air" or isinstance(part, Cannon) else part.damage and part.damage.value,
        "speed": speed_of(scenario, attack) or None if run_of(weapon, against) else 0,
    }
    return [name for name, value in needed.items() if value is None]
