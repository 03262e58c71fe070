"""A force's order of battle: its numbered units, the aircraft that they carry, and how each starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple, cast

from rules import plotting
from rules.errors import RuleError
from rules.force_units import find_carrier_index, find_load_index
from rules.harpoon.detection import Situation
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.placement import PlacedUnit, place, usual_altitude
from rules.harpoon.units.platforms import Aircraft, OrdnanceLoad, Position, Ship
from rules.names import fold
from rules.records import Record
from rules.records.documents import ForceDocument
from rules.records.parts import SideEntry, UnitEntry
from rules.references import Reference
from rules.stand_ins import shipped_stand_ins

AIRCRAFT_IN_A_FLIGHT = 4
"""The most aircraft that share one Air Data Card (2.2.2.7)."""
MOST_UNITS = 2000


class TooManyUnits(RuleError):
    """The sides have more than `MOST_UNITS` ships and aircraft, with those that the ships carry."""


class Start(NamedTuple):
    """A unit's starting orders. Those that the force omits are None, but depth or altitude has a default."""

    position: Position
    position_is_stated: bool = False
    place: plotting.Position | None = None
    course_deg: int | None = None
    speed_kts: float | None = None


@dataclass(frozen=True, eq=False)
class Element:
    """A group of identical ships or aircraft: one line of a force, or a ship's own aircraft."""

    platform: Ship | Aircraft
    count: int
    start: Start
    name: str | None = None
    hull_number: str | None = None
    load_index: int | None = None
    """Which of an aircraft's loads it flies with. None if the choice is left open."""
    has_own_load: bool = False
    carrier: "Element | None" = None

    @property
    def load(self) -> OrdnanceLoad | None:
        """Return the ordnance load that it flies with, or None for ships and if none is chosen."""
        if self.load_index is None or isinstance(self.platform, Ship):
            return None
        return self.platform.loads[self.load_index]

    @property
    def starts_aboard(self) -> bool:
        """Return True for aircraft that have a ship, unless they are given a place or an altitude."""
        return bool(self.carrier) and not (self.start.place or self.start.position_is_stated)

    @cached_property
    def unit(self) -> PlacedUnit:
        """Return one of its ships or aircraft at its starting level, load and speed (top, if unstated)."""
        return place(self.platform, self.start.position, self.start.speed_kts, self.load)


@dataclass(frozen=True, eq=False)
class Member:
    """One ship or airframe, numbered as its counter is."""

    number: str
    own_name: str | None
    element: Element

    @property
    def platform(self) -> Ship | Aircraft:
        return self.element.platform

    @property
    def label(self) -> str:
        """Return its counter number and name, such as "A1 Spruance"."""
        return f"{self.number} {self.own_name or self.platform.name}"


@dataclass(frozen=True, eq=False)
class Flight:
    aircraft: Sequence[Member]
    aboard: Member | None

    @property
    def element(self) -> Element:
        """Return the group of identical aircraft that this flight's members come from."""
        return self.aircraft[0].element


@dataclass(frozen=True, eq=False)
class Side:
    letter: str
    name: str
    player: str | None
    orders: str | None
    ships: Sequence[Member]
    flights: Sequence[Flight]

    @property
    def members(self) -> list[Member]:
        """Return all the side's ships, then all its aircraft."""
        return [*self.ships, *(member for flight in self.flights for member in flight.aircraft)]

    def flights_aboard(self, ship: Member) -> list[Flight]:
        return [flight for flight in self.flights if flight.aboard is ship]

    def operates_aircraft(self, ship: Member) -> bool:
        """Return True if the ship has aircraft aboard, a flight deck or a pad."""
        platform = cast(Ship, ship.platform)
        has_deck = platform.document["flight_deck"] not in (None, "none")
        has_pad = any(line.carries_aircraft for line in platform.lines)
        return has_deck or has_pad or bool(self.flights_aboard(ship))


def force_document(catalog: UnitCatalog, reference: str) -> ForceDocument:
    """Return the force's record, with its values derived afresh."""
    return cast(ForceDocument, catalog.document(reference))


def situation_of(force: ForceDocument) -> Situation:
    """Return the force's starting sea state, visibility and light, with defaults where they are unknown."""
    derived, usual = force["derived"], Situation()
    return Situation(
        usual.sea_state if derived["sea_state"] is None else derived["sea_state"],
        usual.visibility_pct if derived["visibility_pct"] is None else derived["visibility_pct"],
        bool(derived["night"]),
    )


def default_position(platform: Ship | Aircraft) -> Position:
    """Return where a unit starts if its force does not say: surface, Shallow depth or its usual altitude."""
    if isinstance(platform, Aircraft):
        return usual_altitude(platform)
    return "shallow" if platform.is_submarine else "surface"


def elements_of(catalog: UnitCatalog, force: ForceDocument, side: str) -> list[Element]:
    """Return an `Element` for each of the force's units on this side, the ships first."""
    entries = [entry for entry in force["units"] if entry["side"] == side]
    ships: dict[int | None, Element] = {
        index: _build_element(catalog, entry, None)
        for index, entry in enumerate(entries)
        if Reference(entry["platform"]).collection == "ships"
    }
    aircraft = []
    for entry in entries:
        if Reference(entry["platform"]).collection == "aircraft":
            carrier = find_carrier_index(entry, entries, lambda ship: catalog.platform(ship).name)
            aircraft.append(_build_element(catalog, entry, ships.get(carrier)))
    return [*ships.values(), *aircraft]


