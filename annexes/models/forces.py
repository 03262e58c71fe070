"""Forces: the units of a scenario, by side."""

from django.db import models

from annexes.fields import Choice, Figure, Flag, GroupField, Link, ListOf, Text, Whole
from annexes.models import columns
from annexes.models.aircraft import Store
from annexes.models.base import Entry, Fitting, one_of


class Force(Entry):
    collection, title = "forces", "Forces"

    published = Flag("Published", "Anyone may see it. Until then only editors do.")
    start_time = Text(
        "Start time",
        "When the first turn starts, on the 24-hour clock.",
        max_length=4,
        pattern=(r"([01]\d|2[0-3])[0-5]\d", "four digits such as 0910"),
        also=["start", "time"],
    )
    seed = Whole("Seed", "Rolls whatever of the start time and environment is not given.", maximum=2**31 - 1)
    sea_state = Whole("Sea state", "The sea state (Annex N).", maximum=9)
    wind_kts = columns.knots("Wind", "The wind's speed.", maximum=200, also=["wind speed"], usual=(1, 90))
    wind_from_deg = Whole("Wind from", "The bearing that the wind blows from.", unit="deg", maximum=360)
    visibility_pct = columns.chance("Visibility", "Visibility, as a share of the normal range.")
    night = Flag(
        "Night", "It starts in the dark. Left unknown, it follows from the start time.", also=["dark"]
    )
    sides = ListOf(
        "Sides",
        "The sides, in order. A side that only a unit names is added.",
        item=GroupField(
            name=Text("Name", "What the side is called.", max_length=60, required=True),
            player=Text("Player", "Who plays it."),
            orders=Text("Orders", "Its briefing, which no other side sees.", max_length=10_000, lines=True),
        ),
        most=20,
    )


def _offset_field(label: str, help_text: str) -> Figure:
    """Return a field for one coordinate of a starting position, in nautical miles."""
    return Figure(label, help_text, unit="nm", minimum=-10_000, maximum=10_000)


class Unit(Fitting):
    owner = models.ForeignKey(Force, models.CASCADE, related_name="units")
    ship = Link("Ship")
    aircraft = Link("Aircraft")
    side = Text("Side", "The side that it belongs to.", max_length=60, required=True)
    name = Text("Name", "Its own name or call sign.")
    hull_number = Text("Hull number", "Its hull or pennant number.", max_length=40)
    loadout = Text("Loadout", "An aircraft's ordnance load, by name or number.")
    aboard = Text("Aboard", "The name of the unit that an aircraft flies from.")

    east_nm = _offset_field("East", "How far east of the scenario's origin it starts. West is negative.")
    north_nm = _offset_field("North", "How far north of the scenario's origin it starts. South is negative.")
    course_deg = Whole("Course", "Its course at the start, clockwise from north.", unit="deg", maximum=360)
    speed_kts = columns.knots("Speed", "Its speed at the start.")
    altitude = Choice("Altitude", "The band in which an aircraft starts.", of=columns.ALTITUDES)
    depth = Choice("Depth", "The level at which a submarine starts.", of=columns.DEPTHS)

    class Meta:
        constraints = [one_of("ship", "aircraft")]


class UnitWeapon(Store):
    """One weapon in an aircraft's custom load (6.2.1.2). `unit` is the aircraft's index in the force."""

    owner = models.ForeignKey(Force, models.CASCADE, related_name="unit_weapons")
    unit = models.PositiveSmallIntegerField()
