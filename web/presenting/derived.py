"""A document's derived values, each with its help, its basis and its working."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Annotated, get_args, get_origin, get_type_hints

from django.utils.safestring import SafeString

import rules
from annexes.fields import Link
from annexes.schema.collections import Collection, collection_of
from rules import words
from rules.records import Record
from web.presenting.sections import TITLES
from web.presenting.values import Printer, is_short


@dataclass(frozen=True)
class WorkedStep:
    text: str
    value: SafeString | None
    rule: str
    basis: str


@dataclass(frozen=True)
class DerivedValue:
    name: str
    label: str
    help: str
    shown: Callable[[], SafeString]
    """A template calls it, so a table that a page leaves out is never formatted."""

    brief: bool
    """True for a figure or a few words, and False for a table."""

    basis: str
    working: list[WorkedStep]


@cache
def help_texts(shape: type) -> dict[str, str]:
    """Return the help text of each `Annotated` member of a TypedDict, by its name."""
    hints = get_type_hints(shape, include_extras=True)
    return {name: get_args(hint)[1] for name, hint in hints.items() if get_origin(hint) is Annotated}


def format_steps(steps: Iterable[rules.Step], printer: Printer, result: object = None) -> list[WorkedStep]:
    """Return the steps ready to show. A value is left out if it repeats a `result` that is a table."""
    worked = []
    for step in steps:
        is_repeat = step.value == result and not is_short(result)
        value = None if step.value is None or is_repeat else printer.format_derived(step.value)
        worked.append(WorkedStep(step.text, value, step.rule, step.basis))
    return worked


def _label_step(step: rules.Step, collection: Collection, documents: dict[str, Record]) -> rules.Step:
    """Return an input's step with its label in place of the field's name, and a reference for a key."""
    if step.kind == "rule":
        return step
    field = collection.fields.get(step.field) if step.kind == "entered" else None
    label = field.label if field else words.label_and_unit(step.field)[0]
    linked = f"{field.target}/{step.value}" if isinstance(field, Link) else None
    return replace(step, text=f"{label}, as {step.kind}", value=linked if linked in documents else step.value)


def format_values(
    values: Mapping[str, object], shape: type, printer: Printer, steps: Mapping[str, list[rules.Step]]
) -> list[DerivedValue]:
    """Return the values ready to show. An empty one is kept only if it is missing, and so can be entered."""
    bases = values.get("basis")
    bases = bases if isinstance(bases, Mapping) else {}
    return [
        DerivedValue(
            name,
            words.label_and_unit(name)[0],
            help_texts(shape).get(name, ""),
            partial(printer.format_derived, value, name),
            is_short(value) and not isinstance(value, Mapping) and len(str(value)) < 60,
            bases.get(name, ""),
            format_steps(steps.get(name, ()), printer, value),
        )
        for name, value in values.items()
        if value is not bases and (value not in (None, [], {}) or bases.get(name) == "missing")
    ]


def explain(
    reference: str, documents: dict[str, Record], tables: rules.Tables
) -> dict[str, list[rules.Step]]:
    """Run the rules on a record again, and return the steps of each of its derived values."""
    collection = collection_of(reference)
    steps = rules.explain(collection.name, collection.record_of(documents[reference]), documents, tables)
    return {name: [_label_step(step, collection, documents) for step in steps[name]] for name in steps}


def values_by_system(
    reference: str, printer: Printer, steps: Mapping[str, list[rules.Step]]
) -> dict[str, list[DerivedValue]]:
    """Return a record's derived values, with any `steps`, by game title, which is "" for Harpoon."""
    collection, document = collection_of(reference), printer.documents[reference]
    shape = rules.DERIVED_TYPES.get(collection.name, object)
    groups: dict[str, list[DerivedValue]] = {}
    for value in format_values(document["derived"], shape, printer, steps):
        # The name of another system's value starts with that system's key.
        title = TITLES.get(value.name.partition("_")[0], "")
        if not title or value.basis != "missing":
            label = words.label_and_unit(value.name.partition("_")[2])[0] if title else value.label
            groups.setdefault(title, []).append(replace(value, label=label))
    return groups
