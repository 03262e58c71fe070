"""What a force's units are called: a ship's hull number, and a class that shares its name with another."""

from collections.abc import Callable, Mapping

from rules.fits import class_key, first_year
from rules.names import fold
from rules.records import Record
from rules.references import Reference

_DISTINCTIONS: tuple[Callable[[Record], object], ...] = (
    lambda record: (record.get("nation") or "").upper(),
    first_year,
)


def find_hull_number(reference: str, name: str, documents: Mapping[str, Record]) -> str | None:
    """Return the number of the named hull in this fit, or else in another fit of the class, or None.

    If her own fit lists her, no other counts. If the others disagree, the number is unknown.
    """

    def find_ship(key: str) -> Record | None:
        return documents.get(f"ships/{key}")

    def numbers_in(fit: Record) -> list[str | None]:
        return [hull["number"] for hull in fit.get("hulls") or () if fold(hull["name"]) == fold(name)]

    ship = documents[reference]
    if listed := numbers_in(ship):
        return listed[-1]
    root = class_key(ship, find_ship)
    ships = (documents[other] for other in documents if Reference(other).collection == "ships")
    fits = (fit for fit in ships if numbers_in(fit) and class_key(fit, find_ship) == root)
    numbers = {number for fit in fits for number in numbers_in(fit) if number}
    return numbers.pop() if len(numbers) == 1 else None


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
