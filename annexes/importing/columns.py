"""Decides which field each column of a table holds, and how its cells are parsed."""

from dataclasses import dataclass

from annexes.fields import Number
from annexes.importing.column_checks import (
    ROWS_SAMPLED,
    refuse_empty_name_column,
    refuse_missing_unit,
    refuse_unknown_unit,
)
from annexes.importing.grids import Row
from annexes.importing.job import ImportJob
from annexes.importing.layout import SheetTable
from annexes.importing.record_builder import joins_cells
from annexes.importing.results import ColumnSurvey
from annexes.notation.cells import CellReader, NumberCell
from annexes.notation.export_marks import GAPS_REVISION, REVISION, is_revision
from annexes.notation.headings import COMPUTED, Heading
from annexes.notation.numerals import detect_decimal_mark
from annexes.notation.parsed_cell import FileStyle
from annexes.notation.units import unit_named
from annexes.problems import Advice, Kind
from annexes.schema.collections import Collection
from rules.errors import quoted
from rules.names import did_you_mean, fold

_SHOWN = 3
_MOST_SURVEYED = 150


@dataclass(frozen=True, slots=True)
class TableColumns:
    """The reader of each imported column, paired with the column's index."""

    readers: list[tuple[int, CellReader]]
    exported: list[tuple[int, CellReader]]
    """The readers for a row that names its revision."""

    revision: int | None
    gaps: bool
    """The table is an export of the gaps, where a blank clears nothing."""


def resolve_columns(table: SheetTable, job: ImportJob) -> TableColumns | None:
    """Survey the columns, and return a reader for each usable one, or None after a column's error."""
    revision, errors = _find_revision_column(table), len(job.reading.errors)
    all_headings = _parse_headings(table, job, revision)
    headings = _drop_duplicate_columns(all_headings, table, job)
    survey_columns(table.header[1], table.rows, job, table.collection, headings)
    fields = table.collection.fields
    figures = [index for index, heading in headings.items() if isinstance(fields[heading.name], Number)]
    cells = (row[index] for _, row in table.rows[:ROWS_SAMPLED] for index in figures if index < len(row))
    mark = detect_decimal_mark(cell for cell in cells if not isinstance(cell, NumberCell))
    # Semicolons separate the cells where the comma is the decimal mark, but not only there.
    usual_mark = "" if table.sheet.separator == ";" else "."

    def build_readers(style: FileStyle) -> list[tuple[int, CellReader]]:
        return [(index, CellReader(table.collection, heading, style)) for index, heading in headings.items()]

    exported = [] if revision is None else build_readers(FileStyle(mark, usual_mark, literal=True))
    gaps = revision is not None and fold(table.header[1][revision]) == fold(GAPS_REVISION)
    typed = build_readers(FileStyle(mark, usual_mark)) if table.rows else []
    if not refuse_empty_name_column(table, all_headings, headings, job) and revision is None:
        for index, reader in typed:
            refuse_missing_unit(table, index, reader, job)
    return TableColumns(typed, exported, revision, gaps) if len(job.reading.errors) == errors else None


def survey_columns(
    header: list[str],
    rows: list[Row],
    job: ImportJob,
    collection: Collection | None,
    headings: dict[int, Heading],
) -> None:
    """Record each column's heading, sample values and field in the current sheet's survey."""
    columns = job.reading.surveys[-1].columns = []
    for index in range(min(_MOST_SURVEYED, max(len(header), *(len(row) for _, row in rows[:50]), 0))):
        text, heading = "".join(header[index : index + 1]), headings.get(index)
        cells = dict.fromkeys(row[index][:40] for _, row in rows[:200] if index < len(row) and row[index])
        field_unit = collection.fields[heading.name].unit if heading and collection else ""
        unit = heading.unit.name if heading and heading.unit else field_unit
        if cells and not text.lower().endswith(COMPUTED) and not fold(text).startswith(fold(REVISION)):
            name, vague = (heading.name, heading.vague) if heading else ("", False)
            columns.append(ColumnSurvey(index + 1, text, list(cells)[:_SHOWN], name, unit, vague))


def _find_revision_column(table: SheetTable) -> int | None:
    """Return the index of an export's Revision column, or None if no such column holds a revision."""
    for index, text in enumerate(table.header[1]):
        is_headed = fold(text[:40]) in (fold(REVISION), fold(GAPS_REVISION))
        if is_headed and any(is_revision(row[index]) for _, row in table.rows if index < len(row)):
            return index
    return None


def _parse_headings(table: SheetTable, job: ImportJob, revision_column: int | None) -> dict[int, Heading]:
    """Return headings by column index. Report each unknown heading (a notice) or unit (a fatal error)."""
    collection, (number, texts) = table.collection, table.header
    used = {index for _, row in table.rows for index, cell in enumerate(row) if cell}
    headings = {}
    for index in range(max(len(texts), max(used, default=0) + 1)):
        text = "".join(texts[index : index + 1])
        is_computed = text.lower().endswith(COMPUTED)
        if index == revision_column or is_computed or job.is_ignored_column(collection, text, index):
            continue
        heading = job.parse_heading(collection, text, index)
        mapped = heading if job.find_mapping(text, index) else None
        if heading := refuse_unknown_unit(table, index, text, mapped, job) or heading:
            headings[index] = heading
        elif text and (index in used or fold(text) != fold(REVISION)):
            hint = did_you_mean(text, [field.label for field in collection.fields.values()])
            message = f"The column {quoted(text)} is ignored.{hint}"
            job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index), Advice.MAP_COLUMN)
        elif index in used:
            message = "A column with no heading is ignored."
            job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index))
    return headings


def _drop_duplicate_columns(
    headings: dict[int, Heading], table: SheetTable, job: ImportJob
) -> dict[int, Heading]:
    """Return the best column for each field (Name before Class, knots before km/h), with notices of the rest.

    Equally good columns are all kept, and their cells must agree. So are columns whose cells are joined.
    """
    fields, (number, texts) = table.collection.fields, table.header

    # Beside a displacement, a tonnage is a measure of volume.
    masses = [index for index, heading in headings.items() if fields[heading.name].unit == "long tons"]
    unmapped = [index for index in masses if headings[index].rank >= 0]
    tonnages = [index for index in unmapped if fold(texts[index]).startswith("tonnage")]
    for index in tonnages if len(tonnages) < len(masses) else []:
        message = f"The column {quoted(texts[index])} is ignored, since another gives the displacement."
        job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index))
        headings = {column: heading for column, heading in headings.items() if column != index}

    def sort_key(heading: Heading) -> tuple[int, bool]:
        """Return a key that puts the better heading first: by rank, then the field's own unit."""
        return heading.rank, heading.unit not in (None, unit_named(fields[heading.name].unit))

    best: dict[tuple[str, bool], int] = {}
    for index, heading in sorted(headings.items(), key=lambda pair: sort_key(pair[1])):
        best.setdefault((heading.name, heading.vague), index)
    kept = {}
    for index, heading in headings.items():
        rival = best[heading.name, heading.vague]
        if sort_key(heading) == sort_key(headings[rival]) or joins_cells(fields[heading.name]):
            kept[index] = heading
        else:
            label = fields[heading.name].label.lower()
            names = ("".join(texts[column : column + 1]) or f"#{column + 1}" for column in (index, rival))
            ignored, preferred = map(quoted, names)
            message = f"The column {ignored} is ignored, since {preferred} gives the {label}."
            job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index))
    return kept
