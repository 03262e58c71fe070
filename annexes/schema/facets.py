"""What a collection can be filtered and sorted on: its plain fields and its plain derived values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import rules
from annexes.fields import Choice, Flag, Link, ListOf, Number, Text
from annexes.schema.collections import Collection
from rules.names import fold
from rules.records import Record

Kind = Literal["number", "text", "choice", "flag", "link"]

_LOOKUPS: dict[Kind, tuple[str, ...]] = {
    "number": ("", "gt", "gte", "lt", "lte", "isnull"),
    "text": ("", "in", "contains", "isnull"),
    "choice": ("", "in", "isnull"),
    "link": ("", "in", "isnull"),
    "flag": ("", "isnull"),
}
_KINDS: dict[object, Kind] = {int: "number", float: "number", bool: "flag", str: "text"}


@dataclass(frozen=True)
class Facet:
    """`name` is what a query calls it, and `member` what a document or its `derived` does."""

    name: str
    member: str
    kind: Kind
    label: str
    help_text: str
    unit: str = ""
    options: tuple[str, ...] = ()
    target: str = ""
    """The collection that a link refers to."""

    derived: bool = False
    many: bool = False
    """It is a list, and matches where any item does."""

    sortable: bool = True

    @property
    def lookups(self) -> tuple[str, ...]:
        """The endings that may follow `name__`. The empty one asks for an equal value."""
        return _LOOKUPS[self.kind]

    def read(self, document: Record) -> object:
        """The value as it is compared: text is folded as names are, and an empty list is unknown."""
        value = (document["derived"] if self.derived else document).get(self.member)
        if value is None or value == []:
            return None
        if self.kind == "text":
            return tuple(map(self.folded, value)) if self.many else self.folded(value)
        return tuple(value) if self.many else value

    def folded(self, text: str) -> str:
        # A key sorts as it is written, and a name's folded form holds only its first few hundred letters.
        if self.name == "key":
            return text.lower()
        return fold(text) if len(text) < 300 else "".join(map(fold, text.split()))


@cache
def facets(collection: Collection) -> dict[str, Facet]:
    """A derived value goes by its bare name, or by `derived_NAME` where a field has that name."""
    found = [*filter(None, (_of_field(collection, name) for name in collection.fields))]
    return {facet.name: facet for facet in [*found, *_derived(collection)]}


def _of_field(collection: Collection, name: str) -> Facet | None:
    field = collection.fields[name]
    many = isinstance(field, ListOf)
    held = field.item if isinstance(field, ListOf) else field
    if name == "estimated":
        held = Choice(of=list(collection.fields))
    kind: Kind
    if isinstance(held, Link) or name == "sources":
        kind = "link"
    elif isinstance(held, Choice):
        kind = "choice"
    elif isinstance(held, Text):
        kind = "text"
    elif isinstance(held, Flag | Number) and not many:
        kind = "flag" if isinstance(held, Flag) else "number"
    else:
        return None
    return Facet(
        name,
        name,
        kind,
        field.label,
        str(field.help_text),
        field.unit,
        options=held.options if isinstance(held, Choice) else (),
        target=held.target if isinstance(held, Link) else name if name == "sources" else "",
        many=many,
        sortable=not many and not (isinstance(held, Text) and held.lines),
    )


def _derived(collection: Collection) -> Iterator[Facet]:
    hints = get_type_hints(rules.DERIVED_TYPES[collection.name], include_extras=True)
    for member, annotation in hints.items():
        held, wording = _bare(annotation)
        options = get_args(held) if get_origin(held) is Literal else ()
        kind = _KINDS.get(type(options[0]) if options else held)
        if kind:
            name = f"derived_{member}" if member in collection.fields else member
            label = member.replace("_", " ").capitalize()
            choices = options if kind == "text" else ()
            yield Facet(
                name, member, "choice" if choices else kind, label, wording, options=choices, derived=True
            )


def _bare(annotation: object) -> tuple[object, str]:
    """The type without its help text and without None, and the help text."""
    if get_origin(annotation) is Annotated:
        held, *notes = get_args(annotation)
        return _bare(held)[0], next((note for note in notes if isinstance(note, str)), "")
    if get_origin(annotation) in (Union, UnionType):
        members = [one for one in get_args(annotation) if one is not NoneType]
        if set(members) <= {int, float}:
            return float, ""
        return _bare(members[0]) if len(members) == 1 else (None, "")
    return annotation, ""
