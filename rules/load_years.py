"""From which year an aircraft's ordnance load is available."""

from collections.abc import Callable

from rules.records import Record
from rules.records.parts import Loadout


def load_year(load: Loadout | Record, lookup: Callable[[str], Record | None]) -> int | None:
    """Return the year in which the last of a load's weapons entered service, or None if none has a year.

    `lookup` finds a record by its reference.
    """
    years = ((lookup(store["weapon"]) or {}).get("in_service_year") for store in load["weapons"])
    return max(filter(None, years), default=None)


def is_available(from_year: int | None, year: int | None) -> bool:
    """Return True unless both years are known, and a load's `from_year` is the later."""
    return not (from_year and year) or from_year <= year
