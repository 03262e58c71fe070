"""The grids of a force's form: its sides, airfields and units."""

from collections.abc import Sequence
from contextlib import suppress

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from annexes.fields import Declared, GroupField, ListOf, Text
from annexes.notation.forces import NO_TEAM
from annexes.problems import Ambiguous, NotFound
from annexes.reading import Reader
from annexes.schema.parts import Labels, unit_starts
from annexes.schema.parts.units import Units
from rules.collections import PLATFORMS
from rules.names import fold
from rules.records import Record
from rules.references import Reference
from web.editing.boxes import completion_attrs
from web.editing.grids import Cells, GridBox, GridColumn, grid_column
from web.editing.picks import PICKED_AS, base_fit

BASE_FIT = " (base fit)"
"""After a class's name, it means the record of that name, which the force's year then does not replace."""

_START = dict.fromkeys(["east_nm", "north_nm", "course_deg", "speed_kts", "altitude", "depth"], "start")
_CONDITION = dict.fromkeys(["without", "out_of_action", "damage_taken"], "condition")
_UNIT_HELP = [
    ("Class", "can also be a ship's own name or number", ["Knox", "Stark", "FFG-31"]),
    ("Load", "is one of an aircraft's loads, or a list of its own", ["ASW", "2 Mk46, 1 drop tank"]),
    ("Rounds", "are all that a ship has of a weapon, if she differs from her class", ["1 Harpoon"]),
    ("Condition", "is what it lacks or has lost", ["without Sea Cat, damaged 20", "out of action: SPS-40"]),
    ("Flies from", "is a ship or an airfield of the aircraft's own side", []),
    ("Start", "is any of its place, course, speed and height", ["12 E 3 N", unit_starts.EXAMPLE]),
]


def _text_column(name: str, label: str, *, offers: str = "") -> GridColumn:
    """Return a column of text that the write path reads. `offers` is the id of a list of suggestions."""
    attrs = {"list": offers, "autocomplete": "off"} if offers else {}
    return GridColumn(name, label, Text(label, max_length=1000), forms.TextInput(attrs))


def _format_help(intro: str, entries: Sequence[tuple[str, str, Sequence[str]]]) -> SafeString:
    """Return HTML that explains columns, given each one's label, meaning and examples."""
    items = (
        (label, meaning, ": " if examples else "", format_html_join(" or ", "<kbd>{}</kbd>", zip(examples)))
        for label, meaning, examples in entries
    )
    return format_html("{}<ul>{}</ul>", intro, format_html_join("", "<li><b>{}</b> {}{}{}.</li>", items))


class SideGrid(GridBox):
    """A force's sides. Those that only its units name, as picked ones do, get a row too."""

    labelled_rows = True

    def __init__(self, declared: ListOf, force: Record) -> None:
        assert isinstance(declared.item, GroupField)
        members = declared.item.members
        columns = [
            grid_column("name", members["name"]),
            _text_column("team", "Team", offers="force-teams"),
            grid_column("player", members["player"]),
            grid_column("orders", members["orders"], forms.Textarea({"rows": 2})),
        ]
        super().__init__(declared, columns, spare=2)
        self._stored_teams = {side["team"] for side in force["sides"]}
        listed = {fold(side["name"]) for side in force["sides"]}
        in_use = {fold(unit["side"]): unit["side"] for unit in force["units"]}
        self._unlisted = [{"name": name} for folded, name in in_use.items() if folded not in listed]
        self.help_text = (
            "Each player has a side. Give allies the same team, such as Blue. The team Neutral is nobody's"
            " enemy, and a side with no team fights alone. If you rename a side, its units go with it."
        )

    def format_value(self, value: list[Record], labels: Labels) -> Cells:
        return super().format_value([*value, *self._unlisted], labels)

    def parse(self, typed: Cells) -> list[Record]:
        """Return the sides. A team such as "none" is no team, unless the force has one of that name."""
        sides: list[Record] = super().parse(typed)
        for side in sides:
            if fold(side["team"] or "") in NO_TEAM and side["team"] not in self._stored_teams:
                side["team"] = None
        return sides


class AirfieldGrid(GridBox):
    """A force's airfields. Each one's position is typed as a unit's start is."""

    labelled_rows = True
    columns_of_members = _START

    def __init__(self, declared: Declared) -> None:
        columns = [
            _text_column("side", "Side", offers="force-sides"),
            _text_column("name", "Name"),
            _text_column("start", "Position"),
        ]
        super().__init__(declared, columns)
        self.help_text = format_html(
            "Bases ashore for aircraft to fly from. A position reads like <kbd>{}</kbd>, in nautical miles,"
            " or <kbd>{}</kbd>.",
            "60 W 25 S",
            "80 nm 250 from Sheffield",
        )

    def format_value(self, value: list[Record], labels: Labels) -> Cells:
        airfields = [airfield | {"start": unit_starts.format_start(airfield) or None} for airfield in value]
        return super().format_value(airfields, labels)


class UnitGrid(GridBox):
    """A force's units. Each one's load, condition and start are typed as in a listing."""

    declared: Units
    labelled_rows = True
    columns_of_members = {**_START, **_CONDITION, "weapons": "loadout"}

    def __init__(self, declared: Units) -> None:
        members = declared.shape.members
        columns = [
            _text_column("side", "Side", offers="force-sides"),
            grid_column("count", members["count"]),
            grid_column("platform", Text("Class"), forms.TextInput(completion_attrs(PLATFORMS))),
            *(grid_column(name, members[name]) for name in ("name", "hull_number")),
            _text_column("loadout", "Load or rounds"),
            _text_column("condition", "Condition"),
            _text_column("aboard", "Flies from", offers="force-bases"),
            _text_column("start", "Start"),
        ]
        super().__init__(declared, columns, spare=3)
        intro = "A row for each ship or group of aircraft. Only the side and the class are needed."
        self.help_text = _format_help(f"{intro} To remove a row, empty it.", _UNIT_HELP)

    def format_value(self, value: list[Record], labels: Labels) -> Cells:
        """Return a row of text for each unit, which reads back as the same unit whatever the year."""
        stored = {Reference(unit["platform"]) for unit in value if PICKED_AS not in unit}
        bases = set(filter(_is_base_fit, stored))

        def class_text(unit: Record) -> str:
            suffix = BASE_FIT if unit["platform"] in bases else ""
            return unit.get(PICKED_AS) or labels(unit["platform"]) + suffix

        units = [
            self.declared.with_text_fields(unit, labels) | {"platform": class_text(unit)} for unit in value
        ]
        return super().format_value(units, labels)

    def parse(self, typed: Cells) -> list[Record]:
        """Return the units, each base fit as its reference. Other names are left to the write path."""
        return [unit | {"platform": _pin_base_fit(unit["platform"])} for unit in super().parse(typed)]


def _is_base_fit(platform: Reference) -> bool:
    """Return True if the platform has later fits, one of which its name could pick."""
    with suppress(NotFound):
        return base_fit(Reader(), platform) == platform
    return False


def _pin_base_fit(text: str | None) -> str | None:
    """Return the reference for text such as `Spruance (base fit)`. Any other text stays as it is."""
    if text and text.lower().endswith(BASE_FIT) and not Reader().find_by_names([text]):
        with suppress(NotFound, Ambiguous):
            named = Reader().find(text[: -len(BASE_FIT)], PLATFORMS)
            return base_fit(Reader(), named) or named
    return text
