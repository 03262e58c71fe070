"""Reading tables whose owner may not have filled them in yet. An empty cell is never taken for a figure."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise

from rules.errors import RuleError, quoted
from rules.exact import json_number
from rules.table_checks import Check, Rows
from rules.working import Working

HEADING = "heading"
NEAR_MISS = "nm"
OPEN_END = 99

_HITS = re.compile(rf"\d{{1,2}}|{NEAR_MISS}|-", re.IGNORECASE | re.ASCII)
_BAND = re.compile(r"band_[1-9]\d?", re.ASCII)
_ROLL = re.compile(r"-?\d{1,3}", re.ASCII)


def table_key(number: str) -> str:
    """Return the key of a card's table: `C-12` gives `micronauts-c-12`."""
    return f"micronauts-{number.lower()}"


def _row_spanning(work: Working, table: str, value: int, suffix: str = "roll") -> str | None:
    """Return the row whose `from_` and `to_` cells span the value, or None. Raise if an unfilled one may."""
    start, end = f"from_{suffix}", f"to_{suffix}"
    rows = work.rows(table)
    value = min(value, OPEN_END)
    open_rows = []
    for name, row in rows.items():
        low, high = row.get(start), row.get(end)
        if low is not None and high is not None:
            if low <= value <= high:
                work.cell(table, name, start)
                work.cell(table, name, end)
                return name
        elif (low is None or low <= value) and (high is None or value <= high):
            open_rows.append(name)
    for name in open_rows:
        work.cell(table, name, start)
        work.cell(table, name, end)
    return None


def row_for_roll(work: Working, table: str, roll: int) -> str:
    """Return the name of the row whose span of rolls holds this one, or raise `RuleError`."""
    if row := _row_spanning(work, table, roll):
        return row
    raise RuleError(f"No row of {_table_label(work, table)} has a roll of {roll}. Correct its rolls first.")


def line_for(work: Working, table: str, value: Fraction | int, noun: str) -> str:
    """Return the name of the first row whose `up_to` reaches the value, or raise, calling it `noun`."""
    lines = [name for name in work.rows(table) if name != HEADING]
    return _first_reaching(work, table, {line: (line, "up_to") for line in lines}, value, noun)


def band_for(work: Working, table: str, value: Fraction | int, noun: str) -> str:
    """Return the first column whose heading reaches the value, or raise, calling the value `noun`."""
    bands = _band_columns(work.rows(table))
    return _first_reaching(work, table, {band: (HEADING, band) for band in bands}, value, noun)


def sum_modifiers(work: Working, table: str, cases: Mapping[str, int]) -> int:
    """Return the sum of each case's modifier times its count in `cases`, and record a step for each."""
    source = work.tables.table(table_key(table))
    total = 0
    for case, times in cases.items():
        if times:
            modifier = times * work.whole(source.key, case, "modifier")
            total += work.step(source.rule, modifier, "{}", source.rows[case]["meaning"])
    return total


def speed_modifier(work: Working, number: str, speed_kts: int) -> int:
    """Return the modifier for the target's speed in table `number` (0 if no row has it), with a step."""
    table = table_key(f"{number}-speed")
    line = _row_spanning(work, table, speed_kts, "kts")
    modifier = work.whole(table, line, "modifier") if line else 0
    return work.step(number, modifier, "Target at {} kts", speed_kts)


def heading_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault unless the heading row holds numbers that rise, since bands are read in order."""
    if HEADING not in rows:
        yield f"The rules need the row {HEADING}."
        return
    cells = [rows[HEADING][band] for band in _band_columns(rows) if rows[HEADING].get(band) is not None]
    if unfit := [cell for cell in cells if isinstance(cell, str) and not _is_int_or_fraction(cell)]:
        yield f"Row {HEADING} must hold each column's upper end as a number, not {quoted(unfit[0])}."
    else:
        yield from _not_rising_faults(map(Fraction, cells), f"Row {HEADING} must rise from left to right")


def line_order_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault for each row whose `up_to` is not above that of the row before."""
    ends = [row["up_to"] for name, row in rows.items() if name != HEADING and row.get("up_to") is not None]
    yield from _not_rising_faults(map(Fraction, ends), "Column up_to must rise from line to line")


def hit_cell_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault for each cell that is not a number of hits, "nm" or a dash."""
    for name, row in rows.items():
        for band in _band_columns(rows) if name != HEADING else ():
            if row.get(band) is not None and not _HITS.fullmatch(row[band]):
                yield f"Row {name}, column {band} must be a number of hits or nm, not {quoted(row[band])}."


def is_cell_needed(rows: Rows, row: str, column: str) -> bool:
    """Return True if a cell is needed. Bands past the last heading and lines past the last begun are not."""
    if column.startswith("band_"):
        headed = [band for band in _band_columns(rows) if rows.get(HEADING, {}).get(band) is not None]
        if int(column.removeprefix("band_")) > (int(headed[-1].removeprefix("band_")) if headed else 1):
            return False
    if row == HEADING:
        return column.startswith("band_")
    lines = [name for name in rows if name.startswith("line-")]
    begun = [name for name in lines if sum(cell is not None for cell in rows[name].values()) > 1]
    return row not in lines[lines.index(begun[-1]) + 1 if begun else 1 :]


def no_overlap(suffix: str) -> Check:
    """Return a check that no span, `from_<suffix>` to `to_<suffix>`, is reversed or overlaps another."""

    def overlap_faults(rows: Rows) -> Iterator[str]:
        ends = {name: (row.get(f"from_{suffix}"), row.get(f"to_{suffix}")) for name, row in rows.items()}
        spans = sorted(
            (low, high, name) for name, (low, high) in ends.items() if low is not None and high is not None
        )
        for low, high, name in spans:
            if high < low:
                yield f"Row {name} ends at {high}, before it starts."
        for (_, end, first), (start, _, second) in pairwise(spans):
            if start <= end:
                yield f"The bands overlap: rows {first} and {second} both have {start}."

    return overlap_faults


def _first_reaching(
    work: Working, table: str, ends: Mapping[str, tuple[str, str]], value: Fraction | int, noun: str
) -> str:
    """Return the first band that reaches the value, or raise. `ends` gives the cell of each upper end."""
    names = list(ends)
    while len(names) > 1 and not work.has_cell(table, *ends[names[-1]]):
        names.pop()
    for name in names:
        if value <= work.number(table, *ends[name]):
            return name
    label = _table_label(work, table)
    raise RuleError(f"{label} does not reach {noun} of {json_number(value)}. If your card does, fill it in.")


def _band_columns(rows: Rows) -> list[str]:
    """Return the columns band_1, band_2, … in order. A stored row has its cells in alphabetical order."""
    columns = filter(_BAND.fullmatch, set[str]().union(*rows.values()))
    last = max((int(name.partition("_")[2]) for name in columns), default=1)
    return [f"band_{number}" for number in range(1, last + 1)]


def _is_int_or_fraction(text: str) -> bool:
    return bool(_ROLL.fullmatch(text) or re.fullmatch(r"\d{1,6}/[1-9]\d{0,5}", text, re.ASCII))


def _not_rising_faults(ends: Iterable[Fraction], message: str) -> Iterator[str]:
    for low, high in pairwise(ends):
        if high <= low:
            yield f"{message}, but {json_number(high)} follows {json_number(low)}."


def _table_label(work: Working, table: str) -> str:
    """Return a table's name and reference, for an error message."""
    return f"{work.tables.table(table).name} (tables/{table})"
