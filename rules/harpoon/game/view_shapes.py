"""What a seat is shown, as the API serves it and the pages word it."""

from typing import Annotated, Literal, TypedDict

from rules.basis import Basis
from rules.harpoon.game.events import GameStep
from rules.harpoon.game.plot.shapes import GameContact, PlotView, UnitOnPlot
from rules.harpoon.game.state import AircraftStatus, Fate, HitStatus, Loss, Mode, SensorKind
from rules.harpoon.units.platforms import Position


class SheetFigure(TypedDict):
    label: str
    value: Annotated[float | str | None, "Null if it is unknown."]
    unit: str
    basis: Basis


class SettableFigure(TypedDict):
    name: Annotated[str, "Its name in the `figures` of a `set`."]
    label: str
    value: float | str | None
    choices: Annotated[list[str], "Its values, if it is one of a few words."]
    is_number: bool


class SheetCriticalHit(TypedDict):
    number: int
    hit: Annotated[str, "Its type, such as `weapon-mount` or `fire`."]
    time: str
    system: Annotated[str | None, "The id of the mount, director or sensor that it struck or burns in."]
    status: Annotated[HitStatus, "A fire that is out, or a leak that is patched, is `stopped`."]
    text: str


class SheetWeaponMount(TypedDict):
    id: str
    name: str
    rounds: Annotated[int | None, "What it holds of this weapon. Null for a gun, or if unknown."]
    can_fire: Annotated[int, "What it could fire now by itself."]
    why_not: str | None


class SheetWeapon(TypedDict):
    weapon: Annotated[str, "Its reference, or `cannon`."]
    name: str
    kind: Literal["gun", "round", "store"]
    rounds: Annotated[int | None, "What is left. Null for a ship's gun, or if unknown."]
    can_fire: Annotated[int, "What the unit can still fire in this turn. For a gun, the mounts."]
    why_not: str | None
    mounts: list[SheetWeaponMount]
    figures: list[SheetFigure]


class SheetSystem(TypedDict):
    id: str
    name: str
    loss: Annotated[Loss | None, "Null while it works. One that started out of action had a `breakdown`."]
    text: Annotated[str, "Its state in words."]


class SheetMount(SheetSystem):
    tubes: Annotated[int | None, "The tubes, rails or barrels that it has left."]
    can_flood: Annotated[bool, "Its magazine is on fire, and has not been flooded."]


class SheetDirector(SheetSystem):
    has_modes: Annotated[bool, "It must be set for air or surface targets."]
    mode: Mode | None
    next_mode: Annotated[Mode | None, "The mode that it takes after its turn in Transition."]


class SheetSensor(SheetSystem):
    kind: SensorKind
    figures: list[SheetFigure]


class BreakdownColumn(TypedDict):
    from_damage: int | None
    speed_kts: float | None
    submerged_speed_kts: float | None
    is_current: bool


class ShipSheet(TypedDict):
    fate: Fate
    damage_points: Annotated[int | None, "What she had when she was whole."]
    points_left: int | None
    points_basis: Basis
    breakdown: Annotated[list[BreakdownColumn], "The five columns in which she floats."]
    mounts: list[SheetMount]
    directors: list[SheetDirector]
    sensors: list[SheetSensor]


class Preparation(TypedDict):
    step: Annotated[str, "Its row of the Ready Times table."]
    time: Annotated[str | None, "When it is done. Null if it has not been ordered."]
    is_done: bool


class SheetSortie(TypedDict):
    launched: Annotated[str | None, "Null if it started in the air."]
    landed: str | None


class AircraftSheet(TypedDict):
    status: AircraftStatus
    base: Annotated[str | None, "The ship or airfield that it is on, or last left."]
    bases: Annotated[list[str], "Where it may land."]
    flight: Annotated[list[str], "The aircraft that share its card."]
    load: str | None
    loads: Annotated[list[str], "The loads that it can be armed with."]
    preparations: list[Preparation]
    ready_time: Annotated[str | None, "When it is, or was, ready. Null if that has not been ordered."]
    launch_time: Annotated[str | None, "When it is to launch."]
    landing_on: str | None
    sorties: list[SheetSortie]


class Place(TypedDict):
    east_nm: Annotated[float | None, "On a plot, from where the team's first unit started."]
    north_nm: float | None


class GameUnit(Place):
    id: Annotated[str, "Its number, as in the pack: A1."]
    name: str
    class_name: str
    side: str
    damage_taken: int
    max_speed_kts: Annotated[float | None, "Its top speed now, at its present depth or altitude."]
    max_speed_basis: Basis
    sunk: Annotated[bool, "It is out of the game: sunk, abandoned or shot down."]
    critical_hits: list[SheetCriticalHit]
    rounds: Annotated[dict[str, int], "What is left, by reference. A lost mount's rounds do not count."]
    course_deg: int | None
    speed_kts: float | None
    level: Annotated[Position, "Its depth or altitude."]
    levels: Annotated[list[Position], "Those that its class can reach."]
    summary: Annotated[list[str], "Its state in a few words."]
    effects: Annotated[list[str], "What its damage now forbids or demands."]
    notes: Annotated[list[str], "What its record lacks, and what the sheet leaves to the players."]
    remarks: str | None
    particulars: list[SheetFigure]
    weapons: list[SheetWeapon]
    ship: ShipSheet | None
    aircraft: AircraftSheet | None
    plot: UnitOnPlot | None
    figures: Annotated[list[SettableFigure], "What the referee can set by hand. Empty for a side."]


class GameSide(TypedDict):
    name: str
    team: str
    player: str | None
    orders: Annotated[str | None, "An ally's are left out."]


class GameAirfield(Place):
    id: str
    name: str
    side: str


class TableView(TypedDict):
    scenario: str
    side: Annotated[str | None, "The seat's side. Null for the referee."]
    time: Annotated[str, "The turn, on the 24-hour clock: 0919.5."]
    hours_after: Annotated[int | None, "Null during the battle. Then the last mark of repairs, or 0."]
    weather: list[SheetFigure]
    sides: Annotated[list[GameSide], "The seat's team, its own side first."]
    airfields: list[GameAirfield]
    units: list[GameUnit]
    contacts: Annotated[list[GameContact], "A side's on a plot. Otherwise empty."]
    plot: Annotated[PlotView | None, "Null where the miniatures are on a table."]
    figures: Annotated[list[SettableFigure], "The game's own that the referee can set. Empty for a side."]


class ChanceRange(TypedDict):
    from_nm: float
    to_nm: float | None
    note: str | None


class WeaponChance(TypedDict):
    weapon: str
    name: str
    hit_pct: Annotated[int | None, "The modified chance. Null if it is unknown, or there is a `refusal`."]
    basis: Basis
    reasons: Annotated[str | None, "Why that differs from the annex's."]
    ranges: Annotated[list[ChanceRange], "One for each half of a gun's range, or setting of a torpedo."]
    refusal: Annotated[str | None, "Why the weapon can never attack such a target."]
    can_fire: Annotated[int, "What the unit can still fire at such a target in this turn."]
    why_not: str | None
    working: list[GameStep]
