"""Micronauts: the table cards, with an empty box for each cell that the owner has yet to fill in."""

from collections.abc import Iterator, Sequence

from pdf.forms.figures import Figures, format_value
from pdf.forms.rule_tables import TABLE_TEXT, table_title, tables_by_system
from pdf.job import PAPERS, Job
from pdf.layout.blocks import Passage, Together
from pdf.layout.cells import LABEL, STRONG, UNKNOWN, Cell, Words
from pdf.layout.pages import Columns, Sheet, column_width, text_area
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.systems.fleet import Fleet, reference_sheet
from pdf.systems.profile_cards import profile_card
from rules.basis import MARKS
from rules.labels import label_for
from rules.micronauts import SYSTEM
from rules.micronauts.lookup import HEADING, OPEN_END, table_key
from rules.records import Record

_TURN_SEQUENCE = table_key("turn-sequence")


def reference_card(job: Job) -> list[Sheet]:
    return [reference_sheet(SYSTEM, _table_blocks(job))]


def unit_cards(fleet: Fleet) -> list[Sheet]:
    """Return a list of one sheet, with a Micronauts card for each ship and aircraft of the fleet."""
    cards = [profile_card(SYSTEM, unit, _aa_arc_labels_and_cells(unit.platform)) for unit in fleet.ships]
    cards += [profile_card(SYSTEM, unit, _turning_labels_and_cells(unit.platform)) for unit in fleet.aircraft]
    return [fleet.sheet(cards)]


def _aa_arc_labels_and_cells(ship: Figures) -> list[tuple[str, Cell]]:
    guns = ("laa", "maa", "saa")
    return [(f"{aa.upper()} arcs", ship.cell(f"micronauts_aa_arcs.{aa}", style=STRONG)) for aa in guns]


def _turning_labels_and_cells(aircraft: Figures) -> list[tuple[str, Cell]]:
    labels = {"turns": "Turns per impulse", "turn_deg": "Up to", "template": "Turn template"}
    return [(label, aircraft.cell(f"micronauts_turn.{name}", style=STRONG)) for name, label in labels.items()]


def _table_blocks(job: Job) -> Iterator[Block | Columns]:
    """Yield the tables in the cards' order: narrow ones in two columns, and wide ones across the page."""
    order = {name: place for place, name in enumerate(SYSTEM.tables)}
    half = column_width(text_area(PAPERS[job.paper])[0], 2)
    narrow: list[Block] = []
    records = tables_by_system(job)[SYSTEM.key]
    for record in sorted(records, key=lambda record: order.get(record["key"], len(order))):
        table = _rule_table(job, record)
        block = Together([table, Passage(Words(record.get("remarks") or "", LABEL), indent=0)])
        if table.width() <= half and record["key"] != _TURN_SEQUENCE:
            narrow.append(block)
        else:
            yield from (Columns(narrow), block)
            narrow = []
    yield Columns(narrow)


def _rule_table(job: Job, record: Record) -> Table:
    table = job.tables.table(record["key"])
    first, *rest = record["columns"]
    # A row's name is there for programs, unless it is all that tells the rows apart.
    unnamed = first["name"] == "line" or any(column["name"] == "meaning" for column in rest)
    columns = _columns_to_print(rest if unnamed else [first, *rest], list(table.rows.values()))

    def cell_with_basis_mark(name: str, column: Record) -> Cell:
        value = table.rows[name].get(column["name"])
        if name == HEADING and not column["name"].startswith("band_"):
            return Words("Up to" if column is columns[0] else "", LABEL)
        if value is None:
            return UNKNOWN
        is_row_name = column is first and isinstance(value, str)
        text = label_for(value) if is_row_name else _format_cell(column["name"], value)
        return Words(text + MARKS.get(table.basis_of(name, column["name"]), ""), TABLE_TEXT)

    rows = [Row([cell_with_basis_mark(name, column) for column in columns]) for name in table.rows]
    title = table_title(_capitalize_title(table.name.removeprefix(f"{SYSTEM.short_title} ")), "")
    return Table([_column_with_heading(column) for column in columns], rows, gap=7, title=title)


def _columns_to_print(columns: Sequence[Record], rows: Sequence[Record]) -> Sequence[Record]:
    """Return the columns without the bands after the last with a figure. An empty table keeps them all."""
    bands = [column["name"] for column in columns if column["name"].startswith("band_")]
    filled = [band for band in bands if any(row.get(band) is not None for row in rows)]
    spare = bands[bands.index(filled[-1]) + 1 :] if filled else []
    return [column for column in columns if column["name"] not in spare]


def _format_cell(column: str, value: object) -> str:
    """Return a rule table's value as text, with `and up` for an open end and a sign on a modifier."""
    if column.startswith("to_") and value == OPEN_END:
        return "and up"
    return f"{value:+}".replace("-", "−") if column == "modifier" and value else format_value(value)


def _column_with_heading(column: Record) -> Column:
    if column["name"].startswith("band_"):
        return Column(column["name"].removeprefix("band_"))
    label, unit = column.get("label") or column["name"], column.get("unit")
    is_text = column.get("kind") == "text"
    return Column(f"{label} ({unit})" if unit else label, left=is_text, grow=3 if is_text else 1)


def _capitalize_title(title: str) -> str:
    """Capitalize the first word after any table number: `C-1 Spotting distance`."""
    number, space, words = title.partition(" ") if title[1:2] == "-" else ("", "", title)
    return f"{number}{space}{words[:1].upper()}{words[1:]}"
