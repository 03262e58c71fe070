"""Examples for the OpenAPI document. The tests send each of them."""

import rules

RECORDS: dict[str, dict[str, object]] = {
    "ships": {
        "name": "Oslo",
        "nation": "no",
        "type": "FF",
        "standard_tons": 1450,
        "speed_kts": 25,
        "mounts": ["A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91"],
        "sensors": [{"count": 1, "sensor": "radars/sps-55"}],
    },
    "aircraft": {"name": "Lynx Mk86", "nation": "no", "kind": "helicopter", "low_speed_kts": 125},
    "missiles": {"name": "Penguin Mk1", "max_range_nm": 11},
    "forces": {"name": "Patrol", "units": ['Blue: ships/us-spruance "Kinkaid"']},
}

BATCH = {
    "message": "From the errata",
    "operations": [
        {"action": "create", "collection": "missiles", "record": RECORDS["missiles"]},
        {"action": "update", "collection": "ships", "key": "us-spruance", "record": {"crew": 300}},
    ],
}

KEYS = {
    "ships": "us-spruance",
    "aircraft": "us-sh-2f-seasprite",
    "missiles": "harpoon",
    "torpedoes": "mk46",
    "radars": "sps-55",
    "nations": "us",
    "forces": "gulf-of-sidra",
}

# An argument's name means the same in every calculator that has it.
_ARGUMENTS: dict[str, object] = {
    "attack_rating": 4,
    "bombs": 2,
    "caliber_in": 8,
    "cohesion": 15,
    "damage": 26,
    "damage_points": 144,
    "defense_rating": 3,
    "detect_pct": 50,
    "dice": 3,
    "displacement_tons": 5830,
    "distance": 12,
    "enemy_dice": 2,
    "first": "Spruance",
    "from_unit": "nm",
    "guns": 8,
    "hit_pct": 75,
    "large_nm": 40,
    "length": 24,
    "line": "A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91 D",
    "max_speed_kts": 33,
    "other_damage_points": 44,
    "preparation": "arm",
    "range_kyds": 6,
    "range_nm": 5,
    "ranges_nm": [40, 25, 20],
    "rating": 3,
    "remaining_before": 144,
    "roll": 4,
    "run_yd": 3000,
    "sea_state": 3,
    "second": "Osa II",
    "ship": "Spruance",
    "speed_kts": 30,
    "target_speed_kts": 20,
    "to_unit": "km",
    "target": "Osa II",
    "torpedoes": 4,
    "value": 10,
    "warhead_kg": 227,
    "weapon": "Harpoon",
}

ALSO_NEEDED = {("cas-torpedo", "size_class"), ("detection", "target_size"), ("mnr-attack", "dice")}
"""A browser sends every example, so an optional argument has one only where the others need it."""


def example_value(argument: rules.Argument) -> object:
    """Return a sample value of a calculator's argument, for the OpenAPI document."""
    if argument.choices:
        value: object = argument.choices[0]
    else:
        value = _ARGUMENTS.get(argument.name, max(argument.minimum or 0, 1))
    return [value] if argument.many and not isinstance(value, list) else value
