"""Write the typed shapes in `rules/records` from the models: `uv run python -m tools.write_records`."""

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import django

FOLDER = Path(__file__).resolve().parent.parent / "rules" / "records"

_WRITTEN = "Written by `tools.write_records`, so change the models instead."
# The name of the items of each field that holds objects.
_ITEMS = {
    "air_group": "AirGroupEntry",
    "airfields": "AirfieldEntry",
    "bands": "SchemeBand",
    "citations": "Citation",
    "columns": "TableColumn",
    "critical_armor": "CriticalArmor",
    "director": "MountDirector",
    "hulls": "Hull",
    "loadouts": "Loadout",
    "loads": "Load",
    "modifiers": "SchemeModifier",
    "mounts": "Mount",
    "sensors": "FittedSensor",
    "sides": "SideEntry",
    "units": "UnitEntry",
    "weapons": "Load",
}
# Input may leave these out of a part, and the write path then fills them in.
_ALWAYS_STORED = {"id", "line", "count", "rotary"}


def modules() -> dict[str, str]:
    """Return the source of each module, by its file name."""
    import rules
    from annexes.fields import CellField, Choice, Declared, Flag, GroupField, ListOf, MapOf, Number, Whole
    from annexes.schema.collections import COLLECTIONS
    from annexes.schema.parts import Parts
    from rules.collections import PLATFORMS, SENSORS, WEAPONS

    parts: dict[str, str] = {}

    def annotation(name: str, field: Declared) -> str:
        """Return the field's type annotation as source code, with `| None` if it may be unknown."""
        is_filled = field.required or field.unknown() is not None or name in _ALWAYS_STORED
        return value_type(name, field) + ("" if is_filled else " | None")

    def value_type(name: str, field: Declared) -> str:
        """Return the source of the field's type, without None. Add a group's TypedDict to `parts`."""
        match field:
            case ListOf():
                return f"list[{value_type(name, field.shape if isinstance(field, Parts) else field.item)}]"
            case MapOf():
                return f"dict[str, {value_type(name, field.item)}]"
            case GroupField():
                parts[_ITEMS[name]] = typed_dict_source(_ITEMS[name], field.members)
                return _ITEMS[name]
            case Choice():
                return f"Literal[{', '.join(map(repr, field.options))}]"
        simple = {Whole: "int", Number: "float", Flag: "bool", CellField: "str | float | bool | None"}
        return next((text for kind, text in simple.items() if isinstance(field, kind)), "str")

    def typed_dict_source(title: str, fields: Mapping[str, Declared]) -> str:
        members = (f"    {name}: {annotation(name, field)}\n" for name, field in fields.items())
        return f"class {title}(TypedDict):\n{''.join(members)}"

    titles = {name: collection.model.__name__ for name, collection in COLLECTIONS.items()}
    groups = {"platforms": PLATFORMS, "weapons": WEAPONS, "sensors": SENSORS}
    groups["others"] = tuple(name for name in COLLECTIONS if name not in {*PLATFORMS, *WEAPONS, *SENSORS})
    records = {
        group: [typed_dict_source(f"{titles[name]}Record", COLLECTIONS[name].fields) for name in names]
        for group, names in groups.items()
    }
    basics = "from typing import Literal, TypedDict"
    uses_parts = [basics, f"from rules.records.parts import {', '.join(parts)}"]
    uses_records = [
        f"from rules.records.{group} import {titles[name]}Record"
        for group in groups
        for name in groups[group]
    ]
    # The other collections' derived values are read through the units.
    derived = {name: rules.DERIVED_TYPES[name] for name in (*PLATFORMS, "forces")}
    uses_derived = [f"from {shape.__module__} import {shape.__name__}" for shape in derived.values()]
    documents = [
        f"class {titles[name]}Document({titles[name]}Record):\n    derived: {shape.__name__}\n"
        for name, shape in derived.items()
    ]
    shapes = ", ".join(f"{name!r}: {title}Record" for name, title in titles.items())
    return {
        "parts.py": _module("The items of records' lists.", [basics], parts.values()),
        **{f"{group}.py": _module(f"Records: {group}.", uses_parts, records[group]) for group in groups},
        "shapes.py": _module("Each collection's shape.", uses_records, [f"SHAPES = {{{shapes}}}"]),
        "documents.py": _module("Records with their derived values.", uses_records + uses_derived, documents),
    }


def _module(summary: str, imports: Iterable[str], definitions: Iterable[str]) -> str:
    """Return a module's source, formatted and without the imports that it does not use."""
    source = "\n".join([f'"""{summary} {_WRITTEN}"""', *imports, *definitions])
    for command in (["check", "--fix-only", "--quiet"], ["format"]):
        arguments = [sys.executable, "-m", "ruff", *command, "--stdin-filename", str(FOLDER / "module.py")]
        source = subprocess.run(arguments, input=source, capture_output=True, text=True, check=True).stdout
    return source


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    for name, source in modules().items():
        (FOLDER / name).write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
