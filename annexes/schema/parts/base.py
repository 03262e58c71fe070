"""What a list of parts must be able to do, and what it may ask of the write path."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Protocol

from django.db import models

import rules
from annexes.fields import Group, ListOf, Text
from annexes.problems import FieldPath, Kind, Unfit
from rules.errors import quoted
from rules.names import fold
from rules.records import Record
from rules.references import Reference

Row = tuple[type[models.Model], dict[str, Any]]
"""A table, and the values of one row by field name."""

LINE = Text(max_length=1000, required=True)


class Linker(Protocol):
    """Turns the names in one draft into references, and takes what there is to say about them."""

    @property
    def tables(self) -> rules.Tables: ...

    def find(
        self, name: str, among: Sequence[str], path: FieldPath, letters: Sequence[str] = ()
    ) -> Reference:
        """The reference that `name` stands for. Failing that, it reports the error and gives ""."""

    def knows(self, name: str, among: Sequence[str]) -> bool: ...

    def name_of(self, reference: str) -> str: ...

    def record(self, reference: str) -> Record:
        """The record as this write has it so far. It is empty if there is none."""

    def error(self, path: FieldPath, message: str) -> None: ...

    def notice(self, path: FieldPath, message: str, kind: Kind) -> None: ...

    def once(self, key: Hashable, read: Callable[[], list[Record]]) -> list[Record]:
        """Call `read`, or reuse its earlier answer for this key if that gave no error or notice."""


class Labels:
    """What to call each record in a line of text: its name, or its key where a namesake could be meant.

    Make one for a whole export. `documents` maps `collection/key` to every document that a line may name.
    """

    def __init__(self, documents: Mapping[str, Record]) -> None:
        self.documents = documents

    @cached_property
    def _uses(self) -> Counter[tuple[str, str]]:
        return Counter(
            (Reference(ref).collection, fold(document["name"])) for ref, document in self.documents.items()
        )

    def __call__(self, reference: str) -> str:
        target = Reference(reference)
        name: str = self.documents[target]["name"]
        return name if self._uses[target.collection, fold(name)] == 1 else target.key


class Parts(ListOf, ABC):
    """A list whose items come in as objects shaped like `shape`, or as lines of a listing."""

    shape: Group

    def __init__(self, name: str, label: str, help_text: str, *, also: Sequence[str] = ()) -> None:
        super().__init__(label, help_text, also=also, most=500)
        self.name = name

    def resolve(self, items: Sequence[object], stored: list[Record], linker: Linker) -> list[Record]:
        """The items as a record holds them. Every fault goes to the linker."""
        resolved: list[Record] = []
        for index, item in enumerate(items):
            path = (self.name, index)
            try:
                read = partial(self._read_item, item, stored, path, linker)
                # A fleet repeats the same few hundred lines thousands of times.
                is_cacheable = isinstance(item, str) and not stored
                resolved += linker.once((id(self), item), read) if is_cacheable else read()
            except Unfit as unfit:
                members = [step for step in unfit.path if isinstance(step, str)]
                subject = quoted(members[-1]) if members else "an entry"
                linker.error((*path, *unfit.path), f"In {self.label}, {subject} {unfit.message}")
        if len(resolved) > self.most:
            linker.error((self.name,), f"{self.label} has more than the limit of {self.most} entries.")
        return resolved

    def _read_item(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        return self.read(LINE.accept(item) if isinstance(item, str) else item, stored, path, linker)

    @abstractmethod
    def read(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """The parts that one line or object gives."""

    @abstractmethod
    def lines(self, value: list[Record], labels: Labels) -> list[str]:
        """The lines of a listing that read back as `value`."""

    @abstractmethod
    def references(self, value: list[Record]) -> Iterator[str]: ...

    @abstractmethod
    def redirected(self, value: list[Record], old: str, new: str) -> list[Record]:
        """`value` with the reference `old` changed to `new`."""

    @abstractmethod
    def rows(self, owner: str, value: list[Record]) -> Iterator[Row]: ...

    @abstractmethod
    def load(self) -> dict[str, list[Record]]:
        """Every owner's list, from the rows."""

    @abstractmethod
    def owners(self, collection: str, keys: Collection[str]) -> set[str]:
        """The keys of the records whose list refers to any of these."""

    def completed(self, value: list[Record]) -> list[Record]:
        """Return `value` with each member that is newer than it, as unknown."""
        members = self.shape.members.items()
        return [{name: part.get(name, field.unknown()) for name, field in members} for part in value]

    def presented(self, value: list[Record], related: Mapping[str, Record]) -> list[Record]:
        """`value` with whatever it repeats of other records brought up to date."""
        return value
