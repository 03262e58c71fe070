"""Parses a ship's name, nation, type, years, tonnages, speeds, machinery and crew from its infobox."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from annexes.importing.articles.infobox import Infobox, Line
from annexes.importing.articles.matching import Matcher
from annexes.importing.articles.quantities import Quantity, find_years, parse_quantities
from rules.ship_types import type_of

_TONNAGES = {
    "": r"dead.?weight|dwt|gross|\bgrt\b|\bgt\b|cargo",
    "submerged_tons": r"submerged|dived|underwater",
    "full_load_tons": r"\bfull|\bmax|loaded|\bdeep|laden",
    "light_tons": r"light|empty",
    "standard_tons": r"standard|\bstd",
}
_SLOWER = r"cruis|econom|diesel|snork|snort|\baip\b|electric|silent|hull.?borne|periscope|tactical"
_PLANTS = {
    "Nuclear": r"nuclear|reactor",
    "Gas turbine": r"gas.turbine",
    "Steam": r"steam|boiler",
    "Diesel-electric": r"diesel(?s:.*)electric motor|diesel.electric",
    "Diesel": r"diesel",
}
_COMBINED = re.compile(r"\bCO(?:D|G|S|N)[ADELOSG]{2,5}\b")
_SPELLED = re.compile(
    r"(?i)combined (diesel|gas|steam)(?:[ -]turbine|[ -](electric))? (and|or) (diesel|gas|steam)"
)
_IN_SERVICE = ("in commission range", "in commission", "in service range", "in service", "commissioned")
_RANK = r"officer|enlisted|sailor|rating|\bmen\b|seamen|\bNCO|crew|conscript|petty|marin|m[aâ]telot|quartier"


class FieldValue(NamedTuple):
    """A value for one field, with the lines that it came from."""

    field: str
    value: object
    lines: list[Line]


def parse_particulars(box: Infobox, matcher: Matcher) -> Iterator[FieldValue]:
    """Yield each of the ship's own fields that the infobox gives, such as its name, tonnages and crew."""
    described = box.lines("type", "class", "class and type", "class type")
    machinery = [*box.lines("propulsion"), *box.lines("power", "installed power")]
    plant = _parse_propulsion("\n".join(line.text for line in machinery))
    if any(re.search(r"(?i)nuclear.powered", line.text) for line in described):
        plant = "Nuclear"
    tonnages = parse_quantities(box.lines("displacement"), "long tons")
    speeds = parse_quantities(box.lines("speed"), "kts")
    type_text = " ".join(line.text for line in described[:1]) or re.sub(r".*\bclass\b", "", box.title)
    kind = type_of(f"nuclear {type_text}" if plant == "Nuclear" else type_text) if type_text.strip() else None
    dives = any(re.search(_TONNAGES["submerged_tons"], quantity.words) for quantity in [*tonnages, *speeds])
    kind = kind or (type_of("SSN" if plant == "Nuclear" else "SS") if dives else None)
    figures = [
        FieldValue("name", _ship_name(box), box.lines("name")[:1]),
        _find_nation(box, matcher),
        FieldValue("type", kind.code if kind else type_text.strip()[:60] if described else None, described),
        *_parse_service(box),
        *_pick_tonnages(tonnages),
        *_pick_speeds(speeds, submarine=bool(kind and kind.category == "submarine")),
        FieldValue("propulsion", plant, machinery),
        FieldValue("crew", _parse_crew(box.lines("complement", "crew")), box.lines("complement", "crew")),
    ]
    return (figure for figure in figures if figure.value)


def _ship_name(box: Infobox) -> str:
    """Return the class's name without the word class, or for an article about one ship, her own name."""
    stated = "".join(line.text for line in box.lines("name")[:1])
    for text in (box.title, stated):
        if match := re.match(r"(?:The )?(.+?)[- ]class\b", text):
            return match[1][:200]
    text = re.sub(r"\s*\(.*|, .*| or .*", "", stated or box.title)
    prefix = r"^(?:[A-Z][a-z]+ [a-z ]+ |(?:USS|H[A-Za-z]{2,4}S|HMS|INS|JS|ROKS|ARA) )(?=[A-Z])"
    text = re.sub(prefix, "", text)
    return re.sub(r"(?<=\w)(?: [a-z-]+)+$", "", text)[:200]


