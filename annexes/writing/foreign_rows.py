"""Special handling of rows that were exported from another database."""

from annexes.problems import Advice, Kind, Place, Remark
from annexes.writing import rebasing
from annexes.writing.bases import Base, Bases
from annexes.writing.entry import DraftEntry
from annexes.writing.linking import EntryLinker
from rules.errors import quoted
from rules.records import Record


def leave_out_rules(linker: EntryLinker, before: Record | None, base: Base | None) -> None:
    """Skip another database's rule table: clear its errors, and add a notice if its rules are new here."""
    entry = linker.entry
    entry.errors.clear()
    if not base or (
        rebasing.differences(linker, base) and (not before or rebasing.differences(linker, Base(before)))
    ):
        name = before["name"] if before else entry.values.get("name", entry.key)
        text = f"The other database's {quoted(name)} has rules of its own, and is left out."
        place = Place(entry.draft.place.file)
        entry.notices = [Remark(text, place, kind=Kind.RULES_LEFT_OUT, advice=Advice.TAKE_RULES)]
    if not before:
        linker.catalog.index(entry.collection.name).retire(str(entry.key))


def base_of_cells(entry: DraftEntry, table: DraftEntry) -> Base | None:
    """Return the rule table that a workbook's cells repeat, if its own row came with them unedited."""
    is_same_export = "cells" in entry.values and entry.draft.origin == table.draft.origin
    record = _unedited_record(table) if is_same_export else None
    return Base(record, is_exact=True) if record else None


def is_worth_remembering(entry: DraftEntry, bases: Bases) -> bool:
    """Return True if the row is a whole, unedited and new version from another database.

    What was typed into the file is not in that database, whose next export would seem to undo it.
    """
    is_whole = not entry.draft.confirms and "cells" not in entry.values
    return is_whole and bases.is_new_version(entry) and _unedited_record(entry) is not None


def _unedited_record(entry: DraftEntry) -> Record | None:
    """Return the record that the row describes, unless its digest shows that the file was edited."""
    origin, record = entry.draft.origin, entry.row_record
    if origin and record and (not origin.digest or rebasing.is_as_exported(entry, record)):
        return record
    return None
