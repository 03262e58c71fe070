"""The tables that the write path keeps beside the rows: documents, names, changes and revisions."""

import secrets

from django.conf import settings
from django.db import models

from rules.names import KEY_LENGTH

FORMAT = 1
"""The version of the stored documents and revisions, and of the JSON files that carry them."""


def new_epoch() -> str:
    """Return a random name for a database, as 12 hex digits."""
    return secrets.token_hex(6)


class State(models.Model):
    """The single row that holds the database's epoch, latest change and versions."""

    epoch = models.CharField(
        max_length=32, default=new_epoch, help_text="Changes when the database is replaced."
    )
    earlier_epochs = models.JSONField(
        default=list, help_text="Each epoch before a restore, oldest first, with its last change here."
    )
    change = models.PositiveIntegerField(default=0, help_text="The number of the latest change.")
    rules_version = models.PositiveIntegerField(default=0, help_text="The rules that compiled the documents.")
    build = models.CharField(max_length=64, default="", help_text="The product that last started here.")
    starter = models.BooleanField(default=True, help_text="Whether upgrades bring the whole starter catalog.")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="state_is_one_row")]

    def __str__(self) -> str:
        """Return "epoch EPOCH, change NUMBER"."""
        return f"epoch {self.epoch}, change {self.change}"


class Change(models.Model):
    """One write. Changes are numbered under the writer's lock, so in commit order and without gaps."""

    number = models.PositiveIntegerField(primary_key=True)
    at = models.DateTimeField()
    author = models.CharField(
        max_length=150, help_text="A name, not a foreign key: history outlives accounts."
    )
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The author's account. A name alone could be a login name from the command line.",
    )
    suggested_by = models.CharField(
        max_length=150, default="", help_text="Whose suggestion the author accepted, if anyone's."
    )
    message = models.TextField()
    known_secrets = models.JSONField(
        null=True, help_text="The secret forces that the message's writer could see then. Null is all."
    )

    def __str__(self) -> str:
        """Return "change NUMBER"."""
        return f"change {self.number}"

    def is_by(self, account: int | None) -> bool:
        """Return True if the account with this id made the change."""
        return account is not None and self.account_id == account


class Revision(models.Model):
    """A document as one change left it. The record is the document without `derived`."""

    class Action(models.TextChoices):
        CREATED = "created"
        UPDATED = "updated"
        RECOMPILED = "recompiled"
        DELETED = "deleted"

    change = models.ForeignKey(Change, models.PROTECT, related_name="revisions")
    collection = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    action = models.CharField(max_length=10, choices=Action.choices)
    format = models.PositiveSmallIntegerField()
    secret = models.BooleanField(help_text="An unpublished force, or one of its sources.")
    revived_from = models.CharField(
        max_length=KEY_LENGTH, null=True, help_text="Where its key led, if this brought back a merged record."
    )
    body = models.TextField(null=True, help_text="The document as JSON. A deletion has none.")
    packed_against = models.PositiveIntegerField(
        null=True,
        help_text="The change whose revision the body is packed against. Read it with `store.packing`.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "key", "change"], name="revision_per_change")
        ]

    def __str__(self) -> str:
        """Return "collection/key, action"."""
        return f"{self.collection}/{self.key}, {self.action}"


class Document(models.Model):
    """A record's current compiled JSON. A retired record keeps its row, without a body, and so its key."""

    collection = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    revision = models.PositiveIntegerField(help_text="The change that last altered the body.")
    format = models.PositiveSmallIntegerField()
    secret = models.BooleanField(help_text="An unpublished force, or one of its sources.")
    merged_into = models.CharField(max_length=KEY_LENGTH, null=True, help_text="Where a retired key leads.")
    # It stands before the body, so that SQLite reaches it without reading that.
    card = models.TextField(null=True, help_text="What lists filter and sort it by, as JSON.")
    body = models.TextField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "key"], name="document_per_record")]

    def __str__(self) -> str:
        return f"{self.collection}/{self.key}"


class Release(models.Model):
    """An edition: the documents as one change left them."""

    name = models.CharField(max_length=60, unique=True)
    change = models.PositiveIntegerField()
    at = models.DateTimeField()
    author = models.CharField(max_length=150)
    message = models.TextField()

    def __str__(self) -> str:
        return self.name


class Name(models.Model):
    """A name that finds a record, with the nation and type that tell namesakes apart. Retired ones stay."""

    class Rank(models.IntegerChoices):
        NAME = 0
        ALIAS = 1
        SHORT = 2, "Knox, for Knox-class"

    collection = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    folded = models.CharField(max_length=400, db_index=True)
    text = models.CharField(max_length=200)
    rank = models.PositiveSmallIntegerField(choices=Rank.choices)
    nation = models.CharField(max_length=KEY_LENGTH, null=True)
    type = models.CharField(max_length=60, null=True)
    retired = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["collection", "key"], name="name_of_record")]

    def __str__(self) -> str:
        return self.text


class Shipped(models.Model):
    """A starter record as it was shipped, which tells an upgrade what the user has touched since."""

    collection = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    format = models.PositiveSmallIntegerField()
    body = models.TextField(help_text="The record as JSON.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "key"], name="shipped_per_record")]

    def __str__(self) -> str:
        """Return "collection/key"."""
        return f"{self.collection}/{self.key}"


class Imported(models.Model):
    """A record as another database had it, which later imports from there are merged against."""

    collection = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    origin = models.TextField(help_text="Which version it is, as the export's Revision cell said.")
    change = models.PositiveIntegerField(help_text="The change from which on the catalog includes it.")
    reverted_by = models.PositiveIntegerField(null=True, help_text="The change that undid that one, if any.")
    format = models.PositiveSmallIntegerField()
    body = models.TextField(help_text="The record as JSON.")

    class Meta:
        indexes = [models.Index(fields=["collection", "key"], name="imported_of_record")]

    def __str__(self) -> str:
        """Return "collection/key, origin"."""
        return f"{self.collection}/{self.key}, {self.origin}"
