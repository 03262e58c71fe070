"""Filtering and sorting a collection.

Each process keeps every record's facets in memory, and catches up with each change by reading only the
documents that it touched. So derived values filter like any other, no database's collation or NULL order
shows through, and a query is worked out once for each change however many of its pages are read.
"""

import operator
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cmp_to_key
from typing import Any, NamedTuple

import orjson

from annexes.models import Document, Revision
from annexes.reading.filters import Condition, Query
from annexes.reading.secrecy import View
from annexes.schema.collections import Collection
from annexes.store import documents
from annexes.store.cards import CARRIED, card_of
from annexes.store.packing import with_bodies
from rules.references import Reference

MOST_REMEMBERED = 64
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "contains": operator.contains,
    "in": lambda value, wanted: value in wanted,
}


class Card(NamedTuple):
    """One record in the index, with its stored card."""

    key: str
    values: dict[str, Any]


@dataclass(frozen=True)
class Selection:
    """The records that fit a query, in order. A position is a record's ordering values and then its key."""

    query: Query
    cards: Sequence[Card]

    def __len__(self) -> int:
        return len(self.cards)

    def references(self, start: int, stop: int) -> list[Reference]:
        return [Reference.of(self.query.collection.name, card.key) for card in self.cards[start:stop]]

    def position(self, index: int) -> list[object]:
        return self._position(self.cards[index])

    def index_after(self, position: list[object]) -> int:
        """Where the records after a position start, whether or not its own record is still there."""
        rank = cmp_to_key(self._compare)
        return bisect_right(self.cards, rank(position), key=lambda card: rank(self._position(card)))

    def index_of(self, position: list[object]) -> int:
        """Where the records before a position end."""
        rank = cmp_to_key(self._compare)
        return bisect_left(self.cards, rank(position), key=lambda card: rank(self._position(card)))

    def _position(self, card: Card) -> list[object]:
        return [*(card.values.get(order.facet.name) for order in self.query.ordering), card.key]

    def _compare(self, first: list[Any], second: list[Any]) -> int:
        directions = [*(order.descending for order in self.query.ordering), False]
        for one, other, descending in zip(first, second, directions, strict=True):
            if one != other:
                if one is None or other is None:
                    return 1 if one is None else -1
                return -1 if (one < other) != descending else 1
        return 0


@dataclass
class _Index:
    """A collection as one change left it. The cards never change, so threads may share it."""

    epoch: str
    change: int
    cards: dict[str, Card]
    selections: dict[tuple[Query, frozenset[str]], Selection] = field(default_factory=dict)


_indexes: dict[tuple[str, bool], list[_Index]] = {}
_building = threading.Lock()


def select(view: View, query: Query, stamp: documents.Stamp) -> Selection:
    hidden = frozenset(one.key for one in view.hidden([query.collection.name]))
    index = _index(query.collection, *stamp, view.at)
    selection = index.selections.get((query, hidden))
    if selection is None:
        if len(index.selections) >= MOST_REMEMBERED:
            index.selections.clear()
        selection = index.selections[query, hidden] = _selection(query, index, hidden)
    return selection


def _selection(query: Query, index: _Index, hidden: frozenset[str]) -> Selection:
    cards = [card for key, card in index.cards.items() if key not in hidden]
    for condition in query.conditions:
        cards = _matching(condition, cards)
    for wanted in query.carries:
        cards = [card for card in cards if not wanted.isdisjoint(card.values[CARRIED])]
    if query.in_service is not None:
        cards = [card for card in cards if _served(card, query.in_service)]
    cards.sort(key=operator.attrgetter("key"))
    for order in reversed(query.ordering):
        name = order.facet.name
        known = [card for card in cards if name in card.values]
        known.sort(key=lambda card: card.values[name], reverse=order.descending)
        cards = known + [card for card in cards if name not in card.values]
    return Selection(query, cards)


def _matching(condition: Condition, cards: list[Card]) -> list[Card]:
    name, wanted = condition.facet.name, condition.value
    if condition.lookup == "isnull":
        return [card for card in cards if (name not in card.values) == wanted]
    test = _TESTS[condition.lookup]
    if condition.facet.many:
        return [card for card in cards if any(test(item, wanted) for item in card.values.get(name, ()))]
    return [card for card in cards if name in card.values and test(card.values[name], wanted)]


def _served(card: Card, year: float) -> bool:
    """Whether it was in service that year.

    With no last year it still serves, and with no first it never did.
    """
    first: int | None = card.values.get("in_service_year")
    last: float = card.values.get("out_of_service_year", year)
    return first is not None and first <= year <= last


def _index(collection: Collection, epoch: str, latest: int, at: int | None) -> _Index:
    change = latest if at is None else at
    slot = collection.name, at is None
    kept = _indexes.get(slot, [])
    if found := next((one for one in kept if (one.epoch, one.change) == (epoch, change)), None):
        return found
    with _building:
        # Another thread may have built it while this one waited.
        kept = _indexes.get(slot, [])
        earlier = [one for one in kept if one.epoch == epoch and one.change <= change]
        base = max(earlier, key=lambda one: one.change, default=None)
        if base and base.change == change:
            return base
        if base and at is None:
            index = _caught_up(collection, base, change)
        else:
            index = _Index(epoch, change, _cards(collection, at))
        # The one before stays, for a reader whose snapshot began before this change.
        _indexes[slot] = [index, *(one for one in kept[:1] if one.epoch == epoch)]
    return index


def _caught_up(collection: Collection, base: _Index, change: int) -> _Index:
    touched = Revision.objects.filter(change__gt=base.change, collection=collection.name).values("key")
    changed = set(touched.values_list("key", flat=True))
    if not changed:
        return _Index(base.epoch, change, base.cards, base.selections)
    cards = {key: card for key, card in base.cards.items() if key not in changed}
    return _Index(base.epoch, change, cards | _cards(collection, None, key__in=touched))


def _cards(collection: Collection, at: int | None, **conditions: object) -> dict[str, Card]:
    """Only today's documents have their cards stored."""
    if at is None:
        rows = Document.objects.filter(collection=collection.name, **conditions).values_list("key", "card")
        return {key: Card(key, orjson.loads(card)) for key, card in rows.iterator() if card}
    bodies = with_bodies(documents.stored(at).filter(collection=collection.name, **conditions), "key")
    return {key: Card(key, card_of(collection, orjson.loads(body))) for key, body in bodies}
