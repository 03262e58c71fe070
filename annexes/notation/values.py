"""Parsing and formatting the value of each kind of field. A list or mapping may always be given as JSON."""

import json
import re
from contextlib import suppress
from functools import cache
from typing import Any

from annexes.fields import Choice, Declared, Flag, GroupField, ListOf, MapOf, Nested, Number, Text
from annexes.notation.bands import format_band, parse_band
from annexes.notation.figures import FigureReader
from annexes.notation.forces import format_airfield, format_side, parse_airfield, parse_side
from annexes.notation.headings import Heading
from annexes.notation.hulls import format_hull, parse_hull, split_hulls
from annexes.notation.lists import quote_if, split_entries, unquote
from annexes.notation.numerals import format_numeral
from annexes.notation.parsed_cell import FileStyle
from annexes.problems import InvalidValue
from rules.errors import quoted
from rules.flags import parse_flag
from rules.names import fold
from rules.records import Record

_JSON = re.compile(r'\[\s*[\[\]{"]|\{\s*["}]')
_IN_BRACKETS = re.compile(r"(.*\S) ?\(([^()]*)\)")
_LAST_WORD = re.compile(r"(.*[^\s:=])[\s:=]+([^\s:=]+)")
_LOOSE_SIGN = re.compile(r"(?<=[ :][-+−–]) (?=\d)|(?<=\d) (?=%)")
_CLOCK = re.compile(r"\d?\d:\d\d(:00)?|\d{3}")
_TYPE_WITH_STOP = re.compile(r"[A-Za-z]+\.")
_ROW_BREAK = re.compile(r"[\s;/|]+")


def parse_field(field: Declared, text: str, style: FileStyle) -> object:
    """Parse `text` as a value of the field. Limits and references are left for the write path to check."""
    if isinstance(field, Number):
        return _figure_reader(field, style)(text).values[""]
    if isinstance(field, Flag):
        if (flag := parse_flag(text.rstrip("."))) is None:
            raise InvalidValue("must be yes or no, or blank if it is unknown.")
        return flag
    if isinstance(field, Nested) and _JSON.match(text):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    if isinstance(field, ListOf) and field.name == "airfields":
        return [parse_airfield(entry) for entry in split_entries(text)]
    if isinstance(field, ListOf):
        return [parse_field(field.item, unquote(entry), style) for entry in _split_list(field, text)]
    if isinstance(field, MapOf):
        return _parse_mapping(field, text, style)
    if isinstance(field, GroupField):
        return _parse_group(field, text, style)
    if field.name == "start_time" and _CLOCK.fullmatch(text):
        # A spreadsheet turns 0910 into 910, and 9:10 into 09:10:00.
        return "".join(text.split(":")[:2]).zfill(4)
    if field.name == "type" and not style.literal and _TYPE_WITH_STOP.fullmatch(text):
        return text[:-1]
    return text


def format_field(field: Declared, value: object) -> str:
    """Return text that parses back to `value`: the everyday notation if that does, and otherwise JSON."""
    text = _format_everyday(field, value)
    if not isinstance(field, Nested) or not value:
        return text
    with suppress(InvalidValue):
        parsed = parse_field(field, text, FileStyle(".", literal=True))
        if field.accept(parsed) == value and fold(text) != "none":
            return text
    return json.dumps(value, ensure_ascii=False)


@cache
def _figure_reader(field: Number, style: FileStyle) -> FigureReader:
    return FigureReader({"": field}, Heading("", 0), None, style)


def _split_list(field: ListOf, text: str) -> list[str]:
    """Split a list field's text into its items: at semicolons, or at the commas or spaces that it allows."""
    if field.length:
        words = _ROW_BREAK.split(text)
        figures = [word.strip(",") for word in words if fold(word) not in ("sinks", "kts", "")]
        return figures if len(figures) > 1 else [word for word in text.split(",") if fold(word) != "sinks"]
    texts = split_entries(text)
    if isinstance(field.item, Choice):
        known = field.item.spellings
        groups = ([entry] if fold(entry) in known else split_entries(entry, ",/&+") for entry in texts)
        return [choice for group in groups for choice in group]
    if field.name == "hulls":
        return split_hulls(text)
    # A source's title often has a comma in it.
    uses_commas = field.name != "sources" and (
        isinstance(field.item, Text) or _is_two_member_group(field.item)
    )
    return split_entries(text, ",") if texts == [text] and uses_commas else texts


