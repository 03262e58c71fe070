"""An aircraft in play: its stores, and how ready it is."""

from typing import cast

from rules.basis import Basis
from rules.harpoon.derived.ship_warnings import needs_a_deck
from rules.harpoon.forces import Flight
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import AircraftState, GameState
from rules.harpoon.game.units import UnitInPlay
from rules.harpoon.units.condition import record_name
from rules.harpoon.units.platforms import Aircraft, Position
from rules.harpoon.units.stores import CANNON, full_rounds
from rules.harpoon.units.systems import Weapon
from rules.references import Reference

ARM = "arm"
"""The row of the Ready Times table that loads an aircraft."""


def is_sonobuoy(store: str) -> bool:
    return Reference(store).collection == "sonars"


class LiveAircraft(UnitInPlay):
    @property
    def state(self) -> AircraftState:
        return self.game.aircraft[self.id]

    @property
    def platform(self) -> Aircraft:
        return cast(Aircraft, self.member.platform)

    @property
    def is_lost(self) -> bool:
        return self.state.status in ("lost", "damaged")

    @property
    def max_speed(self) -> float | None:
        """Return its top speed at its present altitude."""
        return 0 if self.is_lost else self.platform.top_speeds[self.state.level].value

    @property
    def speed_basis(self) -> Basis:
        return self.platform.top_speeds[self.state.level].basis

    @property
    def rounds(self) -> dict[str, int]:
        return self.state.rounds

    @property
    def levels(self) -> list[Position]:
        return list(self.platform.top_speeds)

    @property
    def flight(self) -> Flight:
        return next(flight for flight in self.side.flights if self.member in flight.aircraft)

    @property
    def load_name(self) -> str | None:
        return None if self.state.load is None else self.platform.loads[self.state.load].name

    @property
    def full_rounds(self) -> dict[str, int]:
        return full_rounds(self.platform, self.state.load)

    @property
    def needs_a_runway(self) -> bool:
        return needs_a_deck(dict(self.platform.document))

    @property
    def preparations(self) -> list[str]:
        """Return the steps that make it ready, in order."""
        return list(self.scenario.tables.table("ready-times").rows)

    @property
    def ready_turn(self) -> int | None:
        """Return the turn from which it is ready, or None if that has not been ordered."""
        done = self.state.prepared
        return max(done.values(), default=0) if done.keys() >= {*self.preparations} else None

    @property
    def is_ready(self) -> bool:
        return self.ready_turn is not None and self.ready_turn <= self.game.turn

    def has_done(self, step: str) -> bool:
        """Return True if it is aboard, and this step of its preparation is finished."""
        done = self.state.prepared.get(step)
        return self.state.status == "aboard" and done is not None and done <= self.game.turn

    def weapon(self, store: str) -> Weapon | None:
        """Return the weapon behind a key of its rounds, or None for a sonobuoy."""
        if store == CANNON:
            return self.platform.cannon
        return None if is_sonobuoy(store) else self.scenario.catalog.system(store, Weapon)

    def store_name(self, store: str) -> str:
        if is_sonobuoy(store):
            return f"{Reference(store).key.upper()} sonobuoy"
        return "Cannon" if store == CANNON else record_name(store, self.scenario.catalog.documents.get)


def aircraft_based_on(scenario: Scenario, game: GameState, base: str) -> list[LiveAircraft]:
    """Return the aircraft that are on a ship or an airfield, or that last left it."""
    return [LiveAircraft(scenario, game, key) for key, state in game.aircraft.items() if state.base == base]


def lose_aircraft(state: AircraftState, *, with_ship: bool = False) -> None:
    state.status, state.went_down_with_ship = "lost", with_ship
    state.launch_turn = state.landing_on = state.course_deg = state.speed_kts = None
