"""All that changes on a plot. It is stored with the game's state, under the same rules."""

from dataclasses import dataclass, field
from typing import Literal

from rules.harpoon.detection import Medium
from rules.harpoon.game.plot.geometry import Point, bearing_deg
from rules.harpoon.units.platforms import Position

Kind = Literal["ship", "submarine", "plane", "helicopter", "missile", "torpedo"]
Defense = Literal["off", "missiles", "air"]
Run = Literal["missile", "interceptor", "standoff", "torpedo"]
Stance = Literal["hostile", "neutral"]

LOST_AFTER_TURNS = 6
"""Sonar comes and goes, so a contact is given up only after so many turns without it."""


@dataclass
class FireOrder:
    weapon: str
    track: int | None
    """None for a line of sonobuoys."""
    rounds: int
    """What is still to be fired. For a ship's gun, the mounts that fire in each turn."""
    mount: str | None = None
    spacing_nm: float = 0
    last_drop: Point | None = None
    is_masked: bool = False
    """The team has been told that no mount bears."""


@dataclass
class Fired:
    """One round, or one gun mount's fire."""

    weapon: str
    track: int
    is_reaction: bool


@dataclass
class Piece:
    """Where a unit is, and its standing orders. Its sheet has the course and speed that it is making."""

    place: Point | None = None
    """None while it is off the plot, or aboard."""
    has_entered: bool = False
    height_m: int | None = None
    course_deg: int | None = None
    speed_kts: float | None = None
    altitude: Position | None = None
    to_place: Point | None = None
    is_on_station: bool = False
    """It has reached `to_place`, and circles there."""
    to_track: int | None = None
    to_unit: str | None = None
    steers_from_turn: int = 0
    """A damaged bridge delays a new course until this turn."""
    radar_on: bool = True
    sonar_on: bool = False
    defense: Defense = "off"
    fire: list[FireOrder] = field(default_factory=list)
    fired: list[Fired] = field(default_factory=list)
    """In this turn."""
    solving: list[int] = field(default_factory=list)
    """The tracks on which it works for a passive solution."""
    turned_turn: int | None = None
    """When it last changed course."""
    maneuvered_turn: int | None = None
    """When it last changed course or speed."""
    launches: int = 0
    hits_taken: int = 0

    def stop_heading(self) -> None:
        """Drop any order to head for a place, a contact or a unit."""
        self.to_place = self.to_track = self.to_unit = None
        self.is_on_station = False


@dataclass
class Sighting:
    """The best that one unit or sonobuoy has of a contact."""

    by: str
    place: Point
    """Where the observer was."""
    sensor: str
    medium: Medium
    bearing_deg: int
    has_range: bool
    is_active_sonar: bool = False
    is_private: bool = False
    """The observer is below Periscope depth, so no other unit may fire on it."""


@dataclass
class Fix:
    """What tracking a contact by range and bearing shows."""

    place: Point
    course_deg: int
    speed_kts: float
    level: Position
    """For anything under water it is Shallow, since sonar gives no depth (5.3.5)."""
    turn: int
    size: str | None = None
    """An air contact's, on radar."""
    is_arriving: bool = False
    pops_up: bool = False

    def bearing_from(self, place: Point) -> int:
        """Return its bearing. What is right on top of the observer bears where it came from."""
        return (self.course_deg + 180) % 360 if place == self.place else bearing_deg(place, self.place)


