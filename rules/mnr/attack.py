"""An attack with missiles, guns or torpedoes: its odds, and its result from given dice or a seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.display import format_count
from rules.errors import RuleError, invalid_argument
from rules.messages import Message
from rules.mnr.dice import (
    FACES,
    Odds,
    any_double,
    chance_above,
    chance_list,
    hits_and_damage,
    mean,
    round_4dp,
    sum_by_value,
    total_of,
    winning_margins,
)
from rules.mnr.profile import MOST_DAMAGE, MOST_DICE
from rules.working import Working

DamageRule = Annotated[
    Literal["difference", "1d6"], Ask("What a hit inflicts: the difference in its pair, or one die.")
]
TargetDamage = Annotated[int, Ask("The target's retained damage.", "points", 0, MOST_DAMAGE)]

_RULE = "Surface Attack"


class AttackOutcome(TypedDict):
    attack_rolls: Annotated[list[int], "The attacker's dice, before modifiers."]
    defense_rolls: Annotated[list[int], "The target's dice, before modifiers."]
    kill_rolls: Annotated[list[int], "Two dice for each hit."]
    damage_rolls: Annotated[list[int], "One die for each hit, where the damage rule is 1d6."]
    hits: Annotated[int, "The pairs that the attacker won."]
    damage: Annotated[int | None, "The damage inflicted. It is unknown until the damage rolls are given."]
    destroyed: Annotated[bool | None, "A hit rolled a double. It is unknown until the kill rolls are given."]


class AttackResult(TypedDict):
    attack_dice: Annotated[int, "How many dice the attacker rolls."]
    defense_dice: Annotated[int, "How many dice the target rolls."]
    hit_chance: Annotated[float, "The chance of at least one hit."]
    expected_damage: Annotated[float, "The average damage."]
    kill_chance: Annotated[float, "The chance that a hit destroys the target by rolling a double."]
    hits_chance: Annotated[list[float], "The chance of exactly 0, 1, 2, … hits."]
    damage_chance: Annotated[list[float], "The chance of exactly 0, 1, 2, … points of damage."]
    outcome: Annotated[AttackOutcome | None, "The attack as resolved, where dice or a seed were given."]


def mnr_attack(
    work: Working,
    dice: Annotated[
        int | None,
        Ask("The attacker's rate of fire. A bearing-only launch needs none.", "dice", 1, MOST_DICE),
    ] = None,
    attacker_damage: Annotated[int, Ask("The attacker's retained damage.", "points", 0, MOST_DAMAGE)] = 0,
    target_damage: TargetDamage = 0,
    stealth: Annotated[bool, Ask("The attack is by missiles, at a stealth ship.")] = False,
    guns_in_close: Annotated[bool, Ask("The attacker is gun armed and within 12 inches.")] = False,
    extra_defense_die: Annotated[
        bool, Ask("The missiles come from over the horizon at a ship with OTH AA.")
    ] = False,
    bearing_only: Annotated[bool, Ask("It is a bearing-only launch.")] = False,
    damage_rule: DamageRule = "difference",
    attack_rolls: Annotated[
        tuple[int, ...], Ask("The attacker's dice as thrown, the gun die last.", None, 1, 6)
    ] = (),
    defense_rolls: Annotated[tuple[int, ...], Ask("The target's dice as thrown.", None, 1, 6)] = (),
    kill_rolls: Annotated[tuple[int, ...], Ask("Two dice for each hit.", None, 1, 6)] = (),
    damage_rolls: Annotated[
        tuple[int, ...], Ask("One die for each hit, where the damage rule is 1d6.", None, 1, 6)
    ] = (),
    seed: Annotated[int | None, Ask("Throws whichever dice are not given.", None, 0, 2**31 - 1)] = None,
) -> AttackResult:
    """Compute the exact odds of a Modern Naval Rules attack, and its result from given dice or a seed."""
    if guns_in_close and (bearing_only or extra_defense_die):
        raise invalid_argument("guns_in_close", "cannot be combined with fire from over the horizon.")
    if damage_rolls and damage_rule != "1d6":
        raise RuleError(Message("{damage_rolls} count only where {damage_rule} is 1d6."), "damage_rolls")
    missiles = _attack_dice_count(work, dice, bearing_only)
    guns = dice_rule(work, "guns-in-close", guns_in_close)
    hurt = damage_penalty(work, attacker_damage, "attacker")
    attack = [hurt + dice_rule(work, "stealth", stealth)] * missiles + [hurt] * guns
    defenders = dice_rule(work, "bearing-only-defense") if bearing_only else len(attack)
    defenders += dice_rule(work, "extra-defense", extra_defense_die)
    defense = [damage_penalty(work, target_damage, "target")] * defenders
    hits, points = attack_odds(work, attack, defense, damage_rule)
    outcome = None
    if attack_rolls or defense_rolls or kill_rolls or damage_rolls or seed is not None:
        random = None if seed is None else Random(seed)
        rolls = _Rolls(attack_rolls, defense_rolls, kill_rolls, damage_rolls, random)
        outcome = _resolve_attack(work, attack, defense, damage_rule, rolls)
    return {
        "attack_dice": len(attack),
        "defense_dice": len(defense),
        "hit_chance": round_4dp(chance_above(hits, 0)),
        "expected_damage": round_4dp(mean(points)),
        "kill_chance": round_4dp(any_double(hits)),
        "hits_chance": chance_list(hits),
        "damage_chance": chance_list(points),
        "outcome": outcome,
    }


def attack_odds(work: Working, attack: Sequence[int], defense: Sequence[int], rule: str) -> tuple[Odds, Odds]:
    """Return the chance of each number of hits, and of each amount of damage."""
    results = hits_and_damage(attack, defense)
    hits = sum_by_value((count, odds) for (count, _), odds in results.items())
    if rule == "1d6":
        points = sum_by_value(
            (total, odds * share) for count, odds in hits.items() for total, share in total_of(count).items()
        )
    else:
        points = sum_by_value((total, odds) for (_, total), odds in results.items())
    is_even = len(attack) == len(defense)
    reading = "equal dice cancel, and the rest pair off" if is_even else "the highest of each counts"
    throws = f"{len(FACES) ** (len(attack) + len(defense)):,}"
    work.step(_RULE, [len(attack), len(defense)], "Dice of the attacker and the target: {}", reading)
    work.step(_RULE, chance_above(hits, 0), "At least one hit, counted over all {} throws", throws)
    per_hit = "1D6" if rule == "1d6" else "the difference"
    work.step(_RULE, mean(points), "Average damage, at {} for each hit", per_hit)
    work.step("Sinking Ships", any_double(hits), "Destroyed by a double on 2D6, rolled for each hit")
    return hits, points


def dice_rule(work: Working, case: str, applies: bool = True) -> int:
    """Return a row's value in the table `mnr-dice`, with a step, or 0 if it does not apply."""
    return work.modifiers("mnr-dice", "value", {case: applies})


