"""The kinds of model field. Each is the one declaration of a column of the annexes.

A field knows its unit, help text and other spellings, checks a value on its way in (`accept`), and puts the
same limits on its column as a database constraint. None means unknown; an unknown list is empty.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, TypedDict, Unpack

import orjson
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from annexes.problems import InvalidValue
from rules.errors import quoted
from rules.names import did_you_mean, fold

# PostgreSQL refuses NUL, UTF-8 a lone surrogate, and a workbook the rest.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Deconstructed = tuple[str, str, Sequence[object], dict[str, object]]
"""A field's name, import path, arguments and options, as a migration states them."""


class FieldOptions(TypedDict, total=False):
    """The options that every kind of field takes, after its label and help text."""

    unit: str
    also: Sequence[str]
    required: bool
    null: bool
    primary_key: bool
    serialize: bool


class NumberOptions(FieldOptions, total=False):
    minimum: float
    usual: tuple[float, float] | None


class NestedOptions(FieldOptions, total=False):
    most: int


class LinkOptions(FieldOptions, total=False):
    on_delete: Callable[..., None]
    related_name: str


class Declared(models.Field):  # type: ignore[type-arg]
    """The base class of every field. `also` lists other headings that people give its column."""

    system = ""
    """The key of the game system whose profile it belongs to. Harpoon's own fields have none."""

    def __init__(
        self,
        label: str = "",
        help_text: str = "",
        *,
        unit: str = "",
        also: Sequence[str] = (),
        required: bool = False,
        **options: Any,
    ) -> None:
        self.label, self.unit, self.also = label, unit, tuple(also)
        options.setdefault("null", not required)
        super().__init__(verbose_name=label or None, help_text=help_text, blank=options["null"], **options)

    @property
    def required(self) -> bool:
        return not self.null

    def unknown(self) -> object:
        """Return the value that a record holds when nothing was entered."""
        return None

    def accept(self, value: object) -> Any:
        """Return the value as a record stores it. Raise `InvalidValue` if invalid, or required but blank."""
        accepted = self.unknown() if value is None else self.convert(value)
        if accepted is None and self.required:
            raise InvalidValue("is required.")
        return accepted

    def convert(self, value: object) -> object:
        """Validate and normalize a value that is not None, or raise `InvalidValue`."""
        return value

    def deconstruct(self) -> Deconstructed:
        """Describe the field for a migration, without its wording, so that rewording needs no migration."""
        name, path, args, options = super().deconstruct()
        for option in ("verbose_name", "help_text", "blank", "choices"):
            options.pop(option, None)
        return name, path, args, options | {"null": self.null}


class Text(Declared, models.CharField):  # type: ignore[type-arg]
    """One line of text, or several with `lines`. `pattern` is a regular expression and its description."""

    def __init__(
        self,
        *wording: str,
        max_length: int = 200,
        lines: bool = False,
        upper: bool = False,
        pattern: tuple[str, str] | None = None,
        **options: Unpack[FieldOptions],
    ) -> None:
        self.longest, self.lines, self.upper, self.pattern = max_length, lines, upper, pattern
        super().__init__(*wording, max_length=max_length, **options)

    def convert(self, value: object) -> str | None:
        """Return the normalized text, or None if blank. Raise if too long, unstorable or off its pattern."""
        if not isinstance(value, str):
            raise InvalidValue(f"must be text, not {quoted(value)}.")
        if len(value) > 4 * self.longest or len(text := self._normalize(value)) > self.longest:
            raise InvalidValue(f"is longer than the limit of {self.longest:,} characters.")
        if control := _UNSTORABLE.search(value):
            raise InvalidValue(f"holds the control character U+{ord(control[0]):04X}. Remove it.")
        if text and self.pattern and not re.fullmatch(self.pattern[0], text):
            raise InvalidValue(f"must be {self.pattern[1]}, not {quoted(text)}.")
        return text or None

    def _normalize(self, value: str) -> str:
        """Return the text in NFC, upper-cased if `upper`, with spaces collapsed (or, if `lines`, trimmed)."""
        text = unicodedata.normalize("NFC", value.upper() if self.upper else value)
        if self.lines:
            return "\n".join(line.rstrip() for line in text.strip().splitlines())
        return " ".join(text.split())

    def db_check(self, connection: BaseDatabaseWrapper) -> str:
        """Return the SQL check that the text is neither empty nor longer than its limit."""
        return f"LENGTH({connection.ops.quote_name(self.column)}) BETWEEN 1 AND {self.longest}"


