"""Gaps: the figures that nobody has entered yet, in a record or in a rule table."""

from typing import Literal

from rules.basis import MISSING
from rules.records import Record
from rules.table_checks import Needs
from rules.tables import rows_by_name


class Gap(str):
    """A missing figure. Its text is a field's name, or a table's row with its empty columns."""

    kind: Literal["field", "row", "table"] = "field"
    row = ""
    columns: tuple[str, ...] = ()

    @classmethod
    def in_row(cls, row: str, columns: list[str]) -> "Gap":
        """Return the gap for these empty columns of a rule table's row."""
        gap = cls(f"Row {row} ({', '.join(columns)})")
        gap.kind, gap.row, gap.columns = "row", row, tuple(columns)
        return gap


_WHOLE_TABLE = Gap("Every row")
_WHOLE_TABLE.kind = "table"


def table_gaps(table: Record, shipped: Record, needs: Needs) -> list[Gap]:
    """Return a gap for each row with needed cells empty, or a single gap if the whole table is blank.

    Return [] unless the table was shipped with the basis `missing`: elsewhere an empty cell does not apply.
    """
    if shipped["basis"] != MISSING:
        return []
    rows = rows_by_name(table)
    columns = [column["name"] for column in shipped["columns"][1:]]
    gaps = []
    for name, row in rows.items():
        if empty := [col for col in columns if row.get(col) is None and needs.wants(rows, name, col)]:
            gaps.append(Gap.in_row(name, empty))
    blank = all(row.get(column) is None for row in rows.values() for column in columns)
    return [_WHOLE_TABLE] if blank and (gaps or not rows) else gaps
