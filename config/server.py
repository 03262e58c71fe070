"""The HTTP server."""

import multiprocessing
import os
import threading
from wsgiref.types import WSGIApplication

from annexes.shares import SHARES
from config.cli import raise_gc_threshold

THREADS = sum(SHARES.values()) + 4
"""For each worker. Slow work takes no more than its shares, which leaves the rest to plain reads."""


def serve(address: str, port: int, workers: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    server = Granian(
        "config.server:start_worker",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    server.main_loop_interrupt = WakefulEvent()
    server.serve()


class WakefulEvent(threading.Event):
    """Waits a moment at a time. On Windows before Python 3.14, Ctrl+C cannot interrupt one long wait."""

    def wait(self, timeout: float | None = None) -> bool:
        """Wait as `Event.wait` does, but in quarter seconds if there is no timeout, so that Ctrl+C works."""
        while timeout is None and not super().wait(0.25):
            pass
        return super().wait(timeout or 0)


def start_worker() -> WSGIApplication:
    """Return a worker process's application. The worker ends with its parent, so that it frees the port."""
    from config.wsgi import application

    raise_gc_threshold()
    if parent := multiprocessing.parent_process():

        def end_with_parent() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=end_with_parent, daemon=True).start()
    return application
