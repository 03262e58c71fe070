"""Whose secrets are whose.

A secret force is for its owner, the accounts that it is shared with, and whoever sees all. One with no owner
is for every editor. A secret source is for whoever entered it, and for all who see a force that cites it.
"""

from collections.abc import Container, Iterable

from django.db.models import Q

from annexes.models import Credit, Document, Ownership, Revision
from annexes.store.documents import references_of
from annexes.viewers import Viewer
from annexes.writing.outcome import Effect
from rules.references import Reference

MAY_BE_SECRET = ("forces", "sources")


def cleared_records(viewer: Viewer) -> frozenset[Reference]:
    """Return the records whose secret versions, past and present, the viewer's account may see."""
    if viewer.account is None:
        return frozenset()
    own = Ownership.objects.filter(Q(owner=viewer.account) | Q(shared_with=viewer.account))
    cleared = set(map(Reference, own.values_list("reference", flat=True)))
    secret = secret_now()
    credits = Credit.objects.filter(source__in=[name.key for name in secret if name.collection == "sources"])
    cited = [(owner, Reference.of("sources", key)) for owner, key in credits.values_list("owner", "source")]
    if viewer.is_editor:
        owned = set(map(Reference, Ownership.objects.values_list("reference", flat=True)))
        cleared |= (secret | once_secret()) - owned - {source for _, source in cited}
    while sources := {source for owner, source in cited if owner in cleared} - cleared:
        cleared |= sources
    return frozenset(cleared)


def known_forces(author: Viewer) -> list[Reference] | None:
    """Return the forces that the author is cleared for, or None if they see all."""
    if author.sees_all:
        return None
    return sorted(reference for reference in cleared_records(author) if reference.collection == "forces")


def hidden_from_writer(author: Viewer) -> frozenset[Reference]:
    """Return the secret records that the author's write may neither touch nor mention."""
    secret = frozenset() if author.sees_all else secret_now()
    return secret and secret - cleared_records(author)


def with_hidden_past(author: Viewer) -> frozenset[Reference]:
    """Return the records, public ones too, that have had a secret version which the author may not see."""
    return frozenset() if author.sees_all else once_secret() - cleared_records(author)


def reserved_forces(author: Viewer) -> frozenset[Reference]:
    """Return the deleted forces whose keys the author may not take over.

    Whoever does so owns its past. If it was published, a secret in its place also hides it from releases.
    """
    if author.sees_all:
        return frozenset()
    deleted = references_of(Document.objects.filter(collection="forces", body=None))
    if not (deleted and author.is_editor):
        return deleted
    others = Ownership.objects.exclude(owner=author.account).values_list("reference", flat=True)
    return deleted & once_secret() & set(map(Reference, others))


def is_owner(viewer: Viewer, reference: str) -> bool:
    """Return True if the record belongs to the viewer's account."""
    rows = Ownership.objects.filter(reference=reference, owner=viewer.account)
    return viewer.account is not None and rows.exists()


def claim_created(effects: Iterable[Effect], author: Viewer, restored: Container[str]) -> None:
    """Give the author's account each force and source that they created. The `restored` keep their owners."""
    if author.account is None:
        return
    created = [
        effect.reference
        for effect in effects
        if effect.before is None and effect.reference.collection in MAY_BE_SECRET
    ]
    for reference in created:
        if reference not in restored:
            Ownership.objects.filter(reference=reference).delete()
            Ownership.objects.create(reference=reference, owner_id=author.account)


def secret_now() -> frozenset[Reference]:
    return references_of(Document.objects.filter(collection__in=MAY_BE_SECRET, secret=True))


def once_secret() -> frozenset[Reference]:
    """Return the records that have had a secret version."""
    return references_of(Revision.objects.filter(collection__in=MAY_BE_SECRET, secret=True))
