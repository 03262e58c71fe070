"""All that changes in a game. It is stored as JSON, so a new member needs a default, and none is renamed."""

from dataclasses import dataclass, field
from typing import Literal

from rules.basis import Basis
from rules.harpoon.clock import format_turn
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.plot.state import PlotState
from rules.harpoon.units.platforms import Position

Mode = Literal["air", "surface", "transition"]
Loss = Literal["hit", "breakdown"]
Fate = Literal["afloat", "sunk", "abandoned"]
SensorKind = Literal["radar", "sonar", "esm"]
HitStatus = Literal["active", "stopped", "repaired"]
AircraftStatus = Literal["aboard", "airborne", "damaged", "lost"]


@dataclass
class System:
    """Something aboard that can be lost and repaired."""

    id: str
    name: str
    reference: str | None = None
    loss: Loss | None = None
    """None while it works. A system that starts out of action has had a breakdown."""


@dataclass
class MountState(System):
    """One mount. Its id is its line's tag on Form 1, and its place in a line of several: W3, W4.2."""

    line: int = 0
    """The index of its weapon line."""
    tubes: int | None = None
    tubes_lost: int = 0
    rounds: dict[str, int] = field(default_factory=dict)
    """By weapon. A gun, or a weapon whose rounds are unknown, has no entry."""
    fired: dict[str, int] = field(default_factory=dict)
    """What it has fired in this turn, by weapon."""
    has_planned_fire: bool = False
    """It has fired in this turn, other than in the Reaction Fire Phase."""
    reloads: list[int] = field(default_factory=list)
    """For each tube that is being reloaded, the turn in which it is ready."""
    flooded: bool = False
    exploded: bool = False

    @property
    def tubes_left(self) -> int | None:
        return None if self.tubes is None else self.tubes - self.tubes_lost

    @property
    def is_usable(self) -> bool:
        return not (self.loss or self.flooded)

    def start_turn(self, turn: int) -> None:
        """Forget what it has fired, and finish the reloads that are due."""
        self.fired, self.has_planned_fire = {}, False
        self.reloads = [ready for ready in self.reloads if ready > turn]

    def make_ready(self) -> None:
        """Forget what it has fired, and finish every reload."""
        self.start_turn(max(self.reloads, default=0))

    def is_stocked(self, weapon: str) -> bool:
        """Return True if it is usable, and has not run out of this weapon."""
        return self.is_usable and self.rounds.get(weapon) != 0


@dataclass
class DirectorState(System):
    mode: Mode | None = None
    """None until it is first set or used, and always for one that needs no setting."""
    next_mode: Mode | None = None
    free_turn: int = 0
    """The first turn in which it can leave Transition."""
    used_turn: int | None = None
    tracks: list[int] = field(default_factory=list)
    """On a plot, the contact in each channel that is busy in this turn."""


@dataclass
class SensorState(System):
    kind: SensorKind = "radar"


@dataclass
class CriticalHit:
    number: int
    hit: str
    """Its row of the table of effects, such as `weapon-mount`."""
    time: str
    system: str | None = None
    """The id of the mount, director or sensor that it struck, or in which it burns."""
    detail: str | None = None
    """A fire's size, a rudder's side, or the part of a flight deck."""
    points: int = 0
    """What a leak costs in each turn."""
    until_turn: int = 0
    """The turn in which a bridge regains control."""
    status: HitStatus = "active"
    """A fire that is out, or a leak that is patched, is `stopped`."""


@dataclass
class UnitState:
    course_deg: int | None = None
    speed_kts: float | None = None
    level: Position = "surface"
    """Its depth or altitude."""
    phases: int = 0
    """How many of its hits and attacks have been rolled, so that each has dice of its own."""


@dataclass
class ShipState(UnitState):
    damage_points: int | None = None
    points_basis: Basis = "missing"
    damage_row: list[int] | None = None
    """With the next two, her breakdown."""
    speed_row: list[float] | None = None
    submerged_speed_row: list[float] | None = None
    damage_taken: int = 0
    flood_damage: int = 0
    """The part of the damage that leaks did, and that has not been pumped out."""
    was_forced_up: bool = False
    """A submarine has lost 75% of her points at some time."""
    fate: Fate = "afloat"
    speed_by_hand: tuple[float, float | None] | None = None
    """The top speed that the referee set, and the one that the rules gave her then."""
    next_course: tuple[int, int] | None = None
    """A course that a damaged bridge has ordered, and the turn in which she is on it."""
    mounts: list[MountState] = field(default_factory=list)
    directors: list[DirectorState] = field(default_factory=list)
    sensors: list[SensorState] = field(default_factory=list)
    broken_weapons: list[System] = field(default_factory=list)
    """The weapons that she started with out of action, on every mount."""
    critical_hits: list[CriticalHit] = field(default_factory=list)
    tubes_reloaded: int = 0
    next_level: tuple[Position, int] | None = None
    """The depth that a submarine is ordered to, and the turn in which she can make her next change."""
    has_broached: bool = False
    """A submarine has surfaced by accident, and goes under again in the next turn."""

    @property
    def systems(self) -> list[System]:
        return [*self.mounts, *self.directors, *self.sensors, *self.broken_weapons]


@dataclass
class Sortie:
    launched: str | None = None
    """None if it started in the air."""
    landed: str | None = None


@dataclass
class AircraftState(UnitState):
    status: AircraftStatus = "airborne"
    base: str | None = None
    """The id of the ship or airfield that it is on, or last left."""
    load: int | None = None
    rounds: dict[str, int] = field(default_factory=dict)
    """Its stores and sonobuoys by reference, and its cannon's shots under `cannon`."""
    prepared: dict[str, int] = field(default_factory=dict)
    """The turn in which each step of the Ready Times table is done."""
    launch_turn: int | None = None
    """The turn from which it launches, once that is ordered."""
    landing_on: str | None = None
    sorties: list[Sortie] = field(default_factory=list)
    airborne_since: int = 0
    went_down_with_ship: bool = False


@dataclass
class GameState:
    first_turn: int
    """The time of turn 0, in Tactical Turns from midnight."""
    sea_state: int | None
    ships: dict[str, ShipState]
    aircraft: dict[str, AircraftState]
    turn: int = 0
    hours_after: int | None = None
    """None during the battle. After it, the last mark whose repairs have been rolled, or 0."""
    plot: PlotState | None = None
    """None where the miniatures are on a table."""

    @property
    def on_plot(self) -> PlotState:
        """Return the plot. Raise `IllegalAction` if the game has none."""
        if self.plot is None:
            raise IllegalAction("That needs a game with a plot. This one keeps only the sheets.")
        return self.plot

    @property
    def time(self) -> str:
        return self.time_of(self.turn)

    def time_of(self, turn: int) -> str:
        return format_turn(self.first_turn + turn)
