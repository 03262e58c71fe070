"""An export as tables, for a workbook or CSV: a sheet for each collection, and one of rule table cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, cast

from annexes.exporting.computed import computed_figures
from annexes.exporting.extract import Extract
from annexes.exporting.spelling import Speller
from annexes.fields import Declared, Number
from annexes.notation import exports
from annexes.notation.headings import COMPUTED, heading_for, vocabulary
from annexes.notation.values import write_value
from annexes.problems import AnnexError
from annexes.reading import book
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
    PLAIN = auto()
    ESTIMATED = auto()
    WANTED = auto()
    """An unknown figure, in an export of the gaps."""

    ASIDE = auto()
    """It is not there to be edited."""


class Cell(NamedTuple):
    value: str | float
    mark: Mark = Mark.PLAIN


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    help: str
    field: Declared | None = None
    editable: bool = True


@dataclass(frozen=True, slots=True)
class ExportTable:
    title: str
    file_stem: str
    columns: list[Column]
    row: Callable[[int], list[Cell]]
    """Makes the row at that place. A large catalog's rows are never all in memory."""
    references: Sequence[str]
    """The record that each row is of."""

    def checked_rows(self, longest: int, kind: str) -> Iterator[list[Cell]]:
        """Each row. It refuses the export if a cell is longer than this kind of file holds."""
        for at, reference in enumerate(self.references):
            row = self.row(at)
            for column, (value, _) in zip(self.columns, row, strict=True):
                # A spreadsheet counts in UTF-16, where a character may take two places.
                if isinstance(value, str) and 2 * len(value) > longest < len(value.encode("utf-16-le")) // 2:
                    raise AnnexError(
                        f"{column.heading} of {reference} is longer than the {longest:,} characters"
                        f" that a cell of {kind} holds. Export to a .json file, or shorten it."
                    )
            yield row


def sheets_of(extract: Extract) -> list[ExportTable]:
    """A table for each collection. The whole catalog's export keeps the empty ones, to add records to."""
    speller, selection = Speller(extract), extract.selection
    make = _gaps if selection.gaps else _whole
    sheets = [make(collection, extract, speller) for collection in COLLECTIONS.values()]
    sheets.append(_table_cells(extract))
    return [sheet for sheet in sheets if sheet.references or not (selection.gaps or selection.force)]


def title_of(collection: Collection) -> str:
    return f"{collection.annex} {collection.title}".strip()


def _whole(collection: Collection, extract: Extract, speller: Speller) -> ExportTable:
    # The name comes first, to stay in view. Other game systems' figures follow all of Harpoon's.
    names = [name for name in collection.fields if name != "key"]
    names.sort(key=lambda name: (bool(collection.fields[name].system), name == "aliases"))
    references = extract.references(collection.name)
    labels = list(
        {label: None for _, document in extract.of(collection) for label in computed_figures(document)}
    )
    columns = [
        *(_column(collection, name) for name in names),
        *(
            Column(f"{label} {COMPUTED}", "The rules work it out. Import skips it.", None, False)
            for label in labels
        ),
        *_identity_columns(collection, exports.REVISION),
    ]

    def row(at: int) -> list[Cell]:
        document = extract.everything[references[at]]
        record, computed = collection.record_of(document), computed_figures(document)
        marks = dict.fromkeys(record["estimated"], Mark.ESTIMATED)
        return [
            *(Cell(_value(collection, record, name, speller), marks.get(name, Mark.PLAIN)) for name in names),
            *(Cell(computed.get(label, ""), Mark.ASIDE) for label in labels),
            *_identity(references[at], extract),
        ]

    return ExportTable(title_of(collection), collection.name, columns, row, references)


def _value(collection: Collection, record: Record, name: str, speller: Speller) -> str | float:
    if isinstance(collection.fields[name], Number) and record[name] is not None:
        return record[name]  # type: ignore[no-any-return]
    return speller.text(collection, record, name)


def _column(collection: Collection, name: str) -> Column:
    field = collection.fields[name]
    # Subm speed labels a row of the breakdown, but over a column it is short for Submerged speed.
    headings = (
        heading_for(field).replace(field.label, one, 1)
        for one in [field.label, *map(str.capitalize, field.also)]
    )
    words = vocabulary(collection)
    own = (text for text in headings if (found := words.find(text)) and found.name == name)
    return Column(next(own, name), str(field.help_text), field)


def _identity_columns(collection: Collection, revision: str) -> list[Column]:
    key = collection.fields["key"]
    advice = "The record's permanent name. Leave it as it is, and blank in a new row."
    return [Column(key.label, advice, key, False), Column(revision, _REVISION_HELP, None, False)]


