"""The query parameters that routes share. Each is declared once, for the route and the OpenAPI document."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rest_framework import fields
from rest_framework.exceptions import ValidationError

from annexes import writing
from annexes.problems import BadParameter
from rules import arguments
from rules.errors import quoted
from rules.fits import FIRST_YEAR, LAST_YEAR
from rules.flags import WORDS
from rules.names import did_you_mean


@dataclass(frozen=True)
class Parameter:
    name: str
    help_text: str
    field: fields.CharField | fields.IntegerField | fields.ChoiceField | fields.BooleanField
    schema: Mapping[str, Any]
    allowed: str

    def read(self, query: Mapping[str, str]) -> Any:
        """Return this parameter's validated value, or its default. Raise `BadParameter`."""
        if self.name not in query and not self.field.required:
            return self.schema.get("default")
        try:
            return self.field.run_validation(query.get(self.name, fields.empty))
        except ValidationError:
            raise BadParameter(self.name, self._error_message(query.get(self.name))) from None

    def _error_message(self, typed: str | None) -> str:
        if typed is None:
            return f"{self.name} is required. {self.help_text}"
        hint = did_you_mean(typed, self.schema.get("enum", ()))
        return f"{self.name} must be {self.allowed}, not {quoted(typed)}.{hint}"


class _YesNoField(fields.BooleanField):
    TRUE_VALUES = {word for word, answer in WORDS.items() if answer}
    FALSE_VALUES = {word for word, answer in WORDS.items() if not answer}


def text(name: str, help_text: str, longest: int = 2000, *, required: bool = False) -> Parameter:
    """Declare a text query parameter of at most `longest` characters."""
    field = fields.CharField(max_length=longest, required=required, allow_blank=True, trim_whitespace=False)
    schema = {"type": "string", "maxLength": longest}
    return Parameter(name, help_text, field, schema, f"at most {longest:,} characters long")


def whole(name: str, help_text: str, minimum: int, maximum: int, default: int) -> Parameter:
    """Declare an integer query parameter."""
    field = fields.IntegerField(min_value=minimum, max_value=maximum, required=False)
    schema = {"type": "integer", "minimum": minimum, "maximum": maximum, "default": default}
    return Parameter(name, help_text, field, schema, f"a whole number from {minimum:,} to {maximum:,}")


def choice(name: str, help_text: str, *options: str, required: bool = False) -> Parameter:
    """Declare a query parameter that takes one of the `options`."""
    field = fields.ChoiceField(options, required=required)
    schema = {"type": "string", "enum": list(options)}
    return Parameter(name, help_text, field, schema, f"one of {', '.join(options)}")


def switch(name: str, help_text: str) -> Parameter:
    """Declare a true-or-false query parameter, which is false by default."""
    schema = {"type": "boolean", "default": False}
    return Parameter(name, help_text, _YesNoField(required=False), schema, "true or false")


LIMIT = whole("limit", "How many results a page holds.", 1, 1000, 100)
CURSOR = text("cursor", "Where the page starts. It comes from `next` or `previous`.", 8000)
RELEASE = text("release", "Answer from this release, not from the data as it is now.", 60)
FIELDS = text(
    "fields", "Only these members, with commas between: `name,derived.damage_points`. `key` always comes."
)
INCLUDE = choice("include", "Add `included`: the documents that these refer to.", "systems")
YEAR = Parameter(
    arguments.YEAR.name,
    "Give the fit that the class had in this year, whichever of its fits is named.",
    fields.IntegerField(min_value=FIRST_YEAR, max_value=LAST_YEAR, required=False),
    {"type": "integer", "minimum": FIRST_YEAR, "maximum": LAST_YEAR},
    arguments.YEAR.allowed,
)
MESSAGE = text("message", "Why, for the history.", writing.MESSAGE.longest)
DRY_RUN = switch("dry_run", "Check and compile, and answer as usual, but save nothing.")
