"""One ship of a class, with her own rounds, her damage, and what she lacks or cannot use."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from rules.basis import MISSING, weakest
from rules.figures import Figure
from rules.harpoon.breakdown import damage_state
from rules.harpoon.derived.ship_shape import CarriedWeapon
from rules.harpoon.units.condition import Rounds, UnitCondition, broken_sensors
from rules.harpoon.units.platforms import MountedWeapon, MountLine, Position, Ship, carried_aircraft
from rules.records.documents import ShipDocument
from rules.records.parts import Mount
from rules.tables import Tables
from rules.working import Working


def apply_condition(
    tables: Tables,
    listed: Ship,
    loaded: Ship,
    document: ShipDocument,
    condition: UnitCondition,
    rounds: Rounds,
) -> Ship:
    """Return a ship in this condition. Her directors keep the numbers that they have in her class.

    `listed` is her class, and `loaded` is the class with any other rounds added to its launchers.
    `document` is derived from her own record.
    """
    mounts = {mount["id"]: mount for mount in document["mounts"]}
    lines = tuple(
        _change_line(line, loaded_line, mounts[line.mount["id"]], listed, condition, rounds)
        for line, loaded_line in zip(listed.lines, loaded.lines, strict=True)
        if line.mount["id"] in mounts
    )
    serving = {number for line in lines for number in line.directors}
    carried = carried_aircraft(document, lines)
    aircraft_carried = listed.aircraft_carried
    if aircraft_carried.value is not None:
        aircraft_carried = replace(aircraft_carried, value=sum(group.number for group in carried))
    ship = replace(
        listed,
        document=document,
        condition=condition,
        lines=lines,
        directors={number: director for number, director in listed.directors.items() if number in serving},
        lost_directors=frozenset(
            number
            for number, director in listed.directors.items()
            if director.reference in condition.out_of_action
        ),
        lost_sensors=broken_sensors(dict(document), condition),
        radars=tuple(radar for radar in listed.radars if not condition.disables(radar.reference)),
        sonars=tuple(sonar for sonar in listed.sonars if not condition.disables(sonar.reference)),
        aircraft=tuple(group for group in carried if group.reference not in condition.out_of_action),
        grounded_aircraft=tuple(group for group in carried if group.reference in condition.out_of_action),
        aircraft_carried=aircraft_carried,
        top_speeds=_speeds_after(tables, listed, condition.damage_taken),
    )
    return replace(ship, document=_matching_document(ship, listed, loaded))


def _change_line(
    line: MountLine, loaded: MountLine, mount: Mount, ship: Ship, condition: UnitCondition, rounds: Rounds
) -> MountLine:
    """Return one of the class's lines as she has it. `loaded` is the same line with her other rounds."""
    # Another round must not take the directors of those that the class lists.
    weapons = {mounted.weapon: mounted for mounted in (*loaded.weapons, *line.weapons)}
    changed = tuple(
        _change_weapon(replace(mounted, mount=line.mount), condition, rounds)
        for weapon, mounted in weapons.items()
        if weapon.reference not in condition.without
    )
    absent = {
        number for number, director in ship.directors.items() if director.reference in condition.without
    }
    return MountLine(
        mount, changed, tuple(number for number in line.directors if number not in absent), line.sectors
    )


def _change_weapon(mounted: MountedWeapon, condition: UnitCondition, rounds: Rounds) -> MountedWeapon:
    reference, directors = mounted.weapon.reference, mounted.directors
    lost = {
        number: director for number, director in directors.items() if condition.disables(director.reference)
    }
    return replace(
        mounted,
        rounds=rounds.get(mounted.mount["id"], {}).get(reference, mounted.rounds),
        directors={number: director for number, director in directors.items() if number not in lost},
        lost_directors=lost,
        out_of_action=reference in condition.out_of_action,
    )


def _speeds_after(tables: Tables, ship: Ship, damage: int) -> dict[Position, Figure[float]]:
    """Return the top speeds that a ship's breakdown allows after this damage (7.2.2.1).

    They are unknown if her points are. A submarine that must surface has no other level (7.2.2.2).
    """
    rows, speeds = ship.breakdown.value, ship.top_speeds
    if not damage:
        return speeds
    if not (rows and rows["damage"]):
        wanted = ship.damage_points.wanted
        return {
            level: replace(top, value=None, basis=MISSING, wanted=wanted) for level, top in speeds.items()
        }
    state, limit = (
        damage_state(Working(tables), rows, damage),
        ship.document["derived"]["must_surface_at_damage"],
    )
    return {
        level: replace(
            top,
            value=state["max_speed_kts"] if level == "surface" else state["max_submerged_speed_kts"],
            basis=weakest(top.basis, ship.damage_points.basis),
        )
        for level, top in speeds.items()
        if level == "surface" or limit is None or damage < limit
    }


def _matching_document(ship: Ship, listed: Ship, loaded: Ship) -> ShipDocument:
    """Return her document, with the derived values that a record alone cannot give put right."""
    own, of_class = ship.document["derived"], listed.document["derived"]
    values: dict[str, object] = {
        "directors": [director for director in of_class["directors"] if director["id"] in ship.directors],
        "mount_directors": {line.mount["id"]: list(line.directors) for line in ship.lines},
        "weapons": list(_carried_weapons(ship, listed, loaded)),
        "aircraft_carried": ship.aircraft_carried.value,
    }
    bases = own["basis"] | {name: of_class["basis"][name] for name in values}
    # No lines at all would read as a fit that nobody has entered.
    if listed.lines and not ship.lines:
        totals = ("computed_total_mounts", "total_mounts")
        values |= dict.fromkeys(totals, 0)
        bases |= dict.fromkeys(totals, of_class["basis"]["computed_total_mounts"])
    return cast(ShipDocument, {**ship.document, "derived": {**own, **values, "basis": bases}})


def _carried_weapons(ship: Ship, listed: Ship, loaded: Ship) -> Iterator[CarriedWeapon]:
    """Yield the derived summary of each of her weapons, with her own rounds, rate, directors and attacks."""
    summaries = [*loaded.document["derived"]["weapons"], *listed.document["derived"]["weapons"]]
    by_weapon = {summary["weapon"]: summary for summary in summaries}
    for reference, battery in ship.batteries.items():
        summary = by_weapon[reference]
        yield {
            **summary,
            "attacks": [attack for attack in summary["attacks"] if battery.against(attack["target"]).lines],
            "rounds": battery.rounds,
            "rounds_per_turn": battery.rounds_per_turn,
            "directors": list(dict.fromkeys(number for line in battery.lines for number in line.directors)),
        }
