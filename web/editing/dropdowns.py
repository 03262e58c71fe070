"""A fast drop-down: Django renders a template for each option, and a record's form has hundreds."""

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class Dropdown(forms.Select):
    """A select without groups."""

    def render(
        self, name: str, value: object, attrs: dict[str, object] | None = None, renderer: object = None
    ) -> SafeString:
        chosen = "" if value is None else str(value)
        labels = {str(key): label for key, label in self.choices}
        # A browser would send the first option in place of a value that is not on offer.
        labels.setdefault(chosen, chosen)
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" if key == chosen else "", label) for key, label in labels.items()),
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)
