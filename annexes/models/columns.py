"""Factories for the model fields that several annexes share."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, get_args

from annexes.fields import Choice, Figure, Flag, ListOf, Text, Whole
from rules.harpoon.shared_types import Depth

ALTITUDES = {
    "very-low": ["vlow", "vl"],
    "low": ["l"],
    "medium": ["med", "m"],
    "high": ["hi", "h"],
    "very-high": ["vhi", "vhigh", "vh"],
}
DEPTHS = {"surface": ["surfaced"]} | {level: [] for level in get_args(Depth)}
BASES = ["rulebook", "reconstructed", "missing", "house-rule", "estimated", "stand-in"]
GUIDANCE = {
    "Cmd": ["command", "radio command"],
    "BR": ["beam rider", "beam riding"],
    "TVM": ["track via missile"],
    "SARH": ["semi-active radar homing", "semi-active radar", "semi-active"],
    "I": ["inertial"],
    "I/TARH": ["inertial with terminal active radar homing", "I/M/TARH"],
    "I/TSARH": ["inertial with terminal semi-active radar homing", "I/M/TSARH"],
    "I/TIRH": ["inertial with terminal infrared homing", "I/M/TIRH"],
    "TARH": ["active radar homing", "active radar", "arh"],
    "PRH": ["passive radar homing"],
    "ARM": ["anti-radiation"],
    "IRH": ["infrared homing", "infrared", "ir"],
    "EO": ["electro-optical", "tv"],
    "SALH": ["laser", "semi-active laser"],
    "unguided": [],
}
NATION_WORDS = ["country", "navy", "nationality", "flag"]


class ColumnOptions(TypedDict, total=False):
    """The options that a model may pass to a shared field."""

    also: Sequence[str]
    usual: tuple[float, float]


def year(label: str, help_text: str, also: Sequence[str] = ()) -> Whole:
    return Whole(label, help_text, unit="year", minimum=1000, maximum=2999, usual=(1750, 2060), also=also)


def in_service() -> Whole:
    also = ["year", "date", "commissioned", "introduced", "entered service", "first in service", "ioc"]
    also += ["year commissioned", "year in service", "service entry", "commission date"]
    also += ["in commission", "service", "service years", "years", "commissioning", "first commissioned"]
    return year("In service", "The year in which the first one entered service.", also=also)


def out_of_service() -> Whole:
    also = ["retired", "decommissioned", "withdrawn", "paid off", "left service", "end of service"]
    return year("Out of service", "The year in which the last one left service.", also=also)


def fit_year() -> Whole:
    help_text = "The year from which this record shows its class, if the class has several fits."
    return year("Fit year", help_text, also=["refit year", "refitted"])


def follows() -> Flag:
    help_text = "It takes corrections from the record that it is a variant of, except where it differs."
    return Flag("Follows", help_text)


def own_figures() -> ListOf:
    help_text = "The figures and lines that a follower keeps as its own, even while its parent has the same."
    return ListOf("Own figures", help_text, item=Text(), distinct=True, most=1000)


def distance(label: str, help_text: str, **options: Unpack[ColumnOptions]) -> Figure:
    return Figure(label, help_text, unit="nm", maximum=20_000, **options)


def min_range() -> Figure:
    also = ["minimum range", "range min"]
    return distance("Min range", "It cannot engage a nearer target.", also=also, usual=(0.01, 100))


def max_range() -> Figure:
    also = ["range", "maximum range", "range max"]
    return distance("Max range", "Its greatest range.", also=also, usual=(0.05, 2000))


def knots(label: str, help_text: str, maximum: int = 20_000, **options: Unpack[ColumnOptions]) -> Figure:
    return Figure(label, help_text, unit="kts", maximum=maximum, **options)


def flight_speed() -> Figure:
    also = ["max speed", "maximum speed"]
    return knots("Speed", "Its speed for the whole flight (4.4.1).", also=also, usual=(150, 8000))


def chance(label: str, help_text: str, **options: Unpack[ColumnOptions]) -> Whole:
    """Return a field for a probability, in whole percent."""
    return Whole(label, help_text, unit="%", maximum=100, **options)


def hit_chance(help_text: str = "The chance of a hit, before modifiers.") -> Whole:
    return chance("Hit", help_text, also=["hit chance", "to hit", "ph", "pk"])


def air_hit_chance() -> Whole:
    help_text = "The chance of destroying a jet aircraft, before modifiers (6.3.2.1)."
    return chance("Air hit", help_text, also=["air hit chance", "aa hit", "air ph", "hit air"])


def surface_hit_chance() -> Whole:
    also = ["surface hit chance", "surf hit", "surface ph", "hit surface"]
    return chance("Surface hit", "The chance of hitting a ship, before modifiers.", also=also)


def damage(help_text: str = "The damage points that one hit inflicts.") -> Whole:
    also = ["damage points", "dp", "dam", "dam near/far"]
    return Whole("Damage", help_text, unit="points", maximum=100_000, usual=(1, 2000), also=also)


def warhead() -> Figure:
    also = ["warhead weight", "warhead mass"]
    help_text = "The weight of the warhead with its casing; a bomb's whole weight."
    return Figure("Warhead", help_text, unit="kg", maximum=100_000, usual=(0.5, 10_000), also=also)


def ceiling(help_text: str) -> Whole:
    also = ["service ceiling"]
    return Whole("Ceiling", help_text, unit="m", maximum=1_000_000, usual=(300, 35_000), also=also)


def rating(label: str, help_text: str, also: Sequence[str] = ()) -> Figure:
    """Return a field for a game rating: a decimal from 0 to 20, with no unit."""
    return Figure(label, help_text, maximum=20, usual=(0.5, 8), also=also)


def guidance() -> Choice:
    return Choice("Guidance", "How it finds its target (4.4).", of=GUIDANCE, also=["guidance type", "homing"])
