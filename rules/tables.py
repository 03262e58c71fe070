"""The data that the rules look up: rule tables, Annex Q's conversions and Annex N's rows."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from rules.basis import HOUSE_RULE, MISSING, PRINTED, RULEBOOK, STAND_IN, Basis
from rules.collections import RULE_DATA
from rules.errors import RuleError
from rules.names import fold
from rules.records import Record
from rules.stand_ins import stand_ins_for

T = TypeVar("T")


_SHIPPED_FILES = Path(__file__).resolve().parent.parent / "fixtures" / "rules"
_MOST_REMEMBERED = 50_000


@dataclass(frozen=True)
class RuleTable:
    """A rule table, with its rows by name, beside the rows that were shipped.

    A table is `missing` if our copy has lost any of its cells. In any other, an empty cell does not apply.
    """

    key: str
    name: str
    rule: str
    basis: Basis
    rows: Mapping[str, Record]
    shipped_rows: Mapping[str, Record]
    confirmed: bool = False
    stand_ins: Mapping[str, Record] = field(default_factory=dict)
    """Those of the rows' cells that are ours, since nobody has entered the book's."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """Each column's printed heading, by its name."""

    def basis_of(self, row: str, column: str) -> Basis:
        """Return a cell's basis. What an owner enters where our copy has nothing counts as printed."""
        if column in self.stand_ins.get(row, ()):
            return STAND_IN
        if self.confirmed:
            return RULEBOOK
        shipped, cell = self.shipped_rows.get(row, {}), self.rows[row].get(column)
        if shipped.get(column) is None and self.basis == MISSING:
            return MISSING if cell is None else PRINTED
        if not shipped or shipped.get(column) != cell:
            return HOUSE_RULE
        # The cells that a missing table was shipped with are legible in the text.
        return RULEBOOK if self.basis == MISSING else self.basis


class Tables:
    """One catalog's rule data. It never changes, so what is worked out from it can be remembered."""

    def __init__(self, records: Mapping[str, Mapping[str, Record]]) -> None:
        self._records = records
        self._tables: dict[str, RuleTable] = {}
        self._remembered: dict[Hashable, Any] = {}

    @classmethod
    def from_records(cls, records: Mapping[str, Iterable[Record]]) -> Self:
        """Build from records that `table_faults` passes. A rule table that they lack is the shipped one."""
        return cls({name: {record["key"]: record for record in records.get(name, ())} for name in RULE_DATA})

    def table(self, key: str) -> RuleTable:
        """Return a rule table (cached), with stand-ins in its empty cells. Raise `RuleError` if unknown."""
        if key not in self._tables:
            shipped = shipped_records()["tables"].get(key)
            record = self._records["tables"].get(key, shipped)
            if record is None:
                raise RuleError(f"There is no table {key}.")
            basis: Basis = shipped["basis"] if shipped else HOUSE_RULE
            confirmed = _is_confirmed(record, shipped)
            rows = rows_by_name(record)
            stand_ins = stand_ins_for(key, rows)
            self._tables[key] = RuleTable(
                key=key,
                name=record["name"],
                rule=(shipped or record).get("rule") or "",
                basis=RULEBOOK if confirmed and basis != MISSING else basis,
                rows={name: {**row, **stand_ins.get(name, {})} for name, row in rows.items()},
                shipped_rows=rows_by_name(shipped) if shipped else {},
                confirmed=confirmed,
                stand_ins=stand_ins,
                headings={col["name"]: col.get("label") or col["name"] for col in record["columns"]},
            )
        return self._tables[key]

    def of_kind(self, collection: str, kind: str) -> Mapping[str, Record]:
        """Return the conversions or environment rows of one kind, in the order of their keys."""
        records = self._records[collection]
        return self.remember(
            (collection, kind),
            lambda: {key: records[key] for key in sorted(records) if records[key].get("kind") == kind},
        )

    def basis_of(self, collection: str, key: str, *fields: str) -> Basis:
        """Return a record's basis: `rulebook` if confirmed, else as shipped unless `fields` changed."""
        record, shipped = self._records[collection][key], shipped_records()[collection].get(key, {})
        unchanged = all(_strip_nulls(record.get(name)) == _strip_nulls(shipped.get(name)) for name in fields)
        return _record_basis(record, shipped, unchanged=unchanged)

    def basis_of_item(self, collection: str, key: str, member: str, item: Record) -> Basis:
        """Return the basis of one item in a record's list, such as a scheme's modifier."""
        record, shipped = self._records[collection][key], shipped_records()[collection].get(key, {})
        return _record_basis(record, shipped, unchanged=_strip_nulls(item) in shipped.get(member, ()))

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Return the value cached under this key, calling `work_out` for it if there is none."""
        value: T | None = self._remembered.get(key)
        if value is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            value = self._remembered[key] = work_out()
        return value

    @property
    def arcs(self) -> Mapping[str, Record]:
        """Return the firing arcs by code, each with its `from_deg` and `to_deg`, clockwise from the bow."""
        return self.table("arcs").rows

    @cached_property
    def modifiers(self) -> tuple[str, ...]:
        """Return the sorted names of the damage modifiers of every scheme."""
        schemes = self.of_kind("conversions", "damage-points").values()
        modifiers = [modifier for scheme in schemes for modifier in scheme.get("modifiers") or ()]
        names = {fold(modifier["name"]): modifier["name"] for modifier in modifiers}
        return tuple(sorted(names.values()))


def rows_by_name(table: Record) -> dict[str, Record]:
    """Return a rule table's rows, keyed by the text of their first column."""
    first = table["columns"][0]["name"]
    return {str(row[first]): row for row in table.get("rows") or ()}


@cache
def shipped_records() -> Mapping[str, Mapping[str, Record]]:
    """Load the rule data in `fixtures/rules`, by collection and key."""
    records: dict[str, dict[str, Record]] = {name: {} for name in RULE_DATA}
    for path in sorted(_SHIPPED_FILES.glob("*.json")):
        for name, in_file in json.loads(path.read_text(encoding="utf-8"))["collections"].items():
            records[name] |= {record["key"]: record for record in in_file}
    return records


@cache
def default_tables() -> Tables:
    """Return the tables as shipped, with no house rules."""
    return Tables(shipped_records())


def _is_confirmed(record: Record, shipped: Record | None) -> bool:
    """Return True if an owner of the book has vouched for the record, by raising its basis to `rulebook`."""
    return record.get("basis") == RULEBOOK and (shipped or {}).get("basis") != RULEBOOK


def _record_basis(record: Record, shipped: Record, *, unchanged: bool) -> Basis:
    """Return `rulebook` if confirmed, else the shipped basis if unchanged, else `house-rule`."""
    if _is_confirmed(record, shipped):
        return RULEBOOK
    basis: Basis = shipped["basis"] if shipped and unchanged else HOUSE_RULE
    return basis


def _strip_nulls(value: Any) -> Any:
    """Return the value without null members and with None for empty lists, so that records compare equal."""
    if isinstance(value, Mapping):
        return {name: _strip_nulls(member) for name, member in value.items() if member is not None}
    return ([_strip_nulls(item) for item in value] or None) if isinstance(value, list) else value
