"""A class's timeline of fits, and how a fit differs from its parent."""

from collections.abc import Sequence
from dataclasses import dataclass

from annexes.reading import Reader
from annexes.reading.difference_text import DiffRow, format_diffs
from annexes.reading.differences import Comparison, Difference
from annexes.schema.collections import collection_of
from annexes.writing.inheritance import differing_values
from rules.basis import ESTIMATED
from rules.fits import first_year, format_years, name_and_number
from rules.records import Record
from rules.references import Reference

_MOST_HULLS = 12


@dataclass(frozen=True)
class TimelineEntry:
    reference: Reference
    name: str
    year: int | None
    basis: str
    """That of the year."""
    hulls: list[str]
    """The first of the hulls that have years in this fit."""
    more_hulls: int


@dataclass(frozen=True)
class ParentComparison:
    reference: Reference
    name: str
    rows: list[DiffRow]


def timeline(reader: Reader, reference: Reference) -> list[TimelineEntry]:
    """Return an entry for each fit of the record's class, earliest first, or [] if it has one undated fit."""
    fits = reader.fits(reference)
    return [_entry(reference.collection, fit) for fit in fits if fits[1:] or fit.get("fit_year")]


def _entry(collection: str, fit: Record) -> TimelineEntry:
    dated = _dated_hulls(fit.get("hulls", ()))
    is_estimate = ("fit_year" if fit.get("fit_year") else "in_service_year") in fit["estimated"]
    reference, basis = Reference.of(collection, fit["key"]), ESTIMATED if is_estimate else ""
    return TimelineEntry(
        reference, fit["name"], first_year(fit), basis, dated[:_MOST_HULLS], len(dated[_MOST_HULLS:])
    )


def _dated_hulls(hulls: Sequence[Record]) -> list[str]:
    """Return the name, number and years of each hull that has years."""
    spans = ((hull, format_years(hull.get("from_year"), hull.get("to_year"))) for hull in hulls)
    return [f"{name_and_number(hull)}, {years}" for hull, years in spans if years]


def compare_with_parent(reader: Reader, reference: Reference, document: Record) -> ParentComparison | None:
    """Return the figures and lines in which a fit or a follower differs from its parent, or else None."""
    if not (document.get("variant_of") and (document.get("follows") or document.get("fit_year"))):
        return None
    collection, parent = collection_of(reference), Reference.of(reference.collection, document["variant_of"])
    theirs, ours = collection.record_of(reader.document(parent)), collection.record_of(document)
    differences = [
        Difference(name, collection.fields[name].label, old, new)
        for name, (old, new) in differing_values(collection, theirs, ours).items()
        # Another game's figures that were entered for the parent alone say nothing about the refit.
        if not (collection.fields[name].system and new is None)
    ]
    [diff] = format_diffs([Comparison(reference, ours["name"], "", differences, [])], reader.names)
    return ParentComparison(parent, theirs["name"], diff.fields)
