"""The forms that filter a list. They submit as query parameters, so a list's URL can be shared."""

from collections.abc import Collection as Names
from collections.abc import Mapping

from django import forms

from annexes.reading.filters import filter_parameters
from annexes.schema.collections import Collection
from annexes.schema.facets import Facet, facets
from rules import words
from rules.collections import CARRIED
from web.browsing.queries import FAMILIES
from web.editing import builders
from web.editing.boxes import completion_attrs
from web.presenting import sections

_SPECIAL = {"carries": "Carries", "in_service": "In service in", "release": "Release"}
_TESTS = {"": "is", "gte": "is at least", "lte": "is at most", "contains": "has", "isnull": "is unknown"}
_WORDING = {"": ":", "gte": " at least", "lte": " at most", "gt": " over", "lt": " under", "contains": " has"}
_WORDING |= {"in": " one of", "isnull": " unknown:"}


class UsualFilters(forms.Form):
    """A box for each of the list's default columns that is not a number, named as its parameter is."""

    def __init__(self, collection: Collection, params: Mapping[str, str], columns: Names[str]) -> None:
        """Add filters for the name, non-numeric columns and platform extras. Keep other `params` hidden."""
        super().__init__(initial=dict(params))
        for facet in facets(collection).values():
            if facet.name in {"name", *columns} and facet.kind != "number":
                is_free_text = facet.kind == "text" and facet.name != "type"
                name = f"{facet.name}__contains" if is_free_text else facet.name
                self._add(name, heading_of(facet)[0], _filter_widget(facet, params.get(name, "")))
        if collection.is_platform:
            self._add("carries", _SPECIAL["carries"], forms.TextInput(completion_attrs(CARRIED)))
            self._add("in_service", _SPECIAL["in_service"], forms.TextInput({"inputmode": "numeric"}))
        if collection.name == "ships":
            self._add("top_speed_kts__gte", "Top speed at least", forms.TextInput({"inputmode": "numeric"}))
        self.hidden_parameters = [(name, text) for name, text in params.items() if name not in self.fields]

    def display_value(self, name: str, text: str) -> str:
        """Return the label of the choice `text` in the box `name`, or else the text itself."""
        widget = self.fields[name].widget if name in self.fields else None
        return str(dict(getattr(widget, "choices", ())).get(text, text))

    def _add(self, name: str, label: str, widget: forms.Widget) -> None:
        """Add an optional text field to the form."""
        self.fields[name] = forms.CharField(label=label, widget=widget, required=False)


class AnyFilter(forms.Form):
    """The form that adds one more filter, on any facet."""

    prefix = "add"

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        groups: dict[str, list[tuple[str, str]]] = {}
        for name, facet in facets(collection).items():
            title = "Game values" if facet.derived else sections.section_title(collection.fields[name])
            groups.setdefault(title, []).append((name, words.with_unit(*heading_of(facet))))
        choices = [("", "Choose one"), *groups.items()]
        self.fields["figure"] = forms.ChoiceField(choices=choices, required=False)
        self.fields["test"] = forms.ChoiceField(choices=list(_TESTS.items()), required=False)
        self.fields["value"] = forms.CharField(required=False)


def merge_added_filter(collection: Collection, sent: Mapping[str, str]) -> dict[str, str]:
    """Return the non-empty parameters, with the three boxes of `AnyFilter` turned into one filter."""
    parameters = dict(sent)
    names = (f"{AnyFilter.prefix}-{name}" for name in ("figure", "test", "value"))
    figure, test, value = (parameters.pop(name, "") for name in names)
    if facet := facets(collection).get(figure):
        # A test that this kind of figure lacks, such as "has" of a number, is taken as "is".
        name = f"{figure}__{test}" if test and test in facet.lookups else figure
        parameters[name] = "true" if test == "isnull" else value
    return {name: text for name, text in parameters.items() if text}


def _filter_widget(facet: Facet, typed: str) -> forms.Widget:
    """Return a drop-down of the facet's options, plus `typed` if it is not one, or else a text input."""
    options = [(option, words.format_choice(option)) for option in facet.options]
    if facet.kind == "flag":
        options = [("true", "Yes"), ("false", "No")]
    elif facet.name == "type":
        options = [(family, family.capitalize()) for family in FAMILIES]
    elif facet.target == "nations":
        options = list(builders.nation_choices())
    if not options:
        return forms.TextInput(completion_attrs([facet.target]) if facet.target else {})
    # An address may spell the value another way, and the box must not drop it.
    other = [(typed, typed)] if typed and typed not in dict(options) else []
    return forms.Select(choices=[("", "Any"), *other, *options])


def heading_of(facet: Facet) -> tuple[str, str]:
    """Return a facet's label and unit."""
    if facet.derived:
        return words.label_and_unit(facet.member)
    return facet.label, words.unit_beside(facet.label, facet.unit)


def filter_name(collection: Collection, parameter: str) -> str:
    """Return a filter as the subject of a sentence, such as `The filter "Nation"`."""
    return f'The filter "{filter_label(collection, parameter).removesuffix(":")}"'


def filter_label(collection: Collection, parameter: str) -> str:
    """Return a query parameter's label with its test, such as "Crew at least", or else the parameter."""
    if parameter not in filter_parameters(collection):
        return _SPECIAL.get(parameter, parameter)
    facet, lookup = filter_parameters(collection)[parameter]
    return words.with_unit(*heading_of(facet)) + _WORDING[lookup]
