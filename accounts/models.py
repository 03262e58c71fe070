"""Accounts, their tokens for the API, and invitations."""

import hashlib

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from accounts.roles import Right, Role


def hash_secret(secret: str) -> str:
    """Return the SHA-256 of a token or a link's code. Those are long and random, so a fast hash is safe."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Account(User):
    """Django's user, as the model that the roles' permissions belong to."""

    class Meta:
        proxy = True
        default_permissions = ()
        permissions = [(right.value, f"Can {right.label}") for right in Right]


class Token(models.Model):
    """Only the hash is stored. The first characters are kept too, to tell one token from another."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    prefix = models.CharField(max_length=14, unique=True, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    purpose = models.CharField("What it is for", max_length=100, blank=True, default="")

    class Meta:
        db_table = "api_token"
        ordering = ["created"]

    def __str__(self) -> str:
        return self.prefix


class Invitation(models.Model):
    """A link that makes an account with a role, or sets an account's password. Using it deletes it."""

    digest = models.CharField(max_length=64, unique=True)
    issuer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()
    role = models.CharField(max_length=20, choices=Role.choices, default=Role.MEMBER)
    note = models.CharField("Who it is for", max_length=100, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The account whose password it sets. An invitation of a newcomer has none.",
    )

    class Meta:
        ordering = ["expires"]

    def __str__(self) -> str:
        return self.note
