"""What a seat can do, as the API takes it. The members' docstrings are their text in the OpenAPI document."""

from typing import Annotated, ClassVar, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from rules.errors import quoted
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.plot.state import Defense
from rules.harpoon.game.state import Mode
from rules.harpoon.game.targets import TargetKind
from rules.harpoon.shared_types import MOST_POINTS, Altitude, Depth
from rules.names import did_you_mean

MOST_HITS = 50
"""In one phase."""
MOST_TURNS = 20
LONGEST_TEXT = 500

_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_ONE_LINE)
]
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT, pattern=_ONE_LINE)
]
Track = Annotated[int, Field(ge=1, le=10**6)]
Group = Annotated[list[Name], Field(max_length=500)]
Coordinate = Annotated[float, Field(ge=-20_000, le=20_000)]
Mark = Literal[1, 12, 24, 48]
REPAIR_MARKS: tuple[Mark, ...] = get_args(Mark)


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, use_attribute_docstrings=True)


InputT = TypeVar("InputT", bound=Input)


class BaseAction(Input):
    is_referees: ClassVar[bool] = False
    is_for_battle: ClassVar[bool] = True
    plot_members: ClassVar[tuple[str, ...]] = ()
    """Those that a game with no plot refuses."""

    id: Name | int | None = None
    """The sender's own name for this action. Sent again from the same seat, it is not applied again."""
    meant_for: Annotated[str, StringConstraints(pattern=r"^[0-9]{4}\.[05]$")] | None = None
    """The `time` that the sender saw. If the clock has moved on since, the log says so."""


class Rolled(BaseAction):
    rolls: list[Annotated[int, Field(ge=0, le=MOST_POINTS)] | None] = Field(default=[], max_length=2000)
    """Typed dice, in the order that the rules call for them. 2D6 is one total. The game rolls a null."""
    ask: bool = False
    """Once `rolls` run out, apply nothing, and answer 422 with the next die. Otherwise the game rolls."""


class Impact(Input):
    """Hits of one kind."""

    weapon: Name | None = None
    """The weapon's reference or name, from the game's `weapons/`."""
    points: int | None = Field(default=None, ge=0, le=MOST_POINTS)
    """The damage of each hit, before armor. With a `weapon`, it replaces the weapon's own figure."""
    count: int = Field(default=1, ge=1, le=MOST_HITS)
    """How many hit."""
    warhead: Literal["missile", "bomb", "shell", "torpedo"] | None = None
    """What does the `points`, if no weapon is named. It is a missile unless stated."""
    caliber_mm: float | None = Field(default=None, ge=1, le=1000)
    """A shell's caliber, where armor needs it."""
    long_range: bool = False
    """A gun fired from beyond half its range."""
    airburst: bool = False
    """A shell is fuzed for an airburst, or the `points` are an airburst's."""
    radar: Name | None = None
    """The id of the radar or director that an antiradiation missile homed on. Otherwise it is rolled."""


class Hit(Rolled, Impact):
    """Apply one phase's hits to a ship. Any hit destroys an aircraft."""

    action: Literal["hit"]
    unit: Name
    also: list[Impact] = Field(default=[], max_length=10)
    """Other weapons that hit in the same phase."""


class Fire(BaseAction):
    """Fire a weapon, or drop an aircraft's store or sonobuoy. On a plot it fires in the next Fire Phase."""

    plot_members = ("group", "when_able", "spacing_nm")
    action: Literal["fire"]
    unit: Name
    weapon: Name
    """Its reference or name. An aircraft's own gun is `cannon`."""
    rounds: int = Field(default=1, ge=1, le=10_000)
    """For a gun, the mounts that fire."""
    mount: Name | None = None
    """The id of the one mount that fires. Otherwise the first that can do."""
    against: TargetKind | None = None
    """The kind of target, which the director's mode must suit."""
    target: Name | Track | None = None
    """On a plot, the contact's track number. Otherwise, what the log calls the target."""
    reaction: bool = False
    """With no plot, it fires in the Reaction Fire Phase."""
    group: Group = []
    """Other units that are to fire the same weapon at the same contact."""
    when_able: bool = False
    """The order stands until the rounds are fired, though range, arcs or rate of fire hold them back now."""
    spacing_nm: float = Field(default=2, ge=0, le=100)
    """The distance between the sonobuoys of a line."""


