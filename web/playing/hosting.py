"""The referee's pages: starting a game, handing out its links, and deleting it."""

from typing import cast

import segno
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe

from annexes import rate_limits
from games import links, seats, starting
from games.models import Seat
from rules.references import Reference
from web.accounts.access import editors_only, reader_for
from web.editing.submissions import write_once
from web.playing.access import seat_view


@write_once()
@editors_only
def start_game(request: HttpRequest, key: str) -> HttpResponse:
    """Start a game of the force on a post, and lead to its links."""
    if request.method != "POST":
        return redirect("web:record", "forces", key)
    rate_limits.count_request(request, "costly")
    game = starting.start_game(reader_for(request), Reference.of("forces", key), cast(User, request.user))
    return redirect("web:seat-links", game.seats.get(side=None).token)


@editors_only
def game_list(request: HttpRequest) -> HttpResponse:
    """List the games that this account started. Others' stay hidden, since an editor may play in one."""
    started = seats.stored_seats().filter(game__started_by=cast(User, request.user), side=None)
    referees = started.order_by("-game_id")
    return render(request, "web/play/games.html", {"referees": referees})


@seat_view
def seat_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show each seat's link and QR code. A post replaces one."""
    seats.require_referee(seat)
    if request.method == "POST":
        replaced = seats.replace_token(seat.game, request.POST.get("side"))
        messages.success(request, f"{replaced} has a new link. The old one no longer works.")
        return redirect("web:seat-links", (replaced if replaced.is_referee else seat).token)
    address = links.address_for(request)
    listed = [(other, links.seat_link(address, other)) for other in seat.game.seats.all()]
    context = {
        "seat": seat,
        "links": [
            (other, link, _qr_code(link))
            for other, link in sorted(listed, key=lambda pair: pair[0].is_referee)
        ],
        "is_local": links.is_local(address),
    }
    return render(request, "web/play/links.html", context)


def _qr_code(link: str) -> str:
    """Return the link's QR code as inline SVG, black on white in either look."""
    return mark_safe(segno.make(link).svg_inline(dark="#000", light="#fff", omitsize=True))


@seat_view
def delete_game(request: HttpRequest, seat: Seat) -> HttpResponse:
    seats.require_referee(seat)
    if request.method != "POST":
        return render(request, "web/play/delete.html", {"seat": seat})
    starting.delete_game(seat.game)
    messages.success(request, f"The game of {seat.game.name} is deleted.")
    return redirect("web:games" if request.user.is_active else "web:home")
