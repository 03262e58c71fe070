"""The errata between two releases."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from annexes.models import Revision
from annexes.reading import page_limits
from annexes.reading.differences import Comparison, compare
from annexes.reading.history import Edit, History
from annexes.reading.reprints import Reprint, card_label, changed_cards, changed_sheets
from annexes.reading.secrecy import View
from annexes.store.documents import references_of
from rules.references import Reference


@dataclass(frozen=True)
class Errata:
    """The records that changed from release `first` to `second`, and what must be printed again."""

    first: str
    second: str
    records: list[Comparison]
    sheets: dict[Reference, Reprint]
    """The ships, aircraft and forces whose sheets, cards or packs differ."""
    cards: list[str]
    """The game systems whose reference cards differ."""
    secret: frozenset[Reference]
    """The changed or reprinted records that a visitor must not learn of."""
    views: tuple[View, View]
    finders: dict[Reference, list[str]]
    """By record, the people whose accepted suggestions are among its differences."""

    def names(self, references: Collection[str]) -> dict[Reference, str]:
        """Return the records' names in the second release, or else the first. Today's might be secret."""
        documents = self.views[0].fetch(references) | self.views[1].fetch(references)
        return {Reference(reference): document["name"] for reference, document in documents.items()}

    @property
    def reprint_names(self) -> dict[Reference, str]:
        return {reference: sheet.name for reference, sheet in self.sheets.items()}

    def abridged(self) -> "Errata":
        """Return a copy without redundant differences, or the recompiled records that have no others."""
        records = (record.abridged() for record in self.records)
        kept = [record for record in records if record.derived or record.action != "recompiled"]
        return replace(self, records=kept)

    def sheet_labels(self) -> dict[Reference, str]:
        """Return each name to reprint, noting its games (unless only Harpoon) and if it is unpublished."""
        return {
            reference: sheet.label("unpublished") if reference in self.secret else sheet.label()
            for reference, sheet in self.sheets.items()
        }

    def card_labels(self) -> dict[str, str]:
        """Return "Reference card (its game)" for each card to reprint, by game system."""
        return {system: card_label(system) for system in self.cards}

    def thanks(self) -> list[str]:
        """Return a line for each person who found an error, such as "kim: Oslo, Harpoon"."""
        found = defaultdict(list)
        for record in self.records:
            for person in self.finders.get(record.reference, ()):
                found[person].append(record.name)
        return [f"{person}: {', '.join(found[person])}" for person in sorted(found, key=str.casefold)]

    def checklist(self) -> list[str]:
        """Return a line for everything to print again."""
        return [*self.sheet_labels().values(), *self.card_labels().values()]

    def as_dict(self) -> dict[str, object]:
        """Return the two releases, the changed records, and the sheets and cards to reprint, for JSON."""
        return {
            "from": self.first,
            "to": self.second,
            "records": [record.as_dict() for record in self.records],
            "reprint": [
                {"collection": reference.collection, "key": reference.key, "name": name}
                for reference, name in self.reprint_names.items()
            ],
            "reprint_systems": {str(reference): sheet.systems for reference, sheet in self.sheets.items()},
            "reprint_cards": self.cards,
            "found_by": {str(reference): people for reference, people in self.finders.items()},
        }


def errata_between(first: str, second: str, start: View, end: View, *, editor: bool) -> Errata:
    """Return the errata from view `start` to `end`. Takes printing shares, so it may raise `Busy`."""
    earlier, later = sorted([start.at or 0, end.at or 0])
    between = Revision.objects.filter(change__gt=earlier, change__lte=later)
    touched = sorted(references_of(between))
    if len(touched) > page_limits.MOST_IN_SHORT_JOB:
        page_limits.take_shares(len(touched), editor=editor)
    old, new = start.bodies(touched), end.bodies(touched)
    records = [compare(ref, old.get(ref), new.get(ref)) for ref in touched if old.get(ref) != new.get(ref)]
    changed = frozenset(record.reference for record in records)
    sheets = changed_sheets(changed, start, end, editor=editor)
    cards = changed_cards(changed, start, end, editor=editor)
    secret = View(at=end.at).hidden_records() & {*changed, *sheets}
    return Errata(first, second, records, sheets, cards, secret, (start, end), _finders(records, start, end))


def _finders(records: list[Comparison], start: View, end: View) -> dict[Reference, list[str]]:
    """Return who suggested each record's differences. A correction that was reverted gets no credit."""
    accepted = end.revisions().filter(change__gt=start.at or 0).exclude(change__suggested_by="")
    edits = History(end).edits(accepted.exclude(action=Revision.Action.RECOMPILED).order_by("change"))
    by_reference = {record.reference: record for record in records}
    finders: dict[Reference, list[str]] = defaultdict(list)
    for edit in edits:
        record, person = by_reference.get(edit.reference), edit.change.suggested_by
        if record and _is_part_of(edit, record) and person not in finders[edit.reference]:
            finders[edit.reference].append(person)
    return dict(finders)


def _is_part_of(edit: Edit, record: Comparison) -> bool:
    """Return True if the edit made the record, other than a source, or changed a field that differs."""
    if record.action == "created":
        return record.reference.collection != "sources"
    differing = {difference.field for difference in record.fields}
    return any(difference.field in differing for difference in edit.comparison().fields)
