"""How well a ship or an aircraft does each job, as figures that can be set beside another's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import rules
from rules.basis import ESTIMATED
from rules.harpoon.asks import SPEED_FIELDS
from rules.harpoon.derived.ship import fastest_field
from rules.harpoon.matchup.engagement import engagements
from rules.harpoon.ratings.rating import as_played
from rules.records import Record
from web.presenting.listing import Listing


@dataclass(frozen=True)
class Measure:
    """The higher `value` is the better. It is None where it is unknown, and 0 where the unit has none."""

    value: float | None
    unit: str = ""
    basis: str = ""
    by: str = ""
    """The weapon or sensor that gives it."""


NONE = Measure(0)
Rows = dict[str, Measure]


def _best(measures: Iterable[Measure]) -> Measure:
    return max(measures, key=lambda one: -1 if one.value is None else one.value, default=NONE)


@dataclass(frozen=True)
class Abilities:
    listing: Listing

    def by_job(self) -> dict[str, Rows]:
        return {
            "Air defense": {
                "Range against aircraft": self._reach("Jet"),
                "Chance against a jet": self._chance("Jet"),
                "Chance against a seaskimmer": self._chance("Seaskimmer"),
                **self._supply("air", "Missiles"),
                **({"Channels of fire": self._channels()} if self._is_ship else {}),
            },
            "Strike": {
                "Range against ships": self._reach("Ship"),
                "Chance against a ship": self._chance("Ship"),
                "Damage of one hit": self._damage("Ship"),
                **self._supply("surface", "Rounds"),
            },
            "Anti-submarine": {
                "Range against submarines": self._reach("Submarine"),
                "Chance against a submarine": self._chance("Submarine"),
                **self._supply("submarine", "Rounds"),
                **({"Aircraft carried": self._derived("aircraft_carried")} if self._is_ship else {}),
            },
            "Sensors": {
                "Air search radar": self._sensed("large_nm", "air", "height-finding"),
                "Surface search radar": self._sensed("large_nm", "surface"),
                "Active sonar": self._sensed("active_range_nm"),
                "Passive sonar": self._sensed("passive_range_nm"),
            },
            "Survival": self._survival(),
        }

    @property
    def _document(self) -> Record:
        return self.listing.document

    @property
    def _is_ship(self) -> bool:
        return self.listing.collection.name == "ships"

    @cached_property
    def _engagements(self) -> list[Any]:
        listing = self.listing
        platform = rules.Platform(
            listing.collection.name, listing.documents[listing.reference], listing.documents
        )
        return engagements(listing.tables, platform)

    def _against(self, target: str) -> Iterator[tuple[Any, Any]]:
        """Each weapon that can harm it, with its chance. A SAM's airburst sinks no ship."""
        for one in self._engagements:
            if target in one.chances and (target != "Ship" or one.damage != 0):
                yield one, one.chances[target]

    def _reach(self, target: str) -> Measure:
        return _best(
            Measure(shot.range_nm, "nm", shot.basis, one.name) for one, shot in self._against(target)
        )

    def _chance(self, target: str) -> Measure:
        return _best(Measure(shot.hit_pct, "%", shot.basis, one.name) for one, shot in self._against(target))

    def _damage(self, target: str) -> Measure:
        return _best(
            Measure(one.damage, "points", shot.basis, one.name) for one, shot in self._against(target)
        )

    def _carried(self, target: str) -> list[Record]:
        """The weapons that are counted by the round, which guns are not."""
        return [
            one
            for one in self._document["derived"].get("weapons", ())
            if one["rounds"] is not None
            and any(attack["target"] == target for attack in one["attacks"])
            and not (target == "surface" and "SAM" in (one["kind"] or ""))
        ]

    def _supply(self, target: str, noun: str) -> Rows:
        if not self._is_ship:
            return {}
        weapons, basis = self._carried(target), self._basis("mounts")
        rates = [one.get("rounds_per_turn") for one in weapons]
        is_estimate = basis or any(one["basis"] == ESTIMATED for one in weapons)
        held = ", ".join(f"{one['rounds']} {one['name']}" for one in weapons)
        return {
            f"{noun} a turn": Measure(
                None if None in rates else sum(filter(None, rates)), "", ESTIMATED if is_estimate else ""
            ),
            f"{noun} carried": Measure(sum(one["rounds"] for one in weapons), "", basis, held),
        }

    def _channels(self) -> Measure:
        """How many air targets its missiles' directors can engage at once."""
        serving = {number for one in self._carried("air") for number in one["directors"]}
        directors = [
            self.listing.documents[f"directors/{mount['director']['key']}"]
            for mount in self._document["mounts"]
            if mount["director"]
            for number in self._document["derived"]["mount_directors"][mount["id"]][
                : mount["director"]["count"]
            ]
            if number in serving
        ]
        count = sum(one.get("targets_at_once") or 1 for one in directors)
        return Measure(
            count, "", self._basis("mounts"), ", ".join(dict.fromkeys(one["name"] for one in directors))
        )

    def _sensed(self, name: str, *types: str) -> Measure:
        fitted = (as_played(self.listing.documents[one["sensor"]]) for one in self._document["sensors"])
        return _best(
            Measure(one[name], "nm", ESTIMATED * (name in one["estimated"]), one["name"])
            for one in fitted
            if name in one and (not types or set(types) & set(one["types"]))
        )

    def _survival(self) -> Rows:
        if not self._is_ship:
            return {
                "Top speed": _best(self._entered(name, "kts") for name in SPEED_FIELDS.values()),
                "Ceiling": self._entered("ceiling_m", "m"),
                "Defensive rating, loaded": self._entered("d_ata_loaded"),
                "Defensive rating, unloaded": self._entered("d_ata_unloaded"),
            }
        fastest = fastest_field(self._document)
        return {
            "Damage points": self._derived("damage_points"),
            "Top speed": self._entered(fastest, "kts", "" if fastest == "speed_kts" else "submerged"),
        }

    def _basis(self, name: str) -> str:
        return ESTIMATED if name in self._document["estimated"] else ""

    def _entered(self, name: str, unit: str = "", by: str = "") -> Measure:
        return Measure(self._document[name], unit, self._basis(name), by)

    def _derived(self, name: str) -> Measure:
        values = self._document["derived"]
        return Measure(values[name], "", values["basis"][name])
