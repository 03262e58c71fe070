"""Searching every collection by name or by words, with case, accents and a typo forgiven."""

import re
from collections import defaultdict
from collections.abc import Collection as Names
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from annexes.models import Aircraft, Name
from annexes.reading import lookup
from annexes.reading.hits import Hit, choose_fits, with_hull, with_years
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.store.platforms import platform_index
from rules.collections import PLATFORMS
from rules.fits import name_and_number
from rules.names import fold
from rules.platform_index import NAVY_PREFIXES, PlatformIndex
from rules.records import Record
from rules.references import Reference
from rules.ship_types import family_of_word, type_of

LONGEST_QUERY = 200
MOST_WORDS = 8
_STOP_WORDS = {"class", "classes", "the", "with", *NAVY_PREFIXES}


class _Quality(IntEnum):
    """How well a record matches, best first."""

    EQUAL = 0
    START = 1
    WORDS = 2
    WITHIN = 3
    DESCRIBED = 4
    TYPO = 5


_Ranked = tuple[_Quality, int, Hit]


@dataclass(frozen=True)
class _SearchIndex:
    """The records by `whole` name or key, by the `words` of their names, and by words that describe them."""

    records: dict[Reference, Hit]
    numbers: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))
    """The hulls by number, and by name and number. A number with a typo is another ship's."""
    whole: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))
    words: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))
    described: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))


def search(view: View, text: str, among: Sequence[str], limit: int | None, year: int | None) -> list[Hit]:
    """Return the visible records that match the text by name, hull or description, best first."""
    text, terms, index = text[:LONGEST_QUERY], _build_index(*documents.stamp()), platform_index(view.at)
    words = [word for word in _split_words(text) if word not in _STOP_WORDS][:MOST_WORDS]
    spellings = {fold(text), "".join(words)} - {""}
    ranked = [match for spelling in spellings for match in _match_names(terms, spelling)]
    ranked += _match_words(terms, words)
    classes = _best_of_each_class((match for match in ranked if match[2].collection in among), index)
    shown = {root: _hits_to_show(terms, matches, index, year) for root, matches in classes.items()}
    hits: dict[Reference, Hit] = {}
    for reference, hull, _ in lookup.choices(view, text, among, year) if spellings else ():
        if reference in terms.records:
            found = shown.get(index.root(reference), [])
            record = terms.records[reference]
            unlisted = replace(record, matched=found[0].matched) if found else record
            own = next((hit for hit in found if hit.reference == reference), unlisted)
            hits[reference] = with_hull(own, hull)
    for hit in chain.from_iterable(shown.values()):
        hits.setdefault(hit.reference, hit)
    return [with_years(hits[reference], index, year) for reference in view.filter_present(hits)[:limit]]


def _best_of_each_class(ranked: Iterable[_Ranked], index: PlatformIndex) -> dict[Reference, list[Hit]]:
    """Return the hits that match each class best, under its root, with the best class first."""
    classes: dict[Reference, tuple[_Quality, list[Hit]]] = {}
    for quality, _, hit in sorted(ranked, key=_sort_key):
        best, hits = classes.setdefault(index.root(hit.reference), (quality, []))
        if quality is best:
            hits.append(hit)
    return {root: hits for root, (_, hits) in classes.items()}


def _hits_to_show(
    terms: _SearchIndex, matches: list[Hit], index: PlatformIndex, year: int | None
) -> list[Hit]:
    """Return the hits that stand for one class, from its best matches."""
    if not index.has_other_fits(matches[0].reference):
        return matches[:1]
    hits = []
    for reference, hull, found in choose_fits(matches, index, year):
        fit = terms.records.get(reference, found)
        hits.append(with_hull(replace(found, key=fit.key, name=fit.name, type=fit.type), hull))
    return hits


def find_by_words(view: View, text: str, among: Names[str]) -> list[Reference]:
    """Return every record with all these words in one of its names: each Exocet, each Sidewinder."""
    terms = _build_index(*documents.stamp())
    per_word = [set(terms.words.get(word, ())) for word in _split_words(text[:LONGEST_QUERY])]
    hits = {*terms.whole.get(fold(text), ()), *(set.intersection(*per_word) if per_word else ())}
    return view.filter_present(sorted({hit.reference for hit in hits if hit.collection in among}))


def _sort_key(ranked: _Ranked) -> tuple[bool | int | str, ...]:
    """Return a key that puts exact names first and typos last. Between them platforms lead, sources trail."""
    fit, distance, hit = ranked
    rest = (hit.collection not in PLATFORMS, fit, distance, hit.matched != hit.name, hit.collection, hit.key)
    return fit is _Quality.TYPO, hit.collection == "sources", fit is not _Quality.EQUAL, *rest, hit.matched


def _match_names(terms: _SearchIndex, wanted: str) -> Iterator[_Ranked]:
    """Yield (fit, tie-breaker, hit) for each name or key that contains `wanted` or is a typo away from it."""
    for term, hits in terms.whole.items():
        if wanted in term:
            fit = (
                _Quality.EQUAL
                if term == wanted
                else _Quality.START
                if term.startswith(wanted)
                else _Quality.WITHIN
            )
            yield from ((fit, len(term), hit) for hit in hits)
    for term, hits in terms.numbers.items() if wanted[-1].isdigit() else ():
        if term.startswith(wanted):
            yield from (
                (_Quality.EQUAL if term == wanted else _Quality.WITHIN, len(term), hit) for hit in hits
            )
    for term, distance in _close_spellings(wanted, terms.whole):
        yield from ((_Quality.TYPO, distance, hit) for hit in terms.whole[term])