def _find_nation(box: Infobox, matcher: Matcher) -> FieldValue:
    """Return the nation field, from the operators, country, flag or title. Its value is None if unknown."""
    lines = [*box.lines("operators", "operator"), *box.lines("country"), *box.lines("flag", "owner")]
    for line in lines:
        if nation := matcher.find_nation(" ".join([line.text, *line.linked_pages(line.text)])):
            return FieldValue("nation", nation, [line])
    # "Romanian frigate Regina Maria", but not "Virginia-class" or "Canada class".
    adjective = re.match(r"(?:[A-Z]\w+ )+(?=(?!class)[a-z]+ .*[A-Z])", box.title)
    return FieldValue("nation", adjective and matcher.find_nation(adjective[0]), [])


def _parse_service(box: Infobox) -> Iterator[FieldValue]:
    """Yield the years in and out of service and the number in the class, where they are given."""
    lines = box.lines(*_IN_SERVICE)
    text = " ".join(line.text for line in lines)
    if all_years := find_years(text):
        yield FieldValue("in_service_year", min(all_years), lines)
        span = r"\d{4}\s?[-–—]\s?(?:\d\d? )?(?:[A-Z][a-z]+ )?\d{4}"
        if all(re.search(span, line.text) for line in lines) and "present" not in text.lower():
            yield FieldValue("out_of_service_year", max(all_years), lines)
    lines = box.lines("total ships completed", "completed")
    if count := re.match(r"\d{1,4}\b", " ".join(line.text for line in lines)):
        yield FieldValue("number_in_class", int(count[0]), lines)


def _pick_tonnages(tonnages: list[Quantity]) -> Iterator[FieldValue]:
    """Yield the first plausible displacement of each kind, in long tons. An unlabelled one is standard."""
    chosen: dict[str, Quantity] = {}
    labelled = []
    for tonnage in tonnages:
        if 1 <= tonnage.value <= 10**6:
            fields = (field for field, words in _TONNAGES.items() if re.search(words, tonnage.words))
            labelled.append((next(fields, None), tonnage))
    for field, tonnage in sorted(labelled, key=lambda pair: pair[0] is None):
        chosen.setdefault("standard_tons" if field is None else field, tonnage)
    full = chosen["full_load_tons"].value if "full_load_tons" in chosen else 10**6
    for field, tonnage in chosen.items():
        if field and (tonnage.value <= full or field == "submerged_tons"):
            yield FieldValue(field, round(tonnage.value), [tonnage.line])


def _pick_speeds(speeds: list[Quantity], *, submarine: bool) -> Iterator[FieldValue]:
    """Yield the first top speed, and a submarine's submerged one, which is any not labelled surfaced."""
    chosen: dict[str, Quantity] = {}
    plausible = (speed for speed in speeds if 0 < speed.value <= 200)
    for speed in sorted(plausible, key=lambda speed: bool(re.search(_SLOWER, speed.words))):
        is_dived = submarine and "surface" not in speed.words
        chosen.setdefault("submerged_speed_kts" if is_dived else "speed_kts", speed)
    return (FieldValue(field, speed.value, [speed.line]) for field, speed in chosen.items())


def _parse_propulsion(text: str) -> str | None:
    """Return the kind of propulsion that the text describes, such as `CODOG` or `Steam`, or None."""
    if match := _COMBINED.search(text):
        return match[0]
    if match := _SPELLED.search(text):
        return f"CO{match[1][0]}{'L' if match[2] else ''}{match[3][0]}{match[4][0]}".upper()
    return next((name for name, words in _PLANTS.items() if re.search(words, text, re.IGNORECASE)), None)


def _parse_crew(lines: list[Line]) -> int | None:
    """Return the crew's total, or the sum of the ranks where only those are given. None if no number."""
    text = "\n".join(line.text for line in lines)
    text = re.sub(r"\([^()]*\)|(?<=\d),(?=\d{3})|(?<=\d)\s?[-–]\s?\d+", "", text)
    parts = [(int(number), words) for number, words in re.findall(r"(?<!\d)(\d{1,5})(?!\d)([^\d\n]*)", text)]
    if not parts:
        return None
    is_total = re.search(r"(?i)officers? (?:and|&) [a-z]|including|:", parts[0][1])
    if is_total or not re.search(r"(?i)officer", parts[0][1]):
        return parts[0][0]
    return min(100_000, sum(number for number, words in parts[:4] if re.search(_RANK, words, re.IGNORECASE)))
