"""Keeping the users of a renamed thing with it.

Foreign keys guard most references. These are the ones made in words: a force's loads and carriers, a
mount's name and arcs, and a ship's damage modifiers.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

from annexes.models import Name
from annexes.store import rows
from annexes.writing.catalog import Catalog
from rules.collections import PLATFORMS
from rules.errors import quoted
from rules.names import fold
from rules.parts import carrier_of, chosen_load, goes_by, load_names
from rules.records import Record
from rules.records.parts import Loadout, Mount, SideEntry, UnitEntry
from rules.references import Reference
from rules.tables import rows_by_name

T = TypeVar("T")
_UnitEdit = tuple[UnitEntry, UnitEntry]
"""A unit as it was, and as it is now."""

_ARCS = "tables/arcs"


def paired(old: Sequence[T], new: Sequence[T], *likenesses: Callable[[int, T], object]) -> dict[int, int]:
    """Which new item each old one became, by index.

    The first likeness that two share, if not None, pairs them.
    """
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        free = {index: likeness(index, item) for index, item in enumerate(new) if index not in pairs.values()}
        for index, item in enumerate(old):
            like = None if index in pairs else likeness(index, item)
            twin = next((at for at, other in free.items() if other == like), None)
            if like is not None and twin is not None:
                pairs[index] = twin
                del free[twin]
    return pairs


def follow_rules(catalog: Catalog) -> None:
    """Rename an arc or a modifier in every record that names it. Call it once the rule data is edited."""
    arcs, modifiers = _renamed_arcs(catalog), _renamed_modifiers(catalog)
    if not (arcs or modifiers):
        return
    catalog.load_collections(["ships", "conversions"])
    for reference, record in catalog.records().items():
        if (followed := _with_names(Reference(reference).collection, record, arcs, modifiers)) != record:
            catalog.edits[reference] = followed


def _with_names(collection: str, record: Record, arcs: dict[str, str], modifiers: dict[str, str]) -> Record:
    if collection == "ships":
        mounts = [
            mount | {"arcs": [[arcs.get(code, code) for code in codes] for codes in mount["arcs"]]}
            for mount in record["mounts"]
        ]
        names = dict.fromkeys(modifiers.get(fold(name), name) for name in record["damage_modifiers"])
        return record | {"mounts": mounts, "damage_modifiers": list(names)}
    if collection == "conversions":
        # The schemes share their modifiers' names, since a ship names each just once for all of them.
        taken = {fold(one["name"]) for one in record["modifiers"]}
        free = {old: new for old, new in modifiers.items() if fold(new) not in taken}
        renamed = [one | {"name": free.get(fold(one["name"]), one["name"])} for one in record["modifiers"]]
        return record | {"modifiers": renamed}
    return record


def _renamed_arcs(catalog: Catalog) -> dict[str, str]:
    """An arc is renamed when its code goes, and a new code has its bearings."""
    edited, before = catalog.edits.get(_ARCS), catalog.before(_ARCS) if _ARCS in catalog.edits else None
    if not (edited and before) or edited["columns"] != before["columns"]:
        return {}
    old, new = (list(rows_by_name(table).items()) for table in (before, edited))
    pairs = paired(
        old, new, lambda _, arc: arc[0], lambda _, arc: (arc[1].get("from_deg"), arc[1].get("to_deg"))
    )
    return {old[one][0]: new[other][0] for one, other in pairs.items() if old[one][0] != new[other][0]}


def _renamed_modifiers(catalog: Catalog) -> dict[str, str]:
    """By folded name. A modifier is renamed when its name goes, and a new one has its place or its figure."""
    renamed: dict[str, str] = {}
    for reference, edited in catalog.edits.items():
        if reference.startswith("conversions/") and edited and (before := catalog.before(reference)):
            old, new = before["modifiers"], edited["modifiers"]
            pairs = paired(
                old,
                new,
                lambda _, one: fold(one["name"]),
                lambda at, one: (at, one["pct"]),
                lambda _, one: one["pct"],
            )
            names = ((fold(old[one]["name"]), new[other]["name"]) for one, other in pairs.items())
            renamed |= {was: name for was, name in names if was != fold(name)}
    return renamed


def follow_weapons(catalog: Catalog, restated: Container[str]) -> None:
    """Give a renamed weapon's new name to the mounts that used its old one, even if that stays as an alias.

    The ships that are `restated` come with mounts of their own, spelled as their author wants.
    """
    renamed = {
        reference: (fold(before["name"]), record["name"])
        for reference, record in catalog.edits.items()
        if record
        and record["name"]
        and (before := catalog.before(reference))
        and before["name"] != record["name"]
    }
    users = rows.users(renamed)
    ships = sorted(user for user in users if user.collection == "ships" and user not in restated)
    catalog.load(ships)

    def followed(mount: Mount) -> Mount:
        old, new = renamed.get(mount["weapon"] or "", (None, None))
        return mount | {"name": new} if fold(mount["name"] or "") == old else mount

    for reference in ships:
        ship = catalog.get(reference)
        if ship and (mounts := [*map(followed, ship["mounts"])]) != ship["mounts"]:
            catalog.edits[reference] = ship | {"mounts": mounts}


def follow_earlier_merges(ship: Record, before: Record, catalog: Catalog) -> None:
    """Give each new mount that is named for a merged weapon the name of the weapon that stayed."""
    had = {(mount["weapon"], mount["name"]) for mount in before["mounts"]}

    def followed(mount: Mount) -> Mount:
        if not mount["weapon"] or (mount["weapon"], mount["name"]) in had:
            return mount
        weapon = Reference(mount["weapon"])
        index = catalog.index(weapon.collection)
        gone = index.named(mount["name"] or "", retired=True)
        is_merged = weapon.key in index.live and any(known.rank == Name.Rank.NAME for known in gone)
        return mount | {"name": index.live[weapon.key].text} if is_merged else mount

    ship["mounts"] = [*map(followed, ship["mounts"])]


def follow_platforms(
    catalog: Catalog, restated: Container[str]
) -> Iterator[tuple[Reference, Reference, str]]:
    """Keep each force's aircraft with their loads and carriers, where this write changes or merges those.

    It yields the platform, the force and the reason, wherever one cannot follow. The forces that are
    `restated` come with units of their own, which already speak of the new platforms.
    """
    changed = [
        reference
        for reference, record in catalog.edits.items()
        if Reference(reference).collection in PLATFORMS and _matters(catalog.before(reference), record)
    ]
    forces = sorted(one for one in rows.users(changed) if one.collection == "forces" and one not in restated)
    catalog.load(forces)
    catalog.load_related(forces)
    for reference in forces:
        before, force = catalog.before(reference), catalog.get(reference)
        if before and force:
            following = _Force(before["units"], force["units"], catalog)
            if (units := following.followed()) != force["units"]:
                catalog.edits[reference] = force | {"units": units}
            yield from ((Reference(platform), reference, reason) for platform, reason in following.faults)


def _matters(before: Record | None, after: Record | None) -> bool:
    new = after or {}
    return before is not None and any(before.get(name) != new.get(name) for name in ("name", "loadouts"))


class _Force:
    """One force's units, as they were stored and as this write has them."""

    def __init__(self, stored: list[UnitEntry], units: list[UnitEntry], catalog: Catalog) -> None:
        self.stored, self.given, self.catalog = stored, units, catalog
        self.units: list[UnitEntry] = [
            {**one, "platform": catalog.merged.get(one["platform"], one["platform"])} for one in units
        ]
        self.faults: list[tuple[str, str]] = []

    def followed(self) -> list[UnitEntry]:
        """A unit that the write itself edits is left as it is."""
        return [
            {**unit, "loadout": self._load(given, unit), "aboard": self._aboard(given, unit)}
            if given in self.stored
            else unit
            for given, unit in zip(self.given, self.units, strict=True)
        ]

    def _load(self, was: UnitEntry, unit: UnitEntry) -> str | None:
        old, new = self.catalog.before(was["platform"]), self.catalog.get(unit["platform"])
        index = chosen_load(old, was["loadout"]) if old and was["loadout"] else None
        if not (old and new and was["loadout"]) or index is None:
            return was["loadout"]
        twin = paired(old["loadouts"], new["loadouts"], *_LOAD_LIKENESSES).get(index)
        if twin is None:
            lost = quoted(load_names(old)[index])
            self.faults.append((was["platform"], f"its {old['name']} would lose the ordnance load {lost}."))
            return was["loadout"]
        spellings = was["loadout"], load_names(new)[twin], str(twin + 1)
        return next((one for one in spellings if chosen_load(new, one) == twin), spellings[-1])

    def _aboard(self, was: UnitEntry, unit: UnitEntry) -> str | None:
        index = carrier_of(was, self.given, self._old_name) if was["aboard"] else None
        if index is None or carrier_of(unit, self.units, self._new_name) == index:
            return was["aboard"]
        name = goes_by(self.units[index], self._new_name)
        rival = carrier_of({**unit, "aboard": name}, self.units, self._new_name)
        if rival is not None and rival != index:
            ships = self.given[index], self.given[rival]
            renamed = next((one for one in ships if goes_by(one, self._old_name) != name), ships[0])
            reason = (
                f"{unit['side']} would have two ships called {quoted(name)}, and aircraft aboard the second."
            )
            self.faults.append((renamed["platform"], f"{reason} Give the ships names of their own first."))
        return name

    def _old_name(self, reference: str) -> str:
        return str((self.catalog.before(reference) or self.catalog.get(reference) or {}).get("name", ""))

    def _new_name(self, reference: str) -> str:
        return str((self.catalog.get(reference) or self.catalog.before(reference) or {}).get("name", ""))