def _is_two_member_group(field: Declared) -> bool:
    return isinstance(field, GroupField) and len(field.members) == 2


def _parse_mapping(field: MapOf, text: str, style: FileStyle) -> dict[str, object]:
    """Parse text such as `hit_pct: Harpoon rulebook, 2.4; damage: ...` into a mapping."""
    mapping: dict[str, object] = {}
    for entry in split_entries(text):
        name, colon, rest = (part.strip() for part in entry.partition(":"))
        if not colon or name in mapping:
            raise InvalidValue(
                f'has {quoted(entry)}. Name each field once, like "speed: Title of the source, 12".'
            )
        if isinstance(field.item, GroupField):
            *leading, last = split_entries(rest, ",") or [""]
            parts = [", ".join(leading), last] if leading else [last]
            mapping[name] = _parse_members(field.item, [unquote(part) for part in parts], style)
        else:
            mapping[name] = parse_field(field.item, unquote(rest), style)
    return mapping


def _parse_group(group: GroupField, text: str, style: FileStyle) -> dict[str, object]:
    """Parse a group's members from `Sensors (L)`, `submarine -50%`, a band, a hull or `a | b | c`."""
    if "coefficient" in group.members:
        return parse_band(text, lambda name, part: parse_field(group.members[name], part, style))
    if "from_year" in group.members and "|" not in text:
        return parse_hull(text)
    if "team" in group.members:
        return parse_side(text, literal=style.literal)
    parts = [part.strip() for part in text.split("|")]
    if len(parts) == 1 and _is_two_member_group(group) and len(text) < 1000:
        last = list(group.members.values())[-1]
        match = _IN_BRACKETS.fullmatch(text)
        if not match and last.required and not (match := _LAST_WORD.fullmatch(_LOOSE_SIGN.sub("", text))):
            raise InvalidValue(f"has {quoted(text)} with no {last.label.lower()} after it.")
        parts = list(match.groups()) if match else parts
    return _parse_members(group, parts, style)


def _parse_members(group: GroupField, texts: list[str], style: FileStyle) -> dict[str, object]:
    """Parse the texts as the group's members in order, skipping blanks. Raise `InvalidValue` if too many."""
    if len(texts) > len(group.members):
        raise InvalidValue(f"has an entry with more parts than {' | '.join(group.members)}.")
    pairs = zip(group.members.items(), texts, strict=False)
    return {name: parse_field(member, part, style) for (name, member), part in pairs if part}


def _format_everyday(field: Declared, value: Any) -> str:
    """Format a value in the everyday notation, never as JSON, even if it would not parse back."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return format_numeral(value)
    if isinstance(field, ListOf) and field.name == "airfields":
        return "; ".join(map(format_airfield, value))
    if isinstance(field, ListOf):
        texts = [_format_everyday(field.item, item) for item in value]
        if field.length:
            return " ".join(texts)
        return "; ".join(quote_if(";" if len(texts) > 1 else ";,", text) for text in texts)
    if isinstance(field, MapOf):
        return "; ".join(f"{name}: {_format_map_item(field.item, item)}" for name, item in value.items())
    return _format_group(field, value) if isinstance(field, GroupField) else str(value)


def _format_map_item(field: Declared, value: Any) -> str:
    """Format one value of a mapping, quoted if it has `;` or `,`. A group gives its members, with commas."""
    if not isinstance(field, GroupField):
        return quote_if(";,", _format_everyday(field, value))
    texts = [_format_everyday(member, value[name]) for name, member in field.members.items()]
    return ", ".join(quote_if(";,", text) for text in texts if text)


def _format_group(group: GroupField, value: Record) -> str:
    """Format a group's members as `Sensors (L)`, `submarine -50%`, a band, a hull or `a | b | c`."""
    if "coefficient" in group.members:
        return format_band(value)
    if "from_year" in group.members:
        return format_hull(value)
    if "team" in group.members:
        return format_side(value)
    texts = [_format_everyday(member, value[name]) for name, member in group.members.items()]
    last = list(group.members.values())[-1]
    if not _is_two_member_group(group) or not texts[1]:
        return " | ".join(texts).rstrip(" |")
    if isinstance(last, Number):
        return f"{texts[0]} {texts[1]}{last.unit}"
    return f"{texts[0]}: {texts[1]}" if last.required else f"{texts[0]} ({texts[1]})"
