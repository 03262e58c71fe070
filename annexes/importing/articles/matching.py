"""Finds the catalog's records in an article's words, and names the systems that the catalog lacks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from annexes.notation.system_keywords import caliber_mm, infer_fields
from annexes.schema.parts import Labels
from rules.names import fold
from rules.records import Record
from rules.references import Reference

_WORD = re.compile(r"\d+\.\d+|\d+|[^\W\d_]+")
_SPELLINGS = {"mark": "mk", "otobreda": "otomelara"}
_SIZE_OR_VERSION = re.compile(
    r'(?i)(?<![\w.-])[\d./]+ ?-?(?:mm|cm|inch|in\b|"|cells?|round|barrel(?:l?ed)?|tubed?)(?:/\S*)?|\(V\)\d*'
)
_NATO_NUMBER = re.compile(r"\b(?:S[SA]|SUW)-N-\d+")

_LONGEST_NAME = 8
# A word in front of a known name that makes it another system's.
_OTHER_SYSTEM = {"evolved", "super", "vl", "k"}
_NO_CLUE = {
    "type",
    "launcher",
    "director",
    "radar",
    "missile",
    "torpedo",
    "sonar",
    "naval",
    "navigation",
    "standard",
    "super",
    "depth",
    "charge",
}
_GENERIC = re.compile(
    r"(?i)(?:anti|air|surface|ship|sub(?:marine)?|to|search(?:ing)?|navigation(?:al)?|fire|control|radars?|"
    r"sonars?|hull|mounted|bow|towed|array|active|passive|variable|depth|systems?|suite|missiles?|"
    r"launch(?:er|ers|ing)?|vertical|torpedo(?:es)?|tubes?|guns?|naval|main|dual|purpose|twin|triple|"
    r"quad(?:ruple)?|single|double|quintuple|sextuple|octuple|cells?|canisters?|helicopters?|cruise|phased|"
    r"guided|surveillance|integrated|low|frequency|flank|target|indication|rocket|up|one|two|three|four|six|"
    r"eight|NATO|over|horizon|obstacle|avoidance|continuous|wave|illuminator|"
    r"SAMs?|SSMs?|AShMs?|CIWS|VLS|ASW|A/S|DC|AA|DP|FCR|VDS|TASS|LF|MF|HF|[A-Z](?:/[A-Z])?-band|band|[23]-?D|"
    r"cal\.?|mm|[×x]|[-/–&+])"
)


@dataclass(frozen=True)
class NamedSystem:
    """A weapon, sensor or aircraft that a line names."""

    collection: str
    name: str
    """What to call it in a line of a listing."""
    facts: Record
    """Its record, or what the line says of one that the catalog lacks."""
    known: bool = False


def _folded_words(text: str) -> list[str]:
    """Split a name into folded words and numbers, without `AN/` and with `mark` as `mk`."""
    return [_SPELLINGS.get(word, word) for word in map(fold, _WORD.findall(text.replace("AN/", ""))) if word]


class Matcher:
    """An index of the catalog's systems and nations, by every name and by each distinctive part of a name."""

    def __init__(self, documents: Mapping[str, Record]) -> None:
        self.documents, self.labels = documents, Labels(documents)
        self._names: dict[str, dict[Reference, int]] = defaultdict(dict)
        for reference, document in documents.items():
            for name in (document["name"], *document["aliases"]):
                for spelling, strength in _spellings(Reference(reference), name):
                    known = self._names[spelling]
                    known[Reference(reference)] = max(strength, known.get(Reference(reference), 0))

    def find(
        self, text: str, among: Sequence[str], targets: Sequence[str] = (), like: Record | None = None
    ) -> NamedSystem | None:
        """Return the system in the collections `among` that the text, or else a linked page, names. Or None.

        `targets` are the linked pages' titles. Of equal matches, take the nearest in nation and year to the
        ship `like`.
        """
        # A link often leads to a whole family, so it cannot overrule a number that the text gives.
        targets = [page.rpartition("#")[2] for page in targets]
        numbers = set(_NATO_NUMBER.findall(text))
        targets = [page for page in targets if not numbers or numbers & {*_NATO_NUMBER.findall(page)}]
        for clue in (text, *targets):
            scores: dict[Reference, tuple[int, int]] = {}
            for reference, strength, length in self._name_matches(clue):
                is_wanted = reference.collection in among
                if is_wanted and _is_compatible(self.documents[reference], reference, text, clue, strength):
                    best, total = scores.get(reference, (0, 0))
                    scores[reference] = max(best, strength), total + length
            if scores:
                ranked = [
                    (-best, -total, self._distance(reference, like or {}), reference)
                    for reference, (best, total) in scores.items()
                ]
                return self.known_system(min(ranked)[-1])
        return None

    def known_system(self, reference: str) -> NamedSystem:
        """Return the catalog's weapon, sensor or aircraft with this `collection/key` as a `NamedSystem`."""
        collection = Reference(reference).collection
        return NamedSystem(collection, self.labels(reference), self.documents[reference], known=True)

    def find_exact(self, name: str, collection: str) -> NamedSystem | None:
        """Return the collection's system that has exactly this name or alias, or None."""
        for reference, strength in self._names.get("".join(_folded_words(name)), {}).items():
            if reference.collection == collection and strength == 2:
                return self.known_system(reference)
        return None

    def find_containing(self, names: Sequence[str], among: Sequence[str]) -> NamedSystem | None:
        """Return the only system whose name has one of these in it (`LW-08` in `Thales LW08`), or None."""
        spellings = ("".join(_folded_words(find_designation(name))) for name in names)
        wanted = [spelling for spelling in spellings if len(spelling) > 3]
        matches = [
            reference
            for reference, document in self.documents.items()
            if Reference(reference).collection in among
            and any(part in "".join(_folded_words(document["name"])) for part in wanted)
        ]
        return self.known_system(matches[0]) if len(matches) == 1 else None

    def find_nation(self, text: str) -> str | None:
        """Return the key of the first nation that the text names, or None. A code counts only in capitals."""
        words = _WORD.findall(text)
        for start in range(len(words)):
            for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
                phrase = "".join(words[start:end])
                if len(phrase) <= 3 and not phrase.isupper():
                    continue
                for reference in self._names.get("".join(_folded_words(phrase)), ()):
                    if reference.collection == "nations":
                        return reference.key
        return None

    def _name_matches(self, text: str) -> Iterator[tuple[Reference, int, int]]:
        """Yield (reference, strength, folded length) for each name that no `_OTHER_SYSTEM` word precedes."""
        words = _folded_words(text)
        for start in range(len(words)):
            if start and words[start - 1] in _OTHER_SYSTEM:
                continue
            for end in range(start + 1, min(len(words), start + _LONGEST_NAME) + 1):
                spelling = "".join(words[start:end])
                for reference, strength in self._names.get(spelling, {}).items():
                    yield reference, strength, len(spelling)

    def _distance(self, reference: str, ship: Record) -> tuple[bool, int]:
        """Return a sort key: whether the record's nation differs from the ship's, then the years apart."""
        document = self.documents[reference]
        years = document.get("in_service_year"), ship.get("in_service_year")
        years_apart = abs(years[0] - years[1]) if years[0] and years[1] else 50
        return document.get("nation") != ship.get("nation"), years_apart


