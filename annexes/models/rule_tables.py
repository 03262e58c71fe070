"""The data that the rules look up: Annex Q's conversions, and the tables of every game system."""

from annexes.fields import CellField, Choice, Figure, GroupField, ListOf, MapOf, Text, Whole
from annexes.models import columns
from annexes.models.base import Entry

_MILLION = 1_000_000


class Conversion(Entry):
    """A damage-point scheme, a unit, or a table scale."""

    collection, title = "conversions", "Conversions"

    kind = Choice("Kind", "What it converts.", of={"damage-points": ["scheme"], "unit": [], "scale": []})
    rule = Text("Rule", "The section or annex that it belongs to.", max_length=60, also=["section"])
    basis = Choice("Basis", "How far its figures can be trusted.", of=columns.BASES)
    bands = ListOf(
        "Bands",
        "A scheme's formulas. Each gives coefficient × tons^exponent / divisor + offset.",
        item=GroupField(
            over_tons=Whole("Over", "The band starts above this.", unit="long tons", maximum=_MILLION),
            up_to_tons=Whole(
                "Up to", "The band ends here; the last has no end.", unit="long tons", maximum=_MILLION
            ),
            coefficient=Figure("Coefficient", "1 if left out.", maximum=_MILLION, places=9),
            exponent=Figure("Exponent", "1 if left out.", maximum=3, places=6),
            divisor=Figure("Divisor", "1 if left out.", minimum=0.001, maximum=_MILLION, places=6),
            offset=Figure(
                "Offset", "0 if left out.", unit="points", minimum=-_MILLION, maximum=_MILLION, places=6
            ),
        ),
        most=50,
    )
    modifiers = ListOf(
        "Modifiers",
        "A scheme's named modifiers. They add up, then apply once.",
        item=GroupField(
            name=Text("Name", "What a ship's damage modifiers call it.", max_length=80, required=True),
            pct=Figure("Modifier", "The change.", unit="%", minimum=-99, maximum=1000, required=True),
        ),
    )
    rounding = Choice(
        "Rounding",
        "How a scheme rounds its result.",
        of={"half-up": ["halves up", "nearest"], "half-even": ["halves to even"], "up": [], "down": []},
    )
    quantity = Choice("Quantity", "What a unit measures.", of=["length", "speed", "mass"])
    factor = Figure(
        "Factor",
        "A unit's size in meters, meters per hour or kilograms.",
        minimum=1e-9,
        maximum=10**9,
        places=12,
    )
    ratio = Whole("Ratio", "A scale's ratio: 36000 for 1:36,000.", minimum=1, maximum=10**9)


class RuleTable(Entry):
    collection, title = "tables", "Rule tables"

    system = Text("System", "The game system that it belongs to: harpoon-3.", max_length=60)
    rule = Text("Rule", "The section that it belongs to.", max_length=60, also=["section"])
    basis = Choice("Basis", "How far its figures can be trusted.", of=columns.BASES)
    columns = ListOf(
        "Columns",
        "Its headings. The first column names the row.",
        item=GroupField(
            name=Text("Name", "The column's name in each row.", max_length=60, required=True),
            label=Text("Label", "Its printed heading."),
            kind=Choice("Kind", "What its cells hold.", of=["text", "whole", "number", "fraction", "flag"]),
            unit=Text("Unit", "The unit of its cells.", max_length=40),
        ),
        most=60,
    )
    rows = ListOf(
        "Rows", "Its cells, by column name. An empty cell is unknown.", item=MapOf(item=CellField()), most=500
    )
