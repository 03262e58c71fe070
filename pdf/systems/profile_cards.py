"""Plain cards of a system's tables and of a unit's profile, which need no code of the system's own."""

from collections.abc import Sequence

from pdf.forms.figures import Figures
from pdf.forms.rule_tables import chapter, rule_table, tables_by_system
from pdf.job import Job
from pdf.layout.blocks import Together
from pdf.layout.cells import SMALL, STRONG, Cell, Words
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.systems.fleet import Cards, Fleet, Subject, reference_sheet, title_bar
from rules.game_system import GameSystem
from rules.profile import ProfileField


def generic_cards(system: GameSystem) -> Cards:
    """Return the functions that make plain reference and unit cards for a game system with no designs."""

    def reference_card(job: Job) -> list[Sheet]:
        records = tables_by_system(job).get(system.key, ())
        tables = [(rule_table(job, record), record.get("remarks")) for record in records]
        return [reference_sheet(system, chapter(job, "Tables", tables))]

    return Cards(reference_card, _profile_cards)


def _profile_cards(fleet: Fleet) -> list[Sheet]:
    """Return a list of one sheet, with a `profile_card` for each ship and aircraft of the fleet."""
    return [fleet.sheet([profile_card(fleet.system, unit) for unit in [*fleet.ships, *fleet.aircraft]])]


def profile_card(system: GameSystem, unit: Subject, more: Sequence[tuple[str, Cell]] = ()) -> Block:
    """Return a unit's card: a line for each field of the system's profile, and then the `more` lines."""
    collection = unit.platform.reference.collection
    labels = [field.label[:1].upper() + field.label[1:] for field in system.profiles[collection]]
    cells = [_field_cell(unit.platform, field) for field in system.profile(collection)]
    rows = [Row([Words(label, SMALL), cell]) for label, cell in [*zip(labels, cells, strict=True), *more]]
    return Together([title_bar(unit), Table([Column(left=True, width=110), Column(left=True)], rows, gap=0)])


def _field_cell(platform: Figures, field: ProfileField) -> Cell:
    if field.kind == "choice":
        return platform.choice(field.name, STRONG)
    return platform.cell(field.name, field.unit, STRONG)
