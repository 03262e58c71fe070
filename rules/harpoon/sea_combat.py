"""Attacks on ships and submarines (6.2.3, 6.3.3, 6.3.4, 6.6.5)."""

from fractions import Fraction
from typing import Annotated

from rules.arguments import Ask
from rules.errors import RuleError
from rules.exact import clamp_pct, half_up
from rules.harpoon.shared_types import (
    MOST_POINTS,
    DamageResult,
    Depth,
    HitChance,
    HitResult,
    TargetSpeed,
    TwoDice,
    WeaponDamage,
)
from rules.harpoon.warheads import damage_from_warhead
from rules.messages import Message
from rules.working import Working

ContactTurns = Annotated[
    int, Ask("Consecutive turns for which active sonar has held a steady contact.", "turns", 0, 10_000)
]


class GunneryResult(HitResult):
    damage: Annotated[int | None, "The damage of one hit at that range."]


def surface_gunnery(
    work: Working,
    hit_pct: HitChance,
    target_speed_kts: TargetSpeed = None,
    damage: Annotated[int | None, Ask("The gun's damage, from Annex C.", "points", 0, MOST_POINTS)] = None,
    range_nm: Annotated[Fraction | None, Ask("The range to the target.", "nm", 0, 20_000)] = None,
    max_range_nm: Annotated[Fraction | None, Ask("The gun's surface range.", "nm", 0, 20_000)] = None,
) -> GunneryResult:
    """Calculate a gun's hit chance and damage against a ship."""
    if range_nm is not None:
        if max_range_nm is None:
            message = Message("{range_nm} needs {max_range_nm}, the gun's surface range, as well.")
            raise RuleError(message, "max_range_nm")
        if range_nm > max_range_nm:
            missed = work.step("6.3.3.2", 0, "The target is out of range")
            return {"hit_pct": missed, "damage": None if damage is None else 0}
        if damage is not None and 2 * range_nm > max_range_nm:
            damage = long_range_damage(work, damage)
    table, conditions = "surface-gunnery-modifiers", {}
    if target_speed_kts is not None:
        fast, slow = (work.number(table, row, "speed_kts") for row in ("fast", "slow"))
        conditions = {"fast": target_speed_kts >= fast, "slow": target_speed_kts <= slow}
    return {"hit_pct": _modified_pct(work, "6.3.3.2", hit_pct, table, conditions), "damage": damage}


def long_range_damage(work: Working, damage: int) -> int:
    """Return a gun's damage beyond half range: half the points, rounded half up (6.3.3.2)."""
    return work.step("6.3.3.2", half_up(Fraction(damage, 2)), "Half of {} points beyond half range", damage)


def homing_torpedo(
    work: Working,
    hit_pct: HitChance,
    evading: Annotated[bool, Ask("The target turns 45° or more and goes to maximum speed.")] = False,
    changes_depth: Annotated[bool, Ask("The target changes depth level.")] = False,
    target_large: Annotated[bool, Ask("The target is a Large ship.")] = False,
    anechoic_coating: Annotated[bool, Ask("The target has an anechoic coating.")] = False,
    foil_borne: Annotated[bool, Ask("The target is a hovercraft or hydrofoil, clear of the water.")] = False,
    contact_turns: ContactTurns = 0,
) -> HitResult:
    """Calculate the chance that a homing torpedo hits."""
    if foil_borne:
        return {"hit_pct": work.step("6.3.4.2", 0, "A torpedo cannot hit a craft that is clear of the water")}
    conditions = {
        "evading": evading,
        "changes-depth": changes_depth,
        "large": target_large,
        "anechoic": anechoic_coating,
    }
    bonus = _sonar_contact_bonus_pct(work, contact_turns)
    pct = _modified_pct(work, "6.3.4.2.2.1", hit_pct, "homing-torpedo-modifiers", conditions, bonus)
    return {"hit_pct": pct}


def asw_mortar(
    work: Working,
    hit_pct: HitChance,
    target_speed_kts: TargetSpeed = None,
    depth: Annotated[Depth, Ask("The submarine's depth.")] = "shallow",
    second_contact: Annotated[bool, Ask("A second unit holds active sonar contact.")] = False,
    contact_turns: ContactTurns = 0,
) -> HitResult:
    """Calculate the chance that a mortar's salvo hits a submarine."""
    table = "asw-mortar-modifiers"
    conditions = {}
    if target_speed_kts is not None:
        rows = ("slow", "fast", "very-fast")
        slow, fast, very_fast = (work.number(table, row, "speed_kts") for row in rows)
        conditions = {
            "slow": target_speed_kts <= slow,
            "fast": fast <= target_speed_kts < very_fast,
            "very-fast": target_speed_kts >= very_fast,
        }
    conditions |= {
        "periscope": depth == "periscope",
        "deep": depth in ("deep", "very-deep"),
        "second-contact": second_contact,
    }
    bonus = _sonar_contact_bonus_pct(work, contact_turns)
    return {"hit_pct": _modified_pct(work, "6.3.4.5", hit_pct, table, conditions, bonus)}


def bearing_only_launch(
    work: Working,
    hit_pct: HitChance,
    soviet_built: Annotated[bool, Ask("The missile is Soviet-built.")] = False,
) -> HitResult:
    """Calculate the hit chance of a missile that is launched on a bearing alone."""
    conditions = {"soviet": soviet_built, "other": not soviet_built}
    return {"hit_pct": _modified_pct(work, "6.6.5", hit_pct, "bearing-only-modifiers", conditions)}


def rocket_pod(work: Working, damage: WeaponDamage, roll: TwoDice) -> DamageResult:
    """Calculate the damage of a rocket pod that hits."""
    if roll == 2:
        raise RuleError("A roll of 2 is rolled again (6.2.3.2), so roll must be from 3 to 12.", "roll")
    share = work.step("6.2.3.2", (roll - 2) * 10, "The share of rockets that hit: ({} − 2) × 10%", roll)
    points = half_up(Fraction(damage * share, 100))
    return {"damage": work.step("6.2.3.2", points, "{}% of {} points", share, damage)}


def warhead_damage(
    work: Working,
    warhead_kg: Annotated[Fraction, Ask("The weight of the missile's warhead.", "kg", 0, 100_000)],
) -> DamageResult:
    """Calculate a missile's damage, where the annex gives only its warhead."""
    return {"damage": damage_from_warhead(work, warhead_kg)}


def _sonar_contact_bonus_pct(work: Working, turns: int) -> int:
    conditions = {"second-turn": turns >= 2, "third-turn": turns >= 3}
    return work.modifiers("sonar-contact-modifiers", "modifier_pct", conditions)


def _modified_pct(
    work: Working, rule: str, pct: int, table: str, conditions: dict[str, bool], bonus: int = 0
) -> int:
    """Return the hit chance plus `bonus` and the table's modifiers whose conditions hold, from 0 to 100."""
    total = pct + bonus + work.modifiers(table, "modifier_pct", conditions)
    return work.step(rule, clamp_pct(total), "Hit chance, from {}%", pct)
