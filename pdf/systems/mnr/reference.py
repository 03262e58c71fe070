"""The reference card: how to play, the tables, and the odds."""

from collections.abc import Iterable, Sequence

from pdf.forms.rule_tables import TABLE_TEXT, rule_table, table_title, tables_by_system
from pdf.job import Job
from pdf.layout.blocks import Section, Together
from pdf.layout.cells import Words
from pdf.layout.pages import Columns, Sheet
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from pdf.systems.fleet import reference_sheet
from pdf.systems.mnr.units import pct
from rules.mnr import SYSTEM

_DICE = range(1, 6)
_GROUPS = "mnr-battle-groups"
_UNPRINTED = {_GROUPS, "mnr-suggested-damage", "mnr-suggested-dice"}
_PROCEDURES = {
    "TURN SEQUENCE": [
        "1. Dice for who goes first.",
        "2. The first player moves ships, and places submarines and aircraft.",
        "3. The second player makes all AA, fighter and ASW attacks.",
        "4. The first player attacks with aircraft, missiles, guns, torpedoes.",
        "5. Record damage, and test for sinking.",
        "6. The players swap, and repeat steps 2 to 5.",
        "7. Repair: 1D6 removes that much damage. The rest is retained, and sinks a ship if it reaches"
        " its damage points.",
        "8. Morale: a ship stays if 1D6 is at least its retained damage.",
    ],
    "ATTACKS": [
        "Both sides roll the attacker's number of dice, and modify them. Equal dice cancel. Pair off the"
        " rest from the highest down. Each pair that the attacker wins is a hit, and the difference is its"
        " damage.",
        "With unequal dice, only the highest of each side counts. A tie misses.",
        "Roll 2D6 for each hit. A double destroys the target.",
        "Over the horizon, use the OTH dice with an aircraft in contact, or else launch on a bearing only.",
    ],
    "SUBMARINES": [
        "Each ASW ship in range rolls one die, and the submarine as many. If it has the highest die, it"
        " attacks. If the escorts do, it leaves the game, and they roll 2D6 for each point of margin: a"
        " double sinks it.",
    ],
    "AIRCRAFT": [
        "The highest die wins, and the margin is the number of aircraft that the loser loses. Both sides"
        " then withdraw. A group must beat a ship's or fighter's dice to press home an attack. It attacks"
        " from over the horizon once a game.",
    ],
}


def reference_card(job: Job) -> list[Sheet]:
    procedures = [
        Section(title, [Words(text, TABLE_TEXT) for text in texts]) for title, texts in _PROCEDURES.items()
    ]
    records = [record for record in tables_by_system(job)[SYSTEM.key] if record["key"] not in _UNPRINTED]
    tables = [_attack_odds_table(job), _asw_odds_table(job), *(rule_table(job, record) for record in records)]
    blocks: list[Block] = [*procedures, *tables, _battle_groups_section(job)]
    return [reference_sheet(SYSTEM, [Columns([Together([block]) for block in blocks])])]


def _battle_groups_section(job: Job) -> Section:
    """Return a section with a line for each battle group: how many ships of which types it has."""
    groups: dict[str, list[str]] = {}
    for row in job.tables.table(_GROUPS).rows.values():
        count = row["least"] if row["least"] == row["most"] else f"{row['least']}–{row['most']}"
        role = f" ({row['role'].lower()})" if row.get("role") else ""
        groups.setdefault(row["group"], []).append(f"{count} {row['types']}{role}")
    lines = [Words(f"{name}: {'; '.join(parts)}.", TABLE_TEXT) for name, parts in groups.items()]
    return Section("BATTLE GROUPS", lines)


def _attack_odds_table(job: Job) -> Table:
    results = {f"{dice}D6": job.calculate("mnr-attack", dice=dice) for dice in _DICE}
    results["Bearing only"] = job.calculate("mnr-attack", bearing_only=True)
    rows = (
        [label, pct(odds["hit_chance"]), pct(odds["kill_chance"]), f"{odds['expected_damage']:.1f}"]
        for label, odds in results.items()
    )
    return _odds_table("Odds of an attack", ["Dice", "Hits", "Kills outright", "Average damage"], rows)


def _asw_odds_table(job: Job) -> Table:
    chances = ("submarine_sunk_chance", "driven_off_chance", "tie_chance", "attack_chance")
    results = {ships: job.calculate("mnr-asw", escorts=ships) for ships in _DICE}
    rows = ([str(ships), *(pct(odds[name]) for name in chances)] for ships, odds in results.items())
    labels = ["Escorts", "Sunk", "Driven off", "Tie", "Attacks"]
    return _odds_table("Odds of a submarine against a screen", labels, rows)


def _odds_table(title: str, labels: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    cells = [Row([Words(text, TABLE_TEXT) for text in row]) for row in rows]
    return Table([Column(label) for label in labels], cells, gap=7, title=table_title(title, "undamaged"))
