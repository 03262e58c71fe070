"""Schemas of each collection's documents, as they are read and as they may be written."""

import rules
from annexes.fields import (
    CellField,
    Choice,
    Declared,
    Flag,
    GroupField,
    Link,
    ListOf,
    MapOf,
    Number,
    Text,
    Whole,
)
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.schema.parts import Parts
from api.schema import examples, rule_types
from api.schema.builders import (
    STRING,
    Schema,
    array,
    described,
    mapping,
    nullable,
    object_schema,
    page_schema,
    pascal_case,
    ref,
)


def schema_name(collection: Collection) -> str:
    return pascal_case(collection.singular)


def record_schemas() -> dict[str, Schema]:
    """Return, by name, the schemas of each collection's document, derived values, input and page."""
    schemas = {}
    for collection in COLLECTIONS.values():
        name = schema_name(collection)
        schemas[name] = _document_schema(collection)
        schemas[f"{name}Derived"] = rule_types.type_schema(rules.DERIVED_TYPES[collection.name])
        # `?fields=` may leave any of them out.
        schemas[f"{name}Derived"].pop("required", None)
        schemas[f"{name}Input"] = _input_schema(collection)
        schemas[f"{name}Page"] = page_schema(ref(name), {"included": ref("Included")})
    return schemas


def _document_schema(collection: Collection) -> Schema:
    """Return the schema of a record as the API sends it, with `derived` and `included`."""
    fields = {name: field_schema(field, writing=False) for name, field in collection.fields.items()}
    extra = {"derived": ref(f"{schema_name(collection)}Derived"), "included": ref("Included")}
    summary = (
        f"A record of {collection.title}. Every member is there, unless `fields` chose some. Null is unknown."
    )
    return described(object_schema({"key": fields["key"]}, fields | extra), summary)


def _input_schema(collection: Collection) -> Schema:
    fields = {name: field_schema(field, writing=True) for name, field in collection.fields.items()}
    ignored = {"type": "object", "description": "It may be sent back, and is worked out afresh."}
    schema = object_schema({}, fields | {"derived": ignored, "included": ignored})
    example = examples.RECORDS.get(collection.name, {"name": f"A new {collection.singular}"})
    return schema | {"additionalProperties": False, "examples": [example]}


def field_schema(field: Declared, *, writing: bool) -> Schema:
    """Return a field's schema. In a write, null clears it. In a read, an unknown list is empty, not null."""
    schema = _value_schema(field, writing)
    if not field.required and (writing or field.unknown() is None):
        schema = nullable(schema)
    return described(schema, str(field.help_text), field.unit)


def _value_schema(field: Declared, writing: bool) -> Schema:
    """Return the schema of a field's known value, without its description."""
    match field:
        case Parts():
            shape = _value_schema(field.shape, writing)
            line = described(STRING, "A line, as in a listing.")
            return array({"anyOf": [line, shape]} if writing else shape)
        case ListOf():
            limit = _keywords_if(writing, maxItems=field.length or field.most)
            return array(_value_schema(field.item, writing)) | limit
        case MapOf():
            return mapping(field_schema(field.item, writing=writing))
        case GroupField():
            members = field.members | field.shorthands if writing else field.members
            properties = {name: field_schema(member, writing=writing) for name, member in members.items()}
            required = {name: properties[name] for name in members if members[name].required or not writing}
            return object_schema(required, properties) | _keywords_if(writing, additionalProperties=False)
    return _scalar_schema(field, writing)


def _scalar_schema(field: Declared, writing: bool) -> Schema:
    """Return a single value's schema. Limits are for input alone, so that a later version may widen them."""
    match field:
        case Link():
            return STRING | {"x-collection": field.target}
        case Choice():
            return STRING | {"enum": list(field.options)}
        case Text():
            return STRING | _keywords_if(writing, maxLength=field.longest)
        case Number():
            kind = "integer" if isinstance(field, Whole) else "number"
            return {"type": kind} | _keywords_if(writing, minimum=field.minimum, maximum=field.maximum)
        case Flag():
            return {"type": "boolean"}
        case CellField():
            return {"anyOf": [STRING, {"type": "number"}, {"type": "boolean"}]}
    return {"type": "object"}


def _keywords_if(condition: bool, **keywords: object) -> Schema:
    return keywords if condition else {}
