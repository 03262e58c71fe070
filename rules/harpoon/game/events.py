"""What a game records: the entries of its log, and the frames of its replay."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from rules.basis import Basis

Column = Literal["turn", "movement", "targeting", "firing", "remarks"]


class GameRoll(TypedDict):
    die: Annotated[str, "D6, 2D6, D10 or D100, or a die with a face for each thing that it picks among."]
    purpose: Annotated[str, "What it was rolled for."]
    roll: Annotated[int, "Its total."]
    typed: Annotated[bool, "A player typed it."]


class GameStep(TypedDict):
    text: str
    value: Any
    rule: Annotated[str, "The section of the rules."]
    basis: Basis


class LogEntry(TypedDict):
    time: Annotated[str, "The turn in which it happened."]
    side: Annotated[str | None, "The side that it concerns. Every seat sees an entry with none."]
    unit: Annotated[str | None, "The unit's id."]
    column: Annotated[Column, "Its column of Form 3. `turn` is a move of the clock."]
    lines: Annotated[list[str], "What happened, in sentences. Each ends in the mark of its weakest step."]
    dice: list[GameRoll]
    working: list[GameStep]
    result: NotRequired[Annotated[bool, "It happened as a plot's turn ran, and so is no order."]]
    secret: NotRequired[Annotated[bool, "It is the truth of a plot, which only the referee reads."]]


class Frame(TypedDict):
    turn: Annotated[int, "Tactical Turns from the start."]
    time: str
    places: Annotated[
        dict[str, list[float]],
        "East and north in nm, and the course, by id. A weapon's is its unit's and a number.",
    ]
    lost: Annotated[list[str], "The units among those that are sunk or shot down."]