def order_of_battle(catalog: UnitCatalog, force: ForceDocument, only: str | None = None) -> list[Side]:
    """Return the force's sides, or `only` the named one. Each is numbered apart, to hide others' strength.

    Raise `RuleError` if `only` names no single side, and `TooManyUnits` past `MOST_UNITS`.
    """
    lettered = list(zip(ascii_uppercase, force["sides"], strict=False))
    if only is not None:
        exact = [(letter, side) for letter, side in lettered if side["name"] == only]
        lettered = exact or [(letter, side) for letter, side in lettered if fold(side["name"]) == fold(only)]
        if len(lettered) != 1:
            names = ", ".join(side["name"] for side in force["sides"]) or "none"
            raise RuleError(f"{force['name']} has no side {only[:60]!r}. Its sides are: {names}.")
    quota = iter(range(MOST_UNITS))
    return [_build_side(catalog, force, letter, side, quota) for letter, side in lettered]


def _build_side(
    catalog: UnitCatalog, force: ForceDocument, letter: str, side: SideEntry, quota: Iterator[int]
) -> Side:
    """Number a side's ships and aircraft, and form flights. A ship given no aircraft gets her class's."""
    elements, numbers = elements_of(catalog, force, side["name"]), _unit_numbers(letter, quota)
    hulls = {
        element: _members(element, numbers) for element in elements if isinstance(element.platform, Ship)
    }
    ships = [ship for members in hulls.values() for ship in members]
    airborne = [
        (element, hulls[element.carrier][0] if element.carrier else None)
        for element in elements
        if element not in hulls
    ]
    # A ship flies her class's own aircraft, unless the force puts others aboard.
    stocked = {ship for _, ship in airborne}
    for ship in ships:
        if ship not in stocked:
            airborne += [(element, ship) for element in _default_aircraft(catalog, ship)]
    flights = []
    for element, carrier in airborne:
        aircraft = _members(element, numbers)
        starts = range(0, len(aircraft), AIRCRAFT_IN_A_FLIGHT)
        flights += [Flight(aircraft[start : start + AIRCRAFT_IN_A_FLIGHT], carrier) for start in starts]
    return Side(letter, side["name"], side["player"], side["orders"], ships, flights)


def _unit_numbers(letter: str, quota: Iterator[int]) -> Iterator[str]:
    """Yield A1, A2 and so on. Raise `TooManyUnits` when `quota`, which the sides share, runs out."""
    yield from (f"{letter}{number}" for number, _ in enumerate(quota, 1))
    raise TooManyUnits(f"There are more than {MOST_UNITS:,} ships and aircraft.")


def _members(element: Element, numbers: Iterator[str]) -> list[Member]:
    """Return a `Member` for each of the element's ships or aircraft, taking the next counter numbers."""
    name = " ".join(filter(None, [element.name, element.hull_number])) or None
    return [
        Member(next(numbers), f"{name} ({index})" if name and element.count > 1 else name, element)
        for index in range(1, element.count + 1)
    ]


def _default_aircraft(catalog: UnitCatalog, ship: Member) -> Iterator[Element]:
    """Yield an `Element` for each group of aircraft that the ship's class carries."""
    for reference, count, _ in cast(Ship, ship.platform).aircraft:
        if reference:
            aircraft = catalog.platform(reference)
            start = Start(place(aircraft, default_position(aircraft)).position)
            load = _load_index(aircraft, None)
            yield Element(aircraft, count, start, load_index=load, carrier=ship.element)


def _build_element(catalog: UnitCatalog, entry: UnitEntry, carrier: Element | None) -> Element:
    """Return one line of a force as a group of identical units, with its platform, load and start."""
    reference, stores = entry["platform"], entry.get("weapons")
    platform = catalog.with_load(reference, stores) if stores else catalog.platform(reference)
    stated = entry.get("altitude") or entry.get("depth")
    position = place(platform, stated or default_position(platform)).position
    course, speed = entry.get("course_deg"), entry.get("speed_kts")
    start = Start(position, bool(stated), plotting.position_of(entry), course, speed)
    hulls = platform.document["hulls"] or () if isinstance(platform, Ship) else ()
    numbers = {fold(hull["name"]): hull["number"] for hull in hulls}
    hull_number = entry["hull_number"] or numbers.get(fold(entry["name"] or ""))
    load = _load_index(platform, entry["loadout"])
    return Element(platform, entry["count"], start, entry["name"], hull_number, load, bool(stores), carrier)


def _load_index(platform: Ship | Aircraft, chosen: str | None) -> int | None:
    """Return the index of an aircraft's only load, or else of the chosen one. None if none, or for a ship."""
    if isinstance(platform, Ship):
        return None
    if len(platform.loads) == 1:
        return 0
    return find_load_index(cast(Record, platform.document), chosen) if chosen else None


def stand_ins_used(catalog: UnitCatalog, sides: Sequence[Side]) -> list[str]:
    """Return the keys of the tables with stand-in values that a game with these sides may need."""
    ships = [cast(Ship, ship.platform) for side in sides for ship in side.ships]
    guidance = {document.get("guidance") for document in catalog.documents.values()}
    sonar_tables = ("sonar-speed-modifiers", "sonar-target-modifiers", "passive-solution-modifiers")
    used = dict.fromkeys(sonar_tables, any(ship.is_submarine for ship in ships))
    used["ready-times"] = any(flight.aboard for side in sides for flight in side.flights)
    used["missile-guidance"] = not guidance.isdisjoint(catalog.tables.table("missile-guidance").stand_ins)
    unfilled = [key for key in shipped_stand_ins() if catalog.tables.table(key).stand_ins]
    return [key for key in unfilled if used.get(key, bool(ships))]
