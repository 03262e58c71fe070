"""Parsing and formatting one number as people write it: `1,450`, `1.450`, `1 450`, `18,5`."""

import re
from collections.abc import Iterable
from decimal import Decimal

from annexes.fields import Number
from annexes.notation.parsed_cell import FileStyle
from annexes.problems import InvalidValue

NUMERAL = (
    r"[0-9]{1,3}(?:[ '’\u00a0\u2009\u202f][0-9]{3})+(?![0-9])(?:[.,][0-9]{1,2}(?![0-9]))?"
    r"|[0-9]+(?:[.,][0-9]+)*(?:[eE][+-]?[0-9]{1,2}(?![0-9]))?"
    r"|(?<![\w.)])\.[0-9]+"
)
_LONGEST = 24
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}([., '’\u00a0\u2009\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]([0-9]+))?"
)
_UNGROUPED = re.compile(r"[0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]{1,2})?")
_TWO_FIGURES = re.compile(r"[0-9]{3} (?!000)[0-9]{3}")
_PLAINLY_DECIMAL = re.compile(r"(?<![0-9.,])[0-9]+(?:[.,][0-9]{3})?([.,])[0-9]{1,2}(?![0-9.,])")


def detect_decimal_mark(cells: Iterable[str]) -> str:
    """Return the decimal mark that a table's figures clearly use, or "" if that is unclear."""
    marks = _PLAINLY_DECIMAL.findall("\n".join(cells))
    points, commas = marks.count("."), marks.count(",")
    return "." if points > 4 * commas else "," if commas > 4 * points else ""


def parse_numeral(text: str, field: Number, style: FileStyle, scale: Decimal) -> Decimal:
    """Parse a number that may have separators. Raise `InvalidValue` if it is malformed or ambiguous.

    `scale`, the size of the figure's unit in the field's, only helps to decide what `1,450` means.
    """
    if len(text) > _LONGEST:
        raise InvalidValue(f"has a figure of more than {_LONGEST} digits.")
    if _AMBIGUOUS.fullmatch(text):
        return _thousands_or_decimals(text, field, style, scale)
    if _UNGROUPED.fullmatch(text):
        return Decimal(text.replace(",", "."))
    match = _GROUPED.fullmatch(text)
    if not match or _TWO_FIGURES.fullmatch(text):
        raise InvalidValue(
            f"has {text}, which is not one number. Write it with no separators, and a point for decimals."
        )
    return Decimal(re.sub("[^0-9]", "", text)).scaleb(-len(match[2] or ""))


def was_read_as_non_english(text: str, value: Decimal) -> bool:
    """Return True if an ambiguous numeral was read the non-English way: 1.450 as 1450, 1,450 as 1.45."""
    return bool(_AMBIGUOUS.fullmatch(text)) and (text[-4] == ".") == (value >= 1000)


def _thousands_or_decimals(text: str, field: Number, style: FileStyle, scale: Decimal) -> Decimal:
    """Decide whether `1,450` or `1.450` means 1450 or 1.45. Raise `InvalidValue` if nothing settles it."""
    mark, usual_mark = style.mark, style.usual_mark
    thousands = Decimal(text[:-4] + text[-3:])
    decimals = thousands.scaleb(-3)
    if text[-4] != (mark or usual_mark) and (mark or (text[-4] == "," and usual_mark)):
        return thousands
    if not field.places and not mark:
        return decimals if thousands * scale > field.maximum and text.endswith("000") else thousands
    # Where whole numbers are kept, 13.910 is as likely a slip for 13,910 as a figure to three decimals.
    if thousands * scale > field.maximum or (field.places and text[-4] == (mark or usual_mark)):
        return decimals
    raise InvalidValue(
        f"could be {thousands} or {decimals.normalize():f}. Write it with no thousands separator."
    )


def to_int_or_float(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def format_numeral(value: float) -> str:
    """Format a number with no exponent, so that it reads back the same with either decimal mark."""
    text = f"{Decimal(repr(value)):f}"
    return f"{text}0" if _AMBIGUOUS.fullmatch(text.lstrip("-")) else text
