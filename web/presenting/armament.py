"""A ship's weapons as Form 1 tables them, with each line in plain words too."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

import rules
from pdf import svg
from rules.display import counted
from rules.figures import Figure
from rules.harpoon.units.platforms import Battery, Line, Mounted, Ship
from rules.harpoon.units.systems import AswWeapon, Missile, Torpedo
from web.presenting import words
from web.presenting.values import UNKNOWN, Printer, joined, mark, marked

_TARGETS = {"air": "Aircraft", "surface": "Ships", "submarine": "Submarines"}
_KINDS = {"guns": "gun", "torpedoes": "torpedo", "missiles": "missile", "nuclear-weapons": "nuclear weapon"}
_ROLES = {"SAM": "surface-to-air", "SSM": "antiship", "SAM/SSM": "surface-to-air and antiship"}
_OPENINGS = {"guns": "barrel", "torpedoes": "tube"}


@dataclass(frozen=True)
class Use:
    """One weapon against one kind of target. Only a weapon's first use names it."""

    weapon: SafeString | None
    about: SafeString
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


def weapon_lines(ship: Ship, printer: Printer, tables: rules.Tables) -> Iterator[WeaponLine]:
    for line in ship.lines:
        # The drawing code escapes its own text.
        arcs = "" if line.mount["pad"] else mark_safe(svg.arc_svg(line.mount["arcs"], tables))
        uses = [
            use
            for mounted in line.weapons
            for use in _uses(mounted, ship.batteries[mounted.weapon.reference], printer, tables)
        ]
        yield WeaponLine(line.mount["line"], _in_words(line, printer, tables), arcs, uses)


def _in_words(line: Line, printer: Printer, tables: rules.Tables) -> SafeString:
    mount = line.mount
    if line.carries_aircraft:
        aircraft = printer.link(mount["weapon"]) if mount["weapon"] else "aircraft"
        pad = {"aft": "An aft pad", "forward": "A forward pad"}.get(mount["pad"] or "", "A pad")
        return joined("", [f"{pad} with {mount['count']} × ", aircraft, "."])
    opening = _OPENINGS.get(line.weapons[0].weapon.reference.collection) if line.weapons else None
    size = counted(mount["barrels"] or 1, opening or "tube or rail", "" if opening else "tubes or rails")
    each = "each " if mount["count"] > 1 else ""
    loads = " and ".join(
        f"{load.rounds_each} × {load.weapon.name}" for load in line.weapons if load.rounds_each
    )
    text = f"{counted(mount['count'], 'mount')}, {_places(mount['arcs'], tables)}, {each}with "
    text += f"{'rotary barrels' if mount['rotary'] else size}{f' and {loads}' if loads else ''}."
    numbers = ", ".join(line.directors)
    if mount["director"]:
        own = printer.link(f"directors/{mount['director']['key']}")
        return joined("", [text, " Directed by ", own, f" ({numbers})."])
    return joined("", [text, f" It shares director {numbers}." if numbers else ""])


def _places(arcs: list[list[str]], tables: rules.Tables) -> str:
    rows = tables.table("arcs").rows
    places = Counter(
        " and ".join((rows.get(code, {}).get("meaning") or code).lower() for code in codes) or "all round"
        for codes in arcs
    )
    if len(places) < 2:
        return f"firing {next(iter(places), 'all round')}"
    return " and ".join(f"{count} firing {place}" for place, count in places.items())


def _uses(mounted: Mounted, battery: Battery, printer: Printer, tables: rules.Tables) -> Iterator[Use]:
    weapon = mounted.weapon
    link, about = printer.link(weapon.reference), _about(mounted, battery, tables)
    for index, target in enumerate(mounted.targets):
        listed, least = weapon.reaches[target], weapon.min_range_nm
        start = [_figure(least), "–"] if least and least.value and listed.range_nm.value else []
        damage = "Kills" if target == "air" else "Airburst" if weapon.airburst else _figure(weapon.damage)
        reach = joined("", [*start, _figure(listed.range_nm, "nm")])
        hit = _figure(listed.hit_pct, "%")
        yield Use(None if index else link, about, _TARGETS[target], reach, hit, damage)
    if not mounted.targets:
        yield Use(link, about, "", UNKNOWN, UNKNOWN, UNKNOWN)


def _figure(figure: Figure[float] | None, unit: str = "") -> SafeString:
    return marked(figure.value, unit, figure.basis) if figure else UNKNOWN


def _about(mounted: Mounted, battery: Battery, tables: rules.Tables) -> SafeString:
    """Return what it is, with its abbreviations spelled out, and how fast the ship fires it."""
    weapon = mounted.weapon
    noun = _KINDS.get(weapon.reference.collection, "weapon")
    if isinstance(weapon, AswWeapon):
        kind = words.choice(weapon.kind.value or "weapon").lower()
        noun = f"anti-submarine {kind}".replace("standoff", "standoff weapon")
    elif isinstance(weapon, Missile) and weapon.role.value:
        noun = f"{_ROLES[weapon.role.value]} {noun}"
    said: list[str] = [noun[:1].upper() + noun[1:]]
    if isinstance(weapon, Missile | Torpedo) and (guidance := weapon.guidance.value):
        rows = tables.table("torpedo-guidance" if isinstance(weapon, Torpedo) else "missile-guidance").rows
        if meaning := rows.get(guidance, {}).get("meaning"):
            said.append(f"{meaning.lower()} ({guidance})")
    said += (f"delivers {payload.name}" for payload in weapon.payloads)
    each = battery.rounds_per_launcher(mounted)
    for target, total in battery.rates_with(mounted).items():
        share = f" against {_TARGETS[target].lower()}" if target else ""
        share += " in all" if len(battery.lines) > 1 and each != total else ""
        share += f" ({each} from each mount)" if each not in (None, total) else ""
        said += [joined("", [f"{total} a turn{share}", mark(battery.rate_basis)])] if total else []
    barred = (_TARGETS[target].lower() for target in weapon.reaches if target not in mounted.targets)
    return joined(", ", [*said, *(f"its director has no mode against {target}" for target in barred)])
