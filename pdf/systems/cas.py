"""Command at Sea: the torpedo reference card, and a ship's card with the odds against it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from pdf.forms.figures import NONE
from pdf.forms.rule_tables import TABLE_TEXT, table_title
from pdf.job import Job
from pdf.layout.blocks import Passage, Section, Together, facts
from pdf.layout.cells import LABEL, SMALL, STRONG, Cell, Words, inline
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.systems.fleet import Fleet, Subject, banner_text, credit_line, reference_sheet, title_bar, unit_title
from rules.basis import MARKS
from rules.cas import SYSTEM, torpedo
from rules.display import format_number
from rules.exact import json_number
from rules.working import Working

_CLASSES = {"A": "A", "B": "B", "C": "C and D", "E": "E"}
_SALVOS = range(1, torpedo.LARGEST_SALVO + 1)
_STEPS = [
    "1. Plot the target and a salvo of up to six. Mark the launch point and the turn. The torpedoes start to"
    " move in the next turn, 100 yards for each knot.",
    "2. Each turn, lay the attack box along the last half of that turn's movement. Ships in it are attacked,"
    " the nearest to the launch point first. Torpedoes that miss go on to the next.",
    "3. Measure the run from the launch point to the ship, and find the base Ph. A dash is no chance at all.",
    "4. Add the salvo modifier for each torpedo after the first, and the modifiers for speed and evasion."
    " A ship evades if it detected the attack and turned 45° or more.",
    "5. Roll D100. A roll up to the final Ph hits. The same roll scores more hits if it is also within the"
    " final Ph less the multiple hit value. No chance is above 0.90.",
]
_READING = (
    "The bold figure is the Ph in %. Roll D100: a roll up to the Ph, and 90 at most, hits. Where a salvo can"
    " score more, the small figures are the highest rolls for 2, 3… hits. At another speed, add its"
    " modifier to the Ph, and take off the multiple hit values from there."
)


def reference_card(job: Job) -> list[Sheet]:
    tables = [
        _table_by_run(job, "cas-base-ph", "Base probability of hit", lambda ph: f"{ph:.2f}" if ph else NONE),
        _table_by_run(job, "cas-salvo", "Salvo modifier, for each further torpedo", "{:+.2f}".format),
        _speed_modifier_table(job, "{:+.2f}".format),
        _multiple_hit_table(job),
        _box_width_table(job),
    ]
    steps = Section("SIMPLIFIED TORPEDO ATTACK", [Words(step) for step in _STEPS])
    return [reference_sheet(SYSTEM, [steps, Columns([Together([table]) for table in tables])])]


def ship_cards(fleet: Fleet) -> Iterator[Sheet]:
    """Yield a card for each ship, and add a notice to the fleet for any that has no size class."""
    for unit in fleet.ships:
        if unit.platform["cas_size_class"] is None:
            name = unit.platform["name"]
            fleet.notices.append(f"{name} has no CaS size class, so its card has the odds for every class.")
        yield Sheet(banner_text(SYSTEM, "ship card"), unit_title(unit), _ship_card_blocks(fleet.job, unit))


def _ship_card_blocks(job: Job, unit: Subject) -> Iterator[Block | Columns]:
    ship, size = unit.platform, unit.platform["cas_size_class"]
    yield title_bar(unit, depth=0)
    yield facts(
        ("Size class", ship.cell("cas_size_class", style=STRONG)),
        ("Damage points", ship.cell("cas_damage_points", style=STRONG)),
        ("Displacement", ship.cell("displacement_tons", "tons", STRONG)),
        ("Speed", ship.cell("speed_kts", "kts", STRONG)),
    )
    usual = _speed_band_labels(job)["usual"]
    if size:
        for evading, how in ((False, "not evading"), (True, "evading")):
            yield _odds_table(job, size, f"Torpedoes against it, {how}", f"at {usual}", evading=evading)
    else:
        for letter, name in _CLASSES.items():
            title = f"Torpedoes against size class {name}"
            yield Together([_odds_table(job, letter, title, f"at {usual}, not evading")])
    yield Passage(Words(_READING, SMALL), gap=4, indent=0)
    modifiers = [_speed_modifier_table(job, _format_signed_pct), _multiple_hit_table(job, _format_signed_pct)]
    yield Columns([Together([table]) for table in modifiers])
    yield credit_line(SYSTEM)


def _odds_table(job: Job, size: str, title: str, aside: str, *, evading: bool = False) -> Table:
    """Return the table of the chance of a hit by run and salvo."""
    rows = job.tables.remember(("cas-odds", size, evading), lambda: _odds_rows(job, size, evading))
    salvos = [Column(f"{salvo} torpedo{'es' * (salvo > 1)}") for salvo in _SALVOS]
    title_cell = table_title(title, f"{aside}; no chance at a longer run")
    return Table([Column("Run (kyds)", left=True, width=56), *salvos], rows, gap=7, title=title_cell)


def _odds_rows(job: Job, size: str, evading: bool) -> list[Row]:
    """Return a row of hit chances for each band of run. They are the same for every ship of a size."""
    work = Working(job.tables)
    ends = sorted({*torpedo.run_bands(work, "cas-base-ph"), *torpedo.run_bands(work, "cas-salvo")})
    best = max(torpedo.target_modifiers(work, speed, evading) for speed in torpedo.SPEEDS)
    full_salvos = {end: torpedo.salvo_ph(work, size, end, _SALVOS[-1]) for end in ends}
    return [
        Row([Words(label, TABLE_TEXT), *(_chances_cell(job, size, end, salvo, evading) for salvo in _SALVOS)])
        for end, label in _run_labels(ends).items()
        if (ph := full_salvos[end]) is not None and ph + best > 0
    ]


def _chances_cell(job: Job, size: str, run_yd: int, salvo: int, evading: bool) -> Cell:
    """Return a cell of the Ph in percent, followed by the highest rolls that score 2, 3 or more hits."""
    work = Working(job.tables)
    ph = torpedo.salvo_ph(work, size, run_yd, salvo) or Fraction(0)
    ph += torpedo.target_modifiers(work, "usual", evading)
    further = [_format_pct(chance) for chance in torpedo.hit_chances(work, size, ph, salvo)[1:] if chance]
    first = Words(_format_pct(ph) + MARKS.get(work.basis, ""), STRONG if ph > 0 else LABEL)
    return inline(first, Words("/".join(further), LABEL), gap=3) if further else first


def _table_by_run(job: Job, key: str, title: str, fmt: Callable[[float], str]) -> Table:
    """Lay out a rule table with a row for each band of torpedo run and a column for each size class."""
    runs = _run_labels(torpedo.run_bands(Working(job.tables), key))
    columns = [torpedo.COLUMNS[letter] for letter in _CLASSES]
    rows = [
        [label, *(_cell_text(job, key, str(end), column, fmt) for column in columns)]
        for end, label in runs.items()
    ]
    return _text_table(title, ["Run (kyds)", *(f"Class {name}" for name in _CLASSES.values())], rows)


def _speed_modifier_table(job: Job, fmt: Callable[[float], str]) -> Table:
    labels = _speed_band_labels(job) | {"evading": "Evading"}
    rows = [[label, _cell_text(job, "cas-speed", row, "modifier", fmt)] for row, label in labels.items()]
    return _text_table("Speed and evasion", ["Target", "Modifier"], rows)


def _multiple_hit_table(job: Job, fmt: Callable[[float], str] = "{:+.2f}".format) -> Table:
    """Return the table of modifiers to the chance of at least so many torpedo hits, by size class."""
    key = "cas-multiple-hits"
    rows = [
        [f"{hits} hits", *(_cell_text(job, key, hits, column, fmt) for column in ("ab", "cde"))]
        for hits in job.tables.table(key).rows
    ]
    return _text_table("Multiple hit values", ["At least", "Class A and B", "Class C, D and E"], rows)


def _box_width_table(job: Job) -> Table:
    """Return the table of the torpedo attack box's width in yards, by the length of the run."""
    key = "cas-box-width"
    bands = job.tables.table(key).rows
    rows = [
        [f"Over {bands[name]['over_yd']:,}", _cell_text(job, key, name, "width_yd", "{:,}".format)]
        for name in sorted(bands, key=lambda name: bands[name]["over_yd"])
    ]
    return _text_table("Width of the attack box", ["Run (yds)", "Width (yds)"], rows)


