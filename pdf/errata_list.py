"""Errata: what changed between two releases, and which sheets to print again."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pdf.job import Job, Printed
from pdf.layout.blocks import Passage, Together
from pdf.layout.cells import BODY, LABEL, LARGE, NOTHING, SMALL, STRONG, TITLE, Cell, Words, checkbox, stack
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block, Bookmark
from pdf.layout.tables import Column, Row, Table
from pdf.publish import render_sheets
from rules.labels import label_for
from rules.records import Record

_MOST_RECORDS_ON_A_PAGE = 50  # Each has at least two lines, for its name and its key.
_ACTIONS = {"created": "New record", "deleted": "Deleted"}
_WIDTHS = {"What changed": 189, "Was": 120, "Is now": 120}
_COLUMNS = [Column(label, left=True, width=width) for label, width in _WIDTHS.items()]


def errata(
    job: Job,
    first: str,
    second: str,
    diffs: Sequence[Record],
    reprint: Sequence[str] = (),
    thanks: Sequence[str] = (),
) -> Printed:
    """Return a PDF of the sheets to `reprint`, and of the records' differences, which are already text."""
    job.check_length(len(diffs) // _MOST_RECORDS_ON_A_PAGE)
    title = f"Errata from {first} to {second}"
    sheet = Sheet("ERRATA", title, _errata_blocks(title, diffs, reprint, thanks), [Bookmark(title)])
    return render_sheets(job, title, [sheet])


def _errata_blocks(
    title: str, diffs: Sequence[Record], reprint: Sequence[str], thanks: Sequence[str]
) -> Iterator[Block | Columns]:
    """Yield the title, a checklist of sheets to reprint, each collection's changes, and who found them."""
    yield Passage(Words(title, TITLE), indent=0)
    if not diffs and not reprint:
        yield Passage(Words("Nothing has changed."), 6, indent=0)
    checklist = [Together([Passage(checkbox(name, style=BODY), 2, indent=0)]) for name in reprint]
    yield Columns(checklist, 3, Passage(Words("Sheets to print again", LARGE), 8, indent=0))
    for collection, records in groupby(diffs, lambda record: record["reference"].collection):
        columns = [Column(label_for(collection).upper(), left=True, width=110), *_COLUMNS]
        yield Table(columns, [row for record in records for row in _change_rows(record)], gap=10)
    if thanks:
        lines = [Passage(Words(line), 2, indent=0) for line in thanks]
        yield Together([Passage(Words("Errors found by", LARGE), 12, indent=0), lines[0]])
        yield from lines[1:]


def _change_rows(record: Record) -> Iterator[Row]:
    """Yield a row naming the record for each change, or one row of its action if no field changed."""
    name: Cell = stack(Words(record["name"], STRONG), Words(record["reference"].key, LABEL))
    changes = [(change, "", BODY) for change in record["fields"]]
    changes += [(change, " (derived)", SMALL) for change in record["derived"]]
    if not changes:
        action = _ACTIONS.get(record["action"], label_for(record["action"]))
        yield Row([name, Words(action), NOTHING, NOTHING])
    for change, aside, style in changes:
        old, new = Words(change["old"], style), Words(change["new"], style._replace(face="bold"))
        yield Row([name, Words(change["label"] + aside, style), old, new])
        name = Words(record["name"], SMALL)
