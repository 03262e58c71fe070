"""A class's fits, and which of them a year picks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.names import fold
from rules.records import Record


class PickedFit(NamedTuple):
    record: Record
    warning: str | None = None
    """Why the fit is only the nearest: the class or the hull was not in service in that year."""


def is_fit_of(record: Record, parent: Record) -> bool:
    """Return True if a variant shows its parent's class in another year, and is no class of its own.

    A ship in another navy is a class of its own.
    """
    return record.get("fit_year") is not None and record["nation"] == parent["nation"]


def class_key(record: Record, lookup: Callable[[str], Record | None]) -> str:
    """Return the key of the record that this fit's class goes back to. `lookup` finds a record by its key."""
    keys = [record["key"]]
    while (parent := lookup(record.get("variant_of") or "")) and is_fit_of(record, parent):
        if parent["key"] in keys:
            return str(min(keys[keys.index(parent["key"]) :]))
        keys.append(parent["key"])
        record = parent
    return str(keys[-1])


def first_year(fit: Record) -> int | None:
    """Return the year from which a record shows its class: its fit year, or else its year in service."""
    year: int | None = fit.get("fit_year") or fit.get("in_service_year")
    return year


def in_order(fits: Sequence[Record]) -> list[Record]:
    """Return a class's fits, earliest first. In one year, a fit that states its year is the later."""
    return sorted(fits, key=lambda fit: (first_year(fit) or 0, fit.get("fit_year") is not None, fit["key"]))


def find_hull(fit: Record, name: str) -> Record | None:
    """Return the fit's hull that has this name, or else this number, or None."""
    hulls = fit.get("hulls") or ()
    matches = (hull for part in ("name", "number") for hull in hulls if fold(hull[part] or "") == fold(name))
    return next(matches, None) if fold(name) else None


def pick_fit(fits: Sequence[Record], year: int, hull_name: str = "") -> PickedFit:
    """Return the class's fit of that year: the hull's if she has dates, else the latest that had begun.

    If none had begun, return the first. Either way it warns if the hull or the fit was not in service.
    """
    ordered = in_order(fits)
    hulls = [(fit, hull) for fit in ordered if (hull := find_hull(fit, hull_name))]
    if any(hull.get("from_year") or hull.get("to_year") for _, hull in hulls):
        return _pick_for_hull(hulls, year)
    begun = [fit for fit in ordered if (first_year(fit) or 0) <= year]
    serving = [fit for fit in begun if (fit.get("out_of_service_year") or year) >= year]
    fit = (serving or begun or ordered[:1])[-1]
    return PickedFit(fit, service_warning(fit, year))


def _pick_for_hull(hulls: Sequence[tuple[Record, Record]], year: int) -> PickedFit:
    """Return the fit that a hull was in, or else the one that she last had, or her first, with a warning."""
    spans = sorted(
        (
            (hull.get("from_year") or first_year(fit) or 0, hull.get("to_year"), fit, hull["name"])
            for fit, hull in hulls
        ),
        key=lambda span: span[0],
    )
    begun = [span for span in spans if span[0] <= year]
    if current := [fit for _, last, fit, _ in begun if (last or year) >= year]:
        return PickedFit(current[-1], service_warning(current[-1], year, starts=False))
    first, last, fit, name = (begun or spans[:1])[-1]
    years = format_years(first or None, last)
    return PickedFit(fit, f"{name} has no fit for {year}. The nearest is {fit['name']}, {years}.")


def service_warning(record: Record, year: int, *, starts: bool = True) -> str | None:
    """Return a warning if a ship, aircraft or weapon was not in service in that year, or else None.

    Without `starts`, only the end of its service counts.
    """
    first, last = first_year(record), record.get("out_of_service_year")
    if starts and first and year < first:
        if year < (entered := record.get("in_service_year") or 0):
            return f"{record['name']} was not in service in {year}: it entered service in {entered}."
        return f"{record['name']} shows its class from {first}, and not as it was in {year}."
    if last and year > last:
        return f"{record['name']} was not in service in {year}: it left service in {last}."
    return None


def format_years(first: int | None, last: int | None) -> str:
    """Return a span of years as `1987-2003`, `from 1987` or `to 2003`, or "" if both are unknown."""
    if first and last:
        return f"{first}-{last}"
    return f"from {first}" if first else f"to {last}" if last else ""
