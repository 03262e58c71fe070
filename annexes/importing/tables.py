"""Turns a table's rows into drafts."""

from dataclasses import dataclass
from functools import partial

from annexes.drafts import Draft, Scope
from annexes.importing.columns import TableColumns, resolve_columns
from annexes.importing.grids import Row
from annexes.importing.job import ImportJob
from annexes.importing.layout import SheetTable
from annexes.importing.record_builder import RecordBuilder
from annexes.importing.results import Unusable
from annexes.notation.cells import CellReader, cell_error
from annexes.notation.export_marks import ESTIMATED, KNOWN, parse_origin, unescape_cell
from annexes.notation.lists import split_entries
from annexes.problems import FieldPath, Kind, Place
from annexes.schema.parts import Parts
from rules.errors import quoted
from rules.names import fold

_TOTALS = {"total", "totals", "sum", "grandtotal", "subtotal", "average"}


@dataclass(slots=True)
class _RowLocator:
    """Finds where each value of one row was typed."""

    table: SheetTable
    readers: list[tuple[int, CellReader]]
    number: int
    cells: list[str]
    spots: dict[str, int]

    def place(self, column: int) -> Place:
        return self.table.place(self.number, column, "".join(self.cells[column : column + 1]))

    def __call__(self, path: FieldPath) -> Place | None:
        """Return the place of the cell, or the entry within it, that gave the field at `path`, or None."""
        name = str(path[0])
        columns = [column for column, reader in self.readers if reader.name == name]
        if isinstance(self.table.collection.fields.get(name), Parts) and len(path) > 1:
            lines = [(index, line) for index in columns for line in split_entries(self.place(index).text)]
            if isinstance(path[1], int) and path[1] < len(lines):
                return self.table.place(self.number, *lines[path[1]])
        column = self.spots.get(name, columns[0] if columns else None)
        return None if column is None else self.place(column)


def read_table(table: SheetTable, job: ImportJob) -> None:
    """Add a draft to the job for each row that is a record, skipping headings, totals and notes."""
    if (columns := resolve_columns(table, job)) is None:
        return
    names = [column for column, reader in columns.readers if reader.name == "name"]
    identity = [column for column, reader in columns.readers if reader.name in ("name", "key")]
    previous, above = table.header[0], list[str]()
    for row in _record_rows(table, names):
        # A row of an export is a record even if it is called Total.
        is_exported = columns.revision is not None and parse_origin("".join(row[1][columns.revision :][:1]))
        if not is_exported and _is_filled_down(row[1], above, identity):
            message = "The row has no name, and only repeats the one above, so it is not imported."
            job.reading.notice(Kind.SKIPPED_ROW, message, table.place(row[0]))
        elif is_exported or not _should_skip_row(table, row, names, job, after_gap=row[0] > previous + 1):
            previous, above = row
            if draft := _build_draft(table, columns, row, job):
                job.add(draft)
    if not table.rows and not any(fold(text).startswith("revision") for text in table.header[1]):
        job.reading.notice(Kind.EMPTY_TABLE, "It has a header but no rows.", table.sheet.place)


def _record_rows(table: SheetTable, name_columns: list[int]) -> list[Row]:
    """Return the table's rows, with those that share a merged name cell joined into one."""
    continued = table.sheet.continued
    if not continued or table.row_numbers is not None:
        return table.rows
    groups: list[list[Row]] = []
    for row in table.rows:
        if not groups or not any((row[0], column) in continued for column in name_columns):
            groups.append([])
        groups[-1].append(row)
    return [(group[0][0], _join_rows(group, continued)) for group in groups]


def _join_rows(rows: list[Row], continued: set[tuple[int, int]]) -> list[str]:
    """Return one row whose cells hold the rows' cells on separate lines. A merged cell counts once."""
    columns: list[list[str]] = [[] for _ in range(max(len(cells) for _, cells in rows))]
    for number, cells in rows:
        for column, cell in enumerate(cells):
            if cell and not (columns[column] and (number, column) in continued):
                columns[column].append(cell)
    # A cell that is at fault must stay so, and not become part of a text.
    return [
        texts[0] if len(texts) == 1 else next(filter(cell_error, texts), "\n".join(texts))
        for texts in columns
    ]


def _is_filled_down(cells: list[str], above: list[str], identity: list[int]) -> bool:
    """Return True if the row has no name or key, and only repeats some cells of the row above."""
    filled = [column for column, cell in enumerate(cells) if cell]
    is_repeat = all(above[column : column + 1] == [cells[column]] for column in filled)
    is_sparser = len(filled) < sum(map(bool, above))
    return bool(identity) and is_repeat and is_sparser and not set(filled) & set(identity)


