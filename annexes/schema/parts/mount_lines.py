"""Converting between a mount, which holds references, and its weapon line, which holds names."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import rules
from annexes.fields import NAME
from annexes.models import Mount, MountLoad
from annexes.problems import FieldPath, Kind
from annexes.schema.parts.base import Linker
from annexes.schema.parts.fittings import Fittings, Links, annex_letter
from rules.records import Record

WEAPONS = Links(Mount, exclude="director")
LOADS = Fittings(MountLoad, "weapon", "loads", "Loads", "The missiles or torpedoes that each mount carries.")

_BY_NAME = tuple(name for name in WEAPONS.among if name != "aircraft")
_SYSTEMS = (*WEAPONS.among, *LOADS.links.among, "directors")


def format_line(mount: Record, name_of: Callable[[str], str]) -> str:
    """Return the mount as a weapon line (2.2.1.5). `name_of` gives the name for a reference."""
    letters = [annex_letter(mount["weapon"])] if mount["weapon"] else []
    letters += [annex_letter(load["weapon"]) for load in mount["loads"]]
    director = mount["director"]
    return _write_weapon_line_cached(
        arcs=tuple(map(tuple, mount["arcs"])),
        barrels=mount["barrels"],
        rotary=mount["rotary"],
        count=mount["count"],
        name=mount["name"] or "",
        pad=mount["pad"],
        loads=tuple(rules.Counted(load["count"], name_of(load["weapon"])) for load in mount["loads"]),
        director=director and rules.Counted(director["count"], name_of(f"directors/{director['key']}")),
        shared_directors=tuple(mount["shared_directors"]),
        rate_of_fire=mount.get("rate_of_fire"),
        annexes=tuple(dict.fromkeys(letters)),
    )


@lru_cache(maxsize=8192)
def _write_weapon_line_cached(**parts: Any) -> str:
    return rules.write_weapon_line(rules.WeaponLine(**parts))


def parse_line(text: str, linker: Linker) -> rules.WeaponLine:
    """Parse a weapon line, using the linker's arcs and system names, or raise `WeaponLineError`."""
    return rules.parse_weapon_line(
        text, arcs=linker.tables.arcs, is_known=lambda name: linker.knows(name, _SYSTEMS)
    )


def mount_from_line(text: str, path: FieldPath, linker: Linker) -> Record:
    """Parse a weapon line into a mount, with its weapon, loads and director resolved to references."""
    line = parse_line(text, linker)
    for notice in line.notices:
        linker.notice(path, notice, Kind.UNEVEN_ARCS)
    letters = [letter for letter in line.annexes if letter != "C"]
    loads = []
    for index, load in enumerate(line.loads):
        hints = [letters[index]] if len(letters) == len(line.loads) else letters
        loads.append({"count": load.count, "weapon": linker.find(load.name, LOADS.links.among, path, hints)})
    mount = {
        "id": None,
        "line": text,
        "arcs": [list(arcs) for arcs in line.arcs],
        "barrels": line.barrels,
        "rotary": line.rotary,
        "count": line.count,
        "name": NAME.convert(line.name),
        "pad": line.pad,
        "weapon": None,
        "loads": loads,
        "director": line.director and resolve_director(line.director.count, line.director.name, path, linker),
        "shared_directors": list(line.shared_directors),
        "rate_of_fire": line.rate_of_fire,
    }
    return mount | {"weapon": named_weapon(mount, path, linker, line.annexes)}


def resolve_director(count: int, name: str, path: FieldPath, linker: Linker) -> Record:
    """Return {"count", "key"} for the named director. The linker reports a name that it cannot find."""
    return {"count": count, "key": linker.find(name, ["directors"], path).key}


def named_weapon(mount: Record, path: FieldPath, linker: Linker, letters: tuple[str, ...] = ()) -> str | None:
    """Return the reference of the weapon that the mount is named for, or None for a launcher or no name."""
    if not mount["name"]:
        return None
    if mount["loads"] and not mount["pad"] and not ("C" in letters and linker.knows(mount["name"], ["guns"])):
        return None
    return linker.find(mount["name"], weapon_collections(mount), path, () if mount["loads"] else letters)


def weapon_collections(mount: Record) -> tuple[str, ...]:
    """Return the collections in which the mount's name is looked up."""
    return ("aircraft",) if mount["pad"] else ("guns",) if mount["loads"] else _BY_NAME
