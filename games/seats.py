"""Finding a seat by its token, and replacing a token that has leaked."""

import re
from copy import copy

from django.db.models import QuerySet

from annexes.problems import AnnexError
from annexes.writing import writer
from games.models import SEAT_PREFIX, Game, Seat, new_invitation, new_token
from rules.errors import quoted
from rules.harpoon.game.errors import NotAllowed
from rules.names import fold

TOKEN = re.compile(f"{SEAT_PREFIX}[0-9a-f]{{32}}")
NO_INVITATION = (
    "This invitation has been used, or its game is deleted. If it was not you who used it, start a new game."
)
_INVITATION = re.compile("[0-9a-f]{32}")


def stored_seats() -> QuerySet[Seat]:
    """Return every seat with its game, but without the game's documents."""
    return Seat.objects.select_related("game").defer("game__documents")


def find_seat(token: str) -> Seat | None:
    return stored_seats().filter(token=token).first() if TOKEN.fullmatch(token) else None


def require_referee(seat: Seat) -> None:
    if not seat.is_referee:
        raise NotAllowed("Only the referee can do that.")


def require_host(seat: Seat) -> None:
    """Raise `NotAllowed` unless the seat is the referee's, or in a game with none the starter's."""
    if not seat.is_host:
        raise NotAllowed(
            f"Only {'whoever started the game' if seat.game.host_side else 'the referee'} can do that."
        )


def through_eyes_of(seat: Seat, side: str | None) -> Seat:
    """Return the referee's seat as a side's, to read and act as that side. It must not be saved."""
    if not side:
        return seat
    require_referee(seat)
    borrowed = copy(seat)
    named = _find_named(seat.game, side)
    borrowed.side, borrowed.version = named.side, f"{seat.version}{named.pk}"
    return borrowed


def accept_invitation(code: str) -> Seat | None:
    """Use up an invitation and return its seat, or None if there is no such invitation."""
    with writer():
        if seat := find_invited(code):
            Seat.objects.filter(pk=seat.pk).update(invitation=None)
            seat.invitation = None
    return seat


def find_invited(code: str) -> Seat | None:
    return stored_seats().filter(invitation=code).first() if _INVITATION.fullmatch(code) else None


def replace_token(game: Game, side: str | None) -> Seat:
    """Give a side's seat, or with None the referee's, a new token. The old link stops working at once.

    With no referee, any seat but the starter's gets a new invitation too.
    """
    seat = _find_named(game, side)
    seat.token, seat.invitation = (
        new_token(),
        new_invitation() if game.host_side and not seat.is_host else None,
    )
    with writer():
        Seat.objects.filter(pk=seat.pk).update(token=seat.token, invitation=seat.invitation)
    return seat


def _find_named(game: Game, side: str | None) -> Seat:
    seats = list(game.seats.all())
    exact = [seat for seat in seats if seat.side == side]
    matches = exact or [seat for seat in seats if fold(str(seat)) == fold(side or "")]
    if len(matches) != 1:
        raise AnnexError(f"There is no seat {quoted(side)}. The seats are: {', '.join(map(str, seats))}.")
    return matches[0]
