"""Each critical hit's type and effect (7.3.2)."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter

from rules.display import format_count
from rules.exact import half_up
from rules.harpoon import damage
from rules.harpoon.game import armor
from rules.harpoon.game.aircraft import LiveAircraft, lose_aircraft
from rules.harpoon.game.blows import Blow
from rules.harpoon.game.dice import D6, D10, D100
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.hull import sink
from rules.harpoon.game.naming import find_named
from rules.harpoon.game.report import Report
from rules.harpoon.game.ships import FIRE_SIZES, LiveShip, name_of
from rules.harpoon.game.state import CriticalHit, DirectorState, MountState, System

MOST_CRITICAL_HITS = 300
"""On one ship's sheet."""
EFFECTS = "critical-hit-effects"
_WASTED_BY_AIRBURSTS = ("engineering", "flooding")
MOST_TUBES_LOST_AT_ONCE = 4


@dataclass(frozen=True)
class _Strike:
    """One critical hit as it is resolved. `blow` is the largest weapon of its phase."""

    ship: LiveShip
    report: Report
    blow: Blow | None

    def is_stopped(self, system: System) -> bool:
        names = list(armor.names_of(self.ship, system))
        return armor.is_stopped(self.ship, self.report, names, self.blow, name_of(system))

    def pick(self, systems: list[System], what: str) -> System:
        return self.report.pick(systems, name_of, "7.3.2", f"which {what} is hit")


def inflict(ship: LiveShip, report: Report, count: int, blow: Blow) -> None:
    """Roll the type of each of `count` critical hits, and then resolve them in order."""
    _require_room(ship, count)
    if blow.homes and _destroy_homed_radar(ship, report, blow):
        count -= 1
    column: str | None = ship.platform.document["derived"]["critical_hit_column"]
    if blow.warhead == "torpedo" and not ship.platform.is_submarine:
        column = "torpedo"
    elif column is None and count:
        column = report.ruling("7.3", "surface-combatant", "Her category is unknown, so her column is")
    rolls = [report.roll(D10, "7.3", f"critical hit {number + 1} of {count}") for number in range(count)]
    for roll in rolls:
        if ship.is_lost:
            return
        hit = damage.critical_hit_type(report, str(column), roll)
        if blow.airburst and hit in _WASTED_BY_AIRBURSTS:
            report.step("7.3.1.2", True, "An airburst wastes it")
            report.say(f"{title_of(ship, hit)}: ignored, since an airburst cannot cause it.")
        else:
            resolve_hit(ship, report, hit, blow)


def resolve_hit(ship: LiveShip, report: Report, hit: str, blow: Blow | None = None) -> None:
    """Apply one critical hit of a known type, unless armor stops it."""
    title = title_of(ship, hit)
    if armor.is_stopped(ship, report, armor.AREAS.get(hit, ()), blow, title):
        return
    if hit in RESOLVERS:
        report.cite(EFFECTS, hit, "effect", "rest")
        RESOLVERS[hit](_Strike(ship, report, blow))
    else:
        record(ship, hit)
        report.say(f"{title}: the sheet has no rule for this hit, so the referee sets its effect.")


def title_of(ship: LiveShip, hit: str) -> str:
    """Return a type of hit as the table names it, such as Bridge/CIC."""
    return str(ship.scenario.tables.table(EFFECTS).rows.get(hit, {}).get("meaning") or hit)


def _require_room(ship: LiveShip, count: int) -> None:
    if len(ship.state.critical_hits) + count > MOST_CRITICAL_HITS:
        advice = "The referee can set her as sunk."
        raise IllegalAction(f"A sheet holds at most {MOST_CRITICAL_HITS} critical hits. {advice}", "unit")


def record(ship: LiveShip, hit: str, system: System | None = None, detail: str | None = None) -> CriticalHit:
    """Add a critical hit to her sheet. Raise `IllegalAction` if it is full."""
    taken = ship.state.critical_hits
    _require_room(ship, 1)
    number = taken[-1].number + 1 if taken else 1
    taken.append(CriticalHit(number, hit, ship.game.time, system.id if system else None, detail))
    return taken[-1]


def fire_size(report: Report, roll: int) -> str:
    """Return the size of the fire that a D10 gives (7.3.2.1.4)."""
    return report.step("7.3.2.1.4", report.band("fires", "from_roll", roll, FIRE_SIZES), "The fire's size")


def _start_fire(ship: LiveShip, report: Report, size: str, mount: MountState | None = None) -> None:
    record(ship, "fire", mount, size)
    cost = report.step(
        "7.3.2.1.4", report.whole("fires", size, "damage"), "Points that it costs in each turn"
    )
    where = f" in {name_of(mount)}" if mount else ""
    report.say(f"Fire{where}: {size}, {format_count(cost, 'point')} a turn.")


def _destroy(strike: _Strike, hit: str, system: System) -> None:
    """Destroy a director or a sensor. A set that is both a radar and a director is lost as both."""
    _, *twins = parts = strike.ship.one_set(system)
    for part in parts:
        part.loss = "hit"
    record(strike.ship, hit, system)
    what = "Director" if isinstance(system, DirectorState) else title_of(strike.ship, hit)
    also = "".join(f", and with it {twin.id}" for twin in twins)
    strike.report.say(f"{what}: {name_of(system)} is destroyed{also}.")


