"""Carrying a rename to the records that use the old name.

Foreign keys guard most references. These are the ones made in words: a force's loads and carriers, a mount's
name and arcs, and a ship's damage modifiers.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

from annexes.models import Name
from annexes.store import rows
from annexes.writing.catalog import Catalog
from annexes.writing.unit_conditions import adapt_condition
from rules.collections import PLATFORMS
from rules.errors import quoted
from rules.force_units import find_carrier_index, find_load_index, load_names, unit_name
from rules.names import fold
from rules.plotting import position_of
from rules.records import Record
from rules.records.parts import Loadout, Mount, SideEntry, UnitEntry
from rules.references import Reference
from rules.tables import rows_by_name

T = TypeVar("T")
_UnitEdit = tuple[Record, Record]
"""A unit or an airfield as it was, and as it is now."""

_ARCS = "tables/arcs"


def pair_items(old: Sequence[T], new: Sequence[T], *likenesses: Callable[[int, T], object]) -> dict[int, int]:
    """Map old items' indexes to new ones, pairing by the first likeness that is equal and not None."""
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        free = {index: likeness(index, item) for index, item in enumerate(new) if index not in pairs.values()}
        for index, item in enumerate(old):
            key = None if index in pairs else likeness(index, item)
            twin = next((place for place, other in free.items() if other == key), None)
            if key is not None and twin is not None:
                pairs[index] = twin
                del free[twin]
    return pairs


def rename_rule_terms(catalog: Catalog) -> None:
    """Rename an arc or a modifier in every record that names it. Call it once the rule data is edited."""
    arcs, modifiers = _renamed_arcs(catalog), _renamed_modifiers(catalog)
    if not (arcs or modifiers):
        return
    catalog.load_collections(["ships", "conversions"])
    for reference, record in catalog.records().items():
        if (renamed := _with_renames(Reference(reference).collection, record, arcs, modifiers)) != record:
            catalog.edits[reference] = renamed


def _with_renames(collection: str, record: Record, arcs: dict[str, str], modifiers: dict[str, str]) -> Record:
    """Return a ship or a conversion scheme with its arcs and modifiers renamed. Other records stay."""
    if collection == "ships":
        mounts = [
            mount | {"arcs": [[arcs.get(code, code) for code in codes] for codes in mount["arcs"]]}
            for mount in record["mounts"]
        ]
        names = dict.fromkeys(modifiers.get(fold(name), name) for name in record["damage_modifiers"])
        return record | {"mounts": mounts, "damage_modifiers": list(names)}
    if collection == "conversions":
        # The schemes share their modifiers' names, since a ship names each just once for all of them.
        taken = {fold(modifier["name"]) for modifier in record["modifiers"]}
        free = {old: new for old, new in modifiers.items() if fold(new) not in taken}
        renamed = [row | {"name": free.get(fold(row["name"]), row["name"])} for row in record["modifiers"]]
        return record | {"modifiers": renamed}
    return record


def _renamed_arcs(catalog: Catalog) -> dict[str, str]:
    """Map old arc codes to new. An arc is renamed when its code goes, and a new code has its bearings."""
    edited, before = catalog.edits.get(_ARCS), catalog.before(_ARCS) if _ARCS in catalog.edits else None
    if not (edited and before) or edited["columns"] != before["columns"]:
        return {}
    old, new = (list(rows_by_name(table).items()) for table in (before, edited))
    pairs = pair_items(
        old, new, lambda _, arc: arc[0], lambda _, arc: (arc[1].get("from_deg"), arc[1].get("to_deg"))
    )
    return {old[i][0]: new[j][0] for i, j in pairs.items() if old[i][0] != new[j][0]}


