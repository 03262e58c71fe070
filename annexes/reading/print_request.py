"""What to print and how. The command, the API and the site all state it through `PrintOptions`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from django import forms

from annexes.problems import BadParameter
from annexes.reading.years import parse_year
from rules.collections import PLATFORMS
from rules.errors import quoted
from rules.flags import parse_flag
from rules.harpoon import SYSTEM
from rules.names import did_you_mean
from rules.references import Reference
from rules.registry import SYSTEMS

HARPOON = SYSTEM.key
USUAL_SCALE, LARGEST_SCALE = 36_000, 10**9
PAPERS = {"a4": "A4", "letter": "Letter"}
DISTANCES = {"nm": "Nautical miles", "inches": "Inches", "centimeters": "Centimeters"}
GAME_SYSTEMS = {system.key: system.title for system in SYSTEMS}
FORMS = {1: "Ship Reference Sheet", 2: "Air Data Card", 3: "Player Log Sheet", 4: "Aircraft Operations Sheet"}
PACK_OPTIONS = ("log_per_unit", "log_pages", "one_per_page", "without_card")
MOST_LOG_PAGES = 20


@dataclass(frozen=True)
class PrintRequest:
    """What to print: the `subjects`, or else a `blank` form, or else a reference `card`, or else the book."""

    subjects: Sequence[Reference] = ()
    paper: Literal["a4", "letter"] = "a4"
    distances: Literal["nm", "inches", "centimeters"] = "nm"
    scale: int = USUAL_SCALE
    system: str = HARPOON
    year: int | None = None
    side: str | None = None
    form: int | None = None
    log_per_unit: bool = False
    log_pages: int = 1
    one_per_page: bool = False
    without_card: bool = False
    blank: int | None = None
    card: str | None = None
    own_names: Sequence[str | None] = ()
    """For each subject that a hull picked, her name and number."""
    warnings: Sequence[str] = ()
    """About the subjects that are only the nearest to the year."""

    @property
    def is_book(self) -> bool:
        """Return True if it names no record, blank form or card, and so asks for the Data Annex Book."""
        return not (self.subjects or self.blank or self.card)

    @property
    def takes_year(self) -> bool:
        """Return True if it prints ships or aircraft outside a force, which is where `year` counts."""
        return any(subject.collection in PLATFORMS for subject in self.subjects)

    def ignored_option_notices(self, force_year: int | None = None) -> Iterator[str]:
        """Yield a notice for each option that was given but has no effect on this printout."""
        is_force = any(subject.collection == "forces" for subject in self.subjects)
        is_pack = is_force and self.system == HARPOON
        if self.scale != USUAL_SCALE and self.distances == "nm":
            yield "The scale has no effect unless distances are in inches or centimeters."
        if self.system != HARPOON and not self.subjects:
            yield "The game system has no effect here: it is for ships, aircraft and forces."
        if self.year not in (None, force_year) and not self.takes_year:
            reason = "set it on the force itself" if is_force else "it picks the fits of ships and aircraft"
            yield f"The year has no effect here: {reason}."
        if self.side and not is_force:
            yield "The side has no effect here: only a force has sides."
        if self.form and not is_pack:
            yield "The form has no effect here: it picks from a force's pack for Harpoon."
        if (self.log_per_unit or self.log_pages > 1) and not (is_pack and self.form in {None, 3}):
            what = "A log for each unit" if self.log_per_unit else "The number of log pages"
            yield f"{what} has no effect here: this prints no Form 3."


class _ChoiceField(forms.TypedChoiceField):
    """A choice that is accepted in any letter case."""

    def __init__(self, options: Mapping[str, str] | Mapping[int, str], noun: str) -> None:
        self.noun, self.options = noun, {str(option): option for option in options}
        super().__init__(choices=options, coerce=self.options.get, required=False)

    def to_python(self, value: object) -> str:
        """Return the choice in lower case, or "" if empty. Raises `ValidationError` for an unknown one."""
        word = str(value or "").strip().lower()
        if word and word not in self.options:
            hint = did_you_mean(word, self.options)
            raise forms.ValidationError(
                f"The {self.noun} is one of {', '.join(self.options)}, not {quoted(value)}.{hint}"
            )
        return word


class _RawCheckbox(forms.CheckboxInput):
    def value_from_datadict(self, data: Mapping[str, object], files: object, name: str) -> object:
        """Return the value as it was sent, since Django would take any word but `false` for yes."""
        return data.get(name)


class _FlagField(forms.Field):
    def __init__(self, name: str, label: str) -> None:
        self.name = name
        widget = _RawCheckbox(check_test=lambda sent: bool(sent and parse_flag(str(sent))))
        super().__init__(label=label, required=False, widget=widget)

    def to_python(self, value: object) -> bool:
        if (answer := parse_flag(str(value)) if value else False) is None:
            raise forms.ValidationError(f"{self.name} must be true or false, not {quoted(value)}.")
        return answer


class _YearField(forms.Field):
    def to_python(self, value: object) -> int | None:
        try:
            return parse_year(None if value is None else str(value))
        except BadParameter as error:
            raise forms.ValidationError(f"The {error}") from None


def _whole_number_field(label: str, initial: int, maximum: int, error: str) -> forms.IntegerField:
    """Return an optional field for a number from 1 to `maximum`, which gives `error` for anything else."""
    errors = dict.fromkeys(["invalid", "min_value", "max_value"], error)
    return forms.IntegerField(
        label=label, initial=initial, min_value=1, max_value=maximum, required=False, error_messages=errors
    )


class PrintOptions(forms.Form):
    """The form that validates print options. Each is named as in the API, and an empty one is left out."""

    paper = _ChoiceField(PAPERS, "paper")
    distances = _ChoiceField(DISTANCES, "unit of distance")
    scale = _whole_number_field(
        "Table scale, 1 to",
        USUAL_SCALE,
        LARGEST_SCALE,
        f"The scale is a whole number from 1 to {LARGEST_SCALE:,}.",
    )
    system = _ChoiceField(GAME_SYSTEMS, "game system")
    year = _YearField(label="Year", required=False, widget=forms.TextInput({"inputmode": "numeric"}))
    side = forms.CharField(required=False)
    form = _ChoiceField(FORMS, "form")
    log_per_unit = _FlagField("log_per_unit", "A log for each unit")
    log_pages = _whole_number_field(
        "Pages of log", 1, MOST_LOG_PAGES, f"A log has from 1 to {MOST_LOG_PAGES} pages."
    )
    one_per_page = _FlagField("one_per_page", "One sheet to a page")
    without_card = _FlagField("without_card", "Leave out the reference card")
    blank = _ChoiceField(FORMS, "blank form")
    card = forms.CharField(required=False)

    def layout_fields(self) -> list[forms.BoundField]:
        """Return the form fields that apply to every printout."""
        return [self["paper"], self["distances"], self["scale"]]

    def pack_fields(self) -> list[forms.BoundField]:
        """Return the further form fields that apply to a force's pack."""
        return [self[name] for name in ("log_pages", "log_per_unit", "one_per_page", "without_card")]

    def to_request(self, subjects: Sequence[Reference] = ()) -> PrintRequest:
        """Return a `PrintRequest` with these options, or raise `BadParameter` for the first invalid one."""
        for name, errors in self.errors.items():
            raise BadParameter(name, str(errors[0]))
        return PrintRequest(subjects, **{name: value for name, value in self.cleaned_data.items() if value})
