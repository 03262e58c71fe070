"""The input of every printout (`Job`) and its result (`Printed`)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, Literal, TypeVar

import rules
from rules.harpoon.units.catalog import UnitCatalog
from rules.records import Record

T = TypeVar("T")

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
DISTANCES = {"nm": "nm", "inches": "in", "centimeters": "cm"}


class PrintError(ValueError):
    """A request that cannot be printed. The message says what is allowed."""


def require_choice(label: str, value: object, allowed: Sequence[object]) -> None:
    """Raise `PrintError`, listing the choices, if the value is not among those `allowed`."""
    if value not in allowed:
        choices = f"Choose from: {', '.join(map(str, allowed))}." if allowed else "There are none."
        raise PrintError(f"Unknown {label} {value!r}. {choices}")


@dataclass(frozen=True)
class Job:
    """The data and options of one printout. `documents` holds the subjects and all that they refer to."""

    documents: Mapping[str, Record]
    tables: rules.Tables
    paper: Literal["a4", "letter"] = "a4"
    edition: str = ""
    distances: Literal["nm", "inches", "centimeters"] = "nm"
    scale: int = 36000
    year: int | None = None
    """Aircraft outside a force carry no load that came after it."""
    progress: Callable[[int, int], None] | None = None
    check_length: Callable[[int], None] = lambda pages: None
    """Called with the least number of pages that the printout can have, before layout and again as pages
    are added. It raises to stop the work."""

    def __post_init__(self) -> None:
        require_choice("paper", self.paper, list(PAPERS))
        require_choice("unit of distance", self.distances, list(DISTANCES))
        if not 1 <= self.scale <= 10**9:
            raise PrintError(f"The scale must be from 1 to 1,000,000,000, such as 36000, not {self.scale}.")

    @cached_property
    def catalog(self) -> UnitCatalog:
        return UnitCatalog(self.documents, self.tables)

    def document(self, reference: str) -> Record:
        try:
            return self.documents[reference]
        except KeyError:
            raise PrintError(f"There is no record {reference!r} to print from.") from None

    def calculate(self, calculator: str, **arguments: object) -> dict[str, Any]:
        """Return a calculator's result, cached, since most ships of a fleet ask the same few questions."""
        return self.tables.remember(
            (calculator, *arguments.items()),
            lambda: rules.calculate(calculator, arguments, tables=self.tables).result,
        )

    def page_counter(self) -> Callable[[], None]:
        """Return a function to call for each new page, which checks the length so far."""
        numbers = count(1)
        return lambda: self.check_length(next(numbers))

    def with_progress(self, steps: Sequence[T]) -> Iterator[T]:
        """Yield each step, and report it to `progress` as done when the next is asked for."""
        for done, step in enumerate(steps, 1):
            yield step
            if self.progress:
                self.progress(done, len(steps))


@dataclass(frozen=True)
class Printed:
    content: bytes
    pages: int
    notices: tuple[str, ...]
