"""A calculator's arguments: declared on its function's parameters, and parsed from values or text."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, Union, get_args, get_origin

from rules.basis import MARKS
from rules.collections import PLATFORMS
from rules.errors import RuleError, invalid_argument, quoted
from rules.exact import to_fraction
from rules.fits import FIRST_YEAR, LAST_YEAR
from rules.flags import parse_flag
from rules.names import did_you_mean, fold
from rules.records import Record

Kind = Literal["whole", "number", "flag", "text", "choice", "platform", "weapon"]

MOST_ITEMS = 50
LONGEST_TEXT = 1000

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3}){1,6}(\.\d+)?", re.ASCII)
_NUMBER = re.compile(r"[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})([eE][+-]?\d{1,2})?", re.ASCII)


@dataclass(frozen=True)
class Platform:
    """A ship's or aircraft's document, with all that it refers to at any depth, by `collection/key`."""

    collection: str
    document: Record
    included: Mapping[str, Record]
    year: int | None = None
    """An aircraft carries no load that came after it."""
    warning: str | None = None
    """Why it is only the nearest to that year."""

    @property
    def reference(self) -> str:
        return f"{self.collection}/{self.document.get('key', 'unsaved')}"


class NamedWeapon(Platform):
    """A missile's document, with all that it refers to."""


NAMED_AMONG = {"platform": PLATFORMS, "weapon": ("missiles", "air-ordnance")}
"""The collections in which each kind of argument names a record."""

FindPlatform = Callable[..., Platform | None]
"""Takes a name, `year=` if the calculator was given one, and for a weapon the collections, as `among=`."""

_KINDS: Mapping[object, Kind] = {
    int: "whole",
    Fraction: "number",
    bool: "flag",
    str: "text",
    Platform: "platform",
    NamedWeapon: "weapon",
}


@dataclass(frozen=True)
class Ask:
    """An argument's help, unit and limits: `Annotated[Fraction, Ask("Its speed.", "kts", 0, 200)]`."""

    help: str
    unit: str | None = None
    minimum: float | None = None
    maximum: float | None = None
    spellings: tuple[tuple[str, str], ...] = ()
    """Each word that a document has for one of the choices, with that choice."""


@dataclass(frozen=True)
class Argument:
    name: str
    kind: Kind
    help: str
    unit: str | None = None
    required: bool = False
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()
    many: bool = False
    spellings: tuple[tuple[str, str], ...] = ()

    @property
    def allowed(self) -> str:
        """Return a phrase for the values that it accepts, such as "true or false"."""
        span = "" if self.maximum is None else f"from {self.minimum:,} to {self.maximum:,} {self.unit or ''}"
        if self is YEAR:
            span = span.replace(",", "")
        return {
            "whole": f"a whole number {span}".strip(),
            "number": f"a number {span}".strip(),
            "flag": "true or false",
            "text": f"text of at most {LONGEST_TEXT:,} characters",
            "choice": f"one of {', '.join(self.choices)}",
            "platform": "the name of a class in the catalog",
            "weapon": "a missile of the catalog",
        }[self.kind]


YEAR = Argument(
    "year",
    "whole",
    "Take each ship and aircraft as it was in this year.",
    minimum=FIRST_YEAR,
    maximum=LAST_YEAR,
)
"""Every calculator that takes a ship or aircraft has it."""


def declare_argument(parameter: inspect.Parameter) -> Argument:
    """Build an `Argument`. `X | None` is optional, `tuple[X, ...]` is a list, and a `Literal` is a choice."""
    value_type, ask = get_args(_unwrap_optional(parameter.annotation))
    value_type = _unwrap_optional(value_type)
    many = get_origin(value_type) is tuple
    value_type = get_args(value_type)[0] if many else value_type
    choices = get_args(value_type) if get_origin(value_type) is Literal else ()
    required = parameter.default is parameter.empty
    return Argument(
        name=parameter.name,
        kind="choice" if choices else _KINDS[value_type],
        help=ask.help,
        unit=ask.unit,
        required=required,
        default=None if required or parameter.default in ("", ()) else parameter.default,
        minimum=ask.minimum,
        maximum=ask.maximum,
        choices=choices,
        many=many,
        spellings=ask.spellings,
    )


