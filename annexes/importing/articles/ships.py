"""A ship's infobox as a draft, with an account of every line."""

import re
from collections.abc import Iterable, Mapping, Sequence

import rules
from annexes.drafts import Draft
from annexes.importing.articles import equipment, fits
from annexes.importing.articles.account import Account
from annexes.importing.articles.armament import Armament
from annexes.importing.articles.equipment import Fitted
from annexes.importing.articles.infobox import Infobox, Line
from annexes.importing.articles.matching import Matcher, System
from annexes.importing.articles.particulars import particulars
from annexes.importing.articles.placing import placed
from annexes.schema.collections import COLLECTIONS
from rules.display import shown
from rules.records import Record
from rules.ship_types import type_of

_SHIPS = COLLECTIONS["ships"]
_ARMAMENT, _AIRCRAFT = ("armament",), ("aircraft", "aircraft carried")
_SENSORS = ("sensors", "sensors and processing systems", "sensors processing systems")
_FIGURES = ("displacement", "speed", "complement", "propulsion")
NOT_UNDERSTOOD, NO_EFFECT, UNKNOWN = "Not understood", "No effect in the game", "Not in the catalog"
_LONGEST_REMARKS = 20_000


class ShipReader:
    """With `stubs`, a system that the catalog lacks gets one. Without, its line is kept in the remarks."""

    def __init__(self, account: Account, matcher: Matcher, *, stubs: bool) -> None:
        self.account, self.matcher, self.makes_stubs = account, matcher, stubs
        self.values = account.draft.values
        self.stubs: dict[str, Draft] = {}
        self.kept: dict[str, list[str]] = {}
        self.ship: Record = {}

    def read(self, box: Infobox, settings: Mapping[str, object], wanted: str | None) -> None:
        self._particulars(box)
        self.ship = self.values | dict(settings)
        kind = type_of(self.ship.get("type") or "")
        self.ship.setdefault("category", kind.category if kind else None)
        weapons, sensors, aircraft = (
            fits.fit_of(box.lines(*names), wanted) for names in (_ARMAMENT, _SENSORS, _AIRCRAFT)
        )
        self.account.fit, self.account.fits = weapons.name, weapons.names
        found = list(equipment.sensors_in(sensors.entries, self.matcher, self.ship))
        directors = [one for one in found if one.system and one.system.collection == "directors"]
        used = self._weapons(
            weapons.entries, [one for one in directors if one.system and self._may_name([one.system])]
        )
        self._sensors([one for one in found if one not in directors])
        self._keep((one.line for one in directors if one not in used), "Directors with no weapon")
        self._keep(_unmatched_lines(sensors.entries, found), "Other equipment")
        if equipment.has_esm([*box.lines(*_SENSORS), *box.lines("ew", "electronic warfare decoys")]):
            self.values["esm"] = True
        self._aircraft(aircraft.entries)
        self._keep((line for fit in (weapons, sensors, aircraft) for line in fit.set_aside), "Other fits")
        remarks = "\n".join(f"{why}: {'; '.join(lines)}" for why, lines in self.kept.items())
        self.values |= {"remarks": remarks[:_LONGEST_REMARKS]} if remarks else {}
        self.account.draft.stubs = self.stubs

    def _particulars(self, box: Infobox) -> None:
        figures = list(particulars(box, self.matcher))
        for name, value, lines in figures:
            self.values[name], field = value, _SHIPS.fields[name]
            text = self.matcher.labels(f"nations/{value}") if name == "nation" else shown(value)
            unit = "" if field.unit == "year" else field.unit
            self.account.note(lines or [Line(box.title)], f"{field.label}: {text} {unit}".rstrip(), name)
        read = [line for one in figures for line in one.lines]
        lines = [line for name in _FIGURES for line in box.lines(name) if not line.emphasized]
        self._keep((line for line in lines if line not in read), "Other figures")

    def _weapons(self, entries: Sequence[fits.Entry], directors: list[Fitted]) -> list[Fitted]:
        """Enter the mounts, and give the directors that they use."""
        submarine = self.ship["category"] == "submarine"
        armament = Armament(self.matcher, self.ship, submarine)
        armament.read(entries)
        launchers = []
        for launcher in armament.launchers:
            if not self._may_name(system for system, _ in launcher.loads):
                self._keep(launcher.lines, UNKNOWN)
                launcher.loads = [load for load in launcher.loads if load[0].known]
            launchers += [launcher] if launcher.loads else []
        lines = placed(launchers, directors, self.matcher, submarine=submarine)
        for one in lines:
            sources = [*one.launcher.lines, *([one.director.line] if one.director else [])]
            self._enter("mounts", rules.write_weapon_line(one.line), sources, one.systems)
        if lines:
            self.values["estimated"] = ["mounts"]
        self._keep(armament.unarmed, NO_EFFECT)
        self._keep(armament.summaries, "Totals")
        self._keep(armament.unread, NOT_UNDERSTOOD)
        return [one.director for one in lines if one.director]

    def _sensors(self, fitted: Sequence[Fitted]) -> None:
        seen = set()
        for one in fitted:
            if one.system and not self._may_name([one.system]):
                self._keep([one.line], UNKNOWN)
            elif one.system and one.system.name not in seen:
                seen.add(one.system.name)
                letter = COLLECTIONS[one.system.collection].annex
                self._enter(
                    "sensors", f"{_counted(one.count, one.system)} {letter}", [one.line], [one.system]
                )

    def _aircraft(self, entries: Sequence[fits.Entry]) -> None:
        fitted = list(equipment.aircraft_in(entries, self.matcher, self.ship))
        is_carrier = self.ship["category"] == "aviation"
        for index, one in enumerate(fitted):
            systems = [one.system] if one.system and self._may_name([one.system]) else []
            if one.system and not systems:
                self._keep([one.line], UNKNOWN)
            if is_carrier and systems:
                self._enter("air_group", _counted(one.count, systems[0]), [one.line], systems)
            elif not is_carrier and not index:
                line = rules.WeaponLine(
                    (), 1, count=one.count, name=systems[0].name if systems else "", pad="aft"
                )
                self._enter("mounts", rules.write_weapon_line(line), [one.line], systems)
            else:
                self._keep([one.line], "Other aircraft")
        self._keep(_unmatched_lines(entries, fitted), "Other aircraft")

    def _may_name(self, systems: Iterable[System]) -> bool:
        return self.makes_stubs or all(system.known for system in systems)

    def _enter(self, field: str, text: str, lines: Iterable[Line], systems: Iterable[System]) -> None:
        self.values.setdefault(field, []).append(text)
        self.account.note(lines, text, field)
        for system in systems:
            if not system.known:
                self.stubs.setdefault(system.name, Draft(system.collection, dict(system.facts)))

    def _keep(self, lines: Iterable[Line], why: str) -> None:
        for line in lines:
            if line.text not in self.kept.setdefault(why, []):
                self.kept[why].append(line.text)
                self.account.note([line], why)


def _unmatched_lines(entries: Sequence[fits.Entry], matches: Sequence[Fitted]) -> list[Line]:
    """Return the lines in which no sensor or aircraft was found."""
    return [entry.line for entry in entries if all(fitted.line is not entry.line for fitted in matches)]


def _counted(count: int, system: System) -> str:
    name = system.name.replace('"', "")
    name = f'"{name}"' if re.search(r"[,;:]|^\d| [A-Za-z]$", name) else name
    return name if count == 1 else f"{count} {name}"
