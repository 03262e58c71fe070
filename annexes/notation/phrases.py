"""Splitting a cell such as `2,100 tons (std), 2,700 full` into figures, each with its unit and its words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from annexes.notation.headings import SHORT_FORMS
from annexes.notation.numerals import NUMERAL
from annexes.notation.units import MeasureUnit, spellings_for
from annexes.problems import InvalidValue
from rules.errors import quoted


class Role(Enum):
    """The part that a token plays in a cell."""

    NUMBER = auto()
    UNIT = auto()
    QUALIFIER = auto()
    """It names a field of the family: submerged."""

    OTHER_MEASURE = auto()
    """The figure measures something that has no field: deadweight."""

    OCCASION = auto()
    """The figure is used only where there is no plainer one: on trials."""

    STATED = auto()
    """It says whose figure this is, and leaves it the plain one: official."""

    HEDGE = auto()
    FILLER = auto()
    WORD = auto()
    OPEN = auto()
    CLOSE = auto()
    BREAK = auto()
    COLON = auto()
    DASH = auto()


LABELS = {Role.QUALIFIER, Role.OTHER_MEASURE, Role.OCCASION}
_WORDS = {
    Role.OTHER_MEASURE: "dead deadweight dwt gross grt gt net nrt register registered burthen burden bm "
    "underdeck cargo capacity normal lim limiting landing beaching attack dockside short metric cruise "
    "cruising economic economical economy snorkel snorkeling snorkelling snorting astern hullborne towed "
    "troops passengers",
    Role.OCCASION: "trial trials sprint emergency",
    Role.STATED: "design designed contract service planned official sustained flank foilborne",
    Role.HEDGE: "about approx approximately around roughly circa ca c est estimated nearly almost some over "
    "above morethan greaterthan inexcessof exceeds exceeding atleast plus ormore under below lessthan upto "
    "~ ≈ > < ≥ ≤ + ? =",
    Role.FILLER: "and at on when load men crew total",
    Role.DASH: "- to or",
    Role.OPEN: "( [",
    Role.CLOSE: ") ]",
    Role.BREAK: ", ; / |",
    Role.COLON: ":",
}
# A design displacement is the normal one, and (l) may be light or loaded.
_OTHER_MASSES = ["design", "designed", "l", "trial", "trials"]
_MAGNITUDES = {"k", "hundred", "thousand", "thousands", "tsd", "million", "millions", "mio"}
_RANKS = re.compile(r"\b(?:officers?|enlisted|ratings)\b")
_TOTAL_WITH_RANKS = re.compile(r"[^(a-z]+(?:men |crew )?\((?!\+|plus|and)[^()]*\)")
"""Matches a crew total that includes the ranks after it: `120 (15 officers)`."""
_TOKEN = re.compile(rf"({NUMERAL})|([^\W\d_]+(?:['’]s)?|[^\s.])")
_REPLACEMENTS = [
    (re.compile(r"\b(km|m) ?/ ?(h|hr|s)\b|(?<=\d)(km|m)/(h|s)\b"), r"\1\2\3\4"),
    (re.compile(r"[−‐‑‒–—]"), "-"),
    (re.compile(r"(?<=[^\W\d])-(?=[^\W\d])"), " "),
    (re.compile(r"\n"), ";"),
    (re.compile(r"(?<=\d) ?½"), ".5"),
    (re.compile(r"(?<=\d) ?¼"), ".25"),
    (re.compile(r"(?<=\d) ?¾"), ".75"),
]


@dataclass(frozen=True, slots=True)
class Token:
    kind: Role
    text: str
    meaning: Any = None
    """A unit, or the field that a qualifier names."""

    depth: int = 0


@dataclass(slots=True)
class Phrase:
    """One figure. `before` is what stands between it and the figure before it, or the cell's start."""

    numeral: str
    depth: int
    before: list[Token]
    negative: bool = False
    unit: MeasureUnit | None = None
    unit_text: str = ""
    words: list[Token] = field(default_factory=list)

    def words_with(self, *kinds: Role) -> list[Token]:
        return [token for token in self.words if token.kind in kinds]


