"""Builds the box (form field) for each declared field, and the choices and names that boxes show."""

from collections.abc import Mapping, Sequence

from django import forms

from annexes.fields import Choice, Declared, GroupField, Link, ListOf, Text
from annexes.reading import Reader
from annexes.schema.collections import Collection
from annexes.schema.parts import Labels, Parts
from annexes.schema.parts.fittings import Fittings
from annexes.schema.parts.loadouts import Loadouts
from annexes.schema.parts.mount_lines import LOADS, WEAPONS
from annexes.schema.parts.units import Units
from annexes.viewers import OPERATOR
from annexes.writing.provenance import NOT_CITABLE
from rules import words
from rules.collections import PLATFORMS
from rules.names import fold
from rules.records import Record
from web.editing.boxes import Box, LinesBox, Options, TicksBox, completion_attrs, widget_for
from web.editing.force_grids import AirfieldGrid, SideGrid, UnitGrid
from web.editing.grids import CitationGrid, GridBox, GridColumn, TableGrid, cell_field, grid_column

MOUNTED = tuple(dict.fromkeys([*WEAPONS.among, *LOADS.links.among]))

_BLANKS = {"published": "Not yet", "follows": "Not set, so no"}
_HELP = {
    "mounts": "One to a line (2.2.1.5), like F/A(1)2 Mk45 127mm/54 //1 SPG-60 or P/S(4)2 Mk141 w/4 Harpoon.",
    "forces.year": "When it is set. It picks the fit of each unit that you enter, and you are warned of"
    " whatever was not in service. A saved unit keeps its fit until you name another.",
    "hulls": "The named ships of the class. From and To are the first and last year in which a ship was as"
    " this record shows her. Leave them empty unless she differs from her class.",
    "follows": "If yes, a correction to the record under Variant of is made here too, except where this one"
    " has a figure or a line of its own.",
    "fit_year": "For a refit, the year from which the class looked like this. A game set in that year or"
    " later gets this record in place of the one under Variant of.",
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
        return UnitGrid(declared)
    if declared.name == "airfields":
        return AirfieldGrid(declared)
    if isinstance(declared, Parts) or declared.name == "sources":
        return LinesBox(declared, _linked_collections(declared))
    if isinstance(declared, ListOf):
        return _list_box(declared, record)
    if isinstance(declared, Link) and declared.target == "nations":
        blank = "Choose one" if declared.required else "Unknown"
        return Box(declared, widget_for(declared, nation_choices(), blank))
    return Box(declared, widget_for(declared, blank=_BLANKS.get(declared.name, "Unknown")))


def _list_box(declared: ListOf, record: Record) -> Box:
    """Return the form field for a list: a grid for objects, checkboxes for choices, or else a text box."""
    if declared.name == "sides":
        return SideGrid(declared, record)
    if isinstance(declared.item, GroupField):
        columns = [grid_column(name, member) for name, member in declared.item.members.items()]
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


def _citation_grid(collection: Collection, declared: Declared) -> CitationGrid:
    columns = [
        grid_column("field", Text("Figure"), widget_for(declared, figure_choices(collection), "")),
        grid_column("source", Text("Source"), forms.TextInput(completion_attrs(["sources"]))),
        grid_column("page", Text("Page")),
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
    # Whoever sees a record sees all that it refers to, but not those records' secret namesakes.
    names = Reader(OPERATOR).names({used for record in records for used in collection.references(record)})
    names |= Reader().find_by_names(names.values())
    if collection.name == "forces":
        names |= Reader().distinct_names(used for used in names if used.collection in PLATFORMS)
    return Labels({reference: {"name": name} for reference, name in names.items()} | dict(unsaved or {}))
