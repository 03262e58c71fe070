"""A suggestion is stored as the record that its author wants, beside the version that they started from."""

from django.conf import settings
from django.db import models

from rules.names import KEY_LENGTH
from rules.references import Reference


class Suggestion(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    collection = models.CharField(max_length=40)
    key = models.CharField(
        max_length=KEY_LENGTH, null=True, help_text="A new record has none until accepted."
    )
    name = models.TextField(help_text="The record's name when it was suggested.")
    base = models.PositiveIntegerField(
        null=True, help_text="The change whose version of the record it corrects. A new record has none."
    )
    record = models.TextField(help_text="As JSON. It refers by name to what the catalog lacked.")
    new_systems = models.TextField(help_text="As JSON, by name: the collection and figures of each.")
    message = models.TextField(help_text="The reason.")
    source = models.TextField(help_text="The title of the source that its author gave, if any.")

    # Names are kept beside the account, since credit outlives accounts.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=150)
    made = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=10, choices=Status.choices, default=Status.WAITING, db_index=True)
    reviewer = models.CharField(max_length=150, default="")
    decided = models.DateTimeField(null=True)
    reply = models.TextField(default="", help_text="Why it was declined.")
    is_amended = models.BooleanField(default=False)
    change = models.PositiveIntegerField(
        null=True, help_text="The change that accepted it, if anything differed."
    )

    def __str__(self) -> str:
        return f"suggestion {self.pk}"

    @property
    def reference(self) -> Reference:
        """Return the record's reference. Its key is empty for a new record that has not been accepted."""
        return Reference.of(self.collection, self.key or "")

    @property
    def title(self) -> str:
        return f"{self.author}'s suggestion for {self.name}"

    @property
    def is_new_record(self) -> bool:
        return self.base is None

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING
