"""An export as tables, for a workbook or CSV: a sheet for each collection, and one of rule table cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, cast

from annexes.exporting.computed import computed_figures
from annexes.exporting.extract import Extract
from annexes.exporting.field_text import FieldFormatter
from annexes.fields import Declared, Number
from annexes.notation import export_marks
from annexes.notation.headings import COMPUTED, heading_for, vocabulary
from annexes.notation.values import format_field
from annexes.problems import AnnexError
from annexes.reading import book_figures
from annexes.reading.print_request import HARPOON
from annexes.schema.collections import COLLECTIONS, Collection
from rules.records import Record
from rules.records.others import RuleTableRecord
from rules.references import Reference

CELLS_STEM = "table-cells"
_REVISION_HELP = (
    "Which version of the record this row was made from. Leave it as it is, and blank in a new row."
)


class Mark(Enum):
    """What a cell's color says of it."""

    PLAIN = auto()
    ESTIMATED = auto()
    WANTED = auto()
    """An unknown figure, in an export of the gaps."""

    ASIDE = auto()
    """Not for editing, such as a computed value or a key."""


class ExportCell(NamedTuple):
    value: str | float
    mark: Mark = Mark.PLAIN


@dataclass(frozen=True, slots=True)
class ExportColumn:
    heading: str
    help: str
    field: Declared | None = None
    editable: bool = True


@dataclass(frozen=True, slots=True)
class ExportTable:
    title: str
    file_stem: str
    columns: list[ExportColumn]
    row: Callable[[int], list[ExportCell]]
    """Builds the row at an index. A large catalog's rows are never all in memory."""
    references: Sequence[str]
    """The record that each row is of."""

    def checked_rows(self, limit: int, file_kind: str) -> Iterator[list[ExportCell]]:
        """Yield each row. Raises `AnnexError`, naming the `file_kind`, for a cell over `limit` characters."""
        for index, reference in enumerate(self.references):
            row = self.row(index)
            for column, (value, _) in zip(self.columns, row, strict=True):
                # A spreadsheet counts in UTF-16, where a character may take two places.
                if isinstance(value, str) and 2 * len(value) > limit < len(value.encode("utf-16-le")) // 2:
                    raise AnnexError(
                        f"{column.heading} of {reference} is longer than the {limit:,} characters"
                        f" that a cell of {file_kind} holds. Export to a .json file, or shorten it."
                    )
            yield row


def build_sheets(extract: Extract) -> list[ExportTable]:
    """Return a table per collection and one of rule cells. Gaps and force exports omit empty ones."""
    formatter, selection = FieldFormatter(extract), extract.selection
    build = _gaps_sheet if selection.gaps else _records_sheet
    sheets = [build(collection, extract, formatter) for collection in COLLECTIONS.values()]
    sheets.append(_rule_cells_sheet(extract))
    # The whole catalog's export keeps the empty sheets, to add records to.
    return [sheet for sheet in sheets if sheet.references or not (selection.gaps or selection.force)]


def sheet_title(collection: Collection) -> str:
    return f"{collection.annex} {collection.title}".strip()


def _records_sheet(collection: Collection, extract: Extract, formatter: FieldFormatter) -> ExportTable:
    """Return the sheet of a collection's records, with every field and the computed figures."""
    # The name comes first, to stay in view. Other game systems' figures follow all of Harpoon's.
    names = [name for name in collection.fields if name != "key"]
    names.sort(key=lambda name: (bool(collection.fields[name].system), name == "aliases"))
    references = extract.references(collection.name)
    labels = {label: None for ref in references for label in computed_figures(extract.everything[ref])}
    computed_help = "The rules work it out. Import skips it."
    columns = [
        *(_field_column(collection, name) for name in names),
        *(ExportColumn(f"{label} {COMPUTED}", computed_help, editable=False) for label in labels),
        *_identity_columns(collection, export_marks.REVISION),
    ]

    def build_row(index: int) -> list[ExportCell]:
        document = extract.everything[references[index]]
        record, computed = collection.record_of(document), computed_figures(document)
        marks = dict.fromkeys(record["estimated"], Mark.ESTIMATED)
        values = {name: _cell_value(collection, record, name, formatter) for name in names}
        return [
            *(ExportCell(value, marks.get(name, Mark.PLAIN)) for name, value in values.items()),
            *(ExportCell(computed.get(label, ""), Mark.ASIDE) for label in labels),
            *_key_and_revision_cells(references[index], extract),
        ]

    return ExportTable(sheet_title(collection), collection.name, columns, build_row, references)


def _cell_value(collection: Collection, record: Record, name: str, formatter: FieldFormatter) -> str | float:
    """Return a field's number as it is, and any other value as text."""
    if isinstance(collection.fields[name], Number) and record[name] is not None:
        return record[name]  # type: ignore[no-any-return]
    return formatter.format(collection, record, name)


def _field_column(collection: Collection, name: str) -> ExportColumn:
    """Return a field's column, under the first of its headings that the importer takes for that field."""
    field = collection.fields[name]
    # Subm speed labels a row of the breakdown, but over a column it is short for Submerged speed.
    labels = [field.label, *map(str.capitalize, field.also)]
    headings = (heading_for(field).replace(field.label, label, 1) for label in labels)
    words = vocabulary(collection)
    recognized = (text for text in headings if (match := words.find(text)) and match.name == name)
    return ExportColumn(next(recognized, name), str(field.help_text), field)


