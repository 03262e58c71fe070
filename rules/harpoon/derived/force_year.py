"""Warnings about what a force has that was not in service in its year."""

from collections.abc import Iterator, Sequence

from rules import fits
from rules.fitted_systems import systems_of
from rules.force_units import find_load_index, load_names
from rules.harpoon.mounts import fired_by
from rules.harpoon.units.condition import Lookup, UnitCondition
from rules.load_years import is_available, load_year
from rules.names import fold
from rules.records import Record
from rules.records.parts import UnitEntry
from rules.references import Reference


def year_warnings(force: Record, lookup: Lookup) -> list[str]:
    """Return one warning for each class, hull, load and weapon that is out of place in the force's year.

    A record that `lookup` does not find gives none.
    """
    if not (year := force.get("year")):
        return []
    warnings: list[str | None] = []
    for unit in force["units"]:
        if platform := lookup(unit["platform"]):
            warnings.append(_platform_warning(unit, platform, year))
            warnings.append(_load_warning(unit, platform, year, lookup))
            weapons = filter(None, map(lookup, _weapons_of(unit, platform)))
            aircraft = [*filter(None, map(lookup, _own_aircraft(unit, platform, force["units"])))]
            warnings += (fits.service_warning(record, year) for record in [*weapons, *aircraft])
            if not (unit["loadout"] or unit.get("weapons")):
                warnings.append(_no_load_warning(platform, year, lookup))
            warnings += (_no_load_warning(record, year, lookup) for record in aircraft)
    return list(dict.fromkeys(filter(None, warnings)))


def hull_name(unit: Record | UnitEntry, class_fits: list[Record]) -> str:
    """Return the unit's own name if these fits list a hull of that name, or else its hull number or ""."""
    name = unit["name"] or ""
    return name if fits.hull_spans(class_fits, name) else unit["hull_number"] or ""


def _platform_warning(unit: UnitEntry, platform: Record, year: int) -> str | None:
    """Return a warning if the year is outside a dated hull's years in this fit, or else the fit's own."""
    if not (spans := fits.dated_hulls([platform], hull_name(unit, [platform]))):
        return fits.service_warning(platform, year)
    span = fits.nearest_span(spans, year)
    if span.covers(year):
        return None
    years = fits.format_years(span.first, span.last)
    return (
        f"{span.hull['name']} was not as {platform['name']} shows her in {year}: her years in it are {years}."
    )


def _load_warning(unit: UnitEntry, aircraft: Record, year: int, lookup: Lookup) -> str | None:
    """Return a warning if the unit's chosen load has a weapon of a later year."""
    index = find_load_index(aircraft, unit["loadout"]) if unit["loadout"] else None
    if index is None or is_available(first := load_year(aircraft["loadouts"][index], lookup), year):
        return None
    return f"The load {load_names(aircraft)[index]} of {aircraft['name']} is not available until {first}."


def _no_load_warning(platform: Record, year: int, lookup: Lookup) -> str | None:
    """Return a warning if an aircraft was in service in the year, but all of its loads came later."""
    firsts = [load_year(load, lookup) for load in platform.get("loadouts") or ()]
    if (
        not firsts
        or any(is_available(first, year) for first in firsts)
        or fits.service_warning(platform, year)
    ):
        return None
    return (
        f"{platform['name']} has no load in {year}: its first is available from {min(filter(None, firsts))}."
        " Give it a load of its own, or it flies without one."
    )


def _own_aircraft(unit: UnitEntry, ship: Record, units: Sequence[UnitEntry]) -> list[str]:
    """Return the references of a ship's usual aircraft, or [] if the force puts others aboard."""
    name = fold(unit["name"] or ship["name"])
    if any(other["side"] == unit["side"] and fold(other["aboard"] or "") == name for other in units):
        return []
    systems = (system for system in systems_of(ship) if system not in UnitCondition.of(unit).without)
    return [system for system in systems if Reference(system).collection == "aircraft"]


def _weapons_of(unit: UnitEntry, platform: Record) -> Iterator[str]:
    """Yield the references of a unit's weapons, but for those that it is without or has no round of."""
    own = {store["weapon"]: store["count"] for store in unit.get("weapons") or ()}
    lacked = {*UnitCondition.of(unit).without, *(weapon for weapon, count in own.items() if not count)}
    index = find_load_index(platform, unit["loadout"]) if unit["loadout"] else None
    loaded = [] if index is None else [store["weapon"] for store in platform["loadouts"][index]["weapons"]]
    mounted = [weapon for mount in platform.get("mounts") or () for weapon in fired_by(mount)]
    return (weapon for weapon in [*mounted, *loaded, *own] if weapon not in lacked)
