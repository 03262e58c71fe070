"""A force's sides and airfields as text: `Blue | Anna | team=West`, `Iran: Bandar Abbas @ 12 E 3 N`."""

import re

from annexes.notation.lists import quote_if
from annexes.problems import InvalidValue
from annexes.schema.parts.unit_lines import straighten_quotes, unquote
from annexes.schema.parts.unit_starts import format_start, parse_position
from rules.errors import quoted
from rules.names import fold
from rules.records import Record

NO_TEAM = ("none", "na", "")
"""What is typed for a side with no team, folded. Taken for a name, it would make allies of such sides."""

_SIDE_PARTS = ("name", "player", "orders", "team")
_NAME = r'"(?:[^"]|"")*"'
_AIRFIELD = re.compile(rf'(?P<side>{_NAME}|[^:"]+): ?(?P<rest>.+)')
_PLACED_NAME = re.compile(rf'(?P<name>{_NAME}|[^@"]+?) ?(?:@ ?(?P<start>.+))?')
_UNMARKED_START = re.compile(r"(?i)\d ?(?:nm|yds|yards|km)\b|\d ?[ew] [\d.]+ ?[ns]$")


def parse_side(text: str, *, literal: bool) -> Record:
    """Return a side from `name | player | orders | team`. A part such as `team=West` may come anywhere.

    So may `team: West`, unless the text is `literal`, where it is an exported side's orders.
    """
    name, *parts = (part.strip() for part in text.split("|"))
    label = re.compile(r"(?i)team ?= ?(.+)" if literal else r"(?i)team ?[=:] ?(.{1,60})")
    teams = [match[1] for match in map(label.fullmatch, parts) if match]
    parts = [name, *(part for part in parts if not label.fullmatch(part))]
    if len(parts) + len(teams) > len(_SIDE_PARTS) or len(teams) > 1:
        raise InvalidValue(f"has an entry with more parts than {' | '.join(_SIDE_PARTS)}.")
    side = {member: part for member, part in zip(_SIDE_PARTS, parts, strict=False) if part}
    side |= {"team": teams[0]} if teams else {}
    has_none = "team" in side and not literal and fold(side["team"]) in NO_TEAM
    return {**side, "team": None} if has_none else side


def format_side(side: Record) -> str:
    """Return the side as `Blue | Anna | Hold the strait | team=West`, less whatever it lacks at the end."""
    text = " | ".join(side[member] or "" for member in _SIDE_PARTS[:-1]).rstrip(" |")
    return f"{text} | team={side['team']}" if side["team"] else text


def parse_airfield(text: str, side: str | None = None) -> Record:
    """Return an airfield from `Iran: Bandar Abbas @ 12 E 3 N`, which lacks its side if that is given.

    A range and bearing stays as the text of its `start`, for the write path to work out.
    """
    text = straighten_quotes(" ".join(text.split()))
    if side is None and (sided := _AIRFIELD.fullmatch(text)):
        side, text = unquote(sided["side"].strip()), sided["rest"]
    match = _PLACED_NAME.fullmatch(text)
    if side is None or not match or (not text.startswith('"') and _UNMARKED_START.search(match["name"])):
        example = f"{'Iran: ' if side is None else ''}Bandar Abbas @ 60 nm 040 from Wainwright"
        raise InvalidValue(f"must give an airfield like {example}, not {quoted(text)}.")
    position, relative = parse_position(match["start"] or "")
    airfield = {"side": side, "name": unquote(match["name"]), **position}
    return airfield | {"start": match["start"]} if relative else airfield


def format_airfield(airfield: Record, *, with_side: bool = True) -> str:
    """Return the airfield as `Iran: Bandar Abbas @ 12 E 3 N`."""
    name, start = airfield["name"], format_start(airfield)
    name = quote_if(name if _UNMARKED_START.search(name) else ":;@", name)
    side = f"{quote_if(':;', airfield['side'])}: " if with_side else ""
    return f"{side}{name} @ {start}" if start else f"{side}{name}"
