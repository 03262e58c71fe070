"""A ship's mounts as a record holds them, and as rows."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from annexes.models import Mount
from annexes.problems import FieldPath, InvalidValue
from annexes.schema.parts import mount_lines, mount_parsing, shared_directors
from annexes.schema.parts.base import Labels, Linker, ModelRow, Parts
from annexes.schema.parts.fittings import Links, rows_in_order
from annexes.schema.parts.mount_lines import LOADS, WEAPONS
from rules.names import fold
from rules.records import Record
from rules.references import Reference


class Mounts(Parts):
    shape = mount_parsing.SHAPE

    def __init__(self) -> None:
        also = ["weapon lines", "armament", "weapon"]
        super().__init__("mounts", "Weapons", "Its weapon lines, one to a line (2.2.1.5).", also=also)

    def resolve(self, items: Sequence[object], stored: list[Record], linker: Linker) -> list[Record]:
        """Parse the items into mounts, check them against each other, and give each an id."""
        mounts = super().resolve(items, stored, linker)
        if len(mounts) == len(items):
            mounts = _with_directors_followed(mounts, stored, linker)
            mount_parsing.check_directors_and_ids(mounts, linker)
        return mount_parsing.assign_ids(mounts, stored)

    def parse_item(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        return [mount_parsing.parse_mount(item, stored, path, linker)]

    def format_lines(self, parts: list[Record], labels: Labels) -> list[str]:
        """Return each mount's weapon line, prefixed with its id unless the ids are m1, m2 ... in order."""
        in_order = all(mount["id"] == f"m{number}" for number, mount in enumerate(parts, 1))
        lines = []
        for mount in parts:
            weapon = mount["weapon"]
            if weapon and (label := labels(weapon)) != labels.documents[weapon]["name"]:
                mount = mount | {"name": label}
            line = mount_lines.format_line(mount, labels)
            lines.append(line if in_order else f"{mount['id']}: {line}")
        return lines

    def references(self, parts: list[Record]) -> Iterator[str]:
        """Yield the `collection/key` of each mount's weapon, loads and director."""
        for mount in parts:
            if mount["weapon"]:
                yield mount["weapon"]
            yield from LOADS.references(mount["loads"])
            if mount["director"]:
                yield f"directors/{mount['director']['key']}"

    def replace_reference(self, parts: list[Record], old: str, new: str) -> list[Record]:
        """Return a copy with `old` changed to `new`. Raise `InvalidValue` if `new` cannot fill that role."""
        mounts = [mount | {"loads": LOADS.replace_reference(mount["loads"], old, new)} for mount in parts]
        for mount in mounts:
            if mount["weapon"] == old:
                if Reference(new).collection not in WEAPONS.among:
                    raise InvalidValue("as a mount")
                mount["weapon"] = new
            if mount["director"] and f"directors/{mount['director']['key']}" == old:
                if Reference(new).collection != "directors":
                    raise InvalidValue("as a director")
                mount["director"] = mount["director"] | {"key": Reference(new).key}
        return mounts

    def refresh_linked_text(self, parts: list[Record], related: Mapping[str, Record]) -> list[Record]:
        """Return the mounts with `name` and `line` rewritten from the current names in `related`."""
        mounts = []
        for mount in parts:
            if weapon := related.get(mount["weapon"]):
                # A mount that was found by its name keeps that spelling for as long as it finds the weapon.
                spellings = {fold(name): name for name in [*weapon["aliases"], weapon["name"]]}
                mount = mount | {"name": spellings.get(fold(mount["name"] or ""), weapon["name"])}
            line = mount_lines.format_line(mount, lambda reference: related[reference]["name"])
            mounts.append(mount | {"line": line})
        return mounts

    def to_rows(self, owner: str, parts: list[Record]) -> Iterator[ModelRow]:
        for position, mount in enumerate(parts):
            mount_id, director = f"{owner}/{mount['id']}", mount["director"] or {}
            row = {"id": mount_id, "owner": owner, "position": position}
            row |= {"director": director.get("key"), "director_count": director.get("count")}
            yield Mount, mount | row | WEAPONS.to_row(mount["weapon"])
            yield from LOADS.to_rows(mount_id, mount["loads"])

    def load_by_owner(self) -> dict[str, list[Record]]:
        loads, lists = LOADS.load_by_owner(), defaultdict(list)
        for row in rows_in_order(Mount):
            row |= {
                "id": row["id"].partition("/")[2],
                "weapon": WEAPONS.from_row(row),
                "loads": loads.get(row["id"], []),
                "director": row["director"] and {"count": row["director_count"], "key": row["director"]},
            }
            lists[row["owner"]].append({name: row.get(name) for name in self.shape.members})
        return lists

    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        return Links(Mount).owners_using(collection, keys) | LOADS.owners_using(collection, keys)


def without_mount_lines(record: Record) -> Record:
    """Return a stored record with its mounts' lines cleared, since their names may now mean other records."""
    if "mounts" not in record:
        return record
    return record | {"mounts": [mount | {"line": None} for mount in record["mounts"]]}


def _with_directors_followed(mounts: list[Record], stored: list[Record], linker: Linker) -> list[Record]:
    """Return the mounts, with any shares that a form showed kept on their directors. Add notices of changes.

    Elsewhere a number means what it says, so that sending the same lines twice gives the same ship.
    """
    before = linker.shown_mounts or stored
    if not any(mount["shared_directors"] for mount in before):
        return mounts
    matched = mount_parsing.assign_ids([dict(mount) for mount in mounts], before)
    if linker.shown_mounts:
        matched = shared_directors.keep_directors(matched, before)
    shared_directors.report_changed_shares(matched, before, linker)
    return [kept | {"id": mount["id"]} for kept, mount in zip(matched, mounts, strict=True)]
