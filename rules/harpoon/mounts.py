"""What a ship's weapon lines fire, how fast (6.1), and which targets their directors allow (3.3.1.1)."""

from collections.abc import Collection, Mapping, Sequence

from rules.records.parts import Mount
from rules.references import Reference

RATE_FIELDS = {"missiles": "rate_of_fire", "asw-weapons": "salvo"}
"""The field that limits what a mount fires of a weapon in a turn."""
_TUBES_OF_A_LAUNCHER = 4
_TRACKED = {"A": ("air",), "S": ("surface",), "A/S": ("air", "surface")}


def carries_aircraft(mount: Mount) -> bool:
    """Return True if the line is a pad or names an aircraft."""
    return bool(mount.get("pad")) or Reference(mount.get("weapon") or "").collection == "aircraft"


def fired_by(mount: Mount) -> dict[str, int | None]:
    """Return the rounds that one mount holds of each of its weapons, by reference. A gun's are None."""
    weapon = mount.get("weapon")
    fired: dict[str, int | None] = {weapon: None} if weapon and not carries_aircraft(mount) else {}
    for load in mount.get("loads") or ():
        fired[load["weapon"]] = (fired.get(load["weapon"]) or 0) + load["count"]
    return fired


def can_direct(modes: Collection[str | None], target: str) -> bool:
    """Return True if a weapon whose directors have these modes may attack this kind of target.

    An unknown mode rules nothing out, and no mode is needed against a submarine.
    """
    return not modes or target == "submarine" or any(not mode or target in _TRACKED[mode] for mode in modes)


def rounds_per_turn(
    weapon: Reference,
    rate: int | None,
    mounts: Sequence[Mount],
    held: Mapping[str, Sequence[int]] | None = None,
) -> int | None:
    """Return what these lines together fire of one weapon in a Tactical Turn, or None if that is unknown.

    `rate` is the figure of the weapon's `RATE_FIELDS`. Guns fire bursts, and have no such figure.
    `held` has the rounds in each mount, by the line's id, where they may differ from its load.
    """
    total = shared_tubes = 0
    for mount in mounts:
        stated: Sequence[int | None] | None = (held or {}).get(mount["id"])
        fired = 0
        for rounds in stated or [fired_by(mount)[weapon]] * mount["count"]:
            if (per_mount := rounds_per_mount(weapon, rate, mount, rounds)) is None:
                return None
            fired += per_mount
        if shares_a_launcher(weapon.collection, mount):
            shared_tubes += fired
        else:
            total += fired
    return total + min(shared_tubes, rate or 0)


def rounds_per_mount(weapon: Reference, rate: int | None, mount: Mount, rounds: int | None) -> int | None:
    """Return what one mount alone fires in a Tactical Turn, or None for a gun or if unknown.

    That is never more than the `rounds` that it holds, if they are known.
    """
    fastest = _full_rate(weapon, rate, mount)
    return fastest if fastest is None or rounds is None else min(fastest, rounds)


def _full_rate(weapon: Reference, rate: int | None, mount: Mount) -> int | None:
    """Return what a mount fires in a turn while it has rounds enough, or None for a gun or if unknown."""
    tubes = mount.get("barrels")
    if weapon.collection == "guns":
        return None
    if stated := mount.get("rate_of_fire"):
        return stated
    if weapon.collection == "missiles":
        return None if rate is None or tubes is None else min(rate, tubes)
    return rate or tubes or 1


def shares_a_launcher(collection: str, mount: Mount) -> bool:
    """Return True for missile mounts that count as one launcher: those with few tubes and no reloads."""
    tubes, rounds = mount.get("barrels") or 0, sum(load["count"] for load in mount.get("loads") or ())
    is_launcher = tubes >= _TUBES_OF_A_LAUNCHER or rounds > tubes or mount.get("rate_of_fire")
    return collection == "missiles" and not is_launcher
