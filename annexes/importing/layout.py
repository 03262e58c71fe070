"""Finds the table in a sheet: its collection, its header, and whether it lies on its side."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from string import ascii_uppercase

from annexes.fields import Number
from annexes.importing import limits
from annexes.importing.grids import Grid, Row
from annexes.importing.job import Job
from annexes.importing.results import Unusable
from annexes.notation.exports import is_header
from annexes.notation.headings import LONGEST_HEADING, may_head, vocabulary, words_of
from annexes.problems import Advice, Kind, Place
from annexes.schema.collections import COLLECTIONS, Collection, collection_named

HEADER_WITHIN = 30
"""The header is among this many rows that are not empty."""

_HEADINGS_TRIED = 120


class NoTable(Unusable):
    """The sheet has no header."""


@dataclass(frozen=True, slots=True)
class Table:
    """One record to a row. On its side, a row here is a column of the sheet."""

    sheet: Grid
    collection: Collection
    header: Row
    rows: list[Row]
    fields: frozenset[str]
    """The fields that the header names."""

    row_numbers: list[int] | None = None
    """On its side, the sheet's row for each heading."""

    def place(self, number: int, column: int | None = None, text: str = "") -> Place:
        file, name = self.sheet.file, self.sheet.name
        if self.row_numbers is not None:
            row = None if column is None else self.row_numbers[column]
            return Place(file, name, row=row, column=_letters(number), text=text)
        if column is None:
            return Place(file, name, row=number)
        heading = " ".join("".join(self.header[1][column : column + 1])[:60].split())
        shown = heading if heading and heading.isprintable() else _letters(column + 1)
        return Place(file, name, row=number, column=shown, text=text)


@lru_cache(maxsize=4096)
def is_heading(text: str) -> bool:
    """Whether it heads a column in any collection."""
    return (
        _is_wording(text)
        and may_head(text)
        and any(vocabulary(one).find(text) for one in COLLECTIONS.values())
    )


def heads_names(text: str) -> bool:
    """Whether it heads the names or keys in any collection."""
    found = (vocabulary(one).find(text) for one in COLLECTIONS.values() if is_heading(text))
    return any(heading and heading.name in ("name", "key") for heading in found)


def table_in(sheet: Grid, job: Job, said: Collection | None, *, among_others: bool) -> Table:
    """Find the sheet's table, of the collection that the user `said` it is, if any.

    `among_others` is for one of several sheets or files: its own name then comes before --annex.
    """
    named = collection_by_name_of(sheet.file, sheet.name)
    chosen = said or ((named or job.annex) if among_others else (job.annex or named))
    survey = job.reading.surveys[-1]
    survey.collection = chosen.name if chosen else ""
    candidates = [chosen] if chosen else COLLECTIONS.values()
    tables = [table for collection in candidates if (table := _table_of(sheet, collection, job))]
    if not tables or not (chosen or any(_fits_best(table, job) for table in tables)):
        raise NoTable(
            f"No header was found: none of the first {HEADER_WITHIN} rows has a Name or Key column.",
            Advice.MAP_NAME,
        )
    if chosen:
        return tables[0]
    table = _only_likely(tables, job)
    survey.collection, survey.guessed = table.collection.name, True
    survey.doubtful = 2 * len(table.fields) <= sum(map(bool, table.header[1]))
    message = f"It is read as {table.collection.name}, which is a guess from its headings."
    job.reading.notice(Kind.GUESSED_ANNEX, message, sheet.place)
    return table


def collection_by_name_of(file: str, sheet: str = "") -> Collection | None:
    """The collection that a sheet or else its file is named after: `Ships`, `A Ships`, `missiles.csv`."""
    stem = PurePath(file).stem
    unlettered = re.sub(r"(?i)^(annex)?[ _]*([a-q]|\d+)[-–:._ ]+", "", sheet)
    return (
        collection_named(sheet)
        or collection_named(unlettered)
        or (collection_named(stem) if stem[1:] else None)
    )


def _fits_best(table: Table, job: Job) -> bool:
    """Whether no other collection knows more of the table's headings."""
    texts = list(filter(_is_wording, table.header[1][:_HEADINGS_TRIED]))
    known = {one: sum(bool(job.heading(one, text)) for text in texts) for one in COLLECTIONS.values()}
    return known[table.collection] == max(known.values())


def _only_likely(tables: list[Table], job: Job) -> Table:
    def headings(table: Table) -> set[str]:
        found = {text: job.heading(table.collection, text) for text in table.header[1] if _is_wording(text)}
        return {text for text, heading in found.items() if heading and heading.name != "name"}

    tables = sorted(tables, key=lambda table: -len(table.fields))
    best = tables[0]
    rivals = [
        table
        for table in tables[1:]
        if len(table.fields) > len(best.fields) - 2 and not headings(table) < headings(best)
    ]
    if not rivals:
        return best
    # A word of the name settles it: torpedoes-de.csv.
    words = re.findall("[a-z]+", f"{best.sheet.name} {PurePath(best.sheet.file).stem}".lower())
    hinted = {collection_named(word) for word in words if len(word) > 1}
    likely = [table for table in (best, *rivals) if table.collection in hinted]
    if len(likely) == 1:
        return likely[0]
    names = " or ".join(table.collection.name for table in (best, *rivals)[:4])
    raise Unusable(f"Its headings do not show what it lists ({names}).", Advice.SAY_ANNEX)


