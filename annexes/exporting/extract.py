"""Which documents an export holds, read from one snapshot of the database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import rules
from annexes.reading import Reader, book_figures
from annexes.schema.collections import Collection, with_dependencies
from annexes.store.shelf import Shelf
from annexes.writing.lineage import origins_for_export
from rules.records import Record
from rules.references import Reference


@dataclass(frozen=True)
class ExportOptions:
    """What to export."""

    reader: Reader = field(default_factory=Reader)
    """Decides the release, and whether secret forces may be exported."""

    force: str | None = None
    """A force's name or key. The export holds it and all that it refers to."""

    gaps: bool = False
    secret: bool = False
    """Whether the whole catalog's export includes the secret forces and sources that the reader sees."""


@dataclass(frozen=True)
class Extract:
    """The documents of one export, with all else that is needed to write them."""

    selection: ExportOptions
    epoch: str
    change: int
    chosen: Sequence[Reference]
    everything: Shelf
    """The whole catalog, since a name in the export must not fit a record that was left out."""

    origins: dict[str, str]
    """The text of each record's Revision cell. The gaps list rule tables that are not `chosen`."""

    tables: rules.Tables

    def references(self, collection: str) -> list[Reference]:
        """Return the references of the exported records of one collection."""
        return [reference for reference in self.chosen if reference.collection == collection]

    def documents_in(self, collection: Collection) -> Iterator[tuple[Reference, Record]]:
        """Yield the reference and document of each exported record of one collection."""
        return ((ref, self.everything[ref]) for ref in self.references(collection.name))


def load_extract(selection: ExportOptions) -> Extract:
    """Read the documents that the options select, and their origins, from one snapshot of the database."""
    with selection.reader.snapshot() as reader:
        everything = reader.shelf()
        chosen, secrets = list(everything), reader.secret_records()
        if selection.force:
            force = reader.find(selection.force, ["forces"])
            if selection.gaps:
                used: set[str] = {force, *book_figures.records_in_pack(force, everything)}
            else:
                used = with_dependencies([force], everything)
            chosen = [reference for reference in chosen if reference in used]
        elif not selection.secret:
            chosen = [reference for reference in chosen if reference not in secrets]
        epoch, change = reader.stamp().epoch, reader.last_change()
        revisions = dict[str, int](reader.revision_numbers().items())
        origins = dict(origins_for_export(revisions, everything, change, secrets))
        references = list(map(Reference, chosen))
        return Extract(selection, epoch, change, references, everything, origins, reader.tables())
