"""Parsing the cells of one column into field values."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache

from annexes.drafts import BASED_ON
from annexes.fields import Choice, Flag, ListOf, Nested, Number, Text, Whole
from annexes.notation.figures import TURNED_INTO_A_DATE, FigureReader
from annexes.notation.headings import COMPUTED, ROWS_OF, Heading, vocabulary
from annexes.notation.lists import split_entries, unquote
from annexes.notation.numerals import to_int_or_float
from annexes.notation.parsed_cell import FileStyle, ParsedCell
from annexes.notation.values import parse_field
from annexes.problems import InvalidValue, Kind
from annexes.schema.collections import Collection
from annexes.schema.parts import Parts
from rules.names import fold

_UNKNOWN = {"na", "nk", "unknown", "unk", "notknown", "notavailable", "notapplicable", "nodata", "null"}
_UNKNOWN |= {"nan", "tbd", "tba", "tbc", "classified", "unspecified", "missing", "ka"}
_NOTHING = {"none", "nil"}
_SIGNS_OF_UNKNOWN = " -‐‑‒–—−?._/…"
_ERROR_VALUE = re.compile(
    r"#(N/A|REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|NV|WERT!|BEZUG!)|#{3,}|Err:\d{3}"
)
_FOOTNOTE = re.compile(
    r"\[(?:\d{1,3}|[a-z]|(?:note|nb|n) ?\d{1,3}|[a-z]{1,20} needed)\]|[¹²³⁰⁴-⁹†‡§]|\*{1,3}(?= *(?:$|[(,;]))"
)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_MODIFIER_FIGURE = re.compile(r"[x×*]? ?([-+−–]?) ?(\d{0,4}[.,]?\d{1,4}) ?(%?)")
_ROW = re.compile(r"\d[\s,;/|]+[\d.]+[\s,;/|]+\d")
_YEARS = re.compile(r"(?:1[89]|20)\d\d(?: ?[-–—] ?\d{2,4})?")
_SPAN = re.compile(r"(?i)([\d.,]{1,9})\*? ?(?:[-–—]|to) ?([\d.,]{1,9}|present|today|now|) ?([a-z]{0,4})")
_SPANS = {
    "in_service_year": ("in_service_year", "out_of_service_year"),
    "max_range_nm": ("min_range_nm", "max_range_nm"),
}

_MARGIN_LETTER = re.compile(r"\s+[A-Q]$", re.IGNORECASE)
ERROR_VALUE = "is a spreadsheet's error value. Mend the formula, or type the figure."


class NumberCell(str):
    """A number from a spreadsheet, so its point is a decimal point whatever the other cells show."""


class DateCell(str):
    """A date or a time from a spreadsheet."""


class ErrorCell(str):
    """A spreadsheet's cell that holds an error instead of a value."""

    reason = ERROR_VALUE


class UncalculatedCell(ErrorCell):
    reason = "is a formula with no stored value. Open the file in a spreadsheet program and save it again."


def cell_error(cell: str) -> str:
    """Return the error message for a cell that holds a spreadsheet error or a date, or else ""."""
    if isinstance(cell, ErrorCell):
        return cell.reason
    if isinstance(cell, DateCell):
        return TURNED_INTO_A_DATE
    return ERROR_VALUE if _ERROR_VALUE.fullmatch(cell) else ""


