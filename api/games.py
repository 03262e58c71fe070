"""Games. An account starts one, and each seat plays it with a token of its own."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, TypedDict, cast, get_args

from django.http import HttpResponse, HttpResponseBase
from pydantic import Field
from rest_framework.request import Request

from accounts.roles import Right
from annexes import rate_limits
from annexes.downloads import pdf_response
from annexes.operations import startup
from annexes.problems import BadParameter, NotFound
from annexes.reading import PrintOptions, PrintRequest
from api import bodies
from api.access import SeatBearer
from api.paging import offset_page, single_page
from api.parameters import LIMIT, choice, switch, text, whole
from api.printing import DISTANCES, PAPER, SCALE
from api.problems import with_notices
from api.route import AccountRoute, Route, json_response, unstored_json
from games import links, playing, reading, seats, starting
from games.models import Game, Seat
from rules.harpoon.game.actions import Input, Name, parse_input
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.targets import TargetKind

if TYPE_CHECKING:
    from pdf import Printed

SIDE = text("side", "The referee reads, or acts, as this side.", 200)
TARGET = whole("target", "The contact's track number.", 1, 10**6, 1)
OFFSET = whole("offset", "How many entries to skip, from the oldest.", 0, 10**9, 0)
UNIT = text("unit", "The unit's id.", 20, required=True)
AGAINST = choice("against", "The kind of target.", *get_args(TargetKind), required=True)
CROSSING = switch("crossing", "The air target crosses 30° or more of bearing in the turn.")


class NewGame(Input):
    force: Name
    """The force's key or name."""
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**63)
    """Whoever knows it can foretell the dice. Otherwise the server picks one."""
    plot: bool = False
    """The game keeps positions, rolls detection and resolves fire. Otherwise it keeps only the sheets."""
    referee: bool = True
    """If false, the server picks the seed, and the turn of a plot runs when every side is ready."""
    side: Name | None = None
    """With no referee, the starter's own side. Otherwise that is the force's first."""


class Invitation(Input):
    invitation: Name


class SeatChoice(Input):
    side: Name | None
    """Null for the referee's own seat."""


class GameSeat(TypedDict):
    side: Annotated[str | None, "Null for the referee."]
    token: Annotated[str | None, "With no referee, null for every side but the starter's."]
    invitation: Annotated[str | None, "What `join/` swaps for the token, once. Null when it has been used."]
    url: Annotated[str | None, "The seat's page, or its invitation's."]


class StartedGame(TypedDict):
    key: str
    scenario: str
    started: Annotated[str, "When, in UTC."]
    seats: list[GameSeat]


def _describe(request: Request, game: Game) -> StartedGame:
    address = links.address_for(request)
    return {
        "key": game.key,
        "scenario": game.name,
        "started": f"{game.started:%Y-%m-%dT%H:%M:%SZ}",
        "seats": [
            {
                "side": seat.side,
                "token": seat.token if links.may_show_token(seat) else None,
                "invitation": seat.invitation,
                "url": links.link_to_hand_out(address, seat),
            }
            for seat in game.seats.all()
        ],
    }


class Games(AccountRoute):
    accepts = {"GET": (), "POST": ()}
    right = Right.START_GAMES

    def get(self, request: Request) -> HttpResponse:
        """List the games that this account has started."""
        games = starting.stored_games().filter(started_by=self.user)
        return unstored_json(single_page([_describe(request, game) for game in games]))

    def post(self, request: Request) -> HttpResponse:
        rate_limits.count_request(request, "costly")
        wanted = parse_input(NewGame, bodies.require_object(request))
        plot = wanted.plot if "plot" in wanted.model_fields_set else not wanted.referee
        game = starting.start_game(
            self.reader,
            wanted.force,
            self.user,
            wanted.seed,
            plot=plot,
            referee=wanted.referee,
            side=wanted.side,
        )
        response = unstored_json(_describe(request, game), 201)
        response["Location"] = request.build_absolute_uri(f"{request.path}{game.key}/")
        return response


class Join(Route):
    """An invitation is its own credential, on a private service too."""

    authentication_classes = []
    permission_classes = []
    accepts = {"POST": ()}

    def post(self, request: Request, key: str) -> HttpResponse:
        code = parse_input(Invitation, bodies.require_object(request)).invitation
        invited = seats.find_invited(code)
        if not (invited and invited.game.key == key and (seat := seats.accept_invitation(code))):
            raise NotFound(seats.NO_INVITATION)
        link = links.seat_link(links.address_for(request), seat)
        return unstored_json(GameSeat(side=seat.side, token=seat.token, invitation=None, url=link))


