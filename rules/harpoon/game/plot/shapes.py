"""What a seat is shown of a plot. Positions are in nm from where its team's first unit started."""

from typing import Annotated, Literal, TypedDict

from rules.basis import Basis
from rules.harpoon.detection import Medium
from rules.harpoon.game.plot.state import Defense, Kind, Stance
from rules.harpoon.units.platforms import Position


class PlotPoint(TypedDict):
    east_nm: float
    north_nm: float


class BearingLine(PlotPoint):
    by: Annotated[str, "The unit or sonobuoy, which was at this position."]
    sensor: str
    medium: Medium
    bearing_deg: int
    has_range: bool


class LastFix(PlotPoint):
    time: str


class GameContact(TypedDict):
    track: Annotated[int, "The team's own number for it."]
    kind: Kind
    name: Annotated[str | None, "Its class. Null until it is identified."]
    stance: Annotated[Stance | None, "Null until it is identified."]
    bearing_deg: Annotated[int, "From the observer `by`."]
    by: str
    range_nm: Annotated[float | None, "From that observer."]
    east_nm: Annotated[float | None, "Null for a bare bearing. A lost contact keeps its last position."]
    north_nm: float | None
    course_deg: int | None
    speed_kts: float | None
    altitude: Position | None
    age_turns: Annotated[int, "The Tactical Turns since it was last detected: 0 while it is held."]
    lost: Annotated[bool, "It has not been detected for three minutes."]
    last_fix: Annotated[LastFix | None, "Where it last had a position, if it now has only a bearing."]
    emitter: Annotated[str | None, "The radar that ESM has heard from it."]
    sound: Annotated[str | None, "What passive sonar has told of it."]
    sightings: list[BearingLine]


class PlotArc(TypedDict):
    name: str
    use: Annotated[Literal["sensor", "air", "surface", "submarine"], "A sensor, or what the weapon attacks."]
    from_nm: float
    to_nm: float
    sectors: Annotated[list[list[int]], "Where each starts and ends, in degrees clockwise from the bow."]


class StandingFire(TypedDict):
    weapon: str
    name: str
    track: Annotated[int | None, "Null for sonobuoys."]
    rounds: int
    why_not: Annotated[str | None, "What it is waiting for."]


class UnitOnPlot(TypedDict):
    kind: Kind
    orders: Annotated[list[str], "Its standing orders for movement, in words."]
    heading_for: PlotPoint | None
    radar: Annotated[bool | None, "Its radars are on. Null if it has none."]
    active_sonar: Annotated[bool | None, "Null if it has none."]
    defense: Annotated[Defense | None, "Null if it has no weapon for air targets."]
    fire: list[StandingFire]
    solving: Annotated[list[int], "The tracks on which it works for a passive solution."]
    can_enter: Annotated[bool, "It is off the plot, and this seat can bring it on."]
    arcs: Annotated[list[PlotArc], "Sensors are against a typical target, so a real one may differ."]


class PlotWeapon(PlotPoint):
    id: str
    unit: Annotated[str, "What fired it."]
    name: str
    kind: Literal["missile", "torpedo"]
    count: int
    course_deg: int
    target: Annotated[str, "A track number, or for the referee an id."]


class PlotBuoy(PlotPoint):
    id: str
    unit: Annotated[str, "What dropped it."]
    name: str
    range_nm: float | None


class SideStatus(TypedDict):
    side: str
    status: Annotated[
        Literal["plotting", "done", "reacting", "waiting"], "One that waits sees an earlier time."
    ]


class PlotView(TypedDict):
    has_referee: bool
    turn: Annotated[int, "The Tactical Turns that have run."]
    phase: Annotated[
        Literal["plotting", "reaction", "waiting", "over"],
        "A side that is `waiting` is shown the game as it was when it began to wait, and can give no orders.",
    ]
    weapons: Annotated[list[PlotWeapon], "A side's own, where it reckons them to be. The referee has all."]
    buoys: list[PlotBuoy]
    sides: Annotated[list[SideStatus], "For the referee alone."]
    asked_to_end: Annotated[list[str], "The sides that have asked to end the game."]


class ShotOption(TypedDict):
    unit: str
    weapon: Annotated[str, "Its reference, or `cannon`."]
    name: str
    is_gun: bool
    is_dropped: Annotated[bool, "The aircraft must fly over the contact."]
    range_nm: Annotated[float | None, "From the unit to the contact."]
    bearing_deg: int | None
    hit_pct: Annotated[int | None, "Against the contact as far as it is known. The roll uses the truth."]
    basis: Basis
    note: str | None
    can_fire: Annotated[int, "The rounds, or a gun's mounts, that can fire in the coming phase."]
    most: Annotated[int, "The rounds that it has, or a gun's mounts."]
    why_not: str | None
    can_wait: Annotated[bool, "An order with `when_able` would be taken."]
    ordered: Annotated[int, "What it has been ordered to fire at this contact."]
