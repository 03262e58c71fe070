"""How many rounds a ship's mounts can fire now, and their reloading (3.3.1, 6.1, 6.4.3.4)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.harpoon import mounts
from rules.harpoon.attacks.options import fires_submerged
from rules.harpoon.clock import TURNS_IN_A_MINUTE
from rules.harpoon.game.directors import can_direct, describe_mode, directors_of
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.state import MountState
from rules.harpoon.movement import reaction_rate
from rules.harpoon.units.placement import place
from rules.harpoon.units.platforms import MountedWeapon
from rules.harpoon.units.systems import AswWeapon, Gun, Missile, Torpedo, Weapon
from rules.harpoon.wording import format_hindrance, format_level
from rules.working import Working

_SLOW_RELOAD = 5 * TURNS_IN_A_MINUTE
_FIRST_RELOAD = TURNS_IN_A_MINUTE
_PROJECTOR_RELOAD = 4
_UNLIMITED = 10**6
_EVERY_KIND = ("air", "surface", "submarine")


class Shot(NamedTuple):
    """What one mount can fire now. With no rounds, `reason` says why."""

    mount: MountState
    mounted: MountedWeapon
    rounds: int
    reason: str | None


def mounts_of(ship: LiveShip, weapon: Weapon) -> list[tuple[MountState, MountedWeapon]]:
    lines = ship.platform.lines
    return [
        (mount, mounted)
        for mount in ship.state.mounts
        for mounted in lines[mount.line].weapons
        if mounted.weapon.reference == weapon.reference
    ]


def usable_mounts(ship: LiveShip, weapon: Weapon) -> int:
    return sum(mount.is_usable for mount, _ in mounts_of(ship, weapon))


def possible_shots(
    ship: LiveShip,
    weapon: Weapon,
    kinds: Sequence[str] = (),
    *,
    reaction: bool = False,
    only: str | None = None,
    obstacle: Callable[[MountState, MountedWeapon], str | None] = lambda mount, mounted: None,
) -> list[Shot]:
    """Return what each of the weapon's mounts, or `only` one, can fire now at any of these kinds of target.

    Mounts that share a launcher's rate, or a submarine's wires, take what is left of it in order.
    `obstacle` gives any further reason why a mount cannot fire.
    """
    kinds = kinds or tuple(weapon.reaches) or _EVERY_KIND
    if ship.has_major_fire and not ship.platform.is_submarine:
        kinds = [kind for kind in kinds if kind == "air"]
    carrying, shots = mounts_of(ship, weapon), []
    shared = {
        mounted for mounted in ship.platform.batteries[weapon.reference].lines if _is_shared(ship, mounted)
    }
    allowance = _shared_allowance(ship, weapon, carrying, reaction) if shared else 0
    ship_obstacle = _ship_obstacle(ship, weapon, kinds, reaction)
    for mount, mounted in carrying:
        if only not in (None, mount.id):
            continue
        reason = ship_obstacle or _mount_obstacle(ship, mount, mounted, kinds) or obstacle(mount, mounted)
        if reaction and mount.has_planned_fire and not reason:
            reason = "It has fired already in this turn, and so cannot react (2.3.3.6)."
        rounds = 0 if reason else _mount_allowance(ship, mount, mounted, reaction)
        if mounted in shared:
            rounds = min(rounds, allowance)
            allowance -= rounds
        if not (rounds or reason):
            reason = "It has fired all that it can in this turn."
        shots.append(Shot(mount, mounted, rounds, reason))
    return shots


def spend(ship: LiveShip, shot: Shot, rounds: int) -> None:
    """Take rounds from a mount, and start to reload the tubes that they leave empty."""
    mount, weapon = shot.mount, shot.mounted.weapon
    mount.fired[str(weapon.reference)] = mount.fired.get(weapon.reference, 0) + rounds
    if weapon.reference in mount.rounds:
        mount.rounds[weapon.reference] -= rounds
    if isinstance(weapon, Gun):
        return
    still_loaded = max(0, _tubes(mount, shot.mounted) - len(mount.reloads) - rounds)
    spare = sum(mount.rounds.values()) - still_loaded - len(mount.reloads) if mount.rounds else rounds
    for _ in range(min(rounds, spare)):
        if ready_turn := _reload_turn(ship, shot):
            mount.reloads.append(ready_turn)


def _reload_turn(ship: LiveShip, shot: Shot) -> int | None:
    """Return the turn in which one more empty tube is loaded, or None if it is by the next turn."""
    turn, weapon = ship.game.turn, shot.mounted.weapon
    if tubes := _torpedo_tubes(ship, shot.mount):
        # The torpedo room loads one tube at a time, and only its first set of reloads is at hand.
        ship.state.tubes_reloaded += 1
        crew_is_free = max([turn, *(ready for mount in tubes for ready in mount.reloads)])
        is_at_hand = ship.state.tubes_reloaded <= sum(mount.tubes or 1 for mount in tubes)
        return crew_is_free + (_FIRST_RELOAD if is_at_hand else _SLOW_RELOAD)
    if isinstance(weapon, AswWeapon) and weapon.reload_turns.value:
        return turn + weapon.reload_turns.value
    if ship.platform.document["manual_reload"]:
        return turn + _SLOW_RELOAD
    is_projector = isinstance(weapon, AswWeapon) and weapon.kind.value == "depth-charge"
    return turn + _PROJECTOR_RELOAD if is_projector and (shot.mount.tubes or 1) > 1 else None


def _torpedo_tubes(ship: LiveShip, mount: MountState) -> list[MountState]:
    """Return all of a submarine's torpedo mounts if this is one of them, and otherwise none."""
    mounts_aboard = ship.state.mounts if ship.platform.is_submarine else []
    tubes = [
        other
        for other in mounts_aboard
        if any(isinstance(mounted.weapon, Torpedo) for mounted in ship.line_of(other).weapons)
    ]
    return tubes if mount in tubes else []


