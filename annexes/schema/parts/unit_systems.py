"""Finding the weapons and sensors that a unit's line names, among those of its class first."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from annexes.problems import FieldPath
from annexes.schema.parts.base import Linker
from rules.errors import quoted
from rules.fitted_systems import mount_systems, systems_of
from rules.messages import Message, join_messages
from rules.names import did_you_mean, fold, has_words
from rules.records import Record
from rules.references import Reference

SHIP_ROUNDS = ("missiles", "asw-weapons", "torpedoes", "nuclear-weapons")
AIRCRAFT_STORES = ("air-ordnance", "air-to-air-missiles", "torpedoes", "asw-weapons", "nuclear-weapons")


class ClassSystems:
    """The systems of one unit's class, by what players call them. `stored` is the unit before this write."""

    def __init__(self, platform: str, stored: Record, linker: Linker) -> None:
        self.record, self.stored, self.linker = linker.record(platform), stored, linker
        self.is_ship = Reference(platform).collection == "ships"
        self.weapon_collections = SHIP_ROUNDS if self.is_ship else AIRCRAFT_STORES
        self._has: dict[str, bool] = {}

    @cached_property
    def fitted(self) -> list[str]:
        """Return the references of what a unit of the class may be without."""
        return systems_of(self.record)

    @cached_property
    def carried(self) -> list[str]:
        """Return the references of a ship's rounds, or of the weapons in an aircraft's listed loads."""
        stores = (store["weapon"] for load in self.record.get("loadouts", ()) for store in load["weapons"])
        weapons = dict.fromkeys([*self.fitted, *stores])
        return [weapon for weapon in weapons if Reference(weapon).collection in self.weapon_collections]

    def has_system(self, name: str) -> bool:
        """Return True if the name fits any of the class's systems. It caches, as a line asks often."""
        if name not in self._has:
            self._has[name] = bool(self._called(name, self.fitted) or self._loosely_called(name, self.fitted))
        return self._has[name]

    def knows_weapon(self, name: str) -> bool:
        """Return True if the name fits a weapon of the class, or one in the catalog that it could carry."""
        is_carried = self._called(name, self.carried) or self._loosely_called(name, self.carried)
        return bool(is_carried) or self.linker.knows(name, self.weapon_collections)

    def find_systems(
        self, name: str, member: str, among: Sequence[str], path: FieldPath, rounds: Sequence[str] = ()
    ) -> list[str]:
        """Return the systems that a name in the list `member` means, among the class's and her own `rounds`.

        A name gives several only if they are one thing: a set that is a radar and a director, or a launcher.
        If it fits none, or several things, report an error and return [].
        """
        if Reference(name).collection in among:
            return [found] if (found := self.linker.find(name, among, path)) else []
        named = self._called(name, self.stored.get(member, ()), aliases=False)
        named = named or self._called(name, [*self.fitted, *rounds])
        if named and len({Reference(system).collection for system in named}) == len(named):
            return named
        mounted = [] if named else self._on_mounts_called(name)
        if mounted and (elsewhere := self._also_on_other_mounts(name, mounted)):
            weapon = self.linker.name_of(elsewhere[0])
            text = f"Other mounts than {quoted(name)} fire {weapon} too, so a unit cannot lose just that one."
            self.linker.error(path, f"{text} Name the weapon, or say how many rounds she has.")
            return []
        matches = named or mounted or self._loosely_called(name, self.fitted)
        is_one_set = len({fold(self.linker.name_of(system)) for system in matches}) == 1 and not named
        if mounted or is_one_set:
            return matches
        if matches:
            self._report_several(name, matches, path)
        elif self.record:
            names = [*dict.fromkeys(map(self.linker.name_of, self.fitted))]
            hint = did_you_mean(name, names) or (f" It has {', '.join(names[:20])}." if names else "")
            self.linker.error(path, f"{self.record['name']} has no {quoted(name)}.{hint}")
        return []

    def find_weapon(
        self, name: str, path: FieldPath, letters: Sequence[str] = (), replaced: Collection[str] = ()
    ) -> str:
        """Return the weapon that a name means: the class's own variant, unless that is `replaced`.

        Report an error and return "" if there is none, or several.
        """
        if Reference(name).collection in {*SHIP_ROUNDS, *AIRCRAFT_STORES}:
            # The force's check says why the unit cannot carry one of the wrong annex.
            return self.linker.find(name, [Reference(name).collection], path)
        carried = [weapon for weapon in self.carried if weapon not in replaced]
        held = [store["weapon"] for store in self.stored.get("weapons", ())]
        matches = self._called(name, held, aliases=False) or self._called(name, carried)
        # An aircraft's own load is often what its listed loads lack, so the catalog's names come first.
        if not matches and (self.is_ship or not self.linker.knows(name, self.weapon_collections)):
            matches = self._loosely_called(name, carried)
        if letters or not matches:
            return self.linker.find(name, self.weapon_collections, path, letters)
        if len(matches) > 1:
            self._report_several(name, matches, path)
            return ""
        return matches[0]

    def _called(self, name: str, systems: Iterable[str], *, aliases: bool = True) -> list[str]:
        """Return the systems that have this reference or name, or else this key, or else this alias."""
        records = {system: record for system in systems if (record := self.linker.record(system))}
        folded = fold(name)
        return (
            [system for system, record in records.items() if name == system or fold(record["name"]) == folded]
            or [system for system, record in records.items() if record["key"] == name]
            or [
                system
                for system, record in records.items()
                if aliases and folded in map(fold, record["aliases"])
            ]
        )

    def _loosely_called(self, name: str, systems: Sequence[str]) -> list[str]:
        """Return the systems on a mount of this name, or else with these words in their or its name."""
        if mounted := [system for system in self._on_mounts_called(name) if system in systems]:
            return mounted
        records = {system: self.linker.record(system) for system in systems}
        named = [
            system
            for system, record in records.items()
            if record and any(has_words(text, name) for text in [record["name"], *record["aliases"]])
        ]
        return named or [system for system in self._on_mounts_called(name, loosely=True) if system in systems]

    def _on_mounts_called(self, name: str, *, loosely: bool = False) -> list[str]:
        """Return the weapons and rounds of the mounts that have this name or, `loosely`, these words."""
        mounts = (
            mount
            for mount in self.record.get("mounts", ())
            if mount["name"] and (has_words(mount["name"], name) if loosely else _is_called(mount, name))
        )
        return list(dict.fromkeys(system for mount in mounts for system in mount_systems(mount)))

    def _also_on_other_mounts(self, name: str, systems: Collection[str]) -> list[str]:
        """Return those of the systems that a mount of another name has too."""
        others = (mount for mount in self.record["mounts"] if not _is_called(mount, name))
        return [system for mount in others for system in mount_systems(mount) if system in systems]

    def _report_several(self, name: str, matches: Iterable[str], path: FieldPath) -> None:
        choices = join_messages(sorted(map(Reference, matches)))
        text = "{} fits several systems of {}: {}. Name one of them."
        self.linker.error(path, Message(text, quoted(name), self.record["name"], choices))


def _is_called(mount: Record, name: str) -> bool:
    return fold(mount["name"] or "") == fold(name)
