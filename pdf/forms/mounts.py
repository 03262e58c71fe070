"""A ship's weapon lines, with what the sheet and the deck plan both need to know of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import rules
from pdf.drawing.arcs import Sector
from pdf.forms.figures import Figures
from rules.records.parts import Mount
from rules.references import Reference


@dataclass(frozen=True)
class WeaponLine:
    tag: str  # W1, W2 and so on, in listing order
    mount: Mount
    directors: tuple[str, ...]
    sectors: Sequence[tuple[Sector, ...] | None]  # for each mount; None where an arc is not in the table
    mark: str  # the star of an estimated weapon fit

    @property
    def weapons(self) -> list[tuple[str, int | None]]:
        """The reference of all that it fires, with the rounds for each mount."""
        loads: list[tuple[str, int | None]] = [
            (load["weapon"], load["count"]) for load in self.mount["loads"]
        ]
        own = self.mount["weapon"]
        return loads if not own or own in dict(loads) else [(own, None), *loads]

    @property
    def flies(self) -> bool:
        return bool(self.mount["pad"]) or Reference(self.mount["weapon"] or "").collection == "aircraft"

    @property
    def mounting(self) -> str:
        """Its tag, and the line up to the mount's name: `W4 P/S(4)2 Mk141`."""
        line: str = self.mount["line"]
        name: str | None = self.mount["name"]
        if name and name in line:
            line = line[: line.index(name)].rstrip('"') + name
        else:
            line = line.partition(" w/")[0].partition(" //")[0]
        return f"{self.tag} {line}{self.mark}"


def weapon_lines(ship: Figures) -> list[WeaponLine]:
    lines = []
    for place, mount in enumerate(ship["mounts"] or (), 1):
        sectors = [sectors_of(ship.job.tables, arcs) for arcs in mount["arcs"]]
        directors = tuple(ship["mount_directors"][mount["id"]])
        lines.append(WeaponLine(f"W{place}", mount, directors, sectors, ship.mark("mounts")))
    return lines


def aircraft_carried(ship: Figures) -> list[tuple[str | None, int, str]]:
    """The reference of each type, if it is known, with how many the ship carries and where."""
    on_pads = [line for line in weapon_lines(ship) if line.flies]
    return [
        *((line.mount["weapon"], line.mount["count"], line.mounting) for line in on_pads),
        *(
            (group["aircraft"], group["count"], "air group" + ship.mark("air_group"))
            for group in ship["air_group"] or ()
        ),
    ]


def sectors_of(tables: rules.Tables, arcs: Sequence[str]) -> tuple[Sector, ...] | None:
    table = tables.arcs
    if not all(arc in table for arc in arcs):
        return None
    return tuple((table[arc]["from_deg"], table[arc]["to_deg"]) for arc in arcs)
