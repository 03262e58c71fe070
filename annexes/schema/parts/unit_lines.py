"""The grammar of a unit's line: `Kaman "Joshan" #P225 w/1 Harpoon without SPS-55, damaged 2 @ 12 E 3 N`.

A mark, such as `w/` or `without`, opens each clause. Names are free text and may hold a mark's words, so
where a line could be cut in several places, the names that the catalog knows decide.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from annexes.problems import InvalidValue
from rules.errors import quoted

FORM = (
    '[COUNT] CLASS ["Own name"] [#HULL] [w/LOAD] [without SYSTEM] [damaged POINTS] [out of action: SYSTEM]'
    " [aboard SHIP] [@ START]"
)
CONDITION_EXAMPLE = "without Sea Cat, damaged 20, out of action: SPS-40"
SYSTEM_LISTS = ("without", "out_of_action", "replaced")
"""The clauses that list a unit's systems. Those that it has other rounds in place of are `replaced`."""

Fits = Callable[[str, str], bool]
"""Tells whether text is a known value for a clause: one of the aircraft's loads, or systems that it has."""

# Within quotes, a doubled quotation mark stands for one.
_QUOTED = r'"(?:[^"]|"")*"'
_SIDE = re.compile(rf'({_QUOTED}|[^:"]+) ?: ?(.+)')
_SIGNS = {"hull_number": "#", "loadout": "w/(?!o )", "aboard": 'aboard(?![^ "])', "start": "@"}
"""The marks that no unquoted name holds, in any release's exports."""
_WORDS = {
    "without": r"(?:without|w/o)(?::|(?![^ \"]))|[-–—−](?![^ \"])|(?<=\" )[-–—−](?=[^\W\d])",
    "replaced": r"(?:in place|instead) of(?![^ \"])",
    "damage_taken": r"damaged?:?(?= \d)",
    "out_of_action": r"out[ -]of[ -]action(?::|(?![^ ,\"]))",
    "base": r"(?:at|from)(?![^ \"])",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{member}>{pattern})" for member, pattern in (_SIGNS | _WORDS).items())
    + rf'|{_QUOTED}|,|[^ ,"]+',
    re.IGNORECASE,
)
_POINTS = re.compile(r"(\d{1,3},\d{3}|\d{1,9}) ?(?:(?:damage )?points?|pts?|dp)?", re.IGNORECASE)
_HULL_NUMBER = re.compile(r"\S+|(?:[^\s\d]+ )?\S*\d\S*(?: (?:\S*\d\S*|[A-Z]|[IVX]+|/|\(.*\)))*")
_ITEM = re.compile(rf'(?:{_QUOTED}|[^,"])+')
_AND = re.compile(r'(?:^| )(?:and|&) (?=[^"]*(?:"[^"]*"[^"]*)*$)', re.IGNORECASE)
_MOST_TOKENS = 200


class Clause(NamedTuple):
    member: str
    text: str
    """As it was typed, with any quotation marks."""


class _Token(NamedTuple):
    text: str
    mark: str | None
    start: int
    end: int


