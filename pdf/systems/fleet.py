"""The units that a game system prints cards for, and what all its cards have alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pdf.forms.figures import Figures
from pdf.job import Job
from pdf.layout.blocks import Bar, Passage
from pdf.layout.cells import LABEL, LARGE, SMALL, Cell, Words, inline, stack
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block, Bookmark
from rules.game_system import GameSystem


@dataclass(frozen=True)
class Subject:
    """The ship or aircraft that a card is for. Only a force gives it a number."""

    platform: Figures
    number: str = ""
    own_name: str | None = None
    differences: str = ""
    """How the force's units differ from the class, whose figures the card has."""


@dataclass(frozen=True)
class Fleet:
    """One side of a force, or with no `title` the units that were asked for by name."""

    job: Job
    system: GameSystem
    title: str
    ships: Sequence[Subject]
    aircraft: Sequence[Subject]
    notices: list[str] = field(default_factory=list)

    def sheet(self, cards: Iterable[Block], note: str = "") -> Sheet:
        """Return a sheet of the cards in two columns, with the `note` and the system's credit below."""
        title = self.title or self.system.title
        heading = Passage(Words(title, LARGE), keep=True, indent=0) if self.title else None
        blocks: list[Block | Columns] = [Columns(cards, 2, heading), credit_line(self.system, note)]
        return Sheet(banner_text(self.system, "unit cards"), title, blocks, [Bookmark(title)])


@dataclass(frozen=True)
class Cards:
    reference: Callable[[Job], Sequence[Sheet]]
    units: Callable[[Fleet], Iterable[Sheet]]


def banner_text(system: GameSystem, form_name: str) -> str:
    return f"{system.title} · {form_name}".upper()


def reference_sheet(system: GameSystem, blocks: Iterable[Block | Columns]) -> Sheet:
    """Return a game system's reference card: the blocks, and then its credit line."""
    whole = [*blocks, credit_line(system)]
    return Sheet(banner_text(system, "reference card"), system.title, whole, [Bookmark(system.title)])


def credit_line(system: GameSystem, note: str = "") -> Block:
    return Passage(Words(f"{note} {system.credit}".strip(), LABEL), gap=8, indent=0)


def unit_title(unit: Subject) -> str:
    """Return a ship's or aircraft's class, after any counter number and own name: `A1 Name (Class)`."""
    name = f"{unit.own_name} ({unit.platform['name']})" if unit.own_name else unit.platform["name"]
    return f"{unit.number} {name}".strip()


def title_bar(unit: Subject, depth: int = 1) -> Block:
    """Return the shaded bar at the top of a unit's card, with its name, type, nation and any fit year.

    A line under it says how the unit differs from its class, if it does.
    """
    title = unit_title(unit)
    kind = unit.platform.get("type") or unit.platform.get("mission")
    fit = unit.platform["fit_year"] and f"fit of {unit.platform['fit_year']}"
    subtitle = " · ".join(filter(None, [kind, unit.platform.linked("nation", "nations")["name"], fit]))
    heading: Cell = inline(Words(title, LARGE), Words(subtitle, SMALL), gap=6)
    if unit.differences:
        note = (
            f"Differences, in Harpoon's terms: {unit.differences}. The figures below do not allow for them."
        )
        heading = stack(heading, Words(note, SMALL))
    return Bar(heading, 10, [Bookmark(title, depth)])
