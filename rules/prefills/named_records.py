"""The records that a player has named for a calculator, and what the player typed beside them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.basis import PRINTED, Basis
from rules.errors import RuleError
from rules.figures import Figure
from rules.flags import parse_flag
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.platforms import Aircraft, Ship
from rules.harpoon.units.systems import Weapon
from rules.references import Reference

WEAPON, SHIP, TARGET, AIR_TARGET = "for_weapon", "for_ship", "target_ship", "air_target"
TARGET_ALTITUDE = "target_altitude"


class Prefill(NamedTuple):
    value: object
    source: str
    """The name of the record that it comes from."""
    basis: Basis = PRINTED


Prefills = dict[str, Prefill]
"""By argument. A value of None says that the record lacks the figure."""


def to_prefill(figure: Figure[object]) -> Prefill:
    """Return the figure's value, its record's name and its basis as a calculator's prefilled argument."""
    return Prefill(figure.value, figure.owner, figure.basis)


def prefill_equals(figure: Figure[str], choice: str) -> Prefill:
    """Return a prefill of whether the figure is this choice. Its value is None if the figure is unknown."""
    return to_prefill(figure)._replace(value=figure.value and figure.value == choice)


def unusable_error(name: str, reason: str, slot: str = WEAPON) -> RuleError:
    """Return the error for a named record that the calculator does not apply to."""
    return RuleError(f"{name}. {reason}", slot)


@dataclass(frozen=True)
class NamedRecords:
    catalog: UnitCatalog
    references: Mapping[str, Reference]
    """By slot."""
    typed: Mapping[str, str]
    """By argument."""

    def flag(self, argument: str) -> bool | None:
        """Return what the player typed for a yes-or-no argument, or None if it is neither."""
        return parse_flag(self.typed.get(argument, ""))

    def weapon(self, slot: str = WEAPON) -> Weapon | None:
        """Return the weapon named in a slot, or None. An aircraft gives its cannon, or raises without one."""
        if (reference := self.references.get(slot)) is None:
            return None
        if not (aircraft := self.aircraft(slot)):
            return self.catalog.system(reference, Weapon)
        if not aircraft.cannon:
            raise unusable_error(aircraft.name, "It has no cannon.", slot)
        return aircraft.cannon

    def ship(self, slot: str) -> Ship | None:
        """Return the ship named in a slot of the form, or None if it is empty or holds something else."""
        platform = self._platform(slot, "ships")
        return platform if isinstance(platform, Ship) else None

    def aircraft(self, slot: str) -> Aircraft | None:
        """Return the aircraft named in a slot of the form, or None if it is empty or holds something else."""
        platform = self._platform(slot, "aircraft")
        return platform if isinstance(platform, Aircraft) else None

    def _platform(self, slot: str, collection: str) -> Ship | Aircraft | None:
        """Return the platform named in the slot, or None if it is empty or of another collection."""
        reference = self.references.get(slot)
        return self.catalog.platform(reference) if reference and reference.collection == collection else None