def _identity(reference: str, extract: Extract) -> list[Cell]:
    return [Cell(Reference(reference).key, Mark.ASIDE), Cell(extract.origins[reference], Mark.ASIDE)]


def _gaps(collection: Collection, extract: Extract, speller: Speller) -> ExportTable:
    wanted_by_record = {}
    for reference in extract.references(collection.name):
        if figures := list(book.wanted(reference, extract.everything, extract.tables)):
            wanted_by_record[reference] = {figure.field: figure.value for figure in figures}
    wanted_fields = {name for wanted in wanted_by_record.values() for name in wanted}
    names = [name for name in book.FIGURES.get(collection.name, ()) if name in wanted_fields]
    # Its nation tells a platform from its namesakes.
    shown = ["nation", *names] if collection.is_platform else names
    columns = [
        *(_column_as_in_book(collection, name) for name in ["name", *shown]),
        *_identity_columns(collection, exports.GAPS_REVISION),
    ]
    rows = []
    for reference, wanted in wanted_by_record.items():
        played = collection.record_of(extract.everything[reference]) | wanted
        record = {name: book.as_in_book(collection.name, name, value) for name, value in played.items()}
        cells = (_gap(speller.text(collection, record, name), name in wanted) for name in shown)
        rows.append([Cell(record["name"]), *cells, *_identity(reference, extract)])
    return ExportTable(title_of(collection), collection.name, columns, rows.__getitem__, [*wanted_by_record])


def _column_as_in_book(collection: Collection, name: str) -> Column:
    column, unit = _column(collection, name), book.unit_in_book(collection.name, name)
    return replace(column, heading=f"{collection.fields[name].label} ({unit.name})") if unit else column


def _gap(text: str, wanted: bool) -> Cell:
    if not text:
        return Cell("", Mark.WANTED if wanted else Mark.PLAIN)
    if wanted:
        return Cell(f"{text} {exports.ESTIMATED}", Mark.ESTIMATED)
    return Cell(f"{text} {exports.KNOWN}", Mark.ASIDE)


def _table_cells(extract: Extract) -> ExportTable:
    """The rule tables with a row for each cell, where a house rule is easy to enter."""
    gaps = extract.selection.gaps
    columns = [
        Column("Table", "The rule table's key.", editable=False),
        Column("Row", "The row, by its first cell. A row that the table lacks is added.", editable=False),
        Column("Column", "The column's name.", editable=False),
        Column("Value", "A number, a fraction such as 1/2, yes or no, or text, as the column has it."),
        Column(f"Meaning {COMPUTED}", "The column's printed heading and unit.", editable=False),
        Column(exports.GAPS_REVISION if gaps else exports.REVISION, _REVISION_HELP, editable=False),
    ]
    rows, references = [], []
    wanted = book.wanted_cells(extract.tables) if gaps else ()
    stand_ins = {(cell.table, cell.row, cell.column): cell.value for cell in wanted}
    tables: Iterable[str] = extract.everything if gaps else extract.chosen
    for reference in (one for one in tables if Reference(one).collection == "tables"):
        table = extract.everything[reference]
        _, revision = _identity(reference, extract)
        # The other game systems' lost tables have no stand-ins, and no force's sheets print them.
        is_lost = table["basis"] == "missing" and table["system"] != HARPOON and not extract.selection.force
        for place, value, meaning in _cells(cast(RuleTableRecord, table)):
            ourselves = stand_ins.get((table["key"], str(place[1].value), str(place[2].value)))
            if not gaps or ourselves is not None or (value == "" and is_lost):
                cell = _gap(write_value(Declared(), ourselves), wanted=True) if gaps else Cell(value)
                rows.append([*place, cell, meaning, revision])
                references.append(reference)
    return ExportTable(exports.CELLS_SHEET, CELLS_STEM, columns, rows.__getitem__, references)


def _cells(table: RuleTableRecord) -> Iterator[tuple[Sequence[Cell], str | float, Cell]]:
    if not table["columns"]:
        return
    first, *others = table["columns"]
    for row in table["rows"]:
        for column in others:
            place = [Cell(table["key"]), Cell(_table_value(row[first["name"]])), Cell(column["name"])]
            meaning = ", ".join(filter(None, [column["label"] or column["name"], column["unit"]]))
            yield place, _table_value(row.get(column["name"])), Cell(meaning, Mark.ASIDE)


def _table_value(value: str | float | bool | None) -> str | float:
    return write_value(Declared(), value) if isinstance(value, str | bool | None) else value