class Cease(BaseAction):
    """Call off orders to fire, on a plot."""

    action: Literal["cease"]
    unit: Name
    group: Group = []
    weapon: Name | None = None
    """Only this weapon's."""
    target: Name | Track | None = None
    """Only those at this track."""


class Solve(BaseAction):
    """Work on a passive solution, which turns a bearing into a position. A ship keeps two (5.3.5.2)."""

    action: Literal["solve"]
    unit: Name
    target: Name | Track


class Attack(Rolled):
    """Roll D100 for each round that has reached its target."""

    action: Literal["attack"]
    unit: Name
    weapon: Name
    against: TargetKind
    crossing: bool = False
    """The air target crosses 30° or more of bearing in the turn."""
    modifier_pct: int = Field(default=0, ge=-100, le=100)
    """Any further modifier that the table agrees on."""
    count: int = Field(default=1, ge=1, le=MOST_HITS)


class Order(BaseAction):
    """Order a course, speed, altitude or depth. On a plot it stands until it is changed."""

    plot_members = ("group", "toward", "to_east_nm", "to_north_nm", "radar", "active_sonar", "defense")
    action: Literal["order"]
    unit: Name
    course_deg: int | None = Field(default=None, ge=0, le=360)
    speed_kts: float | None = Field(default=None, ge=0, le=20_000)
    altitude: Altitude | None = None
    depth: Literal["surface", Depth] | None = None
    group: Group = []
    """Other units that get the same order. Each goes no faster than it can."""
    toward: Name | Track | None = None
    """A track number, or the id of one of the team's units, to keep heading for."""
    to_east_nm: Coordinate | None = None
    """With `to_north_nm`, a position to head for."""
    to_north_nm: Coordinate | None = None
    radar: bool | None = None
    """Switches its radars on or off."""
    active_sonar: bool | None = None
    defense: Defense | None = None
    """What it fires at by itself: incoming `missiles`, or with `air` aircraft too, unless known neutrals."""


class Direct(BaseAction):
    """Set the mode of a director that has two."""

    action: Literal["mode"]
    unit: Name
    director: Name
    """Its number, such as D1."""
    mode: Mode


class Flood(BaseAction):
    """Flood a mount's magazine, so that no fire can set it off. The mount fires no more."""

    action: Literal["flood"]
    unit: Name
    mount: Name


class AirAction(BaseAction):
    unit: Name
    flight: bool = False
    """It applies to every aircraft of the unit's flight that can do it."""


class Ready(AirAction):
    """Arm, fuel, alert and crew an aircraft."""

    action: Literal["ready"]
    load: Name | None = None
    """The name or number of the load to arm it with."""


class Launch(AirAction):
    """Order a ready aircraft into the air."""

    action: Literal["launch"]


class Land(AirAction):
    """Order an aircraft to land."""

    action: Literal["land"]
    base: Name | None = None
    """The id of a ship or airfield of the team. Otherwise it is the one that it left."""


class Hold(AirAction):
    """Call off a launch or a landing."""

    action: Literal["hold"]


class Note(BaseAction):
    """Write in the log. The referee's note is for every seat, unless it names a unit."""

    is_for_battle = False

    action: Literal["note"]
    text: Text
    unit: Name | None = None
    column: Literal["movement", "targeting", "firing", "remarks"] = "remarks"


class Advance(Rolled):
    """The referee moves the clock on. With no referee, a side says that it is ready for that."""

    is_referees = True

    action: Literal["advance"]
    turn: Literal["tactical", "intermediate"] = "tactical"
    count: int = Field(default=1, ge=1, le=MOST_TURNS)
    """On a plot, the turns stop as soon as a side has news."""
    pause: bool = False
    """The referee's turn pauses for Reaction Fire, and a side that has no news is not shown an early stop."""


class Done(BaseAction):
    """A side tells the referee of a plot that its orders are in."""

    action: Literal["done"]


class Place(BaseAction):
    """The referee moves a unit or a weapon. With no referee, a side brings on a unit that has no position."""

    action: Literal["place"]
    unit: Name
    east_nm: Coordinate
    north_nm: Coordinate


