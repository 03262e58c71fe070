"""Builds the box (form field) for each declared field, and the choices and names that boxes show."""

from collections.abc import Mapping, Sequence

from django import forms

from annexes.fields import Choice, Declared, GroupField, Link, ListOf, Text
from annexes.reading import Reader
from annexes.schema.collections import Collection
from annexes.schema.parts import Labels, Parts, unit_starts
from annexes.schema.parts.fittings import Fittings
from annexes.schema.parts.loadouts import Loadouts
from annexes.schema.parts.mount_lines import LOADS, WEAPONS
from annexes.schema.parts.units import Units
from annexes.writing.provenance import NOT_CITABLE
from rules import words
from rules.collections import PLATFORMS
from rules.names import fold
from rules.records import Record
from web.editing.boxes import Box, LinesBox, Options, TicksBox, completion_attrs, widget_for
from web.editing.grids import CitationGrid, GridBox, GridColumn, TableGrid, UnitGrid, cell_field

MOUNTED = tuple(dict.fromkeys([*WEAPONS.among, *LOADS.links.among]))

_HELP = {
    "mounts": "One to a line (2.2.1.5), like F/A(1)2 Mk45 127mm/54 //1 SPG-60 or P/S(4)2 Mk141 w/4 Harpoon.",
    "units": "A row for each ship or group of aircraft. To remove a row, empty it. A loadout is one of the"
    f" aircraft's, or its own: 2 Mk46, 1 drop tank. A start reads like: {unit_starts.EXAMPLE}.",
    "forces.remarks": "Only the referee's page prints them, but anyone can read them here once the force is"
    " published. What one side should know goes in its orders.",
    "sources": "One title to a line. A new title becomes a new entry in Annex O.",
    "aliases": "Other names and spellings that find this record, with semicolons between.",
    "damage_modifiers": "Annex Q's modifiers that apply.",
    "citations": "The source and page that a figure comes from.",
}


def box_for(collection: Collection, declared: Declared, record: Record) -> Box:
    """Return the form field for a declared field, with its help text."""
    box = _build_box(collection, declared, record)
    special_help = _HELP.get(f"{collection.name}.{declared.name}") or _HELP.get(declared.name)
    box.help_text = special_help or box.help_text
    return box


def _build_box(collection: Collection, declared: Declared, record: Record) -> Box:
    if declared.name == "citations":
        return _citation_grid(collection, declared)
    if declared.name == "rows":
        return table_grid(declared, record, record["columns"])
    if isinstance(declared, Units):
        return _force_units_grid(declared)
    if isinstance(declared, Parts) or declared.name == "sources":
        return LinesBox(declared, _linked_collections(declared))
    if isinstance(declared, ListOf):
        return _list_box(declared, record)
    if isinstance(declared, Link) and declared.target == "nations":
        blank = "Choose one" if declared.required else "Unknown"
        return Box(declared, widget_for(declared, nation_choices(), blank))
    return Box(declared, widget_for(declared, blank="Not yet") if declared.name == "published" else None)


def _list_box(declared: ListOf, record: Record) -> Box:
    """Return the form field for a list: a grid for objects, checkboxes for choices, or else a text box."""
    if isinstance(declared.item, GroupField):
        columns = [_grid_column(name, member) for name, member in declared.item.members.items()]
        return GridBox(declared, columns)
    if isinstance(declared.item, Choice):
        return TicksBox(declared, declared.item.options, record[declared.name])
    if declared.name == "damage_modifiers":
        stored = record[declared.name]
        return TicksBox(declared, dict.fromkeys([*Reader().tables().modifiers, *stored]), stored)
    return Box(declared)


def _linked_collections(declared: Declared) -> Sequence[str]:
    """Return the collections whose names the field's box suggests."""
    if isinstance(declared, Fittings):
        return declared.links.among
    if isinstance(declared, Loadouts):
        return declared.weapons.links.among
    return (*MOUNTED, "directors") if isinstance(declared, Parts) else ("sources",)


def _grid_column(name: str, member: Declared, widget: forms.Widget | None = None) -> GridColumn:
    label = words.with_unit(member.label, member.unit)
    return GridColumn(name, label, member, widget or widget_for(member, blank=""))


def _force_units_grid(declared: Units) -> GridBox:
    """Return the form's grid for a force's units, with a row for each ship or group of aircraft."""
    members = declared.shape.members
    columns = [
        *(_grid_column(name, members[name]) for name in ("side", "count")),
        _grid_column("platform", Text("Class"), forms.TextInput(completion_attrs(PLATFORMS))),
        *(_grid_column(name, members[name]) for name in ("name", "hull_number", "loadout", "aboard")),
        _grid_column("start", Text("Start", max_length=500), forms.TextInput({"class": "long"})),
    ]
    return UnitGrid(declared, columns, spare=3)


def _citation_grid(collection: Collection, declared: Declared) -> CitationGrid:
    columns = [
        _grid_column("field", Text("Figure"), widget_for(declared, figure_choices(collection), "")),
        _grid_column("source", Text("Source"), forms.TextInput(completion_attrs(["sources"]))),
        _grid_column("page", Text("Page")),
    ]
    return CitationGrid(declared, columns)


def table_grid(declared: Declared, record: Record, columns: Sequence[Record]) -> TableGrid:
    """Return the grid for a rule table's cells, with `columns` as the form now has them.

    A new name in the place of one that is gone counts as a rename.
    """
    old, new = ([column.get("name") for column in side] for side in (record["columns"], columns))
    renamed = {name: was for name, was in zip(new, old, strict=False) if name not in old and was not in new}
    named = {column["name"]: column for column in columns if column.get("name")}
    headings = []
    for name, column in named.items():
        label, cell = words.with_unit(column.get("label") or name, column.get("unit")), cell_field(column)
        headings.append(GridColumn(name, label, cell, widget_for(cell, blank=""), renamed.get(name) or ""))
    return TableGrid(declared, headings, record["rows"])


def figure_choices(collection: Collection) -> Options:
    """Return the name and label of each field that may be cited, or marked as an estimate."""
    return [(name, field.label) for name, field in collection.fields.items() if name not in NOT_CITABLE]


def nation_choices() -> Options:
    documents = Reader().fetch_all(["nations"]).values()
    return sorted(((nation["key"], nation["name"]) for nation in documents), key=lambda pair: fold(pair[1]))


def labels_for(
    collection: Collection, *records: Record, unsaved: Mapping[str, Record] | None = None
) -> Labels:
    """Return the names of what the records refer to, deleted or not. A namesake gets its nation or key."""
    names = Reader(editor=True).names({used for record in records for used in collection.references(record)})
    names |= Reader(editor=True).find_by_names(names.values())
    if collection.name == "forces":
        names |= Reader(editor=True).distinct_names(used for used in names if used.collection in PLATFORMS)
    return Labels({reference: {"name": name} for reference, name in names.items()} | dict(unsaved or {}))
