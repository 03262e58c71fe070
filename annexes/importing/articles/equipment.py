"""Parses an infobox's sensors, directors and aircraft."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annexes.importing.articles.counts import leading_count, words_to_digits
from annexes.importing.articles.fits import FitEntry
from annexes.importing.articles.infobox import Line
from annexes.importing.articles.matching import (
    Matcher,
    NamedSystem,
    find_designation,
    split_outside_brackets,
    unknown_system,
)
from annexes.notation.system_keywords import detect_collection
from rules.records import Record

SENSORS = ("sonars", "directors", "radars")
_MAX_SENSORS = 20
_NOT_A_SENSOR = re.compile(
    r"(?i)combat (?:management|data|direction|system|information)|"
    r"\b(?:CMS|CDS|IFF|TACAN|ES|ECM|EW|SATCOM|ASWCS|ESM)\b|"
    r"\blink[ -]?1\d|"
    r"jammer|decoy|countermeasure|electronic (?:support|warfare)|communicat|periscope|camera|"
    r"infra.?red|optronic|electro.?optical|data.?link|warning receiver"
)
_ESM = re.compile(r"(?i)\bESM\b|electronic support")
_BETWEEN = re.compile(r"[,;]|\band\b(?=\s+(?:\d+\s?[×x]|[A-Z][\w-]*(?: [A-Z]|\d)))")
_FIXED_WING = re.compile(r"(?i)fighter|Harrier|fixed.wing|\bjets?\b|\bUAV|drone")


@dataclass(frozen=True)
class FittedSystem:
    """A sensor, director or aircraft that a ship has, with its count and the text that names it."""

    system: NamedSystem | None
    """None for a helicopter whose type is not given."""
    count: int
    text: str
    line: Line


def parse_sensors(entries: Sequence[FitEntry], matcher: Matcher, ship: Record) -> Iterator[FittedSystem]:
    """Yield each radar, sonar and director that the entries name, whether or not the catalog has it."""
    for entry in entries:
        for piece in split_outside_brackets(entry.line.text, _BETWEEN):
            text = split_outside_brackets(piece, re.compile(r"\bor\b(?=\s+[A-Z])"))[0].strip()
            bare = re.sub(r"(?i)\((?:for|being|then|replac|to |used|including)[^()]*\)|\bfor\b.*", "", text)
            targets = entry.line.linked_pages(text)
            stated_kind = detect_collection(bare, SENSORS) or detect_collection(text, SENSORS)
            if _NOT_A_SENSOR.search(bare) and not re.search(r"(?i)radar|sonar", bare):
                continue
            hinted = (detect_collection(clue, SENSORS) for clue in (entry.topic, *targets))
            kind = stated_kind or next(filter(None, hinted), None)
            if stated_kind == "directors" and re.search(r"(?i)search|surveillance", bare):
                kind = "radars"
            alike = ["sonars"] if kind == "sonars" else ["radars", "directors"] if kind else SENSORS
            system = matcher.find(bare, [kind] if kind else SENSORS, (), ship)
            system = system or matcher.find(bare, alike, targets, ship)
            if not system and kind and (name := find_designation(bare)):
                system = unknown_system(kind, name, f"{text} {entry.topic}")
            if system:
                yield FittedSystem(system, min(leading_count(text) or 1, _MAX_SENSORS), text, entry.line)


def has_esm(lines: Sequence[Line]) -> bool:
    return any(_ESM.search(line.text) for line in lines)


def parse_aircraft(entries: Sequence[FitEntry], matcher: Matcher, ship: Record) -> Iterator[FittedSystem]:
    """Yield each aircraft type and count. Untyped helicopters lend the next their count, or come last."""
    waiting: FittedSystem | None = None
    for entry in entries:
        whole = words_to_digits(re.split(r"(?i)\b(?:equipped|armed)\b", entry.line.text)[0])
        for piece in split_outside_brackets(whole, re.compile(r"(?:,|;|\band\b)\s*(?=\d)")):
            carried = re.sub(r"(?i)^.*\b(?:hangar|deck|pad)\b.*? for ", "", piece)
            text = re.split(r"\bor\b", carried)[0].strip()
            count, name = leading_count(text), find_designation(text)
            system = matcher.find(text, ["aircraft"], entry.line.linked_pages(text), ship)
            if not system and name:
                is_fixed_wing = _FIXED_WING.search(piece) or ship.get("category") == "aviation"
                system = NamedSystem("aircraft", name, {} if is_fixed_wing else {"kind": "helicopter"})
            if system:
                yield FittedSystem(system, count or (waiting.count if waiting else 1), text, entry.line)
                waiting = None
            elif "helicopter" in piece.lower() and not waiting:
                waiting = FittedSystem(None, count or 1, text, entry.line)
    if waiting:
        yield waiting
