"""A form that builds a weapon line, for users who do not know the notation."""

from typing import Any

from django import forms

import rules
from annexes.problems import Ambiguous, NotFound
from annexes.reading import Reader
from annexes.schema.parts.mount_lines import LOADS
from web.editing.boxes import completion_attrs
from web.editing.builders import MOUNTED

_USUAL = "usual"
_ARCS = {
    _USUAL: "As usual",
    "F": "Forward",
    "A": "Aft",
    "F/A": "Forward and aft",
    "P/S": "Port and starboard",
    "P": "Port",
    "S": "Starboard",
    "": "All round",
}


class LineBuilder(forms.Form):
    prefix = "line"
    use_required_attribute = False

    weapon = forms.CharField(label="Weapon or helicopter", widget=forms.TextInput(completion_attrs(MOUNTED)))
    arcs = forms.ChoiceField(
        label="Place",
        help_text="A weapon is usually forward, and a pad aft.",
        choices=list(_ARCS.items()),
        required=False,
        initial=_USUAL,
    )
    count = forms.IntegerField(label="Mounts at each", min_value=1, max_value=100, initial=1)
    barrels = forms.IntegerField(label="Barrels or tubes", min_value=1, max_value=1000, initial=1)
    rounds = forms.IntegerField(label="Rounds per mount", min_value=1, max_value=1000, required=False)
    director = forms.CharField(widget=forms.TextInput(completion_attrs(["directors"])), required=False)

    def clean_weapon(self) -> str:
        """Return the reference of the named weapon or helicopter, or raise `ValidationError`."""
        try:
            return Reader().find(self.cleaned_data["weapon"], MOUNTED)
        except (NotFound, Ambiguous) as error:
            raise forms.ValidationError(str(error)) from error

    def weapon_line(self) -> str:
        """Return the line's text. A gun or helicopter names its mount; other weapons load a launcher."""
        picked = self.cleaned_data
        collection = picked["weapon"].collection
        name = Reader().document(picked["weapon"])["name"]
        arcs = tuple(
            (arc,) if arc else ()
            for arc in picked["arcs"].replace(_USUAL, "F").split("/")
            for _ in range(picked["count"])
        )
        parts: dict[str, Any] = {"arcs": arcs, "count": len(arcs), "barrels": picked["barrels"], "name": name}
        if collection == "aircraft":
            pad = "forward" if picked["arcs"] == "F" else "aft"
            parts |= {"arcs": (), "count": picked["count"], "pad": pad}
        elif collection in LOADS.links.among:
            load = rules.Counted(picked["rounds"] or picked["barrels"], name)
            parts |= {"name": "TT" if collection == "torpedoes" else "Launcher", "loads": (load,)}
        if picked["director"]:
            parts["director"] = rules.Counted(1, picked["director"])
        return rules.write_weapon_line(rules.WeaponLine(**parts))
