"""Builds a ship's draft from its infobox, with a report of what every line became."""

import re
from collections.abc import Iterable, Mapping, Sequence

import rules
from annexes.drafts import Draft
from annexes.importing.articles import equipment
from annexes.importing.articles.armament import Armament
from annexes.importing.articles.equipment import FittedSystem
from annexes.importing.articles.fits import FitEntry, select_fit
from annexes.importing.articles.infobox import Infobox, Line
from annexes.importing.articles.line_report import ArticleReport
from annexes.importing.articles.matching import Matcher, NamedSystem
from annexes.importing.articles.mount_layout import place_launchers
from annexes.importing.articles.particulars import parse_particulars
from annexes.schema.collections import COLLECTIONS
from rules.display import display_value
from rules.records import Record
from rules.ship_types import type_of

_SHIPS = COLLECTIONS["ships"]
_ARMAMENT, _AIRCRAFT = ("armament",), ("aircraft", "aircraft carried")
_SENSORS = ("sensors", "sensors and processing systems", "sensors processing systems")
_FIGURES = ("displacement", "speed", "complement", "propulsion")
NOT_UNDERSTOOD, NO_EFFECT, UNKNOWN = "Not understood", "No effect in the game", "Not in the catalog"
_LONGEST_REMARKS = 20_000


