"""Things on one ship that cannot work together. They are warnings, since a book may say otherwise."""

import re
from collections.abc import Iterator

from rules.harpoon.derived.armament import Modes, directed_attacks, needs_director, serving_directors
from rules.harpoon.hull_modifiers import HOW_TO_DECLINE, missing_hull_modifier
from rules.harpoon.mounts import fired_by
from rules.harpoon.weapon_summary import WeaponSummary, summarize_with_payload
from rules.records import Record
from rules.records.parts import Mount
from rules.references import Reference
from rules.worksheet import Worksheet

_TUBE = re.compile(r"(\d{3}) ?mm")
_TUBE_PLAY_MM = 3  # Sources round 21 inches to 533 or 534 mm, and 12.75 to 323 or 324.
_SUBMARINE_FIELDS = ("submerged_speed_kts", "submerged_tons", "very_deep")


def field_warnings(sheet: Worksheet) -> Iterator[tuple[str, str]]:
    """Yield (field, warning) for each thing on the ship that does not fit the rest."""
    mounts = {mount["id"]: mount for mount in sheet["mounts"] or ()}
    for (line, reference), modes in serving_directors(sheet).items():
        weapon = summarize_with_payload(sheet.tables, reference, sheet.related)
        if warning := _director_warning(sheet, weapon, modes) or _tube_warning(sheet, weapon, mounts[line]):
            yield "mounts", warning
    for mount in mounts.values():
        if mount.get("rate_of_fire") and all(Reference(key).collection == "guns" for key in fired_by(mount)):
            yield "mounts", f"The line {mount['line']} has no rounds, so its rate is not used."
    yield from _aviation_warnings(sheet)
    if name := missing_hull_modifier(sheet.tables, sheet.record):
        advice = f"Enter it under Damage mod, in place of any other of its kind. {HOW_TO_DECLINE}"
        yield "damage_modifiers", f"She lacks the {name} damage modifier. {advice}"
    if sheet["category"] not in (None, "submarine"):
        for field in _SUBMARINE_FIELDS:
            if sheet[field]:
                yield field, f"Only a submarine has this, but the category is {sheet['category']}."


def _director_warning(sheet: Worksheet, weapon: WeaponSummary, modes: Modes) -> str | None:
    """Return a warning if a missile lacks the director that it needs, or its director allows no attack."""
    if not modes and weapon["weapon_class"] == "missile" and needs_director(sheet.tables, weapon):
        return (
            f"{weapon['name']} has {weapon['guidance']} guidance, but its mount has no director."
            " 3.3.1.1 lets it fire without one."
        )
    if weapon["attacks"] and not directed_attacks(weapon, [modes]):
        tracked = "air" if "A" in modes.values() else "surface"
        return f"{weapon['name']} cannot attack {tracked} targets, which are all that its director tracks."
    return None


def _tube_warning(sheet: Worksheet, weapon: WeaponSummary, mount: Mount) -> str | None:
    """Return a warning if the weapon is wider than the tube size in the mount's name."""
    diameter = sheet.related[weapon["weapon"]].get("diameter_mm")
    tube = _TUBE.search(mount.get("name") or "") if diameter else None
    if tube and diameter and diameter > int(tube[1]) + _TUBE_PLAY_MM:
        return f"{weapon['name']} is {diameter} mm across, too wide for {mount['name']}."
    return None


def _aviation_warnings(sheet: Worksheet) -> Iterator[tuple[str, str]]:
    """Yield (field, warning) for each plane that needs a flight deck, but is on a pad or has no deck."""
    for mount in sheet["mounts"] or ():
        if mount.get("pad") and needs_a_deck(aircraft := sheet.related.get(mount.get("weapon"), {})):
            warning = f"{aircraft['name']} cannot use a pad, which takes helicopters and VTOL (4.3.5.1.2)."
            yield "mounts", warning
    for group in sheet["air_group"] or ():
        aircraft = sheet.related.get(group["aircraft"], {})
        if needs_a_deck(aircraft) and not has_flight_deck(sheet.record):
            yield "air_group", f"{aircraft['name']} needs a flight deck, and the ship has none (4.3.5.1.1)."


def needs_a_deck(aircraft: Record) -> bool:
    """Return True for a jet or propeller plane, which needs a flight deck. Helicopters and VTOLs do not."""
    return aircraft.get("kind") in ("jet-fighter", "jet", "propeller")


def has_flight_deck(ship: Record) -> bool:
    """Return True if the ship has a flight deck. If that is not entered, only an aviation ship has one."""
    deck = ship.get("flight_deck")
    return deck != "none" if deck else ship.get("category") == "aviation"
