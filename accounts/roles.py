"""The roles and what each may do. The site and the API both ask this module, and decide nothing themselves.

A role is a Django group, and a right is a permission of `Account`. An account in no group is a reader.
"""

from enum import StrEnum

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, Group, User
from django.db.models import Q, QuerySet, TextChoices

from annexes.viewers import VISITOR, Viewer


class Role(TextChoices):
    """Each may do all that those before it may. The label is the name of its group."""

    READER = "reader"
    MEMBER = "member"
    EDITOR = "editor"
    ADMINISTRATOR = "administrator"

    @property
    def with_article(self) -> str:
        return f"{'an' if self.value[0] in 'aeiou' else 'a'} {self.value}"


class Right(StrEnum):
    """The value is the permission's codename."""

    BUILD_FORCES = "build_forces"
    START_GAMES = "start_games"
    SUGGEST_CORRECTIONS = "suggest_corrections"
    CHANGE_THE_CATALOG = "change_the_catalog"
    REVIEW_SUGGESTIONS = "review_suggestions"
    CUT_RELEASES = "cut_releases"
    MANAGE_ACCOUNTS = "manage_accounts"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


LEAST_ROLE = {
    Right.BUILD_FORCES: Role.MEMBER,
    Right.START_GAMES: Role.MEMBER,
    Right.SUGGEST_CORRECTIONS: Role.MEMBER,
    Right.CHANGE_THE_CATALOG: Role.EDITOR,
    Right.REVIEW_SUGGESTIONS: Role.EDITOR,
    Right.CUT_RELEASES: Role.EDITOR,
    Right.MANAGE_ACCOUNTS: Role.ADMINISTRATOR,
}


def rights_of(role: Role) -> list[Right]:
    return [right for right, least in LEAST_ROLE.items() if list(Role).index(least) <= list(Role).index(role)]


def may_read(user: User | AnonymousUser) -> bool:
    """Return True for any account, and for a visitor unless the server is private."""
    return user.is_active or not settings.ANNEX_PRIVATE


def has_right(user: User | AnonymousUser, right: Right) -> bool:
    return user.is_active and user.has_perm(f"accounts.{right}")


def right_to_write(collection: str) -> Right:
    """Return the right to write records of a collection. The write path checks whose force it is."""
    return Right.BUILD_FORCES if collection == "forces" else Right.CHANGE_THE_CATALOG


def describe_lack(user: User, right: Right) -> str:
    """Return the sentences that tell an account why it is refused."""
    needed, held = LEAST_ROLE[right], role_of(user)
    text = f"It takes {needed.with_article} to {right.label}, and you are {held.with_article}."
    may_suggest = right is Right.CHANGE_THE_CATALOG and has_right(user, Right.SUGGEST_CORRECTIONS)
    return f"{text} You can suggest a correction instead." if may_suggest else text


def viewer_of(user: User | AnonymousUser) -> Viewer:
    """Return the user as the catalog knows them."""
    if not user.is_active:
        return VISITOR
    is_editor, sees_all = has_right(user, Right.CHANGE_THE_CATALOG), has_right(user, Right.MANAGE_ACCOUNTS)
    return Viewer(user.get_username(), user.pk, is_editor, sees_all)


def role_of(user: User) -> Role:
    """Return the highest role whose group the user is in. A superuser is an administrator."""
    if user.is_superuser:
        return Role.ADMINISTRATOR
    groups = {group.name for group in user.groups.all()}
    return next((role for role in reversed(Role) if role.label in groups), Role.READER)


def administrators() -> QuerySet[User]:
    """Return the active accounts that are administrators."""
    return User.objects.filter(
        Q(is_superuser=True) | Q(groups__name=Role.ADMINISTRATOR.label), is_active=True
    )


def set_role(user: User, role: Role) -> None:
    """Give a saved user this role, and no right beyond it. Django's admin goes with an administrator's."""
    user.groups.set([Group.objects.get(name=role.label)])
    user.user_permissions.clear()
    user.is_staff = user.is_superuser = role is Role.ADMINISTRATOR
    user.save(update_fields=["is_staff", "is_superuser"])
