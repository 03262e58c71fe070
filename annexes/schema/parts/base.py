"""The base class for lists of parts, and the interface through which they use the write path."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Protocol

from django.db import models

import rules
from annexes.fields import GroupField, ListOf, Text
from annexes.problems import FieldPath, InvalidValue, Kind
from rules.errors import quoted
from rules.labels import label_for
from rules.messages import Message, Term
from rules.names import fold
from rules.picking import Pick
from rules.records import Record
from rules.references import Reference

ModelRow = tuple[type[models.Model], dict[str, Any]]
"""A table, and the values of one row by field name."""

LINE = Text(max_length=1000, required=True)


class Linker(Protocol):
    """Resolves the names in one draft to references, and collects the draft's errors and notices."""

    @property
    def tables(self) -> rules.Tables: ...

    @property
    def shown_mounts(self) -> list[Record]:
        """Return the mounts whose lines were edited in a form, or [] for any other draft."""

    def find(
        self, name: str, among: Sequence[str], path: FieldPath, letters: Sequence[str] = ()
    ) -> Reference:
        """Return the reference for `name`, perhaps a new stub's, or report an error and return ""."""

    def find_platform(self, name: str, path: FieldPath, *, hull: str = "") -> Pick:
        """Return the ship or aircraft that a force's unit means. After an error its reference is "".

        The force's year picks the fit, by the dates of `hull`, the unit's own name or number, if it has any.
        The caller reports the pick's warning. A key, or a later fit's name, is taken as it is, with none.
        """

    def knows(self, name: str, among: Sequence[str]) -> bool:
        """Return True if a record in the collections `among` has this name."""

    def name_of(self, reference: str) -> str: ...

    def record(self, reference: str) -> Record:
        """Return the record as this write has it so far, or {} if there is none."""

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
    def _name_counts(self) -> Counter[tuple[str, str]]:
        return Counter(
            (Reference(ref).collection, fold(document["name"])) for ref, document in self.documents.items()
        )

    def __call__(self, reference: str) -> str:
        """Return the record's name, or its key if another record in its collection has the same name."""
        target = Reference(reference)
        name: str = self.documents[target]["name"]
        return name if self._name_counts[target.collection, fold(name)] == 1 else target.key


class Parts(ListOf, ABC):
    """A list field whose items are entered as objects shaped like `shape`, or as lines of a listing."""

    shape: GroupField

    def __init__(self, name: str, label: str, help_text: str, *, also: Sequence[str] = ()) -> None:
        super().__init__(label, help_text, also=also, most=500)
        self.name = name

    def resolve(self, items: Sequence[object], stored: list[Record], linker: Linker) -> list[Record]:
        """Parse the items into parts, with names resolved to references. Report errors to the linker."""
        resolved: list[Record] = []
        for index, item in enumerate(items):
            path = (self.name, index)
            try:
                read = partial(self._parse_any, item, stored, path, linker)
                # A fleet repeats the same few hundred lines thousands of times.
                is_cacheable = isinstance(item, str) and not stored
                resolved += linker.once((id(self), item), read) if is_cacheable else read()
            except InvalidValue as unfit:
                members = [step for step in unfit.path if isinstance(step, str)]
                subject = self._member_term(members[-1]) if members else "an entry"
                text = Message("In {}, {} {}", self.label, subject, unfit.message)
                linker.error((*path, *unfit.path), text)
        if len(resolved) > self.most:
            linker.error((self.name,), f"{self.label} has more than the limit of {self.most} entries.")
        return resolved

    def _parse_any(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return the parts that an item gives, first validating and normalizing it if it is a line."""
        return self.parse_item(LINE.accept(item) if isinstance(item, str) else item, stored, path, linker)

    @abstractmethod
    def parse_item(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return the parts that one line or object describes. `stored` is the record's current list."""

    @abstractmethod
    def format_lines(self, parts: list[Record], labels: Labels) -> list[str]:
        """Return the lines of a listing that parse back to these parts."""

    @abstractmethod
    def references(self, parts: list[Record]) -> Iterator[str]:
        """Yield the `collection/key` of each record that the parts refer to."""

    @abstractmethod
    def replace_reference(self, parts: list[Record], old: str, new: str) -> list[Record]:
        """Return a copy of the parts with the reference `old` changed to `new`.

        Raise `InvalidValue`, which names the place, if that place cannot hold a record of `new`'s collection.
        """

    @abstractmethod
    def to_rows(self, owner: str, parts: list[Record]) -> Iterator[ModelRow]:
        """Yield (model, field values) for each database row that stores these parts of the record `owner`."""

    @abstractmethod
    def load_by_owner(self) -> dict[str, list[Record]]:
        """Load every owner's list of parts from the database, by the owner's key."""

    @abstractmethod
    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        """Return the keys of the records whose parts refer to any of these keys of `collection`."""

    def _member_term(self, name: str) -> Term:
        """Return how a message names a member of `shape`: quoted for programs, by its label for players."""
        member = self.shape.members.get(name)
        return Term(quoted(name), member.label if member and member.label else label_for(name))

    def refresh_linked_text(self, parts: list[Record], related: Mapping[str, Record]) -> list[Record]:
        """Return the parts with any text copied from `related` records updated. By default there is none."""
        return parts
