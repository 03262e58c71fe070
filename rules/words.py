"""Labels, figures and choices as a player reads them."""

import re

from rules.display import format_number
from rules.labels import label_for, split_unit
from rules.ship_types import type_of

_SPELLED = {"deg": "°", "tons": "long tons"}
_LONGEST_CODE = 6
_CHOICE = re.compile(r"[a-z]+([-_][a-z0-9]+)*")


def label_and_unit(name: str) -> tuple[str, str]:
    """Return the label and unit in a value's or argument's name: `accel_kts` is Acceleration, in kts."""
    stem, unit = split_unit(name)
    return label_for(stem), _SPELLED.get(unit, unit)


def with_unit(label: str, unit: str | None) -> str:
    """Return "label (unit of measure)", or the bare label if there is no unit."""
    return f"{label} ({unit})" if unit else label


def column_heading(name: str) -> str:
    """Return a name's label with its unit of measure: `accel_kts` is "Acceleration (kts)"."""
    return with_unit(*label_and_unit(name))


def unit_beside(label: str, unit: str) -> str:
    """Return the unit to put after a label, or empty text if it is a year or the label has it."""
    return "" if unit == "year" or unit in label.lower().split() else unit


def format_figure(value: object, unit: str = "") -> str:
    """Return a number with thousands commas and its unit, a bool as Yes or No, and the rest as text."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if not isinstance(value, int | float) or unit == "year":
        return str(value)
    text = f"{value:,.12g}" if abs(value) >= 1000 else format_number(value) or "0"
    unit = "°" if unit == "deg" else unit[:-1] if value == 1 and unit in {"points", "turns"} else unit
    return f"{text}{unit}" if unit in {"", "%", "°"} else f"{text}\u00a0{unit}"


def format_choice(word: str) -> str:
    """Return `depth-charge` as "Depth charge". Text that is not spelled like a choice stays as it is."""
    return label_for(word.replace("_", "-")) if _CHOICE.fullmatch(word) else word


def format_ship_type(typed: str) -> str:
    """Return DD as "Destroyer (DD)". A type that was entered in words is only capitalized."""
    kind = type_of(typed)
    if len(typed) > _LONGEST_CODE or not kind:
        return typed.capitalize() if len(typed) > _LONGEST_CODE else typed
    return f"{kind.words.capitalize()} ({typed})" if typed.lower() != kind.words else typed.capitalize()
