"""Imports single cells of rule tables, one to a row under the headings Table, Row, Column and Value."""

import re
from dataclasses import dataclass, field, replace

from annexes.drafts import Draft, Origin, Scope
from annexes.importing.grids import Grid, Row
from annexes.importing.job import ImportJob
from annexes.importing.layout import HEADER_WITHIN
from annexes.notation.cells import cell_error
from annexes.notation.export_marks import ESTIMATED, GAPS_REVISION, REVISION, parse_origin, unescape_cell
from annexes.problems import FieldPath, Place, Remark
from rules.errors import quoted
from rules.names import fold

_HEADINGS = ("table", "row", "column", "value")
_DECIMAL_COMMA = re.compile(r"([-+−]?\d+),(\d{1,2}|\d{4,})")


@dataclass(slots=True)
class _TableChanges:
    """The cells given for one table."""

    table: str
    place: Place
    origin: Origin | None = None
    cells: list[dict[str, object]] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    first_rows: dict[tuple[str, str], int] = field(default_factory=dict)
    broken: bool = False

    def locate(self, path: FieldPath) -> Place | None:
        """Return where the cell at `path` was typed, or None if the path is not a cell's."""
        return self.places[path[1]] if path[0] == "cells" and path[1:] and isinstance(path[1], int) else None

    def build_draft(self) -> Draft:
        """Return a draft of this one rule table, holding the cells that were given."""
        values = {"key" if self.origin else "name": self.table, "cells": self.cells}
        return Draft("tables", values, Scope.FIELDS, self.place, self.locate, self.broken, self.origin)


def read_rule_cells(sheet: Grid, job: ImportJob) -> bool:
    """Draft each rule table's edits and return True, if the sheet is headed Table, Row, Column, Value."""
    for start, (_, header) in enumerate(sheet.rows[:HEADER_WITHIN], 1):
        if set(_HEADINGS) <= {fold(text[:40]) for text in header}:
            tables: dict[str, _TableChanges] = {}
            for number, cells in sheet.rows[start:]:
                if cells != header:
                    _read_row(sheet, header, (number, cells), tables, job)
            for changes in tables.values():
                if changes.table:
                    job.add(changes.build_draft())
            return True
    return False


def _read_row(
    sheet: Grid, header: list[str], sheet_row: Row, tables: dict[str, _TableChanges], job: ImportJob
) -> None:
    """Add a row's cell to its table's changes in `tables`, or report its errors.

    Skip a blank or estimated value, unless the row has a revision.
    """
    number, cells = sheet_row
    by_heading = {fold(text[:40]): cell for text, cell in zip(header, cells, strict=False)}
    table, row, column, value = (_normalize_cell(by_heading.get(heading, ""), sheet) for heading in _HEADINGS)
    exported = parse_origin(by_heading.get(fold(REVISION), ""))
    if (not value or value.endswith(ESTIMATED)) and not exported:
        return
    place = Place(sheet.file, sheet.name, row=number)
    changes = tables.setdefault(fold(table), _TableChanges(table, place))
    changes.origin = changes.origin or exported or parse_origin(by_heading.get(fold(GAPS_REVISION), ""))
    faults = {heading: "is empty. Fill it in." for heading in _HEADINGS[:3] if not by_heading.get(heading)}
    for heading in _HEADINGS:
        if fault := cell_error(by_heading.get(heading, "")):
            faults[heading] = f"{quoted(by_heading[heading])} {fault}"
    if (first := changes.first_rows.setdefault((row, fold(column)), number)) != number:
        faults["value"] = f"is for the same cell as row {first}. Keep one."
    if sheet.separator and any(cells[len(header) :]):
        faults["value"] = "is followed by more cells than the header has. Put it in quotation marks."
    for heading, fault in faults.items():
        title = heading.title()
        job.reading.errors.append(Remark(f"{title} {fault}", replace(place, column=title)))
        changes.broken = True
    if not faults:
        changes.cells.append({"row": row, "column": column, "value": value or None})
        changes.places.append(replace(place, column="Value", text=value))


def _normalize_cell(cell: str, sheet: Grid) -> str:
    """Return a CSV cell without its escaping apostrophe, and (if split by ; or tab) with a decimal point."""
    match = _DECIMAL_COMMA.fullmatch(cell) if sheet.separator in (";", "\t") else None
    return f"{match[1]}.{match[2]}" if match else unescape_cell(cell) if sheet.separator else str(cell)