def _identity_columns(collection: Collection, revision: str) -> list[ExportColumn]:
    """Return the Key and Revision columns. `revision` is the heading of the second."""
    key = collection.fields["key"]
    advice = "The record's permanent name. Leave it as it is, and blank in a new row."
    return [ExportColumn(key.label, advice, key, False), ExportColumn(revision, _REVISION_HELP, None, False)]


def _key_and_revision_cells(reference: str, extract: Extract) -> list[ExportCell]:
    return [ExportCell(text, Mark.ASIDE) for text in (Reference(reference).key, extract.origins[reference])]


def _gaps_sheet(collection: Collection, extract: Extract, formatter: FieldFormatter) -> ExportTable:
    """Return the sheet of a collection's records that have figures to look up in the book."""
    by_record = {}
    for reference in extract.references(collection.name):
        if figures := list(book_figures.wanted_figures(reference, extract.everything, extract.tables)):
            by_record[reference] = {figure.field: figure.value for figure in figures}
    wanted_fields = {name for wanted in by_record.values() for name in wanted}
    names = [name for name in book_figures.FIGURES.get(collection.name, ()) if name in wanted_fields]
    # Its nation tells a platform from its namesakes.
    shown = ["nation", *names] if collection.is_platform else names
    columns = [
        *(_gap_column(collection, name) for name in ["name", *shown]),
        *_identity_columns(collection, export_marks.GAPS_REVISION),
    ]
    rows = []
    for reference, wanted in by_record.items():
        values = collection.record_of(extract.everything[reference]) | wanted
        record = {name: book_figures.to_book_unit(collection.name, name, values[name]) for name in values}
        cells = (_gap_cell(formatter.format(collection, record, name), name in wanted) for name in shown)
        rows.append([ExportCell(record["name"]), *cells, *_key_and_revision_cells(reference, extract)])
    return ExportTable(sheet_title(collection), collection.name, columns, rows.__getitem__, [*by_record])


def _gap_column(collection: Collection, name: str) -> ExportColumn:
    """Return a field's column, with the book's unit in its heading where that differs from the field's."""
    column, unit = _field_column(collection, name), book_figures.unit_in_book(collection.name, name)
    return replace(column, heading=f"{collection.fields[name].label} ({unit.name})") if unit else column


def _gap_cell(text: str, wanted: bool) -> ExportCell:
    """Return a gaps cell, colored, with "(estimated)" after any text if `wanted`, else "(known)"."""
    if not text:
        return ExportCell("", Mark.WANTED if wanted else Mark.PLAIN)
    if wanted:
        return ExportCell(f"{text} {export_marks.ESTIMATED}", Mark.ESTIMATED)
    return ExportCell(f"{text} {export_marks.KNOWN}", Mark.ASIDE)


def _rule_cells_sheet(extract: Extract) -> ExportTable:
    """Return the sheet with a row for each cell of the rule tables, or only for each gap in them."""
    gaps = extract.selection.gaps
    revision_heading = export_marks.GAPS_REVISION if gaps else export_marks.REVISION
    row_help = "The row, by its first cell. A row that the table lacks is added."
    columns = [
        ExportColumn("Table", "The rule table's key.", editable=False),
        ExportColumn("Row", row_help, editable=False),
        ExportColumn("Column", "The column's name.", editable=False),
        ExportColumn("Value", "A number, a fraction such as 1/2, yes or no, or text, as the column has it."),
        ExportColumn(f"Meaning {COMPUTED}", "The column's printed heading and unit.", editable=False),
        ExportColumn(revision_heading, _REVISION_HELP, editable=False),
    ]
    rows, references = [], []
    wanted = book_figures.wanted_cells(extract.tables) if gaps else ()
    stand_ins = {(cell.table, cell.row, cell.column): cell.value for cell in wanted}
    tables: Iterable[str] = extract.everything if gaps else extract.chosen
    for reference in (ref for ref in tables if Reference(ref).collection == "tables"):
        table = extract.everything[reference]
        _, revision = _key_and_revision_cells(reference, extract)
        # The other game systems' lost tables have no stand-ins, and no force's sheets print them.
        is_lost = table["basis"] == "missing" and table["system"] != HARPOON and not extract.selection.force
        for row, column, value, meaning in _rule_cells(cast(RuleTableRecord, table)):
            stand_in = stand_ins.get((table["key"], str(row), column))
            if not gaps or stand_in is not None or (value == "" and is_lost):
                address = map(ExportCell, (table["key"], row, column))
                cell = _gap_cell(format_field(Declared(), stand_in), True) if gaps else ExportCell(value)
                rows.append([*address, cell, ExportCell(meaning, Mark.ASIDE), revision])
                references.append(reference)
    return ExportTable(export_marks.CELLS_SHEET, CELLS_STEM, columns, rows.__getitem__, references)


def _rule_cells(table: RuleTableRecord) -> Iterator[tuple[str | float, str, str | float, str]]:
    """Yield (row name, column name, value, printed heading and unit) for each cell of a rule table."""
    for row in table["rows"]:
        for column in table["columns"][1:]:
            row_name = _rule_cell_value(row[table["columns"][0]["name"]])
            meaning = ", ".join(filter(None, [column["label"] or column["name"], column["unit"]]))
            yield row_name, column["name"], _rule_cell_value(row.get(column["name"])), meaning


def _rule_cell_value(value: str | float | bool | None) -> str | float:
    """Return a number as it is, and any other value of a rule table as text."""
    return format_field(Declared(), value) if isinstance(value, str | bool | None) else value
