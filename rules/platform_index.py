"""An index of ships and aircraft by class and by hull, which spares a lookup from reading them all."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.fits import class_key, in_order, is_fit_of
from rules.names import fold
from rules.records import Record
from rules.references import Reference

OUTLINE = ("key", "name", "nation", "variant_of", "fit_year", "in_service_year", "out_of_service_year")
"""The fields that the index keeps of each record, beside a ship's hulls."""

NAVY_PREFIXES = {
    "uss": ("us",),
    "usns": ("us",),
    "hms": ("gb", "se"),
    "rfa": ("gb",),
    "hmas": ("au",),
    "hmcs": ("ca",),
    "hmnzs": ("nz",),
    "ara": ("ar",),
    "ins": ("in", "il"),
}
"""The nations whose ships have each prefix."""

_DESIGNATION = re.compile(r"[A-Za-z/]+[- ]?\d+")


class _Term(NamedTuple):
    """What records are filed under: a `hull`'s name, her `number`, a `designation`, or their `parent`."""

    kind: str
    text: str


@dataclass(frozen=True)
class PlatformIndex:
    """The ships and aircraft of one state of the catalog. It never changes, so threads may share it."""

    outlines: Mapping[str, Record] = field(default_factory=dict)
    _filed: Mapping[_Term, tuple[Reference, ...]] = field(default_factory=dict)

    def updated(self, records: Mapping[str, Record | None]) -> "PlatformIndex":
        """Return a copy that has these records, by reference, in place of its own. None removes one."""
        outlines = dict(self.outlines)
        changed: dict[_Term, list[Reference]] = defaultdict(list)
        for text, record in records.items():
            reference = Reference(text)
            if old := outlines.pop(reference, None):
                for term in _terms_of(reference, old):
                    changed.setdefault(term, [])
            if record:
                outline = {name: record.get(name) for name in OUTLINE} | {"hulls": record.get("hulls", ())}
                outlines[reference] = outline
                for term in set(_terms_of(reference, outline)):
                    changed[term].append(reference)
        filed = dict(self._filed)
        for term, added in changed.items():
            filed[term] = (*(other for other in filed.get(term, ()) if other not in records), *added)
        return PlatformIndex(outlines, filed)

    def root(self, reference: Reference) -> Reference:
        """Return the record that a fit's class goes back to. Any other record is its own root."""
        if not self.outlines.get(reference, {}).get("fit_year"):
            return reference
        key = class_key(self.outlines[reference], by_key(self.outlines.get, reference.collection))
        return Reference.of(reference.collection, key)

    def fits(self, reference: Reference) -> list[Record]:
        """Return the outlines of the fits of a record's class, earliest first, or [] if it is not indexed."""
        members = [self.root(reference)] if reference in self.outlines else []
        for parent in members:
            for child in self._filed.get(_Term("parent", parent), ()):
                if child not in members and is_fit_of(self.outlines[child], self.outlines[parent]):
                    members.append(child)
        return in_order([self.outlines[member] for member in members])

    def has_other_fits(self, reference: Reference) -> bool:
        """Return True if the record's class has more fits than this one."""
        has_kin = _Term("parent", reference) in self._filed or self.root(reference) != reference
        return has_kin and len(self.fits(reference)) > 1

    def with_hull_name(self, name: str) -> tuple[Reference, ...]:
        """Return the ships that list a hull of this name."""
        return self._filed.get(_Term("hull", fold(name)), ())

    def with_hull_number(self, number: str) -> tuple[Reference, ...]:
        """Return the ships that list a hull of this number, or of this name and number."""
        return self._filed.get(_Term("number", fold(number)), ())

    def with_designation(self, designation: str) -> tuple[Reference, ...]:
        """Return the aircraft whose name starts with a designation: the F-15C Eagle, for F-15."""
        return self._filed.get(_Term("designation", fold(designation)), ())


def by_key(lookup: Callable[[str], Record | None], collection: str) -> Callable[[str], Record | None]:
    """Return a function that finds a collection's record by its key, from one that takes a reference."""
    return lambda key: lookup(f"{collection}/{key}")


def _terms_of(reference: Reference, outline: Record) -> Iterator[_Term]:
    """Yield each term that a record is filed under."""
    if outline["variant_of"]:
        yield _Term("parent", f"{reference.collection}/{outline['variant_of']}")
    if reference.collection == "aircraft" and (match := _DESIGNATION.match(outline["name"] or "")):
        yield _Term("designation", fold(match[0]))
    for hull in outline["hulls"]:
        if name := fold(hull["name"] or ""):
            yield _Term("hull", name)
        if number := fold(hull["number"] or ""):
            yield _Term("number", number)
            yield _Term("number", name + number)
