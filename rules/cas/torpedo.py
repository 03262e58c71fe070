"""The attack box, and a salvo's chance of hitting."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Annotated, TypedDict

from rules.arguments import Ask, Platform
from rules.cas.profile import SizeClass
from rules.exact import json_number
from rules.profile import profile_value
from rules.working import Working

SHORTEST_RUN_YD, LONGEST_RUN_YD = 500, 100_000
LARGEST_SALVO = 6
HIGHEST_PH = Fraction(9, 10)
COLUMNS = {"A": "a", "B": "b", "C": "cd", "D": "cd", "E": "e"}
SPEEDS = ("very-slow", "slow", "usual", "fast")

_RULE = "Procedure"
_YARDS_PER_KNOT = 100  # in a Tactical Turn of three minutes


class TorpedoResult(TypedDict):
    final_ph: Annotated[float, "The Ph with all modifiers. It may be negative or above 1."]
    hit_ph: Annotated[list[float], "The chance of at least 1, 2, … hits, one entry for each torpedo."]
    hits_chance: Annotated[list[float], "The chance of exactly 0, 1, 2, … hits."]
    expected_hits: Annotated[float, "The average number of hits."]
    hits: Annotated[int | None, "The hits that `roll` scores."]


class BoxResult(TypedDict):
    run_yd: Annotated[float, "From the launch datum to the box's far end."]
    width_yd: Annotated[int, "The box's width, centered on the torpedoes' track."]
    length_yd: Annotated[float, "The box's length: the last half of this turn's movement."]


def cas_torpedo(
    work: Working,
    *,
    size_class: Annotated[SizeClass | None, Ask("The target's size class. Give this or target.")] = None,
    run_yd: Annotated[
        Fraction, Ask("From the launch datum to the target.", "yd", SHORTEST_RUN_YD, LONGEST_RUN_YD)
    ],
    torpedoes: Annotated[int, Ask("How many are in the salvo.", None, 1, LARGEST_SALVO)],
    target_speed_kts: Annotated[Fraction, Ask("The target's speed.", "kts", 0, 200)],
    evading: Annotated[bool, Ask("The target detected the attack and turned 45 degrees or more.")] = False,
    roll: Annotated[int | None, Ask("The attacker's D100.", None, 1, 100)] = None,
    target: Annotated[Platform | None, Ask("A ship of the catalog, for its size class.")] = None,
) -> TorpedoResult:
    """Compute the chance of each number of hits from a Command at Sea torpedo salvo."""
    size = size_class or profile_value(work, target, "target", "cas_size_class", instead="size_class")
    ph = salvo_ph(work, size, run_yd, torpedoes)
    if ph is None:
        ph, at_least = Fraction(0), [Fraction(0)] * torpedoes
    else:
        speed = work.band("cas-speed", "from_kts", math.ceil(target_speed_kts), SPEEDS)
        ph = work.step(_RULE, ph + target_modifiers(work, speed, evading), "Final Ph")
        at_least = hit_chances(work, size, ph, torpedoes)
    hits = None
    if roll is not None:
        hits = work.step(_RULE, sum(roll <= 100 * odds for odds in at_least), "Hits on a roll of {}", roll)
    exactly = [more - fewer for more, fewer in pairwise([Fraction(1), *at_least, Fraction(0)])]
    return {
        "final_ph": json_number(ph, 4),
        "hit_ph": [json_number(chance, 4) for chance in at_least],
        "hits_chance": [json_number(chance, 4) for chance in exactly],
        "expected_hits": json_number(sum(at_least), 4),
        "hits": hits,
    }


def salvo_ph(work: Working, size: str, run_yd: Fraction | int, torpedoes: int) -> Fraction | None:
    """Return the base Ph plus the salvo modifier, or None (no chance) for a dash or a run past the table."""
    base = _figure_for_run(work, "cas-base-ph", size, run_yd)
    if not base:
        text = "No chance against size class {} after {} yd, whatever the modifiers"
        work.step(_RULE, 0, text, size, run_yd)
        return None
    work.step(_RULE, base, "Base Ph against size class {} after {} yd", size, run_yd)
    extra = _figure_for_run(work, "cas-salvo", size, run_yd)
    return base + work.step(_RULE, extra * (torpedoes - 1), "Salvo modifier: {} × ({} − 1)", extra, torpedoes)


def target_modifiers(work: Working, speed: str, evading: bool) -> Fraction:
    """Return the sum of the modifiers for the target's `speed`, one of SPEEDS, and its evasion."""
    total = work.step(_RULE, work.number("cas-speed", speed, "modifier"), "Modifier for the target's speed")
    if evading:
        total += work.step(_RULE, work.number("cas-speed", "evading", "modifier"), "The target evades")
    return total


def hit_chances(work: Working, size: str, ph: Fraction, torpedoes: int) -> list[Fraction]:
    """Return the chances of at least 1, 2, … hits. Further hits count from `ph`, even if it is above 1."""
    chances = [work.step(_RULE, _clamp_ph(ph), "At least one hit, {} at most", HIGHEST_PH)]
    for hits in range(2, torpedoes + 1):
        less = work.number("cas-multiple-hits", str(hits), "ab" if size in ("A", "B") else "cde")
        chances.append(work.step(_RULE, _clamp_ph(ph + less), "At least {} hits: {} − {}", hits, ph, -less))
    # A house rule could make a third hit likelier than a second, which one roll cannot give.
    return list(accumulate(chances, min))


def run_bands(work: Working, table: str) -> list[int]:
    """Return the upper ends of a table's bands, in yards, in rising order."""
    return sorted(int(row["up_to_yd"]) for row in work.rows(table).values())


def cas_torpedo_box(
    work: Working,
    speed_kts: Annotated[Fraction, Ask("The torpedoes' speed.", "kts", 1, 200)],
    turns: Annotated[int, Ask("The Tactical Turns for which they have run.", None, 1, 100)],
) -> BoxResult:
    """Compute the box within which a Command at Sea torpedo salvo attacks ships this turn."""
    each_turn = work.step(_RULE, speed_kts * _YARDS_PER_KNOT, "Yards in three minutes at {} kts", speed_kts)
    run = work.step(_RULE, each_turn * turns, "Run by the end of turn {}", turns)
    band = work.band("cas-box-width", "over_yd", math.ceil(run) - 1)
    return {
        "run_yd": json_number(run),
        "width_yd": work.step(_RULE, work.whole("cas-box-width", band, "width_yd"), "Width for that run"),
        "length_yd": json_number(work.step(_RULE, each_turn / 2, "Length: half of one turn's movement")),
    }


def _figure_for_run(work: Working, table: str, size: str, run_yd: Fraction | int) -> Fraction:
    """Return the size class's cell in the first band that reaches the run, or 0 if none does."""
    band = next((end for end in run_bands(work, table) if run_yd <= end), None)
    return Fraction(0) if band is None else work.number(table, str(band), COLUMNS[size])


def _clamp_ph(ph: Fraction) -> Fraction:
    return max(Fraction(0), min(ph, HIGHEST_PH))
