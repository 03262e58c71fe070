"""A unit's starting position and movement, as text: `25 nm 040 from Sheffield, 18 kts`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from annexes.models.columns import ALTITUDES, DEPTHS
from annexes.problems import InvalidValue, Kind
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
    """A range and bearing from the unit named `origin`, not yet resolved to a position."""

    range_nm: float
    bearing_deg: float
    origin: str


def parse_start(text: str) -> tuple[Record, Relative | None]:
    """Parse a force unit's start into (position, course, speed and height fields, any relative position)."""
    start: Record = {}
    relative = None
    for phrase in filter(None, (piece.strip() for piece in _PHRASE.findall(text))):
        if match := next(filter(None, (form.fullmatch(phrase) for form in _RELATIVE)), None):
            range_nm = float(match["range"]) * _NM[match["unit"].lower()]
            relative = Relative(range_nm, _parse_bearing(match["bearing"]), match["origin"].strip('"'))
        else:
            start |= _parse_phrase(phrase)
    if "east_nm" in start or "north_nm" in start:
        start = {"east_nm": 0, "north_nm": 0} | start
    return start, relative


def _parse_phrase(phrase: str) -> Record:
    """Return the fields that a position, course, speed, altitude or depth gives, or raise `InvalidValue`."""
    if re.fullmatch(f"(?i)(?:{_OFFSET}){{1,2}}", phrase):
        return {
            "east_nm" if way[0] in "ew" else "north_nm": float(figure) * (-1 if way[0] in "sw" else 1)
            for figure, way in re.findall(_OFFSET, phrase.lower())
        }
    if match := _COURSE.fullmatch(phrase):
        return {"course_deg": round(_parse_bearing(match[1]))}
    if match := _SPEED.fullmatch(phrase):
        return {"speed_kts": float(match[1] or match[2])}
    band = fold(re.sub(r"(?i)\b(?:at|on the|altitude|depth)\b", "", phrase))
    for member, levels in (("altitude", ALTITUDES), ("depth", DEPTHS)):
        if level := next((name for name in levels if band in map(fold, [name, *levels[name]])), None):
            return {member: level}
    raise InvalidValue(
        f"has {quoted(phrase)} in its start, which must read like {quoted(EXAMPLE)}, or 12 E 3 N."
    )


def _parse_bearing(text: str) -> float:
    """Parse `040` or a compass point such as `NE` into degrees, or raise `InvalidValue`."""
    point = re.sub("(?i)orth|outh|ast|est|[ -]", "", text).upper()
    if point in _POINTS:
        return _POINTS.index(point) * 22.5
    if not text.isdecimal() or int(text) > 360:
        raise InvalidValue(
            f"has the bearing {quoted(text)}, which must be from 0 to 360, or a point such as NE."
        )
    return int(text)


def format_start(unit: Record) -> str:
    """Return a force unit's start as text, such as `12 E 3 N, course 270, 18 kts, low`, or ""."""
    phrases = []
    if position := position_of(unit):
        east, north = "EW"[position.east_nm < 0], "NS"[position.north_nm < 0]
        phrases.append(f"{abs(position.east_nm)} {east} {abs(position.north_nm)} {north}")
    if unit.get("course_deg") is not None:
        phrases.append(f"course {unit['course_deg']:03}")
    if unit.get("speed_kts") is not None:
        phrases.append(f"{unit['speed_kts']} kts")
    return ", ".join([*phrases, *filter(None, [unit.get("altitude"), unit.get("depth")])])


def resolve_positions(
    units: list[Record], waiting: dict[int, Relative], linker: Linker, accept: Callable[[Record], Record]
) -> None:
    """Turn the relative positions in `waiting` into absolute ones in `units`, reporting errors to the linker.

    If no unit has a position, the one that the others are measured from is put at 0 E 0 N.
    """
    origins = {
        index: _find_origin(index, units, relative.origin, linker) for index, relative in waiting.items()
    }
    pending = {index: origin for index, origin in origins.items() if origin is not None}
    unplaced = [index for index in pending.values() if index not in waiting and not position_of(units[index])]
    if unplaced:
        if any(map(position_of, units)) or len(set(unplaced)) > 1:
            message = "Another unit's position is measured from this one, which has none."
            linker.error(("units", unplaced[-1]), message)
            return
        units[unplaced[0]] |= {"east_nm": 0, "north_nm": 0}
        message = "Positions are measured from this unit, so it is at 0 E 0 N."
        linker.notice(("units", unplaced[0]), message, Kind.OTHER)
    while ready := [index for index, origin in pending.items() if origin not in pending]:
        for index in ready:
            start = position_of(units[pending.pop(index)]) or Position(0, 0)
            position = start.offset_by(waiting[index].range_nm, waiting[index].bearing_deg)
            try:
                units[index] = accept(units[index] | position._asdict())
            except InvalidValue as unfit:
                linker.error(("units", index), f"Its position {unfit.message}")
    for index in list(pending)[:1]:
        linker.error(("units", index), "It and another unit are each placed relative to the other.")


def _find_origin(index: int, units: list[Record], name: str, linker: Linker) -> int | None:
    """Return the index of the other unit with this name, own side first. Else report it and return None."""
    names = {
        other: unit["name"] or (unit["platform"] and linker.name_of(unit["platform"]))
        for other, unit in enumerate(units)
        if other != index
    }
    matches = [other for other, other_name in names.items() if fold(other_name) == fold(name)]
    side = fold(units[index]["side"])
    matches = [other for other in matches if fold(units[other]["side"]) == side] or matches
    if len(matches) == 1:
        return matches[0]
    hint = " Give each a name of its own." if matches else did_you_mean(name, names.values())
    many = "Several units are" if matches else "No other unit is"
    linker.error(("units", index), f"{many} called {quoted(name)}.{hint}")
    return None
