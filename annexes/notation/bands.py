"""A band of a damage-point scheme: `500 to 5000: tons/30 + 9`."""

import re
from collections.abc import Callable, Mapping

from annexes.notation.numerals import format_numeral
from annexes.problems import InvalidValue
from rules.errors import quoted

_N = r"[\d.,]+"
_LIMITS = re.compile(
    rf"(?:(?:over|above|from|>)?(?P<over_tons>{_N}?)(?:,?(?:upto|to|-)(?P<up_to_tons>{_N}))?"
    rf"|(?:upto|to|<=|≤)(?P<only_up_to>{_N})|all|any)"
)
_FORMULA = re.compile(
    rf"(?:(?P<coefficient>{_N})[*x×·]?)?(?:tons|displacement|t)(?:(?:\^|\*\*)(?P<exponent>{_N}))?"
    rf"(?:[*x×·](?P<factor>{_N}))?(?:[/÷](?P<divisor>{_N}))?(?P<offset>[+-]{_N})?"
)
_LONGEST = 200


def parse_band(text: str, parse_number: Callable[[str, str], object]) -> dict[str, object]:
    """Parse a damage-point band (`0 to 500: tons/30`) into limits and terms, or raise `InvalidValue`."""
    limits, _, formula = re.sub("[−–]", "-", "".join(text.lower().split())).rpartition(":")
    span = len(text) <= _LONGEST and _LIMITS.fullmatch(limits.replace("tons", "") or "all")
    terms = span and _FORMULA.fullmatch(formula)
    if not span or not terms or (terms["coefficient"] and terms["factor"]):
        raise InvalidValue(
            f'has the band {quoted(text)}. Write it like "500 to 5000: 0.85 * tons^0.667 / 30 + 9".'
        )
    texts = span.groupdict() | terms.groupdict()
    texts["up_to_tons"] = texts.pop("only_up_to") or texts["up_to_tons"]
    texts["coefficient"] = texts.pop("factor") or texts["coefficient"]
    return {name: parse_number(name, part.lstrip("+")) if part else None for name, part in texts.items()}


def format_band(band: Mapping[str, float | None]) -> str:
    """Return a damage-point band as text, such as `500 to 5000: tons/30 + 9`."""

    def term(name: str, template: str) -> str:
        """Return the named figure formatted into the template, or "" if the band lacks it."""
        return "" if (figure := band[name]) is None else template.format(format_numeral(figure))

    if band["over_tons"] is None:
        limits = term("up_to_tons", "up to {}") or "all"
    elif band["up_to_tons"] is None:
        limits = term("over_tons", "over {}")
    else:
        limits = term("over_tons", "{} to ") + term("up_to_tons", "{}")
    formula = term("coefficient", "{} * ") + "tons" + term("exponent", "^{}") + term("divisor", "/{}")
    return f"{limits}: {formula}{term('offset', ' + {}').replace('+ -', '- ')}"
