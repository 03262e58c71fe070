"""The other game systems' profiles, as ordinary fields of ships and aircraft."""

from typing import TypeVar

from annexes.fields import Choice, Declared, Figure, Flag, Text, Whole
from annexes.models.base import Entry
from rules.profile import ProfileField
from rules.registry import SYSTEMS

Model = TypeVar("Model", bound=type[Entry])


def with_profiles(model: Model) -> Model:
    """Add to the model the profile fields that each registered game system defines for it."""
    for system in SYSTEMS:
        for spec in system.profile(model.collection):
            field = _model_field(spec)
            field.system = system.key
            field.contribute_to_class(model, spec.name)
    return model


def _model_field(spec: ProfileField) -> Declared:
    match spec.kind:
        case "whole" | "number":
            number = Whole if spec.kind == "whole" else Figure
            return number(spec.label, spec.help, unit=spec.unit, minimum=spec.minimum, maximum=spec.maximum)
        case "flag":
            return Flag(spec.label, spec.help)
        case "choice":
            return Choice(spec.label, spec.help, of=spec.choices)
        case "text":
            return Text(spec.label, spec.help)
