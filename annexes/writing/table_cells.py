"""Changing single cells of a rule table, named by row and column as a player would."""

import re

import rules
from annexes.fields import CellField
from annexes.problems import InvalidValue, Kind
from annexes.writing.entry import DraftEntry
from rules.errors import quoted
from rules.flags import parse_flag
from rules.names import did_you_mean, fold
from rules.records import Record

_CELL = CellField()
MOST_BLAMED = 200
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def with_cells(table: Record, cells: list[Record], entry: DraftEntry) -> list[Record]:
    """Return the table's rows with each `{row, column, value}` set or added. A bad cell is an entry error."""
    if not table["columns"]:
        entry.error(("name",), f"There is no rule table {quoted(table['name'])} to change cells in.")
        return []
    first, *others = table["columns"]
    columns = {fold(word): column for column in others for word in (column["label"], column["name"]) if word}
    rows = [dict(row) for row in table["rows"]]
    changes: dict[int, tuple[Record, str]] = {}
    for index, cell in enumerate(cells):
        column = columns.get(fold(str(cell["column"])))
        if column is None:
            names = ", ".join(column["name"] for column in others)
            text = f"{table['name']} has no column {quoted(cell['column'])}. It has {names}."
            entry.error(("cells", index), text)
            continue
        try:
            row = _find_or_add_row(rows, table, _parse_cell(cell["row"], first), entry, index)
            # A spreadsheet cannot tell the text "1" from the number, so what reads the same stays as it is.
            if cell["value"] != str(row.get(column["name"])) or row.get(column["name"]) is None:
                old, row[column["name"]] = row.get(column["name"]), _parse_cell(cell["value"], column)
                changes |= {index: (row, column["name"])} if old != row[column["name"]] else {}
        except InvalidValue as unfit:
            entry.error(("cells", index), f"A cell {unfit.message}")
    _report_faults(table, rows, changes, entry)
    return rows


def _report_faults(
    table: Record, rows: list[Record], changes: dict[int, tuple[Record, str]], entry: DraftEntry
) -> None:
    """Add an error for each new fault of the table, at the cell that would cause it by itself."""
    faults = set(rules.table_faults("tables", table | {"rows": rows}))
    faults -= set(rules.table_faults("tables", table))
    first = table["columns"][0]["name"]
    for index, (row, column) in list(changes.items())[:MOST_BLAMED] if faults else ():
        alone = [old | {column: row[column]} if old[first] == row[first] else old for old in table["rows"]]
        alone += [] if any(old[first] == row[first] for old in alone) else [row]
        for fault in faults.intersection(rules.table_faults("tables", table | {"rows": alone})):
            entry.error(("cells", index), fault)


def _find_or_add_row(
    rows: list[Record], table: Record, name: object, entry: DraftEntry, index: int
) -> Record:
    """Return the row whose first cell is `name`. If there is none, append one, with a notice."""
    heading = table["columns"][0]["name"]
    exact = [row for row in rows if row[heading] == name]
    alike = (row for row in rows if isinstance(name, str) and fold(str(row[heading])) == fold(name))
    if matches := exact or list(alike):
        return matches[0]
    hint = did_you_mean(str(name), (str(row[heading]) for row in rows))
    entry.notice(("cells", index), f"{table['name']} gets a new row, {quoted(name)}.{hint}", Kind.NEW_ROW)
    rows.append(dict.fromkeys(sorted(column["name"] for column in table["columns"])) | {heading: name})
    return rows[-1]


def _parse_cell(value: object, column: Record) -> object:
    """Convert a cell to its column's kind. Text that does not fit stays, for the table's check to refuse."""
    if isinstance(value, str) and column["kind"] == "flag":
        value = value if (flag := parse_flag(value)) is None else flag
    elif isinstance(value, str) and column["kind"] in {"whole", "number", "fraction"}:
        unit = re.escape(column["unit"] or "")
        pattern = rf"([-+]?(?:\d{{1,12}}(?:\.\d*)?|\.\d+)) ?(?:{unit}|°)?"
        if number := re.fullmatch(pattern, value.strip().replace("−", "-")):
            value = float(number[1])
        elif column["kind"] == "fraction":
            value = _date_to_fraction(value)
    return _CELL.accept(value)


def _date_to_fraction(text: str) -> str:
    """Return "1/2" for a spreadsheet's 2-Jan or 1-Feb, since a share is at most 1. Other text stays."""
    words = re.split(r"[-/. ]+", text.lower())
    parts = [_MONTHS.index(word) + 1 if word in _MONTHS else word for word in words]
    is_date = len(parts) == 2 and any(isinstance(part, int) for part in parts)
    has_year = len(parts) == 3 and len(str(parts[2])) == 4
    if not (is_date or has_year) or not all(str(part).isdecimal() for part in parts):
        return text
    return "/".join(map(str, sorted(map(int, parts[:2]))))
