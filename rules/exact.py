"""Exact arithmetic: figures become fractions on the way in, and are rounded once on the way out."""

import math
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

Number = int | float | Fraction

_ROOTS = Context(prec=40)


def to_fraction(figure: Number) -> Fraction:
    """Return the figure as a fraction. A float is read by its shortest digits, so 0.1 is one tenth."""
    return Fraction(repr(figure)) if isinstance(figure, float) else Fraction(figure)


def half_up(value: Fraction | int) -> int:
    """Round to the nearest integer, with halves going up."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


ROUNDINGS: Mapping[str, Callable[[Fraction], int]] = {
    "half-up": half_up,
    "half-even": round,
    "up": math.ceil,
    "down": math.floor,
}


def json_number(value: Number, places: int = 3) -> float:
    """Round half up to `places` decimals, and return an int if the result is whole, or else a float."""
    scale: int = 10**places
    scaled = half_up(to_fraction(value) * scale)
    return scaled // scale if scaled % scale == 0 else scaled / scale


def clamp_pct(pct: Fraction | int) -> int:
    """Round a percentage half up, and clamp it to the range 0 to 100."""
    return min(100, max(0, half_up(pct)))


@lru_cache(maxsize=4096)
def power(base: Fraction, exponent: Fraction) -> Fraction:
    """Raise to a power: exactly for a whole exponent, and otherwise to 40 digits, alike on every machine."""
    if exponent.denominator == 1:
        return base**exponent.numerator
    return Fraction(_ROOTS.power(_to_decimal(base), _to_decimal(exponent)))


def _to_decimal(value: Fraction) -> Decimal:
    return _ROOTS.divide(Decimal(value.numerator), Decimal(value.denominator))
