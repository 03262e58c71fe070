"""The index of classes and hulls that each process keeps, and catches up with each change."""

import threading
from functools import lru_cache

from annexes.models import Aircraft, Revision, Ship
from annexes.store import documents
from annexes.store.documents import Stamp
from annexes.store.transactions import snapshot
from rules.collections import PLATFORMS
from rules.platform_index import OUTLINE, PlatformIndex
from rules.references import Reference

_latest: dict[str, tuple[int, PlatformIndex]] = {}
"""The newest change that was indexed, with its index, under the database's epoch."""
_building = threading.Lock()


def platform_index(at: int | None) -> PlatformIndex:
    """Return the index of the ships and aircraft as they are now, or as change `at` left them."""
    with snapshot():
        stamp = documents.stamp()
        return _present_index(stamp) if at is None else _released_index(stamp.epoch, at)


def index_for_write() -> PlatformIndex:
    """Return today's index without keeping it, since the writer's transaction may yet be rolled back."""
    return _caught_up(documents.stamp())


def _present_index(stamp: Stamp) -> PlatformIndex:
    """Return today's index, and keep it unless another thread has seen a later change."""
    with _building:
        index = _caught_up(stamp)
        if stamp.epoch not in _latest:
            _latest.clear()
        if stamp.change >= _latest.get(stamp.epoch, (0, None))[0]:
            _latest[stamp.epoch] = stamp.change, index
        return index


def _caught_up(stamp: Stamp) -> PlatformIndex:
    """Return today's index, reading only the records that changed since the kept one, if that is older."""
    change, index = _latest.get(stamp.epoch, (0, None))
    if index is None or change > stamp.change:
        return _load_index()
    return index if change == stamp.change else _with_changes_since(index, change, None)


def _load_index() -> PlatformIndex:
    """Build the index of today's ships and aircraft from their rows, which is faster than from documents."""
    rows = {"ships": Ship.objects.values(*OUTLINE, "hulls"), "aircraft": Aircraft.objects.values(*OUTLINE)}
    return PlatformIndex().updated({f"{name}/{row['key']}": dict(row) for name in rows for row in rows[name]})


@lru_cache(maxsize=4)
def _released_index(epoch: str, at: int) -> PlatformIndex:
    """Return a release's index: today's, with what has changed since put back. `epoch` keys the cache."""
    return _with_changes_since(_present_index(documents.stamp()), at, at)


def _with_changes_since(index: PlatformIndex, change: int, at: int | None) -> PlatformIndex:
    """Return the index with each record that was edited after `change` as it is now, or at change `at`."""
    later = Revision.objects.filter(change__gt=change, collection__in=PLATFORMS)
    edits = later.exclude(action=Revision.Action.RECOMPILED).values_list("collection", "key")
    changed = {Reference.of(*row) for row in edits}
    records = documents.fetch(changed, at)
    return index.updated({reference: records.get(reference) for reference in changed}) if changed else index
