"""A spreadsheet's typed values as the text of cells."""

import datetime
import re
from decimal import Decimal
from functools import lru_cache

from annexes.notation.cells import Dated, Stored
from annexes.notation.numerals import written

_LITERALS = re.compile(r'"[^"]*"|\\.')
_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')


def cell_of(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return str(int(value)) if value % 1 == 0 else Stored(f"{_as_shown(value):f}")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return Dated(value.date())
    return Dated(value)


def percentage(value: float) -> str:
    """A cell that shows 60% holds 0.6."""
    return Stored(f"{_as_shown(value).scaleb(2):f}%")


@lru_cache(maxsize=256)
def shown_after(number_format: str) -> str:
    """The percent sign or the words that a number format shows after a figure: km/h for `0" km/h"`."""
    first = re.sub(r"_.|\*.|\[[^$\]][^\]]*\]", "", _SECTION.findall(number_format)[0])
    if "%" in _LITERALS.sub("", first):
        return "%"
    after = re.split(r"[0#?]|General", _LITERALS.sub(lambda found: "x" * len(found[0]), first))[-1]
    words = re.sub(r'["\\]|\[\$|(?:-\w+)?\]', "", first[len(first) - len(after) :]).strip()
    return words if len(after) < len(first) and re.search(r"[^\W\d]", words) else ""


def formatted(value: float, after: str) -> str:
    """A number with what its format shows after it, since a unit there is as good as one typed."""
    if after == "%":
        return percentage(value)
    return (
        Stored(f"{written(float(_as_shown(value))).removesuffix('.0')} {after}") if after else cell_of(value)
    )


def _as_shown(value: float) -> Decimal:
    """Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3."""
    return Decimal(f"{value:.15g}")
