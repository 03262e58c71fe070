"""Reading the year that picks a class's fit."""

from annexes.problems import BadParameter
from rules.arguments import YEAR, parse_argument
from rules.errors import RuleError


def parse_year(text: str | None) -> int | None:
    """Return the year that a user typed, or None for a blank. Raises `BadParameter`."""
    try:
        return int(parse_argument(YEAR, text, None)) if text and text.strip() else None
    except RuleError as error:
        raise BadParameter(YEAR.name, str(error)) from None
