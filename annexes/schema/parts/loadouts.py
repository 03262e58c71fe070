"""An aircraft's ordnance loads: `Long patrol: 1 Mk46, 1 drop tank`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from annexes.fields import GroupField, ListOf, Text
from annexes.models import Loadout, LoadoutWeapon
from annexes.problems import FieldPath
from annexes.schema.parts.base import Labels, Linker, ModelRow, Parts
from annexes.schema.parts.fittings import Fittings, annex_letter, rows_in_order
from rules.records import Record

_NAMED = re.compile(r'(?:"(.*)"|([^:"]*)) ?:(.*)')


class Loadouts(Parts):
    def __init__(self) -> None:
        also = ["loads", "ordnance", "ordnance load", "loadout", "weapons", "armament"]
        help_text = "Its typical loads, one to a line (6.2.1.2)."
        super().__init__("loadouts", "Ordnance loads", help_text, also=also)
        self.weapons = Fittings(LoadoutWeapon, "weapon", "weapons", "Weapons", "What the load consists of.")
        self.shape = GroupField(
            name=Text("Name", "What the load is called, if anything."),
            weapons=ListOf("Weapons", str(self.weapons.help_text), item=self.weapons.shape),
        )

    def parse_item(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return a list of one loadout, with its name and resolved weapons, from a line or an object."""
        if not isinstance(item, str):
            loadout = self.shape.accept(item)
            weapons = self.weapons.parse_nested(loadout["weapons"], (*path, "weapons"), linker)
            return [loadout | {"weapons": weapons}]
        match = _NAMED.fullmatch(item)
        name, text = (match[1] or match[2], match[3].strip()) if match else (None, item)
        return [self.shape.accept({"name": name}) | {"weapons": self.weapons.parse_line(text, path, linker)}]

    def format_lines(self, parts: list[Record], labels: Labels) -> list[str]:
        return [self._format_loadout(loadout["name"], loadout["weapons"], labels) for loadout in parts]

    def _format_loadout(self, name: str | None, weapons: list[Record], labels: Labels) -> str:
        """Return a line such as `Strike: 4 Mk82 G`: any name, the counted weapons, their annex letters."""
        texts = ", ".join(self.weapons.format_item(weapon, labels, always_count=True) for weapon in weapons)
        letters = ", ".join(annex_letter(weapon["weapon"]) for weapon in weapons)
        if name is None and weapons:
            return f"{texts} {letters}"
        heading = f'"{name}"' if re.search('[:;"]', name or "") else name or ""
        return f"{heading}: {texts} {letters}".strip()

    def references(self, parts: list[Record]) -> Iterator[str]:
        for loadout in parts:
            yield from self.weapons.references(loadout["weapons"])

    def replace_reference(self, parts: list[Record], old: str, new: str) -> list[Record]:
        return [
            part | {"weapons": self.weapons.replace_reference(part["weapons"], old, new)} for part in parts
        ]

    def to_rows(self, owner: str, parts: list[Record]) -> Iterator[ModelRow]:
        for position, loadout in enumerate(parts):
            loadout_id = f"{owner}/{position}"
            yield Loadout, {"id": loadout_id, "owner": owner, "position": position, "name": loadout["name"]}
            yield from self.weapons.to_rows(loadout_id, loadout["weapons"])

    def load_by_owner(self) -> dict[str, list[Record]]:
        weapons, lists = self.weapons.load_by_owner(), defaultdict(list)
        for row in rows_in_order(Loadout):
            lists[row["owner"]].append({"name": row["name"], "weapons": weapons.get(row["id"], [])})
        return lists

    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        return self.weapons.owners_using(collection, keys)