def _renamed_modifiers(catalog: Catalog) -> dict[str, str]:
    """Map each renamed modifier's folded old name to the new name that has its place or its percentage."""
    renamed: dict[str, str] = {}
    for reference, edited in catalog.edits.items():
        if reference.startswith("conversions/") and edited and (before := catalog.before(reference)):
            old, new = before["modifiers"], edited["modifiers"]
            pairs = pair_items(
                old,
                new,
                lambda _, modifier: fold(modifier["name"]),
                lambda index, modifier: (index, modifier["pct"]),
                lambda _, modifier: modifier["pct"],
            )
            names = ((fold(old[i]["name"]), new[j]["name"]) for i, j in pairs.items())
            renamed |= {folded: name for folded, name in names if folded != fold(name)}
    return renamed


def rename_mounts(catalog: Catalog, skip: Container[str]) -> None:
    """Give a renamed weapon's new name to the mounts that used its old one, even if that stays as an alias.

    The ships in `skip` come with mounts of their own, spelled as their author wants.
    """
    renamed = {
        reference: (fold(before["name"]), record["name"])
        for reference, record in catalog.edits.items()
        if record
        and record["name"]
        and (before := catalog.before(reference))
        and before["name"] != record["name"]
    }
    ships = sorted(user for user in rows.users(renamed) if user.collection == "ships" and user not in skip)
    catalog.load(ships)

    def with_new_weapon_name(mount: Mount) -> Mount:
        """Return the mount, with its weapon's new name if the mount bore the weapon's old one."""
        old, new = renamed.get(mount["weapon"] or "", (None, None))
        return mount | {"name": new} if fold(mount["name"] or "") == old else mount

    for reference in ships:
        ship = catalog.get(reference)
        if ship and (mounts := [*map(with_new_weapon_name, ship["mounts"])]) != ship["mounts"]:
            catalog.edits[reference] = ship | {"mounts": mounts}


def rename_merged_mounts(ship: Record, before: Record, catalog: Catalog) -> None:
    """Give each new mount that is named for a merged weapon the name of the weapon that stayed."""
    stored = {(mount["weapon"], mount["name"]) for mount in before["mounts"]}

    def with_survivor_name(mount: Mount) -> Mount:
        """Return the mount with its weapon's current name, if it is new and named for a retired weapon."""
        if not mount["weapon"] or (mount["weapon"], mount["name"]) in stored:
            return mount
        weapon = Reference(mount["weapon"])
        index = catalog.index(weapon.collection)
        gone = index.named(mount["name"] or "", retired=True)
        is_merged = weapon.key in index.live and any(known.rank == Name.Rank.NAME for known in gone)
        return mount | {"name": index.live[weapon.key].text} if is_merged else mount

    ship["mounts"] = [*map(with_survivor_name, ship["mounts"])]


def update_forces(catalog: Catalog, skip: Container[str]) -> Iterator[tuple[Reference, Reference, str]]:
    """Keep each force's units with their loads, carriers and systems, where this write changes those.

    Yield the platform, the force and the reason wherever that fails. The forces in `skip` come with units
    of their own, which already refer to the new platforms.
    """
    changed = [
        reference
        for reference, record in catalog.edits.items()
        if Reference(reference).collection in PLATFORMS and _affects_forces(catalog.before(reference), record)
    ]
    forces = sorted(user for user in rows.users(changed) if user.collection == "forces" and user not in skip)
    catalog.load(forces)
    catalog.load_related(forces)
    for reference in forces:
        before, force = catalog.before(reference), catalog.get(reference)
        if before and force:
            update = _ForceUpdate(before["units"], force["units"], catalog)
            if (units := update.updated_units()) != force["units"]:
                catalog.edits[reference] = force | {"units": units}
            yield from ((Reference(platform), reference, reason) for platform, reason in update.faults)


def _affects_forces(before: Record | None, after: Record | None) -> bool:
    """Return True if a stored platform is deleted, or its name, its loadouts or its systems change."""
    new = after or {}
    names = "name", "loadouts", "mounts", "sensors", "air_group"
    return before is not None and any(before.get(name) != new.get(name) for name in names)


