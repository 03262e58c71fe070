"""Which mounts hold the rounds that a force gives one ship."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.harpoon.mounts import fired_by
from rules.harpoon.units.condition import Lookup, UnitCondition, record_name
from rules.records import Record
from rules.records.parts import Mount
from rules.references import Reference

# The annexes of a ship's rounds, each with the field that says what one is for.
_PURPOSES = {"missiles": "role", "asw-weapons": "kind", "torpedoes": "targets", "nuclear-weapons": None}


@dataclass
class Stowage:
    rounds: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    """The rounds in each mount, by the line's id and the weapon. It has only the weapons of the condition."""
    faults: list[str] = field(default_factory=list)
    """Why some rounds have no place."""
    warnings: list[str] = field(default_factory=list)


def stow_rounds(ship: Record, condition: UnitCondition, lookup: Lookup) -> Stowage:
    """Spread each of a ship's totals over the mounts that fire it, or that can take it if her class has none.

    Such a round replaces the one that she is without, or else shares the only launcher of its kind.
    """
    stower = _Stower(ship, condition, lookup)
    # Her class's own rounds come first, since they leave the room that others take.
    for weapon, total in sorted(condition.rounds, key=lambda entry: not stower.lines_of(entry[0])):
        stower.stow(weapon, total)
    return stower.stowage


def spread(total: int, shares: Sequence[int]) -> list[int]:
    """Divide a total in proportion to the shares. The largest remainders get the rest, the first on a tie."""
    parts = [divmod(total * share, sum(shares)) for share in shares]
    by_remainder = sorted(range(len(parts)), key=lambda index: -parts[index][1])
    favored = set(by_remainder[: total - sum(whole for whole, _ in parts)])
    return [whole + (index in favored) for index, (whole, _) in enumerate(parts)]


