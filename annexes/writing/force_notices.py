"""The notices about a force's year that need more of the catalog than the force itself refers to."""

from collections.abc import Iterator

from annexes.problems import Kind
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from rules import fits
from rules.harpoon.derived.force_year import hull_name, year_warnings
from rules.messages import Message
from rules.records import Record
from rules.references import Reference


def add_year_notices(entry: DraftEntry, catalog: Catalog) -> None:
    """Add notices of the classes' weapons that were not in service, and of fits of other years."""
    force = catalog.get(entry.reference)
    if not force or not force["year"]:
        return
    # Compiling the force warns of the records that it refers to itself.
    direct = {reference: catalog.get(reference) for reference in entry.collection.references(force)}
    catalog.load_related(direct)
    said = year_warnings(force, lambda reference: direct.get(Reference(reference)))
    for text in year_warnings(force, catalog.get):
        if text not in said:
            entry.notice(("units",), text, Kind.DERIVED, label=entry.collection.label_of("units"))
    before = catalog.before(entry.reference)
    settled = before["units"] if before and before["year"] == force["year"] else []
    known = {(unit["platform"], unit["name"], unit["hull_number"]) for unit in settled}
    notices = {
        text: index
        for index, unit in reversed(list(enumerate(force["units"])))
        if (unit["platform"], unit["name"], unit["hull_number"]) not in known
        for text in _fit_notices(unit, force["year"], catalog)
    }
    for text, index in reversed(notices.items()):
        entry.notice(("units", index), text, Kind.OTHER)


def _fit_notices(unit: Record, year: int, catalog: Catalog) -> Iterator[str]:
    """Yield a notice if the year picks another fit for the unit, or one that does not list her."""
    platform = Reference(unit["platform"])
    class_fits = list(catalog.platforms.fits(platform))
    if len(class_fits) < 2:
        return
    hull = hull_name(unit, class_fits)
    picked, warning = fits.pick_fit(class_fits, year, hull)
    if picked["key"] != platform.key:
        name = unit["name"] or "A unit"
        text = "{} is entered as {}, but {} would pick {}."
        yield Message(text, name, platform, year, Reference.of(platform.collection, picked["key"]))
    elif warning and warning != fits.service_warning(picked, year) and not fits.dated_hulls(class_fits, hull):
        yield warning
