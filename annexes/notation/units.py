"""Units as people spell them, and conversions between them. The mile here is the real one, 1,852 m."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    quantity: str
    size: Decimal
    """In kilograms, meters, meters per hour, minutes or kilotons. It is 0 where nobody can tell."""

    spellings: tuple[str, ...]
    places: int
    """The decimals that a player keeps after converting to it."""


def _unit(name: str, quantity: str, size: str, spellings: str, places: int = 0) -> Unit:
    return Unit(name, quantity, Decimal(size), (*spellings.split(), name.replace(" ", "")), places)


def _move(length: str, time: str, per_hour: int) -> Unit:
    """A speed as the game gives it. Its mile is 2,000 yards (1.4.2)."""
    lengths = {"nm": ("nm", "nmi"), "yds": ("yds", "yd", "yards")}[length]
    times = [time.replace(" ", ""), *(["tacticalturn"] if time == "turn" else [])]
    spellings = " ".join(
        f"{one}{per}{other}" for one in lengths for per in ("", "/", "per", "a") for other in times
    )
    meters_per_hour = Decimal(1852 * per_hour) / (1 if length == "nm" else 2000)
    return _unit(f"{length}/{time}", "speed", str(meters_per_hour), spellings)


# Spellings are in lower case, without spaces.
UNITS = [
    _unit("long tons", "mass", "1016.0469088", "longton tons ton lt ltons ts imperialtons"),
    _unit("tonnes", "mass", "1000", "t tonne metrictons metricton metrictonnes mt tonnen"),
    _unit("short tons", "mass", "907.18474", "shortton st ustons"),
    _unit("kg", "mass", "1", "kgs kilo kilos kilogram kilograms"),
    _unit("lb", "mass", "0.45359237", "lbs pound pounds"),
    _unit("nm", "length", "1852", "nmi nms nauticalmile nauticalmiles seamiles", places=1),
    _unit("km", "length", "1000", "kms kilometer kilometers kilometre kilometres", places=1),
    _unit("m", "length", "1", "meter meters metre metres"),
    _unit("cm", "length", "0.01", "centimeters centimetres", places=1),
    _unit("mm", "length", "0.001", "millimeter millimeters millimetre millimetres", places=1),
    _unit("mi", "length", "1609.344", "statutemile statutemiles"),
    _unit("miles", "length", "0", "mile"),
    _unit("kyd", "length", "914.4", "kyds kiloyards"),
    _unit("yd", "length", "0.9144", "yds yard yards"),
    _unit("ft", "length", "0.3048", "foot feet ' ′", places=1),
    _unit("in", "length", "0.0254", 'inch inches " ″ ”', places=1),
    _unit("kts", "speed", "1852", "kt kn kns knot knots knts knoten"),
    _unit("km/h", "speed", "1000", "kmh kph kmph kmhr kilometersperhour kilometresperhour"),
    _unit("mph", "speed", "1609.344", "milesperhour"),
    _unit("m/s", "speed", "3600", "ms mps meterspersecond metrespersecond"),
    _move("nm", "turn", 120),
    _move("nm", "phase", 240),
    _move("yds", "turn", 120),
    _move("yds", "phase", 240),
    _move("nm", "10 min", 6),
    _unit("min", "time", "1", "mins minute minutes"),
    _unit("hours", "time", "60", "h hr hrs hour"),
    _unit("kt", "yield", "1", "kiloton kilotons", places=3),
    _unit("megatons", "yield", "1000", "mt megaton"),
    _unit("%", "share", "1", "percent pct"),
    _unit("deg", "angle", "1", "° º degree degrees"),
    _unit("points", "damage", "1", "point pts pt dp"),
    _unit("turns", "turns", "1", "turn"),
]
_NAMED = {unit.name: unit for unit in UNITS}


@cache
def unit_named(name: str) -> Unit:
    """A field's unit. One that is not listed here converts to nothing."""
    return _NAMED.get(name) or _unit(name, name, "1", "")


@cache
def spellings_for(unit: Unit) -> dict[str, Unit]:
    """Every spelling of a unit that converts to this one."""
    alike = [unit, *(other for other in UNITS if other.quantity == unit.quantity)]
    return {spelling: other for other in alike for spelling in other.spellings if spelling}


def units_like(unit: Unit) -> list[Unit]:
    """Those that convert to this one, with itself first."""
    return [one for one in dict.fromkeys(spellings_for(unit).values()) if one.size]


def is_measure(unit: Unit) -> bool:
    """Whether it measures, and so may be rounded, or counts."""
    return unit.quantity in {"mass", "length", "speed", "time", "yield"}


def rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
