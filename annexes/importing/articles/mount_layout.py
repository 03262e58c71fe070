"""Builds weapon lines for an article's launchers. Arcs are guessed, since an article gives none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import rules
from annexes.importing.articles.armament import Launcher
from annexes.importing.articles.equipment import FittedSystem
from annexes.importing.articles.matching import Matcher, NamedSystem
from rules.harpoon.weapon_line_parser import MOST_BARRELS
from rules.names import fold

_MAIN_GUN_MM = 57

_MOST_VERTICAL_BLOCKS = 6
"""A larger number of vertical launchers counts their cells."""

_SELF_GUIDED = ("IRH", "TARH", "I/TARH", "I/TIRH", "I", "unguided")


@dataclass(frozen=True)
class PlacedMount:
    """A weapon line, with the launcher and director that it was built from."""

    line: rules.WeaponLine
    launcher: Launcher
    director: FittedSystem | None = None

    @property
    def systems(self) -> list[NamedSystem]:
        """Return the weapons that the mount fires, and its director if it has one."""
        directors = [self.director.system] if self.director and self.director.system else []
        return [*(system for system, _ in self.launcher.loads), *directors]


def place_launchers(
    launchers: Sequence[Launcher], directors: Sequence[FittedSystem], matcher: Matcher, *, submarine: bool
) -> list[PlacedMount]:
    """Return a weapon line for each launcher, with guessed arcs and, unless on a submarine, directors."""
    lines = [PlacedMount(_build_weapon_line(launcher, submarine), launcher) for launcher in launchers]
    return lines if submarine else _assign_directors(lines, list(directors), matcher)


def _build_weapon_line(launcher: Launcher, submarine: bool) -> rules.WeaponLine:
    """Return the launcher's weapon line, with guessed arcs and no director. It may amend the launcher."""
    mounts, barrels = _count_mounts_and_barrels(launcher, submarine)
    barrels = barrels and min(barrels, MOST_BARRELS)
    first = launcher.loads[0][0]
    arcs = _guess_arcs(launcher, mounts, submarine)
    if launcher.kind == "guns":
        rotary = launcher.is_rotary
        return rules.WeaponLine(arcs, None if rotary else barrels or 1, rotary, mounts, first.name)
    loads = {system.name: count for system, count in launcher.loads}
    unshared = (launcher.counts.rounds or mounts * (barrels or 1)) - sum(filter(None, loads.values()))
    share = unshared // max(1, list(loads.values()).count(None))
    counted = tuple(rules.Counted(max(1, (count or share) // mounts), name) for name, count in loads.items())
    name = launcher.name or f"{first.name} launcher"
    return rules.WeaponLine(arcs, barrels, False, mounts, name, None, counted)


def _count_mounts_and_barrels(launcher: Launcher, submarine: bool) -> tuple[int, int | None]:
    """Return the number of mounts and the barrels of each. This may amend the launcher's counts and loads.

    A bare number of tubes or canisters is split between the sides.
    """
    counts, facts = launcher.counts, launcher.loads[0][0].facts
    if launcher.is_vertical and (counts.mounts or 0) > _MOST_VERTICAL_BLOCKS and not counts.barrels:
        return 1, counts.mounts
    if launcher.kind == "asw-weapons" and facts.get("kind") == "mortar":
        counts.barrels = counts.barrels or facts.get("salvo")
    if counts.pieces is None:
        mounts, rounds = counts.mounts or 1, counts.rounds or launcher.loads[0][1] or 0
        if rounds % mounts and rounds <= 24 and launcher.kind == "missiles":
            # A number that the launchers cannot share is what each of them holds.
            rounds, launcher.loads[0] = rounds * mounts, (launcher.loads[0][0], rounds * mounts)
            counts.rounds, counts.barrels = rounds, counts.barrels or rounds // mounts
        is_ready = launcher.kind == "missiles" and (launcher.is_vertical or rounds <= 8 * mounts)
        per_mount = rounds // mounts if is_ready and rounds % mounts == 0 and rounds else None
        return mounts, counts.barrels or per_mount
    is_tubes = bool(re.search(r"(?i)tube|cell|catapult", launcher.text))
    if launcher.is_vertical or (submarine and (is_tubes or facts.get("role") == "SSM")):
        return 1, counts.pieces
    if launcher.kind == "asw-weapons" and facts.get("kind") != "standoff":
        return counts.pieces, counts.barrels
    if "SAM" in (facts.get("role") or "") or submarine:
        # They are the missiles or torpedoes aboard, and the line does not say what fires them.
        counts.rounds = counts.rounds or counts.pieces
        return 1, None
    return (2, counts.pieces // 2) if counts.pieces % 2 == 0 else (counts.pieces, 1)


def _guess_arcs(launcher: Launcher, mounts: int, submarine: bool) -> tuple[tuple[str, ...], ...]:
    """Return the arcs of each mount, from where such a weapon usually stands."""
    facts = launcher.loads[0][0].facts
    is_main = (facts.get("caliber_mm") or 0) >= _MAIN_GUN_MM or "SAM" in (facts.get("role") or "")
    places: list[tuple[str, ...]]
    is_depth_charge = facts.get("kind") == "depth-charge"
    if launcher.is_vertical or is_depth_charge or (submarine and launcher.kind != "torpedoes"):
        places = [()]
    elif submarine:
        places = [("PB", "SB")]
    elif is_main or (launcher.is_rotary and mounts < 3):
        places = [("A",)] if launcher.is_rotary and mounts == 1 else [("F",), ("A",)]
    elif launcher.kind == "asw-weapons" and (mounts < 3 or mounts % 2):
        places = [("F",)]
    else:
        places = [("P",), ("S",)] if mounts % 2 == 0 else [("P", "S") if launcher.kind != "guns" else ("A",)]
    return tuple(sorted((places[index % len(places)] for index in range(mounts)), key=places.index))


def _assign_directors(
    lines: list[PlacedMount], spares: list[FittedSystem], matcher: Matcher
) -> list[PlacedMount]:
    """Give each line, in place, a director that names its weapon, or if needed a spare or its usual one."""
    wanting = [index for index, mount in enumerate(lines) if _needs_director(mount.launcher)]
    wanting.sort(key=lambda index: lines[index].launcher.kind == "guns")
    chosen: dict[int, FittedSystem] = {}
    for index, mount in enumerate(lines):
        weapon = mount.launcher.loads[0][0]
        naming = (spare for spare in spares if _mentions_weapon(_director_text(spare), weapon))
        if director := next(naming, None):
            chosen[index] = spares.pop(spares.index(director))
    for index in (index for index in wanting if index not in chosen):
        launcher = lines[index].launcher
        is_gun = launcher.kind == "guns"
        suited = [
            spare for spare in spares if spare.system and (is_gun or spare.system.facts.get("mode") != "S")
        ]
        if suited:
            chosen[index] = spares.pop(spares.index(suited[0]))
        elif not is_gun and (usual := _usual_director(launcher.loads[0][0], matcher)):
            chosen[index] = FittedSystem(usual, 1, "", launcher.lines[0])
    for index, director in chosen.items():
        if director.system:
            line = replace(lines[index].line, director=rules.Counted(director.count, director.system.name))
            lines[index] = PlacedMount(line, lines[index].launcher, director)
    return lines


def _needs_director(launcher: Launcher) -> bool:
    """Return True for a main gun, or a launcher of SAMs that do not guide themselves."""
    weapons = [system.facts for system, _ in launcher.loads]
    if launcher.kind == "guns":
        return (weapons[0].get("caliber_mm") or 0) >= _MAIN_GUN_MM
    sams = [facts for facts in weapons if "SAM" in (facts.get("role") or "")]
    return any(facts.get("guidance") not in _SELF_GUIDED for facts in sams)


def _director_text(director: FittedSystem) -> str:
    """Return the director's text in the article and its `controls` field, which may name its weapons."""
    controls = director.system.facts.get("controls") if director.system else None
    return f"{director.text} {controls or ''}"


def _mentions_weapon(text: str, weapon: NamedSystem) -> bool:
    """Return True if the text has the weapon's name, an alias or its caliber."""
    names = [weapon.name, *weapon.facts.get("aliases", ())]
    size = weapon.facts.get("caliber_mm")
    is_named = any(len(fold(name)) > 3 and fold(name) in fold(text) for name in names)
    return is_named or bool(size and f"{size:.0f}mm" in fold(text))


def _usual_director(weapon: NamedSystem, matcher: Matcher) -> NamedSystem | None:
    """Return the catalog's first director whose `controls` field mentions the weapon, or None."""
    for reference, document in matcher.documents.items():
        if reference.startswith("directors/") and _mentions_weapon(document["controls"] or "", weapon):
            return matcher.known_system(reference)
    return None
