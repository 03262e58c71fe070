"""The figure that play uses for a field: the derived one, else the entered one, else the estimate."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.basis import ESTIMATED, MISSING, PRINTED, Basis
from rules.records import Record
from rules.records.shapes import SHAPES

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Figure(Generic[T_co]):
    """A value, which is None if it is unknown, with its basis and the record that it belongs to."""

    value: T_co | None
    basis: Basis
    field: str
    reference: str
    owner: str
    """The record's name."""
    wanted: str
    """The field to fill in to get the value. For a derived value or a rating, that is one of its inputs."""


def entered_value(collection: str, record: Record, name: str) -> Any:
    """Return a record's field, or None if it predates it. Raise `KeyError` if there is no such field."""
    if name not in record and name not in SHAPES[collection].__annotations__:
        raise KeyError(f"A record of {collection} has no {name}.")
    return record.get(name)


def resolve(document: Record, name: str) -> tuple[Any, Basis]:
    """Return (value, basis): the derived value, else the entered one, else the rating, else None."""
    derived = document.get("derived", {})
    if derived.get(name) is not None:
        return derived[name], derived["basis"][name]
    if document.get(name) is not None:
        return document[name], ESTIMATED if name in (document.get("estimated") or ()) else PRINTED
    if derived.get("ratings", {}).get(name) is not None:
        return derived["ratings"][name], derived["basis"][f"ratings.{name}"]
    return None, MISSING


def fill_in_ratings(document: Record) -> Record:
    """Return a copy with the derived ratings in the empty fields, and the estimates added to `estimated`."""
    ratings = document["derived"].get("ratings", ())
    filled = {name: resolve(document, name) for name in ratings if document.get(name) is None}
    marks = [name for name, (_, basis) in filled.items() if basis == ESTIMATED]
    values = {name: value for name, (value, _) in filled.items()}
    return document | values | {"estimated": [*document["estimated"], *marks]}
