"""The Torpedo Impact Phase: tables C-10 to C-13."""

from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.exact import json_number
from rules.micronauts import salvo
from rules.micronauts.lookup import band_for, row_for_roll, speed_modifier, sum_modifiers, table_key
from rules.micronauts.profile import Torpedo
from rules.micronauts.salvo import Range, StraddleResult, TargetSize, TargetSpeed, Weather
from rules.working import Working

TorpedoType = Annotated[Torpedo, Ask("The type of torpedo.")]

_LOCATIONS = table_key("C-12")
_MAIN, _SECONDARY = "main-armament", "secondary-armament"
_ARMAMENTS: dict[str, Literal["main", "secondary"]] = {_MAIN: "main", _SECONDARY: "secondary"}
_SHORT_KYDS, _LONG_KYDS = 6, 12


class TorpedoHitResult(TypedDict):
    hull_boxes: Annotated[float, "The hull boxes to mark."]
    flooding: Annotated[bool, "The hit starts flooding."]
    critical_hit: Annotated[bool, "Roll on table C-8 too."]
    armament_boxes: Annotated[float, "The armament boxes to mark."]
    armament: Annotated[
        Literal["main", "secondary"] | None, "Which armament. It is unknown while C-12 lacks the split."
    ]


def micronauts_torpedo_spread(
    work: Working,
    torpedo: TorpedoType,
    torpedoes: Annotated[int, Ask("How many are in the spread.", None, 1, 99)],
    range_kyds: Range,
    target_size_class: TargetSize,
    target_speed_kts: TargetSpeed,
    aspect: Annotated[Literal["broadside", "quarter", "bow-stern"], Ask("The target's aspect.")] = "quarter",
    closing: Annotated[bool, Ask("The target is closing.")] = False,
    steady: Annotated[bool, Ask("The target holds its course.")] = False,
    weather_modifier: Weather = 0,
) -> StraddleResult:
    """Compute the odds of each number of hits from a Micronauts spread, once C-10 and C-11 are filled in."""
    band = band_for(work, table_key("C-10"), range_kyds, "a range")
    to_hit = work.step("C-10", work.number(table_key("C-10"), torpedo, band), "To hit at {} kyds", range_kyds)
    moving = target_speed_kts > 0
    cases = {"stationary": not moving, "closing": closing and moving, "steady": steady and moving}
    modifier = weather_modifier + sum_modifiers(work, "C-10-modifiers", cases)
    chance = salvo.straddle_chance(work, "C-10", to_hit, modifier)
    distance = "short" if range_kyds < _SHORT_KYDS else "long" if range_kyds > _LONG_KYDS else "middle"
    cases = {
        distance: True,
        "poor-surface": torpedo == "poor-surface",
        aspect: True,
        f"size-{target_size_class}": True,
    }
    bonus = sum_modifiers(work, "C-11-modifiers", cases) + speed_modifier(work, "C-11", target_speed_kts)
    return {
        "to_hit": json_number(to_hit),
        "straddle_modifier": modifier,
        "straddle_chance": json_number(chance, 4),
        **salvo.hit_odds(work, "C-11", torpedoes, bonus, chance),
    }


def micronauts_torpedo_hit(
    work: Working, torpedo: TorpedoType, roll: Annotated[int, Ask("The D20 as thrown.", None, 1, 20)]
) -> TorpedoHitResult:
    """Find where one Micronauts torpedo hits, and the boxes that it marks."""
    roll += sum_modifiers(work, "C-12-modifiers", {"poor-surface": torpedo == "poor-surface"})
    unsplit = _is_either_armament(work, roll)
    location = _MAIN if unsplit else row_for_roll(work, _LOCATIONS, roll)
    meaning = (
        "Half to the hull, half to an armament" if unsplit else work.cell(_LOCATIONS, location, "meaning")
    )
    work.step("C-12", meaning, "Location on a roll of {}", roll)
    full = work.step("C-13", work.whole(table_key("C-13"), torpedo, "hit"), "Boxes for a hit by this torpedo")
    share = work.number(_LOCATIONS, location, "hull_share")
    hull = work.step("C-12", full * share, "Hull boxes: {} × {}", full, share)
    armament = Fraction(0)
    if location in _ARMAMENTS:
        which = "Fill in tables/micronauts-c-12 to tell main from secondary" if unsplit else "The other half"
        armament = work.step("C-12", max(armament, full - hull), "Armament boxes. {}", which)
    return {
        "hull_boxes": json_number(hull),
        "flooding": work.cell(_LOCATIONS, location, "flooding"),
        "critical_hit": location == "critical",
        "armament_boxes": json_number(armament),
        "armament": None if unsplit else _ARMAMENTS.get(location),
    }


def _is_either_armament(work: Working, roll: int) -> bool:
    """Return True if the roll hits an armament, but C-12 is not filled in enough to say which.

    Both rows do the same to the hull, so that much is known.
    """
    main, secondary = work.rows(_LOCATIONS)[_MAIN], work.rows(_LOCATIONS)[_SECONDARY]
    after_main = main.get("to_roll") is None or roll > main["to_roll"]
    before_secondary = secondary.get("from_roll") is None or roll < secondary["from_roll"]
    return bool(main["from_roll"] <= roll <= secondary["to_roll"] and after_main and before_secondary)
