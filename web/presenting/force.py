"""A force as its page lists it: its warnings, its plot and its sides."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

import rules
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts.unit_starts import format_start
from pdf import svg
from pdf.force_pack import describe_pack
from rules.harpoon.forces import Side, TooManyUnits, force_document, order_of_battle
from rules.harpoon.units.catalog import UnitCatalog
from rules.records import Record
from web.presenting.values import Printer, join_html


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
        """Return the rules' warnings about the units, such as an impossible starting order."""
        derived = rules.derive("forces", self.record, self.catalog.documents, self.catalog.tables)
        return [text for _, text in derived.warnings]

    @cached_property
    def _order_of_battle(self) -> list[Side]:
        """Return the numbered sides, or [] if there are too many units."""
        try:
            return order_of_battle(self.catalog, force_document(self.catalog, self.reference))
        except TooManyUnits:
            return []

    @cached_property
    def plot(self) -> SafeString:
        """Return the starting plot as SVG. The drawing code escapes its own text."""
        return mark_safe(svg.plot_svg(self._order_of_battle))

    @cached_property
    def sides(self) -> list[dict[str, Any]]:
        """Return the sides, each with its units and the contents of its pack."""
        packs = {side.name: describe_pack(side) for side in self._order_of_battle}
        units = defaultdict(list)
        for unit in self.record["units"]:
            weapons = ((weapon["count"], self.printer.link(weapon["weapon"])) for weapon in unit["weapons"])
            load = join_html(", ", (format_html("{} × {}", *weapon) for weapon in weapons))
            link = self.printer.link(unit["platform"])
            units[unit["side"]].append(unit | {"class": link, "own_load": load, "start": format_start(unit)})
        sides = self.record["sides"]
        return [side | {"units": units[side["name"]], "pack": packs.get(side["name"])} for side in sides]
