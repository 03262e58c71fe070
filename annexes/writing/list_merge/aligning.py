"""Telling which item of a list is which in the three versions of a merge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import orjson
from rapidfuzz import fuzz, process

from annexes.writing.following import paired
from rules.records import Record

Items = dict[int, Any]
"""One version of a list, in order. An item has the same number in every version: in the base, its index."""

Likeness = Callable[[Any], object]
"""What two items must share to be alike. None is like nothing."""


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
        return _text(self.content(item))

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
    their_kept, their_edits = _origins(base, current, rules)
    our_kept, our_edits = _origins(base, edited, rules)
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
    twins = _pair(current, their_new, edited, our_new, rules.text, rules.key)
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
    return any(like(first) is not None and like(first) == like(second) for like in likenesses)


def _origins(
    base: Sequence[object], side: Sequence[object], rules: ListRules
) -> tuple[dict[int, int], dict[int, int]]:
    """Map the index of each kept item, and of each edited one, to its index in the base."""

    def exact(item: object) -> str:
        return _text(rules.own(item))

    blocks = SequenceMatcher(None, [*map(exact, base)], [*map(exact, side)], autojunk=False).get_opcodes()
    kept: dict[int, int] = {}
    edits: dict[int, int] = {}

    def unpaired(old: Iterable[int], new: Iterable[int]) -> tuple[list[int], list[int]]:
        origins = kept | edits
        taken = set(origins.values())
        return [at for at in old if at not in taken], [at for at in new if at not in origins]

    for tag, start, end, new_start, new_end in blocks:
        if tag == "equal":
            kept.update(zip(range(new_start, new_end), range(start, end), strict=True))
    for found, likenesses in ((kept, (exact, rules.text)), (edits, (rules.key, *rules.likenesses))):
        gone, come = unpaired(range(len(base)), range(len(side)))
        found.update(_pair(side, come, base, gone, *likenesses))
    for tag, start, end, new_start, new_end in blocks:
        if tag == "replace" and not rules.is_set:
            gone, come = unpaired(range(start, end), range(new_start, new_end))
            old, new = {at: rules.text(base[at]) for at in gone}, {at: rules.text(side[at]) for at in come}
            edits.update(_replacements(new, old))
    return kept, edits


def _pair(
    first: Sequence[object],
    firsts: list[int],
    second: Sequence[object],
    seconds: list[int],
    *likenesses: Likeness,
) -> dict[int, int]:
    """Pair the items at the indexes `firsts` with those at `seconds`."""
    tests = [lambda _, item, like=like: like(item) for like in likenesses]
    pairs = paired([first[at] for at in firsts], [second[at] for at in seconds], *tests)
    return {firsts[left]: seconds[right] for left, right in pairs.items()}


def _replacements(new: dict[int, str], old: dict[int, str]) -> Iterator[tuple[int, int]]:
    """Pair the items that took others' places: in order if they are as many, or else the most alike."""
    if len(new) == len(old):
        yield from zip(new, old, strict=True)
    elif len(new) > len(old):
        yield from ((index, origin) for origin, index in _replacements(old, new))
    else:
        for index, text in new.items():
            _, _, origin = process.extract(text, old, scorer=fuzz.ratio, limit=1)[0]
            del old[origin]
            yield index, origin


def _text(item: object) -> str:
    return orjson.dumps(item, option=orjson.OPT_SORT_KEYS).decode()
