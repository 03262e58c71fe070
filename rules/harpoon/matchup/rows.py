"""The rules' answers as the rows of a matchup's result, with their codes and the words for those."""

from collections.abc import Sequence
from functools import reduce

from rules.basis import MISSING, weaker
from rules.harpoon import wording
from rules.harpoon.answers import Condition, Support
from rules.harpoon.attacks.facts import Attack, Defense, Refusal
from rules.harpoon.detection import Detection
from rules.harpoon.matchup import shape
from rules.harpoon.units.systems import Cannon, System
from rules.tables import Tables


def detection(tables: Tables, found: Detection) -> shape.Detection:
    reference = None if isinstance(found.sensor, str) else str(found.sensor.reference)
    return {
        "name": wording.sensor_name(found),
        "reference": reference,
        "min_range_nm": found.min_range_nm,
        "range_nm": found.range_nm,
        "note": wording.detection_note(found),
        **_grounds(tables, found.conditions, [found.support]),
        "medium": found.medium,
        "mode": found.mode,
        "detect_pct": found.detect_pct,
        "conditional": bool(found.conditions),
    }


def strike(tables: Tables, attack: Attack) -> shape.Strike:
    effect = attack.effect
    return {
        **_shot(tables, attack, supports(attack)),
        "known_basis": attack.support.basis,
        "setting_kts": attack.setting_kts,
        "effect_basis": effect.support.basis if effect else None,
        "rounds": attack.rounds,
        "rounds_per_turn": attack.rounds_per_turn,
        "hit_pct": attack.hit_pct,
        "damage": effect.damage if effect else None,
        "ratio": effect.ratio if effect else None,
        "critical_hits": list(effect.critical_hits) if effect and effect.critical_hits else None,
        "critical_hits_basis": effect.critical_basis if effect and effect.critical_hits else None,
        "sunk": effect.sunk if effect else None,
        "max_speed_kts": effect.max_speed_kts if effect else None,
        "airburst": bool(effect and effect.airburst),
    }


def defense(tables: Tables, against: Defense) -> shape.Defense:
    stages = against.cruising, against.arriving
    cruising, arriving = (stage.hit_pct if isinstance(stage, Attack) else 0 for stage in stages)
    too_early, too_late = (stage if isinstance(stage, Refusal) else None for stage in stages)
    notes = [
        too_early and f"Only as the missile arrives. {wording.why_not(too_early)}",
        too_late and f"Not as the missile arrives. {wording.why_not(too_late)}",
        against.single_shot and "It gets one shot.",
    ]
    return {
        **_shot(tables, against.shots[0], [shot.support for shot in against.shots]),
        "note": " ".join(note for note in notes if isinstance(note, str)) or None,
        "against": against.missile.name,
        "hit_pct": cruising,
        "terminal_hit_pct": arriving,
        "cruising_refusal": too_early.code if too_early else None,
        "terminal_refusal": too_late.code if too_late else None,
    }


def refusal(refused: Refusal, missile: System | None = None) -> shape.Refusal:
    return {
        "name": refused.weapon.name,
        "reference": _reference(refused.weapon),
        "against": missile.name if missile else None,
        "reason": refused.code,
        "why": wording.why_not(refused),
        "basis": refused.support.basis if refused.support.is_complete else MISSING,
    }


def supports(attack: Attack) -> list[Support]:
    """Return what the attack and its effect rest on."""
    return [attack.support, attack.effect.support] if attack.effect else [attack.support]


def _shot(tables: Tables, attack: Attack, supports: Sequence[Support]) -> shape.Row:
    return {
        "name": attack.weapon.name,
        "reference": _reference(attack.weapon),
        "min_range_nm": attack.min_range_nm,
        "range_nm": attack.range_nm,
        "note": wording.attack_note(attack),
        **_grounds(tables, attack.conditions, supports),
    }


def _grounds(tables: Tables, conditions: Sequence[Condition], supports: Sequence[Support]) -> shape.Grounds:
    reasons = [reason for support in supports for reason in support.reasons]
    basis = reduce(weaker, (support.basis for support in supports))
    return {
        "conditions": list(conditions),
        "reasons": list(dict.fromkeys(reason.code for reason in reasons)),
        "why": wording.why(tables, reasons),
        "basis": basis if all(support.is_complete for support in supports) else MISSING,
        "known_basis": basis,
    }


def _reference(system: System) -> str | None:
    return None if isinstance(system, Cannon) else str(system.reference)
