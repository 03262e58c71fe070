"""The fields that a game system adds to a ship or an aircraft."""

from dataclasses import dataclass
from typing import Any, Literal

from rules.arguments import Platform
from rules.basis import ESTIMATED, PRINTED, Basis
from rules.errors import RuleError
from rules.labels import inline_label
from rules.messages import Message, Term
from rules.working import Note, Working


@dataclass(frozen=True)
class ProfileField:
    """`name` and `label` come without the system's prefix. A number lies from `minimum` to `maximum`."""

    name: str
    label: str
    help: str
    kind: Literal["whole", "number", "flag", "choice", "text"]
    minimum: int = 0
    maximum: int = 100
    choices: tuple[str, ...] = ()
    unit: str = ""


def profile_value(work: Working, ship: Platform | None, argument: str, field: str, *, instead: str) -> Any:
    """Return a field of the ship's profile and note the step, or raise `RuleError` if there is none.

    `argument` is the calculator's argument for the ship, and `instead` the one that gives the figure
    directly.
    """
    if ship is None:
        raise RuleError(
            Message("Give {}, or a ship of the catalog as {}.", Term(instead), Term(argument)), instead
        )
    name, value = ship.document.get("name"), ship.document.get(field)
    basis: Basis = ESTIMATED if field in (ship.document.get("estimated") or ()) else PRINTED
    if value is None:
        value, basis = ship.document.get("derived", {}).get(field), ESTIMATED
    if value is None:
        text = Message("{} has no {}. Enter it in the catalog, or give {}.", name, Term(field), Term(instead))
        raise RuleError(text, argument)
    work.rests_on(basis)
    work.notes.append(Note("", value, "The {} of {}", (inline_label(field), name), basis))
    return value
