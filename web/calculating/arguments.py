"""A calculator's form, made from its declared arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

import rules
from annexes.problems import Ambiguous, BadParameter, NotFound
from annexes.reading import Reader, parse_year
from rules import words
from rules.arguments import NAMED_AMONG, YEAR
from rules.basis import PRINTED, Basis, weakest
from rules.collections import PLATFORMS
from rules.display import display_value
from rules.harpoon.shared_types import ALTITUDES
from rules.harpoon.units.catalog import UnitCatalog
from rules.labels import inline_label
from rules.prefills.named_records import TARGET_ALTITUDE, NamedRecords
from rules.prefills.slots import ASKS_ALTITUDE, SLOTS, prefills
from rules.references import Reference
from web.editing.boxes import Options, completion_attrs
from web.editing.dropdowns import Dropdown
from web.presenting.messages import format_message

_ANNEX_Q = {"scheme": "damage-points", "from_unit": "unit", "to_unit": "unit", "scale": "scale"}


@dataclass(frozen=True)
class FilledFigure:
    """An argument's value that was filled in from a record."""

    label: str
    shown: str
    basis: Basis
    source: str


class _CommaCheckboxes(forms.CheckboxSelectMultiple):
    """Checkboxes whose value is one comma-separated text, as a URL may also give it."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return ",".join(super().value_from_datadict(data, files, name) or ())

    def format_value(self, value: object) -> Any:
        return [word.strip() for word in str(value or "").split(",")]


class ArgumentsForm(forms.Form):
    """Holds the arguments as text, which the calculator parses. A typed value wins over a record's."""

    use_required_attribute = False
    data: QueryDict

    def __init__(self, calculator: rules.Calculator, data: QueryDict | None) -> None:
        """Add a field for each argument and record slot, and fill in figures from the records named."""
        super().__init__(data)
        self.calculator, self.slots = calculator, SLOTS.get(calculator.name, ())
        self.filled: list[FilledFigure] = []
        self.warnings: list[str] = []
        self._figures: dict[str, object] = {}
        self._faults: dict[str, str] = {}
        for slot in self.slots:
            self.fields[slot.name] = forms.CharField(
                label=slot.label,
                required=False,
                help_text="Its name fills in its figures.",
                widget=forms.TextInput(completion_attrs(slot.among)),
            )
        if any(set(slot.among) & set(PLATFORMS) for slot in self.slots):
            self.fields[YEAR.name] = _build_field(YEAR, [])
        if calculator.name in ASKS_ALTITUDE:
            self.fields[TARGET_ALTITUDE] = forms.ChoiceField(
                label="Target altitude",
                required=False,
                help_text="Usually a plane is at Medium, a helicopter at Low, and a missile where it flies.",
                choices=[("", "As usual"), *((band, words.format_choice(band)) for band in ALTITUDES)],
            )
        tables = Reader().tables()
        for argument in calculator.arguments:
            self.fields[argument.name] = _build_field(argument, _argument_choices(argument, tables))
        if data:
            if self.slots:
                self._prefill(data)
            self.data = data.copy()
            named = {
                arg.name: NAMED_AMONG[arg.kind] for arg in calculator.arguments if arg.kind in NAMED_AMONG
            }
            for name, among in [*named.items(), *((slot.name, slot.among) for slot in self.slots)]:
                if name in data:
                    self.data[name] = display_name(str(data[name]), among)

    def _prefill(self, data: QueryDict) -> None:
        """Fill in arguments from the records that `data` names, and note any errors for later."""
        typed = {name: text for name in self.fields if (text := str(data.get(name, "")).strip())}
        with Reader().snapshot() as reader:
            references = self._pick_records(reader, typed)
            documents = reader.fetch(list(references.values()))
            catalog = UnitCatalog(reader.fetch_related(documents) | documents, reader.tables())
        try:
            figures = prefills(self.calculator.name, NamedRecords(catalog, references, typed))
        except rules.RuleError as error:
            self._faults[error.argument or self.slots[0].name] = format_message(error, reader, self._label_of)
            return
        for name, prefill in figures.items():
            if prefill.value is None:
                self._faults[name] = f"The catalog lacks this figure for {prefill.source}, so give it here."
            else:
                self._set_prefill(name, prefill.value, prefill.basis, prefill.source)

    def _pick_records(self, reader: Reader, typed: Mapping[str, str]) -> dict[str, Reference]:
        """Return the record that each slot names in the year, and note any errors and warnings."""
        references: dict[str, Reference] = {}
        try:
            year = parse_year(typed.get(YEAR.name))
        except BadParameter as error:
            self._faults[YEAR.name] = format_message(error, reader, self._label_of)
            return references
        for slot in (slot for slot in self.slots if slot.name in typed):
            try:
                references[slot.name], _, warning = reader.pick(typed[slot.name], slot.among, year)
            except (NotFound, Ambiguous) as error:
                self._faults[slot.name] = format_message(error, reader)
            else:
                self.warnings += [format_message(warning, reader)] if warning else []
        return references

    def _set_prefill(self, name: str, value: object, basis: Basis, source: str) -> None:
        """Use a record's figure for argument `name`: show it in the box, now optional, and in `filled`."""
        field, items = self.fields[name], value if isinstance(value, list) else [value]
        text = ", ".join(words.format_choice(words.format_figure(item)) for item in items)
        self._figures[name], field.required = value, False
        self.filled.append(FilledFigure(str(field.label), text, basis, source))
        if isinstance(field.widget, Dropdown):
            field.widget.choices = [("", text), *list(field.widget.choices)[1:]]
        else:
            field.widget.attrs["placeholder"] = text

    @property
    def filled_basis(self) -> Basis:
        """Return the weakest basis among the figures that came from records."""
        return weakest(PRINTED, *(filled.basis for filled in self.filled))

    @property
    def is_prefilled(self) -> bool:
        """Return True if the form only names records, as a record's link does, and none is at fault."""
        slots = {slot.name for slot in self.slots}
        return self.is_bound and not self._faults and self.data.keys() <= slots | {YEAR.name}

    def calculate(self) -> rules.Answer | None:
        """Return the calculator's answer, or None if the form is unbound or has errors, which it adds."""
        if not self.is_bound:
            return None
        if self._faults:
            self.errors.clear()
        for name, fault in self._faults.items():
            self.add_error(name, fault)
        if self.errors:
            return None
        typed = {arg.name: text for arg in self.calculator.arguments if (text := self.cleaned_data[arg.name])}
        try:
            answer = Reader().calculate(self.calculator.name, self._figures | typed)
        except rules.RuleError as error:
            text = format_message(error, Reader(), self._label_of)
            self.add_error(error.argument if error.argument in self.fields else None, text)
            return None
        self.warnings += [format_message(warning, Reader()) for warning in answer.warnings]
        return answer

    def _label_of(self, name: str) -> str:
        return str(self.fields[name].label) if name in self.fields else inline_label(name)