class SeatRoute(Route):
    """A route of one game. Only its seats' tokens open it, on a private service too."""

    authentication_classes = [SeatBearer]
    permission_classes = []

    @cached_property
    def seat(self) -> Seat:
        return seats.through_eyes_of(cast(Seat, self.request.auth), SIDE.read(self.given))

    @property
    def etag(self) -> str:
        return reading.view_tag(self.seat)


class GameDetail(SeatRoute):
    accepts = {"GET": (SIDE,), "DELETE": ()}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        return self.conditional_response(self.etag, lambda: json_response(reading.view_for(self.seat)))

    def delete(self, request: Request, key: str) -> HttpResponse:
        seats.require_host(self.seat)
        starting.delete_game(self.seat.game)
        return HttpResponse(status=204)


class Actions(SeatRoute):
    accepts = {"POST": (SIDE,)}

    def post(self, request: Request, key: str) -> HttpResponse:
        playing.act(self.seat, bodies.require_object(request))
        return unstored_json(reading.view_for(self.seat))


class Log(SeatRoute):
    accepts = {"GET": (OFFSET, LIMIT, SIDE)}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        offset, limit = OFFSET.read(self.given), LIMIT.read(self.given)
        return self.conditional_response(self.etag, lambda: self._page_response(offset, limit))

    def _page_response(self, offset: int, limit: int) -> HttpResponse:
        with self.reader.snapshot():
            entries = reading.entries_for(self.seat)
            count, results = entries.count(), reading.parse_entries(entries[offset : offset + limit])
        return json_response(offset_page(self, count, offset, limit).as_body(results))


class Chances(SeatRoute):
    accepts = {"GET": (UNIT, AGAINST, CROSSING)}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        unit, against, crossing = (parameter.read(self.given) for parameter in self.accepts["GET"])

        def respond() -> HttpResponse:
            try:
                chances = reading.chances_for(self.seat, unit, against, crossing=crossing)
            except IllegalAction as error:
                raise BadParameter("unit", str(error)) from error
            return json_response(single_page(chances))

        return self.conditional_response(self.etag, respond)


class Shots(SeatRoute):
    accepts = {"GET": (TARGET, SIDE)}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        track = TARGET.read(self.given)

        def respond() -> HttpResponse:
            try:
                return json_response(single_page(reading.shots_for(self.seat, track)))
            except IllegalAction as error:
                raise BadParameter("target", str(error)) from error

        return self.conditional_response(self.etag, respond)


class Replay(SeatRoute):
    accepts = {"GET": ()}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        return self.conditional_response(self.etag, lambda: json_response(reading.replay_for(self.seat)))


class Weapons(SeatRoute):
    accepts = {"GET": ()}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        return self.conditional_response(
            f"{key}-{startup.build_id()}", lambda: json_response(single_page(reading.weapons_for(self.seat)))
        )


class Seats(SeatRoute):
    accepts = {"GET": (), "POST": ()}

    def get(self, request: Request, key: str) -> HttpResponse:
        seats.require_host(self.seat)
        return unstored_json(_describe(request, self.seat.game))

    def post(self, request: Request, key: str) -> HttpResponse:
        """Replace one seat's token."""
        seats.require_referee(self.seat)
        seats.replace_token(self.seat.game, parse_input(SeatChoice, bodies.require_object(request)).side)
        return unstored_json(_describe(request, self.seat.game))


class Pack(SeatRoute):
    accepts = {"GET": (PAPER, DISTANCES, SCALE)}
    costly = True

    def get(self, request: Request, key: str) -> HttpResponseBase:
        options = PrintOptions(self.given).to_request()

        def respond() -> HttpResponse:
            printed, name = self.print(options)
            return with_notices(pdf_response(printed.content, name), printed.notices)

        return self.conditional_response(self.etag, respond)

    def print(self, options: PrintRequest) -> tuple["Printed", str]:
        from games.printing import print_forms  # ReportLab is slow to load.

        return print_forms(self.seat, options)


class Report(Pack):
    def print(self, options: PrintRequest) -> tuple["Printed", str]:
        from games.printing import print_report

        return print_report(self.seat, options)
