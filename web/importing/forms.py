"""The two forms of an import: choosing the files, and saying how to read them."""

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from annexes import importing
from annexes.importing.articles.sources.fetching import fetch_infobox, is_url
from annexes.importing.files import SUFFIXES
from annexes.importing.results import Unusable
from annexes.writing import Policy
from web.editing import builders
from web.editing.boxes import completion_attrs
from web.editing.message_form import MessageForm
from web.importing.sheets import Choices

MOST_MEGABYTES = 20
PASTED = "pasted text"


class UploadForm(forms.Form):
    text = forms.CharField(
        label="Or paste a listing, cells from a spreadsheet, an infobox or its address",
        widget=forms.Textarea({"rows": 10, "class": "lines", "spellcheck": "false"}),
        required=False,
        strip=False,
    )
    accepted = ",".join(sorted(SUFFIXES))

    def clean(self) -> dict[str, object]:
        """Add `files`: the uploads, and the pasted text or URL's article. Raises if none or too large."""
        sent = self.files.getlist("files") if isinstance(self.files, MultiValueDict) else []
        text = self.cleaned_data.get("text", "")
        if sum(file.size or 0 for file in sent) > MOST_MEGABYTES * 10**6:
            raise forms.ValidationError(
                f"The site takes up to {MOST_MEGABYTES} MB at once. Split the file, or use `annex import`."
            )
        files: list[importing.Input] = [importing.Upload(file.name or "upload", file.read()) for file in sent]
        if is_url(text):
            try:
                files.append(fetch_infobox(text))
            except Unusable as unusable:
                raise forms.ValidationError(str(unusable)) from None
        elif text.strip():
            files.append(importing.Upload(PASTED, text.encode(errors="replace")))
        if not files:
            raise forms.ValidationError("Choose a file, or paste some text.")
        return self.cleaned_data | {"files": files}


def _nation_choices() -> list[tuple[str, str]]:
    return [("", "As the file says"), *builders.nation_choices()]


class ReadingForm(MessageForm):
    default_nation = forms.ChoiceField(
        label="Nation where none is given", choices=_nation_choices, required=False
    )
    nation = forms.ChoiceField(label="Nation of every record", choices=_nation_choices, required=False)
    source = forms.CharField(
        label="Source of every record",
        help_text="The title of your book, for instance.",
        widget=forms.TextInput(completion_attrs(["sources"])),
        max_length=200,
        required=False,
    )
    create_missing = forms.BooleanField(label="Make a stub for each unknown weapon or sensor", required=False)
    skip_invalid = forms.BooleanField(label="Leave out the rows that have errors", required=False)
    overwrite = forms.BooleanField(
        label="Let the file win where it conflicts with the catalog", required=False
    )
    replace = forms.BooleanField(
        label="Replace whole records, and clear what a listing or JSON leaves out", required=False
    )
    with_rules = forms.BooleanField(
        label="Take another catalog's rule tables and Annex Q too", required=False
    )
    all_fits = forms.BooleanField(label="Bring in every fit of an article, as followers", required=False)
    field_order = ["default_nation", "nation", "source", "message"]

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.choices, self.same = Choices.from_post(data), tuple(data.getlist("same"))

    def import_options(self) -> importing.Options:
        every, default = (
            {"nation": key} if (key := self.cleaned_data.get(name)) else {}
            for name in ("nation", "default_nation")
        )
        mapping, sheets, replace = self.choices.mapping, self.choices.sheets, self.cleaned_data["replace"]
        all_fits = self.cleaned_data["all_fits"]
        return importing.Options(
            None, mapping, every, defaults=default, sheets=sheets, replace=replace, all_fits=all_fits
        )

    def policy(self, *, dry_run: bool) -> Policy:
        """Return the write policy that the form chose: what to skip, stub or overwrite, and the source."""
        return Policy(
            dry_run=dry_run,
            skip_invalid=self.cleaned_data["skip_invalid"],
            create_missing=self.cleaned_data["create_missing"],
            source=self.cleaned_data.get("source") or None,
            same=self.same,
            overwrite=self.cleaned_data["overwrite"],
            with_rules=self.cleaned_data["with_rules"],
        )
