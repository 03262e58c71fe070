"""A ship's weapons as Form 1 tables them, with each line in plain words too."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString, mark_safe

import rules
from pdf import svg
from rules.basis import ESTIMATED
from rules.display import counted
from rules.harpoon.derived.armament import carries_aircraft, fired_by
from rules.harpoon.ratings.rating import as_played
from rules.harpoon.weapon_summary import attack_fields
from rules.records import Record
from rules.references import Reference
from web.presenting import words
from web.presenting.values import UNKNOWN, Printer, joined, mark

_TARGETS = {"air": "Aircraft", "surface": "Ships", "submarine": "Submarines"}
_KINDS = {"guns": "gun", "torpedoes": "torpedo", "missiles": "missile", "nuclear-weapons": "nuclear weapon"}
_ROLES = {"SAM": "surface-to-air", "SSM": "antiship", "SAM/SSM": "surface-to-air and antiship"}
_OPENINGS = {"guns": "barrel", "torpedoes": "tube"}


@dataclass(frozen=True)
class Use:
    """One weapon against one kind of target. Only a weapon's first use names it."""

    weapon: SafeString | None
    about: str
    target: str
    range: SafeString
    hit: SafeString
    damage: SafeString | str


@dataclass(frozen=True)
class WeaponLine:
    line: str
    words: SafeString
    arcs: str
    uses: list[Use]


def weapon_lines(ship: Record, printer: Printer, tables: rules.Tables) -> Iterator[WeaponLine]:
    carried = {one["weapon"]: one for one in ship["derived"]["weapons"]}
    for mount in ship["mounts"]:
        fired = [carried[one] for one in dict(fired_by(mount)) if one in carried]
        # The drawing code escapes its own text.
        arcs = "" if mount["pad"] else mark_safe(svg.arc_svg(mount["arcs"], tables))
        uses = [use for weapon in fired for use in _uses(weapon, printer, tables)]
        yield WeaponLine(mount["line"], _in_words(ship, mount, printer, tables), arcs, uses)


def _in_words(ship: Record, mount: Any, printer: Printer, tables: rules.Tables) -> SafeString:
    if carries_aircraft(mount):
        aircraft = printer.link(mount["weapon"]) if mount["weapon"] else "aircraft"
        pad = {"aft": "An aft pad", "forward": "A forward pad"}.get(mount["pad"], "A pad")
        return joined("", [f"{pad} with {mount['count']} × ", aircraft, "."])
    first = next((Reference(one).collection for one, _ in fired_by(mount)), "")
    opening = _OPENINGS.get(first)
    size = counted(mount["barrels"] or 1, opening or "tube or rail", "" if opening else "tubes or rails")
    each = "each " if mount["count"] > 1 else ""
    loads = " and ".join(
        f"{one['count']} × {printer.documents[one['weapon']]['name']}" for one in mount["loads"]
    )
    text = f"{counted(mount['count'], 'mount')}, {_places(mount['arcs'], tables)}, {each}with "
    text += f"{'rotary barrels' if mount['rotary'] else size}{f' and {loads}' if loads else ''}."
    numbers = ship["derived"]["mount_directors"][mount["id"]]
    if mount["director"]:
        own = printer.link(f"directors/{mount['director']['key']}")
        return joined("", [text, " Directed by ", own, f" ({', '.join(numbers)})."])
    return joined("", [text, f" It shares director {', '.join(numbers)}." if numbers else ""])


def _places(arcs: list[list[str]], tables: rules.Tables) -> str:
    rows = tables.table("arcs").rows
    places = Counter(
        " and ".join((rows.get(code, {}).get("meaning") or code).lower() for code in codes) or "all round"
        for codes in arcs
    )
    if len(places) < 2:
        return f"firing {next(iter(places), 'all round')}"
    return " and ".join(f"{count} firing {place}" for place, count in places.items())


def _uses(weapon: Record, printer: Printer, tables: rules.Tables) -> Iterator[Use]:
    reference = Reference(weapon["weapon"])
    document = as_played(printer.documents[reference])
    fields = {target: names for target, *names in attack_fields(reference.collection, document)}

    def figure(value: Any, unit: str, name: str) -> SafeString:
        """A figure that is not the record's own comes from its warhead or its payload."""
        basis = weapon["basis"] if document.get(name) is None else ESTIMATED * (name in document["estimated"])
        return UNKNOWN if value is None else joined("", [words.figure(value, unit), mark(basis)])

    link, about = printer.link(reference), _about(weapon, printer, tables)
    for index, attack in enumerate(weapon["attacks"]):
        reach, chance = fields.get(attack["target"], ("", ""))
        has_least = weapon["min_range_nm"] and attack["range_nm"]
        least = [figure(weapon["min_range_nm"], "", "min_range_nm"), "–"] if has_least else []
        damage = "Kills" if attack["target"] == "air" else figure(weapon["damage"], "", "damage")
        yield Use(
            None if index else link,
            about,
            _TARGETS[attack["target"]],
            joined("", [*least, figure(attack["range_nm"], "nm", reach)]),
            figure(attack["hit_pct"], "%", chance),
            "Airburst" if attack["target"] == "surface" and "SAM" in (weapon["kind"] or "") else damage,
        )
    if not weapon["attacks"]:
        yield Use(link, about, "", UNKNOWN, UNKNOWN, UNKNOWN)


def _about(weapon: Record, printer: Printer, tables: rules.Tables) -> str:
    """What it is, with its abbreviations spelled out."""
    collection, kind = Reference(weapon["weapon"]).collection, weapon["kind"] or ""
    noun = _KINDS.get(collection) or f"anti-submarine {words.choice(kind).lower() or 'weapon'}"
    said = [f"{_ROLES[kind]} {noun}" if kind in _ROLES else noun.replace("standoff", "standoff weapon")]
    guided = tables.table("torpedo-guidance" if collection == "torpedoes" else "missile-guidance").rows
    if meaning := guided.get(weapon["guidance"], {}).get("meaning"):
        said.append(f"{meaning.lower()} ({weapon['guidance']})")
    said += (
        f"delivers {printer.documents[one]['name']}" for one in weapon["payloads"] if one in printer.documents
    )
    if rate := weapon.get("rounds_per_turn"):
        said.append(f"{rate} a turn")
    text = ", ".join(said)
    return text[:1].upper() + text[1:]
