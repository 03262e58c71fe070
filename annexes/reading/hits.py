"""What a search finds, and which of a class's fits stand for it among the results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules import fits
from rules.names import fold
from rules.picking import root_most
from rules.platform_index import PlatformIndex
from rules.records import Record
from rules.references import Reference


@dataclass(frozen=True, slots=True)
class Hit:
    collection: str
    key: str
    name: str
    nation: str | None
    type: str | None
    matched: str
    """The name, alias, or hull's name or number that matched."""

    hull: str | None = None
    hull_number: str | None = None
    from_year: int | None = None
    to_year: int | None = None
    """The years of the hull in this fit, or else of the fit, or of the class if it stands for that."""

    has_hull_years: bool = False
    """The years are the hull's own."""

    fit_count: int = 1
    """How many fits its class has."""

    @property
    def reference(self) -> Reference:
        return Reference.of(self.collection, self.key)

    @property
    def hull_label(self) -> str:
        """Return the hull's name and number, such as `Sheffield D80`, or "" if no hull matched."""
        return fits.name_and_number({"name": self.hull, "number": self.hull_number})

    @property
    def years(self) -> str:
        """Return the years as text. Beside a hull that has none of her own, they start with `class`."""
        years = fits.format_years(self.from_year, self.to_year)
        return f"class {years}" if years and self.hull and not self.has_hull_years else years


def with_hull(hit: Hit, hull: Record | None) -> Hit:
    return replace(hit, hull=hull["name"], hull_number=hull["number"]) if hull else hit


def with_years(hit: Hit, index: PlatformIndex, year: int | None) -> Hit:
    """Return the hit with its years and its class's count of fits. With no `year`, a root has the class's."""
    members = index.fits(hit.reference)
    if not members:
        return hit
    spans = [span for span in fits.dated_hulls(members, hit.hull_label) if span.fit["key"] == hit.key]
    if spans:
        span = fits.nearest_span(spans, year) if year else spans[0]
        first, last = fits.hull_years(members, span)
    elif not year and index.root(hit.reference) == hit.reference:
        first, last = fits.service_years(members)
    else:
        first, last = fits.fit_years(members, index.outlines[hit.reference])
    return replace(hit, from_year=first, to_year=last, has_hull_years=bool(spans), fit_count=len(members))


def choose_fits(
    matches: Sequence[Hit], index: PlatformIndex, year: int | None
) -> Iterator[tuple[Reference, Record | None, Hit]]:
    """Yield the fits to show of a class, each with any hull, and the hit that found it.

    `matches` are the class's equally good hits, best first. A dated hull gives each of her fits, and any
    other match the one nearest to the root. A year picks one.
    """
    best, members = matches[0], index.fits(matches[0].reference)
    if spans := fits.dated_hulls(members, best.hull_label):
        for span in [fits.nearest_span(spans, year)] if year else spans:
            yield Reference.of(best.collection, span.fit["key"]), span.hull, best
        return
    alike = {hit.reference: hit for hit in matches if fold(hit.hull or "") == fold(best.hull or "")}
    hit = alike[root_most([*alike], index.outlines.get)[0]]
    if year and (hit.hull or index.root(hit.reference) == hit.reference):
        yield Reference.of(hit.collection, fits.pick_fit(members, year).record["key"]), None, hit
    else:
        yield hit.reference, None, hit