class Lexicon:
    """The words that mean something in one column."""

    def __init__(self, unit: MeasureUnit, qualifiers: Mapping[str, str], nouns: list[str]) -> None:
        self.units = spellings_for(unit)
        self.words: dict[str, tuple[Role, object]] = dict.fromkeys(nouns, (Role.FILLER, None))
        self.words |= {word: (kind, None) for kind, words in _WORDS.items() for word in words.split()}
        if unit.quantity == "mass":
            self.words |= dict.fromkeys(_OTHER_MASSES, (Role.OTHER_MEASURE, None))
        self.words |= {spelling: (Role.UNIT, other) for spelling, other in self.units.items()}
        self.words |= {word: (Role.QUALIFIER, name) for word, name in qualifiers.items()}

    def tokenize(self, text: str) -> list[Token]:
        """Split a cell into numbers, units, words and punctuation, each with its role and bracket depth.

        Raise `InvalidValue` for a stray symbol, or a count of only part of a crew.
        """
        text = text.lower()
        for pattern, replacement in _REPLACEMENTS:
            text = pattern.sub(replacement, text)
        if _RANKS.search(text) and not _TOTAL_WITH_RANKS.fullmatch(text):
            raise InvalidValue(
                "counts a part of the crew. Write the total, with officers and ratings together."
            )
        matches = list(_TOKEN.finditer(text))
        texts = [match[0] for match in matches]
        tokens: list[Token] = []
        meaning: object
        index = depth = 0
        while index < len(matches):
            if matches[index][1]:
                signed = text[: matches[index].start()].endswith("-")
                length, kind, meaning = 1, Role.NUMBER, signed
            else:
                follows_number = bool(tokens) and tokens[-1].kind is Role.NUMBER
                length, kind, meaning = self._match_longest(texts[index : index + 3], follows_number)
            depth = max(0, depth + (kind is Role.OPEN) - (kind is Role.CLOSE))
            tokens.append(Token(kind, " ".join(texts[index : index + length]), meaning, depth))
            index += length
        return tokens

    def _match_longest(self, words: list[str], follows_number: bool) -> tuple[int, Role, object]:
        """Return (word count, role, meaning) of the longest term that starts `words`. Raise on a symbol."""
        for length in range(len(words), 0, -1):
            typed = "".join(words[:length])
            if follows_number and typed in self.units:
                return length, Role.UNIT, self.units[typed]
            spelled_out = "".join(SHORT_FORMS.get(word, word) for word in words[:length]).replace(" ", "")
            if known := self.words.get(spelled_out) or self.words.get(typed):
                return length, *known
        if not words[0][0].isalpha() and words[0] not in "\"'“”":
            raise InvalidValue(
                f"has {quoted(words[0])} where a figure is needed. Write just the figure and its unit."
            )
        return 1, Role.WORD, None


def split_phrases(tokens: list[Token]) -> tuple[list[Phrase], list[Token]]:
    """Return (figures with units, tokens after the last). Raise `InvalidValue` on a range or stray unit."""
    phrases: list[Phrase] = []
    gap: list[Token] = []
    for token in tokens:
        if token.kind is Role.NUMBER:
            between = {other.kind for other in gap} - {Role.HEDGE}
            if phrases and between == {Role.DASH}:
                raise InvalidValue("is a range, where one figure is needed. Choose one.")
            negative = token.meaning and len(gap) < 3 and not any(other.kind in LABELS for other in gap)
            phrases.append(Phrase(token.text, token.depth, gap, negative))
            gap = []
        elif token.text in _MAGNITUDES and phrases and not gap and not phrases[-1].unit:
            raise InvalidValue(f"has {quoted(token.text)} after a figure. Write figure and unit in full.")
        elif token.kind is not Role.UNIT:
            gap.append(token)
        elif phrases and not phrases[-1].unit:
            phrases[-1].unit, phrases[-1].unit_text = token.meaning, token.text
        elif token.text == "in":
            gap.append(Token(Role.WORD, token.text, depth=token.depth))
        elif not phrases or phrases[-1].unit != token.meaning:
            raise InvalidValue(
                f"has {quoted(token.text)} apart from its figure. Write one unit, after the figure."
            )
    return phrases, gap


def attach_words(phrases: list[Phrase], tail: list[Token]) -> None:
    """Add each word to its figure's `words`. Labels come all before or all after; a colon means before."""
    head = phrases[0].before
    labels_lead = _has_label(head) and not any(token.kind is Role.COLON for token in head)
    heading: list[Token] = []
    previous = None
    for phrase in phrases:
        cut = _split_index(previous, phrase, labels_lead, _has_label(tail)) if previous else 0
        if previous:
            previous.words += phrase.before[:cut]
        leading = phrase.before[cut:]
        if any(token.kind is Role.COLON for token in leading):
            heading = [token for token in leading if token.kind is Role.QUALIFIER]
        phrase.words += heading + leading
        previous = phrase
    phrases[-1].words += tail


def _split_index(previous: Phrase, phrase: Phrase, labels_lead: bool, last_is_labelled: bool) -> int:
    """Return how many tokens between two figures belong to the first. Raise `InvalidValue` if unclear."""
    gap = phrase.before
    kinds = [token.kind for token in gap]
    if phrase.depth > previous.depth:
        return _index_after_last(kinds, Role.OPEN)
    after_break = _index_after_last(kinds, Role.BREAK, Role.CLOSE)
    colon = _index_after_last(kinds, Role.COLON) - 1
    if colon > after_break:
        meaningful = (index for index in range(colon - 1, after_break, -1) if kinds[index] is not Role.FILLER)
        return next(meaningful, after_break)
    if labels_lead or not _has_label(gap[after_break:]):
        return after_break if labels_lead or after_break else len(gap)
    if last_is_labelled:
        return after_break if _has_label(gap[:after_break]) and Role.BREAK not in kinds[:1] else len(gap)
    if Role.BREAK not in kinds:
        raise InvalidValue("has a label that could belong to either figure. Put a comma between the two.")
    return after_break


def _index_after_last(kinds: list[Role], *wanted: Role) -> int:
    return next((index for index in range(len(kinds), 0, -1) if kinds[index - 1] in wanted), 0)


def _has_label(tokens: list[Token]) -> bool:
    """Return True if a token says which figure is meant, as "submerged", "deadweight" or "trials" does."""
    return any(token.kind in LABELS for token in tokens)
