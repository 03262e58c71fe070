"""The abstract models and constraints that all annexes share."""

from typing import ClassVar, NoReturn

from django.db import models
from django.utils.functional import classproperty

from annexes.fields import GroupField, ListOf, MapOf, Text, Whole
from rules.collections import LETTERS
from rules.names import KEY, KEY_LENGTH


class DirectWrite(RuntimeError):
    """A model was saved or deleted directly, which would bypass the documents and the history."""


def _refuse_direct_write(*args: object, **options: object) -> NoReturn:
    raise DirectWrite(
        "Records change only through annexes.writing.apply, which compiles and notes each change."
    )


class ReadOnlyModel(models.Model):
    """A table that only `annexes.store.bulk` may write. `annex verify` detects writes from elsewhere."""

    class Meta:
        abstract = True

    save = delete = _refuse_direct_write


class Entry(ReadOnlyModel):
    """One record of an annex. The key is permanent, so it is the primary key and what foreign keys hold."""

    collection: ClassVar[str]
    title: ClassVar[str]

    key = Text(
        "Key",
        "The record's permanent name in addresses and references. It is made from the name if left out.",
        max_length=KEY_LENGTH,
        pattern=(KEY.pattern, "lower-case letters and digits joined by hyphens"),
        primary_key=True,
        required=True,
    )
    name = Text(
        "Name", "What the record is called. Names need not be unique.", required=True, also=["designation"]
    )
    aliases = ListOf(
        "Aliases",
        "Other names and spellings that find this record.",
        item=Text(),
        distinct=True,
        also=["alias", "other names", "also known as", "aka"],
    )
    remarks = Text(
        "Remarks",
        "Anything else that a player should know.",
        max_length=30_000,
        lines=True,
        also=["remark", "notes", "note", "comments", "comment", "description", "details"],
    )
    citations = MapOf(
        "Citations",
        "For a field's name, the source and page that its figure comes from.",
        item=GroupField(
            source=Text("Source", "The key of one of the record's sources.", required=True),
            page=Text("Page", "The page or section."),
        ),
        also=["citation", "cited"],
    )
    estimated = ListOf(
        "Estimated",
        "The fields whose figures are estimates.",
        item=Text(),
        distinct=True,
        also=["estimates", "estimate"],
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.name)

    @classproperty
    def annex(cls) -> str:
        """Return the collection's annex letter, or "" if it has none."""
        return LETTERS.get(cls.collection, "")


class Part(ReadOnlyModel):
    """One item of a list within a record. Each subclass has a foreign key named `owner`."""

    position = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        """Return the kind of part and its position from 1, such as "mount 2"."""
        return f"{self._meta.verbose_name} {self.position + 1}"


class Fitting(Part):
    """A count of another record. Each subclass has a `Link` to every collection that it may be in."""

    count = Whole("Count", "How many.", minimum=1, maximum=100_000, required=True)

    class Meta:
        abstract = True


class NotAbove(models.CheckConstraint):
    """Where both fields are known, `low` does not exceed `high`. The write path reports it first."""

    def __init__(self, low: str, high: str, *, name: str = "") -> None:
        self.low, self.high = low, high
        super().__init__(
            condition=models.Q(**{f"{low}__lte": models.F(high)}), name=name or f"%(class)s_{low}"
        )

    def deconstruct(self) -> tuple[str, tuple[str, str], dict[str, str]]:
        return "annexes.models.base.NotAbove", (self.low, self.high), {"name": self.name}


def one_of(*links: str, optional: bool = False) -> models.CheckConstraint:
    """Return a constraint that exactly one of these foreign keys is set, or at most one if `optional`."""
    condition = models.Q()
    for chosen in [*links, None] if optional else links:
        condition |= models.Q(**{f"{link}__isnull": link != chosen for link in links})
    return models.CheckConstraint(condition=condition, name="%(class)s_one_link")
