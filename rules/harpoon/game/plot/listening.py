"""What time spent on a contact adds: a passive solution, what its sound tells, and a steady ping (5.3.5)."""

from rules.exact import clamp_pct
from rules.harpoon import sonar
from rules.harpoon.game.dice import D100
from rules.harpoon.game.plot import geometry
from rules.harpoon.game.plot.bodies import Body
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.plot.sensing import Search
from rules.harpoon.game.plot.state import Contact, Fix, Sighting
from rules.harpoon.units.platforms import Ship
from rules.teams import Team
from rules.working import Working

TURNS_FOR_A_SOLUTION = 6
MOST_SOLUTIONS = 2
_SOLUTION_PCT = 60
_STEADY_DEG, _STEADY_KTS = 20, 5
_LEAST_CUT_DEG = 10


def work_on_bearings(phase: Phase, contact: Contact, target: Body) -> None:
    """Give a range to each bearing that has a passive solution, or that another buoy's bearing crosses."""
    bearings = [seen for seen in contact.sightings if not seen.has_range and seen.medium != "infrared"]
    contact.turns_listened = {seen.by: contact.turns_listened.get(seen.by, 0) + 1 for seen in bearings}
    from_buoys = [seen for seen in bearings if seen.by not in phase.plot.pieces]
    for seen in bearings:
        if seen in from_buoys:
            seen.has_range = any(_cross(seen, other) for other in from_buoys)
        elif contact.track in phase.plot.pieces[seen.by].solving:
            if seen.by not in contact.solved_by and _is_solved(phase, contact, seen, target):
                contact.solved_by.append(seen.by)
            seen.has_range = seen.by in contact.solved_by


def _cross(first: Sighting, second: Sighting) -> bool:
    """Return True if two bearings meet at an angle wide enough to give a position."""
    return (
        _LEAST_CUT_DEG
        <= abs(geometry.angle_deg(first.bearing_deg, second.bearing_deg))
        <= 180 - _LEAST_CUT_DEG
    )


def _is_solved(phase: Phase, contact: Contact, seen: Sighting, target: Body) -> bool:
    """Roll for a solution, after six consecutive turns of contact (5.3.5.2)."""
    further = contact.turns_listened[seen.by] // TURNS_FOR_A_SOLUTION - 1
    if further < 0:
        return False
    changed = target.unit and target.unit.piece.maneuvered_turn
    has_maneuvered = isinstance(changed, int) and phase.state.turn - changed < TURNS_FOR_A_SOLUTION
    counts = {"first": int(len(contact.sightings) > 1), "second": further, "third": int(has_maneuvered)}
    rows = phase.scenario.tables.table("passive-solution-modifiers").rows
    change = sum(count * (rows.get(row, {}).get("modifier_pct") or 0) for row, count in counts.items())
    chance = clamp_pct(_SOLUTION_PCT + change)
    purpose = f"{seen.by}'s solution on {target.id}, on {chance} or less"
    return phase.roll(D100, purpose, "solution", seen.by, target.id) <= chance


def listen(phase: Phase, team: Team, contact: Contact, search: Search) -> bool:
    """Roll for what a ship's sound tells, and note it. Return True if that is her class."""
    target, ship = search.target, search.target.placed.platform
    assert isinstance(ship, Ship)
    contact.times_heard += 1
    chances = sonar.passive_id(
        Working(phase.scenario.tables), contact.times_heard, search.pings, "esm" in contact.held_by
    )
    purpose = (
        f"what {team.name} hears of {target.id}, whose class it learns on {chances['class_pct']} or less"
    )
    roll = phase.roll(D100, purpose, f"sound|{team.name}", target.id)
    record = ship.document
    if roll <= chances["type_pct"]:
        told = [record["type"], record["propulsion"], (record["nation"] or "").upper()]
        contact.sound = ", ".join(filter(None, told)) or None
    elif roll <= chances["propulsion_pct"]:
        contact.sound = contact.sound or record["propulsion"]
    return roll <= chances["class_pct"]


def count_pings(contact: Contact, fix: Fix) -> None:
    """Count a turn in which active sonar holds a contact. A sharp change starts the count again (6.3.4.1)."""
    before = contact.fix
    is_steady = (
        before is not None
        and abs(geometry.angle_deg(before.course_deg, fix.course_deg)) <= _STEADY_DEG
        and abs(before.speed_kts - fix.speed_kts) <= _STEADY_KTS
    )
    is_pinged = any(seen.is_active_sonar for seen in contact.sightings)
    contact.turns_pinged = (contact.turns_pinged if is_steady else 0) + 1 if is_pinged else 0
