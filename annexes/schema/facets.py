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

FacetKind = Literal["number", "text", "choice", "flag", "link"]

_LOOKUPS: dict[FacetKind, tuple[str, ...]] = {
    "number": ("", "gt", "gte", "lt", "lte", "isnull"),
    "text": ("", "in", "contains", "isnull"),
    "choice": ("", "in", "isnull"),
    "link": ("", "in", "isnull"),
    "flag": ("", "isnull"),
}
_KINDS: dict[object, FacetKind] = {int: "number", float: "number", bool: "flag", str: "text"}


@dataclass(frozen=True)
class Facet:
    """A field or derived value to filter or sort on. Queries call it `name`, and documents `member`."""

    name: str
    member: str
    kind: FacetKind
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
        """Return the lookups that may follow `name__` in a query. The empty one tests equality."""
        return _LOOKUPS[self.kind]

    def value_in(self, document: Record) -> object:
        """Return the document's value for comparing: text is folded, and an empty list is None."""
        value = (document["derived"] if self.derived else document).get(self.member)
        if value is None or value == []:
            return None
        if self.kind == "text":
            return tuple(map(self.fold_text, value)) if self.many else self.fold_text(value)
        return tuple(value) if self.many else value

    def fold_text(self, text: str) -> str:
        """Normalize text for comparing and sorting, as names are. A key is only put in lower case."""
        # A key sorts as it is written, and a name's folded form holds only its first few hundred letters.
        if self.name == "key":
            return text.lower()
        return fold(text) if len(text) < 300 else "".join(map(fold, text.split()))


@cache
def facets(collection: Collection) -> dict[str, Facet]:
    """Return the collection's facets by name. A derived value named like a field is `derived_NAME`."""
    entered = [*filter(None, (_field_facet(collection, name) for name in collection.fields))]
    return {facet.name: facet for facet in [*entered, *_derived_facets(collection)]}


def _field_facet(collection: Collection, name: str) -> Facet | None:
    """Return the facet for a field, or None if that kind of field cannot be filtered."""
    field = collection.fields[name]
    many = isinstance(field, ListOf)
    element = field.item if isinstance(field, ListOf) else field
    if name == "estimated":
        element = Choice(of=list(collection.fields))
    kind: FacetKind
    if isinstance(element, Link) or name == "sources":
        kind = "link"
    elif isinstance(element, Choice):
        kind = "choice"
    elif isinstance(element, Text):
        kind = "text"
    elif isinstance(element, Flag | Number) and not many:
        kind = "flag" if isinstance(element, Flag) else "number"
    else:
        return None
    return Facet(
        name,
        name,
        kind,
        field.label,
        str(field.help_text),
        field.unit,
        options=element.options if isinstance(element, Choice) else (),
        target=element.target if isinstance(element, Link) else name if name == "sources" else "",
        many=many,
        sortable=not many and not (isinstance(element, Text) and element.lines),
    )


def _derived_facets(collection: Collection) -> Iterator[Facet]:
    """Yield a facet for each derived value that is one number, flag, text or choice."""
    hints = get_type_hints(rules.DERIVED_TYPES[collection.name], include_extras=True)
    for member, annotation in hints.items():
        value_type, help_text = _unwrap_annotation(annotation)
        options = get_args(value_type) if get_origin(value_type) is Literal else ()
        kind = _KINDS.get(type(options[0]) if options else value_type)
        if kind:
            name = f"derived_{member}" if member in collection.fields else member
            label = member.replace("_", " ").capitalize()
            choices = options if kind == "text" else ()
            kind = "choice" if choices else kind
            yield Facet(name, member, kind, label, help_text, options=choices, derived=True)


def _unwrap_annotation(annotation: object) -> tuple[object, str]:
    """Return the type without `Annotated` or `| None`, and its help text."""
    if get_origin(annotation) is Annotated:
        inner, *notes = get_args(annotation)
        return _unwrap_annotation(inner)[0], next((note for note in notes if isinstance(note, str)), "")
    if get_origin(annotation) in (Union, UnionType):
        members = [member for member in get_args(annotation) if member is not NoneType]
        if set(members) <= {int, float}:
            return float, ""
        return _unwrap_annotation(members[0]) if len(members) == 1 else (None, "")
    return annotation, ""
