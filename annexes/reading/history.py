"""The history as one viewer sees it: changes, what each did to a record, and the feed that clients follow."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import orjson
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from annexes.models import Change, Revision
from annexes.problems import NotFound
from annexes.reading.differences import Comparison, compare
from annexes.reading.secrecy import View, without_sources
from annexes.schema.collections import COLLECTIONS
from annexes.store import bulk
from annexes.store.packing import with_bodies
from rules.records import Record
from rules.references import Reference

MOST_IN_FEED = 20_000
"""A page of the feed ends before it would name more documents than this, but holds one whole change."""

Action = Revision.Action


@dataclass(frozen=True)
class Edit:
    """What one change did to one record, with the document's JSON before and after."""

    change: Change
    reference: Reference
    action: str
    before: str | None
    after: str | None

    def comparison(self) -> Comparison:
        return compare(self.reference, self.before, self.after, self.action)

    def records(self) -> tuple[Record | None, Record | None]:
        """Return the record before and after the edit, with None where it did not exist."""
        collection = COLLECTIONS[self.reference.collection]
        before, after = (
            collection.record_of(orjson.loads(body)) if body else None for body in (self.before, self.after)
        )
        return before, after


@dataclass(frozen=True)
class History:
    view: View

    def change_numbers(self) -> QuerySet[Change, int]:
        """Return the numbers of the changes that the viewer may see, newest first."""
        shown = Exists(self.view.revisions().filter(change=OuterRef("number")))
        return Change.objects.filter(shown).order_by("-number").values_list("number", flat=True)

    def changes(self, numbers: Iterable[int]) -> list[Change]:
        """Return these changes in the order given, with any message that could reveal a secret blanked."""
        by_number = Change.objects.in_bulk(numbers := list(numbers))
        self.view.withhold_messages(by_number.values())
        return [by_number[number] for number in numbers]

    def change(self, number: int) -> Change:
        """Return one change, or raise `NotFound` if the viewer may see nothing of it."""
        if not self.change_numbers().filter(number=number).exists():
            raise NotFound(f"There is no change {number}. The latest is {self.change_numbers().first()}.")
        return self.changes([number])[0]

    def action_counts(self, numbers: Iterable[int]) -> dict[int, dict[str, int]]:
        """Return how many documents each of these changes created, updated, recompiled and deleted."""
        rows = self.view.revisions().filter(change__in=list(numbers)).values_list("change", "action")
        counts: dict[int, dict[str, int]] = defaultdict(dict)
        totals = rows.annotate(Count("id"))
        for number, action, count in sorted(totals, key=lambda row: Action.values.index(row[1])):
            counts[number][action] = count
        return counts

    def record_edits(self, reference: Reference, limit: int | None = None) -> list[Edit]:
        """Return the edits of one record, newest first."""
        rows = self.view.revisions().filter(collection=reference.collection, key=reference.key)
        return self.edits(rows.order_by("-change"), limit)

    def record_changes(self, reference: Reference, limit: int) -> list[Change]:
        """Return the latest changes that altered one record's document, newest first."""
        rows = self.view.revisions().filter(collection=reference.collection, key=reference.key)
        return self.changes(list(rows.order_by("-change").values_list("change", flat=True)[:limit]))

    def change_edits(self, number: int, limit: int | None = None) -> list[Edit]:
        """Return the edits of one change, with those that only recompiled a document last."""
        rows = self.view.revisions().filter(change=number).alias(recompiled=Q(action=Action.RECOMPILED))
        return self.edits(rows.order_by("recompiled", "id"), limit)

    def edits(self, revisions: QuerySet[Revision], limit: int | None = None) -> list[Edit]:
        """Return each revision as an edit of the one before. To a visitor, a force begins when published."""
        earlier = Revision.objects.filter(
            collection=OuterRef("collection"), key=OuterRef("key"), change__lt=OuterRef("change")
        ).order_by("-change")
        paired = revisions.annotate(before=Subquery(earlier.values("id")[:1]))
        rows = list(paired.defer("body").select_related("change")[:limit])
        bodies: dict[int, str | None] = {}
        for batch in bulk.batches({row.id for row in rows} | {row.before for row in rows if row.before}):
            bodies.update(with_bodies(Revision.objects.filter(id__in=batch), "id"))
        hidden = self.view.hidden_records(["sources"])
        bodies = {number: without_sources(body, hidden) for number, body in bodies.items()}
        self.view.withhold_messages(row.change for row in rows)
        published = {(disguise.change, disguise.reference) for disguise in self.view.masked_revisions()}
        edits = []
        for row in rows:
            reference = Reference.of(row.collection, row.key)
            action, before = row.action, bodies.get(row.before)
            if (row.change.number, reference) in published:
                action, before = "published", None
            edits.append(Edit(row.change, reference, action, before, bodies[row.id]))
        return edits

    def feed(self, since: int, limit: int) -> tuple[list[dict[str, object]], int]:
        """Return the visible changes after `since`, each naming its records, and the last number covered."""
        page = _feed_page(since, limit)
        until = page[-1].number if page else since
        self.view.withhold_messages(page)
        # A withdrawal shows as a deletion, so that a client drops its copy.
        seen_as = {(mask.change, mask.reference): mask.seen_as for mask in self.view.masked_revisions()}
        rows = Revision.objects.filter(change__gt=since, change__lte=until)
        altered = defaultdict(list)
        for number, name, key, action in sorted(rows.values_list("change", "collection", "key", "action")):
            if seen := seen_as.get((number, Reference.of(name, key)), action):
                altered[number].append({"collection": name, "key": key, "action": seen})
        entries = [
            {"change": row.number, "at": row.at, "message": row.message, "documents": altered[row.number]}
            for row in page
            if row.number in altered
        ]
        return entries, until


def _feed_page(since: int, limit: int) -> list[Change]:
    """Return up to `limit` changes after `since`. After the first, stop short of `MOST_IN_FEED` documents."""
    rows = list(Change.objects.filter(number__gt=since).order_by("number")[:limit])
    revisions = Revision.objects.filter(change__gt=since, change__lte=rows[-1].number if rows else since)
    sizes = dict(revisions.values_list("change").annotate(Count("id")))
    total = 0
    for index, row in enumerate(rows):
        total += sizes.get(row.number, 0)
        if index and total > MOST_IN_FEED:
            return rows[:index]
    return rows
