"""Opposed D6 rolls: reading one throw, and counting all of them.

A side's dice are given as their modifiers, one for each die: three plain dice are (0, 0, 0).
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import comb, prod

from rules.exact import json_number

FACES = range(1, 7)
DOUBLE = Fraction(1, 6)

Odds = Mapping[int, Fraction]
_Left = tuple[int, ...]


def winning_margins(attack: Sequence[int], defense: Sequence[int]) -> list[int]:
    """Return the attacker's margin in each pair that is a hit, given the modified dice.

    Equal dice cancel, and the rest pair off from the highest down. With unequal numbers of dice, only the
    highest of each side counts.
    """
    if len(attack) != len(defense):
        attack, defense = [max(attack)], [max(defense)]
    ours, theirs = Counter(attack) - Counter(defense), Counter(defense) - Counter(attack)
    pairs = zip(sorted(ours.elements(), reverse=True), sorted(theirs.elements(), reverse=True), strict=True)
    return [high - low for high, low in pairs if high > low]


def hits_and_damage(attack: Sequence[int], defense: Sequence[int]) -> dict[tuple[int, int], Fraction]:
    """Return the chance of each (number of hits, sum of their `winning_margins`)."""
    if len(attack) == len(defense):
        throws = len(FACES) ** (2 * len(attack))
        return {result: Fraction(ways, throws) for result, ways in _count_throws(attack, defense).items()}
    margins = highest_margin(attack, defense)
    miss = sum((odds for margin, odds in margins.items() if margin <= 0), Fraction(0))
    return {(0, 0): miss} | {(1, margin): odds for margin, odds in margins.items() if margin > 0}


def highest_margin(first: Sequence[int], second: Sequence[int]) -> Odds:
    """Return the chance of each amount by which the first side's highest die exceeds the second's."""
    return sum_by_value(
        (ours - theirs, our_odds * their_odds)
        for (ours, our_odds), (theirs, their_odds) in product(_top_die_odds(first), _top_die_odds(second))
    )


def total_of(dice: int) -> Odds:
    """Return the chance of each total of so many unmodified dice."""
    totals: Odds = {0: Fraction(1)}
    for _ in range(dice):
        totals = sum_by_value(
            (total + face, odds / len(FACES)) for total, odds in totals.items() for face in FACES
        )
    return totals


def any_double(tests: Odds) -> Fraction:
    """Return the chance of at least one double, where `tests` is the chance of each number of 2D6 rolls."""
    return sum((odds * (1 - (1 - DOUBLE) ** count) for count, odds in tests.items()), Fraction(0))


def sum_by_value(outcomes: Iterator[tuple[int, Fraction]]) -> Odds:
    """Return each value's total chance, from (value, chance) pairs."""
    odds: dict[int, Fraction] = {}
    for value, chance in outcomes:
        odds[value] = odds.get(value, 0) + chance
    return odds


def clamp_at_zero(odds: Odds) -> Odds:
    """Return the odds with the chances of all negative values moved to 0."""
    return sum_by_value((max(0, value), chance) for value, chance in odds.items())


def mean(odds: Odds) -> Fraction:
    return sum((value * chance for value, chance in odds.items()), Fraction(0))


def chance_above(odds: Odds, figure: int) -> Fraction:
    return sum((chance for value, chance in odds.items() if value > figure), Fraction(0))


def round_4dp(chance: Fraction) -> float:
    return json_number(chance, 4)


def chance_list(odds: Odds) -> list[float]:
    """Return the rounded chances of 0, 1, 2, … up to the highest value that can happen."""
    last = max(value for value, chance in odds.items() if chance)
    return [round_4dp(odds.get(value, Fraction(0))) for value in range(last + 1)]


def _top_die_odds(dice: Sequence[int]) -> list[tuple[int, Fraction]]:
    """Return (value, chance) for the highest of these dice, which are given as their modifiers."""

    def at_most(value: int) -> Fraction:
        """Return the chance that no die is above this value."""
        ways = prod(min(len(FACES), max(0, value - modifier)) for modifier in dice)
        return Fraction(ways, len(FACES) ** len(dice))

    return [(value, at_most(value) - at_most(value - 1)) for value in (max(dice) + face for face in FACES)]


def _count_throws(attack: Sequence[int], defense: Sequence[int]) -> Counter[tuple[int, int]]:
    """Count the throws that give each (hits, damage), for equal numbers of dice.

    Listing every throw is too slow, so this deals out the dice from the highest value down. The lead is how
    many more dice the attacker has at or above a value. Those dice still wait for a lower partner, so each
    rise in the lead is a hit, and each value that is passed adds the lead to the damage.
    """
    ours, theirs = Counter(attack), Counter(defense)
    modifiers = ours | theirs
    tallies = {(tuple(ours.values()), tuple(theirs.values())): Counter({(0, 0): 1})}
    for value in range(max(modifiers) + FACES[-1], min(modifiers), -1):
        after: dict[tuple[_Left, _Left], Counter[tuple[int, int]]] = {}
        for left, tally in tallies.items():
            deals = product(_deals(list(ours), left[0], value), _deals(list(theirs), left[1], value))
            for (our_left, our_ways), (their_left, their_ways) in deals:
                lead = _lead(our_left, their_left)
                rise = max(0, lead - _lead(*left))
                onward = after.setdefault((our_left, their_left), Counter())
                for (hits, damage), ways in tally.items():
                    onward[hits + rise, damage + lead] += ways * our_ways * their_ways
        tallies = after
    (tally,) = tallies.values()
    return tally


def _lead(our_left: _Left, their_left: _Left) -> int:
    """Return how many more dice the attacker has dealt than the defender, or 0, from those left to deal."""
    return max(0, sum(their_left) - sum(our_left))


def _deals(modifiers: Sequence[int], left: _Left, value: int) -> list[tuple[_Left, int]]:
    """Return (dice left, number of ways) for each choice of how many of the dice `left` show this value."""
    choices = []
    for modifier, count in zip(modifiers, left, strict=True):
        face = value - modifier
        staying = [count] if face not in FACES else [0] if face == FACES[0] else range(count + 1)
        choices.append([(stay, comb(count, stay)) for stay in staying])
    return [(tuple(stay for stay, _ in deal), prod(ways for _, ways in deal)) for deal in product(*choices)]
