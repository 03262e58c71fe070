"""Opening a seat's pages. The token in the address is all that a player needs, on a private site too."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import patch_cache_control

from games.models import Seat
from games.seats import find_seat
from web.accounts.access import View


def seat_view(view: Callable[[HttpRequest, Seat], HttpResponseBase]) -> View:
    """Decorate a view so that it gets the seat of the address's token. No shared cache keeps its answer."""

    @wraps(view)
    def view_of_seat(request: HttpRequest, token: str) -> HttpResponseBase:
        seat = find_seat(token)
        response = view(request, seat) if seat else render(request, "web/play/no_seat.html", status=404)
        patch_cache_control(response, private=True, no_cache=True)
        response["X-Robots-Tag"] = "noindex"
        return response

    return login_not_required(view_of_seat)
