"""Converts a spreadsheet's numbers, dates and booleans to the text of cells."""

import datetime
import re
from decimal import Decimal
from functools import lru_cache

from annexes.notation.cells import DateCell, NumberCell
from annexes.notation.numerals import format_numeral

_LITERALS = re.compile(r'"[^"]*"|\\.')
_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')


def format_value(value: object) -> str:
    """Return a spreadsheet value as text. Fractions and dates come as `str` subclasses that mark them so."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return str(int(value)) if value % 1 == 0 else NumberCell(f"{_round_as_displayed(value):f}")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return DateCell(value.date())
    return DateCell(value)


@lru_cache(maxsize=256)
def number_format_suffix(number_format: str) -> str:
    """Return the "%" or words that a number format puts after a figure (km/h for `0" km/h"`), or ""."""
    first = re.sub(r"_.|\*.|\[[^$\]][^\]]*\]", "", _SECTION.findall(number_format)[0])
    if "%" in _LITERALS.sub("", first):
        return "%"
    after = re.split(r"[0#?]|General", _LITERALS.sub(lambda match: "x" * len(match[0]), first))[-1]
    words = re.sub(r'["\\]|\[\$|(?:-\w+)?\]', "", first[len(first) - len(after) :]).strip()
    return words if len(after) < len(first) and re.search(r"[^\W\d]", words) else ""


def format_number(value: float, suffix: str) -> str:
    """Return a number as text with its format's unit after it. With the suffix "%", 0.6 gives `60%`."""
    if suffix == "%":
        return NumberCell(f"{_round_as_displayed(value).scaleb(2):f}%")
    if not suffix:
        return format_value(value)
    return NumberCell(f"{format_numeral(float(_round_as_displayed(value))).removesuffix('.0')} {suffix}")


def _round_as_displayed(value: float) -> Decimal:
    """Round to the 15 digits that spreadsheets show, so that 0.1 + 0.2 is 0.3."""
    return Decimal(f"{value:.15g}")
