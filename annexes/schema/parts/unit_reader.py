"""Reading one of a force's units, from a line or an object, with its names resolved to references."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from annexes.problems import FieldPath, InvalidValue, Kind
from annexes.schema.parts import unit_lines, unit_starts
from annexes.schema.parts.base import Linker
from annexes.schema.parts.unit_lines import SYSTEM_LISTS, Clause, UnitLine, split_names, unquote
from annexes.schema.parts.unit_systems import ClassSystems
from rules.errors import quoted
from rules.force_units import find_load_index
from rules.messages import Message
from rules.names import fold
from rules.records import Record
from rules.references import Reference

if TYPE_CHECKING:
    from annexes.schema.parts.units import Units

_COUNTED = re.compile(r"\d{1,6} ?[x×]? (\S.*)")
_EXAMPLES = {"condition": unit_lines.CONDITION_EXAMPLE, "loadout": "1 Harpoon", "start": unit_starts.EXAMPLE}
_SAID_ONCE = {"hull_number": "#", "aboard": "aboard", "start": "@", "damage_taken": "damaged"}


class UnitReader:
    """Reads one unit. `stored` holds the force's units as they were before this write."""

    systems: ClassSystems

    def __init__(self, field: "Units", stored: list[Record], path: FieldPath, linker: Linker) -> None:
        self.field, self.stored, self.path, self.linker = field, stored, path, linker

    def read_line(self, text: str) -> Record:
        """Return the unit of a line such as `Blue: 2 SH-2F aboard Kinkaid`, or raise `InvalidValue`."""
        side, rest = unit_lines.split_side(text)
        line = UnitLine(rest)
        count, name = self.field.split_count(unquote(line.take_class(self._is_class)), self.linker)
        entered = {"side": side, "count": count, "platform": name}
        # The unit's own name can pick its fit, whose systems decide how the other clauses are cut.
        unit = self._link_class(self.field.shape.accept(entered | line.peek_names()))
        if not unit["platform"]:
            return unit
        return self._complete(unit, list(line.clauses(self._fits, "name")))

    def read_object(self, item: object) -> Record:
        """Return the unit that an object gives. Its `start`, `condition` and `loadout` may be text."""
        entered = dict(item) if isinstance(item, Mapping) else {}
        shorthands = self.field.shape.shorthands
        start, condition = (
            shorthands[name].accept(entered.pop(name, None)) for name in ("start", "condition")
        )
        unit = self._link_class(self.field.shape.accept(entered or item))
        if not unit["platform"]:
            return unit | {"weapons": [], "without": [], "out_of_action": []}
        self._hint_if_name_is_condition(unit)
        clauses: list[Clause] = []
        for member, text in {"condition": condition, "loadout": unit["loadout"], "start": start}.items():
            try:
                clauses += self._member_clauses(member, text) if text else []
            except InvalidValue as unfit:
                # A line's whole form is no help to someone who gave one member.
                example = f"like {quoted(_EXAMPLES[member])}"
                raise InvalidValue(unfit.message.replace(unit_lines.FORM, example), member) from None
        return self._complete(unit | {"loadout": None}, clauses)

    def _hint_if_name_is_condition(self, unit: Record) -> None:
        """Add a notice if a new own name ends in rounds or a system of the class, as `Sahand - Sea Cat`."""
        name = unit["name"] or ""
        if any(twin["name"] == name for twin in self.stored):
            return
        with suppress(InvalidValue):
            line = UnitLine(name)
            line.take_class(lambda text: False)
            if any(self._fits(*clause) for clause in line.clauses(self._fits)):
                text = f"All of {quoted(name)} is taken as a name, so the unit is still like its class."
                self.linker.notice(
                    (*self.path, "name"), f"{text} Move the rest to its condition or load.", Kind.OTHER
                )

    def _member_clauses(self, member: str, text: str) -> list[Clause]:
        """Return the clauses of an object's `condition`, `loadout` or `start`, or raise `InvalidValue`."""
        if member == "start":
            unit_starts.parse_start(text)
            return [Clause(member, text)]
        if member == "loadout" and not self.systems.is_ship:
            return [Clause(member, unit_lines.quote(text))]
        clauses = list(UnitLine(text).clauses(self._fits, "loadout" if member == "loadout" else ""))
        for kind, words in clauses:
            if kind in ("hull_number", "start"):
                raise unit_lines.stray_text(words)
            if kind == "damage_taken":
                unit_lines.parse_points(words)
            elif kind == "loadout" and self.systems.is_ship and not _COUNTED.fullmatch(unquote(words)):
                raise InvalidValue(f"must say how many of {quoted(words)} the ship has, like 1 Harpoon.")
        return clauses

    def _is_class(self, text: str) -> bool:
        counted = _COUNTED.fullmatch(text)
        names = [text, counted[1]] if counted else [text]
        return any(self.linker.knows(name, self.field.links.among) for name in names)

    def _link_class(self, unit: Record) -> Record:
        """Return the unit with its class's reference, and a named hull's name and number. Set `systems`."""
        typed, path = unit["platform"], (*self.path, "platform")
        pick = self.linker.find_platform(typed, path, hull=unit["name"] or unit["hull_number"] or "")
        if pick.hull and fold(unit["name"] or "") in ("", fold(pick.hull["name"])):
            number = unit["hull_number"] or pick.hull["number"]
            unit = unit | {"name": unit["name"] or pick.hull["name"], "hull_number": number}
        twins = [twin for twin in self.stored if _is_namesake(twin, unit)]
        twin = next((twin for twin in twins if twin["platform"] == pick.reference), {})
        if (
            unit["name"]
            and twins
            and not twin
            and pick.reference
            and typed not in (pick.reference, pick.reference.key)
        ):
            text = Message(
                "{} was saved as {}, and is now {}.",
                unit["name"],
                Reference(twins[0]["platform"]),
                pick.reference,
            )
            self.linker.notice(path, text, Kind.OTHER)
        self.systems = ClassSystems(pick.reference, twin, self.linker)
        return unit | {"count": unit["count"] or 1, "platform": pick.reference}

    def _fits(self, member: str, text: str) -> bool:
        """Return True if the text is a known load, or a list of the class's systems, as `member` needs."""
        if member in SYSTEM_LISTS:
            names = self._system_names(text)
            return bool(names) and all(map(self.systems.has_system, names))
        if member != "loadout":
            return False
        if find_load_index(self.systems.record, unquote(text)) is not None:
            return True
        return bool(text) and all(map(self._is_counted_weapon, split_names(text, self._is_counted_weapon)))

    def _is_counted_weapon(self, text: str) -> bool:
        counted = _COUNTED.fullmatch(text)
        return counted is not None and self.systems.knows_weapon(unquote(counted[1]))

    def _system_names(self, text: str) -> list[str]:
        return [*map(unquote, split_names(text, self.systems.has_system))]

    def _complete(self, unit: Record, clauses: list[Clause]) -> Record:
        """Return the unit with all that the clauses say of it."""
        texts: dict[str, list[str]] = {}
        for member, text in clauses:
            if member == "base" and self.systems.is_ship:
                raise unit_lines.stray_text(text)
            texts.setdefault("aboard" if member == "base" else member, []).append(text)
        for member, mark in _SAID_ONCE.items():
            if len(texts.get(member, ())) > 1:
                raise InvalidValue(f"says {mark} twice. It must read {unit_lines.FORM}.")
        start, relative = unit_starts.parse_start("".join(texts.get("start", ())))
        unit = self.field.shape.accept(unit | start | _plain_members(texts, unit))

        loads, lacked = texts.get("loadout", []), texts.get("without", [])
        for text in texts.get("replaced", ()):
            # In `4 C-802 in place of Harpoon, 2 Sea Cat`, the count shows that the rounds go on.
            for name in split_names(text, self.systems.has_system):
                (loads if self._is_counted_weapon(name) else lacked).append(name)
        if "replaced" in texts and not (loads or unit["weapons"]):
            raise InvalidValue("must say what it has instead, like w/4 C-802 in place of Harpoon.")
        unit["without"] = self._link_systems(unit, "without", lacked)
        unit |= self._link_load(unit, loads)
        unit["out_of_action"] = self._link_systems(unit, "out_of_action", texts.get("out_of_action", []))
        return unit | {"start": relative} if relative else unit

    def _link_systems(self, unit: Record, member: str, texts: Iterable[str]) -> list[str]:
        """Return the references of the systems that this list of the unit's and these texts name."""
        names = unit[member] + [name for text in texts for name in self._system_names(text)]
        rounds = [store["weapon"] for store in unit["weapons"]] if member == "out_of_action" else []
        among, path = self.field.systems.among, (*self.path, member)
        found = (self.systems.find_systems(name, member, among, path, rounds) for name in names)
        return list(dict.fromkeys(system for systems in found for system in systems))

    def _link_load(self, unit: Record, texts: list[str]) -> Record:
        """Return the unit's `loadout` and `weapons`, from its objects for weapons and the text after `w/`."""
        loadout = None
        weapons = [(store["count"], store["weapon"], list[str]()) for store in unit["weapons"]]
        for text in texts:
            load = unquote(text)
            is_listed = find_load_index(self.systems.record, load) is not None
            if _COUNTED.fullmatch(load) and not is_listed:
                items = ", ".join(split_names(load, self._is_counted_weapon))
                weapons += self.field.weapons.split_line(items, self.linker)
            elif self.systems.is_ship:
                raise InvalidValue(f"must say how many of {quoted(load)} the ship has, like w/1 Harpoon.")
            elif loadout:
                raise InvalidValue(f"says w/ twice. It must read {unit_lines.FORM}.")
            else:
                loadout = self.field.shape.accept(unit | {"loadout": load})["loadout"]
        path = (*self.path, "weapons")
        stores = [
            {
                "count": 1 if count is None else count,
                "weapon": self.systems.find_weapon(name, path, letters, unit["without"]),
            }
            for count, name, letters in weapons
        ]
        return {"loadout": loadout, "weapons": stores}


def _is_namesake(stored: Record, unit: Record) -> bool:
    """Return True if two units are on one side and have the same own name, or both have none."""
    return all(fold(stored[member] or "") == fold(unit[member] or "") for member in ("side", "name"))


def _plain_members(texts: Mapping[str, list[str]], unit: Record) -> Record:
    """Return the members whose clauses name no record. Raise if the points differ from the unit's own."""
    members: Record = {}
    for text in texts.get("hull_number", ()):
        members["hull_number"] = unit_lines.parse_hull_number(text)
    for text in texts.get("aboard", ()):
        members["aboard"] = unquote(text)
    for text in texts.get("damage_taken", ()):
        members["damage_taken"] = unit_lines.parse_points(text)
        if unit["damage_taken"] not in (None, members["damage_taken"]):
            raise InvalidValue(f"gives its damage twice, as {unit['damage_taken']} and {text}. Keep one.")
    return members
