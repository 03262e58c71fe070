"""Describing a merge conflict in the notation of a file."""

from collections.abc import Callable
from typing import Any

from annexes.fields import Declared
from annexes.schema.parts.base import Labels, Parts
from annexes.writing.list_merge.merger import Conflict
from rules.display import display_value


def describe_conflict(
    conflict: Conflict, field: Declared, base: Any, name_of: Callable[[str], str]
) -> tuple[str, str, str]:
    """Return texts for the conflict's place, current value and edited value. `base` is the old value."""

    def format_value(value: object) -> str:
        """Return the value as short text, with parts such as mounts written as a listing's lines."""
        if not isinstance(field, Parts) or not value:
            return display_value(value)
        items = value if isinstance(value, list) else [value]
        labels = Labels({used: {"name": name_of(used)} for used in field.references(items)})
        # Out of its list, a mount would be spelled with its id.
        lines = (item.get("line") or field.format_lines([item], labels)[0] for item in items)
        return display_value("; ".join(lines))

    if not conflict.path[1:]:
        return field.label, format_value(conflict.current), format_value(conflict.edited)
    step, *members = conflict.path[1:]
    items: Any = base.split("\n") if isinstance(base, str) else base
    if isinstance(step, str):
        place = step
    elif step >= len(items):
        place = "an added entry"
    elif isinstance(field, Parts):
        place = f"the entry {format_value(items[step])}"
    else:
        place = f"{'line' if isinstance(base, str) else 'row'} {step + 1}"
    if members and not isinstance(field, Parts):
        label = f"{field.label} ({place}, {members[0]})"
        return label, display_value(conflict.current), display_value(conflict.edited)
    values = (items[step] | {members[0]: value} if members else value for value in conflict[1:])
    current, edited = ("nothing" if value is None else format_value(value) for value in values)
    return f"{field.label} ({place})", current, edited
