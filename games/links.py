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


def may_show_token(seat: Seat) -> bool:
    """Return True if a game's host may see this seat's token. With no referee, they see only their own."""
    return seat.game.host_side in (None, seat.side)


def seat_link(address: str, seat: Seat) -> str:
    return f"{address.rstrip('/')}/play/{seat.token}/"


def link_to_hand_out(address: str, seat: Seat) -> str | None:
    """Return what a game's host may pass on: the seat's link or its invitation, or None once that is used."""
    if may_show_token(seat):
        return seat_link(address, seat)
    return seat.invitation and f"{address.rstrip('/')}/join/{seat.invitation}/"
