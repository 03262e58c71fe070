"""The lines of Copy from my book: each figure of a force's pack, in the book's units."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from annexes.fields import Choice, Declared, Link
from annexes.notation.cells import CellReader
from annexes.notation.headings import Heading
from annexes.notation.parsed_cell import FileStyle
from annexes.notation.values import format_field
from annexes.problems import InvalidValue
from annexes.reading import Reader, book_figures
from annexes.schema.collections import collection_of
from annexes.schema.parts import Parts
from annexes.schema.parts.base import Labels
from rules import words
from rules.references import Reference


@dataclass
class BookLine:
    """One figure to type over or to confirm."""

    reference: Reference
    title: str
    id: str
    label: str
    unit: str
    shown: str
    figure: book_figures.WantedFigure | book_figures.WantedCell
    is_list: bool = False
    is_wanted: bool = True
    """False if the figure is the book's by now, and is listed only because the form answers it."""

    typed: str = ""
    confirmed: bool = False
    error: str = ""

    @property
    def value(self) -> Any:
        """Return the typed figure, parsed, or the catalog's if nothing is typed. Raises `InvalidValue`."""
        figure = self.figure
        if not self.typed or isinstance(figure, book_figures.WantedCell):
            return self.typed or figure.value
        heading = Heading(figure.field, 0, book_figures.unit_in_book(self.reference.collection, figure.field))
        values = CellReader(collection_of(self.reference), heading, FileStyle())(self.typed).values
        if figure.field not in values:
            raise InvalidValue("holds no figure.")
        return values[figure.field]

    def agrees(self) -> bool:
        """Return True if what is typed is the figure that the catalog has."""
        try:
            return bool(self.typed) and (self.typed == self.shown or self.value == self.figure.value)
        except InvalidValue:
            return False

    @property
    def state(self) -> str:
        """Return "ours:" or "book:" and the figure shown. The form sends it back, to detect a change."""
        return f"{'ours' if self.is_wanted else 'book'}:{' '.join(self.shown.split())}"

    @staticmethod
    def figure_in(state: str) -> str:
        """Return the figure's text from a `state` that the form sent back."""
        return state.partition(":")[2]


class BookLines:
    """The lines for a force's figures that are not yet the book's, and `also` the lines with these ids."""

    def __init__(self, reader: Reader, force: Reference, also: Iterable[str]) -> None:
        """Fetch the force's records and the rule tables, and build the form's lines in `by_id`."""
        places = {line_id: line_id.split(".", 2) for line_id in also if line_id.count(".") >= 2}
        records = [f"{name}/{key}" for name, key, _ in places.values() if name in book_figures.FIGURES]
        fetched = reader.fetch([force, *records])
        fetched = reader.fetch_related(fetched) | fetched
        self._documents = fetched | reader.fetch_all(["environment", "tables"])
        self._tables, self._labels = reader.tables(), Labels(self._documents)
        self.by_id = {line.id: line for line in self._wanted_lines(force)}
        for line_id, (name, key, figure) in places.items():
            if line_id not in self.by_id and (line := self._find_line(Reference.of(name, key), figure)):
                line.is_wanted = False
                self.by_id[line_id] = line

    def _wanted_lines(self, force: Reference) -> Iterator[BookLine]:
        """Yield a line for each figure of the force's sheets and the tables that is not yet the book's."""
        for reference in book_figures.records_in_pack(force, self._documents):
            figures = book_figures.wanted_figures(reference, self._documents, self._tables)
            yield from map(self._field_line, figures)
        yield from map(self._cell_line, book_figures.wanted_cells(self._tables))

    def _find_line(self, reference: Reference, figure: str) -> BookLine | None:
        """Return the line for a field, or for a table's `row.column`, or None if there is no such figure."""
        if (document := self._documents.get(reference)) is None:
            return None
        if figure in book_figures.FIGURES.get(reference.collection, ()):
            return self._field_line(book_figures.WantedFigure(reference, figure, document[figure]))
        row, _, column = figure.rpartition(".")
        if column in [heading["name"] for heading in document.get("columns", ())]:
            value = self._tables.table(reference.key).rows.get(row, {}).get(column)
            return self._cell_line(book_figures.WantedCell(reference.key, row, column, value))
        return None

    def _field_line(self, figure: book_figures.WantedFigure) -> BookLine:
        """Return the form's line for a record's figure, shown in the book's unit of measure."""
        reference, collection = figure.reference, collection_of(figure.reference)
        field = collection.fields[figure.field]
        unit = book_figures.unit_in_book(collection.name, figure.field)
        value = book_figures.to_book_unit(collection.name, figure.field, figure.value)
        if isinstance(field, Parts):
            shown = "\n".join(field.format_lines(value or [], self._labels))
        elif isinstance(field, Link) and value:
            shown = self._labels(f"{field.target}/{value}")
        else:
            shown = format_field(field, value).replace("-", " " if isinstance(field, Choice) else "-")
        return BookLine(
            reference,
            title=f"Annex {collection.annex}: {self._documents[reference]['name']}",
            id=f"{collection.name}.{reference.key}.{figure.field}",
            label=field.label,
            unit=unit.name if unit else words.unit_beside(field.label, field.unit),
            shown=shown,
            figure=figure,
            is_list=isinstance(field, Parts),
        )

    def _cell_line(self, cell: book_figures.WantedCell) -> BookLine:
        """Return the form line for entering one cell of a rule table from the book."""
        table, reference = self._tables.table(cell.table), Reference.of("tables", cell.table)
        columns = self._documents[reference]["columns"]
        column = next(column for column in columns if column["name"] == cell.column)
        return BookLine(
            reference,
            title=f"Table {table.rule}: {table.name}",
            id=f"tables.{cell.table}.{cell.row}.{cell.column}",
            label=f"{words.format_choice(cell.row)}: {column['label'] or cell.column}",
            unit=column["unit"] or "",
            shown=format_field(Declared(), cell.value),
            figure=cell,
        )
