"""Saying who owns a force, and who else sees it while it is secret."""

from collections.abc import Collection
from dataclasses import dataclass

from annexes.models import Ownership
from annexes.problems import Forbidden, Remark
from annexes.reading import Reader
from annexes.viewers import Viewer
from annexes.writing import Action, Effect, storing, writer
from annexes.writing.catalog import Catalog
from annexes.writing.ownership import is_owner
from rules.references import Reference


@dataclass(frozen=True)
class Audience:
    """The accounts, by id, that a secret force is open to. Administrators see it too."""

    owner: int | None
    """None if the owner's account was deleted."""

    shared_with: frozenset[int] = frozenset()


def audience_of(force: Reference) -> Audience | None:
    """Return the force's audience, or None if it has no owner and so is open to every editor."""
    row = Ownership.objects.filter(reference=force).first()
    return Audience(row.owner_id, frozenset(row.shared_with.values_list("pk", flat=True))) if row else None


def may_share(viewer: Viewer, force: Reference) -> bool:
    return viewer.sees_all or is_owner(viewer, force)


def require_may_share(viewer: Viewer, force: Reference) -> None:
    if not may_share(viewer, force):
        raise Forbidden([Remark("Only a force's owner or an administrator can say who sees it.")])


def share(force: Reference, owner: int, shared_with: Collection[int], *, author: Viewer) -> None:
    """Give the force this owner and audience. Raises `NotFound` if it is hidden, or `Forbidden`.

    It is noted as a change, which tells caches, and the mirrors of its new viewers, to read the force again.
    """
    with writer() as state:
        reader = Reader(author)
        sources = [Reference.of("sources", key) for key in reader.document(force)["sources"]]
        require_may_share(author, force)
        wanted = Audience(owner, frozenset(shared_with) - {owner})
        if wanted == audience_of(force):
            return
        secret = reader.secret_records()
        secret_sources = secret.intersection(sources)
        bodies = reader.bodies([force, *secret_sources])
        row, _ = Ownership.objects.update_or_create(reference=force, defaults={"owner_id": owner})
        row.shared_with.set(wanted.shared_with)
        for source in secret_sources:
            Ownership.objects.get_or_create(reference=source, defaults={"owner_id": owner})
        effects = [Effect(name, Action.RECOMPILED, body, body) for name, body in bodies.items()]
        storing.store_change(state, effects, Catalog(author), message="Changed who sees it", secret=secret)