class _ForceUpdate:
    """Updates one force's units for the platforms that this write renames, edits or merges."""

    def __init__(self, stored: list[UnitEntry], units: list[UnitEntry], catalog: Catalog) -> None:
        self.stored, self.given, self.catalog = stored, units, catalog
        self.units: list[UnitEntry] = [
            {**unit, "platform": catalog.merged.get(unit["platform"], unit["platform"])} for unit in units
        ]
        self.faults: list[tuple[str, str]] = []

    def updated_units(self) -> list[UnitEntry]:
        """Return the units updated for their classes, but for those that the write itself edits."""
        return [
            self._updated(given, unit) if given in self.stored else unit
            for given, unit in zip(self.given, self.units, strict=True)
        ]

    def _updated(self, given: UnitEntry, unit: UnitEntry) -> UnitEntry:
        """Return the unit with its load, its carrier and its condition as they are after the write."""
        old, new = self.catalog.before(given["platform"]), self.catalog.get(unit["platform"])
        adapted = adapt_condition(unit, old, new, self.catalog) if old and new else unit
        return {**adapted, "loadout": self._new_loadout(given, unit), "aboard": self._new_aboard(given, unit)}

    def _new_loadout(self, given: UnitEntry, unit: UnitEntry) -> str | None:
        """Return the name or number that the unit's load has after the write. Note a fault if it is gone."""
        old, new = self.catalog.before(given["platform"]), self.catalog.get(unit["platform"])
        index = find_load_index(old, given["loadout"]) if old and given["loadout"] else None
        if not (old and new and given["loadout"]) or index is None:
            return given["loadout"]
        twin = pair_items(old["loadouts"], new["loadouts"], *_LOAD_LIKENESSES).get(index)
        if twin is None:
            lost = quoted(load_names(old)[index])
            self.faults.append((given["platform"], f"its {old['name']} would lose the ordnance load {lost}."))
            return given["loadout"]
        spellings = given["loadout"], load_names(new)[twin], str(twin + 1)
        return next((text for text in spellings if find_load_index(new, text) == twin), spellings[-1])

    def _new_aboard(self, given: UnitEntry, unit: UnitEntry) -> str | None:
        """Return the name that the unit's carrier has after the write. Note a fault if it is ambiguous."""
        index = find_carrier_index(given, self.given, self._old_name) if given["aboard"] else None
        if index is None or find_carrier_index(unit, self.units, self._new_name) == index:
            return given["aboard"]
        name = unit_name(self.units[index], self._new_name)
        rival = find_carrier_index({**unit, "aboard": name}, self.units, self._new_name)
        if rival is not None and rival != index:
            ships = self.given[index], self.given[rival]
            renamed = next((ship for ship in ships if unit_name(ship, self._old_name) != name), ships[0])
            reason = (
                f"{unit['side']} would have two ships called {quoted(name)}, and aircraft aboard the second."
            )
            self.faults.append((renamed["platform"], f"{reason} Give the ships names of their own first."))
        return name

    def _old_name(self, reference: str) -> str:
        """Return a platform's name before this write."""
        return str((self.catalog.before(reference) or self.catalog.get(reference) or {}).get("name", ""))

    def _new_name(self, reference: str) -> str:
        """Return a platform's name after this write."""
        return str((self.catalog.get(reference) or self.catalog.before(reference) or {}).get("name", ""))


