"""Reading a draft as an edit of an earlier version of its record, to merge it before it is saved."""

from dataclasses import dataclass

from annexes.drafts import Draft
from annexes.problems import Remark
from annexes.viewers import Viewer
from annexes.writing.bases import Base
from annexes.writing.catalog import Catalog
from annexes.writing.editing import build_record
from annexes.writing.entry import validate_draft
from annexes.writing.linking import EntryLinker
from annexes.writing.plan import Policy
from rules.records import Record


@dataclass(frozen=True)
class UnsavedEdit:
    record: Record
    """A field that has an error stays as it was."""
    errors: list[Remark]
    stubs: dict[str, Record]
    """By reference, a stand-in for each system or source that the catalog lacks. None is stored."""


def read_edit(draft: Draft, base: Record, author: Viewer) -> UnsavedEdit:
    """Return the record that the draft makes of `base`, with its errors and stubs, and write nothing."""
    entry, catalog = validate_draft(draft), Catalog(author)
    entry.key = base["key"]
    creates = Policy(create_missing=True, create_sources=True).creates
    record = build_record(EntryLinker(entry, catalog, creates), base, Base(base, is_exact=True))
    # What is wrong with the record as a whole may no longer be so once it is merged.
    errors = [error for error in entry.errors if error.path]
    stubs = {reference: stub for reference, stub in catalog.edits.items() if stub}
    return UnsavedEdit(record | {name: base[name] for name in entry.faulty_fields}, errors, stubs)
