"""A ship's weapon lines, as the sheet and the deck plan tag them."""

from dataclasses import dataclass

from pdf.drawing.arcs import arc_diagram
from pdf.forms.figures import Figures
from pdf.layout.cells import UNKNOWN, Cell, Picture, Run, stack
from rules.harpoon.units.platforms import MountLine


@dataclass(frozen=True)
class TaggedLine:
    tag: str  # W1, W2 and so on, in listing order
    line: MountLine
    mark: str  # the star of an estimated weapon fit

    @property
    def mounting(self) -> str:
        """Return its tag, and the line up to the mount's name: `W4 P/S(4)2 Mk141`."""
        text, name = self.line.mount["line"], self.line.mount["name"]
        if name and name in text:
            text = text[: text.index(name)].rstrip('"') + name
        else:
            text = text.partition(" w/")[0].partition(" //")[0]
        return f"{self.tag} {text}{self.mark}"

    def arc_diagrams_cell(self) -> Cell:
        arcs = dict.fromkeys(self.line.sectors)
        roses = [UNKNOWN if arc is None else Picture(arc_diagram(arc)) for arc in arcs]
        return stack(*(Picture(pair) for pair in Run(roses, 1.5).lines(36)))


def tagged_lines(ship: Figures) -> list[TaggedLine]:
    """Return the ship's weapon lines, tagged W1, W2 and so on."""
    lines = () if ship.is_blank else ship.ship.lines
    return [TaggedLine(f"W{place}", line, ship.mark("mounts")) for place, line in enumerate(lines, 1)]