def _destroy_homed_radar(ship: LiveShip, report: Report, blow: Blow) -> bool:
    """Destroy the radar that a missile homed on (7.3.1.2). Return False if none is working."""
    radars: list[System] = [sensor for sensor in ship.state.sensors if sensor.kind == "radar"]
    if blow.radar:
        names = {system.id: [name_of(system), system.name] for system in (*radars, *ship.state.directors)}
        named = ship.system(find_named(blow.radar, names, f"{ship.label} has no radar", "radar"))
        radars = [named] if named else []
    if not (working := [radar for radar in radars if not radar.loss]):
        return False
    strike = _Strike(ship, report, blow)
    radar = strike.pick(working, "radar")
    report.step("7.3.1.2", name_of(radar), "The first critical hit destroys the radar that it homed on")
    _destroy(strike, "sensor", radar)
    return True


def _weapon_mount(strike: _Strike) -> None:
    ship, report = strike.ship, strike.report
    if not (working := ship.working_mounts):
        report.say("Weapon mount: she has none left, so it is a fire.")
        resolve_hit(ship, report, "fire")
        return
    report.cite("lost-rules", "choosing", "text")
    mount = strike.pick([*working], "mount")
    assert isinstance(mount, MountState)
    numbers = ship.line_of(mount).directors
    directors: list[System] = [
        director for director in ship.state.directors if director.id in numbers and not director.loss
    ]
    if directors and report.roll(D6, "7.3.2", f"{name_of(mount)}: 1 or 2 hits its director") <= 2:
        director = strike.pick(directors, "director")
        if not strike.is_stopped(director):
            _destroy(strike, "weapon-mount", director)
    elif not strike.is_stopped(mount):
        _knock_out(strike, mount)


def _knock_out(strike: _Strike, mount: MountState) -> None:
    """Destroy a mount or some of its tubes, and roll for a fire in it (7.3.2.1.1)."""
    ship, report, left = strike.ship, strike.report, mount.tubes_left or 0
    record(ship, "weapon-mount", mount)
    lost = left
    if (mount.tubes or 0) > MOST_TUBES_LOST_AT_ONCE:
        share = min(100, report.roll(D100, "7.3.2.1.1", f"the tubes that {name_of(mount)} loses") + 20)
        lost = min(left, half_up(Fraction((mount.tubes or 0) * share, 100)))
        report.step("7.3.2.1.1", lost, "{}% of its {} tubes", share, mount.tubes)
    if lost < left and sum(mount.rounds.values()) <= left:
        # With no reloads, its rounds are in its tubes.
        for weapon, rounds in mount.rounds.items():
            mount.rounds[weapon] = min(left - lost, half_up(Fraction(rounds * (left - lost), left)))
    mount.tubes_lost += lost
    mount.reloads = mount.reloads[: left - lost]
    if lost < left:
        report.say(f"Weapon mount: {name_of(mount)} loses {lost} of its {left} tubes.")
    else:
        mount.loss = "hit"
        report.say(f"Weapon mount: {name_of(mount)} is destroyed.")
    if ship.line_of(mount).carries_aircraft:
        _lose_aircraft(strike, ship.aircraft_aboard, 1, "on the pad")
    elif report.roll(D10, "7.3.2.1.1", f"a fire in {name_of(mount)}, on a 10") == 10:
        _mount_fire(strike, mount)


def _mount_fire(strike: _Strike, mount: MountState) -> None:
    """Start a fire in a mount. It is a size larger if it reaches a magazine."""
    ship, report = strike.ship, strike.report
    size = fire_size(report, report.roll(D10, "7.3.2.1.4", "the fire's size"))
    names = armor.AREAS["magazine"]
    if not ship.has_magazine(mount) or armor.is_stopped(ship, report, names, strike.blow, "Magazine"):
        _start_fire(ship, report, size)
        return
    larger = FIRE_SIZES[min(FIRE_SIZES.index(size) + 1, len(FIRE_SIZES) - 1)]
    _start_fire(ship, report, report.step("7.3.2.1.1", larger, "In a magazine it is a size larger"), mount)


def _sensor(strike: _Strike) -> None:
    if not _strike_sensor(strike, "sensor", "radar", "esm"):
        record(strike.ship, "sensor")
        strike.report.say("Sensor: she has no radar or ESM left, so it has no effect.")


def _sonar(strike: _Strike) -> None:
    if not _strike_sensor(strike, "sonar", "sonar"):
        strike.report.say("Sonar: she has none left, so it is flooding.")
        resolve_hit(strike.ship, strike.report, "flooding")


def _strike_sensor(strike: _Strike, hit: str, *kinds: str) -> bool:
    """Destroy a working sensor of these kinds, unless its armor holds. Return False if there is none."""
    working: list[System] = [
        sensor for sensor in strike.ship.state.sensors if sensor.kind in kinds and not sensor.loss
    ]
    if working and not strike.is_stopped(sensor := strike.pick(working, hit)):
        _destroy(strike, hit, sensor)
    return bool(working)


