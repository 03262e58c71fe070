"""Merging two lists of which one names the other's items: units name sides, and rows name columns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from annexes.writing.list_merge.aligning import Items, ListRules, Versions, align
from annexes.writing.list_merge.list_rules import LIST_RULES
from annexes.writing.list_merge.merger import Merger
from annexes.writing.list_merge.ordering import order_items
from rules.names import fold
from rules.records import Record

_BASES = ("units", "airfields")
"""A force's lists of what belongs to a side, and what an aircraft may start at."""


class LinkedLists(ABC):
    named: str
    """The field whose items have names."""
    users: str
    """The field whose items use those names."""

    def merge(self, merger: Merger, *records: Record) -> Record:
        """Return both fields merged from the base, current and edited records, with conflicts in `merger`.

        A unit or row follows the rename of its side or column, and conflicts with its removal.
        """
        named_rules = LIST_RULES[self.named]
        base, current, edited = (record[self.named] for record in records)
        named_versions = align(base, current, edited, named_rules)
        named = merger.items((self.named,), named_versions, named_rules)
        base, current, edited = (
            [self.renamed(user, _new_names(version, named)) for user in record[self.users]]
            for record, version in zip(records, named_versions, strict=True)
        )
        rules = self.rules([item["name"] for item in named.values()])
        versions = align(base, current, edited, rules)
        users = merger.items((self.users,), versions, rules)
        for number in sorted(named_versions.base.keys() - named.keys()):
            items = named_versions.of(number)
            names = {item["name"] for item in items if item} - {item["name"] for item in named.values()}
            if any(names.intersection(self.names_in(user)) for user in users.values()):
                kept = merger.conflict((self.named, number), *items[1:])
                named = _with_changes(named, {number: kept}, named_versions, named_rules, merger)
                winner = versions.edited if merger.edit_wins else versions.current
                settled = {
                    key: self.settled(users.get(key), winner.get(key), names) for key in users | winner
                }
                users = _with_changes(users, settled, versions, rules, merger)
        finished = self.to_stored_form(users, versions, [item["name"] for item in named.values()])
        return {self.named: [*named.values()], self.users: finished}

    @abstractmethod
    def rules(self, names: Sequence[str]) -> ListRules:
        """Return the rules for matching units or rows across versions, given the merged names."""

    @abstractmethod
    def names_in(self, user: Record) -> Iterable[str]:
        """Return the names of the sides or columns that a unit or a row refers to."""

    @abstractmethod
    def renamed(self, user: Record, names: Mapping[str, str]) -> Record:
        """Return the unit or row with each side's or column's name replaced as `names` maps it."""

    @abstractmethod
    def settled(self, user: Record | None, winners: Record | None, names: set[str]) -> Record | None:
        """Return the unit or row as the conflict's winner has it, so far as it concerns these names."""

    @abstractmethod
    def to_stored_form(self, users: Items, versions: Versions, names: Sequence[str]) -> list[Record]:
        """Return the merged units or rows as a record holds them."""


def _new_names(version: Items, merged: Items) -> dict[str, str]:
    """Map each item's name in one version to its name after the merge."""
    return {item["name"]: merged[number]["name"] for number, item in version.items() if number in merged}


def _with_changes(
    items: Items, changes: Items, versions: Versions, rules: ListRules, merger: Merger
) -> Items:
    """Return the items with the changes applied, in merged order. A change to None removes its item."""
    kept = {number: item for number, item in (items | changes).items() if item is not None}
    return order_items(kept, versions, rules, edit_wins=merger.edit_wins)[0]


