"""Schemas of what the rules give and take: derived values, and calculators' results and arguments."""

import re
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import rules
from api.calculators import json_default
from api.schema import examples
from api.schema.builders import STRING, Schema, array, described, mapping, nullable, object_schema
from rules.labels import split_unit

_PLAIN = {int: "integer", float: "number", bool: "boolean", str: "string"}
_ARGUMENTS = {"whole": "integer", "number": "number", "flag": "boolean"}
# The document's own spellings, and the whole words that stand for a unit.
_UNITS = {
    "yd": "yd",
    "yds": "yd",
    "yards": "yd",
    "inches": "in",
    "centimeters": "cm",
    "tons": "long tons",
    "minutes": "min",
    "seconds": "s",
    "damage": "points",
    "points": "points",
    "chance": "probability",
    "chances": "probability",
}


def type_schema(annotation: Any) -> Schema:
    """Return the JSON Schema of a Python type annotation."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        text = next((note for note in arguments if isinstance(note, str)), "")
        return described(type_schema(arguments[0]), text)
    if origin in (Union, UnionType):
        return _union_schema(arguments)
    if origin is Literal:
        return {"type": _PLAIN[type(arguments[0])], "enum": list(arguments)}
    if origin in (list, tuple, Sequence):
        return array(type_schema(arguments[0]))
    if origin in (dict, Mapping):
        return mapping(type_schema(arguments[1]))
    if is_typeddict(annotation):
        return _typed_dict_schema(annotation)
    return {} if annotation in (Any, object) else {"type": _PLAIN[annotation]}


def _union_schema(arguments: tuple[object, ...]) -> Schema:
    skipped = (NoneType, int) if float in arguments else (NoneType,)
    schemas = [type_schema(member) for member in arguments if member not in skipped]
    schema = schemas[0] if len(schemas) == 1 else {"anyOf": schemas}
    return nullable(schema) if NoneType in arguments else schema


def _typed_dict_schema(shape: Any) -> Schema:
    properties = {}
    for name, hint in get_type_hints(shape, include_extras=True).items():
        annotation = get_args(hint)[0] if str(get_origin(hint)).endswith("Required") else hint
        schema = type_schema(annotation)
        unit = unit_of(name) if _is_numeric(schema) else None
        properties[name] = described(schema, schema.get("description", ""), unit)
    required = {name: member for name, member in properties.items() if name in shape.__required_keys__}
    return object_schema(required, properties)


def unit_of(name: str) -> str | None:
    """Return the unit that a name such as `speed_kts` or `nm_per_phase` shows, or None."""
    word = re.split("_per_|_by_", name)[0].rpartition("_")[2]
    return _UNITS.get(word) or split_unit(f"figure_{word}")[1] or None


def _is_numeric(schema: Schema) -> bool:
    """Return True if the schema is a number, or a list or mapping of numbers."""
    kinds = schema.get("type", [])
    within = [schema[word] for word in ("items", "additionalProperties") if word in schema]
    within += schema.get("anyOf", [])
    return "number" in kinds or "integer" in kinds or any(map(_is_numeric, within))


def argument_parameter(argument: rules.Argument, calculator: rules.Calculator) -> Schema:
    """Return a calculator's argument as an OpenAPI query parameter."""
    schema: Schema = {"type": _ARGUMENTS[argument.kind]} if argument.kind in _ARGUMENTS else dict(STRING)
    limits = {
        "minimum": argument.minimum,
        "maximum": argument.maximum,
        "enum": [*argument.choices, *dict(argument.spellings)] or None,
    }
    schema |= {name: value for name, value in limits.items() if value is not None}
    schema = array(schema) if argument.many else schema
    if argument.default is not None:
        schema["default"] = json_default(argument)
    parameter = {"name": argument.name, "in": "query", "required": argument.required, "schema": schema}
    if argument.required or (calculator.name, argument.name) in examples.ALSO_NEEDED:
        parameter["example"] = examples.example_value(argument)
    return described(parameter, argument.help, argument.unit) | ({"explode": False} if argument.many else {})
