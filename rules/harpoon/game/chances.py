"""Each of a unit's weapons against one kind of target."""

from collections.abc import Iterator

from rules.harpoon.attacks.result_types import Attack, Refusal
from rules.harpoon.game import firing
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.report import as_steps
from rules.harpoon.game.targets import TargetKind
from rules.harpoon.game.view_shapes import WeaponChance
from rules.harpoon.wording import attack_note, format_reasons, format_refusal


def chances_of(unit: LiveUnit, kind: TargetKind, *, crossing: bool = False) -> Iterator[WeaponChance]:
    """Yield each weapon's modified chance and ranges, or why it cannot attack such a target."""
    for key, weapon in firing.stores_of(unit).items():
        if not (weapon and firing.is_armament(weapon)):
            continue
        answers = firing.attacks_on(unit, weapon, kind, crossing=crossing)
        attacks = [answer for answer in answers if isinstance(answer, Attack)]
        refusal = next((format_refusal(answer) for answer in answers if isinstance(answer, Refusal)), None)
        can_fire, why_not = (0, refusal) if refusal else firing.readiness(unit, key, kind)
        support = answers[0].support
        yield {
            "weapon": key,
            "name": weapon.name,
            "hit_pct": attacks[0].hit_pct if attacks else None,
            "basis": support.basis,
            "reasons": format_reasons(unit.scenario.tables, support.reasons),
            "ranges": [
                {"from_nm": attack.min_range_nm, "to_nm": attack.range_nm, "note": attack_note(attack)}
                for attack in attacks
            ],
            "refusal": refusal,
            "can_fire": can_fire,
            "why_not": why_not,
            "working": as_steps(support.steps),
        }
