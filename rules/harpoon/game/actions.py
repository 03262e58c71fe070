"""What a seat can do, as the API takes it. The members' docstrings are their text in the OpenAPI document."""

from typing import Annotated, ClassVar, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from rules.errors import quoted
from rules.harpoon.game.errors import IllegalAction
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
Mark = Literal[1, 12, 24, 48]
REPAIR_MARKS: tuple[Mark, ...] = get_args(Mark)


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, use_attribute_docstrings=True)


InputT = TypeVar("InputT", bound=Input)


class BaseAction(Input):
    is_referees: ClassVar[bool] = False
    is_for_battle: ClassVar[bool] = True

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
    """Fire a weapon, or drop an aircraft's store or sonobuoy."""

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
    target: Name | None = None
    """What the log calls the target."""
    reaction: bool = False
    """It fires in the Reaction Fire Phase."""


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
    """Note a unit's course, speed, altitude or depth."""

    action: Literal["order"]
    unit: Name
    course_deg: int | None = Field(default=None, ge=0, le=360)
    speed_kts: float | None = Field(default=None, ge=0, le=20_000)
    altitude: Altitude | None = None
    depth: Literal["surface", Depth] | None = None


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
    """The referee moves the clock on."""

    is_referees = True

    action: Literal["advance"]
    turn: Literal["tactical", "intermediate"] = "tactical"
    count: int = Field(default=1, ge=1, le=MOST_TURNS)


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
    """The referee ends the battle. Fires and leaks are fought to their end."""

    is_referees = True

    action: Literal["end"]


class Repair(Rolled):
    """The referee works through the repairs after the battle (7.4)."""

    is_referees, is_for_battle = True, False

    action: Literal["repair"]
    hours: Mark = 48
    """The last mark to roll for."""


Action = (
    Hit | Fire | Attack | Order | Direct | Flood | Ready | Launch | Land | Hold | Note
    | Advance | Set | Undo | End | Repair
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
