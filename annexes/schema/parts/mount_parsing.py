"""Parsing a mount that is given as a line, as parts or as both, and keeping its id through edits."""

import re
from collections.abc import Callable
from typing import Any

import rules
from annexes.fields import Declared, Flag, GroupField, ListOf, Text, Whole
from annexes.models import Mount
from annexes.problems import FieldPath, InvalidValue
from annexes.schema.parts import mount_lines
from annexes.schema.parts.base import Linker
from annexes.schema.parts.mount_lines import LOADS
from rules.errors import quoted
from rules.names import fold
from rules.records import Record

_ID = r"m[1-9]\d{0,5}"
_WITH_ID = re.compile(rf"({_ID}) ?: ?(.+)")


def _mount_field(name: str) -> Declared:
    field = Mount._meta.get_field(name)
    assert isinstance(field, Declared)
    return field


SHAPE = GroupField(
    id=Text("Id", "Stays with the mount through edits.", pattern=(_ID, "m and a number, such as m3")),
    line=Text("Line", "The mount in the notation of 2.2.1.5.", max_length=1000),
    arcs=_mount_field("arcs"),
    barrels=_mount_field("barrels"),
    rotary=Flag("Rotary", str(_mount_field("rotary").help_text)),
    count=Whole("Count", str(_mount_field("count").help_text), minimum=1, maximum=1000),
    name=_mount_field("name"),
    pad=_mount_field("pad"),
    weapon=Text(
        "Weapon", "`collection/key` of what the mount's name stands for: a gun, or a pad's helicopter."
    ),
    loads=ListOf("Loads", str(LOADS.help_text), item=LOADS.shape, most=50),
    director=GroupField(
        required=False,
        count=Whole("Count", "How many; 1 if left out.", minimum=1, maximum=100),
        key=Text("Key", "Its key in Annex K. A name will do.", required=True),
    ),
    shared_directors=_mount_field("shared_directors"),
    rate_of_fire=_mount_field("rate_of_fire"),
)
_PARTS = [name for name in SHAPE.members if name not in {"id", "line"}]
_BLANK: Record = SHAPE.accept({})


def parse_mount(item: Any, stored: list[Record], path: FieldPath, linker: Linker) -> Record:
    """Parse a line or an object into a mount. If both its line and its parts changed, they must agree."""
    if isinstance(item, str):
        match = _WITH_ID.fullmatch(item)
        mount_id, line = match.groups() if match else (None, item)
        return _from_line(line, stored, path, linker) | {"id": mount_id}
    entered = SHAPE.accept(item)
    before = next((mount for mount in stored if mount["id"] == entered["id"]), None)
    before = before or next((mount for mount in stored if mount["line"] == entered["line"]), _BLANK)
    edits = {name: entered[name] for name in _PARTS if name in item and entered[name] != before[name]}
    new_line = entered["line"] not in {None, before["line"]}
    if not edits and not new_line and before is _BLANK:
        raise InvalidValue("needs a line, or parts such as a name.")
    if not edits:
        mount = _from_line(entered["line"], stored, (*path, "line"), linker) if new_line else before
    elif new_line:
        mount = _from_line_and_parts(entered["line"], edits, before, path, linker)
    else:
        mount = _from_parts(edits, before, path, linker)
    return mount | {"id": entered["id"]}


def _from_line(line: str, stored: list[Record], path: FieldPath, linker: Linker) -> Record:
    """Return the stored mount with this line, or parse it. If it is bad, report it and return `_BLANK`."""
    if same := next((mount for mount in stored if mount["line"] == line), None):
        return same
    try:
        return mount_lines.mount_from_line(line, path, linker)
    except rules.WeaponLineError as error:
        linker.error(path, str(error))
        return _BLANK


def _from_parts(edits: Record, before: Record, path: FieldPath, linker: Linker) -> Record:
    """Return the mount `before` with the edited parts applied, resolved and validated."""
    mount = before | edits
    mount["rotary"], mount["count"] = bool(mount["rotary"]), mount["count"] or len(mount["arcs"]) or 1
    mount["arcs"] = _arcs_per_mount(mount)
    mount["loads"] = LOADS.parse_nested(mount["loads"], (*path, "loads"), linker)
    if director := mount["director"]:
        count, key = director["count"] or 1, director["key"]
        mount["director"] = mount_lines.resolve_director(count, key, (*path, "director"), linker)
    if edits.get("weapon"):
        collections = mount_lines.weapon_collections(mount)
        mount["weapon"] = linker.find(edits["weapon"], collections, (*path, "weapon"))
    elif {"name", "pad", "weapon"} & edits.keys() or bool(mount["loads"]) != bool(before["loads"]):
        mount["weapon"] = mount_lines.named_weapon(mount, (*path, "name"), linker)
    _check_round_trip(mount, linker)
    return mount


