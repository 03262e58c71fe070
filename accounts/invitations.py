"""Links that work once and expire, so that no mail server is needed."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Invitation, hash_secret
from accounts.roles import Role, administrators
from annexes.problems import NotFound
from annexes.writing import writer

DAYS_VALID = 7


def invite(role: Role, note: str, *, issuer: User) -> str:
    """Save an invitation for a newcomer, and return its code, which is not kept."""
    return _save(Invitation(role=role, note=note, issuer=issuer))


def offer_new_password(user: User, *, issuer: User) -> str:
    """Save a link with which the user sets a password, in place of any earlier one, and return its code."""
    with writer():
        Invitation.objects.filter(user=user).delete()
        return _save(Invitation(user=user, issuer=issuer))


def _save(invitation: Invitation) -> str:
    code = secrets.token_urlsafe(24)
    invitation.digest, invitation.expires = hash_secret(code), timezone.now() + timedelta(days=DAYS_VALID)
    with writer():
        Invitation.objects.filter(expires__lte=timezone.now()).delete()
        invitation.save()
    return code


def open_invitations() -> QuerySet[Invitation]:
    """Return the links that still work. None does for a closed account, or from a former administrator."""
    rows = Invitation.objects.select_related("user").filter(issuer__in=administrators())
    return rows.filter(expires__gt=timezone.now()).exclude(user__is_active=False)


def find_invitation(code: str) -> Invitation:
    """Return the invitation with this code. Raises `NotFound` if it is used, withdrawn or too old."""
    if invitation := open_invitations().filter(digest=hash_secret(code)).first():
        return invitation
    raise NotFound(
        f"This link has been used or withdrawn, or is more than {DAYS_VALID} days old."
        " Ask an administrator for a new one."
    )
