"""A force as its page lists it: its warnings, its plot, and its sides by team, numbered as in its pack."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

import rules
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts.unit_starts import format_start
from pdf import svg
from pdf.force_pack import describe_pack
from pdf.scenario.members import format_numbers
from rules import fits
from rules.harpoon.derived.force_year import hull_name
from rules.harpoon.forces import (
    Airfield,
    Element,
    Member,
    Side,
    Start,
    TooManyUnits,
    force_document,
    group_by_team,
    order_of_battle,
)
from rules.harpoon.units.catalog import UnitCatalog
from rules.records import Record
from rules.references import Reference
from web.presenting.values import Printer, join_html


@dataclass(frozen=True)
class UnitLine:
    """An airfield, or a group of identical ships or aircraft."""

    numbers: str
    name: str
    kind: str
    """A link to its class, or the word for an airfield."""
    condition: Sequence[str] = ()
    details: Sequence[str] = ()


@dataclass(frozen=True)
class SideListing:
    side: Side
    lines: list[UnitLine]
    pack: list[str]


@dataclass(frozen=True)
class ForceListing:
    reference: str
    catalog: UnitCatalog
    printer: Printer

    @cached_property
    def record(self) -> Record:
        return COLLECTIONS["forces"].record_of(self.catalog.documents[self.reference])

    @cached_property
    def warnings(self) -> list[str]:
        """Return the warnings about the units: what was not in service, and impossible starting orders."""
        derived = rules.derive("forces", self.record, self.catalog.documents, self.catalog.tables)
        return [text for _, text in derived.warnings]

    @cached_property
    def _order_of_battle(self) -> list[Side] | None:
        """Return the numbered sides, or None if there are too many units to number."""
        try:
            return order_of_battle(self.catalog, force_document(self.catalog, self.reference))
        except TooManyUnits:
            return None

    @property
    def is_too_large(self) -> bool:
        return self._order_of_battle is None

    @cached_property
    def plot(self) -> SafeString:
        """Return the starting plot as SVG. The drawing code escapes its own text."""
        return mark_safe(svg.plot_svg(self._order_of_battle or []))

    @cached_property
    def teams(self) -> dict[str, list[SideListing]]:
        """Return the sides by their team's heading. Those that name no team and have no ally share one."""
        stated = {side["name"] for side in self.record["sides"] if side["team"]}
        listings: dict[str, list[SideListing]] = {}
        for team, sides in group_by_team(self._order_of_battle or self._sides_apart()).items():
            heading = "Sides with no team" if stated else "Sides"
            if team.is_neutral or stated.intersection(team.side_names):
                heading = team.name if team.is_neutral else f"Team {team.name}"
            listed = (SideListing(side, list(self._lines(side)), describe_pack(side)) for side in sides)
            listings.setdefault(heading, []).extend(listed)
        return listings

    def _sides_apart(self) -> list[Side]:
        """Return the sides that can be numbered one at a time, as for a force too large to print whole."""
        force, sides = force_document(self.catalog, self.reference), []
        for side in self.record["sides"]:
            with suppress(TooManyUnits):
                sides += order_of_battle(self.catalog, force, side["name"])
        return sides

    def _lines(self, side: Side) -> Iterator[UnitLine]:
        """Yield a line for each of the side's groups of ships and aircraft, and then for its airfields."""
        bases = {member: flight.aboard for flight in side.flights for member in flight.aircraft}
        for members in side.members_by_element.values():
            yield self._unit_line(members, bases.get(members[0]))
        for airfield in side.airfields:
            place = [f"at {format_start(airfield.place._asdict())}"] if airfield.place else []
            yield UnitLine(airfield.number, airfield.name, "Airfield", details=place)

    def _unit_line(self, members: Sequence[Member], base: Member | Airfield | None) -> UnitLine:
        element = members[0].element
        link = self.printer.link(element.platform.reference)
        details = [
            self._describe_fit(element),
            self._describe_load(element),
            base and f"flies from {base.label}",
            (start := _format_orders(element.start)) and f"starts {start}",
        ]
        return UnitLine(
            format_numbers(members),
            " ".join(filter(None, [element.name, element.hull_number])),
            format_html("{} × {}", len(members), link) if members[1:] else link,
            element.platform.condition.describe(self.catalog.documents.get),
            [detail for detail in details if detail],
        )

    @cached_property
    def _class_fits(self) -> dict[str, list[Record]]:
        """Return the fits of the class of each platform that the force names."""
        reader = Reader(release=self.printer.release)
        platforms = {Reference(unit["platform"]) for unit in self.record["units"]}
        return {platform: reader.fits(platform) for platform in platforms}

    def _describe_fit(self, element: Element) -> str:
        """Return which of its class's fits a unit has, and any other that the year picks. "" for one fit."""
        class_fits = self._class_fits.get(element.platform.reference, [])
        if len(class_fits) < 2:
            return ""
        fit, year = self.catalog.documents[element.platform.reference], self.record["year"]
        first = fits.first_year(fit)
        text = f"{first} fit" if first else "base fit"
        hull = hull_name({"name": element.name, "hull_number": element.hull_number}, class_fits)
        picked = fits.pick_fit(class_fits, year, hull).record if year else fit
        return text if picked["key"] == fit["key"] else f"{text}, though {year} would pick {picked['name']}"

    def _describe_load(self, element: Element) -> str:
        """Return an aircraft's load with links to its weapons, or "" if it has none or the choice is open."""
        if not (load := element.load):
            return ""
        stores = ((count, self.printer.link(weapon.reference)) for weapon, count in load.stores.items())
        return join_html(": ", filter(None, [load.name, format_html_join(", ", "{} × {}", stores)]))


def _format_orders(start: Start) -> str:
    """Return a unit's starting orders as they are typed, such as `12 E 3 N, course 270, 18 kts, low`."""
    orders: Record = {"course_deg": start.course_deg, "speed_kts": start.speed_kts}
    level = {"altitude": start.position} if start.position_is_stated else {}
    return format_start(orders | level | (start.place._asdict() if start.place else {}))
