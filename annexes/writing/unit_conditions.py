"""Keeping a unit's condition true when its class loses or replaces a system that the condition names."""

from collections.abc import Iterator

from annexes.writing.catalog import Catalog
from rules.fitted_systems import mount_systems, systems_of
from rules.force_units import CONDITION_LISTS
from rules.harpoon.units.condition import UnitCondition
from rules.harpoon.units.stowage import stow_rounds
from rules.records import Record
from rules.records.parts import UnitEntry
from rules.references import Reference


def adapt_condition(unit: UnitEntry, old: Record, new: Record, catalog: Catalog) -> UnitEntry:
    """Return the unit as it is once its class has changed from `old` to `new`.

    What it says of a system goes to that one's successor on the same mount. If there is none, it is dropped,
    and so are rounds that no launcher takes any longer.
    """
    if not UnitCondition.of(unit):
        return unit
    is_ship, fitted = Reference(unit["platform"]).collection == "ships", systems_of(new)
    own = [store["weapon"] for store in unit["weapons"]]
    successors = {gone: heir for gone, heir in _successors(old, new) if heir not in own} | {**catalog.merged}
    lost = {system for system in systems_of(old) if successors.get(system, system) not in fitted}
    adapted = unit.copy()
    if is_ship:
        adapted["weapons"] = [
            {"count": store["count"], "weapon": successors.get(store["weapon"], store["weapon"])}
            for store in unit["weapons"]
            if store["weapon"] not in lost
        ]
    for name in CONDITION_LISTS:
        systems = (successors.get(system, system) for system in unit[name] if system not in lost)
        adapted[name] = list(dict.fromkeys(systems))
    while is_ship and stow_rounds(new, UnitCondition.of(adapted), catalog.get).faults:
        if not (foreign := [store for store in adapted["weapons"] if store["weapon"] not in fitted]):
            break
        adapted["weapons"] = [store for store in adapted["weapons"] if store is not foreign[-1]]
        adapted["out_of_action"] = [
            system for system in adapted["out_of_action"] if system != foreign[-1]["weapon"]
        ]
    return adapted


def _successors(old: Record, new: Record) -> Iterator[tuple[str, str]]:
    """Yield each weapon that the class has lost, with the new one of its annex that took its mount."""
    before, after = systems_of(old), systems_of(new)
    mounts = {mount["id"]: mount for mount in new.get("mounts", ())}
    for mount in old.get("mounts", ()):
        if (twin := mounts.get(mount["id"])) and old["key"] == new["key"]:
            gone = [system for system in mount_systems(mount) if system not in after]
            added = [system for system in mount_systems(twin) if system not in before]
            if (
                len(gone) == len(added) == 1
                and Reference(gone[0]).collection == Reference(added[0]).collection
            ):
                yield gone[0], added[0]
