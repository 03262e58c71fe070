"""The spelling of each kind of field, read and written. A list or mapping may always be given as JSON."""

import json
import re
from contextlib import suppress
from functools import cache
from typing import Any

from annexes.fields import Choice, Declared, Flag, Group, ListOf, MapOf, Nested, Number, Text
from annexes.notation.bands import read_band, write_band
from annexes.notation.figures import FigureReader
from annexes.notation.headings import Heading
from annexes.notation.lists import entries, in_quotes_if, unquoted
from annexes.notation.meaning import Style
from annexes.notation.numerals import written
from annexes.problems import Unfit
from rules.errors import quoted
from rules.flags import yes_or_no
from rules.names import fold
from rules.records import Record

_JSON = re.compile(r'\[\s*[\[\]{"]|\{\s*["}]')
_IN_BRACKETS = re.compile(r"(.*\S) ?\(([^()]*)\)")
_LAST_WORD = re.compile(r"(.*[^\s:=])[\s:=]+([^\s:=]+)")
_LOOSE_SIGN = re.compile(r"(?<=[ :][-+−–]) (?=\d)|(?<=\d) (?=%)")
_CLOCK = re.compile(r"\d?\d:\d\d(:00)?|\d{3}")
_TYPE_WITH_STOP = re.compile(r"[A-Za-z]+\.")
_ROW_BREAK = re.compile(r"[\s;/|]+")


def read_value(field: Declared, text: str, style: Style) -> object:
    """The value that `text` spells. Its range, and whatever it refers to, are for the write path to check."""
    if isinstance(field, Number):
        return _figure_reader(field, style)(text).values[""]
    if isinstance(field, Flag):
        if (flag := yes_or_no(text.rstrip("."))) is None:
            raise Unfit("must be yes or no, or blank if it is unknown.")
        return flag
    if isinstance(field, Nested) and _JSON.match(text):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    if isinstance(field, ListOf):
        return [read_value(field.item, unquoted(entry), style) for entry in _entries(field, text)]
    if isinstance(field, MapOf):
        return _read_mapping(field, text, style)
    if isinstance(field, Group):
        return _read_group(field, text, style)
    if field.name == "start_time" and _CLOCK.fullmatch(text):
        # A spreadsheet turns 0910 into 910, and 9:10 into 09:10:00.
        return "".join(text.split(":")[:2]).zfill(4)
    if field.name == "type" and not style.literal and _TYPE_WITH_STOP.fullmatch(text):
        return text[:-1]
    return text


def write_value(field: Declared, value: object) -> str:
    """Text that reads back as `value`: the everyday spelling where that is so, and otherwise JSON."""
    text = _spelled(field, value)
    if not isinstance(field, Nested) or not value:
        return text
    with suppress(Unfit):
        if field.accept(read_value(field, text, Style(".", literal=True))) == value and fold(text) != "none":
            return text
    return json.dumps(value, ensure_ascii=False)


@cache
def _figure_reader(field: Number, style: Style) -> FigureReader:
    return FigureReader({"": field}, Heading("", 0), None, style)


def _entries(field: ListOf, text: str) -> list[str]:
    if field.length:
        words = _ROW_BREAK.split(text)
        figures = [word.strip(",") for word in words if fold(word) not in ("sinks", "kts", "")]
        return figures if len(figures) > 1 else [one for one in text.split(",") if fold(one) != "sinks"]
    found = entries(text)
    if isinstance(field.item, Choice):
        known = field.item.spellings
        return [
            one for entry in found for one in ([entry] if fold(entry) in known else entries(entry, ",/&+"))
        ]
    # A source's title often has a comma in it.
    if len(found) == 1 and field.name != "sources" and (isinstance(field.item, Text) or _is_pair(field.item)):
        return entries(found[0], ",") if found[0] == text else found
    return found


def _is_pair(field: Declared) -> bool:
    return isinstance(field, Group) and len(field.members) == 2


def _read_mapping(field: MapOf, text: str, style: Style) -> dict[str, object]:
    """`hit_pct: Harpoon rulebook, 2.4; damage: ...`"""
    mapping: dict[str, object] = {}
    for entry in entries(text):
        name, colon, rest = (part.strip() for part in entry.partition(":"))
        if not colon or name in mapping:
            raise Unfit(f'has {quoted(entry)}. Name each field once, like "speed: Title of the source, 12".')
        if isinstance(field.item, Group):
            *leading, last = entries(rest, ",") or [""]
            parts = [", ".join(leading), last] if leading else [last]
            mapping[name] = _members(field.item, [unquoted(part) for part in parts], style)
        else:
            mapping[name] = read_value(field.item, unquoted(rest), style)
    return mapping


def _read_group(group: Group, text: str, style: Style) -> dict[str, object]:
    """`Kinkaid (DD-965)`, `submarine -50%`, a band, or the members in order with `|` between."""
    if "coefficient" in group.members:
        return read_band(text, lambda name, part: read_value(group.members[name], part, style))
    parts = [part.strip() for part in text.split("|")]
    if len(parts) == 1 and _is_pair(group) and len(text) < 1000:
        last = list(group.members.values())[-1]
        found = _IN_BRACKETS.fullmatch(text)
        if not found and last.required and not (found := _LAST_WORD.fullmatch(_LOOSE_SIGN.sub("", text))):
            raise Unfit(f"has {quoted(text)} with no {last.label.lower()} after it.")
        parts = list(found.groups()) if found else parts
    return _members(group, parts, style)


def _members(group: Group, parts: list[str], style: Style) -> dict[str, object]:
    if len(parts) > len(group.members):
        raise Unfit(f"has an entry with more parts than {' | '.join(group.members)}.")
    given = zip(group.members.items(), parts, strict=False)
    return {name: read_value(member, part, style) for (name, member), part in given if part}


def _spelled(field: Declared, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return written(value)
    if isinstance(field, ListOf):
        texts = [_spelled(field.item, item) for item in value]
        if field.length:
            return " ".join(texts)
        return "; ".join(in_quotes_if(";" if len(texts) > 1 else ";,", text) for text in texts)
    if isinstance(field, MapOf):
        return "; ".join(f"{name}: {_spelled_in_mapping(field.item, item)}" for name, item in value.items())
    return _spelled_group(field, value) if isinstance(field, Group) else str(value)


def _spelled_in_mapping(field: Declared, value: Any) -> str:
    members = field.members.items() if isinstance(field, Group) else None
    texts = [_spelled(one, value[name]) for name, one in members] if members else [_spelled(field, value)]
    return ", ".join(in_quotes_if(";,", text) for text in texts if text)


def _spelled_group(group: Group, value: Record) -> str:
    if "coefficient" in group.members:
        return write_band(value)
    texts = [_spelled(member, value[name]) for name, member in group.members.items()]
    last = list(group.members.values())[-1]
    if not _is_pair(group) or not texts[1]:
        return " | ".join(texts).rstrip(" |")
    if isinstance(last, Number):
        return f"{texts[0]} {texts[1]}{last.unit}"
    return f"{texts[0]}: {texts[1]}" if last.required else f"{texts[0]} ({texts[1]})"
