"""Parses an infobox that was copied from the page: a label, a tab or a line break, and its value."""

import re

from annexes.importing import limits
from annexes.importing.articles.infobox import (
    LONGEST_LINE,
    MOST_LINES,
    Infobox,
    Line,
    Subject,
    normalize_parameter,
)

# The bars that divide each kind of infobox. No listing or table has them.
_BARS: dict[Subject, set[str]] = {
    "ship": {"class overview", "general characteristics"},
    "weapon": {"service history", "production history", "specifications"},
    "aircraft": {"general information"},
}
_LABELS = {
    *("name", "namesake", "builders", "builder", "operators", "operator", "owner", "preceded by"),
    *("succeeded by", "subclasses", "cost", "built", "in service", "in commission", "planned", "building"),
    *("completed", "cancelled", "active", "laid up", "lost", "retired", "scrapped", "preserved"),
    *("ordered", "laid down", "launched", "commissioned", "decommissioned", "fate", "identification"),
    *("motto", "status", "homeport", "type", "class and type", "class type", "displacement", "tonnage"),
    *("length", "beam", "height", "draught", "draft", "depth", "decks", "installed power", "propulsion"),
    *("speed", "range", "endurance", "test depth", "boats landing craft carried", "capacity", "troops"),
    *("complement", "crew", "armament", "armour", "armor", "sensors and processing systems"),
    *("sensors processing systems", "electronic warfare decoys", "aircraft carried"),
    *("aviation facilities", "notes", "place of origin", "used by", "wars", "designer", "designed"),
    *("manufacturer", "unit cost", "produced", "no built", "variants", "mass", "barrel length", "width"),
    *("diameter", "wingspan", "shell", "caliber", "calibre", "barrels", "elevation", "traverse"),
    *("rate of fire", "muzzle velocity", "effective firing range", "maximum firing range", "warhead"),
    *("warhead weight", "detonation mechanism", "engine", "propellant", "operational range"),
    *("flight ceiling", "flight altitude", "maximum depth", "maximum speed", "guidance system"),
    *("steering system", "accuracy", "launch platform", "country of origin", "introduced", "frequency"),
    *("altitude", "azimuth", "precision", "power", "other names", "role", "national origin"),
    *("primary user", "primary users", "number built", "introduction date", "first flight"),
    "service ceiling",
}
_HEADINGS = {"history", "performance", *(bar for bars in _BARS.values() for bar in bars)}
_FOOTNOTE = re.compile(r"\[(?:\d{1,3}|[a-z]|[a-z ]{1,20} needed|(?:note|nb) \d+)\](?::\s?\d+)?")
_LONGEST_LABEL = 3
"""Lines. The page breaks "Sensors and processing systems" in two."""


def detect_subject(text: str) -> Subject | None:
    """Return what kind of thing a pasted infobox describes, or None if the text is no infobox."""
    lines = [line for line in text[:30_000].split("\n") if line.strip()]
    bars = {normalize_parameter(re.sub(r"\(.*|\[.*", "", line[:80])) for line in lines}
    tabbed = (line for line in lines if line.strip().count("\t") == 1)
    labels = {normalize_parameter(line[:80].partition("\t")[0]) for line in tabbed}
    if bars & _BARS["ship"]:
        return "aircraft" if "performance" in bars else "ship"
    for subject in ("weapon", "aircraft"):
        if bars & _BARS[subject] and len((labels | bars) & _LABELS) > 2:
            return subject
    if {"country of origin", "type"} <= labels and "name" not in labels:
        return "radar"
    return "ship" if {"displacement", "armament"} <= labels and re.search("×", text[:30_000]) else None


def parse_infobox(text: str, subject: Subject) -> Infobox:
    """Parse text copied from the rendered page into an infobox. Raise `Unusable` if it has too many lines."""
    box = Infobox(subject)
    lines = [line[: 2 * LONGEST_LINE] for line in text.split("\n") if line.strip()]
    lines = [_FOOTNOTE.sub("", line).rstrip(" ") for line in lines]
    limits.check(len(lines), 20 * MOST_LINES, "lines in a pasted infobox")
    current: list[Line] | None = None
    index = 0
    while index < len(lines):
        label, value, used = _split_label(lines[index : index + _LONGEST_LABEL])
        index += used
        if label in _HEADINGS:
            # Under History, the bar with the flag names the navy.
            current = box.parameters.setdefault("country", []) if label == "history" else None
        elif label:
            current = [] if label in box.parameters else box.parameters.setdefault(label, [])
        elif current is None and not box.parameters and not box.title:
            box.title = value.strip()[:200]
        if current is not None and (words := " ".join(value.split()).lstrip("•*· ")):
            limits.check(len(current) + 1, MOST_LINES, "lines under one label")
            current.append(Line(words[:LONGEST_LINE], depth=len(value) - len(value.lstrip(" "))))
    return box


def _split_label(lines: list[str]) -> tuple[str, str, int]:
    """Return the label that these lines start with (or ""), the text after it, and the lines used up."""
    for used in range(len(lines), 0, -1):
        head, value = [*re.split(r"\t|:\s| {2,}(?=\S)", " ".join(lines[:used]).lstrip(), maxsplit=1), ""][:2]
        label = normalize_parameter(re.sub(r"\(.*", "", head))
        is_whole = len(head) >= len(" ".join(lines[: used - 1]).lstrip()) + (used > 1)
        if is_whole and (label in _LABELS or label in _HEADINGS):
            return label, value, used
    return "", lines[0], 1