def _flooding(strike: _Strike) -> None:
    report, points = strike.report, strike.ship.state.damage_points or 0
    share = report.roll(D6, "7.3.2", "the size of the leak")
    cost = max(1, half_up(Fraction(points * share, 100)))
    record(strike.ship, "flooding").points = report.ruling("7.3.2", cost, "{}% of {} points", share, points)
    report.say(f"Flooding: {format_count(cost, 'point')} a turn until it is patched.")


def _fire(strike: _Strike) -> None:
    roll = strike.report.roll(D10, "7.3.2.1.4", "the fire's size")
    _start_fire(strike.ship, strike.report, fire_size(strike.report, roll))


def _engineering(strike: _Strike) -> None:
    record(strike.ship, "engineering")
    strike.report.say("Engineering: her top speed drops a column.")


def _bridge(strike: _Strike) -> None:
    turns = strike.report.roll(D6, "7.3.2", "the turns without a bridge")
    ship = strike.ship
    record(ship, "bridge").until_turn = ship.game.turn + turns
    ship.state.next_course = None
    strike.report.say(f"Bridge/CIC: she holds course and speed until {ship.control_time}.")


def _rudder(strike: _Strike) -> None:
    roll = strike.report.roll(D6, "7.3.2", "where the rudder jams")
    side = "to port" if roll <= 2 else "amidships" if roll <= 4 else "to starboard"
    record(strike.ship, "rudder", detail=side)
    strike.report.say(f"Rudder: jammed {side}.")


def _keel(strike: _Strike) -> None:
    record(strike.ship, "keel")
    if strike.report.roll(D10, "7.3.2", "the keel: 1 to 3 breaks her back") <= 3:
        sink(strike.ship, strike.report, "Keel: her back breaks, and she sinks.")
    else:
        strike.report.say("Keel: it holds, but she is slowed and floods.")
        resolve_hit(strike.ship, strike.report, "flooding")


def _flight_deck(strike: _Strike) -> None:
    roll = strike.report.roll(D6, "7.3.2.1.8", "where the deck is hit")
    place = "forward" if roll <= 2 else "midships" if roll <= 4 else "aft"
    record(strike.ship, "flight-deck", detail=place)
    strike.report.say(f"Flight deck: hit {place}.")
    for where in ("on deck", "in the hangar"):
        _lose_share(strike, "7.3.2.1.8", where, lambda roll: 2 * roll)


def _hangar(strike: _Strike) -> None:
    record(strike.ship, "hangar")
    strike.report.say("Hangar: hit.")
    _lose_share(strike, "7.3.2.1.9", "in the hangar", lambda roll: 5 * roll + 25)


def _lose_share(strike: _Strike, rule: str, where: str, share_for: Callable[[int], int]) -> None:
    """Destroy a rolled share of the aircraft on deck, which are the ready ones, or of those in the hangar."""
    report, is_deck = strike.report, where == "on deck"
    if exposed := [aircraft for aircraft in strike.ship.aircraft_aboard if aircraft.is_ready == is_deck]:
        share = share_for(report.roll(D10, rule, f"the aircraft {where}"))
        count = half_up(Fraction(len(exposed) * share, 100))
        _lose_aircraft(strike, exposed, report.step(rule, count, "{}% of {}", share, len(exposed)), where)


def _lose_aircraft(strike: _Strike, exposed: list[LiveAircraft], count: int, where: str) -> None:
    lost = []
    for _ in range(min(count, len(exposed))):
        aircraft = strike.report.pick(exposed, attrgetter("label"), "7.3.2", "which aircraft is lost")
        exposed = [other for other in exposed if other is not aircraft]
        lose_aircraft(aircraft.state)
        lost.append(aircraft.id)
    strike.report.say(f"Aircraft lost {where}: {', '.join(lost) or 'none'}.")


def _cargo(strike: _Strike) -> None:
    record(strike.ship, "cargo")
    strike.report.say("Cargo: its effect is what the players agreed before the game.")


def _pressure_hull(strike: _Strike) -> None:
    ship = strike.ship
    record(ship, "pressure-hull")
    if ship.state.level in ("surface", "periscope", "shallow"):
        ship.state.level = "surface"
        sink(ship, strike.report, "Pressure hull: she blows to the surface, and is abandoned.", "abandoned")
    else:
        sink(ship, strike.report, "Pressure hull: at this depth she is lost at once.")


RESOLVERS: dict[str, Callable[[_Strike], None]] = {
    "weapon-mount": _weapon_mount,
    "sensor": _sensor,
    "sonar": _sonar,
    "flooding": _flooding,
    "fire": _fire,
    "engineering": _engineering,
    "bridge": _bridge,
    "rudder": _rudder,
    "keel": _keel,
    "flight-deck": _flight_deck,
    "hangar": _hangar,
    "cargo": _cargo,
    "pressure-hull": _pressure_hull,
}
