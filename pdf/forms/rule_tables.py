"""Any game system's rule tables, as the reference cards print them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pdf.drawing.fonts import Style
from pdf.forms.figures import NONE, format_distance, format_value, with_units
from pdf.job import PAPERS, Job
from pdf.layout.blocks import Passage, Together
from pdf.layout.cells import LABEL, LARGE, UNKNOWN, Cell, Words, inline
from pdf.layout.pages import Columns, column_width, text_area
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from rules.basis import MARKS, RULES_OF_THUMB
from rules.harpoon import SYSTEM
from rules.labels import label_for
from rules.records import Record
from rules.references import Reference
from rules.registry import is_complete
from rules.tables import shipped_records

HARPOON = SYSTEM.key
TABLE_TITLE = Style(8.5, "bold")
TABLE_TEXT = Style(7.5)
_NO_FLOOR = -100_000

_BASES = {
    "reconstructed": f"{MARKS['reconstructed']} reconstructed",
    "house-rule": f"{MARKS['house-rule']} house rule",
    "stand-in": f"{MARKS['stand-in']} our stand-in, not the book's",
    "missing": "fill in from your book",
}


def tables_by_system(job: Job) -> dict[str, list[Record]]:
    """Return the rule tables by game system, the shipped ones first. Rules of thumb are left out."""
    records = dict(shipped_records()["tables"])
    for reference in sorted(job.documents):
        if Reference(reference).collection == "tables":
            records[job.documents[reference]["key"]] = job.documents[reference]
    systems: dict[str, list[Record]] = {}
    # The rules of thumb make a record's figures, and are not looked up in play.
    for record in (record for record in records.values() if record.get("rule") != RULES_OF_THUMB):
        systems.setdefault(record.get("system") or HARPOON, []).append(record)
    return systems


def rule_table(
    job: Job,
    record: Record,
    worked_out: Mapping[tuple[str, str], Any] | None = None,
    reconstructed: bool = False,
) -> Table:
    """Lay out a rule table with its house rules marked. `worked_out` fills empty cells, by row and column."""
    table = job.tables.table(record["key"])
    # Another game has its own table scale, so only Harpoon's distances are converted.
    to_scale = (record.get("system") or HARPOON) == HARPOON
    columns = _columns_to_print(record, table.rows.values())
    is_lacking = table.basis == "missing" and not is_complete(job.tables, record)

    def marked_cell(name: str, column: Record) -> Cell:
        value = table.rows[name].get(column["name"])
        changed = table.basis != "house-rule" and table.basis_of(name, column["name"]) == "house-rule"
        mark = MARKS["house-rule"] if changed and value is not None else ""
        mark = MARKS["stand-in"] if column["name"] in table.stand_ins.get(name, ()) else mark
        if value is None and worked_out:
            value = worked_out.get((name, column["name"]))
        if value is None:
            return UNKNOWN if is_lacking and not table.stand_ins else Words(NONE, TABLE_TEXT)
        if column.get("unit") == "nm" and to_scale and isinstance(value, int | float):
            value = format_distance(job, value, "nm")
        is_row_name = column["name"] == record["columns"][0]["name"]
        return Words(_format_cell(value, column, is_row_name) + mark, TABLE_TEXT)

    basis = "stand-in" if table.stand_ins else table.basis if is_lacking or table.basis != "missing" else ""
    note = _BASES.get("reconstructed" if reconstructed else basis)
    return Table(
        [_column_with_heading(job, column, to_scale) for column in columns],
        [Row([marked_cell(name, column) for column in columns]) for name in table.rows],
        gap=7,
        title=table_title(table.name, " · ".join(filter(None, [table.rule, note]))),
    )


def table_title(name: str, aside: str) -> Cell:
    return inline(Words(name, TABLE_TITLE), Words(aside, LABEL), gap=5)


def chapter(
    job: Job, title: str, entries: Sequence[tuple[Table, str | None] | Block]
) -> Iterator[Block | Columns]:
    """Yield a heading, then the passages and narrow tables in two columns, and then the wide tables."""
    narrow_width = column_width(text_area(PAPERS[job.paper])[0], 2)
    narrow: list[Block] = []
    wide: list[Block] = []
    for entry in entries:
        if not isinstance(entry, tuple):
            narrow.append(entry)
            continue
        table, note = entry
        block = Together([table, Passage(Words(note or "", LABEL), indent=0)])
        (narrow if table.width() <= narrow_width else wide).append(block)
    heading = Passage(Words(title.upper(), LARGE), 10, True, [Bookmark(title, 1)], 0)
    if narrow:
        yield Columns(narrow, 2, heading)
    elif wide:
        yield heading
    yield from wide


def _columns_to_print(record: Record, rows: Iterable[Record]) -> Sequence[Record]:
    """Return the columns to print. The one of row names is left out if every row spells out its meaning."""
    first, *rest = columns = list(record["columns"])
    spelled_out = all(row.get("meaning") and str(row[first["name"]]).islower() for row in rows)
    if rest and rest[0]["name"] == "meaning" and spelled_out:
        return [{**rest[0], "label": first.get("label")}, *rest[1:]]
    return columns


def _format_cell(value: Any, column: Record, is_row_name: bool) -> str:
    """Return a rule table's value as text, with a modifier signed and an open lower bound as "lower"."""
    if isinstance(value, str):
        return label_for(value) if is_row_name and value.islower() else value
    if column["name"].startswith("from_") and value <= _NO_FLOOR:
        return "lower"
    signed = column["name"].startswith("modifier") and column.get("kind") != "flag" and value > 0
    return f"+{format_value(value)}" if signed else format_value(value)


def _column_with_heading(job: Job, column: Record, to_scale: bool) -> Column:
    """Return a column headed `label (unit)`. With `to_scale`, the job's unit of distance replaces nm."""
    unit = with_units(job, "{nm}") if to_scale and column.get("unit") == "nm" else column.get("unit")
    label = column.get("label") or label_for(column["name"].replace("_", "-"))
    is_text = column.get("kind") in ("text", None)
    return Column(f"{label} ({unit})" if unit else label, left=is_text, grow=2 if is_text else 1)
