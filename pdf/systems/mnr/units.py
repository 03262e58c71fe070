"""A card for each ship, with its dice and its damage boxes, and one for each type of aircraft."""

from collections.abc import Iterator

import rules
from pdf.forms.figures import NONE, Figures
from pdf.job import Job
from pdf.layout.blocks import Passage, Together, facts
from pdf.layout.cells import LABEL, LARGE, NOTHING, SMALL, UNKNOWN, Blank, Cell, Ticks, Words, stack
from pdf.layout.pages import Sheet
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.systems.fleet import Fleet, Subject, title_bar
from rules.basis import MARKS
from rules.exact import json_number, to_fraction
from rules.mnr.attack import dice_rule
from rules.mnr.damage import straight_move
from rules.mnr.dice import FACES
from rules.mnr.suggestion import SUGGESTED
from rules.working import Working

_GROUPS_ON_A_CARD, _AIRCRAFT_IN_A_GROUP = 4, 5
_NOTE = (
    "Under the dice are the chance of a hit, and of a kill outright, with both ships undamaged."
    " Mark retained damage in pencil: each point takes 1 from every die that the ship rolls."
)


def unit_cards(fleet: Fleet) -> list[Sheet]:
    """Return a list of one sheet, with an MNR card for each ship and aircraft of the fleet."""
    cards = [Together([title_bar(unit), *_ship_blocks(fleet, unit.platform)]) for unit in fleet.ships]
    cards += [_aircraft_card(fleet, unit) for unit in fleet.aircraft]
    return [fleet.sheet(cards, _NOTE)]


def pct(chance: float) -> str:
    """Format a chance from 0 to 1 as a percentage with one decimal."""
    return f"{json_number(100 * to_fraction(chance), 1):.1f}%"


def _ship_blocks(fleet: Fleet, ship: Figures) -> Iterator[Block]:
    """Yield the dice and damage track of a ship's card. Suggested figures add a notice to the fleet."""
    if ship["category"] == "submarine":
        dice = dice_rule(Working(fleet.job.tables), "submarine-attack")
        yield facts(("Torpedo attack", _dice_cell(fleet.job, dice, "")), ("Sunk or driven off", Ticks(1)))
        return
    ship = _fill_in_suggestions(fleet, ship)
    attack = ship["mnr_attack_dice"]
    if ship["mnr_aa_only"] and attack:
        within: Cell = Words(f"{attack} AA{ship.mark('mnr_attack_dice')}", LARGE)
    else:
        within = _dice_cell(ship.job, attack, ship.mark("mnr_attack_dice"))
    # Deriving guns from the mounts does not make the dice uncertain, so only an estimate is marked.
    close_mark = MARKS["estimated"] * (ship.mark("mnr_close_dice") == MARKS["estimated"])
    guns = ship["mnr_has_guns"] and ship["mnr_close_dice"]
    surface = 0 if ship["mnr_aa_only"] else attack
    close = _dice_cell(ship.job, ship["mnr_close_dice"], close_mark, surface) if guns else Words(NONE, LARGE)
    yield facts(
        ("To horizon", within),
        ("With guns", close),
        ("OTH", _dice_cell(ship.job, ship["mnr_oth_dice"], ship.mark("mnr_oth_dice"))),
        ("OTH AA", ship.cell("mnr_oth_aa", style=LARGE)),
        ("ASW", ship.cell("mnr_asw", style=LARGE)),
        ("Sinks at", ship.cell("mnr_damage_points", style=LARGE)),
    )
    yield _damage_track_table(ship)
    if remarks := " ".join(_air_and_stealth_notes(ship)):
        yield Passage(Words(remarks, SMALL))


