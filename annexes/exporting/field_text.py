"""A record's values as text that the importer reads back as the same values.

Names are free text, and the notation of a line is not: a launcher may be called "Mk 13 w/ Harpoon". So each
line is read back before it goes out, and a list that its lines would not give back is written as JSON, a part
to a line.
"""

import json
from collections.abc import Mapping
from functools import cache

from annexes.drafts import Draft
from annexes.exporting.extract import Extract
from annexes.fields import Link
from annexes.notation.lists import split_entries
from annexes.notation.values import format_field
from annexes.problems import InvalidValue
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.schema.parts import Labels, Parts
from annexes.schema.parts.base import LINE
from annexes.schema.parts.units import Units
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.linking import EntryLinker
from rules.names import fold
from rules.records import Record
from rules.references import Reference


class _ExportedCatalog(Catalog):
    """The catalog as an import of the export will find it."""

    def __init__(self, everything: Mapping[str, Record]) -> None:
        super().__init__(blank=True)
        self._everything = everything

    def get(self, reference: str) -> Record | None:
        return self._everything.get(reference)


class _References(Labels):
    """Calls each record by its `collection/key`, which nothing else can mean."""

    def __call__(self, reference: str) -> str:
        return reference


class FieldFormatter:
    """Formats fields as text that imports back as the same values."""

    def __init__(self, extract: Extract) -> None:
        """Index the extract's records and labels, for formatting links and lines of parts."""
        self.labels = Labels(extract.everything)
        self._catalog = _ExportedCatalog(extract.everything)
        self._catalog.tables = extract.tables
        for reference, document in extract.everything.items():
            self._catalog.index(Reference(reference).collection).add(document)
        self._link_text, self._parts_in = cache(self._name_or_key), cache(self._parse_line)

    def format(self, collection: Collection, record: Record, name: str) -> str:
        """Return the text of one field of a record, or "" if its value is unknown or the default."""
        field, value = collection.fields[name], record[name]
        if value is None or value == collection.blank[name]:
            return ""
        if isinstance(field, Parts):
            return "\n".join(self.part_lines(field, record))
        if isinstance(field, Link):
            nation = None if name == "nation" else record.get("nation")
            return self._link_text(Reference.of(field.target, value), nation)
        return format_field(field, value)

    def _name_or_key(self, target: Reference, nation: str | None) -> str:
        """Return the record's name if a record of `nation` would find it by that, and otherwise its key."""
        label = self.labels(target)
        resolved = self._linker(nation).find(label, [target.collection], ())
        return label if resolved == target else target.key

    def part_lines(self, field: Parts, record: Record) -> list[str]:
        """Return a line for each part in a list: in the notation if all parse back the same, else as JSON."""
        parts, nation = record[field.name], record.get("nation")
        if isinstance(field, Units):
            return [self._unit_line(field, unit, by_key=bool(record["year"])) for unit in parts]
        lines = field.format_lines(parts, self.labels)
        parsed = [part for line in lines for part in self._parts_in(field, nation, line)]
        reads_back = len(parsed) == len(parts) and all(map(_is_same_part, parsed, parts))
        return lines if reads_back else list(map(_part_json, parts))

    def _unit_line(self, field: Units, unit: Record, *, by_key: bool) -> str:
        """Return the plainest line that gives this unit back, or else its JSON.

        A force with a year needs `by_key`, since a class's name picks among whatever fits a catalog has.
        """
        platform = Reference(unit["platform"])
        class_names = [platform.key, platform] if by_key else [self.labels(platform), platform.key, platform]
        for labels in (self.labels, _References({})):
            for class_name in class_names:
                line = field.format_unit(unit, class_name, labels)
                if self._parts_in(field, None, line) == [unit]:
                    return line
        return _part_json(unit)

    def _parse_line(self, field: Parts, nation: str | None, line: str) -> list[Record]:
        """Return the parts that the importer would make of a line, or none if it would split or refuse it."""
        # The importer takes these for several entries, for JSON, or for an empty list.
        means_empty = fold(line.partition(" ")[0]) in {"none", "nil"}
        if split_entries(line) != [line] or line.startswith("{") or means_empty:
            return []
        linker = self._linker(nation)
        try:
            parts = field.parse_item(LINE.accept(line), [], (), linker)
        except InvalidValue:
            return []
        return [] if linker.entry.errors else parts

    def _linker(self, nation: str | None) -> EntryLinker:
        """Return a linker that resolves names as the importer would for a record of this nation."""
        entry = DraftEntry(Draft("ships", {}), COLLECTIONS["ships"], {"nation": nation})
        return EntryLinker(entry, self._catalog)


def _is_same_part(parsed: Record, part: Record) -> bool:
    """Return True if a parsed part equals the original, apart from the `id` and `line`, which are remade."""
    return all(parsed[name] == value for name, value in part.items() if name not in {"id", "line"})


def _part_json(part: Record) -> str:
    """Return a part as one line of JSON. Semicolons are escaped, since one would end the entry."""
    members = {name: value for name, value in part.items() if name != "line"}
    return json.dumps(members, ensure_ascii=False).replace(";", "\\u003b")
