"""Modern Naval Rules for the 21st Century."""

from collections.abc import Iterator

from rules.game_system import Deriver, GameSystem
from rules.mnr import attack, contests, damage, derived, profile, suggestion
from rules.table_checks import Needs, Rows

# Exact odds take longer with every die, and a side with no dice has no highest one.
_DICE_LIMITS = {
    "guns-in-close": (0, 2),
    "extra-defense": (0, 3),
    "bearing-only-attack": (1, profile.MOST_DICE),
    "bearing-only-defense": (1, profile.MOST_DICE),
    "submarine-attack": (1, profile.MOST_DICE),
    "stealth": (-6, 0),
    "retained-damage": (-2, 0),
    "no-flying": (1, profile.MOST_DAMAGE),
}


def _dice_limit_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault for each row of `mnr-dice` whose value is outside its limits."""
    for case, (least, most) in _DICE_LIMITS.items():
        if not least <= rows[case]["value"] <= most:
            yield f"Row {case}, column value must be from {least} to {most}, not {rows[case]['value']}."


SYSTEM = GameSystem(
    key="mnr",
    title="Modern Naval Rules",
    short_title="MNR",
    credit="Modern Naval Rules for the 21st Century, by David Child-Dennis, 2009.",
    calculators={
        attack.mnr_attack: "Surface Attack",
        contests.mnr_asw: "Submarine Attacks",
        contests.mnr_air_to_air: "Air to Air Combat",
        damage.mnr_repair: "Damage and Repair",
        damage.mnr_morale: "Ship Morale",
        suggestion.mnr_suggest: "Suggested profiles",
    },
    tables={
        "mnr-dice": Needs(bounds={"value": (-100, 100)}, checks=(_dice_limit_faults,)),
        "mnr-air-to-air": Needs(bounds={"dice": (1, profile.MOST_DICE)}, added_rows_fill=("meaning", "dice")),
        "mnr-battle-groups": Needs(added_rows_fill=("group", "types", "least", "most")),
        "mnr-suggested-damage": Needs(
            bounds={"from_tons": (0, 1_000_000), "damage_points": (1, profile.MOST_DAMAGE)},
            added_rows_fill=("kind", "from_tons", "damage_points"),
            checks=(suggestion.kind_faults,),
        ),
    },
    profiles={"ships": profile.SHIP, "aircraft": profile.AIRCRAFT},
    derivers={"ships": Deriver(derived.fill_ship, derived.ShipDerived)},
)
