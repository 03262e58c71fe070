"""The game systems, and the entry points that reach them."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypedDict, TypeVar, get_type_hints

from rules import cas, harpoon, micronauts, mnr
from rules.arguments import FindPlatform
from rules.basis import PRINTED, STAND_IN
from rules.calculator import Answer, Calculator, declare, run
from rules.errors import RuleError, UnknownCalculator, quoted
from rules.game_system import Deriver, NothingDerived, TableDerived
from rules.names import did_you_mean
from rules.records import Record
from rules.stand_ins import stand_ins_for
from rules.table_checks import Needs, rule_table_faults
from rules.table_gaps import table_gaps
from rules.tables import Tables, default_tables, rows_by_name, shipped_records
from rules.working import Step
from rules.worksheet import Derivation, Worksheet, noted

T = TypeVar("T")

SYSTEMS = (
    harpoon.SYSTEM,
    cas.SYSTEM,
    mnr.SYSTEM,
    micronauts.SYSTEM,
)


def by_name(what: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """A mapping in which no name may take another's place."""
    found: dict[str, T] = {}
    for name, one in pairs:
        if name in found:
            raise ValueError(f"Two {what} are called {name}. Start one's name with its game system's key.")
        found[name] = one
    return found


def _fill_table(sheet: Worksheet) -> None:
    key = sheet["key"]
    if shipped := shipped_records()["tables"].get(key):
        sheet.gaps += table_gaps(sheet.record, shipped, _NEEDS.get(key, Needs()))
    ours = stand_ins_for(key, rows_by_name(sheet.record)) if shipped else {}
    sheet.put(
        "stand_ins", noted("", ours, "The stand-ins for its empty cells", STAND_IN if ours else PRINTED)
    )
    sheet.put("complete", noted("", not (ours or sheet.gaps), "Whether any cell is still wanted", PRINTED))


def _joined_shape(derivers: Sequence[Deriver]) -> type:
    """One TypedDict with every system's values, under the name, module and docstring of the first."""
    first = derivers[0].shape
    if len(derivers) == 1:
        return first
    hints = [get_type_hints(one.shape, include_extras=True) for one in derivers]
    members = by_name(
        "derived values", (pair for some in hints for pair in some.items() if pair[0] != "basis")
    )
    make: Any = TypedDict
    shape: type = make(
        first.__name__, members | {"basis": [some["basis"] for some in hints if "basis" in some][-1]}
    )
    shape.__doc__, shape.__module__ = first.__doc__, first.__module__
    return shape


_UNDERIVED = ("environment", "sources", "abbreviations", "conversions", "nations")
_DERIVERS = {
    collection: [one.derivers[collection] for one in SYSTEMS if collection in one.derivers]
    for system in SYSTEMS
    for collection in system.derivers
} | {"tables": [Deriver(_fill_table, TableDerived)]}
_NEEDS = by_name("rule tables", (pair for system in SYSTEMS for pair in system.tables.items()))
_RECORD_FAULTS = {collection: one for system in SYSTEMS for collection, one in system.record_faults.items()}
_CALCULATORS = [
    declare(function, rule=rule, system=system.key)
    for system in SYSTEMS
    for function, rule in system.calculators.items()
]

CALCULATORS: Mapping[str, Calculator] = MappingProxyType(
    by_name("calculators", ((one.name, one) for one in _CALCULATORS))
)
DERIVED_TYPES: Mapping[str, type] = MappingProxyType(
    dict.fromkeys(_UNDERIVED, NothingDerived)
    | {name: _joined_shape(some) for name, some in _DERIVERS.items()}
)


def calculate(
    name: str,
    arguments: Mapping[str, object],
    *,
    tables: Tables | None = None,
    find_platform: FindPlatform | None = None,
) -> Answer:
    """Runs a calculator. Arguments are Python values, or text as a command line or a query gives it."""
    if name not in CALCULATORS:
        raise UnknownCalculator(
            f"There is no calculator {quoted(name)}.{did_you_mean(str(name), CALCULATORS)}"
            f" The calculators are {', '.join(sorted(CALCULATORS))}."
        )
    return run(CALCULATORS[name], arguments, tables or default_tables(), find_platform)


def derive(collection: str, record: Record, related: Mapping[str, Record], tables: Tables) -> Derivation:
    """A record's derived values. `related` holds the records that it refers to, by `collection/key`."""
    return _worksheet(collection, record, related, tables).derivation()


def explain(
    collection: str, record: Record, related: Mapping[str, Record], tables: Tables
) -> dict[str, list[Step]]:
    """The working of each value that `derive` gives."""
    return _worksheet(collection, record, related, tables).explanation()


def table_faults(collection: str, record: Record) -> list[str]:
    """Why the rules could not use this record of `tables`, `conversions` or `environment`."""
    if collection == "tables":
        key = record.get("key", "")
        return rule_table_faults(record, shipped_records()["tables"].get(key), _NEEDS.get(key, Needs()))
    return list(_RECORD_FAULTS[collection](record)) if collection in _RECORD_FAULTS else []


def is_complete(tables: Tables, record: Record) -> bool:
    """Whether a rule table has all its cells from the book, as shipped or as entered."""
    return bool(derive("tables", record, {}, tables).values["complete"])


def required_records() -> set[str]:
    """The records that the rules read by key, as `collection/key`. They may be changed but not deleted."""
    tables = {f"tables/{key}" for key in shipped_records()["tables"]}
    return tables.union(*(system.required_records for system in SYSTEMS))


def _worksheet(collection: str, record: Record, related: Mapping[str, Record], tables: Tables) -> Worksheet:
    if collection not in DERIVED_TYPES:
        raise RuleError(
            f"There is no collection {quoted(collection)}.{did_you_mean(str(collection), DERIVED_TYPES)}",
            "collection",
        )
    sheet = Worksheet(collection, record, related, tables)
    for deriver in _DERIVERS.get(collection, ()):
        deriver.fill(sheet)
    return sheet