def display_name(text: str, among: Sequence[str]) -> str:
    """Return the name for a reference, told apart from any namesake, or else the text as it is."""
    reader, reference = Reader(), Reference(text)
    name = reader.names([text]).get(reference) if reference.collection in among else None
    namesakes = [other for other in reader.find_by_names([name]) if other.collection in among] if name else []
    shown_as = reader.distinct_names(namesakes).get(reference, text)
    return text if shown_as == name and len(namesakes) > 1 else shown_as


def _argument_choices(argument: rules.Argument, tables: rules.Tables) -> Options:
    """Return the argument's choices. Some come from tables that a user may edit, so are not declared."""
    if argument.kind == "flag":
        return [("true", "Yes"), ("false", "No")]
    if argument.name in _ANNEX_Q:
        conversions = tables.of_kind("conversions", _ANNEX_Q[argument.name])
        return [(key, conversion["name"]) for key, conversion in conversions.items()]
    from_tables = {"modifiers": tables.modifiers, "preparation": tables.table("ready-times").rows}
    return [(word, words.format_choice(word)) for word in from_tables.get(argument.name, argument.choices)]


def _build_field(argument: rules.Argument, options: Options) -> forms.Field:
    label, unit = words.label_and_unit(argument.name)
    default = "" if argument.default is None else display_value(argument.default)
    help_text = argument.help
    widget: forms.Widget
    if options and argument.many:
        widget = _CommaCheckboxes({"class": "ticks"}, options)
    elif options:
        usual = dict(options).get(default) or words.format_choice(default)
        blank = f"{usual} (usual)" if default else "Not given"
        widget = Dropdown(choices=[("", "Choose one" if argument.required else blank), *options])
    elif argument.kind in NAMED_AMONG and not argument.many:
        widget = forms.TextInput(completion_attrs(NAMED_AMONG[argument.kind]))
    else:
        widget = forms.TextInput({"placeholder": default} if default else {})
        # A phone's number pads have no minus sign or comma.
        if argument.kind != "text" and not argument.many and (argument.minimum or 0) >= 0:
            widget.attrs["inputmode"] = "numeric" if argument.kind == "whole" else "decimal"
        help_text += f" With commas between, each {argument.allowed}." if argument.many else ""
    label = words.with_unit(label, words.unit_beside(label, argument.unit or unit))
    return forms.CharField(label=label, help_text=help_text, widget=widget, required=argument.required)
