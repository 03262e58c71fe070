"""Reading an export of 0.1.0 or 0.2.0 as it was meant, where the notation has gained a meaning since."""

from collections.abc import Callable

from annexes.drafts import Draft
from annexes.importing.results import Reading
from annexes.notation.hulls import DatedHull, parse_undated_hull
from annexes.problems import Kind
from annexes.schema.parts.unit_lines import quote_long_hull_number
from rules.errors import quoted

Rereading = tuple[object, str] | None
"""An item as it was meant and a notice, or None if it reads the same."""


def reread_earlier_export(draft: Draft, reading: Reading) -> None:
    """Change the draft's hulls and units to what they meant, with a notice, if its origin has no digest."""
    if not draft.origin or draft.origin.digest:
        return
    for name, reread in _REREADERS.items():
        if isinstance(items := draft.values.get(name), list):
            # A cell's list is cached, and shared by the rows that have the same text.
            draft.values[name] = items = list(items)
            for index, item in enumerate(items):
                if changed := reread(item):
                    items[index], message = changed
                    reading.notice(Kind.OTHER, message, draft.place_of((name, index)))


def _reread_hull(hull: object) -> Rereading:
    if not isinstance(hull, DatedHull):
        return None
    message = (
        f"{quoted(hull.text)} is read with no years, which hulls lacked in the release that exported it."
    )
    return parse_undated_hull(hull.text), f"{message} To give her years, use a new export."


def _reread_unit(line: object) -> Rereading:
    if not isinstance(line, str) or (kept := quote_long_hull_number(line)) == line:
        return None
    return kept, f"All the words after # are read as a hull number: {kept}."


_REREADERS: dict[str, Callable[[object], Rereading]] = {"hulls": _reread_hull, "units": _reread_unit}
