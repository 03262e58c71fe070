"""Aircraft against aircraft (4.3.3, 6.1, 6.2.2), and ships against air targets (6.3.2)."""

import math
from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.exact import Number, clamp_pct, half_up, json_number, to_fraction
from rules.harpoon.movement import TURNS_PER_HOUR
from rules.harpoon.shared_types import HitChance, HitResult, TargetSpeed
from rules.working import Working

FAST_KTS = 1300

DefenseRating = Annotated[
    Fraction, Ask("The target's D-ATA; 0.5 if it is unmanned, launching, landing or hovering.", None, 0, 100)
]
VerySmall = Annotated[bool, Ask("The target is Very Small.")]


class AirToAirResult(TypedDict):
    differential: Annotated[float, "The attack rating less the defense rating."]
    kill_pct: Annotated[int, "The chance of a kill."]


class DogfightResult(TypedDict):
    gun_pct: Annotated[int, "The chance of a position for cannon or a tail-chasing missile."]
    missile_pct: Annotated[int, "The chance of a position for an all-aspect missile."]


class TurnResult(TypedDict):
    turn_deg: Annotated[int, "The greatest turn in one phase."]


class PointDefenseResult(TypedDict):
    single_shot: Annotated[bool, "The weapon can fire at this target only once."]
    shots: Annotated[int, "The most turns in which it can fire as the target closes."]


def aircraft_turn(
    work: Working,
    rating: Annotated[Fraction, Ask("Its D-ATA, loaded or unloaded as it flies.", None, 0, 100)],
    helicopter: Annotated[bool, Ask("It is a helicopter.")] = False,
) -> TurnResult:
    """Calculate how far an aircraft can turn in one phase."""
    return {"turn_deg": helicopter_turn_deg(work) if helicopter else fixed_wing_turn_deg(work, rating)}


def helicopter_turn_deg(work: Working) -> int:
    return work.step("4.3.3", 180, "A helicopter turns this far whatever its rating")


def fixed_wing_turn_deg(work: Working, d_ata: Number) -> int:
    """Return the greatest turn in one phase: 20° for each point of D-ATA, up to 180°."""
    turn = min(180, half_up(20 * to_fraction(d_ata)))
    return work.step("4.3.3", turn, "20° × a D-ATA of {}, up to 180°", d_ata)


def air_to_air(
    work: Working,
    attack_rating: Annotated[Fraction, Ask("The rating of the cannon or missile.", None, 0, 100)],
    defense_rating: DefenseRating,
    target_very_small: VerySmall = False,
    target_speed_kts: TargetSpeed = None,
    from_below: Annotated[bool, Ask("The attacker is a level or more below the target.")] = False,
    snap_up_down: Annotated[bool, Ask("The missile can snap up and down.")] = False,
    halved_in_dogfight: Annotated[
        bool, Ask("It is a radar-homing missile, not dogfight capable, fired in a dogfight.")
    ] = False,
) -> AirToAirResult:
    """Calculate the chance that a cannon or an air-to-air missile kills its target."""
    if halved_in_dogfight:
        attack_rating = work.step("6.2.2.3", attack_rating / 2, "The rating is halved in a dogfight")
    differential = attack_rating - defense_rating
    work.step("6.2.2", differential, "{} − {}", attack_rating, defense_rating)
    row = work.band("air-to-air-attack", "differential", differential)
    pct = work.step("6.1", work.whole("air-to-air-attack", row, "kill_pct"), "The table's row for {}", row)
    conditions = {
        "from-below": from_below and not snap_up_down,
        "fast": (target_speed_kts or 0) > FAST_KTS,
        "very-small": target_very_small,
    }
    pct += work.modifiers("air-combat-modifiers", "modifier_pct", conditions)
    kill_pct = work.step("6.1", clamp_pct(pct), "Kill chance")
    return {"differential": json_number(differential), "kill_pct": kill_pct}


def dogfight(
    work: Working,
    attack_rating: Annotated[Fraction, Ask("The attacking aircraft's rating.", None, 0, 100)],
    defense_rating: DefenseRating,
) -> DogfightResult:
    """Calculate the chances of gaining a firing position in a dogfight."""
    chances = []
    for shot, start in (("Gun", 3), ("Missile", 5)):
        pct = clamp_pct(10 * (start + attack_rating - defense_rating))
        text = "{} shot: ({} + {} − {}) × 10%"
        chances.append(work.step("6.2.2.3", pct, text, shot, start, attack_rating, defense_rating))
    return {"gun_pct": chances[0], "missile_pct": chances[1]}


def air_defense(
    work: Working,
    hit_pct: HitChance,
    target_speed_kts: TargetSpeed = None,
    very_small: VerySmall = False,
    seaskimmer: Annotated[
        bool, Ask("The target is at Very Low altitude, as a hovering helicopter is.")
    ] = False,
    pop_up: Annotated[bool, Ask("The target is a missile in its terminal pop-up.")] = False,
    crossing: Annotated[bool, Ask("The target crosses 30° or more of arc in the turn.")] = False,
    helicopter: Annotated[bool, Ask("The target is a helicopter in flight.")] = False,
    hovering: Annotated[bool, Ask("The target is a helicopter in, entering or leaving a hover.")] = False,
    high_altitude: Annotated[bool, Ask("The target is at High altitude.")] = False,
    gun: Annotated[bool, Ask("The weapon is a gun.")] = False,
    seaskimmer_capable: Annotated[
        bool, Ask("The weapon is a gun that is capable against seaskimmers.")
    ] = False,
) -> HitResult:
    """Calculate the chance that a ship's gun or missile hits an air target."""
    conditions = {
        "fast": (target_speed_kts or 0) > FAST_KTS,
        "very-small": very_small,
        "high-altitude": high_altitude and (gun or seaskimmer_capable),
        "helicopter": helicopter and not hovering,
        "hovering": hovering,
        "seaskimmer": seaskimmer and not (pop_up or seaskimmer_capable),
    }
    pct = Fraction(hit_pct + work.modifiers("air-target-modifiers", "modifier_pct", conditions))
    if pop_up:
        pct = work.step("6.3.2.2.4", pct / 4, "A quarter of {}%: a pop-up crosses at Low altitude", pct)
    elif crossing:
        pct = work.step("6.3.2.2.1", pct / 4, "A quarter of {}% for a crossing target", pct)
    return {"hit_pct": work.step("6.3.2.1", clamp_pct(pct), "Hit chance, from {}%", hit_pct)}


def point_defense(
    work: Working,
    range_nm: Annotated[Fraction, Ask("The weapon's range against air targets.", "nm", 0, 20_000)],
    target_speed_kts: Annotated[Fraction, Ask("The closing target's speed.", "kts", 1, 20_000)],
) -> PointDefenseResult:
    """Calculate how often a weapon can fire at an air target that flies straight at the ship."""
    move = work.step("1.4.1", target_speed_kts / TURNS_PER_HOUR, "The target's move in a turn, in nm")
    single = range_nm < move
    shots = 1 if single else math.floor(range_nm / move) + 1
    text = "One shot, and one more for each whole move that fits within {} nm"
    return {"single_shot": single, "shots": work.step("6.3.2.2.2", shots, text, range_nm)}