def parse_argument(argument: Argument, value: object, find_platform: FindPlatform | None) -> Any:
    """Convert a value or its text to the argument's type, or raise `RuleError`. A list gives a tuple."""
    parse = _PARSERS.get(argument.kind) or partial(_parse_record, find_platform)
    if not argument.many:
        return parse(argument, value)
    if isinstance(value, str):
        value = [item for item in _parse_text(argument, value).split(",") if item.strip()]
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > MOST_ITEMS:
        raise invalid_argument(argument.name, f"takes at most {MOST_ITEMS} items.")
    return tuple(parse(argument, item) for item in items)


def _unwrap_optional(annotation: Any) -> Any:
    if get_origin(annotation) in (Union, UnionType):
        return next(member for member in get_args(annotation) if member is not NoneType)
    return annotation


def _raise_invalid(argument: Argument, value: object) -> NoReturn:
    hint = did_you_mean(str(value), argument.choices)
    raise invalid_argument(argument.name, f"must be {argument.allowed}, not {quoted(value)}.{hint}")


def _parse_number(argument: Argument, value: object) -> Fraction:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        number = Fraction(value)
    # Only the pattern stands between 1e999999 and an integer of a million digits.
    elif isinstance(value, str | float | Decimal) and _NUMBER.fullmatch(
        text := _bare_number_text(argument, value)
    ):
        number = Fraction(text)
    else:
        _raise_invalid(argument, value)
    assert argument.minimum is not None
    assert argument.maximum is not None
    in_range = to_fraction(argument.minimum) <= number <= to_fraction(argument.maximum)
    if number.denominator > 10**120 or not in_range:
        _raise_invalid(argument, value)
    return number


def _bare_number_text(argument: Argument, value: object) -> str:
    """Return a number's text without its unit of measure, its basis sign (*, †) and thousands commas."""
    text = str(value).strip().rstrip("".join(MARKS.values())).replace("−", "-")
    text = text.removesuffix(argument.unit or "").strip()
    return text.replace(",", "") if _THOUSANDS.fullmatch(text) else text


def _parse_whole(argument: Argument, value: object) -> int:
    number = _parse_number(argument, value)
    return number.numerator if number.denominator == 1 else _raise_invalid(argument, value)


def _parse_flag(argument: Argument, value: object) -> bool:
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    flag = parse_flag(_parse_text(argument, value))
    return _raise_invalid(argument, value) if flag is None else flag


def _parse_text(argument: Argument, value: object) -> str:
    """Return the text stripped. Raise `RuleError` if it is too long or is not a string."""
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        _raise_invalid(argument, value)
    return value.strip()


def _parse_choice(argument: Argument, value: object) -> str:
    """Return the choice that the text or one of its `spellings` names, ignoring case, or raise."""
    wanted = fold(_parse_text(argument, value))
    for word, choice in [*((choice, choice) for choice in argument.choices), *argument.spellings]:
        if fold(word) == wanted:
            return choice
    _raise_invalid(argument, value)


def _parse_record(find_platform: FindPlatform | None, argument: Argument, value: object) -> Platform:
    """Return the ship, aircraft or missile that the value is or names, or raise `RuleError`."""
    among = NAMED_AMONG[argument.kind]
    platform: Platform | None
    if isinstance(value, Platform):
        platform = value
    elif find_platform is None:
        raise RuleError(f"{argument.name} must be a Platform, since no catalog was given.", argument.name)
    else:
        try:
            find = partial(find_platform, among=among) if argument.kind == "weapon" else find_platform
            platform = find(_parse_text(argument, value))
        except RuleError as error:
            error.argument = error.argument or argument.name
            raise
    if not platform or platform.collection not in among:
        _raise_invalid(argument, value)
    return platform


_PARSERS: Mapping[str, Callable[[Argument, object], Any]] = {
    "whole": _parse_whole,
    "number": _parse_number,
    "flag": _parse_flag,
    "text": _parse_text,
    "choice": _parse_choice,
}
