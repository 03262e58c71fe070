"""The form for a record of any collection. It only reads text; the write path does the checking."""

from collections.abc import Collection as Names
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from annexes.drafts import Draft
from annexes.problems import InvalidValue, Kind, Remark
from annexes.reading import Reader
from annexes.schema.collections import Collection
from rules.records import Record
from web.editing import builders
from web.editing.boxes import Box
from web.editing.force_names import ForceNames, follow_side_names, unlisted_side_errors
from web.editing.message_form import MessageForm
from web.presenting import sections
from web.presenting.messages import format_message

_FOLDED = {sections.PRINTED, *sections.TITLES.values()}


@dataclass(frozen=True)
class FormSection:
    title: str
    boxes: list[forms.BoundField]
    folded: bool


class RecordForm(forms.Form):
    """A form whose boxes are filled from the record `start`. If that has no key, the record is new."""

    use_required_attribute = False
    data: dict[str, Any]

    def __init__(
        self,
        collection: Collection,
        start: Record,
        data: Mapping[str, object] | None = None,
        *,
        only: Names[str] | None = None,
    ) -> None:
        """Build a box for each field, or `only` those named. A full form also gets `mark` and `message`."""
        super().__init__(data)
        self.collection, self.start = collection, start
        self.boxes: dict[str, Box] = {}
        self.losses: list[Remark] = []
        """What saving would make unknown, for the editor to agree to."""
        self.lacks_systems = False
        """True if the form names weapons or sensors that the catalog lacks."""
        self._labels = builders.labels_for(collection, start)
        for name in only or collection.fields:
            if name != "estimated" and not (name == "key" and start["key"]):
                box = builders.box_for(collection, collection.fields[name], start)
                self.fields[name] = self.boxes[name] = box
                self.initial[name] = box.format_value(start[name], self._labels)
        if self.is_bound:
            self._normalize_data()
        if only is None:
            self._add_mark_and_message()

    def _normalize_data(self) -> None:
        """Make the data a plain mapping with every box in it. A box that was not sent stays as it was."""
        sent = self.data
        typed = {name: getattr(sent, "getlist", sent.get)(name) or [] for name in ("mark", "confirm")}
        for name in self.boxes:
            if name == "rows":
                cells = builders.table_grid(self.collection.fields[name], self.start, typed["columns"])
                self.fields[name] = self.boxes[name] = cells
            box = self.boxes[name]
            omitted = box.widget.value_omitted_from_data(sent, self.files, name)
            value = self.initial[name] if omitted else box.widget.value_from_datadict(sent, self.files, name)
            typed[name] = box.to_python(value)
        if isinstance(sent, QueryDict) and "sides" in self.boxes and not self.start["key"]:
            typed |= follow_side_names(typed, sent.getlist("sides_in_use"), sent.getlist("sides.name"))
        self.data = typed | {"message": sent.get("message", "")}

    def _add_mark_and_message(self) -> None:
        """Add the "Mark as estimates" checkboxes and the box for the history's message."""
        figures = builders.figure_choices(self.collection)
        self.fields["mark"] = forms.MultipleChoiceField(
            label="Mark as estimates",
            choices=[(name, label) for name, label in figures if name not in {"name", "remarks"}],
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
            required=False,
        )
        self.fields["message"] = MessageForm().fields["message"]

    @property
    def force_names(self) -> ForceNames | None:
        """Return the sides, teams and bases that a force's boxes offer, or None for any other form."""
        boxes = self.data if self.is_bound else self.initial
        return ForceNames.of(boxes, self.start, self._labels) if "sides" in self.boxes else None

    @property
    def edited_fields(self) -> list[str]:
        """Return the names of the fields whose boxes differ from what they first showed."""
        return [name for name in self.boxes if self.data[name] != self.initial[name]]

    @property
    def confirmed_fields(self) -> list[str]:
        """Return the fields whose "Confirm this estimate" box is ticked."""
        return list(self.data.get("confirm", []))

    @property
    def estimated_fields(self) -> list[str]:
        """Return the fields that are estimates once it is saved."""
        settled = {*self.edited_fields, *self.confirmed_fields}
        if "columns" in self.edited_fields:
            settled.add("rows")
        return [*(name for name in self.start["estimated"] if name not in settled), *self.data["mark"]]

    def draft(self) -> Draft:
        """Return a draft of the edited fields, or a new record's filled ones. Errors go on the form."""
        self.full_clean()
        edited = self.edited_fields
        if "columns" in edited:
            edited.append("rows")
        values: dict[str, Any] = {"key": self.start["key"]} if self.start["key"] else {}
        for name in edited if self.start["key"] else [name for name in self.boxes if self.data[name]]:
            try:
                values[name] = self.boxes[name].parse(self.data[name])
            except InvalidValue as unfit:
                self.add_error(name, f"{self.boxes[name].label} {unfit.message}")
        if "sides" in self.boxes:
            self.add_errors(unlisted_side_errors(self.data, self.start["sides"]))
        if "citations" not in edited and "citations" in values:
            # In a copy, a figure that was changed is no longer the one cited.
            for name in edited:
                values["citations"].pop(name, None)
        values["estimated"] = self.estimated_fields
        shown_mounts = self.start.get("mounts") or []
        return Draft(self.collection.name, values, broken=bool(self.errors), shown_mounts=shown_mounts)

    def add_errors(self, errors: Iterable[Remark], reader: Reader | None = None) -> None:
        """Put each error beside its field, and update `lacks_systems`. Secret names need a `reader`."""
        for error in errors:
            name, *path = error.path or ("",)
            self.lacks_systems |= error.kind is Kind.UNKNOWN_SYSTEM
            text = format_message(error, reader or Reader())
            if box := self.boxes.get(str(name)):
                box.mark_fault(tuple(path), text)
                self.add_error(str(name), box.error_prefix(tuple(path), self.data[str(name)]) + text)
            else:
                self.add_error(str(name) if name in self.fields else None, text)

    def sections(self) -> list[FormSection]:
        """Return the boxes in sections. Those that most records leave empty are folded until used."""
        form_sections = []
        for title, fields in sections.group_by_section(box.declared for box in self.boxes.values()).items():
            fields.sort(key=lambda field: (self.boxes[field.name].wide, field.name == "key"))
            boxes = [self[field.name] for field in fields]
            used = any(box.value() for box in boxes)
            # A table's columns are set once, and after that it is the cells that get edited.
            folded = used if title == sections.COLUMNS else title in _FOLDED and not used
            form_sections.append(FormSection(title, boxes, folded and not any(box.errors for box in boxes)))
        return form_sections
