"""One salvo against a ship and her escorts, set up as a game on a plot."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from rules.arguments import Platform
from rules.basis import Basis, weakest
from rules.errors import RuleError, invalid_argument
from rules.figures import Figure
from rules.harpoon import forces
from rules.harpoon.attacks.result_types import Attack
from rules.harpoon.detection import detections
from rules.harpoon.game import engine, firing, repairs
from rules.harpoon.game.dice import Dice, Die
from rules.harpoon.game.move import Move
from rules.harpoon.game.plot import geometry, projectiles, sensing, turn, weapons
from rules.harpoon.game.plot.aiming import attacks_on
from rules.harpoon.game.plot.bodies import Body, bodies_of, projectile_body
from rules.harpoon.game.plot.shooting import armament_of
from rules.harpoon.game.plot.starting import add_plot
from rules.harpoon.game.plot.state import Projectile
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.starting import starting_state
from rules.harpoon.units.systems import Weapon, homes_on_radar, is_missile
from rules.harpoon.wording import format_refusal
from rules.labels import inline_label
from rules.plotting import Position
from rules.records import Record
from rules.tables import Tables

SPEED_KTS = 20
ESCORT_NM = 2
LONGEST_FLIGHT_TURNS = 20
_TARGET, _SHOOTER = "A1", "B1"
_STARTS = Die(100)


class Outcome(NamedTuple):
    hits: int
    is_mission_kill: bool
    is_sunk: bool


class Trial:
    """The ships steam north with their radars on, and defend themselves. The missiles come together."""

    def __init__(
        self, tables: Tables, missile: Platform, ships: Sequence[Platform], bearing_deg: int
    ) -> None:
        documents: dict[str, Record] = {"aircraft/shooter": {"name": "Shooter", "kind": "jet"}}
        for source in (missile, *ships):
            documents |= {**source.included, source.reference: source.document}
        documents["forces/salvo"] = _force(ships, bearing_deg)
        self.scenario, self.bearing_deg = Scenario(documents, "forces/salvo", "", tables=tables), bearing_deg
        self.weapon = self.scenario.catalog.system(missile.reference, Weapon)
        state = starting_state(self.scenario)
        add_plot(self.scenario, state, has_referee=True)
        state.aircraft = {_SHOOTER: state.aircraft[_SHOOTER]}
        state.on_plot.pieces = {key: state.on_plot.pieces[key] for key in (*state.ships, _SHOOTER)}
        for ship in (LiveShip(self.scenario, state, key) for key in state.ships):
            ship.piece.defense, ship.state.speed_kts = "missiles", min(SPEED_KTS, ship.max_speed or 0)
        self._start, self._ships = engine.dump_state(state), list(bodies_of(self.scenario, state).values())
        self._was_armed = _can_fight(LiveShip(self.scenario, state, _TARGET))
        self.attack = self._check_attack()
        self.speed_kts = cast(float, weapons.speed_of(self.scenario, self.attack))
        self.start_nm = self._start_nm()

    def _check_attack(self) -> Attack:
        """Return the missile's attack on the target. Raise `RuleError` if the plot could not resolve it."""
        target = self._ships[0]
        if not is_missile(self.weapon):
            raise invalid_argument("weapon", f"must be a missile, and {self.weapon.name} is not one.")
        attack = attacks_on(self.scenario.tables, self.weapon, "low", target.placed)[0]
        if not isinstance(attack, Attack):
            raise RuleError(f"{self.weapon.name}: {format_refusal(attack)}", "weapon")
        if lacking := weapons.lacking_figures(self.scenario, attack, "surface"):
            raise RuleError(f"The catalog lacks the {' and '.join(lacking)} of {self.weapon.name}.", "weapon")
        for ship in (cast(LiveShip, body.unit) for body in self._ships):
            if ship.state.damage_points is None:
                raise RuleError(f"The catalog lacks the damage points of {ship.platform.name}.", "target")
        if homes_on_radar(self.weapon) and not sensing.emitter_of(target):
            raise RuleError(f"{self.weapon.name} homes on a radar, and the target has none.", "weapon")
        return attack

    def _missile(self, number: int, range_nm: float) -> Projectile:
        return Projectile(
            id=f"{_SHOOTER}-{number}",
            shooter=_SHOOTER,
            weapon=str(self.weapon.reference),
            run="missile",
            target=_TARGET,
            place=geometry.moved((0, 0), self.bearing_deg, range_nm),
            course_deg=(self.bearing_deg + 180) % 360,
            speed_kts=self.speed_kts,
            left_nm=2 * range_nm + 1,
            fired_turn=-1,
            level=projectiles.cruising_level(self.weapon, "low"),
        )

    def _supports(self) -> Iterator[tuple[float, Sequence[Figure[object]], Basis]]:
        """Yield the reach, figures and basis of each of the ships' sensors and weapons for the missile."""
        tables, missile = (
            self.scenario.tables,
            cast(Body, projectile_body(self.scenario, self._missile(0, 1))),
        )
        situation = forces.situation_of(self.scenario.force)
        for ship in self._ships:
            for way in detections(tables, ship.placed, missile.placed, situation):
                yield way.range_nm or 0, way.support.figures, way.support.basis
            for _, weapon in armament_of(cast(LiveShip, ship.unit)):
                for answer in attacks_on(tables, weapon, ship.level, missile.as_target()):
                    yield 0, answer.support.figures, answer.support.basis

    def _start_nm(self) -> float:
        """Return a range beyond the ships' sensors, but within the missile's own and a time limit."""
        seen_nm = max((reach for reach, _, _ in self._supports()), default=0) + ESCORT_NM * (
            len(self._ships) > 1
        )
        longest = geometry.run_nm(self.speed_kts, LONGEST_FLIGHT_TURNS)
        return min(seen_nm + geometry.run_nm(self.speed_kts), self.attack.range_nm or 0, longest)

    @cached_property
    def size(self) -> int:
        """Return how many ships and kinds of weapon for air targets there are. A run's time grows with it."""
        armed = (armament_of(cast(LiveShip, ship.unit)) for ship in self._ships)
        return sum(1 + sum("air" in weapon.reaches for _, weapon in armament) for armament in armed)

    @property
    def basis(self) -> Basis:
        """Return the weakest basis among the figures of the missile, the sensors and the defenses."""
        effect = [self.attack.effect.support.basis] if self.attack.effect else []
        return weakest(self.attack.support.basis, *effect, *(basis for _, _, basis in self._supports()))

    @property
    def damage_basis(self) -> Basis:
        """Return the basis of what the hits do. Unless one sinks her, that rests on the critical hits."""
        effect = self.attack.effect
        return self.basis if not effect or effect.sunk else weakest(self.basis, effect.critical_basis)

    @property
    def assumptions(self) -> list[str]:
        escorts = f"Her escorts are in a ring {ESCORT_NM} nm from her, the first toward the missiles."
        return [
            f"All the missiles fly together at the target, from {self.bearing_deg}° off her bow.",
            f"They start about {round(self.start_nm)} nm out, undetected, and keep their guidance.",
            f"She is undamaged and surfaced, and steers straight at {SPEED_KTS} kts, or her best if less.",
            "It is a clear day, in sea state 3.",
            *[escorts] * (len(self._ships) > 1),
            "Radars are on, and every ship defends automatically. There are no aircraft, jammers or chaff.",
            "Her fires and leaks are fought to their end.",
        ]

    @property
    def missing(self) -> list[str]:
        """Return the names of the sensors and weapons that take no part, since a figure is unknown."""
        unknown = (figure for _, figures, _ in self._supports() for figure in figures if figure.value is None)
        unlisted = (figure for ship in self._ships for figure in cast(LiveShip, ship.unit).platform.unlisted)
        return list(
            dict.fromkeys(
                f"{figure.owner}: {inline_label(figure.wanted)}" for figure in (*unknown, *unlisted)
            )
        )

    def run(self, rounds: int, seed: str) -> Outcome:
        """Play a salvo until the last missile is gone, and the target's fires and leaks to their end."""
        state, dice = engine.load_state(self._start), Dice(seed)
        move = Move(self.scenario, state, None, dice)
        # Where in its move a missile enters a weapon's range decides how many shots there are.
        share = dice.roll(_STARTS, "the missiles' start", "start")[0] / _STARTS.sides
        range_nm = self.start_nm + share * geometry.run_nm(self.speed_kts)
        missiles = (self._missile(number, range_nm) for number in range(1, rounds + 1))
        state.on_plot.projectiles = {missile.id: missile for missile in missiles}
        while state.on_plot.projectiles:
            turn.begin_turn(move)
            turn.finish_turn(move)
        target = LiveShip(self.scenario, state, _TARGET)
        repairs.bring_under_control(target, move.report("remarks", _TARGET))
        is_disabled = (target.max_speed == 0 and target.platform.top_speeds["surface"].value != 0) or (
            self._was_armed and not _can_fight(target)
        )
        return Outcome(target.piece.hits_taken, target.is_lost or is_disabled, target.is_lost)


def _force(ships: Sequence[Platform], bearing_deg: int) -> Record:
    """Return a force with the target at the origin, her escorts around her, and a shooter off the plot."""
    units = []
    for index, ship in enumerate(ships):
        around = bearing_deg + 360 * (index - 1) / max(1, len(ships) - 1)
        east, north = Position(0, 0).offset_by(ESCORT_NM if index else 0, around)
        start = {"east_nm": east, "north_nm": north, "course_deg": 0, "depth": "surface"}
        units.append({**forces.bare_unit("Defense", ship.reference), **start})
    sides = [{"name": name, "player": None, "orders": None} for name in ("Defense", "Attack")]
    return {
        "name": "Salvo",
        "sides": sides,
        "units": [*units, forces.bare_unit("Attack", "aircraft/shooter")],
    }


def _can_fight(ship: LiveShip) -> bool:
    """Return True if she has a weapon left that can attack a ship or an aircraft."""
    return any(
        weapon.reaches.keys() & {"air", "surface"} and not firing.exhaustion(ship, store)
        for store, weapon in armament_of(ship)
    )
