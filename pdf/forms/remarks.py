"""The last section of Forms 1 and 2."""

from collections.abc import Sequence

from pdf.forms.figures import Figures
from pdf.layout.blocks import Section
from pdf.layout.cells import LABEL, Words

_LONGEST_ASIDE = 300


def remarks_section(platform: Figures, notes: Sequence[str]) -> Section:
    """Return the REMARKS section: the `notes`, the platform's own remarks and its sources."""
    sources = [platform.job.document(f"sources/{key}")["name"] for key in platform["sources"] or ()]
    credit = f"Sources: {'; '.join(sources)}" if sources else ""
    cells = [Words(" ".join(f"{note}." for note in notes)), Words(platform["remarks"] or "")]
    # In the title bar, the sources cannot be all that spills onto another page.
    if len(credit) <= _LONGEST_ASIDE:
        return Section("REMARKS", cells, ruled=True, aside=credit)
    return Section("REMARKS", [*cells, Words(credit, LABEL)], ruled=True)
