"""Building the record that a draft asks for, once its key is known."""

from collections.abc import Container

from annexes.drafts import BASED_ON, Scope
from annexes.fields import Number
from annexes.problems import Advice, Kind
from annexes.schema.collections import Collection
from annexes.writing import fill_blanks, inference, propagate_renames, provenance, rebasing, variants
from annexes.writing.bases import Base
from annexes.writing.entry import DraftEntry
from annexes.writing.force_sides import with_unlisted_sides
from annexes.writing.inheritance import stated_alike, without_edited
from annexes.writing.linking import STUB, EntryLinker
from annexes.writing.note_letters import read_note_letters
from annexes.writing.ship_types import replace_type_words
from annexes.writing.table_cells import with_cells
from annexes.writing.values import linked_values
from rules.basis import RULEBOOK
from rules.display import display_value
from rules.messages import Message
from rules.records import Record


def build_record(
    linker: EntryLinker, before: Record | None, base: Base | None, *, overwrite: bool = False
) -> Record:
    """Return the record that the entry makes of `before`, merged from `base` if it is an exported row.

    It also sets `entry.row_record`, and adds errors and notices to the entry.
    """
    entry = linker.entry
    if before:
        _drop_defaults(entry, before)
    replace_type_words(entry, before)
    if base:
        entry.values.pop(BASED_ON, None)
        current = before or base.record
        record, given = rebasing.rebase(linker, base, current, overwrite=overwrite)
    else:
        record, current, given = _apply_values(linker, before)
    if entry.draft.confirms:
        _mark_confirmed(record, given)
    _clear_stub_remark(record, before, entry.collection)
    _complete_record(record, current, given, linker)
    if entry.collection.is_platform:
        _complete_follower(record, before, entry)
        if record["variant_of"] and record["fit_year"] != current["fit_year"]:
            variants.hint_if_parent_is_hidden(record, linker)
    provenance.tidy(record, entry.collection)
    if before and entry.draft.scope is Scope.REPLACE:
        _report_cleared_fields(record, before, linker)
    return record


def _apply_values(linker: EntryLinker, before: Record | None) -> tuple[Record, Record, set[str]]:
    """Lay the entry's values over `before`, a blank or a copy of its `Based on` record, as its scope says.

    Return the result, the record that it started as, and the names of the fields given. Also set
    `entry.row_record` to the result, and add any errors and notices to the entry.
    """
    entry, blank = linker.entry, dict(linker.entry.collection.blank)
    current, scope = before or blank, entry.draft.scope
    if before and scope is Scope.FILL:
        fill_blanks.drop_known_values(linker, before)
    parent = variants.take_parent(linker)
    entry.inherited = {name: parent[name] for name in _amended_lists(entry)} if parent else {}
    if parent and (not before or scope is Scope.REPLACE):
        names = {name: current[name] for name in ("name", "aliases")}
        current, scope = variants.copy_of(entry.collection, parent) | names, Scope.FIELDS
        entry.inherited = parent
    elif parent and current["variant_of"] != parent["key"]:
        text = f"{current['name']} exists, so it keeps its figures and copies none from {parent['name']}."
        entry.notice((BASED_ON,), text, Kind.KEPT, Advice.REPLACE)
    values = with_unlisted_sides(linked_values(linker, current, parent), current, entry)
    if scope is not Scope.WHOLE and not entry.draft.origin:
        read_note_letters(values, current, linker)
    record = _starting_record(current, blank, entry, scope) | values | {"key": entry.key}
    if scope is Scope.REPLACE:
        _keep_profiles(record, current, entry.collection, values)
    if "cells" in entry.values:
        record["rows"] = with_cells(record, entry.values["cells"], entry)
    given = set(values)
    if scope in (Scope.FIELDS, Scope.SECTIONS):
        entered = given - {"name", "nation", *(_amended_lists(entry) if parent else ())}
        provenance.drop_outdated(record, current, entered=entered, keep=given)
        if entry.inherited is parent:
            provenance.keep_unmentioned(record, current, entered | {"variant_of"})
        elif before and entry.draft.place.file:
            provenance.keep_unmentioned(record, current, given)
    if parent:
        stated = stated_alike(entry.collection, record, parent, given)
        record["own_figures"] = list(dict.fromkeys([*record["own_figures"], *stated]))
    if not before and not parent and scope is not Scope.WHOLE and not entry.draft.origin:
        variants.hint_if_bare(record, linker)
    entry.row_record = dict(record)
    return record, current, given


