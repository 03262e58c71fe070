"""What a force's units are called: a ship's hull number, and a class that shares its name with another."""

from collections.abc import Callable, Mapping

from rules.fits import first_year, keys_to_root
from rules.names import fold
from rules.platform_index import by_key
from rules.records import Record
from rules.references import Reference

_DISTINCTIONS: tuple[Callable[[Record], object], ...] = (
    lambda record: (record.get("nation") or "").upper(),
    first_year,
)


def find_hull_number(reference: str, name: str, documents: Mapping[str, Record]) -> str | None:
    """Return the number of the named hull in this fit, or else in one that it goes back to, or None."""
    find_ship = by_key(documents.get, "ships")
    fits = filter(None, map(find_ship, keys_to_root(documents[reference], find_ship)))
    hulls = (hull for fit in fits for hull in fit.get("hulls") or () if fold(hull["name"]) == fold(name))
    return next((hull["number"] for hull in hulls), None)


def distinct_names(records: Mapping[str, Record]) -> dict[str, str]:
    """Return each record's name, by reference. Namesakes get their nation, or else year, or else key."""
    namesakes: dict[str, dict[str, Record]] = {}
    for reference, record in records.items():
        namesakes.setdefault(fold(record["name"]), {})[reference] = record
    return {reference: name for group in namesakes.values() for reference, name in _tell_apart(group).items()}


def _tell_apart(namesakes: Mapping[str, Record]) -> dict[str, str]:
    if len(namesakes) == 1:
        return {reference: record["name"] for reference, record in namesakes.items()}
    choices = ([distinction(record) for record in namesakes.values()] for distinction in _DISTINCTIONS)
    keys: list[object] = [Reference(reference).key for reference in namesakes]
    marks = next((marks for marks in choices if all(marks) and len(set(marks)) == len(marks)), keys)
    return {
        reference: f"{record['name']} ({mark})"
        for (reference, record), mark in zip(namesakes.items(), marks, strict=True)
    }
