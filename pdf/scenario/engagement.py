"""A side's engagement sheet: each of its weapons against each kind of target."""

from collections.abc import Hashable, Iterator

from pdf.forms.condition import format_condition
from pdf.forms.estimates import merge_estimate_marks
from pdf.forms.figures import NONE, format_distance, with_units
from pdf.job import Job
from pdf.layout.blocks import Passage
from pdf.layout.cells import BODY, LABEL, NOTHING, SMALL, STRONG, UNKNOWN, Cell, Words, inline
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.scenario.members import format_numbers, group_members
from rules.basis import MARKS
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.engagement import TARGETS, Engagement, engagements
from rules.harpoon.forces import Element, Member, Side

_KEY = (
    "Each cell has the range in {nm}, and the chance with its modifiers. Take a quarter of it against any"
    " other crossing target. A gun's second damage is beyond half range. Targets: "
)


def engagement_sheet(job: Job, side: Side) -> Iterator[Block]:
    """Yield the table of the side's weapons against each kind of target, and its key, if it has any."""
    groups = group_members(side, _likeness)
    rows = [row for members in groups for row in _weapon_rows(job, members)]
    if not rows:
        return
    columns = [Column("ENGAGEMENT SHEET", left=True, grow=2), *map(Column, TARGETS), Column("Damage")]
    yield merge_estimate_marks(Table(columns, rows), 1, -1)
    targets = "; ".join(f"{name.lower()} {target.description}" for name, target in TARGETS.items())
    yield Passage(Words(f"{with_units(job, _KEY)}{targets}.", LABEL))


def _likeness(element: Element) -> Hashable:
    """Return what units of a class must share to have the same rows: their condition and any stores."""
    stores = frozenset(weapon for load in element.unit.loads for weapon in load.stores)
    return element.platform.condition, stores


def _weapon_rows(job: Job, members: list[Member]) -> Iterator[Row]:
    """Yield a heading for these like units, and a row for each weapon that can fire.

    Unarmed units yield nothing, but one that differs from its class always has a heading that says how.
    """
    element = members[0].element
    weapons = engagements(job.tables, element.platform, element.load)
    condition = format_condition(job, element.platform)
    if weapons or condition:
        heading = Words(f"{format_numbers(members)} {members[0].class_name}", STRONG)
        cells: list[Cell] = [heading, *[NOTHING] * (len(TARGETS) + 1)]
        yield Row(cells, under=Words(condition, SMALL) if condition else None, keep=bool(weapons), rule=0)
    for engagement in weapons:
        chances = [_range_and_chance_cell(job, engagement.attacks.get(target)) for target in TARGETS]
        yield Row([Words(engagement.weapon.name, SMALL), *chances, _damage_cell(engagement)])


def _range_and_chance_cell(job: Job, attack: Attack | None) -> Cell:
    if attack is None:
        return Words(NONE, SMALL)
    mark = MARKS.get(attack.support.basis, "")
    pct = UNKNOWN if attack.hit_pct is None else Words(f"{attack.hit_pct}%{mark}", BODY)
    if attack.range_nm is None:
        return inline(UNKNOWN, pct)
    ends = [format_distance(job, end, "nm") for end in (attack.min_range_nm, attack.range_nm) if end]
    return inline(Words(("–".join(ends) or "overhead") + mark, SMALL), pct, gap=4)


def _damage_cell(engagement: Engagement) -> Cell:
    """Return a cell of a hit's damage (near/far for a gun), `airburst`, an empty box or a dash."""
    effect = engagement.effect
    if effect and effect.airburst:
        return Words("airburst", SMALL)
    if effect and effect.damage is not None:
        far, mark = engagement.long_range_effect, MARKS.get(effect.support.basis, "")
        return Words(f"{effect.damage}{f'/{far.damage}' if far else ''}{mark}", SMALL)
    return UNKNOWN if engagement.attacks.keys() & {"Ship", "Submarine"} else Words(NONE, SMALL)
