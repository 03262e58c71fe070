"""Annexes N to P, and the nations."""

from django.db import models

from annexes.fields import Choice, Figure, Link, Text, Whole
from annexes.models import columns
from annexes.models.base import Entry, Part


class Nation(Entry):
    collection, title = "nations", "Nations"

    systems = Choice("Systems", "Its row of the Breakdown Repair Table (7.4).", of=["western", "soviet"])
    rate = Choice(
        "Rate",
        "Its column of the Aircraft Maintenance Table (8.1).",
        of={"first": ["first-rate", "1"], "second": ["second-rate", "2"]},
    )


class Environment(Entry):
    """A sea state with its wind and waves, or a level of visibility."""

    collection, title = "environment", "Environment"

    kind = Choice("Kind", "What this row describes.", of=["sea-state", "visibility"])
    basis = Choice("Basis", "How far its figures can be trusted.", of=columns.BASES)
    sea_state = Whole("Sea state", "The sea state's number.", maximum=9)
    wind_kts = columns.knots(
        "Wind", "The wind that goes with the sea state.", maximum=200, also=["wind speed"]
    )
    wave_height_ft = Figure(
        "Wave height", "The height of the seas.", unit="ft", maximum=200, also=["seas", "waves"]
    )
    visibility_pct = columns.chance("Visibility", "Visibility, as a share of the normal range.")
    chance_pct = columns.chance(
        "Chance", "How often a random environment gives this row, among those of its kind."
    )

    class Meta:
        verbose_name = "environment row"


class Source(Entry):
    """A book, page or data set. Its name is its title."""

    collection, title = "sources", "Sources"

    author = Text("Author", "Who made it.", also=["authors", "by"])
    year = columns.year("Year", "When it was published.", also=["date", "published"])
    url = Text("Address", "Where it is on the web.", max_length=2000, also=["link", "web address"])
    license = Text("License", "The terms that it is published under.", also=["licence"])


class Credit(Part):
    """One of a record's sources. One table serves every collection, so its owner is `collection/key`."""

    owner = models.CharField(max_length=160, db_index=True)
    source = Link("Source", required=True)


class Abbreviation(Entry):
    """A term and its meaning. The record's name is the term."""

    collection, title = "abbreviations", "Abbreviations"

    meaning = Text("Meaning", "What the term stands for.", max_length=1000, also=["definition", "stands for"])
