"""A force's units: `United States: 2 SH-2F "Magus" #41 w/ASW aboard Kinkaid`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from annexes.fields import ListOf, Text
from annexes.models import Unit, UnitSystem, UnitWeapon
from annexes.problems import FieldPath, InvalidValue
from annexes.schema.parts import unit_lines, unit_starts
from annexes.schema.parts.base import Labels, Linker, ModelRow
from annexes.schema.parts.fittings import Fittings, Links, rows_in_order
from annexes.schema.parts.unit_reader import UnitReader
from rules.force_units import CONDITION_LISTS
from rules.names import fold
from rules.records import Record
from rules.references import Reference

_CONDITION_WORDING = [
    ("Without", "The class's weapons, directors, sensors and aircraft that it lacks."),
    ("Out of action", "The weapons, directors and sensors that it has, but cannot use."),
]


class Units(Fittings):
    def __init__(self) -> None:
        help_text = f"Its ships and aircraft, one to a line: SIDE: {unit_lines.FORM}."
        super().__init__(Unit, "platform", "units", "Units", help_text)
        load_help = "An aircraft's load, in place of a listed one. For a ship, all that she has of each."
        self.weapons = Fittings(UnitWeapon, "weapon", "weapons", "Own load", load_help)
        self.systems = Links(UnitSystem)
        self.shape.members["weapons"] = ListOf("Own load", load_help, item=self.weapons.shape)
        for name, wording in zip(CONDITION_LISTS, _CONDITION_WORDING, strict=True):
            self.shape.members[name] = ListOf(*wording, item=Text(), distinct=True)
        for name, example in {
            "start": unit_starts.EXAMPLE,
            "condition": unit_lines.CONDITION_EXAMPLE,
        }.items():
            help_text = f"Its {name} as text, such as {example}."
            self.shape.shorthands[name] = Text(name.title(), help_text, max_length=1000)

    def resolve(self, items: Sequence[object], stored: list[Record], linker: Linker) -> list[Record]:
        """Parse the items into units.

        One that is placed from another keeps a `Relative` as its `start`, until the airfields are known too.
        """
        units = super().resolve(items, stored, linker)
        for unit in units:
            if (relative := unit.get("start")) and len(units) == len(items):
                platforms = (other["platform"] for other in units if other["platform"])
                named = (used for used in platforms if fold(linker.name_of(used)) == fold(relative.origin))
                unit["start"] = replace(relative, classes=tuple(named))
            elif relative:
                # The unit that it is placed from may be one that has an error.
                del unit["start"]
        return units

    def parse_item(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return the one unit that a line or an object gives, or raise `InvalidValue`."""
        reader = UnitReader(self, stored, path, linker)
        return [reader.read_line(item) if isinstance(item, str) else reader.read_object(item)]

    def format_lines(self, parts: list[Record], labels: Labels) -> list[str]:
        """Return a line for each of a force's ships and aircraft, such as `Blue: 2 SH-2F aboard Kinkaid`."""
        return [self.format_unit(unit, labels(unit["platform"]), labels) for unit in parts]

    def format_unit(self, unit: Record, class_name: str, labels: Labels) -> str:
        """Return the unit's line, which calls its class by `class_name` unless that could be misread."""
        if class_name != unit_lines.quote_if_needed(class_name) or class_name[0].isdigit():
            class_name = unit["platform"]
        count = [str(unit["count"])] if unit["count"] != 1 else []
        return unit_lines.format_line(unit["side"], [*count, class_name], self.with_text_fields(unit, labels))

    def with_text_fields(self, unit: Record, labels: Labels) -> Record:
        """Return the unit with `start`, `condition`, and any weapons of its own in `loadout`, as text."""
        weapons = unit.get("weapons", ())
        load = ", ".join(self.weapons.format_item(weapon, labels, always_count=True) for weapon in weapons)
        lacked, broken = (_format_systems(unit.get(name, ()), labels) for name in CONDITION_LISTS)
        damage = unit.get("damage_taken")
        clauses = [
            lacked and f"without {lacked}",
            damage is not None and f"damaged {damage}",
            broken and f"out of action: {broken}",
        ]
        return unit | {
            "loadout": load or unit.get("loadout"),
            "condition": ", ".join(clause for clause in clauses if isinstance(clause, str) and clause)
            or None,
            "start": unit_starts.format_start(unit) or None,
        }

    def references(self, parts: list[Record]) -> Iterator[str]:
        """Yield the `collection/key` of each unit's platform, then of the systems that it names."""
        yield from super().references(parts)
        for unit in parts:
            yield from self.weapons.references(unit.get("weapons", []))
            for name in CONDITION_LISTS:
                yield from unit.get(name, ())

    def replace_reference(self, parts: list[Record], old: str, new: str) -> list[Record]:
        return [self._with_reference(unit, old, new) for unit in super().replace_reference(parts, old, new)]

    def _with_reference(self, unit: Record, old: str, new: str) -> Record:
        """Return the unit with `new` in place of `old` among its weapons and systems, each listed once."""
        weapons = self.weapons.replace_reference(unit["weapons"], old, new)
        if weapons != unit["weapons"]:
            first, *repeats = (store for store in weapons if store["weapon"] == new)
            total = first | {"count": first["count"] + sum(store["count"] for store in repeats)}
            others = [store for store in weapons if store["weapon"] != new]
            weapons = [*others[: weapons.index(first)], total, *others[weapons.index(first) :]]
        lists = {
            name: list(dict.fromkeys(new if system == old else system for system in unit[name]))
            for name in CONDITION_LISTS
        }
        if Reference(new).collection not in self.systems.among and any(
            new in new_list for new_list in lists.values()
        ):
            raise InvalidValue("among the systems that a unit lacks or cannot use")
        return unit | {"weapons": weapons, **lists}

    def to_rows(self, owner: str, parts: list[Record]) -> Iterator[ModelRow]:
        yield from super().to_rows(owner, parts)
        for index, unit in enumerate(parts):
            for model, row in self.weapons.to_rows(owner, unit["weapons"]):
                yield model, row | {"unit": index}
            systems = ((name, system) for name in CONDITION_LISTS for system in unit[name])
            for position, (name, system) in enumerate(systems):
                row = {"owner": owner, "unit": index, "position": position, "condition": name}
                yield UnitSystem, row | self.systems.to_row(system)

    def load_by_owner(self) -> dict[str, list[Record]]:
        forces = {
            owner: [*map(self.shape.with_every_member, units)]
            for owner, units in super().load_by_owner().items()
        }
        for row in rows_in_order(UnitWeapon):
            load = {"count": row["count"], "weapon": self.weapons.links.from_row(row)}
            forces[row["owner"]][row["unit"]]["weapons"].append(load)
        for row in rows_in_order(UnitSystem):
            forces[row["owner"]][row["unit"]][row["condition"]].append(self.systems.from_row(row))
        return forces

    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        links = self.links, self.weapons.links, self.systems
        return {owner for table in links for owner in table.owners_using(collection, keys)}


def _format_systems(systems: Sequence[str], labels: Labels) -> str:
    """Return the systems' names with commas between. A set that is both radar and director is named once."""
    names = dict.fromkeys(map(labels, systems))
    is_one_word = {name: unit_lines.split_names(name, lambda _: False) == [name] for name in names}
    return ", ".join(
        unit_lines.quote_if_needed(name) if is_one_word[name] else unit_lines.quote(name) for name in names
    )
