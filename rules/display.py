"""Formatting a value as a line of text, for a message, a diff, a history or a form."""

import sys
from collections.abc import Mapping
from typing import Any

_LEAD, _LONGEST = 40, 400


def format_number(value: float) -> str:
    """Return the number with no trailing zeros, thousands commas or float noise."""
    return f"{value:.12f}".rstrip("0").rstrip(".") if abs(value) < 1 else f"{value:.15g}"


def format_count(count: int, noun: str, plural: str = "") -> str:
    """Return the count with its noun, singular or plural: "1 ship", "1,200 ships"."""
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def display_value(value: Any, longest: int = _LONGEST) -> str:
    """Return any value as one line, cut to `longest` characters. None is "unknown", and empty is "none"."""
    text = "unknown" if value is None else _format_nested(value) or "none"
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def format_change(old: Any, new: Any) -> str:
    """Return "old -> new". Long texts are cut to show the place where they begin to differ."""
    first, second = (display_value(value, sys.maxsize) for value in (old, new))
    pairs = enumerate(zip(first, second, strict=False))
    same = next((index for index, (char, other) in pairs if char != other), min(len(first), len(second)))
    if max(len(first), len(second)) > _LONGEST and same > _LEAD:
        first, second = (f"...{text[same - _LEAD :]}" for text in (first, second))
    return f"{display_value(first)} -> {display_value(second)}"


def _format_nested(value: Any) -> str:
    """Return a value, list or mapping as one line. A mapping that has a `line` gives only that."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        if "line" in value:
            return str(value["line"])
        if len(value) == 2 and "count" in value:
            return " ".join(str(member) for member in value.values())
        return ", ".join(
            f"{name} {_format_nested(member)}" for name, member in value.items() if member not in (None, [])
        )
    if isinstance(value, list):
        numbers = all(isinstance(item, int | float) for item in value)
        nested = any(isinstance(item, Mapping | list) for item in value)
        return (" " if numbers else "; " if nested else ", ").join(map(_format_nested, value))
    return "unknown" if value is None else " ".join(str(value).split())
