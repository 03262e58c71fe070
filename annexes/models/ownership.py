"""Whose a force is. It is no part of the record, so no export holds it and no revert alters it."""

from django.conf import settings
from django.db import models


class Ownership(models.Model):
    """The account that created a force or a source. It matters whenever that record is secret."""

    reference = models.CharField(max_length=200, unique=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Null once the account is deleted, which must not show its secrets to every editor.",
    )
    shared_with = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    def __str__(self) -> str:
        return self.reference
