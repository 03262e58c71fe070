"""Parsing a list's filters and ordering from query parameters. Nothing is silently ignored."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from annexes.problems import Ambiguous, BadParameter, NotFound
from annexes.schema.collections import Collection
from annexes.schema.facets import Facet, facets
from rules.collections import COMPARABLE
from rules.errors import quoted
from rules.flags import parse_flag
from rules.messages import Message, Term
from rules.names import did_you_mean, fold
from rules.references import Reference

MOST_LISTED = 50

Find = Callable[[str, Sequence[str]], Reference]
"""Turns a name into a record of one of these collections."""


@dataclass(frozen=True)
class Filter:
    facet: Facet
    lookup: str
    value: object


@dataclass(frozen=True)
class Order:
    facet: Facet
    descending: bool


@dataclass(frozen=True)
class Query:
    """A list's filters, all of which must hold. Records sort by `ordering`, unknowns last, then by key."""

    collection: Collection
    conditions: tuple[Filter, ...] = ()
    ordering: tuple[Order, ...] = ()
    carries: tuple[frozenset[str], ...] = ()
    """A record must carry at least one system of each of these sets."""
    in_service: float | None = None

    @classmethod
    def parse(
        cls, collection: Collection, parameters: Mapping[str, str], also: Iterable[str], find: Find
    ) -> "Query":
        """Parse query parameters, or raise `BadParameter`. Those named in `also` are skipped."""
        known, special, allowed = filter_parameters(collection), special_parameters(collection), set(also)
        for name in parameters:
            if name not in known and name not in special and name not in allowed:
                hint = did_you_mean(name, [*known, *special, *allowed])
                raise BadParameter(name, f"{collection.name} have no parameter {quoted(name)}.{hint}")
        conditions = tuple(
            Filter(*known[name], _parse_value(name, *known[name], parameters[name], find))
            for name in sorted(parameters)
            if name in known
        )
        ordering, carries, year = map(parameters.get, ("ordering", "carries", "in_service"))
        sort_fields = [] if ordering is None else split_values("ordering", ordering)
        orders = tuple(_parse_order(collection, word) for word in sort_fields)
        systems = [] if carries is None else split_values("carries", carries)
        carried = tuple(frozenset([_find_record("carries", system, COMPARABLE, find)]) for system in systems)
        in_service = None if year is None else _parse_number("in_service", year)
        return cls(collection, conditions, orders, carried, in_service)


@cache
def filter_parameters(collection: Collection) -> dict[str, tuple[Facet, str]]:
    """Return the facet and lookup of each of the collection's filters, by parameter name."""
    return {
        f"{name}__{lookup}" if lookup else name: (facet, lookup)
        for name, facet in facets(collection).items()
        for lookup in facet.lookups
    }


def special_parameters(collection: Collection) -> list[str]:
    """Return which of `ordering`, `carries` and `in_service` a list of this collection accepts."""
    carries = ["carries"] if collection.parts else []
    return ["ordering", *carries, *(["in_service"] if "in_service_year" in collection.fields else [])]


def split_values(name: str, text: str) -> list[str]:
    """Split the text of parameter `name` at commas. Raises `BadParameter` for an empty value or too many."""
    values = [value.strip() for value in text.split(",")]
    if len(values) > MOST_LISTED or not all(values):
        raise _parameter_error(
            name, f"takes 1 to {MOST_LISTED} values with commas between, not {quoted(text)}."
        )
    return values


def _parameter_error(name: str, reason: str) -> BadParameter:
    """Return the error for a parameter, whose message is its name and then the reason."""
    return BadParameter(name, Message("{} {}", Term(name), reason))


def _parse_flag(name: str, text: str) -> bool:
    if (answer := parse_flag(text)) is None:
        raise _parameter_error(name, f"must be true or false, not {quoted(text)}.")
    return answer


def _parse_value(name: str, facet: Facet, lookup: str, text: str, find: Find) -> object:
    """Parse a filter's text into the flag, number, word or set of words that its facet and lookup take."""
    if lookup == "isnull" or facet.kind == "flag":
        return _parse_flag(name, text)
    if facet.kind == "number":
        return _parse_number(name, text)
    if lookup == "in":
        return frozenset(_parse_word(name, facet, word, find) for word in split_values(name, text))
    return _parse_word(name, facet, text, find)


def _parse_number(name: str, text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    raise _parameter_error(name, f"must be a number, not {quoted(text)}.")


def _parse_word(name: str, facet: Facet, text: str, find: Find) -> str:
    """Return a filter's text as it is indexed: a record's key, folded text or a choice. Raises if invalid."""
    if not fold(text):
        advice = Term(f" For records where it is unknown, use {facet.name}__isnull=true.", "")
        raise _parameter_error(name, Message("needs a letter or a digit.{}", advice))
    if facet.kind == "link":
        return _find_record(name, text, (facet.target,), find).key
    if facet.kind == "text":
        return facet.fold_text(text)
    if option := {fold(option): option for option in facet.options}.get(fold(text)):
        return option
    hint = did_you_mean(text, facet.options)
    raise _parameter_error(name, f"must be one of {', '.join(facet.options)}, not {quoted(text)}.{hint}")


def _find_record(name: str, text: str, among: Sequence[str], find: Find) -> Reference:
    """Return the record that the text names, or raise `BadParameter` for parameter `name`."""
    try:
        return find(text, among)
    except (NotFound, Ambiguous) as error:
        raise BadParameter(name, Message("{}: {}", Term(name), error)) from None


def _parse_order(collection: Collection, word: str) -> Order:
    """Parse one field of `ordering`, such as `-speed_kts`, where the minus means descending."""
    sortable = {name: facet for name, facet in facets(collection).items() if facet.sortable}
    if (name := word.removeprefix("-")) not in sortable:
        hint = did_you_mean(name, sortable)
        raise BadParameter("ordering", f"{collection.name} cannot be ordered by {quoted(name)}.{hint}")
    return Order(sortable[name], word.startswith("-"))