def _arcs_per_mount(mount: Record) -> list[list[str]]:
    """Return one list of arcs for each mount. Fewer entries are spread evenly, as in a line."""
    arcs: list[list[str]] = mount["arcs"] or [[]]
    if mount["pad"]:
        return []
    if all(entry == arcs[0] for entry in arcs):
        arcs = arcs[:1]
    if mount["count"] % len(arcs):
        raise InvalidValue(
            f"must have one entry for each of the {mount['count']} mounts, not {len(arcs)}.", "arcs"
        )
    return [entry for entry in arcs for _ in range(mount["count"] // len(arcs))]


def _check_round_trip(mount: Record, linker: Linker) -> None:
    """Raise `InvalidValue` unless the mount's parts can be written as a line that parses back to them."""
    bare = mount | {"weapon": None, "loads": [load | {"weapon": "missiles/any"} for load in mount["loads"]]}
    try:
        line = mount_lines.parse_line(mount_lines.format_line(bare, lambda reference: "any"), linker)
    except rules.WeaponLineError as error:
        raise InvalidValue(f"cannot be written as a weapon line: {error.message}") from None
    read_back = {
        "arcs": [list(arcs) for arcs in line.arcs],
        "barrels": line.barrels,
        "rotary": line.rotary,
        "shared_directors": list(line.shared_directors),
    }
    for name, value in read_back.items():
        if value != mount[name]:
            raise InvalidValue("does not go with the mount's other parts.", name)
    if bool(line.director) != bool(mount["director"]):
        raise InvalidValue("does not go with the mount's other parts.", "director")


def _from_line_and_parts(line: str, edits: Record, before: Record, path: FieldPath, linker: Linker) -> Record:
    """Return the mount when both line and parts changed. Raise `InvalidValue` if an edited part disagrees."""
    if before is _BLANK and edits.keys() >= {"count", "rotary"}:
        # A whole mount from a document. Its references may tell apart namesakes that its line cannot.
        mount = _from_parts(edits, before, path, linker)
        linked = all(load["weapon"] for load in mount["loads"]) and mount["weapon"] != ""
        if not linked or mount_lines.format_line(mount, linker.name_of) == line:
            return mount
    mount = _from_line(line, [], (*path, "line"), linker)
    if mount is not _BLANK:
        edited = _from_parts(edits, mount, path, linker)
        for name in edits:
            if edited[name] != mount[name]:
                raise InvalidValue(
                    f"disagrees with the line {quoted(line)}. Change one of them, or give only one.", name
                )
    return mount


def check_directors_and_ids(mounts: list[Record], linker: Linker) -> None:
    """Report each shared director that no earlier mount has, and each duplicate id."""
    directors, ids = 0, set()
    for index, mount in enumerate(mounts):
        for shared in mount["shared_directors"]:
            if not 1 <= int(shared[1:]) <= directors:
                earlier = {0: "none", 1: "only D1"}.get(directors, f"D1 to D{directors}")
                message = f"There is no director {shared} to share: earlier lines have {earlier}."
                linker.error(("mounts", index), message)
        directors += mount["director"]["count"] if mount["director"] else 0
        if mount["id"] in ids:
            linker.error(("mounts", index, "id"), f"Two mounts have the id {mount['id']}.")
        if mount["id"]:
            ids.add(mount["id"])


def _armament(mount: Record) -> tuple[object, ...]:
    """Return the mount's weapon, pad and loaded weapons, as a key for matching mounts."""
    return mount["weapon"], mount["pad"], [load["weapon"] for load in mount["loads"]]


LIKENESSES: list[Callable[[Record], object]] = [
    lambda mount: (_armament(mount), mount["arcs"], fold(mount["name"] or "")),
    _armament,
    lambda mount: (fold(mount["name"] or ""), mount["pad"]),
]


def _with_director(mount: Record) -> object:
    """Return the strongest likeness with the mount's director, which tells twin launchers apart."""
    return LIKENESSES[0](mount), mount["director"]


def assign_ids(mounts: list[Record], stored: list[Record]) -> list[Record]:
    """Give each mount without an id that of the most similar stored mount, or a new one. Return `mounts`."""
    taken = {mount["id"] for mount in mounts}
    free = [mount for mount in stored if mount["id"] not in taken]
    for likeness in [_with_director, *LIKENESSES] if free else []:
        for mount in mounts:
            twins = (old for old in free if likeness(old) == likeness(mount))
            if not mount["id"] and (twin := next(twins, None)):
                mount["id"] = twin["id"]
                free.remove(twin)
    last = max((int(mount["id"][1:]) for mount in [*mounts, *stored] if mount["id"]), default=0)
    for mount in mounts:
        if not mount["id"]:
            last += 1
            mount["id"] = f"m{last}"
    return mounts
