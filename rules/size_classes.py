"""Suggesting a ship's size class for a game whose text does not define the classes."""

from rules.basis import ESTIMATED, RULES_OF_THUMB
from rules.working import Working


def estimate_size_class(work: Working, table: str, tons: int | None, type_code: str | None) -> str | None:
    """Return the size class by ship type, else by tonnage, and record the step. None if neither tells."""
    for name, row in work.rows(table).items():
        if type_code in (row.get("types") or "").upper().split():
            return work.step(RULES_OF_THUMB, name, "The size class of any {}", type_code, basis=ESTIMATED)
    if tons is None:
        return None
    name = work.band(table, "from_tons", tons)
    return work.step(RULES_OF_THUMB, name, "The size class of {} tons", tons, basis=ESTIMATED)