class Number(Declared):
    """A number within its limits. `places` is how many decimals it keeps.

    A figure outside the `usual` range is possible, but more likely a slip or in another unit.
    """

    places = 0

    def __init__(
        self,
        *wording: str,
        minimum: float = 0,
        maximum: float,
        usual: tuple[float, float] | None = None,
        **options: Unpack[FieldOptions],
    ) -> None:
        self.minimum, self.maximum, self.usual = minimum, maximum, usual or (minimum, maximum)
        super().__init__(*wording, **options)

    def is_usual(self, value: float) -> bool:
        """Return True if the value is in the usual range or is 0, which means that there is none."""
        return value == 0 or self.usual[0] <= value <= self.usual[1]

    def convert(self, value: object) -> int | float:
        """Return the number, as an int if whole. Raise if it is out of range or has too many decimals."""
        if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
            raise InvalidValue(f"must be a number, not {quoted(value)}.")
        if (not isinstance(value, int) and math.isnan(value)) or not self.minimum <= value <= self.maximum:
            allowed = f"{self.minimum:,} to {self.maximum:,} {self.unit}".rstrip()
            raise InvalidValue(f"must be from {allowed}, not {str(value)[:30]}.")
        if value == int(value):
            return int(value)
        if round(float(value), self.places) != float(value):
            allowed = f"have at most {self.places} decimals" if self.places else "be a whole number"
            hint = f" For {value:.0%}, write {100 * value:.0f}." if self.unit == "%" and 0 < value < 1 else ""
            raise InvalidValue(f"must {allowed}, not {value}.{hint}")
        return float(value)

    def db_check(self, connection: BaseDatabaseWrapper) -> str:
        return f"{connection.ops.quote_name(self.column)} BETWEEN {self.minimum} AND {self.maximum}"

    def deconstruct(self) -> Deconstructed:
        name, path, args, options = super().deconstruct()
        return name, path, args, options | {"minimum": self.minimum, "maximum": self.maximum}


class Whole(Number, models.IntegerField):  # type: ignore[type-arg]
    pass


class Figure(Number, models.FloatField):  # type: ignore[type-arg]
    """A decimal. A float carries it without loss, since the rules read a float by its shortest digits."""

    def __init__(
        self, *wording: str, maximum: float, places: int = 2, **options: Unpack[NumberOptions]
    ) -> None:
        self.places = places
        super().__init__(*wording, maximum=maximum, **options)

    def from_db_value(self, value: float | None, *_: object) -> float | None:
        """Return a whole number as an int, as `convert` does."""
        return int(value) if value is not None and value == int(value) else value


class Flag(Declared, models.BooleanField):  # type: ignore[type-arg]
    def convert(self, value: object) -> bool:
        """Return the value if it is True or False. Raise `InvalidValue` for anything else, even "yes"."""
        if not isinstance(value, bool):
            raise InvalidValue(f"must be true or false, not {quoted(value)}.")
        return value


class Choice(Declared, models.CharField):  # type: ignore[type-arg]
    """One of a few words. `of` lists them, or maps each to its other spellings."""

    def __init__(
        self,
        *wording: str,
        of: Sequence[str] | Mapping[str, Sequence[str]],
        max_length: int = 40,
        **options: Unpack[FieldOptions],
    ) -> None:
        self.options = tuple(of)
        synonyms = of if isinstance(of, Mapping) else {}
        self.spellings = {fold(synonym): option for option in synonyms for synonym in synonyms[option]}
        self.spellings |= {fold(option): option for option in of}
        choices = [(option, option) for option in of]
        super().__init__(*wording, max_length=max_length, choices=choices, **options)

    def convert(self, value: object) -> str | None:
        """Return the option that the text spells, or None if it is blank. Raise for anything else."""
        if isinstance(value, str) and not value.strip():
            return None
        if isinstance(value, str) and (option := self.spellings.get(fold(value[:200]))):
            return option
        hint = did_you_mean(str(value), self.options)
        raise InvalidValue(f"must be one of {', '.join(self.options)}, not {quoted(value)}.{hint}")

    def db_check(self, connection: BaseDatabaseWrapper) -> str:
        options = ", ".join(f"'{option}'" for option in self.options)
        return f"{connection.ops.quote_name(self.column)} IN ({options})"

    def deconstruct(self) -> Deconstructed:
        name, path, args, options = super().deconstruct()
        return name, path, args, options | {"of": list(self.options)}


class Link(Declared, models.ForeignKey):  # type: ignore[type-arg]
    """A foreign key. A record holds the other record's key; on the way in, its name will do."""

    def __init__(self, to: str, *wording: str, **options: Unpack[LinkOptions]) -> None:
        defaults: LinkOptions = {"on_delete": models.PROTECT, "related_name": "+"}
        super().__init__(*wording, to=to, **defaults | options)

    @cached_property
    def target(self) -> str:
        """Return the name of the collection that it refers to."""
        return str(self.related_model.collection)  # type: ignore[union-attr]

    def convert(self, value: object) -> str | None:
        """Return the other record's key or name as normalized text, without looking it up."""
        return NAME.convert(value)


