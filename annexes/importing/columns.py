"""Decides once what each column of a table is, and how its cells are read."""

from dataclasses import dataclass

from annexes.fields import Number
from annexes.importing.column_checks import (
    ROWS_SAMPLED,
    lacks_its_unit,
    names_are_elsewhere,
    with_strange_unit,
)
from annexes.importing.grids import Row
from annexes.importing.job import Job
from annexes.importing.layout import Table
from annexes.importing.results import ColumnSurvey
from annexes.importing.typed_record import adds_up
from annexes.notation.cells import CellReader, Stored
from annexes.notation.exports import GAPS_REVISION, REVISION, is_revision
from annexes.notation.headings import COMPUTED, Heading
from annexes.notation.meaning import Style
from annexes.notation.numerals import decimal_mark_in
from annexes.notation.units import unit_named
from annexes.problems import Advice, Kind
from annexes.schema.collections import Collection
from rules.errors import quoted
from rules.names import did_you_mean, fold

_SHOWN = 3
_MOST_SURVEYED = 150


@dataclass(frozen=True, slots=True)
class Columns:
    readers: list[tuple[int, CellReader]]
    exported: list[tuple[int, CellReader]]
    """The readers for a row that names its revision."""

    revision: int | None
    gaps: bool
    """It is an export of the gaps, where a blank clears nothing."""


def columns_of(table: Table, job: Job) -> Columns | None:
    """None where a fault of a whole column makes the rows not worth reading."""
    revision, errors = _revision_column(table), len(job.reading.errors)
    named = _headings(table, job, revision)
    headings = _one_for_each_field(named, table, job)
    survey_columns(table.header[1], table.rows, job, table.collection, headings)
    fields = table.collection.fields
    figures = [index for index, heading in headings.items() if isinstance(fields[heading.name], Number)]
    cells = (row[index] for _, row in table.rows[:ROWS_SAMPLED] for index in figures if index < len(row))
    mark = decimal_mark_in(cell for cell in cells if not isinstance(cell, Stored))
    # Semicolons separate the cells where the comma is the decimal mark, but not only there.
    usual_mark = "" if table.sheet.separator == ";" else "."

    def readers(style: Style) -> list[tuple[int, CellReader]]:
        return [(index, CellReader(table.collection, heading, style)) for index, heading in headings.items()]

    exported = [] if revision is None else readers(Style(mark, usual_mark, literal=True))
    gaps = revision is not None and fold(table.header[1][revision]) == fold(GAPS_REVISION)
    typed = readers(Style(mark, usual_mark)) if table.rows else []
    if not names_are_elsewhere(table, named, headings, job) and revision is None:
        for index, reader in typed:
            lacks_its_unit(table, index, reader, job)
    return Columns(typed, exported, revision, gaps) if len(job.reading.errors) == errors else None


def survey_columns(
    header: list[str], rows: list[Row], job: Job, collection: Collection | None, headings: dict[int, Heading]
) -> None:
    found = job.reading.surveys[-1].columns = []
    for index in range(min(_MOST_SURVEYED, max(len(header), *(len(row) for _, row in rows[:50]), 0))):
        text, heading = "".join(header[index : index + 1]), headings.get(index)
        cells = dict.fromkeys(row[index][:40] for _, row in rows[:200] if index < len(row) and row[index])
        own = collection.fields[heading.name].unit if heading and collection else ""
        unit = heading.unit.name if heading and heading.unit else own
        if cells and not text.lower().endswith(COMPUTED) and not fold(text).startswith(fold(REVISION)):
            name, vague = (heading.name, heading.vague) if heading else ("", False)
            found.append(ColumnSurvey(index + 1, text, list(cells)[:_SHOWN], name, unit, vague))


def _revision_column(table: Table) -> int | None:
    for index, text in enumerate(table.header[1]):
        if fold(text[:40]) in (fold(REVISION), fold(GAPS_REVISION)) and any(
            is_revision(row[index]) for _, row in table.rows if index < len(row)
        ):
            return index
    return None


def _headings(table: Table, job: Job, revision: int | None) -> dict[int, Heading]:
    collection, (number, texts) = table.collection, table.header
    used = {index for _, row in table.rows for index, cell in enumerate(row) if cell}
    headings = {}
    for index in range(max(len(texts), max(used, default=0) + 1)):
        text = "".join(texts[index : index + 1])
        if (
            index == revision
            or text.lower().endswith(COMPUTED)
            or job.is_mapped_away(collection, text, index)
        ):
            continue
        heading = job.heading(collection, text, index)
        mapped = heading if job.mapped(text, index) else None
        if heading := with_strange_unit(table, index, text, mapped, job) or heading:
            headings[index] = heading
        elif text and (index in used or fold(text) != fold(REVISION)):
            hint = did_you_mean(text, [field.label for field in collection.fields.values()])
            message = f"The column {quoted(text)} is ignored.{hint}"
            job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index), Advice.MAP_COLUMN)
        elif index in used:
            job.reading.notice(
                Kind.IGNORED_COLUMN, "A column with no heading is ignored.", table.place(number, index)
            )
    return headings


def _one_for_each_field(headings: dict[int, Heading], table: Table, job: Job) -> dict[int, Heading]:
    """Keep the surest column for each field: Name before Class, knots before km/h. Equals must agree."""
    fields, (number, texts) = table.collection.fields, table.header

    # Beside a displacement, a tonnage is a measure of volume.
    masses = [index for index, one in headings.items() if fields[one.name].unit == "long tons"]
    tonnages = [
        index for index in masses if headings[index].rank >= 0 and fold(texts[index]).startswith("tonnage")
    ]
    for index in tonnages if len(tonnages) < len(masses) else []:
        message = f"The column {quoted(texts[index])} is ignored, since another gives the displacement."
        job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index))
        headings = {at: one for at, one in headings.items() if at != index}

    def doubt(heading: Heading) -> tuple[int, bool]:
        return heading.rank, heading.unit not in (None, unit_named(fields[heading.name].unit))

    best: dict[tuple[str, bool], int] = {}
    for index, heading in sorted(headings.items(), key=lambda pair: doubt(pair[1])):
        best.setdefault((heading.name, heading.vague), index)
    kept = {}
    for index, heading in headings.items():
        rival = best[heading.name, heading.vague]
        if doubt(heading) == doubt(headings[rival]) or adds_up(fields[heading.name]):
            kept[index] = heading
        else:
            label = fields[heading.name].label.lower()
            ignored, read = (quoted("".join(texts[at : at + 1]) or f"#{at + 1}") for at in (index, rival))
            message = f"The column {ignored} is ignored, since {read} gives the {label}."
            job.reading.notice(Kind.IGNORED_COLUMN, message, table.place(number, index))
    return kept
