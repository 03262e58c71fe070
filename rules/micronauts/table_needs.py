"""What the calculators require of the tables that an owner fills in, in the order of the cards."""

from collections.abc import Iterator

from rules.micronauts.gunnery import category_faults
from rules.micronauts.lookup import (
    OPEN_END,
    heading_faults,
    hit_cell_faults,
    is_cell_needed,
    line_order_faults,
    no_overlap,
    table_key,
)
from rules.table_checks import Needs, Rows


def _day_night_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault unless the table has rows both for day and for night."""
    if len({row["night"] for row in rows.values()}) < 2:
        yield "The rules need results both for daytime and for night."


_SIGNED = {"modifier": (-OPEN_END, OPEN_END)}

_FIXED = Needs(bounds=_SIGNED)
_OPEN = Needs(bounds=_SIGNED, added_rows_fill=(), wants=is_cell_needed)
_MODIFIERS = Needs(bounds=_SIGNED, added_rows_fill=("meaning",))
_ROLLS = Needs(added_rows_fill=("meaning",), checks=(no_overlap("roll"),))
_SPEEDS = Needs(bounds=_SIGNED, added_rows_fill=(), checks=(no_overlap("kts"),))
_HITS = Needs(
    added_rows_fill=(), checks=(heading_faults, line_order_faults, hit_cell_faults), wants=is_cell_needed
)

_BY_NUMBER = {
    "turn-sequence": Needs(added_rows_fill=("name",)),
    "C-1": _OPEN,
    "C-2": _OPEN,
    "C-3": _ROLLS,
    "C-4": _ROLLS,
    "C-5": _OPEN,
    "C-6": _OPEN,
    "C-7": _OPEN,
    "C-8": _ROLLS,
    "C-9": Needs(added_rows_fill=("night", "from_fail", "meaning"), checks=(_day_night_faults,)),
    "C-9-modifiers": _MODIFIERS,
    "C-10": Needs(checks=(heading_faults,), wants=is_cell_needed),
    "C-10-modifiers": _MODIFIERS,
    "C-11": _HITS,
    "C-11-modifiers": _MODIFIERS,
    "C-11-speed": _SPEEDS,
    "C-12": Needs(checks=(no_overlap("roll"),)),
    "C-12-modifiers": _FIXED,
    "C-13": _FIXED,
    "C-14": Needs(
        added_rows_fill=(), checks=(heading_faults, line_order_faults, category_faults), wants=is_cell_needed
    ),
    "C-14-modifiers": _MODIFIERS,
    "C-14-speed": _SPEEDS,
    "C-14-flashes": _FIXED,
    "C-14-radar": _FIXED,
    "C-15": _HITS,
    "C-15-modifiers": _MODIFIERS,
    "C-16": _ROLLS,
    "C-17": Needs(added_rows_fill=(), checks=(line_order_faults, category_faults), wants=is_cell_needed),
    "A-1": _FIXED,
    "A-2": Needs(wants=lambda rows, row, column: column != "notes"),
    "A-3": _FIXED,
    "A-4": _OPEN,
    "A-5": Needs(added_rows_fill=("laa", "maa", "saa")),
    "A-6": _OPEN,
    "A-7": _HITS,
    "A-7-modifiers": _MODIFIERS,
    "A-7-speed": _SPEEDS,
    "A-9": _OPEN,
    "sonar-detection": _OPEN,
    "sonar-detection-modifiers": _MODIFIERS,
    "asw-attack": _OPEN,
    "asw-attack-modifiers": _MODIFIERS,
    "asw-target-speed": _SPEEDS,
    "asw-firer-speed": _SPEEDS,
    "asw-hit-location": _ROLLS,
    "asw-damage": _OPEN,
}
TABLES = {table_key(number): needs for number, needs in _BY_NUMBER.items()}
