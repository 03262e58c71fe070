"""Per-client rate limits on costly requests and login attempts. Each process keeps its own counts."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from annexes import shares
from annexes.problems import AnnexError

WINDOW_SECONDS = 60


class TooOften(AnnexError):
    def __init__(self, wait_seconds: int) -> None:
        super().__init__(f"Too many such requests in one minute. Try again in {wait_seconds} seconds.")
        self.wait_seconds = wait_seconds


def count_request(request: HttpRequest, allowance: str) -> None:
    """Count the request against an allowance in `settings.ANNEX_RATES`. Raise `TooOften` if over it."""
    window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
    key = f"rate:{allowance}:{window}:{_client_key(request)}"
    cache.add(key, 0, timeout=2 * WINDOW_SECONDS)
    if cache.incr(key) > settings.ANNEX_RATES[allowance]:
        raise TooOften(WINDOW_SECONDS - elapsed)


def admit_costly(request: HttpRequest) -> None:
    """Count a print or export request and take a printing share for it. Raise `TooOften` or `Busy`."""
    count_request(request, "costly")
    shares.take("printing")


def _client_key(request: HttpRequest) -> str:
    """Return the client's address in hex. Behind a proxy, only the last forwarded address is trusted."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.ANNEX_PROXY else ""
    address = forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")
    return address.encode(errors="replace").hex()[:100]
