"""Authentication, and refusing what `accounts.roles` does not allow."""

from typing import cast

from django.contrib.auth.models import AnonymousUser, User
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts import roles
from accounts.models import Token
from accounts.tokens import TOKEN_PREFIX, find_token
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
        if token := find_token(secret):
            return token.user, token
        if secret.startswith(SEAT_PREFIX):
            raise AuthenticationFailed("That is a seat's token, which opens only its own game.")
        raise AuthenticationFailed("That token is unknown or revoked, or its account is closed.")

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


class RoleAllows(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        """Allow what the role does. Otherwise raise a 401 for a visitor, and a 403 for an account."""
        # A method that the route lacks is a 405 for everyone.
        if request.method not in view.allowed_methods:
            return True
        right = cast(Guarded, view).right_for(str(request.method))
        if roles.has_right(request.user, right) if right else roles.may_read(request.user):
            return True
        if right and isinstance(request.user, User):
            raise PermissionDenied(roles.describe_lack(request.user, right))
        needed = roles.LEAST_ROLE[right].with_article if right else "an account"
        raise NotAuthenticated(f"This needs {needed}: send `Authorization: Bearer TOKEN`, or log in.")


class Guarded(APIView):
    """A view that takes an account's token or login. Unless it says otherwise, only editors write."""

    authentication_classes = [Bearer, SessionAuthentication]
    permission_classes = [RoleAllows]

    def right_for(self, method: str) -> roles.Right | None:
        """Return the right that a method needs, or None if whoever may read may use it."""
        return None if method in SAFE_METHODS else roles.Right.CHANGE_THE_CATALOG
