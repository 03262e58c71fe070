"""Starting a game, handing out its links and invitations, and deleting it."""

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from accounts.roles import Right, has_right
from annexes import rate_limits
from games import links, seats, starting
from games.models import Seat
from rules.references import Reference
from web.accounts import access
from web.accounts.access import reader_for
from web.editing.submissions import write_once
from web.playing.access import seat_view


@write_once()
@access.needs(Right.START_GAMES)
def start_game(request: HttpRequest, key: str) -> HttpResponse:
    """Start a game of the force on a post, and lead to its links. Otherwise offer a game on a plot."""
    reader, force = reader_for(request), Reference.of("forces", key)
    if request.method != "POST":
        return render(request, "web/plot/start.html", {"force": reader.document(force)})
    rate_limits.count_request(request, "costly")
    side, user = request.POST.get("own_side"), access.logged_in_user(request)
    game = starting.start_game(reader, force, user, plot="plot" in request.POST, referee=not side, side=side)
    return redirect("web:seat-links", game.seats.get(side=game.host_side).token)


@login_not_required
@never_cache
def join_game(request: HttpRequest, code: str) -> HttpResponse:
    """Offer an invitation's seat, and take it on a post, so that a preview of the link does not use it up."""
    if request.method == "POST" and (seat := seats.accept_invitation(code)):
        return redirect("web:seat", seat.token)
    context = {"invited": (invited := seats.find_invited(code)), "reason": seats.NO_INVITATION}
    return render(request, "web/plot/join.html", context, status=200 if invited else 404)


@access.needs(Right.START_GAMES)
def game_list(request: HttpRequest) -> HttpResponse:
    """List the games that this account started. Others' stay hidden, since anyone may play in one."""
    started = seats.stored_seats().filter(game__started_by=access.logged_in_user(request))
    hosts = [seat for seat in started.order_by("-game_id") if seat.is_host]
    return render(request, "web/play/games.html", {"hosts": hosts})


@seat_view
def seat_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show each seat's link or invitation, and its QR code. The referee's post replaces one."""
    seats.require_host(seat)
    if request.method == "POST":
        seats.require_referee(seat)
        replaced = seats.replace_token(seat.game, request.POST.get("side"))
        messages.success(request, f"{replaced} has a new link. The old one no longer works.")
        return redirect("web:seat-links", (replaced if replaced.is_referee else seat).token)
    address = links.address_for(request)
    listed = [(other, links.link_to_hand_out(address, other)) for other in seat.game.seats.all()]
    context = {
        "seat": seat,
        "links": [
            (other, link, link and _qr_code(link))
            for other, link in sorted(listed, key=lambda pair: pair[0].is_host)
        ],
        "is_local": links.is_local(address),
    }
    return render(request, "web/play/links.html", context)


def _qr_code(link: str) -> str:
    """Return the link's QR code as inline SVG, black on white in either look."""
    return mark_safe(segno.make(link).svg_inline(dark="#000", light="#fff", omitsize=True))


@seat_view
def delete_game(request: HttpRequest, seat: Seat) -> HttpResponse:
    seats.require_host(seat)
    if request.method != "POST":
        return render(request, "web/play/delete.html", {"seat": seat})
    starting.delete_game(seat.game)
    messages.success(request, f"The game of {seat.game.name} is deleted.")
    return redirect("web:games" if has_right(request.user, Right.START_GAMES) else "web:home")
