"""The derived values that a table shows beside the entered ones, under headings that a player would use."""

from functools import cache

from rules.display import display_value
from rules.labels import label_for, split_unit
from rules.records import Record


def computed_figures(document: Record) -> dict[str, str | float]:
    """Return a document's single derived values and rows of numbers, by column label. Parts are left out."""
    figures: dict[str, str | float] = {}
    for name, value in document["derived"].items():
        members = value.items() if name == "breakdown" and value else [("", value)]
        for member, figure in members:
            if type(figure) in (int, float):
                figures[_label(f"{name}_{member}")] = figure
            elif isinstance(figure, str | bool) or _is_nonempty_number_list(figure):
                figures[_label(f"{name}_{member}")] = display_value(figure)
    return figures


def _is_nonempty_number_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(figure) in (int, float) for figure in value)


@cache
def _label(name: str) -> str:
    """Return the column label for a derived value's name: its words, then its unit if it has one."""
    stem, unit = split_unit(name.strip("_"))
    return f"{label_for(stem)}, {unit}" if unit else label_for(stem)
