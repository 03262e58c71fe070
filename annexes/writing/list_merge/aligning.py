"""Matching up the items of a list across the three versions of a merge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import orjson
from rapidfuzz import fuzz, process

from annexes.writing.propagate_renames import pair_items
from rules.records import Record

Items = dict[int, Any]
"""One version of a list, in order. An item has the same number in every version: in the base, its index."""

Likeness = Callable[[Any], object]
"""What two items must share to be alike. A result of None matches nothing."""


@dataclass(frozen=True)
class ListRules:
    """How to recognize an item of one kind of list after an edit."""

    key: Likeness = lambda item: None
    """What names an item. If both sides add one with the same key, they mean the same item."""
    likenesses: tuple[Likeness, ...] = ()
    """Weaker signs that an item is an edit of an old one, strongest first."""
    own: Callable[[Any], object] = lambda item: item
    """The item without the text that it copies from other records, which a version may lack."""
    content: Callable[[Any], object] = lambda item: item
    """The part of an item that its author chose."""
    is_set: bool = False
    """Items only come and go, and their order means nothing."""
    by_member: bool = False
    """Edits of different members of one item both stand."""
    together: tuple[tuple[str, ...], ...] = ()
    """Members that make one value, and so merge as one."""

    def text(self, item: object) -> str:
        """Return the item's content in a form that can be hashed and sorted."""
        return _sorted_json(self.content(item))

    def is_same(self, old: Record, new: Record) -> bool:
        """Return True if `new` is an edit of `old`, and not just another item in its place."""
        if _are_alike(old, new, self.key, *self.likenesses):
            return True
        # Filling in what was blank, such as a unit's name, takes nothing of the old item away.
        return sum(value not in (None, [], new.get(member)) for member, value in old.items()) <= 1


class Versions(NamedTuple):
    base: Items
    current: Items
    edited: Items

    def of(self, number: int) -> tuple[Any, ...]:
        """Return one item as each version has it, or None where it is absent."""
        return self.base.get(number), self.current.get(number), self.edited.get(number)


def align(
    base: Sequence[object], current: Sequence[object], edited: Sequence[object], rules: ListRules
) -> Versions:
    """Number the items of the three versions. An item that both sides added gets one number."""
    their_kept, their_edits = _match_to_base(base, current, rules)
    our_kept, our_edits = _match_to_base(base, edited, rules)
    their_new = [index for index in range(len(current)) if index not in their_kept]
    our_new = [index for index in range(len(edited)) if index not in our_kept]
    theirs, ours = their_kept | their_edits, our_kept | our_edits
    # An edit that both made is settled. Any other new item that both have is one addition, whatever it
    # seemed to replace, since it would otherwise come out twice.
    our_indexes = {origin: index for index, origin in our_edits.items()}
    for index, origin in their_edits.items():
        if origin in our_indexes and _are_alike(
            current[index], edited[our_indexes[origin]], rules.text, rules.key
        ):
            their_new.remove(index)
            our_new.remove(our_indexes[origin])
    count = len(base)
    twins = _pair_indexes(current, their_new, edited, our_new, rules.text, rules.key)
    for their_index, our_index in sorted(twins.items()):
        theirs[their_index] = ours[our_index] = count
        count += 1
    numbered = []
    for side, numbers in ((current, theirs), (edited, ours)):
        for index in range(len(side)):
            if index not in numbers:
                numbers[index] = count
                count += 1
        numbered.append({numbers[index]: item for index, item in enumerate(side)})
    return Versions(dict(enumerate(base)), *numbered)


def _are_alike(first: object, second: object, *likenesses: Likeness) -> bool:
    """Return True if any of the likenesses gives both items the same value, other than None."""
    return any(like(first) is not None and like(first) == like(second) for like in likenesses)


def _match_to_base(
    base: Sequence[object], side: Sequence[object], rules: ListRules
) -> tuple[dict[int, int], dict[int, int]]:
    """Return two maps from index in `side` to index in the base: for unchanged items, and for edited ones."""

    def own_text(item: object) -> str:
        """Return the item as JSON, without the text that it copies from other records."""
        return _sorted_json(rules.own(item))

    matcher = SequenceMatcher(None, [*map(own_text, base)], [*map(own_text, side)], autojunk=False)
    blocks = matcher.get_opcodes()
    kept: dict[int, int] = {}
    edits: dict[int, int] = {}

    def unpaired_indexes(old: Iterable[int], new: Iterable[int]) -> tuple[list[int], list[int]]:
        """Return those of these base indexes, and of these side indexes, that are not yet paired."""
        origins = kept | edits
        taken = set(origins.values())
        return [i for i in old if i not in taken], [i for i in new if i not in origins]

    for tag, start, end, new_start, new_end in blocks:
        if tag == "equal":
            kept.update(zip(range(new_start, new_end), range(start, end), strict=True))
    for pairs, likenesses in ((kept, (own_text, rules.text)), (edits, (rules.key, *rules.likenesses))):
        old_left, new_left = unpaired_indexes(range(len(base)), range(len(side)))
        pairs.update(_pair_indexes(side, new_left, base, old_left, *likenesses))
    for tag, start, end, new_start, new_end in blocks:
        if tag == "replace" and not rules.is_set:
            old_left, new_left = unpaired_indexes(range(start, end), range(new_start, new_end))
            old, new = {i: rules.text(base[i]) for i in old_left}, {i: rules.text(side[i]) for i in new_left}
            edits.update(_pair_replacements(new, old))
    return kept, edits


def _pair_indexes(
    first: Sequence[object],
    firsts: list[int],
    second: Sequence[object],
    seconds: list[int],
    *likenesses: Likeness,
) -> dict[int, int]:
    """Map each of the indexes `firsts` to the one of `seconds` whose item is alike, if there is one."""
    tests = [lambda _, item, like=like: like(item) for like in likenesses]
    pairs = pair_items([first[i] for i in firsts], [second[i] for i in seconds], *tests)
    return {firsts[left]: seconds[right] for left, right in pairs.items()}


def _pair_replacements(new: dict[int, str], old: dict[int, str]) -> Iterator[tuple[int, int]]:
    """Yield `(new, old)` indexes of items that replaced others: in order if as many, or else by likeness."""
    if len(new) == len(old):
        yield from zip(new, old, strict=True)
    elif len(new) > len(old):
        yield from ((index, origin) for origin, index in _pair_replacements(old, new))
    else:
        for index, text in new.items():
            _, _, origin = process.extract(text, old, scorer=fuzz.ratio, limit=1)[0]
            del old[origin]
            yield index, origin


def _sorted_json(item: object) -> str:
    return orjson.dumps(item, option=orjson.OPT_SORT_KEYS).decode()
