"""How names are compared, suggested and turned into keys."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz, process

KEY_LENGTH = 120
KEY = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

_NOT_SIGNIFICANT = re.compile(r"[^a-z0-9.]|(?<!\d)\.|\.(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}(?!\d))")
_PLUS = re.compile(r"(?<=[a-z0-9)]) ?\+")


@lru_cache(maxsize=65_536)
def fold(name: str) -> str:
    """Return the form in which names match: no case, accents, spacing or punctuation.

    A decimal point counts, and so does a plus sign: the F-14A+ is not the F-14A.
    """
    return _NOT_SIGNIFICANT.sub("", _DECIMAL_COMMA.sub(".", _to_lower_ascii(name)))[:400]


def _to_lower_ascii(name: str) -> str:
    """Return the name in lower-case ASCII, with a plus sign after a word spelled out as "plus"."""
    return _PLUS.sub(" plus ", anyascii(name).lower())


def has_words(name: str, part: str) -> bool:
    """Return True if `part` is a run of the name's whole words, such as Phalanx, and not just a figure."""
    words = [*filter(None, map(fold, re.split(r"[ /()]", name)))]
    runs = ("".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    return fold(part) in runs and not fold(part).isdecimal()


def slug(name: str) -> str:
    """Return the name in lower-case ASCII with hyphens, short enough to take a nation and a suffix."""
    words = re.findall(r"[a-z0-9]+", _to_lower_ascii(name).replace("'", ""))
    return "-".join(words)[:80].rstrip("-")


def close_matches(name: str, candidates: Iterable[str]) -> list[str]:
    """Return up to three candidates that `name` could be a typo for, best first."""
    matches = process.extract(
        name[:200], sorted(set(candidates)), scorer=_similarity, processor=fold, limit=3, score_cutoff=65
    )
    return [candidate for candidate, score, _ in matches if score >= matches[0][1] - 8]


def did_you_mean(name: str, candidates: Iterable[str], label: Callable[[str], str] = str) -> str:
    """Return a sentence to append to an error, or "" if no candidate is close."""
    labels = dict.fromkeys(map(label, close_matches(name, candidates)))
    return f" Did you mean {' or '.join(labels)}?" if labels else ""


def _similarity(first: str, second: str, **_: object) -> float:
    """Score a typo by its edit distance. Part of a longer name scores a little lower."""
    part = 0.8 * fuzz.partial_ratio(first, second) if min(len(first), len(second)) >= 4 else 0
    return max(fuzz.ratio(first, second), part)
