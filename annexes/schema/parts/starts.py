"""Where and how a force's unit starts, as a referee says it: `25 nm 040 from Sheffield, 18 kts`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from annexes.models.columns import ALTITUDES, DEPTHS
from annexes.problems import Kind, Unfit
from annexes.schema.parts.base import Linker
from rules.errors import quoted
from rules.names import did_you_mean, fold
from rules.plotting import Position, position_of
from rules.records import Record

EXAMPLE = "25 nm 040 from Sheffield, course 270, 18 kts, low"
_POINTS = ["N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"]
_NM = {"nm": 1, "yds": 1 / 2000, "yards": 1 / 2000, "km": 1 / 1.852}
_FIGURE = r"\d{1,6}(?:\.\d{1,6})?"
_RANGE = rf"(?P<range>{_FIGURE}) ?(?P<unit>{'|'.join(_NM)})"
_BEARING = r"(?:(?:at |on )?bearing |at )?(?P<bearing>\d{1,3}|[a-z -]{1,16}?) ?(?:°|deg(?:rees)?)?"
_RELATIVE = [
    re.compile(rf"(?i){first} {second} (?:from|of) (?P<origin>.+)")
    for first, second in ((_RANGE, _BEARING), (_BEARING, f"(?:at |range )?{_RANGE}"))
]
_OFFSET = rf"({_FIGURE}) ?(?:nm )?(north|south|east|west|[nsew])\b ?"
_COURSE = re.compile(r"(?i)(?:course|heading) (\d{1,3}|[a-z -]{1,16}) ?°?")
_SPEED = re.compile(rf"(?i)(?:speed |at )?({_FIGURE}) ?(?:kts?|kn|knots)|speed ({_FIGURE})")
_PHRASE = re.compile(r'(?:"[^"]*"|[^,"])+')


@dataclass(frozen=True)
class Relative:
    """A position that waits for that of the unit named `origin`."""

    range_nm: float
    bearing_deg: float
    origin: str


def read_start(text: str) -> tuple[Record, Relative | None]:
    """The members that the text gives. Raises `Unfit`."""
    start: Record = {}
    relative = None
    for phrase in filter(None, (one.strip() for one in _PHRASE.findall(text))):
        if found := next(filter(None, (form.fullmatch(phrase) for form in _RELATIVE)), None):
            range_nm = float(found["range"]) * _NM[found["unit"].lower()]
            relative = Relative(range_nm, _degrees(found["bearing"]), found["origin"].strip('"'))
        else:
            start |= _members(phrase)
    if "east_nm" in start or "north_nm" in start:
        start = {"east_nm": 0, "north_nm": 0} | start
    return start, relative


def _members(phrase: str) -> Record:
    if re.fullmatch(f"(?i)(?:{_OFFSET}){{1,2}}", phrase):
        return {
            "east_nm" if way[0] in "ew" else "north_nm": float(figure) * (-1 if way[0] in "sw" else 1)
            for figure, way in re.findall(_OFFSET, phrase.lower())
        }
    if found := _COURSE.fullmatch(phrase):
        return {"course_deg": round(_degrees(found[1]))}
    if found := _SPEED.fullmatch(phrase):
        return {"speed_kts": float(found[1] or found[2])}
    band = fold(re.sub(r"(?i)\b(?:at|on the|altitude|depth)\b", "", phrase))
    for member, levels in (("altitude", ALTITUDES), ("depth", DEPTHS)):
        if level := next((one for one in levels if band in map(fold, [one, *levels[one]])), None):
            return {member: level}
    raise Unfit(f"has {quoted(phrase)} in its start, which must read like {quoted(EXAMPLE)}, or 12 E 3 N.")


def _degrees(text: str) -> float:
    point = re.sub("(?i)orth|outh|ast|est|[ -]", "", text).upper()
    if point in _POINTS:
        return _POINTS.index(point) * 22.5
    if not text.isdecimal() or int(text) > 360:
        raise Unfit(f"has the bearing {quoted(text)}, which must be from 0 to 360, or a point such as NE.")
    return int(text)


def write_start(unit: Record) -> str:
    phrases = []
    if at := position_of(unit):
        east, north = "EW"[at.east_nm < 0], "NS"[at.north_nm < 0]
        phrases.append(f"{abs(at.east_nm)} {east} {abs(at.north_nm)} {north}")
    if unit.get("course_deg") is not None:
        phrases.append(f"course {unit['course_deg']:03}")
    if unit.get("speed_kts") is not None:
        phrases.append(f"{unit['speed_kts']} kts")
    return ", ".join([*phrases, *filter(None, [unit.get("altitude"), unit.get("depth")])])


def place(
    units: list[Record], waiting: dict[int, Relative], linker: Linker, accept: Callable[[Record], Record]
) -> None:
    """Give each waiting unit its position.

    A unit that others count from, and that has none, is the origin.
    """
    origins = {index: _origin(index, units, one.origin, linker) for index, one in waiting.items()}
    pending = {index: origin for index, origin in origins.items() if origin is not None}
    if loose := [one for one in pending.values() if one not in waiting and not position_of(units[one])]:
        if any(map(position_of, units)) or len(set(loose)) > 1:
            linker.error(
                ("units", loose[-1]), "Another unit's position counts from this one, which has none."
            )
            return
        units[loose[0]] |= {"east_nm": 0, "north_nm": 0}
        linker.notice(("units", loose[0]), "Positions count from this unit, so it is at 0 E 0 N.", Kind.OTHER)
    while ready := [index for index, origin in pending.items() if origin not in pending]:
        for index in ready:
            start = position_of(units[pending.pop(index)]) or Position(0, 0)
            position = start.moved(waiting[index].range_nm, waiting[index].bearing_deg)
            try:
                units[index] = accept(units[index] | position._asdict())
            except Unfit as unfit:
                linker.error(("units", index), f"Its position {unfit.message}")
    for index in list(pending)[:1]:
        linker.error(("units", index), "Its position counts from a unit whose own depends on it.")


def _origin(index: int, units: list[Record], name: str, linker: Linker) -> int | None:
    """The other unit that goes by this name, on the same side if one does."""
    names = {
        at: one["name"] or (one["platform"] and linker.name_of(one["platform"]))
        for at, one in enumerate(units)
        if at != index
    }
    found = [at for at, one in names.items() if fold(one) == fold(name)]
    found = [at for at in found if fold(units[at]["side"]) == fold(units[index]["side"])] or found
    if len(found) == 1:
        return found[0]
    hint = " Give each a name of its own." if found else did_you_mean(name, names.values())
    many = "Several units are" if found else "No other unit is"
    linker.error(("units", index), f"{many} called {quoted(name)}.{hint}")
    return None
