"""The fights that the highest die of each side decides: escorts against a submarine, and air to air."""

from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.errors import invalid_argument
from rules.mnr.attack import DamageRule, TargetDamage, attack_odds, damage_penalty, dice_rule
from rules.mnr.dice import (
    Odds,
    any_double,
    chance_above,
    chance_list,
    clamp_at_zero,
    highest_margin,
    mean,
    round_4dp,
)
from rules.mnr.profile import MOST_DAMAGE, MOST_DICE
from rules.working import Working

_ASW, _AIR = "Submarine Attacks", "Air to Air Combat"


class AswResult(TypedDict):
    submarine_sunk_chance: Annotated[float, "The escorts win, and one of their sink tests rolls a double."]
    driven_off_chance: Annotated[float, "The escorts win, and the submarine leaves the game."]
    tie_chance: Annotated[float, "Nothing happens, and the submarine may try again."]
    attack_chance: Annotated[float, "The submarine wins, and attacks. These four chances add up to 1."]
    hit_chance: Annotated[float, "The chance that the submarine gets through and hits its target."]
    expected_damage: Annotated[float, "The average damage to the target."]
    kill_chance: Annotated[float, "The chance that the submarine gets through and destroys its target."]


class AirResult(TypedDict):
    win_chance: Annotated[float, "The enemy withdraws."]
    tie_chance: Annotated[float, "Neither side loses anything."]
    loss_chance: Annotated[float, "The group withdraws."]
    kills_chance: Annotated[list[float], "The chance that the enemy loses exactly 0, 1, 2, … aircraft."]
    losses_chance: Annotated[list[float], "The chance that the group loses exactly 0, 1, 2, … aircraft."]
    expected_kills: Annotated[float, "The enemy's average loss."]
    expected_losses: Annotated[float, "The group's average loss."]


def mnr_asw(
    work: Working,
    escorts: Annotated[int, Ask("The ASW warships within 12 inches of the submarine.", None, 0, 20)],
    escort_damage: Annotated[
        tuple[int, ...], Ask("The retained damage of each escort that has any.", "points", 0, MOST_DAMAGE)
    ] = (),
    target_damage: TargetDamage = 0,
    damage_rule: DamageRule = "difference",
) -> AswResult:
    """Compute the exact odds of a submarine's attack through a screen in Modern Naval Rules."""
    if len(escort_damage) > escorts:
        raise invalid_argument("escort_damage", f"has more entries than there are escorts ({escorts}).")
    screen = [damage_penalty(work, points, "escort") for points in escort_damage]
    screen += [0] * (escorts - len(screen))
    margins: Odds = highest_margin(screen, [0] * escorts) if escorts else {-1: Fraction(1)}
    won = work.step(
        _ASW, chance_above(margins, 0), "The escorts have the highest die, with {} a side", escorts
    )
    sunk = work.step(_ASW, any_double(clamp_at_zero(margins)), "A double, in a test for each point of margin")
    tie = work.step(_ASW, margins.get(0, Fraction(0)), "The highest dice tie")
    through = work.step(_ASW, 1 - won - tie, "The submarine gets through. If it does:")
    dice = dice_rule(work, "submarine-attack")
    hits, points = attack_odds(
        work, [0] * dice, [damage_penalty(work, target_damage, "target")] * dice, damage_rule
    )
    return {
        "submarine_sunk_chance": round_4dp(sunk),
        "driven_off_chance": round_4dp(won - sunk),
        "tie_chance": round_4dp(tie),
        "attack_chance": round_4dp(through),
        "hit_chance": round_4dp(through * chance_above(hits, 0)),
        "expected_damage": round_4dp(through * mean(points)),
        "kill_chance": round_4dp(through * any_double(hits)),
    }


def mnr_air_to_air(
    work: Working,
    dice: Annotated[int, Ask("The air group's air-to-air dice.", "dice", 1, MOST_DICE)],
    enemy_dice: Annotated[
        int, Ask("The dice of the enemy group, or of the ship that fires at it.", "dice", 1, MOST_DICE)
    ],
) -> AirResult:
    """Compute the exact odds of a Modern Naval Rules air group against fighters or a ship's air defense."""
    margins = highest_margin([0] * dice, [0] * enemy_dice)
    kills = clamp_at_zero(margins)
    losses = clamp_at_zero({-margin: odds for margin, odds in margins.items()})
    return {
        "win_chance": round_4dp(
            work.step(
                _AIR, chance_above(kills, 0), "The highest of {} dice beats that of {}", dice, enemy_dice
            )
        ),
        "tie_chance": round_4dp(work.step(_AIR, margins[0], "The highest dice tie")),
        "loss_chance": round_4dp(work.step(_AIR, chance_above(losses, 0), "The enemy has the highest die")),
        "kills_chance": chance_list(kills),
        "losses_chance": chance_list(losses),
        "expected_kills": round_4dp(
            work.step(_AIR, mean(kills), "The enemy's average loss: the margin of a win")
        ),
        "expected_losses": round_4dp(work.step(_AIR, mean(losses), "The group's average loss")),
    }
