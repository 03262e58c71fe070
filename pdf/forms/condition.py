"""How one unit differs from its class, and which fit it is, as the forms word them."""

from collections.abc import Iterator

from pdf.forms.figures import Figures
from pdf.job import Job
from pdf.layout.blocks import Passage
from pdf.layout.cells import BODY, LARGE, SMALL, STRONG, Cell, Words, commas, inline
from pdf.layout.tables import GAP
from rules.harpoon.units.platforms import Aircraft, Ship

OUT_OF_ACTION = Words("OUT OF ACTION", SMALL._replace(face="bold"))


def format_condition(job: Job, platform: Ship | Aircraft) -> str:
    """Return how a unit differs from its class, as `1 Harpoon, 20 points lost`, or "" if it does not."""
    return ", ".join(platform.condition.describe(job.documents.get))


def format_no_load(platform: Ship | Aircraft) -> str:
    """Return `no load in 1987` for an aircraft whose loads all came after its year, or else ""."""
    if isinstance(platform, Aircraft) and platform.is_before_its_loads:
        return f"no load in {platform.year}"
    return ""


def condition_line(unit: Figures) -> Iterator[Passage]:
    """Yield the line that says how a unit differs from its class, if it does."""
    if unit.condition:
        label = "UNLIKE HER CLASS:" if isinstance(unit.platform, Ship) else "UNLIKE ITS TYPE:"
        differences = unit.platform.condition.describe(unit.job.documents.get)
        yield Passage(inline(Words(label, STRONG), *commas(differences, BODY)), GAP)


def fit_facts(platform: Figures) -> list[tuple[str, Cell]]:
    """Return the label and cell of a dated fit's year, or nothing for any other record."""
    return [("Fit of", platform.cell("fit_year", style=LARGE))] if platform["fit_year"] else []
