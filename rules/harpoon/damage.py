"""What hits and collisions do to a ship (4.6, 7)."""

import math
from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.errors import RuleError
from rules.exact import Number, clamp_pct, half_up, json_number, to_fraction
from rules.harpoon.line_of_sight import ChanceResult
from rules.harpoon.maneuver import size_class
from rules.harpoon.shared_types import (
    MOST_POINTS,
    DamagePoints,
    DamageResult,
    SeaState,
    TwoDice,
    WeaponDamage,
)
from rules.messages import Message
from rules.names import fold
from rules.working import Working

Armor = Literal["none", "light", "medium", "heavy", "special"]
Warhead = Literal["missile", "bomb", "shell", "torpedo"]

_WEAPON_CLASSES = (("gun", "shell"), ("air-ordnance", "bomb"), ("asw-weapon", "bomb"))

OtherDamagePoints = Annotated[int, Ask("The other ship's original damage points.", "points", 1, MOST_POINTS)]

SHELL_CLASSES = tuple(f"class-{number}" for number in range(1, 6))
_ARMOR = "armor-effects"
_NEXT_RATING = {"light": "medium", "medium": "heavy", "heavy": "special", "special": "special"}


class ArmorResult(DamageResult):
    critical_pct: Annotated[int, "The chance that a critical hit passes critical hit armor of this rating."]


class DamageRatioResult(TypedDict):
    ratio: Annotated[float | None, "The damage ratio. There is none when the ship sinks."]
    sunk: Annotated[bool, "The damage sinks the ship."]
    critical_hits: Annotated[int | None, "The critical hits for the roll, if one is given."]


class AirburstResult(TypedDict):
    critical_hits: Annotated[int, "The critical hits that it causes. It does no damage points."]


class CollisionResult(TypedDict):
    damage: Annotated[int, "The damage that this ship takes."]
    sinks: Annotated[bool, "This ship sinks."]


class CollisionRiskResult(ChanceResult):
    roll_needed: Annotated[int, "The ships collide on a D6 of this or more."]


class SinkingResult(TypedDict):
    tactical_turns: Annotated[int, "The Tactical Turns until the wreck goes down."]
    minutes: Annotated[int, "The same time in minutes."]


def armor(
    work: Working,
    armor: Annotated[Armor, Ask("The armor's rating.")],
    weapon: Annotated[Warhead, Ask("What hits. A bomb counts as a missile.", spellings=_WEAPON_CLASSES)],
    damage: WeaponDamage,
    caliber_mm: Annotated[Fraction | None, Ask("A shell's caliber.", "mm", 1, 1000)] = None,
    long_range: Annotated[bool, Ask("The shell is fired beyond half range, which costs it a class.")] = False,
) -> ArmorResult:
    """Calculate the damage that passes armor, and the chance that a critical hit does."""
    if armor == "none":
        return {"damage": work.step("7.1.3", damage, "No armor: full damage"), "critical_pct": 100}
    rating: str = armor
    if weapon == "torpedo":
        row = "torpedo"
    elif weapon != "shell":
        row = missile_armor_row(work, damage)
    elif caliber_mm is None:
        raise RuleError(Message("A shell needs its {caliber_mm}."), "caliber_mm")
    else:
        row = shell_armor_row(work, caliber_mm)
        if long_range and row == "class-1":
            rating = _NEXT_RATING[armor]
            work.step("7.1.3", rating, "At long range the armor counts one rating higher")
        elif long_range:
            row = work.step("7.1.3", f"class-{int(row[-1]) - 1}", "At long range the shell loses a class")
    share = work.number(_ARMOR, row, f"{rating}_damage")
    passed = half_up(damage * share)
    work.step("7.1.3", passed, "{} × {} points pass {} armor", str(share), damage, rating)
    critical = work.whole(_ARMOR, row, f"{rating}_critical_pct")
    work.step("7.3.3", critical, "The chance that a critical hit passes")
    return {"damage": passed, "critical_pct": critical}


