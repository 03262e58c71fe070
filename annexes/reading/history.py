"""The history as one viewer sees it: changes, what each did to a record, and the feed that clients follow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import orjson
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from annexes.models import Change, Revision
from annexes.problems import NotFound
from annexes.reading.differences import Comparison, compare
from annexes.reading.secrecy import Disguise, View, without_sources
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
    """One revision beside the one before it."""

    change: Change
    reference: Reference
    action: str
    before: str | None
    after: str | None

    def compared(self) -> Comparison:
        return compare(self.reference, self.before, self.after, self.action)

    def records(self) -> tuple[Record | None, Record | None]:
        collection = COLLECTIONS[self.reference.collection]
        before, after = (
            collection.record_of(orjson.loads(body)) if body else None for body in (self.before, self.after)
        )
        return before, after


@dataclass(frozen=True)
class History:
    view: View

    def numbers(self) -> QuerySet[Change, int]:
        """The numbers of the changes that have something to show, newest first. Pass a slice to `changes`."""
        shown = Exists(self.view.revisions().filter(change=OuterRef("number")))
        return Change.objects.filter(shown).order_by("-number").values_list("number", flat=True)

    def changes(self, numbers: Iterable[int]) -> list[Change]:
        found = Change.objects.in_bulk(numbers := list(numbers))
        self.view.withhold_messages(found.values())
        return [found[number] for number in numbers]

    def change(self, number: int) -> Change:
        if not self.numbers().filter(number=number).exists():
            raise NotFound(f"There is no change {number}. The latest is {self.numbers().first()}.")
        return self.changes([number])[0]

    def counts(self, numbers: Iterable[int]) -> dict[int, dict[str, int]]:
        """How many documents each change created, updated, recompiled and deleted."""
        rows = self.view.revisions().filter(change__in=list(numbers)).values_list("change", "action")
        counts: dict[int, dict[str, int]] = defaultdict(dict)
        for number, action, count in sorted(
            rows.annotate(Count("id")), key=lambda row: Action.values.index(row[1])
        ):
            counts[number][action] = count
        return counts

    def of_record(self, reference: Reference, most: int | None = None) -> list[Edit]:
        """The edits of one record, newest first."""
        rows = self.view.revisions().filter(collection=reference.collection, key=reference.key)
        return self.edits(rows.order_by("-change"), most)

    def of_change(self, number: int, most: int | None = None) -> list[Edit]:
        """The edits of one change, with what was entered before what was only recompiled."""
        rows = self.view.revisions().filter(change=number).alias(recompiled=Q(action=Action.RECOMPILED))
        return self.edits(rows.order_by("recompiled", "id"), most)

    def edits(self, revisions: QuerySet[Revision], most: int | None = None) -> list[Edit]:
        """Each revision beside the one before. To a visitor a force begins when it is published."""
        earlier = Revision.objects.filter(
            collection=OuterRef("collection"), key=OuterRef("key"), change__lt=OuterRef("change")
        ).order_by("-change")
        rows = list(
            revisions.defer("body")
            .select_related("change")
            .annotate(before=Subquery(earlier.values("id")[:1]))[:most]
        )
        bodies: dict[int, str | None] = {}
        for batch in bulk.batches({one.id for one in rows} | {one.before for one in rows if one.before}):
            bodies.update(with_bodies(Revision.objects.filter(id__in=batch), "id"))
        hidden = self.view.hidden(["sources"])
        bodies = {number: without_sources(body, hidden) for number, body in bodies.items()}
        self.view.withhold_messages(row.change for row in rows)
        published = {(disguise.change, disguise.reference) for disguise in self.view.disguises()}
        edits = []
        for row in rows:
            reference = Reference.of(row.collection, row.key)
            action, before = row.action, bodies.get(row.before)
            if (row.change.number, reference) in published:
                action, before = "published", None
            edits.append(Edit(row.change, reference, action, before, bodies[row.id]))
        return edits

    def feed(self, since: int, limit: int) -> tuple[list[dict[str, object]], int]:
        """The changes after `since` with the documents that each altered, and the last number covered."""
        page = _feed_page(since, limit)
        until = page[-1].number if page else since
        disguises = list(self.view.disguises())
        self.view.withhold_messages(page)
        listed = defaultdict(list)
        for number, collection, key, action in sorted(_feed_entries(since, until, disguises)):
            listed[number].append({"collection": collection, "key": key, "action": action})
        entries = [
            {"change": one.number, "at": one.at, "message": one.message, "documents": listed[one.number]}
            for one in page
            if one.number in listed
        ]
        return entries, until


def _feed_entries(since: int, until: int, disguises: list[Disguise]) -> Iterator[tuple[int, str, str, str]]:
    """The documents that these changes altered. A withdrawal shows, so that a client drops its copy."""
    seen_as = {(one.change, one.reference): one.seen_as for one in disguises}
    rows = Revision.objects.filter(change__gt=since, change__lte=until)
    for number, collection, key, action in rows.values_list("change", "collection", "key", "action"):
        if seen := seen_as.get((number, Reference.of(collection, key)), action):
            yield number, collection, key, seen


def _feed_page(since: int, limit: int) -> list[Change]:
    rows = list(Change.objects.filter(number__gt=since).order_by("number")[:limit])
    among = Revision.objects.filter(change__gt=since, change__lte=rows[-1].number if rows else since)
    sizes = dict(among.values_list("change").annotate(Count("id")))
    total = 0
    for index, row in enumerate(rows):
        total += sizes.get(row.number, 0)
        if index and total > MOST_IN_FEED:
            return rows[:index]
    return rows
