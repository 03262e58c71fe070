"""Detecting a record's name in a message, however it is spelled there, as in `OpZebrafish_gaps.xlsx`."""

import re
from collections.abc import Iterable

from anyascii import anyascii

from annexes.schema.collections import COLLECTIONS

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_FILLERS = {
    *("and", "book", "figures", "for", "from", "into", "the", "through", "with", "api"),
    *("add", "batch", "create", "delete", "edit", "import", "merge", "replace", "revert", "update"),
    *COLLECTIONS,
}
"""Words that so many messages have that they tell nothing of a force."""
_SHORTEST_WORD = 3
_SHORTEST_INSIDE_A_WORD = 6
"""A shorter term turns up by chance, as "port" does in "Import"."""


def joined_names(names: Iterable[str]) -> set[str]:
    """Return each name in lower-case ASCII, with its words run together."""
    return {"".join(_words(name)) for name in names} - {""}


def joined_phrases(names: Iterable[str]) -> set[str]:
    """Return the names of several words, as `joined_names` does."""
    return joined_names(name for name in names if len(name.split()) > 1)


def distinctive_words(names: Iterable[str]) -> set[str]:
    """Return the names' words in lower case, without numbers, very short words and common ones."""
    words = {word for name in names for word in _words(name)} - _FILLERS
    return {word for word in words if len(word) >= _SHORTEST_WORD and word.isalpha()}


def terms_in(terms: Iterable[str], text: str) -> set[str]:
    """Return the terms that the text holds, ignoring case and spaces. A short one must be whole words."""
    words = _words(text)
    joined, spaced = "".join(words), " ".join(words)
    return {
        term
        for term in terms
        if term in joined
        and (len(term) >= _SHORTEST_INSIDE_A_WORD or re.search(rf"\b{' ?'.join(term)}\b", spaced))
    }


def _words(text: str) -> list[str]:
    """Split text into lower-case ASCII words, at punctuation, digits and changes of case."""
    return [word.lower() for word in _WORD.findall(anyascii(text))]