class ShipReader:
    """Fills a ship's draft. With `stubs` an unknown system gets a stub; without, it goes to the remarks."""

    def __init__(self, report: ArticleReport, matcher: Matcher, *, stubs: bool) -> None:
        self.report, self.matcher, self.makes_stubs = report, matcher, stubs
        self.values = report.draft.values
        self.stubs: dict[str, Draft] = {}
        self.remarks: dict[str, list[str]] = {}
        self.ship: Record = {}

    def read(self, box: Infobox, settings: Mapping[str, object], wanted: str | None) -> None:
        """Fill the draft from the infobox, with the fit named `wanted`. Unused lines go to the remarks."""
        self._add_particulars(box)
        self.ship = self.values | dict(settings)
        kind = type_of(self.ship.get("type") or "")
        self.ship.setdefault("category", kind.category if kind else None)
        fits = (select_fit(box.lines(*names), wanted) for names in (_ARMAMENT, _SENSORS, _AIRCRAFT))
        weapons, sensors, aircraft = fits
        self.report.fit, self.report.fits = weapons.name, weapons.names
        gear = list(equipment.parse_sensors(sensors.entries, self.matcher, self.ship))
        directors = [fitted for fitted in gear if fitted.system and fitted.system.collection == "directors"]
        usable = [fitted for fitted in directors if fitted.system and self._can_reference([fitted.system])]
        used = self._add_weapons(weapons.entries, usable)
        self._add_sensors([fitted for fitted in gear if fitted not in directors])
        unused = (fitted.line for fitted in directors if fitted not in used)
        self._keep_in_remarks(unused, "Directors with no weapon")
        self._keep_in_remarks(_unmatched_lines(sensors.entries, gear), "Other equipment")
        if equipment.has_esm([*box.lines(*_SENSORS), *box.lines("ew", "electronic warfare decoys")]):
            self.values["esm"] = True
        self._add_aircraft(aircraft.entries)
        self._keep_in_remarks([*weapons.set_aside, *sensors.set_aside, *aircraft.set_aside], "Other fits")
        remarks = "\n".join(f"{why}: {'; '.join(lines)}" for why, lines in self.remarks.items())
        self.values |= {"remarks": remarks[:_LONGEST_REMARKS]} if remarks else {}
        self.report.draft.stubs = self.stubs

    def _add_particulars(self, box: Infobox) -> None:
        """Set the ship's name, nation, tonnages and so on, and keep unused figures for the remarks."""
        figures = list(parse_particulars(box, self.matcher))
        for name, value, lines in figures:
            self.values[name], field = value, _SHIPS.fields[name]
            text = self.matcher.labels(f"nations/{value}") if name == "nation" else display_value(value)
            unit = "" if field.unit == "year" else field.unit
            self.report.add_step(lines or [Line(box.title)], f"{field.label}: {text} {unit}".rstrip(), name)
        used = [line for figure in figures for line in figure.lines]
        lines = [line for name in _FIGURES for line in box.lines(name) if not line.emphasized]
        self._keep_in_remarks((line for line in lines if line not in used), "Other figures")

    def _add_weapons(self, entries: Sequence[FitEntry], directors: list[FittedSystem]) -> list[FittedSystem]:
        """Add the mounts as estimated, keep other lines for the remarks, and return the directors used."""
        submarine = self.ship["category"] == "submarine"
        armament = Armament(self.matcher, self.ship, submarine)
        armament.parse(entries)
        launchers = []
        for launcher in armament.launchers:
            if not self._can_reference(system for system, _ in launcher.loads):
                self._keep_in_remarks(launcher.lines, UNKNOWN)
                launcher.loads = [load for load in launcher.loads if load[0].known]
            launchers += [launcher] if launcher.loads else []
        lines = place_launchers(launchers, directors, self.matcher, submarine=submarine)
        for mount in lines:
            sources = [*mount.launcher.lines, *([mount.director.line] if mount.director else [])]
            self._add_part("mounts", rules.write_weapon_line(mount.line), sources, mount.systems)
        if lines:
            self.values["estimated"] = ["mounts"]
        self._keep_in_remarks(armament.unarmed, NO_EFFECT)
        self._keep_in_remarks(armament.summaries, "Totals")
        self._keep_in_remarks(armament.unread, NOT_UNDERSTOOD)
        return [mount.director for mount in lines if mount.director]

    def _add_sensors(self, fitted: Sequence[FittedSystem]) -> None:
        """Add each sensor to the draft once. Keep for the remarks one that is unknown and gets no stub."""
        seen = set()
        for sensor in fitted:
            if sensor.system and not self._can_reference([sensor.system]):
                self._keep_in_remarks([sensor.line], UNKNOWN)
            elif sensor.system and sensor.system.name not in seen:
                seen.add(sensor.system.name)
                letter = COLLECTIONS[sensor.system.collection].annex
                text = f"{_format_with_count(sensor.count, sensor.system)} {letter}"
                self._add_part("sensors", text, [sensor.line], [sensor.system])

    def _add_aircraft(self, entries: Sequence[FitEntry]) -> None:
        """Add a carrier's aircraft as its air group, or another ship's first as a pad. Others are remarks."""
        fitted = list(equipment.parse_aircraft(entries, self.matcher, self.ship))
        is_carrier = self.ship["category"] == "aviation"
        for index, aircraft in enumerate(fitted):
            systems = [aircraft.system] if aircraft.system and self._can_reference([aircraft.system]) else []
            if aircraft.system and not systems:
                self._keep_in_remarks([aircraft.line], UNKNOWN)
            if is_carrier and systems:
                text = _format_with_count(aircraft.count, systems[0])
                self._add_part("air_group", text, [aircraft.line], systems)
            elif not is_carrier and not index:
                name = systems[0].name if systems else ""
                line = rules.WeaponLine((), 1, count=aircraft.count, name=name, pad="aft")
                self._add_part("mounts", rules.write_weapon_line(line), [aircraft.line], systems)
            else:
                self._keep_in_remarks([aircraft.line], "Other aircraft")
        self._keep_in_remarks(_unmatched_lines(entries, fitted), "Other aircraft")

    def _can_reference(self, systems: Iterable[NamedSystem]) -> bool:
        """Return True if the catalog has all these systems, or stubs will be made for those that it lacks."""
        return self.makes_stubs or all(system.known for system in systems)

    def _add_part(self, field: str, text: str, lines: Iterable[Line], systems: Iterable[NamedSystem]) -> None:
        """Append the text to a list field of the draft, report it, and stub its unknown systems."""
        self.values.setdefault(field, []).append(text)
        self.report.add_step(lines, text, field)
        for system in systems:
            if not system.known:
                self.stubs.setdefault(system.name, Draft(system.collection, dict(system.facts)))

    def _keep_in_remarks(self, lines: Iterable[Line], why: str) -> None:
        """Save the lines for the remarks under the heading `why`, and add each to the report."""
        for line in lines:
            if line.text not in self.remarks.setdefault(why, []):
                self.remarks[why].append(line.text)
                self.report.add_step([line], why)


def _unmatched_lines(entries: Sequence[FitEntry], matches: Sequence[FittedSystem]) -> list[Line]:
    """Return the lines in which no sensor or aircraft was found."""
    return [entry.line for entry in entries if all(fitted.line is not entry.line for fitted in matches)]


def _format_with_count(count: int, system: NamedSystem) -> str:
    """Return the system's name, quoted if it could be misread, after the count unless that is 1."""
    name = system.name.replace('"', "")
    name = f'"{name}"' if re.search(r"[,;:]|^\d| [A-Za-z]$", name) else name
    return name if count == 1 else f"{count} {name}"
