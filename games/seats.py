"""Finding a seat by its token, and replacing a token that has leaked."""

import re

from django.db.models import QuerySet

from annexes.problems import AnnexError
from annexes.writing import writer
from games.models import SEAT_PREFIX, Game, Seat, new_token
from rules.errors import quoted
from rules.harpoon.game.errors import NotAllowed
from rules.names import fold

TOKEN = re.compile(f"{SEAT_PREFIX}[0-9a-f]{{32}}")


def stored_seats() -> QuerySet[Seat]:
    """Return every seat with its game, but without the game's documents."""
    return Seat.objects.select_related("game").defer("game__documents")


def find_seat(token: str) -> Seat | None:
    return stored_seats().filter(token=token).first() if TOKEN.fullmatch(token) else None


def require_referee(seat: Seat) -> None:
    if not seat.is_referee:
        raise NotAllowed("Only the referee can do that.")


def replace_token(game: Game, side: str | None) -> Seat:
    """Give a side's seat, or with None the referee's, a new token. The old link stops working at once."""
    seats = list(game.seats.all())
    exact = [seat for seat in seats if seat.side == side]
    matches = exact or [seat for seat in seats if fold(str(seat)) == fold(side or "")]
    if len(matches) != 1:
        raise AnnexError(f"There is no seat {quoted(side)}. The seats are: {', '.join(map(str, seats))}.")
    matches[0].token = new_token()
    with writer():
        Seat.objects.filter(pk=matches[0].pk).update(token=matches[0].token)
    return matches[0]
