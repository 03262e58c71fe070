"""The schemas of a suggestion, and of the bodies that make and decide one."""

from annexes.fields import GroupField
from api import suggestions
from api.schema.builders import (
    INTEGER,
    STRING,
    Schema,
    array,
    described,
    nullable,
    object_schema,
    page_schema,
    ref,
)
from api.schema.records import field_schema
from suggestions.models import Suggestion

_EXAMPLE = {"collection": "ships", "key": "us-spruance", "record": {"crew": 334}, "message": "As refitted"}


def suggestion_schemas() -> dict[str, Schema]:
    """Return, by name, the schemas of what the suggestions' routes take and give."""
    time, text = STRING | {"format": "date-time"}, nullable(STRING)
    difference = object_schema({"field": STRING, "label": STRING, "old": {}, "new": {}})
    suggestion = {
        "id": INTEGER,
        "url": STRING,
        "collection": STRING,
        "key": described(text, "Null for a new record that has not been accepted."),
        "name": STRING,
        "fields": described(array(difference), "What its author changed, as in the errata."),
        "message": STRING,
        "source": text,
        "author": STRING,
        "made": time,
        "status": STRING | {"enum": Suggestion.Status.values},
        "reviewer": text,
        "decided": nullable(time),
        "reply": described(text, "Why it was declined."),
        "amended": {"type": "boolean"},
        "change": described(nullable(INTEGER), "The change that accepted it, if anything differed."),
    }
    return {
        "Suggestion": object_schema(suggestion),
        "Suggestions": page_schema(ref("Suggestion")),
        "SuggestionInput": _body_schema(suggestions.NEW_SUGGESTION, "record") | {"examples": [_EXAMPLE]},
        "AcceptanceInput": _body_schema(suggestions.ACCEPTANCE),
        "RefusalInput": _body_schema(suggestions.REFUSAL),
    }


def _body_schema(shape: GroupField, *also_required: str) -> Schema:
    """Return the schema of a request's body. Its `record`, if it has one, is any object."""
    members = {
        name: described({"type": "object"}, str(field.help_text))
        if name == "record"
        else field_schema(field, writing=True)
        for name, field in shape.members.items()
    }
    required = [*(name for name, field in shape.members.items() if field.required), *also_required]
    return object_schema({name: members[name] for name in required}, members) | {
        "additionalProperties": False
    }