def shell_armor_row(work: Working, caliber_mm: Number) -> str:
    """Return the Armor Effects row for a shell of this caliber, from "class-1" to "class-5"."""
    row = work.band(_ARMOR, "from_caliber_mm", to_fraction(caliber_mm), SHELL_CLASSES)
    return work.step("7.1.3", row, "The Armor Effects row of a {} mm shell", caliber_mm)


def missile_armor_row(work: Working, damage: int) -> str:
    """Return the Armor Effects row, such as "class-3", for a warhead that does this damage."""
    row = work.band(_ARMOR, "from_missile_damage", damage)
    return work.step("7.1.3", row, "The Armor Effects row of a warhead of {} points", damage)


def damage_ratio(
    work: Working,
    damage: Annotated[int, Ask("All the direct-impact damage of one phase.", "points", 0, MOST_POINTS)],
    remaining_before: Annotated[
        int, Ask("The ship's damage points before that phase.", "points", 1, MOST_POINTS)
    ],
    roll: Annotated[int | None, Ask("A D6 for critical hits.", None, 1, 6)] = None,
) -> DamageRatioResult:
    """Calculate the damage ratio of one phase's hits, which decides the critical hits."""
    left = work.step("7.3.1.1", remaining_before - damage, "Points left: {} − {}", remaining_before, damage)
    if left <= 0:
        return {"ratio": None, "sunk": work.step("7.2.2.1", True, "The ship sinks"), "critical_hits": None}
    ratio = Fraction(math.floor(Fraction(10 * damage, left)), 10)
    work.step("7.3.1.1", ratio, "{} / {}, rounded down to a tenth", damage, left)
    hits = None
    if roll is not None:
        row = work.band("damage-ratio", "ratio", ratio)
        hits = work.whole("damage-ratio", row, f"roll_{roll}")
        work.step("7.3.1.1", hits, "Critical hits in row {} for a roll of {}", row, roll)
    return {"ratio": json_number(ratio), "sunk": False, "critical_hits": hits}


def critical_hit_range(work: Working, ratio: float) -> tuple[int, int] | None:
    """Return the fewest and the most critical hits for a damage ratio, or None if the table lacks a cell."""
    row = work.band("damage-ratio", "ratio", to_fraction(ratio))
    cells = [work.cell_or_none("damage-ratio", row, f"roll_{roll}") for roll in range(1, 7)]
    span = None if None in cells else (min(cells), max(cells))
    return work.step("7.3.1.1", span, "The fewest and the most critical hits in row {}", row)


class CriticalHitResult(TypedDict):
    hit: Annotated[str, "What is hit: its row of the table of effects, such as weapon-mount."]
    effect: Annotated[str | None, "What that does."]


def critical_hit(
    work: Working,
    column: Annotated[
        Literal["surface-combatant", "aviation", "merchant", "submarine", "torpedo"],
        Ask("The ship's column. A torpedo against a surface ship has its own."),
    ],
    roll: Annotated[int, Ask("A D10.", None, 1, 10)],
) -> CriticalHitResult:
    """Look up what one critical hit strikes, and its effect."""
    hit = critical_hit_type(work, column, roll)
    effects = work.rows("critical-hit-effects")
    if hit not in effects:
        return {"hit": hit, "effect": None}
    parts = (work.cell_or_none("critical-hit-effects", hit, part) for part in ("effect", "rest"))
    return {
        "hit": hit,
        "effect": work.step(effects[hit]["section"], " ".join(filter(None, parts)), "Its effect"),
    }


def critical_hit_type(work: Working, column: str, roll: int) -> str:
    """Return what a D10 strikes: its row of the table of effects, or its name if it has none (7.3)."""
    name = work.cell("critical-hit-types", str(roll), column)
    work.step("7.3", name, "Row {}, column {}", roll, column)
    effects = work.rows("critical-hit-effects").items()
    return next((key for key, entry in effects if fold(entry["meaning"]) == fold(name)), str(name))


def battle_repair(
    work: Working,
    damage_points: DamagePoints,
    damage_taken: Annotated[int, Ask("The damage that she has taken.", "points", 0, MOST_POINTS)],
) -> ChanceResult:
    """Calculate the chance that one roll after the battle repairs a critical hit."""
    left, most = max(0, damage_points - damage_taken), work.whole("battle-repair", "undamaged", "chance_pct")
    pct = clamp_pct(Fraction(most * left, damage_points))
    return {"chance_pct": work.step("7.4", pct, "{}% × {} / {} points left", most, left, damage_points)}


