"""Schemas of everything that is not a record."""

from annexes.schema.collections import COLLECTIONS
from annexes.writing import Action
from api import batches
from api.schema import examples, records, rule_types
from api.schema.builders import (
    INTEGER,
    STRING,
    Schema,
    array,
    described,
    mapping,
    nullable,
    object_schema,
    page_schema,
    ref,
)
from rules.arguments import Kind
from rules.basis import Basis
from rules.harpoon.game.errors import NeededDie

_TIME = STRING | {"format": "date-time"}
_EPOCH = described(
    STRING, "It changes when the database is restored or replaced. Then start again from the dump."
)
_NAMED = {"collection": STRING, "key": STRING}
_ACTION = described(
    STRING | {"enum": list(Action.values)},
    "`recompiled` is a document that changed though nobody edited its record.",
)
_ALTERED = _NAMED | {"action": _ACTION}
_OBJECT = {"type": "object"}
_NUMBER = nullable({"type": "number"})

_STEP_VALUE = {
    "anyOf": [{"type": "number"}, STRING, {"type": "boolean"}, array({}), _OBJECT, {"type": "null"}]
}


def envelope_schemas() -> dict[str, Schema]:
    """Return, by name, the schemas of the bodies and parts of bodies that are not records."""
    return _read_schemas() | _calculator_schemas() | _write_schemas()


def _any_document(suffix: str = "") -> Schema:
    """Return a schema that takes any collection's document, or with the suffix "Input" any one's input."""
    return _OBJECT | {
        "anyOf": [ref(records.schema_name(collection) + suffix) for collection in COLLECTIONS.values()]
    }


def _batch_schema() -> Schema:
    """Return the schema of a batch, in which an operation's `record` is any collection's input."""
    batch = records.field_schema(batches.BATCH, writing=True)
    record = batch["properties"]["operations"]["items"]["properties"]["record"]
    record["anyOf"][0] = _any_document("Input")
    return batch | {"examples": [examples.BATCH]}


def _read_schemas() -> dict[str, Schema]:
    """Return, by name, the schemas of the responses that read the catalog, such as the index and dump."""
    where = {
        "format": described(INTEGER, "The version of the documents' format."),
        "epoch": _EPOCH,
        "change": described(INTEGER, "The last change that it holds."),
    }
    listed = object_schema({"name": STRING, "annex": nullable(STRING), "title": STRING, "url": STRING})
    lists = {name: array(ref(records.schema_name(collection))) for name, collection in COLLECTIONS.items()}
    change = object_schema(
        {"change": INTEGER, "at": _TIME, "message": STRING, "documents": array(object_schema(_ALTERED))}
    )
    about = {
        "nation": nullable(STRING),
        "type": nullable(STRING),
        "matched": described(STRING, "The name, alias, or hull's name or number that fitted."),
        "hull": described(nullable(STRING), "The name of the hull that fitted, if one did."),
        "hull_number": described(nullable(STRING), "Her hull or pennant number."),
        "from_year": described(
            nullable(INTEGER), "The first year of the hull in this fit, or else of the fit."
        ),
        "to_year": described(
            nullable(INTEGER), "The last. With no `year`, a class's first fit has the class's."
        ),
        "has_hull_years": described({"type": "boolean"}, "The years are the hull's own."),
        "fit_count": described(INTEGER, "How many fits its class has. Only a dated hull has a hit for each."),
    }
    return {
        "Included": described(mapping(_any_document()), "Documents, by `collection/key`.")
        | {"patternProperties": {f"^{name}/": schema["items"] for name, schema in lists.items()}},
        "Index": object_schema(where | {"collections": array(listed)}),
        "Dump": object_schema(where | {"collections": object_schema(lists)}),
        "Changes": object_schema(
            {
                "epoch": _EPOCH,
                "change": described(INTEGER, "The last change that this page covers: the next `since`."),
                "next": described(
                    nullable(STRING), "The next page's address, or null if you are up to date."
                ),
                "results": array(change),
            }
        ),
        "Releases": page_schema(
            object_schema({"name": STRING, "change": INTEGER, "at": _TIME, "message": STRING})
        ),
        "Hits": page_schema(object_schema(_NAMED | {"name": STRING, "url": STRING} | about)),
        "Users": page_schema(object_schema(_NAMED | {"name": STRING, "url": STRING})),
    }


def _calculator_schemas() -> dict[str, Schema]:
    """Return the schemas of the list of calculators and of one step of working, by component name."""
    flag = {"type": "boolean"}
    argument = object_schema(
        {
            "name": STRING,
            "kind": rule_types.type_schema(Kind),
            "help": STRING,
            "unit": nullable(STRING),
            "required": flag,
            "default": described({}, "A value of its kind, or null."),
        }
        | {
            "minimum": _NUMBER,
            "maximum": _NUMBER,
            "choices": array(STRING),
            "spellings": described(mapping(STRING), "Words from documents that it takes for those choices."),
            "many": described(flag, "It takes a list, with commas between."),
        }
    )
    texts = dict.fromkeys(["name", "summary", "rule", "system", "url"], STRING)
    return {
        "Calculators": page_schema(object_schema(texts | {"arguments": array(argument)})),
        "Step": object_schema(
            {
                "text": described(STRING, "What was done."),
                "value": described(_STEP_VALUE, "What that gave: a figure, a word, a row or a table."),
                "rule": described(STRING, "The section of the rules."),
                "basis": described(rule_types.type_schema(Basis), "How far the step can be trusted."),
            }
        ),
    }


def _write_schemas() -> dict[str, Schema]:
    """Return, by name, the schemas of the bodies that writes take and give."""
    place = dict.fromkeys(["pointer", "parameter", "file", "sheet", "column", "text"], STRING)
    remarks = array(ref("Remark"))
    return {
        "Remark": described(
            object_schema({"detail": STRING}, place | {"line": INTEGER, "row": INTEGER}),
            "An error or a notice, with a JSON pointer into the body, a parameter, or a place in a file.",
        ),
        "Problem": object_schema(
            {"type": STRING, "title": STRING, "status": INTEGER, "detail": STRING},
            {
                "errors": remarks,
                "users": described(array(STRING), "With a 409: `collection/key` of all that use the record."),
                "epoch": described(STRING, "With a 410: the database's epoch now."),
                "needs": described(rule_types.type_schema(NeededDie), "With a 422: the die to roll next."),
            },
        ),
        "Batch": _batch_schema(),
        "Upload": object_schema({"file": array(STRING | {"format": "binary"})}),
        "Report": object_schema(
            {
                "change": described(nullable(INTEGER), "Null after a dry run, or where nothing differed."),
                "records": described(
                    array(nullable(STRING)), "`collection/key` of each entry; null if skipped."
                ),
                "documents": array(
                    object_schema(_ALTERED, {"document": described(_any_document(), "After a dry run.")})
                ),
                "notices": remarks,
                "skipped": remarks,
            }
        ),
    }