class Add(BaseAction):
    """The referee adds ships or aircraft of the catalog to the plot."""

    is_referees = True
    action: Literal["add"]
    side: Name
    platform: Name
    """The class's name or reference."""
    name: Name | None = None
    count: int = Field(default=1, ge=1, le=20)
    east_nm: Coordinate
    north_nm: Coordinate


class Remove(BaseAction):
    """The referee takes a unit, a weapon or a sonobuoy off the plot."""

    is_referees = True
    action: Literal["remove"]
    unit: Name


class Reveal(BaseAction):
    """The referee shows a side where a unit or a weapon is. With no unit, a waiting side sees the clock."""

    is_referees = True
    action: Literal["reveal"]
    side: Name
    unit: Name | None = None
    identify: bool = False
    """It learns the class too."""


class Set(BaseAction):
    """The referee sets figures by hand: a unit's, or with no unit the game's."""

    is_referees, is_for_battle = True, False

    action: Literal["set"]
    unit: Name | None = None
    figures: dict[Name, Name | float] = Field(max_length=500)
    """New values, by the names in the view's `figures`."""
    reason: Text
    """Why. The unit's team reads it in the log."""


class Undo(BaseAction):
    """The referee takes back the last action that still stands, whoever made it."""

    is_referees, is_for_battle = True, False

    action: Literal["undo"]
    number: int | None = None
    """The view's `last_action.number`. The undo is refused if another action has come since."""


class End(Rolled):
    """The referee ends the battle, or else every side asks to. Fires and leaks are fought to their end."""

    is_referees = True
    plot_members = ("withdraw",)

    action: Literal["end"]
    withdraw: bool = False
    """Takes back the side's request, which otherwise stands."""


class Repair(Rolled):
    """The referee works through the repairs after the battle (7.4)."""

    is_referees, is_for_battle = True, False

    action: Literal["repair"]
    hours: Mark = 48
    """The last mark to roll for."""


Action = (
    Hit | Fire | Attack | Order | Direct | Flood | Ready | Launch | Land | Hold | Note
    | Advance | Set | Undo | End | Repair | Cease | Solve | Done | Place | Add | Remove | Reveal
)  # fmt: skip
ACTIONS: dict[str, type[Action]] = {
    get_args(model.model_fields["action"].annotation)[0]: model for model in get_args(Action)
}


def parse_action(body: dict[str, object]) -> Action:
    """Return the action that a JSON object holds. Raise `IllegalAction` for the first member at fault."""
    name = body.get("action")
    if not isinstance(name, str) or name not in ACTIONS:
        hint = did_you_mean(str(name), ACTIONS) if name else ""
        raise IllegalAction(f"The member `action` must be one of {', '.join(ACTIONS)}.{hint}", "action")
    return parse_input(ACTIONS[name], body)


def parse_input(model: type[InputT], body: dict[str, object]) -> InputT:
    """Return a JSON object as this model. Raise `IllegalAction` for the first member at fault."""
    try:
        return model.model_validate(body)
    except ValidationError as error:
        # A misspelled member also leaves the right one missing, and says more.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    path = _path_in(body, fault["loc"]) if fault["type"] != "missing" else fault["loc"]
    member = next((str(step) for step in reversed(path) if isinstance(step, str)), "The body")
    match fault["type"]:
        case "extra_forbidden":
            message = f"There is no member {quoted(member)} here.{did_you_mean(member, model.model_fields)}"
        case "missing":
            message = f"The member `{member}` is required."
        case "string_pattern_mismatch":
            message = f"{quoted(member)} must be one line of text."
        case _:
            message = f"{quoted(member)}: {fault['msg']}."
    raise IllegalAction(message, *path)


def _path_in(body: object, location: tuple[str | int, ...]) -> list[str | int]:
    """Return the steps of an error's location that are in the body, without pydantic's names for types."""
    path: list[str | int] = []
    for step in location:
        is_member = isinstance(body, dict) and step in body
        if is_member or (isinstance(body, list) and isinstance(step, int)):
            path.append(step)
            body = body[step]  # type: ignore[index]
    return path
