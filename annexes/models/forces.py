"""Forces: the units of a scenario, by side."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from annexes.fields import Choice, Figure, Flag, GroupField, Link, ListOf, Text, Whole
from annexes.models import columns
from annexes.models.base import Entry, Fitting, Part, one_of
from rules.force_units import CONDITION_LISTS


def _offset_field(label: str, help_text: str) -> Figure:
    """Return a field for one coordinate of a starting position, in nautical miles."""
    return Figure(label, help_text, unit="nm", minimum=-10_000, maximum=10_000)


class _AirfieldGroup(GroupField):
    """An airfield. On the way in it may have a `start` as text, which the write path makes a position."""

    def __init__(self, **members: Any) -> None:
        super().__init__(**members)
        help_text = "Its position as text, such as 60 nm 020 from Stark."
        self.shorthands["start"] = Text("Start", help_text, max_length=500)

    def convert(self, value: object) -> dict[str, object]:
        if not isinstance(value, Mapping) or "start" not in value:
            return super().convert(value)
        airfield = super().convert({name: member for name, member in value.items() if name != "start"})
        start = self.shorthands["start"].accept(value["start"])
        return airfield | {"start": start} if start else airfield


class Force(Entry):
    collection, title = "forces", "Forces"

    published = Flag("Published", "Anyone may see it. Until then it is its owner's secret.")
    year = columns.year("Year", "When the scenario is set. It picks the fits of the units that are entered.")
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
        "The sides, in order. A side that only a unit or an airfield names is added.",
        item=GroupField(
            name=Text("Name", "What the side is called.", max_length=60, required=True),
            player=Text("Player", "Who plays it."),
            orders=Text("Orders", "Its briefing, which no other side sees.", max_length=10_000, lines=True),
            team=Text(
                "Team", "Sides of one team are allies. The team neutral is nobody's enemy.", max_length=60
            ),
        ),
        most=20,
    )
    airfields = ListOf(
        "Airfields",
        "The bases ashore that its aircraft may start at: Iran: Bandar Abbas @ 12 E 3 N.",
        item=_AirfieldGroup(
            side=Text("Side", "The side that it belongs to.", max_length=60, required=True),
            name=Text("Name", "What the airfield is called.", required=True),
            east_nm=_offset_field("East", "How far east of the scenario's origin it lies."),
            north_nm=_offset_field("North", "How far north of the scenario's origin it lies."),
        ),
        most=50,
        also=["airfield", "air bases", "air base"],
    )


class Unit(Fitting):
    owner = models.ForeignKey(Force, models.CASCADE, related_name="units")
    ship = Link("Ship")
    aircraft = Link("Aircraft")
    side = Text("Side", "The side that it belongs to.", max_length=60, required=True)
    name = Text("Name", "Its own name or call sign.")
    hull_number = Text("Hull number", "Its hull or pennant number.", max_length=40)
    loadout = Text("Loadout", "An aircraft's ordnance load, by name or number.")
    aboard = Text("Aboard", "The name of the ship or airfield that an aircraft flies from.")
    damage_taken = Whole(
        "Damage taken", "The damage points that a ship has lost at the start.", unit="points", maximum=100_000
    )

    east_nm = _offset_field("East", "How far east of the scenario's origin it starts. West is negative.")
    north_nm = _offset_field("North", "How far north of the scenario's origin it starts. South is negative.")
    course_deg = Whole("Course", "Its course at the start, clockwise from north.", unit="deg", maximum=360)
    speed_kts = columns.knots("Speed", "Its speed at the start.")
    altitude = Choice("Altitude", "The band in which an aircraft starts.", of=columns.ALTITUDES)
    depth = Choice("Depth", "The level at which a submarine starts.", of=columns.DEPTHS)

    class Meta:
        constraints = [one_of("ship", "aircraft")]


class UnitWeapon(Part):
    """One weapon of an aircraft's own load (6.2.1.2), or all of a ship's rounds of it.

    `unit` is the index of the aircraft or ship in the force.
    """

    owner = models.ForeignKey(Force, models.CASCADE, related_name="unit_weapons")
    unit = models.PositiveSmallIntegerField()
    count = Whole("Count", "How many.", maximum=100_000, required=True)
    air_ordnance = Link("annexes.AirOrdnance")
    air_to_air_missile = Link("annexes.AirToAirMissile")
    torpedo = Link("annexes.Torpedo")
    asw_weapon = Link("annexes.AswWeapon")
    nuclear_weapon = Link("annexes.NuclearWeapon")
    missile = Link("annexes.Missile")

    class Meta:
        constraints = [
            one_of("air_ordnance", "air_to_air_missile", "torpedo", "asw_weapon", "nuclear_weapon", "missile")
        ]


class UnitSystem(Part):
    """One system of its class that a unit is without, or that is out of action.

    `unit` is the index of the ship or aircraft in the force.
    """

    owner = models.ForeignKey(Force, models.CASCADE, related_name="unit_systems")
    unit = models.PositiveSmallIntegerField()
    condition = Choice("Condition", "Which of the unit's lists it is in.", of=CONDITION_LISTS, required=True)
    gun = Link("Gun")
    missile = Link("Missile")
    asw_weapon = Link("AswWeapon")
    torpedo = Link("Torpedo")
    nuclear_weapon = Link("NuclearWeapon")
    director = Link("Director")
    radar = Link("Radar")
    air_radar = Link("AirRadar")
    sonar = Link("Sonar")
    aircraft = Link("Aircraft")

    class Meta:
        constraints = [
            one_of(
                *("gun", "missile", "asw_weapon", "torpedo", "nuclear_weapon"),
                *("director", "radar", "air_radar", "sonar", "aircraft"),
            )
        ]
