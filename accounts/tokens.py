"""Making and finding the tokens with which programs act as an account."""

import secrets

from django.contrib.auth.models import User

from accounts.models import Token, hash_secret

TOKEN_PREFIX = "annex_"
"""What every token starts with."""

LISTED_LENGTH = 14
"""How much of a token is stored as it is, and shown in lists."""


def issue_token(user: User, purpose: str = "") -> str:
    """Save a new token for the user, and return its secret, which is not kept."""
    secret = f"{TOKEN_PREFIX}{secrets.token_hex(24)}"
    Token.objects.create(
        user=user, prefix=secret[:LISTED_LENGTH], digest=hash_secret(secret), purpose=purpose
    )
    return secret


def find_token(secret: str) -> Token | None:
    """Return the token, with its user, if it is known and its account is active."""
    return (
        Token.objects.select_related("user").filter(user__is_active=True, digest=hash_secret(secret)).first()
    )
