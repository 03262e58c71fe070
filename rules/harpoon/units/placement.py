"""A platform as it stands in one situation: at a depth or altitude, at a speed, and with a load."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.basis import PRINTED
from rules.figures import Figure
from rules.harpoon.shared_types import ALTITUDES, DEPTHS
from rules.harpoon.units.platforms import Aircraft, OrdnanceLoad, Position, Ship
from rules.harpoon.weapon_summary import Target

_BOTTOM_UP: tuple[Position, ...] = (*reversed(DEPTHS), "surface", *ALTITUDES)


@dataclass(frozen=True, eq=False)
class PlacedUnit:
    platform: Ship | Aircraft
    position: Position
    speed_kts: Figure[float]
    load: OrdnanceLoad | None
    """With none chosen, an aircraft is unloaded, and may use the weapons of any of its loads."""

    @cached_property
    def kind(self) -> Target:
        """Return the kind of target that it is at its position: air, surface or submarine."""
        return "air" if self.position in ALTITUDES else "submarine" if self.position in DEPTHS else "surface"

    @cached_property
    def is_below_layer(self) -> bool:
        return self.position in DEPTHS[2:]

    @cached_property
    def is_exposed(self) -> bool:
        """Return True if it is above the water, or can put a mast there."""
        return self.position not in DEPTHS[1:]

    @property
    def loads(self) -> tuple[OrdnanceLoad, ...]:
        """Return the loads whose weapons it may use."""
        if self.load:
            return (self.load,)
        return self.platform.loads if isinstance(self.platform, Aircraft) else ()


def place(
    platform: Ship | Aircraft,
    position: Position,
    speed_kts: float | None = None,
    load: OrdnanceLoad | None = None,
) -> PlacedUnit:
    """Return the platform at the nearest position that it can reach, and by default at top speed there."""
    wanted = _BOTTOM_UP.index(position)
    nearest = min(platform.top_speeds, key=lambda level: abs(_BOTTOM_UP.index(level) - wanted))
    top = platform.top_speeds[nearest]
    speed = top if speed_kts is None else replace(top, value=speed_kts, basis=PRINTED, field="speed_kts")
    return PlacedUnit(platform, nearest, speed, load)


def usual_altitude(aircraft: Aircraft) -> Position:
    """Return an aircraft's default band: Low for a helicopter, or else Medium."""
    return "low" if aircraft.is_helicopter else "medium"


def ready_position(platform: Ship | Aircraft) -> Position:
    """Return a platform's level outside a scenario: surface, Periscope depth or its usual altitude."""
    if isinstance(platform, Aircraft):
        return usual_altitude(platform)
    return "periscope" if platform.is_submarine else "surface"
