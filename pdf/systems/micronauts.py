"""Micronauts: the table cards, with an empty box for each cell that the owner has yet to fill in."""

from collections.abc import Iterator, Sequence

from pdf.forms.figures import Figures, plain
from pdf.forms.rule_tables import TABLE_TEXT, table_title, tables_of
from pdf.job import PAPERS, Job
from pdf.layout.blocks import Passage, Together
from pdf.layout.cells import LABEL, STRONG, UNKNOWN, Cell, Words
from pdf.layout.pages import Columns, Sheet, column_width, text_area
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.systems.fleet import Fleet, reference_sheet
from pdf.systems.profile_cards import profile_card
from rules.basis import MARKS
from rules.labels import spoken
from rules.micronauts import SYSTEM
from rules.micronauts.lookup import HEADING, OPEN_END, key
from rules.records import Record

_TURN_SEQUENCE = key("turn-sequence")


def reference_card(job: Job) -> list[Sheet]:
    return [reference_sheet(SYSTEM, _in_order(job))]


def unit_cards(fleet: Fleet) -> list[Sheet]:
    cards = [profile_card(SYSTEM, "ships", unit, _arcs(unit.platform)) for unit in fleet.ships]
    cards += [profile_card(SYSTEM, "aircraft", unit, _turning(unit.platform)) for unit in fleet.aircraft]
    return [fleet.sheet(cards)]


def _arcs(ship: Figures) -> list[tuple[str, Cell]]:
    guns = ("laa", "maa", "saa")
    return [(f"{aa.upper()} arcs", ship.cell(f"micronauts_aa_arcs.{aa}", style=STRONG)) for aa in guns]


def _turning(aircraft: Figures) -> list[tuple[str, Cell]]:
    labels = {"turns": "Turns per impulse", "turn_deg": "Up to", "template": "Turn template"}
    return [(label, aircraft.cell(f"micronauts_turn.{name}", style=STRONG)) for name, label in labels.items()]


def _in_order(job: Job) -> Iterator[Block | Columns]:
    """The tables in the order of the cards: narrow ones two abreast, and wide ones across the page."""
    order = {name: place for place, name in enumerate(SYSTEM.tables)}
    half = column_width(text_area(PAPERS[job.paper])[0], 2)
    narrow: list[Block] = []
    for record in sorted(tables_of(job)[SYSTEM.key], key=lambda one: order.get(one["key"], len(order))):
        table = _table(job, record)
        block = Together([table, Passage(Words(record.get("remarks") or "", LABEL), indent=0)])
        if table.width() <= half and record["key"] != _TURN_SEQUENCE:
            narrow.append(block)
        else:
            yield from (Columns(narrow), block)
            narrow = []
    yield Columns(narrow)


def _table(job: Job, record: Record) -> Table:
    table = job.tables.table(record["key"])
    first, *rest = record["columns"]
    # A row's name is there for programs, unless it is all that tells the rows apart.
    unnamed = first["name"] == "line" or any(column["name"] == "meaning" for column in rest)
    columns = _used(rest if unnamed else [first, *rest], list(table.rows.values()))

    def cell(name: str, column: Record) -> Cell:
        value = table.rows[name].get(column["name"])
        if name == HEADING and not column["name"].startswith("band_"):
            return Words("Up to" if column is columns[0] else "", LABEL)
        if value is None:
            return UNKNOWN
        text = spoken(value) if column is first and isinstance(value, str) else _shown(column["name"], value)
        return Words(text + MARKS.get(table.basis_of(name, column["name"]), ""), TABLE_TEXT)

    rows = [Row([cell(name, column) for column in columns]) for name in table.rows]
    title = table.name.removeprefix(f"{SYSTEM.short_title} ")
    return Table([_heading(one) for one in columns], rows, gap=7, title=table_title(_capitalized(title), ""))


def _used(columns: Sequence[Record], rows: Sequence[Record]) -> Sequence[Record]:
    """The columns to print: all of an empty table, or else up to the last band that has a figure."""
    bands = [column["name"] for column in columns if column["name"].startswith("band_")]
    filled = [band for band in bands if any(row.get(band) is not None for row in rows)]
    spare = bands[bands.index(filled[-1]) + 1 :] if filled else []
    return [column for column in columns if column["name"] not in spare]


def _shown(column: str, value: object) -> str:
    if column.startswith("to_") and value == OPEN_END:
        return "and up"
    return f"{value:+}".replace("-", "−") if column == "modifier" and value else plain(value)


def _heading(column: Record) -> Column:
    if column["name"].startswith("band_"):
        return Column(column["name"].removeprefix("band_"))
    label, unit = column.get("label") or column["name"], column.get("unit")
    text = column.get("kind") == "text"
    return Column(f"{label} ({unit})" if unit else label, left=text, grow=3 if text else 1)


def _capitalized(title: str) -> str:
    """`C-1 spotting distance` is `C-1 Spotting distance`."""
    number, space, words = title.partition(" ") if title[1:2] == "-" else ("", "", title)
    return f"{number}{space}{words[:1].upper()}{words[1:]}"
