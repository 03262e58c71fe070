"""A unit's starting position and movement, as text: `25 nm 040 from Sheffield, 18 kts`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from annexes.models.columns import ALTITUDES, DEPTHS
from annexes.problems import InvalidValue
from rules.errors import quoted
from rules.names import fold
from rules.plotting import position_of
from rules.records import Record

EXAMPLE = "25 nm 040 from Sheffield, course 270, 18 kts, low"
_POINTS = ["N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"]
_NM = {"nm": 1, "km": 1 / 1.852} | dict.fromkeys(["yds", "yd", "yards", "yard"], 1 / 2000)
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
_THOUSANDS = re.compile(r"(?i)\d{3} ?(?P<unit>[a-z]+)")
_DECIMALS = re.compile(r"\d{1,2}(?!\d)")
_WHOLE_UNITS = {"yds", "yd", "yards", "yard", "kts", "kt", "kn", "knots"}
"""Nobody gives these to three decimals, so a comma in their figures marks the thousands."""


@dataclass(frozen=True)
class Relative:
    """A range and bearing from the unit or airfield named `origin`, not yet resolved to a position."""

    range_nm: float
    bearing_deg: float
    origin: str
    classes: tuple[str, ...] = ()
    """The references of the force's classes that have that name, since a unit may go by its class's."""


def parse_start(text: str) -> tuple[Record, Relative | None]:
    """Parse a force unit's start into (position, course, speed and height fields, any relative position)."""
    start: Record = {}
    relative = None
    for phrase in _split_phrases(text):
        if match := _match_relative(phrase):
            range_nm = float(match["range"]) * _NM[match["unit"].lower()]
            is_repeat = relative is not None
            relative = Relative(range_nm, _parse_bearing(match["bearing"]), match["origin"].strip('"'))
        else:
            members = _parse_phrase(phrase)
            is_repeat = any(start.get(name, value) != value for name, value in members.items())
            start |= members
        if is_repeat or (relative and start.keys() & {"east_nm", "north_nm"}):
            raise InvalidValue(f"has {quoted(phrase)} in its start, which gives that already. Keep one.")
    if "east_nm" in start or "north_nm" in start:
        start = {"east_nm": 0, "north_nm": 0} | start
    return start, relative


def parse_position(text: str) -> tuple[Record, Relative | None]:
    """Parse the start of something that cannot move, such as an airfield, as `parse_start` does."""
    position, relative = parse_start(text)
    if position.keys() - {"east_nm", "north_nm"}:
        raise InvalidValue("can have only a position, such as 60 nm 040 from Sheffield, or 12 E 3 N.")
    return position, relative


def _split_phrases(text: str) -> Iterator[str]:
    """Split a start at its commas, but for one within a figure. Raise if that figure has two readings."""
    phrase = ""
    for piece in _PHRASE.findall(text):
        may_go_on = phrase[-1:].isdigit() and not _is_phrase(phrase.strip())
        if may_go_on and (thousands := _THOUSANDS.match(piece)):
            if thousands["unit"].lower() not in _WHOLE_UNITS:
                figure = quoted(f"{phrase.split()[-1]},{thousands[0]}")
                raise InvalidValue(
                    f"has {figure} in its start, where the comma could mark thousands or decimals."
                    " Leave it out, or write a point."
                )
            phrase += piece
        elif may_go_on and _DECIMALS.match(piece):
            phrase += f".{piece}"
        else:
            yield from filter(None, [phrase.strip()])
            phrase = piece
    yield from filter(None, [phrase.strip()])


def _is_phrase(text: str) -> bool:
    """Return True if text that ends with a digit is a whole phrase: `course 270`, but not `040 at 1`."""
    return bool(_match_relative(text) or _COURSE.fullmatch(text) or _SPEED.fullmatch(text))


def _match_relative(phrase: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(phrase) for form in _RELATIVE)), None)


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
