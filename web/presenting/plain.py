"""Sentences that the commands and the API share with the site, with names in place of keys and fields."""

import re
from collections.abc import Mapping
from functools import cache

import rules
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from rules.labels import inline_label
from rules.names import KEY

# What a user typed stands in quotation marks, and stays as it is.
_QUOTED = r'"[^"\n]*"'
_REFERENCE = re.compile(rf"{_QUOTED}|(?<![\w/])((?:{'|'.join(COLLECTIONS)})/{KEY.pattern})(?![\w/])")
_NAME = re.compile(rf"{_QUOTED}|\b([a-z][a-z0-9]*(?:_[a-z0-9]+)+)\b")


def with_names(text: str, reader: Reader) -> str:
    """Each `collection/key` as its record's name."""
    found = {one[1] for one in _REFERENCE.finditer(text) if one[1]}
    names = (
        {str(reference): name for reference, name in reader.distinct_names(found).items()} if found else {}
    )
    for reference, name in names.items():
        text = text.replace(f"{name} ({reference})", name)
    return _REFERENCE.sub(lambda one: names.get(one[1], one[0]), text)


def with_labels(text: str, labels: Mapping[str, str] | None = None) -> str:
    """Each name of a field, a derived value or an argument as its label."""
    known = {**_labels(), **(labels or {})}
    return _NAME.sub(lambda one: known.get(one[1], one[0]), text)


@cache
def _labels() -> dict[str, str]:
    names = [name for shape in rules.DERIVED_TYPES.values() for name in shape.__annotations__]
    names += [argument.name for one in rules.CALCULATORS.values() for argument in one.arguments]
    fields = {
        name: one.label for collection in COLLECTIONS.values() for name, one in collection.fields.items()
    }
    return {name: inline_label(name) for name in names} | fields
