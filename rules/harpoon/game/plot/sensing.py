"""Which of a team's sensors could detect a body just now, and at what chance (5)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.exact import to_fraction
from rules.harpoon import clock, forces, line_of_sight
from rules.harpoon.detection import ESM_PCT, MAST_KTS, Detection, Situation, detections
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.plot import geometry
from rules.harpoon.game.plot.bodies import Body, placed_at, stand_in
from rules.harpoon.game.plot.geometry import Point
from rules.harpoon.game.plot.state import Buoy
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState
from rules.harpoon.tracing import Trace
from rules.harpoon.units.placement import PlacedUnit
from rules.harpoon.units.platforms import Aircraft
from rules.harpoon.units.systems import Sonar
from rules.working import Working

BAFFLES_DEG = 30
ZONE_HALF_WIDTH_NM = 2.5
_IRST_ARC_DEG = 60
_FASTEST_TOW_KTS = 25
_TURNS_TO_STRAIGHTEN = 5 * clock.TURNS_IN_A_MINUTE
_QUIET_KTS = 5


class Chance(NamedTuple):
    """A sensor that has the body in reach. `pct` is None if it needs no roll."""

    way: Detection
    pct: int | None


@dataclass(eq=False)
class Observer:
    """A unit or a sonobuoy."""

    id: str
    place: Point
    placed: PlacedUnit
    body: Body | None = None
    """None for a buoy."""

    @cached_property
    def is_private(self) -> bool:
        return not self.placed.is_exposed


def buoy_observer(scenario: Scenario, buoy: Buoy) -> Observer:
    """Return a sonobuoy as a hovering helicopter that has no other sensor."""
    sonar = scenario.catalog.system(buoy.sonar, Sonar)
    carrier = scenario.tables.remember(
        (buoy_observer, sonar),
        lambda: replace(stand_in(scenario, "aircraft", kind="helicopter"), sonars=(sonar,)),
    )
    return Observer(buoy.id, buoy.place, placed_at(scenario, carrier, "very-low", 0))


def situation_now(scenario: Scenario, state: GameState) -> Situation:
    """Return the weather and the light. Unless the force fixes it, night follows the clock."""
    situation = forces.situation_of(scenario.force)
    if scenario.force.get("night") is None and scenario.force["derived"]["start_time"]:
        situation = situation._replace(night=clock.is_night(Working(scenario.tables), state.time[:4]))
    return situation if state.sea_state is None else situation._replace(sea_state=state.sea_state)


def ways_of(
    scenario: Scenario, observer: PlacedUnit, target: PlacedUnit, situation: Situation
) -> list[Detection]:
    """Return the matchup's detections that have the figures to be rolled for."""

    def work_out() -> list[Detection]:
        ways = detections(scenario.tables, observer, target, situation)
        return [way for way in ways if way.range_nm and (way.detect_pct or not _needs_a_chance(way))]

    return scenario.tables.remember((ways_of, observer, target, situation), work_out)


def _needs_a_chance(way: Detection) -> bool:
    return way.medium in ("radar", "sonar", "convergence-zone")


def has_mast_up(body: Body) -> bool:
    """Return True for a submarine that is at Periscope depth, and slow enough to raise her masts."""
    return body.level == "periscope" and body.speed_kts <= MAST_KTS and body.unit is not None


def emitter_of(body: Body) -> str | None:
    """Return the name of the strongest radar that a unit has on, or None if it is silent."""
    if not (body.unit and body.unit.piece.radar_on) or (body.kind == "submarine" and not has_mast_up(body)):
        return None
    radars = (radar for radar in body.placed.platform.radars if not radar.is_infrared)
    strongest = max(radars, key=lambda radar: radar.large_nm.value or 0, default=None)
    return strongest.name if strongest else None


def is_pinging(body: Body) -> bool:
    """Return True for a ship whose active sonar is on."""
    is_on = body.unit is not None and body.unit.piece.sonar_on and body.placed.kind != "air"
    return is_on and any("active" in sonar.modes for sonar in body.placed.platform.sonars)


def sensor_arc_deg(unit: LiveUnit, way: Detection) -> int:
    """Return the width of the arc, centered on the bow, in which a sensor works."""
    platform = unit.platform
    if way.sensor == "irst":
        return _IRST_ARC_DEG
    if way.medium == "radar" and isinstance(platform, Aircraft):
        return platform.radar_arc_deg.value or 360
    is_in_the_hull = isinstance(way.sensor, Sonar) and way.sensor.kind.value == "hull"
    return 360 - 2 * BAFFLES_DEG if is_in_the_hull else 360


