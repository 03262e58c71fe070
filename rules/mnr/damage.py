"""What damage does between attacks: repair, sinking, morale and speed."""

from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.mnr.dice import FACES, chance_above, chance_list, mean, round_4dp, sum_by_value
from rules.mnr.profile import MOST_DAMAGE
from rules.working import Working

Roll = Annotated[int | None, Ask("The die as thrown.", None, 1, 6)]

_REPAIR, _MORALE = "Damage and Repair", "Ship Morale"


class RepairResult(TypedDict):
    repaired_chance: Annotated[float, "The chance that no damage is left."]
    retained_chance: Annotated[list[float], "The chance that exactly 0, 1, 2, … points are retained."]
    expected_retained: Annotated[float, "The average retained damage."]
    sink_chance: Annotated[float | None, "The chance that what is retained reaches its damage points."]
    retained_damage: Annotated[int | None, "What the roll leaves."]
    sunk: Annotated[bool | None, "What the roll leaves reaches its damage points."]


class MoraleResult(TypedDict):
    stay_chance: Annotated[float, "The chance that the ship stays in the battle."]
    stays: Annotated[bool | None, "It stays on the roll."]


def mnr_repair(
    work: Working,
    damage: Annotated[int, Ask("All the damage on the ship, old and new.", "points", 0, 2 * MOST_DAMAGE)],
    damage_points: Annotated[int | None, Ask("The ship's damage points.", "points", 1, MOST_DAMAGE)] = None,
    roll: Roll = None,
) -> RepairResult:
    """Compute what a Modern Naval Rules repair roll leaves, and whether that sinks the ship."""
    left = sum_by_value((max(0, damage - face), Fraction(1, len(FACES))) for face in FACES)
    repaired = work.step(_REPAIR, left.get(0, Fraction(0)), "One die removes all {} points", damage)
    sink_chance = retained = sunk = None
    if damage_points is not None:
        sinks = chance_above(left, damage_points - 1)
        sink_chance = round_4dp(
            work.step("Sinking Ships", sinks, "It retains {} or more, and sinks", damage_points)
        )
    if roll is not None:
        retained = work.step(_REPAIR, max(0, damage - roll), "Retained after a roll of {}", roll)
        sunk = None if damage_points is None else retained >= damage_points
    return {
        "repaired_chance": round_4dp(repaired),
        "retained_chance": chance_list(left),
        "expected_retained": round_4dp(mean(left)),
        "sink_chance": sink_chance,
        "retained_damage": retained,
        "sunk": sunk,
    }


def mnr_morale(
    work: Working,
    retained_damage: Annotated[int, Ask("The ship's retained damage.", "points", 0, MOST_DAMAGE)],
    roll: Roll = None,
) -> MoraleResult:
    """Test whether a damaged ship stays in the battle in Modern Naval Rules."""
    chance = Fraction(sum(face >= retained_damage for face in FACES), len(FACES))
    work.step(_MORALE, chance, "One die equals or exceeds {}", retained_damage)
    stays = None
    if roll is not None:
        stays = work.step(_MORALE, roll >= retained_damage, "It stays on a roll of {}", roll)
    return {"stay_chance": round_4dp(chance), "stays": stays}


def straight_move(work: Working, retained_damage: int) -> int:
    """Return the inches that a ship with this damage moves in a straight line."""
    full, lost = (work.whole("mnr-distances", case, "inches") for case in ("straight", "damage"))
    inches = max(0, full - lost * retained_damage)
    return work.step(_REPAIR, inches, "Inches, with {} retained", retained_damage)
