"""Which of a record's unknown figures stop it from being played, and which do not apply to it."""

from collections.abc import Iterator, Mapping, Sequence

from rules.figures import resolve
from rules.harpoon.warheads import SAM_ROLES
from rules.records import Record

# The figures that a system needs and no rule of thumb gives. Any one field of each tuple is enough.
_ESSENTIAL: Mapping[str, Sequence[tuple[str, ...]]] = {
    "missiles": [("max_range_nm",), ("speed_kts",)],
    "asw-weapons": [("max_range_nm",)],
    "torpedoes": [("range_nm",), ("speed_kts",)],
    "directors": [("mode",)],
    "radars": [("large_nm", "small_nm")],
}
_STORES = ("tank", "chaff-pod", "radar-ecm-pod", "ir-ecm-pod", "combined-ecm-pod", "gun-pod")
_FLIGHT = ("min_range_nm", "max_range_nm", "speed_kts")
_PAYLOAD = ("hit_pct", "damage", "warhead_kg")

# Where a field has one of these values, the system has no use for those other fields.
_MOOT: Mapping[str, Sequence[tuple[str, Sequence[object], Sequence[str]]]] = {
    "guns": [
        ("air_range_nm", [0], ["air_hit_pct", "ceiling_m"]),
        ("surface_range_nm", [0], ["surface_hit_pct", "damage"]),
    ],
    "missiles": [("role", ["SSM"], ["air_hit_pct"]), ("role", ["SAM"], ["surface_hit_pct", "damage"])],
    "asw-weapons": [
        ("kind", ["mortar"], ["speed_kts"]),
        ("kind", ["depth-charge"], _FLIGHT),
        ("kind", ["standoff"], [*_PAYLOAD, "salvo", "reload_turns"]),
    ],
    "torpedoes": [("slow_speed_kts", [None], ["slow_speed_kts", "slow_range_nm"])],
    "air-ordnance": [
        ("kind", _STORES, ["guidance", *_FLIGHT, *_PAYLOAD]),
        ("kind", ["bomb", "cluster-bomb", "rocket-pod"], ["guidance", *_FLIGHT]),
    ],
    "sonars": [
        ("active_range_nm", [0], ["active_detect_pct"]),
        ("passive_range_nm", [0], ["passive_detect_pct"]),
    ],
}


def is_moot(collection: str, system: Record, name: str) -> bool:
    """Return True if the field `name` is unknown, and does not apply to this kind of weapon or sensor."""
    return resolve(system, name)[0] is None and any(
        name in moot and resolve(system, cause)[0] in values
        for cause, values, moot in _MOOT.get(collection, ())
    )


def blocking_fields(collection: str, document: Record) -> list[str]:
    """Return the empty fields that stop a ship, or one of her systems, from being played."""
    if collection == "ships":
        return list(_blocking_ship_fields(document))
    return list(dict.fromkeys(_blocking_system_fields(collection, document)))


def _blocking_ship_fields(ship: Record) -> Iterator[str]:
    """Yield the tonnage field if damage points are unknown, and the speed field if it is empty."""
    if ship["derived"]["damage_points"] is None:
        yield "standard_tons"
    speed = "submerged_speed_kts" if ship["category"] == "submarine" else "speed_kts"
    if ship[speed] is None:
        yield speed


def _blocking_system_fields(collection: str, system: Record) -> Iterator[str]:
    """Yield the empty fields that a weapon, director or sensor needs for play or to estimate a rating."""
    for names in _ESSENTIAL.get(collection, ()):
        if all(system.get(name) is None and not is_moot(collection, system, name) for name in names):
            yield names[0]
    if system.get("role") in SAM_ROLES:
        yield from (name for name in ("min_altitude", "max_altitude") if system.get(name) is None)
    for facts in system["derived"].get("rating_needs", {}).values():
        yield from facts