def _tubes(mount: MountState, mounted: MountedWeapon) -> int:
    """Return how many rounds a mount holds ready: its tubes, or its rate of fire if that is more."""
    return max(mount.tubes_left or 1, _rate(mount, mounted) or 0)


def _rate(mount: MountState, mounted: MountedWeapon) -> int | None:
    """Return what a mount fires in a turn, less the share of it that lost tubes take. None if unknown."""
    weapon = mounted.weapon
    rate = mounts.rounds_per_mount(
        weapon.reference, weapon.rate.value if weapon.rate else None, mounted.mount, None
    )
    return min(rate, mount.tubes_left or 0) if rate and mount.tubes_lost else rate


def _mount_allowance(ship: LiveShip, mount: MountState, mounted: MountedWeapon, reaction: bool) -> int:
    """Return what a mount that nothing hinders can still fire in this turn. A gun fires once."""
    fired, weapon = sum(mount.fired.values()), mounted.weapon
    if isinstance(weapon, Gun):
        return 0 if fired else 1
    rate = _rate(mount, mounted) or mount.tubes_left or _UNLIMITED
    if reaction and isinstance(weapon, Missile):
        rate = reaction_rate(Working(ship.scenario.tables), rate)
    loaded = _loaded(mount, mounted) if mount.reloads else _UNLIMITED
    return max(0, min(rate - fired, loaded, mount.rounds.get(weapon.reference, _UNLIMITED)))


def _loaded(mount: MountState, mounted: MountedWeapon) -> int:
    """Return the rounds that are in a mount's tubes, and not on their way to one."""
    held = sum(mount.rounds.values()) if mount.rounds else _UNLIMITED
    return max(0, min(_tubes(mount, mounted), held) - len(mount.reloads))


def _wires(ship: LiveShip, weapon: Weapon) -> int | None:
    """Return how many torpedoes of this one's guidance can be controlled at once, or None for no limit."""
    guidance = weapon.guidance.value if isinstance(weapon, Torpedo) else None
    wires: int | None = (
        ship.scenario.tables.table("torpedo-guidance").rows.get(guidance or "", {}).get("controlled_at_once")
    )
    return wires


def _is_shared(ship: LiveShip, mounted: MountedWeapon) -> bool:
    weapon = mounted.weapon
    return bool(_wires(ship, weapon)) or mounts.shares_a_launcher(weapon.reference.collection, mounted.mount)


def _shared_allowance(
    ship: LiveShip, weapon: Weapon, carrying: Sequence[tuple[MountState, MountedWeapon]], reaction: bool
) -> int:
    """Return what is left in this turn of a rate that several mounts share."""
    if wires := _wires(ship, weapon):
        guided = [key for key, battery in ship.platform.batteries.items() if _wires(ship, battery.weapon)]
        return max(0, wires - sum(mount.fired.get(key, 0) for mount in ship.state.mounts for key in guided))
    rate = (weapon.rate.value if weapon.rate else None) or _UNLIMITED
    rate = reaction_rate(Working(ship.scenario.tables), rate) if reaction else rate
    fired = sum(
        mount.fired.get(weapon.reference, 0) for mount, mounted in carrying if _is_shared(ship, mounted)
    )
    return max(0, rate - fired)


def _ship_obstacle(ship: LiveShip, weapon: Weapon, kinds: Sequence[str], reaction: bool) -> str | None:
    """Return what keeps the whole ship from firing this weapon, or None."""
    if ship.is_lost:
        return "She is out of the game."
    if ship.is_broken(weapon.reference):
        return format_hindrance("out-of-action")
    if ship.is_submerged and not fires_submerged(weapon, place(ship.listed, ship.state.level)):
        return f"It cannot be fired from {format_level(ship.state.level)} depth."
    if not kinds:
        return "With a major fire, she may fire only at air targets (7.3.2.1.4)."
    if reaction and ship.is_out_of_control:
        return "With her bridge hit, she may not fire in the Reaction Fire Phase."
    return None


def lasting_obstacle(ship: LiveShip, mount: MountState, mounted: MountedWeapon) -> str | None:
    """Return what keeps one mount from firing a weapon for the rest of the battle, or None."""
    if mount.loss:
        return "The mount is destroyed."
    if mount.flooded:
        return "Its magazine is flooded."
    if mount.rounds.get(mounted.weapon.reference) == 0:
        return format_hindrance("no-rounds")
    directors = directors_of(ship, mounted)
    if (mounted.directors or mounted.lost_directors) and all(director.loss for director in directors):
        return format_hindrance("no-director")
    return None


def _mount_obstacle(
    ship: LiveShip, mount: MountState, mounted: MountedWeapon, kinds: Sequence[str]
) -> str | None:
    """Return what keeps one mount from firing at all of these kinds of target, or None."""
    if reason := lasting_obstacle(ship, mount, mounted):
        return reason
    directors = directors_of(ship, mounted)
    if directors and not any(can_direct(ship, director, kind) for director in directors for kind in kinds):
        working = next(director for director in directors if not director.loss)
        return f"Its director, {name_of(working)}, {describe_mode(ship, working)} (3.3.1.1)."
    if mount.reloads and not _loaded(mount, mounted):
        return f"It is reloading until {ship.game.time_of(min(mount.reloads))}."
    return None
