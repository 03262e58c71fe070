"""Which suggestions a user sees: their own, or as a reviewer all. One about a secret is secret too."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.roles import Right, has_right, viewer_of
from annexes.problems import AnnexError, NotFound
from annexes.reading import Reader
from annexes.viewers import Viewer
from annexes.writing.ownership import MAY_BE_SECRET
from suggestions.models import Suggestion


class AlreadyDecided(AnnexError):
    pass


def suggestions_for(user: User, **conditions: object) -> QuerySet[Suggestion]:
    """Return the suggestions that the user may see and that meet the conditions, oldest first."""
    rows = Suggestion.objects.filter(**conditions).order_by("pk")
    if not has_right(user, Right.REVIEW_SUGGESTIONS):
        rows = rows.filter(account=user)
    return without_secrets(rows, viewer_of(user))


def without_secrets(rows: QuerySet[Suggestion], viewer: Viewer) -> QuerySet[Suggestion]:
    """Leave out the suggestions that correct a version of a record which the viewer may not see."""
    if not rows.filter(collection__in=MAY_BE_SECRET).exists():
        return rows
    versions = Reader(viewer).view.revisions()
    base = versions.filter(collection=OuterRef("collection"), key=OuterRef("key"), change=OuterRef("base"))
    return rows.filter(Q(base=None) | Exists(base))


def find_suggestion(number: int, user: User) -> Suggestion:
    """Return the suggestion, or raise `NotFound` if there is none that the user may see."""
    if suggestion := suggestions_for(user, pk=number).first():
        return suggestion
    raise NotFound(f"There is no suggestion {number} for you to see.")


def find_waiting(number: int, user: User) -> Suggestion:
    """Return the suggestion as `find_suggestion` does. Raise `AlreadyDecided` if it no longer waits."""
    suggestion = find_suggestion(number, user)
    if not suggestion.is_waiting:
        by_whom = f" by {suggestion.reviewer}" if suggestion.reviewer else ""
        raise AlreadyDecided(f"Suggestion {number} has been {suggestion.status}{by_whom} already.")
    return suggestion
