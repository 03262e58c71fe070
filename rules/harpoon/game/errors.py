"""Why an action is not applied."""

from typing import Annotated, TypedDict

from rules.errors import RuleError


class IllegalAction(RuleError):
    """The action is malformed, or the rules forbid it now. `path` leads to the member at fault."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


class NotAllowed(RuleError):
    """The seat may not do this, though another may."""


class ReusedId(RuleError):
    """The seat has already sent another action with this id."""


class NeededDie(TypedDict):
    die: Annotated[str, "Such as D10."]
    lowest: int
    highest: int
    purpose: str
    choices: Annotated[list[str], "What each face stands for, where the roll picks one of several things."]
    so_far: Annotated[list[str], "What the dice before it have done to the unit."]


class DieNeeded(RuleError):
    """The player rolls real dice, and has yet to type this one."""

    def __init__(self, needs: NeededDie) -> None:
        super().__init__(f"Roll {needs['die']} for {needs['purpose']}. Nothing has been applied yet.")
        self.needs = needs
