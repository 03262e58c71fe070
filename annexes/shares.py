"""Each kind of slow work gets only a share of a worker's threads, so that plain reads always find one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from annexes.problems import Busy

SHARES = {"printing": 4, "writing": 8, "downloading": 4, "calculating": 2}
"""How many requests of each kind one worker serves at once."""

LONG_PRINTING = "printing long jobs"
MOST_LONG_JOBS = 2
"""How many of the requests that print may be visitors' long jobs."""

_free = {kind: threading.BoundedSemaphore(count) for kind, count in SHARES.items()}
_free[LONG_PRINTING] = threading.BoundedSemaphore(MOST_LONG_JOBS)
_held: ContextVar[set[str] | None] = ContextVar("shares", default=None)


def acquire(kind: str) -> None:
    """Take a share, which the caller must `release`. Raise `Busy` at once if none is free."""
    if not _free[kind].acquire(blocking=False):
        raise Busy(f"The server is busy {kind} for others. Nothing was changed; try again in a moment.")


def release(kind: str) -> None:
    """Give back a share of the worker's threads that `acquire` took for this kind of work."""
    _free[kind].release()


@contextmanager
def request_scope() -> Iterator[None]:
    """Wrap one request, and release on exit every share that `take` acquired during it."""
    kinds: set[str] = set()
    token = _held.set(kinds)
    try:
        yield
    finally:
        _held.reset(token)
        for kind in kinds:
            release(kind)


def take(kind: str) -> None:
    """Hold a share until the request ends, or raise `Busy`. Do nothing outside a request."""
    kinds = _held.get()
    if kinds is not None and kind not in kinds:
        acquire(kind)
        kinds.add(kind)
