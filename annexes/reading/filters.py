"""Reading a list's filters and ordering from the parameters of an address. Nothing is silently ignored."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from annexes.problems import Ambiguous, BadParameter, NotFound
from annexes.schema.collections import Collection
from annexes.schema.facets import Facet, facets
from rules.collections import COMPARABLE
from rules.errors import quoted
from rules.flags import yes_or_no
from rules.names import did_you_mean, fold
from rules.references import Reference

MOST_LISTED = 50

Find = Callable[[str, Sequence[str]], Reference]
"""Turns a name into a record of one of these collections."""


@dataclass(frozen=True)
class Condition:
    facet: Facet
    lookup: str
    value: object


@dataclass(frozen=True)
class Order:
    facet: Facet
    descending: bool


@dataclass(frozen=True)
class Query:
    """All of its parts must hold. Records sort by `ordering` and then by key, with unknown values last."""

    collection: Collection
    conditions: tuple[Condition, ...] = ()
    ordering: tuple[Order, ...] = ()
    carries: tuple[frozenset[str], ...] = ()
    """It carries something from each of these."""
    in_service: float | None = None

    @classmethod
    def parse(
        cls, collection: Collection, parameters: Mapping[str, str], also: Iterable[str], find: Find
    ) -> "Query":
        known, special, theirs = filters(collection), special_parameters(collection), set(also)
        for name in parameters:
            if name not in known and name not in special and name not in theirs:
                hint = did_you_mean(name, [*known, *special, *theirs])
                raise BadParameter(name, f"{collection.name} have no parameter {quoted(name)}.{hint}")
        conditions = tuple(
            Condition(*known[name], _value(name, *known[name], parameters[name], find))
            for name in sorted(parameters)
            if name in known
        )
        ordering, carries, year = (parameters.get(name) for name in ("ordering", "carries", "in_service"))
        sort_fields = [] if ordering is None else listed("ordering", ordering)
        orders = tuple(_order(collection, word) for word in sort_fields)
        systems = [] if carries is None else listed("carries", carries)
        carried = tuple(frozenset([_found("carries", system, COMPARABLE, find)]) for system in systems)
        in_service = None if year is None else _number("in_service", year)
        return cls(collection, conditions, orders, carried, in_service)


@cache
def filters(collection: Collection) -> dict[str, tuple[Facet, str]]:
    """Each filter's facet and lookup, by the name of its parameter."""
    return {
        f"{name}__{lookup}" if lookup else name: (facet, lookup)
        for name, facet in facets(collection).items()
        for lookup in facet.lookups
    }


def special_parameters(collection: Collection) -> list[str]:
    carries = ["carries"] if collection.parts else []
    return ["ordering", *carries, *(["in_service"] if "in_service_year" in collection.fields else [])]


def listed(name: str, text: str) -> list[str]:
    items = [item.strip() for item in text.split(",")]
    if len(items) > MOST_LISTED or not all(items):
        raise BadParameter(
            name, f"{name} takes 1 to {MOST_LISTED} values with commas between, not {quoted(text)}."
        )
    return items


def _flag(name: str, text: str) -> bool:
    if (answer := yes_or_no(text)) is None:
        raise BadParameter(name, f"{name} must be true or false, not {quoted(text)}.")
    return answer


def _value(name: str, facet: Facet, lookup: str, text: str, find: Find) -> object:
    if lookup == "isnull" or facet.kind == "flag":
        return _flag(name, text)
    if facet.kind == "number":
        return _number(name, text)
    if lookup == "in":
        return frozenset(_word(name, facet, item, find) for item in listed(name, text))
    return _word(name, facet, text, find)


def _number(name: str, text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise BadParameter(name, f"{name} must be a number, not {quoted(text)}.")


def _word(name: str, facet: Facet, text: str, find: Find) -> str:
    if not fold(text):
        advice = f"For records where it is unknown, use {facet.name}__isnull=true."
        raise BadParameter(name, f"{name} needs a letter or a digit. {advice}")
    if facet.kind == "link":
        return _found(name, text, (facet.target,), find).key
    if facet.kind == "text":
        return facet.folded(text)
    if option := {fold(option): option for option in facet.options}.get(fold(text)):
        return option
    hint = did_you_mean(text, facet.options)
    raise BadParameter(name, f"{name} must be one of {', '.join(facet.options)}, not {quoted(text)}.{hint}")


def _found(name: str, text: str, among: Sequence[str], find: Find) -> Reference:
    try:
        return find(text, among)
    except (NotFound, Ambiguous) as error:
        raise BadParameter(name, f"{name}: {error}") from None


def _order(collection: Collection, word: str) -> Order:
    sortable = {name: facet for name, facet in facets(collection).items() if facet.sortable}
    if (name := word.removeprefix("-")) not in sortable:
        hint = did_you_mean(name, sortable)
        raise BadParameter("ordering", f"{collection.name} cannot be ordered by {quoted(name)}.{hint}")
    return Order(sortable[name], word.startswith("-"))
