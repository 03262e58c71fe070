"""A ship in play as the rules' own `Ship`, so that Form 1 prints her as she stands."""

from dataclasses import replace
from typing import Any, cast

from rules.harpoon.game.directors import directors_of
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import MountState
from rules.harpoon.units.platforms import MountedWeapon, Ship, carried_aircraft
from rules.harpoon.units.systems import Radar, Sonar
from rules.records.documents import ShipDocument


def as_she_stands(ship: LiveShip) -> Ship:
    """Return the ship with her present damage, speeds, rounds, mounts, directors and sensors."""
    state, started = ship.state, ship.platform
    lines = []
    for index, line in enumerate(started.lines):
        mounts = [mount for mount in state.mounts if mount.line == index]
        weapons = tuple(_weapon_as_it_stands(ship, mounted, mounts) for mounted in line.weapons)
        lost = tuple(place for place, mount in enumerate(mounts) if mount.loss)
        lines.append(replace(line, weapons=weapons, lost_mounts=lost))
    still_broken = {system.reference for system in state.systems if system.loss == "breakdown"}
    grounded = {group.reference for group in started.grounded_aircraft}
    out_of_action = tuple(key for key in started.condition.out_of_action if key in still_broken | grounded)
    speeds, carried = ship.listed.top_speeds, carried_aircraft(started.document, lines)
    return replace(
        started,
        document=_document_as_it_stands(ship),
        condition=replace(
            started.condition, rounds=(), out_of_action=out_of_action, damage_taken=state.damage_taken
        ),
        lines=tuple(lines),
        aircraft=tuple(group for group in carried if group.reference not in grounded),
        grounded_aircraft=tuple(group for group in carried if group.reference in grounded),
        lost_directors=frozenset(director.id for director in state.directors if director.loss),
        lost_sensors=tuple(sensor.reference for sensor in state.sensors if sensor.loss and sensor.reference),
        **working_sensors(ship),
        damage_points=replace(started.damage_points, value=state.damage_points, basis=state.points_basis),
        top_speeds={
            level: replace(
                speeds[level], value=ship.top_speed(submerged=level != "surface"), basis=ship.speed_basis
            )
            for level in ship.levels
            if level == state.level or not ship.is_too_deep(level)
        },
    )


def working_sensors(ship: LiveShip) -> dict[str, Any]:
    """Return her `radars`, `sonars` and `has_esm`, as keyword arguments for a `Ship`."""
    working = {(sensor.kind, sensor.reference): None for sensor in ship.state.sensors if not sensor.loss}
    catalog = ship.scenario.catalog
    return {
        "radars": tuple(catalog.system(str(key), Radar) for kind, key in working if kind == "radar"),
        "sonars": tuple(catalog.system(str(key), Sonar) for kind, key in working if kind == "sonar"),
        "has_esm": ("esm", None) in working,
    }


def _document_as_it_stands(ship: LiveShip) -> ShipDocument:
    """Return her document with the game's damage points and breakdown, and without a lost ESM."""
    state, document = ship.state, ship.platform.document
    rows = {
        "damage": state.damage_row,
        "speed_kts": state.speed_row,
        "submerged_speed_kts": state.submerged_speed_row,
    }
    bases = document["derived"]["basis"]
    if state.damage_points != ship.platform.damage_points.value:
        bases = bases | dict.fromkeys(("damage_points", "breakdown", "breakdown.damage"), state.points_basis)
    derived = {**document["derived"], "damage_points": state.damage_points, "breakdown": rows, "basis": bases}
    if any(sensor.kind == "esm" and sensor.loss for sensor in state.sensors):
        derived["has_esm"] = False
    return cast(ShipDocument, {**document, "derived": derived})


def _weapon_as_it_stands(ship: LiveShip, mounted: MountedWeapon, mounts: list[MountState]) -> MountedWeapon:
    reference = mounted.weapon.reference
    working = {director.id for director in directors_of(ship, mounted) if not director.loss}
    directors = mounted.directors | mounted.lost_directors
    rounds = None
    if all(reference in mount.rounds for mount in mounts):
        rounds = tuple(mount.rounds[reference] if mount.is_usable else 0 for mount in mounts)
    return replace(
        mounted,
        rounds=rounds,
        directors={number: director for number, director in directors.items() if number in working},
        lost_directors={number: director for number, director in directors.items() if number not in working},
        out_of_action=ship.is_broken(reference) or not any(mount.is_usable for mount in mounts),
    )