@dataclass
class _Stower:
    """Places one ship's rounds, and collects faults and warnings on the way."""

    ship: Record
    condition: UnitCondition
    lookup: Lookup
    stowage: Stowage = field(default_factory=Stowage)

    def lines_of(self, *weapons: str) -> list[Mount]:
        """Return the class's weapon lines that fire any of these weapons."""
        return [
            line for line in self.ship.get("mounts") or () if not fired_by(line).keys().isdisjoint(weapons)
        ]

    def stow(self, weapon: str, total: int) -> None:
        """Place all that she has of one weapon, or else add a fault."""
        name, collection = self._name(weapon), Reference(weapon).collection
        if collection == "guns":
            self._refuse(f"{name} is a gun, and guns keep no count of rounds.")
        elif collection not in _PURPOSES:
            self._refuse(f"{name} is for aircraft, and no ship's launcher takes it.")
        elif weapon in self.condition.without:
            self._refuse(f"{self.ship['name']} cannot both have rounds of {name} and be without it.")
        elif lines := self.lines_of(weapon):
            self._stow_listed(weapon, total, lines)
        elif not total:
            self._refuse(f"{self.ship['name']} has no {name}, so leave out 0 {name}.")
        elif lines := self._find_launchers(weapon, total):
            room = [max(free, 0) for line in lines for free in self._room(line)]
            self._place(weapon, total, lines, room if any(room) else [1] * len(room))

    def _stow_listed(self, weapon: str, total: int, lines: Sequence[Mount]) -> None:
        """Place a round that her class lists, with a warning if she has more than it is known to hold."""
        shares = [_capacity(line, weapon) for line in lines for _ in range(line["count"])]
        if total > sum(shares) and all(fired_by(line)[weapon] for line in lines):
            warning = f"{self.ship['name']} holds {sum(shares)} {self._name(weapon)}, and is given {total}."
            self.stowage.warnings.append(warning)
        self._place(weapon, total, lines, shares)

    def _place(self, weapon: str, total: int, lines: Sequence[Mount], shares: Sequence[int]) -> None:
        """Spread a total over the mounts of these lines. `shares` has one figure for each mount."""
        counts = iter(spread(total, shares))
        for line in lines:
            held = tuple(next(counts) for _ in range(line["count"]))
            self.stowage.rounds.setdefault(line["id"], {})[weapon] = held

    def _find_launchers(self, weapon: str, total: int) -> list[Mount]:
        """Return the lines that take a round which her class does not list, or none, after adding a fault."""
        listed = dict.fromkeys(listed for line in self.ship.get("mounts") or () for listed in fired_by(line))
        rounds = [reference for reference in listed if Reference(reference).collection in _PURPOSES]
        absent = [reference for reference in rounds if reference in self.condition.without]
        if replaced := self._most_alike(weapon, absent):
            return self._replace(weapon, total, replaced)
        if alike := self._most_alike(weapon, rounds):
            return self._share(weapon, total, alike)
        if absent:
            return self._replace(weapon, total, absent)
        advice = f"Write without and the round that it replaces: {self._either(rounds)}."
        advice = advice if rounds else "Add a mount for it to a variant of the class."
        return self._refuse(f"{self.ship['name']} has no launcher for {self._name(weapon)}. {advice}")

    def _replace(self, weapon: str, total: int, absent: Sequence[str]) -> list[Mount]:
        """Return the lines of the `absent` rounds, if they are one launcher. Warn of a doubtful fit."""
        lines, name, ship = self.lines_of(*absent), self._name(weapon), self.ship["name"]
        if len(absent) > 1 and not _is_one_launcher(lines):
            return self._refuse(
                f"On {ship}, {name} could replace {self._either(absent)}. Write without for the one that"
                " it replaces, and 0 rounds for any other."
            )
        if not self._most_alike(weapon, absent):
            warning = f"On {ship}, {name} replaces {self._either(absent)}, which is not of its kind."
            self.stowage.warnings.append(warning)
        if total > (room := self._total_room(lines)):
            self.stowage.warnings.append(f"{ship} has room for {room} {name}, and is given {total}.")
        return lines

    def _share(self, weapon: str, total: int, alike: Sequence[str]) -> list[Mount]:
        """Return the lines of the `alike` rounds, if they are one launcher and have room."""
        lines, name, ship = self.lines_of(*alike), self._name(weapon), self.ship["name"]
        choices = " or ".join(f"without {self._name(reference)}" for reference in alike)
        if not _is_one_launcher(lines):
            return self._refuse(
                f"{ship} has more than one launcher that could take {name}. Write {choices} to say what it"
                " replaces."
            )
        if total > (room := self._total_room(lines)):
            return self._refuse(
                f"{ship} has room for {room or 'no'} {name} beside her {self._either(alike)}. Write"
                f" {choices} if it is replaced, or give her fewer of it."
            )
        return lines

    def _most_alike(self, weapon: str, rounds: Sequence[str]) -> list[str]:
        """Return the rounds that have the weapon's annex and purposes, or else those that share a purpose."""
        wanted = self._purposes(weapon)
        overlapping = [reference for reference in rounds if wanted & self._purposes(reference)]
        return [reference for reference in overlapping if self._purposes(reference) == wanted] or overlapping

    def _purposes(self, weapon: str) -> set[tuple[str, str]]:
        """Return (annex, purpose) for each thing that a round is known to be for."""
        collection = Reference(weapon).collection
        purpose_field = _PURPOSES[collection]
        purpose = (self.lookup(weapon) or {}).get(purpose_field) or "" if purpose_field else "any"
        parts = ["surface", "submarine"] if purpose == "both" else purpose.split("/")
        return {(collection, part) for part in parts if part}

    def _room(self, line: Mount) -> list[int]:
        """Return how many more rounds each mount of the line can hold. An overfull one has less than none."""
        placed = self.stowage.rounds.get(line["id"], {})
        rounds = [weapon for weapon in fired_by(line) if Reference(weapon).collection in _PURPOSES]
        changed = [weapon for weapon in rounds if weapon in placed or weapon in self.condition.without]
        freed = sum(_capacity(line, weapon) for weapon in changed)
        return [freed - sum(held[mount] for held in placed.values()) for mount in range(line["count"])]

    def _total_room(self, lines: Sequence[Mount]) -> int:
        return max(0, sum(sum(self._room(line)) for line in lines))

    def _refuse(self, fault: str) -> list[Mount]:
        """Add a fault, and return no lines."""
        self.stowage.faults.append(fault)
        return []

    def _name(self, reference: str) -> str:
        return record_name(reference, self.lookup)

    def _either(self, references: Sequence[str]) -> str:
        return " or ".join(map(self._name, references))


def _capacity(line: Mount, weapon: str) -> int:
    """Return what one of the class's mounts holds of a weapon. With no count, that is one in each tube."""
    return fired_by(line)[weapon] or line.get("barrels") or 1


def _is_one_launcher(lines: Sequence[Mount]) -> bool:
    """Return True if the lines all fire the same rounds, as bow and stern tubes may."""
    return len({frozenset(fired_by(line)) for line in lines}) == 1
