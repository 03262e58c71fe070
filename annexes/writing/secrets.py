"""Which documents a write leaves secret.

A force is secret until it is published. A source is private if it was entered in the same change as a record
that cites it and that has ever been secret, or if it came from an export in which it was secret. A private
source is secret whenever no public record cites it. Any other source is always public.

Every write works this out afresh from the rows and the history, so the kind of write does not matter.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence

import orjson
from django.db.models import Exists, OuterRef

from annexes.models import Credit, Document, Force, Revision, Shipped, Source
from annexes.store import documents
from annexes.writing.entry import DraftEntry
from annexes.writing.outcome import Effect
from annexes.writing.ownership import once_secret, secret_now
from rules.references import Reference

Action = Revision.Action


def secret_sources_in(entries: Iterable[DraftEntry]) -> Iterator[Reference]:
    """Yield the sources that are to stay secret even if no force is written with them."""
    for entry in entries:
        name, origin, record = entry.collection.name, entry.draft.origin, entry.row_record
        if name == "sources" and origin and origin.secret:
            yield entry.reference
        elif name == "forces" and entry.failed and record and not record["published"]:
            yield from _to_references(("sources", key) for key in record["sources"])


def find_secret(
    effects: Sequence[Effect], merged: Container[str] = (), secret_sources: Container[str] = ()
) -> tuple[set[Reference], list[Effect]]:
    """Return the secret records, and an effect for each untouched record that is hidden or revealed.

    It also marks as secret the rows of deleted sources that are now private. Call it once the write's rows
    are stored, and before its change is.
    """
    were_secret = set(secret_now())
    touched = {effect.reference for effect in effects}
    deleted = {effect.reference for effect in effects if effect.after is None}
    unpublished = Force.objects.exclude(published=True).values_list("key", flat=True)
    forces = _to_references(("forces", key) for key in unpublished)
    created = (effect.reference for effect in effects if effect.action == Action.CREATED)
    private = _private_sources(forces | {source for source in created if source in secret_sources}, effects)
    # A public source that is merged passes its names on, and its key must still lead to its twin.
    sources = {source for source in private if source in were_secret or source not in merged}
    secret = forces | sources | (deleted & were_secret)
    while revealed := _cited_in_public(secret):
        secret -= revealed
    _hide_deleted(secret - were_secret - touched)
    bodies = documents.bodies((secret ^ were_secret) - touched)
    return secret, [Effect(name, Action.RECOMPILED, body, body) for name, body in sorted(bodies.items())]


def _private_sources(secret: set[Reference], effects: Sequence[Effect]) -> set[Reference]:
    """Return the private sources, the deleted ones included. None of the starter catalog's is private."""
    private = latest = secret | once_secret()
    while latest:
        latest = set(_sources_created_with(latest, effects)) - private
        private = private | latest
    shipped = _to_references(Shipped.objects.filter(collection="sources").values_list("collection", "key"))
    return {reference for reference in private if reference.collection == "sources"} - shipped


def _sources_created_with(records: set[Reference], effects: Sequence[Effect]) -> Iterator[Reference]:
    """Yield each source that was created by a change in which one of the records cited it."""
    created = {effect.reference for effect in effects if effect.action == Action.CREATED}
    for effect in effects:
        if effect.after and effect.reference in records:
            yield from _cited_sources(effect.after) & created
    creations = Revision.objects.filter(collection="sources", action=Action.CREATED)
    entered = Revision.objects.filter(
        action__in=[Action.CREATED, Action.UPDATED], change__in=creations.values("change")
    )
    cited: dict[Reference, set[int]] = defaultdict(set)
    for collection, keys in documents.key_batches(records):
        for change, body in entered.filter(collection=collection, key__in=keys).values_list("change", "body"):
            for source in _cited_sources(body or ""):
                cited[source].add(change)
    for _, keys in documents.key_batches(cited):
        for key, change in creations.filter(key__in=keys).values_list("key", "change"):
            if change in cited[source := Reference.of("sources", key)]:
                yield source


def _cited_in_public(secret: set[Reference]) -> set[Reference]:
    """Return the sources among these secret records that a public record cites."""
    citations = Credit.objects.filter(source=OuterRef("key")).exclude(owner__in=secret)
    cited = Source.objects.filter(Exists(citations), key__in=_source_keys(secret))
    return _to_references(("sources", key) for key in cited.values_list("key", flat=True))


def _hide_deleted(secret: set[Reference]) -> None:
    """Hide those of the sources that were deleted while public. They have no document to revise."""
    deleted = Document.objects.filter(collection="sources", body=None, merged_into=None)
    deleted.filter(key__in=_source_keys(secret)).update(secret=True)


def _cited_sources(body: str) -> set[Reference]:
    """Return the sources that a document's JSON lists."""
    return _to_references(("sources", key) for key in orjson.loads(body)["sources"])


def _source_keys(references: Iterable[Reference]) -> list[str]:
    return [reference.key for reference in references if reference.collection == "sources"]


def _to_references(rows: Iterable[tuple[str, str]]) -> set[Reference]:
    return {Reference.of(collection, key) for collection, key in rows}
