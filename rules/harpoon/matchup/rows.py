"""The rules' answers as the rows of a matchup's result, with their codes and the words for those."""

from collections.abc import Sequence
from functools import reduce

from rules.basis import weaker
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
    cruising, arriving = (shot.hit_pct if shot else 0 for shot in (against.cruising, against.arriving))
    return {
        **_shot(tables, against.shots[0], [shot.support for shot in against.shots]),
        "note": "It gets one shot." if against.single_shot else None,
        "against": against.missile.name,
        "hit_pct": cruising,
        "terminal_hit_pct": arriving,
    }


def refusal(refused: Refusal) -> shape.Refusal:
    return {
        "name": refused.weapon.name,
        "reference": _reference(refused.weapon),
        "reason": refused.code,
        "why": wording.why_not(refused),
        "basis": refused.support.basis,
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
    return {
        "conditions": list(conditions),
        "reasons": list(dict.fromkeys(reason.code for reason in reasons)),
        "why": wording.why(tables, reasons),
        "basis": reduce(weaker, (support.basis for support in supports)),
    }


def _reference(system: System) -> str | None:
    return None if isinstance(system, Cannon) else str(system.reference)
