"""Our own figures for the cells that our copy of the rules has lost, so that a game can go on.

They are never stored. They are laid under a table's record, and so give way to any cell that a user enters.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from rules.records import Record

Rows = Mapping[str, Record]


@cache
def shipped_stand_ins() -> Mapping[str, Record]:
    """Return, by table key, the stand-in `rows` and a sentence `about` them."""
    path = Path(__file__).resolve().parent.parent / "fixtures" / "stand-ins.json"
    stand_ins: Mapping[str, Record] = json.loads(path.read_text(encoding="utf-8"))
    return stand_ins


def stand_ins_for(key: str, rows: Rows) -> Rows:
    """Return the stand-ins for empty cells, by row and column. Some tables get none once a row is added."""
    shipped = shipped_stand_ins().get(key, {"rows": {}})
    # Where the rows are bands or modifiers, ours must not mingle with a set that the user has added.
    if shipped.get("only_without_own_rows") and rows.keys() - shipped["rows"].keys():
        return {}
    for_empty = {
        name: {column: cell for column, cell in cells.items() if rows[name].get(column) is None}
        for name, cells in shipped["rows"].items()
        if name in rows
    }
    return {name: cells for name, cells in for_empty.items() if cells}
