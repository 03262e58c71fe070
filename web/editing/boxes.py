"""The form field for each kind of declared field. A box holds text, as typed, until the record is saved."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from annexes.fields import Choice, Declared, Flag, Link, ListOf, Number, Text
from annexes.notation.parsed_cell import FileStyle
from annexes.notation.values import format_field, parse_field
from annexes.problems import FieldPath
from annexes.schema.parts import Labels, Parts
from annexes.schema.parts.fittings import Fittings
from rules import words
from rules.errors import quoted
from rules.records import Record
from web.editing.dropdowns import Dropdown

Options = Sequence[tuple[str, str]]


def clean_text(text: object) -> str:
    """Return the text stripped, with line feeds in place of a browser's CR LF."""
    return "\n".join(str(text or "").splitlines()).strip()


def completion_attrs(among: Iterable[str]) -> dict[str, str]:
    """Return the widget attributes that make the page's script suggest names from these collections."""
    return {"data-complete": ",".join(among), "autocomplete": "off", "spellcheck": "false"}


def widget_for(declared: Declared, options: Options = (), blank: str = "Unknown") -> forms.Widget:
    """Return a drop-down if there are choices (`blank` labels the empty one), or else a text input."""
    if not options and isinstance(declared, Flag):
        options = [("yes", "Yes"), ("no", "No")]
    elif not options and isinstance(declared, Choice):
        options = [(word, words.format_choice(word)) for word in declared.options]
    if options:
        return Dropdown(choices=[("", blank), *options])
    if isinstance(declared, Text) and declared.lines:
        return forms.Textarea({"rows": 4})
    if isinstance(declared, Number):
        # A phone's decimal keypad has no minus sign.
        return forms.TextInput({"inputmode": "decimal"} if declared.minimum >= 0 else {})
    return forms.TextInput(completion_attrs([declared.target]) if isinstance(declared, Link) else {})


def parse_text(declared: Declared, text: str) -> object:
    """Parse text as a spreadsheet cell, so `110 km` will do. Return None if empty. Raises `InvalidValue`."""
    return parse_field(declared, text, FileStyle()) if text else None


class Box(forms.Field):
    """The form field for one declared field. Subclasses hold lists."""

    labelled_rows = False
    """True for a grid whose rows wrap, with a label on each cell. Its help comes first."""

    def __init__(self, declared: Declared, widget: forms.Widget | None = None, *, wide: bool = False) -> None:
        label, widget = declared.label, widget or widget_for(declared)
        super().__init__(required=False, label=label, help_text=str(declared.help_text), widget=widget)
        self.declared = declared
        self.unit = words.unit_beside(label, declared.unit)
        self.wide = wide or isinstance(self.widget, forms.Textarea)

    def to_python(self, value: object) -> object:
        """Return the typed text stripped and with plain line feeds, but not yet parsed."""
        return clean_text(value)

    def format_value(self, value: Any, labels: Labels) -> object:
        """Return what the box shows for a record's value."""
        declared = self.declared
        if value and isinstance(declared, Link) and not isinstance(self.widget, forms.Select):
            return labels(f"{declared.target}/{value}")
        return format_field(declared, value)

    def parse(self, typed: Any) -> object:
        """Parse what was typed into a value for a draft. Raises `InvalidValue`."""
        return parse_text(self.declared, typed)

    def error_prefix(self, path: FieldPath, typed: Any) -> str:
        """Return a prefix for an error, naming the line or row that it is about. Here it is empty."""
        return ""

    def mark_fault(self, path: FieldPath, text: str) -> None:
        """Point out the part of the box that an error is about. Only a grid has such parts."""

    def as_text(self, typed: Any) -> str:
        """Return what the box holds as one text, to show in a conflict."""
        return ", ".join(typed) if isinstance(typed, list) else str(typed)

    def item_at(self, value: Any, step: Any) -> Any:
        """Return the list item or line of text at index `step` of a record's value, or None."""
        items = value.split("\n") if isinstance(value, str) else value
        return items[step] if step < len(items) else None

    def item_text(self, item: Any, member: str | None, labels: Labels) -> str:
        """Return one item as text, for a conflict. A grid gives only its `member`, if one is named."""
        return str(item)

    def item_position(self, step: Any, member: str | None) -> str:
        """Return the position of the item at `step` in words, such as "line 3"."""
        return f"line {step + 1}"


class LinesBox(Box):
    """A list with an item to a line: weapons, sensors, sources."""

    def __init__(self, declared: Declared, among: Iterable[str]) -> None:
        """Set up a text area that suggests names from the collections in `among`."""
        super().__init__(declared, forms.Textarea({"rows": 3, "class": "lines", **completion_attrs(among)}))

    def format_value(self, value: Any, labels: Labels) -> str:
        if isinstance(self.declared, Parts):
            return "\n".join(self.declared.format_lines(value, labels))
        return "\n".join(labels(f"sources/{key}") for key in value)

    def parse(self, typed: str) -> list[str]:
        """Return the lines that are not blank, stripped and still as text."""
        return [line.strip() for line in typed.splitlines() if line.strip()]

    def item_text(self, item: Record, member: str | None, labels: Labels) -> str:
        # Alone in a list, a mount would be spelled with its id.
        return item.get("line") or self.format_value([item], labels)

    def item_position(self, step: int, member: str | None) -> str:
        """Return "line N", or "" for sensors or aircraft, since several of those share a line."""
        return "" if isinstance(self.declared, Fittings) else super().item_position(step, member)

    def error_prefix(self, path: FieldPath, typed: str) -> str:
        numbered = [(number, line) for number, line in enumerate(typed.splitlines(), 1) if line.strip()]
        if path and isinstance(path[0], int) and path[0] < len(numbered):
            number, line = numbered[path[0]]
            return f"Line {number}, {quoted(line)}: "
        return ""


class TicksBox(Box):
    """Checkboxes for a list of words from a short vocabulary. Words already `stored` keep their order."""

    def __init__(self, declared: ListOf, options: Iterable[str], stored: Sequence[str]) -> None:
        self._stored = stored
        choices = [(word, words.format_choice(word)) for word in options]
        super().__init__(declared, forms.CheckboxSelectMultiple({"class": "ticks"}, choices), wide=True)

    def to_python(self, value: Any) -> list[str]:
        """Return the ticked words, sorted."""
        return sorted(value or ())

    def format_value(self, value: list[str], labels: Labels) -> list[str]:
        """Return the stored words, sorted to compare with those ticked."""
        return sorted(value)

    def parse(self, typed: list[str]) -> list[str]:
        """Return the ticked words, with those already stored first and in their stored order."""
        return [word for word in dict.fromkeys([*self._stored, *typed]) if word in typed]