@dataclass
class Contact:
    track: int
    kind: Kind
    sightings: list[Sighting] = field(default_factory=list)
    """Those of the last turn in which there were any."""
    missed: int = 0
    """The turns since then."""
    fix: Fix | None = None
    """The latest, however old."""
    held_by: list[Medium] = field(default_factory=list)
    """The media that hold it without a roll."""
    reference: str | None = None
    """Its class, once it is identified."""
    stance: Stance | None = None
    emitter: str | None = None
    sound: str | None = None
    """What passive sonar has told of it, short of its class."""
    times_heard: int = 0
    turns_pinged: int = 0
    """Consecutive turns in which active sonar has held it steady."""
    turns_listened: dict[str, int] = field(default_factory=dict)
    """Each unit's consecutive turns of passive contact."""
    solved_by: list[str] = field(default_factory=list)
    shot_at_by: dict[str, list[str]] = field(default_factory=dict)
    """By ship, the mounts that have had their one shot at a missile (6.3.2.2.2)."""
    in_range_of: list[str] = field(default_factory=list)
    """The weapons whose range it has come within, so that the team is told of each once."""
    is_gone: bool = False
    """The team knows that it is destroyed."""

    def note_detection(self, kind: Kind, sightings: list[Sighting]) -> None:
        """Take these as the sightings of this turn."""
        self.kind, self.sightings = kind, sightings
        self.missed, self.is_gone = 0, False

    def note_miss(self) -> None:
        """Age it by a turn, which breaks every run of contact. Once it is lost, so are its solutions."""
        self.missed += 1
        self.held_by, self.turns_listened = [], {}
        self.turns_pinged = 0
        if self.missed == LOST_AFTER_TURNS:
            self.solved_by = []

    @property
    def is_weapon(self) -> bool:
        return self.kind in ("missile", "torpedo")

    @property
    def has_position(self) -> bool:
        """Return True if its last sightings gave more than a bearing."""
        return any(sighting.has_range for sighting in self.sightings)

    @property
    def is_watched(self) -> bool:
        """Return True if the team would see or hear it being hit."""
        media = {sighting.medium for sighting in self.sightings} - {"esm"}
        is_heard = bool(media & {"sonar", "convergence-zone"}) and self.missed < LOST_AFTER_TURNS
        return not self.is_gone and (is_heard or (bool(media) and not self.missed))


@dataclass
class Projectile:
    """A missile or a torpedo on its way, or a spread of straight-running torpedoes."""

    id: str
    shooter: str
    weapon: str
    run: Run
    target: str
    place: Point
    course_deg: int
    speed_kts: float
    left_nm: float
    fired_turn: int
    level: Position
    """Where it cruises. For one that is after an air target, where it was fired from."""
    count: int = 1
    aimed_at: Fix | None = None
    """The target as it was at the launch."""
    target_level: Position | None = None
    is_guided: bool = False
    """Its shooter must hold the target until it arrives."""
    director: str | None = None
    is_bearing_only: bool = False
    turns_pinged: int = 0
    attack_turn: int | None = None
    """The turn in which it attacks, once it has reached its target."""


@dataclass
class Estimate:
    """Where a team reckons its own projectile to be. The true one would give its target away."""

    id: str
    shooter: str
    weapon: str
    track: int
    place: Point
    course_deg: int
    speed_kts: float
    left_nm: float
    count: int = 1
    turns_to_wait: int = 0
    """How long it may take to attack, once it is there."""


@dataclass
class Buoy:
    id: str
    sonar: str
    dropped_by: str
    place: Point
    until_turn: int | None


@dataclass
class Picture:
    """All that one team knows beyond its own units."""

    origin: Point = (0, 0)
    contacts: dict[str, Contact] = field(default_factory=dict)
    """By the id of what each really is, which no side is shown."""
    tracks_used: int = 0
    estimates: list[Estimate] = field(default_factory=list)
    buoys: list[Buoy] = field(default_factory=list)
    has_news: bool = False
    """Something in this turn calls for the players."""

    def find_track(self, track: int | None) -> tuple[str, Contact] | None:
        """Return the true id and the contact that has this track number, unless it is gone."""
        held = (item for item in self.contacts.items() if not item[1].is_gone)
        return next((item for item in held if item[1].track == track), None)


@dataclass(frozen=True)
class Arrival:
    """A unit that the referee has added to the force."""

    side: str
    platform: str
    name: str | None = None
    count: int = 1


@dataclass
class PlotState:
    has_referee: bool
    pieces: dict[str, Piece]
    pictures: dict[str, Picture]
    """By the name of each team's first side."""
    projectiles: dict[str, Projectile] = field(default_factory=dict)
    arrivals: list[Arrival] = field(default_factory=list)
    deep_water: bool = True
    waiting: dict[str, int] = field(default_factory=dict)
    """The sides that see nothing more until a turn, or until they have news."""
    reacting: list[str] = field(default_factory=list)
    """The sides for whose Reaction Fire the turn has paused."""
    done: list[str] = field(default_factory=list)
    """Those of the waiting sides that chose to. The others are not told that they wait."""
    ending: list[str] = field(default_factory=list)
    """The sides that have asked to end a game with no referee."""
