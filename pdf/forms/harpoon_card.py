"""The player's reference card for Harpoon: its rules and tables in the order of a turn."""

from collections.abc import Iterator, Mapping

import rules
from pdf.forms.card_text import CHAPTERS, LostRule, Rule
from pdf.forms.rule_tables import HARPOON, TABLE_TEXT, chapter, rule_table, table_title, tables_by_system
from pdf.job import Job
from pdf.layout.blocks import Passage, Together
from pdf.layout.cells import LABEL, TITLE, Words
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from rules.basis import MARKS
from rules.harpoon import SYSTEM
from rules.records import Record

_TITLE = "Harpoon, Third Edition"
_EFFECTS = "critical-hit-effects"
_HORIZONS = {"radar-line-of-sight": "radar", "visual-line-of-sight": "visual"}


def harpoon_card(job: Job) -> list[Sheet]:
    """Return Harpoon's reference card, as a list of one sheet."""
    return [Sheet("REFERENCE CARD", _TITLE, _card_blocks(job), [Bookmark(_TITLE)])]


def _card_blocks(job: Job) -> Iterator[Block | Columns]:
    """Yield the reference card's title, its chapters, and any other tables that have house rules."""
    yield Passage(Words(_TITLE, TITLE), indent=0)
    credit = f"{SYSTEM.credit} This card is unofficial, is in our own words, and needs the rulebook."
    yield Passage(Words(credit, LABEL), indent=0)
    records = {record["key"]: record for record in tables_by_system(job)[HARPOON]}
    for title, entries in CHAPTERS.items():
        yield from chapter(job, title, [_entry(job, entry, records) for entry in entries])
    # The sheets have the other shipped tables worked in, so those are printed only once they are changed.
    placed = {"lost-rules", *(entry for entries in CHAPTERS.values() for entry in entries)}
    others = [record for key, record in records.items() if key not in placed and _is_house_ruled(job, key)]
    yield from chapter(job, "House rules", [_table_with_note(job, record) for record in others])


def _entry(
    job: Job, entry: Rule | LostRule | str, records: Mapping[str, Record]
) -> tuple[Table, str | None] | Block:
    """Return a chapter's entry for printing: a table with its note, or a rule as a titled passage."""
    if isinstance(entry, str):
        return _critical_effects_table(job) if entry == _EFFECTS else _table_with_note(job, records[entry])
    if isinstance(entry, LostRule):
        row = job.tables.table("lost-rules").rows[entry.row]
        entry = Rule(row["meaning"], row["section"], _marked_cell_text(job, "lost-rules", entry.row, "text"))
    heading = Passage(table_title(entry.title, entry.section), 5, keep=True, indent=0)
    return Together([heading, Passage(Words(entry.text, TABLE_TEXT), 0, indent=0)])


def _marked_cell_text(job: Job, key: str, row: str, column: str) -> str:
    """Return a rule table's cell followed by the sign of its basis, or "" if it is empty."""
    table = job.tables.table(key)
    text = table.rows[row].get(column)
    return f"{text}{MARKS.get(table.basis_of(row, column), '')}" if text else ""


def _critical_effects_table(job: Job) -> tuple[Table, None]:
    """Return the table of what each critical hit does, and None because it has no note."""
    table = job.tables.table(_EFFECTS)
    rows = []
    for name, row in table.rows.items():
        text = " ".join(_marked_cell_text(job, _EFFECTS, name, column) for column in ("effect", "rest"))
        cells = [Words(row["meaning"], TABLE_TEXT), Words(row["section"], LABEL), Words(text, TABLE_TEXT)]
        rows.append(Row(cells))
    aside = table.rule
    if table.stand_ins:
        aside = f"{aside} · {MARKS['stand-in']} our stand-in, not the book's"
    widths = {"Hit": 58, "Section": 42, "Effect": 420}
    columns = [Column(label, left=True, width=width) for label, width in widths.items()]
    return Table(columns, rows, gap=7, title=table_title(table.name, aside)), None


def _is_house_ruled(job: Job, table_key: str) -> bool:
    """Return True if a house rule changes any cell of the table, or the table is the user's own."""
    table = job.tables.table(table_key)
    bases = (table.basis_of(name, column) for name, row in table.rows.items() for column in row)
    return "house-rule" in bases or not table.shipped_rows


def _table_with_note(job: Job, record: Record) -> tuple[Table, str | None]:
    """Return a rule table, laid out, and its remarks. Those of lost and horizon tables are left out."""
    if record["key"] in _HORIZONS:
        return rule_table(job, record, *_horizons(job, record)), None
    # A shipped remark on a lost table only asks for the book's figures, which its title does too.
    is_lost = job.tables.table(record["key"]).basis == "missing" and record["key"] != "battle-repair"
    return rule_table(job, record), None if is_lost else record.get("remarks")


def _horizons(job: Job, record: Record) -> tuple[dict[tuple[str, str], int], bool]:
    """Return the range in nm for each observer and target, and whether any rests on a reconstructed rule.

    The table itself holds only the cells that a user overrides.
    """
    ranges, computed = {}, False
    for observer in job.tables.table(record["key"]).rows:
        for target in (column["name"] for column in record["columns"][1:]):
            arguments = {"medium": _HORIZONS[record["key"]], "observer": observer, "target": target}
            try:
                answer = rules.calculate("horizon", arguments, tables=job.tables)
            except rules.RuleError:
                continue  # A row of the user's own has no height, and stays an empty box.
            ranges[observer, target] = answer.result["range_nm"]
            computed |= any(step.basis == "reconstructed" for step in answer.working)
    return ranges, computed