def _drop_defaults(entry: DraftEntry, before: Record) -> None:
    """Remove from `entry.values` each default for a field that the stored record has a value for."""
    for name in entry.draft.defaulted:
        if before.get(name) not in (None, []):
            entry.values.pop(name, None)


def _clear_stub_remark(record: Record, before: Record | None, collection: Collection) -> None:
    """Remove a stub's remark once the record gains a figure."""
    if before and record["remarks"] == STUB:
        figures = (name for name, field in collection.fields.items() if isinstance(field, Number))
        if any(before[name] is None and record[name] is not None for name in figures):
            record["remarks"] = None


def _amended_lists(entry: DraftEntry) -> list[str]:
    """Return the list fields that only gain or lose a line (+ or -), and so keep their estimate marks."""
    names = (parts.name for parts in entry.collection.parts)
    return [name for name in names if variants.has_signs(entry.values.get(name) or [])]


def _mark_confirmed(record: Record, given: set[str]) -> None:
    """Drop the citations of figures that were looked up afresh. A wave height sets the basis to rulebook."""
    fresh = given - {"name"}
    record["citations"] = {name: cited for name, cited in record["citations"].items() if name not in fresh}
    if "wave_height_ft" in given:
        record["basis"] = RULEBOOK


def _complete_record(record: Record, current: Record, given: set[str], linker: EntryLinker) -> None:
    """Fill in a ship's or a force's inferred values and carry its renames through, in place."""
    if linker.entry.collection.name == "ships":
        if linker.entry.draft.origin:
            propagate_renames.rename_merged_mounts(record, current, linker.catalog)
        inference.complete_ship(record, current, given, linker)
    elif linker.entry.collection.name == "forces":
        propagate_renames.rename_within_force(record, current)
        inference.complete_force(record)


def _complete_follower(record: Record, before: Record | None, entry: DraftEntry) -> None:
    """Keep `follows` and `own_figures` true to the rest of the record, in place, or add an error."""
    if record["follows"] and not record["variant_of"]:
        if not (before and before["follows"]) and "variant_of" not in entry.faulty_fields:
            entry.error(("follows",), Message("To follow a record, it must name one as {variant_of}."))
        record["follows"] = None
    if not record["follows"]:
        record["own_figures"] = []
    elif before and not entry.draft.restores:
        record["own_figures"] = without_edited(entry.collection, record, before)


def _starting_record(current: Record, blank: Record, entry: DraftEntry, scope: Scope) -> Record:
    """Return what the entry's values are laid over: the current record, or a near blank if it is replaced."""
    if scope not in (Scope.REPLACE, Scope.WHOLE):
        return current
    kept = ["name", "nation", "aliases"] if scope is Scope.REPLACE else ["name"]
    if entry.draft.place.file:
        kept.append("published")
    return blank | {name: current[name] for name in kept if name in current}


def _keep_profiles(record: Record, current: Record, collection: Collection, given: Container[str]) -> None:
    """Copy other game systems' figures, marks and citations from `current`. A listing is Harpoon's alone."""
    kept = [name for name, field in collection.fields.items() if field.system and name not in given]
    record |= {name: current[name] for name in kept}
    record["estimated"] = [*record["estimated"], *(name for name in current["estimated"] if name in kept)]
    cited = {name: citation for name, citation in current["citations"].items() if name in kept}
    record["citations"] = dict(sorted((cited | record["citations"]).items()))


def _report_cleared_fields(record: Record, before: Record, linker: EntryLinker) -> None:
    """Add one notice that lists the fields which had a value in `before` and are now blank, if any."""
    collection = linker.entry.collection
    cleared = [
        f"{field.label} ({display_value(before[name], longest=60)})"
        for name, field in collection.fields.items()
        if record[name] == collection.blank[name] != before[name]
    ]
    if cleared:
        text = f"The listing replaces {record['name']}, and clears what it leaves out: {'; '.join(cleared)}."
        linker.notice((), text, Kind.OTHER)