def _spellings(reference: Reference, name: str) -> Iterator[tuple[str, int]]:
    """Yield (folded spelling, strength): 2 for the whole name, 1 for a distinctive part (Exocet, MM38)."""
    yield "".join(_folded_words(name)), 2
    if reference.collection == "nations":
        return
    if reference.collection == "guns":
        yield "".join(_folded_words(re.sub(r"[\d.]+ ?(?:mm|in)\S*", "", name))), 1
    parts = name.split()
    if reference.collection in ("missiles", "aircraft", "air-ordnance", "air-to-air-missiles") and parts[1:]:
        numbered = [part for part in parts if re.search(r"\d", part)]
        designations = [part for part in numbered if not re.match(r"(?i)mk|ha[sr]|\d", part)]
        called = " ".join(part for part in parts if not re.search(r"\d", part) and len(part) > 1)
        if len(called) < len(name):
            for part in [*designations, called]:
                if len(part) > 3 and part.lower() not in _NO_CLUE:
                    yield "".join(_folded_words(part)), 1


def _is_compatible(document: Record, reference: Reference, text: str, clue: str, strength: int) -> bool:
    """Return False for the generic radar, or if the text's caliber or aircraft mark rules the record out."""
    if fold(document["name"]) == "navigationradar":
        return False
    if reference.collection == "aircraft" and strength < 2:
        # A family's name finds its member only where the text names no other mark.
        marks = re.findall(r"(?i)\b(?:Mk\.? ?\d+[a-z]?|[A-Z]{1,2}-\d+[A-Z])\b", text)
        return all(fold(mark) in fold(document["name"]) for mark in marks)
    if reference.collection != "guns":
        return True
    stated = caliber_mm(text) or caliber_mm(clue)
    stored: float | None = document["caliber_mm"]
    if stated and stored:
        return abs(stated - stored) < 2
    # A maker's name finds a gun only with a caliber.
    return strength == 2 or not re.search(r"\d", document["name"])


def find_designation(text: str) -> str:
    """Return the first run of words that is a name and no description, such as `Thales LW08`, or ""."""
    text = _SIZE_OR_VERSION.sub(" ", text)
    for part in [re.sub(r"\([^()]*\)?", " , ", text), *re.findall(r"\(([^()]*)", text)]:
        run: list[str] = []
        for token in re.findall(r"[^\s,;:]+|[,;:]", part):
            word = token.strip("'\"‘’“”.)")
            is_generic = _GENERIC.fullmatch(word) or all(
                _GENERIC.fullmatch(piece) or piece.islower() for piece in re.split("[-/]", word)
            )
            is_prose = word.islower() and not re.search(r"\d", word)
            if re.search(r"[^\W_]", word) and not is_generic and not is_prose:
                run += [word] if run or re.search(r"[^\W\d_]", word) else []
            elif run:
                break
        if run and len(" ".join(run)) > 1:
            return " ".join(run).removeprefix("AN/")[:80]
    return ""


def unknown_system(collection: str, name: str, text: str) -> NamedSystem:
    """Return a system that the catalog lacks, with the facts and any NATO name that its line gives."""
    aliases = map(find_designation, re.findall(r"\((?:NATO[^:()]*:|(?=S[SA]-N))([^()]*)\)", text))
    others = [alias for alias in aliases if alias and fold(alias) != fold(name)]
    facts = infer_fields(text, collection) | ({"aliases": others} if others else {})
    return NamedSystem(collection, name, facts)


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split the text wherever the separator stands outside round brackets."""
    masked = re.sub(r"\([^()]*\)", lambda bracket: "_" * len(bracket[0]), text)
    cuts = [(0, 0), *(match.span() for match in separator.finditer(masked)), (len(text), 0)]
    return [text[start[1] : end[0]] for start, end in pairwise(cuts)]
