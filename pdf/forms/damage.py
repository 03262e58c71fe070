"""The damage sections of Form 1: the breakdown with its boxes, and critical hits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

from pdf.forms.figures import Figures, format_move, with_units
from pdf.layout.blocks import facts
from pdf.layout.cells import (
    LABEL,
    LARGE,
    NOTHING,
    SMALL,
    STRONG,
    UNKNOWN,
    Blank,
    Cell,
    Ticks,
    Words,
    inline,
    stack,
)
from pdf.layout.tables import GAP, Column, Row, Table
from rules.basis import MARKS
from rules.display import format_number
from rules.figures import Figure
from rules.harpoon.units.platforms import Ship

_POINTS_PER_BOX = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_MOST_BOXES = 240
_MOST_CRITICAL_BOXES = 15
_SINKS = Words("Sinks", LARGE)


def breakdown_table(ship: Figures) -> Table:
    """Return the table of a ship's speeds at each level of damage, with boxes for damage taken."""
    rows = [
        _breakdown_row(ship, "Damage points", "breakdown.damage", 6),
        *_speed_rows(ship, "Surface", "breakdown.speed_kts"),
    ]
    if ship["category"] == "submarine" or ship["breakdown.submerged_speed_kts"] or ship.is_blank:
        rows += _speed_rows(ship, "Submerged", "breakdown.submerged_speed_kts")
    else:
        rows.append(Row([Words("Submerged speed", LABEL), *[NOTHING] * 6], struck=True))
    boxes = _damage_boxes(ship)._replace(
        under=_damage_so_far(ship.ship) if ship.condition.damage_taken else None
    )
    return Table([Column("BREAKDOWN", left=True, grow=0), *[Column()] * 6], [*rows, boxes])


def _breakdown_row(ship: Figures, label: str, path: str, blank_count: int) -> Row:
    """Return a row of the values at `path`, or of blanks if unknown. A row of speeds ends in "Sinks"."""
    figures: list[Cell] = [Words(format_number(value), LARGE) for value in ship[path] or ()]
    figures = figures or [NOTHING if ship.is_blank else UNKNOWN] * blank_count
    return Row([Words(label + (ship.mark(path) if ship[path] else ""), STRONG), *figures, _SINKS][:7])


def _speed_rows(ship: Figures, where: str, path: str) -> list[Row]:
    """Return the breakdown's row of speeds and, if they are known, a row of the move in a Tactical Turn."""
    speeds = _breakdown_row(ship, f"{where} speed", path, 5)
    if not ship[path]:
        return [speeds]
    moves = [Words(format_move(ship.job, speed, "yards_per_tactical_turn"), SMALL) for speed in ship[path]]
    label = Words(with_units(ship.job, "{yds}/turn"), LABEL)
    return [speeds._replace(rule=0), Row([label, *moves, NOTHING])]


def _damage_boxes(ship: Figures) -> Row:
    """Return the row of boxes for damage taken, each under the column that applies while it is ticked."""
    damage = ship["breakdown.damage"]
    if not damage:
        return Row([Words("Damage taken", SMALL), *[NOTHING] * 6], height=18)
    large_enough = (size for size in _POINTS_PER_BOX if damage[-1] <= size * _MOST_BOXES)
    per_box = next(large_enough, _POINTS_PER_BOX[-1])
    totals = [ceil(points / per_box) for points in damage]
    lost = ship.condition.damage_taken // per_box
    boxes: list[Cell] = [
        Ticks(max(0, end - start), across=10, crossed=max(0, lost - start)) for start, end in pairwise(totals)
    ]
    key = Words(f"1 box = {per_box} point{'s' * (per_box > 1)}", LABEL)
    return Row([stack(Words("Damage taken", SMALL), key), *boxes, Blank(30, stroke=0)])


def _damage_so_far(ship: Ship) -> Cell:
    """Return a cell of the points that a ship has lost, and the top speeds that they allow."""
    if ship.points_left == 0:
        return Words(f"SUNK: {ship.damage_taken} points lost", STRONG)
    mark = MARKS.get(ship.damage_points.basis, "")
    left = UNKNOWN if ship.points_left is None else Words(f"{ship.points_left}{mark}", STRONG)
    items: list[tuple[str, Cell]] = [
        ("Points lost", Words(str(ship.damage_taken), STRONG)),
        ("Points left", left),
    ]
    items.append(("Top speed now", _speed_cell(ship.top_speeds["surface"])))
    if ship.is_submarine:
        submerged = ship.top_speeds.get("periscope")
        items.append(
            ("Submerged", _speed_cell(submerged) if submerged else Words("must stay surfaced", STRONG))
        )
    return inline(*(inline(Words(label, SMALL), cell) for label, cell in items), gap=12)


def _speed_cell(speed: Figure[float]) -> Cell:
    if speed.value is None:
        return UNKNOWN
    return Words(f"{format_number(speed.value)}{MARKS.get(speed.basis, '')} kts", STRONG)


def critical_hits(ship: Figures, taken: Sequence[str] = ()) -> Iterator[Table]:
    """Yield the ship's Critical Hit Types (7.3) with rolls and boxes, or no rolls if it has no column.

    `taken` has the type of each hit that she has had. Each crosses off a box, in the first row with its type.
    """
    uncrossed = Counter(taken)

    def boxes(hit: str, count: int) -> Ticks:
        crossed = uncrossed.pop(hit, 0)
        return Ticks(max(count, min(crossed, _MOST_CRITICAL_BOXES)), crossed=crossed)

    rows, column = ship.job.tables.table("critical-hit-types").rows, ship["critical_hit_column"]
    if column is None:
        columns = ("surface-combatant", "torpedo")
        hits = dict.fromkeys(row.get(name) for name in columns for row in rows.values())
        yield facts(
            ("", Words("CRITICAL HITS", STRONG)), *((hit, boxes(hit, 3)) for hit in hits if hit), gap=GAP
        )
        return
    titles = {column: ("Roll D10; tick what is hit", "CRITICAL HITS")}
    titles |= {} if column == "submarine" else {"torpedo": ("Roll here instead", "BY TORPEDOES")}
    for name, (advice, title) in titles.items():
        runs = groupby(((roll, row.get(name)) for roll, row in rows.items()), lambda pair: pair[1])
        spans = [(hit, [roll for roll, _ in pairs]) for hit, pairs in runs]
        items = [
            (f"{_roll_range(rolls)} {hit or ''}", boxes(hit or "", min(2 + len(rolls), 5)))
            for hit, rolls in spans
        ]
        yield facts((advice, Words(title, STRONG)), *items, gap=GAP if name == column else 0)


def _roll_range(rolls: list[str]) -> str:
    return rolls[0] if len(rolls) == 1 else f"{rolls[0]}–{rolls[-1]}"
