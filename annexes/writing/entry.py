"""A draft during a write, with its validated values, errors and notices."""

from dataclasses import dataclass, field
from typing import Any

from annexes.drafts import BASED_ON, Draft, Scope
from annexes.problems import Advice, FieldPath, InvalidValue, Kind, Remark
from annexes.schema.collections import COLLECTIONS, Collection
from rules.errors import quoted
from rules.labels import inline_label
from rules.messages import Message, Term, join_messages
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.references import Reference


@dataclass(slots=True, eq=False)
class DraftEntry:
    draft: Draft
    collection: Collection
    values: dict[str, Any] = field(default_factory=dict)
    """The draft's values that passed their fields' validation."""

    key: str | None = None
    row_record: Record | None = None
    """The record as the draft describes it, before it is merged or completed."""

    inherited: Record = field(default_factory=dict)
    """The fields that `Based on` took from the parent, as the parent had them just then."""

    is_remembered: bool = False
    """`row_record` is another database's version, to be kept for merging its later exports."""

    errors: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)

    @property
    def reference(self) -> Reference:
        return Reference.of(self.collection.name, str(self.key))

    @property
    def failed(self) -> bool:
        """Return True if it has an error, or if its file's reader marked the draft as broken."""
        return self.draft.broken or bool(self.errors)

    @property
    def faulty_fields(self) -> set[str]:
        return {str(error.path[0]) for error in self.errors if error.path}

    def error(
        self,
        path: FieldPath,
        message: str,
        kind: Kind = Kind.OTHER,
        advice: Advice | None = None,
        **fields: str,
    ) -> None:
        """Add an error about the value at `path`, placed where it was typed. `fields` fill in its advice."""
        self.errors.append(Remark(message, self.draft.place_of(path), path, kind, fields, advice))

    def notice(
        self, path: FieldPath, message: str, kind: Kind, advice: Advice | None = None, **fields: str
    ) -> None:
        """Add a notice about the value at `path`. `fields` fill in its topic and its advice."""
        self.notices.append(Remark(message, self.draft.place_of(path), path, kind, fields, advice))

    def report_missing(self, name: str) -> None:
        """Add an error that a required field is missing, unless it has one or the draft is broken."""
        if not any(error.path[:1] == (name,) for error in self.errors) and not self.draft.broken:
            label = self.collection.fields[name].label.lower()
            text, place = f"This {self.collection.singular} needs a {label}.", self.draft.place_of((name,))
            is_article, advice = self.draft.scope is Scope.FILL, None
            if place.file and (is_article or name != "name"):
                advice = Advice.GIVE_VALUE if is_article else Advice.GIVE_DEFAULT
            self.errors.append(Remark(text, place, (name,), fields={"field": name}, advice=advice))


def validate_draft(draft: Draft) -> DraftEntry:
    """Validate each of the draft's values by itself, and return an entry with the values and errors."""
    entry = DraftEntry(draft, COLLECTIONS[draft.collection])
    fields = entry.collection.fields
    for name, value in draft.values.items():
        is_cells = name == "cells" and draft.collection == "tables"
        if is_cells or (name == BASED_ON and "variant_of" in fields):
            entry.values[name] = value
        elif name not in fields:
            hint = did_you_mean(name, fields)
            entry.error((name,), f"{entry.collection.title} have no field {quoted(name)}.{hint}")
        elif name != "key" or value not in (None, ""):
            try:
                entry.values[name] = fields[name].accept(value)
            except InvalidValue as unfit:
                subject = _error_subject(fields[name].label, unfit.path)
                entry.error((name, *unfit.path), Message("{} {}", subject, unfit.message))
    if "name" in entry.values and not fold(entry.values["name"]).strip("."):
        name = entry.values.pop("name")
        entry.error(("name",), f"A name needs a letter or a digit, and {quoted(name)} has none.")
    return entry


def _error_subject(label: str, path: FieldPath) -> str:
    """Return how an error names a value: the field's label, and any place in it, as in "Hulls (entry 2)"."""
    steps = [
        f"entry {step + 1}" if isinstance(step, int) else Term(quoted(step), inline_label(step))
        for step in path
    ]
    return Message("{} ({})", label, join_messages(steps)) if steps else label
