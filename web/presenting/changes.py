"""What a write did or would do to its first records, ready to show."""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from annexes.reading import Reader
from annexes.reading.difference_text import RecordDiff, format_diffs
from annexes.reading.differences import Comparison, Difference, compare
from annexes.schema.collections import COLLECTIONS
from annexes.writing import Effect

MOST_SHOWN = 50


@dataclass(frozen=True)
class EffectDiffs:
    """The first records that a write changes, and how many more there are."""

    shown: list[RecordDiff]
    more: int


def format_effects(effects: Sequence[Effect], reader: Reader) -> EffectDiffs:
    """Return the differences that a write makes to its first records, and the number left out."""
    new = [effect for effect in effects[: 20 * MOST_SHOWN] if not effect.before]
    unsaved = {str(effect.reference): orjson.loads(effect.after)["name"] for effect in new if effect.after}
    diffs = format_diffs([*map(_compare_effect, effects[:MOST_SHOWN])], reader.names, unsaved)
    return EffectDiffs(diffs, max(0, len(effects) - MOST_SHOWN))


def _compare_effect(effect: Effect) -> Comparison:
    """Compare a record before and after. A new one lists every known field, so a misread column shows."""
    if effect.before or not effect.after:
        return compare(effect.reference, effect.before, effect.after, effect.action.value)
    document = orjson.loads(effect.after)
    fields = [
        Difference(name, field.label, None, document[name])
        for name, field in COLLECTIONS[effect.reference.collection].fields.items()
        if name not in {"key", "name"} and document[name] not in (None, [], {})
    ]
    points = document["derived"].get("damage_points")
    derived = [] if points is None else [Difference("damage_points", "Damage points", None, points)]
    return Comparison(effect.reference, document["name"], effect.action.value, fields, derived)