class UnitLine:
    """Cuts the text of one unit into clauses, from left to right."""

    def __init__(self, text: str) -> None:
        self.text = straighten_quotes(text)
        if self.text.count('"') % 2:
            raise InvalidValue("has a quotation mark that is never closed.")
        self.tokens = [
            _Token(match[0], match.lastgroup, *match.span()) for match in _TOKEN.finditer(self.text)
        ]
        if len(self.tokens) > _MOST_TOKENS:
            raise InvalidValue(f"has more than the limit of {_MOST_TOKENS} words.")
        self.position = 0

    def take_class(self, is_class: Callable[[str], bool]) -> str:
        """Return the count and class that the line starts with, and move past them."""
        ends = (
            index
            for index, token in enumerate(self.tokens)
            if token.mark in _SIGNS or (index and token.text.startswith('"'))
        )
        limit = next(ends, len(self.tokens))
        cuts = [index for index in range(1, limit) if self.tokens[index].mark] + [limit]
        if self._is_afterword(cuts[0]):
            counted = self.tokens[0].text.isdecimal()
            commas = [index for index in range(1, cuts[0]) if self.tokens[index].text == ","]
            cuts = [*commas[:1], *range(1 + counted, cuts[0]), *cuts]
        self.position = max((cut for cut in cuts if is_class(self._between(0, cut))), default=cuts[0])
        if not (text := self._between(0, self.position)):
            raise InvalidValue(f"has no class. It must read {FORM}.")
        return text

    def peek_names(self) -> dict[str, str]:
        """Return any own name that comes next, and the start of any hull number, by member."""
        rest = self.tokens[self.position :]
        names = {"name": unquote(rest[0].text)} if rest and rest[0].text.startswith('"') else {}
        for mark, token in pairwise(rest):
            if mark.mark == "hull_number":
                number = re.match(rf"{_QUOTED}|(?:[^\s\d,]+ (?=\d))?[^\s,]*", self.text[token.start :])
                names["hull_number"] = unquote(number[0]) if number else ""
        return names

    def clauses(self, fits: Fits, member: str = "") -> Iterator[Clause]:
        """Yield the rest of the line's clauses. Any text before the first mark is a clause of `member`.

        Raise `InvalidValue` for text that belongs to no clause.
        """
        while True:
            start = self.position
            end = self._find_end(member, fits)
            systems = self._find_afterword(member, end, fits) if self._is_afterword(end) else None
            text = self._between(start, end if systems is None else systems)
            if text or member not in ("", "name"):
                yield _checked(Clause(member, text))
            if end == len(self.tokens):
                return
            self.position = end + 1
            if systems is None:
                member = str(self.tokens[end].mark)
            else:
                yield Clause("out_of_action", self._between(systems, end))
                member = ""

    def _between(self, start: int, end: int) -> str:
        """Return the text of these tokens, without commas at its ends or an "and" that joins two clauses."""
        text = self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""
        is_joined = end < len(self.tokens) and self.tokens[end].mark in _WORDS
        return (re.sub(r"(?i)(?:^|[ ,])and$", "", text) if is_joined else text).strip(" ,")

    def _find_end(self, member: str, fits: Fits) -> int:
        """Return the index of the mark that ends the clause at `position`, or else the number of tokens."""
        start, count = self.position, len(self.tokens)
        limit = next((index for index in range(start, count) if self.tokens[index].mark in _SIGNS), count)
        first = start + (member not in ("", "name"))
        cuts = [index for index in range(first, limit) if self.tokens[index].mark]
        if member in ("start", "aboard", "base"):
            cuts = [cut for cut in cuts if self.tokens[cut].mark != "base"]
        if member in ("aboard", "base"):
            # A ship's own name is in no catalog, so only a system of the aircraft shows where it ends.
            cuts = [cut for cut in cuts if self._has_system_beside(cut, limit, fits)]
        cuts.append(limit)
        return max((cut for cut in cuts if fits(member, self._between(start, cut))), default=cuts[0])

    def _has_system_beside(self, mark: int, limit: int, fits: Fits) -> bool:
        """Return True if the mark at this index opens or closes a list of the unit's systems."""
        spans = [(mark + 1, end) for end in range(mark + 2, limit + 1)]
        spans += [(start, mark) for start in range(self.position + 1, mark) if self._is_afterword(mark)]
        return any(fits("without", self._between(*span)) for span in spans)

    def _is_afterword(self, index: int) -> bool:
        """Return True if the token is "out of action" with no colon, which may follow its systems."""
        token = self.tokens[index] if index < len(self.tokens) else None
        return token is not None and token.mark == "out_of_action" and not token.text.endswith(":")

    def _find_afterword(self, member: str, end: int, fits: Fits) -> int | None:
        """Return where the systems before "out of action" start, or None if they come after it instead."""
        start = self.position
        first = start + bool(member and (member != "name" or self.tokens[start].text.startswith('"')))
        places = [index for index in range(first, end) if self.tokens[index].text != ","]
        known = [index for index in places if fits("out_of_action", self._between(index, end))]
        after_comma = [index for index in places if index and self.tokens[index - 1].text == ","]
        whole = [index for index in known if fits(member, self._between(start, index))]
        readings = [index for index in whole if index in after_comma]
        if member in SYSTEM_LISTS and len(readings) > 1:
            raise InvalidValue(
                f"does not say which of {quoted(self._between(start, end))} are out of action."
                f" Write it like {quoted(CONDITION_EXAMPLE)}."
            )
        if known:
            return (readings or whole or known)[0]
        following = self.tokens[end + 1 : end + 2]
        if following and not following[0].mark and following[0].text != ",":
            return None
        # The system is unknown, which its own error will say.
        guesses = places[:1] if member in ("", "name") else after_comma[-1:]
        if not guesses:
            raise InvalidValue(f"names no system of the unit as out of action. It must read {FORM}.")
        return guesses[0]


