"""Which of a ship's mounts bear on a contact, and which directors are free for it (2.2.1.7.2, 3.3.1.1)."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from rules.harpoon.arcs import Sector, covers, sector_width
from rules.harpoon.attacks.air_targets import AirTarget
from rules.harpoon.game import firing, launchers
from rules.harpoon.game.directors import can_direct, directors_of
from rules.harpoon.game.launchers import Shot
from rules.harpoon.game.plot import geometry, weapons
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.state import DirectorState, MountState
from rules.harpoon.units.platforms import MountedWeapon
from rules.harpoon.units.systems import Weapon

if TYPE_CHECKING:
    from rules.harpoon.game.plot.aiming import Aim

_MARGIN_DEG = 10
_NOT_BEARING = "A mount does not bear."


def sectors_of(ship: LiveShip, mount: MountState) -> Sequence[Sector]:
    """Return a mount's arcs from the bow. One with none listed, or one that is unknown, bears all round."""
    sectors = ship.line_of(mount).sectors
    place = int(mount.id.partition(".")[2] or 1) - 1
    return (sectors[place] if place < len(sectors) else None) or [(0, 360)]


def modes_for(aim: "Aim") -> tuple[str, ...]:
    """Return the modes in which a director may engage the contact: either, for a hovering helicopter."""
    target = aim.target
    return ("air", "surface") if isinstance(target, AirTarget) and target.is_hovering else (target.kind,)


def shots_at(aim: "Aim", weapon: Weapon, only: str | None) -> tuple[list[Shot], int, str | None]:
    """Return what each mount can fire at a contact, their total, and if that is nothing, why."""
    ship = cast(LiveShip, aim.unit)
    relative = ((aim.bearing_deg or 0) - aim.shooter.course_deg) % 360

    def obstacle(mount: MountState, mounted: MountedWeapon) -> str | None:
        if not any(covers(sector, relative) for sector in sectors_of(ship, mount)):
            return _NOT_BEARING
        if mount.id in aim.contact.shot_at_by.get(ship.id, ()):
            return "It has had its one shot at this target (6.3.2.2.2)."
        busy = directors_of(ship, mounted)
        if busy and not any(free_channels(aim, mounted)):
            return f"Its director, {name_of(busy[0])}, is busy with another target in this turn (3.3.1.1)."
        return None

    shots = launchers.possible_shots(
        ship, weapon, modes_for(aim), reaction=aim.is_reaction, only=only, obstacle=obstacle
    )
    rounds, reason = firing.total(shots)
    if reason == _NOT_BEARING:
        reason = f"No mount bears. One would on course {_course_to_bear(aim, shots):03}."
    if weapons.takes_a_channel_each(ship.scenario, weapon):
        free = {
            director.id: count
            for shot in shots
            if shot.rounds
            for director, count in free_channels(aim, shot.mounted)
        }
        rounds = min(rounds, sum(free.values())) if free else rounds
    return shots, rounds, reason


def is_masked(shots: Sequence[Shot]) -> bool:
    """Return True if no mount can fire, and one could on another course."""
    return firing.total(shots)[1] == _NOT_BEARING


def _course_to_bear(aim: "Aim", shots: Sequence[Shot]) -> int:
    """Return the course nearest to her own on which a mount that has rounds bears with a little to spare."""
    ship, courses = cast(LiveShip, aim.unit), []
    for shot in (shot for shot in shots if shot.reason == _NOT_BEARING):
        for sector in sectors_of(ship, shot.mount):
            margin = min(_MARGIN_DEG, sector_width(sector) // 2)
            courses += [
                ((aim.bearing_deg or 0) - edge) % 360 for edge in (sector[0] + margin, sector[1] - margin)
            ]
    return min(courses, key=lambda course: abs(geometry.angle_deg(aim.shooter.course_deg, course)))


def free_channels(aim: "Aim", mounted: MountedWeapon) -> Iterator[tuple[DirectorState, int]]:
    """Yield each director that can take the contact for a weapon, with its free channels.

    Those that are on the contact already come first, since they take nothing from another target.
    """
    ship, track = cast(LiveShip, aim.unit), aim.contact.track
    can_share = not weapons.takes_a_channel_each(ship.scenario, mounted.weapon)
    for director in sorted(directors_of(ship, mounted), key=lambda director: track not in director.tracks):
        free = (ship.platform.directors[director.id].targets_at_once.value or 1) - len(director.tracks)
        is_able = any(can_direct(ship, director, mode) for mode in modes_for(aim))
        if is_able and (free > 0 or (can_share and track in director.tracks)):
            yield director, free


def take_channel(aim: "Aim", shot: Shot) -> DirectorState | None:
    """Put a director on the contact for a mount that fires, and return it, or None if it needs none."""
    ship = cast(LiveShip, aim.unit)
    for director, _ in free_channels(aim, shot.mounted):
        hold(ship, director, shot.mounted.weapon, aim.contact.track)
        firing.note_use(ship, director, modes_for(aim))
        return director
    return None


def hold(ship: LiveShip, director: DirectorState, weapon: Weapon, track: int) -> None:
    """Count one of a director's channels as busy with a track for this turn."""
    if track not in director.tracks or weapons.takes_a_channel_each(ship.scenario, weapon):
        director.tracks.append(track)