class CellReader:
    """Parses the cells under one heading. It picks a parser once, and caches each result."""

    def __init__(self, collection: Collection, heading: Heading, style: FileStyle) -> None:
        self.collection, self.heading, self.style = collection, heading, style
        self.name, self.field = heading.name, collection.fields[heading.name]
        self.is_prose = isinstance(self.field, Text) and self.field.lines
        self.is_verbatim = style.literal and not isinstance(self.field, Number | Flag)
        self._parser = self._choose_parser(style)
        self._takes_digits = isinstance(self._parser, FigureReader) and self._parser.takes_digits
        # Typed, since a spreadsheet's number or date is equal to its text and may mean something else.
        self._parse_cached = lru_cache(maxsize=None, typed=True)(self._parse_cell)

    def __call__(self, cell: str) -> ParsedCell:
        """Parse a cell that is not blank, or raise `InvalidValue`. The result is cached and shared."""
        return self._parse_cached(cell)

    @cached_property
    def _number_parser(self) -> Callable[[str], ParsedCell]:
        """Return the parser for a spreadsheet's numeric cells, whose decimal mark is always a point."""
        return self._choose_parser(FileStyle(".", literal=self.style.literal))

    def _choose_parser(self, style: FileStyle) -> Callable[[str], ParsedCell]:
        if isinstance(self.field, Number):
            family = vocabulary(self.collection).families.get(self.name)
            members = (self.collection.fields[name] for name in (family.members if family else [self.name]))
            figures = {field.name: field for field in members if isinstance(field, Number)}
            return FigureReader(figures, self.heading, family, style)
        if self.name == "guidance" and "mid_course" in self.collection.fields:
            return lambda text: replace(
                self._parse_single_field(text, style),
                implied={"mid_course": True} if "/m/" in text.lower() else {},
            )
        if self.heading.copies:
            return lambda text: ParsedCell({BASED_ON: text})
        if isinstance(self.field, Parts):
            return lambda text: self.parse_part_lines(split_entries(text))
        if self.name == "damage_modifiers" and not style.literal:
            return self._parse_damage_modifiers
        if self.name in ROWS_OF and not style.literal:
            single = CellReader(self.collection, replace(self.heading, name=ROWS_OF[self.name]), style)
            return lambda text: self._parse_single_field(text, style) if _ROW.search(text) else single(text)
        return lambda text: self._parse_single_field(text, style)

    def _parse_single_field(self, text: str, style: FileStyle) -> ParsedCell:
        return ParsedCell({self.name: parse_field(self.field, text, style)})

    def _parse_cell(self, cell: str) -> ParsedCell:
        """Parse a cell without the cache. Raise `InvalidValue` for an error cell or a misplaced date."""
        if type(cell) is str:
            return self._parse_text_cell(cell)
        if isinstance(cell, ErrorCell):
            raise InvalidValue(cell.reason)
        if isinstance(cell, NumberCell):
            # Add a fourth decimal, so that 1.234 is not read as 1,234.
            is_figure = isinstance(self.field, Number) and cell[-4:-3] == "." and cell[-1].isdigit()
            return self._number_parser(f"{cell}0" if is_figure else cell)
        takes_time = isinstance(self.field, Text) and self.field.pattern and "-" not in cell
        if not (self.is_prose or self.field.unit == "year" or takes_time):
            raise InvalidValue(TURNED_INTO_A_DATE)
        return self._parser(str(cell))

    def _parse_text_cell(self, cell: str) -> ParsedCell:
        """Parse a typed cell, allowing for footnote marks, "n/a" and spans, or raise `InvalidValue`."""
        if self.name == "number_in_class" and self.heading.rank > 0 and _YEARS.fullmatch(cell):
            # A "Built" column may hold years instead of a count, and those are not years in service.
            return ParsedCell({}, [Kind.UNKNOWN])
        if self._takes_digits and len(cell) < 10 and cell.isascii() and cell.isdigit():
            return ParsedCell({self.name: int(cell)})
        if self.is_verbatim:
            return self._parser(cell)
        if _ERROR_VALUE.fullmatch(cell):
            raise InvalidValue(ERROR_VALUE)
        text = cell if self.is_prose else _INVISIBLE.sub("", cell)
        if text.lower().endswith(COMPUTED) and not isinstance(self.field, Text):
            return ParsedCell({})
        bare = text if self.is_prose or isinstance(self.field, Nested) else _strip_footnotes(text)
        parsed = self._parse_placeholder(bare) or self._parse_span(bare) or self._parser(bare)
        if bare != text:
            parsed.kinds.append(Kind.FOOTNOTE)
        return parsed

    def _parse_span(self, text: str) -> ParsedCell | None:
        """Parse `1961–1988` or `3–60` into the two service years or the minimum and maximum range.

        Return None for other text, and in other columns, "Max range" too. `1961–present` gives one year.
        """
        names = _SPANS.get(self.name)
        match = _SPAN.fullmatch(text) if names and set(names) <= self.collection.fields.keys() else None
        if not (names and match) or (self.name == "max_range_nm" and self.heading.rank < 1):
            return None
        first, last, unit = match.groups()
        is_year = self.field.unit == "year"
        if is_year and len(first) != 4:
            return None
        last = first[:2] + last if is_year and len(last) == 2 else last
        texts = [f"{end} {unit}".strip() for end in (first, last) if end[:1].isdigit()]
        ends = [self._parser(end).values[self.name] for end in texts]
        if len(ends) < 2 and not is_year:
            return None
        return ParsedCell(dict(zip(names, ends, strict=False)), [Kind.PAIR])

    def _parse_placeholder(self, text: str) -> ParsedCell | None:
        """Parse "n/a", a dash or "none" as unknown or an empty list. Return None for any other text."""
        if self.name in ("name", "key"):
            # A ship may be called Unknown, but nan is what a script leaves in an empty cell.
            is_blank = text in ("nan", "NaN") or not text.strip(_SIGNS_OF_UNKNOWN)
            return ParsedCell({}, [Kind.UNKNOWN]) if is_blank else None
        word = fold(text) if len(text) < 20 else "too long"
        if isinstance(self.field, Choice) and word in self.field.spellings:
            return None
        if word in _NOTHING and isinstance(self.field, ListOf):
            return None if self.name == "damage_modifiers" else ParsedCell({self.name: []})
        if not text.strip(_SIGNS_OF_UNKNOWN):
            return ParsedCell({}, [Kind.UNKNOWN])
        unknown = word in _UNKNOWN or (word in _NOTHING and not isinstance(self.field, Text | Flag))
        return ParsedCell({}, [Kind.UNKNOWN]) if unknown else None

    def parse_part_lines(self, lines: list[str]) -> ParsedCell:
        """Return a cell whose value is the lines, unresolved. Sensors such as ESM go to their own fields."""
        if len(lines) == 1 and fold(lines[0][:20]) in _NOTHING:
            return ParsedCell({self.name: []})
        parsed = ParsedCell({})
        if self.name == "sensors" and not self.style.literal:
            lines = [line if line.startswith("{") else self._extract_fields(line, parsed) for line in lines]
        parsed.values[self.name] = [_decode_if_json(line) for line in lines if line]
        return parsed

    def _extract_fields(self, line: str, parsed: ParsedCell) -> str:
        """Move entries such as `MAD` or `15 sonobuoys` into `parsed`, and return the rest of the line."""
        sensors = split_entries(line, ",")
        kept = []
        for sensor in sensors:
            count, name = re.split(r"(?<![^\d])(?=\D|$)", _MARGIN_LETTER.sub("", sensor[:100]), maxsplit=1)
            heading = vocabulary(self.collection).find_exact(name.lstrip(" x×"))
            field = self.collection.fields[heading.name] if heading else None
            if isinstance(field, Flag) and not count:
                parsed.values[field.name] = True
            elif isinstance(field, Whole) and count and not field.unit:
                parsed.values[field.name] = int(count)
            else:
                kept.append(sensor)
        return line if len(kept) == len(sensors) else ", ".join(kept)

    def _parse_damage_modifiers(self, text: str) -> ParsedCell:
        """Parse names, and a percentage or factor. The cell is the whole modifier, so it clears the rest."""
        parsed = ParsedCell({}, implied={self.name: [], "damage_modifier_pct": None})
        for entry in split_entries(text, ";,"):
            match = _MODIFIER_FIGURE.fullmatch(entry)
            if not match:
                names = parsed.values.setdefault(self.name, [])
                names += [] if fold(entry) in _NOTHING else [unquote(entry)]
                continue
            figure = Decimal(match[2].replace(",", "."))
            is_factor = not match[1] and not match[3]
            if "damage_modifier_pct" in parsed.values or (not match[3] and (0 < figure < 3) != is_factor):
                raise InvalidValue("must be names, and at most one figure such as -25% or 0.75.")
            pct = (figure - 1) * 100 if is_factor else figure if match[1] in ("", "+") else -figure
            parsed.values["damage_modifier_pct"] = to_int_or_float(pct)
            parsed.kinds += [Kind.FACTOR] if is_factor else []
        return parsed


def _strip_footnotes(text: str) -> str:
    """Remove footnote marks, and the stars of bold type in a table that was copied as Markdown."""
    return _FOOTNOTE.sub("", text[2:-2] if text[:2] == "**" == text[-2:] else text).strip()


def _decode_if_json(line: str) -> object:
    """Return the line decoded if it is a JSON object (a part that no line can express), else unchanged."""
    try:
        return json.loads(line) if line.startswith("{") else line
    except (ValueError, RecursionError):
        return line