class Nested(Declared, models.TextField):  # type: ignore[type-arg]
    """A list or a mapping, kept as JSON text because PostgreSQL's own JSON type reorders keys."""

    def __init__(self, *wording: str, most: int = 200, **options: Unpack[FieldOptions]) -> None:
        self.most = most
        super().__init__(*wording, **options)

    def from_db_value(self, value: str | None, *_: object) -> object:
        return self.unknown() if value is None else orjson.loads(value)

    def get_prep_value(self, value: object) -> str | None:
        """Return the value as JSON text, or None if it is empty."""
        return orjson.dumps(value).decode() if value else None


class ListOf(Nested):
    """A list of `item`. With `length` it is a row of figures, known whole or not at all."""

    def __init__(
        self,
        *wording: str,
        item: Declared | None = None,
        length: int = 0,
        distinct: bool = False,
        **options: Unpack[NestedOptions],
    ) -> None:
        self.item, self.length, self.distinct = item or Declared(), length, distinct
        super().__init__(*wording, **options)

    def unknown(self) -> list[object] | None:
        """Return an empty list, or None for a row of figures with a fixed `length`."""
        return None if self.length else []

    def convert(self, value: object) -> list[object] | None:
        """Return the validated items, less repeats if `distinct`. An empty list gives `unknown()`."""
        if not isinstance(value, list | tuple):
            raise InvalidValue(f"must be a list, not {quoted(value)}.")
        if len(value) > self.most:
            raise InvalidValue(f"has more than the limit of {self.most:,} entries.")
        if value and self.length and len(value) != self.length:
            raise InvalidValue(f"must have {self.length} figures, not {len(value)}.")
        items = [_accept_nested(self.item, item, index) for index, item in enumerate(value)]
        if None in items:
            raise InvalidValue("is empty.", items.index(None))
        return (list(dict.fromkeys(items)) if self.distinct else items) or self.unknown()


class MapOf(Nested):
    """A mapping from names to `item`, in the order of the names."""

    def __init__(self, *wording: str, item: Declared | None = None, **options: Unpack[NestedOptions]) -> None:
        self.item = item or Declared()
        super().__init__(*wording, **options)

    def unknown(self) -> dict[str, object]:
        return {}

    def convert(self, value: object) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise InvalidValue(f"must be an object, not {quoted(value)}.")
        if len(value) > self.most:
            raise InvalidValue(f"has more than the limit of {self.most:,} entries.")
        return {NAME.accept(name): _accept_nested(self.item, value[name], name) for name in sorted(value)}


class GroupField(Declared):
    """An object with fixed members, as the `item` of a list or a mapping. It is never a column."""

    def __init__(self, *, required: bool = True, **members: Declared) -> None:
        self.members = members
        self.shorthands: dict[str, Declared] = {}
        """Further members that only input has, each of which stands for several of the others."""
        super().__init__(required=required)

    def convert(self, value: object) -> dict[str, object]:
        if not isinstance(value, Mapping):
            raise InvalidValue(f"must be an object with {', '.join(self.members)}, not {quoted(value)}.")
        for name in value:
            if name not in self.members:
                raise InvalidValue(f"has no {quoted(name)}.{did_you_mean(str(name), self.members)}")
        return {name: _accept_nested(field, value.get(name), name) for name, field in self.members.items()}

    def with_every_member(self, item: Mapping[str, object]) -> dict[str, Any]:
        """Return the object with just these members. Those that an older release lacked are unknown."""
        return {name: item.get(name, field.unknown()) for name, field in self.members.items()}


class CellField(Declared):
    """A rule table's cell, as the `item` of a mapping. The rules check it against its column."""

    def convert(self, value: object) -> object:
        """Return a flag as it is, and text or a number normalized. Raise `InvalidValue` for anything else."""
        if isinstance(value, bool):
            return value
        return (_CELL_TEXT if isinstance(value, str) else _CELL_NUMBER).convert(value)


def _accept_nested(field: Declared, value: object, step: str | int) -> object:
    """Return `field.accept(value)`, adding `step` (an index or key) to the path of any `InvalidValue`."""
    try:
        return field.accept(value)
    except InvalidValue as unfit:
        raise unfit.within(step) from None


NAME = Text(required=True)
_CELL_TEXT = Text(max_length=1000)
_CELL_NUMBER = Figure(minimum=-(10**9), maximum=10**9, places=9)