def damage_penalty(work: Working, retained: int, whose: str) -> int:
    """Return the modifier to each die for retained damage. A die may fall below 1."""
    if not retained:
        return 0
    penalty = retained * work.whole("mnr-dice", "retained-damage", "value")
    return work.step("Damage and Repair", penalty, "On each of the {}'s dice, for its retained damage", whose)


def _attack_dice_count(work: Working, dice: int | None, bearing_only: bool) -> int:
    """Return the table's dice for a bearing-only launch, or else `dice`. Raise if that is None."""
    if bearing_only:
        return dice_rule(work, "bearing-only-attack")
    if dice is None:
        raise RuleError(Message("It needs {dice}: a whole number from 1 to {}.", MOST_DICE), "dice")
    return dice


@dataclass(frozen=True)
class _Rolls:
    attack_rolls: Sequence[int]
    defense_rolls: Sequence[int]
    kill_rolls: Sequence[int]
    damage_rolls: Sequence[int]
    random: Random | None

    def take(self, name: str, count: int, *, needed: bool = False) -> list[int]:
        """Return the rolls entered as `name`, or else `count` thrown from the seed, or else [].

        Raise `RuleError` if the wrong number was entered, or if none were and they are `needed`.
        """
        entered = list(getattr(self, name))
        if not entered and self.random:
            # Of Random's methods, only random() is promised to repeat in later versions of Python.
            return [FACES[int(Fraction(self.random.random()) * len(FACES))] for _ in range(count)]
        if len(entered) != count and (entered or needed):
            expected = format_count(count, "die", "dice")
            raise invalid_argument(name, f"must hold {expected}, not {len(entered)}.")
        return entered


def _resolve_attack(
    work: Working, attack: Sequence[int], defense: Sequence[int], rule: str, rolls: _Rolls
) -> AttackOutcome:
    """Return the hits, damage and kill from one throw. `attack` and `defense` are each die's modifier."""
    ours = rolls.take("attack_rolls", len(attack), needed=True)
    theirs = rolls.take("defense_rolls", len(defense), needed=True)
    margins = winning_margins(
        work.step(_RULE, _add_modifiers_pairwise(ours, attack), "The attacker's dice, {} as thrown", ours),
        work.step(_RULE, _add_modifiers_pairwise(theirs, defense), "The target's dice, {} as thrown", theirs),
    )
    hits = len(work.step(_RULE, margins, "The attacker's margin in each pair that hits"))
    kills = rolls.take("kill_rolls", 2 * hits)
    points = rolls.take("damage_rolls", hits) if rule == "1d6" else margins
    damage = destroyed = None
    if len(points) == hits:
        damage = work.step(_RULE, sum(points), "Damage")
    if len(kills) == 2 * hits:
        double = any(first == second for first, second in zip(kills[::2], kills[1::2], strict=True))
        destroyed = work.step("Sinking Ships", double, "Destroyed by a double, from {}", kills or "no rolls")
    return {
        "attack_rolls": ours,
        "defense_rolls": theirs,
        "kill_rolls": kills,
        "damage_rolls": points if rule == "1d6" else [],
        "hits": hits,
        "damage": damage,
        "destroyed": destroyed,
    }


def _add_modifiers_pairwise(rolls: Sequence[int], modifiers: Sequence[int]) -> list[int]:
    return [roll + modifier for roll, modifier in zip(rolls, modifiers, strict=True)]