def _text_table(title: str, column_labels: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    columns = [Column(label, left=not place) for place, label in enumerate(column_labels)]
    cells = [Row([Words(text, TABLE_TEXT) for text in row]) for row in rows]
    return Table(columns, cells, gap=7, title=table_title(title, ""))


def _cell_text(job: Job, key: str, row: str, column: str, fmt: Callable[[float], str]) -> str:
    """Return a rule table's cell, formatted by `fmt`, with its basis mark."""
    table = job.tables.table(key)
    return fmt(table.rows[row][column]).replace("-", "−") + MARKS.get(table.basis_of(row, column), "")


def _run_labels(ends: Sequence[int]) -> dict[int, str]:
    """Return each band's label in thousands of yards, by the band's upper end."""
    starts = [torpedo.SHORTEST_RUN_YD, *(end + 100 for end in ends[:-1])]
    bands = zip(starts, ends, strict=True)
    return {end: f"{min(start, end) / 1000:.1f}–{end / 1000:.1f}" for start, end in bands}


def _speed_band_labels(job: Job) -> dict[str, str]:
    rows = job.tables.table("cas-speed").rows
    starts = [rows[name]["from_kts"] for name in torpedo.SPEEDS]
    labels = [*(f"{start}–{end - 1} kts" for start, end in pairwise(starts)), f"{starts[-1]} kts or more"]
    return dict(zip(torpedo.SPEEDS, labels, strict=True))


def _format_pct(ph: Fraction) -> str:
    """Format a probability in percent, to one decimal at most and with no percent sign."""
    return format_number(json_number(100 * ph, 1)).replace("-", "−") or "0"


def _format_signed_pct(modifier: float) -> str:
    """Format a modifier in percent, with its sign and with no percent sign: 0.05 gives `+5`."""
    return f"{json_number(100 * modifier, 1):+}"
