"""Choosing the ship or aircraft that a name and a year mean. Reading and writing both ask here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules import fits
from rules.errors import RuleError, quoted
from rules.messages import Message, join_messages
from rules.names import fold
from rules.platform_index import NAVY_PREFIXES, PlatformIndex, by_key
from rules.records import Record
from rules.references import Reference

MOST_CHOICES = 12
_AS_AIRCRAFT = re.compile(r"[ABCEFPS]-\d+", re.IGNORECASE)

FindNamed = Callable[[str], Sequence[Reference]]
"""Returns the records that tie as the best match for a key, a name or an alias."""


class Pick(NamedTuple):
    reference: Reference
    hull: Record | None = None
    """The hull whose name or number picked the record."""

    warning: str | None = None
    """Why the record is only the nearest to the year."""


class Undecided(RuleError):
    """A name fits several classes, and nothing tells which is meant. The message lists them."""


class _Candidate(NamedTuple):
    """A class that a name may mean."""

    reference: Reference
    """Its fit when no year is given."""

    hull: str = ""
    """The text that finds the hull in it, if one is meant."""


def root_most(references: Sequence[Reference], lookup: Callable[[str], Record | None]) -> list[Reference]:
    """Keep one of these records for each class: the nearest to its root. `lookup` takes a reference."""
    best: dict[Reference, tuple[int, int, Reference]] = {}
    for reference in references:
        record = lookup(reference) or {"key": reference.key}
        line = fits.keys_to_root(record, by_key(lookup, reference.collection))
        root = Reference.of(reference.collection, line[-1])
        rank = len(line), record.get("fit_year") or 0, reference
        best[root] = min(best.get(root, rank), rank)
    return sorted(reference for *_, reference in best.values())


@dataclass(frozen=True)
class Picker:
    """Picks among the records of the collections `among`, for one year or for none."""

    index: PlatformIndex
    find_named: FindNamed
    among: Sequence[str]
    year: int | None = None
    own_name: str = ""
    """A unit's own name or number. If it is a hull of the class, her dates pick the fit."""

    def pick(self, text: str) -> Pick | None:
        """Return what the text means, or None if nothing has that name. Raises `Undecided`."""
        candidates = self._possible(text)
        if len(candidates) > 1:
            when = f" in {self.year}" if self.year else ""
            template = "{} fits several records{}. Name one of them: {}."
            raise Undecided(Message(template, quoted(text), when, self._list(candidates)))
        if not candidates:
            return None
        picked = self._pick_fit(candidates[0])
        if picked.hull and self._may_be_aircraft(text, picked.hull):
            template = "No aircraft is called {}. For the ship of that number, write {}."
            raise Undecided(Message(template, quoted(text), fits.name_and_number(picked.hull)))
        if picked.warning and not picked.hull and (others := self._serving_namesakes(text, picked.reference)):
            template = "{} A ship of that name may have served in {}."
            return picked._replace(warning=Message(template, picked.warning, self._list(others)))
        return picked

    def pick_for_force(self, text: str) -> Pick | None:
        """Pick as a force does, where a key or the name of a later fit means exactly that record."""
        named = self._one_per_class(self.find_named(text))
        if len(named) == 1 and (text == named[0].key or self.index.root(named[0]) != named[0]):
            return Pick(named[0])
        return self.pick(text)

    def choices(self, text: str) -> list[Pick]:
        """Return what `pick` gives, or else each of the records that it asks about."""
        return [*map(self._pick_fit, self._possible(text))]

    def _possible(self, text: str) -> list[_Candidate]:
        """Return the classes that the text may mean in the year."""
        candidates = self._find_candidates(text)
        return self._narrow(text, candidates, self.year) if self.year and len(candidates) > 1 else candidates

    def _may_be_aircraft(self, text: str, hull: Record) -> bool:
        """Return True if a hull's number was written as an aircraft's is, and hers is not: F-15 for F15."""
        is_spelled_so = _AS_AIRCRAFT.fullmatch(text) and "-" not in (hull["number"] or "")
        return bool(is_spelled_so) and "aircraft" in self.among and fold(text) != fold(hull["name"])

    def _serving_namesakes(self, text: str, reference: Reference) -> list[_Candidate]:
        """Return the other classes that have a hull of this name, and were in service in the year."""
        others = (
            hull for hull in self._find_hulls(text) if hull.reference.collection == reference.collection
        )
        return [
            other
            for other in others
            if self.index.root(other.reference) != self.index.root(reference)
            and fits.is_in_service(self.index.fits(other.reference), self.year or 0, text)
        ]

    def _is_own_name(self, text: str, reference: Reference) -> bool:
        """Return True if the text is the record's key or name, and not just an alias or a hull's name."""
        name = self.index.outlines.get(reference, {}).get("name") or ""
        without_nation = text.rpartition(" (")[0]
        return text in (reference, reference.key) or fold(name) in (fold(text), fold(without_nation))

    def _find_candidates(self, text: str) -> list[_Candidate]:
        """Return the classes by name or alias, else by hull. With a year, hulls rival a ship's alias."""
        named = self._one_per_class(self.find_named(text))
        if not named:
            return self._find_hulls(text) or self._find_in_navy(text)
        candidates = [_Candidate(reference) for reference in named]
        if not self.year or any(ref.collection != "ships" or self._is_own_name(text, ref) for ref in named):
            return candidates
        hulls = {self.index.root(hull.reference): hull for hull in self._find_hulls(text)}
        aliased = [
            _Candidate(reference, text if hulls.pop(self.index.root(reference), None) else "")
            for reference in named
        ]
        if len(aliased) == 1 and not hulls and not fits.dated_hulls(self.index.fits(named[0]), text):
            # Many a class has its first ship's name as an alias.
            return candidates
        return [*aliased, *hulls.values()]

    def _find_hulls(self, text: str) -> list[_Candidate]:
        """Return the classes with a hull of this name, or else of this number."""
        if "ships" not in self.among:
            return []
        by_name = self.index.with_hull_name(text)
        ships = self._one_per_class(by_name or self.index.with_hull_number(text))
        # F-15 is a fighter as well as a frigate's pennant.
        aircraft = (
            self.index.with_designation(text) if ships and not by_name and "aircraft" in self.among else ()
        )
        return [*map(_Candidate, self._one_per_class(aircraft)), *(_Candidate(ship, text) for ship in ships)]

    def _find_in_navy(self, text: str) -> list[_Candidate]:
        """Return the classes for a name after a navy's prefix, such as HMS: by hull, or else by name."""
        prefix, _, name = text.partition(" ")
        nations = NAVY_PREFIXES.get(fold(prefix))
        if not nations or not fold(name):
            return []

        def in_navy(candidate: _Candidate) -> bool:
            nation = self.index.outlines.get(candidate.reference, {}).get("nation")
            return candidate.reference.collection == "ships" and nation in nations

        named = map(_Candidate, self._one_per_class(self.find_named(name.strip())))
        return [*filter(in_navy, self._find_hulls(name))] or [*filter(in_navy, named)]

    def _one_per_class(self, references: Sequence[Reference]) -> list[Reference]:
        return root_most(references, self.index.outlines.get)

    def _narrow(self, text: str, candidates: list[_Candidate], year: int) -> list[_Candidate]:
        """Keep the candidates that the year, or the unit's own name, leaves possible."""
        if any(candidate.reference not in self.index.outlines for candidate in candidates):
            return candidates
        classes = {candidate: self.index.fits(candidate.reference) for candidate in candidates}
        owners = [candidate for candidate in candidates if fits.hull_spans(classes[candidate], self.own_name)]
        candidates = owners or candidates
        serving = [
            candidate
            for candidate in candidates
            if fits.is_in_service(classes[candidate], year, candidate.hull)
        ]
        if not serving:
            named = self._one_per_class(self.find_named(text))
            return [candidate for candidate in candidates if candidate.reference in named] or candidates
        # A navy has one ship of a name at a time, so a hull's own dates rule out its other classes.
        dated = [candidate for candidate in serving if fits.dated_hulls(classes[candidate], candidate.hull)]
        navies = {classes[candidate][0]["nation"] for candidate in dated}
        return [
            candidate
            for candidate in serving
            if candidate in dated or classes[candidate][0]["nation"] not in navies
        ]

    def _pick_fit(self, candidate: _Candidate) -> Pick:
        """Return the fit of a class that the year picks, with the hull as that fit lists her."""
        reference, warning = candidate.reference, None
        members = self.index.fits(reference)
        if self.year and members:
            hull = self.own_name if fits.hull_spans(members, self.own_name) else candidate.hull
            fit, warning = fits.pick_fit(members, self.year, hull)
            reference = Reference.of(reference.collection, fit["key"])
        spans = fits.hull_spans(members, candidate.hull)
        spans = [span for span in spans if span.fit["key"] == reference.key] or spans
        span = fits.nearest_span(spans, self.year) if spans and self.year else next(iter(spans), None)
        return Pick(reference, span.hull if span else None, warning)

    def _list(self, candidates: Sequence[_Candidate]) -> Message:
        return join_messages([*map(self._describe, sorted(candidates))], limit=MOST_CHOICES)

    def _describe(self, candidate: _Candidate) -> str:
        """Return a candidate as a choice, such as `ships/gb-type-42 (Sheffield D80, 1975-1982)`."""
        members = self.index.fits(candidate.reference)
        spans = fits.hull_spans(members, candidate.hull)
        has_years = members and (spans or self.year)
        years = fits.format_years(*fits.service_years(members, candidate.hull)) if has_years else ""
        details = ", ".join(filter(None, [fits.name_and_number(spans[0].hull) if spans else "", years]))
        return Message("{} ({})", candidate.reference, details) if details else candidate.reference