def _should_skip_row(
    table: SheetTable, row: Row, name_columns: list[int], job: ImportJob, *, after_gap: bool
) -> bool:
    """Return True for a repeated header or `---`, and (with a notice) for a subheading, total or note."""
    number, cells = row
    filled = [cell for cell in cells if cell]
    if _is_repeated_header(table, row, name_columns, job) or not any(cell.strip("-=:+") for cell in filled):
        return True
    is_banner = table.row_numbers is None and number in table.sheet.banners
    is_lone = len(filled) == 1 and len(table.fields) > 2
    is_note = is_lone and (filled[0].startswith("#") or (after_gap and _is_footnote(table, row)))
    labels = [cell for column in name_columns for cell in cells[column : column + 1] if cell] or filled[:1]
    is_total = any(cell.lower().rstrip(":") in _TOTALS for cell in labels)
    if is_banner or is_note or is_total:
        message = f"{quoted(filled[0])} is taken for a heading, total or note, and is not imported."
        job.reading.notice(Kind.SKIPPED_ROW, message, table.place(number))
    return is_banner or is_note or is_total


def _is_repeated_header(table: SheetTable, row: Row, name_columns: list[int], job: ImportJob) -> bool:
    """Return True if the row repeats the header. Raise `Unusable` if it is the header of a second table."""
    (number, cells), header = row, table.header[1]
    if cells == header:
        return True
    parse = partial(job.parse_heading, table.collection)
    if not any(parse(cells[column]) for column in name_columns if column < len(cells)):
        return False
    headings = {index: heading for index, cell in enumerate(cells) if (heading := parse(cell))}
    if len({heading.name for heading in headings.values()}) < max(2, sum(map(bool, cells)) * 2 / 3):
        return False
    if all(index < len(header) and parse(header[index]) == heading for index, heading in headings.items()):
        return True
    message = "A second table starts here, with other columns. Give it a sheet or file of its own."
    raise Unusable(message, row=number if table.row_numbers is None else None)


def _is_footnote(table: SheetTable, row: Row) -> bool:
    """Return True if this row and all after it have one cell each, at the end of a table of fuller rows."""
    ending = table.rows[-10:]
    lone = [sum(map(bool, cells)) == 1 for _, cells in ending]
    return row in ending and all(lone[ending.index(row) :]) and not all(lone)


def _build_draft(table: SheetTable, columns: TableColumns, row: Row, job: ImportJob) -> Draft | None:
    """Parse a row into a draft, reporting errors to the job. Return None if it gives nothing to import."""
    number, cells = row
    width = len(table.header[1])
    revision = "" if columns.revision is None else "".join(cells[columns.revision : columns.revision + 1])
    origin = parse_origin(revision)
    readers = columns.exported if origin else columns.readers
    if columns.revision is not None and table.sheet.separator:
        cells = [unescape_cell(cell) for cell in cells]
    locator = _RowLocator(table, readers, number, cells, {})
    builder = RecordBuilder(table.collection, job.reading, locator.place)
    locator.spots = builder.spots
    if table.sheet.separator and any(cells[width:]):
        message = "The row has more cells than the header. Put quotation marks round a cell with a separator."
        builder.error(message, width + next(index for index, cell in enumerate(cells[width:]) if cell))
        readers = [(column, reader) for column, reader in readers if reader.name in ("name", "key")]
    if revision and not origin:
        message = f"{quoted(revision)} is not a revision. Restore it, or empty the cell."
        builder.error(message, columns.revision or 0)
    for column, reader in readers:
        cell = cells[column] if column < len(cells) else ""
        if cell and not (columns.gaps and cell.endswith((KNOWN, ESTIMATED))):
            builder.add_cell(reader, cell, column)
    values = builder.finish(job.options.catalog)
    if "key" not in values:
        # A copied row with its key removed is a new record, whatever revision came along with it.
        origin = None
    if origin and not columns.gaps:
        blanks = (reader.name for column, reader in readers if column < len(cells) and not cells[column])
        values = dict.fromkeys(blanks) | values
    if origin and columns.gaps and values.keys() <= {"key", "name"} and not builder.broken:
        return None
    if not values and not builder.broken:
        message = "The row has nothing in the columns that are read."
        job.reading.notice(Kind.SKIPPED_ROW, message, table.place(number))
        return None
    collection, place = table.collection.name, table.place(number)
    return Draft(
        collection, values, Scope.FIELDS, place, locator, builder.broken, origin, confirms=columns.gaps
    )
