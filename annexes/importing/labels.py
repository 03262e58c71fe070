"""The lines of a listing: which are labels with their values, and which are plain text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from annexes.notation.headings import vocabulary
from annexes.schema.collections import COLLECTIONS, Collection
from rules.names import fold

LISTED = (COLLECTIONS["ships"], COLLECTIONS["aircraft"], COLLECTIONS["forces"])
VERBATIM = ">"
"""A line that starts with this is text, whatever it looks like."""

ANNEX, BREAKDOWN, SIDE, PLAYER, ORDERS = "annex", "breakdown", "side", "player", "orders"
REVISION = "revision"
_OWN_LABELS = {
    "annex": (ANNEX, LISTED),
    "revision": (REVISION, LISTED),
    "damageandspeedbreakdown": (BREAKDOWN, LISTED[:1]),
    "damagespeedbreakdown": (BREAKDOWN, LISTED[:1]),
    "breakdown": (BREAKDOWN, LISTED[:1]),
    "side": (SIDE, LISTED[2:]),
    "player": (PLAYER, LISTED[2:]),
    "orders": (ORDERS, LISTED[2:]),
}
_LONGEST_LABEL = 60
_WORD_START = re.compile(r"(?<!\S)[^\W\d]")
_LIKE_A_LABEL = re.compile(r"[^\W\d][^:\"]{0,40}")
# In a breakdown, Subm Speed heads five figures. Anywhere else it is short for the one submerged speed.
_SUBMERGED_ROW = re.compile(r"subm?(?:erged)?\.?\s*speed\s*:(?:\s*[\d.]+[\s,]){3}", re.IGNORECASE)
GAP = re.compile(r"\s{2,}|\t")


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    value: str
    fields: dict[Collection, str]
    """What it names in each collection that has it. An unknown label has none."""

    def names(self, name: str) -> bool:
        return name in self.fields.values()


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    blanks_before: int
    labels: tuple[Label, ...]

    @property
    def is_labelled(self) -> bool:
        return bool(self.labels and self.labels[0].fields)


def lines_of(text: str, collections: tuple[Collection, ...]) -> list[Line]:
    """The lines that are not blank."""
    lines, blanks = [], 2
    for number, typed in enumerate(text.split("\n"), 1):
        if line := typed.strip():
            lines.append(Line(number, line, blanks, labels_in(line, collections) if ":" in line else ()))
        blanks = 0 if line else blanks + 1
    return lines


@lru_cache(maxsize=4096)
def labels_in(line: str, collections: tuple[Collection, ...]) -> tuple[Label, ...]:
    """`Speed: 33 kts    Crew: 296`. Remarks and lists take the rest of their line."""
    first, _, rest = line.partition(":")
    if line.startswith(VERBATIM) or not _LIKE_A_LABEL.fullmatch(first):
        return ()
    labels, text, start = [], first.strip(), 0
    if _SUBMERGED_ROW.match(line):
        text = "Submerged speed row"
    for colon in re.finditer(":", rest[:2000]):
        if takes_lines(_fields(text, collections)):
            break
        if found := _label_ending(rest[start : colon.start()], collections):
            value = rest[start : colon.start() - len(found)]
            labels.append(Label(text, value.strip().rstrip(",;"), _fields(text, collections)))
            text, start = found.strip(), colon.end()
    return (*labels, Label(text, rest[start:].strip(), _fields(text, collections)))


def takes_lines(fields: dict[Collection, str]) -> bool:
    """Whether the label opens a section, which runs to the next label."""
    return any(
        name in (SIDE, ORDERS, "remarks", "citations")
        or any(parts.name == name for parts in collection.parts)
        for collection, name in fields.items()
    )


def _label_ending(text: str, collections: tuple[Collection, ...]) -> str:
    """The label that `text` ends with: the one after the widest gap, and of those the longest."""
    starts = [word.start() for word in _WORD_START.finditer(text, max(0, len(text) - _LONGEST_LABEL))]

    def gap(start: int) -> int:
        before = text[:start].rstrip()
        return len(text[len(before) : start].replace("\t", "    ")) if before else 1

    for start in sorted(starts, key=lambda start: -gap(start)):
        if _fields(text[start:].strip(), collections) or (
            gap(start) > 2 and _LIKE_A_LABEL.fullmatch(text[start:])
        ):
            return text[start:]
    return ""


@lru_cache(maxsize=4096)
def _fields(text: str, collections: tuple[Collection, ...]) -> dict[Collection, str]:
    if own := _OWN_LABELS.get(fold(text)):
        return dict.fromkeys(own[1], own[0])
    headings = {
        one: vocabulary(one).find(text) if text.endswith(")") else vocabulary(one).exact(text)
        for one in collections
    }
    return {one: heading.name for one, heading in headings.items() if heading and heading.rank < 4}
