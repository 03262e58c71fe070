"""A game, its seats, and what has happened in it.

JSON is kept as text, since PostgreSQL's own type reorders keys and refuses NUL.
"""

import secrets

from django.conf import settings
from django.db import models

SEAT_PREFIX = "seat_"


def new_key() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    return SEAT_PREFIX + secrets.token_hex(16)


def new_invitation() -> str:
    return secrets.token_hex(16)


class Game(models.Model):
    key = models.CharField(max_length=12, unique=True, default=new_key)
    name = models.TextField()
    force = models.TextField(help_text="The force's reference among the documents.")
    documents = models.TextField(help_text="The catalog's documents as they were at the start, by reference.")
    seed = models.TextField(help_text="No seat ever sees it.")
    started = models.DateTimeField(auto_now_add=True)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="games")
    host_side = models.TextField(null=True, help_text="The side of whoever started it, if it has no referee.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.key


class Seat(models.Model):
    """A side's place in a game, or the referee's. The token is stored, for the referee to show again."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    side = models.TextField(null=True, help_text="Null for the referee.")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    invitation = models.CharField(
        max_length=32,
        unique=True,
        null=True,
        help_text="It can be swapped for the token once, and is then null.",
    )
    version = models.CharField(
        max_length=12,
        default=new_key,
        help_text="Replaced only when this seat's view changes, so it tells nothing of other teams.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return "Referee" if self.side is None else self.side

    @property
    def is_referee(self) -> bool:
        return self.side is None

    @property
    def is_host(self) -> bool:
        """Return True for the seat that hands out the others: the referee's, or else the starter's."""
        return self.side == self.game.host_side


class Action(models.Model):
    """An action that was accepted. The game's state is that of the last one that has one."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="actions")
    number = models.PositiveIntegerField(help_text="Number 0 is the start.")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="actions")
    sent_id = models.TextField(null=True, help_text="The sender's own id for it.")
    body = models.TextField()
    state = models.TextField(null=True, help_text="The state after it. Null for an undo, and once undone.")
    shown = models.TextField(
        default="{}", help_text="For each side that waits, the number of the last action that it sees."
    )
    frames = models.TextField(null=True, help_text="The true plot after each turn that it ran.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_action_for_each_number"),
            models.UniqueConstraint(fields=["seat", "sent_id"], name="one_action_for_each_id"),
        ]

    def __str__(self) -> str:
        return f"action {self.number}"


class Entry(models.Model):
    """An entry of the log, as it was written."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    action = models.ForeignKey(Action, models.CASCADE, related_name="entries")
    side = models.TextField(null=True, help_text="Its team sees it. Every seat sees an entry with none.")
    is_secret = models.BooleanField(default=False, help_text="Only the referee sees it.")
    body = models.TextField()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.body
