"""A document's derived values, each with its help, its basis and its working."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, get_args, get_origin, get_type_hints

from django.utils.safestring import SafeString

import rules
from annexes.fields import Link
from annexes.schema.collections import Collection, collection_of
from rules.records import Record
from web.presenting import words
from web.presenting.plain import with_labels
from web.presenting.sections import TITLES
from web.presenting.values import Printer, is_short


@dataclass(frozen=True)
class WorkedStep:
    text: str
    value: SafeString | None
    rule: str
    basis: str


@dataclass(frozen=True)
class Value:
    name: str
    label: str
    help: str
    shown: SafeString
    brief: bool
    """It is a figure or a few words, as against a table."""

    basis: str
    working: list[WorkedStep]


@cache
def help_of(shape: type) -> dict[str, str]:
    """The help text of each member of a TypedDict."""
    hints = get_type_hints(shape, include_extras=True)
    return {name: get_args(hint)[1] for name, hint in hints.items() if get_origin(hint) is Annotated}


def working(steps: Iterable[rules.Step], printer: Printer, result: object = None) -> list[WorkedStep]:
    """A step whose value is a table that stands just above, as the `result`, does not repeat it."""
    worked = []
    for step in steps:
        is_repeat = step.value == result and not is_short(result)
        value = None if step.value is None or is_repeat else printer.derived(step.value)
        worked.append(WorkedStep(with_labels(step.text), value, step.rule, step.basis))
    return worked


def _in_words(step: rules.Step, collection: Collection, found: dict[str, Record]) -> rules.Step:
    """A step with its input's label in place of the field's name, and a link in place of a key."""
    if step.kind == "rule":
        return step
    field = collection.fields.get(step.field) if step.kind == "entered" else None
    label = field.label if field else words.label_and_unit(step.field)[0]
    linked = f"{field.target}/{step.value}" if isinstance(field, Link) else None
    return replace(step, text=f"{label}, as {step.kind}", value=linked if linked in found else step.value)


def values_of(
    values: Mapping[str, object], shape: type, printer: Printer, steps: Mapping[str, list[rules.Step]]
) -> list[Value]:
    """Those that apply. A null is shown only where it is missing, since then there is something to enter."""
    bases = values.get("basis")
    bases = bases if isinstance(bases, Mapping) else {}
    return [
        Value(
            name,
            words.label_and_unit(name)[0],
            with_labels(help_of(shape).get(name, "")),
            printer.derived(value, name),
            is_short(value) and not isinstance(value, Mapping) and len(str(value)) < 60,
            bases.get(name, ""),
            working(steps.get(name, ()), printer, value),
        )
        for name, value in values.items()
        if value is not bases and (value not in (None, [], {}) or bases.get(name) == "missing")
    ]


def by_system(
    reference: str, found: dict[str, Record], tables: rules.Tables, printer: Printer
) -> dict[str, list[Value]]:
    """By the title of the game system. Another system's values start with its key."""
    collection, document = collection_of(reference), found[reference]
    explained = rules.explain(collection.name, collection.record_of(document), found, tables)
    steps = {name: [_in_words(step, collection, found) for step in some] for name, some in explained.items()}
    shape = rules.DERIVED_TYPES.get(collection.name, object)
    groups: dict[str, list[Value]] = {}
    for value in values_of(document["derived"], shape, printer, steps):
        title = TITLES.get(value.name.partition("_")[0], "")
        if not title or value.basis != "missing":
            label = words.label_and_unit(value.name.partition("_")[2])[0] if title else value.label
            groups.setdefault(title, []).append(replace(value, label=label))
    return groups
