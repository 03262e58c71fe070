"""The reference card of each game system."""

from collections.abc import Callable, Sequence

from pdf.forms.harpoon_card import harpoon_card
from pdf.forms.rule_tables import HARPOON, chapter, rule_table, tables_by_system
from pdf.job import Job, Printed, require_choice
from pdf.layout.pages import Sheet
from pdf.layout.strips import Bookmark
from pdf.publish import render_sheets
from pdf.systems import SYSTEM_CARDS

# A system that has tables but no entry here gets a plain card of them.
CARDS: dict[str, Callable[[Job], Sequence[Sheet]]] = {
    HARPOON: harpoon_card,
    **{key: cards.reference for key, cards in SYSTEM_CARDS.items()},
}


def card(job: Job, system: str) -> Printed:
    """Return a PDF of the game system's reference card, made from its rule tables with their house rules."""
    by_system = tables_by_system(job)
    require_choice("game system", system, sorted({*CARDS, *by_system}))
    if system in CARDS:
        sheets = CARDS[system](job)
    else:
        tables = [(rule_table(job, record), record.get("remarks")) for record in by_system[system]]
        sheets = [Sheet("REFERENCE CARD", system, chapter(job, system, tables), [Bookmark(system)])]
    return render_sheets(job, f"{sheets[0].title}: reference card", sheets)
