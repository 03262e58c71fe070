"""The game systems, and the entry points that reach them."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypedDict, TypeVar, get_type_hints

from rules import cas, harpoon, micronauts, mnr
from rules.arguments import FindPlatform
from rules.basis import PRINTED, STAND_IN, Basis
from rules.calculator import Answer, Calculator, declare_calculator, run_calculator
from rules.errors import RuleError, UnknownCalculator, quoted
from rules.game_system import Deriver, NothingDerived, TableDerived
from rules.names import did_you_mean
from rules.records import Record
from rules.stand_ins import stand_ins_for
from rules.table_checks import Needs, rule_table_faults
from rules.table_gaps import table_gaps
from rules.tables import Tables, default_tables, rows_by_name, shipped_records
from rules.working import Step
from rules.worksheet import Derivation, Worksheet, one_step

T = TypeVar("T")

SYSTEMS = (
    harpoon.SYSTEM,
    cas.SYSTEM,
    mnr.SYSTEM,
    micronauts.SYSTEM,
)


def _unique_dict(noun: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Build a dict from the pairs. Raise `ValueError` if a name comes twice."""
    values: dict[str, T] = {}
    for name, value in pairs:
        if name in values:
            raise ValueError(f"Two {noun} are called {name}. Start one's name with its game system's key.")
        values[name] = value
    return values


def _fill_table(sheet: Worksheet) -> None:
    """Store a rule table's `stand_ins` and `complete` on the worksheet, and add its gaps there."""
    key = sheet["key"]
    if shipped := shipped_records()["tables"].get(key):
        sheet.gaps += table_gaps(sheet.record, shipped, _NEEDS.get(key, Needs()))
    stand_ins = stand_ins_for(key, rows_by_name(sheet.record)) if shipped else {}
    basis: Basis = STAND_IN if stand_ins else PRINTED
    sheet.put("stand_ins", one_step("", stand_ins, "The stand-ins for its empty cells", basis))
    complete = not (stand_ins or sheet.gaps)
    sheet.put("complete", one_step("", complete, "Whether every needed cell is entered", PRINTED))


def _merge_shapes(derivers: Sequence[Deriver]) -> type:
    """Return one TypedDict with every system's values, under the name, module and docstring of the first."""
    first = derivers[0].shape
    if len(derivers) == 1:
        return first
    hints = [get_type_hints(deriver.shape, include_extras=True) for deriver in derivers]
    pairs = (pair for hint in hints for pair in hint.items() if pair[0] != "basis")
    basis = [hint["basis"] for hint in hints if "basis" in hint][-1]
    make: Any = TypedDict
    shape: type = make(first.__name__, _unique_dict("derived values", pairs) | {"basis": basis})
    shape.__doc__, shape.__module__ = first.__doc__, first.__module__
    return shape


_UNDERIVED = ("environment", "sources", "abbreviations", "conversions", "nations")
_DERIVERS = {
    collection: [system.derivers[collection] for system in SYSTEMS if collection in system.derivers]
    for system in SYSTEMS
    for collection in system.derivers
} | {"tables": [Deriver(_fill_table, TableDerived)]}
_NEEDS = _unique_dict("rule tables", (pair for system in SYSTEMS for pair in system.tables.items()))
_RECORD_FAULTS = {name: check for system in SYSTEMS for name, check in system.record_faults.items()}
_CALCULATORS = [
    declare_calculator(function, rule=rule, system=system.key)
    for system in SYSTEMS
    for function, rule in system.calculators.items()
]

CALCULATORS: Mapping[str, Calculator] = MappingProxyType(
    _unique_dict("calculators", ((calculator.name, calculator) for calculator in _CALCULATORS))
)
DERIVED_TYPES: Mapping[str, type] = MappingProxyType(
    dict.fromkeys(_UNDERIVED, NothingDerived)
    | {name: _merge_shapes(derivers) for name, derivers in _DERIVERS.items()}
)


def calculate(
    name: str,
    arguments: Mapping[str, object],
    *,
    tables: Tables | None = None,
    find_platform: FindPlatform | None = None,
) -> Answer:
    """Run a calculator. Arguments are Python values, or text as a command line or a query gives it."""
    if name not in CALCULATORS:
        raise UnknownCalculator(
            f"There is no calculator {quoted(name)}.{did_you_mean(str(name), CALCULATORS)}"
            f" The calculators are {', '.join(sorted(CALCULATORS))}."
        )
    return run_calculator(CALCULATORS[name], arguments, tables or default_tables(), find_platform)


def derive(collection: str, record: Record, related: Mapping[str, Record], tables: Tables) -> Derivation:
    """Return a record's derived values. `related` holds the records that it refers to, by reference."""
    return _fill_sheet(collection, record, related, tables).derivation()


def explain(
    collection: str, record: Record, related: Mapping[str, Record], tables: Tables
) -> dict[str, list[Step]]:
    """Return the steps behind each value that `derive` gives."""
    return _fill_sheet(collection, record, related, tables).explanation()


def table_faults(collection: str, record: Record) -> list[str]:
    """Return the reasons why the rules cannot use this record of `tables`, `conversions` or `environment`."""
    if collection == "tables":
        key = record.get("key", "")
        return rule_table_faults(record, shipped_records()["tables"].get(key), _NEEDS.get(key, Needs()))
    return list(_RECORD_FAULTS[collection](record)) if collection in _RECORD_FAULTS else []


def is_complete(tables: Tables, record: Record) -> bool:
    """Return True if a rule table has all its cells from the book, as shipped or as entered."""
    return bool(derive("tables", record, {}, tables).values["complete"])


def required_records() -> set[str]:
    """Return the references of the records that the rules read by key. They can be changed, not deleted."""
    tables = {f"tables/{key}" for key in shipped_records()["tables"]}
    return tables.union(*(system.required_records for system in SYSTEMS))


def _fill_sheet(collection: str, record: Record, related: Mapping[str, Record], tables: Tables) -> Worksheet:
    """Return a new worksheet with every game's derived values. Raise if the collection is unknown."""
    if collection not in DERIVED_TYPES:
        raise RuleError(
            f"There is no collection {quoted(collection)}.{did_you_mean(str(collection), DERIVED_TYPES)}",
            "collection",
        )
    sheet = Worksheet(collection, record, related, tables)
    for deriver in _DERIVERS.get(collection, ()):
        deriver.fill(sheet)
    return sheet