def airburst(work: Working, damage: WeaponDamage, roll: TwoDice) -> AirburstResult:
    """Calculate the critical hits of one airburst."""
    base = max(Fraction(1), Fraction(damage, 10))
    work.step("7.3.1.2", base, "{} points / 10, and at least 1", damage)
    return {"critical_hits": work.step("7.3.1.2", half_up(base + roll - 2), "Plus the roll of {} − 2", roll)}


def collision(
    work: Working,
    damage_points: DamagePoints,
    other_damage_points: OtherDamagePoints,
    bow_ram: Annotated[bool, Ask("This ship rams with its bow.")] = False,
    glancing: Annotated[bool, Ask("The two courses are within 30° of each other.")] = False,
) -> CollisionResult:
    """Calculate the damage that one ship takes in a collision."""
    table = "collision-damage"
    difference = damage_points - other_damage_points
    work.step("4.6.2", difference, "The difference: {} − {}", damage_points, other_damage_points)
    row = work.band(table, "from_difference", difference)
    if work.cell(table, row, "sinks"):
        return {"damage": damage_points, "sinks": work.step("4.6.2", True, "It sinks automatically")}
    share = work.number(table, row, "damage_pct")
    damage = work.step("4.6.2", abs(difference) * share / 100, "{}% of the difference", share)
    for halved, reason in ((bow_ram, "a ram with the bow"), (glancing, "a glancing blow")):
        if halved:
            damage = work.step("4.6.2", damage / 2, "Halved for {}", reason)
    taken = work.step("4.6.2", half_up(damage), "Damage taken")
    return {"damage": taken, "sinks": taken >= damage_points}


def collision_risk(
    work: Working,
    damage_points: DamagePoints,
    other_damage_points: OtherDamagePoints,
    ships_ramming: Annotated[int, Ask("How many of the two ships try to ram.", None, 0, 2)] = 0,
    bridge_hit_ramming: Annotated[bool, Ask("A ship with a Bridge/CIC hit tries to ram.")] = False,
    bridge_hit_avoiding: Annotated[bool, Ask("A ship with a Bridge/CIC hit tries to avoid.")] = False,
    stationary_target: Annotated[bool, Ask("A ship tries to ram one that is stationary.")] = False,
) -> CollisionRiskResult:
    """Calculate the chance that two ships within 500 yards of each other collide."""
    rows = [f"{size_class(work, points)}-ship" for points in (damage_points, other_damage_points)]
    rows = [row for row in rows if row != "medium-ship"] + ["ramming"] * ships_ramming
    modifier = sum(work.modifiers("collision-roll", "roll", {row: True}) for row in rows)
    conditions = {
        "bridge-hit-ramming": bridge_hit_ramming,
        "bridge-hit-avoiding": bridge_hit_avoiding,
        "stationary-target": stationary_target,
    }
    modifier += work.modifiers("collision-roll", "roll", conditions)
    needed = work.step("4.6.1", work.whole("collision-roll", "collision", "roll") - modifier, "The D6 needed")
    return {"chance_pct": clamp_pct(Fraction(100 * (7 - needed), 6)), "roll_needed": needed}


def patch(
    work: Working,
    sea_state: SeaState,
    max_speed_kts: Annotated[Fraction, Ask("The ship's highest speed that day.", "kts", 0, 200)],
) -> ChanceResult:
    """Calculate the chance that a surface ship's flooding patch pops."""
    pct = clamp_pct(5 * sea_state - (30 - max_speed_kts))
    return {"chance_pct": work.step("7.4.3", pct, "{} × 5% − (30 − {})%", sea_state, max_speed_kts)}


def sinking(work: Working, roll: TwoDice) -> SinkingResult:
    """Calculate how long a ship takes to sink."""
    text = "Ten turns for each pip of {}, as in the extended example"
    turns = work.step("2.4", 10 * roll, text, roll, basis="reconstructed")
    return {"tactical_turns": turns, "minutes": turns // 2}
