"""A force's units: `United States: 2 SH-2F "Magus" #41 w/ASW aboard Kinkaid`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from annexes.fields import ListOf, Text
from annexes.models import Unit, UnitWeapon
from annexes.problems import FieldPath, InvalidValue
from annexes.schema.parts import unit_starts
from annexes.schema.parts.base import Labels, Linker, ModelRow
from annexes.schema.parts.fittings import Fittings, rows_in_order
from rules.force_units import find_load_index
from rules.records import Record

FORM = 'SIDE: [COUNT] CLASS ["Own name"] [#HULL] [w/LOAD] [aboard SHIP] [@ START]'

# Within quotes, a doubled quotation mark stands for one.
_QUOTED = r'"(?:[^"]|"")*"'
_SIDE = re.compile(rf'({_QUOTED}|[^:"]+) ?: ?(.+)')
_TOKEN = re.compile(rf'w/|#|{_QUOTED}|[^ "]+', re.IGNORECASE)
_MARKS = {"#": "hull_number", "w/": "loadout", "aboard": "aboard", "@": "start"}
_OWN_LOAD = re.compile(r"\d{1,4} ?[x×]? \S")
_WAITING = "relative"
_SYSTEM_LISTS = [
    ("without", "Without", "The class's weapons, directors, sensors and aircraft that it lacks."),
    ("out_of_action", "Out of action", "The weapons, directors and sensors that it has, but cannot use."),
]


class Units(Fittings):
    def __init__(self) -> None:
        help_text = f"Its ships and aircraft, one to a line: {FORM}."
        super().__init__(Unit, "platform", "units", "Units", help_text)
        self.weapons = Fittings(UnitWeapon, "weapon", "weapons", "Own load", "In place of a listed load.")
        own_load = ListOf("Own load", str(self.weapons.help_text), item=self.weapons.shape)
        self.shape.members["weapons"] = own_load
        for name, label, help_text in _SYSTEM_LISTS:
            self.shape.members[name] = ListOf(label, help_text, item=Text(), distinct=True)

    def resolve(self, items: Sequence[object], stored: list[Record], linker: Linker) -> list[Record]:
        """Parse the items into units, and turn positions relative to other units into absolute ones."""
        units = super().resolve(items, stored, linker)
        waiting = {index: unit.pop(_WAITING) for index, unit in enumerate(units) if _WAITING in unit}
        if len(units) == len(items):
            unit_starts.resolve_positions(units, waiting, linker, self.shape.accept)
        return units

    def parse_item(self, item: Any, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return the one unit that a line or object gives. An object's `start` and own load may be text."""
        if isinstance(item, str):
            return self.parse_line(item, path, linker)
        entered = dict(item) if isinstance(item, Mapping) else item
        text = Text(max_length=500).accept(entered.pop("start", None)) if isinstance(entered, dict) else None
        start, relative = unit_starts.parse_start(text or "")
        [unit] = super().parse_item(entered | start if start else entered, stored, path, linker)
        unit["weapons"] = self.weapons.parse_nested(unit["weapons"], (*path, "weapons"), linker)
        load = unit["loadout"] or ""
        if _OWN_LOAD.match(load) and find_load_index(linker.record(unit["platform"]), load) is None:
            unit |= {"loadout": None, "weapons": self.weapons.parse_line(load, path, linker)}
        return [unit | {_WAITING: relative} if relative else unit]

    def parse_line(self, line: str, path: FieldPath, linker: Linker) -> list[Record]:
        """Parse `Blue: 2 SH-2F aboard Kinkaid` into a list of one unit, or raise `InvalidValue`."""
        match = _SIDE.fullmatch(re.sub("“([^”]*)”", r'"\1"', line) if '"' not in line else line)
        if not match or line.count('"') % 2:
            raise InvalidValue(f"must read {FORM}.")
        words: dict[str, list[str]] = {"platform": []}
        member = "platform"
        for token in _TOKEN.findall(match[2]):
            mark = _MARKS.get(token.lower())
            if not mark and member == "platform" and token.startswith('"') and words[member]:
                member, words["name"] = "name", []
            if mark in words:
                raise InvalidValue(f"says {token} twice. It must read {FORM}.")
            if mark:
                member, words[mark] = mark, []
            else:
                is_list = member == "start" or (member == "loadout" and words[member])
                words[member].append(token if is_list and "," in token else _unquote(token))
        unit: Record = {name: " ".join(text) for name, text in words.items()}
        unit["count"], unit["platform"] = self.split_count(unit["platform"], linker)
        return self.parse_item(unit | {"side": _unquote(match[1])}, [], path, linker)

    def format_lines(self, parts: list[Record], labels: Labels) -> list[str]:
        """Return a line for each of a force's ships and aircraft, such as `Blue: 2 SH-2F aboard Kinkaid`."""
        return [_format_force_unit(self.with_text_fields(unit, labels), labels) for unit in parts]

    def with_text_fields(self, unit: Record, labels: Labels) -> Record:
        """Return the unit with `start`, and any load of its own in `loadout`, written as text."""
        weapons = unit.get("weapons", ())
        load = ", ".join(self.weapons.format_item(weapon, labels, always_count=True) for weapon in weapons)
        start = unit_starts.format_start(unit)
        return unit | {"loadout": load or unit.get("loadout"), "start": start or None}

    def references(self, parts: list[Record]) -> Iterator[str]:
        """Yield the `collection/key` of each unit's platform, then of the weapons in their own loads."""
        yield from super().references(parts)
        for unit in parts:
            yield from self.weapons.references(unit.get("weapons", []))

    def replace_reference(self, parts: list[Record], old: str, new: str) -> list[Record]:
        units = super().replace_reference(parts, old, new)
        return [
            unit | {"weapons": self.weapons.replace_reference(unit["weapons"], old, new)} for unit in units
        ]

    def to_rows(self, owner: str, parts: list[Record]) -> Iterator[ModelRow]:
        yield from super().to_rows(owner, parts)
        for index, unit in enumerate(parts):
            for model, row in self.weapons.to_rows(owner, unit["weapons"]):
                yield model, row | {"unit": index}

    def load_by_owner(self) -> dict[str, list[Record]]:
        forces = {
            owner: [*map(self.shape.with_every_member, units)]
            for owner, units in super().load_by_owner().items()
        }
        for row in rows_in_order(UnitWeapon):
            load = {"count": row["count"], "weapon": self.weapons.links.from_row(row)}
            forces[row["owner"]][row["unit"]]["weapons"].append(load)
        return forces

    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        return super().owners_using(collection, keys) | self.weapons.owners_using(collection, keys)


def _format_force_unit(unit: Record, labels: Labels) -> str:
    """Return the unit as a line such as `Blue: 2 Knox "Name" #1052 w/Load aboard Ship @ Start`."""
    platform = labels(unit["platform"])
    if platform != _quote_if_needed(platform) or platform[0].isdigit():
        platform = unit["platform"]
    count = [str(unit["count"])] if unit["count"] != 1 else []
    words = [f"{_quote_if_needed(unit['side'])}:", *count, platform]
    if unit["name"]:
        words.append(_quote(unit["name"]))
    for mark, member in _MARKS.items():
        if unit[member] and member != "start":
            words.append((f"{mark} " if mark.isalpha() else mark) + _quote_if_needed(unit[member]))
    return " ".join([*words, "@", unit["start"]] if unit["start"] else words)


def _quote_if_needed(text: str) -> str:
    return _quote(text) if re.search(r'[:;"“#@]|w/|\baboard\b', text, re.IGNORECASE) else text


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquote(token: str) -> str:
    return token[1:-1].replace('""', '"') if token.startswith('"') else token