_LOAD_LIKENESSES: list[Callable[[int, Loadout], object]] = [
    lambda _, load: load,
    lambda index, load: (index, load["weapons"]),
    lambda _, load: fold(load["name"]) if load["name"] else None,
    lambda _, load: load["weapons"],
    lambda _, load: {store["weapon"] for store in load["weapons"]},
    lambda index, load: None if load["name"] else index,
]
_UNIT_LIKENESSES: list[Callable[[int, Record], object]] = [
    lambda _, unit: unit,
    lambda _, unit: unit | {"side": None},
    lambda _, unit: unit | {"name": None},
]
_AIRFIELD_LIKENESSES: list[Callable[[int, Record], object]] = [
    lambda _, airfield: (fold(airfield["side"]), fold(airfield["name"])),
    lambda _, airfield: (fold(airfield["side"]), position_of(airfield)),
    lambda index, airfield: (fold(airfield["side"]), index),
]


def renamed_sides(before: Record, force: Record) -> dict[str, str]:
    """Map the folded name of each side in `before` to the name that it has in `force`."""
    old: list[SideEntry] = before["sides"]
    new: list[SideEntry] = force["sides"]
    pairs = pair_items(
        old,
        new,
        lambda index, side: (index, side["orders"]) if side["orders"] else None,
        lambda _, side: fold(side["name"]),
        lambda index, _: index,
    )
    return {fold(old[i]["name"]): new[j]["name"] for i, j in pairs.items()}


def rename_within_force(force: Record, before: Record) -> None:
    """Carry a new name for a side, a ship or an airfield to the rest of the force, in place."""
    sides, new = renamed_sides(before, force), [fold(side["name"]) for side in force["sides"]]
    kept = [unit | {"side": sides.get(fold(unit["side"]), unit["side"])} for unit in before["units"]]
    units = [
        unit | {"side": sides.get(fold(unit["side"]), unit["side"])}
        if unit in before["units"] or fold(unit["side"]) not in new
        else unit
        for unit in force["units"]
    ]
    twins = pair_items(kept, units, *_UNIT_LIKENESSES)
    edits = [(kept[i], units[j]) for i, j in twins.items()]
    by_units = {fold(side["name"]): _side_name(side["name"], edits, units, new) for side in force["sides"]}
    force["sides"] = [side | {"name": by_units[fold(side["name"])]} for side in force["sides"]]

    def moved(airfield: Record, *, is_stored: bool) -> Record:
        """Return the airfield under its side's new name."""
        side = airfield["side"]
        side = sides.get(fold(side), side) if is_stored or fold(side) not in new else side
        return airfield | {"side": by_units.get(fold(side), side)}

    old_fields = [moved(airfield, is_stored=True) for airfield in before["airfields"]]
    airfields = [
        moved(airfield, is_stored=airfield in before["airfields"]) for airfield in force["airfields"]
    ]
    twins = pair_items(old_fields, airfields, *_AIRFIELD_LIKENESSES)
    edits += [(old_fields[i], airfields[j]) for i, j in twins.items()]
    force["airfields"] = airfields
    force["units"] = [unit | {"aboard": _new_carrier_name(unit, edits, units + airfields)} for unit in units]


def _side_name(side: str, edits: list[_UnitEdit], units: list[Record], listed: list[str]) -> str:
    """Return the new name that all of a side's units were given, or else the side's own name."""
    names = {new["side"] for old, new in edits if fold(old["side"]) == fold(side)}
    is_deserted = all(fold(unit["side"]) != fold(side) for unit in units)
    return min(names) if is_deserted and len(names) == 1 and fold(min(names)) not in listed else side


def _new_carrier_name(unit: Record, edits: list[_UnitEdit], units: list[Record]) -> str | None:
    """Return the unit's `aboard` value, changed to its carrier's new name if the carrier was renamed."""

    def is_carrier(ship: Record) -> bool:
        """Return True if this is the ship or airfield that the unit says it is aboard."""
        if not ship["name"]:
            return False
        return fold(ship["side"]) == fold(unit["side"]) and fold(ship["name"]) == fold(unit["aboard"] or "")

    renamed = (new["name"] for old, new in edits if is_carrier(old) and new["name"])
    aboard: str | None = unit["aboard"]
    return aboard if any(map(is_carrier, units)) else next(renamed, aboard)
