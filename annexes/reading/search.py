"""Searching every collection by name or by words, with case, accents and a typo forgiven."""

import re
from collections import defaultdict
from collections.abc import Collection as Names
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from annexes.models import Aircraft, Name, Ship
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from rules.collections import PLATFORMS
from rules.names import fold
from rules.references import Reference
from rules.ship_types import family_of_word, type_of

LONGEST_QUERY = 200
MOST_WORDS = 8
_STOP_WORDS = {"class", "classes", "the", "with", "uss", "hms", "hmas", "hmcs", "ara", "ins"}


@dataclass(frozen=True, slots=True)
class Hit:
    collection: str
    key: str
    name: str
    nation: str | None
    type: str | None
    matched: str
    """The name, alias or hull's name that matched."""

    @property
    def reference(self) -> Reference:
        return Reference.of(self.collection, self.key)


class _Fit(IntEnum):
    """How well a record matches, best first."""

    EQUAL = 0
    START = 1
    WORDS = 2
    WITHIN = 3
    DESCRIBED = 4
    TYPO = 5


_Ranked = tuple[_Fit, int, Hit]


@dataclass(frozen=True)
class _SearchIndex:
    """The records by `whole` name or key, by the `words` of their names, and by words that describe them."""

    whole: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))
    words: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))
    described: dict[str, list[Hit]] = field(default_factory=lambda: defaultdict(list))


def search(view: View, text: str, among: Names[str], limit: int | None) -> list[Hit]:
    """Return the visible records that match the text by name or description, best first."""
    text, terms = text[:LONGEST_QUERY], _build_index(*documents.stamp())
    words = [word for word in _split_words(text) if word not in _STOP_WORDS][:MOST_WORDS]
    spellings = {fold(text), "".join(words)} - {""}
    ranked = [match for spelling in spellings for match in _match_names(terms, spelling)]
    ranked += _match_words(terms, words)
    hits: dict[Reference, Hit] = {}
    for *_, hit in sorted((match for match in ranked if match[2].collection in among), key=_sort_key):
        hits.setdefault(hit.reference, hit)
    return [hits[reference] for reference in view.filter_present(hits)[:limit]]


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
    return fit is _Fit.TYPO, hit.collection == "sources", fit is not _Fit.EQUAL, *rest, hit.matched


def _match_names(terms: _SearchIndex, wanted: str) -> Iterator[_Ranked]:
    """Yield (fit, tie-breaker, hit) for each name or key that contains `wanted` or is a typo away from it."""
    for term, hits in terms.whole.items():
        if wanted in term:
            fit = _Fit.EQUAL if term == wanted else _Fit.START if term.startswith(wanted) else _Fit.WITHIN
            yield from ((fit, len(term), hit) for hit in hits)
    for term, distance in _close_spellings(wanted, terms.whole):
        yield from ((_Fit.TYPO, distance, hit) for hit in terms.whole[term])


def _match_words(terms: _SearchIndex, words: list[str]) -> Iterator[_Ranked]:
    """Yield (fit, tie-breaker, hit) for each record that every word matches, with its worst word's fit."""
    per_word = [_match_word(terms, word) for word in words]
    for record in set.intersection(*map(set, per_word)) if per_word else ():
        fits = [matches[record] for matches in per_word]
        yield max(fit for fit, _ in fits), 3, min(fits, key=lambda pair: pair[0])[1]


def _match_word(terms: _SearchIndex, word: str) -> dict[tuple[str, str], tuple[_Fit, Hit]]:
    """Return the best fit and hit of each record that a word matches. Typos are the last resort."""
    stem = word.removesuffix("s") if len(word) > 4 else word
    matches: dict[tuple[str, str], tuple[_Fit, Hit]] = {}
    for fit, spellings in ((_Fit.WORDS, terms.words), (_Fit.DESCRIBED, terms.described)):
        for term in spellings:
            if term == word or (len(stem) > 2 and term.startswith(stem) and not word[-1].isdigit()):
                for hit in spellings[term]:
                    matches.setdefault((hit.collection, hit.key), (fit, hit))
    for hit in terms.described.get(fold(family_of_word(word) or ""), ()):
        matches.setdefault((hit.collection, hit.key), (_Fit.DESCRIBED, hit))
    for spellings in () if matches else (terms.words, terms.described):
        for term, _ in _close_spellings(word, spellings):
            for hit in spellings[term]:
                matches.setdefault((hit.collection, hit.key), (_Fit.TYPO, hit))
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
        (name, key): Hit(name, key, text, nation, kind, text)
        for name, key, text, rank, nation, kind in rows
        if rank == Name.Rank.NAME
    }
    names = [(name, key, text) for name, key, text, *_ in rows]
    classes: list[tuple[str, Any]] = list(Ship.objects.values_list("key", "hulls"))
    names += [("ships", key, hull["name"]) for key, hulls in classes for hull in hulls if hull["name"]]
    terms, nations = _SearchIndex(), defaultdict[str | None, str](str)
    for collection, key, text in dict.fromkeys(names):
        if hit := records.get((collection, key)):
            hit = hit if text == hit.name else replace(hit, matched=text)
            for term in {fold(text), key.replace("-", "")} if text == hit.name else [fold(text)]:
                terms.whole[term].append(hit)
            for word in _split_words(text):
                terms.words[word].append(hit)
        if collection == "nations":
            nations[key] += f" {text}"
    nations["su"] += " Russia Russian"
    aircraft = Aircraft.objects.values_list("key", "mission", "kind")
    roles = {key: f"{mission or ''} {kind or ''}" for key, mission, kind in aircraft}
    for hit in records.values():
        role = roles.get(hit.key, "") if hit.collection == "aircraft" else ""
        for word in _descriptive_words(hit.collection, hit.type, f"{nations[hit.nation]} {role}"):
            terms.described[word].append(hit)
    return terms


@lru_cache(maxsize=4096)
def _descriptive_words(collection: str, code: str | None, extra: str) -> frozenset[str]:
    """Return the words that describe a record: its kind, its type code spelled out, and those of `extra`."""
    kind = type_of(code) if code and collection == "ships" else None
    type_words = f"{kind.words} {kind.family} {fold(kind.family)}" if kind else ""
    return frozenset(_split_words(f"{COLLECTIONS[collection].singular} {code or ''} {type_words} {extra}"))