def _checked(clause: Clause) -> Clause:
    """Return the clause. Raise `InvalidValue` if it is empty, or has text that cannot be part of it."""
    member, text = clause
    if not text:
        raise InvalidValue(f"has a mark with nothing after it. It must read {FORM}.")
    name = re.match(_QUOTED, text)
    if member in ("name", "hull_number", "aboard", "base") and name and name.end() < len(text):
        raise stray_text(text[name.end() :].strip(" ,"))
    if not member or (member == "name" and not name):
        raise stray_text(text)
    return clause


def stray_text(text: str) -> InvalidValue:
    """Return the error for text that is no part of a unit's line."""
    return InvalidValue(f"has {quoted(text)}, which is not understood there. It must read {FORM}.")


def split_side(line: str) -> tuple[str, str]:
    """Split `Blue: Knox` into the side and the unit's text, or raise `InvalidValue`."""
    if not (match := _SIDE.fullmatch(straighten_quotes(line))):
        raise InvalidValue(f"must read SIDE: {FORM}.")
    return unquote(match[1].strip()), match[2]


def parse_points(text: str) -> int:
    """Return the figure of `20` or `20 points`, or raise `InvalidValue`."""
    if not (match := _POINTS.fullmatch(text)):
        raise InvalidValue(f"has damaged {quoted(text)}, which must be whole damage points, like damaged 20.")
    return int(match[1].replace(",", ""))


def parse_hull_number(text: str) -> str:
    """Return a hull number such as `F 123`. Raise `InvalidValue` if unquoted words run on after it."""
    if not re.fullmatch(_QUOTED, text) and ('"' in text or not _HULL_NUMBER.fullmatch(text)):
        raise InvalidValue(
            f"has the hull number {quoted(text)}. If all of that is one, put it in quotation marks."
            f" Otherwise it must read {FORM}."
        )
    return unquote(text)


def quote_long_hull_number(line: str) -> str:
    """Return a line of 0.1.0 or 0.2.0 with quotes round a hull number of several words, which needs them.

    One with a unit's condition in it was typed since, and stays as it is.
    """
    tokens = list(_TOKEN.finditer(line))
    signs = [token for token in tokens if token.lastgroup in _SIGNS]
    for sign, end in zip(signs, [*(sign.start() for sign in signs[1:]), len(line)], strict=False):
        number = line[sign.end() : end].strip()
        has_condition = re.search(r"(?i)\b(?:without|damaged|out of action)\b", number)
        if sign[0] == "#" and not ('"' in number or has_condition or _HULL_NUMBER.fullmatch(number)):
            return f"{line[: sign.end()]}{quote(number)} {line[end:]}".strip()
    return line


def split_names(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """Split a list at its commas, and at "and" unless that is part of a known name. Quotes stay."""
    items = [item.strip() for item in _ITEM.findall(text)]
    names = (name for item in items for name in ([item] if is_known(item) else _AND.split(item)))
    return [name.strip() for name in names if name.strip()]


def format_line(side: str, words: Sequence[str], clauses: dict[str, str | None]) -> str:
    """Return a unit's line from its side, its count and class, and the text of each of its other parts."""
    name, number, load, condition, base, start = (
        clauses[member] for member in ("name", "hull_number", "loadout", "condition", "aboard", "start")
    )
    parts = [
        name and quote(name),
        number and "#" + (quote_if_needed(number) if _HULL_NUMBER.fullmatch(number) else quote(number)),
        load and f"w/{quote_if_needed(load)}",
        condition,
        base and f"aboard {quote_if_needed(base)}",
        start and f"@ {start}",
    ]
    return " ".join([f"{quote(side) if _has_sign(side) else side}:", *words, *filter(None, parts)])


def quote_if_needed(text: str) -> str:
    """Return the text, in quotation marks if part of it could be taken for a mark."""
    has_word = any(token.lastgroup for token in _TOKEN.finditer(text))
    return quote(text) if _has_sign(text) or has_word or text != text.strip(",") else text


def _has_sign(text: str) -> bool:
    return bool(re.search(r'[:;"“#@]|w/|\baboard\b', text, re.IGNORECASE))


def straighten_quotes(text: str) -> str:
    """Return the text with a word processor's curly quotes made plain, unless it has plain ones."""
    return text if '"' in text else re.sub("[“„]([^“”]*)[”“]", r'"\1"', text)


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquote(text: str) -> str:
    """Return the text without the quotation marks round all of it, if it has them."""
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text
