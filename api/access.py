"""Authentication and permissions. Every active user is an editor."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from api.models import TOKEN_PREFIX, Token, hash_token
from games.models import SEAT_PREFIX, Seat
from games.seats import find_seat


def _credentials(request: Request) -> tuple[str, str]:
    """Return the scheme and the secret of the Authorization header. Either may be empty."""
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return scheme, secret.strip()


class Bearer(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        """Return (user, token), or None if no token is sent. Raise for a bad or misplaced one."""
        scheme, secret = _credentials(request)
        if scheme.lower() != "bearer":
            # A proxy's own login is no concern of ours, but a token's holder must not get a visitor's view.
            if (secret or scheme).startswith(TOKEN_PREFIX):
                raise AuthenticationFailed("Send the token as `Authorization: Bearer TOKEN`.")
            return None
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        if token := tokens.filter(digest=hash_token(secret)).first():
            return token.user, token
        if secret.startswith(SEAT_PREFIX):
            raise AuthenticationFailed("That is a seat's token, which opens only its own game.")
        raise AuthenticationFailed("That token is unknown or revoked. `annex token USER` makes a new one.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SeatBearer(Bearer):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Seat]:  # type: ignore[override]
        """Return the seat of this game whose token is sent. Raise for any other token, or none."""
        scheme, secret = _credentials(request)
        seat = find_seat(secret) if scheme.lower() == "bearer" else None
        if seat is None or seat.game.key != (request.parser_context or {})["kwargs"]["key"]:
            raise AuthenticationFailed(
                "This needs the token of a seat in this game, as `Authorization: Bearer TOKEN`. If the seat's"
                " link was replaced, ask the referee for the new one."
            )
        return AnonymousUser(), seat


class EditorsWrite(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        """Allow editors, and visitors' reads unless the service is private. Otherwise raise a 401."""
        if request.user.is_authenticated or (request.method in SAFE_METHODS and not settings.ANNEX_PRIVATE):
            return True
        # A method that the route lacks is a 405 for everyone.
        if request.method not in view.allowed_methods:
            return True
        raise NotAuthenticated("This needs an editor: send `Authorization: Bearer TOKEN`, or log in.")
