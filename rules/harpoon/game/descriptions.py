"""A unit's state in words, for the live sheet and the printed one."""

from collections.abc import Iterator

from rules.basis import MARKS, STAND_IN
from rules.display import format_count, format_number
from rules.harpoon.clock import TURNS_IN_A_MINUTE
from rules.harpoon.game import armor
from rules.harpoon.game.aircraft import LiveAircraft
from rules.harpoon.game.criticals import title_of
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.orders import describe_level, describe_place
from rules.harpoon.game.ships import BROKEN_KEEL_KTS, MAJOR_FIRE_KTS, LiveShip, name_of
from rules.harpoon.game.state import CriticalHit, MountState, System
from rules.harpoon.units.platforms import Ship
from rules.labels import label_for
from rules.unsettled import describe_incomplete

WORKING = "Working"
_OURS = MARKS[STAND_IN]


def describe_critical(ship: LiveShip, hit: CriticalHit) -> str:
    """Return a critical hit as `Weapon mount: W3 NATO Sea Sparrow (A)` or `Fire 2: major`."""
    system, title = ship.system(hit.system), title_of(ship, hit.hit)
    if hit.hit == "fire":
        where = f" in {name_of(system)}" if system else ""
        return f"Fire {hit.number}{where}: {hit.detail if hit.status == 'active' else 'out'}"
    if hit.hit == "flooding":
        leak = f"{format_count(hit.points, 'point')} a turn{_OURS}" if hit.status == "active" else "patched"
        return f"Leak {hit.number}: {leak}"
    detail = name_of(system) if system else hit.detail
    return title + (f": {detail}" if detail else "") + (", repaired" if hit.status == "repaired" else "")


def describe_system(ship: LiveShip, system: System) -> str:
    if system.loss:
        return "Destroyed" if system.loss == "hit" else "Out of action"
    if not isinstance(system, MountState):
        return WORKING
    phrases = [f"{system.tubes_left} of {system.tubes} tubes left"] * bool(system.tubes_lost)
    phrases += ["magazine flooded"] * system.flooded
    if system.reloads:
        tubes, time = format_count(len(system.reloads), "tube"), ship.game.time_of(min(system.reloads))
        phrases.append(f"{tubes} reloading, the next by {time}")
    return ", ".join(phrases).capitalize() or WORKING


def summarize(unit: LiveUnit) -> Iterator[str]:
    """Yield a few words for each thing that a glance at a unit should tell."""
    if isinstance(unit, LiveAircraft):
        yield _describe_aircraft(unit)
    elif unit.is_lost:
        yield unit.state.fate.capitalize()
    else:
        if unit.platform.is_submarine:
            yield describe_level(unit.state.level).capitalize()
        yield from ["Dead in the water"] * (unit.max_speed == 0)
        if fires := unit.hits("fire"):
            yield "Major fire" if unit.has_major_fire else format_count(len(fires), "minor fire")
        yield from ["Flooding"] * bool(unit.hits("flooding"))
        if taken := [hit for hit in unit.state.critical_hits if hit.status == "active"]:
            yield format_count(len(taken), "critical hit")


def _describe_aircraft(aircraft: LiveAircraft) -> str:
    state, game = aircraft.state, aircraft.game
    if aircraft.is_lost:
        return state.status.capitalize()
    if state.status == "airborne":
        return f"Landing on {state.landing_on}" if state.landing_on else "In the air"
    if state.launch_turn is not None:
        is_due = state.launch_turn <= game.turn
        return "Waiting for the deck" if is_due else f"Launches at {game.time_of(state.launch_turn)}"
    if aircraft.ready_turn is None:
        return "Not ready"
    return "Ready" if aircraft.is_ready else f"Ready at {game.time_of(aircraft.ready_turn)}"


