"""A force's units: `United States: 2 SH-2F "Magus" #41 w/ASW aboard Kinkaid`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from annexes.fields import ListOf, Text
from annexes.models import Unit, UnitWeapon
from annexes.problems import FieldPath, Unfit
from annexes.schema.parts import starts
from annexes.schema.parts.base import Labels, Linker, Row
from annexes.schema.parts.fittings import Fittings, rows_in_order
from rules.parts import chosen_load
from rules.records import Record

FORM = 'SIDE: [COUNT] CLASS ["Own name"] [#HULL] [w/LOAD] [aboard SHIP] [@ START]'

# Within quotes, a doubled quotation mark stands for one.
_QUOTED = r'"(?:[^"]|"")*"'
_SIDE = re.compile(rf'({_QUOTED}|[^:"]+) ?: ?(.+)')
_TOKEN = re.compile(rf'w/|#|{_QUOTED}|[^ "]+', re.IGNORECASE)
_MARKS = {"#": "hull_number", "w/": "loadout", "aboard": "aboard", "@": "start"}
_OWN_LOAD = re.compile(r"\d{1,4} ?[x×]? \S")
_WAITING = "relative"


class Units(Fittings):
    def __init__(self) -> None:
        super().__init__(
            Unit, "platform", "units", "Units", f"Its ships and aircraft, one to a line: {FORM}."
        )
        self.weapons = Fittings(UnitWeapon, "weapon", "weapons", "Own load", "In place of a listed load.")
        self.shape.members["weapons"] = ListOf(
            "Own load", str(self.weapons.help_text), item=self.weapons.shape
        )

    def resolve(self, items: Sequence[object], stored: list[Record], linker: Linker) -> list[Record]:
        """Parse the items into units, and turn positions relative to other units into absolute ones."""
        units = super().resolve(items, stored, linker)
        waiting = {index: unit.pop(_WAITING) for index, unit in enumerate(units) if _WAITING in unit}
        if len(units) == len(items):
            starts.place(units, waiting, linker, self.shape.accept)
        return units

    def read(self, item: Any, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return the one unit that a line or object gives. An object's `start` and own load may be text."""
        if isinstance(item, str):
            return self.read_line(item, path, linker)
        entered = dict(item) if isinstance(item, Mapping) else item
        text = Text(max_length=500).accept(entered.pop("start", None)) if isinstance(entered, dict) else None
        start, relative = starts.read_start(text or "")
        [unit] = super().read(entered | start if start else entered, stored, path, linker)
        unit["weapons"] = self.weapons.read_all(unit["weapons"], (*path, "weapons"), linker)
        load = unit["loadout"] or ""
        if _OWN_LOAD.match(load) and chosen_load(linker.record(unit["platform"]), load) is None:
            unit |= {"loadout": None, "weapons": self.weapons.read_line(load, path, linker)}
        return [unit | {_WAITING: relative} if relative else unit]

    def read_line(self, line: str, path: FieldPath, linker: Linker) -> list[Record]:
        match = _SIDE.fullmatch(re.sub("“([^”]*)”", r'"\1"', line) if '"' not in line else line)
        if not match or line.count('"') % 2:
            raise Unfit(f"must read {FORM}.")
        words: dict[str, list[str]] = {"platform": []}
        member = "platform"
        for token in _TOKEN.findall(match[2]):
            mark = _MARKS.get(token.lower())
            if not mark and member == "platform" and token.startswith('"') and words[member]:
                member, words["name"] = "name", []
            if mark in words:
                raise Unfit(f"says {token} twice. It must read {FORM}.")
            if mark:
                member, words[mark] = mark, []
            else:
                is_list = member == "start" or (member == "loadout" and words[member])
                words[member].append(token if is_list and "," in token else _unquote(token))
        unit: Record = {name: " ".join(text) for name, text in words.items()}
        unit["count"], unit["platform"] = self.counted(unit["platform"], linker)
        return self.read(unit | {"side": _unquote(match[1])}, [], path, linker)

    def lines(self, parts: list[Record], labels: Labels) -> list[str]:
        return [_format_line(self.typed(unit, labels), labels) for unit in parts]

    def typed(self, unit: Record, labels: Labels) -> Record:
        """Return the unit with `start`, and any load of its own in `loadout`, written as text."""
        weapons = unit.get("weapons", ())
        load = ", ".join(self.weapons.text(weapon, labels, always_count=True) for weapon in weapons)
        return unit | {"loadout": load or unit.get("loadout"), "start": starts.write_start(unit) or None}

    def references(self, parts: list[Record]) -> Iterator[str]:
        yield from super().references(parts)
        for unit in parts:
            yield from self.weapons.references(unit.get("weapons", []))

    def redirected(self, parts: list[Record], old: str, new: str) -> list[Record]:
        units = super().redirected(parts, old, new)
        return [unit | {"weapons": self.weapons.redirected(unit["weapons"], old, new)} for unit in units]

    def rows(self, owner: str, parts: list[Record]) -> Iterator[Row]:
        yield from super().rows(owner, parts)
        for index, unit in enumerate(parts):
            for model, row in self.weapons.rows(owner, unit["weapons"]):
                yield model, row | {"unit": index}

    def load(self) -> dict[str, list[Record]]:
        forces = {owner: self.completed(units) for owner, units in super().load().items()}
        for row in rows_in_order(UnitWeapon):
            load = {"count": row["count"], "weapon": self.weapons.links.from_row(row)}
            forces[row["owner"]][row["unit"]]["weapons"].append(load)
        return forces

    def owners(self, collection: str, keys: Collection[str]) -> set[str]:
        return super().owners(collection, keys) | self.weapons.owners(collection, keys)


def _format_line(unit: Record, labels: Labels) -> str:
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