def _match_words(terms: _SearchIndex, words: list[str]) -> Iterator[_Ranked]:
    """Yield (fit, tie-breaker, hit) for each record that every word matches, with its worst word's fit."""
    per_word = [_match_word(terms, word) for word in words]
    for record in set.intersection(*map(set, per_word)) if per_word else ():
        fits = [matches[record] for matches in per_word]
        yield max(fit for fit, _ in fits), 3, min(fits, key=lambda pair: pair[0])[1]


def _match_word(terms: _SearchIndex, word: str) -> dict[tuple[str, str], tuple[_Quality, Hit]]:
    """Return the best fit and hit of each record that a word matches. Typos are the last resort."""
    stem = word.removesuffix("s") if len(word) > 4 else word
    matches: dict[tuple[str, str], tuple[_Quality, Hit]] = {}
    for fit, spellings in ((_Quality.WORDS, terms.words), (_Quality.DESCRIBED, terms.described)):
        for term in spellings:
            if term == word or (len(stem) > 2 and term.startswith(stem) and not word[-1].isdigit()):
                for hit in spellings[term]:
                    matches.setdefault((hit.collection, hit.key), (fit, hit))
    for hit in terms.described.get(fold(family_of_word(word) or ""), ()):
        matches.setdefault((hit.collection, hit.key), (_Quality.DESCRIBED, hit))
    for spellings in () if matches else (terms.words, terms.described):
        for term, _ in _close_spellings(word, spellings):
            for hit in spellings[term]:
                matches.setdefault((hit.collection, hit.key), (_Quality.TYPO, hit))
    return matches


def _close_spellings(wanted: str, spellings: dict[str, list[Hit]]) -> list[tuple[str, int]]:
    """Return (term, edit distance) for terms a typo or two from `wanted`, or [] if it has under 4 letters."""
    if len(wanted) < 4:
        return []
    max_edits = 1 if len(wanted) < 9 else 2
    near = process.extract(wanted, spellings.keys(), scorer=OSA.distance, score_cutoff=max_edits, limit=None)
    return [(term, int(distance)) for term, distance, _ in near]


def _split_words(text: str) -> list[str]:
    """Split text into folded words. SS-N-22 is one word, and Kirov-class is two."""
    words = re.split(r"[\s(),;]+|(?<=[a-z]{2})-(?=[a-z]{3})", text)
    return [folded for word in words if (folded := fold(word))]


@lru_cache(maxsize=1)
def _build_index(epoch: str, change: int) -> _SearchIndex:
    """Build the search index of all live records. It is cached, and the arguments are only the cache key."""
    columns = ("collection", "key", "text", "rank", "nation", "type")
    rows = list(Name.objects.filter(retired=False).values_list(*columns))
    records = {
        Reference.of(name, key): Hit(name, key, text, nation, kind, text)
        for name, key, text, rank, nation, kind in rows
        if rank == Name.Rank.NAME
    }
    terms, nations = _SearchIndex(records), defaultdict[str | None, str](str)
    names: dict[tuple[Reference, str], Record | None] = {}
    for collection, key, text, *_ in rows:
        names[Reference.of(collection, key), text] = None
        if collection == "nations":
            nations[key] += f" {text}"
    for reference, hull in _listed_hulls(records):
        if names.get((reference, hull["name"])) is None:
            names[reference, hull["name"]] = hull
        for term in {fold(hull["number"]), fold(name_and_number(hull))} if hull["number"] else ():
            terms.numbers[term].append(with_hull(replace(records[reference], matched=hull["number"]), hull))
    for (reference, text), named_hull in names.items():
        if hit := records.get(reference):
            hit = hit if text == hit.name else with_hull(replace(hit, matched=text), named_hull)
            for term in {fold(text), hit.key.replace("-", "")} if text == hit.name else [fold(text)]:
                terms.whole[term].append(hit)
            for word in _split_words(text):
                terms.words[word].append(hit)
    nations["su"] += " Russia Russian"
    aircraft = Aircraft.objects.values_list("key", "mission", "kind")
    roles = {key: f"{mission or ''} {kind or ''}" for key, mission, kind in aircraft}
    for hit in records.values():
        role = roles.get(hit.key, "") if hit.collection == "aircraft" else ""
        for word in _descriptive_words(hit.collection, hit.type, f"{nations[hit.nation]} {role}"):
            terms.described[word].append(hit)
    return terms


def _listed_hulls(references: Iterable[Reference]) -> Iterator[tuple[Reference, Record]]:
    """Yield each named hull of these records, with the record that lists her."""
    outlines = platform_index(None).outlines
    for reference in references:
        yield from (
            (reference, hull) for hull in outlines.get(reference, {}).get("hulls", ()) if hull["name"]
        )


@lru_cache(maxsize=4096)
def _descriptive_words(collection: str, code: str | None, extra: str) -> frozenset[str]:
    """Return the words that describe a record: its kind, its type code spelled out, and those of `extra`."""
    kind = type_of(code) if code and collection == "ships" else None
    type_words = f"{kind.words} {kind.family} {fold(kind.family)}" if kind else ""
    return frozenset(_split_words(f"{COLLECTIONS[collection].singular} {code or ''} {type_words} {extra}"))