def is_working(observer: Body, way: Detection) -> bool:
    """Return True if a unit's sensor is switched on, and its speed and level let it work."""
    assert observer.unit
    piece, sensor = observer.unit.piece, way.sensor
    if "slow-for-mast" in way.conditions or "from-buoy" in way.conditions:
        return False
    if (way.medium == "radar" and not piece.radar_on) or (way.mode == "active" and not piece.sonar_on):
        return False
    kind = sensor.kind.value if isinstance(sensor, Sonar) else None
    if kind == "dipping":
        return observer.speed_kts == 0 and (observer.placed.kind != "air" or observer.level == "very-low")
    if kind in ("towed", "variable-depth"):
        since = None if piece.turned_turn is None else observer.unit.game.turn - piece.turned_turn
        is_bent = kind == "towed" and since is not None and since < _TURNS_TO_STRAIGHTEN
        return observer.speed_kts <= _FASTEST_TOW_KTS and not is_bent
    return kind != "sonobuoy"


@dataclass
class Search:
    """The search for one body in one Detection Phase."""

    scenario: Scenario
    state: GameState
    situation: Situation
    target: Body

    def __post_init__(self) -> None:
        self.emitter, self.pings = emitter_of(self.target), is_pinging(self.target)
        self.fix = self.target.fix(self.state.turn)

    def chances(self, observer: Observer) -> Iterator[Chance]:
        """Yield each of an observer's sensors that has the target in reach, with its chance."""
        distance = geometry.range_nm(observer.place, self.target.place)
        for way in ways_of(self.scenario, observer.placed, self.target.placed, self.situation):
            if self._reaches(observer, way, distance) and self._can_sense(observer, way):
                yield Chance(way, self._chance_pct(way, distance))
        if observer.placed.platform.has_esm and (seeker := self._seeker(observer, distance)):
            yield seeker

    def _reaches(self, observer: Observer, way: Detection, distance: float) -> bool:
        reach = way.range_nm or 0
        if way.medium == "convergence-zone":
            return self.state.on_plot.deep_water and abs(distance - reach) <= ZONE_HALF_WIDTH_NM
        if way.medium == "mad" and (body := observer.body):
            flown = geometry.run_nm(body.speed_kts)
            return geometry.passing_nm(body.place, body.course_deg, flown, self.target.place) <= reach
        return distance <= (2 * reach if way.mode == "passive" and self.pings else reach)

    def _can_sense(self, observer: Observer, way: Detection) -> bool:
        """Return True if the sensor works, bears, and suits what the target is doing."""
        target, body = self.target, observer.body
        if target.kind == "torpedo" and way.mode != "passive":
            return False
        if ("mast-up" in way.conditions and not has_mast_up(target)) or (
            way.medium == "esm" and not self.emitter
        ):
            return False
        if body is None:
            is_hiding = (
                target.level in ("deep", "very-deep") and target.speed_kts <= _QUIET_KTS and not self.pings
            )
            return way.mode == "active" or (way.mode == "passive" and not is_hiding)
        assert body.unit
        arc = sensor_arc_deg(body.unit, way)
        is_blind = (
            arc < 360
            and 2 * abs(geometry.angle_deg(body.course_deg, self.fix.bearing_from(body.place))) > arc
        )
        return not is_blind and is_working(body, way)

    def _chance_pct(self, way: Detection, distance: float) -> int | None:
        if way.sensor != "mast-sighting":
            return None if way.detect_pct == 100 else way.detect_pct
        work, weather = Working(self.scenario.tables), self.situation
        sighting = line_of_sight.periscope_sighting(
            work, to_fraction(round(distance, 1)), weather.sea_state, weather.night
        )
        return sighting["chance_pct"]

    def _seeker(self, observer: Observer, distance: float) -> Chance | None:
        """Return the chance that ESM hears a missile's own radar, if it has one and is near (5.7)."""
        missile = self.target.missile
        if (
            not missile
            or missile.guidance.value not in ("I/TARH", "TARH")
            or observer.placed.kind == "submarine"
        ):
            return None
        reach = self.scenario.tables.table("sensor-ranges").rows["missile-seeker"]["range_nm"]
        return (
            Chance(
                Detection("esm", "esm", reach, ESM_PCT, (), Trace(self.scenario.tables).support()), ESM_PCT
            )
            if distance <= reach
            else None
        )
