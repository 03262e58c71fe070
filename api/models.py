"""Editors' tokens."""

import hashlib
import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

TOKEN_PREFIX = "annex_"
"""What every token starts with."""


def hash_token(secret: str) -> str:
    """Return the token's SHA-256. A token is long and random, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """Only the hash is stored. The first characters are kept too, to tell one token from another."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    prefix = models.CharField(max_length=14, unique=True, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.prefix

    def generate(self) -> str:
        """Give this token a new secret and return it. Only its hash is kept."""
        secret = f"{TOKEN_PREFIX}{secrets.token_hex(24)}"
        self.prefix, self.digest = secret[:14], hash_token(secret)
        return secret


def issue_token(user: User) -> str:
    """Save a new token for the user, and return its secret."""
    token = Token(user=user)
    secret = token.generate()
    token.save()
    return secret
