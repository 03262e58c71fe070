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
from annexes.reading.filters import Filter, Query
from annexes.reading.secrecy import View
from annexes.schema.collections import Collection
from annexes.store import documents
from annexes.store.cards import CARRIED, card_of
from annexes.store.packing import with_bodies
from rules.fits import class_key, pick_fit
from rules.records import Record
from rules.references import Reference

MAX_CACHED_QUERIES = 64
_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "contains": operator.contains,
    "in": lambda value, wanted: value in wanted,
}


class Card(NamedTuple):
    """A record's key and the values of its facets."""

    key: str
    values: dict[str, Any]


@dataclass(frozen=True)
class Selection:
    """The records that match a query, in order. A position is a record's ordering values, then its key."""

    query: Query
    cards: Sequence[Card]

    def __len__(self) -> int:
        return len(self.cards)

    def references(self, start: int, stop: int) -> list[Reference]:
        return [Reference.of(self.query.collection.name, card.key) for card in self.cards[start:stop]]

    def position(self, index: int) -> list[object]:
        """Return the ordering values and key of the record at this index, for use in a page's cursor."""
        return self._card_position(self.cards[index])

    def index_after(self, position: list[object]) -> int:
        """Return the index of the first record after a position, even if that position's record is gone."""
        rank = cmp_to_key(self._compare_positions)
        return bisect_right(self.cards, rank(position), key=lambda card: rank(self._card_position(card)))

    def index_of(self, position: list[object]) -> int:
        """Return the index of the first record at or after a position."""
        rank = cmp_to_key(self._compare_positions)
        return bisect_left(self.cards, rank(position), key=lambda card: rank(self._card_position(card)))

    def _card_position(self, card: Card) -> list[object]:
        """Return the record's values for the query's ordering, and then its key."""
        return [*(card.values.get(order.facet.name) for order in self.query.ordering), card.key]

    def _compare_positions(self, first: list[Any], second: list[Any]) -> int:
        """Return -1, 0 or 1 as `first` sorts before, with or after `second`. Unknown values sort last."""
        directions = [*(order.descending for order in self.query.ordering), False]
        for left, right, descending in zip(first, second, directions, strict=True):
            if left != right:
                if left is None or right is None:
                    return 1 if left is None else -1
                return -1 if (left < right) != descending else 1
        return 0


@dataclass
class _Index:
    """A collection's cards as one change left them. The cards never change, so threads may share it."""

    epoch: str
    change: int
    cards: dict[str, Card]
    selections: dict[tuple[Query, frozenset[str]], Selection] = field(default_factory=dict)


_indexes: dict[tuple[str, bool], list[_Index]] = {}
_building = threading.Lock()


def select(view: View, query: Query, stamp: documents.Stamp) -> Selection:
    """Return the visible records that match the query, in order. The result is cached until they change."""
    hidden = frozenset(secret.key for secret in view.hidden_records([query.collection.name]))
    index = _get_index(query.collection, *stamp, view.at)
    selection = index.selections.get((query, hidden))
    if selection is None:
        if len(index.selections) >= MAX_CACHED_QUERIES:
            index.selections.clear()
        selection = index.selections[query, hidden] = _filter_and_sort(query, index, hidden)
    return selection


def _filter_and_sort(query: Query, index: _Index, hidden: frozenset[str]) -> Selection:
    cards = [card for key, card in index.cards.items() if key not in hidden]
    if query.in_service is not None:
        cards = [
            card for card in _one_fit_each(cards, query.in_service) if _was_in_service(card, query.in_service)
        ]
    for condition in query.conditions:
        cards = _filter_cards(condition, cards)
    for wanted in query.carries:
        cards = [card for card in cards if not wanted.isdisjoint(card.values[CARRIED])]
    cards.sort(key=operator.attrgetter("key"))
    for order in reversed(query.ordering):
        name = order.facet.name
        known = [card for card in cards if name in card.values]
        known.sort(key=lambda card: card.values[name], reverse=order.descending)
        cards = known + [card for card in cards if name not in card.values]
    return Selection(query, cards)


def _filter_cards(condition: Filter, cards: list[Card]) -> list[Card]:
    name, wanted = condition.facet.name, condition.value
    if condition.lookup == "isnull":
        return [card for card in cards if (name not in card.values) == wanted]
    matches = _OPERATORS[condition.lookup]
    if condition.facet.many:
        return [card for card in cards if any(matches(value, wanted) for value in card.values.get(name, ()))]
    return [card for card in cards if name in card.values and matches(card.values[name], wanted)]


def _one_fit_each(cards: list[Card], year: float) -> list[Card]:
    """Keep the fit of each class that the year picks."""
    records = {card.key: card.values for card in cards}
    classes: dict[str, dict[str, Record]] = {}
    for card in (card for card in cards if "fit_year" in card.values):
        root = class_key(card.values, records.get)
        classes.setdefault(root, {root: records[root]})[card.key] = card.values
    passed_over: set[str] = set()
    for fits in classes.values():
        passed_over |= fits.keys() - {pick_fit([*fits.values()], int(year)).record["key"]}
    return [card for card in cards if card.key not in passed_over]


def _was_in_service(card: Card, year: float) -> bool:
    """Return True if it served in that year. With no last year it still serves; with no first, never."""
    first: int | None = card.values.get("in_service_year") or card.values.get("fit_year")
    last: float = card.values.get("out_of_service_year", year)
    return first is not None and first <= year <= last


def _get_index(collection: Collection, epoch: str, latest: int, at: int | None) -> _Index:
    """Return the collection's index at change `at`, or else at `latest`. It is built once, and cached."""
    change = latest if at is None else at
    slot = collection.name, at is None
    for cached in _indexes.get(slot, []):
        if (cached.epoch, cached.change) == (epoch, change):
            return cached
    with _building:
        # Another thread may have built it while this one waited.
        indexes = _indexes.get(slot, [])
        earlier = [cached for cached in indexes if cached.epoch == epoch and cached.change <= change]
        base = max(earlier, key=lambda cached: cached.change, default=None)
        if base and base.change == change:
            return base
        if base and at is None:
            index = _update_index(collection, base, change)
        else:
            index = _Index(epoch, change, _load_cards(collection, at))
        # The one before stays, for a reader whose snapshot began before this change.
        _indexes[slot] = [index, *(cached for cached in indexes[:1] if cached.epoch == epoch)]
    return index


def _update_index(collection: Collection, base: _Index, change: int) -> _Index:
    """Return a new index for `change`, made from `base` by reloading only the records changed since."""
    touched = Revision.objects.filter(change__gt=base.change, collection=collection.name).values("key")
    changed = set(touched.values_list("key", flat=True))
    if not changed:
        return _Index(base.epoch, change, base.cards, base.selections)
    cards = {key: card for key, card in base.cards.items() if key not in changed}
    return _Index(base.epoch, change, cards | _load_cards(collection, None, key__in=touched))


def _load_cards(collection: Collection, at: int | None, **conditions: object) -> dict[str, Card]:
    """Return each record's facet values by key: as stored, or computed from the documents at change `at`."""
    if at is None:
        rows = Document.objects.filter(collection=collection.name, **conditions).values_list("key", "card")
        return {key: Card(key, orjson.loads(card)) for key, card in rows.iterator() if card}
    bodies = with_bodies(documents.live_rows(at).filter(collection=collection.name, **conditions), "key")
    return {key: Card(key, card_of(collection, orjson.loads(body))) for key, body in bodies}
