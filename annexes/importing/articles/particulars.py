"""A ship's own figures in its infobox: name, nation, type, years, tonnages, speeds, machinery and crew."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from annexes.importing.articles.infobox import Infobox, Line
from annexes.importing.articles.matching import Matcher
from annexes.importing.articles.quantities import Quantity, quantities, years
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
_RANK = r"officer|enlisted|sailor|rating|\bmen\b|seamen|\bNCO|crew|conscript|petty|marin|m[aâ]telot|quartier"


class Figure(NamedTuple):
    field: str
    value: object
    lines: list[Line]


def particulars(box: Infobox, matcher: Matcher) -> Iterator[Figure]:
    described = box.lines("type", "class", "class and type", "class type")
    machinery = [*box.lines("propulsion"), *box.lines("power", "installed power")]
    plant = _plant("\n".join(line.text for line in machinery))
    if any(re.search(r"(?i)nuclear.powered", line.text) for line in described):
        plant = "Nuclear"
    tonnages = quantities(box.lines("displacement"), "long tons")
    speeds = quantities(box.lines("speed"), "kts")
    said = " ".join(line.text for line in described[:1]) or re.sub(r".*\bclass\b", "", box.title)
    kind = type_of(f"nuclear {said}" if plant == "Nuclear" else said) if said.strip() else None
    dives = any(re.search(_TONNAGES["submerged_tons"], one.words) for one in [*tonnages, *speeds])
    kind = kind or (type_of("SSN" if plant == "Nuclear" else "SS") if dives else None)
    figures = [
        Figure("name", _name(box), box.lines("name")[:1]),
        _nation(box, matcher),
        Figure("type", kind.code if kind else said.strip()[:60] if described else None, described),
        *_service(box),
        *_tonnages(tonnages),
        *_speeds(speeds, submarine=bool(kind and kind.category == "submarine")),
        Figure("propulsion", plant, machinery),
        Figure("crew", _crew(box.lines("complement", "crew")), box.lines("complement", "crew")),
    ]
    return (one for one in figures if one.value)


def _name(box: Infobox) -> str:
    """The class's name, without the word class. An article about one ship gives her own."""
    given = "".join(line.text for line in box.lines("name")[:1])
    for text in (box.title, given):
        if found := re.match(r"(?:The )?(.+?)[- ]class\b", text):
            return found[1][:200]
    text = re.sub(r"\s*\(.*|, .*| or .*", "", given or box.title)
    text = re.sub(
        r"^(?:[A-Z][a-z]+ [a-z ]+ |(?:USS|H[A-Za-z]{2,4}S|HMS|INS|JS|ROKS|ARA) )(?=[A-Z])", "", text
    )
    return re.sub(r"(?<=\w)(?: [a-z-]+)+$", "", text)[:200]


def _nation(box: Infobox, matcher: Matcher) -> Figure:
    lines = [*box.lines("operators", "operator"), *box.lines("country"), *box.lines("flag", "owner")]
    for line in lines:
        if nation := matcher.nation(" ".join([line.text, *line.targets_in(line.text)])):
            return Figure("nation", nation, [line])
    # "Romanian frigate Regina Maria", but not "Virginia-class" or "Canada class".
    adjective = re.match(r"(?:[A-Z]\w+ )+(?=(?!class)[a-z]+ .*[A-Z])", box.title)
    return Figure("nation", adjective and matcher.nation(adjective[0]), [])


def _service(box: Infobox) -> Iterator[Figure]:
    lines = box.lines(
        "in commission range", "in commission", "in service range", "in service", "commissioned"
    )
    text = " ".join(line.text for line in lines)
    if found := years(text):
        yield Figure("in_service_year", min(found), lines)
        if (
            all(re.search(r"\d{4}\s?[-–—]\s?(?:\d\d? )?(?:[A-Z][a-z]+ )?\d{4}", line.text) for line in lines)
            and "present" not in text.lower()
        ):
            yield Figure("out_of_service_year", max(found), lines)
    lines = box.lines("total ships completed", "completed")
    if count := re.match(r"\d{1,4}\b", " ".join(line.text for line in lines)):
        yield Figure("number_in_class", int(count[0]), lines)


def _tonnages(found: list[Quantity]) -> Iterator[Figure]:
    """The first figure of each kind. One with no label, or a submarine's surfaced one, is standard."""
    chosen: dict[str, Quantity] = {}
    labelled = [
        (next((field for field, words in _TONNAGES.items() if re.search(words, one.words)), None), one)
        for one in found
        if 1 <= one.value <= 10**6
    ]
    for field, one in sorted(labelled, key=lambda pair: pair[0] is None):
        chosen.setdefault("standard_tons" if field is None else field, one)
    full = chosen["full_load_tons"].value if "full_load_tons" in chosen else 10**6
    for field, one in chosen.items():
        if field and (one.value <= full or field == "submerged_tons"):
            yield Figure(field, round(one.value), [one.line])


def _speeds(found: list[Quantity], *, submarine: bool) -> Iterator[Figure]:
    """The first top speed. A submarine's is its submerged one unless it says otherwise."""
    chosen: dict[str, Quantity] = {}
    plausible = (speed for speed in found if 0 < speed.value <= 200)
    for one in sorted(plausible, key=lambda one: bool(re.search(_SLOWER, one.words))):
        is_dived = submarine and "surface" not in one.words
        chosen.setdefault("submerged_speed_kts" if is_dived else "speed_kts", one)
    return (Figure(field, one.value, [one.line]) for field, one in chosen.items())


def _plant(text: str) -> str | None:
    if found := _COMBINED.search(text):
        return found[0]
    if found := _SPELLED.search(text):
        return f"CO{found[1][0]}{'L' if found[2] else ''}{found[3][0]}{found[4][0]}".upper()
    return next((name for name, words in _PLANTS.items() if re.search(words, text, re.IGNORECASE)), None)


def _crew(lines: list[Line]) -> int | None:
    """The total, or the sum of the ranks where only those are given."""
    text = re.sub(
        r"\([^()]*\)|(?<=\d),(?=\d{3})|(?<=\d)\s?[-–]\s?\d+", "", "\n".join(line.text for line in lines)
    )
    parts = [(int(number), words) for number, words in re.findall(r"(?<!\d)(\d{1,5})(?!\d)([^\d\n]*)", text)]
    if not parts:
        return None
    is_by_rank = re.search(r"(?i)officer", parts[0][1]) and not re.search(
        r"(?i)officers? (?:and|&) [a-z]|including|:", parts[0][1]
    )
    if not is_by_rank:
        return parts[0][0]
    return min(100_000, sum(number for number, words in parts[:4] if re.search(_RANK, words, re.IGNORECASE)))