def _table_of(sheet: Grid, collection: Collection, job: Job) -> Table | None:
    def named_by(cells: list[str]) -> frozenset[str]:
        headings = (
            job.heading(collection, text, at)
            for at, text in enumerate(cells[:_HEADINGS_TRIED])
            if _is_wording(text) or job.mapped(text, at)
        )
        return frozenset(heading.name for heading in headings if heading)

    def has_identity(fields: frozenset[str]) -> bool:
        return bool(
            {"name", "key"} & {*fields, *job.settings(collection)} if job.annex else {"name", "key"} & fields
        )

    if sheet.rows and is_header(top := sheet.rows[0][1]):
        return Table(sheet, collection, sheet.rows[0], sheet.rows[1:], named_by(top))
    found, cells, start = frozenset[str](), [], 0
    for index, header in _headers(sheet.rows):
        if len(fields := named_by(header)) > len(found) and has_identity(fields):
            found, cells, start = fields, header, index
    if not found and (unnamed := _without_name_heading(sheet, named_by)):
        (start, cells), found = unnamed, named_by(unnamed[1])
    if found and _is_data(cells, collection, job):
        return Table(sheet, collection, (0, [""] * len(cells)), sheet.rows[start:], found)
    side, labels = _side_labels(sheet)
    fields = frozenset() if job.mapped("", 0) or job.mapped("", side + 1) else named_by(labels)
    if len(fields) > max(len(found), 1):
        first = next(index for index, label in enumerate(labels) if named_by([label]))
        if not has_identity(fields) and first and any(sheet.rows[first - 1][1][side + 1 :]):
            # The names run along the top, beside a corner that is blank or says something else.
            first -= 1
            labels[first], fields = "Name", fields | {"name"}
        if has_identity(fields):
            return _transposed(sheet, collection, sheet.rows[first:], labels[first:], side, fields)
    if not found:
        return None
    return Table(sheet, collection, (sheet.rows[start][0], cells), sheet.rows[start + 1 :], found)


def _without_name_heading(sheet: Grid, named_by: Callable[[list[str]], frozenset[str]]) -> Row | None:
    """The index and cells of a header whose names stand under a blank, as a data frame's index does."""
    for index, (_, cells) in enumerate(sheet.rows[: HEADER_WITHIN - 1]):
        before = next(at for at, cell in enumerate(cells) if cell) - 1
        below = ["".join(row[before : before + 1]) for _, row in sheet.rows[index + 1 : index + 6]]
        if before >= 0 and len(named_by(cells)) > 1 and below and all(map(_is_wording, below[:1])):
            return index, [*cells[:before], "Name", *cells[before + 1 :]]
    return None


def _is_data(cells: list[str], collection: Collection, job: Job) -> bool:
    """Whether the row taken for a header has a figure in a column that is mapped to one by its position."""
    headings = ((job.heading(collection, "", at), cell) for at, cell in enumerate(cells[:_HEADINGS_TRIED]))
    return any(
        one and isinstance(collection.fields[one.name], Number) and cell[:1].isdigit()
        for one, cell in headings
    )


def _headers(rows: list[Row]) -> Iterator[tuple[int, list[str]]]:
    """Each row that may be the header, by its index. A header may take two rows, and then comes first."""
    for index, (number, cells) in enumerate(rows[:HEADER_WITHIN]):
        below_number, below = rows[index + 1] if index + 1 < len(rows) else (0, [])
        below = [cell if cell.strip("-–—") else "" for cell in below]
        first = next(column for column, cell in enumerate(cells) if cell)
        continues = below[first : first + 1] in ([""], [cells[first]]) and below != cells
        if below_number == number + 1 and continues and _qualifies(cells, below):
            yield index + 1, _stacked(cells, below)
        yield index, cells


def _qualifies(above: list[str], below: list[str]) -> bool:
    """Whether the lower row holds units and qualifiers, such as Standard and Full under Displacement."""
    pairs = zip(_stacked(above, below)[:_HEADINGS_TRIED], above, below, strict=False)
    return not any(char.isdigit() for cell in below for char in cell) and any(
        lower not in ("", upper) and is_heading(both) for both, upper, lower in pairs
    )


def _stacked(above: list[str], below: list[str]) -> list[str]:
    cells, spanning = [], ""
    for column in range(max(len(above), len(below))):
        upper, lower = ("".join(row[column : column + 1]) for row in (above, below))
        spanning = upper or (spanning if lower else "")
        is_said = upper and set(words_of(lower[:LONGEST_HEADING])) <= set(words_of(upper[:LONGEST_HEADING]))
        both = upper if is_said else f"{spanning} {lower}".strip()
        cells.append(lower if lower and not is_heading(both) and not upper else both)
    return cells


def _side_labels(sheet: Grid) -> tuple[int, list[str]]:
    rows = [cells for _, cells in sheet.rows[:_HEADINGS_TRIED]]
    side = min((next(index for index, cell in enumerate(cells) if cell) for cells in rows), default=0)
    return side, ["".join(cells[side : side + 1]) for _, cells in sheet.rows]


def _transposed(
    sheet: Grid,
    collection: Collection,
    rows: list[Row],
    labels: list[str],
    side: int,
    fields: frozenset[str],
) -> Table:
    width = max(len(cells) for _, cells in rows)
    limits.check(width * len(rows), limits.CELLS, "cells")
    columns = (
        (column + 1, [cells[column] if column < len(cells) else "" for _, cells in rows])
        for column in range(side + 1, width)
    )
    records = [(number, cells) for number, cells in columns if any(cells)]
    return Table(sheet, collection, (side + 1, labels), records, fields, [number for number, _ in rows])


def _is_wording(text: str) -> bool:
    return 0 < len(text) <= LONGEST_HEADING and not text.isdigit()


def _letters(column: int) -> str:
    """What a spreadsheet calls a column, counted from 1. openpyxl is too slow to load for this alone."""
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + ascii_uppercase[last]
