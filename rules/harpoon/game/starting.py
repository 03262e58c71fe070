"""The state in which a game starts."""

from collections.abc import Iterator

from rules.errors import RuleError
from rules.fitted_systems import sensor_counts
from rules.harpoon.clock import turn_of_day
from rules.harpoon.forces import Flight, Member
from rules.harpoon.game.aircraft import ARM
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import (
    AircraftState,
    DirectorState,
    GameState,
    Loss,
    MountState,
    SensorState,
    ShipState,
    Sortie,
    System,
)
from rules.harpoon.units.platforms import Aircraft, Ship
from rules.harpoon.units.stores import full_rounds
from rules.harpoon.units.systems import Radar, Sonar
from rules.harpoon.units.systems import System as ListedSystem

MOST_UNITS = 500
MOST_SYSTEMS = 5000
"""Mounts, directors and sensors, over all the ships."""


def starting_state(scenario: Scenario) -> GameState:
    """Return every unit as its force starts it. Raise `RuleError` if there are none, or too many."""
    if not scenario.members:
        raise RuleError(f"{scenario.force['name']} has no units to play with.")
    first_turn = turn_of_day(scenario.force["derived"]["start_time"] or "0000")
    state = GameState(first_turn, scenario.force["derived"]["sea_state"], {}, {})
    add_units(scenario, state)
    return state


def add_units(scenario: Scenario, state: GameState) -> None:
    """Give a sheet to each unit that has none yet. Raise `RuleError` if there are too many."""
    if len(scenario.members) > MOST_UNITS:
        raise RuleError(
            f"A game holds at most {MOST_UNITS:,} ships and aircraft, counting those that its ships carry."
            f" {scenario.force['name']} has {len(scenario.members):,}."
        )
    sides = scenario.sides.values()
    new_ships = (ship for side in sides for ship in side.ships if ship.number not in state.ships)
    state.ships |= {ship.number: _ship_state(scenario, ship) for ship in new_ships}
    if sum(len(ship.systems) for ship in state.ships.values()) > MOST_SYSTEMS:
        raise RuleError(f"A game holds at most {MOST_SYSTEMS:,} mounts, directors and sensors.")
    for flight in (flight for side in sides for flight in side.flights):
        for member in flight.aircraft:
            state.aircraft.setdefault(member.number, _aircraft_state(flight))


def _ship_state(scenario: Scenario, member: Member) -> ShipState:
    ship, start = member.platform, member.element.start
    assert isinstance(ship, Ship)
    rows = ship.document["derived"]["breakdown"]
    return ShipState(
        course_deg=start.course_deg,
        speed_kts=member.element.speed_kts,
        level=start.position,
        damage_points=ship.damage_points.value,
        points_basis=ship.damage_points.basis,
        damage_row=rows["damage"],
        speed_row=rows["speed_kts"],
        submerged_speed_row=rows["submerged_speed_kts"],
        damage_taken=ship.damage_taken,
        fate="sunk" if ship.points_left == 0 else "afloat",
        mounts=list(_mounts(ship)),
        directors=[
            DirectorState(number, director.name, director.reference, _loss_at_start(ship, director.reference))
            for number, director in ship.directors.items()
        ],
        sensors=list(_sensors(scenario, ship)),
        broken_weapons=[
            System(reference, battery.weapon.name, reference, "breakdown")
            for reference, battery in ship.batteries.items()
            if _loss_at_start(ship, reference)
        ],
    )


def _loss_at_start(ship: Ship, reference: str) -> Loss | None:
    return "breakdown" if reference in ship.condition.out_of_action else None


def _mounts(ship: Ship) -> Iterator[MountState]:
    """Yield each mount of each weapon line, named with its arcs. A pad has a berth for each aircraft."""
    for index, line in enumerate(ship.lines):
        listed, count = line.mount, line.mount["count"]
        pad = listed["pad"] and f"Aircraft berth, {listed['pad']} pad"
        name = pad or listed["name"] or next((mounted.weapon.name for mounted in line.weapons), "Mount")
        for place in range(count):
            arcs = "&".join(listed["arcs"][place]) if place < len(listed["arcs"]) else ""
            yield MountState(
                f"W{index + 1}.{place + 1}" if count > 1 else f"W{index + 1}",
                f"{name} ({arcs})" if arcs else name,
                line=index,
                tubes=None if listed["rotary"] or line.carries_aircraft else listed["barrels"],
                rounds={
                    str(mounted.weapon.reference): mounted.rounds[place]
                    for mounted in line.weapons
                    if mounted.rounds
                },
            )


def _sensors(scenario: Scenario, ship: Ship) -> Iterator[SensorState]:
    """Yield each radar and sonar set, numbered S1 onward, and then the ESM."""
    for number, reference in enumerate(sensor_counts(dict(ship.document)).elements(), 1):
        sensor = scenario.catalog.system(reference, ListedSystem)
        assert isinstance(sensor, Radar | Sonar)
        state = SensorState(f"S{number}", sensor.name, reference, _loss_at_start(ship, reference))
        state.kind = "radar" if isinstance(sensor, Radar) else "sonar"
        yield state
    if ship.has_esm:
        yield SensorState("ESM", "ESM", kind="esm")


def _aircraft_state(flight: Flight) -> AircraftState:
    """Return one aircraft of a flight. One that starts aboard is armed if its load is known, and no more."""
    element, aircraft = flight.element, flight.element.platform
    assert isinstance(aircraft, Aircraft)
    state = AircraftState(
        level=element.start.position,
        base=flight.aboard.number if flight.aboard else None,
        load=element.load_index,
        rounds=full_rounds(aircraft, element.load_index),
    )
    if element.starts_aboard:
        state.status, state.prepared = "aboard", {ARM: 0} if element.load else {}
    else:
        state.course_deg, state.speed_kts = element.start.course_deg, element.speed_kts
        state.sorties = [Sortie()]
    return state
