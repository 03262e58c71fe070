"""The order of a merged list."""

from collections import defaultdict
from itertools import accumulate

from annexes.writing.list_merge.aligning import Items, ListRules, Versions


def order_items(items: Items, versions: Versions, rules: ListRules, *, edit_wins: bool) -> tuple[Items, bool]:
    """Return the merged items in order, and True if the two sides' moves contradict each other.

    Unless they do, the order does not depend on which side is which.
    """
    shared = {number for number in items if all(number in version for version in versions)}
    base, current, edited = ([number for number in version if number in shared] for version in versions)
    order = _with_both_moves(base, current, edited)
    is_conflict = order is None and not rules.is_set
    if order is None:
        order = min(current, edited) if rules.is_set else edited if edit_wins else current
    places = [_insertion_points(side, order, items) for side in versions[1:]]
    runs: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, side_places in enumerate(places):
        for number, place in side_places.items():
            if place <= places[1 - side].get(number, place):
                runs[place][side].append(number)
    numbers = []
    for place in range(len(order) + 1):
        first, second = sorted(runs[place], key=lambda run: [rules.text(items[number]) for number in run])
        numbers += [*_join_runs(first, second), *order[place : place + 1]]
    return {number: items[number] for number in numbers}, is_conflict


def _with_both_moves(base: list[int], current: list[int], edited: list[int]) -> list[int] | None:
    """Return an order that has both sides' moves, or None if they contradict each other."""
    if current in (base, edited):
        return edited
    if edited == base:
        return current
    theirs, ours = ({number: index for index, number in enumerate(side)} for side in (current, edited))

    def precedes(first: int, second: int) -> bool:
        """Return True if `first` comes before `second`: as in the base, unless either side swapped them."""
        votes = theirs[first] < theirs[second], ours[first] < ours[second]
        return all(votes) if first < second else any(votes)

    ranks = {sum(precedes(other, number) for other in base): number for number in base}
    return [ranks[rank] for rank in range(len(base))] if len(ranks) == len(base) else None


def _insertion_points(side: Items, order: list[int], items: Items) -> dict[int, int]:
    """Map each of a side's items that `order` lacks to the index there that best keeps its neighbors."""
    shared, earlier = set(order), set()
    places: dict[int, int] = {}
    place = None
    for number in side:
        if number in shared:
            earlier.add(number)
            place = None
        elif number in items:
            if place is None:
                scores = [0, *accumulate(1 if other in earlier else -1 for other in order)]
                place = scores.index(max(scores))
            places[number] = place
    return places


def _join_runs(first: list[int], second: list[int]) -> list[int]:
    """Join two runs of additions at one place. Each stays whole, but for the items that both have."""
    numbers = list(first)
    waiting: list[int] = []
    for number in second:
        if number in first:
            index = numbers.index(number)
            numbers[index:index], waiting = waiting, []
        else:
            waiting.append(number)
    return numbers + waiting