_LOAD_LIKENESSES: list[Callable[[int, Loadout], object]] = [
    lambda _, load: load,
    lambda index, load: (index, load["weapons"]),
    lambda _, load: fold(load["name"]) if load["name"] else None,
    lambda _, load: load["weapons"],
    lambda _, load: {store["weapon"] for store in load["weapons"]},
    lambda index, load: None if load["name"] else index,
]


def renamed_sides(before: Record, force: Record) -> dict[str, str]:
    """Each earlier side's name now, by its folded name then."""
    old: list[SideEntry] = before["sides"]
    new: list[SideEntry] = force["sides"]
    pairs = paired(
        old,
        new,
        lambda index, side: (index, side["orders"]) if side["orders"] else None,
        lambda _, side: fold(side["name"]),
        lambda index, _: index,
    )
    return {fold(old[one]["name"]): new[other]["name"] for one, other in pairs.items()}


def follow_within_force(force: Record, before: Record) -> None:
    """Carry a new name for a side or a ship to wherever else the same force uses the old one."""
    sides, new = renamed_sides(before, force), [fold(side["name"]) for side in force["sides"]]
    kept = [unit | {"side": sides.get(fold(unit["side"]), unit["side"])} for unit in before["units"]]
    units = [
        unit | {"side": sides.get(fold(unit["side"]), unit["side"])}
        if unit in before["units"] or fold(unit["side"]) not in new
        else unit
        for unit in force["units"]
    ]
    twins = paired(kept, units, lambda _, unit: unit, *map(_apart_from, ["side", "name"]))
    edits = [(kept[one], units[other]) for one, other in twins.items()]
    force["sides"] = [side | {"name": _moved_to(side["name"], edits, units, new)} for side in force["sides"]]
    force["units"] = [unit | {"aboard": _still_aboard(unit, edits, units)} for unit in units]


def _apart_from(member: str) -> Callable[[int, Record], object]:
    return lambda _, unit: unit | {member: None}


def _moved_to(side: str, edits: list[_UnitEdit], units: list[UnitEntry], listed: list[str]) -> str:
    """A side's name, or the new one that all its units have been given."""
    names = {now["side"] for was, now in edits if fold(was["side"]) == fold(side)}
    is_deserted = all(fold(unit["side"]) != fold(side) for unit in units)
    return min(names) if is_deserted and len(names) == 1 and fold(min(names)) not in listed else side


def _still_aboard(unit: UnitEntry, edits: list[_UnitEdit], units: list[UnitEntry]) -> str | None:
    def is_named(ship: UnitEntry) -> bool:
        if not ship["name"]:
            return False
        return ship["side"] == unit["side"] and fold(ship["name"]) == fold(unit["aboard"] or "")

    renamed = (now["name"] for was, now in edits if is_named(was) and now["name"])
    return unit["aboard"] if any(map(is_named, units)) else next(renamed, unit["aboard"])
