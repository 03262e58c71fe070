"""The address of a seat's page, as another device can open it."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from games.models import Seat

_USUAL_ADDRESS = "http://127.0.0.1:8000"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def remember_address(address: str) -> None:
    """Note where the server can be reached, for the links that `annex game` and a page on localhost show."""
    with suppress(OSError):
        (settings.ANNEX_HOME / "address").write_text(address, encoding="utf-8")


def served_address() -> str:
    """Return the address of the server that last started from this data folder."""
    try:
        return (settings.ANNEX_HOME / "address").read_text(encoding="utf-8")
    except OSError:
        return _USUAL_ADDRESS


def is_local(address: str) -> bool:
    """Return True if the address opens only on the machine that serves it."""
    return urlsplit(address).hostname in _THIS_MACHINE


def address_for(request: HttpRequest) -> str:
    """Return the address that the request used, or the server's on the network if that was localhost."""
    used, served = f"{request.scheme}://{request.get_host()}", served_address()
    return served if is_local(used) and not is_local(served) else used


def seat_link(address: str, seat: Seat) -> str:
    return f"{address.rstrip('/')}/play/{seat.token}/"
