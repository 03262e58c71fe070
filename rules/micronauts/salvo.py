"""The two D20 rolls of an attack: one to straddle the target, and one for the number of hits."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, TypedDict

from rules.arguments import Ask
from rules.exact import json_number
from rules.micronauts.lookup import NEAR_MISS, band_for, line_for, table_key
from rules.working import Working

D20 = range(1, 21)

Weather = Annotated[int, Ask("The weather modifier W, from table C-2.", None, -20, 20)]
Range = Annotated[Fraction, Ask("The range to the target.", "kyds", 0, 100)]
TargetSize = Annotated[int, Ask("The target's size class. The modifiers on the cards end at 5.", None, 0, 5)]
TargetSpeed = Annotated[int, Ask("The target's speed.", "kts", 0, 99)]


class HitsResult(TypedDict):
    salvo_modifier: Annotated[int, "What is added to the roll for the number of hits."]
    hits_chance: Annotated[list[float], "The chance of exactly 0, 1, 2, … hits."]
    near_miss_chance: Annotated[float, "The chance of a near miss, which counts among the 0 hits."]
    expected_hits: Annotated[float, "The average number of hits."]


class StraddleResult(HitsResult):
    to_hit: Annotated[float, "The highest modified roll that straddles."]
    straddle_modifier: Annotated[int, "What is added to the roll to straddle."]
    straddle_chance: Annotated[float, "The chance of straddling. The chances of hits include it."]


def straddle_chance(work: Working, number: str, to_hit: Fraction, modifier: int) -> Fraction:
    """Return the chance of a straddle. A natural 20 misses (C-3), and a to-hit number of 0 is a dash."""
    rolls = sum(roll + modifier <= to_hit for roll in D20[:-1]) if to_hit else 0
    chance = Fraction(rolls, len(D20))
    return work.step(number, chance, "Straddles: D20 with {} is at most {}", f"{modifier:+}", to_hit)


def hit_odds(
    work: Working, number: str, salvo: int, modifier: int, straddle: Fraction = Fraction(1)
) -> HitsResult:
    """Return the chance of each number of hits, by reading the salvo table `number` for every D20 roll."""
    table = table_key(number)
    cells: Counter[str] = Counter()
    if straddle:
        line = line_for(work, table, salvo, "a salvo")
        bands = (band_for(work, table, roll + modifier, "a roll") for roll in D20)
        cells.update(work.cell(table, line, band).lower() for band in bands)
    chances: dict[int, Fraction] = {}
    for cell, rolls in cells.items():
        if cell.isdigit() and int(cell):
            chances[int(cell)] = chances.get(int(cell), 0) + straddle * rolls / len(D20)
    chances[0] = 1 - sum(chances.values(), Fraction(0))
    by_count = [json_number(chances.get(count, 0), 4) for count in range(max(chances) + 1)]
    work.step(number, by_count, "0, 1, 2, … hits from a salvo of {}, on D20 with {}", salvo, f"{modifier:+}")
    return {
        "salvo_modifier": modifier,
        "hits_chance": by_count,
        "near_miss_chance": json_number(straddle * cells[NEAR_MISS] / len(D20), 4),
        "expected_hits": json_number(sum(count * chance for count, chance in chances.items()), 4),
    }
