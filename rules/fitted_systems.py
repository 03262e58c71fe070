"""The weapons, directors, sensors and aircraft that a ship's or an aircraft's record lists."""

from collections import Counter

from rules.records import Record


def mount_systems(mount: Record) -> list[str]:
    """Return the references of a mount's weapon or aircraft, and of its rounds."""
    return [*filter(None, [mount.get("weapon")]), *(load["weapon"] for load in mount.get("loads") or ())]


def weapons_and_aircraft(ship: Record) -> list[str]:
    """Return the references of what a ship's mounts hold, and of her air group."""
    mounted = (system for mount in ship.get("mounts") or () for system in mount_systems(mount))
    return [*mounted, *(group["aircraft"] for group in ship.get("air_group") or ())]


def systems_of(platform: Record) -> list[str]:
    """Return the references of all that a class is fitted with, each once. An aircraft's loads are not."""
    systems = []
    for mount in platform.get("mounts") or ():
        systems += mount_systems(mount)
        systems += [f"directors/{mount['director']['key']}"] if mount.get("director") else []
    systems += (fitted["sensor"] for fitted in platform.get("sensors") or ())
    systems += (group["aircraft"] for group in platform.get("air_group") or ())
    return list(dict.fromkeys(systems))


def sensor_counts(platform: Record) -> Counter[str]:
    """Return how many sets a ship or aircraft has of each sensor, by reference."""
    counts = Counter[str]()
    for fitted in platform.get("sensors") or ():
        counts[fitted["sensor"]] += fitted["count"]
    return counts
