"""Critical hit armor: what it covers, and the roll that it gives (7.3.3)."""

from collections.abc import Iterator, Sequence

from rules.critical_armor import is_named
from rules.figures import resolve
from rules.harpoon.game.blows import Blow
from rules.harpoon.game.dice import D100
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import DirectorState, MountState, SensorState, System

# What a listing may call the area of each type of hit that strikes no single system.
AREAS = {
    "engineering": ("Engineering", "Engines", "Machinery"),
    "bridge": ("Bridge/CIC", "Conning tower"),
    "rudder": ("Rudder", "Steering"),
    "flight-deck": ("Flight deck",),
    "hangar": ("Hangar deck", "Hangars"),
    "cargo": ("Cargo",),
    "magazine": ("Magazine", "Magazines"),
}
_SENSOR_AREAS = {"radar": ("Radar", "Radars"), "sonar": ("Sonar", "Sonars"), "esm": ()}


def names_of(ship: LiveShip, system: System) -> Iterator[str]:
    """Yield each name by which a listing may give a system its armor."""
    references = [system.reference] if system.reference else []
    if isinstance(system, MountState):
        line = ship.line_of(system)
        references += (mounted.weapon.reference for mounted in line.weapons)
        yield from ("Weapons", "Weapon mounts", line.mount["name"] or "")
    elif isinstance(system, SensorState):
        yield from ("Sensors", system.name, *_SENSOR_AREAS[system.kind])
    elif isinstance(system, DirectorState):
        yield "Directors"
    for record in (ship.scenario.catalog.documents[reference] for reference in references):
        yield from (record["name"], *(record.get("aliases") or ()))


def is_stopped(ship: LiveShip, report: Report, names: Sequence[str], blow: Blow | None, what: str) -> bool:
    """Roll for any armor over the area that has these names, and return True if it stops the hit.

    A hit that no `blow` caused, as when the referee adds one, is never stopped.
    """
    document = ship.platform.document
    rated = (part for part in document["critical_armor"] or () if part["rating"] != "none")
    rating = next((part["rating"] for part in rated if is_named(part["area"], names)), None)
    if rating is None or blow is None:
        return False
    report.step(
        "7.3.3", rating, "Critical hit armor of {}", what, basis=resolve(dict(document), "critical_armor")[1]
    )
    chance = blow.against(report, rating)["critical_pct"]
    roll = report.roll(D100, "7.3.3", f"the armor of {what}, which fails on {chance} or less")
    if roll > chance:
        report.say(f"{what}: its {rating} armor stops the hit.")
    return roll > chance


def unmatched_areas(ship: LiveShip) -> list[str]:
    """Return the armored areas that name nothing which the sheet can strike."""
    names = [name for system in ship.state.systems for name in names_of(ship, system)]
    names += (name for spellings in AREAS.values() for name in spellings)
    parts = ship.platform.document["critical_armor"] or ()
    return [part["area"] for part in parts if part["rating"] != "none" and not is_named(part["area"], names)]
