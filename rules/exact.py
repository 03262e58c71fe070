"""Exact arithmetic: figures become fractions on the way in, and are rounded once on the way out."""

import math
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

Number = int | float | Fraction

_ROOTS = Context(prec=40)


def exact(figure: Number) -> Fraction:
    """The figure as a fraction. A float is read by its shortest digits, so 0.1 is one tenth."""
    return Fraction(repr(figure)) if isinstance(figure, float) else Fraction(figure)


def half_up(value: Fraction | int) -> int:
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


ROUNDINGS: Mapping[str, Callable[[Fraction], int]] = {
    "half-up": half_up,
    "half-even": round,
    "up": math.ceil,
    "down": math.floor,
}


def plain(value: Number, places: int = 3) -> float:
    """A JSON number: an int where it is whole, else a float of at most `places` decimals."""
    scale: int = 10**places
    scaled = half_up(exact(value) * scale)
    return scaled // scale if scaled % scale == 0 else scaled / scale


def chance(pct: Fraction | int) -> int:
    """A whole percentage from 0 to 100."""
    return min(100, max(0, half_up(pct)))


@lru_cache(maxsize=4096)
def power(base: Fraction, exponent: Fraction) -> Fraction:
    """Raise to a power: exactly if it is whole, and otherwise to 40 digits, the same on every machine."""
    if exponent.denominator == 1:
        return base**exponent.numerator
    return Fraction(_ROOTS.power(_decimal(base), _decimal(exponent)))


def _decimal(value: Fraction) -> Decimal:
    return _ROOTS.divide(Decimal(value.numerator), Decimal(value.denominator))
