"""The Print page's box for the units of a pack."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

from annexes.problems import AnnexError
from annexes.reading import PrintOptions, Reader
from rules.collections import PLATFORMS
from web.editing.boxes import completion_attrs
from web.editing.picks import check_pick_count
from web.editing.saving import errors_beside


class PickForm(forms.Form):
    """Ships and aircraft by name, and the year that picks their fits."""

    names = forms.CharField(
        label="Ships and aircraft",
        help_text="One to a line: a class, or a ship's own name or number. You choose their sides next.",
        required=False,
        widget=forms.Textarea({"rows": 3, **completion_attrs(PLATFORMS)}),
    )
    year = PrintOptions.base_fields["year"]

    def __init__(self, reader: Reader, data: Any = None) -> None:
        super().__init__(data)
        self.reader = reader

    def clean_names(self) -> list[str]:
        """Return the lines that are not blank."""
        names = [line.strip() for line in self.cleaned_data["names"].splitlines() if line.strip()]
        try:
            check_pick_count(len(names))
        except AnnexError as error:
            raise forms.ValidationError(str(error)) from None
        return names

    def clean(self) -> None:
        """Add an error for each name that picks nothing in the year."""
        for name in dict.fromkeys(self.cleaned_data.get("names", ())):
            with errors_beside(self, "names", self.reader):
                self.reader.pick(name, PLATFORMS, self.cleaned_data.get("year"))

    def pack_url(self) -> str:
        """Return the address of the pack's form, with these picks and this year."""
        query = {"pick": self.cleaned_data["names"], "year": self.cleaned_data["year"] or []}
        return f"{reverse('web:pack')}?{urlencode(query, doseq=True)}"
