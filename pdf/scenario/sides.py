"""A force's order of battle: each side's ships and aircraft, numbered as their counters are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_uppercase

import rules
from pdf.forms.air_stores import AIRCRAFT_ON_A_CARD, load_name
from pdf.forms.figures import Figures
from pdf.forms.mounts import aircraft_carried
from pdf.job import PrintError
from rules import parts
from rules.names import fold
from rules.plotting import starts_aboard
from rules.records import Record
from rules.records.parts import Load, SideEntry
from rules.references import Reference

MOST_IN_PACK = 2000
"""Ships and aircraft, on all the sides that are printed, with those that the ships carry."""


@dataclass(frozen=True)
class Unit:
    """One ship or airframe."""

    number: str
    platform: Figures
    own_name: str | None = None
    start: Record = field(default_factory=dict)
    """Its entry in the force, with where and how it starts."""

    @property
    def label(self) -> str:
        return f"{self.number} {self.own_name or self.platform['name']}"


@dataclass(frozen=True)
class Flight:
    """Up to four aircraft that share an Air Data Card (2.2.2.7). `loadout` is an index of its loads."""

    aircraft: Sequence[Unit]
    loadout: int | None
    aboard: Unit | None

    @property
    def platform(self) -> Figures:
        return self.aircraft[0].platform

    @property
    def numbers(self) -> str:
        return span_of(self.aircraft)

    @property
    def starts_aboard(self) -> bool:
        return bool(self.aboard) and starts_aboard(self.aircraft[0].start)

    @property
    def load_name(self) -> str | None:
        return None if self.loadout is None else load_name(self.platform, self.loadout)


@dataclass(frozen=True)
class Side:
    letter: str
    name: str
    player: str | None
    orders: str | None
    ships: Sequence[Unit]
    flights: Sequence[Flight]

    @property
    def units(self) -> list[Unit]:
        return [*self.ships, *(unit for flight in self.flights for unit in flight.aircraft)]

    def flights_of(self, ship: Unit) -> list[Flight]:
        return [flight for flight in self.flights if flight.aboard is ship]

    def labels(self) -> list[str]:
        """Each ship and each flight."""
        return [
            *(ship.label for ship in self.ships),
            *(f"{flight.numbers} {flight.platform['name']}" for flight in self.flights),
        ]

    def alike(self, *same: str) -> list[list[Unit]]:
        """Its units, grouped by class and by these members of their entries."""
        groups: dict[str, list[Unit]] = {}
        for unit in self.units:
            groups.setdefault(repr([unit.start.get(name) for name in ("platform", *same)]), []).append(unit)
        return list(groups.values())


def span_of(units: Sequence[Unit]) -> str:
    """Their numbers, with each run as a span: A1, A3–A5."""
    runs = [list(run) for _, run in groupby(enumerate(units), lambda pair: int(pair[1].number[1:]) - pair[0])]
    return ", ".join("–".join(dict.fromkeys([run[0][1].number, run[-1][1].number])) for run in runs)


def sides_of(force: Figures, chosen: str | None = None) -> list[Side]:
    """The force's sides. Each is numbered on its own, so its sheets tell nothing of another's strength."""
    lettered = list(zip(ascii_uppercase, force["sides"], strict=False))
    if chosen is not None:
        exact = [one for one in lettered if one[1]["name"] == chosen]
        lettered = exact or [one for one in lettered if fold(one[1]["name"]) == fold(chosen)]
        if len(lettered) != 1:
            names = ", ".join(side["name"] for side in force["sides"]) or "none"
            raise PrintError(f"{force['name']} has no side {chosen[:60]!r}. Its sides are: {names}.")
    room = iter(range(MOST_IN_PACK))
    return [_side(force, _numbers(letter, room), letter, side) for letter, side in lettered]


def _side(force: Figures, numbers: Iterator[str], letter: str, side: SideEntry) -> Side:
    entries = [unit for unit in force.document["units"] if unit["side"] == side["name"]]
    ships: list[Unit] = []
    bases: dict[int | None, Unit] = {}
    for index, entry in enumerate(entries):
        if Reference(entry["platform"]).collection == "ships":
            ships += (own := _units(force, entry, numbers))
            bases[index] = own[0]
    airborne: list[tuple[Record, Unit | None]] = [
        (one, bases.get(parts.carrier_of(one, entries, lambda ship: force.job.document(ship)["name"])))
        for one in entries
        if Reference(one["platform"]).collection == "aircraft"
    ]
    # A ship flies its class's own aircraft, unless the force puts others aboard.
    crewed = {ship.number for _, ship in airborne if ship}
    airborne += [
        ({"platform": reference, "count": how_many}, ship)
        for ship in ships
        if ship.number not in crewed
        for reference, how_many, _ in aircraft_carried(ship.platform)
        if reference
    ]
    flights = []
    for flown, ship in airborne:
        aircraft = _units(force, flown, numbers)
        loadout = _loadout(aircraft[0].platform, flown.get("loadout"))
        starts = range(0, len(aircraft), AIRCRAFT_ON_A_CARD)
        flights += [Flight(aircraft[start : start + AIRCRAFT_ON_A_CARD], loadout, ship) for start in starts]
    return Side(letter, side["name"], side["player"], side["orders"], ships, flights)


def _numbers(letter: str, room: Iterator[int]) -> Iterator[str]:
    """A side's counter numbers, for as long as the pack has `room`."""
    yield from (f"{letter}{n}" for n, _ in enumerate(room, 1))
    raise PrintError(
        f"A pack holds at most {MOST_IN_PACK:,} ships and aircraft, counting those that its ships carry."
        " Print one side at a time, or divide the force."
    )


def _units(force: Figures, entry: Record, numbers: Iterator[str]) -> list[Unit]:
    platform = Figures.of(force.job, entry["platform"])
    if entry.get("weapons"):
        platform = _armed(platform, entry["weapons"])
    hulls = {fold(hull["name"]): hull["number"] for hull in platform["hulls"] or ()}
    hull_number = entry.get("hull_number") or hulls.get(fold(entry.get("name") or ""))
    name = " ".join(filter(None, [entry.get("name"), hull_number])) or None
    return [
        Unit(next(numbers), platform, f"{name} ({n})" if name and entry["count"] > 1 else name, entry)
        for n in range(1, entry["count"] + 1)
    ]


def _armed(aircraft: Figures, weapons: Sequence[Load]) -> Figures:
    """The aircraft with a unit's own load as its only one (6.2.1.2)."""
    job, marks = aircraft.job, [name for name in aircraft["estimated"] if name != "loadouts"]
    record = {**aircraft.document, "loadouts": [{"name": "Own load", "weapons": weapons}], "estimated": marks}
    return Figures(
        job, record | {"derived": rules.derive("aircraft", record, job.documents, job.tables).values}
    )


def _loadout(aircraft: Figures, chosen: str | None) -> int | None:
    """The index of the load that a unit flies with. With a choice left open, the card offers them all."""
    only = 0 if len(aircraft["loadouts"] or ()) == 1 else None
    return parts.chosen_load(aircraft.document, chosen) if chosen else only
