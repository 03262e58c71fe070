"""Splits a listing's text into lines, and finds the `Label: value` pairs on each."""

import re
from dataclasses import dataclass
from functools import lru_cache

from annexes.notation.headings import vocabulary
from annexes.schema.collections import COLLECTIONS, Collection
from rules.names import fold

LISTING_COLLECTIONS = (COLLECTIONS["ships"], COLLECTIONS["aircraft"], COLLECTIONS["forces"])
VERBATIM = ">"
"""A line that starts with this is text, whatever it looks like."""

ANNEX, BREAKDOWN, SIDE, PLAYER, ORDERS = "annex", "breakdown", "side", "player", "orders"
TEAM, NEUTRAL, AIRFIELD = "team", "neutral", "airfield"
SIDE_LABELS = (SIDE, PLAYER, ORDERS, TEAM, NEUTRAL, AIRFIELD)
"""The labels that say something of one side of a force. Its units may follow any of them."""
REVISION = "revision"
_OWN_LABELS = {
    "annex": (ANNEX, LISTING_COLLECTIONS),
    "revision": (REVISION, LISTING_COLLECTIONS),
    "damageandspeedbreakdown": (BREAKDOWN, LISTING_COLLECTIONS[:1]),
    "damagespeedbreakdown": (BREAKDOWN, LISTING_COLLECTIONS[:1]),
    "breakdown": (BREAKDOWN, LISTING_COLLECTIONS[:1]),
    "airbase": (AIRFIELD, LISTING_COLLECTIONS[2:]),
    **{label: (label, LISTING_COLLECTIONS[2:]) for label in SIDE_LABELS},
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
    """The field that it stands for in each collection that has one. An unknown label has none."""

    def is_field(self, name: str) -> bool:
        """Return True if the label stands for the field `name` in any collection."""
        return name in self.fields.values()


@dataclass(frozen=True, slots=True)
class ListingLine:
    number: int
    text: str
    blanks_before: int
    labels: tuple[Label, ...]

    @property
    def is_labelled(self) -> bool:
        """Return True if the line starts with a known label."""
        return bool(self.labels and self.labels[0].fields)


def parse_lines(text: str, collections: tuple[Collection, ...]) -> list[ListingLine]:
    """Return the lines that are not blank, each with its number and labels."""
    lines, blanks = [], 2
    for number, raw in enumerate(text.split("\n"), 1):
        if line := raw.strip():
            labels = parse_labels(line, collections) if ":" in line else ()
            lines.append(ListingLine(number, line, blanks, labels))
        blanks = 0 if line else blanks + 1
    return lines


@lru_cache(maxsize=4096)
def parse_labels(line: str, collections: tuple[Collection, ...]) -> tuple[Label, ...]:
    """Return the labels on a line like `Speed: 33 kts  Crew: 296`, or (). A section's takes all the rest."""
    first, _, rest = line.partition(":")
    if line.startswith(VERBATIM) or not _LIKE_A_LABEL.fullmatch(first):
        return ()
    labels, text, start = [], first.strip(), 0
    if _SUBMERGED_ROW.match(line):
        text = "Submerged speed row"
    for colon in re.finditer(":", rest[:2000]):
        fields = _fields_for_label(text, collections)
        is_side = SIDE in fields.values()
        if opens_section(fields) and not is_side:
            break
        next_label = _trailing_label(rest[start : colon.start()], collections)
        if next_label and (not is_side or fold(next_label) in SIDE_LABELS):
            value = rest[start : colon.start() - len(next_label)]
            labels.append(Label(text, value.strip().rstrip(",;"), fields))
            text, start = next_label.strip(), colon.end()
    return (*labels, Label(text, rest[start:].strip(), _fields_for_label(text, collections)))


def opens_section(fields: dict[Collection, str]) -> bool:
    """Return True if a label with these fields opens a section, which runs to the next label."""
    return any(
        name in (SIDE, ORDERS, "remarks", "citations")
        or any(parts.name == name for parts in collection.parts)
        for collection, name in fields.items()
    )


def _trailing_label(text: str, collections: tuple[Collection, ...]) -> str:
    """Return the label that `text` ends with, or "". Prefer the widest gap before it, then the longest."""
    starts = [word.start() for word in _WORD_START.finditer(text, max(0, len(text) - _LONGEST_LABEL))]

    def gap_width(start: int) -> int:
        """Return the width of the whitespace before `start`: 4 for a tab, 1 at the start of the text."""
        before = text[:start].rstrip()
        return len(text[len(before) : start].replace("\t", "    ")) if before else 1

    for start in sorted(starts, key=lambda start: -gap_width(start)):
        is_set_apart = gap_width(start) > 2 and _LIKE_A_LABEL.fullmatch(text[start:])
        if is_set_apart or _fields_for_label(text[start:].strip(), collections):
            return text[start:]
    return ""


@lru_cache(maxsize=4096)
def _fields_for_label(text: str, collections: tuple[Collection, ...]) -> dict[Collection, str]:
    """Return the name of the field that a label stands for, in each collection that has one."""
    if special := _OWN_LABELS.get(fold(text)):
        return dict.fromkeys(special[1], special[0])
    fields = {}
    for collection in collections:
        headings = vocabulary(collection)
        heading = headings.find(text) if text.endswith(")") else headings.find_exact(text)
        if heading and heading.rank < 4:
            fields[collection] = heading.name
    return fields
