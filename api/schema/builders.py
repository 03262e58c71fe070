"""Small builders for JSON Schema."""

from collections.abc import Mapping
from typing import Any

Schema = dict[str, Any]

STRING: Schema = {"type": "string"}
INTEGER: Schema = {"type": "integer"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def mapping(values: Schema) -> Schema:
    """Return the schema of an object with any keys and these values."""
    return {"type": "object", "additionalProperties": values}


def object_schema(required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    schema: Schema = {"type": "object", "properties": {**required, **(optional or {})}}
    return schema | {"required": list(required)} if required else schema


def nullable(schema: Schema) -> Schema:
    if not schema:
        return schema
    if "anyOf" in schema:
        return schema | {"anyOf": [*schema["anyOf"], {"type": "null"}]}
    kind = schema.get("type")
    if isinstance(kind, str) and kind not in {"object", "array"} and "enum" not in schema:
        return schema | {"type": [kind, "null"]}
    return {"anyOf": [schema, {"type": "null"}]}


def described(schema: Schema, text: str, unit: str | None = None) -> Schema:
    """Return the schema with this description and unit."""
    if unit:
        return schema | {"description": f"{text} Unit: {unit}.".strip(), "x-unit": unit}
    return schema | {"description": text} if text else schema


def page_schema(results: Schema, optional: Mapping[str, Schema] | None = None) -> Schema:
    """Return the schema of a page of these results, with its count, links and any `optional` members."""
    link = nullable({"type": "string", "description": "The address of that page."})
    count = described(INTEGER, "How many there are in all.")
    required = {"count": count, "next": link, "previous": link, "results": array(results)}
    return object_schema(required, optional)


def pascal_case(words: str) -> str:
    """Turn `air-to-air missile` into `AirToAirMissile`."""
    return "".join(word[:1].upper() + word[1:] for word in words.replace("-", " ").replace("_", " ").split())