class _SidesAndMembers(LinkedLists):
    """A force's sides with its units, or with its airfields."""

    named = "sides"

    def __init__(self, users: str) -> None:
        self.users = users

    def rules(self, names: Sequence[str]) -> ListRules:
        """Return the rules for matching units or airfields across versions, whatever the sides' names."""
        return LIST_RULES[self.users]

    def names_in(self, user: Record) -> Iterable[str]:
        """Return the name of the unit's side, as a list of one."""
        return [user["side"]]

    def renamed(self, user: Record, names: Mapping[str, str]) -> Record:
        """Return the unit with its side renamed as `names` maps it."""
        return user | {"side": names.get(user["side"], user["side"])}

    def settled(self, user: Record | None, winners: Record | None, names: set[str]) -> Record | None:
        """Return the winner's unit if either is on one of these sides, or else the merged unit."""
        return winners if any(unit and unit["side"] in names for unit in (user, winners)) else user

    def to_stored_form(self, users: Items, versions: Versions, names: Sequence[str]) -> list[Record]:
        """Return the merged units or airfields."""
        return [*users.values()]


@dataclass(frozen=True)
class ForceLists:
    """Merges a force's sides, units and airfields at once, when both sides changed these two of them."""

    named: str
    users: str

    def merge(self, merger: Merger, *records: Record) -> Record:
        """Return the three lists merged. An aircraft follows the rename of its ship or airfield."""
        versions = [{name: record[name] or [] for name in ("sides", *_BASES)} for record in records]
        own = Merger(merger.edit_wins)
        merged, other = (_SidesAndMembers(name).merge(own, *versions) for name in _BASES)
        # A side that was removed comes back if it wins a conflict over its units, or over its airfields.
        merged |= other | {"sides": max(merged["sides"], other["sides"], key=len)}
        for conflict in own.conflicts:
            merger.conflicts += [] if conflict in merger.conflicts else [conflict]
        renamed = _renamed_bases(versions[0], merged)
        merged["units"] = [
            unit | {"aboard": renamed.get((fold(unit["side"]), fold(unit["aboard"] or ""))) or unit["aboard"]}
            for unit in merged["units"]
        ]
        return merged


def _renamed_bases(base: Record, merged: Record) -> dict[object, str]:
    """Map the key of each ship and airfield whose name is gone after the merge to its new name."""
    sides = align(base["sides"], merged["sides"], base["sides"], LIST_RULES["sides"])
    side_names = _new_names(sides.base, sides.current)
    present = {None, *(LIST_RULES[name].key(item) for name in _BASES for item in merged[name])}
    renamed: dict[object, str] = {}
    for name in _BASES:
        old = [item | {"side": side_names.get(item["side"], item["side"])} for item in base[name]]
        key, versions = LIST_RULES[name].key, align(old, merged[name], old, LIST_RULES[name])
        renamed |= {
            key(item): versions.current[number]["name"]
            for number, item in versions.base.items()
            if number in versions.current and key(item) not in present
        }
    return renamed


class ColumnsAndRows(LinkedLists):
    """A rule table merges cell by cell, so that two house rules in one table can both stand."""

    named, users = "columns", "rows"

    def rules(self, names: Sequence[str]) -> ListRules:
        """Return rules that match rows by their first column, and merge them cell by cell."""
        return ListRules(key=lambda row: row.get(names[0]) if names else None, by_member=True)

    def names_in(self, user: Record) -> Iterable[str]:
        """Return the names of the columns in which the row has a value."""
        return (name for name, cell in user.items() if cell is not None)

    def renamed(self, user: Record, names: Mapping[str, str]) -> Record:
        """Return the row with its columns renamed as `names` maps them, and without its empty cells."""
        # Empty cells are left out, so that a new column is no edit of the rows that leave it empty.
        return {names.get(name, name): user[name] for name in self.names_in(user)}

    def settled(self, user: Record | None, winners: Record | None, names: set[str]) -> Record | None:
        """Return the row with the conflict winner's cells in these columns."""
        return user and user | {name: (winners or {}).get(name) for name in names}

    def to_stored_form(self, users: Items, versions: Versions, names: Sequence[str]) -> list[Record]:
        """Return the merged rows, each with a cell for every column."""
        return [
            dict(sorted((dict.fromkeys(names) | self.renamed(row, {})).items())) for row in users.values()
        ]


LINKED_LISTS: tuple[ForceLists | LinkedLists, ...] = (
    ForceLists("sides", "units"),
    ForceLists("sides", "airfields"),
    ForceLists("airfields", "units"),
    ColumnsAndRows(),
)
