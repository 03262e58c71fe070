"""Telling a misspelled field name from a field that an old release's record lacks.

The models declare the fields and this package cannot import them, so `annexes` hands their names over.
"""

from collections.abc import Iterable
from typing import Any

from rules.records import Record

_declared: set[str] = set()


def declare(names: Iterable[str]) -> None:
    _declared.update(names)


def value_of(record: Record, name: str) -> Any:
    """None for a declared field that the record lacks. Any other name is a fault of the program."""
    if name not in record and _declared and name not in _declared:
        raise KeyError(f"No field or derived value is called {name}.")
    return record.get(name)