def _fill_in_suggestions(fleet: Fleet, ship: Figures) -> Figures:
    """Return the ship with estimates for what its profile lacks, and add a notice of that to the fleet."""
    lacking = [name for name in SUGGESTED if ship[name] is None]
    if ship["mnr_attack_dice"] is not None:
        lacking = [name for name in lacking if name != "mnr_aa_only"]
    if not lacking:
        return ship
    job = fleet.job
    try:
        platform = rules.Platform("ships", ship.document, job.documents)
        suggested = rules.calculate("mnr-suggest", {"ship": platform}, tables=job.tables).result
    except rules.RuleError as error:
        fleet.notices.append(str(error))
        return ship
    fleet.notices.append(f"{ship['name']} lacks MNR figures, so its card has suggested ones, marked *.")
    record = {**ship.document, **{name: suggested[name] for name in lacking}}
    record["estimated"] = [*record["estimated"], *lacking]
    derived = rules.derive("ships", record, job.documents, job.tables).values
    return Figures(job, record | {"derived": derived}, ship.reference)


def _dice_cell(job: Job, dice: int | None, basis_mark: str, before_guns: int | None = None) -> Cell:
    """Return a cell of the dice over their odds to hit and kill. `before_guns` is the dice without guns."""
    if not dice:
        return UNKNOWN if dice is None else Words(NONE + basis_mark, LARGE)
    if before_guns:
        result = job.calculate("mnr-attack", dice=before_guns, guns_in_close=True)
    else:
        result = job.calculate("mnr-attack", dice=dice)
    chances = f"{pct(result['hit_chance'])} / {pct(result['kill_chance'])}"
    return stack(Words(f"{dice}D6{basis_mark}", LARGE), Words(chances, LABEL))


def _damage_track_table(ship: Figures) -> Table:
    """Return a box for each damage point, with the move and the roll to stay on at that damage."""
    points = ship["mnr_damage_points"]
    if points is None:
        return facts(("Retained damage", Blank(200, 20)))
    work = Working(ship.job.tables)
    afloat = range(1, points)
    rows: dict[str, list[Cell]] = {
        "Damage": [Blank(9, 12)] * points,
        "Move (in)": [*(Words(str(straight_move(work, damage)), SMALL) for damage in afloat), NOTHING],
        "Stay on": [*(Words(f"{damage}+" if damage in FACES else NONE, SMALL) for damage in afloat), NOTHING],
    }
    columns = [Column(left=True, width=38), *(Column(str(damage)) for damage in range(1, points + 1))]
    return Table(columns, [Row([Words(label, LABEL), *cells]) for label, cells in rows.items()], gap=0)


def _air_and_stealth_notes(ship: Figures) -> Iterator[str]:
    fields = {role: f"mnr_{role}_groups" for role in ("attack", "fighter", "recon")}
    roles = {role: ship.text(field) for role, field in fields.items() if ship[field]}
    if roles:
        limit = dice_rule(Working(ship.job.tables), "no-flying")
        groups = ", ".join(f"{count} {role}" for role, count in roles.items())
        yield f"Air groups: {groups}. No flying at {limit} damage or more."
    if ship["mnr_stealth"]:
        yield f"Stealth ship{ship.mark('mnr_stealth')}."


def _aircraft_card(fleet: Fleet, unit: Subject) -> Together:
    """Return an aircraft's card of dice and loss boxes. Add a notice to the fleet if it has no dice."""
    aircraft = unit.platform
    attack, air = aircraft["mnr_attack_dice"], aircraft["mnr_air_to_air_dice"]
    if attack is None and air is None:
        fleet.notices.append(f"{aircraft['name']} has no MNR dice, so its card has boxes to fill in.")
    air_dice = UNKNOWN if air is None else Words(f"{air}D6{aircraft.mark('mnr_air_to_air_dice')}", LARGE)
    dice = facts(
        ("Attack, at any range", _dice_cell(fleet.job, attack, aircraft.mark("mnr_attack_dice"))),
        ("Air to air", air_dice),
        ("Losses, by group", Ticks(_AIRCRAFT_IN_A_GROUP, _GROUPS_ON_A_CARD)),
    )
    return Together([title_bar(unit), dice])
