"""The derived values that a table shows beside the entered ones, under headings that a player would use."""

from functools import cache

from rules.display import shown
from rules.labels import spoken, stem_and_unit
from rules.records import Record

_NOT_SHOWN = {"basis"}


def computed_figures(document: Record) -> dict[str, str | float]:
    """Single figures and rows of figures, by label. Lists of parts are for the forms and the API."""
    figures: dict[str, str | float] = {}
    for name, value in document["derived"].items():
        members = value.items() if name == "breakdown" and value else [("", value)]
        for member, figure in members if name not in _NOT_SHOWN else []:
            if type(figure) in (int, float):
                figures[_label(f"{name}_{member}")] = figure
            elif isinstance(figure, str | bool) or _is_row(figure):
                figures[_label(f"{name}_{member}")] = shown(figure)
    return figures


def _is_row(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(item) in (int, float) for item in value)


@cache
def _label(name: str) -> str:
    stem, unit = stem_and_unit(name.strip("_"))
    return f"{spoken(stem)}, {unit}" if unit else spoken(stem)