def effects_on(unit: LiveUnit) -> Iterator[str]:
    """Yield a sentence for each limit that a unit is under now."""
    if unit.is_lost:
        return
    if isinstance(unit, LiveShip):
        yield from _fire_effects(unit)
        yield from _depth_effects(unit)
        yield from (sentence + _OURS for sentence in _handling_effects(unit))
    elif unit.state.status == "airborne" and (endurance := unit.platform.document["endurance_min"]):
        minutes = (unit.game.turn - unit.state.airborne_since) // TURNS_IN_A_MINUTE
        if minutes >= endurance:
            yield f"It has flown for {minutes} minutes, and its endurance is {endurance}."


def _fire_effects(ship: LiveShip) -> Iterator[str]:
    if any(fire.detail == "conflagration" for fire in ship.hits("fire")):
        yield "She is abandoned unless the conflagration is reduced when the clock next moves."
    if ship.has_major_fire and not ship.platform.is_submarine:
        yield (
            f"Major fire: she fires only at air targets, stops flying, keeps to {MAJOR_FIRE_KTS} kts, and"
            " must put the wind 30° on a bow."
        )
    for mount in ship.burning_magazines:
        yield f"The magazine of {name_of(mount)} explodes if its fire becomes a conflagration. Flood it."


def _depth_effects(ship: LiveShip) -> Iterator[str]:
    if order := ship.state.next_level:
        yield f"She is changing depth as the clock moves, until she is {describe_place(order[0])}."
    if limit := ship.depth_limit:
        verb = "rise a level a turn to" if ship.is_too_deep(ship.state.level) else "stay at"
        goal = "the surface" if limit[0] == "surface" else "Periscope depth or above"
        yield f"She must {verb} {goal}, since {limit[1]}."


def _handling_effects(ship: LiveShip) -> Iterator[str]:
    """Yield the limits from hits whose rules are stand-ins."""
    if ship.is_out_of_control:
        yield f"Bridge hit: she holds course and speed until {ship.control_time}, with no Reaction Fire."
    elif ship.hits("bridge"):
        yield "Bridge hit: a change of course takes two turns, and flying is at half the rate."
    if course := ship.state.next_course:
        yield f"She comes to course {course[0]:03} at {ship.game.time_of(course[1])}."
    if rudder := ship.hits("rudder"):
        half = "half speed" if ship.max_speed is None else f"{format_number(ship.max_speed / 2)} kts"
        yield f"Rudder jammed {rudder[-1].detail}: she steers only at {half} or less, 10° a turn."
    if ship.hits("keel"):
        yield f"Keel hit: her top speed is {BROKEN_KEEL_KTS} kts at most."
    if ship.hits("flight-deck"):
        yield "Flight deck holed: planes launch from forward and midships, and land on midships and aft."


def describe_start(unit: LiveUnit) -> Iterator[str]:
    """Yield a sentence on how a unit differed from its class at the start, if it did."""
    if differences := unit.platform.condition.describe(unit.scenario.catalog.documents.get):
        yield f"At the start: {', '.join(differences)}."


def notes_on(unit: LiveUnit) -> Iterator[str]:
    """Yield a sentence for each thing that a unit's sheet does not know, or leaves to the players."""
    yield from describe_start(unit)
    if isinstance(unit, LiveAircraft):
        if unit.state.status == "aboard" and not (unit.game.turn or unit.is_ready):
            yield "If it starts ready, make it so before the clock moves. Until then that takes no time."
        return
    ship: Ship = unit.platform
    if unit.state.damage_points is None:
        yield "Her damage points are not known. The referee must set them before she takes a hit."
    for figure in ship.unlisted:
        yield f"Nobody has entered her {label_for(figure.field).lower()}, so the sheet has none."
    if lines := ship.document["derived"]["unsettled_lines"]:
        yield f"{describe_incomplete(len(lines))} {'; '.join(lines)}"
    if areas := armor.unmatched_areas(unit):
        yield f"The sheet cannot tell what her armor on {' and '.join(areas)} covers, and ignores it."
