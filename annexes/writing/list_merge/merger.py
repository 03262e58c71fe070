"""Merging values, texts and lists, and gathering the conflicts."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from annexes.problems import FieldPath
from annexes.writing.list_merge.aligning import Items, ListRules, Versions, align
from annexes.writing.list_merge.ordering import order_items
from rules.records import Record

T = TypeVar("T")


class Conflict(NamedTuple):
    """A value that both sides changed, and differently.

    The path starts with the field's name. In a list, the item's index in the base follows, and then perhaps
    a member's name. An item that both sides added has an index past the base's end. A removed item is None.
    """

    path: FieldPath
    current: object
    edited: object


@dataclass
class Merger:
    """Merges values, and gathers the conflicts. A conflict keeps the current value unless `edit_wins`."""

    edit_wins: bool = False
    conflicts: list[Conflict] = field(default_factory=list)

    def conflict(self, path: FieldPath, current: T, edited: T) -> T:
        """Note a conflict, and return the winner's value."""
        self.conflicts.append(Conflict(path, current, edited))
        return edited if self.edit_wins else current

    def value(self, path: FieldPath, base: T, current: T, edited: T) -> T:
        """Return the merge of an indivisible value, noting a conflict if both sides changed it."""
        if current in (base, edited):
            return edited
        return current if edited == base else self.conflict(path, current, edited)

    def text(self, path: FieldPath, base: str, current: str, edited: str) -> str | None:
        """Merge a text line by line. Return None if nothing is left."""
        rules = ListRules()
        lines = align(base.split("\n"), current.split("\n"), edited.split("\n"), rules)
        return "\n".join(self.items(path, lines, rules).values()).strip() or None

    def items(self, path: FieldPath, versions: Versions, rules: ListRules) -> Items:
        """Merge aligned lists, and return the remaining items in order."""
        numbers = sorted({*versions.current, *versions.edited})
        merged = {number: self._merge_item((*path, number), versions.of(number), rules) for number in numbers}
        kept = {number: item for number, item in merged.items() if item is not None}
        items, is_conflict = order_items(kept, versions, rules, edit_wins=self.edit_wins)
        if is_conflict:
            self.conflict(path, [*versions.current.values()], [*versions.edited.values()])
        return items

    def _merge_item(self, path: FieldPath, versions: tuple[Any, ...], rules: ListRules) -> object:
        """Merge one item's three versions, member by member if the rules allow. None means removed."""
        base, current, edited = versions
        by_member = rules.by_member and all(versions)
        if not (by_member and rules.is_same(base, current) and rules.is_same(base, edited)):
            return self.value(path, *versions)
        merged: Record = {}
        for name in current | edited:
            group = next((group for group in rules.together if name in group), None)
            if not group:
                merged[name] = self.value((*path, name), *(item.get(name) for item in versions))
            elif name not in merged:
                # Each side's whole item goes into a conflict, since a part of it would not be recognized.
                winner = Merger(self.edit_wins)
                merged |= winner.value(path, *({key: item[key] for key in group} for item in versions))
                self.conflicts += [Conflict(path, current, edited)] if winner.conflicts else []
        return {name: merged[name] for name in current | edited}
