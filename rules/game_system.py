"""The `GameSystem` that each game's sub-package registers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypedDict

from rules.basis import Basis
from rules.profile import ProfileField
from rules.records import Record
from rules.table_checks import Needs
from rules.worksheet import Derived, Worksheet


class NothingDerived(TypedDict):
    basis: Annotated[dict[str, Basis], "Empty, since nothing is derived from this collection."]


class TableDerived(Derived):
    stand_ins: Annotated[
        dict[str, dict[str, str | float | bool]],
        "By row and column, our own figures for cells that nobody has entered. Play uses them meanwhile.",
    ]
    complete: Annotated[bool, "Every cell that the rules read has been entered."]


@dataclass(frozen=True)
class Deriver:
    """`fill` works out a record's values and finds its gaps. `shape` is the TypedDict of those values."""

    fill: Callable[[Worksheet], None]
    shape: type = NothingDerived


@dataclass(frozen=True)
class GameSystem:
    """`calculators` maps each rule function to its section, `tables` goes by key, and the rest by collection.

    Several systems may derive from one collection, in the order in which they are registered. The key starts
    the name of whatever a system adds to a record, and `short_title` starts its label.
    """

    key: str
    title: str
    short_title: str
    credit: str
    calculators: Mapping[Callable[..., Any], str]
    tables: Mapping[str, Needs]
    derivers: Mapping[str, Deriver] = field(default_factory=dict)
    record_faults: Mapping[str, Callable[[Record], Iterable[str]]] = field(default_factory=dict)
    required_records: frozenset[str] = frozenset()
    profiles: Mapping[str, tuple[ProfileField, ...]] = field(default_factory=dict)

    def profile(self, collection: str) -> list[ProfileField]:
        """Return the fields that the system adds to a collection, with their names and labels prefixed."""
        prefix = self.key.replace("-", "_")
        return [
            replace(declared, name=f"{prefix}_{declared.name}", label=f"{self.short_title} {declared.label}")
            for declared in self.profiles.get(collection, ())
        ]
